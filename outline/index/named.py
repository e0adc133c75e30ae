"""Files that the index leaves out, being ignored or installed, and that a user has named."""

import os
from collections.abc import Iterable

from outline.files.listing import FileSet, list_files
from outline.index.freshness.tracker import is_among


def left_out_files(root: str, file_set: FileSet, places: Iterable[str]) -> list[str]:
    """The files at or below those of `places` that `file_set` does not reach."""
    found: set[str] = set()
    for place in places:
        is_listed = is_among(file_set.paths, place) or is_among(file_set.directories, place)
        if not place or is_listed or ".git" in place.split("/"):
            continue
        if os.path.isdir(absolute := os.path.join(root, place)):
            found.update(f"{place}/{path}" for path in list_files(absolute).paths)
        elif os.path.isfile(absolute):
            found.add(place)
    return sorted(found)
