import json
import shlex
import subprocess
import sys

import pytest

from outline import OutlineError, Repo
from outline.changes import affected
from tests.support import make_repository, run_outline, write_files

SHOP = {
    "pyproject.toml": "[tool.pytest.ini_options]\npythonpath = ['.']\n",
    "shop/__init__.py": "",
    "shop/tax.py": """\
def rate(zone):
    return 2
def total(price):
    return price * rate("a")
def lonely():
    return 0
def trim(text):
    return text.strip()
FILTERS = {"trim": trim}
def apply(name, text):
    return FILTERS[name](text)
def logged(function):
    def wrapper():
        return function()
    return wrapper
@logged
def ping():
    return 1
""",
    "shop/store.py": """\
class Store:
    def __init__(self):
        self.rows = []
    def __enter__(self):
        return self
    def __exit__(self, *error):
        pass
class Sink:
    def emit(self):
        pass
class Mail(Sink):
    def emit(self):
        return 1
def flush(sink: Sink):
    return sink.emit()
def connect(): pass
def seed(): pass
def reset(): pass
def shared(): pass
""",
    "shop/plugin.py": "import atexit\n@atexit.register\ndef farewell():\n    pass\n",
    "tests/conftest.py": """\
import pytest
from shop.store import connect
@pytest.fixture(name="db")
def make_db():
    return connect()
@pytest.fixture
def account(db):
    return 1
""",
    "tests/test_tax.py": """\
from shop import tax
from shop.tax import total as gross
def test_rate():
    assert tax.rate("a") == 2
def test_total():
    assert gross(1) == 2
def test_apply():
    assert tax.apply("x"[:0] + "tr" + "im", " a") == "a"
def test_ping():
    assert tax.ping()
""",
    "tests/test_store.py": """\
import pytest
import unittest
from shop.store import Mail, Store, flush, reset, seed, shared
def test_plain():
    Store()
def test_block():
    with Store():
        pass
def test_flush():
    flush(Mail())
def test_login(account):
    pass
@pytest.mark.usefixtures("db")
def test_marked():
    pass
class Seeded(unittest.TestCase):
    def setUp(self):
        seed()
    def test_seeded(self):
        pass
class TestFresh:
    @pytest.fixture(autouse=True)
    def fresh(self):
        reset()
    def test_fresh(self):
        pass
class Checks:
    def test_shared(self):
        shared()
class TestChecked(Checks):
    pass
""",
    "tests/test_plugin.py": "import shop.plugin\ndef test_loads():\n    open('prices.csv')\n",
    "prices.csv": "a,1\n",
}


@pytest.fixture
def shop(tmp_path):
    return make_repository(tmp_path / "shop", SHOP)


def names(found):
    return [test.qualified for test in found.results]


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("rate", ["test_rate", "test_total"]),
        ("trim", ["test_apply"]),
        ("logged.wrapper", ["test_ping"]),
        ("Store.__enter__", ["test_block", "test_plain"]),
        ("Mail.emit", ["test_flush"]),
        ("connect", ["test_marked", "test_login"]),
        ("seed", ["Seeded.test_seeded"]),
        ("reset", ["TestFresh.test_fresh"]),
        ("shared", ["TestChecked"]),
        ("tests/test_tax.py:test_ping", ["test_ping"]),
    ],
)
def test_each_way_to_a_test(shop, target, expected):
    found = Repo(shop).affected(target)
    assert names(found) == expected
    assert {test.basis for test in found.results} == {"calls"}


def test_the_chain_leads_from_the_test_to_the_target(shop):
    test = Repo(shop).affected("rate").results[1]
    assert test.via == ("shop/tax.py:total", "shop/tax.py:rate")
    assert (test.distance, test.certainty) == (2, "certain")


@pytest.mark.parametrize("target", ["farewell", "prices.csv"])
def test_a_fallback_says_so(shop, target):
    found = Repo(shop).affected(target)
    assert names(found) == ["test_loads"]
    assert any("where calls gave out" in note for note in found.notes)


def test_without_a_target_it_answers_for_the_diff(shop):
    assert Repo(shop).affected().notes == ("nothing has changed",)
    write_files(shop, {"shop/tax.py": SHOP["shop/tax.py"].replace("return 2", "return 3")})
    write_files(shop, {"pyproject.toml": "[tool.pytest.ini_options]\n"})
    found = Repo(shop).affected()
    assert names(found) == ["test_rate", "test_total"]
    assert "a configuration or build file may affect all tests: pyproject.toml" in found.notes
    assert any("can miss tests" in note for note in found.notes)


def test_a_removal_leads_to_the_tests_that_still_use_it(shop):
    write_files(shop, {"shop/store.py": SHOP["shop/store.py"].replace("def seed(): pass\n", "")})
    assert "Seeded.test_seeded" in names(Repo(shop).affected())


def test_limits_are_stated(shop, monkeypatch):
    found = Repo(shop).affected("rate", limit=1)
    assert (names(found), found.truncated) == (["test_rate"], True)
    monkeypatch.setattr(affected, "_WORK", 1)
    found = Repo(shop).affected("rate")
    assert found.truncated and any("stopped after" in note for note in found.notes)


