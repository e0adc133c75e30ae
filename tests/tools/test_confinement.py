import re

import pytest

from outline import OutlineError
from outline.tools import TOOLS, Toolbox
from tests.support import git, make_repository, write_files
from tests.tools.shop import make_library

PATH_CALLS = {
    "outline": lambda path: {"path": path},
    "show": lambda path: {"targets": [f"{path}:1-2"]},
    "fd": lambda path: {"path": path},
    "rg": lambda path: {"pattern": "hidden_away", "path": path},
    "symbol": lambda path: {"name": "hidden_away", "path": path, "refs": True},
    "search": lambda path: {"query": "hidden_away", "path": path},
    "changes": lambda path: {"path": path},
}


@pytest.fixture
def outside(shop, monkeypatch):
    """A sibling whose name starts with the root's, with links to it from inside."""
    folder = make_repository(f"{shop}-private", {"secret.py": "def hidden_away(): ...\n"})
    (shop / "folder-link").symlink_to(folder)
    (shop / "link.py").symlink_to(folder / "secret.py")
    monkeypatch.setenv("HOME", str(folder))
    return folder


def test_every_path_parameter_is_covered_here():
    taking = {t.name for t in TOOLS if {"path", "targets"} & set(t.input_schema["properties"])}
    assert taking == set(PATH_CALLS)


@pytest.mark.parametrize("name", PATH_CALLS)
def test_no_spelling_leads_outside(toolbox, shop, outside, name):
    make_library(shop / "vendor/flags")
    toolbox.call("scout_add", {"source": "./vendor/flags"})
    spellings = [
        f"{outside}/secret.py",
        f"{outside}/missing.py",
        f"@{outside}/secret.py",
        "../shop-private/secret.py",
        "@../shop-private/secret.py",
        "shop/../../shop-private/",
        "~/secret.py",
        "@~/secret.py",
        "link.py",
        "folder-link/",
        "folder-link/secret.py",
    ]
    for path in spellings:
        with pytest.raises(OutlineError, match="outside the repository"):
            toolbox.call(name, PATH_CALLS[name](path))
    for repo in ("flags", "all")[: 1 if name in ("outline", "show", "changes") else 2]:
        for path in (spellings[0], "../../x.py", "~/secret.py"):
            with pytest.raises(OutlineError, match="outside the repository"):
                toolbox.call(name, PATH_CALLS[name](path) | {"repo": repo})


@pytest.mark.parametrize("name", PATH_CALLS)
def test_an_allowed_directory_can_be_read(shop, outside, name):
    write_files(outside, {"secret.py": "def hidden_away(edited): ...\n"})
    with Toolbox(shop, allow=[outside]) as toolbox:
        for path in ("~/secret.py", "folder-link/secret.py"):
            assert "secret.py" in toolbox.call(name, PATH_CALLS[name](path)).text


def test_walks_do_not_follow_links(toolbox, outside):
    calls = [
        ("rg", {"pattern": "hidden_away", "hidden": True}),
        ("rg", {"pattern": "hidden_away", "glob": "../**"}),
        ("fd", {"pattern": "secret", "hidden": True}),
        ("symbol", {"name": "hidden_away", "refs": True}),
        ("show", {"targets": ["hidden_away"]}),
        ("search", {"query": "hidden_away"}),
    ]
    for name, arguments in calls:
        assert toolbox.call(name, arguments).data["results"] == []


def test_an_allowed_directory_does_not_open_the_repository_around_it(shop, outside):
    write_files(outside, {"public/open.py": "def offered(): ...\n"})
    with Toolbox(shop, allow=[outside / "public"]) as toolbox:
        near = toolbox.call("symbol", {"name": "hidden_awa", "path": "~/public"})
        assert "hidden_away" not in near.text
        assert "def offered" in toolbox.call("outline", {"path": "~/public"}).text


def test_one_refused_target_does_not_cost_the_others(toolbox, outside):
    text = toolbox.call("show", {"targets": ["link.py:1-1", "Cart.total"]}).text
    assert ("def total" in text, "outside" in text, "hidden_away" in text) == (True, True, False)


def test_spilled_output_can_be_read_but_no_other_state(shop, private_home):
    with Toolbox(shop, max_bytes=1000) as toolbox:
        spill = re.search(r"\S+\.txt$", toolbox.call("rg", {"pattern": "return"}).text)[0]
        assert "return 99" in toolbox.call("rg", {"pattern": "99", "path": spill}).text
        assert "shop/cart.py" in toolbox.call("show", {"targets": [f"{spill}:1-3"]}).text
        with pytest.raises(OutlineError, match="outside"):
            toolbox.call("fd", {"path": str(private_home / "cache")})


def test_scout_add_obeys_the_same_limit(toolbox, shop, outside):
    git(outside, "worktree", "add", "--quiet", shop / "worktree")
    (shop / "plain").mkdir()
    (shop / "plain/.git").symlink_to(outside / ".git")
    (shop / "suffix").mkdir()
    (shop / "suffix.git").symlink_to(outside / ".git")
    sources = [
        str(outside),
        outside.as_uri(),
        f"FILE://localhost{shop}/%2e%2e/shop-private",
        " ../shop-private/.git",
        "~",
        "./folder-link",
        "./worktree",
        "./plain",
        "./suffix",
    ]
    for source in sources:
        with pytest.raises(OutlineError, match="outside the repository"):
            toolbox.call("scout_add", {"source": source})
    assert toolbox.call("scout_list").data["total"] == 0
    with Toolbox(shop, allow=outside) as allowing:
        assert allowing.call("scout_add", {"source": "~"}).data["status"] == "cloned"
