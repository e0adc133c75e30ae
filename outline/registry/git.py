"""Cloning and refreshing with git: no prompts, no hooks, within limits, and no secret kept."""

import math
import os
import re
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import unquote

from outline import process
from outline.errors import OutlineError
from outline.notes import Note, Option, Phrase
from outline.registry.sources import CloneSource

MAX_OUTPUT = 1024 * 1024
_MERGE_SECONDS = 600
_SETTINGS = {
    "core.askPass": "",
    "credential.interactive": "false",
    # A user's relative hooksPath would run the hooks that the repository ships.
    "core.hooksPath": os.devnull,
    "core.fsmonitor": "",
    "submodule.recurse": "false",
    "gc.auto": "0",
    "maintenance.auto": "false",
}
_ENVIRONMENT = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "GCM_INTERACTIVE": "never",
    "SSH_ASKPASS_REQUIRE": "never",
    "GIT_LFS_SKIP_SMUDGE": "1",
    # Failures are told apart by their English words.
    "LANGUAGE": "en",
}
# Set inside a hook, these would point git at the user's own repository.
_LOCATIONS = (
    "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_NAMESPACE", "GIT_SHALLOW_FILE", "GIT_GRAFT_FILE",
)  # fmt: skip
_CAUSES = {
    r"Authentication failed|could not read (User|Pass)|denied( \(|: 530)|error: 40[13]": (
        "login failed, or the repository does not exist; "
        "check the source, and set up a git credential helper or an SSH key"
    ),
    r"dubious ownership": "it belongs to another user; see safe.directory in `git help config`",
    r"No space left": "the disk is full; free some space, or set OUTLINE_CLONE_DIR",
    r"Host key verification": "the host's key is not trusted; connect to it once with ssh",
    r"Remote branch .* not found|couldn't find remote ref": "the remote has no such branch or tag",
    r"not (found|exported|appear to be a git)": "no git repository is there; check the source",
    r"unable to (access|connect|look up)|Could not (resolve|read from)": (
        "the remote is unreachable; check the source and the network"
    ),
}
_START_AGAIN = Note("remove it with ", Option("--delete-clone"), " and add it again")


def clone(source: CloneSource, branch: str | None, path: str, *, timeout: float) -> tuple[str, ...]:
    """Clone into the new directory `path`, and return notes."""
    if source.local_path and not os.path.isdir(source.local_path):
        raise OutlineError(
            "cannot clone: the source reads as a local path, and no directory is there; "
            "for a remote, give its whole URL or owner/repo"
        )
    git = _Git("cannot clone", source, path, timeout)
    words = ["clone", "--quiet", "--template=", "--origin=origin", "--single-branch"]
    words += [f"--branch={branch}"] if branch else []
    notes: tuple[str, ...] = ()
    done = git.run(*words, "--depth=1", "--", source.url, path)
    if done.status and b"does not support shallow" in done.stderr:
        notes = ("the server cannot make shallow clones, so this one has the whole history",)
        done = git.run(*words, "--", source.url, path)
    git.check(done)
    git.enter()
    if not git.commit("HEAD"):
        raise git.error(
            Note("its default branch has no commits; name another with ", Option("--branch"))
        )
    os.chmod(path, 0o700)
    return notes


def refresh(source: CloneSource, path: str, *, timeout: float) -> None:
    """Fast-forward the clone. No ref or file moves until that is known to be possible."""
    git = _Git("cannot refresh, so the clone is unchanged", source, path, timeout)
    refspec = git.run("config", "remote.origin.fetch").stdout
    upstream, _, tracking = os.fsdecode(refspec).strip().removeprefix("+").partition(":")
    # No --depth: it would cut the new commits off from the one that we have.
    fetch = ("fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--refmap=")
    git.check(git.run(*fetch, "--", "origin", upstream or "HEAD"))
    old, new = git.commit(tracking or "HEAD"), git.commit("FETCH_HEAD")
    if not old or not new:
        raise git.error(Note("its git data is damaged; ", _START_AGAIN))
    if git.run("merge-base", "--is-ancestor", old, new).status:
        raise git.error(Note("the remote's history was rewritten; ", _START_AGAIN))
    # Ended halfway, a merge leaves a mix of two commits. In a thread, Ctrl-C waits for it.
    git.allow(_MERGE_SECONDS)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(_fast_forward, git, new, tracking).result()


