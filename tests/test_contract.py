"""The public names, arguments, flags, JSON keys and variables.

A release may add to them, and never remove one.
"""

import dataclasses
import inspect
import json
import re

import outline
import outline.tools
from outline.cli.completion import words_of
from outline.cli.main import COMMANDS
from tests.support import CHECKOUT, make_repository, run_outline

PINNED = CHECKOUT / "tests/contract.txt"
FILES = {"job.py": "def run():\n    pass\n\n\ndef main():\n    run()\n"}
JSON_CALLS = [
    "job.py --docs", "show job.py:1-2", "files", "grep run", "defs run", "refs run", "map",
    "chunks job.py",
    "impls run", "calls main", "diff HEAD^!", "search run",
    "scout main_calls_`run`_twice", "fingerprint", "verify job.py", "index",
    "languages", "doctor", "setup claude --project --dry-run",
    "repo add .", "repo list", "repo context", "defs run --in all", "repo rm project",
]  # fmt: skip


def parameters(name, function):
    yield name
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.kind is parameter.VAR_KEYWORD:
            yield f"{name}(**)"
        elif parameter.name != "self":
            place = "" if parameter.kind is parameter.KEYWORD_ONLY else f" at {position}"
            yield f"{name}({parameter.name}{place})"


def python_names(module):
    for name in module.__all__:
        value, name = getattr(module, name), f"{module.__name__}.{name}"
        if not inspect.isclass(value):
            yield from parameters(name, value) if callable(value) else [name]
            continue
        yield name
        if dataclasses.is_dataclass(value):
            yield from (
                f"{name}.{field.name}"
                for field in dataclasses.fields(value)
                if field.name[0] != "_"
            )
        elif not issubclass(value, BaseException):
            yield from parameters(name, value)
        for member, item in vars(value).items():
            if member.startswith("_"):
                continue
            if inspect.isfunction(item):
                yield from parameters(f"{name}.{member}", item)
            elif isinstance(item, classmethod):
                yield from parameters(f"{name}.{member}", getattr(value, member))
            elif isinstance(item, property):
                yield f"{name}.{member}"


def keys(value, prefix):
    if isinstance(value, list):
        for item in value:
            yield from keys(item, prefix)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{prefix}.{key}"
            yield from keys(item, f"{prefix}.{key}")


def schema_names(schema, prefix):
    """The keys that a schema describes, and the values of its enums."""
    yield from (f"{prefix} = {value}" for value in schema.get("enum", ()))
    for key, rule in schema.get("properties", {}).items():
        yield f"{prefix}.{key}"
        yield from schema_names(rule, f"{prefix}.{key}")
    for rule in schema.get("anyOf", [schema["items"]] if "items" in schema else ()):
        yield from schema_names(rule, prefix)


def variables():
    for path in CHECKOUT.glob("outline/**/*"):
        if path.suffix in (".py", ".js"):
            yield from re.findall(r"\bOUTLINE_[A-Z_]+", path.read_text(encoding="utf-8"))


def surface(project):
    yield from python_names(outline)
    yield from python_names(outline.tools)
    for command in ("paths", *COMMANDS):
        yield from (f"command {command} {word}" for word in words_of(command))
    for tool in outline.tools.TOOLS:
        yield from (f"tool {tool.name}({name})" for name in tool.input_schema["properties"])
        yield from schema_names(tool.output_schema, f"data {tool.name}: ")
    yield from (f"variable {name}" for name in variables())
    for call in JSON_CALLS:
        result = run_outline(*call.split(), "--json", cwd=project)
        yield from keys(json.loads(result.stdout), f"json {call}: ")


def test_nothing_public_is_lost(tmp_path, request):
    actual = set(surface(make_repository(tmp_path / "project", FILES)))
    pinned = set(PINNED.read_text().splitlines())
    if request.config.getoption("--refresh"):
        pinned |= actual
        PINNED.write_text("".join(line + "\n" for line in sorted(pinned)))
    assert not pinned - actual, "programs written against a release need these"
    assert not actual - pinned, "pin what is new with `pytest --refresh tests/test_contract.py`"
