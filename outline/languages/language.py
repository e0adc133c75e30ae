"""One language, as its `language.toml` describes it."""

import re
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from outline.errors import BrokenLanguage
from outline.rows import Kind

if TYPE_CHECKING:
    from outline.languages.name_rules import NameRules

Pattern = re.Pattern[bytes]


class Rule(NamedTuple):
    """A line rule. One without a kind makes no row: it only says what scope the block opens."""

    pattern: Pattern
    kind: Kind | None
    name: str | None
    inside: frozenset[str]
    body_scope: str | None
    level: int | None
    merge: bool


class Repair(NamedTuple):
    """Text to hide from the grammar."""

    pattern: Pattern
    groups: list[int]
    replacement: bytes
    attach: bool
    fill: bool


class Skim(NamedTuple):
    """Code that declares nothing: the parser is spared it, and `names` finds its references."""

    pattern: Pattern
    names: Pattern


class Leaves(NamedTuple):
    """Functions that the outline query need not enter: those that hold no keyword but their own."""

    node: str
    keywords: list[Pattern]
    comment: bytes
    body: Pattern | None
    """Its group `body` is the statements of a function, which an outline need not parse."""


class BlockStyle(NamedTuple):
    style: str
    prefix: Pattern | None
    joins_previous: Pattern | None
    joins_next: Pattern | None
    alone: Pattern | None
    callback: Pattern | None
    opens: bytes


class Language:
    """Settings are checked when the folder is found; patterns are compiled on first use."""

    def __init__(self, name: str, folder: str, settings: dict[str, Any]) -> None:
        self.name = name
        self.folder = folder
        self._settings = settings
        self.grammar: str | None = settings.get("grammar")
        self.is_code: bool = settings.get("code", True)
        self.is_notebook: bool = settings.get("notebook", False)
        self.queries: list[str] = settings.get("queries", [])
        self.references: list[str] = settings.get("references", [])
        self.import_words = [word.encode() for word in settings.get("import_words", ())]
        self.identifiers = frozenset[str](settings.get("identifiers", ["identifier"]))
        self.opaque = frozenset[str](settings.get("opaque", ()))
        self.attached_keywords = [word.encode() for word in settings.get("attached_keywords", ())]
        self.sigil: bytes = settings.get("sigil", "").encode()
        self.upper_case_constants: bool = settings.get("upper_case_constants", False)
        self.indented_bodies: bool = settings.get("indented_bodies", False)
        self.sql_routines: bool = settings.get("sql_routines", False)
        self.family: str = settings["names"]["family"]
        """Languages of one family can use each other's declarations."""
        self.has_rules = bool(settings.get("rules"))
        self.has_blocks = self.has_rules or "blocks" in settings

    @cached_property
    def names(self) -> "NameRules":
        from outline.languages.name_rules import NameRules

        return NameRules(**self._settings["names"])

    @cached_property
    def extra_queries(self) -> dict[str, Pattern]:
        """Query files that are compiled only if their pattern is found, and run only around it."""
        extras = self._settings.get("extra_queries", ())
        return {extra["query"]: self._compile(extra["pattern"]) for extra in extras}

    @cached_property
    def too_deep(self) -> Pattern | None:
        return self._optional(self._settings.get("too_deep"))

    @cached_property
    def conditionals(self) -> Pattern | None:
        return self._optional(self._settings.get("conditionals"))

    @cached_property
    def macros(self) -> Pattern | None:
        return self._optional(self._settings.get("macros"))

    @cached_property
    def skim(self) -> Skim | None:
        table = self._settings.get("skim", {})
        pattern = self._optional(table.get("pattern"))
        return Skim(pattern, self._compile(table.get("names", ""))) if pattern else None

    @cached_property
    def reference_pattern(self) -> Pattern | None:
        return self._optional(self._settings.get("reference_pattern"))

    @cached_property
    def interpolation(self) -> Pattern | None:
        return self._optional(self._settings.get("interpolation"))

    @cached_property
    def leaves(self) -> Leaves | None:
        if not (table := self._settings.get("leaves")):
            return None
        keywords = [self._compile(pattern) for pattern in table["keywords"]]
        comment, body = table.get("comment", "").encode(), self._optional(table.get("body"))
        return Leaves(table["node"], keywords, comment, body)

    @cached_property
    def preamble(self) -> Pattern | None:
        return self._optional(self._settings.get("blocks", {}).get("preamble"))

    @cached_property
    def lexer(self) -> Pattern | None:
        """Matches comments and strings. `lastgroup` starts with `comment` for a comment."""
        # With the marks last, each branch starts with a literal, and `re` can skip ahead to one.
        branches = [
            f"(?:{pattern})(?P<{key}{index}>)"
            for key in ("comments", "strings")
            for index, pattern in enumerate(self._settings.get(key, ()))
        ]
        return self._optional("|".join(branches))

    @cached_property
    def blocks(self) -> BlockStyle:
        table = self._settings.get("blocks", {})
        style = table.get("style", "braces")
        prefix, joins_previous, joins_next, alone, callback = (
            self._optional(table.get(key))
            for key in ("prefix", "joins_previous", "joins_next", "alone", "callback")
        )
        opens = table.get("opens", "{" if style == "braces" else "").encode()
        return BlockStyle(style, prefix, joins_previous, joins_next, alone, callback, opens)

    @cached_property
    def rules(self) -> list[Rule]:
        return [
            Rule(
                self._compile(rule["pattern"]),
                rule.get("kind"),
                rule.get("name"),
                frozenset(rule.get("inside", ())),
                rule.get("body_scope"),
                rule.get("level"),
                rule.get("merge", False),
            )
            for rule in self._settings.get("rules", ())
        ]

    @cached_property
    def unfinished(self) -> Pattern | None:
        """Its group `line` is a half-typed line that the grammar takes for part of the next."""
        return self._optional(self._settings.get("unfinished"))

    @cached_property
    def early_repairs(self) -> list[Repair]:
        """Applied before every parse, for what the grammar misreads without an error."""
        return self._repairs(always=True)

    @cached_property
    def late_repairs(self) -> list[Repair]:
        """Applied after a parse with errors."""
        return self._repairs(always=False)

    def fault(self, near: str, message: str) -> BrokenLanguage:
        """An error at the line of `language.toml` that holds `near`."""
        from outline.languages.manifest import Manifest

        manifest = Manifest(self.folder, is_built_in=True)
        manifest.read()
        return manifest.fault(near, message)

    def _repairs(self, *, always: bool) -> list[Repair]:
        return [
            Repair(
                pattern := self._compile(repair["pattern"]),
                _hidden_groups(pattern),
                repair.get("with", "").encode(),
                repair.get("attach", False),
                repair.get("fill", False),
            )
            for repair in self._settings.get("repairs", ())
            if repair.get("always", False) == always
        ]

    def _optional(self, pattern: str | None) -> Pattern | None:
        return self._compile(pattern) if pattern else None

    def _compile(self, pattern: str) -> Pattern:
        try:
            return re.compile(pattern.encode(), re.MULTILINE)
        except re.error as error:
            raise self.fault("strings", f"patterns do not combine: {error.msg}") from None


def _hidden_groups(pattern: Pattern) -> list[int]:
    """The groups whose names do not start with an underscore, or else the whole match."""
    spared = {number for name, number in pattern.groupindex.items() if name.startswith("_")}
    return [number for number in range(1, pattern.groups + 1) if number not in spared] or [0]
