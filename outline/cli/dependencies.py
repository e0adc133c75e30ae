"""`outline dependencies`."""

import argparse

from outline.cli import common
from outline.cli.lookups import answer
from outline.render.dependencies import render_dependencies


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "pattern",
        nargs="?",
        default="",
        metavar="PATTERN",
        help="a part of a name, a glob, or the name that a package is imported as",
    )
    common.add_output_options(parser)
    common.add_repository_options(parser)


def run(arguments: argparse.Namespace) -> int:
    return answer(arguments, lambda repo: repo.dependencies(arguments.pattern), render_dependencies)
