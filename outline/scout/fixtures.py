"""Tests that are data: parsers, linters and highlighters keep inputs beside expected outputs.

No call leads from such a file to the code. The project ties the two by name instead, as in
`tests/markup/sql/strings.txt` for `src/languages/sql.js`.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from outline.changes.selection.conventions import HELPER_FILE
from outline.files.module_names import stem_of
from outline.index.words import parts_of, terms_of, whole_term
from outline.ranking.localization import Localization
from outline.ranking.paths import folder_of, is_program, subject_of
from outline.ranking.units import Unit
from outline.rows import SymbolRow
from outline.source import split_lines

_MOST_READ = 40
_CHARACTERS_READ = 20_000
_LINES_CITED = 10
_NAME_WEIGHT = 3
"""A word of the task counts this much more in a fixture's name than in its text."""
_CHANGE_WEIGHT = 0.3
_WORD = re.compile(r"(?<!\w)[^\W\d]\w{1,40}(?!\w)")


class Fixture(NamedTuple):
    unit: Unit
    score: float


def fixtures_of(localization: Localization, owner: str) -> list[Fixture]:
    """The test data that is named after a file, best first."""
    matched_task = localization.matched_task
    terms = matched_task.flat_terms
    changes = Counter(path for commit in localization.commits for path in commit.paths)

    def promise(path: str) -> float:
        named = set(terms_of(stem_of(path.rpartition("/")[2])))
        weight = math.fsum(terms.get(term, 0) for term in named)
        return _NAME_WEIGHT * weight + _CHANGE_WEIGHT * math.log1p(changes[path])

    paths = sorted(
        filter(localization.is_citable, _namesakes(localization, owner)), key=promise, reverse=True
    )
    texts = {path: matched_task.corpus.text(path)[:_CHARACTERS_READ] for path in paths[:_MOST_READ]}
    held = {path: terms.keys() & terms_of(text) for path, text in texts.items()}
    holders = Counter(term for each in held.values() for term in each)
    rare = {term: terms[term] / math.sqrt(count) for term, count in holders.items()}
    found = [
        Fixture(unit, promise(path) + math.fsum(rare[term] for term in held[path]))
        for path, text in texts.items()
        if (unit := _closest_lines(path, text, rare))
    ]
    # An input and its expected output are one case, which the closer of the two stands for.
    cases: dict[tuple[str, str], Fixture] = {}
    for fixture in sorted(found, key=lambda fixture: -fixture.score):
        folder, _, name = fixture.unit.path.rpartition("/")
        cases.setdefault((folder, stem_of(name)), fixture)
    return list(cases.values())


def _namesakes(localization: Localization, owner: str) -> Iterator[str]:
    """The test files that have the owner's subject as their name, or as their folder's."""
    corpus, words = localization.matched_task.corpus, subject_of(owner).split("_")
    # Files of one kind often share a prefix, as `lexer-sql.js` does, which their data leaves out.
    siblings = [path for path in corpus.files_for("source") if folder_of(path) == folder_of(owner)]
    sharing = sum(subject_of(path).startswith(f"{words[0]}_") for path in siblings)
    own = words[1:] if len(words) > 1 and sharing > max(1, len(siblings) / 2) else words
    subject, longest = "".join(own), max(own, key=len, default="")
    for path, file in sorted(corpus.view.files.items()):
        if file.file_class == "test" and longest in path.lower() and not HELPER_FILE.search(path):
            # Code that has the name itself, but no test, is rather a helper or a build script.
            names = path.split("/")[-2 : -1 if is_program(path) else None]
            if any("".join(parts_of(stem_of(name))) == subject for name in names):
                yield path


def _closest_lines(path: str, text: str, terms: Mapping[str, float]) -> Unit | None:
    """Data declares nothing, so the lines are named by their word that best matches the task."""
    lines = split_lines(text)
    words = [(word, at) for at, line in enumerate(lines, 1) for word in _WORD.findall(line)]
    if not words:
        return None
    word, start = max(words, key=lambda each: terms.get(whole_term(each[0]), 0))
    end = min(len(lines), start + _LINES_CITED - 1)
    return Unit(path, SymbolRow(word, word, "section", start, end, word, None), None, True)
