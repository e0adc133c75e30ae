"""The tools for other people's code: the references, and research on GitHub."""

import contextlib
import os
from typing import Any

from outline.errors import OutlineError
from outline.options import Librarian
from outline.process import cancellation
from outline.registry.sources import parse_source
from outline.render.registry import render_addition, render_page, render_removal
from outline.render.text import display_base
from outline.tools.tool import Call, ToolResult


def scout_add(call: Call, *, source: str, branch: str = "", refresh: bool = False) -> ToolResult:
    places = call.places
    if parse_source(source).local_path:
        if not source.strip().lower().startswith("file://"):
            source = os.path.join(places.home.base, os.path.expanduser(source.strip()))
        places.confine_repository(parse_source(source).local_path or source)
    call.control.step("cloning")
    addition = places.registry.add(
        source, branch=branch or None, refresh=refresh, progress=call.control.indexing
    )
    display_base.set(addition.repo.path)  # The first line gives it, so the map need not.
    return ToolResult(render_addition(addition, max_bytes=call.max_bytes), addition.to_json())


def scout_list(call: Call, *, revision: str = "", **options: Any) -> ToolResult:
    page = call.places.registry.list(revision=revision or None, **options)
    return ToolResult(render_page(page, max_bytes=call.max_bytes), page.to_json())


def scout_rm(call: Call, *, idOrName: str, deleteClone: bool = False) -> ToolResult:
    registry = call.places.registry
    # Its watcher would otherwise rebuild the index that the removal clears.
    with contextlib.suppress(OutlineError):
        call.places.release(registry.get(idOrName).path)
    removal = registry.remove(idOrName, delete_clone=deleteClone)
    return ToolResult(render_removal(removal, max_bytes=call.max_bytes), removal.to_json())


def librarian(
    call: Call, *, maxSearchResults: int = Librarian.max_search_results.default, **options: Any
) -> ToolResult:
    from outline.research.answer_text import render_research
    from outline.tools.agents import librarian

    research = librarian(
        max_search_results=maxSearchResults,
        fallback_model=call.fallback_model,
        progress=call.control.progress,
        cancel=cancellation.get(),
        **options,
    )
    return ToolResult(render_research(research, call.max_bytes), research.to_json())
