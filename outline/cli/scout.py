"""`outline scout TASK`: the owners, couplings, tests and constraints of a task."""

import argparse
import sys

from outline.cli.common import (
    add_output_options,
    add_repository_options,
    open_repo,
    report,
    whole_number,
    write,
    write_json,
)
from outline.cli.progress import progress_bar
from outline.errors import OutlineError
from outline.render.scout import render_map
from outline.scout.contract import MAX_TARGETS, EvidenceMap
from outline.settings import MAX_FILE_BYTES
from outline.source import decode


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "task", nargs="+", metavar="TASK", help="in plain words; - reads standard input"
    )
    parser.add_argument(
        "--limit",
        type=whole_number(1, MAX_TARGETS),
        metavar="N",
        help=f"fill N targets, at most {MAX_TARGETS} (default: only the strong ones)",
    )
    parser.add_argument(
        "--signal", metavar="TEXT", help="what would prove the task done (default: from the task)"
    )
    parser.add_argument(
        "--model",
        metavar="PROVIDER/MODEL",
        help="delegate to exactly this model, which is sent parts of the code",
    )
    add_repository_options(parser)
    add_output_options(parser)


def run(arguments: argparse.Namespace) -> int:
    task = read_input(arguments.encoding) if arguments.task == ["-"] else " ".join(arguments.task)
    with open_repo(arguments) as repo:
        options = {"limit": arguments.limit, "signal": arguments.signal}
        if arguments.model is not None:
            from outline.research.scout import scout_with_model

            evidence = scout_with_model(repo, task, model=arguments.model, **options)
        else:
            with progress_bar() as progress:
                evidence = repo.scout(task, progress=progress, **options)
        return _answer(evidence, repo.root, arguments)


def read_input(encoding: str | None) -> str:
    data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise OutlineError("standard input is over 2 MiB; keep only the end of long logs")
    return decode(data, encoding=encoding, label="standard input").text


def _answer(evidence: EvidenceMap, root: str, arguments: argparse.Namespace) -> int:
    if arguments.json:
        write_json(evidence.to_json())
        for note in evidence.notes:
            report(f"note: {note}")
    else:
        write(render_map(evidence, arguments.max_bytes, root=root))
    return 0 if evidence.status == "ready" else 1
