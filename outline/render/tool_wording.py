"""The terms of a note as a model knows them: parameters for flags, and tools for commands."""

import contextlib
from collections.abc import Iterator

from outline.notes import Command, Option, Phrase, Term, wording

# Only those whose names differ are listed.
_PARAMETER_OF_FLAG = {
    "--callers": "relation",
    "--delete-clone": "deleteClone",
    "--dotfiles": "hidden",
    "--files": 'tests: "files"',
    "--from": "from_line",
    "--in": "repo",
    "--type": "file_type",
}
_TOOL_OF_COMMAND = {
    "PATH": "outline",
    "affected": "changes",
    "calls": "symbol",
    "defs": "symbol",
    "diff": "changes",
    "files": "fd",
    "grep": "rg",
    "impls": "symbol",
    "map": "outline",
    "refs": "symbol",
    "repo add": "scout_add",
    "repo list": "scout_list",
    "repo rm": "scout_rm",
    "scout": "code_scout",
}


@contextlib.contextmanager
def worded_for_tools() -> Iterator[None]:
    """Within this, renderers and `worded` write for a model."""
    token = wording.set(_for_tools)
    try:
        yield
    finally:
        wording.reset(token)


def _for_tools(term: Term) -> str:
    if isinstance(term, Option):
        return f"`{_PARAMETER_OF_FLAG.get(term) or term.removeprefix('--').replace('-', '_')}`"
    if isinstance(term, Command):
        words = term.strip("`").removeprefix("outline ").split()
        command = " ".join(words[: 2 if words[0] == "repo" else 1])
        return f"`{_TOOL_OF_COMMAND.get(command, command)}`"
    return term.for_tools if isinstance(term, Phrase) else term
