"""What to change in each host's files to wire the tools in, or out again."""

import contextlib
import importlib.util
import os
import re
import sys
from typing import Any

from outline.errors import OutlineError
from outline.hosts.configs import FileEdit, edit_json, edit_part, edit_text, edit_toml
from outline.hosts.entries import current_entry, is_our_entry
from outline.hosts.program import find_guard, find_program, is_ours, shell_word
from outline.installation import install_hint, lasting_install_hint

HOSTS = ("claude", "codex", "pi", "gemini", "opencode", "cursor", "vscode")
PI_PACKAGE = os.path.join(os.path.dirname(os.path.abspath(__file__)), "pi")

_SKILLS = os.path.join(PI_PACKAGE, "skills")
_SKILL_MARK = "# `outline setup` replaces and removes this file while this line is in it.\n"
_OUR_PACKAGE = re.compile(r"(^|[/\\])outline[/\\]hosts[/\\]pi[/\\]?$")
_SHARING_SKILLS = ("codex", "gemini", "opencode", "cursor", "vscode")
"""These all read `.agents/skills`, and some complain of a second copy in a folder of their own."""


class Setup:
    """The edits for one host, all worked out before any is made. `project` is a repository."""

    def __init__(self, host: str, *, project: str | None, remove: bool) -> None:
        if not remove and (hint := lasting_install_hint()):
            raise OutlineError(
                "this copy runs from a cache, and the host would lose it when that is cleaned; "
                f"run `{hint}`, then `outline setup {host}`"
            )
        self._project, self._remove = project, remove
        self.notes: list[str] = []
        self._kept_folders = {project, os.path.abspath(os.path.expanduser("~"))}
        self.edits = self._config_edits(host) + self._skill_edits(host)
        if not remove:
            self._add_notes(host)

    def apply(self) -> None:
        for edit in self.edits:
            edit.apply()
            if edit.new is None and edit.old is not None:
                self._remove_emptied(os.path.dirname(edit.path))

    def _add_notes(self, host: str) -> None:
        if host != "pi" and not importlib.util.find_spec("mcp"):
            self.notes.append(f"the server needs the MCP SDK: {install_hint('mcp')}")
        if self._project and host != "opencode":
            self.notes.append(f"{host} loads a project's files only once you trust the project")
        if host == "codex":
            self.notes.append(
                "Codex waits for this server and will not start without it, so run "
                "`outline setup codex --remove` before you uninstall outline"
            )

    def _remove_emptied(self, folder: str) -> None:
        with contextlib.suppress(OSError):  # It ends at the first that holds something.
            while folder not in self._kept_folders:
                os.rmdir(folder)
                folder = os.path.dirname(folder)

    def _config_edits(self, host: str) -> list[FileEdit]:
        return {
            "claude": self._claude,
            "codex": self._codex,
            "pi": self._pi,
            "gemini": self._gemini,
            "opencode": self._opencode,
            "cursor": self._cursor,
            "vscode": self._vscode,
        }[host]()

    def _claude(self) -> list[FileEdit]:
        servers = self._path(".mcp.json", "~", ".claude.json", moved_by="CLAUDE_CONFIG_DIR")
        settings = os.path.join(self._claude_folder(), "settings.json")

        def set_hook(hooks: dict[str, Any]) -> None:
            edit_part(hooks, "PreToolUse", list, self._set_guard)

        return [
            self._json_server("claude", servers, "mcpServers"),
            edit_json(settings, "read guard", lambda c: edit_part(c, "hooks", dict, set_hook)),
        ]

    def _claude_folder(self) -> str:
        return self._path(".claude", "~/.claude", moved_by="CLAUDE_CONFIG_DIR")

    def _codex(self) -> list[FileEdit]:
        path = self._path(".codex/config.toml", "~/.codex", "config.toml", moved_by="CODEX_HOME")
        table = ("mcp_servers", "outline")
        return [edit_toml(path, "MCP server", table, lambda old: self._entry("codex", old))]

    def _gemini(self) -> list[FileEdit]:
        name = ".gemini/settings.json"
        path = self._path(name, "~", name, moved_by="GEMINI_CLI_HOME")
        return [self._json_server("gemini", path, "mcpServers")]

    def _opencode(self) -> list[FileEdit]:
        """It merges its two files, so the entry is kept in whichever has it."""
        name = "opencode.json"
        plain = self._path(name, "~/.config", f"opencode/{name}", moved_by="XDG_CONFIG_HOME")
        paths = [path for path in (plain + "c", plain) if os.path.exists(path)] or [plain]
        removals = (self._json_server("opencode", path, "mcp", remove=True) for path in paths)
        wired = [edit.path for edit in removals if edit.new != edit.old]
        return [self._json_server("opencode", path, "mcp") for path in wired or paths[:1]]

    def _cursor(self) -> list[FileEdit]:
        path = self._path(".cursor/mcp.json", "~/.cursor", "mcp.json")
        return [self._json_server("cursor", path, "mcpServers")]

    def _vscode(self) -> list[FileEdit]:
        folder, variable = {
            "win32": ("~/AppData/Roaming", "APPDATA"),
            "darwin": ("~/Library/Application Support", ""),
        }.get(sys.platform, ("~/.config", "XDG_CONFIG_HOME"))
        path = self._path(".vscode/mcp.json", folder, "Code/User/mcp.json", moved_by=variable)
        return [self._json_server("vscode", path, "servers")]

    def _pi(self) -> list[FileEdit]:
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

        folder = self._path(".pi", "~/.pi/agent", moved_by="PI_CODING_AGENT_DIR")
        path = os.path.join(folder, "settings.json")
        return [edit_json(path, "package", lambda c: edit_part(c, "packages", list, set_package))]

    def _path(self, in_project: str, folder: str, name: str = "", *, moved_by: str = "") -> str:
        """A path in the project, or else `name` in the user's `folder`, which a variable moves."""
        if self._project:
            return os.path.normpath(os.path.join(self._project, in_project))
        moved = os.environ.get(moved_by)
        folder = os.path.abspath(os.path.expanduser(moved or folder))
        if moved:
            self._kept_folders.add(folder)  # A host may refuse to start without it.
        return os.path.normpath(os.path.join(folder, name))

    def _json_server(self, host: str, path: str, key: str, *, remove: bool = False) -> FileEdit:
        def set_server(entries: dict[str, Any]) -> None:
            if (entry := self._entry(host, entries.get("outline"), remove)) is None:
                entries.pop("outline", None)
            else:
                entries["outline"] = entry

        def change(config: dict[str, Any]) -> None:
            edit_part(config, key, dict, set_server)

        return edit_json(path, "MCP server", change, comments=host != "claude")

    def _entry(self, host: str, earlier: Any, remove: bool = False) -> Any:
        if remove or self._remove:
            return None if is_our_entry(earlier) else earlier
        return current_entry(host, self._program(), earlier)

    def _set_guard(self, groups: list[Any]) -> None:
        found = False
        for group in list(groups):
            hooks = group.get("hooks") if isinstance(group, dict) else None
            for hook in list(hooks) if isinstance(hooks, list) else ():
                if not isinstance(hook, dict) or not (command := self._renewed_guard(hook)):
                    continue
                found, hook["command"] = True, command
                if self._remove:
                    group["hooks"].remove(hook)
                    if not hooks:
                        groups.remove(group)
        if not found and not self._remove:
            command = f"{shell_word(self._program())} guard"
            groups.append({"matcher": "Read", "hooks": [{"type": "command", "command": command}]})

    def _renewed_guard(self, hook: dict[str, Any]) -> str | None:
        """The hook's command with today's program in it, if the hook is our guard."""
        line, words = str(hook.get("command")), hook.get("args")
        if isinstance(words, list):  # This form is run without a shell.
            return self._program() if is_ours(line) and words[:1] == ["guard"] else None
        if span := find_guard(line):
            return line[: span.start] + shell_word(self._program()) + line[span.stop :]
        return None

    def _skill_edits(self, host: str) -> list[FileEdit]:
        if host == "pi":
            return []  # They are in its package.
        folder = self._skills_folder(host)
        if self._remove and host in _SHARING_SKILLS:
            others = (other for other in _SHARING_SKILLS if other != host)
            users = [o for o in others if self._skills_folder(o) == folder and self._is_wired(o)]
            if users:
                self.notes.append(f"the skills in {folder} stay, for {' and '.join(users)}")
                return []
        return [self._skill(folder, name) for name in sorted(os.listdir(_SKILLS))]

    def _skills_folder(self, host: str) -> str:
        if host == "claude":
            return self._claude_folder()
        variable = "GEMINI_CLI_HOME" if host == "gemini" else ""
        return self._path(".agents", "~", ".agents", moved_by=variable)

    def _is_wired(self, host: str) -> bool:
        """Asked while removing, when an edit that changes something has found our entry."""
        with contextlib.suppress(OutlineError):  # That host cannot read its file either.
            return any(edit.new != edit.old for edit in self._config_edits(host))
        return False

    def _skill(self, folder: str, name: str) -> FileEdit:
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
        return "outline" if self._remove else find_program(shared=bool(self._project))
