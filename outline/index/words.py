"""Text as search terms: identifiers split into words, and words reduced to their stems.

Every byte of a repository passes through here, so the work for each word is one cached look-up.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

NAME_LEVEL = "n"
COUNT_LEVELS = {"1": 1.0, "2": 2.4, "3": 5.2, "4": 11.0, "5": 22.0, "6": 45.0, "7": 120.0}
"""A count is stored as its bit length. These are the counts that the levels stand for."""

_SUFFIXES = [f"_{count.bit_length()}" for count in range(65)]
_SEPARATE = bytes(
    byte if byte > 127 or byte in b"_\n" or chr(byte).isalnum() else ord(" ") for byte in range(256)
)
_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_PART = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
_NON_ASCII_RUN = re.compile(rf"([{_IDEOGRAPHS}]+)|[^\W{_IDEOGRAPHS}]+")
_PLURAL = re.compile(r"(?<=..[^su])s(?<!sis)(?<!ias)$")
_TENSE = re.compile(r"^(.*[aeiouy].*?)(?:(?<=...)ing|(?<=..[^e])ed)$")
_DERIVED = re.compile(r"(?:(?<=...[st])(?:ion|or|iv)|(?<=....)(?:er|abl|ability|ment|(?<!p)ly))$")
_VERBAL = re.compile(r"(?<=.....)(?:izat|isat|iz|(?<=st)rat|at)$")
_LONGEST_WORD = 80
_CACHE_ENTRIES = 150_000


def stem(word: str) -> str:
    """What `validate`, `validators` and `validation` share. `word` is in lower case."""
    if len(word) < 4:
        return word
    if word[-1] == "s":
        word = _PLURAL.sub("", word)
    if word.endswith(("ing", "ed")) and (tense := _TENSE.match(word)):
        word = tense[1]
    if len(word) > 3 and word[-1] == "e":
        word = word[:-1]
    if word.endswith(("on", "r", "v", "bl", "y", "nt")):
        word = _DERIVED.sub("", word)
    if word.endswith(("at", "iz")):
        word = _VERBAL.sub("", word)
    if len(word) > 3 and word[-1] == word[-2] and word[-1] not in "sz0123456789":
        return word[:-1]
    return word[:-1] + "i" if len(word) > 3 and word[-1] == "y" else word


def parts_of(identifier: str) -> list[str]:
    """`parseHTTPHeader_v2` as parse, http, header, v, 2."""
    if identifier.isascii():
        return " ".join(_PART.findall(identifier)).lower().split()
    return [part for part in identifier.lower().split("_") if part]


def whole_term(identifier: str) -> str:
    """The one term that stands for all of an identifier, in whichever style it is written."""
    return _STEMS["".join(parts_of(identifier))]


def terms_of(text: str) -> Iterator[str]:
    """The terms of `text` in order: each identifier's words and, if it has several, its whole."""
    return chain.from_iterable(map(word_terms, raw_words(text)))


def raw_words(text: str) -> list[bytes]:
    return blank_punctuation(text).split()


def blank_punctuation(text: str) -> bytes:
    return unicodedata.normalize("NFC", text).encode(errors="replace").translate(_SEPARATE)


def document(raw: Counter[bytes], names: Iterable[str]) -> tuple[str, int]:
    """The tokens to store for a file with these `raw_words` and `names`, and its length in terms.

    A token is `term_level`, so an index without positions still knows how often a term occurs.
    """
    counts: dict[str, int] = {}
    for terms, count in zip(map(word_terms, raw), raw.values(), strict=True):
        for term in terms:
            counts[term] = counts.get(term, 0) + count
    tokens = [term + _SUFFIXES[count if count < 64 else 64] for term, count in counts.items()]
    tokens += [f"{term}_{NAME_LEVEL}" for term in dict.fromkeys(terms_of(" ".join(names)))]
    return " ".join(tokens), sum(counts.values())


def _identifier_terms(identifier: str) -> list[str]:
    if identifier[0].isdigit():
        # Status and error codes are searched for; other numbers only swell the index.
        return [identifier] if identifier.isdigit() and 3 <= len(identifier) <= 4 else []
    if len(identifier) > _LONGEST_WORD:
        return []
    parts: tuple[str, ...] = ()
    terms: list[str] = []
    for piece in identifier.split("_") if identifier.isascii() else [identifier]:
        more_parts, more_terms = _PIECES[piece]
        parts += more_parts
        terms += more_terms
    if len(parts) > 1:
        terms.append(stem("".join(parts)))  # Too rare to be worth caching twice.
    return terms


class _Stems(dict[str, str]):
    def __missing__(self, word: str) -> str:
        if len(self) > _CACHE_ENTRIES:
            self.clear()
        self[word] = found = stem(word)
        return found


class _Pieces(dict[str, tuple[tuple[str, ...], list[str]]]):
    """The parts and terms of what lies between underscores, which recurs more than names do."""

    def __missing__(self, piece: str) -> tuple[tuple[str, ...], list[str]]:
        if len(self) > _CACHE_ENTRIES:
            self.clear()
        parts = tuple(parts_of(piece))
        terms = [_STEMS[part] for part in parts if len(part) > 1 and not part.isdigit()]
        self[piece] = found = (parts, terms)
        return found


class _WordTerms(dict[bytes, tuple[str, ...]]):
    def __missing__(self, word: bytes) -> tuple[str, ...]:
        if len(self) > _CACHE_ENTRIES:
            self.clear()
        if word.isascii():
            terms = _identifier_terms(word.decode())
        else:
            terms = []
            for run in _NON_ASCII_RUN.finditer(word.decode()):
                # Scripts that are written without spaces are searched by pairs of characters.
                pairs = [run[0][at : at + 2] for at in range(max(len(run[0]) - 1, 1))]
                terms += pairs if run[1] else _identifier_terms(run[0])
        self[word] = found = tuple(terms)
        return found


_STEMS = _Stems()
_PIECES = _Pieces()
word_terms = _WordTerms().__getitem__
"""The terms of one of `raw_words`."""
