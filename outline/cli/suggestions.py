"""What was probably meant by a word that names no file."""

import argparse
import contextlib
import os

from outline.cli import common
from outline.cli.main import COMMANDS
from outline.errors import OutlineError
from outline.files.root import find_top
from outline.near_names import near_names
from outline.render.missing import file_before_selector, namesakes
from outline.repo import Repo

_LIKELY_TYPO = 0.75
# The names of the agent tools, and what other programs call these commands.
_OTHER_NAMES = {
    "show": ("read", "cat", "view"),
    "files": ("fd", "find", "ls"),
    "grep": ("rg",),
    "defs": ("symbol", "symbols", "definition"),
    "refs": ("callers", "references", "usages", "uses"),
    "diff": ("changes",),
    "scout": ("code_scout",),
    "serve": ("mcp",),
    "setup": ("install", "init"),
    "PATH": ("outline",),
    "--version": ("version",),
}


def explained(refusal: OutlineError, path: str, arguments: argparse.Namespace) -> str:
    """The message for a PATH of `outline PATH...` that was refused."""
    if path == "-" or os.path.lexists(path):
        return str(refusal)
    if file_before_selector(path):
        return f"{path}: no such file; for a part of one, use `outline show {path}`"
    if (word := os.path.basename(path)) in arguments.paths[:1]:
        if word in COMMANDS:
            return f"{word}: no such file; as a command it comes first: `outline {word} ...`"
        if command := _command_like(word):
            return f"{word}: no such file or command; did you mean `outline {command}`?"
    with contextlib.suppress(OutlineError), common.open_repo(arguments) as repo:
        return with_namesakes(refusal, path, repo)
    return str(refusal)


def with_namesakes(refusal: OutlineError, path: str, repo: Repo) -> str:
    """Only a repository is searched: another directory may be the whole disk."""
    if os.path.lexists(path) or not find_top(repo.root) or not (found := namesakes(repo, path)):
        return str(refusal)
    return f"{path.removeprefix(os.path.join(repo.base, ''))}: no such file; {found}"


def _command_like(word: str) -> str | None:
    for command, names in _OTHER_NAMES.items():
        if word in names:
            return command
    near = near_names(word, COMMANDS) if word.isalpha() else {}
    return next((name for name, similarity in near.items() if similarity >= _LIKELY_TYPO), None)
