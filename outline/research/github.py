"""Searching, listing and fetching on GitHub, within a scope."""

import base64
import contextlib
from collections.abc import Iterator
from functools import reduce
from operator import getitem
from typing import Any, NamedTuple
from urllib.parse import quote

from outline.errors import OutlineError
from outline.research.control import Control
from outline.research.downloads import MAX_FETCHED_BYTES, DownloadFolder, Fetched, check_path
from outline.research.gh import Gh, GitHubError
from outline.research.scope import RepositoryScope, repo_name

_WITH_FRAGMENTS = "application/vnd.github.text-match+json"


class SearchHit(NamedTuple):
    repo: str
    path: str
    fragments: tuple[str, ...]


class SearchPage(NamedTuple):
    hits: list[SearchHit]
    total: int
    notes: list[str]


class TreeEntry(NamedTuple):
    path: str
    type: str
    """blob, tree, or commit for a submodule."""
    sha: str


class Tree(NamedTuple):
    entries: list[TreeEntry]
    notes: list[str]


class GitHub:
    """One run's view of GitHub. `notes` gathers every gap and failure that it met."""

    def __init__(
        self,
        scope: RepositoryScope,
        workspace: DownloadFolder,
        control: Control,
        max_search_results: int,
    ) -> None:
        self.scope, self.workspace = scope, workspace
        self.notes: list[str] = []
        self._control, self._max_search_results = control, max_search_results
        self._gh = Gh(workspace.root)
        self._spellings = {repo.lower(): repo for repo in scope.repos}
        self._commits: dict[tuple[str, str], str] = {}
        self._trees: dict[tuple[str, str, bool], Any] = {}
        self._fetched_at: dict[str, str] = {}

    def search(self, query: str) -> SearchPage:
        scope, words = self.scope.narrowed(query)
        if not words:
            raise OutlineError("the search is empty; give at least one word")
        self._control.step(f"searching for {words}")
        subject = f"the search for {words!r} in {scope}"
        fields = {"q": " ".join([words, *scope.qualifiers()]), "per_page": self._max_search_results}
        with self._noting(subject):
            data = self._gh.get("search/code", subject, fields, _WITH_FRAGMENTS)
            hits = [_hit(item) for item in data["items"][: self._max_search_results]]
            notes = []
            if data.get("incomplete_results"):
                notes.append(f"{subject} timed out on GitHub, so its results are incomplete")
            self.notes += notes
            return SearchPage(
                [hit for hit in hits if scope.holds(hit.repo)], data["total_count"], notes
            )

    def tree(self, repo: str, directory: str = "", ref: str = "") -> Tree:
        """All that lies below `directory`, with paths from the repository's top."""
        repo = self._allowed(repo)
        names = check_path(directory).split("/") if directory else []
        self._control.step(f"listing {repo}/{directory}")
        with self._noting(repo):
            sha = self._commit(repo, ref) or "HEAD"
            entries, truncated = self._entries(repo, sha, "", recursive=True)
            prefix = f"{directory}/" if directory else ""
            if truncated:
                for name in names:
                    level, _ = self._entries(repo, sha, "", recursive=False)
                    found = (each.sha for each in level if (each.path, each.type) == (name, "tree"))
                    if not (sha := next(found, "")):
                        raise GitHubError(f"{repo} has no directory {directory}")
                entries, truncated = self._entries(repo, sha, prefix, recursive=True)
            notes = []
            if truncated:
                entries += self._entries(repo, sha, prefix, recursive=False)[0]
                notes.append(f"GitHub truncated the tree of {repo}/{prefix}, so files are missing")
            self.notes += notes
            return Tree(sorted({each for each in entries if each.path.startswith(prefix)}), notes)

    def fetch(self, repo: str, path: str, ref: str = "") -> Fetched:
        """Keep a file in the workspace, in place of its version from any other `ref`."""
        repo = self._allowed(repo)
        subject = f"{repo}/{path}"
        with self._noting(subject):
            endpoint = f"repos/{repo}/contents/{quote(check_path(path))}"
            self._control.step(f"fetching {subject}")
            commit = self._commit(repo, ref)
            url = f"https://github.com/{repo}/blob/{quote(commit or 'HEAD')}/{quote(path)}"
            file = Fetched(repo, path, url)
            if file.name not in self.workspace.files or self._fetched_at[file.name] != commit:
                data = self._gh.get(endpoint, subject, {"ref": commit} if commit else None)
                content = self._content(repo, data, subject)
                self.workspace.store(file._replace(url=data.get("html_url") or url), content)
                self._fetched_at[file.name] = commit
            return self.workspace.files[file.name]

    def _allowed(self, repo: str) -> str:
        """GitHub ignores the case of a name, and the workspace needs one spelling."""
        name = self.scope.require(repo_name(repo))
        return self._spellings.setdefault(name.lower(), name)

    def _commit(self, repo: str, ref: str) -> str:
        """What `ref` means for the rest of the run, so that files agree and links stay true."""
        if (repo, ref) not in self._commits:
            fields = {"per_page": 1, "sha": ref} if ref else {"per_page": 1}
            commit = self._optional(f"repos/{repo}/commits", repo, fields, 0, "sha") or ref
            commit = commit or self._optional(f"repos/{repo}", repo, {}, "default_branch")
            self._commits[repo, ref] = commit
        return self._commits[repo, ref]

    def _optional(self, endpoint: str, repo: str, fields: dict[str, Any], *keys: str | int) -> str:
        """A part of an answer, or nothing: the request that follows says better what is wrong."""
        try:
            return str(reduce(getitem, keys, self._gh.get(endpoint, repo, fields)))
        except GitHubError as error:
            if error.status is None:  # A rate limit or no connection, which the next would meet.
                raise
        except (LookupError, TypeError):
            pass
        return ""

    def _entries(
        self, repo: str, sha: str, prefix: str, *, recursive: bool
    ) -> tuple[list[TreeEntry], bool]:
        if (key := (repo, sha, recursive)) not in self._trees:
            endpoint = f"repos/{repo}/git/trees/{_segment(sha)}"
            self._trees[key] = self._gh.get(endpoint, repo, {"recursive": 1} if recursive else None)
        data = self._trees[key]
        entries = [
            TreeEntry(prefix + each["path"], each["type"], each["sha"]) for each in data["tree"]
        ]
        return entries, bool(data.get("truncated"))

    def _content(self, repo: str, data: Any, subject: str) -> bytes:
        if isinstance(data, list):
            raise GitHubError(f"{subject} is a directory; fetch a file in it")
        if data["type"] != "file":
            leads_to = data.get("target") or data.get("submodule_git_url")
            raise GitHubError(f"{subject} is a {data['type']} to {leads_to}, not a file")
        if (size := data["size"]) > MAX_FETCHED_BYTES:
            raise GitHubError(f"{subject} has {size:,} bytes; files over 10 MiB are not fetched")
        if size and not data.get("content"):  # As it is above 1 MB.
            data = self._gh.get(f"repos/{repo}/git/blobs/{_segment(data['sha'])}", subject)
        return base64.b64decode(data["content"])

    @contextlib.contextmanager
    def _noting(self, subject: str) -> Iterator[None]:
        try:
            try:
                yield
            except (AttributeError, LookupError, TypeError, ValueError):
                raise GitHubError(f"{subject}: GitHub's answer has an unknown form") from None
        except OutlineError as error:
            self.notes.append(str(error))
            raise


def _hit(item: Any) -> SearchHit:
    fragments = tuple(match["fragment"] for match in item.get("text_matches") or ())
    return SearchHit(item["repository"]["full_name"], item["path"], fragments)


def _segment(ref: str) -> str:
    return quote(check_path(ref), safe="")
