"""Tracked files under a clean filter, which git cannot compare without running that program.

We run none. Git then takes such a file for unchanged only while its timestamps are, so its verdict
must stay out of a fingerprint. A Git LFS pointer can be checked without the program. For any other
filter, the files' own bytes stand for them.
"""

import hashlib
import os
import re
import stat
from typing import NamedTuple

from outline.errors import OutlineError
from outline.files.git import complaint, run_git, split_records
from outline.source import open_without_waiting

_POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize {}\n"


class Filtered(NamedTuple):
    status: bytes
    """Git's status, without its claims that these files differ from the index."""
    to_hash: list[str]
    exclusions: list[str]
    """Pathspecs that keep them out of a diff."""


def set_aside(top: str, status: bytes) -> Filtered:
    settings = _asked(top, "config", "-z", "--get-regexp", r"^filter\..*\.(clean|process)$")
    commands = dict(setting.partition("\n")[::2] for setting in settings)
    # A pathspec can name no other driver.
    drivers = {
        name: bool(re.match(r"git[ -]lfs\b", command))
        for key, command in commands.items()
        if command and re.fullmatch(r"[\w-]+", name := key[len("filter.") :].rpartition(".")[0])
    }
    entries = _entries(status)
    codes = {path: code for code, path, _ in entries}
    to_hash, touched, exclusions = set(), set(), []
    for name, is_lfs in sorted(drivers.items()):
        if is_lfs and not codes:
            continue
        for entry in _asked(top, "ls-files", "-z", "--stage", "--", f":(attr:filter={name})"):
            details, _, path = entry.partition("\t")
            mode, blob, _ = details.split()
            if is_lfs and codes.get(path) == " M" and _is_pointer_to(mode, blob, f"{top}/{path}"):
                touched.add(path)
            elif not is_lfs or path in codes:
                to_hash.add(path)
        exclusions.append(f":(exclude,attr:filter={name})")
    if not (aside := to_hash | touched):
        return Filtered(status, [], [])
    corrected = (
        (code[0] + " " if path in aside and code[1] == "M" else code, path, rest)
        for code, path, rest in entries
    )
    text = "".join(f"{code} {path}\0{rest}" for code, path, rest in corrected if code != "  ")
    return Filtered(os.fsencode(text), sorted(to_hash, key=os.fsencode), exclusions)


def _asked(top: str, *words: str) -> list[str]:
    result = run_git(top, *words)
    if result.status > 1:
        raise OutlineError(f"cannot fingerprint: {complaint(result)}; try `git status`")
    return split_records(result.stdout)


def _entries(status: bytes) -> list[tuple[str, str, str]]:
    """Each entry's two letters, its path and, for a rename or copy, the record of its old name."""
    records = iter(split_records(status))
    return [
        (record[:2], record[3:], next(records) + "\0" if {"R", "C"} & {*record[:2]} else "")
        for record in records
    ]


def _is_pointer_to(mode: str, blob: str, path: str) -> bool:
    """Whether the blob with this ID is the pointer that Git LFS makes of the file."""
    status = os.lstat(path)
    is_executable = os.name != "nt" and bool(status.st_mode & stat.S_IXUSR)
    if not stat.S_ISREG(status.st_mode) or is_executable != (mode == "100755"):
        return False
    with open(path, "rb", opener=open_without_waiting) as file:
        pointer = _POINTER.format(hashlib.file_digest(file, "sha256").hexdigest(), status.st_size)
    data = f"blob {len(pointer)}\0{pointer}".encode()
    return hashlib.new("sha1" if len(blob) == 40 else "sha256", data).hexdigest() == blob
