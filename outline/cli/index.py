"""`outline index`."""

import argparse

from outline.cli import common
from outline.cli.progress import progress_bar
from outline.render.index import render_status


def configure(parser: argparse.ArgumentParser) -> None:
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--status", action="store_true", help="say how much is indexed, and where")
    action.add_argument("--clear", action="store_true", help="delete this repository's index")
    action.add_argument(
        "--names", action="store_true", help="also read what refs and calls would read on first use"
    )
    common.add_output_options(parser)
    common.add_repository_options(parser)


def run(arguments: argparse.Namespace) -> int:
    with common.open_repo(arguments) as repo, progress_bar() as progress:
        if arguments.clear:
            repo.clear_index()
        building = not (arguments.status or arguments.clear)
        status = (
            repo.index(names=arguments.names, progress=progress)
            if building
            else repo.index_status()
        )
    if arguments.json:
        common.write_json(status)
    else:
        common.write(render_status(status, arguments.max_bytes))
    return 0
