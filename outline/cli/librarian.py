"""`outline librarian QUERY`: research in GitHub repositories."""

import argparse
import sys

from outline.cli import common
from outline.cli.lookups import add_options, values_of
from outline.options import Librarian
from outline.research.answer_text import render_research
from outline.tools.agents import librarian


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("query", nargs="+", metavar="QUERY", help="a question, or an identifier")
    add_options(parser, Librarian)
    common.add_output_options(parser)


def run(arguments: argparse.Namespace) -> int:
    research = librarian(
        " ".join(arguments.query),
        **values_of(arguments, Librarian),
        progress=common.report if sys.stderr.isatty() else None,
    )
    if arguments.json:
        common.write_json(research.to_json())
    else:
        common.write(render_research(research, arguments.max_bytes))
    return 0 if research.model or research.citations else 1
