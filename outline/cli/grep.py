"""`outline grep`."""

import argparse
from dataclasses import replace
from functools import partial

from outline.cli import common
from outline.cli.lookups import add_case_options, add_options, answer, values_of
from outline.errors import OutlineError
from outline.grep.find_text import Match
from outline.grep.pattern import escape
from outline.options import Grep
from outline.render.grep import render_grep, render_matching_files
from outline.repo import Repo, grep_to_print
from outline.results import Results

_CONTEXT_OPTIONS = {
    ("-B", "--before-context"): "before",
    ("-A", "--after-context"): "after",
}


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
    add_options(parser, Grep)
    add("--include", dest="glob", action="append", help="as --glob")
    add("--exclude", dest="glob", action="append", type="!{}".format, help="as --glob '!GLOB'")
    for flags, where in _CONTEXT_OPTIONS.items():
        add(
            *flags,
            type=common.whole_number(Grep.context.lowest, Grep.context.highest),
            metavar="N",
            help=f"lines {where} each match (0-{Grep.context.highest})",
        )
    add("--flat", action="store_true", help="print file:line:match, with no declarations")
    add("-l", "--files-with-matches", action="store_true", help="print only the paths")
    add("-c", "--count", action="store_true", help="print path:count, up to --limit")
    habits = ("-n", "-r", "-E", "-H", "--line-number")
    add(*habits, action="store_true", help="always so; taken for habit's sake")
    add_case_options(parser)
    common.add_output_options(parser)
    common.add_repository_options(parser)


def run(arguments: argparse.Namespace) -> int:
    pattern, is_text, paths = _operands(arguments)
    before, after = (
        arguments.context if lines is None else lines
        for lines in (arguments.before_context, arguments.after_context)
    )
    by_file = arguments.files_with_matches or arguments.count
    shown_bytes = 0 if arguments.flat or by_file else arguments.max_bytes or None
    options = values_of(arguments, Grep) | {
        "fixed_strings": is_text,
        "case_sensitive": arguments.case_sensitive,
        "context": max(before, after),
        "group_bytes": None if arguments.json else shown_bytes,
    }

    def ask(repo: Repo) -> Results[Match]:
        found = grep_to_print(repo, pattern, paths, **options)
        return found if before == after else _with_context(found, before, after)

    if by_file:
        return answer(arguments, ask, partial(render_matching_files, counts=arguments.count))
    return answer(arguments, ask, partial(render_grep, flat=arguments.flat))


def _operands(arguments: argparse.Namespace) -> tuple[str, bool, list[str]]:
    """One pattern for all that were given, whether it is plain text, and the paths."""
    patterns, paths = arguments.regexp, arguments.operands
    if not patterns:
        patterns, paths = paths[:1], paths[1:]
    if not patterns:
        raise OutlineError("give a PATTERN; see `outline grep --help`")
    if len(patterns) == 1:
        return patterns[0], arguments.fixed_strings, paths
    regexes = map(escape, patterns) if arguments.fixed_strings else patterns
    return "|".join(f"(?:{one})" for one in regexes), False, paths


def _with_context(found: Results[Match], before: int, after: int) -> Results[Match]:
    matches = (
        replace(match, before=match.before[-before:] if before else (), after=match.after[:after])
        for match in found.results
    )
    return replace(found, results=tuple(matches))
