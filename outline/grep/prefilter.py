"""Which source files are worth parsing for a name, judged by a scan of their text."""

import re
from collections.abc import Iterator, Sequence

from outline.grep import ripgrep
from outline.grep.pattern import escape, read_pattern
from outline.index.examine import load
from outline.languages.catalog import only_sources
from outline.workers import SMALL_JOB

_FILES_PER_BATCH = 2000


def files_holding(
    root: str, encoding: str | None, paths: Sequence[str], word: str
) -> Iterator[str]:
    """Those of `paths` that may be source and may hold the word."""
    # In wide text, which gets a note, NULs surround each letter. Seeking one costs nothing.
    regex = word and rf"{escape(word)}|\x00{escape(word[len(word) // 2])}\x00"
    return files_matching(root, encoding, paths, regex if word.isascii() else "", word)


def files_matching(
    root: str, encoding: str | None, paths: Sequence[str], regex: str, literal: str = ""
) -> Iterator[str]:
    """`regex` is read alike by ripgrep and Python. Without a `literal` it is lower-case."""
    plain = regex and len(paths) > SMALL_JOB and not encoding
    if plain and (program := ripgrep.find_ripgrep()):
        pattern = read_pattern(regex, case_sensitive=bool(literal))
        # In parts, so that ripgrep starts before all are sorted out.
        parts = (paths[at : at + _FILES_PER_BATCH] for at in range(0, len(paths), _FILES_PER_BATCH))
        groups = (ripgrep.Group(only_sources(part)) for part in parts)
        yield from (path for path, _ in ripgrep.search(program, root, groups, pattern, 1))
        return
    search = None if literal else re.compile(regex).search
    for path in only_sources(paths):
        loaded = load(root, path, encoding)
        source = loaded.source(encoding)
        text = source.text if source else ""
        if not loaded.whole or (search(text.lower()) if search else literal in text):
            yield path
