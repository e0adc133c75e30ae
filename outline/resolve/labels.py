"""Telling overloads apart by the labels of a call's arguments."""

from collections.abc import Sequence

from outline.resolve.facts import Binding, FileFacts
from outline.syntax.names.table import Flag, Op

_NO_LABEL = "_"
_SPARE = Flag.OPTIONAL | Flag.VARIADIC


def labels_fit(parameters: Sequence[Binding], file: FileFacts, arguments: Sequence[int]) -> bool:
    """A function literal with no label trails the call, and may be meant for any parameter."""
    ops, pending = file.table.op, list(parameters)
    literals = 0
    while literals < len(arguments) and ops[arguments[-literals - 1]] == Op.SCOPE:
        literals += 1
    is_gathering = False
    for argument in arguments[: len(arguments) - literals]:
        label = file.word(argument) if ops[argument] == Op.LABEL else _NO_LABEL
        if is_gathering and label == _NO_LABEL:
            continue
        while pending and pending[0].name != label and pending[0].flags & _SPARE:
            del pending[0]
        if not pending or pending[0].name != label:
            return False
        is_gathering = bool(pending.pop(0).flags & Flag.VARIADIC)
    required = sum(not each.flags & _SPARE for each in pending)
    return required <= literals <= len(pending) or (is_gathering and not required)
