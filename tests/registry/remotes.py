"""Repositories to clone, and git's own HTTP backend on loopback to serve them."""

import base64
import contextlib
import os
import socket
import subprocess
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from outline import Registry
from tests.servers import JsonHandler
from tests.support import git, make_repository, write_files

_PLAIN = {"Content-Type": "text/plain"}


def add(source, **options):
    return Registry().add(source, index=False, **options)


def make_upstream(path):
    """Two commits on main, the tag v1 on the first, and the branch next."""
    make_repository(path, {"cart.py": "def total():\n    return 1\n"})
    git(path, "tag", "--annotate", "--message=First", "v1")
    git(path, "branch", "next")
    commit(path, {"README.md": "# Shop\n"})
    return path


def commit(path, files, *options):
    write_files(path, files)
    git(path, "add", "--all", "--force")
    git(path, "commit", "--quiet", "--message=Change", *options)


def state_of(clone):
    """The refs, the status and the files of a clone."""
    files = {path.name: path.read_bytes() for path in Path(clone).iterdir() if path.name != ".git"}
    return git(clone, "show-ref", "--head"), git(clone, "status", "--porcelain"), files


def clone_folders(home):
    return sorted(path.name for path in home.glob("cache/clones/*"))


class GitServer(ThreadingHTTPServer):
    """`login` asks for that user:password; `mode` is smart, dumb, stall, flood or echo."""

    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.root, self.login, self.mode, self.requests = root, None, "smart", 0
        self.stalled, self.hung_up = threading.Event(), threading.Event()
        self.held = []

    def url(self, login="", path="shop"):
        return f"http://{login}{'@' if login else ''}127.0.0.1:{self.server_port}/{path}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        for connection in self.held:
            with contextlib.suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        self.server_close()


class _Handler(JsonHandler, SimpleHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests += 1
        given = base64.b64decode(self.headers.get("Authorization", "").removeprefix("Basic "))
        if server.login and given.decode() != server.login:
            self.reply(401, b"", {"WWW-Authenticate": 'Basic realm="git"'})
        elif server.mode == "stall":
            server.held.append(self.connection)
            server.stalled.set()
            self.rfile.read()
            server.hung_up.set()
        elif server.mode == "flood":
            self.reply(500, b"words without end\n" * 100_000, _PLAIN)
        elif server.mode == "echo":
            self.reply(403, b"\x1b[31mno entry for " + given, _PLAIN)
        elif server.mode == "dumb":
            self.directory = str(server.root)
            super().do_GET()
        else:
            self.run_backend()

    do_POST = do_GET

    def run_backend(self):
        path, _, query = self.path.partition("?")
        env = os.environ | {
            "GIT_PROJECT_ROOT": str(self.server.root),
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
            "REQUEST_METHOD": self.command,
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
        }
        body = self.read_body()
        done = subprocess.run(["git", "http-backend"], input=body, env=env, capture_output=True)
        head, _, body = done.stdout.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        self.reply(int(headers.pop("Status", "200")[:3]), body, headers)
