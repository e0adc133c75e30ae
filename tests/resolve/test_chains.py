"""The search from both ends gives what a plain search forward gives."""

import math
import random

import pytest

from outline import Repo
from outline.resolve import chains
from tests.support import write_files

_COUNT = 24


def _module(rng):
    """Functions, methods and constructors that call each other, each in its own manner."""
    calls = ["f{}()", "f{}()", "f{}()", "C{}()", "C{}().m()", "x.n{}()", "k = C{}; k()"]

    def body():
        picked = [rng.choice(calls).format(rng.randrange(_COUNT)) for _ in range(rng.randrange(3))]
        return "; ".join([*picked, "pass"])

    parts = []
    for n in range(_COUNT):
        parts.append(f"def f{n}(x=None):\n    {body()}\n")
        parts.append(f"class C{n}{f'(C{n - 1})' * (n % 3 == 1)}:\n    {body()}\n")
        names = ["m", f"n{n}", *["__init__"] * (n % 2)]
        parts += [f"    def {name}(self, x=None):\n        {body()}\n" for name in names]
    return "".join(parts)


@pytest.mark.parametrize("seed", range(4))
def test_searching_backward_changes_no_chain(tmp_path, monkeypatch, seed):
    rng = random.Random(seed)
    write_files(tmp_path, {"a.py": _module(rng)})
    ends = ["f{}", "C{}", "C{}.m"]
    pairs = [[rng.choice(ends).format(rng.randrange(_COUNT)) for _ in "ab"] for _ in range(40)]
    answers = []
    with Repo(tmp_path) as repo:
        for cost_of_going_back in (0, math.inf):
            monkeypatch.setattr(chains, "_OCCURRENCES_PER_FILE", cost_of_going_back)
            answers.append([repo.calls(start, to=end).results for start, end in pairs])
    assert answers[0] == answers[1]
    assert any(hop.depth > 2 for chain in answers[0] for hop in chain)


def test_calling_a_class_runs_its_initializers_and_none_of_its_methods(tmp_path):
    source = """
class Cart { lines = fresh(); empty() { wipe(); } }
function fresh() {}
function wipe() {}
function main() { new Cart(); }
"""
    write_files(tmp_path, {"a.ts": source})
    with Repo(tmp_path) as repo:
        assert [hop.callee for hop in repo.calls("main", depth=3).results] == [
            "a.ts:Cart",
            "a.ts:fresh",
        ]
        assert not repo.calls("main", to="wipe").results
        assert [hop.callee for hop in repo.calls("Cart", to="wipe").results] == ["a.ts:wipe"]
