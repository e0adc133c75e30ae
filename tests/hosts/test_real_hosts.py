"""What `setup` writes, under the real programs. The model's requests are read off the wire."""

import json
import sys

from outline.cli.main import main
from tests.hosts import real_hosts
from tests.support import write_files, write_script
from tests.tools.shop import LONG

DISCOUNT = {"targets": ["apply_discount"]}
OLD, NEW = "amount * 0.9", "amount * 0.5"


def set_up(host):
    assert main(["setup", host]) == 0


def assert_offered(session, *names):
    """The tools and the skills are in the very first request."""
    tools = json.dumps(session.first_request["tools"])
    assert [name for name in names if f'"{name}"' not in tools] == []
    assert "explore-code" in json.dumps(session.first_request)


def test_claude_code(shop, tmp_path):
    write_files(tmp_path, {"added/more.py": "def more(): ...\n", "private/keys.py": LONG})
    cart = shop / ".claude/worktrees/w/shop/cart.py"
    calls = [
        ("Read", {"file_path": str(shop / "shop/steps.py")}),
        ("Read", {"file_path": str(tmp_path / "private/keys.py")}),
        ("mcp__outline__show", {"targets": [f"{tmp_path}/added/more.py:more"]}),
        ("mcp__outline__show", DISCOUNT),
        ("EnterWorktree", {"name": "w"}),
        ("Read", {"file_path": str(cart)}),
        ("Edit", {"file_path": str(cart), "old_string": OLD, "new_string": NEW}),
        ("mcp__outline__show", DISCOUNT),
        ("ExitWorktree", {"action": "keep"}),
        ("mcp__outline__show", DISCOUNT),
    ]
    set_up("claude")
    allowed = "mcp__outline,Edit,EnterWorktree,ExitWorktree"
    session = real_hosts.claude(
        shop, calls, "--add-dir", tmp_path / "added", "--allowedTools", allowed
    )
    assert_offered(session, "mcp__outline__show", "mcp__outline__code_scout")
    guarded, not_granted, added, before, *_, in_worktree, _, back = session.answers
    assert "397-398 def step_99()" in guarded
    assert "permission" in not_granted and "step_" not in not_granted
    assert "1: def more()" in added
    assert [(OLD in answer, NEW in answer) for answer in (before, in_worktree, back)] == [
        (True, False), (False, True), (True, False),
    ]  # fmt: skip


def test_codex(shop, tmp_path, monkeypatch):
    """Codex reads files in a shell, so the only guard on a read is that of the tools."""
    write_files(tmp_path, {"private/keys.py": LONG})
    recorder = f'env > {tmp_path}/environment; exec {sys.executable} -m outline "$@"'
    monkeypatch.setattr(sys, "argv", [write_script(tmp_path / "bin/outline", recorder)])
    calls = [
        ("mcp__outline.outline", {"path": "shop/steps.py"}),
        ("mcp__outline.outline", {"path": "../private/keys.py"}),
        ("mcp__outline.show", DISCOUNT),
        ("exec_command", {"cmd": "sed -i s/0.9/0.5/ shop/cart.py"}),
        ("mcp__outline.show", DISCOUNT),
    ]
    set_up("codex")
    given = {"SSH_AUTH_SOCK": str(tmp_path / "agent"), "GH_TOKEN": "none", "no_proxy": "127.0.0.1"}
    session = real_hosts.codex(shop, calls, **given)
    assert_offered(session, "mcp__outline", "show", "code_scout")
    outlined, refused, before, _, after = session.answers
    assert "397-398 def step_99()" in outlined
    assert "outside the repository" in refused
    assert (OLD in before, NEW in after) == (True, True)
    passed_on = (tmp_path / "environment").read_text().splitlines()
    assert {f"{name}={value}" for name, value in given.items()} < set(passed_on)


def test_gemini_cli(shop, home):
    settings = '{\n  // Mine.\n  "security": {"auth": {"selectedType": "gemini-api-key"}}\n}\n'
    write_files(home, {".gemini/settings.json": settings})
    edit = {
        "file_path": "shop/cart.py",
        "old_string": OLD,
        "new_string": NEW,
        "instruction": "Halve",
    }
    set_up("gemini")
    show = ("mcp_outline_show", DISCOUNT)
    session = real_hosts.gemini(shop, [show, ("replace", edit), show])
    assert_offered(session, "mcp_outline_show", "mcp_outline_code_scout")
    assert (OLD in session.answers[0], NEW in session.answers[2]) == (True, True)


def test_opencode(shop, home):
    write_files(
        home, {".config/opencode/opencode.jsonc": '{\n  "share": "disabled", // Mine.\n}\n'}
    )
    edit = {"filePath": str(shop / "shop/cart.py"), "oldString": OLD, "newString": NEW}
    set_up("opencode")
    show = ("outline_show", DISCOUNT)
    session = real_hosts.opencode(shop, [show, ("edit", edit), show])
    assert_offered(session, "outline_show", "outline_code_scout")
    assert (OLD in session.answers[0], NEW in session.answers[2]) == (True, True)
