"""The tokens by which the store finds files: trigrams of their text, and hashes of names."""

import itertools
import re
import zlib
from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

UNREAD = "unread"
"""Marks a file whose text is unknown, so that every look-up finds it."""

Relation = Literal["d", "m", "u", "x"]
DECLARES: Relation = "d"
MAY_DECLARE: Relation = "m"
USES: Relation = "u"
EXTENDS: Relation = "x"
CODE = "code"
"""Marks a file of code that was parsed, and so has names to resolve."""

_WORD_BYTES = b"0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_SEPARATE = bytes(byte if byte in _WORD_BYTES else ord(" ") for byte in range(256))
_MARK_SPACES = bytes(0xFF if byte == ord(" ") else 0 for byte in range(256))
# It starts with the underscore, to which `re` can skip, and then looks back by up to two letters.
_JOINT = re.compile(rb"_(?<=(?=(?:.[_ ]|[_ ]|)([^_ ]*+_[^_ ]{0,3}+))...)")
_CHUNK = 1 << 20
_GRAMS_PER_QUERY = 16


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


def grams(text: str, distinct: Iterable[bytes] | None = None) -> str:
    """The distinct, lower-case tokens by which a search for a literal skips files.

    Words are cut at underscores. The pieces give their trigrams, and each cut gives a "joint",
    the letters around it: `copy_process` has `py_pro`. Trigrams alone would not do, since a large
    file has most of them.
    A caller that has the `distinct` words of an ASCII text spares this a pass over it.
    """
    found: set[int] = set()
    joints: set[bytes] = set()
    for words in distinct_words(fold(text)) if distinct is None else [distinct]:
        line = b"  %s" % b" ".join(words).lower()
        joints.update(_JOINT.findall(line))
        found.update(_trigrams(b" ".join(set(line.replace(b"_", b" ").split()))))
    return (array("I", found).tobytes() + b" ".join(joints)).decode()


def _trigrams(words: bytes) -> Iterable[int]:
    """Three bytes and a space make one integer, so that no loop runs in Python."""
    size = len(words) + 2
    text = int.from_bytes(b" %s " % words, "little")
    # 0xFF at each place whose three bytes hold a space. No word has that byte.
    spaces = int.from_bytes(b"\xff%s\xff" % words.translate(_MARK_SPACES), "little")
    broken = spaces | spaces >> 8 | spaces >> 16
    columns = [
        (text >> shift | broken).to_bytes(size, "little").translate(None, b"\xff")
        for shift in (0, 8, 16)
    ]
    records = bytearray(b" " * 4 * len(columns[0]))
    records[0::4], records[1::4], records[2::4] = columns
    return memoryview(records).cast("I")


def gram_query(groups: Iterable[Sequence[str]]) -> str | None:
    """A query for the files that may hold all literals of one group; None if any file may."""
    alternatives = {UNREAD}
    for literals in groups:
        words = re.findall(r"\w+", fold(" ".join(literals)), re.ASCII)
        needed = sorted({gram for word in words for gram in _required_grams(word.lower())})
        if not needed:
            return None
        joints = [gram for gram in needed if "_" in gram][:_GRAMS_PER_QUERY]
        spread = needed[:: len(needed) // _GRAMS_PER_QUERY + 1]
        alternatives.add(f"({' '.join(dict.fromkeys(joints + spread))})")
    return " OR ".join(sorted(alternatives))


def _required_grams(word: str) -> Iterator[str]:
    """The tokens that a file must have if `word` occurs in it, even inside a longer word."""
    pieces = word.split("_")
    for piece in pieces:
        yield from (piece[start : start + 3] for start in range(len(piece) - 2))
    for cut, (before, after) in enumerate(itertools.pairwise(pieces), 1):
        is_open = cut == len(pieces) - 1 and len(after) < 3
        if (cut > 1 or len(before) > 1) and (after or not is_open):
            yield f"{before[-2:]}_{after[:3]}{'*' * is_open}"


def key_word(name: str) -> str:
    """The word that a file must contain to declare `name`, which may be qualified."""
    if name.isascii() and name.isidentifier():
        return name
    last = name.replace("::", ".").rstrip(".").rpartition(".")[2]
    words = re.findall(r"\w+", last, re.ASCII)
    return words[-1] if words else last


def name_tokens(relation: Relation, names: Iterable[str]) -> str:
    return word_tokens(relation, [name.encode("utf-8", "replace") for name in set(names)])


def word_tokens(relation: Relation, words: Iterable[bytes]) -> str:
    """Words are stored as hashes: FTS5 would fold their case, and macro names are long."""
    codes = tuple(map(zlib.crc32, words))
    return (f" {relation}%x" * len(codes) % codes)[1:]
