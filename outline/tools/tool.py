"""What a tool is, what a call of it gets, and what it gives."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from outline.research.control import Control
from outline.tools.places import Places

Schema = dict[str, Any]
Progress = Callable[[str], None]


@dataclass(frozen=True, slots=True)
class ToolResult:
    text: str
    """For the model: within the byte budget."""
    data: dict[str, Any]
    """For programs: plain JSON that fits the tool's output schema."""


@dataclass(frozen=True, slots=True)
class Call:
    """The surroundings of one call."""

    places: Places
    max_bytes: int
    control: Control
    fallback_model: str | None
    spills: bool = True
    """Whether a long list may be saved to a file. If not, it is whole, and the caller cuts it."""


@dataclass(frozen=True, slots=True)
class Tool:
    """The schemas are JSON Schema, and the hints mean what they do in MCP."""

    name: str
    description: str
    input_schema: Schema
    output_schema: Schema
    _run: Callable[..., ToolResult] = field(repr=False)
    read_only: bool = True
    destructive: bool = False
    idempotent: bool = True
    open_world: bool = False

    def to_json(self) -> dict[str, Any]:
        """The tool as MCP lists it."""
        return {
            "name": self.name,
            "description": self.description,
            "inputSchema": self.input_schema,
            "outputSchema": self.output_schema,
            "annotations": {
                "readOnlyHint": self.read_only,
                "destructiveHint": self.destructive,
                "idempotentHint": self.idempotent,
                "openWorldHint": self.open_world,
            },
        }
