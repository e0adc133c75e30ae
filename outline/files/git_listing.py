"""What git lists in one repository: tracked files, and untracked ones that it does not ignore."""

import bisect
import os
import sys
from collections.abc import Sequence
from functools import cached_property

from outline.errors import OutlineError
from outline.files.git import complaint, run_git, split_records
from outline.files.root import find_top, is_repository

_PATHS_PER_CALL = 200
# There, git keeps its own spelling of a name whose case has changed on the disk.
_CASELESS = sys.platform in ("darwin", "win32")


class GitView:
    """The listing of the directory `root + prefix`, or of `under` in it.

    Paths start at `root`, and those of directories end with a slash. A nested repository is listed
    itself: with a slash if it is untracked, without if it is a submodule.
    """

    def __init__(self, root: str, prefix: str, under: str) -> None:
        self._directory, self._prefix = root + prefix, prefix
        words = ["ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard"]
        if under and find_top(self._directory + under) == find_top(self._directory):
            words += ["--", f":(literal){under}"]
        result = run_git(self._directory, *words, config=["core.precomposeUnicode=false"])
        if result.status:
            raise OutlineError(complaint(result))
        records = split_records(result.stdout)  # Each is a letter, a space and a path.
        paths = [prefix + record[2:] for record in records]
        self._records = records
        has_skipped = result.stdout.startswith(b"S ") or b"\0S " in result.stdout
        self.skipped = self._tagged("S") if has_skipped else []
        """The files that git expects not to be on the disk, as outside a sparse checkout."""
        self._sorted = sorted(map(str.casefold, paths) if _CASELESS else paths)
        self.files = frozenset(self._sorted)
        self.ignores_all = (
            paths in ([], ["./"]) and not is_repository(self._directory) and self._ignores_itself()
        )

    def _tagged(self, letter: str) -> list[str]:
        return [self._prefix + record[2:] for record in self._records if record[0] == letter]

    @cached_property
    def _tracked(self) -> list[str]:
        return sorted(self._tagged("H"))

    def tracks_below(self, directory: str) -> bool:
        after = bisect.bisect_right(self._tracked, directory)
        return after < len(self._tracked) and self._tracked[after].startswith(directory)

    def lists(self, path: str) -> bool:
        return (path.casefold() if _CASELESS else path) in self.files

    def lists_below(self, directory: str) -> bool:
        directory = directory.casefold() if _CASELESS else directory
        after = bisect.bisect_right(self._sorted, directory)
        return after < len(self._sorted) and self._sorted[after].startswith(directory)

    def ignored(self, directories: Sequence[str]) -> set[str]:
        """Those of `directories` that git's rules exclude, but for names that git would quote."""
        spelled = {f"./{path[len(self._prefix) : -1]}": path for path in directories}
        ignored: set[str] = set()
        names = list(spelled)
        for start in range(0, len(names), _PATHS_PER_CALL):
            ignored.update(self._check(self._directory, names[start : start + _PATHS_PER_CALL]))
        return {spelled[name] for name in ignored if name in spelled}

    def _ignores_itself(self) -> bool:
        parent, name = os.path.split(os.path.realpath(self._directory))
        return bool(self._check(parent, [f"./{name}"]))

    @staticmethod
    def _check(directory: str, names: list[str]) -> list[str]:
        words = ["check-ignore", "--no-index", "--", *names]
        result = run_git(directory, *words, config=["core.quotePath=false"])
        return names if result.status > 1 else os.fsdecode(result.stdout).split("\n")[:-1]
