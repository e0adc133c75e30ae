import pytest

from outline import Repo
from outline.grep import ripgrep
from tests.support import require, write_files


@pytest.fixture(params=["indexed", "ripgrep", "in process"])
def open_repo(request, tmp_path, monkeypatch):
    """Every answer must be the same with the index, and with either way of scanning."""
    if request.param == "ripgrep":
        require("rg")
    else:
        monkeypatch.setattr(ripgrep, "find_ripgrep", lambda: None)
    monkeypatch.setattr("outline.index.building.parallel_map", in_process)
    with Repo(tmp_path) as repo:

        def with_files(files):
            write_files(tmp_path, files)
            if request.param == "indexed":
                repo.index()
            return repo

        yield with_files


def in_process(job, items, **_):
    yield from map(job, items)
