"""The agent tools: one table that MCP, Pi and any Python framework share."""

import os
from collections.abc import Mapping
from typing import Any

from outline.tools.table import TOOLS
from outline.tools.tool import Tool, ToolResult
from outline.tools.toolbox import Toolbox

__all__ = ["TOOLS", "Tool", "ToolResult", "Toolbox", "call"]


def call(
    name: str,
    arguments: Mapping[str, Any] | None = None,
    *,
    root: str | os.PathLike[str] | None = None,
) -> ToolResult:
    """Call one tool once. A `Toolbox` keeps its repositories open between calls."""
    with Toolbox(root) as toolbox:
        return toolbox.call(name, arguments)
