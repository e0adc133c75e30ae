"""Reading and checking a `language.toml`."""

import os
import re
import tomllib
from typing import Any

from outline.errors import BrokenLanguage, OutlineError
from outline.languages.fragments import expand
from outline.languages.name_rules import table_shape
from outline.rows import KINDS
from outline.source import read_source

Table = dict[str, Any]

# A value's shape: a type, a pattern, a tuple of choices, a list of one shape, or a table.
_RULE = {
    "pattern": re.Pattern,
    "kind": KINDS,
    "name": str,
    "inside": [str],
    "body_scope": str,
    "level": int,
    "merge": bool,
}
_REPAIR = {
    "pattern": re.Pattern,
    **dict.fromkeys(("example", "with"), str),
    **dict.fromkeys(("fill", "always", "attach"), bool),
}
_BLOCKS = {
    "style": ("braces", "indent", "lines"),
    "opens": str,
    "preamble": re.Pattern,
    **dict.fromkeys(("prefix", "joins_previous", "joins_next", "alone", "callback"), re.Pattern),
}
_MANIFEST = {
    **dict.fromkeys(("extends", "grammar", "sigil"), str),
    **dict.fromkeys(("code", "notebook", "upper_case_constants", "indented_bodies"), bool),
    "sql_routines": bool,
    **dict.fromkeys(("too_deep", "conditionals", "macros", "unfinished"), re.Pattern),
    **{key: [str] for key in ("suffixes", "filenames", "shebangs", "aliases")},
    **{key: [str] for key in ("queries", "references", "identifiers", "opaque")},
    **{key: [str] for key in ("attached_keywords", "import_words")},
    **dict.fromkeys(("reference_pattern", "interpolation"), re.Pattern),
    "fragments": dict,
    "comments": [re.Pattern],
    "strings": [re.Pattern],
    "claims": [{"suffix": str, "pattern": re.Pattern}],
    "extra_queries": [{"query": str, "pattern": re.Pattern}],
    "skim": {"pattern": re.Pattern, "names": re.Pattern},
    "leaves": {"node": str, "keywords": [re.Pattern], "comment": str, "body": re.Pattern},
    "blocks": _BLOCKS,
    "names": {"extends": str, **table_shape()},
    "rules": [_RULE],
    "repairs": [_REPAIR],
}
# Earlier spellings that plug-ins may still use, by the table that holds them.
_OLD_KEYS = {
    "blocks": {"continues": "joins_previous", "continued": "joins_next"},
    "rules": {"scope": "body_scope"},
}
_REQUIRED = ("pattern", "suffix", "query", "node", "keywords")
_NOT_INHERITED = ("suffixes", "filenames", "shebangs", "aliases", "claims")
_DEFAULT_QUERIES = {"queries": "outline.scm", "references": "references.scm"}


