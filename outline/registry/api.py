"""The `Registry` facade."""

import contextlib
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from outline.errors import OutlineError
from outline.notes import Command, Note, Phrase
from outline.options import RepoList
from outline.registry.pages import folded, matching, page_of
from outline.registry.records import Record, Records
from outline.registry.results import Addition, Answers, ReferencePage, ReferenceRepo, Removal
from outline.results import Declaration, Results
from outline.runtime import ignoring, reraise_if_foreign
from outline.settings import cache_dir, data_dir

if TYPE_CHECKING:
    from outline.grep.find_files import FileEntry
    from outline.grep.find_text import Match
    from outline.navigate.references import Reference
    from outline.ranking.search import Hit
    from outline.repo import Repo

Found = TypeVar("Found", bound=Results[Any])

DEFAULT_TIMEOUT = 120
MAX_TIMEOUT = 86_400
_MAP_ROWS = 20


class Registry:
    """The user's reference repositories. Threads and processes may use it at once.

    A `ref` is a reference's ID, or its name if no other has that name.
    """

    def __init__(self) -> None:
        self._records = Records(data_dir())
        clone_dir = os.environ.get("OUTLINE_CLONE_DIR") or cache_dir("clones")
        self._clone_dir = os.path.abspath(os.path.expanduser(clone_dir))

    def add(
        self,
        source: str | os.PathLike[str],
        *,
        branch: str | None = None,
        name: str | None = None,
        refresh: bool = False,
        timeout: float = DEFAULT_TIMEOUT,
        index: bool = True,
        progress: Callable[[int, int], None] | None = None,
    ) -> Addition:
        """Clone and index `source`, or reuse its clone.

        `timeout` is git's, in seconds. `progress(done, total)` is called while indexing.
        """
        from outline.registry import add_remove

        if not isinstance(timeout, int | float) or not 0 < timeout <= MAX_TIMEOUT:
            raise OutlineError(f"timeout must be above 0 and at most {MAX_TIMEOUT:,} seconds")
        with _explained("add the repository"):
            # A path object is never shorthand for GitHub.
            text = source if isinstance(source, str) else os.path.abspath(source)
            addition = add_remove.add(
                self._records, self._clone_dir, text,
                branch=branch, name=name, refresh=refresh, timeout=timeout,
            )  # fmt: skip
        return _indexed(addition, progress) if index else addition

    def remove(self, ref: str, *, delete_clone: bool = False) -> Removal:
        """Forget a reference. One that does not exist is an answer, not an error."""
        from outline.registry import add_remove, clones

        record = _select(self._records.read(), ref)
        if record is None:
            return Removal(None, False)
        if delete_clone and record.has_clone() and clones.is_own(self._clone_dir, record.repo.path):
            # The index is only a cache: failing to clear it must not keep the clone.
            with ignoring(OutlineError, OSError), _open(record.repo) as repo:
                repo.clear_index()
        with _explained("remove the repository"):
            return add_remove.remove(
                self._records, self._clone_dir, record, delete_clone=delete_clone
            )

    def list(
        self,
        *,
        filter: str | None = None,
        limit: int = RepoList.limit.default,
        offset: int = 0,
        revision: str | None = None,
    ) -> ReferencePage:
        """A page of references. To continue, pass its `next_offset` and `revision`."""
        repos, missing = self._by_presence()
        page = page_of(repos, filter=filter, limit=limit, offset=offset, revision=revision)
        return replace(page, notes=_missing_notes(matching(missing, filter)))

    def references(self) -> tuple[ReferenceRepo, ...]:
        """Every reference that has its clone, by ID."""
        return self._by_presence()[0]

    def missing(self) -> tuple[ReferenceRepo, ...]:
        """The references whose clones are not there now. Each returns with its clone."""
        return self._by_presence()[1]

    def _by_presence(self) -> tuple[tuple[ReferenceRepo, ...], tuple[ReferenceRepo, ...]]:
        present, missing = [], []
        for record in self._records.read():
            if record.has_clone():
                present.append(record.repo)
            else:
                missing.append(record.repo)
        return tuple(present), tuple(missing)

    def get(self, ref: str) -> ReferenceRepo:
        if ref == "all":
            look_ups = Phrase("defs, refs, grep, files", for_tools="symbol, rg, fd")
            raise OutlineError(
                Note("only ", look_ups, " and search work in all references; name one")
            )
        stored = self._records.read()
        records = [record for record in stored if record.has_clone()]
        if record := _select(records, ref):
            return record.repo
        if missing := [repo for repo, _ in stored if ref in (repo.id, repo.name)]:
            raise OutlineError(*_missing_notes(missing))
        near = [repo.id for repo, _ in records if folded(ref) in folded(f"{repo.id} {repo.name}")]
        way_out = (
            f"try {', '.join(near[:5])}" if near else Note("see ", Command("outline repo list"))
        )
        raise OutlineError(Note(f"no reference has the ID or name {ref[:200]!r}; ", way_out))

    def open(self, ref: str, *, watch: bool = False, encoding: str | None = None) -> "Repo":
        """A reference as a `Repo`."""
        return _open(self.get(ref), watch=watch, encoding=encoding)

    def ask_all(
        self, ask: Callable[["Repo"], Found], *, encoding: str | None = None
    ) -> Answers[Found]:
        """Call `ask` with each reference's `Repo`. A failure is a note, unless all of them fail."""
        return self._ask_all(ask, encoding, lambda: True)

    def _look_up_all(
        self, ask: Callable[["Repo"], Found], encoding: str | None = None
    ) -> Answers[Found]:
        """Most references lack a given name, so near names are sought only if all do."""
        was_asked_for_near_names = False

        def decline() -> bool:
            nonlocal was_asked_for_near_names
            was_asked_for_near_names = True
            return False

        answers = self._ask_all(ask, encoding, decline)
        is_miss = was_asked_for_near_names and not answers.results
        return self.ask_all(ask, encoding=encoding) if is_miss else answers

    def _ask_all(
        self,
        ask: Callable[["Repo"], Found],
        encoding: str | None,
        wants_near_names: Callable[[], bool],
    ) -> Answers[Found]:
        repos, missing = self._by_presence()
        if missing and not repos:
            raise OutlineError(*_missing_notes(missing))
        if not repos:
            raise OutlineError(
                Note("there are no references; register one with ", Command("outline repo add"))
            )
        answers, failures = [], []
        for reference in repos:
            try:
                answers.append((reference, _answer(reference, ask, encoding, wants_near_names)))
            except OutlineError as error:
                failures.append((reference, error))
        if not answers:
            raise failures[0][1]
        notes = (Note(f"{reference.id} was skipped: ", error) for reference, error in failures)
        return Answers(tuple(answers), (*notes, *_missing_notes(missing)))

    def defs(
        self, name: str, path: str | None = None, **options: Any
    ) -> Answers[Results[Declaration]]:
        """`Repo.defs` in every reference."""
        return self._look_up_all(lambda repo: repo.defs(name, path, **options))

    def refs(
        self, name: str, path: str | None = None, **options: Any
    ) -> "Answers[Results[Reference]]":
        """`Repo.refs` in every reference."""
        return self._look_up_all(lambda repo: repo.refs(name, path, **options))

    def impls(
        self, name: str, path: str | None = None, **options: Any
    ) -> Answers[Results[Declaration]]:
        """`Repo.impls` in every reference."""
        return self._look_up_all(lambda repo: repo.impls(name, path, **options))

    def grep(
        self, pattern: str, path: str | None = None, **options: Any
    ) -> "Answers[Results[Match]]":
        """`Repo.grep` in every reference."""
        return self.ask_all(lambda repo: repo.grep(pattern, path, **options))

    def files(
        self, pattern: str = "", path: str | None = None, **options: Any
    ) -> "Answers[Results[FileEntry]]":
        """`Repo.files` in every reference."""
        return self.ask_all(lambda repo: repo.files(pattern, path, **options))

    def search(self, query: str, **options: Any) -> "Answers[Results[Hit]]":
        """`Repo.search` in every reference."""
        return self.ask_all(lambda repo: repo.search(query, **options))


