"""What revisions mean to `diff` and `show --rev`, and what reading them never does."""

import json
import subprocess

import pytest

from outline import OutlineError, Repo, tools
from tests.support import git, make_repository, run_outline, write_files, write_script


def function(name):
    return f"def {name}():\n    return {name!r} + '{name}s'.title()\n"


def commit(root, files):
    write_files(root, files)
    git(root, "add", "--all")
    git(root, "commit", "--quiet", "--message=Add " + " ".join(files))


def names(root, *revision, **options):
    return [f"{each.change} {each.name}" for each in Repo(root).diff(*revision, **options).results]


@pytest.fixture
def root(tmp_path):
    """Two branches from one commit, with a staged file and an untracked one."""
    root = make_repository(tmp_path / "repo", {"lib/a.py": function("first")})
    git(root, "checkout", "--quiet", "-b", "side")
    commit(root, {"side.py": "class Side: ...\n"})
    git(root, "checkout", "--quiet", "main")
    commit(root, {"lib/a.py": function("first") + function("second")})
    write_files(root, {"staged.py": "STAGED = 1\n", "lib/loose.py": "LOOSE = 2\n"})
    git(root, "add", "staged.py")
    return root


@pytest.mark.parametrize(
    ("rev", "staged", "expected"),
    [
        (None, False, ["added LOOSE", "added STAGED"]),
        (None, True, ["added STAGED"]),
        ("HEAD~", True, ["added second", "added STAGED"]),
        ("HEAD~", False, ["added second", "added LOOSE", "added STAGED"]),
        ("main..side", False, ["removed second", "added Side"]),
        ("side..", False, ["added second", "removed Side"]),
        ("...side", False, ["added Side"]),
        ("side^!", False, ["added Side"]),
        ("HEAD~^!", False, ["added first"]),
        (":/Add lib", True, ["added STAGED"]),
    ],
)
def test_revisions(root, rev, staged, expected):
    assert names(root, rev, staged=staged) == expected


def test_a_root_below_the_top(root):
    found = Repo(root / "lib").diff("HEAD~")
    assert [each.path for each in found.results] == ["a.py", "loose.py"]
    for target in ("first", "a.py:first"):
        assert Repo(root / "lib").show(target, rev="HEAD~").results[0].path == "a.py"


@pytest.mark.parametrize(
    ("rev", "message"),
    [
        ("nowhere", "unknown revision 'nowhere'"),
        ("f" * 40, "unknown revision"),
        ("HEAD@{99}", "HEAD@{99}"),
        ("--output=x", "cannot start with a dash"),
        ("HEAD..-p", "cannot start with a dash"),
        ("HEAD:lib/a.py", "not a revision"),
        ("lib", "is a path"),
    ],
)
def test_a_bad_revision(root, rev, message):
    done = run_outline("diff", "--", rev, cwd=root)
    assert (done.returncode, done.stdout) == (2, "") and message in done.stderr


def test_no_repository_and_no_commit(tmp_path):
    write_files(tmp_path, {"a.py": function("first")})
    with pytest.raises(OutlineError, match="not a Git repository"):
        Repo(tmp_path).diff()
    git(tmp_path, "init")
    with pytest.raises(OutlineError, match="no commits yet"):
        Repo(tmp_path).diff()
    git(tmp_path, "add", "a.py")
    assert names(tmp_path, staged=True) == ["added first"]


def test_a_shallow_clone(root, tmp_path):
    git(tmp_path, "clone", "--depth=1", root.as_uri(), "shallow")
    for rev in ("HEAD~", "HEAD^!"):
        with pytest.raises(OutlineError, match="shallow"):
            Repo(tmp_path / "shallow").diff(rev)


@pytest.mark.parametrize("lacking", ["blob:none", "tree:0"])
def test_a_partial_clone_fetches_nothing(root, tmp_path, lacking):
    git(root, "config", "uploadpack.allowFilter", "true")
    git(tmp_path, "clone", f"--filter={lacking}", root.as_uri(), "partial")
    repo, before = Repo(tmp_path / "partial"), snapshot(tmp_path / "partial")
    with pytest.raises(OutlineError, match="partial clone"):
        repo.diff("HEAD~")
    for target in ("first", "lib/a.py:first"):
        with pytest.raises(OutlineError, match="partial clone"):
            repo.show(target, rev="HEAD~")
    assert snapshot(tmp_path / "partial") == before


