import json

import pytest

from outline import Repo
from outline.render.map import render_repo_map
from tests.index.support import many_files
from tests.support import make_repository, run_outline, write_files

USER = "from zoo.core import Engine\n\n\ndef job{0}():\n    return Engine().start(format(1))\n"
FILES = {
    "zoo/__init__.py": "",
    "zoo/core.py": (
        "def idle(): pass\n\n\n"
        "class Engine:\n    def stop(self): pass\n    def start(self, n): pass\n"
    ),
    "zoo/text/dates.py": "def format(value): pass\n",
    "zoo/billing/invoice.py": "from .tax import rate\n\n\ndef invoice():\n    return rate()\n",
    "zoo/billing/tax.py": "def rate(): pass\n",
    "tests/helpers.py": "def fake(): pass\n",
    "README.md": "# Zoo\n",
    **{f"zoo/jobs/j{n}.py": USER.format(n) for n in range(6)},
    **{f"tests/test_{n}.py": "from tests.helpers import fake\nfake()\n" for n in range(9)},
}  # fmt: skip


@pytest.fixture
def repo(tmp_path):
    with Repo(write_files(tmp_path, FILES)) as repo:
        yield repo


def names(found):
    return [item.qualified for item in found.results]


def test_what_source_relies_on_comes_first(repo):
    ranked = names(repo.map())
    assert ranked[0] == "Engine"
    assert set(ranked[1:3]) == {"Engine.start", "rate"}
    assert ranked.index("Engine.start") < ranked.index("Engine.stop") < ranked.index("Zoo")


def test_a_built_in_is_no_vote_for_its_namesake(repo):
    ranked = names(repo.map())
    assert ranked.index("format") > ranked.index("idle")


def test_files_of_one_package_need_no_import(tmp_path):
    files = {f"p/a{n}.go": f"package p\nfunc A{n}() {{ Shared() }}\n" for n in range(3)}
    write_files(tmp_path, {**files, "p/z.go": "package p\nfunc Alone() {}\nfunc Shared() {}\n"})
    assert names(Repo(tmp_path).map())[0] == "Shared"


@pytest.mark.parametrize("focus", ["invoice", "zoo/billing/invoice.py", "zoo/billing"])
def test_focus_lifts_its_subject_and_what_that_uses(repo, focus):
    assert set(names(repo.map(focus=focus))[:2]) == {"invoice", "rate"}


def test_an_unknown_focus_is_stated(repo):
    found = repo.map(focus=["nowhere"])
    assert found.results == repo.map().results
    assert "'nowhere'" in found.notes[0]


def test_a_path_shows_only_what_lies_there(repo):
    assert names(repo.map("zoo/billing")) == ["rate", "invoice"]


def test_a_limit_gives_the_start_of_the_ranking(repo):
    whole = repo.map()
    assert not whole.truncated
    for limit in range(1, len(whole.results)):
        cut = repo.map(limit=limit)
        assert (cut.results, cut.truncated) == (whole.results[:limit], True)


def test_text_fills_its_budget_and_never_passes_it(repo):
    found = repo.map()
    size = len(render_repo_map(found, 0).encode())
    longest_entry = len(repo.root) + 70
    for budget in range(1, size + 9, 3):
        used = len(render_repo_map(found, budget).encode())
        assert budget - longest_entry - 70 < used <= budget


def test_the_command(tmp_path):
    make_repository(tmp_path, FILES)
    text = run_outline("map", "--limit", 3, cwd=tmp_path / "zoo").stdout
    assert text.startswith("core.py\n  4-6 class Engine\n    6 def start(self, n)\n")
    assert text.endswith("raise --limit]\n")
    inner = json.loads(run_outline("map", "--json", cwd=tmp_path / "zoo/billing").stdout)
    assert [item["path"] for item in inner["results"]] == [
        "zoo/billing/tax.py",
        "zoo/billing/invoice.py",
    ]


def test_a_raised_budget_is_filled(tmp_path):
    write_files(tmp_path, {"a.py": "".join(many_files(3000).values())})
    assert 39_900 < len(run_outline("map", "--max-bytes", 40_000, cwd=tmp_path).stdout) <= 40_000
