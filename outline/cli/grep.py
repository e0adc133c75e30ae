"""`outline grep`."""

import argparse
import functools
from typing import TYPE_CHECKING

from outline.cli import common
from outline.cli.finding import add_matching_options, answer
from outline.errors import OutlineError
from outline.render.grep import render_grep
from outline.results import Results
from outline.search.grep import DEFAULT_LIMIT, MAX_CONTEXT, MAX_LIMIT, Match
from outline.search.pattern import escape

if TYPE_CHECKING:
    from outline.repo import Repo


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "operands", nargs="*", metavar="PATTERN [PATH]", help="a regex as in ripgrep; where to look"
    )
    add(
        "-e",
        "--regexp",
        action="append",
        metavar="PATTERN",
        help="instead of the operand: may start with a dash, and be repeated",
    )
    add("-F", "--fixed-strings", action="store_true", help="PATTERN is plain text")
    add("-w", "--word-regexp", action="store_true", help="match whole words only")
    add("-g", "--glob", action="append", default=[], help="only these files; '!GLOB' excludes")
    add("-t", "--type", action="append", default=[], help="only this type: py, ts, rust, ...")
    add(
        "-C",
        "--context",
        type=common.whole_number(0, MAX_CONTEXT),
        default=0,
        metavar="N",
        help=f"lines around each match (0-{MAX_CONTEXT})",
    )
    add(
        "-m",
        "--limit",
        type=common.whole_number(1, MAX_LIMIT),
        default=DEFAULT_LIMIT,
        metavar="N",
        help=f"matches a file (1-{MAX_LIMIT}, default %(default)s)",
    )
    add("--flat", action="store_true", help="print file:line:match, with no declarations")
    add("-n", "--line-number", action="store_true", help="always on; taken for habit's sake")
    add_matching_options(parser)


def run(arguments: argparse.Namespace) -> int:
    patterns, paths = arguments.regexp, arguments.operands
    if not patterns:
        patterns, paths = paths[:1], paths[1:]
    if not patterns:
        raise OutlineError("give a PATTERN; see `outline grep --help`")
    if arguments.fixed_strings:
        patterns = [escape(pattern) for pattern in patterns]
    pattern = patterns[0] if len(patterns) == 1 else "|".join(f"(?:{one})" for one in patterns)
    shown_bytes = 0 if arguments.flat else arguments.max_bytes or None

    def ask(repo: "Repo") -> Results[Match]:
        return repo.grep(
            pattern,
            paths,
            glob=arguments.glob,
            type=arguments.type,
            case_sensitive=arguments.case_sensitive,
            word=arguments.word_regexp,
            hidden=arguments.hidden,
            dotfiles=arguments.dotfiles,
            context=arguments.context,
            limit=arguments.limit,
            group_bytes=None if arguments.json else shown_bytes,
        )

    return answer(arguments, ask, functools.partial(render_grep, flat=arguments.flat))
