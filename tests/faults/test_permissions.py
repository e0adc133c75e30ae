"""A cache that has become read-only, and files that may not be read."""

import os
import subprocess

from tests.faults.support import CART, QUESTIONS, SHOP, answers
from tests.support import OUTLINE, require, run_outline, write_files


def run_bound_by_permissions(*words, cwd):
    command = [*OUTLINE, *words]
    if os.geteuid() == 0:  # Root's capabilities would pass every check.
        command = [require("setpriv"), "--inh-caps=-all", "--bounding-set=-all", *command]
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", timeout=300)


def test_a_read_only_index_gives_no_stale_answer(tmp_path, private_home):
    root = write_files(tmp_path, SHOP)
    assert run_outline("index", cwd=root).returncode == 0
    cache = [private_home, *private_home.rglob("*")]
    for path in cache:
        path.chmod(0o500)
    (root / "shop/cart.py").rename(root / "shop/basket.py")
    try:
        printed = answers(root, run=run_bound_by_permissions)
        refused = run_bound_by_permissions("index", cwd=root)
        cut = run_bound_by_permissions("grep", ".", "--max-bytes", "300", cwd=root)
    finally:
        for path in cache:
            path.chmod(0o700)
    for command, text in printed.items():
        assert "shop/basket.py" in text and "shop/cart.py" not in text, command
    assert refused.returncode == 2 and "OUTLINE_HOME" in refused.stderr
    assert cut.returncode == 0 and len(cut.stdout.encode()) <= 300


def test_what_cannot_be_read_is_stated(tmp_path):
    root = write_files(tmp_path, SHOP | {"locked.py": CART, "vault/cart.py": CART})
    (root / "locked.py").chmod(0)
    (root / "vault").chmod(0)
    questions = [words for words in QUESTIONS if words[0] not in ("files", "scout")]
    try:
        printed = answers(root, questions=questions, run=run_bound_by_permissions)
    finally:
        (root / "vault").chmod(0o700)
    for command, text in printed.items():
        notes = "\n".join(line for line in text.splitlines() if line.startswith("note: "))
        assert "shop/cart.py" in text, command
        assert "vault" in notes, command
        assert "read" in notes.replace("directories that cannot be read", ""), command
