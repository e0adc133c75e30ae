import jsonschema
import pytest

from outline import OutlineError
from outline.tools import TOOLS, Toolbox
from tests.support import git, make_repository, run_outline, write_files

FILES = {
    "pyproject.toml": "[tool.pytest.ini_options]\n",
    "tax.py": "def rate(zone):\n    return 1\n",
    "gone.py": "def old():\n    return 0\n",
    "tests/test_tax.py": "import tax\n\n\ndef test_rate():\n    tax.rate(1)\n",
}


@pytest.fixture
def toolbox(tmp_path):
    root = make_repository(tmp_path / "project", FILES)
    write_files(root, {"tax.py": FILES["tax.py"].replace("zone", "zone, year")})
    (root / "gone.py").unlink()
    with Toolbox(root, watch=True) as toolbox:
        yield toolbox


def ask(toolbox, **arguments):
    result = toolbox.call("changes", arguments)
    jsonschema.validate(result.data, next(t for t in TOOLS if t.name == "changes").output_schema)
    assert list(result.data)[:4] == ["root", "results", "truncated", "notes"]
    return result.text


def test_the_diff(toolbox):
    assert "not updated: tests/test_tax.py:5" in ask(toolbox)
    assert "rate" not in ask(toolbox, path="gone.py")
    assert "give `path`, or raise `limit`" in ask(toolbox, limit=1)
    assert "def old" in toolbox.call("show", {"targets": ["gone.py:old"], "rev": "HEAD"}).text


def test_the_tests(toolbox):
    assert ask(toolbox).endswith(" tests/test_tax.py::test_rate\n")
    for arguments in ({"tests": "best"}, {"targets": ["tax.py:rate"]}):
        assert ask(toolbox, **arguments).startswith("tests/test_tax.py:4-5 test_rate > rate")
    assert ask(toolbox, tests="files").startswith("tests/test_tax.py\n")


def test_a_cut_text_still_ends_with_the_tests(toolbox, tmp_path):
    write_files(tmp_path / "project", {"many.py": "".join(f"N{n} = {n}\n" for n in range(99))})
    text = run_outline("diff", "--max-bytes", 600, cwd=tmp_path / "project").stdout
    assert len(text) <= 600 and "more changes left out" in text and "not updated" in text
    assert text.endswith("::test_rate\n")


def test_paths_stay_inside(toolbox):
    with pytest.raises(OutlineError, match="outside the repository"):
        ask(toolbox, path="../other")
    with pytest.raises(OutlineError, match="outside the repository"):
        ask(toolbox, targets=["../other"])
    with pytest.raises(OutlineError, match="outside the repository"):
        toolbox.call("show", {"targets": ["../other.py:f"], "rev": "HEAD"})


def test_an_allowed_directory_is_compared_alone(toolbox, tmp_path):
    other = make_repository(tmp_path / "other", {f"in/{path}": FILES[path] for path in FILES})
    write_files(other, {"in/tax.py": "def rate(): ...\n", "secret.py": "def hidden(): ...\n"})
    (other / "in/gone.py").unlink()
    with Toolbox(tmp_path / "project", allow=[other / "in"]) as wider:
        text = ask(wider, path=f"{other}/in")
        assert "(zone) -> ()" in text and "hidden" not in text
        assert "removed: old" in ask(wider, path=f"{other}/in/gone.py")
        for target in ("tax.py", "tax.py:rate", "tax.py:1"):
            assert f"cd {other}/in && pytest" in ask(wider, targets=[f"{other}/in/{target}"])
        with pytest.raises(OutlineError, match="one at a time"):
            ask(wider, targets=["tax.py", f"{other}/in/tax.py"])


def test_a_path_in_another_worktree_is_compared_there(toolbox, tmp_path):
    git(tmp_path / "project", "worktree", "add", "--quiet", "trees/fix")
    write_files(tmp_path / "project/trees/fix", {"tax.py": "def rate(): ...\n"})
    assert "(zone) -> ()" in ask(toolbox, path="trees/fix")
    assert "(cd trees/fix && pytest" in ask(toolbox, targets=["trees/fix/tax.py"])
