"""Uses that may reach a declaration when run, which `refs` must list at some certainty."""

import pytest

from outline import Repo
from tests.support import write_files

PYTHON = """\
from typing import Callable, Protocol
class A:
    def run(self): ...
class B:
    def run(self): ...
"""
GO = "package a\ntype A struct{}\nfunc (A) run() {}\ntype B struct{}\nfunc (B) run() {}\n"


def case(title, path, text):
    return pytest.param(path, text, id=title)


def known_fault(reason, path, text):
    return pytest.param(path, text, id=reason, marks=pytest.mark.xfail(strict=True, reason=reason))


CASES = [
    pytest.param(
        "a.py",
        f"{PYTHON}class P(Protocol):\n    def run(self): ...\ndef f(p: P):\n    p.run()  # here\n",
        id="a class fits a protocol without naming it",
    ),
    case(
        "a later assignment comes round in a loop",
        "a.py",
        f"{PYTHON}x = A()\nfor _ in 1, 2:\n    x.run()  # here\n    x = B()\n",
    ),
    case(
        "an inner function assigns the variable",
        "a.py",
        f"{PYTHON}def f():\n    x = A()\n    def g():\n        nonlocal x\n        x = B()\n"
        "    g()\n    x.run()  # here\n",
    ),
    case(
        "a list gains an element of another class",
        "a.py",
        f"{PYTHON}xs = [A()]\nxs.append(B())\nxs[1].run()  # here\n",
    ),
    case(
        "an attribute is assigned from outside its class",
        "a.py",
        f"{PYTHON}class H:\n    def __init__(self):\n        self.x = A()\n"
        "h = H()\nh.x = B()\nh.x.run()  # here\n",
    ),
    case(
        "hasattr widens a built-in type",
        "a.py",
        f"{PYTHON}def f(x: Callable):\n    if hasattr(x, 'run'):\n        x.run()  # here\n",
    ),
    known_fault(
        "a pattern's variable outlives its case",
        "U.java",
        "class A { void run() {} }\nclass B { void run() {} }\n"
        "class U { B x; void f(Object o) { switch (o) {\ncase A x: break;\n"
        "default: x.run(); // here\n} } }\n",
    ),
    known_fault(
        "a local type is declared further down",
        "a.go",
        f"{GO}func f() {{\n\tB{{}}.run() // here\n\ttype B struct{{ A }}\n}}\n",
    ),
]


@pytest.mark.parametrize(("path", "text"), CASES)
def test_the_marked_use_is_listed(path, text, tmp_path):
    with Repo(write_files(tmp_path, {path: text})) as repo:
        assert any(use.text.endswith("here") for use in repo.refs("B.run").results)


def test_an_outside_type_may_be_the_one_that_another_path_names(tmp_path):
    files = {
        "Cargo.toml": '[package]\nname = "a"\n[dependencies]\ninner = "1"\nfacade = "1"\n',
        "src/lib.rs": "trait Run { fn run(); }\nimpl Run for inner::Job {\nfn run() {} }\n"
        "fn f() { facade::Job::run(); facade::Other::run(); }\n",
    }
    with Repo(write_files(tmp_path, files)) as repo:
        uses = repo.refs("src/lib.rs:3").results
    assert [(use.column, use.certainty) for use in uses] == [(23, "possible")]


def test_a_class_that_lacks_a_method_of_a_protocol_does_not_fit_it(tmp_path):
    protocol = "class P(Protocol):\n    def run(self): ...\n    def stop(self): ...\n"
    text = f"{PYTHON}{protocol}def f(p: P):\n    p.run()\n"
    with Repo(write_files(tmp_path, {"a.py": text})) as repo:
        assert not repo.refs("B.run").results


CONSTRUCTED = "class B:\n    def __init__(self): ...\n"
CONSTRUCTIONS = [
    pytest.param(
        "a.py", f"{CONSTRUCTED}    def copy(self): self.__class__()  # here\n", id="__class__"
    ),
    case("type(self)", "a.py", f"{CONSTRUCTED}    def copy(self): type(self)()  # here\n"),
    known_fault("a variable holds the class", "a.py", f"{CONSTRUCTED}Old = B\nOld()  # here\n"),
    known_fault(
        "an implicit super()", "B.java", "class B {\nB() {} }\nclass C extends B { C() {} } // here"
    ),
    pytest.param("B.java", "enum B { X(1); // here\nB(int i) {}\n}", id="an enum constant"),
]


@pytest.mark.parametrize(("path", "text"), CONSTRUCTIONS)
def test_the_marked_line_calls_the_constructor_on_line_2(path, text, tmp_path):
    with Repo(write_files(tmp_path, {path: text})) as repo:
        assert any(use.text.endswith("here") for use in repo.refs(f"{path}:2").results)
