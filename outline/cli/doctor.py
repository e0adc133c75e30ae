"""`outline doctor`."""

import argparse

from outline.cli import common
from outline.hosts.doctor import examine
from outline.render.text import fit, printable


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_output_options(parser)


def run(arguments: argparse.Namespace) -> int:
    checks = examine()
    if arguments.json:
        common.write_json({"results": checks})
        return 0
    lines = []
    for check in checks:
        lines.append(f"{'ok' if check.ok else 'GAP':<4}{check.name:<11}{check.detail}")
        if check.hint:
            lines.append(f"{'':<15}fix: {check.hint}")
    common.write(fit([printable(line) for line in lines], arguments.max_bytes))
    return 0
