import random

import pytest

from outline.index import tokens
from outline.index.api import Index
from tests.index.support import let_stamps_settle
from tests.support import write_files


def test_no_file_that_holds_a_literal_is_ruled_out(tmp_path, monkeypatch):
    monkeypatch.setattr(tokens, "_CHUNK", 16)
    rng = random.Random(0)
    texts = {f"{n}.txt": "".join(rng.choices("abcAB1___ .é", k=120)) for n in range(30)}

    def check(view):
        ruled_out = 0
        for text in texts.values():
            for start in range(0, 110, 3):
                literal = text[start : start + rng.randint(3, 10)].lower()
                holders = {path for path, other in texts.items() if literal in other.lower()}
                if (candidates := view.holding(literal)) is not None:
                    assert holders <= set(candidates), literal
                    ruled_out += len(texts) - len(candidates)
        return ruled_out

    assert Index(str(write_files(tmp_path, texts))).complete(check) > 10_000


@pytest.mark.parametrize(
    ("literal", "expected"),
    [
        ("parsefile", ["a.py", "large.txt", "wide.txt"]),
        ("rsef", ["a.py", "large.txt", "wide.txt"]),
        ("not near", ["b.txt"]),
        ("kelvin", ["b.txt"]),
        ("signature", ["binary.bin"]),
        ("copy_process", ["c.txt"]),
        ("py_p", ["c.txt"]),
        ("absent", []),
        ("a.b", None),
    ],
)
def test_candidates(tmp_path, literal, expected):
    files = {
        "a.py": "x = parseFile()",
        "b.txt": "NOT NEAR \N{KELVIN SIGN}elvin",
        "c.txt": "copy_process",
        "d.txt": "copy_file my_process",
        "wide.txt": "ParseFile".encode("utf-16"),
        "large.txt": "filler\n" * 400_000 + "parsefile",
        "binary.bin": bytes(100) + b"\xffsignature",
    }
    write_files(tmp_path, files)
    let_stamps_settle()
    index = Index(str(tmp_path))
    assert index.complete(lambda view: view.holding(literal)) == expected
