"""What git lists in one repository: tracked files, and untracked ones that it does not ignore."""

import os
import sys
from collections.abc import Container, Iterable, Sequence

from outline.errors import OutlineError
from outline.tree.git import complaint, run_git, split_records
from outline.tree.root import find_top, is_repository

_PATHS_A_CALL = 200


class GitView:
    """The listing of the directory `root + prefix`, or of `under` in it.

    Paths start at `root`, and those of directories end with a slash. A nested repository is in
    `files`: with a slash if it is untracked, without if it is a submodule.
    """

    def __init__(self, root: str, prefix: str, under: str) -> None:
        self._directory, self._prefix = root + prefix, prefix
        words = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]
        if under and find_top(self._directory + under) == find_top(self._directory):
            words += ["--", f":(literal){under}"]
        result = run_git(self._directory, *words, config=["core.precomposeUnicode=false"])
        if result.status:
            raise OutlineError(complaint(result))
        paths = split_records(result.stdout)
        if prefix:
            paths = [prefix + path for path in paths]
        self.files = _as_the_disk_compares(paths)
        self.directories = _as_the_disk_compares(_parents(paths))
        self.ignores_all = (
            paths in ([], ["./"]) and not is_repository(self._directory) and self._ignores_itself()
        )

    def ignored(self, directories: Sequence[str]) -> set[str]:
        """Those of `directories` that git's rules exclude."""
        spelled = {f"./{path[len(self._prefix) : -1]}": path for path in directories}
        # Git would quote these names in its answer. They hold no file of the set in any case.
        ignored = {name for name in spelled if not name.isprintable() or set(name) & set('"\\')}
        plain = [name for name in spelled if name not in ignored]
        for start in range(0, len(plain), _PATHS_A_CALL):
            ignored.update(self._check(self._directory, plain[start : start + _PATHS_A_CALL]))
        return {spelled[name] for name in ignored if name in spelled}

    def _ignores_itself(self) -> bool:
        parent, name = os.path.split(os.path.realpath(self._directory))
        return bool(self._check(parent, [f"./{name}"]))

    @staticmethod
    def _check(directory: str, names: list[str]) -> list[str]:
        words = ["check-ignore", "--no-index", "--", *names]
        result = run_git(directory, *words, config=["core.quotePath=false"])
        return names if result.status > 1 else os.fsdecode(result.stdout).splitlines()


def _parents(paths: list[str]) -> set[str]:
    parents: set[str] = set()
    for folder in {path[: path.rfind("/", 0, -1) + 1] for path in paths}:
        while folder and folder not in parents:
            parents.add(folder)
            folder = folder[: folder.rfind("/", 0, -1) + 1]
    return parents


class _Caseless:
    def __init__(self, paths: Iterable[str]) -> None:
        self._paths = {path.casefold() for path in paths}

    def __contains__(self, path: object) -> bool:
        return str(path).casefold() in self._paths


def _as_the_disk_compares(paths: Iterable[str]) -> Container[str]:
    """On macOS and Windows, git keeps its own spelling of a name whose case has changed."""
    return _Caseless(paths) if sys.platform in ("darwin", "win32") else set(paths)
