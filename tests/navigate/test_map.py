import json

import pytest

from outline import Repo
from outline.navigate.map import survey
from outline.render.map import render_repo_map
from tests.index.support import let_stamps_settle, many_files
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
    assert ranked.index("Engine.start") < ranked.index("Engine.stop")
    assert not {"Zoo", "fake"} & set(ranked)


def test_a_built_in_is_no_vote_for_its_namesake(repo):
    ranked = names(repo.map())
    write_files(repo.root, {"zoo/text/dates.py": "def unused(value): pass\n"})
    assert names(repo.map()).index("unused") == ranked.index("format")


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
    assert "core.py\n  4-6 class Engine\n    6 def start(self, n)\n" in text
    assert text.endswith("raise --limit]\n")
    inner = json.loads(run_outline("map", "--json", cwd=tmp_path / "zoo/billing").stdout)
    assert [item["path"] for item in inner["results"]] == [
        "zoo/billing/tax.py",
        "zoo/billing/invoice.py",
    ]


def test_a_raised_budget_is_filled(tmp_path):
    write_files(tmp_path, {"a.py": "".join(many_files(3000).values())})
    assert 39_900 < len(run_outline("map", "--max-bytes", 40_000, cwd=tmp_path).stdout) <= 40_000


def test_a_namesake_in_another_type_gets_no_vote(tmp_path):
    types = "class A:\n    def run(self): pass\n\nclass B:\n    def run(self): pass\n"
    users = {f"u{n}.py": "from facade import Worker\nWorker().run()\n" for n in range(3)}
    write_files(tmp_path, {"t.py": types, "facade.py": "from t import B as Worker\n", **users})
    assert names(Repo(tmp_path).map()) == ["B", "B.run", "A", "A.run"]


@pytest.mark.parametrize(
    "files",
    [
        {
            "pyproject.toml": '[project]\nname = "p"\n',
            "p/__init__.py": "from .z import wanted\n",
            "p/a.py": "def other(): pass\n",
            "p/z.py": "def wanted(): pass\n",
        },
        {
            "package.json": '{"name": "p", "main": "dist/index.js"}',
            "src/index.ts": 'export * from "./barrel"\n',
            "src/barrel.ts": 'export { wanted as renamed } from "./z"\n',
            "src/a.ts": "export function other() {}\n",
            "src/z.ts": "export function wanted() {}\n",
        },
        {
            "Cargo.toml": '[package]\nname = "p"\nedition = "2021"\n',
            "src/lib.rs": "mod a;\nmod z;\npub use z::wanted;\n",
            "src/a.rs": "pub fn other() {}\n",
            "src/z.rs": "pub fn wanted() {}\n",
        },
        {"a.go": "package p\nfunc other() {}\nfunc Wanted() {}\n"},
        {"Other.java": "class Other {}\n", "Wanted.java": "public class Wanted {}\n"},
    ],
    ids=["python", "typescript", "rust", "go", "java"],
)
def test_what_is_exported_comes_first(tmp_path, files):
    assert names(Repo(write_files(tmp_path, files)).map())[0].lower() == "wanted"


def test_a_chief_type_brings_methods_that_are_declared_outside_it(tmp_path):
    files = {
        "a.go": "package p\nfunc escape() {}\ntype Small struct{}\nfunc (s Small) Get() {}\n",
        "t.go": "package p\ntype Context struct{}\n",
        "z.go": "package p\nfunc (c *Context) Put() { escape() }\nfunc (c *Context) Get() {}\n",
        **{f"u{n}_test.go": f"package p\nfunc f{n}(c *Context) {{ c.Get() }}\n" for n in range(4)},
    }
    ranked = names(Repo(write_files(tmp_path, files)).map())
    assert (ranked[:2], ranked[-1]) == (["Context", "Context.Get"], "escape")


def test_an_object_that_is_given_methods_counts_as_a_type(tmp_path):
    app = "var app = module.exports = {}\napp.use = function () {}\nfunction helper() {}\n"
    ranked = names(Repo(write_files(tmp_path, {"app.js": app})).map())
    assert ranked == ["app", "app.use", "helper"]


def test_fields_are_not_lifted_with_their_type(tmp_path):
    users = {f"u{n}.c": f'#include "a.h"\nstatic struct page *p{n};\n' for n in range(9)}
    write_files(tmp_path, {"a.h": "struct page { int flags; };\nint allocate(void);\n", **users})
    assert names(Repo(tmp_path).map())[:2] == ["page", "allocate"]


def test_a_shipped_test_framework_does_not_lead(tmp_path):
    user = "from zoo.test.cases import Case\nclass Mine(Case): pass\n"
    tests = {f"tests/test_{n}.py": user for n in range(9)}
    write_files(tmp_path, FILES | tests | {"zoo/test/cases.py": "class Case: pass\n"})
    ranked = names(Repo(tmp_path).map())
    assert ranked[0] == "Engine" and "Case" in ranked


def test_a_program_starts_with_main_and_what_that_calls(tmp_path):
    source = "pub struct Hub;\nfn help() {}\nfn idle() { help(); help() }\n"
    source += "fn run() {}\nfn main() { run() }\n"
    write_files(tmp_path, {"Cargo.toml": '[package]\nname = "p"\n', "src/main.rs": source})
    assert names(Repo(tmp_path).map()) == ["main", "Hub", "run", "help", "idle"]


def test_a_language_without_resolution_counts_names_that_are_declared_once(tmp_path):
    users = {f"u{n}.lua": "wanted()\n" for n in range(3)}
    write_files(tmp_path, {"a.lua": "function idle() end\nfunction wanted() end\n", **users})
    assert names(Repo(tmp_path).map()) == ["wanted", "idle"]


def test_a_large_repository_is_sampled_and_still_listed_whole(tmp_path, monkeypatch):
    monkeypatch.setattr("outline.navigate.map.sample._PRODUCT_BUDGET", 3000)
    users = {f"u{n}.py": f"from core import hub\ndef job{n}(): hub()\n" for n in range(40)}
    found = Repo(write_files(tmp_path, {"core.py": "def hub(): pass\n", **users})).map()
    assert (names(found)[0], len(found)) == ("hub", 41)
    assert "9 of 41 files" in found.notes[0]


def test_a_focus_finds_its_users_and_callees_outside_the_sample(tmp_path, monkeypatch):
    monkeypatch.setattr("outline.navigate.map.sample._PRODUCT_BUDGET", 1000)
    others = "".join(f"def other{n}(): tool()\n" for n in range(9))
    files = {
        **many_files(30),
        "a.py": f"from b import tool\n{others}def subject(): tool()\n{others.replace('r', 's')}",
        "b.py": "def tool(): pass\n",
        "z.py": "from a import subject\ndef user(): subject()\n",
    }
    ranked = names(Repo(write_files(tmp_path, files)).map(focus="subject"))
    assert ranked[:3] == ["subject", "tool", "user"]


def test_a_stored_map_is_the_same_and_needs_no_survey(tmp_path, monkeypatch):
    make_repository(tmp_path, FILES | {"pyproject.toml": '[project]\nname = "zoo"\n'})
    let_stamps_settle()
    questions = [{}, {"limit": 2}, {"path": "zoo/billing"}, {"focus": "rate"}]
    surveyed = [Repo(tmp_path).map(**question) for question in questions]
    assert len({found.results for found in surveyed}) == len(questions)
    monkeypatch.setattr("outline.navigate.map.survey.survey", None)
    assert [Repo(tmp_path).map(**question) for question in questions] == surveyed


@pytest.mark.parametrize("watch", [False, True])
@pytest.mark.parametrize(
    "edit",
    [
        {"zoo/core.py": "def renamed(): pass\n"},
        {"zoo/new.py": "def added(): pass\n"},
        {"pyproject.toml": '[project]\nname = "zoo"\ndescription = "Animals"\n'},
        {"tests/test_0.py": "from zoo.core import idle\nidle()\n"},
    ],
)
def test_no_stored_map_outlives_an_edit(tmp_path, monkeypatch, edit, watch):
    root = write_files(tmp_path / "zoo", FILES | {"pyproject.toml": '[project]\nname = "zoo"\n'})
    let_stamps_settle()
    with Repo(root, watch=watch) as repo:
        before = repo.map()
        write_files(root, edit)
        after = repo.map()
    monkeypatch.setenv("OUTLINE_HOME", str(tmp_path / "empty"))
    assert before != after == Repo(root).map()


def test_a_map_that_saw_a_later_edit_is_not_stored(tmp_path, monkeypatch):
    manifest = '[project]\nname = "{}"\n'
    write_files(tmp_path, FILES | {"pyproject.toml": manifest.format("zoo")})
    let_stamps_settle()
    real = survey.survey

    def edit_first(*arguments):
        write_files(tmp_path, {"pyproject.toml": manifest.format("passing")})
        return real(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(survey, "survey", edit_first)
        Repo(tmp_path).map()
    write_files(tmp_path, {"pyproject.toml": manifest.format("zoo")})
    assert Repo(tmp_path).map().packages[0].name == "zoo"


def test_a_statement_that_declares_several_names_is_shown_once(tmp_path):
    code = "package a\n\ntype Params struct {\n\tKeys, Values []string\n}\n"
    found = Repo(write_files(tmp_path, {"a.go": code})).map()
    assert render_repo_map(found, 0).count("Keys, Values") == 1
