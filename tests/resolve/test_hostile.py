"""Code that goes in circles, runs on and on, or is being typed."""

import pytest

from outline import Repo
from outline.resolve.context import TOO_DEEP
from tests.support import write_files

LONG = 1000


def uses(tmp_path, files, target):
    with Repo(write_files(tmp_path, files)) as repo:
        found = repo.refs(target, limit=5000)
    return {(use.path, use.line): use.certainty for use in found.results}, found.notes


def test_cyclic_imports(tmp_path):
    files = {
        "a.py": "from b import *\nfrom b import lost\ndef run(): ...\nlost()\n",
        "b.py": "from a import *\nfrom a import lost\nrun()\n",
        "c.py": "def lost(): ...\n",
    }
    assert uses(tmp_path, files, "a.py:run")[0] == {("b.py", 3): "certain"}
    assert set(uses(tmp_path, files, "c.py:lost")[0].values()) == {"possible"}


def test_cyclic_bases(tmp_path):
    files = {
        "a.py": "from b import B\nclass A(B):\n    def run(self): ...\n",
        "b.py": "from a import A\nclass B(A): ...\nB().run()\n",
    }
    assert ("b.py", 3) in uses(tmp_path, files, "A.run")[0]
    assert [each.name for each in Repo(tmp_path).impls("A").results] == ["B"]


def test_a_long_chain_of_imports(tmp_path):
    files = {f"m{n}.py": f"from m{n + 1} import run\n" for n in range(LONG)}
    files |= {f"m{LONG}.py": "def run(): ...\n", "a.py": "from m0 import run\nrun()\n"}
    found, notes = uses(tmp_path, files, f"m{LONG}.py:run")
    assert len(found) == LONG + 2 and TOO_DEEP in notes


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"class C{n + 1}(C{n}): ...\n" for n in range(LONG)) + f"C{LONG}().run()",
        "v0 = C0()\n" + "".join(f"v{n + 1} = v{n}\n" for n in range(LONG)) + f"v{LONG}.run()",
        "C0()" + ".same()" * LONG + ".run()",
        "C0()" + ".same()[0]()" * LONG + ".run()",
        "(" * 300 + "C0()" + ")" * 300 + ".run()",
        "".join(f"def f{n}():\n    return f{n + 1}()\n" for n in range(LONG)) + "f0().run()",
    ],
    ids=["bases", "variables", "methods", "subscripts", "brackets", "returns"],
)
def test_a_use_at_the_end_of_a_long_chain_is_kept(tmp_path, text):
    text = f"class C0:\n    def run(self): ...\n    def same(self): return self\n{text}\n"
    assert ("a.py", text.count("\n")) in uses(tmp_path, {"a.py": text}, "C0.run")[0]


def test_a_type_that_doubles_at_each_step(tmp_path):
    steps = "".join(f"v{n + 1} = (v{n}, v{n}) if v{n} else [v{n}, v{n}]\n" for n in range(60))
    text = f"class C:\n    def run(self): ...\nv0 = C()\n{steps}v60[0].run()\nv0.run()\n"
    assert uses(tmp_path, {"a.py": text}, "C.run")[0]["a.py", 65] == "certain"


def test_a_broken_manifest_gets_a_note(tmp_path):
    files = {
        "pyproject.toml": "[tool",
        "src/a.py": "def run(): ...\n",
        "b.py": "from a import run\n",
    }
    found, notes = uses(tmp_path, files, "src/a.py:run")
    assert found == {("b.py", 1): "certain"} and "pyproject.toml could not be read" in notes[1]


@pytest.mark.parametrize("watch", [False, True])
def test_an_edit_to_a_manifest_is_seen_at_once(tmp_path, watch):
    module = "def run(): ...\n"
    write_files(tmp_path, {"one/a.py": module, "two/a.py": module, "b.py": "from a import run\n"})
    with Repo(tmp_path, watch=watch) as repo:
        repo.index()
        for root in ("one", "two", "one"):
            manifest = f'[tool.pytest.ini_options]\npythonpath = ["{root}"]\n'
            write_files(tmp_path, {"pyproject.toml": manifest})
            assert [use.target for use in repo.refs("run").results] == [f"{root}/a.py:run"]


EDITED = """\
class Job:
    def run(self): ...

    def first(self, run):
        self.run()
        return [run, "text"]

    def second(self):
        self.run()


class Other:
    def run(self): ...


def main(job: Job):
    job.run()
"""


@pytest.mark.parametrize(
    "typed", ["x = (", "if x", "def ", 'x = "', "x = [1, {", "class", "x.", ")"]
)
def test_no_use_vanishes_in_mid_edit(tmp_path, typed):
    lines = EDITED.splitlines()
    with Repo(tmp_path) as repo:
        for at, line in enumerate(lines[2:], 2):
            half = line[: len(line) - len(line.lstrip())] + typed
            edited = [*lines[:at], half, *lines[at:]]
            write_files(tmp_path, {"a.py": "\n".join(edited) + "\n"})
            true = {number for number, text in enumerate(edited, 1) if ".run()" in text}
            assert true <= {use.line for use in repo.refs("Job.run").results}, edited
