"""The version of stored facts: a hash of the code, languages and packages that decide them.

It goes by content, so that equal installations share an index wherever they lie. Hashing would
slow every command, so the result is kept for as long as the stamps of its inputs stay the same.
"""

import functools
import marshal
import os
import sys
import time
import zlib
from collections.abc import Iterator
from importlib.util import find_spec

from outline import settings
from outline.index.stamps import UNKNOWN, settled_stamp, stamp_of
from outline.languages import catalog, stored
from outline.runtime import ignoring, reraise_if_foreign

DECIDING_FOLDERS = ("files", "index", "languages", "syntax", "workers")
"""With the package's top-level modules, these hold all the code that the store's writers import."""
_DECIDING_PACKAGES = ("pathspec", "regex", "tree_sitter", "webencodings")


def version() -> str:
    return _version(catalog.current())


@functools.cache
def _version(languages: catalog.Catalog) -> str:
    names = sorted({*_DECIDING_PACKAGES, *languages.grammar_packages()})
    packages = [spec.origin for spec in map(find_spec, names) if spec and spec.origin]
    # Python's own version decides what a letter is, and the format of `marshal`.
    key = ascii((sys.version_info[:2], stored.PACKAGE, languages.folders(), packages))
    memo = settings.cache_dir("versions", f"{zlib.crc32(key.encode()):08x}")
    with ignoring(OSError, EOFError, ValueError, TypeError), open(memo, "rb") as file:
        stored_key, stamps, found = marshal.loads(file.read())
        if stored_key == key and all(stamp_of(path) == stamp for path, stamp in stamps):
            return str(found)

    from outline.storage import replace_file

    moment, content = time.time_ns(), _ContentHash()
    content.add_code(stored.PACKAGE)
    for folder in languages.folders():
        content.add_tree(folder)
    for path in (languages.fragments_file, *languages.query_files()):
        content.add_file(os.path.basename(path), path)
    for origin in packages:
        content.add_package(origin)
    stamps = [(path, settled_stamp(path, moment)) for path in content.inputs]
    if content.is_whole and all(stamp != UNKNOWN for _, stamp in stamps):
        with ignoring(OSError):
            settings.make_private_dir(os.path.dirname(memo))
            replace_file(memo, marshal.dumps((key, stamps, content.digest())), mode=0o600)
    return content.digest()


class _ContentHash:
    """A hash of names and bytes, and the paths whose change outdates it."""

    def __init__(self) -> None:
        import hashlib

        self._hash = hashlib.sha256(ascii(sys.version_info[:2]).encode())
        self.inputs: dict[str, None] = {}
        self.is_whole = True

    def digest(self) -> str:
        return self._hash.hexdigest()[:12]

    def add_code(self, package: str) -> None:
        self.inputs[package] = None
        for name in sorted(name for name in _names_in(package) if name.endswith(".py")):
            self.add_file(name, os.path.join(package, name))
        for folder in DECIDING_FOLDERS:
            self.add_tree(os.path.join(package, folder))

    def add_package(self, origin: str) -> None:
        """Grammars run to hundreds of megabytes, so the hashes that their wheel lists serve."""
        site, name = os.path.split(os.path.dirname(origin))
        self.add_file("", origin)
        if not os.path.basename(origin).startswith("__init__."):  # A module of a single file.
            return
        wheels = [entry for entry in _names_in(site) if entry.startswith(f"{name}-")]
        records = [os.path.join(site, wheel, "RECORD") for wheel in wheels]
        lines = [line for record in records for line in self._read(record).split()]
        prefix = os.fsencode(f"{name}/")
        if hashes := sorted(line for line in lines if line.startswith(prefix) and b"=" in line):
            self._add(name, b"\n".join(hashes))
        else:
            self.add_tree(os.path.dirname(origin))

    def add_tree(self, top: str) -> None:
        for path in self._files(top):
            self.add_file(os.path.relpath(path, os.path.dirname(top)), path)

    def add_file(self, name: str, path: str) -> None:
        self._add(name, self._read(path))

    def _add(self, name: str, data: bytes) -> None:
        self._hash.update(ascii((name, len(data))).encode() + data)

    def _read(self, path: str) -> bytes:
        self.inputs[path] = None
        try:
            with open(path, "rb") as file:
                return file.read()
        except OSError as error:
            reraise_if_foreign(error)
            self.is_whole &= isinstance(error, FileNotFoundError | NotADirectoryError)
            return b""

    def _files(self, top: str) -> Iterator[str]:
        for folder, below, names in os.walk(top):
            below[:] = sorted(name for name in below if not name.startswith((".", "__pycache__")))
            self.inputs[folder] = None
            paths = (os.path.join(folder, name) for name in sorted(names) if name[0] != ".")
            yield from filter(os.path.isfile, paths)


def _names_in(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError as error:  # It lies in an archive.
        reraise_if_foreign(error)
        return []
