"""One agent's run, within its turns and its time.

The model library works in an event loop of its own, on another thread, so the caller may have a
running loop. Tools and callbacks run one by one on the caller's thread, where Ctrl-C reaches them
and where nothing that they raise can be taken for the model's failure.
"""

import asyncio
import contextlib
import functools
import queue
import re
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

import pydantic_ai
from anyio.from_thread import start_blocking_portal
from pydantic_ai import Agent, FunctionToolset, RunContext, Tool, exceptions
from pydantic_ai.agent import AgentRunResult
from pydantic_ai.capabilities import ProcessHistory
from pydantic_ai.messages import ModelMessage, ModelRequest
from pydantic_ai.models import Model
from pydantic_ai.settings import ModelSettings
from pydantic_ai.usage import UsageLimits

from outline.errors import OutlineError
from outline.notes import worded
from outline.process import check_cancelled
from outline.render.text import encodable
from outline.research.brief import AgentTool, Brief
from outline.research.control import Control
from outline.research.redaction import quotable
from outline.research.routing import ModelFailure, Thinking

pydantic_ai.BANNER_ENABLED = False  # It would print, and look online for updates.

T = TypeVar("T")

_CORRECTION_TURNS = 4
_CALLS_PER_TURN = 12
_POLL_SECONDS = 0.05
# The model library knows its own providers' refusals, but not those of compatible services.
_QUOTA = re.compile(r"quota|(?:rate|usage)[ _]limit|credit balance|insufficient credit", re.I)
_LAST_TURN = "This is your last turn, and no tool may be called. Answer now, from what you have."


class Run:
    def __init__(
        self, model: Model, thinking: Thinking | None, brief: Brief, control: Control
    ) -> None:
        self._brief, self._control = brief, control
        self._jobs: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = queue.SimpleQueue()
        self._turns = brief.turns
        self._turn = 0
        self._calls = Counter[int]()
        self._settings = ModelSettings()
        if thinking is not None:
            self._settings["thinking"] = False if thinking == "off" else thinking
        # Newer Claude models refuse a conversation whose instructions or tools have changed, so
        # the last turn is marked only by a message and a setting.
        self._agent = Agent(
            model,
            name="outline",
            instructions=brief.instructions,
            toolsets=[FunctionToolset[object]([self._offered(tool) for tool in brief.tools])],
            model_settings=self._settings_for,
            capabilities=[ProcessHistory(self._begin_turn)],
            retries=brief.turns,  # A malformed call costs its turn, and no more.
        )

    def finish(self) -> str:
        deadline = time.monotonic() + self._brief.seconds
        with start_blocking_portal() as portal:
            outcome = portal.start_task_soon(self._converse)
            while not outcome.done():
                check_cancelled()
                if time.monotonic() > deadline:
                    raise ModelFailure(f"timed out after {self._brief.seconds:g} s")
                with contextlib.suppress(queue.Empty):
                    job, result = self._jobs.get(timeout=_POLL_SECONDS)
                    if result.set_running_or_notify_cancel():
                        result.set_result(job())
        check_cancelled()
        if error := outcome.exception():
            raise self._failure(error) from None
        if not (answer := outcome.result()).strip():
            raise ModelFailure("its answer is empty")
        return answer

    async def _converse(self) -> str:
        async with self._agent:
            result = await self._ask(self._brief.prompt, [], self._brief.turns)
            if review := self._brief.review:
                correction = await self._on_callers_thread(review, result.output)
                if correction is not None:
                    result = await self._ask(correction, result.all_messages(), _CORRECTION_TURNS)
        return result.output

    async def _ask(
        self, prompt: str, history: list[ModelMessage], turns: int
    ) -> AgentRunResult[str]:
        self._turns, self._turn = turns, 0
        self._calls.clear()
        limits = UsageLimits(request_limit=turns)
        return await self._agent.run(
            encodable(prompt), message_history=history, usage_limits=limits
        )

    async def _begin_turn(
        self, context: RunContext[object], messages: list[ModelMessage]
    ) -> list[ModelMessage]:
        if self._turn < context.run_step <= self._turns:
            self._turn = context.run_step
            await self._on_callers_thread(self._control.step, f"turn {self._turn} of {self._turns}")
            if self._turn == self._turns:
                return [*messages, ModelRequest.user_text_prompt(_LAST_TURN)]
        return messages

    def _settings_for(self, context: RunContext[object]) -> ModelSettings:
        if context.run_step < self._turns:
            return self._settings
        return self._settings | {"tool_choice": "none"}

    def _offered(self, tool: AgentTool | Callable[..., str]) -> Tool[object]:
        if isinstance(tool, AgentTool):
            run = self._limited(tool.run)
            return Tool.from_schema(run, tool.name, tool.description, tool.input_schema)
        return Tool(self._limited(tool))

    def _limited(self, tool: Callable[..., str]) -> Callable[..., Any]:
        def attempt(arguments: dict[str, Any]) -> str | OutlineError:
            try:
                return tool(**arguments)
            except OutlineError as error:
                return OutlineError(worded(error))

        @functools.wraps(tool)
        async def call(**arguments: Any) -> str:
            if self._turn >= self._turns:  # Some services ignore `tool_choice`.
                raise exceptions.ToolFailed("not run: this was the last turn")
            self._calls[self._turn] += 1
            if self._calls[self._turn] > _CALLS_PER_TURN:
                raise exceptions.ToolFailed(f"not run: a turn has at most {_CALLS_PER_TURN} calls")
            result = await self._on_callers_thread(attempt, arguments)
            if isinstance(result, OutlineError):
                raise exceptions.ToolFailed(encodable(str(result)))
            return encodable(result)

        return call

    async def _on_callers_thread(self, function: Callable[[Any], T], argument: object) -> T:
        result: Future[T] = Future()
        self._jobs.put((functools.partial(function, argument), result))
        return await asyncio.wrap_future(result)

    def _failure(self, error: BaseException) -> ModelFailure:
        if isinstance(error, exceptions.UsageLimitExceeded):
            return ModelFailure(f"no answer within {self._turns} turns")
        quota_errors = exceptions.ModelQuotaExceededError | exceptions.ModelRateLimitError
        quota = isinstance(error, quota_errors)
        if isinstance(error, exceptions.ModelHTTPError):
            said = (
                error.body.get("error", error.body) if isinstance(error.body, dict) else error.body
            )
            said = said.get("message", said) if isinstance(said, dict) else said
            quota = quota or bool(_QUOTA.search(str(error.body)))
            return ModelFailure(quotable(f"HTTP {error.status_code} ({said})"), quota=quota)
        return ModelFailure(quotable(str(error) or type(error).__name__), quota=quota)
