"""Where a repository starts, and which part of it a user's PATH means."""

import os
from collections.abc import Sequence
from typing import Self

from outline.errors import OutlineError
from outline.notes import Command, Note
from outline.runtime import ignoring

NO_WORKING_DIRECTORY = "the working directory has been deleted; change to one that exists"


class PackageRoot(str):
    """The directory of an installed package, as a root. It is absolute, without links.

    No ignore rule applies in it, and what it was built into is its source.
    """

    members: tuple[str, ...]
    """The package's own paths, in a directory that it shares with others. Empty means all."""

    def __new__(cls, directory: str, members: Sequence[str] = ()) -> Self:
        root = super().__new__(cls, directory)
        root.members = tuple(members)
        return root

    def owns(self, path: str) -> bool:
        """Whether a relative path is the package's, or leads to one that is."""
        if path.rpartition("/")[2] in ("__pycache__", "node_modules"):
            return False
        near = (f"{path}/".startswith(f"{m}/") or m.startswith(f"{path}/") for m in self.members)
        return not self.members or any(near)


class OutsideRoot(OutlineError):
    """A PATH that exists, but not under the root."""

    def __init__(self, path: str, root: str, absolute: str) -> None:
        super().__init__(f"{path}: outside the repository {root}; name its own with --root")
        self.absolute = absolute


def find_top(start: str) -> str | None:
    """The Git top level around the directory `start`, if there is one."""
    directory = os.path.realpath(start)
    while not is_repository(directory):
        directory, name = os.path.split(directory)
        if not name:
            return None
    return directory


def is_repository(directory: str) -> bool:
    """In a submodule or a linked worktree `.git` is a file."""
    marker = os.path.join(directory, ".git")
    return os.path.isfile(os.path.join(marker, "HEAD")) or os.path.isfile(marker)


def expand_path(base: str, path: str) -> str:
    """The absolute form of a PATH. `~` and a leading `@` are expanded unless the name exists."""
    bare = path.removeprefix("@")
    expanded = os.path.expanduser(bare) if bare.partition("/")[0].isprintable() else bare
    forms = [expanded] if bare == "~" else [path, bare, expanded]
    if isinstance(base, PackageRoot):  # Tracebacks and imports start with the package's folder.
        forms.append(path.removeprefix(os.path.basename(base) + "/"))
    if not path.isascii():
        import unicodedata

        forms += [unicodedata.normalize(form, expanded) for form in ("NFC", "NFD")]
    existing = (form for form in forms if os.path.lexists(os.path.join(base, form)))
    return os.path.abspath(os.path.join(base, next(existing, expanded)))


def resolve_path(root: str, base: str, path: str | None) -> str:
    """A PATH that starts at `base`, relative to `root`, with forward slashes: "" is the root.

    None means `base`. Links are resolved, so `root` must hold none. Raises OutsideRoot.
    """
    absolute = expand_path(base, path or ".")
    if not os.path.exists(absolute):
        way_out = Note(Command("outline files NAME"), " finds one")
        raise OutlineError(Note(f"{path}: no such file or directory; ", way_out))
    real = os.path.realpath(absolute)
    prefix = os.path.join(root, "")
    head = os.path.join(real, "")[: len(prefix)]
    if head == prefix or (_folded(head) == _folded(prefix) and os.path.samefile(head, root)):
        return _as_on_disk(root, real[len(prefix) :].split(os.sep))
    if absolute.startswith(prefix):
        raise OutlineError(
            f"{path}: a link out of the repository, not followed; name {real} itself"
        )
    raise OutsideRoot(path or base, root, real)


def _as_on_disk(folder: str, names: list[str]) -> str:
    """A disk that ignores case opens any spelling, while a listing has only one."""
    spelled = []
    for name in filter(None, names):
        if not name.isascii() or os.path.lexists(os.path.join(folder, name.swapcase())):
            with ignoring(OSError):
                if name not in (listed := os.listdir(folder)):
                    name = next((each for each in listed if _folded(each) == _folded(name)), name)
        spelled.append(name)
        folder = os.path.join(folder, name)
    return "/".join(spelled)


def _folded(name: str) -> str:
    import unicodedata

    return unicodedata.normalize("NFC", name.casefold())
