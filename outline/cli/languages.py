"""`outline languages`"""

import argparse

from outline.cli import common
from outline.render.text import fit, note_lines, printable
from outline.syntax.language_report import list_languages


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_output_options(parser)


def run(arguments: argparse.Namespace) -> int:
    found = list_languages()
    if arguments.json:
        common.write_json(found)
    else:
        rows = [
            printable(f"{row.name:<12} {row.engine:<7} {' '.join(row.suffixes + row.filenames)}")
            for row in found.results
        ]
        common.write(fit(rows, arguments.max_bytes, footer=note_lines(found.notes)))
    return 0
