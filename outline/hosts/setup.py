"""What to change in each host's files to wire the tools in, or out again."""

import contextlib
import importlib.util
import os
import re
import shlex
import shutil
import sys
import sysconfig
from typing import Any

from outline.errors import OutlineError
from outline.hosts.configs import Edit, Unusable, edit_json, edit_part, edit_text, edit_toml
from outline.hosts.doctor import install_hint

HOSTS = ("claude", "codex", "pi")
PI_PACKAGE = os.path.join(os.path.dirname(os.path.abspath(__file__)), "pi")

_SKILLS = os.path.join(PI_PACKAGE, "skills")
_SKILL_MARK = "# `outline setup` replaces and removes this file while this line is in it.\n"
_OUR_PROGRAM = re.compile(r"(^|[/\\])outline(\.exe)?$")
# The program and its command, quoted or not, wherever they stand in a shell line.
_OUR_HOOK = re.compile(
    r"""(?<!\S)(?:(['"])[^'"]*[/\\]outline(\.exe)?\1|(\S*[/\\])?outline(\.exe)?) guard(?!\S)"""
)
_OUR_PACKAGE = re.compile(r"(^|[/\\])outline[/\\]hosts[/\\]pi[/\\]?$")
# Codex gives a server only the variables that its entry names, and a call one minute.
_CODEX_OPTIONS = {
    "env_vars": [
        "OUTLINE_HOME", "OUTLINE_CLONE_DIR", "OUTLINE_GRAMMARS", "OUTLINE_MODELS",
        "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME",
    ],
    "startup_timeout_sec": 30,
    "tool_timeout_sec": 600,
}  # fmt: skip


