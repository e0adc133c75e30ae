"""The tokens by which the store finds files: trigrams of their text, and hashes of names."""

import functools
import re
import zlib
from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

UNREAD = "unread"
"""Marks a file whose text is unknown, so that every look-up finds it."""

Relation = Literal["d", "m", "l", "i"]
DECLARES: Relation = "d"
MAY_DECLARE: Relation = "m"
LINKS: Relation = "l"
IMPORTS: Relation = "i"

_WORD_BYTES = b"0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_SEPARATE = bytes(byte if byte in _WORD_BYTES else ord(" ") for byte in range(256))
_CHUNK = 1 << 20
_TRIGRAMS_A_QUERY = 24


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


def trigrams(text: str) -> str:
    """Each trigram that lies inside a word, once, in lower case."""
    found: set[int] = set()
    for words in distinct_words(fold(text)):
        joined = b" ".join(words).lower()
        # Three bytes and a space make one integer, so no loop here runs in Python.
        records = bytearray(b" " * 4 * max(len(joined) - 2, 0))
        for offset in range(3):
            records[offset::4] = joined[offset : offset + len(records) // 4]
        found.update(memoryview(records).cast("I"))
    return array("I", found - _between_words()).tobytes().decode()


@functools.cache
def _between_words() -> frozenset[int]:
    """The records that hold the space between two words."""
    letters = {*_WORD_BYTES.lower(), ord(" ")}
    records = (b"%c%c   %c%c %c %c " % ((a, b) * 3) for a in letters for b in letters)
    return frozenset(memoryview(b"".join(records)).cast("I"))


def trigram_query(groups: Iterable[Sequence[str]]) -> str | None:
    """A query for the files that may hold all literals of one group; None if any file may."""
    alternatives = {UNREAD}
    for literals in groups:
        needed = trigrams(" ".join(literals)).split()
        if not needed:
            return None
        alternatives.add(f"({' '.join(sorted(needed)[:: len(needed) // _TRIGRAMS_A_QUERY + 1])})")
    return " OR ".join(sorted(alternatives))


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
