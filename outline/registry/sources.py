"""Checking what a user asks to clone, and telling which spellings mean the same.

No message here repeats a source: it may hold a password in a place where none is expected.
"""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote, unquote_to_bytes

from outline.errors import OutlineError

MAX_SOURCE_LENGTH = 8192
MAX_BRANCH_LENGTH = 255
_DEFAULT_PORTS = {"http": 80, "https": 443, "ftp": 21, "ftps": 990, "git": 9418, "ssh": 22}
_FORMS = "give an http(s), ftp(s), git, ssh or file URL, host:path, a local path, or owner/repo"
_BAD_ADDRESS = (
    "the URL's login, host or port is not valid; "
    "within a login or a path, write / ? # @ as %2F %3F %23 %40"
)

_HOST = r"(?P<host>\w[\w.-]*|\[[0-9A-Fa-f:.]+\])"
_URL = re.compile(r"(?P<scheme>[A-Za-z0-9][A-Za-z0-9+.-]*)://(?P<rest>.*)")
_ADDRESS = re.compile(rf"(?:(?P<login>[^/]*)@)?{_HOST}(?::(?P<port>[0-9]{{0,5}}))?(?P<path>/.*)")
# In user:12/34@host/path, git would take half of the password for a port and half for the path.
_SPLIT_PASSWORD = re.compile(r"[^/?#:\[]*:[^/?#]*[/?#].*(?<!/)@[\w.:-]+/")
_SCP = re.compile(rf"(?:(?P<user>\w[^/:]*)@)?{_HOST}:(?![^/]*@)(?P<path>[^-].*)")
_HELPER = re.compile(r"[A-Za-z0-9+.-]*::")
_SHORTHAND = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]*/(?!\.+/?$)[A-Za-z0-9._-]+/?")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udc7f\udd00-\udfff]")
# The rules of git-check-ref-format, and a leading dash.
_BAD_REF = re.compile(r"^[-/]|[ ~^:?*\[\\]|\.\.|@\{|//|(^|/)\.|\.lock(/|$)|[/.]$|^@?$")


@dataclass(frozen=True, slots=True)
class CloneSource:
    url: str
    """What git clones and remembers. It holds no secret."""
    identity: str
    """Equal for all spellings of one repository."""
    name: str
    local_path: str | None = None
    login: str = field(default="", repr=False)
    """The `user:password` of a URL, percent-encoded."""


def parse_source(text: str) -> CloneSource:
    text = text.strip()
    if not text or len(text) > MAX_SOURCE_LENGTH:
        raise OutlineError(f"the source must have 1 to {MAX_SOURCE_LENGTH:,} characters; {_FORMS}")
    if _CONTROLS.search(text) or text.startswith("-"):
        raise OutlineError(f"the source has a control character or starts with a dash; {_FORMS}")
    if _HELPER.match(text):
        raise OutlineError(
            "remote helpers (NAME::ADDRESS) are refused because they run programs; "
            "clone it yourself and add the local path"
        )
    if url := _URL.fullmatch(text):
        return _from_url(url["scheme"].lower(), url["rest"])
    if _SHORTHAND.fullmatch(text):
        return _from_url("https", f"github.com/{text}")
    if ":" in text.partition("/")[0] and not os.path.splitdrive(text)[0]:
        return _from_scp(text)
    return _from_path(os.path.expanduser(text))


def check_branch(branch: str) -> None:
    if len(branch) > MAX_BRANCH_LENGTH:
        raise OutlineError(f"a branch or tag name has at most {MAX_BRANCH_LENGTH} characters")
    if _BAD_REF.search(branch) or _CONTROLS.search(branch):
        raise OutlineError(
            f"{branch!r} is not a valid branch or tag name; see `git help check-ref-format`"
        )


def _from_url(scheme: str, rest: str) -> CloneSource:
    if scheme != "file" and scheme not in _DEFAULT_PORTS:
        raise OutlineError(f"that URL scheme is not supported; {_FORMS}")
    if scheme != "file" and _SPLIT_PASSWORD.match(rest):
        raise OutlineError(_BAD_ADDRESS)
    rest = re.split("[?#]", rest, maxsplit=1)[0]
    if scheme == "file":
        host, slash, path = rest.partition("/")
        if host.lower() not in ("", "localhost") or not slash or "%00" in path:
            raise OutlineError("a file URL must be file:///absolute/path, on this machine")
        path = os.fsdecode(unquote_to_bytes(os.fsencode(path)))
        return _from_path(path if os.name == "nt" else f"/{path}")
    address = _ADDRESS.fullmatch(rest if "/" in rest else f"{rest}/")
    if not address or int(address["port"] or 0) > 65535:
        raise OutlineError(_BAD_ADDRESS)
    return _from_address(scheme, address)


def _from_address(scheme: str, address: re.Match[str]) -> CloneSource:
    host, path, login = _lower(address["host"]), address["path"], address["login"] or ""
    port = f":{int(address['port'])}" if address["port"] else ""
    place = host + port.removesuffix(f":{_DEFAULT_PORTS[scheme]}")
    identity = f"{scheme}://{place}{_bare(path)}"
    name = _last_part(unquote(_bare(path))) or host
    path = path.rstrip("/") or "/"
    if scheme == "ssh":
        # The user is part of the address, and ssh takes no password. A port overrides ssh's own
        # configuration, even when it is 22.
        user = login.partition(":")[0]
        if unquote(user).startswith("-"):
            raise OutlineError("an SSH user cannot start with a dash")
        return CloneSource(f"ssh://{user}{'@' if user else ''}{host}{port}{path}", identity, name)
    login = "" if scheme == "git" else quote(os.fsencode(login), safe=":%")
    return CloneSource(f"{scheme}://{place}{path}", identity, name, login=login)


def _from_scp(text: str) -> CloneSource:
    address = _SCP.fullmatch(text)
    mistyped_url = "://" in text or text.partition(":")[0].lower() in (*_DEFAULT_PORTS, "file")
    if not address or mistyped_url:
        raise OutlineError(f"the source is not a valid URL or [user@]host:path; {_FORMS}")
    user, host, path = address["user"] or "", _lower(address["host"]), address["path"]
    # A relative path starts in the user's home, except at hosting services, whose user is git.
    in_home = user != "git" and not path.startswith(("/", "~"))
    absolute = f"/~{user}/{path}" if in_home else f"/{path.removeprefix('/')}"
    url = f"{user}{'@' if user else ''}{host}:{path}"
    return CloneSource(url, f"ssh://{host}{_bare(absolute)}", _last_part(_bare(path)) or host)


def _from_path(path: str) -> CloneSource:
    path = os.path.realpath(path)
    if os.path.basename(path) == ".git":
        path = os.path.dirname(path)
    # Both x and x.git may exist, and are then two repositories.
    spellings = (path, f"{path}.git", path.removesuffix(".git"))
    path = os.path.realpath(next(filter(os.path.isdir, spellings), path))
    # Git ignores --depth for a plain path.
    url = Path(path).as_uri()
    return CloneSource(url, url, os.path.basename(path).removesuffix(".git") or "repo", path)


def _lower(host: str) -> str:
    """Outside ASCII, a lower-case letter may be two characters, and name another host."""
    return host.lower() if host.isascii() else host


def _bare(path: str) -> str:
    return path.rstrip("/").removesuffix(".git").rstrip("/")


def _last_part(path: str) -> str:
    return path.rpartition("/")[2]
