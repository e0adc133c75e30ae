"""However a file, a task or a map was saved, the answers are those for a clean one."""

import codecs
import os
import subprocess
import unicodedata

import pytest

from outline import Repo
from outline.workers import SMALL_JOB
from tests.faults.support import SHOP, TASK
from tests.index.support import let_stamps_settle
from tests.support import OUTLINE, make_repository, run_outline, write_files

FORMS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-16 LE": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "UTF-16 BE": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
}


def everything(root):
    with Repo(root) as repo:
        # The first two scan the files, and the last two use the index that `map` builds.
        found = [repo.defs("Cart"), repo.refs("apply_coupon"), repo.map(), repo.search("coupon")]
        found += [repo.defs("Cart"), repo.refs("apply_coupon")]
        assert all(each.results for each in found)
        evidence = repo.scout(TASK)
        assert repo.verify(evidence) == ()
        return [(each.results, each.notes) for each in found], evidence.targets


@pytest.mark.parametrize("form", FORMS)
def test_source_files(tmp_path, form):
    saved = {name: FORMS[form](text) for name, text in SHOP.items()}
    expected = everything(write_files(tmp_path / "clean", SHOP))
    assert everything(write_files(tmp_path / "saved", saved)) == expected


@pytest.mark.parametrize("form", FORMS)
def test_tasks_and_maps(tmp_path, form):
    root = write_files(tmp_path / "root", SHOP)
    task = f"{TASK}\n\nIt began in the café.\n"
    command = [*OUTLINE, "scout", "-", "--json"]
    done = subprocess.run(command, input=FORMS[form](task), cwd=root, capture_output=True)
    printed = done.stdout.decode()
    assert printed == run_outline("scout", task, "--json", cwd=root).stdout
    write_files(tmp_path, {"map.json": FORMS[form](printed)})
    assert run_outline("verify", tmp_path / "map.json", cwd=root).stdout == "valid\n"


@pytest.mark.parametrize("indexed", [False, True])
@pytest.mark.parametrize(("saved", "typed"), [("NFD", "NFC"), ("NFC", "NFD"), ("NFD", "NFD")])
def test_accents_composed_or_not(tmp_path, saved, typed, indexed):
    source = unicodedata.normalize(saved, "class Café:\n    pass\n\n\nCafé()\n")
    write_files(tmp_path, {unicodedata.normalize(saved, "thé.py"): source})
    name = unicodedata.normalize(typed, "Café")
    with Repo(tmp_path) as repo:
        if indexed:
            repo.index()
        assert [found.start for found in repo.defs(name).results] == [1]
        assert [use.line for use in repo.refs(name).results] == [5]
        assert repo.grep("class", glob=unicodedata.normalize(typed, "thé*")).results
        assert [hit.start for hit in repo.search(name).results] == [1]


def test_an_upper_case_suffix(tmp_path):
    with Repo(write_files(tmp_path, {"CART.PY": SHOP["shop/cart.py"]})) as repo:
        found = [repo.files(extension="py"), repo.grep("Cart", type="py"), repo.defs("Cart")]
        found += [repo.refs("apply_coupon"), repo.map(), repo.search("coupon")]
    assert [each.results[0].path for each in found] == ["CART.PY"] * 6


def test_an_edit_through_a_hard_link(tmp_path):
    write_files(tmp_path, {"a.py": "def old(): pass\n"})
    (tmp_path / "b.py").hardlink_to(tmp_path / "a.py")
    let_stamps_settle()
    with Repo(tmp_path, watch=True) as repo:
        repo.index()
        (tmp_path / "b.py").write_text("def new(): pass\n")
        assert [found.path for found in repo.defs("new").results] == ["a.py", "b.py"]


@pytest.mark.parametrize("others", [0, SMALL_JOB + 1])
@pytest.mark.parametrize("codec", ["utf-32", "utf-32-be", "utf-16-le"])
def test_wide_text_that_cannot_be_told_is_named(tmp_path, codec, others):
    write_files(tmp_path, {f"other{number}.py": "" for number in range(others)})
    write_files(tmp_path, {"cart.py": SHOP["shop/cart.py"].encode(codec)})
    assert "UTF-32, or in UTF-16 with no BOM" in run_outline("cart.py", cwd=tmp_path).stderr
    for words in (["."], ["defs", "Cart"], ["refs", "Cart"], ["map"], ["refs", "Cart"]):
        assert "UTF-32" in run_outline(*words, cwd=tmp_path).stdout, words


@pytest.mark.parametrize("make", [write_files, make_repository])
@pytest.mark.parametrize("name", [".gitignore", ".ignore"])
@pytest.mark.parametrize("form", FORMS)
def test_ignore_files_count_as_they_do_for_git(tmp_path, form, name, make):
    write_files(make(tmp_path, {"a.py": ""}), {name: FORMS[form]("*.log\n"), "b.log": ""})
    with Repo(tmp_path) as repo:
        found = repo.files("log")
    is_wide = "UTF-16" in form
    assert len(found.results) == len(found.notes) == is_wide
    assert all("UTF-16" in note and name in note for note in found.notes)


def test_an_ignore_file_in_an_ascii_locale(tmp_path):
    write_files(tmp_path, {".ignore": "thé.py\n", "thé.py": "", "a.py": ""})
    locale = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert run_outline("files", cwd=tmp_path, env=locale).stdout == "a.py\n"
