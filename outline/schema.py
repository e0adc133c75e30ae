"""Checking a value against the part of JSON Schema that we use. Callers word what is found."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

_TYPES = {"object": dict, "array": list, "string": str, "integer": int, "boolean": bool}


class Violation(NamedTuple):
    keyword: str
    """The schema's keyword that is not met, such as `maxItems`."""
    where: str
    """The place of the value, such as `targets[0].path`; empty for the whole."""
    rule: dict[str, Any]
    value: Any
    """For `required` and `additionalProperties`, the key at fault."""


def violations(value: Any, rule: dict[str, Any], where: str = "") -> Iterator[Violation]:
    """How `value` breaks `rule`. Conditions between fields are left to the caller."""

    def broken(keyword: str, culprit: Any = value) -> Violation:
        return Violation(keyword, where, rule, culprit)

    if "enum" in rule:
        if value not in rule["enum"]:
            yield broken("enum")
    elif not _has_type(value, rule["type"]):
        yield broken("type")
    elif isinstance(value, dict):
        yield from (broken("required", key) for key in rule.get("required", ()) if key not in value)
        for key, field in value.items():
            if key in rule["properties"]:
                yield from violations(field, rule["properties"][key], f"{where}.{key}".strip("."))
            else:
                yield broken("additionalProperties", key)
    elif isinstance(value, list):
        most = rule.get("maxItems", len(value))
        if len(value) < rule.get("minItems", 0):
            yield broken("minItems")
        if len(value) > most:
            yield broken("maxItems")
        for index, entry in enumerate(value[:most]):
            yield from violations(entry, rule["items"], f"{where}[{index}]")
    elif isinstance(value, int):
        if value < rule.get("minimum", value):
            yield broken("minimum")
        if value > rule.get("maximum", value):
            yield broken("maximum")
    elif len(value) > rule.get("maxLength", len(value)):
        yield broken("maxLength")
    # In JSON Schema, `$` does not match before a final newline.
    elif not re.search(rule.get("pattern", "").replace("$", r"\Z"), value):
        yield broken("pattern")


def shown(value: object) -> str:
    """A value as a message quotes it."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 120 else text[:119] + "…"


def _has_type(value: object, name: str) -> bool:
    return isinstance(value, _TYPES[name]) and isinstance(value, bool) == (name == "boolean")
