import json
import os

import pytest

from outline import Registry
from tests.registry.remotes import make_upstream
from tests.support import run_outline


@pytest.fixture
def upstream(tmp_path):
    return make_upstream(tmp_path / "origin-of-it" / "shop")


def answer(*words):
    done = run_outline("repo", *words, "--json")
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def test_the_json_of_each_action(upstream):
    added = answer("add", upstream, "--no-index")
    repo = added["repo"]
    assert (list(added), added["status"]) == (["repo", "status"], "cloned")
    assert list(repo) == ["id", "name", "path", "createdAt", "lastSeenAt"]
    tagged = answer("add", "--branch", "v1", upstream, "--name", "Tagged", "--no-index")["repo"]
    assert (tagged["name"], tagged["branch"]) == ("Tagged", "v1")

    first = answer("list", "--limit", 1)
    place = {"total": 2, "revision": first["revision"]}
    assert first == {"repos": [repo], **place, "offset": 0, "nextOffset": 1}
    continuation = ("list", "--offset", 1, "--revision", first["revision"])
    assert answer(*continuation) == {"repos": [tagged], **place, "offset": 1}
    assert answer("list", "--filter", "TAGG")["repos"] == [tagged]
    assert answer("context") == {"total": 2, "text": run_outline("repo", "context").stdout}

    assert answer("rm", "shop") == {"removed": repo, "deletedClone": False}
    assert answer("rm", "shop") == {"removed": None, "deletedClone": False}
    assert answer("rm", "Tagged", "--delete-clone") == {"removed": tagged, "deletedClone": True}
    assert run_outline("repo", *continuation).returncode == 2


def test_an_empty_registry_has_no_context_and_writes_nothing(private_home):
    assert run_outline("repo", "context").stdout == ""
    assert "repo add" in run_outline("repo", "list").stdout
    assert not private_home.exists()


def test_add_indexes_and_ends_with_a_map(upstream):
    done = run_outline("repo", "add", upstream)
    assert done.stdout.startswith("cloned shop-") and "origin-of-it" not in done.stdout
    path, row = done.stdout.splitlines()[2:4]
    assert os.path.isfile(path) and row == "  1-2 def total()"
    assert "return 1" in run_outline("show", "--in", "shop", "cart.py:total").stdout


def test_deleting_a_clone_clears_its_index(upstream):
    registry = Registry()
    registry.add(upstream)
    with registry.open("shop") as repo:
        assert repo.index_status().indexed == 2
    registry.remove("shop", delete_clone=True)
    registry.add(upstream, index=False)
    with registry.open("shop") as repo:
        assert repo.index_status().indexed == 0


def test_a_failure_to_index_does_not_fail_the_add(upstream, private_home, tmp_path, monkeypatch):
    monkeypatch.setenv("OUTLINE_CLONE_DIR", str(tmp_path / "clones"))
    private_home.mkdir()
    (private_home / "cache").write_text("in the way")
    done = run_outline("repo", "add", upstream)
    assert done.returncode == 0 and "note: " in done.stdout
    assert run_outline("defs", "total", "--in", "shop").returncode == 0
    assert answer("rm", "shop", "--delete-clone")["deletedClone"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["repo"], "add,list,rm,context"),
        (["repo", "add", "ext::true"], "remote helpers"),
        (["repo", "add", ".", "--branch=-x"], "not a valid branch"),
        (["repo", "list", "--limit=101"], "1 to 100"),
        (["map", "--in", "all"], "only defs"),
        (["map", "--in", "absent"], "repo list"),
        (["defs", "x", "--in", "all"], "repo add"),
    ],
)
def test_refusals_are_one_line(words, cause):
    done = run_outline(*words)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr
