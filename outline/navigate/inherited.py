"""The member that `Owner.name` means, where the owner has no row for it."""

from collections.abc import Sequence

from outline.navigate.naming import Name, read_name
from outline.navigate.spelling import called
from outline.resolve.facts import Binding, FileFacts
from outline.resolve.resolver import Resolver
from outline.resolve.values import instance_of
from outline.syntax.names.table import Want


def through_owner(resolver: Resolver, name: Name) -> list[Binding]:
    project, owner = resolver.project, read_name(name.dotted.rpartition(".")[0] or name.dotted)
    project.load(paths := project.declaring(owner.word))
    return members_in(resolver, name, [*filter(None, map(project.facts, paths))])


def members_in(resolver: Resolver, name: Name, files: Sequence[FileFacts]) -> list[Binding]:
    """One that an owner in these files inherits, or that only a method assigns."""
    owner = name.dotted.rpartition(".")[0]
    is_owner, found = called(owner), []
    for file in files if owner else ():
        for bindings in file.named(owner.rpartition(".")[2]).values():
            for binding in bindings:
                if binding.is_declaration and is_owner(file.symbols.row(binding.symbol)):
                    receiver = instance_of(resolver.value_of_binding(binding))
                    meaning = resolver.member(file, receiver, name.bare, Want.ANY)
                    found += [b.binding for b in meaning.found if not b.binding.file.is_prelude]
    return list(dict.fromkeys(found))
