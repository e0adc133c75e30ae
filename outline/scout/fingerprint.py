"""One hash for all that differs from HEAD, by which a map is known to be current."""

import hashlib
import os
import stat
from collections.abc import Iterator, Sequence

from outline.errors import OutlineError
from outline.files.git import complaint, run_git, split_records
from outline.files.listing import list_files
from outline.files.root import find_top
from outline.process import LimitReached, ProgramMissing
from outline.runtime import reraise_if_foreign
from outline.scout.contract import UNBORN, RepositoryState
from outline.scout.filtered import set_aside
from outline.source import open_without_waiting

MAX_CONTENT_BYTES = 256 * 1024 * 1024
MAX_METADATA_BYTES = 32 * 1024 * 1024

# Git's defaults for each setting that would change what `status` or `diff` prints.
_DEFAULTS = (
    "color.diff=false", "core.abbrev=auto", "core.bigFileThreshold=512m",
    "core.looseCompression=1", "core.quotePath=true", "diff.algorithm=myers", "diff.context=3",
    "diff.dstPrefix=b/", "diff.indentHeuristic=true", "diff.interHunkContext=0",
    "diff.mnemonicPrefix=false", "diff.noprefix=false", f"diff.orderFile={os.devnull}",
    "diff.relative=false", "diff.renameLimit=1000", "diff.renames=true", "diff.srcPrefix=a/",
    "diff.suppressBlankEmpty=false", "status.renameLimit=1000", "status.renames=true",
)  # fmt: skip
_STATUS = ("status", "--porcelain=v1", "-z", "--untracked-files=all")
_DIFF = ("diff", "--binary", "--no-ext-diff", "--no-textconv")
_TOO_MUCH = "cannot fingerprint more than 256 MiB of {}; commit, ignore or move the large files"

Record = tuple[str, bytes]


def fingerprint(root: str, *, digests: dict[str, bytes] | None = None) -> RepositoryState:
    """The state of the repository around `root`, or of the files in it where git has none.

    Outside Git each file is read, and its hash is kept in `digests`. A caller who knows that no
    file has changed may pass them again.
    """
    found = _find_head(root)
    digests = {} if digests is None else digests
    records = _git_records(*found) if found else _plain_records(root, digests)
    total = hashlib.sha256()
    try:
        for record in records:
            total.update(_framed(record))
    except LimitReached as error:
        raise OutlineError(f"cannot fingerprint: {error}; commit or ignore the changes") from None
    except OSError as error:
        reraise_if_foreign(error)
        cause = f"{error.filename} ({error.strerror})"
        raise OutlineError(f"cannot fingerprint {cause}; make it readable or ignore it") from None
    return RepositoryState(found[1] if found else UNBORN, total.hexdigest())


def _find_head(root: str) -> tuple[str, str] | None:
    """The top level and HEAD, if git is able to speak for the files under `root`."""
    top = find_top(root)
    if top is None:
        return None
    try:
        head = run_git(top, "rev-parse", "--verify", "--quiet", "HEAD")
    except ProgramMissing:
        return None
    if head.status > 1 or (top != root and run_git(root, "check-ignore", "-q", ".").status == 0):
        return None
    return top, head.stdout.decode().strip() or UNBORN


def _git_records(top: str, head: str) -> Iterator[Record]:
    status, filtered, exclusions = set_aside(top, _status(top))
    changed, untracked = _read_status(status)
    before = [_stamp(top, path) for path in changed + untracked]
    yield "status", status

    diffs: dict[str, tuple[str, ...]] = {"tracked-diff": ("--submodule=diff", head)}
    if head == UNBORN:
        diffs = {
            "index-diff": ("--cached", "--submodule=short"),
            "worktree-diff": ("--submodule=short",),
        }
    size = sum(stamp[0] for stamp in before[len(changed) :] if stamp)
    for label, options in diffs.items():
        diff = _diff(top, options, changed, exclusions) if changed else b""
        size += len(diff)
        yield label, _summary(len(diff), hashlib.sha256(diff).digest())
    if size > MAX_CONTENT_BYTES:
        raise OutlineError(_TOO_MUCH.format("changes and untracked files"))
    yield from _untracked_records(top, untracked, {})
    yield from _untracked_records(top, [path for path in filtered if _stamp(top, path)], {})

    for path, stamp in zip(changed + untracked, before, strict=True):
        if _stamp(top, path) != stamp:
            raise _changed(path)


