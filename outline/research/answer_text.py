"""The librarian's answer as text."""

from outline.render.spill import fit_or_spill
from outline.render.text import counted, note_lines, printable
from outline.research.results import Citation, Research
from outline.settings import DEFAULT_MAX_BYTES
from outline.source import split_lines


def render_research(research: Research, max_bytes: int = DEFAULT_MAX_BYTES) -> str:
    """The Markdown as it was written, except for characters that would drive a terminal."""
    lines = [*split_lines(research.answer.replace("\r\n", "\n")), "", "---"]
    footer = [research.reason]
    if research.model is not None:
        verified = [citation for citation in research.citations if citation.verified]
        lines += map(_verified_line, verified)
        total = counted(len(research.citations), "citation")
        footer = [f"{len(verified)} of {total} verified", f"model: {research.reason}"]
    lines += note_lines(research.notes)
    footer.append(f"workspace: {research.workspace}")
    return fit_or_spill(
        [printable(line) for line in lines],
        max_bytes,
        footer=[printable(line) for line in footer],
        total=f"of it, with {counted(len(research.notes), 'note')}, is",
    )


def _verified_line(cited: Citation) -> str:
    return f"verified: {cited.repo}/{cited.path}:{cited.start}-{cited.end} {cited.url}"
