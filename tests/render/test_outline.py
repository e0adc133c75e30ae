import re
from functools import partial

import pytest

from outline import Repo, outline_text
from outline.render.outline import render_outline
from outline.render.shares import share_budget
from outline.render.short_signatures import Brevity, abridged
from outline.render.show import render_show
from tests.support import write_files


def python_class(name, methods):
    return f"class {name}:\n" + "".join(
        f"    def m{n}(self):\n        pass\n" for n in range(methods)
    )


def render(source, max_bytes=16_000, language="python", **options):
    return render_outline(outline_text(source, language=language), max_bytes, **options)


def rows(text):
    return [line for line in text.splitlines() if re.match(r" *\d", line)]


def pages(source, max_bytes, language="python"):
    line = 1
    while True:
        text = render(source, max_bytes, language, from_line=line)
        yield text
        if not (more := re.search(r"continue with --from (\d+)", text)):
            return
        assert int(more[1]) > line
        line = int(more[1])


def test_overloads_fold_first():
    source = "".join(f"function f{n}(a: {t}): void;\n" for n in range(100) for t in "ABC")
    text = render(source, language="typescript")
    assert rows(text)[-1] == "298-300 function f99(a: A): void [3 overloads]"


def test_members_fold_so_that_the_whole_file_is_covered():
    text = render("".join(python_class(f"C{n}", 20) for n in range(30)))
    assert len(rows(text)) <= 200
    assert all(f"class C{n}\n" in text for n in range(30))
    assert "  2-41 m0, m1, m2," in text
    assert "continue with" not in text


def test_folded_members_can_be_listed():
    source = python_class("Huge", 5000)
    assert rows(render(source)) == ["1-10001 class Huge [5000 nested]"]
    assert "  2-3 def m0(self)" in rows(render(source, from_line=2))


@pytest.mark.parametrize("max_bytes", [16_000, 700])
def test_a_cut_outline_continues_to_the_end(max_bytes):
    source = "".join(f"def f{n}():\n    pass\n" for n in range(450))
    texts = list(pages(source, max_bytes))
    assert [row.split()[-1] for text in texts for row in rows(text)] == [
        f"f{n}()" for n in range(450)
    ]
    assert max(len(rows(text)) for text in texts) <= 200


def test_a_line_with_more_rows_than_fit_does_not_stop_the_continuation():
    source = "".join(f"function f{n}(){{}}" for n in range(300)) + "\nfunction last(){}\n"
    texts = list(pages(source, 16_000, "javascript"))
    assert "--json" in texts[0]
    assert rows(texts[-1]) == ["2 function last()"]


def test_a_long_row_keeps_its_mark_and_loses_type_arguments_first():
    source = f"def f({'a, ' * 60}):\n    def g(): pass\n"
    (row,) = rows(render(source, depth=0))
    assert (len(row), row[-12:]) == (120, "… [1 nested]")
    source = f"function f<{'T, ' * 50}>(x: T): Out<T> {{}}"
    assert rows(render(source, language="typescript")) == ["1 function f<…>(x: T): Out<T>"]


def test_a_namespace_around_the_whole_file_uses_no_level():
    source = "namespace A {\n  class B {\n    c() {}\n  }\n}\n"
    assert rows(render(source, language="typescript"))[-1] == "    3 c()"
    assert rows(render(source + "class D {}\n", language="typescript"))[1].endswith("[1 nested]")


def test_every_budget_is_kept(tmp_path):
    source = "".join(python_class(f"Größe{n}", n) for n in range(12)) + "clas X:\n"
    result = outline_text(source, language="python")
    root = str(write_files(tmp_path, {"a.py": source}))
    excerpts = Repo(root).show("a.py:Größe11", "a.py:m3", "a.py:1-90", "a.py:nil")
    renderers = [
        partial(render_outline, result),
        partial(render_show, excerpts),
        partial(share_budget, [partial(render_outline, result)] * 5, noun="path"),
    ]
    for renderer in renderers:
        whole = renderer(0)
        for budget in [*range(1, 300), *range(300, 4000, 37)]:
            text = renderer(budget)
            assert len(text.encode()) <= budget
            assert text == whole or budget < 10 or re.search(r"^\[.*\]$", text, re.MULTILINE)


def test_a_long_file_lists_runs_of_constants_by_name_unless_a_depth_is_given():
    source = "A = 1\nB = 2\nTABLE = [\n  1,\n  2,\n]\ndef f():\n" + "    pass\n" * 350
    assert rows(render(source)) == ["1-2 A, B", "3-6 TABLE", "7-357 def f()"]
    assert rows(render(source, depth=1))[:2] == ["1 A = 1", "2 B = 2"]


