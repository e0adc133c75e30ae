"""From changed files to changed declarations, with a note for each change that is not one."""

import contextlib
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from outline.changes import pairing
from outline.changes.pairing import VersionRow
from outline.changes.records import Change, ChangeKind
from outline.changes.revisions import Comparison
from outline.changes.versions import LINK, SUBMODULE, UNMERGED, ChangedFile, Contents, Entry
from outline.errors import RefusedFile
from outline.files.classes import classify
from outline.files.listing import some_of
from outline.index.examine import language_of
from outline.languages.catalog import may_be_source
from outline.languages.notebook import aligned_text
from outline.source import Source, decode
from outline.syntax.parts import DividedFile, divide
from outline.workers import Failure, parallel_map

_GENERATED = "generated, so not compared"
_INSTALLED = "untracked and vendored, so not compared"
_NO_OUTLINE = "changed, with no outline"
_SAME_TEXT = "changed only in line endings, encoding or mode"
_BY_MODE = {
    LINK: "changed link",
    SUBMODULE: "changed submodule or nested repository, not compared",
    UNMERGED: "unmerged, so nothing of it is staged",
}
_BY_REFUSAL = {"binary": "binary", "too large": "too large to compare"}
_CONFLICT = re.compile(
    r"^<{7} .*\n(?:(?!={7}$|<{7} ).*\n)*+={7}\n((?:(?!>{7} |<{7} ).*\n)*+)>{7} .*$", re.MULTILINE
)
_PUBLIC = re.compile(r"(?:export|public|pub) (?!default )")
_VISIBILITY = re.compile(r"^(?:export(?! default)|public|protected|private|pub(?:\(\w+\))?) ")
_PLACES_A_FILE = 3
_ONLY_GROUPING = ("impl", "module")
_NEVER_USED = ("test", "key", "section", "impl")


class Edit(NamedTuple):
    """A change, and the rows behind it. One of those is None if it was added or removed."""

    change: Change
    old: VersionRow | None
    new: VersionRow | None

    @property
    def follows_owner(self) -> bool:
        """Whether it only came, went or moved with the declaration around it."""
        old, new = self.old, self.new
        if not (old and new):
            # A notebook's heading is the parent of the code below it, but not its owner.
            owner = row.parent if (row := old or new) and row.owner else None
            return bool(owner and not owner.partner and owner.symbol.kind not in _ONLY_GROUPING)
        stays = old.parent and old.parent.partner is new.parent and new.parent
        keeps_name = old.symbol.name == new.symbol.name or new.symbol.kind == "constructor"
        return bool(stays) and keeps_name and not self.change.parts

    @property
    def is_called_otherwise(self) -> bool:
        """Whether its signature has changed, or it has become or ceased to be a property."""
        if not (self.old and self.new):
            return False
        is_property = [row.symbol.kind == "property" for row in (self.old, self.new)]
        if is_property[0] != is_property[1]:
            return True
        is_new = pairing.has_new_interface(self.old, self.new)
        return is_new and not _only_offers_more(self.old, self.new)

    @property
    def can_break_uses(self) -> bool:
        if not self.old or self.old.symbol.kind in _NEVER_USED or self.follows_owner:
            return False
        return self.change.change != "modified" or self.is_called_otherwise


def _only_offers_more(old: VersionRow, new: VersionRow) -> bool:
    """Whether it has only become public, or implements more interfaces. No use can mind that."""
    before, after = (row.unnamed(row.symbol.signature) for row in (old, new))
    if _PUBLIC.match(after):
        before, after = (_VISIBILITY.sub("", signature) for signature in (before, after))
    added = after.removeprefix(before)
    return not added or (new.symbol.kind == "class" and added.startswith((" implements ", ", ")))


class ChangedDeclarations(NamedTuple):
    sides: Comparison
    edits: list[Edit]
    """By path, and then by line."""
    paths: list[str]
    """Every file that differs, the removed ones too, but for untracked packages."""
    outside: list[str]
    """Those of `paths` with a change that no declaration accounts for."""
    notes: tuple[str, ...]
    files: list[ChangedFile]
    """As git lists them, whichever paths were asked for."""
    old_texts: dict[str, str]
    """For each file that was read, the old text of it and of those that its code came from."""

    @property
    def changes(self) -> list[Change]:
        return [edit.change for edit in self.edits]


