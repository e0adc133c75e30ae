"""Checking a map's fields against the shipped schema, in words that say what to correct."""

import functools
import json
import re
from collections.abc import Iterator
from typing import Any

from outline.scout.contract import SCHEMA_PATH

_TYPES = {"object": dict, "array": list, "string": str, "integer": int}


@functools.cache
def schema() -> dict[str, Any]:
    with open(SCHEMA_PATH, encoding="utf-8") as file:
        loaded: dict[str, Any] = json.load(file)
    return loaded


def shape_defects(value: Any, rule: dict[str, Any], where: str = "") -> Iterator[str]:
    """How `value` breaks `rule`. Conditions between fields are left to the caller."""
    label = where or "the map"
    if "enum" in rule:
        if value not in rule["enum"]:
            yield f"{label} must be {' or '.join(rule['enum'])}, not {shown(value)}"
    elif type(value) is not _TYPES[rule["type"]]:
        yield f"{label} must be a JSON {rule['type']}, not {shown(value)}"
    elif isinstance(value, dict):
        yield from (f"{label} lacks `{key}`" for key in rule["required"] if key not in value)
        for key, field in value.items():
            if key in rule["properties"]:
                yield from shape_defects(
                    field, rule["properties"][key], f"{where}.{key}".strip(".")
                )
            else:
                yield f"{label} has the unknown field {shown(key)}; remove it"
    elif isinstance(value, list):
        if len(value) < rule.get("minItems", 0):
            yield f"{label} has {len(value)} entries; it needs at least {rule['minItems']}"
        most = rule.get("maxItems", len(value))
        if len(value) > most:
            yield f"{label} has {len(value)} entries; at most {most} are allowed"
        for index, entry in enumerate(value[:most]):
            yield from shape_defects(entry, rule["items"], f"{where}[{index}]")
    elif isinstance(value, int):
        if value < rule["minimum"]:
            yield f"{label} must be {rule['minimum']} or more, not {value}"
    else:
        yield from _text_defects(str(value), rule, label)


def _text_defects(text: str, rule: dict[str, Any], label: str) -> Iterator[str]:
    if len(text) > rule.get("maxLength", len(text)):
        yield f"{label} has {len(text)} characters; at most {rule['maxLength']} are allowed"
    # In JSON Schema, `$` does not match before a final newline.
    elif not re.search(rule["pattern"].replace("$", r"\Z"), text):
        yield f"{label} must be {rule['description']}, not {shown(text)}"


def shown(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 120 else text[:119] + "…"
