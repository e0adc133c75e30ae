"""`--in all`: one look-up over every registered repository."""

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from outline.cli.common import write, write_json

if TYPE_CHECKING:
    from outline.repo import Repo
    from outline.results import Results

Found = TypeVar("Found", bound="Results[Any]")


def wanted(arguments: argparse.Namespace) -> bool:
    return bool(arguments.reference == "all")


def run(
    arguments: argparse.Namespace,
    ask: Callable[["Repo"], Found],
    render: Callable[[Found, int], str],
) -> int:
    """Print what `ask` finds in each repository, and return the exit status.

    `render(found, max_bytes)` gives the text for one repository.
    """
    from outline.registry import Registry
    from outline.render.registry import render_answers

    answers = Registry().ask_all(ask, encoding=arguments.encoding)
    if arguments.json:
        write_json(answers.to_json())
    else:
        write(render_answers(answers, render, max_bytes=arguments.max_bytes))
    return 0 if answers.results else 1
