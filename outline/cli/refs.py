"""`outline refs`."""

import argparse

from outline.cli import common
from outline.cli.lookups import add_options, answer, values_of
from outline.navigate.refs import Reference
from outline.options import Refs
from outline.render.missing import split_file
from outline.render.refs import render_refs
from outline.repo import Repo
from outline.results import Results


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("name", metavar="NAME", help="with an owner, as in Planner.plan, its users come first")
    add("path", nargs="?", metavar="PATH", help="where to look (default: the whole repository)")
    add_options(parser, Refs)
    common.add_output_options(parser)
    common.add_repository_options(parser)


def run(arguments: argparse.Namespace) -> int:
    def ask(repo: Repo) -> Results[Reference]:
        _, name = split_file(repo, arguments.name)
        return repo.refs(name, arguments.path, **values_of(arguments, Refs))

    return answer(arguments, ask, render_refs)
