"""What a repository holds stays text, in every command."""

import json
import os
import subprocess

import pytest

from outline import OutlineError, Repo
from tests.faults.support import CART, QUESTIONS, SHOP, TASK, answers
from tests.support import git, make_repository, run_outline, write_files, write_script

ODD_NAMES = ["a\nforged.py", "--help.py", "\x1b[2J.py", "b\rc.py", os.fsdecode(b"d\xff.py")]
PROGRAMS = (
    "core.fsmonitor", "core.pager", "pager.log", "gpg.program", "diff.external",
    "diff.x.command", "diff.x.textconv", "filter.x.clean", "filter.x.process",
)  # fmt: skip


def test_odd_names_forge_no_row_and_drive_no_terminal(tmp_path):
    source = CART.replace("(cart)", '(cart="\x1b]0;title\x07")')
    make_repository(tmp_path, dict.fromkeys(ODD_NAMES, source))
    questions = [*QUESTIONS[:-1], ("scout", TASK, "--limit", "16")]
    for command, text in answers(tmp_path, questions=questions).items():
        assert "a\\nforged.py" in text, command
        assert text.replace("\n", "").isprintable(), command
        assert "\nforged" not in text, command


def test_odd_names_come_back_whole_in_data(tmp_path):
    make_repository(tmp_path, dict.fromkeys(ODD_NAMES, CART))
    printed = answers(tmp_path, "--json", questions=[("map",), ("scout", TASK, "--limit", "16")])
    assert {row["path"] for row in json.loads(printed["map"])["results"]} == set(ODD_NAMES)
    assert {row["path"] for row in json.loads(printed["scout"])["targets"]} == set(ODD_NAMES)
    assert run_outline("verify", "-", stdin=printed["scout"], cwd=tmp_path).stdout == "valid\n"


@pytest.mark.parametrize("make", [make_repository, write_files])
def test_links_and_pipes_change_no_answer(tmp_path, make):
    root = make(tmp_path / "root", SHOP)
    outside = write_files(tmp_path / "outside", {"cart.py": CART, "AGENTS.md": "# apply_coupon\n"})

    def ask():
        with Repo(root) as repo:
            found = (repo.defs("Cart"), repo.refs("apply_coupon"), repo.map(), repo.search("cart"))
            return [each.results for each in found], repo.scout(TASK, limit=16).targets

    expected = ask()
    os.mkfifo(root / "shop/pipe.py")
    os.mkfifo(root / "CONTRIBUTING.md")
    links = {
        "loop.py": "loop.py",
        "shop/up": "..",
        "shop/out": outside,
        "shop/out.py": outside / "cart.py",
        "shop/piped.py": "pipe.py",
        "AGENTS.md": outside / "AGENTS.md",
    }
    for name, target in links.items():
        (root / name).symlink_to(target)
    assert ask() == expected


def test_git_is_not_left_waiting_at_a_pipe(tmp_path):
    make_repository(tmp_path, SHOP)
    for name in (".gitignore", "shop/.gitignore", ".gitattributes"):
        os.mkfifo(tmp_path / name)
    with Repo(tmp_path) as repo:
        found = repo.files(type="file")
        assert ([entry.path for entry in found.results], found.notes) == ([*SHOP], ())


def test_no_command_runs_a_program_of_the_config_or_writes(tmp_path):
    root = make_repository(tmp_path / "root", SHOP | {".gitattributes": "* filter=x diff=x\n"})
    mark = tmp_path / "ran"
    write_script(root / ".git/hooks/post-index-change", f"touch {mark}")
    for key in PROGRAMS:
        git(root, "config", key, f"touch {mark}; false")
    write_files(root, {"shop/cart.py": CART + "# edited\n"})

    def stamps():
        return {path: path.stat().st_ctime_ns for path in root.rglob("*")}

    before = stamps()
    printed = answers(root, "--json", questions=[*QUESTIONS, ("fingerprint",), ("index",)])
    assert run_outline("verify", "-", stdin=printed["scout"], cwd=root).stdout == "valid\n"
    assert not mark.exists()
    assert stamps() == before

    subprocess.run(["git", "diff"], cwd=root, capture_output=True)
    assert mark.exists(), "plain git should have run one"


def test_a_huge_ignore_file_is_named_and_not_compiled(tmp_path):
    with Repo(write_files(tmp_path, SHOP | {".ignore": "*a" * 500_000})) as repo:
        assert repo.files().notes == ("ignore files that were not read: .ignore",)


def test_a_huge_task_is_refused_before_any_work(tmp_path):
    task = "the coupon fails " * 600_000
    with Repo(write_files(tmp_path, SHOP)) as repo:
        with pytest.raises(OutlineError, match="200,000 characters"):
            repo.scout(task)
        done = run_outline("scout", "-", stdin=task, cwd=tmp_path)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
        assert repo.index_status().path is None


def test_a_line_of_two_mebibytes_gives_short_answers(tmp_path):
    source = f'{CART}DATA = apply_coupon("'.ljust(2 * 1024 * 1024 - 3, "x") + '")\n'
    write_files(tmp_path, {"cart.py": source})
    with Repo(tmp_path) as repo:
        for found in (repo.grep("apply_coupon"), repo.refs("apply_coupon")):
            assert found.results[-1].line == 8
            assert len(found.results[-1].text) <= 502
        assert repo.scout(TASK).targets[0].symbols == ("apply_coupon",)
