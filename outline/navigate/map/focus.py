"""What the paths and names after `--focus` stand for."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from outline.errors import OutlineError
from outline.files.root import expand_path, resolve_path
from outline.index.tokens import key_word
from outline.index.view import View
from outline.navigate.workspace import IndexedWorkspace


class Focus(NamedTuple):
    files: tuple[str, ...]
    declarations: tuple[tuple[str, str], ...]
    """Each is a path and a qualified name."""

    @property
    def paths(self) -> list[str]:
        return list(dict.fromkeys([*(path for path, _ in self.declarations), *self.files]))

    @property
    def names(self) -> list[str]:
        """The bare names of the declarations."""
        return sorted({key_word(name) for _, name in self.declarations})


def read_focus(
    workspace: IndexedWorkspace, view: View, texts: Sequence[str]
) -> tuple[Focus, list[str]]:
    """With a note for each text that stands for nothing."""
    files: set[str] = set()
    declarations: set[tuple[str, str]] = set()
    notes = []
    for text in filter(str.strip, texts):
        if paths := _by_path(workspace, view, text):
            files.update(paths)
        elif named := _by_name(view, text):
            declarations.update(named)
        else:
            notes.append(f"--focus {text!r} is no indexed path and no declared name")
    return Focus(tuple(sorted(files)), tuple(sorted(declarations))), notes


def _by_path(workspace: IndexedWorkspace, view: View, text: str) -> list[str]:
    try:
        if not os.path.exists(expand_path(workspace.base, text)):
            return []
        resolve_path(workspace.root, workspace.base, text)
    except (OutlineError, ValueError):
        return []
    return [p for p in filter(workspace.path_filter(text), view.files) if view.files[p].language]


def _by_name(view: View, text: str) -> list[tuple[str, str]]:
    from outline.navigate.naming import read_name

    name = read_name(text)
    return [
        (path, symbol.qualified)
        for path in view.declaring(name.word)
        for symbol in name.namesakes(view.columns(path))
        if name.means(symbol)
    ]
