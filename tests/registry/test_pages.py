import json
from dataclasses import replace

import pytest

from outline import OutlineError
from outline.registry import ReferenceRepo
from outline.registry.pages import page_of

REPOS = [
    ReferenceRepo(f"id-{n:03}", f"Straße é{n}", f"/c/{n}", None, "t0", "t0") for n in range(250)
]


def page(repos=REPOS, *, filter=None, limit=20, offset=0, revision=None):
    return page_of(repos, filter=filter, limit=limit, offset=offset, revision=revision)


@pytest.mark.parametrize("path", ["/c", "/é" * 1000])
def test_pages_cover_everything_once_within_their_bytes(path):
    repos = [replace(repo, path=path) for repo in REPOS]
    pages = [page(repos, limit=100)]
    while offset := pages[-1].next_offset:
        pages.append(page(repos, limit=100, offset=offset, revision=pages[0].revision))
    assert [repo for each in pages for repo in each.repos] == repos
    assert max(len(json.dumps(each.to_json())) for each in pages) <= 50_000
    assert "nextOffset" not in pages[-1].to_json()


@pytest.mark.parametrize(("text", "total"), [("ID-01", 10), ("STRASSE E\u0301249", 1), ("/c", 0)])
def test_the_filter_matches_id_or_name_in_any_case(text, total):
    assert page(filter=text).total == total


def test_what_invalidates_a_continuation():
    first, revision = REPOS[0], page().revision
    assert page([replace(first, last_seen_at="t1"), *REPOS[1:]], revision=revision).repos
    for changed in ([], [replace(first, name="x")], [replace(first, path="/x")]):
        with pytest.raises(OutlineError, match="start again at offset 0"):
            page([*changed, *REPOS[1:]], offset=20, revision=revision)


@pytest.mark.parametrize(
    "options", [{"limit": 0}, {"limit": 101}, {"offset": -1}, {"filter": "x" * 257}]
)
def test_limits(options):
    with pytest.raises(OutlineError, match=next(iter(options))):
        page(**options)
