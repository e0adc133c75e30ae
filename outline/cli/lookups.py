"""What the look-ups share: options, and printing an answer."""

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from outline.cli import common

if TYPE_CHECKING:
    from outline.repo import Repo
    from outline.results import Results

Found = TypeVar("Found", bound="Results[Any]")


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


def add_limit_option(
    parser: argparse.ArgumentParser, what: str, default: int, highest: int, *flags: str
) -> None:
    parser.add_argument(
        *flags,
        "--limit",
        type=common.whole_number(1, highest),
        default=default,
        metavar="N",
        help=f"{what} (1-{highest}, default %(default)s)",
    )


def answer(
    arguments: argparse.Namespace,
    ask: Callable[["Repo"], Found],
    render: Callable[[Found, int], str],
) -> int:
    """Print what `ask` finds, and return the exit status."""
    if arguments.reference == "all":
        return _answer_for_all(arguments, ask, render)
    with common.open_repo(arguments) as repo:
        found = ask(repo)
    if arguments.json:
        common.write_json(found)
    else:
        common.write(render(found, arguments.max_bytes))
    return 0 if found.results else 1


def _answer_for_all(
    arguments: argparse.Namespace,
    ask: Callable[["Repo"], Found],
    render: Callable[[Found, int], str],
) -> int:
    from outline.registry import Registry
    from outline.render.registry import render_answers

    answers = Registry().ask_all(ask, encoding=arguments.encoding)
    if arguments.json:
        common.write_json(answers.to_json())
    else:
        common.write(render_answers(answers, render, max_bytes=arguments.max_bytes))
    return 0 if answers.results else 1