def _missing_notes(missing: Sequence[ReferenceRepo]) -> tuple[str, ...]:
    if not missing:
        return ()
    from outline.files.listing import some_of

    named = some_of([f"{repo.id} ({repo.name})" for repo in missing])
    folders = some_of(sorted({os.path.dirname(repo.path) for repo in missing}))
    note = Note(
        f"left out while the clone is missing from {folders}: {named}; ",
        Command("outline repo add"),
        " of its source clones it again, and ",
        Command("outline repo rm"),
        " forgets it",
    )
    return (note,)


def _select(records: list[Record], ref: str) -> Record | None:
    matches = [record for record in records if record.repo.id == ref]
    matches = matches or [record for record in records if record.repo.name == ref]
    if len(matches) > 1:
        ids = ", ".join(
            f"{repo.id} ({repo.branch})" if repo.branch else repo.id for repo, _ in matches
        )
        raise OutlineError(f"{len(matches)} references are named {ref!r}; give an ID: {ids}")
    return matches[0] if matches else None


def _open(reference: ReferenceRepo, *, watch: bool = False, encoding: str | None = None) -> "Repo":
    from outline.repo import Repo

    return Repo(reference.path, watch=watch, encoding=encoding)


def _answer(
    reference: ReferenceRepo,
    ask: Callable[["Repo"], Found],
    encoding: str | None,
    wants_near_names: Callable[[], bool],
) -> Found:
    with _explained(f"read {reference.id}"), _open(reference, encoding=encoding) as repo:
        repo._follows_imports = False  # Each would answer from the user's own environment.
        repo._wants_near_names = wants_near_names
        found = ask(repo)
    # Another directory's results must not carry this repository's label.
    if found.root != repo.root:
        raise OutlineError("the path leads out of the reference; give one relative to its root")
    return found


def _indexed(addition: Addition, progress: Callable[[int, int], None] | None) -> Addition:
    try:
        with _open(addition.repo) as repo:
            repo.index(progress=progress)
            return replace(addition, map=repo.map(limit=_MAP_ROWS))
    except Exception as error:
        reraise_if_foreign(error)
        # The clone is registered, whatever went wrong here.
        note = f"not indexed, so the first question will be slower: {error}"
        return replace(addition, notes=(*addition.notes, note))


@contextlib.contextmanager
def _explained(action: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reraise_if_foreign(error)
        place = f": {error.filename}" if error.filename else ""
        raise OutlineError(f"cannot {action}: {error.strerror or error}{place}") from None
