"""One file's NameTable as objects. They hold nothing that depends on another file."""

import sys
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING

from outline.index.packing import SymbolColumns, unpack
from outline.languages.language import Language
from outline.syntax.names.table import (
    NONE,
    BindingKind,
    BindingRow,
    Flag,
    Integers,
    NameTable,
    Op,
    ScopeKind,
    ScopeRow,
)

if TYPE_CHECKING:
    from outline.files.classes import FileClass

_SCOPE_WIDTH, _BINDING_WIDTH = len(ScopeRow._fields), len(BindingRow._fields)
_IS_MEMBER = bytes(op == Op.MEMBER for op in range(256))
_TYPE_SCOPES = (ScopeKind.EXTENSION, ScopeKind.TYPE, ScopeKind.INTERFACE)
_ALIASES = (BindingKind.IMPORT, BindingKind.EXPORT)


class FileFacts:
    def __init__(
        self,
        path: str,
        language: Language,
        table: NameTable,
        symbols: SymbolColumns | bytes,
        file_class: "FileClass",
        *,
        is_prelude: bool = False,
    ) -> None:
        """`symbols` may be packed: most files that a query passes through never need theirs."""
        self.path, self.language, self.rules = path, language, language.names
        self.table, self._symbols, self.file_class = table, symbols, file_class
        self.is_prelude = is_prelude
        """Whether it describes the language's own library, and is no part of the repository."""
        self.count = len(table.role)
        """How many of the expressions are occurrences."""
        self._scopes: dict[int, Scope] = {}
        self._bindings: dict[int, Binding] = {}
        self._named: dict[str, dict[int, list[Binding]]] = {}
        self._narrowings: dict[str, list[Binding]] = {}
        self._words = dict(zip(table.words, range(len(table.words)), strict=True))
        self._scope_starts = table.scopes[::_SCOPE_WIDTH]

    def __repr__(self) -> str:
        return f"FileFacts({self.path!r})"

    @property
    def symbols(self) -> SymbolColumns:
        if isinstance(symbols := self._symbols, bytes):
            symbols = self._symbols = SymbolColumns(*unpack(symbols))
        return symbols

    def word(self, expression: int) -> str:
        return self.table.words[self.table.operand[expression]]

    def items(self, offset: int) -> Sequence[int]:
        lists = self.table.lists
        return lists[offset + 1 : offset + 1 + lists[offset]]

    def occurrences(self, name: str) -> list[int]:
        return _places(self.table.operand, self._words.get(name), self.count)

    def occurrences_in(self, start: int, end: int) -> range:
        starts = self.table.start
        return range(
            bisect_left(starts, start, 0, self.count), bisect_left(starts, end, 0, self.count)
        )

    def scope(self, index: int) -> "Scope":
        if (scope := self._scopes.get(index)) is None:
            scope = self._scopes.setdefault(index, Scope(self, index))
        return scope

    def scope_at(self, position: int) -> "Scope":
        rows, index = self.table.scopes, bisect_right(self._scope_starts, position) - 1
        while index and rows[index * _SCOPE_WIDTH + 1] <= position:
            index = rows[index * _SCOPE_WIDTH + 2]
        return self.scope(index)

    @cached_property
    def namespaces(self) -> dict[str, list["Scope"]]:
        """The file's scope and those of its inline modules, by their dotted names."""
        namespaces: dict[str, list[Scope]] = {}
        kinds = self.table.scopes[3::_SCOPE_WIDTH]
        for index in (0, *_places(kinds, ScopeKind.MODULE, len(kinds))):
            namespaces.setdefault(self.scope(index).namespace, []).append(self.scope(index))
        return namespaces

    def binding(self, index: int) -> "Binding":
        if (binding := self._bindings.get(index)) is None:
            binding = self._bindings.setdefault(index, Binding(self, index))
        return binding

    def named(self, name: str) -> dict[int, list["Binding"]]:
        """The bindings of a name, by the index of their scope."""
        if (by_scope := self._named.get(name)) is None:
            by_scope, words = {}, self.table.binding_words
            for binding in map(self.binding, _places(words, self._words.get(name), len(words))):
                by_scope.setdefault(binding.scope_index, []).append(binding)
            self._named[name] = by_scope  # Only when it is whole: another thread may read it.
        return by_scope

    def narrowings(self, name: str) -> list["Binding"]:
        """The tests on the variables of a name, in the order in which they take effect."""
        if (tests := self._narrowings.get(name)) is None:
            every = (each for bindings in self.named(name).values() for each in bindings)
            tests = [each for each in every if each.kind == BindingKind.NARROWING]
            tests.sort(key=lambda test: test.visible_from)
            self._narrowings[name] = tests
        return tests

    def bindings_with(self, field: str, value: int) -> list["Binding"]:
        """Those whose BindingRow has this value in this field."""
        column = self.table.bindings[BindingRow._fields.index(field) :: _BINDING_WIDTH]
        return list(map(self.binding, _places(column, value, len(column))))

    @cached_property
    def imports(self) -> list["Binding"]:
        return [binding for kind in _ALIASES for binding in self.bindings_with("kind", kind)]

    @cached_property
    def outer_names(self) -> frozenset[str]:
        """Those that some function says belong further out, as `global` does."""
        return frozenset(each.name for each in self.bindings_with("kind", BindingKind.OUTER))

    @cached_property
    def heirs(self) -> list["Scope"]:
        """The scopes that have bases."""
        bases = self.table.scopes[ScopeRow._fields.index("bases") :: _SCOPE_WIDTH]
        return [self.scope(index) for index, offset in enumerate(bases) if offset]

    @cached_property
    def base_names(self) -> frozenset[int]:
        """The occurrences that name a base."""
        table, names = self.table, set()
        for base in (base for scope in self.heirs for base in scope.bases):
            while table.op[base] in (Op.GENERIC, Op.INDEX):
                base = table.of[base]
            names.add(base)
        return frozenset(names)

    @cached_property
    def receivers(self) -> frozenset[int]:
        """The expressions whose members are used."""
        table = self.table
        is_member = table.op[: self.count].translate(_IS_MEMBER)
        return frozenset(compress(table.of, is_member))

    @cached_property
    def calls_by_argument(self) -> dict[int, int]:
        """For each expression that is passed to a call, that call."""
        table = self.table
        calls = (number for number, op in enumerate(table.op) if op == Op.CALL)
        return {item: call for call in calls for item in self.items(table.operand[call])}

    @cached_property
    def type_argument_counts(self) -> dict[int, int]:
        """For each expression that is given type arguments, how many."""
        table = self.table
        generics = (at for at in range(self.count, len(table.op)) if table.op[at] == Op.GENERIC)
        return {table.of[at]: len(self.items(table.operand[at])) for at in generics}

    def line_at(self, position: int) -> int:
        return bisect_right(self.table.line_starts, position)

    def span_of(self, symbol: int) -> tuple[int, int]:
        return self.table.symbol_spans[2 * symbol], self.table.symbol_spans[2 * symbol + 1]

    @cached_property
    def _symbol_starts(self) -> Integers:
        return self.table.symbol_spans[::2]

    def symbol_at(self, position: int) -> int | None:
        """The innermost row of the outline around a position."""
        after = bisect_right(self._symbol_starts, position)
        index = after - 1 if after else None
        while index is not None and self.table.symbol_spans[2 * index + 1] <= position:
            index = self.symbols.parent[index]
        return index

    def is_damaged(self, position: int) -> bool:
        return bisect_right(self.table.damaged, position) % 2 == 1


