"""`outline fingerprint`: the state of the worktree."""

import argparse

from outline.cli import common


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Prints {head, worktree_sha256} as JSON, with or without --json."
    common.add_repository_options(parser)
    common.add_output_options(parser)


def run(arguments: argparse.Namespace) -> int:
    with common.open_repo(arguments) as repo:
        common.write_json(repo.fingerprint())
    return 0
