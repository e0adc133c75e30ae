"""Checking an evidence map, whoever wrote it, against the contract and the repository."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from outline.errors import OutlineError, RefusedFile
from outline.extract.api import outline_text
from outline.languages.catalog import detect
from outline.model import Symbol
from outline.scout.contract import MAX_EDGES, MAX_TARGETS, WHOLE_FILE, EvidenceMap, RepositoryState
from outline.scout.fingerprint import fingerprint
from outline.scout.rules import mentions, related_tests, sentences, why_excluded
from outline.scout.shape import schema, shape_defects, shown
from outline.source import read_source, split_lines
from outline.tree.listing import list_files

_NEXT_TO = 2
"""How many lines outside its range a symbol may stand."""
_TEST_FUNCTIONS = ("describe", "it", "test", "suite", "context", "t.Run")
_SEPARATOR = re.compile(r"\.|::|#|->")


class _Defect(Exception):
    """What is wrong with a cited file."""


def verify(
    root: str,
    evidence: EvidenceMap | Mapping[str, Any] | str,
    *,
    before: RepositoryState | Mapping[str, str] | str | None = None,
    encoding: str | None = None,
) -> tuple[str, ...]:
    """The defects of a map, or of its JSON text; none if it is valid and current.

    `before` is a fingerprint from before the map was made, its JSON text, or its hash alone.
    """
    earlier = _read_state(before) if before is not None else {}
    if isinstance(evidence, str):
        try:
            data = json.loads(evidence.removeprefix("\ufeff"))
        except (ValueError, RecursionError) as error:
            return (f"invalid JSON ({error}); give one object, with no prose or code fence",)
    else:
        data = evidence.to_json() if isinstance(evidence, EvidenceMap) else evidence
    if not isinstance(data, Mapping):
        return tuple(shape_defects(data, schema()))
    files = _Files(root, encoding)
    defects = [
        *shape_defects(dict(data), schema()),
        *_prose_defects(data),
        *_citation_defects(data, files),
        *_status_defects(data, files),
        *_state_defects(data.get("repository_state"), earlier, fingerprint(root)),
    ]
    return tuple(dict.fromkeys(defects))


class _Files:
    """The files that a map may cite."""

    def __init__(self, root: str, encoding: str | None) -> None:
        self.root, self.encoding = root, encoding
        self.paths = list_files(root).paths
        self._listed = frozenset(self.paths)
        self._symbols: dict[str, tuple[Symbol, ...]] = {}

    def text(self, path: str) -> str:
        try:
            location = os.path.realpath(os.path.join(self.root, path))
        except ValueError:
            raise _Defect("is no possible name") from None
        real = os.path.relpath(location, self.root).replace(os.sep, "/")
        if real.split("/")[0] == "..":
            raise _Defect("leads out of the repository")
        if not os.path.isfile(location):
            raise _Defect("is not a file" if os.path.exists(location) else "does not exist")
        if what := why_excluded(real):
            raise _Defect(f"is {what}")
        if real not in self._listed:
            raise _Defect("is ignored, so it is no part of the repository")
        try:
            text = read_source(location, encoding=self.encoding).text
        except RefusedFile as error:
            raise _Defect(f"cannot be checked ({error.reason})") from None
        if what := why_excluded(real, text):
            raise _Defect(f"is {what}")
        return text

    def declared(self, path: str, text: str, name: str) -> list[Symbol]:
        if path not in self._symbols:
            known = detect(path, text) is not None
            self._symbols[path] = outline_text(text, path=path).symbols if known else ()
        ending = "." + _SEPARATOR.sub(".", name)
        return [
            symbol
            for symbol in self._symbols[path]
            if name in (symbol.name, symbol.qualified) or f".{symbol.qualified}".endswith(ending)
        ]


def _entries(data: Mapping[str, Any], key: str, most: int) -> Iterator[tuple[str, dict[str, Any]]]:
    """The objects of a list, each with only its well-formed fields."""
    rules = schema()["properties"][key]["items"]["properties"]
    entries = data.get(key)
    for index, entry in enumerate(entries[:most] if isinstance(entries, list) else ()):
        if isinstance(entry, dict):
            sound = [n for n in rules if n in entry and not any(shape_defects(entry[n], rules[n]))]
            yield f"{key}[{index}]", {name: entry[name] for name in sound}


def _prose_defects(data: Mapping[str, Any]) -> Iterator[str]:
    for key in ("task_summary", "primary_signal"):
        if isinstance(data.get(key), str) and len(sentences(data[key])) > 1:
            yield f"{key} must be a single sentence"


def _citation_defects(data: Mapping[str, Any], files: _Files) -> Iterator[str]:
    for where, target in _entries(data, "targets", MAX_TARGETS):
        if "path" in target:
            try:
                yield from (f"{where}: {defect}" for defect in _target_defects(target, files))
            except _Defect as defect:
                yield f"{where}: {shown(target['path'])} {defect}"
    for where, edge in _entries(data, "flow", MAX_EDGES):
        for end in ("from", "to"):
            if end in edge and (problem := _endpoint_defect(edge[end], files)):
                yield f"{where}.{end}: {problem}"


def _target_defects(target: dict[str, Any], files: _Files) -> Iterator[str]:
    path = target["path"]
    text = files.text(path)
    if "lines" not in target:
        return
    start, end = target["lines"]
    lines = split_lines(text)
    if start > end:
        yield f"lines {start}-{end} start after their end"
        return
    if end > max(len(lines), 1):
        yield f"lines {start}-{end} pass the end of {path}, which has {len(lines)} lines"
    nearby = "\n".join(lines[max(start - 1 - _NEXT_TO, 0) : end + _NEXT_TO])
    for name in target.get("symbols", ()):
        if name == WHOLE_FILE:
            if target.get("kind", "constraint") != "constraint":
                yield f"{WHOLE_FILE} is only for a constraint; cite a declared name"
            continue
        declared = files.declared(path, text, name)
        if any(each.start - _NEXT_TO <= end and start <= each.end + _NEXT_TO for each in declared):
            continue
        if name in _TEST_FUNCTIONS and target.get("kind") == "test":
            yield f"cite the title of the test or suite, not {shown(name)}"
        elif (declared and target.get("kind") == "implementation") or not _is_written(
            name, nearby, text
        ):
            place = f"; it is at {declared[0].start}-{declared[0].end}" if declared else ""
            yield f"{shown(name)} is not in or next to lines {start}-{end} of {path}{place}"


def _is_written(name: str, nearby: str, text: str) -> bool:
    """A qualified name is seldom written whole: its owners may stand anywhere in the file."""
    *owners, last = _SEPARATOR.split(name.removesuffix("()"))
    if mentions(nearby, name):
        return True
    return bool(last) and mentions(nearby, last) and all(mentions(text, each) for each in owners)


def _endpoint_defect(endpoint: str, files: _Files) -> str | None:
    splits = [(endpoint[:at], endpoint[at + 1 :]) for at, c in enumerate(endpoint) if c == ":"]
    path, name = next((split for split in splits if split[0] in files.paths), splits[0])
    rule = schema()["properties"]["targets"]["items"]["properties"]["path"]
    if unsafe := next(shape_defects(path, rule, "the path"), None):
        return unsafe
    try:
        text = files.text(path)
    except _Defect as defect:
        return f"{shown(path)} {defect}"
    if name == WHOLE_FILE or _is_written(name, text, text) or files.declared(path, text, name):
        return None
    return f"{shown(name)} is not in {path}"


def _status_defects(data: Mapping[str, Any], files: _Files) -> Iterator[str]:
    if data.get("status") == "needs_clarification" and data.get("open_questions") == []:
        yield "needs_clarification requires a concrete question in open_questions"
    if data.get("status") != "ready":
        return
    targets = [target for _, target in _entries(data, "targets", MAX_TARGETS)]
    owners = [target for target in targets if target.get("kind") == "implementation"]
    if not owners:
        yield "a ready map needs at least one implementation target"
    tests = [target for target in targets if target.get("kind") == "test"]
    for target in tests:
        place = target.get("path"), target.get("lines")
        if all(place) and place in [(each.get("path"), each.get("lines")) for each in owners]:
            yield f"{shown(place[0])} is cited as its own test; cite a test that exercises it"
    if tests:
        return
    cited = [(each.get("path", ""), name) for each in owners for name in each.get("symbols", ())]
    for test, path, name in related_tests(files.root, cited, files.paths, files.encoding):
        yield f"a ready map needs a test target: {test} uses {shown(name)} of {path}"
        break


def _state_defects(
    reported: object, earlier: dict[str, str], now: RepositoryState
) -> Iterator[str]:
    current = asdict(now)
    if reported != current and not any(shape_defects(reported, _state_rule())):
        yield f"repository_state is stale: the fingerprint is now {json.dumps(current)}"
    if any(current[key] != value for key, value in earlier.items()):
        yield "the repository has changed since the earlier fingerprint; take it and the map again"


def _read_state(before: RepositoryState | Mapping[str, str] | str) -> dict[str, str]:
    if isinstance(before, RepositoryState):
        return asdict(before)
    if isinstance(before, Mapping):
        before = json.dumps(dict(before))
    if re.fullmatch("[0-9a-f]{64}", before.strip()):
        return {"worktree_sha256": before.strip()}
    try:
        state: dict[str, str] = json.loads(before)
    except (ValueError, RecursionError):
        state = {}
    if any(shape_defects(state, _state_rule())):
        message = "the earlier fingerprint must be what `outline fingerprint` printed, or its hash"
        raise OutlineError(message)
    return state


def _state_rule() -> dict[str, Any]:
    rule: dict[str, Any] = schema()["properties"]["repository_state"]
    return rule