class Scope:
    """A ScopeRow, whose fields it has."""

    def __init__(self, file: FileFacts, index: int) -> None:
        self.file, self.index = file, index
        (
            self.start, self.end, self._parent, self.kind, self.flags, self.body, self._owner,
            self.subject, self.result, self.context, self._parameters, self._type_parameters,
            self._bases, self._returns,
        ) = file.table.scopes[index * _SCOPE_WIDTH : (index + 1) * _SCOPE_WIDTH]  # fmt: skip
        self.is_type = self.kind in _TYPE_SCOPES
        is_block = self.kind == ScopeKind.EXTENSION and bool(self._bases)
        self.implements = is_block and file.rules.implementation_blocks
        """Whether it is a block that implements an interface, where nothing else does."""
        self._outward: tuple[Scope, ...] = ()

    def __repr__(self) -> str:
        return f"Scope({self.file.path}:{self.file.line_at(self.start)} {self.name})"

    @property
    def parent(self) -> "Scope | None":
        return self.file.scope(self._parent) if self._parent != NONE else None

    @property
    def owner(self) -> "Binding | None":
        return self.file.binding(self._owner) if self._owner != NONE else None

    @property
    def name(self) -> str:
        return owner.name if (owner := self.owner) else ""

    @cached_property
    def namespace(self) -> str:
        """The file's package, and the names of the inline modules down to this scope."""
        names = [scope.name for scope in self.outward() if scope.kind == ScopeKind.MODULE]
        dotted = ".".join(filter(None, [self.file.table.package, *reversed(names)]))
        return dotted.replace("::", ".").replace("\\", ".")

    @cached_property
    def parameters(self) -> list["Binding"]:
        return list(map(self.file.binding, self.file.items(self._parameters)))

    @cached_property
    def type_parameters(self) -> list["Binding"]:
        return list(map(self.file.binding, self.file.items(self._type_parameters)))

    @property
    def bases(self) -> Sequence[int]:
        return self.file.items(self._bases)

    @property
    def returns(self) -> Sequence[int]:
        return self.file.items(self._returns)

    @cached_property
    def bindings(self) -> list["Binding"]:
        return self.file.bindings_with("scope", self.index)

    def named(self, name: str) -> Sequence["Binding"]:
        return self.file.named(name).get(self.index, ())

    def outward(self) -> Sequence["Scope"]:
        """This scope, and then each one around it."""
        if not self._outward:
            scopes = [self]
            while parent := scopes[-1].parent:
                scopes.append(parent)
            self._outward = tuple(scopes)
        return self._outward

    def holds(self, position: int) -> bool:
        return self.start <= position < self.end


