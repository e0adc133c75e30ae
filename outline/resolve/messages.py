"""Languages in which a bare word is a local variable, or else a call on the receiver."""

from outline.resolve.context import Context
from outline.resolve.facts import Binding, FileFacts
from outline.resolve.members import declared_member
from outline.resolve.scopes import in_surroundings, reaching, self_at
from outline.resolve.values import UNKNOWN, Meaning, SeenBinding, type_of
from outline.syntax.names.table import NONE, BindingKind, Want

_VARIABLES = (BindingKind.VARIABLE, BindingKind.PARAMETER)


def bare_word(context: Context, file: FileFacts, occurrence: int) -> Meaning:
    name, position = file.word(occurrence), file.table.start[occurrence]
    if file.table.call[occurrence] == NONE and (variables := _locals(file, name, position)):
        return Meaning(tuple(map(SeenBinding, variables)))
    receiver = self_at(context, file, position)
    if meaning := declared_member(context, file, receiver, name, Want.ANY, []):
        return meaning
    if name in file.rules.own_type_words:
        return Meaning(values=(type_of(receiver),))
    top = in_surroundings(context, file.scope(0), name, Want.ANY) or UNKNOWN
    if found := tuple(each for each in top.found if each.binding.is_declaration):
        # Any receiver may have a method of its own by that name, and any script may define it.
        is_sure = receiver is None and all(each.binding.file is file for each in found)
        return Meaning(found, () if is_sure else (None,))
    return UNKNOWN


def _locals(file: FileFacts, name: str, position: int) -> list[Binding]:
    """A block sees the variables around it. A method or a class does not."""
    for scope in file.scope_at(position).outward():
        earlier = [
            each
            for each in scope.named(name)
            if each.kind in _VARIABLES and each.start <= position and not each.is_declaration
        ]
        if earlier:
            assigned = [each for each in earlier if each.visible_from <= position]
            return list(reaching(assigned or earlier, position))
        if scope.owner:
            break
    return []
