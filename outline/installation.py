"""How this copy was installed, and so which command adds to it.

No hint asks a registry for `code-outline` itself. It is not published there.
"""

import importlib.metadata
import importlib.util
import json
import os
import re
import shlex
import sys
import tomllib
from typing import Any

_NAME = "code-outline"


def install_hint(extra: str) -> str:
    """The command that adds an extra, and takes nothing away."""
    if os.path.exists(receipt := os.path.join(sys.prefix, "uv-receipt.toml")) and _source():
        return _uv_tool_install(*_uv_options(receipt))
    requirements = _requirements(extra)
    if not requirements:  # A checkout that runs without having been installed.
        checkout = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
        return _line(sys.executable, "-m", "pip", "install", "--editable", f"{checkout}[{extra}]")
    if os.path.exists(os.path.join(sys.prefix, "pipx_metadata.json")):
        return _line("pipx", "inject", os.path.basename(sys.prefix), *requirements)
    if importlib.util.find_spec("pip"):
        return _line(sys.executable, "-m", "pip", "install", *requirements)
    return _line("uv", "pip", "install", "--python", sys.executable, *requirements)


def lasting_install_hint() -> str | None:
    """If this copy lives in the cache of `uvx` or `pipx run`, the command that installs it."""
    parent = os.path.dirname(os.path.realpath(sys.prefix))
    # uv's cache has versioned buckets, such as archive-v0, with one environment a folder.
    if re.search(r"-v\d+$", parent) and _is_cache(os.path.dirname(parent)):
        return _uv_tool_install()
    if _is_cache(parent) and os.path.exists(os.path.join(sys.prefix, "pipx_metadata.json")):
        return _line("pipx", "install", _with_all_extras())
    return None


def _is_cache(directory: str) -> bool:
    return os.path.exists(os.path.join(directory, "CACHEDIR.TAG"))


def _uv_tool_install(*options: str) -> str:
    """uv replaces a tool's extras with those named, so this always names all of them."""
    editable = ["--editable"] * bool(_origin().get("dir_info", {}).get("editable"))
    return _line("uv", "tool", "install", *options, *editable, _with_all_extras())


def _uv_options(receipt: str) -> list[str]:
    """The choices that uv would otherwise forget: the Python, and packages added by `--with`."""
    with open(receipt, "rb") as file:
        tool = tomllib.load(file).get("tool", {})
    options = ["--python", tool["python"]] if "python" in tool else []
    for added in tool.get("requirements", [])[1:]:
        extras = f"[{','.join(added['extras'])}]" if added.get("extras") else ""
        place = added.get("path") or added.get("directory") or added.get("url")
        version = f" @ {place}" if place else added.get("specifier", "")
        options += ["--with", added["name"] + extras + version]
    return options


def _with_all_extras() -> str:
    return f"{_NAME}[all] @ {_source() or 'PATH-OF-A-CLONE'}"


def _source() -> str | None:
    """The URL that it was installed from, unless that was a file which has since gone."""
    from urllib.request import url2pathname

    origin = _origin()
    url: str = origin.get("url", "")
    if url.startswith("file:") and not os.path.exists(url2pathname(url.removeprefix("file:"))):
        return None
    if vcs := origin.get("vcs_info"):
        revision = vcs.get("requested_revision")
        url = f"{vcs['vcs']}+{url}" + (f"@{revision}" if revision else "")
    return url or None


def _origin() -> dict[str, Any]:
    """What the installer recorded (PEP 610)."""
    try:
        record = importlib.metadata.distribution(_NAME).read_text("direct_url.json")
    except importlib.metadata.PackageNotFoundError:
        return {}
    return dict(json.loads(record or "{}"))


def _requirements(extra: str) -> list[str]:
    try:
        lines = importlib.metadata.requires(_NAME) or []
    except importlib.metadata.PackageNotFoundError:
        return []
    return [line.partition(";")[0] for line in lines if line.endswith(f"extra == '{extra}'")]


def _line(*words: str) -> str:
    if sys.platform != "win32":
        return shlex.join(words)
    # cmd knows only double quotes, and PowerShell runs no command that starts with one.
    quoted = [word if re.fullmatch(r"[\w:\\./-]+", word) else f'"{word}"' for word in words]
    return re.sub(r'^"(\w:\\)', r'\1"', " ".join(quoted))
