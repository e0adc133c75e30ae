"""Which declarations count as changed, and how."""

import re
from collections import Counter

import pytest

from outline import Repo
from outline.syntax.parts import divide
from tests.support import CHECKOUT, git, make_repository, write_files

LONG = (
    "    total = sum(line.price * line.count for line in order.lines)\n"
    "    return round(total * (1 + order.zone.rate), 2)\n"
)
CART = "class Cart:\n    kind = 1\n\n    def add(self, item):\n        self.items.append(item)\n"
JAVA = "class A {\n  int f(int a) { return 1; }\n  int f(String a) { return 2; }\n}\n"
GO = "package a\n\ntype Job struct {\n\tID int\n\tName string\n}\n\nfunc (j Job) Run() { go1() }\n"
RUST = "struct A;\nimpl X for A {\n    fn f(&self) { 1 }\n}\nimpl Y for A {\n    fn f(&self) { 2 }\n}\n"  # noqa: E501
PROPERTY = (
    "class A:\n    @property\n    def x(self):\n        return 1\n\n"
    "    @x.setter\n    def x(self, value):\n        self.y = value\n"
)
F = "def f(a):\n    return a\n"

EDITS = {
    "body": ("a.py", F, "return a", "return -a", ["modified f body"]),
    "signature": ("a.py", F, "(a)", "(a, b)", ["modified f signature"]),
    "docstring": ("a.py", F, ":\n", ':\n    """Doc."""\n', ["modified f doc"]),
    "comment above": ("a.py", F, "def", "# Why.\ndef", ["modified f doc"]),
    "last comment": ("a.py", F, "return a", "return a  # Why.", ["modified f body"]),
    "decorator": ("a.py", F, "def", "@cache\ndef", ["modified f signature"]),
    "layout of a signature": ("a.py", F, "(a)", "(\n    a,\n)", ["modified f body"]),
    "shifted down": ("a.py", F, "def", "import os\n\n\ndef", []),
    "shifted right": ("a.py", F, F, "if X:\n    def f(a):\n        return a\n", []),
    "reordered": ("a.py", F + "def g():\n    pass\n", None, "def g():\n    pass\n" + F, []),
    "indentation": (
        "a.py", "def f(a):\n    def g(): pass\n    if a:\n        g()\n    a()\n",
        "    a()", "        a()", ["modified f body"],
    ),
    "value": ("a.py", "LIMIT = 3\n", "3", "4", ["modified LIMIT body"]),
    "type": ("a.py", "LIMIT: int = 3\n", "int", "float", ["modified LIMIT signature"]),
    "member": ("a.py", CART, "append", "insert", ["modified Cart.add body"]),
    "new member": ("a.py", CART, "= 1\n", "= 1\n\n    def z(self): ...\n", ["added Cart.z"]),
    "constructor of a renamed class": (
        "a.java", "class Old {\n  Old() {}\n  int f(int a) { return a + g(a); }\n}\n", "Old", "New",
        [f"renamed New{new} from a.java:Old{old}"
         for old, new in [("", ""), (".Old", ".New"), (".f", ".f")]],
    ),
    "base": ("a.py", CART, "Cart:", "Cart(Base):", ["modified Cart signature"]),
    "between members": ("a.py", CART, "= 1\n", "= 1\n    setup()\n", ["modified Cart body"]),
    "setter": ("a.py", PROPERTY, "self.y", "self.z", ["modified A.x body"]),
    "renamed": ("a.py", F, "f(", "g(", ["renamed g from a.py:f"]),
    "renamed and edited": (
        "a.py", f"def f(order):\n{LONG}", "f(order)", "g(order, day)",
        ["renamed g signature from a.py:f"],
    ),
    "replaced": ("a.py", F, F, "def g(a):\n    return a + 1\n", ["added g", "removed f"]),
    "renamed class": (
        "a.py", CART, "Cart", "Bag",
        ["renamed Bag from a.py:Cart", "renamed Bag.kind from a.py:Cart.kind",
         "renamed Bag.add from a.py:Cart.add"],
    ),
    "one overload": ("A.java", JAVA, "return 2", "return 3", ["modified A.f body"]),
    "new overload": ("A.java", JAVA, "A {\n", "A {\n  int f() { return 1; }\n", ["added A.f"]),
    "overload's type": ("A.java", JAVA, "int a", "long a", ["modified A.f signature"]),
    "first member": ("A.java", "class A {}\n", "{}", "{\n  void f() {}\n}", ["added A.f"]),
    "javadoc": ("A.java", JAVA, "  int f(S", "  /** Doc. */\n  int f(S", ["modified A.f doc"]),
    "variant": ("a.rs", "enum E { A, B }\n", "B", "B, C", ["added E.C"]),
    "one impl": ("a.rs", RUST, "{ 2 }", "{ 3 }", ["modified A.f body"]),
    "receiver": (
        "a.go", GO, "Job", "Task",
        ["renamed Task from a.go:Job", "renamed Task.ID from a.go:Job.ID",
         "renamed Task.Name from a.go:Job.Name", "renamed Task.Run from a.go:Job.Run"],
    ),
    "arrow": ("a.ts", "export const f = (a) => a;\n", "(a)", "(a, b)", ["modified f signature"]),
    "repaired": ("a.rb", 'class A\n  def f = puts "a"\nend\n', '"a"', '"b"', ["modified A.f body"]),
    "key": ("a.json", '{"a": {"b": 1}}', "1}", '2, "c": 3}', ["modified a.b body", "added a.c"]),
    "section": ("a.md", "# A\n\none\n\n## B\n\ntwo\n", "two", "2", ["modified A.B body"]),
}  # fmt: skip


