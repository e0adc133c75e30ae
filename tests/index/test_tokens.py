import random
import re

import pytest

from outline.index import tokens
from outline.index.fresh import Index
from tests.support import write_files


@pytest.mark.parametrize("seed", range(20))
def test_trigrams_are_those_inside_words(seed, monkeypatch):
    monkeypatch.setattr(tokens, "_CHUNK", 16)
    rng = random.Random(seed)
    text = "".join(rng.choices("abAB_1 .\né", k=rng.randrange(200)))
    expected = re.findall(r"(?=(\w{3}))", text.lower(), re.ASCII)
    assert sorted(tokens.trigrams(text).split()) == sorted(set(expected))


@pytest.mark.parametrize(
    ("literal", "expected"),
    [
        ("parsefile", ["a.py", "large.txt", "wide.txt"]),
        ("rsef", ["a.py", "large.txt", "wide.txt"]),
        ("not near", ["b.txt"]),
        ("kelvin", ["b.txt"]),
        ("signature", ["binary.bin"]),
        ("absent", []),
        ("a.b", None),
    ],
)
def test_candidates(tmp_path, literal, expected):
    files = {
        "a.py": "x = parseFile()",
        "b.txt": "NOT NEAR \N{KELVIN SIGN}elvin",
        "wide.txt": "ParseFile".encode("utf-16"),
        "large.txt": "filler\n" * 400_000 + "parsefile",
        "binary.bin": bytes(100) + b"\xffsignature",
    }
    index = Index(str(write_files(tmp_path, files)))
    assert index.complete(lambda view: view.holding(literal)) == expected
