"""What a newcomer types by habit is understood, or answered with what to type instead."""

import pytest

from tests.support import make_repository, run_outline

FILES = {
    "src/jobs/job.py": "def run():\n    pass\n",
    "src/main.py": "def run():\n    job.run()\n",
    **{f"locales/{n}.json": '{"run": "Run"}\n' for n in range(8)},
}


@pytest.fixture
def outline(tmp_path):
    project = make_repository(tmp_path / "project", FILES)
    return lambda line: run_outline(*line.split(), cwd=project)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("show job.py:run", "job.py: no such file; with that name: src/jobs/job.py"),
        ("show lib/job.py", "lib/job.py: no such file; with that name: src/jobs/job.py"),
        ("show none.py:run", "`outline files NAME`"),
    ],
)
def test_the_message_says_what_to_type(outline, line, said):
    done = outline(line)
    assert done.returncode == 2
    assert said in done.stderr.splitlines()[0]


def test_defs_and_refs_take_a_target_of_show(outline):
    assert outline("defs src/main.py:run").stdout == "src/main.py:1-2 def run()\n"
    assert "2 call: job.run()" in outline("refs src/jobs/job.py::run").stdout


def test_keys_of_data_files_do_not_bury_the_code(outline):
    lines = outline("defs run").stdout.splitlines()
    assert (len(lines), lines[-1]) == (8, "[3 more keys of data files left out; give a PATH]")
    assert len(outline("defs run locales").stdout.splitlines()) == 8
    assert "left out" not in outline("defs run locales").stdout
