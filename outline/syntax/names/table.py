"""The names of one file as flat arrays of integers.

A query touches a few rows in each of many files, so nothing is decoded until it is asked for.
Positions are byte offsets, and NONE stands for any missing index.
Kinds and flags are plain integers, since an enum's member takes five times as long to look up.
"""

import marshal
import zlib
from array import array
from typing import Final, NamedTuple, TypeAlias

from outline.checksum import if_intact, with_checksum
from outline.syntax.facts import Role

Integers: TypeAlias = "array[int]"

NONE = -1
WILDCARD = "*"
WHOLE_MODULE = "="
"""The name of the export that stands for the module itself, as `module.exports` does."""
ANY_TYPE = "*"
"""What an extension is filed under when it extends a type parameter."""
ROLES: tuple[Role, ...] = ("other", "call", "import", "type")


class Op:
    """The kinds of expression. Those up to DECLARED are occurrences: their operand is a word."""

    NAME: Final = 0
    MEMBER: Final = 1
    KEY: Final = 2
    """A key in a literal: a member of `of` if that has it, else a plain name."""
    LABEL: Final = 3
    """A named argument: a member of `of` if that is a type which has it, else a parameter."""
    ROOT: Final = 4
    """The first part of a module's path, which no variable can shadow."""
    UNSURE: Final = 5
    """A word of which the syntax says too little."""
    DECLARED: Final = 6
    """The name in a binding, which is `of`."""
    # The operand is a word.
    FIELD: Final = 10
    """A member that is not written as one, such as a destructured property."""
    VIA: Final = 11
    """The result of a method that the language calls by itself, such as `__iter__`."""
    MODULE: Final = 12
    BUILTIN: Final = 13
    # The operand is a list.
    CALL: Final = 20
    GENERIC: Final = 21
    INDEX: Final = 22
    """Type arguments if `of` is a type, else a subscript. A word leads the list."""
    UNION: Final = 23
    INTERSECTION: Final = 24
    TUPLE: Final = 25
    PAYLOAD: Final = 26
    """A positional field of the variant `of`. The list holds the matched value and the position.

    Without a position it is that value, seen as the variant.
    """
    POSITION: Final = 27
    """A part of the tuple `of`. The list holds the position, and what to take if it is no tuple."""
    ARITHMETIC: Final = 29
    """The result of an operator, whose type is the widest of its operands'."""
    ANY_OF: Final = 30
    """Branches that all have one type, so that any which is known tells it."""
    # The operand is the index of a row.
    SCOPE: Final = 31
    BINDING: Final = 32
    # There is no operand.
    INSTANCE: Final = 40
    TYPE_OF: Final = 41
    SELF: Final = 42
    SELF_TYPE: Final = 43
    SUPER: Final = 44
    NOTHING: Final = 45
    UNKNOWN: Final = 46
    CONSTRUCTOR: Final = 50
    """The value `of` where a class is wanted, as after `new`."""
    ARGUMENT: Final = 51
    """What the function `of` takes for its first argument."""


class Want:
    """What the place of a name calls for, in languages that keep such names apart."""

    VALUE: Final = 0
    TYPE: Final = 1
    CALL: Final = 2
    ANY: Final = 3
    MACRO: Final = 4


class ScopeKind:
    """Of two scopes with one span, the one that is listed first lies outside."""

    FILE: Final = 0
    MODULE: Final = 1
    EXTENSION: Final = 2
    """Members that are added to a type from outside it: an `impl`, or a Go method."""
    TYPE: Final = 3
    INTERFACE: Final = 4
    FUNCTION: Final = 5
    BLOCK: Final = 6
    BRANCH: Final = 7
    """Code that may not run. Its variables belong to the scope around it."""


class BindingKind:
    VARIABLE: Final = 0
    PARAMETER: Final = 1
    FUNCTION: Final = 2
    TYPE: Final = 3
    ALIAS: Final = 4
    """Another name for a type."""
    TYPE_PARAMETER: Final = 5
    MODULE: Final = 6
    VARIANT: Final = 7
    IMPORT: Final = 8
    """Another name for whatever its value names."""
    EXPORT: Final = 9
    """An import that only other modules see."""
    ATTRIBUTE: Final = 10
    """A member that exists because a method assigns it, as `self.size = 0` does."""
    ASSIGNMENT: Final = 11
    """A new value for a variable that is declared elsewhere."""
    NARROWING: Final = 12
    """A closer type for a variable, known from a test such as `isinstance`."""
    OUTER: Final = 13
    """Says that a name belongs to a scope further out, as `global` does."""
    LISTED: Final = 14
    """Lets a name pass through wildcard imports, as `__all__` does."""


