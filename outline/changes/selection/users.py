"""The code that uses a declaration by name, the likeliest files first."""

from collections.abc import Iterator, Sequence
from itertools import islice

from outline.changes.selection.conventions import Conventions, kind_of
from outline.changes.selection.links import FILE_COST, Batch, CallerLink
from outline.files.module_names import module_of
from outline.index.words import parts_of
from outline.resolve.facts import Binding, FileFacts
from outline.resolve.graph import Node, holder_of
from outline.resolve.hierarchy import type_scope
from outline.resolve.occurrence import Occurrence
from outline.resolve.resolver import Resolver
from outline.resolve.spellings import spellings
from outline.resolve.uses import Judge
from outline.rows import TYPE_KINDS
from outline.syntax.facts import Certainty
from outline.syntax.names.table import BindingKind, Flag, ScopeKind

_CALLED = 0.9
_READ = 0.7
"""A variable is read, or a type's member is named."""
_HANDED_ON = 0.5
"""A function or a type is passed as a value."""
_EXTENDED = 0.6
_ANNOTATED = 0.08
_IN_A_BRANCH = 0.6
_DISPATCHED = 0.7
_GUESSED = 0.6
_GUESSED_FAR_FROM_ITS_TYPE = 0.5
_BUILT_IN_RIVALS = 6
"""What it counts for that the language's own types have a member of the same name."""

_FEW_FILES = 30
"""Finding every alias of a name reads all the files that have it, so it is done only for few."""
_BATCH = 40


def owner_of(resolver: Resolver, member: Binding) -> Binding | None:
    """The type that has a member."""
    owner = type_scope(resolver, member.scope).owner if member.is_member else None
    return owner if owner and owner.is_declaration else None


def users(resolver: Resolver, conventions: Conventions, node: Node) -> Iterator[Batch]:
    if bindings := [each for each in node.bindings if not each.is_alias]:
        yield from _Search(resolver, conventions, node, bindings).batches()


