"""Answers from references, and from the caller's other roots."""

import pytest

from outline import Registry
from outline.tools import Toolbox
from tests.support import make_repository

FILES = {
    "src/a.py": "def flag_on():\n    return 1\n",
    "src/b.py": "from a import flag_on\n\n\ndef flag_off():\n    return not flag_on()\n",
}


@pytest.fixture
def library(tmp_path):
    return make_repository(tmp_path / "flags", FILES).resolve()


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("outline", {"path": "."}),
        ("show", {"targets": ["flag_on", "flag_off"]}),
        ("code_scout", {"task": "flag_on is wrong"}),
        *[
            (name, arguments | {"repo": repo})
            for repo in ("flags", "all")
            for name, arguments in (
                ("fd", {"extension": "py"}),
                ("rg", {"pattern": "flag_on"}),
                ("symbol", {"name": "flag_on", "refs": True}),
                ("search", {"query": "flag"}),
            )
        ],
    ],
)
def test_a_clones_path_is_given_once_and_the_rows_can_be_used(toolbox, library, name, arguments):
    clone = Registry().add(str(library)).repo.path
    text = toolbox.call(name, {"repo": "flags"} | arguments).text
    assert (text.count(clone), f"paths start at {clone}\n" in text) == (1, True)
    row = next(word for word in text.split() if "a.py" in word).partition(":")[0]
    assert "return 1" in toolbox.call("show", {"targets": [f"{row}:1"], "repo": "flags"}).text


def test_flat_rows_stay_whole_and_the_heading_counts_toward_the_budget(shop, tmp_path):
    many = make_repository(tmp_path / "many", {f"file_{n}.py": "x = 1\n" for n in range(200)})
    clone = Registry().add(str(many)).repo.path
    with Toolbox(shop, max_bytes=1000) as toolbox:
        arguments = {"pattern": "x", "repo": "many"}
        assert toolbox.call("rg", arguments | {"flat": True}).text.startswith(f"{clone}/file_")
        assert 800 < len(toolbox.call("rg", arguments).text.encode()) <= 1000


def test_rg_can_give_only_the_files(toolbox):
    answer = toolbox.call("rg", {"pattern": "apply_discount", "files_only": True})
    assert answer.text == "shop/cart.py\ntests/test_cart.py\n"


def test_other_roots_answer_what_the_first_cannot(shop, library, monkeypatch):
    monkeypatch.chdir(shop)
    with Toolbox() as toolbox:

        def text(tool, **arguments):
            return toolbox.call(tool, arguments, roots=[shop, library]).text

        assert text("symbol", name="flag_on") == f"{library}/src/a.py:1-2 def flag_on()\n"
        assert text("rg", pattern="flag_off", files_only=True) == f"{library}/src/b.py\n"
        both = text("show", targets=["flag_on", "Cart"])
        assert both.startswith(f"{library}/src/a.py:1-2") and "\nshop/cart.py:1-5" in both
        assert text("symbol", name="Cart").endswith(f"searched when given as path: {library}\n")
        assert text("symbol", name="Cart", path="shop") == "shop/cart.py:1-5 class Cart\n"


def test_an_allowed_folder_is_searched_without_a_project(library, monkeypatch):
    monkeypatch.chdir("/")
    with Toolbox(allow=library) as toolbox:
        for name, arguments in (("fd", {}), ("rg", {"pattern": "1"}), ("search", {"query": "on"})):
            assert "src/a.py" in toolbox.call(name, arguments | {"path": str(library)}).text
