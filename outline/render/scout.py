"""Evidence maps and their defects as text."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from outline.render.text import counted, display_path, fit, left_out, note_lines, printable, span
from outline.settings import DEFAULT_MAX_BYTES

if TYPE_CHECKING:
    from outline.scout.contract import Edge, EvidenceMap


def render_evidence(
    evidence: "EvidenceMap", max_bytes: int = DEFAULT_MAX_BYTES, *, root: str
) -> str:
    lines = [f"{evidence.status}: {evidence.task_summary}"]
    if evidence.status == "ready" and evidence.task_summary not in evidence.primary_signal:
        lines.append(f"signal: {evidence.primary_signal}")
    kind = None
    for target in evidence.targets:
        if target.kind != kind:
            lines.append(kind := target.kind)
        place = f"{display_path(root, target.path)}:{span(*target.lines)}"
        role = "" if target.role == target.kind else f" ({target.role})"
        lines += [f"  {place} {', '.join(target.symbols)}{role}", f"    {target.reason}"]
    flow = [
        f"  {edge.from_.partition(':')[2]} {edge.relation} {edge.to.partition(':')[2]}"
        for edge in evidence.flow
        if edge.from_ != edge.to and not _restates_a_reason(edge, evidence)
    ]
    lines += ["flow", *flow] if flow else []
    lines += [f"question: {question}" for question in evidence.open_questions]
    return fit([printable(line) for line in lines], max_bytes, footer=note_lines(evidence.notes))


def _restates_a_reason(edge: "Edge", evidence: "EvidenceMap") -> bool:
    """As `a calls b` does, where the reason for `a` starts with "Calls `b`"."""
    name = f"`{edge.to.partition(':')[2]}`"
    return any(
        target.reason.partition(" ")[2].startswith(name) or f" through {name}" in target.reason
        for target in evidence.targets
        if edge.from_ in (f"{target.path}:{symbol}" for symbol in target.symbols)
    )


def render_defects(defects: Sequence[str], max_bytes: int = DEFAULT_MAX_BYTES) -> str:
    def cut_note(kept: int) -> str:
        return left_out(counted(len(defects) - kept, "more defect"))

    return fit([printable(defect) for defect in defects] or ["valid"], max_bytes, cut_note=cut_note)
