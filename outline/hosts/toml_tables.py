"""Adding, updating and removing one `[group.name]` table, with tomlkit.

To tomlkit, the comments above a header belong to the table before it. To a reader they describe the
table that follows, so they are kept next to that one.
"""

import itertools
import re
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Comment, InlineTable, Item, Table, Whitespace

_REMOVED = "\0"
"""Marks where a table stood. TOML allows this character nowhere."""


def loads(text: str) -> dict[str, Any]:
    try:
        return tomlkit.parse(text).unwrap()
    except TOMLKitError as error:
        raise ValueError(f"it is not valid TOML ({error})") from None


def added(text: str, group: str, name: str, entry: dict[str, Any]) -> str:
    document = tomlkit.parse(text)
    if isinstance(entries := document.get(group), InlineTable):
        entries[name] = entry
        return document.as_string()
    gap = "" if not text else "\n" if text.endswith("\n") else "\n\n"
    return text + gap + tomlkit.dumps({group: {name: entry}})


def updated(text: str, group: str, name: str, entry: dict[str, Any]) -> str:
    document: Any = tomlkit.parse(text)
    table = document[group][name]
    ending = _take_ending(table) if isinstance(table, Table) else ""
    for key, value in entry.items():
        old = table.get(key)
        if isinstance(old, list) and value[: len(old)] == old:
            old.extend(value[len(old) :])  # This keeps the array's comments.
        elif old != value:
            table[key] = value
    if ending:
        _last_body(table).append((None, Whitespace(ending)))
    return str(document.as_string())


def removed(text: str, group: str, name: str) -> str:
    document: Any = tomlkit.parse(text)
    # A table and its sub-tables may be written in several places.
    parts = [part for key, part in document.body if key == group and isinstance(part, Table)]
    for body in (part.value.body for part in parts):
        for at, (key, table) in enumerate(body):
            if key == name and isinstance(table, Table):
                body[at] = (None, Whitespace(_REMOVED + _take_ending(table)))
    if _REMOVED not in document.as_string():
        del document[group][name]
    return re.sub(rf"(^\n)?{_REMOVED}", "", document.as_string(), flags=re.MULTILINE)


def _take_ending(table: Table) -> str:
    """Cut off the comments and blank lines that end a table, and return them."""
    body = _last_body(table)
    items = (item for _, item in reversed(body))
    ending = list(itertools.takewhile(lambda item: isinstance(item, Comment | Whitespace), items))
    del body[len(body) - len(ending) :]
    return "".join(item.as_string() for item in reversed(ending))


def _last_body(table: Table) -> list[tuple[Any, Item]]:
    body = table.value.body
    key, last = body[-1] if body else (None, None)
    return _last_body(last) if isinstance(last, Table) and key and not key.is_dotted() else body