def _plain_records(root: str, digests: dict[str, bytes]) -> Iterator[Record]:
    """The records that the same files would give in a new repository."""
    files = list_files(root)
    paths = sorted((*files.paths, *files.links), key=os.fsencode)
    yield "status", os.fsencode("".join(f"?? {path}\0" for path in paths))
    for label in ("index-diff", "worktree-diff"):
        yield label, _summary(0, hashlib.sha256().digest())
    yield from _untracked_records(root, paths, digests)


def _untracked_records(
    top: str, paths: Sequence[str], digests: dict[str, bytes]
) -> Iterator[Record]:
    for path in paths:
        location = f"{top}/{path}"
        try:
            status = os.lstat(location)
            yield "untracked-path", os.fsencode(path)
            yield "untracked-mode", _number(status.st_mode)
            if stat.S_ISREG(status.st_mode):
                if path not in digests:
                    digests[path] = _digest(top, path, status)
                yield "untracked-file", _summary(status.st_size, digests[path])
            elif stat.S_ISLNK(status.st_mode):
                yield "untracked-symlink", os.fsencode(os.readlink(location))
            else:
                yield "untracked-special", b""
        except FileNotFoundError:
            raise _changed(path) from None


def _digest(top: str, path: str, status: os.stat_result) -> bytes:
    if status.st_size > MAX_CONTENT_BYTES:
        raise OutlineError(_TOO_MUCH.format(f"one file ({path})"))
    digest, left = hashlib.sha256(), status.st_size
    with open(f"{top}/{path}", "rb", buffering=0, opener=open_without_waiting) as file:
        while left and (chunk := file.read(min(left, 1 << 20))):
            digest.update(chunk)
            left -= len(chunk)
    if _stamp(top, path) != _stamp_of(status):
        raise _changed(path)
    return digest.digest()


def _status(top: str) -> bytes:
    config = (*_DEFAULTS, "diff.ignoreSubmodules=none")
    result = run_git(top, *_STATUS, config=config, max_output=MAX_METADATA_BYTES)
    if result.status:
        raise OutlineError(f"cannot fingerprint: {complaint(result)}; try `git status`")
    return result.stdout


def _diff(
    top: str, options: Sequence[str], changed: Sequence[str], exclusions: Sequence[str]
) -> bytes:
    """A partial clone may lack the old side of a change. The changed files then stand for it."""
    config = (*_DEFAULTS, "diff.ignoreSubmodules=untracked")
    result = run_git(
        top, *_DIFF, *options, "--", *exclusions, config=config, max_output=MAX_CONTENT_BYTES
    )
    if not result.status:
        return result.stdout
    present = [path for path in changed if _stamp(top, path)]
    return b"".join(map(_framed, _untracked_records(top, present, {})))


def _read_status(status: bytes) -> tuple[list[str], list[str]]:
    """The changed paths, and the untracked ones in byte order."""
    changed: list[str] = []
    untracked: list[str] = []
    records = iter(split_records(status))
    for record in records:
        (untracked if record.startswith("??") else changed).append(record[3:])
        if "R" in record[:2] or "C" in record[:2]:
            next(records)  # The old name.
    return changed, sorted(untracked, key=os.fsencode)


def _stamp(top: str, path: str) -> tuple[int, ...]:
    try:
        return _stamp_of(os.lstat(f"{top}/{path}"))
    except (FileNotFoundError, NotADirectoryError):
        return ()


def _stamp_of(status: os.stat_result) -> tuple[int, ...]:
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


def _changed(path: str) -> OutlineError:
    return OutlineError(f"{path} changed while it was fingerprinted; try again when it is at rest")


def _framed(record: Record) -> bytes:
    label, payload = record
    return _number(len(label)) + label.encode() + _number(len(payload)) + payload


def _number(value: int) -> bytes:
    return value.to_bytes(8, "big")


def _summary(size: int, digest: bytes) -> bytes:
    return _number(size) + digest
