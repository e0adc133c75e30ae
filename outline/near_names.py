"""The names that may have been meant by one that is not known."""

from collections.abc import Iterable
from difflib import SequenceMatcher

CLOSE = 0.7
"""The similarity, from 0 to 1, from which two names count as spelt alike."""


def near_names(sought: str, names: Iterable[str]) -> dict[str, float]:
    """Each with its similarity: those spelt alike, best first, then those that contain `sought`."""
    matcher = SequenceMatcher(b=sought)
    alike, containing = [], {}
    for name in names:
        matcher.set_seq1(name)
        if sought in name or matcher.real_quick_ratio() >= CLOSE:
            if (ratio := matcher.ratio()) >= CLOSE:
                alike.append((ratio, name))
            elif sought in name:
                containing[name] = ratio
    return {name: ratio for ratio, name in sorted(alike, reverse=True)} | containing
