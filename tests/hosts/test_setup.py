import json
import os
import re
import shlex
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

from outline.cli.main import main
from outline.hosts.program import find_guard, portable_word
from outline.hosts.setup import HOSTS, PI_PACKAGE
from tests.support import git, require, write_files, write_script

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
    ".gemini/settings.json": '{\n  // Mine.\n  "ui": {"theme": "x"} /* Too. */\n}\n',
    ".config/opencode/opencode.jsonc": '{\n  "mcp": {\n    "db": {}, // Mine.\n  },\n}\n',
    ".cursor/mcp.json": '{"mcpServers":{"db":{}}}',
    ".config/Code/User/mcp.json": '{\r\n\t"servers": {\r\n\t\t// Mine.\r\n\t\t"db": {}\r\n\t}\r\n}',
    ".pi/agent/settings.json": '\ufeff{\n  "packages": [\n    "npm:other"\n  ]\n}\n',
}
RELEASED = json.loads(Path(__file__).with_name("written_by_0.1.0.json").read_text())
"""All that release 0.1.0 wrote for its three hosts, with its own location changed to /opt/old."""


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
    assert servers == {
        "db": {},
        "outline": {"type": "stdio", "args": ["serve"], "alwaysLoad": True},
    }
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
        ("gemini", "GEMINI_CLI_HOME", ".gemini/settings.json"),
        ("opencode", "XDG_CONFIG_HOME", "opencode/opencode.json"),
        ("vscode", "XDG_CONFIG_HOME", "Code/User/mcp.json"),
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
        ("gemini", ".gemini/settings.json", '{"a": 1 /* open', "not valid JSON"),
        ("opencode", ".config/opencode/opencode.json", '{"mcp": {"outline": {}}}', "another MCP"),
        ("cursor", ".cursor/mcp.json", '{"mcpServers": {"outline": {"url": "x"}}}', "another MCP"),
        ("vscode", ".config/Code/User/mcp.json", '{"servers": []}', "is not an object"),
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
    start, _, end = table.replace("/old/outline", program).partition("]\n\n")
    assert codex.read_text().startswith(start)
    assert codex.read_text().endswith(end + after)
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


@pytest.mark.parametrize("scope", RELEASED)
def test_what_the_first_release_wrote_is_upgraded_and_removed(home, tmp_path, monkeypatch, scope):
    (project := tmp_path / "project").mkdir()
    monkeypatch.chdir(project)
    top, words = (project, ["--project"]) if scope == "project" else (home, [])

    def set_up_all(*more):
        assert [setup(host, *words, *more) for host in ("claude", "codex", "pi")] == [0, 0, 0]
        return contents(top)

    fresh = set_up_all()
    write_files(top, RELEASED[scope])
    assert contents(top) != fresh
    assert set_up_all() == fresh
    write_files(top, RELEASED[scope])
    assert set_up_all("--remove") == {}


def test_codex_waits_and_passes_on_credentials_unless_the_user_chose_otherwise(home):
    def entry():
        setup("codex")
        return tomllib.loads((home / ".codex/config.toml").read_text())["mcp_servers"]["outline"]

    assert entry()["required"] is True
    assert {"SSH_AUTH_SOCK", "GH_TOKEN", "HTTPS_PROXY", "no_proxy"} < set(entry()["env_vars"])
    mine = '[mcp_servers.outline]\ncommand = "outline"\nrequired = false\nenv_vars = ["MINE"]\n'
    write_files(home, {".codex/config.toml": mine})
    assert (entry()["required"], entry()["env_vars"][0]) == (False, "MINE")
    assert "GH_TOKEN" in entry()["env_vars"]


@pytest.mark.parametrize(
    ("host", "name", "key", "expected"),
    [
        ("gemini", ".gemini/settings.json", "mcpServers", {"args": ["serve"]}),
        ("opencode", "opencode.json", "mcp", {"type": "local", "command": ["outline", "serve"]}),
        ("cursor", ".cursor/mcp.json", "mcpServers", {"type": "stdio", "command": "outline"}),
        ("vscode", ".vscode/mcp.json", "servers", {"type": "stdio", "args": ["serve"]}),
    ],
)
def test_the_documented_formats(shop, monkeypatch, tmp_path, host, name, key, expected):
    write_script(tmp_path / "bin/outline", "")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.chdir(shop)
    setup(host, "--project")
    assert read_json(shop / name)[key]["outline"].items() >= expected.items()


def test_opencodes_entry_stays_in_the_file_that_has_it(home):
    setup("opencode")
    write_files(home, {".config/opencode/opencode.jsonc": "// Mine.\n{}"})
    before = contents(home)
    setup("opencode")
    assert contents(home) == before
    setup("opencode", "--remove")
    assert list(contents(home)) == [".config/opencode/opencode.jsonc"]


def test_shared_skills_go_with_the_last_host_that_reads_them(home, capsys):
    setup("codex")
    wired = contents(home)
    setup("cursor")
    setup("cursor", "--remove")
    assert (contents(home), "stay, for codex" in capsys.readouterr().out) == (wired, True)
    setup("codex", "--remove")
    assert contents(home) == {}


@pytest.mark.parametrize(
    "hook",
    [
        {"command": r"'C:\Users\A B\Scripts\outline.EXE' guard"},
        {"command": "C:/'Users/O'\"'\"'Neil/outline.EXE' guard"},
        {"command": r"C:\A B\outline.exe", "args": ["guard"]},
    ],
)
def test_entries_made_on_windows_are_ours(home, hook):
    server = {"command": r"C:\Users\A B\Scripts\outline.EXE", "args": ["serve"]}
    files = {
        ".claude.json": json.dumps({"mcpServers": {"outline": server}}),
        ".claude/settings.json": json.dumps({"hooks": {"PreToolUse": [{"hooks": [hook]}]}}),
    }
    write_files(home, files)
    assert setup("claude") == 0
    (group,) = read_json(home / ".claude/settings.json")["hooks"]["PreToolUse"]
    assert "C:" not in group["hooks"][0]["command"]
    write_files(home, files)
    setup("claude", "--remove")
    assert contents(home) == {}


# Debian has no PowerShell. `.ci/install-hosts` takes it from conda-forge where it can.
@pytest.mark.parametrize("shell", ["bash", *["pwsh"] * bool(shutil.which("pwsh"))])
def test_the_hook_for_windows_runs_in_both_of_its_shells(tmp_path, shell):
    folders = ["plain", "A B", "O'Neil (x86)", "Zoë\u2019s $HOME & `co`; #1"]
    scripts = (write_script(tmp_path / name / "outline", 'echo "$1"') for name in folders)
    lines = [f"{portable_word(script)} guard" for script in scripts]
    assert all(map(find_guard, lines))
    quiet = {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    command = [require(shell), "-c", "\n".join(lines)]
    assert subprocess.check_output(command, env=os.environ | quiet) == b"guard\n" * len(folders)


def test_the_home_directory_is_not_taken_for_the_project(home, monkeypatch, capsys):
    git(write_files(home, {"proj/a.py": ""}), "init", "--quiet")
    monkeypatch.chdir(home)
    assert (setup("cursor", "--project"), "no project" in capsys.readouterr().err) == (2, True)
    monkeypatch.chdir(home / "proj")
    setup("cursor", "--project")
    assert (home / "proj/.cursor/mcp.json").exists()
