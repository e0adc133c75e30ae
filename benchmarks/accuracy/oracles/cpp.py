"""C++'s declarations, according to libclang.

Lines that the preprocessor skips, and declarations that a macro writes, are opaque.
"""

import ctypes
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from clang import cindex
from clang.cindex import Cursor, TranslationUnit
from clang.cindex import CursorKind as K

_KINDS = {
    K.NAMESPACE: "module",
    K.CLASS_DECL: "class",
    K.CLASS_TEMPLATE: "class",
    K.CLASS_TEMPLATE_PARTIAL_SPECIALIZATION: "class",
    K.STRUCT_DECL: "struct",
    K.UNION_DECL: "struct",
    K.ENUM_DECL: "enum",
    K.ENUM_CONSTANT_DECL: "variant",
    K.TYPEDEF_DECL: "type",
    K.TYPE_ALIAS_DECL: "type",
    K.TYPE_ALIAS_TEMPLATE_DECL: "type",
    K.FUNCTION_DECL: "function",
    K.FUNCTION_TEMPLATE: "function",
    K.CXX_METHOD: "method",
    K.CONVERSION_FUNCTION: "method",
    K.DESTRUCTOR: "method",
    K.CONSTRUCTOR: "constructor",
    K.FIELD_DECL: "field",
    K.VAR_DECL: "variable",
    K.MACRO_DEFINITION: "macro",
}
_TYPES = ("class", "struct", "enum")
_ATTRIBUTE = re.compile(rb"\s*(\[\[.*\]\]|[A-Z_]*ATTRIBUTE[A-Z_]*)\s*")
_OPERATOR = re.compile(rb"operator\b\s*(\(\s*\)|[^(]+)")


class _Ranges(ctypes.Structure):
    _fields_ = (("count", ctypes.c_uint), ("ranges", ctypes.POINTER(cindex.SourceRange)))


class Printer:
    def __init__(self, path: str) -> None:
        self.text = Path(path).read_bytes()
        self.lines = self.text.split(b"\n")
        self.macro_calls: set[int] = set()
        self.seen: set[int] = set()

    def visit(self, cursor: Cursor, parent: Cursor) -> None:
        try:
            cursor_kind = cursor.kind
        except ValueError:  # The Python bindings know fewer attributes than the library.
            return
        if cursor_kind == K.MACRO_INSTANTIATION:
            self.macro_calls.add(cursor.location.offset)
        elif cursor_kind in _KINDS:
            if cursor.hash in self.seen:
                return
            self.seen.add(cursor.hash)
            self.emit(cursor, parent)
        for child in cursor.get_children():
            self.visit(child, cursor)

    def emit(self, cursor: Cursor, parent: Cursor) -> None:
        kind = _KINDS[cursor.kind]
        if parent.kind == K.TYPE_ALIAS_TEMPLATE_DECL or (kind == "variable" and is_local(cursor)):
            return
        starts, ends = [self.first_line(cursor, kind)], [self.last_line(cursor, kind)]
        if kind in ("field", "variable") and self.shares_statement(cursor):
            starts.append(cursor.location.line)
            ends.append(cursor.extent.end.line)
        name = self.name(cursor)
        if cursor.location.offset in self.macro_calls:
            # A test's body follows the macro call, and is plain to see.
            status, name, ends = "opaque", "*", [cursor.extent.end.line]
            if kind in ("function", "method") and cursor.is_definition():
                status = "optional"
        elif name == "*" or self.is_optional(cursor, parent, kind):
            status = "optional"
        else:
            status = "required"
        print(status, kind, ",".join(map(str, starts)), ",".join(map(str, ends)), name)

    def name(self, cursor: Cursor) -> str:
        if written := _OPERATOR.match(self.text, cursor.location.offset):
            return " ".join(written[0].decode().split())
        return cursor.spelling.partition("<")[0] or "*"

    def first_line(self, cursor: Cursor, kind: str) -> int:
        """An extent leaves out attributes, and macros for them that expand to nothing."""
        line = cursor.extent.start.line
        while kind != "macro" and line > 1 and _ATTRIBUTE.fullmatch(self.lines[line - 2]):
            line -= 1
        return line

    def last_line(self, cursor: Cursor, kind: str) -> int:
        """An extent stops before the semicolon, and before macros that expand to nothing."""
        end = cursor.extent.end
        has_body = self.text[end.offset - 1 : end.offset] == b"}"
        if kind in ("macro", "variant") or (has_body and kind not in ("field", "variable")):
            return end.line
        return end.line + self.text.count(b"\n", end.offset, self.text.find(b";", end.offset))

    def shares_statement(self, cursor: Cursor) -> bool:
        before, after = self.text[: cursor.location.offset], self.text[cursor.extent.end.offset :]
        return before.rstrip(b" \t\n*&").endswith(b",") or after.lstrip().startswith(b",")

    def is_optional(self, cursor: Cursor, parent: Cursor, kind: str) -> bool:
        """Forward declarations, friends, local prototypes and include guards."""
        if kind == "macro":
            guard = rf"#ifndef {cursor.spelling}\b.*\n#define {cursor.spelling}\s*(//.*)?\n"
            return bool(re.search(guard.encode(), self.text))
        may_be_elsewhere = kind in _TYPES or parent.kind in (K.FRIEND_DECL, K.DECL_STMT)
        return may_be_elsewhere and not cursor.is_definition()


def is_local(cursor: Cursor) -> bool:
    owner = cursor.semantic_parent
    return owner is None or _KINDS.get(owner.kind) in ("function", "method", "constructor")


def skipped_ranges(unit: TranslationUnit, path: str) -> Iterator[cindex.SourceRange]:
    function = cindex.conf.lib.clang_getSkippedRanges
    function.argtypes, function.restype = (TranslationUnit, cindex.File), ctypes.POINTER(_Ranges)
    skipped = function(unit, unit.get_file(path)).contents
    return (skipped.ranges[index] for index in range(skipped.count))


def describe(path: str, flags: list[str]) -> None:
    options = TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD
    unit = cindex.Index.create().parse(path, flags, options=options)
    if any(problem.severity >= cindex.Diagnostic.Error for problem in unit.diagnostics):
        print("rejected")
        return
    for skipped in skipped_ranges(unit, path):
        print("opaque macro", skipped.start.line, skipped.end.line, "*")
    printer = Printer(path)
    # Macro calls come first among a unit's children.
    for cursor in unit.cursor.get_children():
        if cursor.location.file and Path(cursor.location.file.name) == Path(path):
            printer.visit(cursor, unit.cursor)


if __name__ == "__main__":
    folders = [
        folder for include in Path().glob("*/include") for folder in (include, include.parent)
    ]
    flags = ["-xc++", "-std=c++17", "-w", "-I.", *(f"-I{folder}" for folder in folders)]
    for source in sys.stdin.read().splitlines():
        print("file", source)
        describe(source, flags)
