"""Which uses a change left behind."""

import pytest

from outline import Repo
from outline.changes import past_project
from outline.render.diff import render_diff
from tests.support import git, make_repository, write_files

TAX = "def rate(zone):\n    return RATES[zone]\n\n\ndef old():\n    return 0\n"
WITHOUT_OLD = TAX.partition("\n\n")[0] + "\n"
SHAPES = (
    "class Shape:\n    def area(self):\n        return self.width * self.height\n\n\n"
    "class Disc(Shape):\n    def area(self):\n        return 3\n\n\n"
    "class Field:\n    def area(self):\n        return 4\n"
)
AREAS = (
    "from shapes import Field, Shape\n\nShape().area()\nField().area()\n\n\n"
    "def any_of(thing):\n    thing.area()\n"
)


def left_behind(root, name, *revision, **options):
    found = Repo(root).diff(*revision, **options)
    (change,) = [each for each in found.results if each.old_qualified == name]
    places = (
        f"{use.path}:{use.line} {'override' if use.override else use.certainty}"
        for use in change.uses
        if not use.changed
    )
    return list(dict.fromkeys(places))


@pytest.fixture(params=["indexed", "scanned"])
def change(request, tmp_path):
    """Commits some files, and then writes others. None removes one."""

    def apply(before, after):
        make_repository(tmp_path, before)
        write_files(tmp_path, {path: text for path, text in after.items() if text is not None})
        for path in (path for path, text in after.items() if text is None):
            (tmp_path / path).unlink()
        if request.param == "indexed":
            Repo(tmp_path).index()
        return tmp_path

    return apply


def test_a_call_is_updated_on_any_of_its_lines(change):
    calls = "from tax import rate\nrate(1)\nrate(\n    2,\n)\nrate(\n    3,\n)\nrate(4)\n"
    updated = "\n" + calls.replace("(1)", "(1, 9)").replace("    2,\n", "    2,\n    9,\n")
    root = change(
        {"tax.py": TAX, "b.py": calls, "c.py": "def rate(): ...\nrate()\n"},
        {"tax.py": TAX.replace("(zone)", "(zone, year)"), "b.py": updated},
    )
    assert left_behind(root, "rate") == ["b.py:8 certain", "b.py:11 certain"]


def test_a_removed_name_is_still_used_only_where_it_was_meant(change):
    users = {
        "a.py": "from tax import old as before\nbefore()\n",
        "b.py": "import tax\ntax.old()\n",
        "c.py": "from other import old\nold()\n",
        "d.py": "from tax import old\nold()\n",
        "e.py": "from tax import old\nold(1)\n",
        "f.py": "def f(old):\n    old()\n",
        "other.py": "def old(): ...\n",
    }
    edits = {
        "tax.py": WITHOUT_OLD,
        "d.py": "from requests import old\nold()\n",
        "e.py": "from tax import old, rate\nold(2)\n",
        "new.py": "import tax\ntax.old()\n",
    }
    assert left_behind(change({"tax.py": TAX, **users}, edits), "old") == [
        *(f"{place} certain" for place in ("a.py:1", "a.py:2", "b.py:2", "e.py:1", "e.py:2")),
        "new.py:2 possible",
    ]


def test_a_removed_module(change):
    root = change({"tax.py": TAX, "b.py": "from tax import old\nold()\n"}, {"tax.py": None})
    assert left_behind(root, "old") == ["b.py:1 certain", "b.py:2 certain"]


def test_a_move_breaks_only_the_imports_that_lead_nowhere(change):
    user = "from tax import rate\nrate(1)\n"
    before = {"tax.py": TAX, "a.py": user, "b.py": user}
    after = {
        "tax.py": TAX.partition("\n\n\n")[2],
        "zones.py": WITHOUT_OLD,
        "a.py": user.replace("tax", "zones"),
    }
    root = change(before, after)
    assert left_behind(root, "rate") == ["b.py:1 certain", "b.py:2 certain"]
    write_files(root, {"tax.py": "from zones import rate\n" + after["tax.py"]})
    assert left_behind(root, "rate") == []


