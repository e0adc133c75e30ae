"""A command that runs tests, and what the ecosystems' modules share."""

import posixpath
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from outline.resolve.graph import Node

_Key = TypeVar("_Key", bound=Hashable)


@dataclass(frozen=True, slots=True)
class RunnerCommand:
    """A program and its arguments, unquoted, to be run in a directory below the root."""

    directory: str
    arguments: tuple[str, ...]


Commands = Iterator[RunnerCommand | Node]
"""An ecosystem's commands, and the tests that it has none for."""


def grouped(tests: Iterable[Node], key: Callable[[Node], _Key]) -> dict[_Key, list[Node]]:
    groups: dict[_Key, list[Node]] = {}
    for test in tests:
        groups.setdefault(key(test), []).append(test)
    return groups


def folder_of(manifest: str | None) -> str:
    return posixpath.dirname(manifest or "")


def relative(path: str, directory: str) -> str:
    return path[len(directory) + 1 :] if directory else path


def path_argument(path: str, directory: str) -> str:
    """A path that no program takes for an option, or for a file of options."""
    inside = relative(path, directory)
    return f"./{inside}" if inside.startswith(("-", "@", "+")) else inside


def unique(words: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(words))
