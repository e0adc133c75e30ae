"""The tool table as an MCP server on standard input and output."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import Any, cast

import anyio
from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import NotificationOptions, Server
from mcp.server.session import ServerSession
from mcp.server.stdio import stdio_server
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler, ToolsListChanged

import outline
from outline.errors import OutlineError
from outline.hosts.handshake import INSTRUCTIONS, NAME, Wire, describe
from outline.hosts.jobs import Jobs
from outline.hosts.roots import ClientRoots
from outline.tools import Tool, Toolbox, ToolResult

# Hosts give up on a call that stays silent for a minute.
_HEARTBEAT_SECONDS = 5
_REGISTRY_SECONDS = 2

_Context = ServerRequestContext[Any]
_Outcome = ToolResult | OutlineError


def serve(toolbox: Toolbox, wire: Wire, *, structured: bool, follow_roots: bool) -> None:
    """Answer until the client closes standard input."""
    with Jobs() as jobs:
        asyncio.run(_Service(toolbox, jobs, structured, follow_roots).run(wire))


class _Service:
    def __init__(self, toolbox: Toolbox, jobs: Jobs, structured: bool, follow_roots: bool) -> None:
        self._toolbox, self._jobs, self._structured = toolbox, jobs, structured
        self._roots = ClientRoots() if follow_roots else None
        self._bus = InMemorySubscriptionBus()
        self._listed: tuple[Tool, ...] = ()
        self._session: ServerSession | None = None

    async def run(self, wire: Wire) -> None:
        server: Server[Any] = Server(
            NAME,
            version=outline.__version__,
            instructions=INSTRUCTIONS,
            on_list_tools=self._list,
            on_call_tool=self._call,
            on_subscriptions_listen=ListenHandler(self._bus),
        )
        options = server.create_initialization_options(NotificationOptions(tools_changed=True))
        following = asyncio.create_task(self._follow_registry())
        file = anyio.wrap_file(cast(Any, wire))
        try:
            async with stdio_server(file, file) as (requests, replies):
                await server.run(requests, replies, options)
        finally:
            wire.end()
        following.cancel()

    async def _list(self, context: _Context, _: object) -> types.ListToolsResult:
        self._listed, self._session = self._toolbox.tools, context.session
        entries = (describe(tool, structured=self._structured) for tool in self._listed)
        return types.ListToolsResult(tools=list(map(types.Tool.model_validate, entries)))

    async def _call(
        self, context: _Context, request: types.CallToolRequestParams
    ) -> types.CallToolResult | types.InputRequiredResult:
        roots = await self._roots.current(context.session, request) if self._roots else []
        if isinstance(roots, types.InputRequiredResult):
            return roots
        outcome = await self._run(request, context.session, roots)
        if request.name.startswith("scout_"):
            await self._announce_changes()
        if not isinstance(outcome, ToolResult):
            return types.CallToolResult(content=[_text(str(outcome))], is_error=True)
        answer = types.CallToolResult(content=[_text(outcome.text)])
        if self._structured:
            answer.structured_content = outcome.data
        return answer

    async def _run(
        self, request: types.CallToolRequestParams, session: ServerSession, roots: list[str]
    ) -> _Outcome:
        events: asyncio.Queue[str | _Outcome] = asyncio.Queue()
        post = _from_any_thread(events.put_nowait)
        cancel = self._jobs.start(
            lambda cancel: self._toolbox.call(
                request.name, request.arguments, progress=post, cancel=cancel, roots=roots
            ),
            post,
        )
        step = 0
        event: str | _Outcome = "working"
        try:
            while True:
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(_HEARTBEAT_SECONDS):
                        event = await events.get()
                if not isinstance(event, str):
                    return event
                step += 1  # The protocol wants a number that always grows.
                await session.report_progress(step, message=event)
        finally:
            cancel.set()

    async def _follow_registry(self) -> None:
        """Other processes add and remove references too."""
        while True:
            await asyncio.sleep(_REGISTRY_SECONDS)
            await self._announce_changes()

    async def _announce_changes(self) -> None:
        if self._session and (tools := self._toolbox.tools) != self._listed:
            self._listed = tools
            # Newer clients subscribe, and older ones are simply told.
            await self._bus.publish(ToolsListChanged())
            await self._session.send_tool_list_changed()


def _text(text: str) -> types.TextContent:
    return types.TextContent(type="text", text=text)


def _from_any_thread(function: Callable[[Any], None]) -> Callable[[Any], None]:
    loop = asyncio.get_running_loop()

    def post(value: Any) -> None:
        with contextlib.suppress(RuntimeError):  # The client has gone, and the loop with it.
            loop.call_soon_threadsafe(function, value)

    return post