class Binding:
    """A BindingRow, whose fields it has."""

    __slots__ = (
        "_body", "file", "flags", "index", "is_alias", "is_function", "kind", "name",
        "scope_index", "start", "symbol", "type", "value", "visible_from",
    )  # fmt: skip

    def __init__(self, file: FileFacts, index: int) -> None:
        self.file, self.index = file, index
        self.name = file.table.words[file.table.binding_words[index]]
        (
            self.start, self.kind, self.flags, self.scope_index, self.visible_from, self.type,
            self.value, self._body, self.symbol,
        ) = file.table.bindings[index * _BINDING_WIDTH : (index + 1) * _BINDING_WIDTH]  # fmt: skip
        self.is_alias = self.kind in _ALIASES
        self.is_function = self.kind == BindingKind.FUNCTION and not self.flags & Flag.PROPERTY

    def __repr__(self) -> str:
        return f"Binding({self.file.path}:{self.file.line_at(self.start)} {self.name})"

    @property
    def scope(self) -> Scope:
        return self.file.scope(self.scope_index)

    @property
    def body(self) -> Scope | None:
        return self.file.scope(self._body) if self._body != NONE else None

    @property
    def is_member(self) -> bool:
        if self.kind == BindingKind.ATTRIBUTE:  # A constructor function has them too.
            return self.scope_index != 0
        return self.scope.is_type and self.kind != BindingKind.TYPE_PARAMETER

    @property
    def is_constructor(self) -> bool:
        return self.is_member and self.name in self.file.rules.constructors

    @property
    def is_field(self) -> bool:
        is_variable = self.kind == BindingKind.VARIABLE and not self.flags & Flag.STATIC
        return is_variable and self.scope.kind == ScopeKind.TYPE

    @property
    def has_receiver(self) -> bool:
        parameters = body.parameters if (body := self.body) else ()
        return bool(parameters and parameters[0].flags & Flag.RECEIVER)

    @property
    def is_declaration(self) -> bool:
        """Whether it is a row of an outline in the repository."""
        return self.symbol != NONE and not self.file.is_prelude

    @property
    def is_extension_method(self) -> bool:
        body = self.body if self.file.rules.extension_methods and self.is_function else None
        return bool(body and body.parameters and body.parameters[0].flags & Flag.RECEIVER)


def _places(column: Integers, value: int | None, stop: int) -> list[int]:
    """Where a value stands. A search of the bytes is many times quicker than `array.index`."""
    size, places = column.itemsize, list[int]()
    if value is None or value.bit_length() >= 8 * size:
        return places
    data, sought = column.tobytes(), value.to_bytes(size, sys.byteorder, signed=True)
    offset = -1
    while (offset := data.find(sought, offset + 1, stop * size)) >= 0:
        if not offset % size:
            places.append(offset // size)
    return places
