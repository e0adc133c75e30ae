"""`outline verify MAP`: whether an evidence map is valid and current."""

import argparse
import os

from outline.cli import common
from outline.cli.standard_input import read_input
from outline.errors import OutlineError
from outline.render.scout import render_defects
from outline.scout.contract import SCHEMA_PATH
from outline.source import read_source


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("map", nargs="?", metavar="MAP", help="a JSON file; - reads standard input")
    parser.add_argument(
        "--before",
        metavar="STATE",
        help="a fingerprint from before the map was made: its JSON, a file with it, or its hash",
    )
    parser.add_argument("--schema", action="store_true", help="print the JSON Schema of a map")
    common.add_repository_options(parser)
    common.add_output_options(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.schema:
        common.write(read_source(SCHEMA_PATH).text)
        return 0
    if arguments.map is None:
        raise OutlineError("name the map's file, or give - to read it from standard input")
    text = read_input(None) if arguments.map == "-" else read_source(arguments.map).text
    before = arguments.before
    if before is not None and os.path.exists(before):
        before = read_source(before).text
    with common.open_repo(arguments) as repo:
        defects = repo.verify(text, before=before)
        is_inside = arguments.map != "-" and os.path.realpath(arguments.map).startswith(
            repo.root + os.sep
        )
    if arguments.json:
        common.write_json({"valid": not defects, "defects": defects})
    else:
        common.write(render_defects(defects, arguments.max_bytes))
    if is_inside and any(defect.startswith("repository_state is stale") for defect in defects):
        common.report(
            "note: saving a map in the repository changes its fingerprint; save it elsewhere"
        )
    return 1 if defects else 0
