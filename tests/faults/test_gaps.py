"""What used to be passed over in silence gets the right answer, or a note with the cause."""

import hashlib
import os
import shutil

import pytest

from outline import OutlineError, Repo, outline_text
from outline.files.git import run_git
from outline.files.root import resolve_path
from outline.tools import Toolbox
from tests.index.support import let_stamps_settle, places
from tests.support import CHECKOUT, git, make_repository, run_outline, write_files, write_script

APP = {"app.js": "function start() {}\n"}
EXPRESS = "function route() {}\nfunction listen() { route(); }\n"


@pytest.fixture(params=["no index", "indexed", "watching"])
def opened(request):
    repos = []

    def open_repo(root):
        repos.append(repo := Repo(root, watch=request.param == "watching"))
        if request.param != "no index":
            repo.index()
        return repo

    yield open_repo
    for repo in repos:
        repo.close()


@pytest.mark.parametrize("place", ["node_modules/express", "node_modules/express/index.js"])
def test_an_ignored_path_is_read_when_named(tmp_path, opened, place):
    file = "node_modules/express/index.js"
    repo = opened(make_repository(tmp_path, {**APP, ".gitignore": "node_modules\n", file: EXPRESS}))
    assert places(repo.defs("route", place)) == [(file, "route")]
    assert [(use.path, use.line) for use in repo.refs("route", place).results] == [(file, 2)]
    assert sorted(places(repo.map(place))) == [(file, "listen"), (file, "route")]
    assert places(repo.search("route", place))[0] == (file, "route")
    write_files(tmp_path, {file: "function changed() {}\n"})
    assert places(repo.map(place)) == [(file, "changed")]
    assert (places(repo.defs("changed")), places(repo.map())) == ([], [("app.js", "start")])


@pytest.mark.parametrize("folder", [".venv", "env", "web/node_modules"])
def test_installed_packages_are_left_out_unless_named(tmp_path, opened, folder):
    file = f"{folder}/lib/express.js"
    write_files(make_repository(tmp_path, APP), {file: EXPRESS, "env/pyvenv.cfg": ""})
    repo = opened(tmp_path)
    assert (repo.defs("route").results, repo.refs("route").results) == ((), ())
    assert f"{folder}/" in repo.defs("route").notes[-1]
    assert places(repo.map()) == [("app.js", "start")]
    assert places(repo.defs("route", folder)) == [(file, "route")]
    assert {match.path for match in repo.grep("route", dotfiles=True).results} == {file}


def test_modules_that_git_tracks_are_the_project_s(tmp_path):
    root = make_repository(tmp_path, {"src/node_modules/own.js": EXPRESS})
    assert places(Repo(root).defs("route")) == [("src/node_modules/own.js", "route")]


@pytest.mark.parametrize("index", ["--sparse-index", "--no-sparse-index"])
def test_code_outside_a_sparse_checkout(tmp_path, opened, index):
    make_repository(tmp_path, {"in/app.js": APP["app.js"], "out/deep/express.js": EXPRESS})
    git(tmp_path, "sparse-checkout", "set", "--cone", index, "in")
    repo = opened(tmp_path)
    for found in (repo.defs("route"), repo.refs("route"), repo.grep("route"), repo.map()):
        assert any("sparse checkout" in note and note.endswith(": out/") for note in found.notes)
    assert repo.defs("start", "in").notes == ()
    git(tmp_path, "sparse-checkout", "disable")
    assert (len(repo.defs("route").results), repo.defs("route").notes) == (1, ())


@pytest.mark.parametrize("others", [0, 40])
def test_a_word_that_only_files_of_no_known_language_hold(tmp_path, opened, others):
    files = {f"{number}.qqq": "trainer\n" for number in range(others)}
    repo = opened(write_files(tmp_path, {**APP, **files, "model.zzz": "proc train\n"}))
    for ask in (repo.defs, repo.refs, repo.impls, repo.calls, repo.search):
        assert "it occurs in model.zzz, of no known language" in " ".join(ask("train").notes)
        assert "no known language" not in " ".join(ask("absent").notes)