class Flag:
    """Bits of a binding or a scope."""

    EXPORTED: Final = 1 << 0
    STATIC: Final = 1 << 1
    PROPERTY: Final = 1 << 2
    OPTIONAL: Final = 1 << 3
    VARIADIC: Final = 1 << 4
    RECEIVER: Final = 1 << 5
    CONSTRUCTOR: Final = 1 << 6
    PRIVATE: Final = 1 << 7
    ABSTRACT: Final = 1 << 8
    INSTANCE: Final = 1 << 9
    """A type's scope that is also its only instance, as an object literal is."""
    HOISTED: Final = 1 << 10
    PROVIDER: Final = 1 << 11
    GENERATOR: Final = 1 << 12
    KEYWORD: Final = 1 << 13
    DEFINED: Final = 1 << 14
    """A type that has the structure of its base, but not the methods added to that."""
    QUALIFIED: Final = 1 << 15
    """Reached only through its module, as `exports.a` is, and never by its bare name."""
    GUARD: Final = 1 << 16
    """A function that tests whether its first argument has the type of its result."""
    MACRO: Final = 1 << 17
    INTERNAL: Final = 1 << 18
    """Only its own module, and those inside that one, see it."""
    INITIALIZER: Final = 1 << 19
    """A constructor's parameter that the initializers of its class see, and that is no member."""
    ACCESSOR: Final = 1 << 20
    """A function that can also be read as a field, as a record's component can."""
    LOOP: Final = 1 << 21
    ELEMENT: Final = 1 << 22
    """An assignment that only adds to a container, as `items.append(x)` does."""
    SELF_NAMED: Final = 1 << 23
    """Only its own body knows it by this name, as with a class expression."""


def members_of(constants: type) -> dict[str, int]:
    """The constants of one of the classes above, by their names in lower case."""
    return {name.lower(): value for name, value in vars(constants).items() if name.isupper()}


class ScopeRow(NamedTuple):
    start: int
    end: int
    parent: int
    kind: int
    flags: int
    body: int
    """Where its head ends. Parameters and inherited members are not visible before that."""
    owner: int
    """The binding that names it."""
    subject: int
    """The expression for the type that it extends."""
    result: int
    """The expression for its declared return type."""
    context: int
    """For a function literal, the call that it is passed to, or the type that it must have."""
    parameters: int
    """This and the rest are lists: two of bindings, then two of expressions."""
    type_parameters: int
    bases: int
    returns: int


class BindingRow(NamedTuple):
    start: int
    kind: int
    flags: int
    scope: int
    visible_from: int
    type: int
    value: int
    body: int
    """The scope that it names."""
    symbol: int
    """Its row in the file's outline."""


class NameTable(NamedTuple):
    words: list[str]
    package: str
    # One item for each expression. The occurrences come first, in source order.
    op: bytes
    start: Integers
    of: Integers
    operand: Integers
    # One item for each occurrence.
    role: bytes
    want: bytes
    call: Integers
    """The call whose callee it is."""
    lists: Integers
    """Each list is its length and then its items. The one at 0 is empty."""
    scopes: Integers
    """A ScopeRow each, in source order. The first is the file."""
    bindings: Integers
    """A BindingRow each, in source order."""
    binding_words: Integers
    extensions: dict[str, list[int]]
    """The scopes that extend a type, by the type's bare name."""
    symbol_spans: Integers
    """The start and the end of each row of the outline."""
    line_starts: Integers
    damaged: Integers
    """The start and the end of each stretch whose syntax is in doubt."""


def pack_names(table: NameTable) -> bytes:
    """Narrow integers save space instead of compression, which took a fifth of a query's time."""
    fields = [_narrowed(field) if isinstance(field, array) else field for field in table]
    codes = [field.typecode if isinstance(field, array) else "" for field in fields]
    return with_checksum(marshal.dumps((codes, fields), 4))  # It writes an array as its bytes.


def unpack_names(packed: bytes) -> NameTable:
    if (data := if_intact(packed)) is None:
        raise zlib.error("a table of names is damaged")
    columns = zip(*marshal.loads(data), strict=True)
    return NameTable._make(array(code, field) if code else field for code, field in columns)


def _narrowed(integers: Integers) -> Integers:
    try:
        return array("h", integers)
    except OverflowError:
        return integers
