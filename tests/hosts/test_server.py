"""The SDK's client against the real command."""

import asyncio
import os
import socket
import sys

import pytest

from outline import Registry, Repo
from tests.support import run_outline
from tests.tools.shop import make_library

mcp = pytest.importorskip("mcp")

PATIENCE = 60


def converse(conversation, cwd, *words, **options):
    async def connect():
        arguments = ["-m", "outline", "serve", *map(str, words)]
        environment = os.environ | {"no_proxy": "127.0.0.1"}
        server = mcp.StdioServerParameters(
            command=sys.executable, args=arguments, cwd=cwd, env=environment
        )
        async with asyncio.timeout(2 * PATIENCE), mcp.Client(server, **options) as client:
            await conversation(client)

    asyncio.run(connect())


async def names(client):
    return [tool.name for tool in (await client.list_tools()).tools]


def test_text_errors_and_the_background_index(shop):
    async def conversation(client):
        listed = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert "scout_rm" not in listed
        assert (listed["rg"].output_schema, listed["rg"].annotations.read_only_hint) == (None, True)
        while Repo(shop).index_status().indexed < 4:
            await asyncio.sleep(0.1)

        answer = await client.call_tool("symbol", {"name": "Cart"})
        assert [part.text for part in answer.content] == ["shop/cart.py:1-5 class Cart\n"]
        assert (answer.structured_content, answer.is_error) == (None, False)
        (shop / "shop/cart.py").write_text("\nclass Cart: ...\n")
        answer = await client.call_tool("symbol", {"name": "Cart"})
        assert answer.content[0].text == "shop/cart.py:2 class Cart\n"

        for name, arguments, message in (
            ("outline", {"path": ".."}, "outside the repository"),
            ("outline", {"path": "a.py", "depth": 9}, "depth must be a whole number, from 0 to 5"),
            ("nothing", None, "no tool is named"),
        ):
            refusal = await client.call_tool(name, arguments)
            assert refusal.is_error
            assert message in refusal.content[0].text

    converse(conversation, shop)


def test_options(shop, tmp_path):
    library = make_library(tmp_path / "flags")

    async def conversation(client):
        tools = (await client.list_tools()).tools
        assert [tool.name for tool in tools if tool.output_schema] == ["fd", "rg", "code_scout"]
        assert (await client.call_tool("fd", {"pattern": "steps"})).content[0].text == (
            "shop/steps.py\n"
        )
        answer = await client.call_tool("rg", {"pattern": "False", "path": str(library)})
        assert answer.structured_content["results"][0]["symbol"] == "feature_flag"
        answer = await client.call_tool("code_scout", {"task": "apply_discount is wrong"})
        assert Repo(shop).verify(answer.structured_content) == ()
        assert (await client.call_tool("show", {"targets": ["Cart"]})).is_error

    words = ["--structured", "--root", shop, "--allow", library, "--tools", "rg,fd,code_scout"]
    converse(conversation, tmp_path, *words)


def test_an_older_client_is_told_when_scout_rm_comes_and_goes(shop):
    make_library(shop / "vendor/flags")
    changes = asyncio.Queue()

    async def hear(message):
        if isinstance(message, mcp.types.ToolListChangedNotification):
            changes.put_nowait(message)

    async def conversation(client):
        assert "scout_rm" not in await names(client)
        await client.call_tool("scout_add", {"source": "./vendor/flags"})
        await changes.get()
        assert "scout_rm" in await names(client)
        Registry().remove("flags")
        await changes.get()
        assert "scout_rm" not in await names(client)

    converse(conversation, shop, mode="legacy", message_handler=hear)


def test_a_newer_client_can_subscribe_to_that(shop):
    make_library(shop / "vendor/flags")

    async def conversation(client):
        assert "scout_rm" not in await names(client)
        async with client.listen(tools_list_changed=True) as changes:
            await client.call_tool("scout_add", {"source": "./vendor/flags"})
            await anext(aiter(changes))
        assert "scout_rm" in await names(client)

    converse(conversation, shop)


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_a_slow_call_reports_holds_up_nothing_and_can_be_cancelled(shop, mode):
    async def conversation(client):
        reports = asyncio.Queue()

        async def progress(done, total, message):
            reports.put_nowait(message)

        source = {"source": f"http://127.0.0.1:{silent.getsockname()[1]}/never.git"}
        slow = asyncio.create_task(
            client.call_tool("scout_add", source, progress_callback=progress)
        )
        assert await reports.get() == "cloning"
        connection, _ = await asyncio.to_thread(silent.accept)
        assert "class Cart" in (await client.call_tool("symbol", {"name": "Cart"})).content[0].text
        assert not slow.done()
        slow.cancel()
        with connection:  # It ends when git does.
            connection.settimeout(PATIENCE)
            while await asyncio.to_thread(connection.recv, 4096):
                pass
        assert (await client.call_tool("scout_list")).content[0].text.startswith("no references")

    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(PATIENCE)
        converse(conversation, shop, mode=mode)


def test_it_ends_with_its_input(shop):
    done = run_outline("serve", cwd=shop)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--tools grep", "no tool is named 'grep'"),
        ("--tools=,", "names no tool"),
        ("--allow missing", "not a directory"),
        ("--max-bytes 10", "1000 or more"),
    ],
)
def test_bad_options_are_refused(shop, words, message):
    done = run_outline("serve", *words.split(), cwd=shop)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert message in done.stderr
