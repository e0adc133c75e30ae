"""What a short command can do without. This changes the process, so the library never calls it."""

import atexit
import gc

_OBJECTS_PER_COLLECTION = 50_000


def economize() -> None:
    """Run the garbage collector rarely, and not at exit."""
    gc.set_threshold(_OBJECTS_PER_COLLECTION)  # Importing makes many objects, and no garbage.
    atexit.register(gc.freeze)  # Nor is there any need to look for cycles at exit.
