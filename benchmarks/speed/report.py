"""The findings as Markdown tables, and as a chart."""

import math
from collections.abc import Iterator, Sequence
from xml.sax.saxutils import escape

from benchmarks.speed.measure import Finding, Limit, Row, Timing

_LABELS, _PLOT, _VALUES, _ROW, _TOP = 370, 480, 70, 22, 56
_COLOURS = {"met": "#1a7f37", "MISSED": "#cf222e", "": "#6e7781"}


def verdict(finding: Finding) -> str:
    is_row = isinstance(finding, Row)
    value, most = (finding.ratio, finding.target) if is_row else (finding.value, finding.most)
    return "" if most is None else "met" if value <= most else "MISSED"


def line(finding: Finding) -> str:
    if isinstance(finding, Limit):
        most = "" if finding.most is None else f"{_number(finding.most)} {finding.unit}"
        cells = [finding.what, f"{_number(finding.value)} {finding.unit}", most]
    else:
        target = "" if finding.target is None else _number(finding.target)
        cells = [finding.work, _timing(finding.ours), finding.peer, _timing(finding.theirs)]
        cells += [_number(finding.ratio), target]
    return f"| {' | '.join([*cells, verdict(finding)])} |"


def tables(findings: Sequence[Finding]) -> str:
    lines = []
    for kind, header in (
        (
            Row,
            "| Work | Time, results, memory | Against | Time, results, memory | Ratio | Target | |",
        ),
        (Limit, "| Figure | Measured | At most | |"),
    ):
        if rows := [line(finding) for finding in findings if isinstance(finding, kind)]:
            lines += [header, "|---" * (header.count("|") - 1) + "|", *rows, ""]
    return "\n".join(lines)


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _timing(timing: Timing) -> str:
    seconds = timing.seconds
    time = f"{_number(seconds)} s" if seconds >= 1 else f"{_number(seconds * 1000)} ms"
    memory = f"; {timing.peak / 1e6:,.0f} MB" if timing.peak else ""
    return f"{time}; {timing.results:,}{memory}"


def chart(findings: Sequence[Finding]) -> str:
    """Each ratio that has a target, on a logarithmic scale."""
    rows = [row for row in findings if isinstance(row, Row) and row.target]
    width, height = _LABELS + _PLOT + _VALUES, _TOP + _ROW * len(rows) + 10
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"'
            f' width="{width}" font-family="sans-serif" font-size="12">',
            f'<rect width="{width}" height="{height}" fill="white"/>',
            _text(10, 18, "Time as a multiple of the peer's. Dot: measured; bar: target.", "start"),
            *_marks(rows, height),
            "</svg>\n",
        ]
    )


def _marks(rows: Sequence[Row], height: int) -> Iterator[str]:
    powers = [0, *(math.log10(value) for row in rows for value in (row.ratio, row.target))]
    low, high = math.floor(min(powers)), math.floor(max(powers)) + 1

    def x(value: float) -> int:
        return round(_LABELS + _PLOT * (math.log10(value) - low) / (high - low))

    for value in (10.0**power for power in range(low, high + 1)):
        yield _line(
            x(value), _TOP - 12, x(value), height - 10, "#57606a" if value == 1 else "#d8dee4"
        )
        yield _text(x(value), _TOP - 18, f"{value:g}", "middle")
    for index, row in enumerate(rows):
        y, colour = _TOP + _ROW * index, _COLOURS[verdict(row)]
        yield _text(_LABELS - 12, y + 4, f"{row.work} / {row.peer}", "end")
        yield _line(x(row.ratio), y, x(row.target), y, colour)
        yield _line(x(row.target), y - 7, x(row.target), y + 7, "black", 2)
        yield f'<circle cx="{x(row.ratio)}" cy="{y}" r="4.5" fill="{colour}"/>'
        yield _text(_LABELS + _PLOT + _VALUES - 10, y + 4, _number(row.ratio), "end", colour)


def _line(x1: int, y1: int, x2: int, y2: int, colour: str, width: int = 1) -> str:
    ends = f'x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}"'
    return f'<line {ends} stroke="{colour}" stroke-width="{width}"/>'


def _text(x: int, y: int, text: str, anchor: str, colour: str = "black") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{escape(text)}</text>'
