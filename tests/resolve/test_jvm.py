"""What `refs` lists for Java, Kotlin and Scala where it is more than what a name means."""

import pytest

from outline import Repo
from tests.support import write_files


@pytest.fixture
def uses(tmp_path):
    def listed(files, target):
        with Repo(write_files(tmp_path, files)) as repo:
            return {f"{u.path}:{u.line}": u.certainty for u in repo.refs(target).results}

    return listed


def test_a_constructor_is_called_by_new_this_and_super(uses):
    source = """class Base {
        Base(int a) {}
        Base() { this(1); }
        static Base f() { return new Base(2); }
        static Base g() { return new Base(); }
    }"""
    files = {"Base.java": source, "A.java": "class A extends Base {\n A() { super(3); }\n}"}
    expected = dict.fromkeys(["A.java:2", "Base.java:3", "Base.java:4"], "certain")
    assert uses(files, "Base.java:2") == expected


def test_an_enum_constant_calls_its_constructor(uses):
    assert uses({"E.java": "enum E {\n A(1);\n E(int a) {}\n}"}, "E.java:3") == {
        "E.java:2": "certain"
    }


def test_a_call_that_no_longer_fits_its_method_is_still_listed(uses):
    source = "class A {\n void f(int a, int b) {}\n void g() { f(1); }\n}"
    assert uses({"A.java": source}, "A.f") == {"A.java:3": "certain"}


def test_a_use_in_an_unfinished_method_is_still_listed(uses):
    files = {
        "A.java": "class A {\n void run() {}\n}",
        "B.java": "class B {\n void g(A a) {\n if (a. {\n a.run();\n void h() {}\n}",
    }
    assert "B.java:4" in uses(files, "A.run")


def test_an_actual_member_has_the_uses_of_the_expected_one(uses):
    files = {
        "common/A.kt": "expect class A {\n fun run()\n}\nfun f(a: A) = a.run()\n",
        "jvm/A.kt": "actual class A {\n actual fun run() {}\n}\n",
    }
    assert uses(files, "jvm/A.kt:2") == {"common/A.kt:4": "certain"}


@pytest.mark.parametrize(
    "wrapper",
    ["implicit class Rich(s: String) {\n def slug = s }", "extension (s: String)\n  def slug = s"],
)
def test_what_scala_adds_to_an_outside_type_is_possible(uses, wrapper):
    files = {"A.scala": f"{wrapper}\n", "B.scala": 'object B { val b = "a".slug }\n'}
    assert uses(files, "A.scala:2") == {"B.scala:1": "possible"}
