"""However a file, a task or a map was saved, the answers are those for a clean one."""

import codecs
import subprocess
import sys

import pytest

from outline import Repo
from tests.faults.support import SHOP, TASK
from tests.support import run_outline, write_files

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
    command = [sys.executable, "-m", "outline", "scout", "-", "--json"]
    done = subprocess.run(command, input=FORMS[form](task), cwd=root, capture_output=True)
    printed = done.stdout.decode()
    assert printed == run_outline("scout", task, "--json", cwd=root).stdout
    write_files(tmp_path, {"map.json": FORMS[form](printed)})
    assert run_outline("verify", tmp_path / "map.json", cwd=root).stdout == "valid\n"
