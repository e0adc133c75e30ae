"""Static methods that are called as members of their first argument."""

from outline.resolve.assignable import Fit
from outline.resolve.context import Context
from outline.resolve.extensions import bound_to, extension_fit, takes_arguments
from outline.resolve.facts import Binding, FileFacts
from outline.resolve.hierarchy import declarations_named
from outline.resolve.modules.base import Module
from outline.resolve.scopes import look_up
from outline.resolve.values import Meaning, SeenBinding, Typed
from outline.syntax.names.table import Want


def with_extension_methods(
    context: Context, file: FileFacts, occurrence: int, meaning: Meaning
) -> Meaning:
    """They are considered where none of the receiver's own members takes the arguments."""
    table = file.table
    receiver = context.value(file, table.of[occurrence])
    is_static = isinstance(receiver, Typed) and not receiver.is_instance
    if is_static or isinstance(receiver, Module) or table.want[occurrence] == Want.TYPE:
        return meaning
    members = tuple(
        each for each in meaning.found if takes_arguments(context, file, occurrence, each)
    )
    if any(not each.binding.file.is_prelude for each in members):
        return meaning
    extensions, is_sure = [], not members
    for method in _named(context, file.word(occurrence), file.language.family):
        found = bound_to(SeenBinding(method), receiver)
        if how_well := extension_fit(context, file, occurrence, found, receiver):
            extensions.append((found, how_well))
    imported = [each for each in extensions if _is_imported(context, file, occurrence, each[0])]
    if not extensions:
        return meaning
    if is_sure and imported and all(how_well > Fit.UNKNOWN for _, how_well in imported):
        return Meaning(tuple(found for found, _ in imported))
    candidates = tuple(found for found, _ in imported or extensions)
    return Meaning(members + candidates, (None,), is_ambiguous=True)


def _named(context: Context, name: str, family: str) -> list[Binding]:
    def find() -> list[Binding]:
        return [b for b in declarations_named(context, name, family) if b.is_extension_method]

    return context.once(("extension methods", name, family), [], find)


def _is_imported(context: Context, file: FileFacts, occurrence: int, method: SeenBinding) -> bool:
    """Whether the class that holds it could be named there."""
    holder = method.binding.scope
    named = look_up(context, file, holder.name, file.table.start[occurrence], Want.TYPE)
    return any(each.binding.scope.namespace == holder.namespace for each in named.found)
