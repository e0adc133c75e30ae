"""What the librarian returns."""

from dataclasses import asdict, dataclass

from outline.errors import OutlineError


class ResearchCancelled(OutlineError):
    """The caller's `cancel` event was set."""


@dataclass(frozen=True, slots=True)
class Citation:
    """Lines that an answer refers to. `path` is relative to the repository."""

    repo: str | None
    """OWNER/REPO; None if the answer does not tell which."""
    path: str
    start: int
    end: int
    url: str | None
    """None for a file that was never fetched."""
    verified: bool
    """The fetched file has these lines, and they hold the code that is quoted for them."""


@dataclass(frozen=True, slots=True)
class Research:
    """The librarian's answer, in Markdown, and what is known about it."""

    answer: str
    citations: tuple[Citation, ...]
    workspace: str
    """The directory that holds the fetched files, as repos/OWNER/REPO/PATH."""
    model: str | None
    """The model that wrote the answer; None if none was used."""
    reason: str
    """Why that model was chosen, or none."""
    notes: tuple[str, ...] = ()

    def to_json(self) -> dict[str, object]:
        return {
            "answer": self.answer,
            "citations": [asdict(citation) for citation in self.citations],
            "workspace": self.workspace,
            "subagentSelection": {"reason": self.reason},
            "notes": list(self.notes),
        }
