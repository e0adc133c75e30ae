"""`show --rev`: declarations as they were in a revision."""

import os
from collections.abc import Sequence
from dataclasses import replace

from outline.changes.revisions import object_id
from outline.changes.versions import Contents, files_at, files_holding_at
from outline.errors import RefusedFile
from outline.files.classes import classify
from outline.files.listing import some_of
from outline.grep.workspace import Workspace
from outline.languages.catalog import only_sources
from outline.navigate.defs import declaration
from outline.navigate.namesakes import CLASS_ORDER
from outline.navigate.naming import in_either_form, read_name
from outline.navigate.show import OpenedFiles, show
from outline.navigate.spelling import called
from outline.options import Defs
from outline.results import Declaration, Excerpt, Results
from outline.source import Source, decode
from outline.syntax.api import outline_source


def show_past(
    workspace: Workspace, targets: Sequence[str], rev: str, context: int
) -> Results[Excerpt]:
    past = _Revision(workspace.root, rev, workspace.encoding)
    found = show(
        targets,
        root=workspace.root,
        base=workspace.base,
        context=context,
        lookup=lambda name: in_either_form(name, past.declarations),
        version=OpenedFiles(past.holds, past.read),
    )
    return replace(found, notes=(*found.notes, f"as it was in {rev}"))


class _Revision:
    def __init__(self, root: str, rev: str, encoding: str | None) -> None:
        self._root, self._rev, self._encoding = root, rev, encoding
        self._id = object_id(root, rev)
        self._entries = files_at(root, self._id)

    def _relative(self, absolute: str) -> str:
        folder, name = os.path.split(absolute)
        real = os.path.join(os.path.realpath(folder), name)
        return real.removeprefix(os.path.join(self._root, "")).replace(os.sep, "/")

    def holds(self, absolute: str) -> bool:
        return self._relative(absolute) in self._entries

    def read(self, absolute: str, label: str) -> Source:
        path = self._relative(absolute)
        if (entry := self._entries.get(path)) is None:
            name = "/" + os.path.basename(path)
            others = [each for each in self._entries if f"/{each}".endswith(name)]
            way_out = f"with that name: {some_of(others)}" if others else "give its path there"
            raise RefusedFile(f"{label}: no such file in {self._rev}; {way_out}", "not in revision")
        if not entry.is_file:
            raise RefusedFile(f"{label}: a link or a submodule in {self._rev}; name a file")
        data = Contents(self._root, [entry]).read(path, entry)
        return decode(data, encoding=self._encoding, label=label)

    def declarations(self, written: str) -> Results[Declaration]:
        holders = files_holding_at(self._root, self._id, read_name(written).word)
        paths = [path for path in only_sources(holders) if self._entries[path].is_file]
        contents = Contents(self._root, map(self._entries.get, paths))
        is_meant, limit = called(written), Defs.limit.default
        found: list[Declaration] = []
        notes: list[str] = []
        for path in sorted(paths, key=lambda path: CLASS_ORDER[classify(path)]):
            try:
                source = decode(contents.read(path, self._entries[path]), encoding=self._encoding)
                symbols = outline_source(source, path=path).symbols
            except RefusedFile as refusal:
                notes += [f"{path} was not read: {refusal.reason}"] * (refusal.reason != "binary")
                continue
            found += [declaration(path, symbol) for symbol in symbols if is_meant(symbol)]
            if len(found) > limit:
                notes.append(f"the first {limit} declarations; give PATH:Name for one")
                break
        if not found:
            notes.insert(0, f"no declaration of {written!r} in {self._rev}")
        return Results(self._root, tuple(found[:limit]), len(found) > limit, tuple(notes))
