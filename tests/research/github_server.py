"""A stand-in for GitHub's REST API, with its documented limits and errors, on a Unix socket."""

import base64
import hashlib
import re
import socketserver
import time
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from tests.servers import JsonHandler

COMMIT = "c0ffee" + "0" * 34
NOT_FOUND = 404, {"message": "Not Found"}


class Link(NamedTuple):
    target: str


class GitHubServer(socketserver.ThreadingUnixStreamServer):
    def __init__(self, path):
        super().__init__(path, _Handler)
        self.repos = {}
        """For each OWNER/REPO, its files' contents by path."""
        self.branches = {}
        """The same for (OWNER/REPO, branch), whose commit is the branch's name in capitals."""
        self.requests = []
        self.overrides = {}
        """The answer to any request whose path holds the key."""
        self.searches_left = 10
        self.tree_limit = 100_000
        self.incomplete = False

    @property
    def queries(self):
        return [fields["q"] for path, fields in self.requests if path == "/search/code"]

    def asked(self, text):
        return [path for path, _ in self.requests if text in path]

    def answer(self, path, fields, accept):
        self.requests.append((path, fields))
        for key, answer in self.overrides.items():
            if key in path:
                return answer
        if path == "/search/code":
            return self._search(fields, accept)
        route = re.fullmatch(r"/repos/([^/]+/[^/]+)/(commits|contents|git/\w+)/?(.*)", path, re.S)
        repo = next((name for name in self.repos if route and name.lower() == route[1].lower()), 0)
        if not repo:
            return NOT_FOUND
        method = getattr(self, "_" + route[2].removeprefix("git/"))
        return method(repo, route[3], fields)

    def _search(self, fields, accept):
        if not self.searches_left:
            limit = {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": int(time.time()) + 42}
            return 403, {"message": "API rate limit exceeded for user ID 1."}, limit
        self.searches_left -= 1
        tokens = fields["q"].split()
        words = [token for token in tokens if ":" not in token]
        scopes = [t.partition(":")[2].lower() for t in tokens if t.startswith(("repo:", "user:"))]
        repos = [r for r in self.repos if not scopes or {r.lower(), r.split("/")[0]} & {*scopes}]
        if not words or len(" ".join(words)) > 256:
            return _invalid("The search is empty, or longer than 256 characters.")
        if not repos:
            return _invalid("The listed users and repositories cannot be searched.")
        wanted = set(re.findall(r"\w+", " ".join(words).lower()))
        items = []
        for repo in repos:
            for path, content in self.repos[repo].items():
                text = _bytes(content).decode(errors="replace")
                if len(text) < 384 * 1024 and wanted <= set(re.findall(r"\w+", text.lower())):
                    item = {"path": path, "repository": {"full_name": repo}}
                    lines = [line for line in text.split("\n") if words[0].lower() in line.lower()]
                    fragments = {"text_matches": [{"fragment": line} for line in lines[:2]]}
                    items.append(item | fragments if "text-match" in accept else item)
        page = items[: min(int(fields.get("per_page", 30)), 100)]
        return 200, {
            "total_count": len(items),
            "incomplete_results": self.incomplete,
            "items": page,
        }

    def _commits(self, repo, _, fields):
        if "sha" not in fields:
            return 200, [{"sha": COMMIT}]
        is_branch = (repo, fields["sha"]) in self.branches
        return (200, [{"sha": fields["sha"].upper()}]) if is_branch else NOT_FOUND

    def _contents(self, repo, path, fields):
        ref = fields.get("ref", "main")
        files = (
            self.repos[repo] if ref in (COMMIT, "main") else self.branches.get((repo, ref.lower()))
        )
        if files is None:
            return 404, {"message": f"No commit found for the ref {ref}"}
        if path not in files:
            inside = [{"path": name} for name in files if name.startswith(f"{path}/")]
            return (200, inside) if inside else NOT_FOUND
        if isinstance(files[path], Link):
            return 200, {"type": "symlink", "target": files[path].target}
        data = _bytes(files[path])
        is_large = len(data) > 1024 * 1024
        return 200, {
            "type": "file",
            "size": len(data),
            "sha": _sha(data),
            "encoding": "none" if is_large else "base64",
            "content": "" if is_large else base64.encodebytes(data).decode(),
            "html_url": f"https://github.com/{repo}/blob/{ref}/{quote(path, safe='/')}",
        }

    def _blobs(self, repo, sha, _):
        data = next(data for data in map(_bytes, self.repos[repo].values()) if _sha(data) == sha)
        return 200, {"encoding": "base64", "content": base64.encodebytes(data).decode()}

    def _trees(self, repo, sha, fields):
        """A directory's ID is its path in hexadecimal."""
        prefix = "" if sha in (COMMIT, "HEAD") else bytes.fromhex(sha).decode() + "/"
        types = {}
        for path in sorted(self.repos[repo]):
            if path.startswith(prefix):
                names = path.removeprefix(prefix).split("/")
                for depth in range(1, (len(names) if "recursive" in fields else 1) + 1):
                    types["/".join(names[:depth])] = "blob" if depth == len(names) else "tree"
        tree = [
            {"path": p, "type": t, "sha": (prefix + p).encode().hex()} for p, t in types.items()
        ]
        return 200, {"tree": tree[: self.tree_limit], "truncated": len(tree) > self.tree_limit}


class _Handler(JsonHandler):
    def do_GET(self):
        if not self.headers["Authorization"]:
            return self.reply(401, {"message": "Requires authentication"})
        if self.headers["Authorization"] != "token dummy-github-token":
            return self.reply(401, {"message": "Bad credentials"})
        url = urlsplit(self.path)
        fields = dict(parse_qsl(url.query))
        self.reply(*self.server.answer(unquote(url.path), fields, self.headers["Accept"]))


def _invalid(message):
    return 422, {"message": "Validation Failed", "errors": [{"message": message, "field": "q"}]}


def _bytes(content):
    return content if isinstance(content, bytes) else str(content).encode()


def _sha(data):
    return hashlib.sha1(b"blob %d\0" % len(data) + data).hexdigest()
