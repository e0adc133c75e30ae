"""What the look-ups share: options, and printing an answer."""

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from outline.cli import common
from outline.options import Count, Number, Parameter, Repeated, Switch, options_of

if TYPE_CHECKING:
    from outline.repo import Repo
    from outline.results import Results

Found = TypeVar("Found", bound="Results[Any]")


def add_options(parser: argparse.ArgumentParser, command: type, **changes: dict[str, Any]) -> None:
    """The flags of a command in options.py. `changes` has further argparse settings, by option."""
    for option in options_of(command):
        settings = _argparse_settings(option) | changes.get(option.name, {})
        parser.add_argument(*option.flags, dest=option.name, **settings)


def _argparse_settings(option: Parameter) -> dict[str, Any]:
    if isinstance(option, Switch):
        return {"help": option.help, "action": "store_true"}
    settings = {"help": option.help, "metavar": option.metavar, "choices": option.choices}
    if isinstance(option, Repeated):
        return {**settings, "action": "append", "default": []}
    if isinstance(option, Count):
        return {
            **settings,
            "help": option.help.format_map(vars(option)),
            "type": common.whole_number(option.lowest, option.highest),
            "default": option.default if isinstance(option, Number) else None,
        }
    return settings


def values_of(arguments: argparse.Namespace, command: type) -> dict[str, Any]:
    """What was given for a command's options, as keywords for its method."""
    return {option.name: getattr(arguments, option.name) for option in options_of(command)}


def add_case_options(parser: argparse.ArgumentParser) -> None:
    for flags, sensitive, text in (
        (("-s", "--case-sensitive"), True, "match case"),
        (("-i", "--ignore-case"), False, "ignore case"),
        (("-S", "--smart-case"), None, "ignore case unless PATTERN has a capital (the default)"),
    ):
        parser.add_argument(
            *flags, dest="case_sensitive", action="store_const", const=sensitive, help=text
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

    answers = Registry()._look_up_all(ask, arguments.encoding)
    if arguments.json:
        common.write_json(answers.to_json())
    else:
        common.write(render_answers(answers, render, max_bytes=arguments.max_bytes))
    return 0 if answers.results else 1
