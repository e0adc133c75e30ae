"""The delegated scout's tools beyond reading. Their docstrings are written for the model."""

import json
from collections.abc import Callable

from outline.files.listing import FileSet
from outline.render.defs import render_defs
from outline.render.files import render_files
from outline.render.refs import render_refs
from outline.render.search import render_search
from outline.repo import Repo
from outline.research.control import Control
from outline.research.reading import TOOL_BYTES, Reader, bounded


def scout_tools(repo: Repo, files: FileSet, control: Control) -> list[Callable[..., str]]:
    # Ignored files and `.git` hold secrets, and no map may cite them.
    listed = {*files.paths, *files.directories}
    refused = "not among the repository's files; it is missing or ignored"
    reader = Reader(repo, lambda path: None if path in listed else refused, hidden=False)
    finder = _Finder(repo, reader, control)
    return [
        finder.local_scout, finder.search, finder.files, finder.defs, finder.refs,
        reader.grep, reader.outline, reader.show,
    ]  # fmt: skip


class _Finder:
    def __init__(self, repo: Repo, reader: Reader, control: Control) -> None:
        self._repo, self._reader, self._control = repo, reader, control

    def local_scout(self, task: str) -> str:
        """Draft a map by ranking words and names. It is quick, and often wrong: check it.

        Args:
            task: The task, or a part of it in the code's own words.
        """
        draft = self._repo.scout(task, progress=self._control.indexing)
        return json.dumps(draft.to_json(), ensure_ascii=False)

    def search(self, query: str) -> str:
        """Rank declarations.

        Args:
            query: An identifier or a few words.
        """
        found = self._repo.search(query, progress=self._control.indexing)
        return render_search(found, TOOL_BYTES)

    def files(self, pattern: str = "", path: str = "") -> str:
        """Find files and directories by name.

        Args:
            pattern: A regular expression for the name.
            path: Only in this directory.
        """
        found = self._repo.files(pattern, self._reader.place(path), dotfiles=True)
        return bounded(render_files(found, 0))

    def defs(self, name: str) -> str:
        """Find where a name is declared.

        Args:
            name: Bare, or as Owner.name.
        """
        return render_defs(self._repo.defs(name, self._repo.root), TOOL_BYTES)

    def refs(self, name: str) -> str:
        """Find where a name is used.

        Args:
            name: Bare, or as Owner.name.
        """
        return render_refs(self._repo.refs(name, self._repo.root), TOOL_BYTES)
