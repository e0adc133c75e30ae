"""Building schemas, and checking arguments against the part of JSON Schema that inputs use."""

from collections.abc import Mapping, Sequence
from typing import Any

from outline.errors import OutlineError
from outline.options import Count, Number, Parameter, Switch
from outline.schema import Violation, shown, violations
from outline.settings import check_range
from outline.tools.tool import Schema, Tool


def text(description: str = "", **rules: Any) -> Schema:
    return _typed("string", description, rules)


def choice(values: Sequence[str], description: str = "") -> Schema:
    return text(description, enum=list(values))


def flag(description: str = "") -> Schema:
    return _typed("boolean", description, {})


def number(description: str = "", **rules: int) -> Schema:
    return _typed("integer", description, rules)


def array(items: Schema, description: str = "", **rules: int) -> Schema:
    return _typed("array", description, {"items": items, **rules})


def schema_of(option: Parameter, **rules: Any) -> Schema:
    """A command's option as a tool's parameter."""
    if isinstance(option, Switch):
        return flag(option.for_tools)
    if isinstance(option, Count):
        default = option.default if isinstance(option, Number) else None
        stated = {"maximum": option.highest, "default": default}
        rules = {key: value for key, value in stated.items() if value} | rules
        return number(option.for_tools, minimum=option.lowest, **rules)
    if option.choices:
        return choice(option.choices, option.for_tools)
    return text(option.for_tools, **rules)


def nullable(schema: Schema) -> Schema:
    return {"anyOf": [schema, {"type": "null"}]}


def parameters(*required: str, **properties: Schema) -> Schema:
    needed = {"required": list(required)} if required else {}
    return {"type": "object", "properties": properties, **needed, "additionalProperties": False}


def record(*optional: str, **properties: Schema) -> Schema:
    """An object in a result. It stays open, so that a later release can add keys."""
    required = [key for key in properties if key not in optional]
    return {"type": "object", "properties": properties, "required": required}


def _typed(name: str, description: str, rules: Mapping[str, Any]) -> Schema:
    return {"type": name, **rules, **({"description": description} if description else {})}


def checked_arguments(tool: Tool, arguments: object) -> dict[str, Any]:
    """The arguments that were given. Null means not given, as strict models write it."""
    if not isinstance(arguments, Mapping):
        raise OutlineError(f"{tool.name} takes an object of arguments, not {shown(arguments)}")
    schema = tool.input_schema
    rules = schema["properties"]
    given = {
        key: _as_meant(value, rules.get(key, {}))
        for key, value in arguments.items()
        if value is not None or key not in rules
    }
    # A misspelt parameter explains a missing one, so that comes last.
    for found in sorted(violations(given, schema), key=lambda found: found.keyword == "required"):
        _refuse(tool.name, found)
    for key, value in given.items():
        name, items = (f"each of {key}", value) if isinstance(value, list) else (key, [value])
        if not all(_is_text(item) for item in items if isinstance(item, str)):
            raise OutlineError(f"{name} holds a NUL or half of a surrogate pair; remove it")
    return given


def _as_meant(value: Any, rule: Schema) -> Any:
    """Models write 2.0 for 2, and a lone string for a list of one."""
    if rule.get("type") == "integer" and isinstance(value, float) and value.is_integer():
        return int(value)
    if rule.get("type") == "array" and isinstance(value, str | tuple):
        return [value] if isinstance(value, str) else list(value)
    return value


def _refuse(tool: str, violation: Violation) -> None:
    """Too long a text passes, as the tool itself says more about that."""
    keyword, where, rule, value = violation
    name = f"each of {where.partition('[')[0]}" if "[" in where else where
    if keyword == "required":
        raise OutlineError(f"{tool} needs the parameter {value}")
    if keyword == "additionalProperties":
        known = ", ".join(rule["properties"])
        raise OutlineError(f"{tool} has no parameter {shown(value)}; it takes {known}")
    if rule["type"] == "integer":
        check_range(name, value, rule["minimum"], rule.get("maximum"))
    if keyword in ("minItems", "maxItems"):
        least, most = rule.get("minItems", 0), rule["maxItems"]
        raise OutlineError(f"{name} must have from {least} to {most} items, not {len(value)}")
    if keyword == "enum" and isinstance(value, str):
        raise OutlineError(f"{name} must be one of {', '.join(rule['enum'])}, not {shown(value)}")
    if keyword in ("type", "enum"):
        raise OutlineError(f"{name} must be a JSON {rule['type']}, not {shown(value)}")


def _is_text(value: str) -> bool:
    try:
        return b"\0" not in value.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        return False
