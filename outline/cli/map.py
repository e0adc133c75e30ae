"""`outline map`."""

import argparse

from outline.cli import common
from outline.cli.lookups import add_options
from outline.cli.progress import progress_bar
from outline.options import Map
from outline.render.map import limit_for, render_repo_map


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", metavar="PATH", help="show only what lies here")
    add_options(parser, Map, limit={"default": None})
    common.add_output_options(parser)
    common.add_repository_options(parser)


def run(arguments: argparse.Namespace) -> int:
    limit = arguments.limit or limit_for(0 if arguments.json else arguments.max_bytes)
    with common.open_repo(arguments) as repo, progress_bar() as progress:
        found = repo.map(arguments.path, focus=arguments.focus, limit=limit, progress=progress)
    if arguments.json:
        common.write_json(found)
    else:
        common.write(render_repo_map(found, arguments.max_bytes))
    return 0 if found.results else 1
