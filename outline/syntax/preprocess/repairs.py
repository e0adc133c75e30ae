"""Hiding from a grammar what it cannot read. Every offset and line stays as it was."""

from outline.languages.language import Language, Repair
from outline.syntax.findings import Range
from outline.syntax.preprocess.timed_patterns import scan

_TO_SPACES = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))
_TO_LETTERS = bytes(byte if byte == ord("\n") else ord("x") for byte in range(256))
# Patterns work on bytes, where `\w` is ASCII only; so they see other bytes as a letter.
_TO_ASCII = bytes(byte if byte < 128 else ord("x") for byte in range(256))


def blank(text: bytes | bytearray) -> bytes | bytearray:
    return text.translate(_TO_SPACES)


def ascii_view(data: bytes) -> bytes:
    return data if data.isascii() else data.translate(_TO_ASCII)


def repair(data: bytes, repairs: list[Repair], attached: list[Range]) -> bytes:
    """Apply each repair in turn. Those that belong to the next declaration go to `attached`."""
    view = ascii_view(data)
    for pattern, groups, replacement, attach, fill in repairs:
        hidden = [
            (start, end)
            for match in scan(pattern, view)
            for start, end in map(match.span, groups)
            if start < end
        ]
        if hidden:
            data = overwrite(data, hidden, replacement, fill=fill)
            view = ascii_view(data)
            if attach:
                attached += hidden
    return data


def skim(language: Language, data: bytes) -> tuple[bytes, list[Range]]:
    """The text without the code that declares nothing, and where that was."""
    if language.skim is None:
        return data, []
    matches = scan(language.skim.pattern, ascii_view(data))
    skimmed = [match.span(match.lastindex) for match in matches if match.lastindex]
    return overwrite(data, skimmed), skimmed


def overwrite(
    data: bytes, ranges: list[Range], replacement: bytes = b"", *, fill: bool = False
) -> bytes:
    """Blank each range, and start it with as much of `replacement` as fits on its first line."""
    result = bytearray(data)
    for start, end in ranges:
        spaces = data[start:end].translate(_TO_LETTERS if fill else _TO_SPACES)
        if replacement:
            room = min(len(replacement), len(spaces.partition(b"\n")[0]))
            spaces = replacement[:room] + spaces[room:]
        result[start:end] = spaces
    return bytes(result)


def lexical_ranges(language: Language, data: bytes) -> tuple[list[Range], list[Range]]:
    """The comments and the strings, found without a parser."""
    comments: list[Range] = []
    strings: list[Range] = []
    for match in scan(language.lexer, data) if language.lexer else ():
        if match.end() > match.start():
            is_comment = (match.lastgroup or "").startswith("comment")
            (comments if is_comment else strings).append(match.span())
    return comments, strings


def without_interpolations(language: Language, data: bytes, strings: list[Range]) -> list[Range]:
    """The parts of the strings that are text, and not code such as `${total}`."""
    if language.interpolation is None:
        return strings
    parts = []
    for start, end in strings:
        if data.startswith(b'"', start):
            for code in language.interpolation.finditer(data, start, end):
                parts.append((start, code.start()))
                start = code.end()
        parts.append((start, end))
    return parts
