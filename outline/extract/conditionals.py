"""Flattening `#if` directives, so that the code of their branches parses as one text."""

from outline.extract.findings import Range
from outline.extract.repairs import lexical_ranges, overwrite
from outline.languages.language import Language


def flatten(language: Language, data: bytes) -> bytes:
    """Blank the directives and the branches that are never compiled.

    Branches that each hold whole statements all stay. Of those that hold alternative parts of
    one statement, such as two openings of a block, only the first does.
    """
    if language.conditionals is None:
        return data
    hidden: list[Range] = []
    open_groups: list[tuple[list[Range], int, bool]] = []
    for directive in language.conditionals.finditer(data):
        hidden.append(directive.span())
        role = directive.lastgroup
        branches: list[Range] = []
        if role in ("branch", "close"):
            if not open_groups:
                continue
            branches, start, is_dead = open_groups.pop()
            (hidden if is_dead else branches).append((start, directive.start()))
        if role in ("open", "dead", "branch"):
            open_groups.append((branches, directive.end(), role == "dead"))
        elif len(branches) > 1 and not all(_is_whole(language, data[a:b]) for a, b in branches):
            hidden += branches[1:]
    return overwrite(data, hidden) if hidden else data


def _is_whole(language: Language, branch: bytes) -> bool:
    comments, strings = lexical_ranges(language, branch)
    code = overwrite(branch, comments + strings)
    return code.count(b"{") == code.count(b"}") and code.count(b"(") == code.count(b")")
