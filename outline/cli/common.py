"""Options and output that the commands share."""

import argparse
import re
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn

from outline.errors import OutlineError
from outline.render.text import printable
from outline.settings import DEFAULT_MAX_BYTES, DEPENDENCY_PREFIX, check_range

if TYPE_CHECKING:
    from outline.repo import Repo


class _Formatter(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        # A fixed width spares every run the import of shutil.
        super().__init__(prog, width=100)


class CommandParser(argparse.ArgumentParser):
    """Reports a usage error in one line, and takes options anywhere among the operands."""

    def __init__(self, **options: Any) -> None:
        # Abbreviations would break whenever a flag is added.
        super().__init__(**options, formatter_class=_Formatter, allow_abbrev=False)
        self._negative_number_matcher = re.compile(r"-+[^-a-zA-Z]|-{3,}$")  # `->next` is no flag.

    def error(self, message: str) -> NoReturn:
        if message.startswith("unrecognized arguments: -"):
            message += " (put `--` before an operand that starts with a dash)"
        raise OutlineError(f"{message}; see `{self.prog} --help`")

    def parse(self, words: list[str]) -> argparse.Namespace:
        words = self._attach_values(words)
        if self._subparsers:  # Intermixed parsing does not support them.
            return self.parse_args(words)
        if not {"-h", "--help"}.intersection(words):
            self.usage = ""  # Intermixed parsing would format it in advance.
        # Nor does it honour `--`, so what follows is shielded by a NUL, which no argument holds.
        cut = words.index("--") if "--" in words else len(words)
        shielded = ["\0" + word for word in words[cut + 1 :]]
        arguments = self.parse_intermixed_args([*words[:cut], *shielded])
        vars(arguments).update({name: _unshielded(item) for name, item in vars(arguments).items()})
        reference, root = (getattr(arguments, name, None) for name in ("reference", "root"))
        if None not in (reference, root) and not str(reference).startswith(DEPENDENCY_PREFIX):
            self.error("argument --in: not allowed with argument --root")
        return arguments

    def _attach_values(self, words: list[str]) -> list[str]:
        """The word after an option that needs a value is that value, even with a leading dash."""
        attached: list[str] = []
        rest = iter(words)
        for word in rest:
            if word == "--":
                return [*attached, word, *rest]
            action = self._option_string_actions.get(word)
            if action and action.nargs is None and (value := next(rest, None)) is not None:
                attached.append(f"{action.option_strings[-1]}={value}")
            else:
                attached.append(word)
        return attached


def _unshielded(value: object) -> object:
    if isinstance(value, list):
        return [_unshielded(item) for item in value]
    return value.removeprefix("\0") if isinstance(value, str) else value


def whole_number(lowest: int, highest: int | None = None) -> Callable[[str], int]:
    """An argparse type for a bounded number."""

    def number(text: str) -> int:
        try:
            return check_range("it", int(text), lowest, highest)
        except OutlineError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return number


def add_output_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="machine-readable, with no budget")
    parser.add_argument(
        "--max-bytes",
        type=whole_number(0),
        default=DEFAULT_MAX_BYTES,
        metavar="N",
        help="budget of the text answer (default %(default)s; 0 lifts it)",
    )


def add_repository_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--root", metavar="DIR", help="the repository (default: the one around this directory)"
    )
    parser.add_argument(
        "--in",
        dest="reference",
        metavar="REF",
        help="use a registered repository as the root, or with dep:NAME an installed package",
    )
    parser.add_argument(
        "--encoding", metavar="NAME", help="codec of files that have no BOM and are not UTF-8"
    )


def named_root(arguments: argparse.Namespace) -> str | None:
    """The root that --root or --in names. Relative PATHs start there, else in the working one."""
    if _package_name(arguments) is not None:
        return open_repo(arguments).root
    if arguments.reference is not None:
        from outline.registry import Registry

        return Registry().get(arguments.reference).path
    root: str | None = arguments.root
    return root


def open_repo(arguments: argparse.Namespace) -> "Repo":
    from outline.repo import Repo

    if (name := _package_name(arguments)) is not None:
        with Repo(arguments.root, encoding=arguments.encoding) as project:
            return project.dependency(name)
    return Repo(named_root(arguments), encoding=arguments.encoding)


def _package_name(arguments: argparse.Namespace) -> str | None:
    """NAME of `--in dep:NAME`, with which --root names the project that has the package."""
    reference: str | None = arguments.reference
    if reference is not None and reference.startswith(DEPENDENCY_PREFIX):
        return reference.removeprefix(DEPENDENCY_PREFIX)
    return None


def write(text: str) -> None:
    sys.stdout.write(text)


def write_json(value: object) -> None:
    write(json_line(value))


def json_line(value: object) -> str:
    """Dataclasses, dictionaries and lists as one line of JSON."""
    import orjson

    try:
        return orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE).decode()
    except orjson.JSONEncodeError:
        # A file name that is not UTF-8 holds surrogates, which only json can escape.
        import dataclasses
        import json

        def public_fields(record: Any) -> dict[str, object]:
            names = (field.name for field in dataclasses.fields(record))
            return {name: getattr(record, name) for name in names if not name.startswith("_")}

        return json.dumps(value, default=public_fields) + "\n"


def report(problem: object) -> None:
    """Put one line on standard error."""
    print(f"outline: {printable(str(problem))}", file=sys.stderr)
