"""How test frameworks mark their tests, set-up code and fixtures."""

import re
from collections.abc import Iterator
from functools import cached_property

from outline.files.classes import classify
from outline.resolve.facts import FileFacts
from outline.resolve.graph import Node
from outline.resolve.project import Project
from outline.source import split_lines

_FUNCTIONS = ("function", "method")
_TEST_NAME = re.compile(r"(?i:test|should)")
_GO_TEST_NAME = re.compile(r"(?!TestMain$)(?:Test|Example|Fuzz)(?![a-z])")
_TEST_ANNOTATION = re.compile(
    r"""(?:@|\[|,\s*)(?:\w+(?:\.|::))*
    (?:(?:Parameterized|Repeated)?Test(?:Method|Case|Factory|Template)?|Fact|Theory
      |(?:rs|wasm_bindgen_)?test(?:_case)?|quickcheck)\b""",
    re.VERBOSE,
)
_SET_UP_NAME = re.compile(
    r"(?i:(?:async|do)?_?(?:set_?up|tear_?down)|(?:before|after)_?(?:each|all|class|test)?$)"
    r"|TestMain$|init$|pytest_"
)
_SET_UP_ANNOTATION = re.compile(r"[@\[](?:\w+\.)*(?:Before|After|SetUp|TearDown|TestInitialize)")
_PYTHON_TEST_FILE = re.compile(r"(?:^|/)(?:test[^/]*|[^/]*_tests?)\.py$")
_GO_TEST_FILE = re.compile(r"(?:(?!testdata/)[^/]+/)*[^_.][^/]*_test\.go")
_NO_TEST_CASE = re.compile(r"[a-z]+|ABC|Generic|Protocol|Exception|.*Mixin")
_NOT_COLLECTED = re.compile(r"^\s+__test__\s*=\s*False", re.MULTILINE)
_TEST_CALL = re.compile(
    r"(?<![.\w$])(?:it|test|specify)(?:\.(?:only|concurrent|each|for|skipIf|runIf)\b|\()"
)
_RUST_MACRO = re.compile(r"^( *)macro_rules! *(?P<name>\w+).*\n(?:\1\s.*\n|\n)*+", re.MULTILINE)
HELPER_FILE = re.compile(r"(?:^|/)(?:conftest|helpers?|utils?|setup\w*)\.\w+$", re.IGNORECASE)


def parent_of(node: Node) -> Node:
    """The row around a row, or else the top level of its file."""
    return Node(node.file, None if node.symbol is None else node.file.symbols.parent[node.symbol])


def outward(node: Node) -> Iterator[Node]:
    """A row, and then each row around it."""
    while node.symbol is not None:
        yield node
        node = parent_of(node)


def name_of(node: Node) -> str:
    return "" if node.symbol is None else node.file.symbols.name[node.symbol]


def kind_of(node: Node) -> str:
    return "file" if node.symbol is None else node.file.symbols.kind[node.symbol]


def rows_in(node: Node) -> list[Node]:
    """The rows inside a row or a file, at any depth."""
    file, parents = node.file, node.file.symbols.parent
    if node.symbol is None:
        return [Node(file, index) for index in range(len(parents))]
    inside = {node.symbol}
    for index in range(node.symbol + 1, len(parents)):
        if parents[index] not in inside:
            break
        inside.add(index)
    return [Node(file, index) for index in sorted(inside)[1:]]


def base_names(node: Node) -> list[str]:
    """The last word of each base of a type, as it is written."""
    file, bodies = node.file, [each.body for each in node.bindings if each.body]
    if not any(body.bases for body in bodies):
        return []
    head = file.occurrences_in(node.bindings[0].start, bodies[0].body)
    return [file.word(each) for each in head if each in file.base_names]


def is_python(file: FileFacts) -> bool:
    return file.language.name == "python"


def is_go(file: FileFacts) -> bool:
    return file.language.name == "go"


