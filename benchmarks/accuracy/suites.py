"""Which files of each corpus are measured, and against what."""

import hashlib
from typing import NamedTuple

from benchmarks import corpora
from benchmarks.accuracy import truth


class Suite(NamedTuple):
    oracle: truth.Oracle
    patterns: tuple[str, ...]
    without: str | None = None
    """The name of folders that hold programs which are wrong on purpose."""
    kinds: tuple[str, ...] | None = None
    """Where the oracle knows only some kinds of row, the others are unjudged."""


SUITES = {
    "django": Suite(truth.PYTHON, ("**/*.py",)),
    "rxjs": Suite(truth.TYPESCRIPT, ("**/*.ts",)),
    "effect": Suite(truth.TYPESCRIPT, ("**/*.ts",)),
    "go": Suite(truth.GO, ("**/*.go",), without="testdata"),
    # The rest of the package is mostly tests of the compiler's error messages.
    "rust": Suite(truth.RUST, ("compiler/**/*.rs", "library/**/*.rs")),
    "jdk": Suite(truth.JAVA, ("**/*.java",)),
    "linux": Suite(truth.C, ("kernel/**/*.c", "drivers/net/**/*.c"), kinds=("function",)),
    "googletest": Suite(truth.CPP, ("**/*.cc", "**/*.h")),
    "activerecord": Suite(truth.RUBY, ("**/*.rb",)),
    "composer": Suite(truth.PHP, ("**/*.php",)),
}


def list_files(name: str, *, sample: int | None = None, only: str = "") -> list[str]:
    """A sample is the same on every run, and part of every larger one."""
    suite, root = SUITES[name], corpora.fetch(name)
    files = (file for pattern in suite.patterns for file in root.glob(pattern) if file.is_file())
    relative = (file.relative_to(root) for file in files)
    paths = [str(path) for path in relative if suite.without not in path.parts]
    paths.sort(key=lambda path: hashlib.sha256(path.encode()).digest())
    return sorted([path for path in paths if only in path][:sample])
