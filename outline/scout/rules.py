"""The contract's rules that the scout obeys and `verify` checks, so that they cannot disagree."""

import os
import re
from collections.abc import Iterable, Iterator

from outline.errors import RefusedFile
from outline.files.classes import classify
from outline.model import Symbol
from outline.ranking.paths import folder_of, is_program, subject_of
from outline.source import read_source
from outline.syntax.api import outline_text

_ARTIFACT = re.compile(
    r"""(?:^|/)(?:\.git|\.nyc_output|\.pytest_cache|test-results|playwright-report|lcov-report)/
    | \.(?:log|lcov|snap|gcov)$ | (?:^|/)(?:\.coverage|lcov\.info|coverage\.(?:xml|json|out))$
    | (?:^|/)(?:coverage|logs?)/.*\.(?:html|json|xml|info|txt|out)$
    | ^coverage/.*\.(?:[cm]?js|css)$""",
    re.VERBOSE,
)
_QUOTED_OR_BREAK = re.compile(
    r"""`[^`]*` | "[^"]*" | \b(?:vs|etc|cf|eg|ie|approx)\.
    | (?P<break>(?<=[A-Za-z0-9)`"]{2})[.!?]\s+(?=[A-Z][a-z\s]))""",
    re.VERBOSE,
)
_NAME = re.compile(r"[\w$]+")


def why_excluded(root: str, path: str, text: str = "") -> str | None:
    """What a file is, if no map may point into it."""
    if _ARTIFACT.search(path) or _is_in_an_output_folder(root, path):
        return "a log, a report or a build artifact"
    found = classify(path, text)
    return f"{found} code" if found in ("generated", "vendored") else None


def _is_in_an_output_folder(root: str, path: str) -> bool:
    """Go and Python also have packages of these names."""
    if not path.startswith(("build/", "logs/")) or path.endswith(".go"):
        return False
    return not os.path.isfile(os.path.join(root, path.partition("/")[0], "__init__.py"))


def sentences(text: str) -> list[str]:
    """One line of prose, split after each sentence. Quotations are not split."""
    breaks = [found for found in _QUOTED_OR_BREAK.finditer(text) if found["break"]]
    starts = [0, *(found.end() for found in breaks)]
    return [text[start:end].strip() for start, end in zip(starts, [*starts[1:], None], strict=True)]


def can_test(symbols: Iterable[Symbol]) -> bool:
    """Test folders also hold build scripts and data, which declare no function."""
    return any(symbol.kind in ("test", "function", "method") for symbol in symbols)


def related_tests(
    root: str, owners: Iterable[tuple[str, str]], paths: Iterable[str], encoding: str | None
) -> Iterator[tuple[str, str, str]]:
    """Those of `paths` that surely test one of `owners`: the test file, the owner's path, its name.

    An owner is a path and a qualified name. The file must use the name and, since names such as
    `run` recur, show that it means this one.
    """
    testable = [(path, _NAME.findall(name)) for path, name in owners if is_program(path)]
    for test in paths if testable else ():
        if classify(test) != "test" or not is_program(test):
            continue
        try:
            text = read_source(f"{root}/{test}", encoding=encoding).text
        except RefusedFile:
            continue
        for path, names in testable:
            if test != path and names and _is_about(test, text, path, names):
                if not why_excluded(root, test, text) and can_test(
                    outline_text(text, path=test).symbols
                ):
                    yield test, path, names[-1]
                break


def _is_about(test: str, text: str, path: str, names: list[str]) -> bool:
    if not mentions(text, names[-1]):
        return False
    if subject_of(test) == subject_of(path):
        return True
    if len(names) > 1:
        return mentions(text, names[-2])
    return folder_of(test) == folder_of(path) or mentions(text, subject_of(path))


def mentions(text: str, name: str) -> bool:
    """Whether `name` stands in `text`, other than as part of a longer word."""
    if name not in text:
        return False
    before = r"(?<!\w)" if re.match(r"\w", name) else ""
    after = r"(?!\w)" if re.search(r"\w$", name) else ""
    return bool(re.search(before + re.escape(name) + after, text))
