"""The files that differ between two versions, and their bytes from git's objects or the disk."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from outline.changes.revisions import STAGED, WORK_TREE, Comparison
from outline.errors import OutlineError, RefusedFile
from outline.files.git import complaint, run_git, split_records
from outline.files.worktrees import is_other_worktree
from outline.process import Completed
from outline.runtime import ignoring
from outline.settings import MAX_FILE_BYTES
from outline.source import open_without_waiting, read_bytes

LINK, SUBMODULE, FILE, UNMERGED = "120000", "160000", "100644", "unmerged"

_MOST_BYTES = 512 * 1024 * 1024
_RAW = ("-z", "--raw", "--no-abbrev", "--no-renames", "--relative", "--ignore-submodules=none")
_LACKING = (
    "this clone lacks objects of that revision (a partial clone), and nothing is fetched; "
    "`git diff` of the same revisions would fetch them"
)


class Entry(NamedTuple):
    """One version of a path."""

    mode: str
    blob: str | None = None
    """None if its content is on the disk only."""

    @property
    def is_file(self) -> bool:
        return self.mode.startswith("100")


class ChangedFile(NamedTuple):
    """`old` is None if the file was added, and `new` if it was removed."""

    path: str
    old: Entry | None
    new: Entry | None
    is_untracked: bool = False


def changed_files(root: str, sides: Comparison) -> list[ChangedFile]:
    """Sorted by path. For the work tree, these include the untracked files."""
    if sides.new == STAGED:
        return _listed(root, "diff-index", "--cached", "--ita-invisible-in-index", sides.old)
    if sides.new != WORK_TREE:
        return _listed(root, "diff-tree", "-r", sides.old, sides.new)
    return _with_untracked(root, _listed(root, "diff-index", sides.old))


def behind_work_tree(root: str, version: str) -> list[ChangedFile]:
    """How the work tree differs from a commit or from the staged files, which are the old side."""
    command = ("diff-files",) if version == STAGED else ("diff-index", version)
    return _with_untracked(root, _listed(root, *command))


def _listed(root: str, command: str, *words: str) -> list[ChangedFile]:
    records = split_records(_checked(run_git(root, command, *_RAW, *words, "--")))
    files: dict[str, ChangedFile] = {}
    for record, path in zip(records[::2], records[1::2], strict=True):
        old_mode, new_mode, old_blob, new_blob, status = record[1:].split()
        new = Entry(UNMERGED) if status == "U" else _entry(new_mode, new_blob)
        files[path] = ChangedFile(path, _entry(old_mode, old_blob), new)
    return sorted(files.values())


def _entry(mode: str, blob: str) -> Entry | None:
    return Entry(mode, blob if blob.strip("0") else None) if mode.strip("0") else None


def _with_untracked(root: str, tracked: list[ChangedFile]) -> list[ChangedFile]:
    files = {file.path: file for file in tracked}
    listing = run_git(root, "ls-files", "-z", "--others", "--exclude-standard")
    for listed in split_records(_checked(listing)):
        absolute = os.path.join(root, path := listed.rstrip("/"))
        if path != listed and is_other_worktree(absolute):
            continue
        mode = SUBMODULE if path != listed else LINK if os.path.islink(absolute) else FILE
        old = files[path].old if path in files else None  # As after `git rm --cached`.
        files[path] = ChangedFile(path, old, Entry(mode), is_untracked=old is None)
    return [files[path] for path in sorted(files) if not _is_only_touched(root, files[path])]


def _is_only_touched(root: str, file: ChangedFile) -> bool:
    """Git lists any file whose times have changed, since it may not refresh its index for us."""
    old, new = file.old, file.new
    if not (old and old.blob and new) or new.blob or old.mode != new.mode:
        return False
    absolute = os.path.join(root, file.path)
    digest = hashlib.new("sha1" if len(old.blob) == 40 else "sha256", usedforsecurity=False)
    with ignoring(OSError):
        if new.mode == LINK:
            target = os.fsencode(os.readlink(absolute))
            digest.update(b"blob %d\0%s" % (len(target), target))
        elif new.is_file and os.path.isfile(absolute):
            with open(absolute, "rb", opener=open_without_waiting) as opened:
                digest.update(b"blob %d\0" % os.fstat(opened.fileno()).st_size)
                hashlib.file_digest(opened, lambda: digest)
    return digest.hexdigest() == old.blob


class Contents:
    """The bytes of some entries, read from git in one go."""

    def __init__(self, root: str, entries: Iterable[Entry | None]) -> None:
        self._root = root
        blobs = {entry.blob for entry in entries if entry and entry.blob and entry.is_file}
        self._blobs = read_blobs(root, sorted(blobs))

    def read(self, path: str, entry: Entry) -> bytes:
        """Raises RefusedFile if it is too large or cannot be read."""
        if not entry.blob:
            return read_bytes(os.path.join(self._root, path), label=path)
        if entry.blob not in self._blobs:
            raise RefusedFile(f"{path}: too large to parse; use `git show`", "too large")
        return self._blobs[entry.blob]


def read_blobs(root: str, blobs: Sequence[str]) -> dict[str, bytes]:
    """Those that are too large to parse are left out."""
    if not blobs:
        return {}
    sizes = {}
    for line in _cat_file(root, "--batch-check", blobs).decode().splitlines():
        if line.endswith(" missing"):
            raise OutlineError(_LACKING)
        blob, _, size = line.split()
        if int(size) <= MAX_FILE_BYTES:
            sizes[blob] = int(size)
    if sum(sizes.values()) > _MOST_BYTES:
        raise OutlineError(
            f"the versions differ in over {_MOST_BYTES >> 20} MiB of files; choose closer ones"
        )
    return dict(_split_batch(_cat_file(root, "--batch", list(sizes)), sizes))


def _split_batch(output: bytes, sizes: dict[str, int]) -> Iterator[tuple[str, bytes]]:
    """Each object is a line of header, its bytes and a newline."""
    at = 0
    for blob, size in sizes.items():
        start = output.index(b"\n", at) + 1
        yield blob, output[start : start + size]
        at = start + size + 1


def _cat_file(root: str, option: str, blobs: Sequence[str]) -> bytes:
    lines = "".join(f"{blob}\n" for blob in blobs).encode()
    return _checked(run_git(root, "cat-file", option, "--buffer", stdin=lines))


def files_at(root: str, version: str) -> dict[str, Entry]:
    """Every path below the root in a commit."""
    records = split_records(_checked(run_git(root, "ls-tree", "-r", "-z", version)))
    rows = ((path, head.split()) for head, _, path in (each.partition("\t") for each in records))
    return {path: Entry(mode, blob) for path, (mode, _, blob) in rows}


def files_holding_at(root: str, version: str, word: str) -> list[str]:
    options = ("-z", "-l", "-F", "--no-color", "--no-textconv", "--no-recurse-submodules")
    command = ("grep", *options, "-e", word, version, "--")
    found = run_git(root, *command, config=["grep.fullName=false"])
    if found.status == 1 and not found.stderr:
        return []
    return [record.removeprefix(version + ":") for record in split_records(_checked(found))]


def _checked(result: Completed) -> bytes:
    if b"promisor" in result.stderr or b"lazy fetching" in result.stderr:
        raise OutlineError(_LACKING)
    if result.status:
        raise OutlineError(f"git failed: {complaint(result)}")
    return result.stdout
