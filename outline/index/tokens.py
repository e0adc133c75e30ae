"""The tokens by which the store finds files: bits of their text, and hashes of names."""

import functools
import itertools
import re
import zlib
from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

UNREAD = "unread"
"""Marks a file whose text is unknown, so that every look-up finds it."""

Relation = Literal["d", "m", "l"]
DECLARES: Relation = "d"
MAY_DECLARE: Relation = "m"
LINKS: Relation = "l"

_WORD_BYTES = b"0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_SEPARATE = bytes(byte if byte in _WORD_BYTES else ord(" ") for byte in range(256))
_CHUNK = 1 << 20
_GRAMS_A_QUERY = 16


def fold(text: str) -> str:
    """Replace the two letters outside ASCII that match ASCII ones when case is ignored."""
    return text.replace("\N{KELVIN SIGN}", "k").replace("\u017f", "s")


def distinct_words(text: str) -> Iterator[set[bytes]]:
    """The runs of ASCII word characters, a chunk at a time to bound memory."""
    data = text.encode(errors="replace").translate(_SEPARATE)
    start = 0
    while start < len(data):
        end = data.find(b" ", start + _CHUNK) + 1 or len(data)
        yield set(data[start:end].split())
        start = end


def grams(text: str) -> str:
    """The tokens by which a literal rules files out, each once and in lower case.

    Words are cut at underscores. The pieces give their trigrams, and each cut gives a joint:
    `copy_process` has `py_pro`. Trigrams alone would not do, since a large file has most of them.
    """
    found: set[int] = set()
    joints: set[bytes] = set()
    for words in distinct_words(fold(text)):
        pieces = b"_ _".join(words).lower().split(b"_")
        found.update(_trigrams(b" ".join(set(pieces))))
        pairs = set(itertools.pairwise(pieces))
        joints.update([b"%s_%s" % (a[-2:], b[:3]) for a, b in pairs if a != b" " != b])
    return (array("I", found - _between_words()).tobytes() + b" ".join(joints)).decode()


def _trigrams(data: bytes) -> Iterable[int]:
    """Three bytes and a space make one integer, so that no loop runs in Python."""
    records = bytearray(b" " * 4 * max(len(data) - 2, 0))
    for offset in range(3):
        records[offset::4] = data[offset : offset + len(records) // 4]
    return memoryview(records).cast("I")


@functools.cache
def _between_words() -> frozenset[int]:
    """The records that hold the space between two words."""
    letters = {*_WORD_BYTES.lower(), ord(" ")}
    records = (b"%c%c   %c%c %c %c " % ((a, b) * 3) for a in letters for b in letters)
    return frozenset(memoryview(b"".join(records)).cast("I"))


def gram_query(groups: Iterable[Sequence[str]]) -> str | None:
    """A query for the files that may hold all literals of one group; None if any file may."""
    alternatives = {UNREAD}
    for literals in groups:
        words = re.findall(r"\w+", fold(" ".join(literals)), re.ASCII)
        needed = sorted({gram for word in words for gram in _needed(word.lower())})
        if not needed:
            return None
        joints = [gram for gram in needed if "_" in gram][:_GRAMS_A_QUERY]
        spread = needed[:: len(needed) // _GRAMS_A_QUERY + 1]
        alternatives.add(f"({' '.join(dict.fromkeys(joints + spread))})")
    return " OR ".join(sorted(alternatives))


def _needed(word: str) -> Iterator[str]:
    """The tokens of any word that holds this one, and may go on at either end."""
    pieces = word.split("_")
    for piece in pieces:
        yield from (piece[start : start + 3] for start in range(len(piece) - 2))
    for cut, (before, after) in enumerate(itertools.pairwise(pieces), 1):
        is_open = cut == len(pieces) - 1 and len(after) < 3
        if (cut > 1 or len(before) > 1) and (after or not is_open):
            yield f"{before[-2:]}_{after[:3]}{'*' * is_open}"


def key_word(name: str) -> str:
    """What a file must hold to declare `name`, whether or not that is qualified."""
    if name.isascii() and name.isidentifier():
        return name
    last = name.replace("::", ".").rstrip(".").rpartition(".")[2]
    words = re.findall(r"\w+", last, re.ASCII)
    return words[-1] if words else last


def name_tokens(relation: Relation, names: Iterable[str]) -> str:
    return word_tokens(relation, {name.encode(errors="replace") for name in names})


def word_tokens(relation: Relation, words: Iterable[bytes]) -> str:
    """Hashes keep case, and take a fifth of the room of long macro names."""
    return " ".join([f"{relation}{code:x}" for code in map(zlib.crc32, words)])
