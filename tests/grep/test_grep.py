import os
import subprocess
from dataclasses import dataclass

import pytest

from outline.errors import OutlineError
from outline.grep import find_text, lines, ripgrep, scanner
from outline.grep.filters import TYPES
from outline.grep.find_text import grep
from outline.grep.workspace import DiskWorkspace
from outline.repo import Repo
from tests.support import git, make_repository, require, write_files, write_script

PROJECT = {
    "src/job.py": "LIMIT = 3\n\n\nclass Job:\n    def run(self):\n        return retry(LIMIT)\n",
    "src/web/app.ts": "export const retry = 1;\n// Retry later\n",
    "src/web/app.test.ts": "retry_count\n",
    "tests/test_job.py": "retry()\n",
    "README.md": "retry\n",
    ".github/ci.yml": "retry: 2\nsecret\n",
    ".gitignore": "out/\n",
    "out/built.js": "retry\n",
    "logo.png": b"\x89PNG\0retry\n",
}


@pytest.fixture(params=["ripgrep", "scanner"])
def engine(request, monkeypatch):
    program = require("rg") if request.param == "ripgrep" else None
    monkeypatch.setattr(ripgrep, "find_ripgrep", lambda: program)


@pytest.fixture
def project(tmp_path):
    return make_repository(tmp_path / "project", PROJECT)


def search(root, *operands, encoding=None, **options):
    return grep(DiskWorkspace(str(root), str(root), encoding), *operands, **options)


def rows(found):
    return [f"{match.path}:{match.line}:{match.text}" for match in found.results]


def paths(found):
    return list(dict.fromkeys(match.path for match in found.results))


@pytest.mark.parametrize(
    ("pattern", "options", "flags"),
    [
        ("retry", {}, []),
        ("Retry", {}, []),
        ("retry", {"case_sensitive": True}, ["-s"]),
        ("RETRY", {"case_sensitive": False}, ["-i"]),
        ("retry(", {"fixed_strings": True}, ["-F"]),
        ("retry", {"word": True}, ["-w"]),
        ("^$", {}, []),
        ("retry", {"limit": 1}, ["-m1"]),
        ("retry", {"type": "ts"}, ["-tts"]),
        ("retry", {"type": ["py", "md"]}, ["-tpy", "-tmd"]),
        ("retry", {"glob": "*.{py,md}"}, ["-g*.{py,md}"]),
        ("retry", {"glob": "src/*.py"}, ["-gsrc/*.py"]),
        ("retry", {"glob": "src/**"}, ["-gsrc/**"]),
        ("retry", {"glob": "!web"}, ["-g!web"]),
        ("retry", {"glob": ["*.ts", "!*.test.*"]}, ["-g*.ts", "-g!*.test.*"]),
        ("retry", {"dotfiles": True}, ["--hidden", "-g!.git"]),
        ("retry", {"hidden": True}, ["--hidden", "--no-ignore", "-g!.git"]),
    ],
)
def test_the_same_lines_as_ripgrep(engine, project, pattern, options, flags):
    command = [require("rg"), "--no-config", "-nS", *flags, "-e", pattern]
    real = subprocess.check_output(command, cwd=project, stdin=subprocess.DEVNULL, text=True)
    assert rows(search(project, pattern, **options)) == sorted(real.splitlines())


def test_a_match_names_its_declaration(engine, project):
    inner, outer = search(project, r"retry\(").results
    assert (inner.symbol, inner.start, inner.end) == ("Job.run", 5, 6)
    assert (outer.symbol, outer.start) == (None, None)


def test_grouping_can_be_confined_to_what_will_be_shown(tmp_path):
    body = "def f():\n    hit()\n" + "#" * 100_000
    write_files(tmp_path, {f"{number}.py": body for number in range(6)})
    found = search(tmp_path, "hit", group_bytes=20)
    assert [match.symbol for match in found.results] == ["f"] * 3 + [None] * 3
    assert "not grouped" in found.notes[0]
    assert {match.symbol for match in search(tmp_path, "hit", group_bytes=0).results} == {None}


def test_the_file_set_decides_and_not_ripgreps_rules(engine, tmp_path):
    files = {".gitignore": "*.log\n*.{js,map}\n", ".rgignore": "*.py\n"}
    make_repository(tmp_path, files | dict.fromkeys(["a.js", "a.py", "in.log", "out.log"], "hit"))
    git(tmp_path, "add", "--force", "in.log")
    assert paths(search(tmp_path, "hit")) == ["a.js", "a.py", "in.log"]
    assert paths(search(tmp_path, "hit", glob="*.log")) == ["in.log"]


def test_a_path_shows_what_it_names(engine, project):
    assert paths(search(project, "retry", ".github")) == [".github/ci.yml"]
    assert paths(search(project, "retry", "out")) == ["out/built.js"]
    assert paths(search(project, "retry", "@out/built.js", type="py")) == ["out/built.js"]
    both = search(project, "retry", ["tests", "README.md", "tests/test_job.py"])
    assert rows(both) == ["README.md:1:retry", "tests/test_job.py:1:retry()"]