@pytest.mark.parametrize("edit", ["area(self, unit)", "surface(self)"])
def test_a_method_leaves_calls_and_overrides_behind(change, edit):
    root = change(
        {"shapes.py": SHAPES, "use.py": AREAS},
        {"shapes.py": SHAPES.replace("area(self)", edit, 1)},
    )
    assert left_behind(root, "Shape.area") == [
        "shapes.py:7 override",
        "use.py:3 certain",
        "use.py:8 possible",
    ]
    write_files(root, {"shapes.py": SHAPES.replace("area(self)", edit, 2)})
    assert "shapes.py:7 override" not in left_behind(root, "Shape.area")


def test_a_removed_override_leaves_its_calls_to_the_base(change):
    without = SHAPES.replace("def area(self):\n        return 3", "pass")
    user = "from shapes import Disc\nDisc().area()\n"
    root = change({"shapes.py": SHAPES, "use.py": user}, {"shapes.py": without})
    assert left_behind(root, "Disc.area") == []


def test_a_constructor_is_used_by_its_class_name(change):
    text = "class A:\n    def __init__(self):\n        pass\n\nA()\n"
    root = change({"a.py": text}, {"a.py": text.replace("(self)", "(self, x)")})
    assert left_behind(root, "A.__init__") == ["a.py:5 certain"]


def test_a_language_without_a_resolver_answers_by_name(change):
    root = change({"a.sh": "greet() {\n  echo hi\n}\n", "b.sh": "greet\n"}, {"a.sh": "\n"})
    assert left_behind(root, "greet") == ["b.sh:1 possible"]


def test_uses_are_those_at_the_end_of_the_range(change):
    user = "import tax\ntax.rate(1)\ntax.old()\n"
    root = change({"tax.py": TAX, "b.py": user}, {"tax.py": WITHOUT_OLD.replace("(zone)", "()")})
    git(root, "add", "--all")
    write_files(root, {"b.py": "\n\nimport tax\ntax.rate()\n", "later.py": user})
    assert left_behind(root, "rate", staged=True) == ["b.py:2 certain"]
    git(root, "commit", "--message=Change")
    (root / "tax.py").unlink()
    assert left_behind(root, "rate", "HEAD~..HEAD") == ["b.py:2 certain"]
    assert left_behind(root, "old", "HEAD~..HEAD") == ["b.py:3 certain"]
    assert "those of HEAD, not of the work tree" in Repo(root).diff("HEAD~..HEAD").notes[-1]


def test_calls_and_overrides_that_no_longer_fit_an_overload(change):
    base = (
        "package p;\nclass A {\n  int f(int a) { return 1; }\n  int f(String a) { return 2; }\n"
        "  int g(int a) { return a; }\n}\n"
    )
    heir = (
        "package p;\nclass B extends A {\n  int g(int a) { return 0; }\n  void t(A a) {\n"
        '    a.f(1);\n    a.f("s");\n    a.g(2);\n  }\n}\n'
    )
    edited = base.replace("  int f(int a) { return 1; }\n", "").replace("g(int", "g(int b, int")
    root = change({"p/A.java": base, "p/B.java": heir}, {"p/A.java": edited})
    assert left_behind(root, "A.f") == ["p/B.java:5 certain"]
    assert left_behind(root, "A.g") == ["p/B.java:3 override", "p/B.java:7 certain"]


@pytest.mark.parametrize(
    "before, after, can_break",
    [
        ("class Tax", "public class Tax implements Cloneable", False),
        ("class Tax implements Runnable", "class Tax implements Runnable, Cloneable", False),
        ("class Tax", "class Tax<T>", True),
        ("public class Tax", "class Tax", True),
        ("class Tax implements Cloneable", "class Tax", True),
    ],
)
def test_offering_more_leaves_no_use_behind(tmp_path, before, after, can_break):
    make_repository(tmp_path, {"Tax.java": before + " {}", "Bill.java": "class Bill { Tax tax; }"})
    write_files(tmp_path, {"Tax.java": after + " {}"})
    assert left_behind(tmp_path, "Tax") == ["Bill.java:1 certain"] * can_break


