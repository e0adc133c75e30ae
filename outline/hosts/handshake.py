"""Standard input and output of the MCP server, which answers a client's greeting at once.

The SDK takes seconds to import, and a host that is kept waiting sends its first model request
without our tools. So the opening requests, whose answers are fixed, are answered here while the SDK
loads. The SDK still gets every line, which keeps its state right, and its repeats are dropped.
"""

import contextlib
import json
import os
import queue
import threading
from collections.abc import Callable
from typing import Any

import outline
from outline.tools import Tool

NAME = "outline"
INSTRUCTIONS = (
    "Find and read code with these tools: they cost far less context than whole files and shell "
    "pipelines. Call outline on a file, then show the declarations that you need. Use symbol for "
    "a name, rg for text, fd for file names and search for a description. Start a change whose "
    "files you do not know with code_scout. After editing, call changes."
)
# Claude Code hides other tools behind a search, where a model seldom finds them.
_ALWAYS_LOADED = ("outline", "show", "fd", "rg", "symbol", "search", "code_scout", "changes")

# Any other version of the protocol waits for the SDK.
_HANDSHAKE_VERSIONS = ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25")
_STATELESS_VERSION = "2026-07-28"
_META = "io.modelcontextprotocol/"
_ACKNOWLEDGED = "notifications/subscriptions/acknowledged"

_Message = dict[str, Any]


def describe(tool: Tool, *, structured: bool) -> _Message:
    """A tool as the server lists it."""
    entry = tool.to_json()
    if not structured:
        del entry["outputSchema"]
    if tool.name in _ALWAYS_LOADED:
        entry["_meta"] = {"anthropic/alwaysLoad": True}
    return entry


class Wire:
    """The text file that the SDK reads requests from, and writes its messages to."""

    def __init__(self, list_tools: Callable[[], list[_Message]]) -> None:
        self._list_tools = list_tools
        self._input, self._output = os.dup(0), os.fdopen(os.dup(1), "wb")
        # No child may read a request, and no stray print may pass for a reply.
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)
        self._lines: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._writing = threading.Lock()
        self._answered: set[tuple[str | None, str | int]] = set()
        self._is_opening = True
        self._is_stateless: bool | None = None
        threading.Thread(target=self._read, daemon=True).start()

    def readline(self) -> str:
        self._is_opening = False
        return self._lines.get()

    def write(self, line: str) -> None:
        if self._answered and (key := _key(json.loads(line))) in self._answered:
            self._answered.remove(key)
        else:
            self._send(line)

    def flush(self) -> None:
        """Each message is flushed as it is written."""

    def end(self) -> None:
        """Let go whoever waits for a line."""
        self._lines.put("")

    def _send(self, line: str) -> None:
        with self._writing:
            self._output.write(line.encode())
            self._output.flush()

    def _read(self) -> None:
        with contextlib.suppress(OSError):
            for line in os.fdopen(self._input, encoding="utf-8", errors="replace"):
                if self._is_opening:
                    self._answer_early(line)
                self._lines.put(line)
        self.end()

    def _answer_early(self, line: str) -> None:
        try:
            request = json.loads(line)
            if request["method"] == "notifications/initialized":
                return
            reply = self._reply(request) if type(request["id"]) in (int, str) else None
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            reply = None  # The SDK words the error.
        if reply is None:
            self._is_opening = False
            return
        self._answered.add(_key(reply))
        self._send(json.dumps({"jsonrpc": "2.0"} | reply) + "\n")

    def _reply(self, request: _Message) -> _Message | None:
        method, params = request["method"], request.get("params") or {}
        version = params.get("_meta", {}).get(_META + "protocolVersion")
        is_first = self._is_stateless is None
        if is_first:
            self._is_stateless = version is not None
        if version != (_STATELESS_VERSION if self._is_stateless else None):
            return None
        server = {"name": NAME, "version": outline.__version__}
        greeting = {"capabilities": {"tools": {"listChanged": True}}, "instructions": INSTRUCTIONS}
        result: _Message
        if method == "tools/list" and (self._is_stateless or not is_first):
            result = {"tools": self._list_tools()}
        elif method == "server/discover" and self._is_stateless:
            result = greeting | {"supportedVersions": [version]}
        elif method == "subscriptions/listen" and self._is_stateless:
            return _acknowledgement(request)
        elif method == "initialize" and not self._is_stateless and _is_usual(params):
            result = greeting | {"protocolVersion": params["protocolVersion"], "serverInfo": server}
        else:
            return None
        if self._is_stateless:
            result |= {"resultType": "complete", "cacheScope": "private", "ttlMs": 0}
            result["_meta"] = {_META + "serverInfo": server}
        return {"id": request["id"], "result": result}


def _is_usual(greeting: _Message) -> bool:
    is_whole = {"capabilities", "clientInfo"} <= greeting.keys()
    return is_whole and greeting["protocolVersion"] in _HANDSHAKE_VERSIONS


def _acknowledgement(request: _Message) -> _Message | None:
    if (wanted := request["params"]["notifications"]) != {"toolsListChanged": True}:
        return None
    params = {"_meta": {_META + "subscriptionId": request["id"]}, "notifications": wanted}
    return {"method": _ACKNOWLEDGED, "params": params}


def _key(message: _Message) -> tuple[str | None, Any]:
    """What tells a message of ours from all others."""
    if message.get("method") == _ACKNOWLEDGED:
        return _ACKNOWLEDGED, message["params"]["_meta"][_META + "subscriptionId"]
    return message.get("method"), message.get("id")
