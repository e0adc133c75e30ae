"""Where the name of a type does not say by itself which declaration it means."""

from outline.resolve.context import Context
from outline.resolve.facts import Binding, FileFacts
from outline.resolve.lineage import Unseen, lineage
from outline.resolve.values import Meaning
from outline.syntax.names.table import BindingKind, Want


def by_arity(file: FileFacts, occurrence: int, meaning: Meaning) -> Meaning:
    """`Result` and `Result<T>` are two types. A method's type arguments may be left out."""
    count = file.type_argument_counts.get(occurrence, 0)
    if not meaning.found or meaning.aliases or file.table.want[occurrence] == Want.ANY:
        return meaning

    def fits(binding: Binding) -> bool:
        is_told = binding.kind == BindingKind.TYPE or (count and binding.is_function)
        return not (is_told and binding.body) or len(binding.body.type_parameters) == count

    if found := tuple(each for each in meaning.found if fits(each.binding)):
        return meaning._replace(found=found)
    return Meaning(values=(None,))  # One of another arity may lie further out.


def derives_from_suffix(context: Context, meaning: Meaning, suffix: str) -> bool:
    """Whether it is a type with a base whose name ends in `suffix`."""
    bodies = (each.binding.body for each in meaning.found)
    return any(
        (not part.base or part.base.name.endswith(suffix))
        if isinstance(part, Unseen)
        else part.scope.name.endswith(suffix)
        for body in bodies
        if body and body.is_type
        for part in lineage(context, body)
    )
