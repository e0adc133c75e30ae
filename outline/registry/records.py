"""The records file. It is user data: replaced atomically, and never when it cannot be read."""

import contextlib
import json
import os
from collections.abc import Iterator
from typing import NamedTuple

from outline.errors import OutlineError
from outline.registry.results import ReferenceRepo
from outline.runtime import reraise_if_foreign
from outline.settings import make_private_dir
from outline.storage import replace_file

FORMAT_VERSION = 1
_LOCK_SECONDS = 60
_TEXT_KEYS = ("id", "name", "path", "createdAt", "lastSeenAt", "source")


class Record(NamedTuple):
    repo: ReferenceRepo
    source: str
    """The source's identity, which holds no credentials."""

    def has_clone(self) -> bool:
        """One that is missing may return, as with a disk that is mounted again.

        Folders alone are no clone: a cleaner of caches may delete only the files.
        """
        try:
            os.stat(os.path.join(self.repo.path, ".git", "HEAD"))
        except OSError as error:
            reraise_if_foreign(error)
            if isinstance(error, FileNotFoundError | NotADirectoryError):
                return any(files for _, _, files in os.walk(self.repo.path))
        return True  # One that may not be entered is still there.


class Records:
    def __init__(self, directory: str) -> None:
        self._directory = directory
        self._path = os.path.join(directory, "registry.json")

    @contextlib.contextmanager
    def locked(self) -> Iterator[list[Record]]:
        """The records, which nobody else changes until the block ends."""
        with self.lock("records", _LOCK_SECONDS):
            yield self.read()

    @contextlib.contextmanager
    def lock(self, name: str, seconds: float) -> Iterator[None]:
        """Excludes other threads and processes. The system frees it if its holder is killed."""
        import filelock

        directory = make_private_dir(os.path.join(self._directory, "locks"))
        try:
            held = filelock.FileLock(os.path.join(directory, name), mode=0o600).acquire(seconds)
        except filelock.Timeout:
            raise OutlineError(
                f"another process has kept the registry busy for {seconds:g} s; try again later"
            ) from None
        with held:
            yield

    def write(self, records: list[Record]) -> None:
        """Replace the file. Call it inside `locked`."""
        entries = [{**repo.to_json(), "source": source} for repo, source in records]
        text = json.dumps({"version": FORMAT_VERSION, "repos": entries}, indent=1)
        replace_file(self._path, f"{text}\n".encode(), mode=0o600)

    def read(self) -> list[Record]:
        """Every record, by ID."""
        try:
            with open(self._path, "rb") as file:
                return self._parse(json.load(file))
        except FileNotFoundError:
            return []
        except OSError as error:
            reraise_if_foreign(error)
            raise OutlineError(f"cannot read {self._path}: {error.strerror}") from None
        except (ValueError, RecursionError) as error:
            reraise_if_foreign(error)
            raise OutlineError(
                f"the registry's records are damaged ({error}) and were left as they are; "
                f"repair {self._path}, or move it away to start again"
            ) from None

    def _parse(self, document: object) -> list[Record]:
        match document:
            case {"version": int(version)} if version > FORMAT_VERSION:
                raise OutlineError(
                    f"{self._path} has format version {version}, and this release reads up to "
                    f"{FORMAT_VERSION}; upgrade code-outline"
                )
            case {"version": 1, "repos": list(entries)}:
                records = [_record(entry, number) for number, entry in enumerate(entries, 1)]
            case _:
                raise ValueError("no format version, or no list of repos")
        if len({record.repo.id for record in records}) < len(records):
            raise ValueError("an ID occurs twice")
        return sorted(records, key=lambda record: record.repo.id)


def _record(entry: object, number: int) -> Record:
    if not isinstance(entry, dict):
        raise ValueError(f"record {number} is not an object")
    for key in _TEXT_KEYS:
        if not isinstance(entry.get(key), str):
            raise ValueError(f"record {number} has no {key}")
    branch, path = entry.get("branch"), entry["path"]
    if not isinstance(branch, str | None):
        raise ValueError(f"record {number} has an invalid branch")
    if not os.path.isabs(path) or b"\0" in os.fsencode(path):
        raise ValueError(f"record {number} has an invalid path")
    times = entry["createdAt"], entry["lastSeenAt"]
    return Record(ReferenceRepo(entry["id"], entry["name"], path, branch, *times), entry["source"])
