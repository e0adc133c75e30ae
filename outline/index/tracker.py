"""Which files there are, and which of them may have changed: by a watcher, or else by a sweep."""

import bisect
import contextlib
import os
import stat
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from outline.index.listing import IGNORE_FILES, Listing, take_listing
from outline.tree.listing import FileSet

if TYPE_CHECKING:
    from outline.index.inotify import Inotify


class Tracker:
    def __init__(self, root: str, *, watch: bool) -> None:
        self._root = root
        self._watcher: Inotify | None = None
        self._watched_root: int | None = None
        """The inode of the root, while every directory of the listing is watched."""
        self.listing: Listing | None = None
        self.suspects: set[str] | None = None
        """The files that may have changed since the owner last emptied this; None means all."""
        if watch and sys.platform == "linux":
            from outline.index import inotify

            with contextlib.suppress(OSError):
                self._watcher = inotify.Inotify(root)

    @property
    def watching(self) -> bool:
        return self._watcher is not None

    def close(self) -> None:
        if self._watcher:
            self._watcher.close()
        self._watcher = None

    def poll(self) -> FileSet:
        """The file set as it is now. Adds to `suspects`."""
        # Cleared first, so that an interruption leaves nothing trusted.
        watched, self._watched_root = self._watched_root, None
        listing = self.listing
        if listing and listing.outer_is_current():
            if watched and watched == self._root_inode() and self._take_events(listing.files):
                self._watched_root = watched
                return listing.files
            if not listing.inner_is_current(self._root):
                listing = None
        else:
            listing = None
        self.suspects = None
        self._discard_events()
        self.listing = listing = listing or take_listing(self._root)
        self._watch(listing)
        return listing.files

    def _root_inode(self) -> int | None:
        try:
            return os.stat(self._root).st_ino
        except OSError:
            return None

    def _take_events(self, files: FileSet) -> bool:
        """Add the changed files to `suspects`. False if the file set itself may have changed."""
        if not self._watcher:
            return False
        try:
            events = set(self._watcher.events())
        except OSError:
            self.close()
            return False
        for path, came_or_went, reshapes in events:
            if reshapes or path.rpartition("/")[2] in (*IGNORE_FILES, ".git"):
                return False
            listed = _holds(files.paths, path)
            if came_or_went and self._changes_the_set(path, listed, _holds(files.links, path)):
                return False
            if listed and self.suspects is not None:
                self.suspects.add(path)
        return True

    def _changes_the_set(self, path: str, as_file: bool, as_link: bool) -> bool:
        """Editors save by renaming a temporary file, which leaves the set as it was."""
        try:
            mode = os.lstat(os.path.join(self._root, path)).st_mode
        except OSError:
            return as_file or as_link
        return not (as_file and stat.S_ISREG(mode))

    def _discard_events(self) -> None:
        self._take_events(FileSet(()))

    def _watch(self, listing: Listing) -> None:
        if not self._watcher:
            return
        inode = self._root_inode()
        try:
            self._watcher.watch(listing.files.directories)
        except OSError:
            self.close()
            return
        # A directory may have changed after it was listed and before it was watched.
        if listing.inner_is_current(self._root):
            self._watched_root = inode


def _holds(paths: Sequence[str], path: str) -> bool:
    index = bisect.bisect_left(paths, path)
    return index < len(paths) and paths[index] == path
