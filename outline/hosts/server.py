"""The tool table as an MCP server on standard input and output."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import Any

from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import NotificationOptions, Server
from mcp.server.session import ServerSession
from mcp.server.stdio import stdio_server
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler, ToolsListChanged

import outline
from outline.errors import OutlineError
from outline.hosts.jobs import Jobs
from outline.tools import Tool, Toolbox, ToolResult

_INSTRUCTIONS = (
    "Find and read code with these tools: they cost far less context than whole files and shell "
    "pipelines. Call outline on a file, then show the declarations that you need. Use symbol for "
    "a name, rg for text, fd for file names and search for a description. Start a change whose "
    "files you do not know with code_scout."
)
# Hosts give up on a call that stays silent for a minute.
_HEARTBEAT_SECONDS = 5
_REGISTRY_SECONDS = 2
# Claude Code hides other tools behind a search, where a model seldom finds them.
_ALWAYS_LOADED = ("outline", "show", "fd", "rg", "symbol", "search", "code_scout")

_Context = ServerRequestContext[Any]
_Outcome = ToolResult | OutlineError


def serve(toolbox: Toolbox, *, structured: bool) -> None:
    """Answer until the client closes standard input."""
    with Jobs() as jobs:
        asyncio.run(_Service(toolbox, jobs, structured).run())


class _Service:
    def __init__(self, toolbox: Toolbox, jobs: Jobs, structured: bool) -> None:
        self._toolbox, self._jobs, self._structured = toolbox, jobs, structured
        self._bus = InMemorySubscriptionBus()
        self._listed: tuple[Tool, ...] = ()
        self._session: ServerSession | None = None

    async def run(self) -> None:
        server: Server[Any] = Server(
            "outline",
            version=outline.__version__,
            instructions=_INSTRUCTIONS,
            on_list_tools=self._list,
            on_call_tool=self._call,
            on_subscriptions_listen=ListenHandler(self._bus),
        )
        options = server.create_initialization_options(NotificationOptions(tools_changed=True))
        following = asyncio.create_task(self._follow_registry())
        async with stdio_server() as (requests, replies):
            await server.run(requests, replies, options)
        following.cancel()

    async def _list(self, context: _Context, _: object) -> types.ListToolsResult:
        self._listed, self._session = self._toolbox.tools, context.session
        return types.ListToolsResult(tools=[self._describe(tool) for tool in self._listed])

    def _describe(self, tool: Tool) -> types.Tool:
        entry = tool.to_json()
        if not self._structured:
            del entry["outputSchema"]
        if tool.name in _ALWAYS_LOADED:
            entry["_meta"] = {"anthropic/alwaysLoad": True}
        return types.Tool.model_validate(entry)

    async def _call(
        self, context: _Context, request: types.CallToolRequestParams
    ) -> types.CallToolResult:
        outcome = await self._run(request, context.session)
        if request.name.startswith("scout_"):
            await self._announce_changes()
        if not isinstance(outcome, ToolResult):
            return types.CallToolResult(content=[_text(str(outcome))], is_error=True)
        answer = types.CallToolResult(content=[_text(outcome.text)])
        if self._structured:
            answer.structured_content = outcome.data
        return answer

    async def _run(self, request: types.CallToolRequestParams, session: ServerSession) -> _Outcome:
        events: asyncio.Queue[str | _Outcome] = asyncio.Queue()
        post = _from_any_thread(events.put_nowait)
        cancel = self._jobs.start(
            lambda cancel: self._toolbox.call(
                request.name, request.arguments, progress=post, cancel=cancel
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
