"""Environments outside the project, laid out as Poetry 2, Pipenv and Hatch lay them out."""

import base64
import hashlib

import pytest

from outline import Repo
from tests.dependencies.installing import SITE, lay_out_python
from tests.support import make_repository, write_files

PLACES = {
    "Poetry": "cache/pypoetry/virtualenvs/my-app-{key}-py3.11",
    "Hatch": "data/hatch/env/virtual/my-app/{key}/my-app",
    "Pipenv": "data/virtualenvs/app-GnqGxgJR",
}


@pytest.mark.parametrize("manager", PLACES)
def test_the_environment_of_this_project_is_found_and_no_other(tmp_path, monkeypatch, manager):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    files = {
        "pyproject.toml": '[project]\nname = "My.App"\n',
        "Pipfile": "",
        "a.py": "import net\n",
    }
    root, other = (make_repository(tmp_path / name, files) for name in ("app", "other"))
    key = base64.urlsafe_b64encode(hashlib.sha256(bytes(root)).digest()).decode()[:8]
    prefix = tmp_path / PLACES[manager].format(key=key)
    site = SITE.removeprefix(".venv/")
    lay_out_python(prefix, "net", "1.0", {"net.py": "def get(): ...\n"}, site)
    if manager == "Pipenv":
        write_files(prefix, {".project": str(root)})

    assert [each.path for each in Repo(root).defs("net.get")] == [f"{prefix}/{site}/net.py"]
    assert not Repo(other).defs("net.get").results
