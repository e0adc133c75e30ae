import json
import os
import subprocess
import sys

import pytest

from tests.support import OUTLINE, make_repository, run_outline, write_files

JOB = '''\
class Job:
    """One job."""

    def run(self):
        def step():
            pass


def main():
    pass
'''


@pytest.fixture
def folder(tmp_path):
    return write_files(tmp_path, {"job.py": JOB})


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_text(folder):
    result = run_outline("job.py", cwd=folder)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout == (
        "job.py (python, 10 lines)\n"
        "1-6 class Job\n"
        "  4-6 def run(self) [1 nested]\n"
        "9-10 def main()\n"
    )


def test_depth_and_docs(folder):
    top = run_outline("job.py", "--depth", 0, "--docs", cwd=folder).stdout
    assert "1-6 class Job  # One job. [2 nested]\n9-10" in top
    assert "    5-6 def step()\n" in run_outline("--depth", 2, "job.py", cwd=folder).stdout


def test_json_has_every_depth_unless_one_is_given(folder):
    (whole,) = objects(run_outline("--json", "./job.py", cwd=folder))
    assert whole | {"symbols": whole["symbols"][2]} == {
        "path": "./job.py",
        "language": "python",
        "engine": "parser",
        "lines": 10,
        "notes": [],
        "symbols": {
            "name": "step",
            "qualified": "Job.run.step",
            "kind": "function",
            "start": 5,
            "end": 6,
            "signature": "def step()",
            "parent": 1,
        },
    }
    (top,) = objects(run_outline("--json", "--depth", 0, "--docs", "job.py", cwd=folder))
    assert [(row["name"], row["doc"]) for row in top["symbols"]] == [
        ("Job", "One job."),
        ("main", None),
    ]


def test_standard_input():
    result = run_outline("-", "--language", "go", stdin="package a\n\nfunc Run() {}\n")
    assert result.stdout == "- (go, 3 lines)\n3 func Run()\n"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["-"], "--language"),
        (["-", "--language", "klingon"], "unknown language"),
        (["job.py", "--depth", "6"], "from 0 to 5"),
        (["job.py", "--max-bytes", "-1"], "0 or more"),
        (["job.py", "--encoding", "base64"], "unknown encoding"),
        (["job.py", "--engine", "magic"], "invalid choice"),
        ([], "--help"),
    ],
)
def test_bad_usage_is_one_line(folder, words, cause):
    result = run_outline(*words, cwd=folder)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr


def test_refusals_leave_the_other_paths_served(folder):
    write_files(folder, {"big.py": "#" * (16 * 1024 * 1024 + 1), "blob.py": bytes(range(256))})
    os.mkfifo(folder / "pipe.py")
    result = run_outline(
        "big.py", "blob.py", "gone.py", "pipe.py", os.devnull, "job.py", cwd=folder
    )
    assert result.returncode == 2
    assert "class Job" in result.stdout
    causes = ["16 MiB", "binary", "no such file", "pipe or device", "pipe or device"]
    for cause, line in zip(causes, result.stderr.splitlines(), strict=True):
        assert cause in line


def test_unsupported_text_is_no_error(tmp_path):
    write_files(tmp_path, {"notes.xyz": "hello\n"})
    result = run_outline("notes.xyz", cwd=tmp_path)
    assert (result.returncode, result.stdout.count("\n")) == (0, 1)
    assert "grep and a ranged read" in result.stdout
    assert objects(run_outline("--json", "notes.xyz", cwd=tmp_path))[0]["engine"] == "none"


def test_paths_print_as_they_open(folder):
    (folder / "below").mkdir()
    assert run_outline(folder / "job.py", cwd=folder).stdout.startswith("job.py (")
    assert run_outline("../job.py", cwd=folder / "below").stdout.startswith(f"{folder}/job.py (")
    assert run_outline("job.py", "--root", folder, cwd="/").stdout.startswith(str(folder)[1:])


def test_a_decomposed_name_is_found_by_its_composed_form(tmp_path):
    write_files(tmp_path, {"cafe\u0301.py": JOB})
    assert "class Job" in run_outline("caf\u00e9.py", cwd=tmp_path).stdout


def test_a_name_cannot_forge_a_row(tmp_path):
    name = os.fsdecode(b"a\n1-2 def fake()\x1b[2J\xff.py")
    write_files(tmp_path, {name: "def real(x='\x1b[31m'): pass\n"})
    text = run_outline(name, cwd=tmp_path).stdout
    assert text.count("\n") == 2
    assert "\x1b" not in text
    assert objects(run_outline("--json", name, cwd=tmp_path))[0]["path"] == name


def test_a_closed_pipe_ends_quietly(folder):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*OUTLINE, "job.py"]
    result = subprocess.run(command, cwd=folder, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, b"")


def test_one_file_loads_nothing_that_it_does_not_need(folder):
    run_outline("job.py", cwd=folder)
    script = "from outline.cli.main import main; import sys; main(['job.py']); print(*sys.modules)"
    result = subprocess.run([sys.executable, "-c", script], cwd=folder, capture_output=True)
    loaded = set(result.stdout.decode().split())
    assert "tree_sitter" in loaded
    assert not loaded & {"sqlite3", "subprocess", "tomllib", "importlib.metadata", "orjson"}


def test_a_directory_counts_what_it_leaves_out(tmp_path):
    files = {"a/job.py": JOB, "a/logo.png": b"\0\1\2", "a/blob.py": bytes(300), "a/out.py": JOB}
    make_repository(tmp_path, files | {".gitignore": "out.py\n"})
    result = run_outline("--json", "a", cwd=tmp_path)
    assert (result.returncode, [file["path"] for file in objects(result)]) == (0, ["a/job.py"])
    assert "1 in no known language, 1 binary" in result.stderr
    assert "note: files left out" in run_outline("a", cwd=tmp_path).stdout


@pytest.mark.parametrize(
    ("budget", "shown"),
    [
        (16_000, "  4-6 def run(self)"),
        (1700, "1-6 class Job [2 nested]"),
        (1400, "p0/m0.py (python, 10 lines): Job, main"),
        (150, "p0/ (10 files)"),
    ],
)
def test_a_directory_gets_the_detail_that_fits(tmp_path, budget, shown):
    write_files(tmp_path, {f"p{n % 2}/m{n}.py": JOB for n in range(20)})
    text = run_outline(".", "--max-bytes", budget, cwd=tmp_path).stdout
    assert shown in text
    assert "p1/" in text
    assert len(text.encode()) <= budget
