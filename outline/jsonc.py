"""JSON with comments and trailing commas: reading it, and changing it so that its layout stays."""

import json
import re
from typing import Any, NamedTuple

_STRING = r'"(?:[^"\\]|\\.)*+"'
_STRING_OR_COMMENT = re.compile(rf"{_STRING}|(//[^\n]*|/\*.*?\*/)", re.DOTALL)
_STRING_OR_TRAILING_COMMA = re.compile(rf"{_STRING}|(,)(?=\s*[\]}}])")
_SEPARATORS = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder()

_Path = tuple[str | int, ...]


class _Member(NamedTuple):
    """The offsets of an object's member, or of an array's item."""

    start: int
    value_start: int
    end: int


def loads(text: str) -> Any:
    return json.loads(_plain(text))


def is_empty(text: str) -> bool:
    """Whether it has no value at all, as a new file or one of comments alone."""
    return not _blanked(_STRING_OR_COMMENT, text).strip()


def rewritten(text: str, old: Any, new: Any, path: _Path = ()) -> str:
    """`text` with `new` where it has `old`, at `path`. Only what differs is touched."""
    if old == new:
        return text
    if isinstance(old, dict) and isinstance(new, dict):
        for key in new:
            if key in old:
                text = rewritten(text, old[key], new[key], (*path, key))
            else:
                text = _Document(text).with_member(path, key, new[key])
        for key in old.keys() - new.keys():
            text = _Document(text).without((*path, key))
        return text
    if isinstance(old, list) and isinstance(new, list):
        old = list(old)
        while len(old) > len(new):
            gone = next((at for at, item in enumerate(new) if item != old[at]), len(new))
            text = _Document(text).without((*path, gone))
            del old[gone]
        for at, item in enumerate(new):
            if at < len(old):
                text = rewritten(text, old[at], item, (*path, at))
            else:
                text = _Document(text).with_member(path, None, item)
        return text
    return _Document(text).with_value(path, new)


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda found: re.sub(".", " ", found[1]) if found[1] else found[0], text)


def _plain(text: str) -> str:
    """Strict JSON with the same offsets."""
    return _blanked(_STRING_OR_TRAILING_COMMA, _blanked(_STRING_OR_COMMENT, text))


class _Document:
    def __init__(self, text: str) -> None:
        self._text = text
        self._code = _blanked(_STRING_OR_COMMENT, text)
        self._plain = _blanked(_STRING_OR_TRAILING_COMMA, self._code)
        indent = re.search(r'^[ \t]+(?=")', text, re.MULTILINE)
        self._step = indent[0] if indent else "  "

    def with_value(self, path: _Path, value: Any) -> str:
        _, start, end = self._find(path)
        return self._text[:start] + json.dumps(value, ensure_ascii=False) + self._text[end:]

    def with_member(self, path: _Path, key: str | None, value: Any) -> str:
        """Adds at the end of an object or, with no key, of an array."""
        text, (_, start, end) = self._text, self._find(path)
        members = list(self._members(start).values())
        label = "" if key is None else f"{json.dumps(key)}: "
        closing = end - 1
        at = len(text[:closing].rstrip())  # After any comment that follows the last member.
        if members and "\n" not in text[start:end]:
            added = " " + label + json.dumps(value, ensure_ascii=False)
        else:
            margin = (
                self._margin(members[-1].start) if members else self._margin(start) + self._step
            )
            written = json.dumps(value, indent=self._step, ensure_ascii=False)
            added = f"\n{label}{written}".replace("\n", f"\n{margin}")
        if not members:
            ending = "" if "\n" in text[at:closing] else "\n" + self._margin(start)
            return text[:at] + added + ending + text[at:]
        last = members[-1].end
        if "," in self._code[last:closing]:
            return f"{text[:at]}{added},{text[at:]}"
        return f"{text[:last]},{text[last:at]}{added}{text[at:]}"

    def without(self, path: _Path) -> str:
        """Comments inside the member stay, each on a line of its own."""
        text, code, (start, _, end) = self._text, self._code, self._find(path)
        before, after = len(code[:start].rstrip()), len(code) - len(code[end:].lstrip())
        head, tail = text[:start], text[end:]
        if code[after] == ",":
            tail = text[end:after] + text[after + 1 :]
        elif code[before - 1] == ",":
            head = text[: before - 1] + text[before:start]
        comments = filter(None, _STRING_OR_COMMENT.findall(text, start, end))
        head += "".join(f"{comment}\n{self._margin(start)}" for comment in comments)
        if head.rstrip()[-1] + tail.lstrip()[0] in ("{}", "[]") and len(head.rstrip()) == before:
            return head.rstrip() + tail.lstrip()
        if "\n" in head[len(head.rstrip()) :] and not tail.lstrip(" \t").startswith("\n"):
            return head + tail.lstrip(" ")  # Joining the lines could put code into a comment.
        return head.rstrip() + tail

    def _find(self, path: _Path) -> _Member:
        start = self._skip(0)
        member = _Member(start, start, len(self._plain.rstrip()))
        for step in path:
            member = self._members(member.value_start)[step]
        return member

    def _members(self, opening: int) -> dict[str | int, _Member]:
        members: dict[str | int, _Member] = {}
        at = self._skip(opening + 1)
        while self._plain[at] not in "]}":
            start, key = at, len(members)
            if self._plain[opening] == "{":
                key, at = _DECODER.raw_decode(self._plain, at)
                at = self._skip(at)
            members[key] = _Member(start, at, _DECODER.raw_decode(self._plain, at)[1])
            at = self._skip(members[key].end)
        return members

    def _skip(self, at: int) -> int:
        separators = _SEPARATORS.match(self._plain, at)
        return separators.end() if separators else at

    def _margin(self, at: int) -> str:
        line = self._text[self._text.rfind("\n", 0, at) + 1 : at]
        return line[: len(line) - len(line.lstrip())]
