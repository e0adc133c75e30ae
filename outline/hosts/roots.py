"""The directories that an MCP client works in, which it calls its roots.

They are asked for on each call: Claude Code enters a worktree without telling the server.
"""

import asyncio
import contextlib
import sys
import time
from urllib.parse import urlsplit
from urllib.request import url2pathname

from mcp import MCPError, types
from mcp.server.session import ServerSession
from pydantic import ValidationError

_KEY = "roots"
_FIRST_ANSWER_SECONDS = 3
_LATER_ANSWER_SECONDS = 20


class ClientRoots:
    """A client that lets the first question lapse is not waited for again until it answers."""

    def __init__(self) -> None:
        self._latest: list[str] | None = None
        self._first_asked: float | None = None
        self._asking: asyncio.Task[None] | None = None

    async def current(
        self, session: ServerSession, call: types.CallToolRequestParams
    ) -> list[str] | types.InputRequiredResult:
        """The roots, or else a reply that makes the client repeat its call with them."""
        if session.client_capabilities is None or session.client_capabilities.roots is None:
            return []
        if session.can_send_request:
            if self._latest is not None or not self._asking or self._asking.done():
                self._asking = asyncio.create_task(self._ask(session))
            await asyncio.wait([self._asking], timeout=self._patience())
        elif call.request_state is not None or call.input_responses:
            if isinstance(answer := (call.input_responses or {}).get(_KEY), types.ListRootsResult):
                self._latest = _directories(answer)
        elif self._patience():  # Since 2026, the protocol lets a server send no request.
            question: types.InputRequests = {_KEY: types.ListRootsRequest()}
            return types.InputRequiredResult(input_requests=question, request_state=_KEY)
        return self._latest or []

    def _patience(self) -> float:
        if self._latest is not None:
            return _LATER_ANSWER_SECONDS
        self._first_asked = self._first_asked or time.monotonic()
        return max(self._first_asked + _FIRST_ANSWER_SECONDS - time.monotonic(), 0)

    async def _ask(self, session: ServerSession) -> None:
        with contextlib.suppress(MCPError, ValidationError):
            answer = await session.send_request(types.ListRootsRequest(), types.ListRootsResult)
            self._latest = _directories(answer)


def _directories(answer: types.ListRootsResult) -> list[str]:
    directories = []
    for url in (urlsplit(str(root.uri)) for root in answer.roots):
        share = f"//{url.netloc}" if url.netloc and sys.platform == "win32" else ""
        # VS Code escapes the colon after a drive's letter, which would then go unrecognised.
        directories.append(url2pathname(share + url.path.replace("%3A", ":")))
    return directories
