"""The test that a ready map must cite. The scout and `verify` both ask here, so they agree."""

from collections.abc import Iterable

from outline.changes.related import direct_tests
from outline.changes.selection.walk import Chain
from outline.navigate.spelling import called
from outline.resolve.graph import Node
from outline.resolve.resolver import Resolver
from outline.scout.rules import why_excluded


def required_test(resolver: Resolver, owners: Iterable[tuple[str, str]]) -> Chain | None:
    """The best test that surely uses an owner, which is given as a path and a name."""
    project = resolver.project
    targets = [
        Node(file, row)
        for path, name in owners
        if project.exists(path) and (file := project.facts(path))
        for row, is_meant in enumerate(map(called(name), file.symbols.rows()))
        if is_meant
    ]
    for chain in direct_tests(resolver, targets):
        file = chain.node.file
        is_citable = file.symbols.name and chain.node not in targets
        if is_citable and not why_excluded(project.root, file.path, project.text(file.path)):
            return chain
    return None
