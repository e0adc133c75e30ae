import jsonschema
import pytest

from outline import OutlineError
from outline.tools import TOOLS, Toolbox
from tests.support import make_repository, write_files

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
    assert list(result.data) == ["root", "results", "truncated", "notes"]
    return result.text


def test_the_diff(toolbox):
    assert "not updated: tests/test_tax.py:5" in ask(toolbox)
    assert "rate" not in ask(toolbox, path="gone.py")
    assert "give `path`, or raise `limit`" in ask(toolbox, limit=1)
    assert "def old" in toolbox.call("show", {"targets": ["gone.py:old"], "rev": "HEAD"}).text


def test_paths_stay_inside(toolbox):
    with pytest.raises(OutlineError, match="outside the repository"):
        ask(toolbox, path="../other")
    with pytest.raises(OutlineError, match="outside the repository"):
        toolbox.call("show", {"targets": ["../other.py:f"], "rev": "HEAD"})
