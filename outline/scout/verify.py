"""Checking an evidence map, whoever wrote it, against the contract and the repository."""

import json
import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from outline.errors import OutlineError
from outline.navigate.workspace import IndexedWorkspace
from outline.schema import shown
from outline.scout.cited import MAX_SYMBOLS, CitableFiles
from outline.scout.contract import MAX_EDGES, MAX_TARGETS, EvidenceMap, RepositoryState
from outline.scout.fingerprint import fingerprint
from outline.scout.required_test import required_test
from outline.scout.rules import sentences
from outline.scout.shape import schema, shape_defects
from outline.source import check_size


def verify(
    workspace: IndexedWorkspace,
    evidence: EvidenceMap | Mapping[str, Any] | str,
    *,
    before: RepositoryState | Mapping[str, str] | str | None = None,
) -> tuple[str, ...]:
    """The defects of a map, or of its JSON text; none if it is valid and current.

    `before` is a fingerprint from before the map was made, its JSON text, or its hash alone.
    """
    earlier = _read_state(before) if before is not None else {}
    if isinstance(evidence, str):
        check_size(len(evidence), "the map")
        try:
            data = json.loads(evidence.removeprefix("\ufeff"), object_pairs_hook=_without_repeats)
        except (ValueError, RecursionError) as error:
            return (f"invalid JSON ({error}); give one object, with no prose or code fence",)
    else:
        data = evidence.to_json() if isinstance(evidence, EvidenceMap) else evidence
    if not isinstance(data, Mapping):
        return tuple(shape_defects(data, schema()))
    files = CitableFiles(workspace.root, workspace.encoding)
    defects = [
        *shape_defects(dict(data), schema()),
        *_prose_defects(data),
        *_repeat_defects(data),
        *_citation_defects(data, files),
        *_status_defects(data, workspace),
        *_state_defects(data.get("repository_state"), earlier, fingerprint(workspace.root)),
    ]
    return tuple(dict.fromkeys(defects))


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Readers of JSON disagree on which of two equal keys counts."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        key, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        raise ValueError(f"the field {shown(key)} is given twice")
    return fields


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


def _citation_defects(data: Mapping[str, Any], files: CitableFiles) -> Iterator[str]:
    for where, target in _entries(data, "targets", MAX_TARGETS):
        if "path" in target:
            yield from (f"{where}: {defect}" for defect in files.target_defects(target))
    for where, edge in _entries(data, "flow", MAX_EDGES):
        for end in ("from", "to"):
            if end in edge:
                yield from (f"{where}.{end}: {each}" for each in files.endpoint_defects(edge[end]))


def _repeat_defects(data: Mapping[str, Any]) -> Iterator[str]:
    seen: dict[object, tuple[str, object]] = {}
    for where, target in _entries(data, "targets", MAX_TARGETS):
        if not target.keys() >= {"path", "lines", "symbols"}:
            continue
        place = (posixpath.normpath(target["path"]), *target["lines"], frozenset(target["symbols"]))
        first, kind = seen.setdefault(place, (where, target.get("kind")))
        if {kind, target.get("kind")} == {"implementation", "test"}:
            yield f"{shown(place[0])} is cited as its own test; cite a test that exercises it"
        elif first != where:
            yield f"{where} repeats {first}; cite each place once"


def _status_defects(data: Mapping[str, Any], workspace: IndexedWorkspace) -> Iterator[str]:
    if data.get("status") == "needs_clarification" and data.get("open_questions") == []:
        yield "needs_clarification requires a concrete question in open_questions"
    if data.get("status") != "ready":
        return
    targets = [target for _, target in _entries(data, "targets", MAX_TARGETS)]
    owners = [target for target in targets if target.get("kind") == "implementation"]
    if not owners:
        yield "a ready map needs at least one implementation target"
    if any(target.get("kind") == "test" for target in targets):
        return
    cited = [
        (posixpath.normpath(each.get("path", "")), name)
        for each in owners
        for name in each.get("symbols", ())[:MAX_SYMBOLS]
    ]
    if cited and (
        chain := workspace.resolving(lambda r: required_test(r, cited), needs_index=True)
    ):
        test, *_, owner = chain.nodes()
        used = f"{shown(owner.qualified)} of {owner.file.path}"
        yield f"a ready map needs a test target: {test.file.path} uses {used}"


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
        before = json.dumps(dict(before), default=str)
    if re.fullmatch("[0-9a-f]{64}", before.strip()):
        return {"worktree_sha256": before.strip()}
    try:
        state: dict[str, str] = json.loads(before.removeprefix("\ufeff"))
    except (ValueError, RecursionError):
        state = {}
    if any(shape_defects(state, _state_rule())):
        message = "the earlier fingerprint must be what `outline fingerprint` printed, or its hash"
        raise OutlineError(message)
    return state


def _state_rule() -> dict[str, Any]:
    rule: dict[str, Any] = schema()["properties"]["repository_state"]
    return rule
