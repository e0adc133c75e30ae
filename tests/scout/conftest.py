import pytest

from outline.repo import Repo
from tests.scout.shop import SHOP
from tests.scout.test_mapping import scout
from tests.support import write_files


@pytest.fixture
def map_of(tmp_path):
    def make(task, files=None, **options):
        with Repo(write_files(tmp_path, SHOP | (files or {}))) as repo:
            return scout(repo, task, **options)

    return make