def test_a_long_file_folds_short_overloads_and_aliases_unless_a_depth_is_given():
    stubs = "".join(f"function f(a: {name}): void;\n" for name in "ABC")
    pair = "function g(a: A): void;\nfunction g(a) {}\n"
    source = f"type A = 1;\ntype B = 2;\n{pair}{stubs}function f(a) {{\n" + "  a();\n" * 350 + "}\n"
    assert rows(render(source, language="typescript")) == [
        "1-2 A, B",
        "3 function g(a: A): void",
        "4 function g(a)",
        "5-7 function f(a: A): void [3 overloads]",
        "8-359 function f(a)",
    ]
    assert len(rows(render(source, language="typescript", depth=1))) == 8


RUST_METHOD = (
    "    pub fn get{}<Q>(&self, key: &Q, or: Fallback<Q>) -> Option<&V> where Q: Hash {{\n"
)


def long_rust_file(body_lines):
    methods = "".join(
        RUST_METHOD.format(n) + "        step();\n" * body_lines + "    }\n" for n in range(120)
    )
    return f"impl<V: Clone> Map<V> {{\n{methods}}}\nimpl Drop for Map {{\n    fn drop() {{}}\n}}\n"


@pytest.mark.parametrize(
    ("body_lines", "first_method"),
    [
        (60, "pub fn get0<Q>(&self, key: &Q, or: Fallback<Q>) -> Option<&V> where Q: Hash"),
        (45, "pub fn get0(&self, key: &Q, or: Fallback<Q>) -> Option<&V>"),
        (34, "pub fn get0(&self, key, or) -> Option<&V>"),
        (24, "pub fn get0(&self, key, or)"),
        (15, "pub fn get0(…)"),
        (2, "get0, get1, get2"),
    ],
)
def test_a_long_file_loses_only_the_detail_that_it_must(body_lines, first_method):
    source = long_rust_file(body_lines)
    text = render(source, language="rust")
    assert rows(text)[1].split(maxsplit=1)[1].split(", get3")[0] == first_method
    assert len(text.encode()) <= len(source) / 10
    assert {"drop", *(f"get{n}" for n in range(120))} <= set(re.findall(r"\w+", text))
    assert ("--depth 1 has whole signatures" in text) == (body_lines < 60)
    assert ("impl Drop for Map { drop }" in text) == (body_lines < 60)
    assert "where Q: Hash" in render(source, language="rust", depth=1)


def test_a_shortened_outline_keeps_its_budget():
    result = outline_text(long_rust_file(20), language="rust")
    for budget in range(1, 4000, 97):
        assert len(render_outline(result, budget).encode()) <= budget


def test_an_outline_that_cannot_be_shortened_does_not_claim_to_be():
    source = "".join(f'it("title number {n}", () => {{\n  a();\n}});\n' for n in range(150))
    assert "shortened" not in render(source, language="typescript")


@pytest.mark.parametrize(
    ("language", "source", "brevity", "expected"),
    [
        ("rust", "fn f<'a, F: Fn() -> u8>(a: &'a u8, b: &'a F) -> u8 {}", 2, "fn f(a, b) -> u8"),
        ("rust", "pub(crate) fn f((a, b): (u8, u8)) {}", 2, "pub(crate) fn f((a, b))"),
        ("rust", "impl<T> From<Vec<T>> for Set<T> where T: Eq {}", 3, "impl From<Vec<T>> for Set"),
        ("ts", "function f(a = b < c, d: (e) => F = '),') {}", 2, "function f(a, d)"),
        ("ts", "function where(a: { b: 1 }, ...c: C[]) {}", 1, "function where(a: {…}, ...c: C[])"),
        ("ts", "const f = async <T>(a: T): R => {}", 2, "const f = async (a): R =>"),
        ("ts", "class A<T> extends B<T> {}", 3, "class A extends B"),
        ("ts", "type A<T> = B<T> | C", 3, "type A"),
    ],
)
def test_what_a_shortened_signature_keeps(language, source, brevity, expected):
    symbol = outline_text(source, language=language).symbols[0]
    assert abridged(symbol, Brevity(brevity)) == expected


def test_names_that_share_a_statement_are_each_listed():
    names = [f"name_number_{n}" for n in range(12)]
    source = f"const {{ {', '.join(names)} }} = make(\n" + "  1,\n" * 350 + ");\n"
    listed = re.findall(r"name_\w+", render(source, language="typescript"))
    assert listed == names
