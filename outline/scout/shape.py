"""Checking a map's fields against the shipped schema, in words that say what to correct."""

import functools
import json
from collections.abc import Iterator
from typing import Any

from outline.schema import Violation, shown, violations
from outline.scout.contract import SCHEMA_PATH


@functools.cache
def schema() -> dict[str, Any]:
    with open(SCHEMA_PATH, encoding="utf-8") as file:
        loaded: dict[str, Any] = json.load(file)
    return loaded


def shape_defects(value: Any, rule: dict[str, Any], where: str = "") -> Iterator[str]:
    """How `value` breaks `rule`."""
    return map(_defect, violations(value, rule, where))


def _defect(violation: Violation) -> str:
    keyword, where, rule, value = violation
    label = where or "the map"
    match keyword:
        case "required":
            return f"{label} lacks `{value}`"
        case "additionalProperties":
            return f"{label} has the unknown field {shown(value)}; remove it"
        case "minItems":
            return f"{label} has {len(value)} entries; it needs at least {rule[keyword]}"
        case "maxItems":
            return f"{label} has {len(value)} entries; at most {rule[keyword]} are allowed"
        case "maxLength":
            return f"{label} has {len(value)} characters; at most {rule[keyword]} are allowed"
        case "minimum":
            return f"{label} must be {rule[keyword]} or more, not {value}"
        case "enum":
            expected = " or ".join(rule[keyword])
        case "type":
            expected = f"a JSON {rule[keyword]}"
        case _:
            expected = rule["description"]
    return f"{label} must be {expected}, not {shown(value)}"
