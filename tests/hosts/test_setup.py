import json
import re
import shlex
import subprocess
import tomllib
from pathlib import Path

import pytest

from outline.cli.main import main
from outline.hosts.setup import HOSTS, PI_PACKAGE
from tests.support import write_files, write_script

THEIRS = {
    ".claude.json": '{\n\t"name": "Zoë",\n\t"mcpServers": {\n\t\t"db": {}\n\t}\n}',
    ".claude/settings.json": json.dumps(
        {
            "hooks": {
                "PreToolUse": [{"matcher": "Read", "hooks": [{"command": "my-outline guard"}]}]
            }
        },
        indent=4,
    ),
    ".codex/config.toml": '# Mine.\r\nmodel = "m"\r\n\r\n[mcp_servers.db] # Kept.\r\nurl = "x"\r\n',
    ".pi/agent/settings.json": '\ufeff{\n  "packages": [\n    "npm:other"\n  ]\n}\n',
}


def setup(*words):
    return main(["setup", *words])


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def read_json(path):
    return json.loads(path.read_bytes())


@pytest.mark.parametrize("host", HOSTS)
@pytest.mark.parametrize("files", [{}, THEIRS], ids=["new", "used"])
def test_it_is_idempotent_and_removal_restores_every_byte(home, capsys, host, files):
    before = contents(write_files(home, files))
    for words in (["--dry-run"], ["--remove"]):
        assert setup(host, *words) == 0
        assert contents(home) == before
    assert "would " in capsys.readouterr().out
    setup(host)
    wired = contents(home)
    assert wired != before
    capsys.readouterr()
    setup(host, "--json")
    assert {row["action"] for row in json.loads(capsys.readouterr().out)["results"]} == {"keep"}
    setup(host, "--remove", "--dry-run")
    assert contents(home) == wired
    setup(host, "--remove")
    assert contents(home) == before


def test_claude_gets_a_server_a_working_hook_and_skills(home, shop):
    write_files(home, THEIRS)
    setup("claude")
    servers = read_json(home / ".claude.json")["mcpServers"]
    program = servers["outline"].pop("command")
    assert servers == {"db": {}, "outline": {"type": "stdio", "args": ["serve"]}}
    _, ours = read_json(home / ".claude/settings.json")["hooks"]["PreToolUse"]
    command = f"{shlex.quote(program)} guard"
    assert ours == {"matcher": "Read", "hooks": [{"type": "command", "command": command}]}
    read = {"tool_name": "Read", "tool_input": {"file_path": str(shop / "shop/steps.py")}}
    assert "deny" in subprocess.check_output(command, shell=True, input=json.dumps(read), text=True)
    for name in ("code-scout", "explore-code"):
        skill = (home / ".claude/skills" / name / "SKILL.md").read_text()
        assert re.match(rf"---\nname: {name}\ndescription: [^\n:]{{1,1024}}\n# .*\n---\n", skill)


def test_a_project_is_wired_at_its_root(home, shop, monkeypatch, tmp_path):
    write_script(tmp_path / "bin/outline", "")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.chdir(shop / "tests")
    for host in HOSTS:
        assert setup(host, "--project") == 0
    assert contents(home) == {}
    assert read_json(shop / ".mcp.json")["mcpServers"]["outline"]["command"] == "outline"
    assert "outline guard" in (shop / ".claude/settings.json").read_text()
    codex = tomllib.loads((shop / ".codex/config.toml").read_text())["mcp_servers"]["outline"]
    assert (codex["command"], codex["args"]) == ("outline", ["serve"])
    assert (shop / ".agents/skills/code-scout/SKILL.md").exists()
    assert read_json(shop / ".pi/settings.json") == {"packages": [PI_PACKAGE]}


@pytest.mark.parametrize(
    ("host", "variable", "name"),
    [
        ("claude", "CLAUDE_CONFIG_DIR", ".claude.json"),
        ("claude", "CLAUDE_CONFIG_DIR", "settings.json"),
        ("codex", "CODEX_HOME", "config.toml"),
        ("pi", "PI_CODING_AGENT_DIR", "settings.json"),
    ],
)
def test_the_hosts_variables_move_their_files(tmp_path, monkeypatch, host, variable, name):
    monkeypatch.setenv(variable, str(tmp_path / "moved"))
    setup(host)
    assert "outline" in (tmp_path / "moved" / name).read_text()
    setup(host, "--remove")
    assert list((tmp_path / "moved").iterdir()) == []


