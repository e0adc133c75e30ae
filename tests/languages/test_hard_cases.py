"""Kinds of fault that outliners are known for, as small model-labelled inputs."""

import json
from pathlib import Path

import pytest

import outline

FILES = sorted(Path(__file__).parent.glob("*hard_cases.jsonl"))
CASES = [json.loads(line) for path in FILES for line in path.read_text().splitlines()]


def as_param(case):
    known_fault = pytest.mark.xfail(strict=True, reason=case.get("kind_of_fault"))
    return pytest.param(case, id=case["id"], marks=[known_fault] if case.get("xfail") else [])


@pytest.mark.parametrize("case", [as_param(case) for case in CASES])
def test_hard_case(case, tmp_path):
    path = tmp_path / case["file"]
    path.write_bytes(case["source"].encode(case.get("encoding", "utf-8")))
    encoding = case["args"][1] if "args" in case else None

    symbols = outline.outline_file(path, encoding=encoding).symbols

    rows = [
        {
            "name": symbol.name,
            "parent": None if symbol.parent is None else symbols[symbol.parent].name,
            "kind": symbol.kind,
            "start": symbol.start,
            "end": symbol.end,
        }
        for symbol in symbols
    ]
    missing = [want for want in case["expect"] if all(row | want != row for row in rows)]
    assert not missing, rows
    assert not {symbol.name for symbol in symbols} & set(case["absent"])
