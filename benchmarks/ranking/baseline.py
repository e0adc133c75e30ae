"""Plain BM25 over whole files of code, with the same split and stemmed words."""

import math
from collections import Counter
from functools import lru_cache
from pathlib import Path

from outline.files.listing import list_files
from outline.index.words import terms_of
from outline.ranking.paths import is_program

_K1, _B = 1.2, 0.75


def bm25(root: Path, query: str) -> list[str]:
    """Paths, best first."""
    paths = filter(is_program, list_files(str(root)).paths)
    files = {path: _counts(root / path, (root / path).stat().st_ctime_ns) for path in paths}
    mean = sum(length for _, length in files.values()) / len(files)
    scores = Counter[str]()
    for term, repeats in Counter(terms_of(query)).items():
        holding = [path for path, (counts, _) in files.items() if term in counts]
        idf = math.log(1 + (len(files) - len(holding) + 0.5) / (len(holding) + 0.5))
        for path in holding:
            count, length = files[path][0][term], files[path][1]
            scores[path] += repeats * idf * count / (count + _K1 * (1 - _B + _B * length / mean))
    return [path for path, _ in scores.most_common()]


@lru_cache(maxsize=10_000)
def _counts(path: Path, changed: int) -> tuple[Counter[str], int]:
    counts = Counter(terms_of(f"{path.name} {path.read_text(errors='replace')}"))
    return counts, counts.total()
