"""Parser-backed code intelligence for coding agents.

The names in `__all__`, and those of `outline.tools`, are the public interface.
"""

__version__ = "0.1.0"

TYPE_CHECKING = False  # Importing it from typing would slow the guard.
if TYPE_CHECKING:
    from outline.changes.affected import AffectedFile as AffectedFile
    from outline.changes.affected import AffectedFiles as AffectedFiles
    from outline.changes.affected import AffectedTest as AffectedTest
    from outline.changes.affected import AffectedTests as AffectedTests
    from outline.changes.records import Change as Change
    from outline.changes.records import ChangedUse as ChangedUse
    from outline.changes.runners.command import RunnerCommand as RunnerCommand
    from outline.dependencies.package import Dependency as Dependency
    from outline.errors import OutlineError as OutlineError
    from outline.grep.find_files import FileEntry as FileEntry
    from outline.grep.find_text import Match as Match
    from outline.index.records import IndexStatus as IndexStatus
    from outline.model import FileOutline as FileOutline
    from outline.model import Symbol as Symbol
    from outline.navigate.calls import CallSite as CallSite
    from outline.navigate.chunks import Chunk as Chunk
    from outline.navigate.map.records import EntryPoint as EntryPoint
    from outline.navigate.map.records import FileGroup as FileGroup
    from outline.navigate.map.records import Package as Package
    from outline.navigate.map.records import RepoMap as RepoMap
    from outline.navigate.references import Reference as Reference
    from outline.ranking.search import Hit as Hit
    from outline.registry import Addition as Addition
    from outline.registry import Answers as Answers
    from outline.registry import ReferencePage as ReferencePage
    from outline.registry import ReferenceRepo as ReferenceRepo
    from outline.registry import Registry as Registry
    from outline.registry import Removal as Removal
    from outline.repo import Repo as Repo
    from outline.research.results import Citation as Citation
    from outline.research.results import Research as Research
    from outline.research.results import ResearchCancelled as ResearchCancelled
    from outline.results import Declaration as Declaration
    from outline.results import Excerpt as Excerpt
    from outline.results import Results as Results
    from outline.scout.contract import Edge as Edge
    from outline.scout.contract import EvidenceMap as EvidenceMap
    from outline.scout.contract import RepositoryState as RepositoryState
    from outline.scout.contract import Target as Target
    from outline.syntax.language_report import LanguageInfo as LanguageInfo
    from outline.syntax.language_report import list_languages as list_languages
    from outline.syntax.public import outline_file as outline_file
    from outline.syntax.public import outline_text as outline_text
    from outline.tools.agents import librarian as librarian
    from outline.tools.agents import scout_with_model as scout_with_model

# Each name is imported on first use, so that a command loads only what it needs.
_HOMES = {
    "changes.records": ["Change", "ChangedUse"],
    "dependencies.package": ["Dependency"],
    "errors": ["OutlineError"],
    "syntax.public": ["outline_file", "outline_text"],
    "syntax.language_report": ["LanguageInfo", "list_languages"],
    "index.records": ["IndexStatus"],
    "model": ["FileOutline", "Symbol"],
    "registry": ["Addition", "Answers", "ReferencePage", "ReferenceRepo", "Registry", "Removal"],
    "changes.affected": ["AffectedFile", "AffectedFiles", "AffectedTest", "AffectedTests"],
    "changes.runners.command": ["RunnerCommand"],
    "repo": ["Repo"],
    "research.results": ["Citation", "Research", "ResearchCancelled"],
    "tools.agents": ["librarian", "scout_with_model"],
    "results": ["Declaration", "Excerpt", "Results"],
    "scout.contract": ["Edge", "EvidenceMap", "RepositoryState", "Target"],
    "grep.find_files": ["FileEntry"],
    "grep.find_text": ["Match"],
    "ranking.search": ["Hit"],
    "navigate.calls": ["CallSite"],
    "navigate.chunks": ["Chunk"],
    "navigate.map.records": ["EntryPoint", "FileGroup", "Package", "RepoMap"],
    "navigate.references": ["Reference"],
}
__all__ = sorted(name for names in _HOMES.values() for name in names)


def __getattr__(name: str) -> object:
    import importlib

    if name == "tools":
        return importlib.import_module("outline.tools")
    for home, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f"outline.{home}"), name)
    raise AttributeError(f"module 'outline' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "tools"]
