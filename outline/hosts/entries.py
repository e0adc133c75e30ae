"""The entry that starts our MCP server, as each host wants it."""

import re
from typing import Any

from outline.hosts.configs import Unusable
from outline.hosts.program import is_ours

_PROXIES = ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY")
_VARIABLES = [
    "OUTLINE_HOME", "OUTLINE_CLONE_DIR", "OUTLINE_GRAMMARS", "OUTLINE_MODELS",
    "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME",
    # For git and gh. They reach a desktop's keyring through the last two.
    "SSH_AUTH_SOCK", "GIT_SSH_COMMAND", "GIT_CONFIG_GLOBAL", "GIT_SSL_CAINFO",
    "GH_TOKEN", "GITHUB_TOKEN", "GH_HOST", "GH_ENTERPRISE_TOKEN", "GH_CONFIG_DIR",
    "DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR",
    *_PROXIES, *map(str.lower, _PROXIES), "SSL_CERT_FILE", "SSL_CERT_DIR",
    # For the librarian's model. A key must not travel without the address that it is for.
    "PI_LIBRARIAN_MODELS", "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "OPENAI_API_KEY",
    "OPENAI_BASE_URL", "GOOGLE_API_KEY", "GEMINI_API_KEY",
]  # fmt: skip

OPTIONS: dict[str, dict[str, Any]] = {
    # `alwaysLoad` and `required` make the host wait for the tools before its first request.
    "claude": {"type": "stdio", "alwaysLoad": True},
    # Codex gives a server only the variables that its entry names, and a call one minute.
    "codex": {
        "env_vars": _VARIABLES,
        "startup_timeout_sec": 30,
        "tool_timeout_sec": 600,
        "required": True,
    },
    # Gemini CLI withholds variables that look like secrets, unless the entry names them.
    "gemini": {
        "env": {name: f"${{{name}}}" for name in _VARIABLES if re.search("TOKEN|KEY|AUTH", name)}
    },
    "opencode": {"type": "local", "timeout": 30_000},
    "cursor": {"type": "stdio"},
    "vscode": {"type": "stdio"},
}


def is_our_entry(entry: Any) -> bool:
    command = entry.get("command") if isinstance(entry, dict) else None
    return is_ours(command[0] if isinstance(command, list) and command else command)


def current_entry(host: str, program: str, earlier: Any) -> dict[str, Any]:
    """The entry to write. It gains what an `earlier` one lacks, and keeps the user's choices."""
    if earlier is not None and not is_our_entry(earlier):
        raise Unusable("another MCP server in it is named outline, and needs a new name")
    fresh = {"command": program, "args": ["serve"]}
    if host == "opencode":
        fresh = {"command": [program, "serve"]}
    entry = dict(earlier or fresh)
    command = entry["command"]
    entry["command"] = [program, *command[1:]] if isinstance(command, list) else program
    for key, ours in OPTIONS[host].items():
        theirs = entry.setdefault(key, ours)
        if isinstance(ours, list) and isinstance(theirs, list):
            entry[key] = theirs + [item for item in ours if item not in theirs]
        elif isinstance(ours, dict) and isinstance(theirs, dict):
            entry[key] = ours | theirs
    return entry
