"""Our own command, as the hosts' files name it."""

import os
import re
import shlex
import shutil
import sys
import sysconfig

from outline.errors import OutlineError

# Windows spells the ending as PATHEXT does, which is `.EXE`.
_PROGRAM = re.compile(r"(^|[/\\])(outline|(?i:outline\.exe))$")
_SHELL_WORD = re.compile(r"""(?:'[^']*'|"[^"]*"|[^\s'"])+""")
_QUOTED = re.compile(r"""(['"])(.*?)\1""")
# PowerShell takes the typographic ones for quotes too.
_SINGLE_QUOTES = re.compile("['\u2018-\u201b]")


def find_program(*, shared: bool) -> str:
    """A file that is `shared` with other people names no path, if PATH can find the command."""
    on_path = shutil.which("outline")
    if shared and on_path:
        return "outline"
    started_as = os.path.abspath(sys.argv[0]) if is_ours(sys.argv[0]) else ""
    beside_python = shutil.which("outline", path=sysconfig.get_path("scripts"))
    if program := shutil.which(started_as) or beside_python or on_path:
        return os.path.abspath(program)
    raise OutlineError("the `outline` command was not found; run `pip install .` in a clone")


def is_ours(command: object) -> bool:
    return isinstance(command, str) and bool(_PROGRAM.search(command))


def find_guard(line: str) -> slice | None:
    """Where a shell line names our program, if it runs `outline guard`."""
    for word in _SHELL_WORD.finditer(line):
        if is_ours(_QUOTED.sub(r"\2", word[0])) and line[word.end() :].split()[:1] == ["guard"]:
            return slice(*word.span())
    return None


def shell_word(program: str) -> str:
    """The program as the start of a hook's command line."""
    return portable_word(program) if sys.platform == "win32" else shlex.quote(program)


def portable_word(program: str) -> str:
    """On Windows, Claude Code runs hooks in Git Bash if there is one, and else in PowerShell.

    Bash drops bare backslashes, and PowerShell takes a line that starts with a quote for a string
    to print. Both run `C:/'Program Files/outline.exe'`.
    """
    path = program.replace("\\", "/")
    if re.fullmatch(r"[\w:./-]+", path):
        return path
    start, slash, rest = path.partition("/")
    return start + slash + "'" + _SINGLE_QUOTES.sub("'\"\\g<0>\"'", rest) + "'"
