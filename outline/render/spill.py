"""Keeping the whole of an answer that passes its budget, in a private file."""

import os
from collections.abc import Sequence

from outline.render.text import counted, fit, printable, size_of
from outline.runtime import ignoring, reraise_if_foreign
from outline.settings import cache_dir, make_private_dir
from outline.storage import newest_first, project, project_folder

_KEPT_SECONDS = 24 * 3600
_KEPT_FILES = 200
_KEPT_BYTES = 256 * 1024 * 1024


def fit_or_spill(
    lines: Sequence[str],
    max_bytes: int,
    *,
    footer: Sequence[str],
    total: str,
    root: str | None = None,
) -> str:
    """Like `fit`, but a cut answer ends with the path of the whole. `total` says what is in it."""
    if not max_bytes or size_of(lines) + size_of(footer) <= max_bytes:
        return fit(lines, 0, footer=footer)
    try:
        path = printable(_spill([*lines, *footer], project.get() or root))
    except OSError as error:
        reraise_if_foreign(error)
        return fit(lines, max_bytes, footer=footer)

    def cut_note(kept: int) -> str:
        return f"{counted(len(lines) - kept, 'more line')} left out; all {total} in {path}"

    if size_of([*footer, cut_note(0)]) <= max_bytes:
        return fit(lines, max_bytes, footer=footer, cut_note=cut_note)
    shortest = f"cut; see {path}"
    return (
        shortest + "\n" if size_of([shortest]) <= max_bytes else fit([*lines, *footer], max_bytes)
    )


def _spill(lines: Sequence[str], root: str | None) -> str:
    _remove_old(make_private_dir(cache_dir("output")))
    folder = make_private_dir(project_folder("output", root))
    path = os.path.join(folder, f"{os.urandom(6).hex()}.txt")
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    try:
        with open(descriptor, "w", encoding="utf-8", errors="backslashreplace", newline="") as file:
            file.writelines(line + "\n" for line in lines)
    except OSError:
        os.unlink(path)
        raise
    return path


def _remove_old(folder: str) -> None:
    total = 0
    for count, (age, size, path) in enumerate(newest_first(folder), 1):
        total += size
        if age > _KEPT_SECONDS or count >= _KEPT_FILES or total > _KEPT_BYTES:
            with ignoring(OSError):
                os.unlink(path)
