"""What a short command can do without. This changes the process, so the library never calls it."""

import atexit
import gc
import importlib
import sys

_OBJECTS_A_COLLECTION = 50_000


def economize() -> None:
    """Each of these saves up to a tenth of the time of `outline FILE`."""
    gc.set_threshold(_OBJECTS_A_COLLECTION)  # Importing makes many objects, and no garbage.
    atexit.register(gc.freeze)  # Nor is there any need to look for cycles at exit.
    # It needs `inspect` only to describe a class that has no docstring (in Python 3.11).
    _import_deferring("dataclasses", "inspect")
    # Its messages are as English as ours, so no catalogue of translations need be looked for.
    vars(importlib.import_module("argparse"))["_"] = lambda message: message


def _import_deferring(name: str, dependency: str) -> None:
    """Import a module, and its `dependency` only once it is used. No other module is affected."""
    if dependency not in sys.modules:
        sys.modules[dependency] = _Deferred(dependency)  # type: ignore[assignment]
        try:
            importlib.import_module(name)
        finally:
            if isinstance(sys.modules.get(dependency), _Deferred):
                del sys.modules[dependency]


class _Deferred:
    __spec__ = None  # The import statement reads this, which defeats importlib's LazyLoader.

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> object:
        if isinstance(sys.modules.get(self._name), _Deferred):
            del sys.modules[self._name]
        return getattr(importlib.import_module(self._name), attribute)
