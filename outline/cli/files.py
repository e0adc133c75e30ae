"""`outline files`."""

import argparse
from typing import TYPE_CHECKING

from outline.cli import common
from outline.cli.lookups import add_case_options, add_options, answer, values_of
from outline.grep.find_files import FileEntry
from outline.options import Files
from outline.render.files import render_files
from outline.results import Results

if TYPE_CHECKING:
    from outline.repo import Repo

_FD_TYPES = {"f": "file", "d": "directory", "l": "symlink"}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "pattern",
        nargs="?",
        default="",
        metavar="PATTERN",
        help="a regex sought in names, or in paths if it has a slash (default: everything)",
    )
    add("path", nargs="?", metavar="PATH", help="the directory to look in")
    add_options(parser, Files, type={"type": lambda word: _FD_TYPES.get(word, word)})
    add_case_options(parser)
    common.add_output_options(parser)
    common.add_repository_options(parser)


def run(arguments: argparse.Namespace) -> int:
    def ask(repo: "Repo") -> Results[FileEntry]:
        options = values_of(arguments, Files) | {"case_sensitive": arguments.case_sensitive}
        return repo.files(arguments.pattern, arguments.path, **options)

    return answer(arguments, ask, render_files)
