"""`outline show TARGET...`"""

import argparse
from dataclasses import asdict

from outline.cli import common
from outline.errors import OutlineError
from outline.render.show import render_show
from outline.results import Excerpt, Results
from outline.search.show import MAX_CONTEXT


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "targets",
        nargs="+",
        metavar="TARGET",
        help="PATH:Name, PATH:Class.method, PATH:LINE, PATH:START-END, or a bare Name",
    )
    parser.add_argument(
        "-C",
        "--context",
        type=common.whole_number(0, MAX_CONTEXT),
        default=0,
        metavar="N",
        help="lines to add before and after",
    )
    common.add_output_options(parser)
    common.add_repository_options(parser)


def run(arguments: argparse.Namespace) -> int:
    answers = []
    with common.open_repo(arguments) as repo:
        for target in arguments.targets:
            try:
                answers.append(repo.show(target, context=arguments.context))
            except OutlineError as refusal:
                common.report(refusal)
        found = Results(
            repo.root,
            tuple(dict.fromkeys(excerpt for answer in answers for excerpt in answer.results)),
            any(answer.truncated for answer in answers),
            tuple(dict.fromkeys(note for answer in answers for note in answer.notes)),
        )
    if answers and arguments.json:
        common.write_json(vars(found) | {"results": [_as_json(item) for item in found.results]})
    elif answers:
        common.write(render_show(found, arguments.max_bytes))
    if len(answers) < len(arguments.targets):
        return 2
    return 0 if found.results else 1


def _as_json(excerpt: Excerpt) -> dict[str, object]:
    return asdict(excerpt) | {"members": [member.to_json() for member in excerpt.members]}