class Manifest:
    """The file of one folder. Its methods raise BrokenLanguage."""

    def __init__(self, folder: str, *, is_built_in: bool) -> None:
        self._is_built_in = is_built_in
        self.folder = folder
        self.path = os.path.join(folder, "language.toml")
        self.text = ""

    def read(self) -> Table:
        try:
            self.text = read_source(self.path).text
            table = tomllib.loads(self.text)
        except OutlineError as error:
            raise BrokenLanguage(str(error)) from None
        except tomllib.TOMLDecodeError as error:
            place = re.search(r"at line (\d+)", str(error))
            line = place[1] if place else self.text.rstrip().count("\n") + 1
            raise BrokenLanguage(f"{self.path}:{line}: {error}") from None
        if not self._is_built_in:  # The tests check those, which saves time here.
            self._check_all(table)
        return table

    def _check_all(self, table: Table) -> None:
        self._check("language.toml", table, _MANIFEST)
        for name, fragment in table.get("fragments", {}).items():
            self._check(name, fragment, str)
        for suffix in table.get("suffixes", ()):
            if not suffix.startswith("."):
                raise self.fault("suffixes", f"the suffix {suffix!r} must start with a dot")

    def complete(self, table: Table, base: Table, folders: dict[str, str]) -> Table:
        """`table` over what it inherits from `base`, with its queries as absolute paths.

        Its patterns come back with their fragments written out.
        """
        fragments = base.get("fragments", {}) | table.get("fragments", {})
        written, table = table, self._expand(table, _MANIFEST, fragments) | {"fragments": fragments}
        for source, rule in zip(written.get("rules", ()), table.get("rules", ()), strict=True):
            if "kind" in rule and not re.search(r"\(\?P<names?>", rule["pattern"]):
                message = "a rule with a kind needs a (?P<name>...) group"
                raise self.fault(source["pattern"], message)
        merged: Table = {
            key: value for key, value in base.items() if key not in _NOT_INHERITED
        } | table
        for key in ("rules", "repairs"):
            merged[key] = [*table.get(key, ()), *base.get(key, ())]
        if "blocks" in merged:
            merged["blocks"] = base.get("blocks", {}) | table.get("blocks", {})
        for key, default in _DEFAULT_QUERIES.items():
            if key in table:
                merged[key] = [self._query_path(name, folders) for name in table[key]]
            elif os.path.isfile(own := os.path.join(self.folder, default)):
                merged[key] = [own, *base.get(key, ())]
        if "extra_queries" in table:
            merged["extra_queries"] = [
                extra | {"query": self._query_path(extra["query"], folders)}
                for extra in table["extra_queries"]
            ]
        elif merged.get("grammar") != base.get("grammar"):
            merged.pop("extra_queries", None)  # They may name nodes that this grammar lacks.
        if "leaves" not in table and merged.get("queries") != base.get("queries"):
            merged.pop("leaves", None)  # Other queries may find more in a function.
        if "import_words" not in table and merged.get("references") != base.get("references"):
            merged.pop("import_words", None)
        if "grammar" in merged and not merged.get("queries"):
            raise self.fault("grammar", "a grammar needs an outline.scm beside this file")
        if "grammar" not in merged and not merged["rules"]:
            raise self.fault("", "a language needs a grammar or [[rules]]")
        return merged

    def complete_names(self, table: Table, base: Table, folders: dict[str, str]) -> Table:
        """The `[names]` table over that of `base`, with its files as absolute paths."""
        own = dict(table.get("names", {}))
        inherited = {"family": os.path.basename(self.folder).lower(), **base.get("names", {})}
        if own.pop("extends", None):  # That language has another grammar.
            inherited.pop("queries", None)
        if "queries" in own:
            own["queries"] = [self._query_path(name, folders) for name in own["queries"]]
        elif os.path.isfile(default := os.path.join(self.folder, "names.scm")):
            own["queries"] = [default, *inherited.get("queries", ())]
        elif "grammar" in table:
            inherited.pop("queries", None)
        if "prelude" in own:
            own["prelude"] = self._query_path(own["prelude"], folders)
        return inherited | own

    def fault(self, near: str, message: str) -> BrokenLanguage:
        """An error at the line that holds `near`, outside comments."""
        spellings = (near.strip().split("\n")[0], near.replace("\\", "\\\\"))
        lines = (
            number
            for number, line in enumerate(self.text.split("\n"), 1)
            if not line.startswith("#") and any(spelling in line for spelling in spellings)
        )
        return BrokenLanguage(f"{self.path}:{next(lines, 1)}: {message}")

    def _query_path(self, name: str, folders: dict[str, str]) -> str:
        language, _, file = name.rpartition("/")
        path = os.path.join(folders.get(language, os.path.join(self.folder, language)), file)
        if not os.path.isfile(path):
            raise self.fault(name, f"there is no query file {path}")
        return path

    def _expand(self, value: Any, shape: Any, fragments: dict[str, str]) -> Any:
        """`value` with the fragments of every pattern in it written out."""
        if isinstance(shape, dict):
            return {key: self._expand(item, shape[key], fragments) for key, item in value.items()}
        if isinstance(shape, list):
            return [self._expand(item, shape[0], fragments) for item in value]
        if shape is not re.Pattern:
            return value
        try:
            pattern = expand(value, fragments)
            if not self._is_built_in:
                re.compile(pattern.encode())
        except re.error as error:
            raise self.fault(value, f"bad regular expression: {error}") from None
        return pattern

    def _rename_old_keys(self, key: str, table: Table, shape: Table) -> None:
        for old, new in _OLD_KEYS.get(key, {}).items():
            if old in table:
                if new in table:
                    raise self.fault(f"{new} ", f"{old} is the old name of {new}; keep only {new}")
                self._check(old, table[old], shape[new])
                table[new] = table.pop(old)

    def _check(self, key: str, value: Any, shape: Any) -> None:
        if isinstance(shape, dict):
            self._check(key, value, dict)
            self._rename_old_keys(key, value, shape)
            for inner, item in value.items():
                if inner not in shape:
                    raise self.fault(inner, f"unknown key {inner!r}; known: {', '.join(shape)}")
                self._check(inner, item, shape[inner])
            for inner in _REQUIRED:
                if inner in shape and inner not in value:
                    raise self.fault(key, f"each of [[{key}]] needs a {inner}")
        elif isinstance(shape, list):
            self._check(key, value, list)
            for item in value:
                self._check(key, item, shape[0])
        elif isinstance(shape, tuple):
            if value not in shape:
                raise self.fault(str(value), f"{key} must be one of: {', '.join(shape)}")
        elif shape is re.Pattern:
            self._check(key, value, str)
        elif not isinstance(value, shape):
            raise self.fault(key, f"{key} must be a {shape.__name__}, not {value!r}")
