"""What a newcomer types by habit is understood, or answered with what to type instead."""

import pytest

from tests.support import make_repository, run_outline

FILES = {
    "src/jobs/job.py": "def run():\n    pass\n",
    "src/main.py": "def run():\n    job.run()\n",
    "Makefile": "all:\n\ttrue\n",
    "a.lua": "function a.B:c() end\na.B:c()\n",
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
        ("refs job.py:run", "job.py: no such file; with that name: src/jobs/job.py"),
        ("defs lib/job.py::run", "lib/job.py: no such file; with that name: src/jobs/job.py"),
        ("job.py", "job.py: no such file; with that name: src/jobs/job.py"),
        ("src/main.py:run", "use `outline show src/main.py:run`"),
        ("serch run", "did you mean `outline search`?"),
        ("callers run", "did you mean `outline refs`?"),
        ("mcp", "did you mean `outline serve`?"),
        ("--json defs run", "it comes first: `outline defs ...`"),
        ("--root src defs run", "it comes first: `outline defs ...`"),
        ("maps.py", "`outline files NAME`"),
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
    assert outline("defs @src/main.py:run").stdout == "src/main.py:1-2 def run()\n"
    assert outline("defs Makefile:all").stdout.startswith("Makefile:1-2 all")


@pytest.mark.parametrize("line", ["defs a.B:c", "show B:c", "show a.lua:a.B:c()", "refs B:c"])
def test_a_lua_method_is_found_as_its_outline_spells_it(outline, line):
    done = outline(line)
    assert (done.returncode, done.stdout[:5]) == (0, "a.lua")


def test_keys_of_data_files_do_not_bury_the_code(outline):
    lines = outline("defs run").stdout.splitlines()
    assert (len(lines), lines[-1]) == (8, "[3 more keys of data files left out; give a PATH]")
    assert len(outline("defs run locales").stdout.splitlines()) == 8
    assert "left out" not in outline("defs run locales").stdout


def test_help_is_a_command_too(outline):
    assert outline("help show").stdout == outline("show --help").stdout != ""
    assert "outline COMMAND" in outline("help").stdout


def test_greps_way_to_say_or_is_pointed_out(outline):
    assert "write `a|b`" in outline(r"grep job\|pass").stdout
    assert outline(r"grep -F job|absent").stdout == "no matches\n"


def test_a_line_with_two_roles_is_printed_once(tmp_path):
    make_repository(tmp_path, {"a.py": "run(run)\n"})
    assert run_outline("refs", "run", cwd=tmp_path).stdout.endswith(
        "a.py\n  1 call, other: run(run)\n"
    )