def may_be_test_case(node: Node) -> bool:
    """Whether a Python class may inherit from unittest's `TestCase`, as far as its file tells."""
    symbols, index = node.file.symbols, node.symbol or 0
    written = re.sub(r"\[.*?\]|\w+\s*=[^,]*", "", symbols.signature[index].partition("(")[2])
    earlier = {symbols.name[row]: row for row in range(index) if symbols.kind[row] == "class"}
    return not symbols.name[index].endswith("Mixin") and any(
        may_be_test_case(Node(node.file, earlier[base]))
        if base in earlier
        else not _NO_TEST_CASE.fullmatch(base.rpartition(".")[2])
        for base in re.findall(r"[\w.]+", written)
    )


class Conventions:
    """Serves one query."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._lines: dict[str, list[str]] = {}
        self._is_test: dict[Node, bool] = {}

    def text(self, node: Node) -> str:
        path, symbols = node.file.path, node.file.symbols
        if node.symbol is None:
            return self._project.text(path)
        if path not in self._lines:
            self._lines[path] = split_lines(self._project.text(path))
        lines = self._lines[path][symbols.start[node.symbol] - 1 : symbols.end[node.symbol]]
        return "\n".join(lines)

    def annotations(self, node: Node) -> str:
        """What stands before a function's name, such as its decorators."""
        text = self.text(node)
        named = re.search(rf"(?<![@\[:.\w]){re.escape(name_of(node))}\s*[(<\[]", text)
        return text[: named.start()] if named else ""

    def is_test(self, node: Node) -> bool:
        """Whether it is one test, and not a group of them."""
        if node not in self._is_test:
            self._is_test[node] = self._looks_like_a_test(node)
        return self._is_test[node]

    def _looks_like_a_test(self, node: Node) -> bool:
        file, name, kind = node.file, name_of(node), kind_of(node)
        if is_go(file):  # Its subtests share the function around them, so that is the test.
            is_named_so = kind in _FUNCTIONS and bool(_GO_TEST_NAME.match(name))
            return is_named_so and bool(_GO_TEST_FILE.fullmatch(file.path))
        if kind == "test":
            return not any(kind_of(row) == "test" for row in rows_in(node))
        if kind not in _FUNCTIONS:
            return False
        if any(kind_of(row) in (*_FUNCTIONS, "test") for row in outward(parent_of(node))):
            return False
        if is_python(file):
            is_collected = kind == "method" or bool(_PYTHON_TEST_FILE.search(file.path))
            is_named_so = name.startswith("test") and file.file_class == "test"
            return is_named_so and is_collected and not self.is_fixture(node)
        is_rust = file.language.name == "rust"
        if file.file_class == "test" and _TEST_NAME.match(name) and not is_rust:
            # Where tests carry a mark, a function without one is a helper, whatever its name.
            has_marks = "test" in file.symbols.kind or _TEST_ANNOTATION.search(
                self._project.text(file.path)
            )
            if not has_marks:
                return True
        return (file.file_class == "test" or is_rust) and bool(
            _TEST_ANNOTATION.search(self.annotations(node))
        )

    def test_around(self, node: Node) -> Node | None:
        """The test that a row is, or is a part of."""
        return next(filter(self.is_test, outward(node)), None)

    def tests_in(self, node: Node) -> list[Node]:
        return list(filter(self.is_test, rows_in(node)))

    def is_only_inherited(self, test: Node) -> bool:
        """Whether a test's class is a mixin or abstract, so that it runs only in subclasses."""
        holder = parent_of(test)
        if kind_of(holder) not in ("class", "interface") or holder.symbol is None:
            return False
        return not self.is_runnable_class(holder)

    def is_runnable_class(self, node: Node) -> bool:
        if not is_python(node.file):
            signature = node.file.symbols.signature[node.symbol or 0]
            return kind_of(node) == "class" and "abstract " not in signature
        # pytest runs nothing at all if it is given one test that it does not collect.
        is_collected = name_of(node).startswith("Test") or may_be_test_case(node)
        is_hidden = node.file.occurrences("__test__") and _NOT_COLLECTED.search(self.text(node))
        return is_collected and not is_hidden and bool(_PYTHON_TEST_FILE.search(node.file.path))

    def holds_unnamed_tests(self, node: Node) -> bool:
        """Whether a group, class, module or file has tests without rows, and so must run whole.

        Such a test has a computed title, is inherited, or is written by a macro.
        """
        file, kind = node.file, kind_of(node)
        if kind == "class" and file.file_class == "test":
            return self.is_runnable_class(node) and self._inherits_tests(node)
        is_script_test = file.language.family == "javascript" and file.file_class == "test"
        if file.language.name == "rust" and kind in ("module", "file"):
            start = self._rust_test_macro
        elif is_script_test and kind in ("test", "file"):
            start = _TEST_CALL
        else:
            return False
        if not start.search(text := self.text(node)):
            return False
        symbols, lines = file.symbols, split_lines(text)
        first = 1 if node.symbol is None else symbols.start[node.symbol]
        for row in rows_in(node):
            if kind_of(row) in ("test", "module", "macro"):
                for line in range(symbols.start[row.symbol or 0], symbols.end[row.symbol or 0] + 1):
                    lines[line - first] = ""
        return any(map(start.search, lines))

    def _inherits_tests(self, node: Node) -> bool:
        """Bases are found by their names, among the classes of test code."""
        project, classes, seen = self._project, [node], set[str]()
        for heir in classes:
            for name in set(base_names(heir)) - seen:
                seen.add(name)
                paths = project.declaring(name, node.file.language.family)
                files = (project.facts(path) for path in paths if classify(path) == "test")
                for file in filter(None, files):
                    rows = [Node(file, i) for i, own in enumerate(file.symbols.name) if own == name]
                    if any(map(self.tests_in, rows)):
                        return True
                    classes += rows
        return False

    @cached_property
    def _rust_test_macro(self) -> re.Pattern[str]:
        """Matches a call of a macro that declares a test."""
        texts = map(self._project.text, self._project.holding_any(["macro_rules"], "rust"))
        macros = (macro for text in texts for macro in _RUST_MACRO.finditer(text))
        names = {macro["name"] for macro in macros if _TEST_ANNOTATION.search(macro[0])}
        return re.compile(rf"^\s*(?:\w+::)*(?:{'|'.join([*names, 'proptest'])})!", re.MULTILINE)

    def is_set_up(self, node: Node) -> bool:
        """Whether the framework runs it around each test of its class, or of its file."""
        if node.file.file_class != "test" or kind_of(node) not in (*_FUNCTIONS, "constructor"):
            return False
        return bool(
            _SET_UP_NAME.match(name_of(node))
            or (not is_python(node.file) and _SET_UP_ANNOTATION.search(self.annotations(node)))
        )

    def is_fixture(self, node: Node) -> bool:
        file = node.file
        if not is_python(file) or kind_of(node) not in _FUNCTIONS or not node.bindings:
            return False
        decorators = file.occurrences_in(file.span_of(node.symbol or 0)[0], node.bindings[0].start)
        return any(file.word(each) in ("fixture", "yield_fixture") for each in decorators)

    def is_test_file(self, file: FileFacts) -> bool:
        """Whether a runner takes it. By its name alone it may hold tests of an unknown kind."""
        if is_python(file) and not _PYTHON_TEST_FILE.search(file.path):
            return False
        rows = [Node(file, None), *rows_in(Node(file, None))]
        if any(map(self.is_test, rows)) or any(map(self.holds_unnamed_tests, rows)):
            return True
        is_named_so = classify(file.path.rpartition("/")[2]) == "test"
        if is_python(file):  # A class may inherit all its tests.
            return any("Test" in name for name in file.symbols.name) and bool(file.heirs)
        return is_named_so and not is_go(file) and not HELPER_FILE.search(file.path)
