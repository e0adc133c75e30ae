"""`outline show TARGET...`"""

import argparse
import contextlib
import re

from outline.cli import common
from outline.cli.lookups import add_options
from outline.errors import OutlineError
from outline.navigate.joining import joined
from outline.navigate.show import parse_target
from outline.options import Show
from outline.render.show import render_show, show_to_json
from outline.repo import Repo


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "targets",
        nargs="+",
        metavar="TARGET",
        help="PATH:Name, PATH:Class.method, PATH:LINE, PATH:START-END, or a bare Name",
    )
    add_options(parser, Show)
    common.add_output_options(parser)
    common.add_repository_options(parser)


def run(arguments: argparse.Namespace) -> int:
    answers = []
    with common.open_repo(arguments) as repo:
        targets = _targets(arguments.targets, repo, arguments.rev)
        for target in targets:
            try:
                answers.append(repo.show(target, context=arguments.context, rev=arguments.rev))
            except OutlineError as refusal:
                common.report(refusal if arguments.rev else _explained(refusal, target, repo))
    if not answers:
        return 2
    found = joined(answers)
    if arguments.json:
        common.write_json(show_to_json(found))
    else:
        common.write(render_show(found, arguments.max_bytes))
    if len(answers) < len(targets):
        return 2
    return 0 if found.results else 1


def _targets(words: list[str], repo: Repo, rev: str | None) -> list[str]:
    """`PATH Name` and `PATH 10 20` lack a colon: no one wants a file and then a part of it."""
    path, *rest = words
    try:
        first, *others = (parse_target(word, repo.base) for word in words)
        if not (rest and first.path) or first.selector or any(other.path for other in others):
            return words
        if lines := re.fullmatch(r"([0-9]+) ([0-9]+)", " ".join(rest)):
            rest = [f"{lines[1]}-{lines[2]}"]
        parts = [f"{path}:{word}" for word in rest]
        return parts if all(repo.show(part, rev=rev).results for part in parts) else words
    except OutlineError:
        return words


def _explained(refusal: OutlineError, target: str, repo: Repo) -> str:
    from outline.cli.suggestions import with_namesakes

    with contextlib.suppress(OutlineError):
        if path := parse_target(target, repo.base).path:
            return with_namesakes(refusal, path, repo)
    return str(refusal)
