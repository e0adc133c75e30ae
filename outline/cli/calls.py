"""`outline calls`."""

import argparse
from functools import partial

from outline.cli import common
from outline.cli.lookups import add_options, answer, values_of
from outline.cli.progress import progress_bar
from outline.navigate.calls import CallSite
from outline.options import TARGET_HELP, Calls
from outline.render.calls import render_calls
from outline.render.missing import checked_target
from outline.repo import Repo
from outline.results import Results


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="TARGET", help=TARGET_HELP)
    add_options(parser, Calls)
    common.add_output_options(parser)
    common.add_repository_options(parser)


def run(arguments: argparse.Namespace) -> int:
    def ask(repo: Repo) -> Results[CallSite]:
        options = values_of(arguments, Calls)
        options["to"] = arguments.to and checked_target(repo, arguments.to)
        with progress_bar() as progress:
            return repo.calls(checked_target(repo, arguments.name), **options, progress=progress)

    render = partial(render_calls, callers=arguments.callers, chains=arguments.to is not None)
    return answer(arguments, ask, render)
