"""The contract's rules that the scout obeys and `verify` checks, so that they cannot disagree."""

import os
import re

from outline.files.classes import classify, unbuilt_path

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


def why_excluded(root: str, path: str, text: str = "") -> str | None:
    """What a file is, if no map may point into it."""
    path = unbuilt_path(root, path)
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


def mentions(text: str, name: str) -> bool:
    """Whether `name` stands in `text`, other than as part of a longer word."""
    if name not in text:
        return False
    before = r"(?<!\w)" if re.match(r"\w", name) else ""
    after = r"(?!\w)" if re.search(r"\w$", name) else ""
    return bool(re.search(before + re.escape(name) + after, text))
