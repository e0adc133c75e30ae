"""A function's prototypes and its definition, which are one thing in several places."""

from outline.resolve.context import Context
from outline.resolve.facts import Binding, FileFacts
from outline.resolve.overloads import arguments_of, have_same_parameters, takes
from outline.resolve.values import Meaning, SeenBinding, Signature
from outline.syntax.names.table import NONE, Flag


def with_prototypes(
    context: Context, file: FileFacts, occurrence: int, meaning: Meaning
) -> Meaning:
    """Keep the overloads that take as many arguments as the call has.

    Their types decide nothing: almost any type may have a conversion that is not seen.
    """
    macros = [
        each for each in meaning.found if not (each.binding.is_function and each.binding.body)
    ]
    groups: list[list[SeenBinding]] = []
    for each in (each for each in meaning.found if each not in macros):
        same = (group for group in groups if _is_same(context, group[0].binding, each.binding))
        if (group := next(same, None)) is None:
            groups.append(group := [])
        group.append(each)
    if (call := file.table.call[occurrence]) != NONE:
        count = len(arguments_of(file, call).expressions)
        fitting = [group for group in groups if any(_takes(f.binding, count) for f in group)]
        groups = fitting or groups
    functions = [each for group in groups for each in group]
    definitions = [each.binding for each in functions if not each.binding.flags & Flag.ABSTRACT]
    # In one file of C, several definitions are branches of an `#if`.
    rivals = {each if each.file.rules.implicit_self else each.file for each in definitions}
    # Overloads that differ only by `const` or a pointer fall into one group.
    holders = [each.binding.scope for each in functions if each.binding.is_member]
    is_merged = len(set(holders)) < len(holders)
    is_ambiguous = meaning.is_ambiguous or len(groups) > 1 or len(rivals) > 1 or is_merged
    return meaning._replace(found=(*functions, *macros), is_ambiguous=is_ambiguous)


def _is_same(context: Context, one: Binding, other: Binding) -> bool:
    if not (one.body and other.body and one.file.rules.implicit_self):  # C has no overloads.
        return True
    return have_same_parameters(context, Signature(one.body, {}), Signature(other.body, {}))


def _takes(function: Binding, count: int) -> bool:
    parameters = function.body.parameters if function.body else []
    # A single parameter without a name may be the `void` of `f(void)`.
    is_void = not count and len(parameters) == 1 and _is_void(parameters[0])
    return is_void or takes(parameters, count)


def _is_void(parameter: Binding) -> bool:
    names = parameter.scope.bindings
    return not parameter.name and len(names) == 1
