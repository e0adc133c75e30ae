"""The size of the default outline of long files, and whether it lists every name.

The projects are kept out of tuning, so that the figures say what to expect of other code.
"""

import argparse
import statistics
from pathlib import Path
from typing import NamedTuple

from benchmarks import corpora
from benchmarks.accuracy.tools import outline_text_of
from outline import outline_file
from outline.syntax.spans import to_depth

PROJECTS = {
    **dict.fromkeys(("hls", "redux-toolkit", "ethers"), "*.ts"),
    **dict.fromkeys(("chrono", "rayon", "rustls"), "*.rs"),
}
_LONG_FILE_LINES = 350


class Measure(NamedTuple):
    source_bytes: int
    outline_bytes: int
    names: int
    """Of the declarations at the top level, and their members."""
    listed: int


def measure(root: Path, path: Path) -> Measure:
    text = outline_text_of(root, str(path.relative_to(root)), engine="auto")
    names = [symbol.name for symbol in to_depth(outline_file(path).symbols, 1)]
    listed = sum(name in text for name in names)
    return Measure(path.stat().st_size, len(text.encode()), len(names), listed)


def main() -> None:
    argparse.ArgumentParser("python -m benchmarks.outline_size", description=__doc__).parse_args()
    print("| Project | Files | Outline size | Median file | Names listed |\n|---|--:|--:|--:|--:|")
    for name, pattern in PROJECTS.items():
        root = corpora.fetch(name)
        paths = [p for p in root.rglob(pattern) if p.read_bytes().count(b"\n") > _LONG_FILE_LINES]
        files = [measure(root, path) for path in paths]
        total = Measure(*map(sum, zip(*files, strict=True)))
        median = statistics.median(file.outline_bytes / file.source_bytes for file in files)
        print(
            f"| {corpora.version(name)} | {len(files)} |"
            f" {total.outline_bytes / total.source_bytes:.1%} | {median:.1%} |"
            f" {total.listed:,} of {total.names:,} |"
        )


if __name__ == "__main__":
    main()
