"""The Python end of the Pi package: one JSON object a line, each way.

A request is `{id, method, params}` and `{cancel: id}` ends one. A reply has the `id` and one of
`progress`, `result` and `error`. The protocol is private, since both ends ship together. MCP would
cost Pi an extra and seconds at every start.
"""

import contextlib
import json
import sys
import threading
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from outline.errors import OutlineError
from outline.files.root import expand_path
from outline.hosts import guard
from outline.hosts.jobs import Jobs
from outline.registry import Registry
from outline.render.registry import render_addition, render_context
from outline.render.tool_wording import worded_for_tools
from outline.settings import DEFAULT_MAX_BYTES
from outline.tools import TOOLS, Toolbox

_writing = threading.Lock()


def describe() -> None:
    _send([tool.to_json() for tool in TOOLS])


def serve(toolbox: Toolbox) -> None:
    """Answer until standard input ends."""
    cancels: dict[int, threading.Event] = {}

    def start(id: int, method: str, params: dict[str, Any]) -> None:
        def work(cancel: threading.Event) -> Any:
            if method != "call":
                return _METHODS[method](**params)
            return asdict(toolbox.call(**params, progress=progress, cancel=cancel))

        def progress(line: str) -> None:
            _send({"id": id, "progress": line})

        def done(outcome: object) -> None:
            with starting:
                del cancels[id]
            failed = isinstance(outcome, OutlineError)
            _send({"id": id, "error": str(outcome)} if failed else {"id": id, "result": outcome})

        with starting:
            cancels[id] = jobs.start(work, done)

    starting = threading.Lock()
    with Jobs() as jobs:
        for request in map(json.loads, sys.stdin.buffer):
            if "cancel" not in request:
                start(**request)
            elif cancel := cancels.get(request["cancel"]):
                cancel.set()


def _guard(path: str, offset: int) -> str | None:
    return guard.objection(expand_path(".", path), offset, guard.max_lines())


def _references(compact: bool) -> dict[str, Any]:
    repos = Registry().references()
    with worded_for_tools():
        section = render_context(repos, compact=compact, max_bytes=DEFAULT_MAX_BYTES)
    return {"repos": [repo.to_json() for repo in repos], "section": section.removesuffix("\n")}


def _add(source: str, name: str | None = None) -> str:
    """The user's own `/scout`, which may name any directory, and the reference too."""
    addition = Registry().add(source, name=name)
    return render_addition(addition, max_bytes=0).partition("\n")[0]


_METHODS: dict[str, Callable[..., Any]] = {"guard": _guard, "references": _references, "add": _add}


def _send(message: object) -> None:
    with _writing, contextlib.suppress(BrokenPipeError):
        print(json.dumps(message), flush=True)
