"""Patterns in the syntax of `.gitignore`, which `--glob` shares."""

import codecs
import functools
import itertools
import re
import sys
import warnings
from collections.abc import Callable, Iterable
from typing import NamedTuple

from outline.errors import OutlineError, RefusedFile
from outline.runtime import away_from_signals, ignoring, reraise_if_foreign

MAX_IGNORE_BYTES = 256 * 1024

# pathspec lets a pattern match all that lies below a match, and trims its end more than git does.
# A mark that no name can hold, put after both the pattern and the path, stops both.
_END = "\0"
_TRAILING_SPACES = re.compile(r"((?:\\.|[^\\ ]| +(?=[^ ]))*+) *", re.DOTALL)
_POSIX_CLASSES = {
    "alpha": "a-zA-Z", "digit": "0-9", "alnum": "a-zA-Z0-9", "upper": "A-Z", "lower": "a-z",
    "xdigit": "0-9a-fA-F", "space": " \t\r\n", "blank": " \t",
}  # fmt: skip
_SAFE_STARS = 3  # Backtracking grows as a name's length to the power of the stars.
_TIMEOUT_SECONDS = 1


class _Rule(NamedTuple):
    matches: bool
    """False for a `!` pattern."""
    directories_only: bool
    anchored: bool
    regex: str


class Patterns:
    """A list of patterns, of which the last that fits an entry decides."""

    def __init__(self, lines: Iterable[str]) -> None:
        rules = [rule for line in lines if (rule := _parse(line))][::-1]
        self._for_directories = _merge(rules)
        self._for_files = _merge([rule for rule in rules if not rule.directories_only])

    def verdict(self, path: str, is_directory: bool) -> bool | None:
        """True if matched, False if negated, else None. The entry's parents are not considered."""
        path += _END
        name = path.rpartition("/")[2]
        for matches, anchored, fits in self._for_directories if is_directory else self._for_files:
            if fits(path if anchored else name):
                return matches
        return None


@functools.lru_cache(maxsize=1024)
def read_patterns(data: bytes) -> Patterns:
    """The patterns of an ignore file. As git compares bytes, they are decoded as names are."""
    if len(data) > MAX_IGNORE_BYTES:
        raise RefusedFile("an ignore file is larger than 256 KiB; shorten it", "too large")
    text = data.removeprefix(codecs.BOM_UTF8).decode(sys.getfilesystemencoding(), "surrogateescape")
    return Patterns(line.removesuffix("\r") for line in text.split("\n"))


def _parse(line: str) -> _Rule | None:
    """None for a blank line, a comment or a bad pattern."""
    from pathspec.patterns.gitignore.basic import GitIgnoreBasicPattern

    trimmed = _TRAILING_SPACES.fullmatch(line)
    if not trimmed or line.startswith("#"):
        return None
    glob = trimmed[1].removeprefix("!").removesuffix("/")
    if not glob:
        return None
    anchored = "/" in glob
    glob = re.sub(r"\[:(\w+):]", lambda name: _POSIX_CLASSES.get(name[1], name[0]), glob)
    if glob.endswith("/**"):
        glob += "/*"
    with ignoring(ValueError, re.error), warnings.catch_warnings(action="ignore"):
        regex, _ = GitIgnoreBasicPattern.pattern_to_regex(f"/{glob.removeprefix('/')}{_END}")
        if regex and re.compile(regex):
            return _Rule(not line.startswith("!"), trimmed[1].endswith("/"), anchored, regex)
    return None


def _merge(rules: list[_Rule]) -> list[tuple[bool, bool, Callable[[str], object]]]:
    """One regex for neighbouring rules that agree, which is several times quicker."""
    merged = []
    for matches, run in itertools.groupby(rules, lambda rule: rule.matches):
        neighbours = list(run)
        for anchored in (False, True):
            if regexes := [rule.regex for rule in neighbours if rule.anchored == anchored]:
                merged.append((matches, anchored, _compile(regexes)))
    return merged


def _compile(regexes: list[str]) -> Callable[[str], object]:
    joined = "(?s)" + "|".join(regexes)
    if all(text.count("*") + text.count("+") <= _SAFE_STARS for text in regexes):
        with warnings.catch_warnings(action="ignore"):
            return re.compile(joined).match
    import regex

    compiled = away_from_signals(lambda: regex.compile(joined))

    def match_in_time(path: str) -> object:
        try:
            return compiled.match(path, timeout=_TIMEOUT_SECONDS)
        except TimeoutError as error:
            reraise_if_foreign(error)
            message = "a glob or ignore pattern takes too long to match; give it fewer wildcards"
            raise OutlineError(message) from None

    return match_in_time