def snapshot(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def test_nothing_is_run_or_written(root, tmp_path):
    spy = write_script(tmp_path / "spy", f"touch {tmp_path}/ran; cat")
    write_files(root, {".gitattributes": "* filter=x diff=x\n", "lib/a.py": function("third")})
    for key in ("filter.x.clean", "filter.x.smudge", "diff.x.textconv", "diff.x.command"):
        git(root, "config", key, spy)
    for key in ("diff.external", "core.fsmonitor"):
        git(root, "config", key, spy)
    (root / "staged.py").touch()
    before = snapshot(root)
    assert names(root) and names(root, staged=True) and names(root, "main..side")
    assert Repo(root).show("second", rev="HEAD").results
    assert snapshot(root) == before and not (tmp_path / "ran").exists()


def test_a_merge_in_progress(tmp_path):
    text = "def f(a):\n    return 0\n\n\ndef g():\n    return 0\n"
    root = make_repository(tmp_path, {"a.py": text})
    git(root, "checkout", "-b", "side")
    commit(root, {"a.py": text.replace("(a)", "(a, b)"), "b.py": function("merged")})
    git(root, "checkout", "main")
    commit(root, {"a.py": text.replace("(a)", "(c)")})
    with pytest.raises(subprocess.CalledProcessError):
        git(root, "merge", "side")
    assert names(root) == ["modified f", "added merged"]
    assert "unresolved conflicts" in Repo(root).diff().notes[0]
    assert names(root, staged=True) == ["added merged"]
    assert "unmerged" in Repo(root).diff(staged=True).notes[0]


def test_show_reads_what_is_gone(root):
    git(root, "rm", "--quiet", "lib/a.py")
    for target in ("lib/a.py:second", "lib/a.py:3", "second"):
        done = run_outline("show", target, "--rev", "HEAD", cwd=root)
        assert done.stdout.startswith("lib/a.py:3-4 second\n3: def second():")
    assert run_outline("show", "second", "--rev", "HEAD~", cwd=root).returncode == 1
    done = run_outline("show", "staged.py:STAGED", "--rev", "HEAD", cwd=root)
    assert done.returncode == 2 and "no such file in HEAD" in done.stderr


def test_the_command(tmp_path):
    tax = "def rate(zone):\n    return 1\n\ndef old():\n    return 0\n"
    make_repository(tmp_path, {"tax.py": tax, "b.py": "import tax\n\ntax.rate(1)\ntax.old()\n"})
    assert run_outline("diff", cwd=tmp_path).stdout == "HEAD -> the work tree: no changes\n"
    write_files(tmp_path, {"tax.py": "def rate(zone, year):\n    return 1\n"})
    assert run_outline("diff", cwd=tmp_path).stdout.startswith(
        "HEAD -> the work tree: 1 removed, 1 modified\n"
        "tax.py\n"
        "  1-2 rate: signature (zone) -> (zone, year)\n"
        "    not updated: b.py:3\n"
        "  removed: old (was 4-5)\n"
        "    still used: b.py:4\n"
    )
    found = json.loads(run_outline("diff", "--json", cwd=tmp_path).stdout)
    assert list(found) == ["root", "results", "truncated", "notes"]
    assert found["results"][0]["uses"][0]["changed"] is False
    for budget in (10, 60, 130):
        assert len(run_outline("diff", "--max-bytes", budget, cwd=tmp_path).stdout) <= budget


def test_the_command_yields_to_a_folder_of_its_name(tmp_path):
    make_repository(tmp_path, {"diff/a.py": function("first")})
    done = run_outline("diff", cwd=tmp_path)
    assert "first" in done.stdout and "such as HEAD" in done.stderr
    for words in (["HEAD"], ["--staged"]):
        assert "no changes" in run_outline("diff", *words, cwd=tmp_path).stdout


def test_an_intent_to_add_is_not_staged(root):
    git(root, "add", "--intent-to-add", "lib/loose.py")
    assert Repo(root).diff(staged=True).notes == ("new file: staged.py",)


def test_json_for_a_file_whose_name_is_not_utf_8(tmp_path):
    make_repository(tmp_path, {})
    write_files(tmp_path, {"bad\udcff.py": function("first")})
    found = json.loads(run_outline("diff", "--json", cwd=tmp_path).stdout)
    assert list(found) == ["root", "results", "truncated", "notes"]


def test_a_tree_leads_no_tool_outside_its_root(root):
    commit(root, {"other/lib/a.py": function("elsewhere")})
    with pytest.raises(OutlineError, match="HEAD:other is a tree"):
        tools.call("changes", {"rev": "HEAD:other"}, root=root / "lib")
    assert "renamed elsewhere" in names(root, "HEAD:other")
