"""Adding and removing references, in an order of steps that a kill cannot spoil.

A record without a clone is pruned, while a clone without a record would stay for ever. So a
record is written before its clone takes its place, and outlives the clone's removal.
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
        known = _find(records.current(), source, branch)
        if known is None or not os.path.isdir(os.path.join(known.path, ".git")):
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
    deleting = delete_clone and clones.is_own(clone_dir, repo.path)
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
            except OSError:
                # Deleting clones is how a full disk is freed, and the record will be pruned.
                if not deleting:
                    raise
        if deleting:
            clones.delete(aside)
    foreign = f"the clone was not deleted: it is outside the clone directory {clone_dir}"
    return Removal(repo, deleting, (foreign,) if delete_clone and not deleting else ())


def _clone(
    records: Records,
    directory: str,
    source: CloneSource,
    branch: str | None,
    name: str | None,
    timeout: float,
) -> Addition:
    name = name or "".join(filter(str.isprintable, source.name))[:MAX_NAME_LENGTH].strip() or "repo"
    with clones.scratch(directory, records) as draft:
        notes = git.clone(source, branch, draft, timeout=timeout)
        with records.locked() as stored:
            if broken := _find(stored, source, branch):
                stored = _without(stored, broken)
                notes += (f"the earlier clone had lost its .git; its files stay at {broken.path}",)
            stem = f"{_slug(name)}-{_digest(source.identity, branch)[:8]}"
            id, now = _free_id(stem, directory, stored), _now()
            repo = ReferenceRepo(id, name, os.path.join(directory, id), branch, now, now)
            records.write([*stored, Record(repo, source.identity)])
            os.rename(draft, repo.path)
    return Addition(repo, "cloned", notes)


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
    candidates = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(id for id in candidates if id not in taken)


def _slug(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub("[^a-z0-9]+", "-", letters.lower())[:32].strip("-") or "repo"


def _digest(identity: str, branch: str | None) -> str:
    return hashlib.sha256(ascii((identity, branch)).encode()).hexdigest()[:16]


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
