import json
import shutil
from pathlib import Path

import pytest

from outline import OutlineError, Registry
from outline.registry import ReferenceRepo
from tests.support import write_files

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


def test_a_record_whose_clone_is_gone_is_pruned(records, tmp_path):
    shutil.rmtree(tmp_path / "shop-1a2b3c4d")
    assert [repo.name for repo in Registry().list().repos] == ["cart"]
    assert [entry["name"] for entry in json.loads(records.read_text())["repos"]] == ["cart"]


def test_listing_works_when_pruning_cannot_write(records, tmp_path):
    shutil.rmtree(tmp_path / "shop-1a2b3c4d")
    records.with_name("locks").write_text("in the way")
    assert Registry().list().total == 1


def test_a_linked_file_stays_linked(records, tmp_path):
    records.symlink_to(records.rename(tmp_path / "dotfile.json"))
    Registry().remove("cart")
    assert records.is_symlink() and "cart" not in (tmp_path / "dotfile.json").read_text()
