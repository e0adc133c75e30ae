import pytest

from outline.index.api import Index
from outline.ranking.corpus import Corpus
from tests.support import write_files


@pytest.mark.parametrize(
    ("files", "terms"),
    [
        ({"README.md": "# Dock\n", "package.json": '{"name": "root"}'}, {"dock"}),
        ({"README.md": "<img>\n\n# Features\n", "package.json": '{"name": "@t/dock"}'}, {"dock"}),
        ({"go.mod": "module example.org/team/dock-cli/v2\n"}, {"dock"}),
        ({"README.md": "# Installation\n", "package.json": "{"}, set()),
    ],
)
def test_the_projects_name_is_in_its_title_or_else_its_manifest(tmp_path, files, terms):
    index = Index(str(write_files(tmp_path, files)))
    assert index.complete(lambda view: Corpus.of(view).own_name) == terms
