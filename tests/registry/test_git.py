import os
import shutil
from pathlib import Path

import pytest

from outline import OutlineError, Registry
from tests.registry.remotes import add, clone_folders, commit, state_of
from tests.support import git, make_repository, write_files, write_script


def test_refresh_fast_forwards_and_reuse_asks_nothing(server, upstream):
    clone = add(server.url()).repo.path
    write_files(clone, {"README.md": "an edit that does not conflict"})
    for text in ("one", "two"):
        commit(upstream, {"cart.py": text})
        commit(upstream, {"more.py": text})
        requests = server.requests
        assert (add(server.url() + ".git/").status, server.requests) == ("reused", requests)
        assert add(server.url(), refresh=True).status == "refreshed"
        assert Path(clone, "cart.py").read_text() == text
    assert git(clone, "status", "--short", "--branch") == "## main...origin/main\n M README.md\n"
    assert git(clone, "rev-parse", "--is-shallow-repository") == "true\n"


@pytest.mark.parametrize("branch", ["v1", "next", None])
def test_refresh_follows_a_tag_a_branch_or_a_detached_head(upstream, branch):
    git(upstream, "checkout", "--quiet", "next")
    commit(upstream, {"cart.py": "old"})
    git(upstream, "checkout", "--quiet", "--detach")
    commit(upstream, {"cart.py": "detached"})
    clone = add(upstream, branch=branch).repo.path
    before = state_of(clone)
    assert add(upstream, branch=branch, refresh=True).status == "refreshed"
    assert state_of(clone) == before
    commit(upstream, {"cart.py": "new"})
    git(upstream, "branch", "--force", "next")
    git(upstream, "tag", "--force", "--annotate", "--message=Moved", "v1")
    add(upstream, branch=branch, refresh=True)
    assert Path(clone, "cart.py").read_text() == "new"


def ignore_and_write(clone):
    write_files(clone, {".git/info/exclude": "new.py\n", "new.py": "mine"})


FAULTS = {
    "unreachable": lambda server, upstream, clone: server.__exit__(),
    "login failed": lambda server, upstream, clone: setattr(server, "login", "me:pw"),
    "within 2 s": lambda server, upstream, clone: setattr(server, "mode", "stall"),
    "no git repository": lambda server, upstream, clone: shutil.rmtree(upstream),
    "no such branch": lambda server, upstream, clone: git(upstream, "branch", "-m", "trunk"),
    "was rewritten": lambda server, upstream, clone: git(upstream, "reset", "--hard", "v1"),
    "history was": lambda server, upstream, clone: (
        git(upstream, "reset", "--soft", "v1") + git(upstream, "commit", "--message=Squash")
    ),
    "local edits": lambda server, upstream, clone: write_files(clone, {"cart.py": "mine"}),
    "conflict": lambda server, upstream, clone: ignore_and_write(clone),
    "or commits": lambda server, upstream, clone: commit(clone, {"mine.py": "mine"}),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_failed_refresh_names_its_cause_and_changes_nothing(server, upstream, cause):
    git(upstream, "config", "--global", "merge.autoStash", "true")
    repo = add(server.url()).repo
    commit(upstream, {"cart.py": "theirs", "new.py": "theirs"})
    FAULTS[cause](server, upstream, repo.path)
    before = state_of(repo.path)
    with pytest.raises(OutlineError, match=f"clone is unchanged: .*{cause}"):
        add(server.url(), refresh=True, timeout=2 if "within" in cause else 120)
    assert state_of(repo.path) == before
    assert Registry().references() == (repo,)


@pytest.mark.parametrize(
    ("login", "spelled"), [("alice:s3cret/@$x", "alice:s3cret%2F@$x"), ("s3cret:", "s3cret")]
)
def test_credentials_work_and_are_kept_nowhere(server, upstream, private_home, login, spelled):
    server.login = login
    url = server.url(spelled) + "?token=s3cret"
    cloned = add(url)
    commit(upstream, {"cart.py": "new"})
    refreshed = add(url, refresh=True)
    assert Path(cloned.repo.path, "cart.py").read_text() == "new"
    assert "s3cret" not in repr((cloned, refreshed))
    files = [path for path in private_home.rglob("*") if path.is_file()]
    assert {"config", "FETCH_HEAD", "HEAD", "registry.json"} <= {path.name for path in files}
    assert [path for path in files if b"s3cret" in path.read_bytes()] == []


@pytest.mark.parametrize("spelled", ["alice:s3cret%21", "s3cret"])
@pytest.mark.parametrize("mode", ["smart", "echo"])
def test_errors_hold_no_credentials(server, mode, spelled):
    server.mode = mode
    server.login = {"smart": "other:login", "echo": "alice:s3cret!"}[mode]
    with pytest.raises(OutlineError, match="login failed") as failure:
        add(server.url(spelled))
    message = str(failure.value)
    assert "s3cret" not in message and "alice" not in message and message.isprintable()


def test_git_never_prompts_but_asks_credential_helpers(server, tmp_path, monkeypatch):
    server.login = "me:pw"
    prompt = write_script(tmp_path / "prompt", f"touch {tmp_path}/prompted")
    monkeypatch.setenv("GIT_ASKPASS", prompt)
    monkeypatch.setenv("SSH_ASKPASS", prompt)
    git(tmp_path, "config", "--global", "core.askPass", prompt)
    with pytest.raises(OutlineError, match="login failed"):
        add(server.url())
    assert not (tmp_path / "prompted").exists()
    monkeypatch.setenv("GIT_CONFIG_COUNT", "1")
    monkeypatch.setenv("GIT_CONFIG_KEY_0", "credential.helper")
    monkeypatch.setenv(
        "GIT_CONFIG_VALUE_0", write_script(tmp_path / "h", "echo 'username=me\npassword=pw'")
    )
    assert add(server.url()).status == "cloned"


@pytest.mark.parametrize("own_command", [None, "GIT_SSH_COMMAND", "GIT_SSH", "core.sshCommand"])
def test_ssh_is_in_batch_mode_unless_the_user_has_a_command(
    upstream, tmp_path, monkeypatch, own_command
):
    body = f'echo "$@" > {tmp_path}/words; for last; do :; done; exec sh -c "$last"'
    ssh = write_script(tmp_path / "bin/ssh", body)
    monkeypatch.setenv("PATH", f"{tmp_path}/bin:{os.environ['PATH']}")
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "ssh")
    if own_command == "core.sshCommand":
        git(tmp_path, "config", "--global", own_command, ssh)
    elif own_command:
        monkeypatch.setenv(own_command, ssh)
    assert add(f"me@host.invalid:{upstream}").status == "cloned"
    words = (tmp_path / "words").read_text()
    assert "me@host.invalid" in words and ("BatchMode=yes" in words) == (own_command is None)


