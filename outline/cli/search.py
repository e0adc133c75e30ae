"""`outline search WORDS`: declarations ranked for a short query."""

import argparse
from typing import TYPE_CHECKING

from outline.cli import everywhere
from outline.cli.common import (
    add_output_options,
    add_repository_options,
    open_repo,
    whole_number,
    write,
    write_json,
)
from outline.cli.progress import progress_bar
from outline.render.search import render_search
from outline.results import Results
from outline.search.ranking.search import DEFAULT_LIMIT, MAX_LIMIT, Hit

if TYPE_CHECKING:
    from outline.repo import Repo


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs="+", metavar="WORDS", help="an identifier or a phrase")
    parser.add_argument(
        "--limit",
        type=whole_number(1, MAX_LIMIT),
        default=DEFAULT_LIMIT,
        metavar="N",
        help=f"how many declarations (default %(default)s, at most {MAX_LIMIT})",
    )
    parser.add_argument("--explain", action="store_true", help="show the parts of each score")
    add_repository_options(parser)
    add_output_options(parser)


def run(arguments: argparse.Namespace) -> int:
    def ask(repo: "Repo") -> Results[Hit]:
        with progress_bar() as progress:
            query = " ".join(arguments.words)
            return repo.search(
                query, limit=arguments.limit, explain=arguments.explain, progress=progress
            )

    if everywhere.wanted(arguments):
        return everywhere.run(arguments, ask, render_search)
    with open_repo(arguments) as repo:
        found = ask(repo)
    if arguments.json:
        write_json(found)
    else:
        write(render_search(found, arguments.max_bytes))
    return 0 if found.results else 1
