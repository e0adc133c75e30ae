"""Which tests and fixtures ask for one of pytest's fixtures."""

import re
from collections.abc import Iterator

from outline.changes.selection.conventions import Conventions, kind_of, name_of, parent_of
from outline.changes.selection.links import FILE_COST, Batch, CallerLink
from outline.resolve.facts import FileFacts
from outline.resolve.graph import Node
from outline.resolve.project import Project
from outline.syntax.names.table import BindingKind

_REQUESTED = 0.9
_AUTOMATIC = 0.6
_RENAMED = re.compile(r"""\bname\s*=\s*["'](\w+)["']""")
_AUTOUSE = re.compile(r"\bautouse\s*=\s*True")


def requesters(project: Project, conventions: Conventions, fixture: Node) -> Iterator[Batch]:
    decorators, home = conventions.annotations(fixture), fixture.file
    holder = parent_of(fixture)
    is_shared = home.path.rpartition("/")[2] == "conftest.py" and holder.symbol is None
    folder = home.path.rpartition("/")[0]
    if _AUTOUSE.search(decorators):
        yield Batch([CallerLink(holder, _AUTOMATIC, "certain")])
    name = renamed[1] if (renamed := _RENAMED.search(decorators)) else name_of(fixture)
    paths = {home.path, *project.holding_any([name], home.language.family)}
    if is_shared and folder:
        paths.intersection_update(project.below(folder))
    is_plugin = holder.symbol is None and not conventions.is_test_file(home)
    for path in sorted(paths, key=lambda path: (path != home.path, path)):
        if not (file := project.facts(path)) or (file is not home and file.file_class != "test"):
            continue
        # Unless it is in conftest.py or a plug-in, it must be imported or inherited.
        own = file.named(name).get(0, [])
        is_imported = any(each.is_alias for each in own) or (
            holder.symbol is not None and bool(file.occurrences(name_of(holder)))
        )
        is_replaced = any(
            each.body and not any(p.name == name for p in each.body.parameters) for each in own
        )
        is_seen = file is home or is_imported or (is_plugin and not is_replaced)
        found = _asking_for(conventions, file, name) if is_seen else ()
        yield Batch([CallerLink(user, _REQUESTED, "certain") for user in found], FILE_COST)


def _asking_for(conventions: Conventions, file: FileFacts, name: str) -> Iterator[Node]:
    for bindings in file.named(name).values():
        for each in bindings:
            if each.kind == BindingKind.PARAMETER:
                user = Node(file, file.symbol_at(each.start))
                if conventions.is_test(user) or conventions.is_fixture(user):
                    yield user
    text = conventions.text(Node(file, None))
    quoted = rf"""(?:usefixtures|getfixturevalue|lazy_fixture)\([^)]*["']{re.escape(name)}["']"""
    for found in re.finditer(quoted, text):
        line_start = file.table.line_starts[text.count("\n", 0, found.end())]
        line = file.line_at(line_start)
        rows = zip(file.symbols.start, file.symbols.end, strict=True)
        around = [index for index, (start, end) in enumerate(rows) if start <= line <= end]
        user = Node(file, around[-1] if around else None)
        yield parent_of(user) if kind_of(user) == "variable" else user  # `pytestmark = ...`
