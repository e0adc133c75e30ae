"""What the registry returns. `to_json` gives the object that `--json` prints."""

import os
from dataclasses import asdict, dataclass
from typing import Any, Generic, Literal, TypeVar

from outline.results import Declaration, Results

Found = TypeVar("Found", bound=Results[Any], covariant=True)
AddStatus = Literal["cloned", "reused", "refreshed"]


@dataclass(frozen=True, slots=True)
class ReferenceRepo:
    """A registered repository. Times are ISO 8601, in UTC."""

    id: str
    name: str
    path: str
    branch: str | None
    """The branch or tag that was asked for."""
    created_at: str
    last_seen_at: str
    """When it was last added, reused or refreshed."""

    def to_json(self) -> dict[str, Any]:
        branch = {} if self.branch is None else {"branch": self.branch}
        times = {"createdAt": self.created_at, "lastSeenAt": self.last_seen_at}
        return {"id": self.id, "name": self.name, "path": self.path, **branch, **times}


@dataclass(frozen=True, slots=True)
class Addition:
    repo: ReferenceRepo
    status: AddStatus
    notes: tuple[str, ...] = ()
    """What fell short without failing the add, such as the indexing."""
    map: Results[Declaration] | None = None
    """The clone's most important declarations, if it was indexed."""

    def to_json(self) -> dict[str, Any]:
        return {"repo": self.repo.to_json(), "status": self.status}


@dataclass(frozen=True, slots=True)
class Removal:
    removed: ReferenceRepo | None
    deleted_clone: bool
    notes: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        removed = self.removed.to_json() if self.removed else None
        return {"removed": removed, "deletedClone": self.deleted_clone}


@dataclass(frozen=True, slots=True)
class ReferencePage:
    repos: tuple[ReferenceRepo, ...]
    total: int
    """How many references match the filter."""
    revision: str
    offset: int
    next_offset: int | None
    notes: tuple[str, ...] = ()
    """Names the references that are left out because their clones are missing."""

    def to_json(self) -> dict[str, Any]:
        repos = [repo.to_json() for repo in self.repos]
        more = {} if self.next_offset is None else {"nextOffset": self.next_offset}
        place = {"total": self.total, "revision": self.revision, "offset": self.offset}
        return {"repos": repos, **place, **more}


@dataclass(frozen=True)
class Answers(Generic[Found]):
    """One look-up's answer from each reference. `notes` names those that could not answer."""

    by_repo: tuple[tuple[ReferenceRepo, Found], ...]
    notes: tuple[str, ...] = ()

    @property
    def results(self) -> tuple[tuple[ReferenceRepo, Any], ...]:
        """Every result with its repository, to whose `path` the result's own is relative."""
        return tuple((repo, result) for repo, found in self.by_repo for result in found.results)

    @property
    def truncated(self) -> bool:
        return any(found.truncated for _, found in self.by_repo)

    def to_json(self) -> dict[str, Any]:
        """The envelope of a look-up, whose root is the directory that holds the clones."""
        root = os.path.commonpath([os.path.dirname(repo.path) for repo, _ in self.by_repo])
        results: list[dict[str, Any]] = []
        notes = list(self.notes)
        for repo, found in self.by_repo:
            prefix = os.path.relpath(found.root, root).replace(os.sep, "/")
            results += (
                {"repo": repo.id, **asdict(result), "path": f"{prefix}/{result.path}"}
                for result in found.results
            )
            notes += (f"{repo.id}: {note}" for note in found.notes)
        return {"root": root, "results": results, "truncated": self.truncated, "notes": notes}
