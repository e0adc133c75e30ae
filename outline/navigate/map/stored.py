"""Keeping a map in the index, under a key made of all that it was derived from."""

import hashlib
import marshal
import os
from dataclasses import astuple
from itertools import starmap

from outline.index.packing import pack, unpack
from outline.index.stamps import stamp_of
from outline.index.view import View
from outline.languages.stored import PACKAGE
from outline.navigate.map.focus import Focus
from outline.navigate.map.records import EntryPoint, FileGroup, Package, RepoMap
from outline.results import Declaration

_DECIDING_FOLDERS = ("resolve", "resolve/modules", "navigate/map")
"""The index's own version covers the rest of the code that decides a map."""
_MOST_IN_MEMORY = 8
_MOST_STORED = 5000


def key_of(view: View, place: str, focus: Focus) -> str:
    if key_of not in view.memo:
        paths = view.file_set.paths
        # A file's content has one id for as long as the store lasts, and no other gets that id.
        files = [view.files.get(path, ())[:3] for path in paths]
        view.memo[key_of] = _digest((str(view.root), _code_stamps(), paths, files))
    return _digest((view.memo[key_of], place, tuple(focus)))


def _digest(value: object) -> str:
    # Version 2 writes equal values alike, whether or not they are the same object.
    return hashlib.sha256(marshal.dumps(value, 2)).hexdigest()  # type: ignore[arg-type]


def _code_stamps() -> list[int]:
    folders = [os.path.join(PACKAGE, folder) for folder in _DECIDING_FOLDERS]
    names = ((folder, sorted(os.listdir(folder))) for folder in folders if os.path.isdir(folder))
    paths = [os.path.join(folder, name) for folder, own in names for name in own]
    return [stamp_of(path) for path in paths if path.endswith(".py")] or [stamp_of(PACKAGE)]


def recall(view: View, key: str, limit: int) -> RepoMap | None:
    """None unless a map with enough declarations was kept."""
    if not (data := view.memo.get(recall, {}).get(key) or view.stored_answer(key)):
        return None
    (truncated, notes), declarations, packages, entry_points, tests, left_out = unpack(data)
    if truncated and len(declarations) < limit:
        return None
    return RepoMap(
        str(view.root),
        tuple(starmap(Declaration, declarations[:limit])),
        truncated or len(declarations) > limit,
        notes,
        tuple(starmap(Package, packages)),
        tuple(starmap(EntryPoint, entry_points)),
        tuple(starmap(FileGroup, tests)),
        tuple(starmap(FileGroup, left_out)),
    )


def remember(view: View, key: str, found: RepoMap) -> None:
    if view.pending or len(found) > _MOST_STORED:
        return
    parts = (found.results, found.packages, found.entry_points, found.tests, found.left_out)
    data = pack([(found.truncated, found.notes), *(list(map(astuple, part)) for part in parts)])
    latest = list(view.memo.get(recall, {}).items())[-_MOST_IN_MEMORY:]
    view.memo[recall] = dict([*latest, (key, data)])
    if _is_as_on_disk(view):
        view.unsaved_answers[key] = data


def _is_as_on_disk(view: View) -> bool:
    """A survey reads from disk too, where a file may have changed since the view was taken."""
    from outline.index.examine import UNREADABLE

    return all(
        file.stamp == stamp_of(os.path.join(view.root, path)) or view.state(path)[0] == UNREADABLE
        for path, file in view.files.items()
    )
