"""Which tree the server answers from."""

import asyncio

import pytest

from tests.hosts.test_server import converse, mcp
from tests.support import git, write_files
from tests.tools.shop import make_library

# The older protocol asks for roots by a request, and the newer by having the call repeated.
BOTH_PROTOCOLS = pytest.mark.parametrize("mode", ["legacy", "auto"])


def listing(roots):
    async def list_roots(_):
        return mcp.types.ListRootsResult(roots=[mcp.types.Root(uri=r.as_uri()) for r in roots])

    return list_roots


async def show(client, target):
    return (await client.call_tool("show", {"targets": [str(target)]})).content[0].text


@BOTH_PROTOCOLS
def test_roots_are_asked_for_on_each_call(shop, home, tmp_path, mode):
    git(shop, "worktree", "add", "--quiet", worktree := shop / ".claude/worktrees/w")
    write_files(worktree, {"shop/cart.py": "def apply_discount(): return 'edited'\n"})
    write_files(home, {".ssh/key": "private"})
    library = make_library(tmp_path / "Zoë's 100% flags")
    roots = [home]

    async def conversation(client):
        assert "private" not in await show(client, "~/.ssh/key:1-1")
        roots[:] = [shop, tmp_path / "gone", library]
        assert "amount * 0.9" in await show(client, "apply_discount")
        assert "return False" in await show(client, library / "flags.py:feature_flag")
        roots[:] = [worktree]
        assert (await show(client, "apply_discount")).startswith("shop/cart.py:1 apply_discount\n")
        assert "outside the repository" in await show(client, library / "flags.py:feature_flag")

    converse(conversation, "/", mode=mode, list_roots_callback=listing(roots))


def test_a_named_root_wins(shop, tmp_path):
    library = make_library(tmp_path / "flags")

    async def conversation(client):
        assert "amount * 0.9" in await show(client, "apply_discount")
        assert "outside the repository" in await show(client, library / "flags.py:feature_flag")

    converse(conversation, tmp_path, "--root", shop, list_roots_callback=listing([library]))


@pytest.mark.parametrize("manner", ["has none", "fails", "never answers"])
def test_a_client_without_roots_gets_the_working_directory(shop, manner):
    questions = []

    async def list_roots(context):
        questions.append(context)
        if manner == "never answers":
            await asyncio.Event().wait()
        if manner == "fails":
            return mcp.types.ErrorData(code=-32603, message="no")
        return mcp.types.ListRootsResult(roots=[])

    async def conversation(client):
        for _ in range(2):
            assert "amount * 0.9" in await show(client, "apply_discount")
        assert len(questions) == (1 if manner == "never answers" else 2)

    converse(conversation, shop, mode="legacy", list_roots_callback=list_roots)
