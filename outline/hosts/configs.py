"""Editing other programs' configuration files, keeping all that is not ours."""

import codecs
import contextlib
import json
import os
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from outline import jsonc
from outline.errors import OutlineError
from outline.storage import replace_file

Part = TypeVar("Part", dict[str, Any], list[Any])


class Unusable(ValueError):
    """A file that parses, but cannot take the change."""


class FileEdit(NamedTuple):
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


def edit_text(path: str, what: str, change: Callable[[str], str]) -> FileEdit:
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
        return FileEdit(path, what, old, old)
    if old is not None and not os.access(path, os.W_OK):
        raise OutlineError(f"{path} is read-only; nothing was changed")
    if after.strip() in ("", "{}") and not os.path.islink(path):
        return FileEdit(path, what, old, None)
    mark = codecs.BOM_UTF8 if old and old.startswith(codecs.BOM_UTF8) else b""
    after = after.replace("\n", "\r\n") if old and b"\r\n" in old else after
    # A lone surrogate came from an escape, and becomes that escape again.
    return FileEdit(path, what, old, mark + after.encode(errors="backslashreplace"))


def _read(path: str) -> bytes | None:
    with contextlib.suppress(FileNotFoundError), open(path, "rb") as file:
        return file.read()
    return None


def edit_json(
    path: str, what: str, change: Callable[[dict[str, Any]], None], *, comments: bool = False
) -> FileEdit:
    """`comments` says that the host accepts them in this file, and trailing commas too."""
    loads = jsonc.loads if comments else json.loads

    def rewrite(text: str) -> str:
        document = text
        if jsonc.is_empty(text):
            document += "{}\n" if text.endswith("\n") or not text else "\n{}\n"
        try:
            before, config = loads(document), loads(document)
        except json.JSONDecodeError as error:
            raise Unusable(f"it is not valid JSON ({error})") from None
        if not isinstance(config, dict):
            raise Unusable("it holds no JSON object")
        change(config)
        if config == before:
            return text
        if loads(document := jsonc.rewritten(document, before, config)) != config:
            raise Unusable("a key is written twice in it")
        return document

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


def edit_toml(
    path: str, what: str, table: tuple[str, str], change: Callable[[Any], Any]
) -> FileEdit:
    """`change(entry)` gives the table's new content, and drops no key. None is no table."""
    from outline.hosts import toml_tables

    group, name = table

    def rewrite(text: str) -> str:
        expected = toml_tables.loads(text)
        if not isinstance(entries := expected.setdefault(group, {}), dict):
            raise Unusable(f"`{group}` is not a table")
        old = entries.pop(name, None)
        if (new := change(old)) == old:
            return text
        if new is None:
            text = toml_tables.removed(text, group, name)
        else:
            write = toml_tables.added if old is None else toml_tables.updated
            text, entries[name] = write(text, group, name, new), new
        if {group: {}} | toml_tables.loads(text) != expected:
            raise Unusable(f"`{group}` is not written as [{group}.NAME] tables")
        return text

    return edit_text(path, what, rewrite)
