"""`outline guard --help`. The hook itself goes around argparse: see `main`."""

import argparse

from outline.hosts.guard import DEFAULT_MAX_LINES


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--max-lines",
        metavar="N",
        help="the longest file that may be read whole; 0 passes all "
        f"(default: OUTLINE_GUARD_LINES, else {DEFAULT_MAX_LINES})",
    )
    parser.epilog = (
        "Claude Code runs it before each Read, with the call as JSON on standard input.\n"
        "`outline setup claude` wires it in."
    )
