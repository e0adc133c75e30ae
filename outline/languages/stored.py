"""What discovery found, kept on disk until a language folder or an installed package changes.

The read guard asks this before it loads anything else, so the imports here stay few.
"""

import marshal
import os
import sys
import zlib

from outline import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


def own_places() -> str:
    return os.environ.get("OUTLINE_GRAMMARS", "")


def discovered(places: str) -> "dict[str, Any]":
    """The result of `discover`, where `places` lists the user's own folders."""
    own = [os.path.abspath(os.path.expanduser(p)) for p in places.split(os.pathsep) if p]
    built_in = os.path.join(PACKAGE, "grammars")
    if not os.path.isdir(built_in):  # In a checkout it lies beside the package.
        built_in = os.path.join(os.path.dirname(PACKAGE), "grammars")
    # The script's directory or the working directory may be the repository that is being read.
    sites = [path for path in sys.path[0 if sys.flags.safe_path else 1 :] if os.path.isabs(path)]
    try:
        here = os.getcwd()
    except FileNotFoundError:  # It has been deleted.
        here = None
    sites = [path for path in sites if path != here]
    key = (built_in, sites, own[::-1])
    path = settings.cache_dir("languages", f"{zlib.crc32(ascii(key).encode()):08x}")
    try:
        with open(path, "rb") as file:
            stored_key, stamps, stored = marshal.loads(file.read())
        found: dict[str, Any] = stored
        if stored_key == key and stamps == [stamp(item) for item in found["inputs"]]:
            return found
    except (OSError, EOFError, ValueError, TypeError) as error:
        _reraise_if_foreign(error)

    from outline.languages.discovery import discover
    from outline.runtime import ignoring

    found = discover(*key)
    if found["problems"] or any("problem" in entry for entry in found["languages"].values()):
        return found  # The cause may pass, as a failure to read does, and leave no mark on a file.
    code = os.path.dirname(os.path.abspath(__file__))
    with ignoring(OSError):
        found["inputs"] += [entry.path for entry in os.scandir(code) if entry.is_file()]
        settings.make_private_dir(os.path.dirname(path))
        with open(draft := f"{path}.{os.getpid()}", "wb") as out:
            marshal.dump((key, [stamp(item) for item in found["inputs"]], found), out)
        os.replace(draft, path)
    return found


def stamp(path: str) -> tuple[int, int, int] | None:
    try:
        status = os.stat(path)
    except OSError as error:
        _reraise_if_foreign(error)
        return None
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _reraise_if_foreign(error: Exception) -> None:
    if not isinstance(error, FileNotFoundError):  # That one is common, and not worth the import.
        from outline.runtime import reraise_if_foreign

        reraise_if_foreign(error)
