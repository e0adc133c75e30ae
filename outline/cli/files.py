"""`outline files`."""

import argparse
from typing import TYPE_CHECKING

from outline.cli import common
from outline.cli.lookups import add_limit_option, add_matching_options, answer
from outline.grep.find_files import DEFAULT_LIMIT, ENTRY_TYPES, MAX_DEPTH, MAX_LIMIT, FileEntry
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
    add("-g", "--glob", action="store_true", help="PATTERN is a glob, such as '*.test.ts'")
    add(
        "-t",
        "--type",
        type=lambda word: _FD_TYPES.get(word, word),
        choices=ENTRY_TYPES,
        help="or f, d, l",
    )
    add("-e", "--extension", action="append", default=[], metavar="EXT", help="may be repeated")
    add(
        "-d",
        "--max-depth",
        type=common.whole_number(1, MAX_DEPTH),
        metavar="N",
        help=f"levels below PATH (1-{MAX_DEPTH})",
    )
    add_limit_option(parser, "entries", DEFAULT_LIMIT, MAX_LIMIT)
    add_matching_options(parser)


def run(arguments: argparse.Namespace) -> int:
    def ask(repo: "Repo") -> Results[FileEntry]:
        return repo.files(
            arguments.pattern,
            arguments.path,
            glob=arguments.glob,
            type=arguments.type,
            extension=arguments.extension,
            case_sensitive=arguments.case_sensitive,
            hidden=arguments.hidden,
            dotfiles=arguments.dotfiles,
            max_depth=arguments.max_depth,
            limit=arguments.limit,
        )

    return answer(arguments, ask, render_files)
