"""`outline scout TASK`: the owners, couplings, tests and constraints of a task."""

import argparse

from outline.cli import common
from outline.cli.lookups import add_options, values_of
from outline.cli.progress import progress_bar
from outline.cli.standard_input import read_input
from outline.options import Scout
from outline.render.scout import render_evidence
from outline.scout.contract import EvidenceMap


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "task", nargs="+", metavar="TASK", help="in plain words; - reads standard input"
    )
    add_options(parser, Scout)
    parser.add_argument(
        "--model",
        metavar="PROVIDER/MODEL",
        help="delegate to exactly this model, which is sent parts of the code",
    )
    common.add_repository_options(parser)
    common.add_output_options(parser)


def run(arguments: argparse.Namespace) -> int:
    task = read_input(arguments.encoding) if arguments.task == ["-"] else " ".join(arguments.task)
    with common.open_repo(arguments) as repo:
        options = values_of(arguments, Scout)
        if arguments.model is not None:
            from outline.tools.agents import scout_with_model

            evidence = scout_with_model(repo, task, model=arguments.model, **options)
        else:
            with progress_bar() as progress:
                evidence = repo.scout(task, progress=progress, **options)
        return _answer(evidence, repo.root, arguments)


def _answer(evidence: EvidenceMap, root: str, arguments: argparse.Namespace) -> int:
    if arguments.json:
        common.write_json(evidence.to_json())
        for note in evidence.notes:
            common.report(f"note: {note}")
    else:
        common.write(render_evidence(evidence, arguments.max_bytes, root=root))
    return 0 if evidence.status == "ready" else 1
