"""The commands `grep` and `files`, as a user runs them."""

import json
import os
import subprocess

import pytest

from tests.support import make_repository, require, run_outline

JOB = "import retry\n\n\nclass Job:\n    def run(self):\n        retry('--force', '->next')\n"


@pytest.fixture
def project(tmp_path):
    return make_repository(tmp_path / "project", {"src/job.py": JOB, "notes.txt": "Retry\n"})


def test_matches_are_grouped_under_declarations(project):
    expected = (
        "notes.txt\n  1: Retry\nsrc/job.py\n  1: import retry\n  5-6 Job.run\n"
        "    6: retry('--force', '->next')\n"
    )
    assert run_outline("grep", "retry", cwd=project).stdout == expected
    without_programs = os.environ | {"PATH": "", "HOME": str(project.parent)}
    assert run_outline("grep", "retry", cwd=project, env=without_programs).stdout.startswith(
        expected
    )
    assert run_outline("index", cwd=project).returncode == 0
    assert run_outline("grep", "retry", cwd=project).stdout == expected


def test_paths_start_at_the_working_directory_or_the_named_root(project):
    inside = run_outline("grep", "--flat", "import|Retry", cwd=project / "src")
    assert inside.stdout == "job.py:1:import retry\n"
    outside = run_outline("files", "", "src", "--root", project, cwd=project.parent)
    assert outside.stdout == "project/src/job.py\n"


@pytest.mark.parametrize(
    "words",
    [["-e", "--force"], ["--", "--force", "src"], ["->next"], ["-F", "-e", "('", "-e", "["]],
)
def test_a_pattern_is_never_a_flag(project, words):
    answer = json.loads(run_outline("grep", "--json", *words, cwd=project).stdout)
    (match,) = answer["results"]
    assert (match["path"], match["line"], match["symbol"]) == ("src/job.py", 6, "Job.run")
    assert (answer["root"], answer["truncated"], answer["notes"]) == (str(project), False, [])


def test_files_as_text_and_json(project):
    assert run_outline("files", cwd=project).stdout == "notes.txt\nsrc/\nsrc/job.py\n"
    answer = run_outline("files", "--glob", "*.py", "-tf", "--json", cwd=project)
    assert json.loads(answer.stdout)["results"] == [{"path": "src/job.py", "type": "file"}]


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        (["grep", "absent"], 1, "no matches"),
        (["files", "absent"], 1, "no files"),
        (["grep", "retry("], 2, "--fixed-strings"),
        (["grep"], 2, "PATTERN"),
        (["grep", "x", "absent"], 2, "no such"),
        (["files", "--max-depth", "65"], 2, "1 to 64"),
    ],
)
def test_exit_statuses(project, words, status, said):
    done = run_outline(*words, cwd=project)
    message = done.stderr if status == 2 else done.stdout
    assert (done.returncode, said in message, message.count("\n")) == (status, True, 1)


def test_in_all_registered_repositories(project, tmp_path):
    assert run_outline("repo", "add", project).returncode == 0
    assert "Job.run" in run_outline("grep", "force", "--in", "all", cwd=tmp_path).stdout
    assert "job.py" in run_outline("files", "job", "--in", "all", cwd=tmp_path).stdout


@pytest.mark.parametrize(
    "words",
    [
        "-l retry", "-c e", "-rnE retry|Job", "-A1 class", "-B2 run", "-C2 -A0 run",
        "--include=*.py -i retry", "--exclude=*.py -i retry",
    ],
)  # fmt: skip
def test_the_flags_of_grep_mean_what_they_do_there(project, words):
    command = [require("grep"), "-rnH", *words.split(), "notes.txt", "src"]
    theirs = subprocess.run(command, cwd=project, capture_output=True, text=True, check=True)
    ours = run_outline("grep", "--flat", "-s", *words.split(), cwd=project)
    assert ours.stdout == theirs.stdout
