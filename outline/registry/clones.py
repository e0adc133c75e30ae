"""The private directory that holds the clones."""

import contextlib
import os
import shutil
import stat
import tempfile
from collections.abc import Iterator

import filelock

from outline.errors import OutlineError
from outline.registry.records import Records
from outline.runtime import ignoring, reraise_if_foreign
from outline.settings import make_private_dir

_SCRATCH_PREFIX = ".outline-scratch-"


def prepare(directory: str) -> str:
    """Create the directory or check that it is ours alone, and return its real path."""
    way_out = "set OUTLINE_CLONE_DIR to a directory of your own"
    try:
        status = os.stat(make_private_dir(directory))
    except OSError as error:
        reraise_if_foreign(error)
        raise OutlineError(f"cannot create {directory}: {error.strerror}; {way_out}") from None
    owners = {status.st_uid, os.lstat(directory).st_uid}
    if hasattr(os, "geteuid") and (owners != {os.geteuid()} or status.st_mode & stat.S_ISVTX):
        raise OutlineError(
            f"the clone directory {directory} belongs to another user or is shared; {way_out}"
        )
    if stat.S_IMODE(status.st_mode) & 0o077:
        os.chmod(directory, 0o700)
    return os.path.realpath(directory)


def is_own(directory: str, path: str) -> bool:
    """Whether `path` lies directly in the directory, and is no link to somewhere else."""
    parent, name = os.path.split(path)
    inside = os.path.join(os.path.realpath(directory), name)
    return os.path.realpath(path) == inside == os.path.join(os.path.realpath(parent), name)


@contextlib.contextmanager
def scratch(directory: str, records: Records) -> Iterator[str]:
    """A free path beside the clones. What is there is deleted at the end or, after a kill, later.

    A clone is built there and deleted there, so that its real path never holds half of one.
    """
    with contextlib.ExitStack() as stack:
        # The lock keeps a sweep from seeing a new folder before it is marked as in use.
        with records.locked():
            _sweep(directory)
            folder = tempfile.mkdtemp(prefix=_SCRATCH_PREFIX, dir=directory)
            stack.callback(_discard, folder)
            stack.enter_context(_in_use(folder))
        yield os.path.join(folder, "clone")


def delete(path: str) -> None:
    # Unlike a plain rmtree, this clean-up gets past read-only files and folders.
    with tempfile.TemporaryDirectory(prefix=".bin-", dir=os.path.dirname(path)) as wastebin:
        os.rename(path, os.path.join(wastebin, "clone"))


def remove_if_without_files(path: str) -> None:
    with ignoring(OSError):  # It ends at the first folder that holds something.
        for folder, _, _ in os.walk(path, topdown=False):
            os.rmdir(folder)


def _in_use(folder: str) -> filelock.BaseFileLock:
    return filelock.FileLock(os.path.join(folder, "lock"), timeout=0)


def _discard(folder: str) -> None:
    with ignoring(OSError):
        delete(os.path.join(folder, "clone"))
    shutil.rmtree(folder, ignore_errors=True)


def _sweep(directory: str) -> None:
    for name in os.listdir(directory):
        if name.startswith(_SCRATCH_PREFIX):
            folder = os.path.join(directory, name)
            with ignoring(OSError):
                _in_use(folder).acquire().lock.release()
                _discard(folder)
