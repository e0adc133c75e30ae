"""The private directory in which a run keeps the files that it fetched."""

import contextlib
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from typing import NamedTuple

from outline.errors import OutlineError
from outline.runtime import reraise_if_foreign
from outline.settings import cache_dir, make_private_dir
from outline.storage import newest_first, project, project_folder

MAX_FETCHED_BYTES = 10 * 1024 * 1024

_MAX_RUN_BYTES = 100 * 1024 * 1024
_KEPT_SECONDS = 24 * 3600
_KEPT_RUNS = 50
_IN_USE_SECONDS = 3600
_PREFIX = "run-"
# Git would obey a `.git` that it found here. Windows drops a name's trailing dots and spaces.
_UNSAFE_NAME = re.compile(r"[. ]*|\.git[. ]*|[a-z]:.*|.*[\\\x00-\x1f\ud800-\udfff].*", re.I | re.S)
_RENDERED = re.compile(r"\.(?:md|markdown|mdx|rst|adoc|asciidoc|org|textile|csv|tsv|ipynb)$", re.I)


class Fetched(NamedTuple):
    repo: str
    path: str
    url: str

    @property
    def name(self) -> str:
        """Its path in the workspace."""
        return f"repos/{self.repo}/{self.path}"

    @property
    def spellings(self) -> tuple[str, ...]:
        """The ways in which a model names it."""
        return self.name, f"{self.repo}/{self.path}", f"{self.repo}:{self.path}", self.path

    def link(self, start: int, end: int) -> str:
        plain = "?plain=1" if _RENDERED.search(self.path) else ""  # A rendered page has no lines.
        return f"{self.url}{plain}#L{start}" + (f"-L{end}" if end != start else "")


class DownloadFolder:
    def __init__(self, root: str) -> None:
        self.root = root
        self.files: dict[str, Fetched] = {}
        """By name."""
        self._bytes = 0

    def location(self, file: Fetched) -> str:
        return os.path.join(self.root, *file.name.split("/"))

    def completed(self, target: str) -> str:
        """A PATH or PATH:WHAT with the file's name in the workspace, if it means just one file."""
        readings = {
            file.name + target[len(spelling) :]
            for file in self.files.values()
            for spelling in file.spellings
            if f"{target}:".startswith(f"{spelling}:")
        }
        return readings.pop() if len(readings) == 1 else target

    def store(self, file: Fetched, data: bytes) -> None:
        check_path(file.name)
        if self._bytes + len(data) > _MAX_RUN_BYTES:
            raise OutlineError(f"{file.name}: not kept, as this run has fetched 100 MiB")
        location = self.location(file)
        try:
            make_private_dir(os.path.dirname(location))
            with open(location, "wb") as stream:
                stream.write(data)
        except OSError as error:
            reraise_if_foreign(error)
            self.files.pop(file.name, None)
            raise OutlineError(f"{file.name}: cannot be kept ({error.strerror})") from None
        self._bytes += len(data)
        self.files[file.name] = file


def check_path(path: str) -> str:
    """Refuse a path that could leave the workspace or the repository's part of the API."""
    if any(_UNSAFE_NAME.fullmatch(name) for name in path.split("/")):
        raise OutlineError(f"{path!r} is not a safe path; give one from the repository's top")
    return path


@contextlib.contextmanager
def new_workspace() -> Iterator[DownloadFolder]:
    """It outlives a run that answers, so that the caller can read the cited files."""
    folder = project_folder("librarian", project.get())
    try:
        _remove_old(make_private_dir(cache_dir("librarian")))
        make_private_dir(folder)
        root = os.path.realpath(tempfile.mkdtemp(prefix=_PREFIX, dir=folder))
    except OSError as error:
        reraise_if_foreign(error)
        message = f"{folder}: cannot be written ({error.strerror}); set OUTLINE_HOME to another"
        raise OutlineError(message) from None
    try:
        yield DownloadFolder(root)
    except BaseException:
        shutil.rmtree(root, ignore_errors=True)
        raise


def _remove_old(folder: str) -> None:
    runs = (run for run in newest_first(folder) if os.path.basename(run.path).startswith(_PREFIX))
    for count, (age, _, path) in enumerate(runs, 1):
        if age > (_KEPT_SECONDS if count < _KEPT_RUNS else _IN_USE_SECONDS):
            shutil.rmtree(path, ignore_errors=True)
