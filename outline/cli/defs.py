"""`outline defs`."""

import argparse

from outline.cli import common
from outline.cli.lookups import add_options, answer, values_of
from outline.options import Defs
from outline.render.defs import render_defs
from outline.render.missing import split_file
from outline.repo import Repo
from outline.results import Declaration, Results


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("name", metavar="NAME", help="bare or qualified: plan, Planner.plan, goal::Planner")
    add("path", nargs="?", metavar="PATH", help="where to look (default: the whole repository)")
    add_options(parser, Defs)
    common.add_output_options(parser)
    common.add_repository_options(parser)


def run(arguments: argparse.Namespace) -> int:
    def ask(repo: Repo) -> Results[Declaration]:
        file, name = split_file(repo, arguments.name)
        return repo.defs(name, file or arguments.path, **values_of(arguments, Defs))

    return answer(arguments, ask, render_defs)
