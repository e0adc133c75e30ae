import json

import pytest

from outline import OutlineError, Repo
from outline.render.refs import render_refs
from tests.index.support import many_files
from tests.support import run_outline, write_files

FILES = {
    "shop/__init__.py": "from shop.cart import Cart\n",
    "shop/cart.py": "class Cart:\n    def total(self):\n        return Cart.zero\n",
    "a_stranger.py": "def build(module):\n    return module.Cart().total()\n",
    "views.py": (
        "from shop import Cart\n"
        "# Cart in a comment\n"
        "class Page:\n"
        "    def show(self, cart: Cart):\n"
        "        'Cart in a string'\n"
        "        return f'{Cart().total()}', Carts, Cart(), isinstance(cart, Cart)\n"
    ),
    "tests/test_cart.py": "import shop.cart\n\nshop.cart.Cart()\n",
    "README.md": "# Cart\n\nCall Cart().\n",
    "notes.txt": "Cart()\n",
    **many_files(40),
}


def rows(found):
    return [(use.path, use.line, use.role, use.symbol) for use in found.results]


def test_uses_in_code_with_importers_first(open_repo):
    found = open_repo(FILES).refs("Cart", by_name=True)
    assert rows(found) == [
        ("shop/__init__.py", 1, "import", None),
        ("views.py", 1, "import", None),
        ("views.py", 4, "type", "Page.show"),
        ("views.py", 6, "call", "Page.show"),
        ("views.py", 6, "other", "Page.show"),
        ("shop/cart.py", 3, "other", "Cart.total"),
        ("tests/test_cart.py", 3, "call", None),
        ("a_stranger.py", 2, "call", "build"),
    ]
    assert found.results[2].text == "    def show(self, cart: Cart):"
    assert (found.results[2].start, found.results[2].end) == (4, 6)
    assert len(found.notes) == 1 and "by name" in found.notes[0]


def test_a_member_is_found_through_its_owner(open_repo):
    paths = [use.path for use in open_repo(FILES).refs("Cart.total", by_name=True).results]
    assert paths == ["views.py", "a_stranger.py"]


def test_role_path_and_limit(open_repo):
    repo = open_repo(FILES)
    everything = repo.refs("Cart", by_name=True).results
    assert repo.refs("Cart", role="call", by_name=True).results == tuple(
        u for u in everything if u.role == "call"
    )
    assert rows(repo.refs("Cart", "tests", by_name=True)) == [
        ("tests/test_cart.py", 3, "call", None)
    ]
    cut = repo.refs("Cart", limit=3, by_name=True)
    assert (cut.results, cut.truncated) == (everything[:3], True)
    assert "--limit" in cut.notes[-1]
    assert not repo.refs("Cart", limit=len(everything)).truncated


def test_a_short_name_in_more_files_than_stay_in_process(open_repo):
    files = {
        f"m{n:02}.go": f"package a\n// g\nvar v = {'g' if n % 5 else 'h'}()\n" for n in range(90)
    }
    found = open_repo(files).refs("g", by_name=True)
    assert [use.path for use in found.results] == [f"m{n:02}.go" for n in range(90) if n % 5]
    assert "not declared here" in found.notes[0]


def test_long_lines_are_clipped_and_large_files_named(open_repo):
    files = {
        "long.js": f"x = '{'é' * 3000}' + needle() + '{'y' * 3000}';\n",
        "large.js": "needle();\n" + "// filler\n" * 1_700_000,
    }
    found = open_repo(files).refs("needle", by_name=True)
    assert ["needle()" in use.text and len(use.text) < 600 for use in found.results] == [True]
    assert "large.js" in found.notes[1]


def test_an_unknown_role(tmp_path):
    with pytest.raises(OutlineError, match="choose from call, import, type, other"):
        Repo(tmp_path).refs("a", role="read", by_name=True)


def test_text_keeps_every_budget(tmp_path):
    found = Repo(write_files(tmp_path, FILES)).refs("Cart", by_name=True)
    size = len(render_refs(found, 0).encode())
    for budget in range(1, size, 5):
        assert len(render_refs(found, budget).encode()) <= budget
    cut = render_refs(found, size - 1)
    assert "by name" in cut and "left out" in cut


def test_the_command(tmp_path):
    write_files(tmp_path, FILES)
    lines = run_outline(
        "refs", "--by-name", "Cart", "a_stranger.py", cwd=tmp_path
    ).stdout.splitlines()
    assert lines[:3] == ["a_stranger.py", "  1-2 build", "    2 call: return module.Cart().total()"]
    answer = json.loads(run_outline("refs", "--by-name", "Cart", "--json", cwd=tmp_path).stdout)
    assert list(answer["results"][0]) == [
        "path",
        "line",
        "text",
        "symbol",
        "role",
        "start",
        "end",
        "column",
        "certainty",
        "target",
    ]
    assert run_outline("refs", "--by-name", "Absent", cwd=tmp_path).returncode == 1
