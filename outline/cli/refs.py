"""`outline refs`."""

import argparse
from functools import partial

from outline.cli import common
from outline.cli.lookups import add_options, answer, values_of
from outline.navigate.references import Reference
from outline.options import TARGET_HELP, Refs
from outline.render.missing import checked_target
from outline.render.refs import render_refs
from outline.repo import Repo
from outline.results import Results


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("name", metavar="TARGET", help=TARGET_HELP)
    add("path", nargs="?", metavar="PATH", help="where to look (default: the whole repository)")
    add_options(parser, Refs)
    add("-l", "--files-with-matches", action="store_true", help="only the files, with counts")
    common.add_output_options(parser)
    common.add_repository_options(parser)


def run(arguments: argparse.Namespace) -> int:
    def ask(repo: Repo) -> Results[Reference]:
        return repo.refs(
            checked_target(repo, arguments.name), arguments.path, **values_of(arguments, Refs)
        )

    return answer(arguments, ask, partial(render_refs, files=arguments.files_with_matches))
