"""Editing other programs' configuration files, keeping all that is not ours."""

import codecs
import contextlib
import json
import os
import re
import tomllib
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from outline.errors import OutlineError
from outline.storage import replace_file

Part = TypeVar("Part", dict[str, Any], list[Any])


class Unusable(ValueError):
    """A file that parses, but cannot take the change."""


class Edit(NamedTuple):
    path: str
    what: str
    old: bytes | None
    new: bytes | None
    """None is no file."""

    def apply(self) -> None:
        if self.new == self.old:
            return
        if self.new is None:
            os.remove(self.path)
            return
        os.makedirs(os.path.dirname(os.path.realpath(self.path)), exist_ok=True)
        replace_file(self.path, self.new)


def edit_text(path: str, what: str, change: Callable[[str], str]) -> Edit:
    """`change` gets and gives text with LF and no BOM. A file that it empties is removed."""
    try:
        old = _read(path)
        before = (old or b"").decode("utf-8-sig").replace("\r\n", "\n")
        after = change(before)
    except OSError as error:
        raise OutlineError(f"cannot read {path}: {error.strerror}; nothing was changed") from None
    except (ValueError, RecursionError) as error:
        cause = "it is not UTF-8" if isinstance(error, UnicodeError) else error
        message = f"cannot edit {path}: {cause}; nothing was changed, so correct it and try again"
        raise OutlineError(message) from None
    if after == before:
        return Edit(path, what, old, old)
    if old is not None and not os.access(path, os.W_OK):
        raise OutlineError(f"{path} is read-only; nothing was changed")
    if after.strip() in ("", "{}") and not os.path.islink(path):
        return Edit(path, what, old, None)
    mark = codecs.BOM_UTF8 if old and old.startswith(codecs.BOM_UTF8) else b""
    after = after.replace("\n", "\r\n") if old and b"\r\n" in old else after
    # A lone surrogate came from an escape, and becomes that escape again.
    return Edit(path, what, old, mark + after.encode(errors="backslashreplace"))


def _read(path: str) -> bytes | None:
    with contextlib.suppress(FileNotFoundError), open(path, "rb") as file:
        return file.read()
    return None


def edit_json(path: str, what: str, change: Callable[[dict[str, Any]], None]) -> Edit:
    def rewrite(text: str) -> str:
        try:
            before, config = (json.loads(text if text.strip() else "{}") for _ in range(2))
        except json.JSONDecodeError as error:
            raise Unusable(f"it is not valid JSON ({error})") from None
        if not isinstance(config, dict):
            raise Unusable("it holds no JSON object")
        change(config)
        if config == before:
            return text
        indent = re.search(r"^[ \t]+", text, re.MULTILINE)
        step = indent[0] if indent else 2
        written = json.dumps(config, indent=step, ensure_ascii=False, allow_nan=False)
        return written + "\n" * (text.endswith("\n") or not text)

    return edit_text(path, what, rewrite)


def edit_part(
    parent: dict[str, Any], key: str, kind: type[Part], change: Callable[[Part], None]
) -> None:
    """Change an object or array in place. It is made when needed, and dropped once emptied."""
    part = parent.get(key, kind())
    if not isinstance(part, kind):
        raise Unusable(f"`{key}` is not {'an object' if kind is dict else 'an array'}")
    had_entries = bool(part)
    change(part)
    if part:
        parent[key] = part
    elif had_entries:
        del parent[key]


def edit_toml(path: str, what: str, table: tuple[str, str], change: Callable[[Any], Any]) -> Edit:
    """`change(entry)` gives the table's new content. None is no table.

    Only that table's lines are rewritten, so the comments and layout of the rest stay.
    """

    def rewrite(text: str) -> str:
        try:
            config = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise Unusable(f"it is not valid TOML ({error})") from None
        if not isinstance(entries := config.setdefault(table[0], {}), dict):
            raise Unusable(f"`{table[0]}` is not a table")
        old = entries.pop(table[1], None)
        if (new := change(old)) == old:
            return text
        text = _with_table(text, table, old, new)
        entries |= {} if new is None else {table[1]: new}
        with contextlib.suppress(tomllib.TOMLDecodeError):
            if {table[0]: {}} | tomllib.loads(text) == config:
                return text
        raise Unusable(f"`{table[0]}` is not written as [{table[0]}.NAME] tables")

    return edit_text(path, what, rewrite)


def _with_table(text: str, table: tuple[str, str], old: Any, new: Any) -> str:
    if old is None:
        gap = "" if not text else "\n" if text.endswith("\n") else "\n\n"
        return f"{text}{gap}[{'.'.join(table)}]\n" + "".join(_pair(key, new) for key in new)
    name = r"\.".join(rf"""[ \t]*["']?{part}["']?[ \t]*""" for part in table)
    # The comments and blank lines that end a table belong to what follows it.
    own_line = r"(?:[ \t]*(?:#.*)?\n)*[ \t]*[^\s#\[].*\n?"
    section = re.compile(rf"(?:^\n)?^[ \t]*\[{name}(\..*)?\].*\n?(?:{own_line})*", re.MULTILINE)
    if new is None:
        return section.sub("", text)

    def updated(found: re.Match[str]) -> str:
        lines = found[0].splitlines(keepends=True)
        changed = {key for key in new if new[key] != old.get(key) and not found[1]}
        keys = (line.partition("=")[0].strip() for line in lines)
        pairs = zip(keys, lines, strict=True)
        return "".join(_pair(key, new) if key in changed else line for key, line in pairs)

    return section.sub(updated, text)


def _pair(key: str, entry: dict[str, Any]) -> str:
    """JSON's strings, numbers and arrays are TOML's too."""
    return f"{key} = {json.dumps(entry[key], ensure_ascii=False)}\n"
