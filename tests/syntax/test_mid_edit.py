"""Edits in progress that reach beyond their own block."""

import pytest

import outline

CONFLICT = "<<<<<<< ours\n{}\n=======\n{}\n>>>>>>> theirs\n"


@pytest.mark.parametrize(
    ("language", "source", "last_row"),
    [
        ("python", 'def a():\n    x = """abc\n\ndef b():\n    """doc"""\n', ("b", 4, 5)),
        ("ts", "function a() {\n  f(`x\n}\nfunction b() {\n  return `y`\n}\n", ("b", 4, 6)),
        ("rust", 'fn a() {\n    f("x\n}\nfn b() {\n    g("y");\n}\n', ("b", 4, 6)),
        (
            "python",
            "class A:\n    def a(self):\n"
            + CONFLICT.format("        return 1", "        return 2")
            + "    def b(self): ...\n",
            ("A.b", 8, 8),
        ),
        (
            "ts",
            "class A {\n" + CONFLICT.format("  a(x) {", "  a(y) {") + "  }\n  b() {}\n}\n",
            ("A.b", 8, 8),
        ),
    ],
)
def test_later_declarations_survive(language, source, last_row):
    last = outline.outline_text(source, language=language).symbols[-1]
    assert (last.qualified, last.start, last.end) == last_row


def test_an_open_comment_is_no_silent_gap():
    result = outline.outline_text("func a() {}\n/* soon\nfunc b() {}\n", language="go")
    assert result.notes == ("could not parse lines 2-3; declarations there may be missing",)


def rows(source, language):
    result = outline.outline_text(source, language=language)
    return [f"{row.qualified} {row.start}-{row.end}" for row in result.symbols], result.notes


@pytest.mark.parametrize(
    ("language", "half_typed", "member"),
    [
        ("kotlin", "val x = ", "fun b() {}"),
        ("kotlin", "fun x():", "private val b = 2"),
        ("java", "private int x =", "public void b() {}"),
        ("java", "int x = (int) (1", "int b = 2;"),
        ("csharp", "public int x =>", "public int b { get; set; }"),
        ("csharp", "void x(string", "int b(int c) => c;"),
        ("swift", "static let x =", "func b() {}"),
        ("dart", "bool get x =>", "bool get b => true;"),
        ("cpp", "int x =", "void b() {}"),
        ("typescript", "x =", "private b() {}"),
    ],
)
def test_a_half_typed_member_leaves_the_next_one(language, half_typed, member):
    end = "};" if language == "cpp" else "}"
    found, _ = rows(f"class A {{\n    {half_typed}\n    {member}\n{end}\n", language)
    assert found == ["A 1-4", "A.x 2-2", "A.b 3-3"]


def test_a_keyword_alone_takes_no_name_from_below():
    assert rows("const\nfunction b() {}\n", "js")[0] == ["b 2-2"]


@pytest.mark.parametrize(("indent", "lines"), [(6, "lines 4-5"), (4, "line 5"), (0, "line 5")])
def test_a_bad_dedent_is_no_silent_gap(indent, lines):
    source = f"class A:\n    def a(self):\n        x = 1\n{' ' * indent}y = 2\n        return y\n"
    assert rows(source, "python")[1] == (
        f"could not parse {lines}; declarations there may be missing",
    )


def test_sound_indentation_gets_no_note():
    source = (
        "if a: x = 1\nx = 1; f(\n    2)\ndef g(): pass\n    # Deeper.\nif b:\n\ty = 1\n\tz = 2\n"
    )
    assert rows(source, "python")[1] == ()


@pytest.mark.parametrize(
    ("language", "source", "row"),
    [
        ("json", '[\n {\n  "a": "open\n  "b": {"c": 2},\n  "d": 1\n },\n {}\n]\n', "b.c 4-4"),
        ("yaml", "a:\n  b: [1,\n  c: {d: 1, e: \nf: 1\n", "a.c.d 3-3"),
        ("cpp", "namespace a {\nnamespace b {\nvoid f() {\n g(1,\n}\nint h;\n}}\n", "a.b.h 6-6"),
    ],
)
def test_what_shares_a_line_survives_an_error_nearby(language, source, row):
    assert row in rows(source, language)[0]


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("json", '{"a": {"b": 1}, "k": {"l": 1, '),
        ("cpp", "namespace a { namespace b { void f() { x = = ; } } }\n"),
    ],
)
def test_what_shares_a_line_with_an_error_is_no_silent_gap(language, source):
    assert "could not parse line 1;" in rows(source, language)[1][0]


def test_docstrings_around_an_error_stay():
    source = 'class A:\n    """One."""\n    def f(s):\n        """Two."""\n        x = = 1\n'
    symbols = outline.outline_text(source, language="python").symbols
    assert [row.doc for row in symbols] == ["One.", "Two."]
