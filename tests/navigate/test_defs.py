import json

import pytest

from outline import OutlineError, Repo
from outline.render.defs import render_defs
from tests.index.support import many_files, places
from tests.support import run_outline, write_files

FILES = {
    "shop/planner.py": (
        "class Planner:\n    def plan(self):\n        pass\n\n\n"
        "def plan():\n    pass\n\n\ndef load_user_profile():\n    pass\n"
    ),
    "shop/quote.py": "# class Planner is elsewhere\ntext = 'def plan(): pass'\n",
    "a_vendor/vendor/lib.py": "class Planner: pass\n",
    "a/tests/test_plan.py": "class Planner: pass\n",
    "NOTES.md": "# Planner\n\n## Version 1.2 notes\n\n## About shop.Planner\n",
    ".tools/run": "#!/usr/bin/env python3\ndef hidden_tool(): pass\n",
    "src/walk.rs": "impl Walker {\n    fn step(&self) {}\n}\nstruct Walker;\n",
    "web/a.test.ts": "it('keeps the order', () => {});\nexport const $el = () => 1;\n",
    "wide.py": "def größe(): pass\r\n\r\ndef wide(): pass\r\n".encode("utf-16"),
    "Clock.php": "<?php\nnamespace App\\Util;\nclass Clock { function tick() {} }\n",
    "stray.py": "x = '\0'\ndef after_nul(): pass\n",
    **many_files(40),
}


def test_source_comes_before_tests_vendored_code_and_headings(open_repo):
    found = open_repo(FILES).defs("Planner")
    paths = ["shop/planner.py", "a/tests/test_plan.py", "a_vendor/vendor/lib.py", "NOTES.md"]
    assert [item.path for item in found.results] == paths
    first = found.results[0]
    assert (first.kind, first.start, first.end, first.signature) == ("class", 1, 3, "class Planner")
    assert (found.truncated, found.notes) == (False, ())


def test_forms_of_a_name(open_repo):
    repo = open_repo(FILES)
    expected = {
        "plan": ["plan", "Planner.plan"],
        "Planner.plan": ["Planner.plan"],
        " Planner#plan() ": ["Planner.plan"],
        "Walker::step": ["Walker.step"],
        "App\\Util\\Clock::tick": ["App\\Util.Clock.tick"],
        "shop.planner.plan": ["plan"],
        "planner.Planner.plan": ["Planner.plan"],
        "other.Planner.plan": [],
        "anner.plan": [],
        "planner": [],
        "keeps the order": ["keeps the order"],
        "$el": ["$el"],
        "größe": ["größe"],
        "wide": ["wide"],
        "after_nul": ["after_nul"],
        "hidden_tool": ["hidden_tool"],
        '"OR* (': [],
        "--": [],
    }
    found = {name: [item.qualified for item in repo.defs(name).results] for name in expected}
    assert found == expected
    assert [item.start for item in repo.defs("Version 1.2 notes").results] == [3]


def test_kind_path_and_limit(open_repo):
    repo = open_repo(FILES)
    assert places(repo.defs("plan", kind="method")) == [("shop/planner.py", "Planner.plan")]
    assert [item.kind for item in repo.defs("Walker", kind="impl,struct").results] == [
        "struct",
        "impl",
    ]
    assert places(repo.defs("Planner", "a")) == [("a/tests/test_plan.py", "Planner")]
    cut = repo.defs("Planner", limit=1)
    assert (len(cut.results), cut.truncated) == (1, True)
    assert "first 1 of 4" in cut.notes[0]


def test_a_miss_suggests_near_names(open_repo):
    repo = open_repo(FILES)
    expected = {
        "Plannre": "Planner",
        "Walkr": "Walker",
        "loadUserProfile": "load_user_profile",
        "load_usr_profile": "load_user_profile",
        "user_profile": "load_user_profile",
        "Planner.plann": "Planner.plan",
        "Runner.step": "Walker.step (method)",
    }
    notes = {name: repo.defs(name).notes[0].partition("near names: ")[2] for name in expected}
    assert {name: note.split(", ")[0] for name, note in notes.items()} == expected
    assert "plan (function)" in repo.defs("plan", kind="class").notes[0]
    assert "near names" not in repo.defs("zzyzx").notes[0]


