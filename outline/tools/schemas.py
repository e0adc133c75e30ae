"""Building schemas, and checking arguments against the part of JSON Schema that inputs use."""

from collections.abc import Mapping, Sequence
from typing import Any

from outline.errors import OutlineError
from outline.options import Count, Number, Parameter, Switch
from outline.scout.shape import shown
from outline.settings import check_range
from outline.tools.tool import Schema, Tool

_TYPES: dict[str, Any] = {
    "string": str,
    "boolean": bool,
    "array": (list, tuple),
}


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
    rules = tool.input_schema["properties"]
    checked = {}
    for key, value in arguments.items():
        if key not in rules:
            message = f"{tool.name} has no parameter {shown(key)}; it takes {', '.join(rules)}"
            raise OutlineError(message)
        if value is not None:
            checked[key] = _checked(key, value, rules[key])
    for key in tool.input_schema.get("required", ()):
        if key not in checked:
            raise OutlineError(f"{tool.name} needs the parameter {key}")
    return checked


def _checked(name: str, value: Any, rule: Schema) -> Any:
    kind = rule["type"]
    if kind == "integer":
        whole: Any = int(value) if isinstance(value, float) and value.is_integer() else value
        return check_range(name, whole, rule["minimum"], rule.get("maximum"))
    if kind == "array" and isinstance(value, str):
        value = [value]
    if not isinstance(value, _TYPES[kind]):
        raise OutlineError(f"{name} must be a JSON {kind}, not {shown(value)}")
    if kind == "array":
        least, most = rule.get("minItems", 0), rule["maxItems"]
        if not least <= len(value) <= most:
            raise OutlineError(f"{name} must have from {least} to {most} items, not {len(value)}")
        return [_checked(f"each of {name}", item, rule["items"]) for item in value]
    if "enum" in rule and value not in rule["enum"]:
        raise OutlineError(f"{name} must be one of {', '.join(rule['enum'])}, not {shown(value)}")
    if kind == "string" and not _is_text(value):
        raise OutlineError(f"{name} holds a NUL or half of a surrogate pair; remove it")
    return value


def _is_text(value: str) -> bool:
    try:
        return b"\0" not in value.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        return False
