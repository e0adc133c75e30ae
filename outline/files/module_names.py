"""The name by which code refers to a file."""

import re

PACKAGE_MARK = "__init__"
ENTRY_STEMS = (PACKAGE_MARK, "index", "mod", "init", "lib")
"""The files that an import of their folder loads, likeliest first."""

# No import loads these, but they too are named for their folder.
_FOLDER_FILES = frozenset({*ENTRY_STEMS, "main", "tests", "test"})
_SUFFIX = re.compile(r"(?<=.)\.[^./]*$")


def stem_of(name: str) -> str:
    """A file's name less all its suffixes: `index` for index.d.ts."""
    return name.partition(".")[0]


def is_entry(path: str) -> bool:
    return stem_of(path.rpartition("/")[2]) in ENTRY_STEMS


def is_stub(path: str) -> bool:
    """Whether it only states the types of code that lies elsewhere."""
    return path.endswith((".d.ts", ".d.mts", ".d.cts", ".pyi"))


def without_suffix(path: str) -> str:
    return _SUFFIX.sub("", path)


def module_of(path: str) -> str:
    """The path by which code names the file: no suffix, and a package's file as the package."""
    folder, _, name = without_suffix(path).rpartition("/")
    if folder and name in _FOLDER_FILES:
        return folder
    return f"{folder}/{name}" if folder else name
