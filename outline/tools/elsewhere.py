"""Answers from outside the working repository: from the caller's other roots, and references."""

import contextlib
import contextvars
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from outline.errors import OutlineError
from outline.files.listing import some_of
from outline.render.text import bytes_of, display_base, printable
from outline.repo import Repo
from outline.results import Results
from outline.tools.places import Places

Found = TypeVar("Found", bound=Results[Any])


def in_any_root(places: Places, ask: Callable[[Repo], Found]) -> Found:
    """The answer of the first root that has one, which names the roots that were not asked."""
    found = ask(places.home)
    waiting = list(places.other_roots)
    while waiting and not found.results:
        with contextlib.suppress(OutlineError):  # A PATH:Name may fit the first root alone.
            if (other := ask(places.opened(waiting.pop(0)))).results:
                found = other
    if not waiting:
        return found
    note = f"other folders of the workspace, searched when given as path: {some_of(waiting)}"
    return replace(found, notes=(*found.notes, note))


def with_short_paths(clone: str, render: Callable[[int], str], max_bytes: int) -> str:
    """A reference's answer, which gives the clone's long path once, and rows relative to it.

    The rows stay usable, since the paths of a call that names the reference start there too.
    """
    heading = printable(f"paths start at {clone}") + "\n"
    if max_bytes and bytes_of(heading) > max_bytes // 2:
        return render(max_bytes)

    def shortened() -> str:
        display_base.set(clone)
        return heading + render(max_bytes and max_bytes - bytes_of(heading))

    return contextvars.copy_context().run(shortened)
