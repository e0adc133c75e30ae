"""Handing a brief to a model."""

import contextvars

from outline.render.text import display_base
from outline.render.tool_wording import worded_for_tools
from outline.research.brief import Brief
from outline.research.control import Control
from outline.research.routing import Choice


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
