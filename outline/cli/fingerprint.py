"""`outline fingerprint`: the state of the worktree."""

import argparse

from outline.cli.common import add_output_options, add_repository_options, open_repo, write_json


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Prints {head, worktree_sha256} as JSON, with or without --json."
    add_repository_options(parser)
    add_output_options(parser)


def run(arguments: argparse.Namespace) -> int:
    with open_repo(arguments) as repo:
        write_json(repo.fingerprint())
    return 0
