"""`outline affected`."""

import argparse

from outline.changes.affected import AffectedFiles, AffectedTests
from outline.cli import common
from outline.cli.lookups import add_options, answer, values_of
from outline.cli.progress import progress_bar
from outline.options import TARGET_HELP, Affected
from outline.render.affected import render_affected, render_affected_files
from outline.render.missing import checked_target
from outline.repo import Repo


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "targets",
        nargs="*",
        metavar="TARGET",
        help=f"a file, a directory, {TARGET_HELP} (default: what has changed)",
    )
    add_options(parser, Affected)
    common.add_output_options(parser)
    common.add_repository_options(parser)


def run(arguments: argparse.Namespace) -> int:
    def ask(repo: Repo) -> AffectedTests | AffectedFiles:
        targets = [checked_target(repo, target) for target in arguments.targets]
        with progress_bar() as progress:
            found: AffectedTests | AffectedFiles = repo.affected(
                targets, **values_of(arguments, Affected), progress=progress
            )
        return found

    return answer(arguments, ask, _render)


def _render(found: AffectedTests | AffectedFiles, max_bytes: int) -> str:
    if isinstance(found, AffectedTests):
        return render_affected(found, max_bytes)
    paths, remarks = render_affected_files(found, max_bytes)
    for remark in remarks:
        common.report(remark)
    return paths