def _fast_forward(git: "_Git", commit: str, tracking: str) -> None:
    keep_edits = ("--no-autostash", "--no-overwrite-ignore")
    done = git.run("merge", "--quiet", "--ff-only", *keep_edits, commit)
    if re.search(b"would be (overwritten|removed)|would lose|Not possible to fast", done.stderr):
        conflict = Note(
            "local edits or commits conflict with the update; undo them, or ", _START_AGAIN
        )
        raise git.error(conflict, done)
    git.failure = Note("the refresh stopped partway; if it fails again, ", _START_AGAIN)
    git.check(done)
    if tracking:
        git.check(git.run("update-ref", tracking, "FETCH_HEAD"))


class _Git:
    """The git commands of one clone or refresh, which share a time limit."""

    def __init__(self, failure: str, source: CloneSource, path: str, timeout: float) -> None:
        self.failure = failure
        self._source = source
        self._path = path
        self.allow(timeout)
        self._env = _environment(source, timeout)
        # Neither the repository around the working directory nor one around ours has a say.
        self._cwd = os.path.dirname(path)
        self._env["GIT_CEILING_DIRECTORIES"] = os.path.dirname(self._cwd)
        if os.path.isdir(path):
            self.enter()
        own_ssh = self._env.get("GIT_SSH_COMMAND") or self._env.get("GIT_SSH")
        if not own_ssh and not self.run("config", "core.sshCommand").stdout.strip():
            self._env["GIT_SSH_COMMAND"] = "ssh -o BatchMode=yes"

    def allow(self, seconds: float) -> None:
        self._seconds = seconds
        self._deadline = time.monotonic() + seconds

    def enter(self) -> None:
        """Run the later commands in the clone."""
        self._cwd = self._path
        self._env |= {"GIT_DIR": os.path.join(self._path, ".git"), "GIT_WORK_TREE": self._path}

    def run(self, *words: str) -> process.Completed:
        left = self._deadline - time.monotonic()
        try:
            return process.run(
                ["git", *words], timeout=left, max_output=MAX_OUTPUT, cwd=self._cwd, env=self._env
            )
        except process.ProgramMissing as error:
            raise self.error(f"{error}; install git") from None
        except process.LimitReached as error:
            late = Note(
                f"git did not finish within {self._seconds:g} s; try again",
                Phrase(", or raise --timeout"),
            )
            cause = late if time.monotonic() >= self._deadline else error
            raise process.LimitReached(Note(self.failure, ": ", cause)) from None

    def commit(self, revision: str) -> str:
        done = self.run("rev-parse", "--quiet", "--verify", f"{revision}^{{commit}}")
        return done.stdout.decode().strip()

    def check(self, done: process.Completed) -> None:
        if done.status:
            said = done.stderr.decode(errors="replace")
            causes = (cause for pattern, cause in _CAUSES.items() if re.search(pattern, said))
            raise self.error(next(causes, "git failed"), done)

    def error(self, cause: str, done: process.Completed | None = None) -> OutlineError:
        said = _without_secrets(done.stderr.decode(errors="replace"), self._source) if done else ""
        return OutlineError(Note(self.failure, ": ", cause, f" (git: {said})" if said else ""))


def _environment(source: CloneSource, timeout: float) -> dict[str, str]:
    env = {name: value for name, value in os.environ.items() if name not in _LOCATIONS}
    # With these, git gives up on a stalled server even if we are killed and cannot end it.
    stall = {"http.lowSpeedLimit": "1", "http.lowSpeedTime": str(math.ceil(timeout) + 5)}
    settings = _SETTINGS | stall
    if source.login:
        # Git adds the login as it connects, and stores the URL that it was given.
        scheme, _, host = source.url.split("/")[:3]
        settings[f"url.{scheme}//{source.login}@{host}.insteadOf"] = f"{scheme}//{host}"
    inherited = env.get("GIT_CONFIG_COUNT", "")
    first = int(inherited) if inherited.isdecimal() else 0
    for number, (key, value) in enumerate(settings.items(), first):
        env |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
    return env | _ENVIRONMENT | {"GIT_CONFIG_COUNT": str(first + len(settings))}


def _without_secrets(said: str, source: CloneSource) -> str:
    """Git's words on one short line. A server's reply, which git repeats, may quote the login."""
    said = re.sub(r"://[^/\s]*@", "://", said)
    parts = filter(None, source.login.split(":", 1))
    secrets = {spelling for part in parts for spelling in (part, unquote(part))}
    for secret in sorted(secrets, key=len, reverse=True):
        # A user called "x" must not blank that letter out of every word.
        pattern = re.escape(secret) if len(secret) > 5 else rf"(?<!\w){re.escape(secret)}(?!\w)"
        said = re.sub(pattern, "***", said)
    said = " ".join("".join(c if c.isprintable() else " " for c in said).split())
    return said if len(said) <= 400 else f"{said[:200]} … {said[-200:]}"
