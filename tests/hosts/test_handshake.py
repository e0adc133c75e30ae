"""The answers that are given before the SDK has loaded must be the SDK's own."""

import json
import subprocess
import sys

import pytest

pytest.importorskip("mcp")

META = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
}
GREETING = {
    "protocolVersion": "2025-06-18",
    "capabilities": {},
    "clientInfo": {"name": "test", "version": "1"},
}
OPENINGS = {
    "handshake": [
        {"id": 0, "method": "initialize", "params": GREETING},
        {"method": "notifications/initialized"},
        {"id": "list", "method": "tools/list"},
    ],
    "stateless": [
        {"id": 0, "method": "server/discover", "params": {"_meta": META}},
        {
            "id": 1,
            "method": "subscriptions/listen",
            "params": {"_meta": META, "notifications": {"toolsListChanged": True}},
        },
        {"id": 2, "method": "tools/list", "params": {"_meta": META}},
    ],
}
WITHOUT_THE_SDK = """
import sys, time
hang = lambda: time.sleep(60) or sys.exit("the opening waited for the SDK")
sys.addaudithook(lambda event, what: event == "import" and what[0] == "mcp" and hang())
"""
THE_SDK_ALONE = """
from outline.hosts.handshake import Wire
Wire._answer_early = lambda *_: None
"""


def replies(shop, messages, preamble=""):
    script = f"{preamble}\nfrom outline.cli.main import main\nmain(['serve', '--structured'])"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    found = []
    with subprocess.Popen([sys.executable, "-c", script], cwd=shop, **pipes) as server:
        for message in messages:
            print(json.dumps({"jsonrpc": "2.0"} | message), file=server.stdin, flush=True)
            if "id" in message:
                found.append(json.loads(server.stdout.readline()))
        server.kill()
    return found


@pytest.mark.parametrize("opening", OPENINGS.values(), ids=OPENINGS)
def test_the_opening_needs_no_sdk_and_is_answered_as_the_sdk_would(shop, opening):
    early = replies(shop, opening, WITHOUT_THE_SDK)
    assert early == replies(shop, opening, THE_SDK_ALONE)
    assert early[-1]["result"]["tools"][0]["name"] == "outline"


def test_the_sdk_repeats_nothing_and_takes_what_is_unusual(shop):
    call = {"id": 7, "method": "tools/call", "params": {"name": "fd"}}
    *_, last = replies(shop, [*OPENINGS["handshake"], call])
    assert (last["id"], "shop/cart.py" in last["result"]["content"][0]["text"]) == (7, True)
    greeting = OPENINGS["handshake"][0] | {"params": GREETING | {"protocolVersion": "1999-01-01"}}
    assert replies(shop, [greeting])[0]["result"]["protocolVersion"] != "1999-01-01"