class _FilePair:
    """Both versions of a file."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.texts: list[str | None] = [None, None]
        self.divided: list[DividedFile | None] = [None, None]
        self.old: list[VersionRow] = []
        self.new: list[VersionRow] = []
        self.skipped = ""
        """Why its declarations were not compared."""
        self.remarks: list[str] = []
        self.is_same = False


class Comparer:
    """`named` is a file that the user asked for, and so is compared even if it is generated."""

    def __init__(self, root: str, encoding: str | None, sides: Comparison, named: str) -> None:
        self._root, self._encoding, self._sides, self._named = root, encoding, sides, named

    def compare(
        self, files: list[ChangedFile], wanted: Callable[[str], bool]
    ) -> ChangedDeclarations:
        own = self._read([file for file in files if wanted(file.path)])
        pairs = own
        if any(not row.partner for pair in own for row in (*pair.old, *pair.new)):
            # The other end of a move may lie anywhere.
            pairs = own + self._read([file for file in files if not wanted(file.path)])
        removed = [row for pair in pairs if pair.texts[1] is None for row in pair.old]
        added = [row for pair in pairs if pair.texts[0] is None for row in pair.new]
        moves = pairing.moved_files(removed, added)
        old, new = [row for p in pairs for row in p.old], [row for p in pairs for row in p.new]
        (renames := pairing.Renames(old, new, moves)).run()
        unclaimed = {row.path for row in added} - set(moves.values())
        moves = pairing.renamed_files(removed, unclaimed) | moves
        edits = [
            edit
            for edit in _edits(old, new)
            if wanted(edit.change.path) or (edit.old and wanted(edit.old.path))
        ]
        edits.sort(key=lambda edit: (edit.change.path, edit.new is None, edit.change.start))
        own = [pair for pair in own if not pair.is_same]
        outside, notes = _remarks(own, {pair.path: pair for pair in pairs}, moves, edits)
        if renames.gave_up:
            notes.append("too many to compare each with each: a rename may be listed as removed")
        paths = [pair.path for pair in own if pair.skipped != _INSTALLED]
        texts = _old_texts(pairs, new)
        return ChangedDeclarations(self._sides, edits, paths, outside, tuple(notes), files, texts)

    def _read(self, files: Sequence[ChangedFile]) -> list[_FilePair]:
        pairs = [_FilePair(file.path) for file in files]
        for file, pair in zip(files, pairs, strict=True):
            pair.skipped = self._reason_to_skip(file)
        unread = [(f, pair) for f, pair in zip(files, pairs, strict=True) if not pair.skipped]
        contents = Contents(self._root, (side for f, _ in unread for side in (f.old, f.new)))
        for file, pair in unread:
            try:
                self._decode(file, pair, contents)
            except RefusedFile as refusal:
                pair.skipped = _BY_REFUSAL.get(refusal.reason) or f"not compared ({refusal.reason})"
        self._parse([pair for pair in pairs if not (pair.skipped or pair.is_same)])
        return pairs

    def _reason_to_skip(self, file: ChangedFile) -> str:
        place = classify(file.path) if file.path != self._named else "source"
        if place == "vendored" and file.is_untracked:
            return _INSTALLED
        if (last := file.new or file.old) and last.mode in _BY_MODE:
            return _BY_MODE[last.mode]
        return _GENERATED if place == "generated" else ""

    def _decode(self, file: ChangedFile, pair: _FilePair, contents: Contents) -> None:
        def source(entry: Entry | None) -> Source | None:
            if not (entry and entry.is_file):
                return None
            return decode(contents.read(file.path, entry), encoding=self._encoding)

        old, new = source(file.old), source(file.new)
        pair.texts = [side.text if side else None for side in (old, new)]
        pair.remarks += (new or old or Source("", ())).notes
        text = pair.texts[1] or pair.texts[0] or ""
        if file.old and file.new and pair.texts[0] == pair.texts[1]:
            # With `core.autocrlf`, a file on the disk always differs from its object in this way.
            pair.skipped = _SAME_TEXT
            pair.is_same = file.old.mode == file.new.mode and self._is_converted(file, contents)
        elif not may_be_source(file.path) or not language_of(file.path, text)[0]:
            pair.skipped = _NO_OUTLINE
        elif file.path != self._named and classify(file.path, text) == "generated":
            pair.skipped = _GENERATED
        elif new and "\n<<<<<<< " in f"\n{text}" and "<<<<<<< " not in (pair.texts[0] or ""):
            pair.texts[1], count = _CONFLICT.subn(_incoming_side, text)
            pair.remarks += ["unresolved conflicts, compared by their incoming side"] * bool(count)

    def _is_converted(self, file: ChangedFile, contents: Contents) -> bool:
        assert file.old and file.new
        if file.new.blob:
            return False
        on_disk = contents.read(file.path, file.new).replace(b"\r\n", b"\n")
        return on_disk == contents.read(file.path, file.old)

    def _parse(self, pairs: Sequence[_FilePair]) -> None:
        jobs = [(pair, side) for pair in pairs for side in (0, 1) if pair.texts[side] is not None]
        texts = [(pair.texts[side] or "", pair.path) for pair, side in jobs]
        with contextlib.closing(parallel_map(_divide, texts)) as results:
            for (pair, side), result in zip(jobs, results, strict=True):
                if isinstance(result, Failure):
                    pair.skipped = f"not compared ({result.reason})"
                elif result.outline.engine == "none":
                    pair.skipped = _NO_OUTLINE
                else:
                    pair.divided[side] = result
        for pair in pairs:
            if not pair.skipped:
                pair.old, pair.new = map(pairing.rows_of, pair.divided)
                pairing.pair_in_place(pair.old, pair.new)
                old, new = (each.outline.notes if each else () for each in pair.divided)
                pair.remarks += new or [f"in the old version, {note}" for note in old]


def _divide(job: tuple[str, str]) -> DividedFile | Failure:
    try:
        return divide(*job)
    except RefusedFile as refusal:
        return Failure(refusal.reason)


def _incoming_side(conflict: re.Match[str]) -> str:
    """Every line keeps its number."""
    above = conflict.string.count("\n", conflict.start(), conflict.start(1))
    return "\n" * above + conflict[1]


def _edits(old: Sequence[VersionRow], new: Sequence[VersionRow]) -> Iterator[Edit]:
    for row in new:
        if not (before := row.partner):
            yield Edit(_change(row, "added", None), None, row)
        elif (before.path, before.symbol.qualified) != (row.path, row.symbol.qualified):
            yield Edit(_change(row, "renamed", before), before, row)
        elif (before.parts, before.interface) != (row.parts, row.interface) and (
            change := _change(row, "modified", before)
        ).parts:
            yield Edit(change, before, row)
    yield from (Edit(_change(row, "removed", row), row, None) for row in old if not row.partner)


def _change(row: VersionRow, kind: ChangeKind, old: VersionRow | None) -> Change:
    symbol = row.symbol
    parts = pairing.changed_parts(old, row) if old and old is not row else ()
    was = (old.path, old.symbol.qualified, old.symbol.signature) if old else (None, None, None)
    place = (row.path, symbol.name, symbol.qualified, symbol.kind, symbol.start, symbol.end)
    return Change(*place, symbol.signature, kind, parts, *was)


def _old_texts(pairs: Sequence[_FilePair], new: Sequence[VersionRow]) -> dict[str, str]:
    texts = {
        pair.path: aligned_text(pair.path, pair.texts[0] or "")
        for pair in pairs
        if pair.texts != [None, None]
    }
    sources = {path: {path} for path in texts}
    for row in new:
        if row.partner:
            sources[row.path].add(row.partner.path)
    return {path: "\n".join(texts[each] for each in sorted(sources[path])) for path in texts}


def _remarks(
    pairs: Sequence[_FilePair],
    by_path: dict[str, _FilePair],
    moves: dict[str, str],
    edits: Sequence[Edit],
) -> tuple[list[str], list[str]]:
    """The files with changes outside their declarations, and the notes."""
    origins = {target: source for source, target in moves.items()}
    listed = {row.path for edit in edits for row in (edit.old, edit.new) if row}
    outside: list[str] = []
    causes: dict[str, list[str]] = {}
    for pair in pairs:
        for remark in pair.remarks if pair.skipped in ("", _SAME_TEXT) else ():
            causes.setdefault(remark, []).append(pair.path)
        old, new = by_path[origins.get(pair.path, pair.path)].divided[0], pair.divided[1]
        if pair.skipped:
            cause, place = pair.skipped, pair.path
        elif old and new and (lines := _changed_lines(old, new)) is not None:
            cause, place = "changed outside any declaration", pair.path + lines
        elif not (old and new):
            cause = "new file" if new else "moved file" if pair.path in moves else "removed file"
            place = f"{pair.path} -> {moves[pair.path]}" if pair.path in moves else pair.path
        elif pair.path not in listed:
            cause, place = "changed only in spacing or in the order of declarations", pair.path
        else:
            continue
        if cause != _INSTALLED:
            outside.append(pair.path)
        causes.setdefault(cause, []).append(place)
    return outside, [f"{cause}: {some_of(places)}" for cause, places in causes.items()]


def _changed_lines(old: DividedFile, new: DividedFile) -> str | None:
    """The new lines outside declarations, as in `:1-3,8`. None if that text is the same."""
    before = [text for _, text in old.outside]
    if before == [text for _, text in new.outside]:
        return None
    unclaimed = Counter(before)
    runs: list[list[int]] = []
    for number, text in new.outside:
        unclaimed[text] -= 1
        if unclaimed[text] < 0 and runs and number <= runs[-1][1] + 1:
            runs[-1][1] = number
        elif unclaimed[text] < 0:
            runs.append([number, number])
    spans = [f"{a}-{b}" if a < b else str(a) for a, b in runs[:_PLACES_A_FILE]]
    return (":" + ",".join(spans) + ",..." * (len(runs) > _PLACES_A_FILE)) if runs else ""