@pytest.mark.parametrize("codec", ["utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("text", ["def wide(): pass\n", "\ufeff#" + "好😀" * 60 + "\nwide=1"])
def test_utf_32(tmp_path, opened, codec, text):
    repo = opened(write_files(tmp_path, {**APP, "a.py": text.encode(codec)}))
    for ask in (repo.defs, repo.refs, repo.search, repo.grep):
        assert any("UTF-32" in note and "a.py" in note for note in ask("wide").notes)
    for ask in (lambda: repo.grep("wide", "a.py"), lambda: repo.show("a.py:1")):
        with pytest.raises(OutlineError, match="UTF-32"):
            ask()


def test_lines_that_end_in_cr_before_a_final_lf(tmp_path):
    write_files(tmp_path, {"a.py": "# old\rdef train():\r    pass\r\n"})
    assert "CR alone" in Repo(tmp_path).defs("train").notes[-1]


@pytest.mark.parametrize("files", [{}, APP])
def test_a_watched_root_that_is_made_again(tmp_path, monkeypatch, files):
    (root := tmp_path / "root").mkdir()
    # File systems often give the new directory the old inode.
    monkeypatch.setattr("outline.index.freshness.tracker.Tracker._root_inode", lambda _: 7)
    with Repo(write_files(root, files), watch=True) as repo:
        for _ in range(2):
            let_stamps_settle()
            repo.files()
        shutil.rmtree(root)
        for name in ("first", "second"):
            write_files(root, {f"{name}.py": f"def {name}(): pass\n"})
            assert places(repo.defs(name)) == [(f"{name}.py", name)]


def test_a_path_in_another_case_on_a_disk_that_ignores_case(tmp_path, monkeypatch):
    root = str(write_files(tmp_path / "Root", {"Src/App.js": EXPRESS}))

    def ignoring_case(call):
        def spelled(path, *rest, **options):
            for name in ("Root", "Src", "App.js") if isinstance(path, str) else ():
                parts = path.split("/")
                path = "/".join(name if part.lower() == name.lower() else part for part in parts)
            return call(path, *rest, **options)

        return spelled

    for name in ("stat", "lstat"):
        monkeypatch.setattr(os, name, ignoring_case(getattr(os, name)))
    assert resolve_path(root, root, f"{tmp_path}/ROOT/src/app.JS") == "Src/App.js"
    assert places(Repo(root).defs("route", "SRC")) == [("Src/App.js", "route")]


@pytest.mark.parametrize(
    ("query", "name"),
    [("worker quit", "quit_worker"), ("theme notes", "note_theme"), ("make it work", "make_work")],
)
def test_words_that_share_a_stem_with_a_stop_word(tmp_path, query, name):
    text = "def quit_worker(): pass\ndef note_theme(): pass\ndef make_work(): pass\n"
    assert Repo(write_files(tmp_path, {"a.py": text})).search(query).results[0].name == name


def test_the_way_out_of_a_cut_outline_leads_somewhere(tmp_path):
    write_files(tmp_path, {"m.js": "".join(f"function f{n}(){{}}" for n in range(500))})
    for budget in (0, 16_000):
        last = run_outline("m.js", "--max-bytes", budget, cwd=tmp_path).stdout.splitlines()[-1]
        assert "--json" in last and "--max-bytes" not in last
    assert "f499" in run_outline("m.js", "--json", cwd=tmp_path).stdout


def test_a_tool_s_error_keeps_its_budget_and_its_way_out(tmp_path):
    with pytest.raises(OutlineError) as failure:
        Toolbox(tmp_path, max_bytes=1000).call("outline", {"path": "é/" * 900 + "a.py"})
    assert len(str(failure.value).encode()) <= 1000 and "no such file" in str(failure.value)


@pytest.mark.parametrize("program", ["git-lfs", "scramble"])
def test_a_touched_file_under_a_clean_filter(tmp_path, monkeypatch, program):
    data, ran = b"weights\n", tmp_path / "ran"
    digest = hashlib.sha256(data).hexdigest()
    pointer = f"version https://git-lfs.github.com/spec/v1\\noid sha256:{digest}\\nsize 8\\n"
    output = f"cat >/dev/null; printf '{pointer}'" if program == "git-lfs" else "tr a-z A-Z"
    write_script(tmp_path / "bin" / program, f"touch {ran}; {output}")
    monkeypatch.setenv("PATH", f"{tmp_path}/bin{os.pathsep}{os.environ['PATH']}")
    git(tmp_path, "config", "--global", "filter.big.clean", f"{program} clean")
    files = {**APP, ".gitattributes": "*.bin filter=big\n", "a.bin": data}
    repo = Repo(root := make_repository(tmp_path / "root", files))
    for edit in ({}, {"app.js": EXPRESS}):
        write_files(root, edit)
        os.utime(root / "a.bin", (1000, 1000))
        git(root, "status")  # Git now knows the file by its timestamps.
        ran.unlink(missing_ok=True)
        evidence, state = repo.scout("start the app"), repo.fingerprint()
        os.utime(root / "a.bin", (2000, 2000))
        assert (repo.fingerprint(), repo.verify(evidence), ran.exists()) == (state, (), False)
    write_files(root, {"a.bin": b"changed\n"})
    assert repo.fingerprint() != state


def test_safe_directory_from_the_environment(tmp_path, monkeypatch):
    root = str(make_repository(tmp_path, APP))
    for number, (key, value) in enumerate({"user.name": "x", "safe.directory": root}.items()):
        monkeypatch.setenv(f"GIT_CONFIG_KEY_{number}", key)
        monkeypatch.setenv(f"GIT_CONFIG_VALUE_{number}", value)
    monkeypatch.setenv("GIT_CONFIG_COUNT", "2")
    assert run_git(root, "config", "safe.directory").stdout.decode() == f"{root}\n"
    assert run_git(root, "config", "user.name").stdout == b""


def test_overflow_files_are_kept_apart_by_project(tmp_path):
    lines = "".join(f"private_{number} = 1\n" for number in range(3000))
    other, mine = (write_files(tmp_path / name, {"a.py": lines}) for name in ("other", "mine"))
    by_tool = Toolbox(other, max_bytes=1000).call("rg", {"pattern": "private"}).text
    by_command = run_outline("grep", "private", "--max-bytes", 1000, cwd=other).stdout
    for spilled in (by_tool.split()[-1], by_command.split()[-1]):
        assert "private_7 " in Toolbox(other).call("rg", {"pattern": "_7 ", "path": spilled}).text
        for path in (spilled, os.path.dirname(os.path.dirname(spilled))):
            with pytest.raises(OutlineError, match="outside the repository"):
                Toolbox(mine).call("rg", {"pattern": "private", "path": path})


@pytest.mark.parametrize(
    ("language", "half", "neighbour"),
    [
        ("css", ".new-ru", ".card { a: b }"),
        ("css", "@media (min-", ".card { a: b }"),
        ("css", ".new,", "@keyframes card { to { a: b } }"),
        ("scss", "$gap: 4", "$card: 1;"),
        ("scss", "@mixin new(", ".card { a: b }"),
        ("scss", "@mixin new($a,", ".card { a: b }"),
        ("scss", "@mixin ne // soon", "\n.card { a: b }"),
        ("sql", "CREATE OR REPLAC", "CREATE TABLE `card` (a int) ENGINE=InnoDB;"),
        ("sql", "/*!50001 CREATE ALG", "CREATE TABLE card (a int); /* done */"),
        ("sql", "SELECT * FROM a WHERE b = 'c'", "CREATE TABLE card\n(a int);"),
        ("sql", "SELECT *", "CREATE TABLE card\n(a int);"),
        ("sql", "CREATE TA", "ALTER TABLE card ADD b int;"),
        ("sql", "CREATE TYPE t AS ENUM ('", "CREATE TABLE card (a int);\nSELECT 'x', 'y');"),
    ],
)
def test_a_half_typed_line_does_not_hide_its_neighbour_in_silence(language, half, neighbour):
    assert outline_text(f"{neighbour}\n", language=language).notes == ()
    found = outline_text(f"{half}\n{neighbour}\n", language=language)
    is_listed = any(row.name.lstrip(".$") == "card" and row.start > 1 for row in found.symbols)
    assert is_listed or "line 1 may be unfinished" in " ".join(found.notes)


def test_a_limit_that_is_at_its_highest_is_not_to_be_raised(tmp_path):
    write_files(tmp_path, {f"m{n}.py": f"def plan_{n}(): pass\n" for n in range(110)})
    for limit, is_advised in ((99, True), (100, False)):
        printed = run_outline("search", "plan", "--limit", limit, cwd=tmp_path).stdout
        assert "left out" in printed and ("--limit" in printed) == is_advised


def test_a_half_typed_selector_above_one_that_is_indented_further():
    found = outline_text(".new-ru\n  .card { a: b }\n", language="css")
    assert "line 1 may be unfinished" in found.notes[0]
    broken_by_a_formatter = f".{'a' * 40}\n  .{'b' * 40} {{ a: b }}\n"
    assert outline_text(broken_by_a_formatter, language="css").notes == ()


def test_a_half_typed_trigger_of_mysqldump():
    half = "/*!50003 CREATE*/ /*!50017 DEFINER=`root`@`localhost`*/ /*!500"
    sample = (CHECKOUT / "tests/languages/sql/mysql.sql").read_text()
    neighbour = "CREATE DEFINER="
    found = outline_text(sample.replace(neighbour, f"{half}\n{neighbour}"), language="sql")
    assert found.notes or {"restock", "stamp"} <= {row.name for row in found.symbols}


def test_a_model_that_asked_for_one_long_line_is_not_told_to_ask_for_less(tmp_path):
    write_files(tmp_path, {"wide.txt": "x=1;" * 5000 + "needle;" + "x=1;" * 5000})
    with Toolbox(tmp_path) as toolbox:
        assert "`rg` shows the part" in toolbox.call("show", {"targets": ["wide.txt:1-1"]}).text
        assert "needle" in toolbox.call("rg", {"pattern": "needle"}).text
