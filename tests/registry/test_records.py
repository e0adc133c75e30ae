import shutil
from pathlib import Path

import pytest

from outline import OutlineError, Registry
from outline.registry import ReferenceRepo
from outline.tools import Toolbox
from tests.support import run_outline, write_files

VERSION_1 = Path(__file__).with_name("records-v1.json").read_text()


@pytest.fixture
def records(private_home, tmp_path):
    """The file as the first release wrote it. Every later release must open it."""
    write_files(tmp_path, {"shop-1a2b3c4d/.git/HEAD": "", "cart-5e6f7a8b/.git/HEAD": ""})
    write_files(private_home, {"data/registry.json": VERSION_1.replace("/CLONES", str(tmp_path))})
    return private_home / "data/registry.json"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens(records, tmp_path, encoding):
    records.write_text(records.read_text(), encoding=encoding, newline="\r\n")
    cart, shop = Registry().references()
    times = "2026-12-01T09:30:00.000Z", "2026-12-02T10:00:00.250Z"
    assert shop == ReferenceRepo(
        "shop-1a2b3c4d", "Café shop", f"{tmp_path}/{shop.id}", "v1", *times
    )
    assert (cart.name, cart.branch) == ("cart", None)


def test_the_sources_of_version_1_are_still_recognised(records):
    shop = Registry().add("https://git.example/acme/shop.git", branch="v1", index=False)
    cart = Registry().add("git@git.example:acme/cart.git", index=False)
    assert (shop.status, cart.status) == ("reused", "reused")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (VERSION_1.replace('"version": 1', '"version": 2'), "version 2.*upgrade"),
        (VERSION_1[:200], "damaged"),
        ("", "damaged"),
        ("[]", "damaged"),
        ("[" * 100_000, "damaged"),
        (b"\xff\x00\xfe", "damaged"),
        ('{"version": 1, "repos": [3]}', "record 1 is not an object"),
        (VERSION_1.replace('"cart",', "7,"), "record 2 has no name"),
        (VERSION_1.replace('"v1"', "[]"), "invalid branch"),
        (VERSION_1.replace("/CLONES", "."), "invalid path"),
        (VERSION_1.replace("/CLONES", "/\\u0000"), "invalid path"),
        (VERSION_1.replace("cart-5e6f7a8b", "shop-1a2b3c4d"), "twice"),
    ],
    ids=range(12),
)
def test_records_that_cannot_be_read_are_reported_and_kept(records, upstream, content, cause):
    write_files(records.parent, {records.name: content})
    before, registry = records.read_bytes(), Registry()
    for use in (registry.list, lambda: registry.add(upstream), lambda: registry.remove("cart")):
        with pytest.raises(OutlineError, match=cause) as failure:
            use()
        assert str(records) in str(failure.value)
    assert records.read_bytes() == before


def test_a_record_outlasts_the_absence_of_its_clone(records, tmp_path):
    registry, before = Registry(), records.read_bytes()
    cart, shop = registry.references()
    Path(shop.path).rename(tmp_path / "away")
    page = registry.list()
    assert (page.repos, page.total, registry.missing()) == ((cart,), 1, (shop,))
    assert shop.id in page.notes[0] and registry.list(filter="cart").notes == ()
    assert registry.files().notes == page.notes
    with pytest.raises(OutlineError, match="clone is missing"):
        registry.get("Café shop")
    assert shop.id in run_outline("repo", "list").stdout
    assert shop.id in run_outline("repo", "list", "--json").stderr
    assert records.read_bytes() == before
    registry.remove("cart")  # A write keeps the other record too.
    with Toolbox(tmp_path) as toolbox:
        assert "scout_rm" in [tool.name for tool in toolbox.tools]
        assert "`scout_add` of its source" in toolbox.call("scout_list").text
    (tmp_path / "away").rename(shop.path)
    assert (registry.references(), registry.list().notes) == ((shop,), ())


@pytest.mark.parametrize("cleaned", ["", ".git"])
def test_a_cleaner_that_deletes_files_and_leaves_folders(upstream, cleaned):
    first = Registry().add(upstream, index=False).repo
    for path in filter(Path.is_file, list(Path(first.path, cleaned).rglob("*"))):
        path.unlink()
    assert Registry().missing() == (() if cleaned else (first,))
    again = Registry().add(upstream, index=False)
    assert (again.status, again.repo.id) == ("cloned", first.id)
    assert (again.repo.path == first.path) == (not cleaned)
    assert Path(again.repo.path, "cart.py").exists()


@pytest.mark.parametrize("lost", ["", ".git"])
def test_adding_again_restores_the_id_and_name(upstream, lost):
    first = Registry().add(upstream, name="mine", index=False).repo
    shutil.rmtree(Path(first.path, lost))
    again = Registry().add(upstream, index=False)
    assert (again.status, again.repo.id, again.repo.name) == ("cloned", first.id, "mine")
    assert (again.repo.created_at, again.repo.path == first.path) == (first.created_at, not lost)
    assert Path(again.repo.path, "cart.py").exists() and Registry().references() == (again.repo,)


@pytest.mark.parametrize("delete_clone", [False, True])
def test_a_record_without_a_clone_can_be_removed(upstream, delete_clone):
    repo = Registry().add(upstream, index=False).repo
    shutil.rmtree(Path(repo.path).parent)
    removal = Registry().remove("shop", delete_clone=delete_clone)
    assert (removal.removed, removal.deleted_clone, Registry().missing()) == (repo, False, ())
    assert not Path(repo.path).parent.exists()


def test_a_linked_file_stays_linked(records, tmp_path):
    records.symlink_to(records.rename(tmp_path / "dotfile.json"))
    Registry().remove("cart")
    assert records.is_symlink() and "cart" not in (tmp_path / "dotfile.json").read_text()
