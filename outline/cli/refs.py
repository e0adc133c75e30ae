"""`outline refs`."""

import argparse

from outline.cli import common
from outline.cli.finding import answer
from outline.render.refs import render_refs
from outline.search.defs import MAX_LIMIT
from outline.search.refs import DEFAULT_LIMIT, ROLES


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("name", metavar="NAME", help="with an owner, as in Planner.plan, its users come first")
    add("path", nargs="?", metavar="PATH", help="where to look (default: the whole repository)")
    add("--role", action="append", default=[], help=f"only these: {', '.join(ROLES)}")
    add(
        "--limit",
        type=common.whole_number(1, MAX_LIMIT),
        default=DEFAULT_LIMIT,
        metavar="N",
        help="uses (default %(default)s)",
    )
    common.add_output_options(parser)
    common.add_repository_options(parser)


def run(arguments: argparse.Namespace) -> int:
    return answer(
        arguments,
        lambda repo: repo.refs(
            arguments.name, arguments.path, role=arguments.role, limit=arguments.limit
        ),
        render_refs,
    )
