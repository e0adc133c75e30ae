"""`outline librarian QUERY`: research in GitHub repositories."""

import argparse
import sys

from outline.cli import common
from outline.research.librarian import librarian
from outline.research.scope import DEFAULT_SEARCH_RESULTS, MAX_SEARCH_RESULTS
from outline.research.text import render_research


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("query", nargs="+", metavar="QUERY", help="a question, or an identifier")
    add(
        "--repo",
        action="append",
        default=[],
        metavar="OWNER/REPO",
        help="look in this repository; may be repeated (default: all of GitHub)",
    )
    add(
        "--owner",
        action="append",
        default=[],
        metavar="OWNER",
        help="look in this user's or organization's repositories; may be repeated",
    )
    add(
        "--max-search-results",
        type=common.whole_number(1, MAX_SEARCH_RESULTS),
        default=DEFAULT_SEARCH_RESULTS,
        metavar="N",
        help=f"files that one search returns (default %(default)s, at most {MAX_SEARCH_RESULTS})",
    )
    add(
        "--fallback-model",
        metavar="PROVIDER/MODEL",
        help="the model to try after those in OUTLINE_MODELS",
    )
    common.add_output_options(parser)


def run(arguments: argparse.Namespace) -> int:
    research = librarian(
        " ".join(arguments.query),
        repos=arguments.repo,
        owners=arguments.owner,
        max_search_results=arguments.max_search_results,
        fallback_model=arguments.fallback_model,
        progress=common.report if sys.stderr.isatty() else None,
    )
    if arguments.json:
        common.write_json(research.to_json())
    else:
        common.write(render_research(research, arguments.max_bytes))
    return 0 if research.model or research.citations else 1