def test_a_path_outside_the_root_has_a_root_of_its_own(engine, project, tmp_path, monkeypatch):
    write_files(tmp_path, {"home/notes/a.txt": "retry\n"})
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    found = search(project, "retry", "@~/notes")
    assert (found.root, paths(found)) == (str(tmp_path / "home/notes"), ["a.txt"])


def test_links_and_pipes_are_not_read(engine, project, tmp_path):
    write_files(tmp_path, {"outside/a.txt": "password\n"})
    (project / "folder").symlink_to(tmp_path / "outside")
    (project / "file").symlink_to(tmp_path / "outside/a.txt")
    os.mkfifo(project / "pipe")
    assert not search(project, "password", hidden=True).results
    for name, cause in (("folder", "link"), ("file", "link"), ("pipe", "pipe"), (".git", "never")):
        with pytest.raises(OutlineError, match=cause):
            search(project, "password", name)


def test_an_empty_answer_says_what_would_help(engine, project):
    assert search(project, "secret").notes == ("a dotfile has a match; --dotfiles shows it",)
    assert "no file fits" in search(project, "retry", glob="*.rb").notes[0]
    assert search(project, "absent").notes == ()


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_files_as_people_save_them(engine, tmp_path, codec, newline):
    text = "def café():\n    x\f= 1\n    return 'café'".replace("\n", newline)
    mark = "\ufeff" if codec == "utf-16-be" else ""
    write_files(tmp_path, {"a.py": (mark + text).encode(codec)})
    found = search(tmp_path, r"^def café.*:$|CAFÉ'$|\s$", case_sensitive=False)
    assert rows(found) == ["a.py:1:def café():", "a.py:3:    return 'café'"]
    assert ({match.symbol for match in found.results}, found.notes) == ({"café"}, ())


def test_another_encoding(engine, tmp_path):
    write_files(tmp_path, {"a.txt": "le café noir\n".encode("latin-1")})
    assert rows(search(tmp_path, "café", encoding="latin-1")) == ["a.txt:1:le café noir"]
    assert "--encoding" in search(tmp_path, "noir").notes[0]
    assert not search(tmp_path, "caf. noir").results


def test_binaries_are_counted_and_refused_by_name(engine, tmp_path):
    late = "hit\n" + "text\n" * 20_000 + "\0\nhit\n"
    write_files(tmp_path, {"small": "hit\n\0", "large": "\0" * 5_000_000, "late": late})
    found = search(tmp_path, "hit")
    assert rows(found) == ["late:1:hit"]
    assert found.notes == ("searched only as far as a NUL byte: late", "binary files skipped: 2")
    with pytest.raises(OutlineError, match="binary"):
        search(tmp_path, "hit", "small")


def test_a_long_line_is_clipped_around_its_match(engine, tmp_path):
    write_files(tmp_path, {"a.min.js": "é" * 1_500_000 + "needle" + "z" * 5000})
    found = search(tmp_path, "needle")
    assert found.results[0].text == "…" + "é" * 100 + "needle" + "z" * 394 + "…"
    assert found.notes == ("not parsed, so no declarations are named: a.min.js",)


@pytest.mark.parametrize("block", [1, 7, 64])
def test_lines_and_context_across_blocks(engine, tmp_path, monkeypatch, block):
    monkeypatch.setattr(lines, "_BLOCK_BYTES", block)
    write_files(tmp_path, {"a.txt": "".join(f"é{number}\r\n\r\n" for number in range(1, 41))})
    first, middle, last = search(tmp_path, "é(1|20|40)$", context=2).results
    assert (first.line, first.before, first.after) == (1, (), ("", "é2"))
    assert (middle.line, middle.before, middle.after) == (39, ("é19", ""), ("", "é21"))
    assert (last.line, last.after) == (79, ("",))


def test_the_limit_is_stated_only_if_it_cut(engine, tmp_path):
    write_files(tmp_path, {"a": "x\n" * 101, "b": "x\n" * 100})
    found = search(tmp_path, "x")
    assert (len(found.results), found.truncated) == (200, True)
    assert found.notes == ("more matches than the limit of 100 a file (--limit): a",)
    assert not search(tmp_path, "x", "b").truncated


def test_the_total_is_bounded_and_the_order_kept(engine, tmp_path, monkeypatch):
    monkeypatch.setattr(find_text, "MAX_MATCHES", 150)
    monkeypatch.setattr(ripgrep, "_ARGUMENT_CHARACTERS", 20)
    monkeypatch.setattr(ripgrep, "_MAX_OUTPUT", 1000)
    write_files(tmp_path, {f"{number:02}": "hit\n" * 10 for number in range(40)})
    found = search(tmp_path, "hit")
    assert paths(found) == [f"{number:02}" for number in range(15)]
    assert found.truncated and "stopped before 15" in found.notes[0]


def test_names_and_patterns_stay_text(engine, tmp_path):
    names = ["-", "--files", "a\n1:b", os.fsdecode(b"caf\xe9"), "\n\nx"]
    write_files(tmp_path, dict.fromkeys(names, "--version $(id)\n"))
    assert paths(search(tmp_path, "--version $(id)", fixed_strings=True)) == sorted(names)