def test_a_stall_ends_all_of_git_and_leaves_no_half_clone(server, private_home):
    server.mode = "stall"
    with pytest.raises(OutlineError, match=r"within 2 s.*--timeout"):
        add(server.url(), timeout=2)
    # The connection belongs to a grandchild, which would give up by itself only after 7 s.
    assert server.hung_up.wait(3)
    assert (Registry().references(), clone_folders(private_home)) == ((), [])


def test_a_flood_of_output_is_cut_off(server, private_home):
    server.mode = "flood"
    with pytest.raises(OutlineError, match="more than 1,048,576 bytes"):
        add(server.url())
    assert clone_folders(private_home) == []


def test_a_server_of_plain_files_gives_a_whole_clone(server, upstream):
    server.mode = "dumb"
    git(upstream, "update-server-info")
    addition = add(server.url(path="shop/.git"))
    assert "whole history" in addition.notes[0]
    assert Path(addition.repo.path, "README.md").exists()


def test_hooks_that_a_repository_ships_do_not_run(upstream, tmp_path):
    for hook in ("post-checkout", "post-merge", "reference-transaction"):
        write_script(upstream / "hooks" / hook, f"touch {tmp_path}/ran")
    commit(upstream, {})
    git(upstream, "config", "core.hooksPath", os.devnull)
    git(upstream, "config", "--global", "core.hooksPath", "hooks")
    add(upstream)
    commit(upstream, {"cart.py": "new"})
    add(upstream, refresh=True)
    assert not (tmp_path / "ran").exists()


def test_the_callers_own_repository_is_left_alone(upstream, tmp_path, monkeypatch):
    own = make_repository(tmp_path / "own", {"mine.py": ""})
    before = state_of(own)
    with monkeypatch.context() as inside_a_hook:
        inside_a_hook.setenv("GIT_DIR", str(own / ".git"))
        inside_a_hook.setenv("GIT_WORK_TREE", str(own))
        inside_a_hook.setenv("GIT_INDEX_FILE", str(own / ".git/index"))
        add(upstream)
        clone = add(upstream, refresh=True).repo.path
    assert state_of(own) == before and Path(clone, "cart.py").exists()
