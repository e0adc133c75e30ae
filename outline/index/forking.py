"""SQLite forbids a connection to cross a fork: the child would believe that it holds its locks."""

import os
import threading
import weakref

from outline.index.freshness.mirror import Mirror

_locks: "weakref.WeakKeyDictionary[Mirror, threading.Lock]" = weakref.WeakKeyDictionary()


def disconnect_before_forks(mirror: Mirror, lock: threading.Lock) -> None:
    """The mirror connects again when it is next used."""
    _locks[mirror] = lock


def _disconnect_idle_mirrors() -> None:
    for mirror, lock in list(_locks.items()):
        # To wait could be a deadlock: under gevent, starting git from a look-up is a fork too.
        if lock.acquire(blocking=False):
            try:
                if mirror.on_disk:
                    mirror.use(None)
            finally:
                lock.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_disconnect_idle_mirrors, after_in_child=_locks.clear)