def described(found):
    return [
        " ".join([each.change, each.qualified, *each.parts])
        + (f" from {each.old_path}:{each.old_qualified}" if each.change == "renamed" else "")
        for each in found.results
    ]


@pytest.mark.parametrize("case", EDITS)
def test_an_edit(case, tmp_path):
    path, text, old, new, expected = EDITS[case]
    make_repository(tmp_path, {path: text})
    write_files(tmp_path, {path: text.replace(old or text, new)})
    assert described(Repo(tmp_path).diff()) == expected


def test_a_move_is_seen_from_either_end(tmp_path):
    make_repository(tmp_path, {"a.py": f"{F}def price(order):\n{LONG}", "c.py": F})
    write_files(tmp_path, {"a.py": F, "b.py": f"def price(order):\n{LONG}", "c.py": "X = 1\n" + F})
    for path in ("a.py", "b.py"):
        assert described(Repo(tmp_path).diff(path=path)) == ["renamed price from a.py:price"]


def test_a_moved_file_keeps_a_declaration_that_was_rewritten(tmp_path):
    make_repository(tmp_path, {"a.py": CART + F})
    (tmp_path / "a.py").unlink()
    write_files(tmp_path, {"lib/b.py": CART + "def f(x, y):\n    raise Gone\n"})
    found = Repo(tmp_path).diff(path="a.py")
    assert described(found)[-1] == "renamed f signature body from a.py:f"
    assert found.notes == ("moved file: a.py -> lib/b.py",)


def test_namesakes_in_two_files_are_no_move(tmp_path):
    make_repository(tmp_path, {"a.py": f"def main(order):\n{LONG}"})
    write_files(tmp_path, {"a.py": "", "b.py": "def main():\n    serve()\n"})
    assert described(Repo(tmp_path).diff()) == ["removed main", "added main"]


def test_what_is_no_declaration_is_stated(tmp_path):
    files = {"a.py": F, "logo.png": b"\0\1\2" * 9, "a_pb2.py": F, "n.txt": "a", "bad.py": F}
    make_repository(tmp_path, files)
    write_files(tmp_path, {name: text * 2 for name, text in files.items()})
    write_files(tmp_path, {"a.py": "import os\n" + F, "bad.py": F + ") g(]\n"})
    write_files(tmp_path, {"node_modules/x/i.js": "function f() {}", "big.py": "#" * 17_000_000})
    (tmp_path / "link.py").symlink_to("a.py")
    notes = "\n".join(Repo(tmp_path).diff().notes)
    for note in (
        "changed outside any declaration: a.py:1",
        "binary: logo.png",
        "generated, so not compared: a_pb2.py",
        "with no outline: n.txt",
        "may be missing: bad.py",
        "vendored, so not compared: node_modules/x/i.js",
        "too large to compare: big.py",
        "changed link: link.py",
    ):
        assert note in notes
    assert described(Repo(tmp_path).diff(path="a_pb2.py")) == ["added f"]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.rstrip().encode(),
    ],
)
def test_how_a_file_is_saved_changes_no_declaration(save, tmp_path):
    make_repository(tmp_path, {"é a.py": CART + F})
    write_files(tmp_path, {"é a.py": save(CART + F)})
    assert described(Repo(tmp_path).diff()) == []
    write_files(tmp_path, {"é a.py": save(CART + F.replace("(a)", "(a, b)"))})
    assert described(Repo(tmp_path).diff()) == ["modified f signature"]


def test_files_that_git_converts_or_that_were_touched_are_no_change(tmp_path):
    make_repository(tmp_path, {"a.py": F, "logo.png": b"\0\1\2" * 9})
    git(tmp_path, "config", "core.autocrlf", "true")
    for name in ("a.py", "logo.png"):
        (tmp_path / name).unlink()
    write_files(tmp_path, {"a.py": F.replace("\n", "\r\n"), "logo.png": b"\0\1\2" * 9})
    found = Repo(tmp_path).diff()
    assert (found.results, found.notes) == ((), ())


def test_the_limit_keeps_what_may_break_other_code(tmp_path):
    make_repository(tmp_path, {"z.py": F})
    write_files(tmp_path, {"a.py": CART, "z.py": ""})
    found = Repo(tmp_path).diff(limit=1)
    assert described(found) == ["removed f"] and found.truncated
    assert "1 of 4 changes" in found.notes[-1]


def test_in_every_language_each_word_lies_in_some_part():
    """Else an edit to it would pass unseen."""
    samples = sorted(CHECKOUT.glob("tests/languages/*/sample.*"))
    samples = [path for path in samples if path.suffix != ".expected"]
    assert len(samples) > 30
    for path in samples:
        divided = divide(text := path.read_text("utf-8"), path.name)
        kept = [part for parts in divided.parts for part in parts]
        kept += [line for _, line in divided.outside]
        assert not Counter(re.findall(r"\w+", text)) - Counter(re.findall(r"\w+", " ".join(kept)))
