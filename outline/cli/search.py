"""`outline search WORDS`: declarations ranked for a short query."""

import argparse
from typing import TYPE_CHECKING

from outline.cli import common
from outline.cli.lookups import add_options, answer, values_of
from outline.cli.progress import progress_bar
from outline.options import Search
from outline.ranking.search import Hit
from outline.render.search import render_search
from outline.results import Results

if TYPE_CHECKING:
    from outline.repo import Repo


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs="+", metavar="WORDS", help="an identifier or a phrase")
    parser.add_argument("--path", help="where to look (default: the whole repository)")
    add_options(parser, Search)
    common.add_output_options(parser)
    common.add_repository_options(parser)


def run(arguments: argparse.Namespace) -> int:
    def ask(repo: "Repo") -> Results[Hit]:
        with progress_bar() as progress:
            query = " ".join(arguments.words)
            options = values_of(arguments, Search)
            return repo.search(query, arguments.path, progress=progress, **options)

    return answer(arguments, ask, render_search)
