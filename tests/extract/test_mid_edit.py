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
