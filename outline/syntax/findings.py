"""What an engine finds, in byte offsets, before it is assembled into symbols."""

from typing import Literal

from outline.rows import Kind

Range = tuple[int, int]

CALLABLE_KINDS = frozenset({"function", "method", "constructor", "property", "test"})
DATA_KINDS = frozenset({"variable", "constant", "field"})
_LONGEST_SHOWN_VALUE = 40


class Found:
    """A declaration or, without a kind, a stretch of code whose variables are local.

    A stretch with the placement `member` is the opposite: its members are rows anywhere.
    """

    __slots__ = (
        "arity",
        "by_rules",
        "clean",
        "container",
        "doc",
        "end",
        "head_end",
        "kind",
        "later_names",
        "lead",
        "level",
        "merge",
        "name",
        "name_start",
        "owners",
        "placement",
        "registers",
        "start",
    )

    def __init__(
        self, kind: Kind | None, start: int, end: int, name: str = "", name_start: int = -1
    ) -> None:
        self.kind = kind
        self.start = start
        self.end = end
        self.name = name
        self.name_start = name_start
        self.head_end = end  # Where the signature ends.
        self.lead: tuple[Range, ...] = ()  # Keywords shared with siblings, as in `const (`.
        self.owners: tuple[str, ...] = ()
        self.doc: Range | None = None
        self.level: int | str | None = None  # A heading's rank, or the style that implies it.
        self.placement = "outer" if kind in DATA_KINDS else "any"
        # A handler is named after the call that registers it, and so declares no name.
        self.registers: Literal["route", "handler"] | None = None
        self.merge = False
        self.later_names: list[int] = []  # Where merged clauses repeat the name.
        self.arity: int | None = None
        self.container = False  # It is a row only if other rows lie inside it.
        self.clean = True  # No parse error lies inside it.
        self.by_rules = False  # Found by the line rules, not by the parser.

    def shift(self, offset: int) -> None:
        self.start += offset
        self.end += offset
        self.name_start += offset
        self.head_end += offset
        self.lead = tuple((start + offset, end + offset) for start, end in self.lead)
        if self.doc:
            self.doc = (self.doc[0] + offset, self.doc[1] + offset)


class Findings:
    __slots__ = ("attached", "comments", "found", "unread")

    def __init__(self) -> None:
        self.found: list[Found] = []
        self.comments: list[Range] = []
        self.attached: list[Range] = []  # Decorators and the like: in a span, not in a signature.
        self.unread: list[Range] = []  # Where declarations may be missing.

    def absorb(self, other: "Findings", offset: int = 0) -> None:
        """Add the findings of a text that lies at `offset` in this one."""
        for found in other.found if offset else ():
            found.shift(offset)
        self.found += other.found
        self.comments += [(start + offset, end + offset) for start, end in other.comments]
        self.attached += [(start + offset, end + offset) for start, end in other.attached]
        self.unread += [(start + offset, end + offset) for start, end in other.unread]


def is_shown_value(data: bytes, start: int, end: int) -> bool:
    """Whether a variable's value is short enough to be part of its signature."""
    return end - start <= _LONGEST_SHOWN_VALUE and data.find(b"\n", start, end) < 0


def name_text(data: bytes, start: int, end: int) -> str:
    """A name as written, on one line and without the quotes of a title or key."""
    name = data[start:end].decode("utf-8", "replace")
    if name.isidentifier():
        return name
    name = " ".join(map(str.strip, name.split("\n"))).strip()
    quoted = len(name) > 2 and name[0] in "\"'`" and name[0] == name[-1]
    if quoted and name[0] not in name[1:-1].replace("\\" + name[0], ""):
        return name[1:-1].replace("\\" + name[0], name[0])
    return name


def route_name(call: str) -> str:
    """`get /berths` becomes `GET /berths`."""
    method, space, path = call.partition(" ")
    return f"{method.upper()}{space}{path}"
