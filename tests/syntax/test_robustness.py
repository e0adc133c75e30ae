"""Damaged and extreme input, in every language."""

import json
import random

import pytest

import outline
from outline.languages import catalog
from outline.source import read_source
from outline.syntax.references import read_facts
from tests.support import CHECKOUT, run_outline, write_files

SAMPLES = sorted(
    path for path in CHECKOUT.glob("tests/languages/*/sample*") if path.suffix != ".expected"
)
SPLINTERS = ['"', "'", "`", "(", ")", "{", "}", "[", "/*", "\\", "\n", "\t", "\0", "é", "\r", "\f"]


def damaged(text, chance):
    start = chance.randrange(len(text))
    end = start + chance.randrange(40)
    return chance.choice(
        [
            text[:start],
            text[start:],
            text[:start] + text[end:],
            text[:start] + chance.choice(SPLINTERS) + text[start:],
            text[:end] + text[start:],
        ]
    )


def assert_well_formed(result):
    for index, symbol in enumerate(result.symbols):
        assert symbol.name
        assert "\n" not in symbol.name + symbol.signature
        assert 1 <= symbol.start <= symbol.end <= result.lines
        assert index == 0 or result.symbols[index - 1].start <= symbol.start
        if symbol.parent is not None:
            parent = result.symbols[symbol.parent]
            assert symbol.parent < index
            assert parent.start <= symbol.start <= symbol.end <= parent.end


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_damage_never_raises_and_spans_stay_nested(path):
    text = read_source(str(path)).text
    chance = random.Random(path.name)
    for _ in range(25):
        variant = damaged(text, chance)
        assert_well_formed(read_facts(variant, path=path.name).outline)
        if catalog.detect(path.name, variant).has_rules:
            assert_well_formed(outline.outline_text(variant, path=path.name, engine="rules"))


EXTREMES = {
    "list.md": "# last\n" + "".join("  " * n + "- x\n" for n in range(300)),
    "tabs.md": "# last\n" + "".join("\t" * (n // 2) + "  " * (n % 2) + "- x\n" for n in range(300)),
    "bullets.md": "# last\n" + "- " * 300 + "x\n",
    "quotes.md": "# last\n" + ">" * 300 + " x\n",
    "spaces.py": "".join(" " * n + "if x:\n" for n in range(600)) + " " * 600 + "'s'\nlast = 1\n",
    "tabs.py": "".join("\t" * (n // 8) + " " * (n % 8) + "if f'{x}':\n" for n in range(600))
    + "last = 1\n",
    "sum.py": "x = " + " + ".join(["a"] * 5000) + "\nlast = 1\n",
    "functions.js": "function f() {\n" * 2000 + "}\n" * 2000 + "function last() {}\n",
    "open.ts": "function last() {}\n" + "class A { b(\n" * 3000,
    "modules.rs": "fn last() {}\n" + "m! { mod a {" * 500 + "}}" * 500,
}


@pytest.mark.parametrize("name", EXTREMES)
def test_extreme_nesting_does_not_crash_the_process(tmp_path, name):
    result = run_outline("--json", name, cwd=write_files(tmp_path, {name: EXTREMES[name]}))
    assert (result.returncode, result.stderr) == (0, "")
    assert "last" in [symbol["name"] for symbol in json.loads(result.stdout)["symbols"]]
