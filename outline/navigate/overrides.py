"""The members that must keep one name, because they override each other."""

from collections.abc import Iterator, Sequence

from outline.notes import Note, Option
from outline.resolve.facts import Binding
from outline.resolve.graph import node_of
from outline.resolve.hierarchy import inherited_for, namesakes, overrides, overriding
from outline.resolve.occurrence import Occurrence
from outline.resolve.resolver import Resolver
from outline.resolve.uses import variants
from outline.syntax.names.table import Op

_MEMBERS_NAMED = 3


def with_overrides(resolver: Resolver, members: Sequence[Binding]) -> list[Binding]:
    """The members with their bases and overrides, and with theirs in turn."""
    family, seen = list(members), set(members)
    for member in family:
        new = [each for each in _bases_and_overrides(resolver, member) if each not in seen]
        seen.update(new)
        family += dict.fromkeys(new)
    return family


def _bases_and_overrides(resolver: Resolver, member: Binding) -> Iterator[Binding]:
    if not member.is_member:
        return
    yield from overriding(resolver, member, inherited=True)
    for each in namesakes(resolver, member):
        if overrides(resolver, member, each) or inherited_for(resolver, member, each):
            yield each


def declaring_names(member: Binding) -> Iterator[Occurrence]:
    """Where a declaration and its overloads spell their name."""
    file, same = member.file, variants(member)
    for number in file.occurrences(member.name):
        if file.table.op[number] == Op.DECLARED and file.binding(file.table.of[number]) in same:
            yield Occurrence(file, number)


def overrides_note(resolver: Resolver, members: Sequence[Binding]) -> tuple[str, ...]:
    """Warns that the uses of these members are not all that a rename must change."""
    own = {node_of(each).label for each in members}
    related = {
        node.label: node.file.symbols.qualified[node.symbol]
        for member in members
        for node in map(node_of, _bases_and_overrides(resolver, member))
        if node.symbol is not None and node.label not in own
    }
    if not related:
        return ()
    names = sorted(set(related.values()), key=lambda name: (name.count("."), name))[:_MEMBERS_NAMED]
    rest = len(related) - len(names)
    shown = ", ".join(names) + (f" and {rest} more" if rest else "")
    text = f"it overrides or is overridden by {shown}; for a rename, add their uses with "
    return (Note(text, Option("--overrides")),)
