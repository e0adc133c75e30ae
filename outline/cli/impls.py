"""`outline impls`."""

import argparse

from outline.cli import common
from outline.cli.lookups import add_options, answer, values_of
from outline.options import TARGET_HELP, Impls
from outline.render.defs import render_defs
from outline.render.missing import checked_target
from outline.repo import Repo
from outline.results import Declaration, Results


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("name", metavar="TARGET", help=TARGET_HELP)
    add("path", nargs="?", metavar="PATH", help="where to look (default: the whole repository)")
    add_options(parser, Impls)
    common.add_output_options(parser)
    common.add_repository_options(parser)


def run(arguments: argparse.Namespace) -> int:
    def ask(repo: Repo) -> Results[Declaration]:
        target = checked_target(repo, arguments.name)
        return repo.impls(target, arguments.path, **values_of(arguments, Impls))

    return answer(arguments, ask, render_defs)