def test_a_call_that_no_longer_fits_is_certain(change):
    parser = "interface Parser { void parse(String text); }"
    user = "class Main { void run(Parser parser) { parser.parse(null); } }"
    root = change(
        {"Parser.java": parser, "Main.java": user},
        {"Parser.java": parser.replace("text", "text, int depth")},
    )
    assert left_behind(root, "Parser.parse") == ["Main.java:1 certain"]


@pytest.mark.parametrize("edit", ["Parse(b []byte)", "Decode(b []byte, strict bool)"])
def test_a_method_that_no_longer_implements_its_interface(change, edit, monkeypatch):
    interface = "package p\n\ntype Decoder interface {\n\tDecode(b []byte) error\n}\n"
    codec = (
        "package p\n\ntype Yaml struct{}\n\nfunc (Yaml) Decode(b []byte) error { return load(b) }\n"
    )
    before = {"go.mod": "module p\n", "i.go": interface, "y.go": codec}
    root = change(before, {"y.go": codec.replace("Decode(b []byte)", edit)})
    monkeypatch.chdir(root)
    assert "    no longer overrides: i.go:4\n" in render_diff(Repo(root).diff(), 0)
    write_files(root, {"i.go": interface.replace("Decode(b []byte)", edit)})
    assert left_behind(root, "Yaml.Decode") == []


def test_a_cut_list_of_uses_says_where_the_rest_is(change):
    user = "import tax\n" + "tax.old()\n" * 20
    root = change({"tax.py": TAX, "b.py": user}, {"tax.py": WITHOUT_OLD})
    assert "--json has the rest" in render_diff(Repo(root).diff(), 0)
    assert len(left_behind(root, "old")) == 20


def test_an_old_version_is_read_once_and_never_taken_for_another(tmp_path, monkeypatch):
    user = "from tax import old, rate\nold()\nrate(1)\n"
    make_repository(tmp_path, {"tax.py": TAX, "b.py": user})
    write_files(tmp_path, {"tax.py": WITHOUT_OLD})
    Repo(tmp_path).index()
    assert left_behind(tmp_path, "old") == ["b.py:1 certain", "b.py:2 certain"]
    with monkeypatch.context() as patch:
        patch.setattr(past_project, "_read_names", None)
        assert left_behind(tmp_path, "old") == ["b.py:1 certain", "b.py:2 certain"]
    write_files(tmp_path, {"tax.py": "def first(): pass\n" + TAX})
    git(tmp_path, "commit", "--all", "--message", "Move both down")
    write_files(tmp_path, {"tax.py": "def first(): pass\n"})
    assert left_behind(tmp_path, "rate") == ["b.py:1 certain", "b.py:3 certain"]


def test_a_call_that_falls_to_a_traits_method_is_in_doubt(change):
    library = (
        "pub struct Log;\nimpl Log {\n    pub fn flush(&mut self) -> u8 { 1 }\n}\n"
        "impl std::io::Write for Log {\n    fn flush(&mut self) {}\n}\n"
        "pub fn close(log: &mut Log) -> u8 { log.flush() }\n"
    )
    root = change(
        {"Cargo.toml": '[package]\nname = "log"\n', "src/lib.rs": library},
        {"src/lib.rs": library.replace("pub fn flush", "pub fn drain")},
    )
    (renamed,) = Repo(root).diff()
    assert [(use.line, use.certainty) for use in renamed.uses] == [(8, "possible")]


def test_to_remove_an_override_breaks_nothing(change):
    override = "    def get(self, key):\n        return super().get(key)\n"
    code = (
        f"class Session(dict):\n{override}    def save(self): ...\n"
        "class Empty(Session):\n    def get(self, key): ...\n"
        "def read(options):\n    return options.get('a')\n"
    )
    root = change({"a.py": code}, {"a.py": code.replace(override, "")})
    assert left_behind(root, "Session.get") == []
