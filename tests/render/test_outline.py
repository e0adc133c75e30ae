import re
from functools import partial

import pytest

from outline import Repo, outline_text
from outline.render.outline import render_outline
from outline.render.shares import share_budget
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