class _Search:
    def __init__(
        self, resolver: Resolver, conventions: Conventions, node: Node, bindings: Sequence[Binding]
    ) -> None:
        self._resolver, self._project, self._conventions = resolver, resolver.project, conventions
        self._node, self._binding = node, bindings[0]
        self._judge = Judge(resolver, bindings)
        self._owner = owner_of(resolver, self._binding)
        self._family = node.file.language.family
        self._is_constructor = self._binding.is_constructor
        self._named = self._owner if self._is_constructor and self._owner else self._binding
        self._near_owner: set[str] = set()
        self._rivals = 0

    def batches(self) -> Iterator[Batch]:
        for path, names in self._places():
            if file := self._project.facts(path):
                found = iter(self._occurrences(file, names))
                work = FILE_COST
                while part := list(islice(found, _BATCH)):
                    yield Batch(list(filter(None, map(self._link, part))), work + len(part))
                    work = 0
                if work:
                    yield Batch((), work)

    def _places(self) -> Iterator[tuple[str, set[str]]]:
        """The files that may use it, each with the names that it may have there."""
        project, named, home = self._project, self._named, self._node.file
        own_words = home.rules.own_type_words if self._is_constructor else ()
        if not named.is_member and any(s.kind == ScopeKind.FUNCTION for s in named.scope.outward()):
            yield home.path, {named.name}
            return
        paths = project.using_any([named.name], self._family)
        names = {path: {named.name} for path in (home.path, *paths)}
        if not named.is_member and len(paths) <= _FEW_FILES:
            spelt = spellings(self._resolver, [named])
            names = {path: {*local, *spelt.everywhere} for path, local in spelt.local.items()}
        names.setdefault(home.path, set()).update(own_words)
        if self._owner and len(names) > 1:
            self._near_owner = set(project.using_any([self._owner.name], self._family))
        if home.file_class == "test":  # The product does not call its tests' helpers.
            names = {path: each for path, each in names.items() if self._is_test_file(path)}
        words = set(parts_of(module_of(home.path).rpartition("/")[2]))
        folder = home.path.rpartition("/")[0]

        def order(path: str) -> tuple[object, ...]:
            is_alike = any(word in path for word in words)
            is_beside = path.rpartition("/")[0] == folder
            return path != home.path, -2 * (path in self._near_owner) - is_alike - is_beside, path

        yield from ((path, names[path]) for path in sorted(names, key=order))

    def _is_test_file(self, path: str) -> bool:
        known = self._project.view.files.get(path)
        return known is None or known.file_class == "test"

    def _occurrences(self, file: FileFacts, names: set[str]) -> Iterator[Occurrence]:
        if not self._named.is_member:
            renamed = (a for a in file.imports if 0 <= a.value < file.count)
            names = names | {alias.name for alias in renamed if file.word(alias.value) in names}
        for number in sorted(each for name in names for each in file.occurrences(name)):
            at = Occurrence(file, number)
            if at.role != "import" and not at.is_declaration:
                yield at

    def _link(self, at: Occurrence) -> CallerLink | None:
        user = holder_of(at)
        if user == self._node or (self._is_constructor and at.role != "call"):
            return None
        if not (verdict := self._judge.verdict(at)):
            return None
        certainty = verdict[0]
        chance = self._chance_of_use(at, user) * self._chance_of_meaning(at, certainty)
        if test := self._conventions.test_around(user):
            user = test
        elif _is_conditional(at):
            chance *= _IN_A_BRANCH
        is_handed_on = self._binding.is_function and at.role != "call"
        return (
            CallerLink(user, chance, "possible" if is_handed_on else certainty) if chance else None
        )

    def _chance_of_use(self, at: Occurrence, user: Node) -> float:
        binding = self._binding
        if at.role == "call" or binding.flags & Flag.PROPERTY:
            return _CALLED
        if binding.is_function:
            return _HANDED_ON
        if binding.kind not in (BindingKind.TYPE, BindingKind.ALIAS):
            return _READ
        bodies = [each.body for each in user.bindings if each.body]
        if kind_of(user) in TYPE_KINDS and any(at.start < body.body for body in bodies):
            return _EXTENDED
        if at.role != "type":
            return _READ if at.number in at.file.receivers else _HANDED_ON
        if any(owner_of(self._resolver, each) is binding for each in user.bindings):
            return 0  # A method's mention of its own type creates nothing.
        is_in_a_body = any(body.body <= at.start for body in bodies) or not bodies
        # Where types are compiled, a literal or a variable of the type is written as its name.
        return _READ if is_in_a_body and not at.file.rules.dynamic else _ANNOTATED

    def _chance_of_meaning(self, at: Occurrence, certainty: Certainty) -> float:
        if certainty == "certain":
            return 1
        if not self._rivals:
            name, prelude = self._named.name, self._resolver.prelude(at.file)
            self._rivals = max(1, len(self._project.declaring(name, self._family)))
            self._rivals += sum(map(len, self._node.file.named(name).values())) > 1
            self._rivals += _BUILT_IN_RIVALS * bool(prelude and prelude.named(name))
        if certainty == "dispatch":
            return float(_DISPATCHED / self._rivals**0.5)
        is_near = at.file.path in self._near_owner or at.file is self._node.file
        doubt = 1 if is_near or self._rivals == 1 else _GUESSED_FAR_FROM_ITS_TYPE
        return float(_GUESSED * doubt / self._rivals**0.5)


def _is_conditional(at: Occurrence) -> bool:
    for scope in at.file.scope_at(at.start).outward():
        parent = scope.parent
        if scope.kind < ScopeKind.BLOCK or not parent:
            return False
        if parent.kind != ScopeKind.FUNCTION or scope.start > parent.body:
            return True
        if scope.kind == ScopeKind.BRANCH:
            return True
    return False