def test_gaps_are_stated_only_where_the_name_occurs(open_repo):
    large = "def enormous(): pass\n" + "# filler\n" * 1_900_000
    repo = open_repo({**FILES, "large.py": large, "old.py": b"def legacy(): pass # caf\xe9\n"})
    assert repo.defs("enormous").notes[1:] == (
        "may be incomplete for large.py: larger than 16 MiB, so not parsed",
    )
    assert "--encoding" in repo.defs("legacy").notes[0]
    assert repo.defs("Planner").notes == ()


def test_show_finds_a_bare_name(open_repo):
    shown = open_repo(FILES).show("Planner.plan")
    assert [item.text.split() for item in shown.results] == [["def", "plan(self):", "pass"]]


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        (" ", {}, "give a name"),
        ("x" * 1001, {}, "1,000 characters"),
        ("a", {"kind": "klass"}, "unknown kind 'klass'; choose from module"),
        ("a", {"limit": 0}, "limit"),
        ("a", {"path": "missing"}, "no such file"),
        ("a", {"path": ".."}, "outside the repository"),
    ],
)
def test_bad_arguments(tmp_path, name, options, message):
    with pytest.raises(OutlineError, match=message):
        Repo(tmp_path).defs(name, **options)


def test_a_look_up_builds_no_index(tmp_path):
    with Repo(write_files(tmp_path, FILES)) as repo:
        assert repo.defs("plan").results and repo.refs("f3").results
        assert repo.index_status().path is None


def test_text_keeps_every_budget_and_no_name_forges_a_row(tmp_path):
    files = {f"{name}.py": "def twin(): pass\n" for name in ["a\nb", "\x1b[2J", "é", *"cdefg"]}
    found = Repo(write_files(tmp_path, files)).defs("twin")
    whole = render_defs(found, 0)
    assert whole.count("\n") == len(files) and "\x1b" not in whole
    for budget in range(1, len(whole.encode()), 7):
        assert len(render_defs(found, budget).encode()) <= budget
    assert "left out" in render_defs(found, len(whole) // 2)


def test_the_command(tmp_path):
    write_files(tmp_path, FILES)
    text = run_outline("defs", "Planner.plan", cwd=tmp_path).stdout
    assert text == "shop/planner.py:2-3 Planner.plan: def plan(self)\n"
    assert "def plan" in run_outline("show", text.split()[0], cwd=tmp_path).stdout
    answer = json.loads(run_outline("defs", "plan", "--kind=method", "--json", cwd=tmp_path).stdout)
    assert list(answer) == ["root", "results", "truncated", "notes"]
    keys = ["path", "name", "qualified", "kind", "start", "end", "signature"]
    assert [list(item) for item in answer["results"]] == [keys]
    miss = run_outline("defs", "Plannre", cwd=tmp_path)
    assert miss.returncode == 1 and "near names: Planner" in miss.stdout


def test_parsing_during_a_long_search_loses_no_file(open_repo, monkeypatch):
    monkeypatch.setattr("outline.navigate.scanning._LONG_SEARCH", 10)
    monkeypatch.setattr("outline.grep.prefilter._FILES_PER_BATCH", 7)
    monkeypatch.setattr("outline.grep.ripgrep._FILES_A_BATCH", 3)
    files = {f"m{n:02}.py": f"def {'other' if n % 5 else 'it'}(): it()\n" for n in range(60)}
    assert [item.path for item in open_repo(files).defs("it").results] == sorted(files)[::5]


def test_an_inherited_member_is_found_through_its_heir(tmp_path):
    code = "class Base:\n    def run(self): ...\nclass Kid(Base): ...\nclass Other: ...\n"
    repo = Repo(write_files(tmp_path, {"a.py": code}))
    found = repo.show("Kid.run")
    assert ([each.qualified for each in found], found.notes) == (["Base.run"], ("Kid inherits it",))
    assert not repo.defs("Other.run").results
