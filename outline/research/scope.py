"""The repositories that a run may look at."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from outline.errors import OutlineError
from outline.research.redaction import quotable

MAX_SCOPES = 30

_OWNER = r"[A-Za-z0-9][A-Za-z0-9_-]{0,38}"
_REPO = re.compile(rf"{_OWNER}/(?!\.\.?$|\.git$)[A-Za-z0-9._-]{{1,100}}", re.IGNORECASE | re.ASCII)
_ADDRESS = re.compile(r"^(?:https?://)?(?:www\.)?github\.com/|^git@github\.com:|(?:\.git)?/?$")
_QUALIFIER = re.compile(r'(?<![\w-])(repo|user|org|owner):"?([^\s"]*)"?', re.IGNORECASE)


class RepositoryScope(NamedTuple):
    """The named repositories and all those of the named owners; with neither, all of GitHub."""

    repos: tuple[str, ...] = ()
    owners: tuple[str, ...] = ()

    def __str__(self) -> str:
        named = [*self.repos, *(f"{owner}/*" for owner in self.owners)]
        return ", ".join(named) or "all of GitHub"

    def holds(self, name: str) -> bool:
        """Whether all of a repository, or of an owner, is inside."""
        named = {each.lower() for each in (*self.repos, *self.owners)}
        return not named or not named.isdisjoint([name.lower(), name.lower().partition("/")[0]])

    def require(self, name: str) -> str:
        if not self.holds(name):
            raise OutlineError(f"{name} is outside the scope, which is {self}")
        return name

    def narrowed(self, query: str) -> tuple["RepositoryScope", str]:
        """The scope that a query's own qualifiers name, else this one, and the query without them.

        GitHub adds such qualifiers up, so one that was passed on could widen the search.
        """
        found = _QUALIFIER.findall(query)
        repos = [self.require(repo_name(name)) for key, name in found if key.lower() == "repo"]
        owners = [self.require(_owner_name(name)) for key, name in found if key.lower() != "repo"]
        rest = " ".join(_QUALIFIER.sub("", query).split())
        return RepositoryScope(tuple(repos), tuple(owners)) if found else self, rest

    def qualifiers(self) -> list[str]:
        return [*(f"repo:{repo}" for repo in self.repos), *(f"user:{one}" for one in self.owners)]


def read_scope(repos: str | Sequence[str], owners: str | Sequence[str]) -> RepositoryScope:
    scope = RepositoryScope(
        _distinct([repo_name(text) for text in _listed(repos)]),
        _distinct([_owner_name(text) for text in _listed(owners)]),
    )
    if (count := len(scope.repos) + len(scope.owners)) > MAX_SCOPES:
        message = f"{count} repositories and owners are named; name at most {MAX_SCOPES}"
        raise OutlineError(message)
    return scope


def repo_name(text: str) -> str:
    name = _ADDRESS.sub("", text.strip())
    if not _REPO.fullmatch(name):
        raise OutlineError(f"{quotable(text)!r} is not a repository; write it as OWNER/REPO")
    return name


def _owner_name(text: str) -> str:
    name = _ADDRESS.sub("", text.strip()).removeprefix("@")
    if not re.fullmatch(_OWNER, name):
        raise OutlineError(f"{quotable(text)!r} is not an owner; name a user or an organization")
    return name


def _listed(value: str | Sequence[str]) -> Sequence[str]:
    """An empty name is kept, to be refused: dropping it would widen the scope."""
    return [value] if isinstance(value, str) else value or ()


def _distinct(names: list[str]) -> tuple[str, ...]:
    return tuple({name.lower(): name for name in names}.values())
