"""`outline defs`."""

import argparse

from outline.cli import common
from outline.cli.finding import answer
from outline.model import KINDS
from outline.render.defs import render_defs
from outline.search.defs import DEFAULT_LIMIT, MAX_LIMIT


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("name", metavar="NAME", help="bare or qualified: plan, Planner.plan, goal::Planner")
    add("path", nargs="?", metavar="PATH", help="where to look (default: the whole repository)")
    add("--kind", action="append", default=[], help=f"only these: {', '.join(KINDS)}")
    add(
        "--limit",
        type=common.whole_number(1, MAX_LIMIT),
        default=DEFAULT_LIMIT,
        metavar="N",
        help="declarations (default %(default)s)",
    )
    common.add_output_options(parser)
    common.add_repository_options(parser)


def run(arguments: argparse.Namespace) -> int:
    return answer(
        arguments,
        lambda repo: repo.defs(
            arguments.name, arguments.path, kind=arguments.kind, limit=arguments.limit
        ),
        render_defs,
    )
