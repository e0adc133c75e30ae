"""`outline setup HOST`."""

import argparse
import os

from outline.cli import common
from outline.errors import OutlineError
from outline.files.default_root import find_project
from outline.files.root import find_top
from outline.hosts.configs import FileEdit
from outline.hosts.setup import HOSTS, Setup
from outline.render.text import display_path, fit, note_lines

_PAST = {"add": "added", "update": "updated", "remove": "removed", "keep": "unchanged"}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("host", choices=HOSTS, help="the agent or editor")
    add("--project", action="store_true", help="for this repository, instead of for the user")
    add("--dry-run", action="store_true", help="say what would change, and change nothing")
    add("--remove", action="store_true", help="take out what setup put in")
    common.add_output_options(parser)


def run(arguments: argparse.Namespace) -> int:
    project = find_project(".") if arguments.project else None
    if arguments.project and not project:
        if not arguments.remove:
            raise OutlineError(
                "this directory is no project; change to one, or leave --project out"
            )
        project = find_top(".") or os.path.realpath(".")  # An earlier release took it for one.
    setup = Setup(arguments.host, project=project, remove=arguments.remove)
    if not arguments.dry_run:
        setup.apply()
    rows = [
        {"path": edit.path, "what": edit.what, "action": _action(edit, arguments.remove)}
        for edit in setup.edits
    ]
    if arguments.json:
        common.write_json({"results": rows, "dry_run": arguments.dry_run, "notes": setup.notes})
        return 0
    lines = []
    for row in rows:
        verb = f"would {row['action']}" if arguments.dry_run else _PAST[row["action"]]
        lines.append(f"{verb}: {row['what']} in {display_path('', row['path'])}")
    common.write(fit(lines, arguments.max_bytes, footer=note_lines(setup.notes)))
    return 0


def _action(edit: FileEdit, removing: bool) -> str:
    if edit.new == edit.old:
        return "keep"
    return "remove" if removing else "add" if edit.old is None else "update"
