"""What a fresh agent is given, and handing it to a model."""

import contextvars
from collections.abc import Callable, Sequence
from typing import NamedTuple

from outline.render.text import display_base
from outline.render.tool_wording import worded_for_tools
from outline.research.control import Control
from outline.research.routing import Choice


class Brief(NamedTuple):
    instructions: str
    prompt: str
    tools: Sequence[Callable[..., str]]
    """Their signatures and docstrings describe them. An OutlineError goes back to the model."""
    root: str
    """Where the paths start that the tools take and give."""
    turns: int
    """Requests to the model, of which the last offers no tools."""
    seconds: float
    review: Callable[[str], str | None] | None = None
    """Reads the first answer, and may return the one message that asks for a better one."""


def delegate(choice: Choice, brief: Brief, control: Control) -> str:
    """The agent's last answer. Raises Unavailable or ModelFailure."""
    from outline.research.providers import open_model, thinking_for

    control.step(f"asking {choice}")
    model = open_model(choice)
    from outline.research.runner import Run  # Only now is the model library known to be there.

    with worded_for_tools():
        context = contextvars.copy_context()
    context.run(display_base.set, brief.root)
    return context.run(Run(model, thinking_for(choice, model), brief, control).finish)
