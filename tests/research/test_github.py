import os
import stat
import time
from pathlib import Path

import pytest

from outline import OutlineError, librarian
from outline.research.control import Control
from outline.research.downloads import new_workspace
from outline.research.github import GitHub
from outline.research.scope import read_scope
from tests.research.github_server import COMMIT, Link
from tests.support import write_script


@pytest.fixture
def github(hub):
    with new_workspace() as workspace:
        yield GitHub(read_scope(["other/gone"], ["acme"]), workspace, Control(), 30)


def cached(github, file):
    return Path(github.workspace.root, "repos", file.repo, file.path).read_bytes()


@pytest.mark.parametrize(
    "content",
    [b"", bytes(range(256)) * 3, b"\xef\xbb\xbfa\r\n\x1b[0m", b"x = 1\n" * 500_000],
    ids=["empty", "binary", "marks", "over 1 MB"],
)
def test_a_file_is_cached_byte_for_byte(hub, github, content):
    hub.repos["acme/http"]["data/f.py"] = content
    assert cached(github, github.fetch("acme/http", "data/f.py")) == content
    assert bool(hub.asked("/blobs/")) == (len(content) > 1_000_000)


@pytest.mark.parametrize("path", ["a b/c#d?e%2f.py", "{owner}/:repo.py", "-f/é$(x).py", "~/@a"])
def test_an_odd_name_stays_a_name(hub, github, path):
    hub.repos["acme/http"][path] = "x"
    assert cached(github, github.fetch("acme/http", path)) == b"x"


@pytest.mark.parametrize(
    "path",
    ["../../../../x", "/x", "a/../../x", "a//b", "a\\..\\x", "a\0", ".git/config", "C:/x", ""],
)
def test_a_hostile_path_is_refused_before_any_request(hub, github, path):
    hub.repos["acme/http"][path] = "x"
    with pytest.raises(OutlineError, match="not a safe path"):
        github.fetch("acme/http", path)
    assert hub.requests == [] and os.listdir(github.workspace.root) == []


@pytest.mark.parametrize(
    ("repo", "path", "ref", "message"),
    [
        ("acme/http", "src", "", "is a directory"),
        ("acme/http", "link", "", "is a symlink to ../../elsewhere"),
        ("acme/http", "huge", "", "over 10 MiB"),
        ("acme/http", "none.py", "", "acme/http/none.py: not found.*HTTP 404"),
        ("acme/http", "README.md", "v9", "No commit found for the ref v9"),
        ("other/gone", "a.py", "", "or is private"),
        ("other/clone", "retry.py", "", "outside the scope"),
        ("acme/..", "a.py", "", "not a repository"),
    ],
)
def test_what_cannot_be_fetched_is_named(hub, github, repo, path, ref, message):
    hub.repos["acme/http"] |= {"link": Link("../../elsewhere"), "huge": bytes(11 << 20)}
    with pytest.raises(OutlineError, match=message):
        github.fetch(repo, path, ref)
    assert not github.workspace.files and not hub.asked("other/clone")


def test_a_file_is_fetched_once_at_a_pinned_commit(hub, github):
    file = github.fetch("acme/http", "README.md")
    assert github.fetch("ACME/Http", "README.md") == file
    assert len(hub.asked("contents")) == 1
    assert file.link(1, 3) == f"https://github.com/acme/http/blob/{COMMIT}/README.md?plain=1#L1-L3"


def test_another_ref_replaces_the_file(hub, github):
    hub.branches["acme/http", "next"] = {"README.md": "new"}
    github.fetch("acme/http", "README.md")
    file = github.fetch("acme/http", "README.md", "next")
    assert cached(github, file) == b"new" and "/blob/NEXT/" in file.url


def test_a_search_can_narrow_the_scope_but_not_widen_it(hub, github):
    assert {hit.repo for hit in github.search("compute_backoff").hits} == {"acme/http"}
    github.search("repo:acme/queue DrainQueue")
    assert hub.queries == [
        "compute_backoff repo:other/gone user:acme",
        "DrainQueue repo:acme/queue",
    ]
    for query in ("x repo:other/clone", 'x ORG:"other"', "x (user:other"):
        with pytest.raises(OutlineError, match="outside the scope"):
            github.search(query)
    assert len(hub.queries) == 2


def test_an_overlong_request_fails_alone(hub, github):
    with pytest.raises(OutlineError, match="too long"):
        github.search("x" * 200_000)
    assert hub.requests == []


def test_results_from_outside_the_scope_are_dropped(hub, github):
    item = {"path": "retry.py", "repository": {"full_name": "other/clone"}}
    hub.overrides["search"] = 200, {"total_count": 1, "incomplete_results": False, "items": [item]}
    assert github.search("x").hits == []