class Setup:
    """The edits for one host, all worked out before any is made. `project` is a repository."""

    def __init__(self, host: str, *, project: str | None, remove: bool) -> None:
        self._project, self._remove = project, remove
        self.notes: list[str] = []
        self._kept_folders = {project, os.path.abspath(os.path.expanduser("~"))}
        self.edits = {"claude": self._claude, "codex": self._codex, "pi": self._pi}[host]()
        if not remove and host != "pi" and not importlib.util.find_spec("mcp"):
            self.notes.append(f"the server needs the MCP SDK: {install_hint('mcp')}")
        if not remove and project:
            self.notes.append(f"{host} loads a project's files only once you trust the project")

    def apply(self) -> None:
        for edit in self.edits:
            edit.apply()
            if edit.new is None and edit.old is not None:
                self._remove_emptied(os.path.dirname(edit.path))

    def _remove_emptied(self, folder: str) -> None:
        with contextlib.suppress(OSError):  # It ends at the first that holds something.
            while folder not in self._kept_folders:
                os.rmdir(folder)
                folder = os.path.dirname(folder)

    def _claude(self) -> list[Edit]:
        folder = self._folder(".claude", "CLAUDE_CONFIG_DIR", "~/.claude")
        servers = os.path.join(self._folder("", "CLAUDE_CONFIG_DIR", "~"), ".claude.json")
        if self._project:
            servers = os.path.join(self._project, ".mcp.json")

        def set_server(entries: dict[str, Any]) -> None:
            if (entry := self._server(entries.get("outline"), {"type": "stdio"})) is None:
                entries.pop("outline", None)
            else:
                entries["outline"] = entry

        def set_hook(hooks: dict[str, Any]) -> None:
            edit_part(hooks, "PreToolUse", list, self._set_guard)

        return [
            edit_json(
                servers, "MCP server", lambda c: edit_part(c, "mcpServers", dict, set_server)
            ),
            edit_json(
                os.path.join(folder, "settings.json"),
                "read guard",
                lambda config: edit_part(config, "hooks", dict, set_hook),
            ),
            *self._skills(folder),
        ]

    def _codex(self) -> list[Edit]:
        path = os.path.join(self._folder(".codex", "CODEX_HOME", "~/.codex"), "config.toml")
        table = ("mcp_servers", "outline")
        return [
            edit_toml(path, "MCP server", table, lambda old: self._server(old, _CODEX_OPTIONS)),
            *self._skills(os.path.join(self._project or os.path.expanduser("~"), ".agents")),
        ]

    def _pi(self) -> list[Edit]:
        def set_package(packages: list[Any]) -> None:
            sources = [item.get("source") if isinstance(item, dict) else item for item in packages]
            ours = [at for at, source in enumerate(sources) if _OUR_PACKAGE.search(str(source))]
            for at in reversed(ours if self._remove else ours[1:]):
                del packages[at]
            if self._remove:
                return
            if not ours:
                packages.append(PI_PACKAGE)
            elif isinstance(packages[ours[0]], dict):
                packages[ours[0]]["source"] = PI_PACKAGE
            else:
                packages[ours[0]] = PI_PACKAGE

        folder = self._folder(".pi", "PI_CODING_AGENT_DIR", "~/.pi/agent")
        path = os.path.join(folder, "settings.json")
        return [edit_json(path, "package", lambda c: edit_part(c, "packages", list, set_package))]

    def _folder(self, in_project: str, variable: str, default: str) -> str:
        if self._project:
            return os.path.join(self._project, in_project)
        folder = os.path.abspath(os.path.expanduser(os.environ.get(variable) or default))
        if os.environ.get(variable):
            self._kept_folders.add(folder)  # A host may refuse to start without it.
        return folder

    def _server(self, entry: Any, options: dict[str, Any]) -> Any:
        """The new entry, which keeps the options that the user gave an earlier one."""
        if entry is None:
            return (
                None if self._remove else {"command": self._program(), "args": ["serve"]} | options
            )
        if isinstance(entry, dict) and _OUR_PROGRAM.search(str(entry.get("command"))):
            return None if self._remove else entry | {"command": self._program()}
        if self._remove:
            return entry
        raise Unusable("another MCP server in it is named outline, and needs a new name")

    def _set_guard(self, groups: list[Any]) -> None:
        command = "" if self._remove else f"{shlex.quote(self._program())} guard"
        found = False
        for group in list(groups):
            hooks = group.get("hooks") if isinstance(group, dict) else None
            for hook in list(hooks) if isinstance(hooks, list) else ():
                if isinstance(hook, dict) and _OUR_HOOK.search(str(hook.get("command"))):
                    found = True
                    hook["command"] = _OUR_HOOK.sub(lambda _: command, str(hook["command"]))
                    if self._remove:
                        group["hooks"].remove(hook)
                        if not hooks:
                            groups.remove(group)
        if not found and not self._remove:
            groups.append({"matcher": "Read", "hooks": [{"type": "command", "command": command}]})

    def _skills(self, folder: str) -> list[Edit]:
        return [self._skill(folder, name) for name in sorted(os.listdir(_SKILLS))]

    def _skill(self, folder: str, name: str) -> Edit:
        path = os.path.join(folder, "skills", name, "SKILL.md")

        def replace(text: str) -> str:
            if text and _SKILL_MARK not in text:
                self.notes.append(f"{path} is your own, and stays as it is")
                return text
            with open(os.path.join(_SKILLS, name, "SKILL.md"), encoding="utf-8") as file:
                return (
                    "" if self._remove else file.read().replace("\n---\n", f"\n{_SKILL_MARK}---\n")
                )

        return edit_text(path, "skill", replace)

    def _program(self) -> str:
        """A project's files are shared, so they name no path where PATH can find the command."""
        on_path = shutil.which("outline")
        if self._project and on_path:
            return "outline"
        started_as = os.path.abspath(sys.argv[0]) if _OUR_PROGRAM.search(sys.argv[0]) else ""
        beside_python = shutil.which("outline", path=sysconfig.get_path("scripts"))
        if program := shutil.which(started_as) or beside_python or on_path:
            return os.path.abspath(program)
        raise OutlineError("the `outline` command was not found; install code-outline with pip")