def test_a_ripgrep_config_is_not_read(project, tmp_path, monkeypatch):
    monkeypatch.setenv("RIPGREP_CONFIG_PATH", str(write_files(tmp_path, {"rc": "-v\n"}) / "rc"))
    assert rows(search(project, "LIMIT =")) == ["src/job.py:1:LIMIT = 3"]


def test_an_unknown_property_is_a_bad_regex(engine, project):
    with pytest.raises(OutlineError, match="bad regex"):
        search(project, r"\p{Nonsense}")


def test_the_scanner_gives_up_on_a_pathological_regex(tmp_path, monkeypatch):
    monkeypatch.setattr(scanner, "_GRACE_SECONDS", 0.1)
    write_files(tmp_path, {"a": "a" * 200 + "!"})
    with pytest.raises(OutlineError, match="too long"):
        search(tmp_path, "^(a|aa)+$", encoding="utf-8")


@pytest.mark.parametrize(
    "options", [{"limit": 0}, {"limit": 1001}, {"context": 21}, {"type": "rs"}]
)
def test_bad_options(project, options):
    with pytest.raises(OutlineError, match=r"whole number|try rust"):
        search(project, "x", **options)


def test_a_type_that_only_ripgrep_knows(tmp_path):
    require("rg")
    write_files(tmp_path, {"a.agda": "hit", "b.py": "hit"})
    assert "agda" not in TYPES
    assert paths(search(tmp_path, "hit", type="agda")) == ["a.agda"]


@dataclass(frozen=True)
class Narrowing(DiskWorkspace):
    def candidates(self, literals):
        assert literals == (("retry",),)
        return {"README.md", "src/job.py", ".github/ci.yml"}


def test_only_candidates_are_read_unless_ignored_files_are_wanted(engine, project):
    workspace = Narrowing(str(project), str(project))
    assert paths(grep(workspace, "retry")) == ["README.md", "src/job.py"]
    assert paths(grep(workspace, "retry", "src")) == ["src/job.py"]
    assert paths(grep(workspace, "retry", "out")) == ["out/built.js"]
    assert grep(workspace, "retry", hidden=True) == search(project, "retry", hidden=True)


def test_ripgrep_is_sought_on_the_path_and_then_in_pis_directory(tmp_path, monkeypatch):
    real = require("rg")
    write_script(tmp_path / "broken/rg", "exit 1")
    write_script(tmp_path / "relative/rg", "exit 0")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"relative{os.pathsep}{tmp_path / 'broken'}")
    monkeypatch.setenv("HOME", str(tmp_path))
    assert ripgrep.find_ripgrep() is None
    (tmp_path / ".pi/agent/bin").mkdir(parents=True)
    (tmp_path / ".pi/agent/bin/rg").symlink_to(real)
    assert ripgrep.find_ripgrep() == str(tmp_path / ".pi/agent/bin/rg")


def test_a_watched_index_gives_the_same_matches(engine, project):
    with Repo(project, watch=True) as repo:
        repo.index()
        write_files(project, {"src/new.py": "def fresh():\n    retry()\n"})
        for pattern in ("retry", "LIMIT|later", r"re\w+\(", "absent"):
            assert repo.grep(pattern).results == search(project, pattern).results
        assert "fresh" in [match.symbol for match in repo.grep("retry").results]


def test_walking_whole_directories_finds_the_same_files(tmp_path, monkeypatch):
    require("rg")
    folders = ("a", "a-b", "a/in", "mixed", "mixed/whole", "mixed/.dot", "big")
    files = {f"{folder}/{number}.txt": "hit\n" for folder in folders for number in range(9)}
    hidden = {"a/.env": "hit\n", "mixed/x.log": "hit\n", "big/blob": b"\0hit" * (1 << 21)}
    root = make_repository(tmp_path, files | hidden | {".gitignore": "*.log\n"})
    commands = []
    run = ripgrep.run
    monkeypatch.setattr(ripgrep, "run", lambda c, **k: commands.append(c) or run(c, **k))

    found = search(root, "hit")
    assert paths(found) == sorted(path for path in files if "/." not in path)
    assert found.notes == ("binary files skipped: 1",)
    assert set(folders).intersection(commands[-1]) == {"a", "a-b", "mixed/whole"}
    assert "a/.env" in paths(search(root, "hit", [".", "a/.env"]))
    monkeypatch.setattr(ripgrep, "_MAX_OUTPUT", 500)
    assert search(root, "hit") == found


def test_a_file_that_is_not_in_the_listing_is_not_reported(tmp_path):
    write_files(tmp_path, {"d/listed": "hit\n", "d/new": "hit\n"})
    groups, pattern = [ripgrep.Group(["d/listed"], "d")], find_text.read_pattern("hit")
    found = ripgrep.search(require("rg"), str(tmp_path), groups, pattern, 1)
    assert [path for path, _ in found] == ["d/listed"]
