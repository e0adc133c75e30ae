"""The schemas of the tools' data: the objects that the commands print under `--json`."""

from typing import get_args

from outline.changes.records import CHANGE_KINDS, PARTS
from outline.options import ENTRY_TYPES, ROLES
from outline.rows import KINDS
from outline.syntax.facts import Certainty
from outline.tools.schemas import array, choice, flag, nullable, number, record, text
from outline.tools.tool import Schema

_NOTES = array(text())
_SPAN = {"start": number(), "end": number()}
_NAMED = {"name": text(), "qualified": text(), "kind": choice(KINDS), "signature": text()}
_SYMBOL = record(**_NAMED, **_SPAN, parent=nullable(number()))
_LINE = {
    "line": number(),
    "text": text(),
    "symbol": nullable(text("The declaration that holds the line")),
    **{key: nullable(rule) for key, rule in _SPAN.items()},
}
_REFERENCE = record(
    "branch",
    id=text(),
    name=text(),
    path=text(),
    branch=text(),
    createdAt=text(),
    lastSeenAt=text(),
)


def _result(**properties: Schema) -> Schema:
    return record("repo", path=text("Relative to root"), repo=text(), **properties)


def _look_up(result: Schema) -> Schema:
    return record(root=text(), results=array(result), truncated=flag(), notes=_NOTES)


_DECLARATION = _result(**_NAMED, **_SPAN)
_OF_FILE = {
    "path": text(),
    "language": nullable(text()),
    "engine": text(),
    "lines": number(),
    "symbols": array(_SYMBOL),
}
_FILE_GROUPS = array(record(path=text(), files=number()))
_OF_DIRECTORY = {
    "root": text(),
    "results": array(_DECLARATION),
    "truncated": flag(),
    "packages": array(record(path=text(), name=text(), description=text())),
    "entry_points": array(record(kind=text(), name=text(), path=text(), line=nullable(number()))),
    "tests": _FILE_GROUPS,
    "left_out": _FILE_GROUPS,
}

OUTLINE = record(*_OF_FILE, *_OF_DIRECTORY, **_OF_FILE, **_OF_DIRECTORY, notes=_NOTES) | {
    "description": "A file has symbols; a directory has results"
}
SHOW = _look_up(
    _result(
        **{key: nullable(rule) for key, rule in _NAMED.items()},
        **_SPAN,
        text=text(),
        text_start=number(),
        members=array(_SYMBOL),
    )
)
FD = _look_up(_result(type=choice(ENTRY_TYPES)))
RG = _look_up(_result(**_LINE, before=array(text()), after=array(text())))
_CERTAINTY = choice(get_args(Certainty))
_OF_USE = {
    **_LINE,
    "role": choice(ROLES),
    "column": nullable(number()),
    "certainty": _CERTAINTY,
    "target": nullable(text()),
}
_USE = _result(**_OF_USE)
_CALL = _result(
    caller=text(),
    callee=text(),
    line=number(),
    certainty=_CERTAINTY,
    depth=number(),
    text=text(),
    callee_line=number(),
)
SYMBOL = _look_up({"anyOf": [_DECLARATION, _USE, _CALL]})
_CHANGE = _result(
    **_NAMED,
    **_SPAN,
    change=choice(CHANGE_KINDS),
    parts=array(choice(PARTS)),
    old_path=nullable(text()),
    old_qualified=nullable(text()),
    old_signature=nullable(text()),
    uses=array(_result(**_OF_USE, changed=flag(), override=flag(), base=flag())),
)
_CHAIN = {"distance": number(), "via": array(text()), "certainty": _CERTAINTY, "basis": text()}
CHANGES = _look_up({"anyOf": [_CHANGE, _result(**_NAMED, **_SPAN, **_CHAIN), _result(**_CHAIN)]})
SEARCH = _look_up(_result(**_NAMED, **_SPAN, score={"type": "number"}))
SCOUT_ADD = record(repo=_REFERENCE, status=choice(("cloned", "reused", "refreshed")))
SCOUT_LIST = record(
    "nextOffset",
    repos=array(_REFERENCE),
    total=number(),
    revision=text(),
    offset=number(),
    nextOffset=number(),
)
SCOUT_RM = record(removed=nullable(_REFERENCE), deletedClone=flag())
LIBRARIAN = record(
    answer=text(),
    citations=array(
        record(
            repo=nullable(text()),
            path=text(),
            **_SPAN,
            url=nullable(text()),
            verified=flag(),
        )
    ),
    workspace=text(),
    subagentSelection=record(reason=text()),
    notes=_NOTES,
)
