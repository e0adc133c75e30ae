"""What the commands `files` and `grep` share."""

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING

from outline.cli import common, everywhere
from outline.cli.everywhere import Found

if TYPE_CHECKING:
    from outline.repo import Repo


def add_matching_options(parser: argparse.ArgumentParser) -> None:
    for flags, sensitive, text in (
        (("-s", "--case-sensitive"), True, "match case"),
        (("-i", "--ignore-case"), False, "ignore case"),
        (("-S", "--smart-case"), None, "ignore case unless PATTERN has a capital (the default)"),
    ):
        parser.add_argument(
            *flags, dest="case_sensitive", action="store_const", const=sensitive, help=text
        )
    parser.add_argument("--dotfiles", action="store_true", help="include dotfiles")
    parser.add_argument(
        "-u", "--hidden", action="store_true", help="include dotfiles and ignored files"
    )
    common.add_output_options(parser)
    common.add_repository_options(parser)


def answer(
    arguments: argparse.Namespace,
    ask: Callable[["Repo"], Found],
    render: Callable[[Found, int], str],
) -> int:
    """Print what `ask` finds, and return the exit status."""
    if everywhere.wanted(arguments):
        return everywhere.run(arguments, ask, render)
    with common.open_repo(arguments) as repo:
        found = ask(repo)
    if arguments.json:
        common.write_json(found)
    else:
        common.write(render(found, arguments.max_bytes))
    return 0 if found.results else 1
