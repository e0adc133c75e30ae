"""`outline chunks`."""

import argparse

from outline.cli import common
from outline.cli.lookups import add_options, answer, values_of
from outline.options import Chunks
from outline.render.chunks import render_chunks


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file or a directory")
    add_options(parser, Chunks)
    common.add_output_options(parser)
    common.add_repository_options(parser)


def run(arguments: argparse.Namespace) -> int:
    options = values_of(arguments, Chunks)
    return answer(arguments, lambda repo: repo.chunks(arguments.paths, **options), render_chunks)
