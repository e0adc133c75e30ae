"""An installed package, as it is listed and as it is opened."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

EcosystemName = Literal["python", "node", "go", "rust"]


@dataclass(frozen=True, slots=True)
class Dependency:
    """A package that is installed for a project."""

    name: str
    version: str
    """Empty if it states none."""
    ecosystem: EcosystemName
    path: str
    """Its source: relative to the root if it lies there, else absolute."""
    direct: bool
    """Whether a manifest of the project names it."""


class Package(NamedTuple):
    name: str
    version: str
    ecosystem: EcosystemName
    folder: str = ""
    """Absolute, without links. Empty if there is a `problem`."""
    members: tuple[str, ...] = ()
    """What belongs to it of a folder that packages share. Empty means the whole folder."""
    is_direct: bool = False
    is_checkout: bool = False
    """It is somebody's working copy, with ignore rules and build output, and no release."""
    is_standard: bool = False
    problem: str = ""
    """Why it cannot be read, in words that follow its name."""
    remark: str = ""
    """What its reader should know besides."""

    @property
    def label(self) -> str:
        return f"{self.name} {self.version}".strip()


NOT_INSTALLED = "is declared but not installed"
