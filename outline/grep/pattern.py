"""A pattern in ripgrep's dialect: checked, and rewritten so that either engine reads it alike.

The same pass finds the literals that a match must hold, by which files are ruled out unread.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from outline.errors import OutlineError
from outline.notes import Note, Option, Phrase

MAX_PATTERN_CHARACTERS = 20_000
_MAX_DEPTH = 50
_MAX_REPEATS = 10_000
_SHORTEST_LITERAL = 3
_MAX_GROUPS = 32

_META = "\\.+*?()|[]{}^$#&-~"
_CONTROLS = {"a": "\a", "f": "\f", "t": "\t", "n": "\n", "r": "\r", "v": "\v"}
_ASSERTIONS = {"^": "^", "$": "$", r"\A": "^", r"\z": "$", r"\b": r"\b", r"\B": r"\B"}
_POSIX = "alnum|alpha|ascii|blank|cntrl|digit|graph|lower|print|punct|space|upper|word|xdigit"

Literals = tuple[tuple[str, ...], ...]
"""A match holds every literal of at least one of these groups."""
_ANYTHING: Literals = ((),)
_LITERAL_FORM = Phrase(
    "--fixed-strings (-F) takes the text literally",
    for_tools="set `fixed_strings` to take the text literally",
)


class BadPattern(OutlineError):
    def __init__(self, cause: str, way_out: str = _LITERAL_FORM) -> None:
        super().__init__(Note(f"bad regex: {cause}; ", way_out))
        self.cause = cause


class Pattern(NamedTuple):
    source: str
    ignore_case: bool
    word: bool
    literals: Literals
    """Lower-case ASCII, to be sought in case-folded text. Empty if nothing is certain."""

    def rewritten(self, never: str = "") -> str:
        """In the syntax that Rust's and Python's `regex` share, with `never` out of each class."""
        return _Parser(self.source, never).parse().regex

    def may_match(self, text: str) -> bool:
        if not self.literals:
            return True
        folded = text.casefold()
        return any(all(literal in folded for literal in group) for group in self.literals)


def read_pattern(source: str, *, case_sensitive: bool | None = None, word: bool = False) -> Pattern:
    """With `case_sensitive` None, case is ignored if there are literals and none is a capital."""
    if len(source) > MAX_PATTERN_CHARACTERS:
        limit = f"{MAX_PATTERN_CHARACTERS:,} characters"
        raise OutlineError(f"the pattern is longer than {limit}; search for a part of it")
    parser = _Parser(source, "")
    literals = parser.parse().literals
    if case_sensitive is None:
        case_sensitive = not parser.written or any(map(str.isupper, parser.written))
    return Pattern(source, not case_sensitive, word, literals if all(literals) else ())


def escape(text: str) -> str:
    return "".join(map(_spell, text))


def _spell(character: str) -> str:
    if character in _META:
        return "\\" + character
    return character if character >= " " else f"\\x{ord(character):02x}"


class _Piece(NamedTuple):
    regex: str
    literals: Literals = _ANYTHING
    character: str = ""
    """The one character that the piece matches, if it is a plain literal."""
    repeats: int = 1


def _sequence(pieces: Sequence[_Piece]) -> _Piece:
    # Beyond ASCII, the engines and the index may fold case differently.
    text = "".join(p.character if p.character and p.character.isascii() else "\n" for p in pieces)
    runs = tuple(run for run in text.lower().split("\n") if len(run) >= _SHORTEST_LITERAL)
    literals: Literals = (runs,)
    for piece in pieces:
        if len(literals) * len(piece.literals) <= _MAX_GROUPS:
            literals = tuple(left + right for left in literals for right in piece.literals)
    repeats = max((piece.repeats for piece in pieces), default=1)
    return _Piece("".join(piece.regex for piece in pieces), literals, repeats=repeats)


class _Parser:
    def __init__(self, source: str, never: str) -> None:
        self.source = source
        self.never = escape(never)
        self.position = 0
        self.depth = 0
        self.verbose = False
        self.written: list[str] = []

    def parse(self) -> _Piece:
        piece = self.alternatives()
        if self.position < len(self.source):
            self.fail("`)` closes no group")
        return piece

    def fail(self, cause: str) -> NoReturn:
        raise BadPattern(cause)

    def take(self, expected: str) -> re.Match[str] | None:
        if self.verbose:
            self.take_here(r"(?:\s|#.*)*")
        return self.take_here(expected)

    def take_here(self, expected: str) -> re.Match[str] | None:
        if found := re.compile(expected).match(self.source, self.position):
            self.position = found.end()
        return found

    def descend(self) -> None:
        self.depth += 1
        if self.depth > _MAX_DEPTH:
            self.fail(f"it nests more than {_MAX_DEPTH} deep")

    def alternatives(self) -> _Piece:
        branches = [self.branch()]
        while self.take(r"\|"):
            branches.append(self.branch())
        literals = tuple(group for branch in branches for group in branch.literals)
        regex = "|".join(branch.regex for branch in branches)
        repeats = max(branch.repeats for branch in branches)
        return _Piece(regex, literals if all(literals) else _ANYTHING, repeats=repeats)

    def branch(self) -> _Piece:
        pieces = []
        while not self.take(r"(?=[|)]|\Z)"):
            if flags := self.take(r"\(\?([imsUux]*)(?:-([imsUux]+))?(?<!\?)\)"):
                switch = self.apply_flags(flags)
                pieces.append(_Piece(f"(?{switch})" if switch else ""))
            else:
                pieces.append(self.repeated(self.atom()))
        return _sequence(pieces)

    def apply_flags(self, flags: re.Match[str]) -> str:
        """What the engines must be told. `m`, `s` and `U` do not change which lines match."""
        on, off = flags[1], flags[2] or ""
        if "u" in off:
            self.fail("the flag `-u` is not supported")
        self.verbose = "x" in on or (self.verbose and "x" not in off)
        return "i" if "i" in on else "-i" if "i" in off else ""

    def repeated(self, piece: _Piece) -> _Piece:
        outer_depth = self.depth
        while count := self.take(r"([*+?]|\{ *([0-9]{1,9}) *(?:, *([0-9]{0,9}) *)?\})\??"):
            self.descend()
            least = int(count[2] or count[1] == "+")
            most = int(count[3] or least)
            if most < least:
                self.fail(f"`{count[1]}` counts backwards")
            repeats = piece.repeats * max(most, 1)
            if repeats > _MAX_REPEATS:
                self.fail(f"it repeats a part more than {_MAX_REPEATS:,} times")
            regex = f"(?:{piece.regex}){count[0].replace(' ', '')}"
            piece = _Piece(regex, piece.literals if least else _ANYTHING, repeats=repeats)
        self.depth = outer_depth
        return piece

    def atom(self) -> _Piece:
        if self.take(r"\("):
            return self.group()
        if stray := self.take(r"[*+?{]"):
            self.fail(f"`{stray[0]}` repeats nothing, or has no valid count")
        if assertion := self.take(r"[$^]|\\[AzbB]"):
            return _Piece(_ASSERTIONS[assertion[0]])
        if self.take(r"\."):
            return _Piece(f"[^{self.never}]" if self.never else ".")
        if members := self.character_class():
            return _Piece(self.without_never(members))
        character = self.character()
        if character in "\r\n":
            way_out = Note("search for one line, with ", Option("--context"))
            raise BadPattern("a match cannot span lines", way_out)
        return _Piece(_spell(character), character=character)

    def without_never(self, members: str) -> str:
        if not self.never or members in (r"\w", r"\d"):
            return members
        if "[" in members[1:]:  # Nested once more, Python's sets go wrong when case is ignored.
            return f"(?![{self.never}]){members}"
        return f"[{members}--[{self.never}]]"

    def group(self) -> _Piece:
        self.descend()
        outer_verbose, switch = self.verbose, ""
        if flags := self.take_here(r"\?([imsUux]*)(?:-([imsUux]+))?:"):
            switch = self.apply_flags(flags)
        elif self.take_here(r"\?<?[=!]"):
            self.fail("look-around is not supported")
        elif not self.take_here(r"\?P?<[^\W\d][\w.\[\]]*>") and self.take_here(r"\?"):
            self.fail("`(?` starts no known kind of group")
        inner = self.alternatives()
        if not self.take(r"\)"):
            self.fail("`(` is not closed")
        self.verbose = outer_verbose
        self.depth -= 1
        return inner._replace(regex=f"(?{switch}:{inner.regex})")

    def character_class(self) -> str | None:
        if named := self.take(r"\\[dDsSwW]|\\[pP](?:[A-Za-z]|\{[\w :=.-]+\})"):
            return named[0]
        if not (opening := self.take(r"\[\^?")):
            return None
        self.descend()
        members = [self.member()]
        while not self.take(r"\]"):
            operator = self.take(r"(?:&&|--|~~)(?!\])")
            members.append(operator[0] if operator else self.member())
        self.depth -= 1
        return f"{opening[0]}{''.join(members)}]"

    def member(self) -> str:
        if self.take(r"\Z"):
            self.fail("`[` is not closed")
        if posix := self.take(rf"\[:(\^?)({_POSIX}):\]"):
            return rf"[{posix[1]}[:{posix[2]}:]&&\x00-\x7f]"
        if nested := self.character_class():
            return nested
        first = self.character()
        if not self.take(r"-(?![\]-]|\Z)"):
            return _spell(first)
        last = self.character()
        if last < first:
            self.fail(f"the range `{first}-{last}` runs backwards")
        return f"{_spell(first)}-{_spell(last)}"

    def character(self) -> str:
        hexadecimal = r"\\(?:[xuU]\{(\w{1,8})\}|x(\w{2})|u(\w{4})|U(\w{8}))"
        if number := self.take(hexadecimal):
            try:
                character = chr(int(number[number.lastindex or 0], 16))
            except (ValueError, OverflowError):
                self.fail(f"`{number[0]}` is not a character")
        elif escaped := self.take(r"(?s)\\(.?)"):
            character = _CONTROLS.get(escaped[1], escaped[1])
            if character.isdigit():
                self.fail("back-references are not supported")
            if character.isalpha() or character in "<>":
                self.fail(f"`{escaped[0]}` is not a known escape")
        elif plain := self.take(r"(?s)."):
            character = plain[0]
        else:
            self.fail("it ends too early")
        if "\ud800" <= character <= "\udfff":
            raise BadPattern("it is not valid UTF-8", "give it in UTF-8, and files' --encoding")
        self.written.append(character)
        return character
