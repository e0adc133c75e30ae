"""Names inside a format string, which no grammar reads as such: `total` in `"{total:>8}"`."""

import re

from outline.languages.language import Language
from outline.syntax.findings import Range


def placeholders(language: Language, data: bytes, string: Range) -> list[Range]:
    pattern = re.compile(language.names.placeholders.encode())
    return [each.span(each.lastindex) for each in pattern.finditer(data, *string) if each.lastindex]