@pytest.mark.parametrize(
    ("host", "name", "text", "cause"),
    [
        ("claude", ".claude/settings.json", '{"a": 1, // why\n}', "not valid JSON"),
        ("claude", ".claude/settings.json", '{"hooks": []}', "`hooks` is not an object"),
        ("claude", ".claude.json", "{}".encode("utf-16"), "not UTF-8"),
        ("claude", ".claude.json", '{"mcpServers": {"outline": {"url": "x"}}}', "another MCP"),
        ("codex", ".codex/config.toml", "model = ", "not valid TOML"),
        ("codex", ".codex/config.toml", "mcp_servers = 1", "is not a table"),
        ("codex", ".codex/config.toml", '[mcp_servers.outline]\ncommand = "npx"', "another MCP"),
        ("pi", ".pi/agent/settings.json", "[]", "no JSON object"),
    ],
)
def test_a_file_that_cannot_be_edited_stops_everything(home, capsys, host, name, text, cause):
    before = contents(write_files(home, {name: text}))
    assert setup(host) == 2
    assert re.fullmatch(f"outline: cannot edit .*{name}: .*{cause}.*\n", capsys.readouterr().err)
    assert contents(home) == before


def test_an_earlier_setup_is_moved_and_keeps_the_users_options(home):
    hook = {"command": "A=/b '/old dir/outline' guard --max-lines 9", "timeout": 3}
    after = '\n# Next.\n[mcp_servers.db]\nurl = "x"\n'
    table = (
        '[mcp_servers."outline"]\ncommand = "/old/outline"\n# Why.\nargs = [\n  "serve",\n]\n\n'
        '[mcp_servers.outline.env]\nA = "b"\n'
    )
    package = {"source": "/old/outline/hosts/pi", "skills": []}
    files = {
        ".claude/settings.json": json.dumps({"hooks": {"PreToolUse": [{"hooks": [hook]}]}}),
        ".codex/config.toml": table + after,
        ".pi/agent/settings.json": json.dumps({"packages": [package]}),
    }
    write_files(home, files)
    for host in HOSTS:
        assert setup(host) == 0
    program = read_json(home / ".claude.json")["mcpServers"]["outline"]["command"]
    hook["command"] = f"A=/b {shlex.quote(program)} guard --max-lines 9"
    assert read_json(home / ".claude/settings.json")["hooks"]["PreToolUse"] == [{"hooks": [hook]}]
    codex = home / ".codex/config.toml"
    assert codex.read_text() == table.replace("/old/outline", program) + after
    packages = read_json(home / ".pi/agent/settings.json")["packages"]
    assert packages == [package | {"source": PI_PACKAGE}]
    setup("codex", "--remove")
    assert codex.read_text() == after


def test_the_users_own_skill_and_server_survive(home, capsys):
    files = {
        ".agents/skills/code-scout/SKILL.md": "Mine.",
        ".claude.json": '{"mcpServers": {"outline": {"url": "x"}}}',
    }
    before = contents(write_files(home, files))
    setup("codex")
    assert "is your own" in capsys.readouterr().out
    assert (setup("codex", "--remove"), setup("claude", "--remove")) == (0, 0)
    assert contents(home) == before


def test_a_linked_file_stays_a_link_and_keeps_its_mode(home):
    target = write_files(home, {"dotfiles/claude.json": "{}"}) / "dotfiles/claude.json"
    target.chmod(0o600)
    Path(home / ".claude.json").symlink_to(target)
    setup("claude")
    assert "outline" in read_json(target)["mcpServers"]
    assert target.stat().st_mode & 0o777 == 0o600
    setup("claude", "--remove")
    assert read_json(home / ".claude.json") == {}


@pytest.mark.parametrize("host", HOSTS)
def test_removal_leaves_no_empty_folder(home, host, tmp_path, monkeypatch):
    (project := tmp_path / "project").mkdir()
    monkeypatch.chdir(project)
    for words, top in (([], home), (["--project"], project)):
        setup(host, *words)
        assert list(top.iterdir())
        setup(host, *words, "--remove")
        assert list(top.iterdir()) == []
