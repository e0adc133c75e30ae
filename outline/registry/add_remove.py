"""Adding and removing references, in an order of steps that a kill cannot spoil.

A record without a clone is reported, while a clone without a record would stay unseen for ever. So
a record is written before its clone takes its place, and outlives the clone's removal.
"""

import contextlib
import hashlib
import itertools
import os
import re
import unicodedata
from dataclasses import replace
from datetime import UTC, datetime

from outline.errors import OutlineError
from outline.registry import clones, git
from outline.registry.records import Record, Records
from outline.registry.results import Addition, ReferenceRepo, Removal
from outline.registry.sources import CloneSource, check_branch, parse_source
from outline.runtime import reraise_if_foreign

MAX_NAME_LENGTH = 100
_REMOVAL_WAIT_SECONDS = 300


def add(
    records: Records,
    clone_dir: str,
    text: str,
    *,
    branch: str | None,
    name: str | None,
    refresh: bool,
    timeout: float,
) -> Addition:
    source = parse_source(text)
    if branch is not None:
        check_branch(branch)
    if name is not None:
        _check_name(name)
    # Only adds of the same source wait for each other's network.
    with records.lock(_digest(source.identity, branch), 2 * timeout + 60):
        known = _find(records.read(), source, branch)
        if known is None or not os.path.isfile(os.path.join(known.path, ".git", "HEAD")):
            return _clone(records, clones.prepare(clone_dir), source, branch, name, timeout)
        if clones.is_own(clone_dir, known.path):
            clones.prepare(clone_dir)
        elif refresh:
            raise OutlineError(
                f"cannot refresh {known.id}: it is outside the clone directory {clone_dir}; "
                "remove it and add it again"
            )
        if refresh:
            git.refresh(source, known.path, timeout=timeout)
        repo = replace(known, name=name or known.name, last_seen_at=_now())
        with records.locked() as stored:
            records.write([*_without(stored, known), Record(repo, source.identity)])
        return Addition(repo, "refreshed" if refresh else "reused")


def remove(records: Records, clone_dir: str, record: Record, *, delete_clone: bool) -> Removal:
    repo = record.repo
    deleting = delete_clone and record.has_clone() and clones.is_own(clone_dir, repo.path)
    notes: tuple[str, ...] = ()
    if not record.has_clone():
        notes = (f"its clone is missing; if {repo.path} returns, it is yours to delete",)
    elif delete_clone and not deleting:
        notes = (f"the clone was not deleted: it is outside the clone directory {clone_dir}",)
    with contextlib.ExitStack() as stack:
        lock = records.lock(_digest(record.source, repo.branch), _REMOVAL_WAIT_SECONDS)
        stack.enter_context(lock)
        if deleting:
            aside = stack.enter_context(clones.scratch(clones.prepare(clone_dir), records))
        with records.locked() as stored:
            if all(other.repo.id != repo.id for other in stored):
                return Removal(None, False)
            if deleting:
                os.rename(repo.path, aside)
            try:
                records.write(_without(stored, repo))
            except OSError as error:
                reraise_if_foreign(error)
                if not deleting:  # Deleting clones is how a full disk is freed.
                    raise
                notes = (f"its record could not be erased ({error.strerror}); remove it again",)
        if deleting:
            clones.delete(aside)
    return Removal(repo, deleting, notes)


def _clone(
    records: Records,
    directory: str,
    source: CloneSource,
    branch: str | None,
    name: str | None,
    timeout: float,
) -> Addition:
    with clones.scratch(directory, records) as draft:
        notes = git.clone(source, branch, draft, timeout=timeout)
        with records.locked() as stored:
            if known := _find(stored, source, branch):
                others = _without(stored, known)
                if clones.is_own(directory, known.path):
                    clones.remove_if_without_files(known.path)
                if os.path.lexists(old := known.path):
                    notes += (f"the earlier clone had lost its .git; its files stay at {old}",)
                path = os.path.join(directory, _free_id(_folder_of(known), directory, others))
                repo = replace(known, name=name or known.name, path=path, last_seen_at=_now())
            else:
                others, name = stored, name or _default_name(source)
                stem = f"{_slug(name)}-{_digest(source.identity, branch)[:8]}"
                id, now = _free_id(stem, directory, stored), _now()
                repo = ReferenceRepo(id, name, os.path.join(directory, id), branch, now, now)
            records.write([*others, Record(repo, source.identity)])
            os.rename(draft, repo.path)
    return Addition(repo, "cloned", notes)


def _default_name(source: CloneSource) -> str:
    return "".join(filter(str.isprintable, source.name))[:MAX_NAME_LENGTH].strip() or "repo"


def _folder_of(repo: ReferenceRepo) -> str:
    """The records can be edited, so an ID is not trusted to be a plain name."""
    return repo.id if re.fullmatch(r"\w[\w-]*", repo.id) else _slug(repo.id)


def _check_name(name: str) -> None:
    plain = name.isprintable() and name == name.strip() and not name.startswith("-")
    if not plain or not 0 < len(name) <= MAX_NAME_LENGTH:
        raise OutlineError(
            f"a name must be 1 to {MAX_NAME_LENGTH} printable characters, "
            "with no leading dash and no space at either end"
        )
    if name == "all":
        raise OutlineError("the name 'all' stands for every reference; choose another")


def _find(stored: list[Record], source: CloneSource, branch: str | None) -> ReferenceRepo | None:
    same = (repo for repo, identity in stored if identity == source.identity)
    return next((repo for repo in same if repo.branch == branch), None)


def _without(stored: list[Record], repo: ReferenceRepo) -> list[Record]:
    return [record for record in stored if record.repo.id != repo.id]


def _free_id(stem: str, directory: str, stored: list[Record]) -> str:
    """An ID that neither a record has, nor a clone that was kept at its removal."""
    taken = {record.repo.id for record in stored}.union(os.listdir(directory))
    taken.update(os.path.basename(record.repo.path) for record in stored)
    candidates = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(id for id in candidates if id not in taken)


def _slug(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub("[^a-z0-9]+", "-", letters.lower())[:32].strip("-") or "repo"


def _digest(identity: str, branch: str | None) -> str:
    return hashlib.sha256(ascii((identity, branch)).encode()).hexdigest()[:16]


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
