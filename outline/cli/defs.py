"""`outline defs`."""

import argparse

from outline.cli import common
from outline.cli.lookups import add_limit_option, answer
from outline.model import KINDS
from outline.navigate.defs import DEFAULT_LIMIT, MAX_LIMIT
from outline.render.defs import render_defs
from outline.render.missing import split_file
from outline.repo import Repo
from outline.results import Declaration, Results


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("name", metavar="NAME", help="bare or qualified: plan, Planner.plan, goal::Planner")
    add("path", nargs="?", metavar="PATH", help="where to look (default: the whole repository)")
    add("--kind", action="append", default=[], help=f"only these: {', '.join(KINDS)}")
    add_limit_option(parser, "declarations", DEFAULT_LIMIT, MAX_LIMIT)
    common.add_output_options(parser)
    common.add_repository_options(parser)


def run(arguments: argparse.Namespace) -> int:
    def ask(repo: Repo) -> Results[Declaration]:
        file, name = split_file(repo, arguments.name)
        return repo.defs(name, file or arguments.path, kind=arguments.kind, limit=arguments.limit)

    return answer(arguments, ask, render_defs)
