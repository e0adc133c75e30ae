"""Listing references a page at a time."""

import hashlib
import json
import unicodedata
from collections.abc import Sequence

from outline.errors import OutlineError
from outline.options import RepoList
from outline.registry.results import ReferencePage, ReferenceRepo

MAX_FILTER_LENGTH = 256
MAX_PAGE_BYTES = 50_000
_ENVELOPE_BYTES = 200


def page_of(
    repos: Sequence[ReferenceRepo],
    *,
    filter: str | None,
    limit: int,
    offset: int,
    revision: str | None,
) -> ReferencePage:
    RepoList.limit.check(limit)
    RepoList.offset.check(offset)
    if filter and len(filter) > MAX_FILTER_LENGTH:
        raise OutlineError(f"the filter has more than {MAX_FILTER_LENGTH} characters; shorten it")
    current = _revision(repos)
    if revision not in (None, current):
        raise OutlineError(
            "the references have changed since that revision; start again at offset 0, without it"
        )
    repos = matching(repos, filter)
    page = _within_bytes(repos[offset : offset + limit])
    end = offset + len(page)
    return ReferencePage(page, len(repos), current, offset, end if end < len(repos) else None)


def matching(repos: Sequence[ReferenceRepo], filter: str | None) -> Sequence[ReferenceRepo]:
    if wanted := folded(filter or ""):
        return [repo for repo in repos if wanted in folded(repo.id) or wanted in folded(repo.name)]
    return repos


def folded(text: str) -> str:
    return unicodedata.normalize("NFC", text.casefold())


def _revision(repos: Sequence[ReferenceRepo]) -> str:
    identities = [(repo.id, repo.name, repo.path, repo.branch, repo.created_at) for repo in repos]
    return hashlib.sha256(json.dumps(identities).encode()).hexdigest()[:16]


def _within_bytes(repos: Sequence[ReferenceRepo]) -> tuple[ReferenceRepo, ...]:
    room = MAX_PAGE_BYTES - _ENVELOPE_BYTES
    for index, repo in enumerate(repos):
        # Spaces and ASCII escapes make this the longest way to write it.
        room -= len(json.dumps(repo.to_json())) + len(", ")
        if room < 0:
            return tuple(repos[: max(index, 1)])
    return tuple(repos)
