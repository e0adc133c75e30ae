"""`outline diff`."""

import argparse

from outline.changes.records import Change
from outline.cli import common
from outline.cli.lookups import add_options, answer, values_of
from outline.cli.progress import progress_bar
from outline.errors import OutlineError
from outline.options import Diff
from outline.render.diff import render_diff
from outline.repo import Repo, diff_to_print
from outline.results import Results


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "revisions",
        nargs="*",
        metavar="REV",
        help="REV, A..B, A...B or REV^!, as for git diff (default: HEAD against the work tree, "
        "with its untracked files)",
    )
    add_options(parser, Diff)
    common.add_output_options(parser)
    common.add_repository_options(parser)


def run(arguments: argparse.Namespace) -> int:
    if len(arguments.revisions) > 2:
        raise OutlineError("give at most two revisions; a file or directory goes after --path")

    def ask(repo: Repo) -> Results[Change]:
        rev, options = "..".join(arguments.revisions) or None, values_of(arguments, Diff)
        if arguments.json:
            return repo.diff(rev, **options)
        with progress_bar() as progress:
            return diff_to_print(repo, rev, **options, with_tests=True, progress=progress)

    return answer(arguments, ask, render_diff)
