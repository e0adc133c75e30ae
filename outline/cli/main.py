"""Choosing the command, and turning its failures into exit statuses."""

import io
import os
import sys

from outline.errors import OutlineError

# A command is the module `outline.cli.<name>`, with `configure(parser)` and `run(arguments)`.
# Only the chosen one is imported.
COMMANDS = {
    "show": "numbered source of a declaration or a range of lines",
    "files": "files and directories by name",
    "grep": "matching lines, grouped under their declarations",
    "defs": "where a name is declared",
    "refs": "the uses of a declaration",
    "impls": "the subtypes of a type, or the overrides of a member",
    "calls": "what a declaration calls, what calls it, or the chains to another",
    "diff": "the declarations that a change touched, and the uses that it did not update",
    "affected": "the tests to run for declarations, files or the change",
    "dependencies": "the installed packages, any of which `--in dep:NAME` reads",
    "map": "the repository's most important declarations",
    "chunks": "files in pieces that follow their declarations, for retrieval",
    "search": "declarations ranked for a short query",
    "scout": "the owners, couplings, tests and constraints of a task",
    "fingerprint": "the state of the worktree",
    "verify": "whether an evidence map is valid and current",
    "repo": "the registry of reference repositories",
    "librarian": "research in GitHub repositories",
    "serve": "the MCP server",
    "guard": "the hook that stops whole reads of long files",
    "setup": "wire the tools into an agent",
    "index": "build, inspect or clear the index",
    "languages": "the languages that are supported",
    "doctor": "what is installed and what is missing",
    "completion": "print the script that completes this command in a shell",
}
# `outline calls` outlined a folder of that name before there was such a command, and still does.
# With each of these commands is the way to reach it there.
_YIELD_TO_PATHS = {
    "chunks": "give it --size",
    "impls": "give it PATH:Name",
    "calls": "give it PATH:Name",
    "diff": "give it a revision, such as HEAD",
    "affected": "give it --rev HEAD, or PATH:Name",
    "dependencies": "give it a pattern, such as '*'",
}
_INTERRUPTED_STATUS = 130


def main(argv: list[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if words[:1] == ["guard"] and words[1:] not in (["-h"], ["--help"]):
        # The hook runs before every read, so it skips argparse: its cost, and its status 2.
        from outline.hosts.guard import run_hook

        return run_hook(words[1:])
    if argv is None:
        from outline.cli.startup import economize

        _unwind_on_termination()
        economize()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        status = _run(words)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes again at exit, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (OutlineError, OSError) as error:
        from outline.cli.common import report
        from outline.files.root import NO_WORKING_DIRECTORY

        # Of the calls that raise this, only `os.getcwd` names no file.
        is_adrift = isinstance(error, FileNotFoundError) and error.filename is None
        report(NO_WORKING_DIRECTORY if is_adrift else error)
        return 2
    except KeyboardInterrupt:
        return _INTERRUPTED_STATUS
    return status


def _unwind_on_termination() -> None:
    """Children have sessions of their own, so only unwinding ends them when a host gives up."""
    import signal

    if hasattr(signal, "SIGCHLD"):  # If the caller ignores it, no child's status could be read.
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    for name in ("SIGTERM", "SIGHUP"):
        # An ignored signal stays ignored, as under nohup.
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), lambda number, _frame: sys.exit(128 + number))


def _run(words: list[str]) -> int:
    import importlib

    from outline.cli.common import CommandParser

    if words[:1] == ["help"] and not os.path.lexists("help"):
        words = [*words[1:2], "--help"]
    is_path = bool(words) and words[0] in _YIELD_TO_PATHS and _are_all_paths(words)
    if is_path:
        from outline.cli.common import report

        report(f"{words[0]} is a path here; to run the command, {_YIELD_TO_PATHS[words[0]]}")
    if words and words[0] in COMMANDS and not is_path:
        name = words.pop(0)
        parser = CommandParser(prog=f"outline {name}", description=f"{COMMANDS[name]}.")
    else:
        name = "paths"
        listing = "\n".join(f"  {command:<12} {what}" for command, what in COMMANDS.items())
        heading = "commands (`outline COMMAND --help`; a file of that name is ./NAME):"
        parser = CommandParser(
            prog="outline",
            description="The declarations of files or directories, with their line spans.\n"
            "To read one, or to search: outline COMMAND ..., with the commands below.",
            epilog=f"{heading}\n{listing}",
        )
    command = importlib.import_module(f"outline.cli.{name}")
    command.configure(parser)
    arguments = parser.parse(words)
    status: int = command.run(arguments)
    return status


def _are_all_paths(words: list[str]) -> bool:
    """Whether `outline PATH...` takes these words, and every PATH in them exists."""
    if not os.path.lexists(words[0]) and not any(word.startswith("--root") for word in words):
        return False
    import contextlib
    import importlib

    from outline.cli.common import CommandParser

    parser = CommandParser(add_help=False)
    importlib.import_module("outline.cli.paths").configure(parser)
    with contextlib.suppress(OutlineError):
        arguments = parser.parse(words)
        base = os.path.expanduser(arguments.root or "")
        return all(os.path.lexists(os.path.join(base, path)) for path in arguments.paths)
    return False
