"""What a short command can do without. This changes the process, so the library never calls it."""

import atexit
import gc

from outline import runtime

_OBJECTS_PER_COLLECTION = 50_000


def economize() -> None:
    """Allow the engine to tune the process. Run the garbage collector rarely, and not at exit."""
    runtime.own_process()
    gc.set_threshold(_OBJECTS_PER_COLLECTION)  # Importing makes many objects, and no garbage.
    atexit.register(gc.freeze)  # Nor is there any need to look for cycles at exit.
