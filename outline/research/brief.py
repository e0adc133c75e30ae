"""What a fresh agent is given."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from outline.render.text import fit
from outline.repo import Repo
from outline.research.control import Control
from outline.source import split_lines

TOOL_BYTES = 12_000


class AgentTool(NamedTuple):
    """A tool of the table, which checks its own arguments."""

    name: str
    description: str
    input_schema: dict[str, Any]
    run: Callable[..., str]


class Access(NamedTuple):
    """What an agent may read."""

    repo: Repo
    refusal: Callable[[str], str | None]
    """Why a path inside the root, and relative to it, may not be read."""
    reads_ignored: bool
    complete: Callable[[str], str] = str
    """Gives the full form of a path or target that the model has shortened."""


LendTools = Callable[[Access, Control], AbstractContextManager[dict[str, AgentTool]]]
"""Opens the reading tools, by name. The table is a layer above this one, so it is passed in."""


class Brief(NamedTuple):
    instructions: str
    prompt: str
    tools: Sequence[AgentTool | Callable[..., str]]
    """A function is described by its signature and docstring. The model is told an OutlineError."""
    root: str
    """Where the paths start that the tools take and give."""
    turns: int
    """Requests to the model, of which the last offers no tools."""
    seconds: float
    review: Callable[[str], str | None] | None = None
    """Reads the first answer, and may return the one message that asks for a better one."""


def bounded(text: str) -> str:
    """An agent cannot open the file that would hold a long answer, so the answer is only cut."""
    return fit(split_lines(text), TOOL_BYTES)
