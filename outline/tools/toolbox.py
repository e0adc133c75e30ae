"""Calling the tools."""

import contextlib
import contextvars
import dataclasses
import os
import threading
from collections.abc import Mapping, Sequence
from typing import Any, Self

from outline import runtime
from outline.errors import OutlineError
from outline.files.default_root import find_project
from outline.notes import worded
from outline.process import check_cancelled
from outline.render.text import display_base, encodable, printable
from outline.render.tool_wording import worded_for_tools
from outline.research.control import controlled
from outline.settings import DEFAULT_MAX_BYTES, check_range
from outline.storage import project
from outline.tools.places import Places
from outline.tools.schemas import checked_arguments
from outline.tools.table import TOOLS
from outline.tools.tool import Call, Progress, Tool, ToolResult

_Path = str | os.PathLike[str]

_SMALLEST_BUDGET = 1000
_LONGEST_ERROR = 4000


class Toolbox:
    """The tools over one repository, which is chosen as for `Repo`. Threads may share it.

    The home directory and those above it are taken only if they are named as `root` or in `allow`.
    They read only that repository, the references, their own spilled output and the directories
    in `allow`. `tools` narrows the set by name. `watch` is for long-lived callers: the index is
    built in the background at once, and follows the file system's events.
    """

    def __init__(
        self,
        root: _Path | None = None,
        *,
        allow: _Path | Sequence[_Path] = (),
        tools: str | Sequence[str] | None = None,
        max_bytes: int = DEFAULT_MAX_BYTES,
        watch: bool = False,
        encoding: str | None = None,
    ) -> None:
        every = {tool.name: tool for tool in TOOLS}
        names = [tools] if isinstance(tools, str) else every if tools is None else tools
        chosen = {_named(every, name).name for name in names}
        self._tools = {name: tool for name, tool in every.items() if name in chosen}
        if max_bytes != 0:
            check_range("max_bytes", max_bytes, _SMALLEST_BUDGET)
        self._max_bytes = max_bytes
        allowed = [allow] if isinstance(allow, str | os.PathLike) else allow
        self._places = Places(root, allowed, watch=watch, encoding=encoding)
        self._watch = watch
        if watch and find_project(self._places.home.root):
            self._places.home._workspace().index.build_in_background(before_any_look_up=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._places.close()

    @property
    def tools(self) -> tuple[Tool, ...]:
        """Those to offer a model now: `scout_rm` only while there are references."""
        removable = False
        with contextlib.suppress(OutlineError):  # Damaged records must not hide the other tools.
            registry = self._places.registry
            removable = bool(registry.references() or registry.missing())
        return tuple(tool for name, tool in self._tools.items() if removable or name != "scout_rm")

    def call(
        self,
        name: str,
        arguments: Mapping[str, Any] | None = None,
        *,
        progress: Progress | None = None,
        cancel: threading.Event | None = None,
        fallback_model: str | None = None,
        roots: Sequence[_Path] = (),
    ) -> ToolResult:
        """Check the arguments and run a tool. An OutlineError's message is meant for the model.

        A long call tells `progress(line)`, and ends soon after `cancel` is set. `fallback_model`
        is the caller's own `provider/model`, for the librarian. `roots` are the directories that
        the caller works in now. Unless a `root` was named, the first is the repository's, and the
        others may be read too.
        """

        def run() -> ToolResult:
            places = self._places.following(roots)
            display_base.set(places.home.base)
            project.set(places.home.root)
            runtime.long_lived.set(self._watch)
            tool = _named(self._tools, name)
            checked = checked_arguments(tool, {} if arguments is None else arguments)
            with controlled(progress, cancel, name) as control:
                check_cancelled()
                call = Call(places, self._max_bytes, control, fallback_model)
                return tool._run(call, **checked)

        with worded_for_tools():
            try:
                result = contextvars.copy_context().run(run)
            except (OutlineError, OSError) as error:
                runtime.reraise_if_foreign(error)
                raise OutlineError(self._within_budget(worded(error))) from error
        return ToolResult(encodable(result.text), _plain(result.data))

    def _within_budget(self, message: str) -> str:
        """The middle goes, which quotes the input: the cause and the way out are at the ends."""
        data = encodable(printable(message)).encode()
        room = min(self._max_bytes or _LONGEST_ERROR, _LONGEST_ERROR)
        if len(data) > room:
            half = (room - len("…".encode())) // 2
            data = data[:half] + "…".encode() + data[-half:]
        return data.decode(errors="ignore")


def _named(tools: Mapping[str, Tool], name: str) -> Tool:
    if name not in tools:
        raise OutlineError(f"no tool is named {name!r:.80}; the tools are {', '.join(tools)}")
    return tools[name]


def _plain(value: Any) -> Any:
    if isinstance(value, str):
        return encodable(str(value))
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if dataclasses.is_dataclass(value):
        return {key: _plain(getattr(value, key)) for key in value.__dataclass_fields__}
    return value
