"""`outline serve`."""

import argparse
import importlib.util
from typing import TYPE_CHECKING

from outline.cli import common
from outline.errors import OutlineError
from outline.settings import DEFAULT_MAX_BYTES

if TYPE_CHECKING:
    from outline.tools import Toolbox


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--structured", action="store_true", help="add output schemas and structured content")
    add(
        "--allow",
        action="append",
        default=[],
        metavar="DIR",
        help="let the tools read this directory too; may be repeated",
    )
    add(
        "--tools",
        action="extend",
        type=lambda names: names.replace(",", " ").split(),
        metavar="NAME,...",
        help="offer only these",
    )
    add(
        "--max-bytes",
        type=common.whole_number(0),
        default=DEFAULT_MAX_BYTES,
        metavar="N",
        help="budget of each answer (default %(default)s; 0 lifts it)",
    )
    add("--pi", choices=("describe", "serve"), help=argparse.SUPPRESS)
    common.add_repository_options(parser)


def run(arguments: argparse.Namespace) -> int:
    if not arguments.pi and not importlib.util.find_spec("mcp"):
        from outline.installation import install_hint

        raise OutlineError(f"the MCP SDK is not installed; {install_hint('mcp')}")
    if arguments.tools == []:
        raise OutlineError("--tools names no tool; leave it out to offer all of them")
    from outline.hosts import bridge
    from outline.tools import Toolbox

    if arguments.pi == "describe":
        bridge.describe()
        return 0
    root = common.named_root(arguments)
    with Toolbox(
        root,
        allow=arguments.allow,
        tools=arguments.tools,
        max_bytes=arguments.max_bytes,
        watch=True,
        encoding=arguments.encoding,
    ) as toolbox:
        if arguments.pi:
            bridge.serve(toolbox)
        else:
            _serve_mcp(toolbox, structured=arguments.structured, follow_roots=root is None)
    return 0


def _serve_mcp(toolbox: "Toolbox", *, structured: bool, follow_roots: bool) -> None:
    from outline.hosts.handshake import Wire, describe

    wire = Wire(lambda: [describe(tool, structured=structured) for tool in toolbox.tools])
    from outline.hosts import server  # Only now, since the wire answers during this slow import.

    server.serve(toolbox, wire, structured=structured, follow_roots=follow_roots)