def test_bad_requests(shop):
    with pytest.raises(OutlineError, match="not both"):
        Repo(shop).affected("rate", rev="HEAD")
    done = run_outline("affected", "raet", cwd=shop)
    assert done.returncode == 1 and "raet" in done.stdout


def test_files_prints_only_paths(shop):
    done = run_outline("affected", "rate", "--files", cwd=shop)
    assert done.stdout == "tests/test_tax.py\n"
    assert "can miss tests" in done.stderr
    answer = json.loads(run_outline("affected", "rate", "--files", "--json", cwd=shop).stdout)
    assert [file["path"] for file in answer["results"]] == ["tests/test_tax.py"]


def test_the_text_ends_with_a_command_that_runs_them(shop):
    (shop / "tests/test_tax.py").rename(shop / "tests/test_it's $(x).py")
    last = run_outline("affected", "rate", cwd=shop).stdout.splitlines()[-1]
    command = f"{shlex.quote(sys.executable)} -m {last.removeprefix('run: ')}"
    done = subprocess.run(["sh", "-c", command], cwd=shop, capture_output=True, text=True)
    assert " 2 passed" in done.stdout


def test_a_folder_of_its_name_is_still_outlined(shop):
    write_files(shop, {"affected/a.py": "def inside(): pass\n"})
    done = run_outline("affected", cwd=shop)
    assert "inside" in done.stdout and "--rev HEAD" in done.stderr


def test_files_fall_back_on_imports(shop):
    (file,) = Repo(shop).affected("farewell", files=True).results
    assert (file.path, file.basis) == ("tests/test_plugin.py", "names")


@pytest.mark.xfail(reason="neither pytest's settings nor Rust's doc tests are read")
@pytest.mark.parametrize(
    ("files", "holder"),
    [
        (
            {
                "pytest.ini": "[pytest]\npython_files = check_*.py\npython_functions = check_*\n",
                "tax.py": "def rate(): pass\n",
                "tests/check_tax.py": "from tax import rate\ndef check_rate():\n    rate()\n",
            },
            "tests/check_tax.py",
        ),
        (
            {
                "Cargo.toml": '[package]\nname = "tax"\n',
                "src/lib.rs": "/// ```\n/// tax::rate();\n/// ```\npub fn rate() {}\n",
            },
            "src/lib.rs",
        ),
    ],
    ids=["pytest's own names", "a doc test"],
)
def test_tests_that_follow_no_usual_convention(tmp_path, files, holder):
    found = Repo(write_files(tmp_path, files)).affected("rate")
    assert [test.path for test in found] == [holder]


def test_an_untracked_environment_is_no_change(tmp_path):
    root = make_repository(tmp_path, {"test_a.py": "def test_a():\n    open('bar.py')\n"})
    write_files(root, {".venv/lib/site-packages/rich/bar.py": "def bar(): ...\n"})
    (root / ".venv/python").symlink_to(sys.executable)
    found = Repo(root).affected()
    assert (found.results, found.notes[0]) == ((), "nothing has changed")


def test_a_rust_helper_is_no_test_whatever_its_name(tmp_path):
    files = {
        "Cargo.toml": '[package]\nname = "app"\n',
        "tests/env/mod.rs": "pub fn test_root() {}\n",
        "tests/walk.rs": "mod env;\n#[test]\nfn walks() {\n    env::test_root();\n}\n",
    }
    found = Repo(make_repository(tmp_path, files)).affected("test_root")
    assert [test.name for test in found] == ["walks"]


def test_a_revision_given_as_a_target_gets_a_pointer(tmp_path):
    root = make_repository(tmp_path, {"a.py": "def f(): ...\n"})
    assert "--rev" in Repo(root).affected("HEAD^!").notes[0]


def test_the_hint_after_a_diff_keeps_its_revision(tmp_path):
    tests = "from a import f\n" + "".join(f"def test_{n}(): f()\n" for n in range(12))
    root = make_repository(tmp_path, {"a.py": "def f(): return 1\n", "test_a.py": tests})
    write_files(root, {"a.py": "def f(): return 2\n"})
    assert (
        "`outline affected --rev HEAD` lists more" in run_outline("diff", "HEAD", cwd=root).stdout
    )


def test_beside_a_function_a_class_stands_for_its_members_only_in_the_cautious_set(tmp_path):
    code = "class A:\n    pass\n    def other(self): ...\ndef f():\n    return 1\n"
    tests = {
        "test_f.py": "from a import f\ndef test_it():\n    f()\n",
        "test_member.py": "def test_other(thing):\n    thing.other()\n",
    }
    root = make_repository(tmp_path, {"a.py": code, **tests})
    write_files(root, {"a.py": code.replace("pass", "...").replace("1", "2")})
    assert [test.name for test in Repo(root).affected()] == ["test_it"]
    assert {each.path for each in Repo(root).affected(files=True)} == set(tests)
