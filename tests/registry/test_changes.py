import os
import shutil
import stat
from pathlib import Path

import pytest

from outline import OutlineError, Registry
from tests.registry.remotes import add, clone_folders, commit, make_upstream
from tests.support import git


def mode(path):
    return stat.S_IMODE(os.stat(path).st_mode)


def test_a_clone_is_shallow_and_private(upstream, private_home):
    addition = add(upstream)
    clone = Path(addition.repo.path)
    assert (addition.status, addition.repo.name, addition.repo.branch) == ("cloned", "shop", None)
    assert git(clone, "rev-list", "--count", "HEAD") == "1\n"
    assert (clone / "README.md").read_text() == "# Shop\n"
    assert (mode(clone), mode(clone.parent)) == (0o700, 0o700)
    assert mode(private_home / "data/registry.json") == 0o600
    assert clone_folders(private_home) == [addition.repo.id]
    assert "remotes" not in repr(addition)


def test_reuse_needs_no_source_and_can_rename(upstream):
    first = add(upstream).repo
    shutil.rmtree(upstream)
    again = add(upstream.as_uri(), name="Größe 2")
    assert (again.status, again.repo.id, again.repo.path) == ("reused", first.id, first.path)
    assert again.repo.created_at == first.created_at < again.repo.last_seen_at
    assert Registry().get("Größe 2") == again.repo


def test_shorthand_and_its_urls_share_a_clone(upstream):
    git(
        upstream,
        "config",
        "--global",
        f"url.{upstream.parent.as_uri()}/.insteadOf",
        "https://github.com/acme/",
    )
    statuses = [add(text).status for text in ("https://me:pw@GitHub.com/acme/shop/", "acme/shop")]
    assert statuses == ["cloned", "reused"]


def test_branches_and_tags_are_separate_and_their_name_is_ambiguous(upstream):
    repos = [add(upstream, branch=branch).repo for branch in (None, "next", "v1")]
    assert [Path(repo.path, "README.md").exists() for repo in repos] == [True, False, False]
    for ask in (Registry().get, Registry().remove):
        with pytest.raises(OutlineError, match="give an ID") as refusal:
            ask("shop")
        assert all(repo.id in str(refusal.value) for repo in repos)
    assert [Registry().get(repo.id) for repo in repos] == repos


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"branch": "--upload-pack=x"}, "not a valid branch"),
        ({"branch": ""}, "not a valid branch"),
        ({"name": "all"}, "every reference"),
        ({"name": "a\nb"}, "printable"),
        ({"name": "a" * 101}, "1 to 100"),
        ({"timeout": float("nan")}, "timeout"),
        ({}, "install git"),
    ],
)
def test_refusals_come_before_git_runs(upstream, monkeypatch, options, cause):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(OutlineError, match=cause):
        add(upstream, **options)


def test_failed_clones_name_their_cause_and_leave_nothing(upstream, tmp_path, private_home):
    git(tmp_path, "init", "--quiet", "empty")
    for source, branch, cause in [
        (upstream, "absent", "no such branch"),
        (tmp_path / "absent", None, "no directory"),
        (upstream.parent, None, "no git repository"),
        (tmp_path / "empty", None, "no commits"),
    ]:
        with pytest.raises(OutlineError, match=cause):
            add(source, branch=branch)
    assert (Registry().references(), clone_folders(private_home)) == ((), [])


@pytest.mark.parametrize("folder", ["-rf", "a b\x1b[31m", "日本語", "caf\udce9", "all"])
def test_odd_folder_names(tmp_path, folder):
    make_upstream(tmp_path / "plain").rename(tmp_path / folder)
    repo = add((tmp_path / folder).as_uri()).repo
    assert repo.name.isprintable() and repo.id.isascii() and repo.id[0].isalnum()
    assert Registry().get(repo.id) == repo


def test_a_kept_clone_is_never_touched_again(upstream):
    first = add(upstream).repo
    Path(first.path, "notes.txt").write_text("mine")
    removal = Registry().remove("shop")
    assert (removal.removed, removal.deleted_clone) == (first, False)
    second = add(upstream)
    assert second.status == "cloned"
    assert Registry().remove("shop", delete_clone=True).deleted_clone
    assert not os.path.exists(second.repo.path)
    assert Path(first.path, "notes.txt").read_text() == "mine"


def test_deleting_follows_no_link(upstream, tmp_path, private_home):
    (upstream / "out").symlink_to(upstream)
    commit(upstream, {})
    assert Registry().remove(add(upstream).repo.id, delete_clone=True).deleted_clone
    assert (upstream / "cart.py").exists() and clone_folders(private_home) == []


@pytest.mark.parametrize("how", ["directory moved", "clone replaced by a link"])
def test_only_our_own_clones_are_refreshed_or_deleted(upstream, tmp_path, monkeypatch, how):
    repo = add(upstream).repo
    if how == "directory moved":
        monkeypatch.setenv("OUTLINE_CLONE_DIR", str(tmp_path / "elsewhere"))
    else:
        os.symlink(Path(repo.path).rename(tmp_path / "mine"), repo.path)
    assert add(upstream).status == "reused"
    with pytest.raises(OutlineError, match="outside the clone directory"):
        add(upstream, refresh=True)
    removal = Registry().remove(repo.id, delete_clone=True)
    assert removal.removed and not removal.deleted_clone and "not deleted" in removal.notes[0]
    assert Path(repo.path, "cart.py").exists()


def test_the_clone_directory_is_made_private(upstream, tmp_path, monkeypatch):
    (tmp_path / "clones").mkdir(mode=0o755)
    monkeypatch.setenv("OUTLINE_CLONE_DIR", str(tmp_path / "clones"))
    assert Path(add(upstream).repo.path).parent == tmp_path / "clones"
    assert mode(tmp_path / "clones") == 0o700


@pytest.mark.parametrize("how", ["another owner", "shared"])
def test_a_clone_directory_that_is_not_ours_is_refused(upstream, tmp_path, monkeypatch, how):
    monkeypatch.setenv("OUTLINE_CLONE_DIR", str(tmp_path))
    if how == "shared":
        tmp_path.chmod(0o1777)
    else:
        monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    before = mode(tmp_path)
    with pytest.raises(OutlineError, match="another user or is shared"):
        add(upstream)
    assert (mode(tmp_path), os.listdir(tmp_path)) == (before, ["remotes"])


def test_a_clone_that_a_cleaner_gutted_is_made_again(upstream):
    shutil.rmtree(Path(add(upstream).repo.path, ".git"))
    addition = add(upstream, refresh=True)
    assert addition.status == "cloned" and Registry().references() == (addition.repo,)
