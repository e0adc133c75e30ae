import json
import os
from collections import Counter

import pytest

import outline
from tests.support import CHECKOUT, run_outline, write_files

RULES = "suffixes = ['.toy']\n\n[[rules]]\nkind = 'function'\npattern = 'proc (?P<name>\\w+)'\n"
PARSED = "suffixes = ['.toy']\ngrammar = 'python'\n"
FILES = {"a.toy": "proc go {\n  x\n}\n", "a.py": "def run():\n    pass\nLIMIT = 1\n"}


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs the command with `plugins` as the folders on OUTLINE_GRAMMARS."""
    write_files(tmp_path, FILES)
    monkeypatch.setenv("OUTLINE_GRAMMARS", str(tmp_path / "plugins"))

    def run(*words, plugins):
        write_files(tmp_path / "plugins", plugins)
        return run_outline(*words, cwd=tmp_path)

    return run


def test_every_built_in_language_passes_the_checks_of_a_plug_in(monkeypatch):
    monkeypatch.setenv("OUTLINE_GRAMMARS", str(CHECKOUT / "grammars"))
    found = outline.list_languages()
    assert found.notes == ()
    assert Counter(language.engine for language in found.results) == {"parser": 46, "rules": 2}


def test_an_edit_to_a_folder_takes_effect_at_once(run):
    assert "1-3 proc go" in run("a.toy", plugins={"toy/language.toml": RULES}).stdout
    edited = RULES.replace("proc", "func")
    assert "no declarations" in run("a.toy", plugins={"toy/language.toml": edited}).stdout


def test_a_folder_replaces_and_builds_on_a_built_in_language(run):
    plugins = {
        "python/language.toml": "extends = 'python'\n",
        "python/outline.scm": "(assignment) @def.none\n",
    }
    assert run("a.py", plugins=plugins).stdout == "a.py (python, 3 lines)\n1-2 def run()\n"


def test_a_pattern_includes_own_shared_and_inherited_fragments(run):
    plugins = {
        "base/language.toml": RULES + "[fragments]\nkeyword = 'proc|sub'\n",
        "toy/language.toml": "extends = 'base'\nsuffixes = ['.toy']\n"
        "[fragments]\nhead = '(?&keyword)(?&parens_2)'\n"
        "[[rules]]\nkind = 'class'\npattern = '(?&head) [(?&x)](?P<name>\\w+)'\n",
        "../a.toy": "proc(a(b)) &go {\n}\nproc &not {\n}\n",
    }
    assert run("a.toy", plugins=plugins).stdout.splitlines()[1:] == ["1-2 proc(a(b)) &go"]


@pytest.mark.parametrize(
    ("previous", "following", "scope"),
    [("joins_previous", "joins_next", "body_scope"), ("continues", "continued", "scope")],
)
def test_the_old_spellings_of_keys_mean_the_same(run, previous, following, scope):
    manifest = (
        f"{RULES}{scope} = 'none'\n"
        f"[blocks]\nstyle = 'indent'\n{previous} = 'end'\n{following} = 'and$'\n"
    )
    text = "proc a\n  proc hidden\nend\nproc b and\nmore\n"
    result = run("a.toy", plugins={"toy/language.toml": manifest, "../a.toy": text})
    assert result.stdout.splitlines()[1:] == ["1-3 proc a", "4-5 proc b and more"]


@pytest.mark.parametrize("key", ["placement", "scope"])
def test_the_old_spelling_of_placement_means_the_same(run, key):
    query = f'((assignment left: (_) @name) @def.variable (#set! {key} "member"))'
    query += "\n(class_definition name: (_) @name) @def.class"
    plugins = {"toy/language.toml": PARSED, "toy/outline.scm": query}
    text = run("a.toy", plugins=plugins | {"../a.toy": "top = 1\nclass A:\n  inner = 2\n"}).stdout
    assert "inner" in text
    assert "top" not in text


def test_the_rules_serve_when_the_grammar_is_missing(run):
    plugins = {"toy/language.toml": "grammar = 'absent'\n" + RULES, "toy/outline.scm": "(x) @name"}
    text = run("a.toy", plugins=plugins).stdout
    assert "1-3 proc go" in text
    assert "the grammar 'absent' is missing" in text


@pytest.mark.parametrize(
    ("manifest", "query", "place"),
    [
        (RULES + "oops =\n", "", "language.toml:6:"),
        (RULES + "insde = []\n", "", "language.toml:6: unknown key"),
        (RULES.replace("'function'", "'lambda'"), "", "language.toml:4: kind must be"),
        (RULES.replace("proc ", "proc ("), "", "language.toml:5: bad regular expression"),
        (RULES.replace("proc ", "(?&no)"), "", "language.toml:5: bad regular expression: unknown"),
        (RULES.replace("proc ", "(?&a)") + "[fragments]\na = 'x(?&a)'", "", "includes itself"),
        (RULES + "[fragments]\nword = 1", "", "language.toml:7: word must be a str"),
        (RULES + "scope = 'a'\nbody_scope = 'b'", "", "language.toml:7: scope is the old name"),
        (RULES.replace("?P<name>", ""), "", "language.toml:5: a rule with a kind"),
        ("suffixes = ['.toy']\nextends = 'toy'\n", "", "language.toml:2:"),
        (RULES.replace(".toy", "toy"), "", "language.toml:1: the suffix"),
        (PARSED.replace("python", "absent"), "(x) @name", "language.toml:2: the grammar"),
        (PARSED, '((comment) @name (#set! name.remove "("))', "outline.scm:1:"),
        (PARSED, "(comment) @comment\n(nonsense) @name", "outline.scm:2: Invalid node type"),
        (PARSED, "\n\n(comment) @def.lambda", "outline.scm:3: unknown capture"),
        (PARSED, "\n((comment) @name (#lua-match? @name x))", "outline.scm:2: unknown predicate"),
        (PARSED, "(comment) @comment\n((comment) @name (#set! level x))", "outline.scm:2: bad"),
    ],
)
def test_a_broken_plug_in_names_its_line_and_costs_only_its_files(run, manifest, query, place):
    result = run("a.toy", "a.py", plugins={"toy/language.toml": manifest, "toy/outline.scm": query})
    assert result.returncode == 2
    assert place in result.stderr
    assert "def run()" in result.stdout


def test_the_list_of_languages_names_a_fault_in_the_query_for_names(run):
    plugins = {
        "toy/language.toml": f"{PARSED}\n[names]\n",
        "toy/outline.scm": "(comment) @comment",
        "toy/names.scm": "(call) @expr.call\n(lambda) @scope.lambda",
    }
    assert "names.scm:2: unknown capture" in run("languages", plugins=plugins).stdout


@pytest.mark.parametrize(
    "words",
    [
        ".",
        "files",
        "grep go|run",
        "defs run",
        "show run",
        "map",
        "search run",
        "scout `run` in a.py",
    ],
)
def test_the_other_files_are_served_beside_a_broken_plug_in(run, words):
    done = run(*words.split(), plugins={"toy/language.toml": RULES + "oops =\n"})
    assert (done.returncode, "a.py" in done.stdout) == (0, True)


def test_the_list_of_languages_names_a_broken_one(run):
    result = run("languages", "--json", plugins={"toy/language.toml": RULES + "oops =\n"})
    answer = json.loads(result.stdout)
    engines = {row["name"]: row["engine"] for row in answer["results"]}
    assert (engines["toy"], engines["go"]) == ("none", "parser")
    assert "language.toml:6:" in answer["notes"][0]


PACKAGE = {
    "toy_outline-1.dist-info/METADATA": "Name: toy-outline\nVersion: 1\n",
    "toy_outline-1.dist-info/entry_points.txt": "[outline.grammars]\ntoy = toy_outline\n",
    "toy_outline/toy/language.toml": RULES,
}


def test_a_package_is_found_once_it_is_installed(tmp_path):
    project, site = write_files(tmp_path / "project", FILES), tmp_path / "site"
    site.mkdir()
    env = os.environ | {"PYTHONPATH": str(site)}
    assert "no outline" in run_outline("a.toy", cwd=project, env=env).stdout
    write_files(site, PACKAGE)
    assert "1-3 proc go" in run_outline("a.toy", cwd=project, env=env).stdout


def test_nothing_is_loaded_from_the_repository(tmp_path):
    write_files(tmp_path, FILES | PACKAGE | {"grammars/toy/language.toml": RULES})
    env = os.environ | {"OUTLINE_GRAMMARS": os.pathsep}
    assert "no outline" in run_outline("a.toy", cwd=tmp_path, env=env).stdout


def test_an_unwritable_cache_still_gives_answers(tmp_path):
    write_files(tmp_path, FILES)
    env = os.environ | {"OUTLINE_HOME": str(tmp_path / "a.toy")}
    assert "def run()" in run_outline("a.py", cwd=tmp_path, env=env).stdout
