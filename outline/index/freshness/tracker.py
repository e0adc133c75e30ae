"""Which files there are, and which of them may have changed: by a watcher, or by checking all."""

import bisect
import os
import posixpath
import stat
import sys
from collections.abc import Iterable, Sequence
from itertools import compress, count
from operator import ne
from typing import TYPE_CHECKING

from outline.accidents import Backoff
from outline.files.listing import FileSet, within
from outline.index.freshness.saved_listing import IGNORE_FILES, Listing, relisted, take_listing
from outline.runtime import ignoring, reraise_if_foreign

if TYPE_CHECKING:
    from outline.index.freshness.inotify import Event, Inotify

_MOST_RELISTINGS = 8
"""Each runs git, so for more changes than these their directories are listed instead."""
_MOST_PASSES = 3


class Tracker:
    def __init__(self, root: str, *, watch: bool) -> None:
        self._root = root
        self._watcher: Inotify | None = None
        self._watched_root: int | None = None
        """The inode that the root had at the last poll."""
        self._listed_in_time = False
        """False if a directory may have changed after it was listed and before it was watched."""
        self.listing: Listing | None = None
        self.maybe_changed: set[str] | None = None
        """The files that may have changed since the caller last emptied this; None means all."""
        self._wants_watcher = watch and sys.platform == "linux"
        self._watcher_failures, self._listing_failures = Backoff(), Backoff()
        self._start_watcher()

    def _start_watcher(self) -> None:
        if self._wants_watcher and not self._watcher and self._watcher_failures.is_due():
            from outline.index.freshness import inotify

            self._watched_root = None
            try:
                self._watcher = inotify.Inotify(self._root)
            except OSError as error:
                self._lose_watcher(error)

    def _lose_watcher(self, error: OSError) -> None:
        reraise_if_foreign(error)
        self._watcher_failures.fail()
        self._stop_watcher()

    @property
    def watching(self) -> bool:
        return self._watcher is not None

    def close(self) -> None:
        self._wants_watcher = False
        self._stop_watcher()

    def _stop_watcher(self) -> None:
        if self._watcher:
            self._watcher.close()
        self._watcher = None

    def poll(self) -> FileSet:
        """The file set as it is now. Adds to `maybe_changed`."""
        self._start_watcher()
        # Reset first: if this call is interrupted, the next one checks every file.
        maybe_changed, self.maybe_changed = self.maybe_changed, None
        watched, self._watched_root = self._watched_root, None
        inode, events, before = self._root_inode(), self._events(), self.listing
        if events and any(event.came_or_went and not event.path for event in events):
            watched = None  # The root itself was replaced, perhaps by one with the same inode.
        if before and events is not None and watched == inode:
            listing = self._after_events(before, events) if self._listed_in_time else None
            if maybe_changed is not None:
                maybe_changed.update(*(_touched(before.files.paths, event) for event in events))
                if any(map(self._has_hard_links, maybe_changed)):
                    maybe_changed = None
        else:
            listing = before if before and before.inner_is_current(self._root) else None
            maybe_changed = None
        kept = listing if listing and listing.outer_is_current() else None
        if kept and not kept.is_sound and self._listing_failures.is_due():
            kept = None
        self.listing = listing = kept or self._take_listing()
        if not kept or watched != inode:
            self._watch(listing)
        if maybe_changed is not None and before and listing is not before:
            maybe_changed |= _came_or_went(before.files.paths, listing.files.paths)
        self.maybe_changed, self._watched_root = maybe_changed, inode
        return listing.files

    def _take_listing(self) -> Listing:
        listing = take_listing(self._root)
        if listing.is_sound:
            self._listing_failures.reset()
        else:
            self._listing_failures.fail()
        return listing

    def _after_events(self, listing: Listing, events: "set[Event]") -> Listing | None:
        """The listing after these events; None if it takes a walk of the whole tree."""
        changes = list(filter(self._changes_the_set, events))
        if any(not event.path or _changes_the_rules(event) for event in changes):
            return None
        entries = {event.path for event in changes}
        while len(entries) > _MOST_RELISTINGS:
            entries = set(map(posixpath.dirname, entries))
        if "" in entries:
            return None
        # A directory that was moved must lose its watch before it gets the new one.
        for entry in sorted(entries, key=lambda e: os.path.lexists(os.path.join(self._root, e))):
            if not (patched := self._relisted(listing, entry)):
                return None
            listing = patched
        return listing

    def _relisted(self, listing: Listing, entry: str) -> Listing | None:
        """A directory counts as listed only if it was watched before it was read."""
        if not (watcher := self._watcher):
            return None
        with ignoring(OSError):
            watcher.watch([entry, *within(listing.files.directories, entry)], entry)
            for _ in range(_MOST_PASSES):
                if not (patched := relisted(listing, self._root, entry)):
                    break
                folders = patched.files.directories
                own = [*within(folders, entry), *[entry] * is_among(folders, entry)]
                if not watcher.watch(own, entry):
                    return patched
        return None

    def _has_hard_links(self, path: str) -> bool:
        """An event names only the hard link that was written through."""
        try:
            return os.lstat(os.path.join(self._root, path)).st_nlink > 1
        except OSError as error:
            reraise_if_foreign(error)
            return False

    def _root_inode(self) -> int:
        try:
            return os.stat(self._root).st_ino
        except OSError as error:
            reraise_if_foreign(error)
            return 0

    def _events(self) -> "set[Event] | None":
        """None if there is no watcher to trust."""
        if self._watcher:
            try:
                return set(self._watcher.events())
            except OSError as error:
                self._lose_watcher(error)
        return None

    def _changes_the_set(self, event: "Event") -> bool:
        path = event.path
        if event.reshapes or _changes_the_rules(event):
            return True
        if not event.came_or_went or not self.listing:
            return False
        # Editors save by renaming a temporary file, which leaves the set as it was.
        listed = is_among(self.listing.files.paths, path)
        try:
            mode = os.lstat(os.path.join(self._root, path)).st_mode
        except OSError as error:
            reraise_if_foreign(error)
            return listed or is_among(self.listing.files.links, path)
        return not (listed and stat.S_ISREG(mode))

    def _watch(self, listing: Listing) -> None:
        if self._watcher:
            try:
                new = self._watcher.watch(listing.files.directories)
            except OSError as error:
                self._lose_watcher(error)
            else:
                self._listed_in_time = listing.inner_is_current(self._root, new)


def _changes_the_rules(event: "Event") -> bool:
    """Whether it may change what is ignored."""
    return posixpath.basename(event.path) in (*IGNORE_FILES, ".git")


def _came_or_went(old: Sequence[str], new: Sequence[str]) -> set[str]:
    """Both are sorted, and mostly differ in one short stretch, which is found without a set."""

    def shared(one: Iterable[str], other: Iterable[str]) -> int:
        return next(compress(count(), map(ne, one, other)), min(len(old), len(new)))

    start, end = shared(old, new), shared(reversed(old), reversed(new))
    return set(old[start : len(old) - end]) ^ set(new[start : len(new) - end])


def _touched(paths: Sequence[str], event: "Event") -> Sequence[str]:
    if event.reshapes:
        return within(paths, event.path)
    return [event.path] if is_among(paths, event.path) else ()


def is_among(paths: Sequence[str], path: str) -> bool:
    index = bisect.bisect_left(paths, path)
    return index < len(paths) and paths[index] == path
