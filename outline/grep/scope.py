"""Which files the PATH of `files` or `grep` stands for."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from outline.errors import OutlineError
from outline.files.default_root import find_root
from outline.files.listing import FileSet, list_files
from outline.files.root import OutsideRoot, resolve_path
from outline.grep.workspace import DiskWorkspace, Workspace


class SearchScope(NamedTuple):
    prefix: str
    """The directory with its slash, or "" for the root."""
    found: FileSet
    """What lies below it, dotfiles included."""
    in_file_set: bool
    """False if it has files that the workspace does not know, since they are ignored."""

    def without_dotfiles(self, paths: Sequence[str]) -> list[str]:
        """A dot in the PATH itself hides nothing."""
        if "/." not in f"/{self.prefix}":  # The usual case, which is three times as quick.
            return [path for path in paths if "/." not in path and path[0] != "."]
        start = len(self.prefix)
        return [path for path in paths if path[start] != "." and path.find("/.", start) < 0]

    def whole_folders(self) -> list[str]:
        """The largest directories inside it in which nothing is ignored."""
        if (thinned := self.found.thinned) is None:
            return []
        split = thinned | {self.prefix[:-1]}
        return [
            folder
            for folder in self.found.directories
            if folder not in split and folder.rpartition("/")[0] in split
        ]


def locate(workspace: Workspace, paths: Sequence[str]) -> tuple[Workspace, list[str]]:
    """The workspace that holds `paths`, and their places in it. None given means its base."""
    root, base = workspace.root, workspace.base
    try:
        resolve_path(root, base, paths[0] if paths else None)
    except OutsideRoot as outside:
        place = outside.absolute
        root = find_root(place if os.path.isdir(place) else os.path.dirname(place))
        # A glob then starts at that root.
        workspace = DiskWorkspace(root, root, workspace.encoding)
    places = [resolve_path(root, base, path) for path in paths or ["."]]
    if any(".git" in place.split("/") for place in places):
        raise OutlineError("`.git` is never searched; ask git itself, as with `git log -S TEXT`")
    return workspace, places


def open_scope(workspace: Workspace, directory: str, *, hidden: bool) -> SearchScope:
    prefix = directory + "/" if directory else ""
    if hidden:
        return SearchScope(prefix, list_files(workspace.root, hidden=True, under=directory), False)
    found = workspace.file_set(directory)
    if not directory or directory in found.directories:
        return SearchScope(prefix, found.below(directory), True)
    # Whoever names an ignored directory wants to see inside it.
    inner = list_files(os.path.join(workspace.root, directory))
    groups = (inner.paths, inner.links, inner.directories)
    paths, links, directories = (tuple(prefix + path for path in group) for group in groups)
    return SearchScope(prefix, FileSet(paths, links, directories, inner.notes), False)


def as_list(value: str | Sequence[str] | None) -> list[str]:
    """An option that takes one text or several. Empty text counts as not given."""
    return [text for text in ([value] if isinstance(value, str) else value or ()) if text]