def test_a_truncated_tree_is_noted_and_its_directories_can_be_listed(hub, github):
    hub.tree_limit = 4
    entries, notes = github.tree("acme/http")
    assert {"README.md", "src", "tests"} <= {entry.path for entry in entries}
    assert "truncated" in notes[0] and github.notes == notes
    entries, notes = github.tree("acme/http", "src/cookies")
    assert ([entry.path for entry in entries], notes) == (["src/cookies/jar.py"], [])
    with pytest.raises(OutlineError, match="no directory src/none"):
        github.tree("acme/http", "src/none")


def test_after_the_rate_limit_no_search_is_sent_but_files_still_come(hub, github):
    hub.searches_left = 0
    for _ in range(2):
        with pytest.raises(OutlineError, match=r"rate limit for code search .* in \d\d s"):
            github.search("x")
    assert len(hub.queries) == 1
    assert github.fetch("acme/http", "README.md").path == "README.md"


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((403, {"message": "SAML"}, {"X-RateLimit-Reset": 9e9}), "forbidden.*HTTP 403: SAML"),
        ((403, {"message": "secondary rate limit"}), "rate limit.* in 60 s"),
        ((429, {"message": "Slow down"}, {"Retry-After": 7}), "rate limit.* in 7 s"),
        (
            (502, b"<html>\nBad gateway", {"Content-Type": "text/html"}),
            "HTTP 502: <html> Bad gateway",
        ),
        ((200, b"<html>"), "not JSON"),
        ((200, {"items": 3}), "unknown form"),
    ],
)
def test_each_failure_is_reported_for_what_it_is(hub, answer, message):
    hub.overrides["search"] = answer
    with pytest.raises(OutlineError, match=message):
        librarian("compute_backoff")


def test_an_inaccessible_scope(hub):
    with pytest.raises(OutlineError, match=r"other/gone.*HTTP 422.*cannot be searched"):
        librarian("compute_backoff", repos=["other/gone"])


def test_gh_that_cannot_be_used(hub, monkeypatch, tmp_path, socket_path, private_home):
    def refusal():
        with pytest.raises(OutlineError) as error:
            librarian("compute_backoff")
        return str(error.value)

    monkeypatch.setenv("GH_TOKEN", "expired-token")
    assert "HTTP 401: Bad credentials" in refusal()
    monkeypatch.delenv("GH_TOKEN")
    assert "not logged in" in refusal()
    monkeypatch.setenv("GH_TOKEN", "dummy-github-token")
    os.unlink(socket_path)
    assert "did not reach GitHub" in refusal()
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "install the GitHub CLI" in refusal()
    # Some versions of gh exit with this status only if no host is set, and tests must set one.
    write_script(tmp_path / "gh", "exit 4")
    assert "not logged in; run `gh auth login`" in refusal()
    assert os.listdir(private_home / "cache/librarian") == []


def test_settings_for_terminals_do_not_garble_answers(github, monkeypatch):
    for name in ("CLICOLOR_FORCE", "GH_FORCE_TTY", "GH_DEBUG"):
        monkeypatch.setenv(name, "1")
    assert github.search("DrainQueue").total == 1


def test_old_workspaces_are_removed_and_new_ones_are_private():
    roots = []
    for hours in (25, 2):
        with new_workspace() as workspace:
            roots.append(workspace.root)
        os.utime(workspace.root, (time.time() - hours * 3600,) * 2)
    with new_workspace() as workspace:
        assert stat.S_IMODE(os.stat(workspace.root).st_mode) == 0o700
    assert [os.path.exists(root) for root in roots] == [False, True]


@pytest.mark.parametrize("commits", [(500, {"message": "Server Error"}), (200, [])])
def test_with_no_commit_to_pin_the_default_branch_is_read(hub, github, commits):
    answer, hub.overrides["/commits"] = hub.answer, commits
    about = (200, {"default_branch": "main"})
    hub.answer = lambda path, *rest: about if path == "/repos/acme/http" else answer(path, *rest)
    assert github.fetch("acme/http", "src/retry.py").url.endswith("/blob/main/src/retry.py")
    assert github.notes == []


@pytest.mark.parametrize("link", [{}, {"html_url": None}])
def test_a_file_without_a_link_gets_one(hub, github, link):
    hub.overrides["/commits"] = (404, {"message": "Not Found"})
    hub.overrides["/contents/"] = (200, {"type": "file", "size": 1, "content": "eA==", **link})
    assert github.fetch("acme/http", "a.py").url == "https://github.com/acme/http/blob/HEAD/a.py"


def test_errors_that_are_plain_strings_are_quoted(hub, github):
    hub.overrides["/search/"] = (422, {"message": "Validation Failed", "errors": ["no scope"]})
    with pytest.raises(OutlineError, match=r"\(HTTP 422: Validation Failed: no scope\)"):
        github.search("x")
