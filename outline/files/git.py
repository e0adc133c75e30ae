"""Running git in a repository that nobody has vetted: nothing in it is run or written."""

import contextlib
import os
import stat
import threading
from collections.abc import Iterator, Sequence

from outline.errors import OutlineError
from outline.files.root import find_top
from outline.process import Completed, run
from outline.runtime import ignoring

TIMEOUT_SECONDS = 60

_STALLED_SECONDS = 1.0
_RELEASE_SECONDS = 0.01
_READ_BY_GIT = frozenset({".gitignore", ".gitattributes", ".gitmodules", ".mailmap"})
_SETTINGS = (
    "core.fsmonitor=",  # Older versions would run `false` as a program.
    f"core.hooksPath={os.devnull}",
    "diff.autoRefreshIndex=false",  # Else `diff` rewrites the index, optional locks or not.
    "log.showSignature=false",
    "safe.bareRepository=explicit",
)
# These describe the user and the installation. Any other GIT_ variable may be another repository's.
_INHERITED = ("GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM", "GIT_EXEC_PATH")
_ENVIRONMENT = {
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    # A partial clone fetches missing objects, by a command that its config may choose.
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "",
    "LC_ALL": "C",
}
_DRIVERS = (
    r"^(filter\..*\.(clean|smudge|process|required)|diff\.(external|.*\.(command|textconv)))$"
)
_HARMLESS = {"required": "false", "textconv": "cat"}
# These commands run no filter or diff program, unless they are given one of these options.
_CONTENT_BLIND = (
    "ls-files", "ls-tree", "rev-parse", "config", "check-ignore", "symbolic-ref", "merge-base",
    "cat-file",
)  # fmt: skip
_READING_CONTENT = frozenset({"--modified", "-m", "--filters", "--textconv"})


def run_git(
    directory: str,
    *words: str,
    config: Sequence[str] = (),
    timeout: float = TIMEOUT_SECONDS,
    max_output: int | None = None,
    stdin: bytes | None = None,
) -> Completed:
    """Run a reading command such as `status`. `config` holds further `key=value` settings.

    The caller checks the status. Raises OutlineError if git did not run to its end.
    """
    settings = [*config, *_trusted_directories(), *_SETTINGS]
    environment = {
        name: value
        for name, value in os.environ.items()
        if name in _INHERITED or not name.startswith("GIT_")
    }
    if top := find_top(directory):
        environment["GIT_WORK_TREE"] = top  # Outranks a core.worktree that points elsewhere.
        if words[0] not in _CONTENT_BLIND or _READING_CONTENT.intersection(words):
            settings += _disarmed_drivers(top)
    options = [word for setting in settings for word in ("-c", setting)]
    with _releasing_pipes(top or directory):
        result = run(
            ["git", "--no-pager", "-C", directory, *options, *words],
            env=environment | _ENVIRONMENT,
            timeout=timeout,
            max_output=max_output,
            stdin=stdin,
        )
    if result.status < 0:
        raise OutlineError(f"git was killed by signal {-result.status}; try again")
    return result


def _trusted_directories() -> Iterator[str]:
    """`safe.directory` from the environment, whose other settings may be another repository's."""
    count = os.environ.get("GIT_CONFIG_COUNT", "").strip()
    for number in range(int(count) if count.isdecimal() else 0):
        if (key := os.environ.get(f"GIT_CONFIG_KEY_{number}")) is None:
            return
        if key.lower() == "safe.directory":
            yield f"{key}={os.environ.get(f'GIT_CONFIG_VALUE_{number}', '')}"


def split_records(output: bytes) -> list[str]:
    """The paths or records that git printed under `-z`."""
    return os.fsdecode(output).split("\0")[:-1]


def complaint(result: Completed) -> str:
    """Why git failed, in its own first line."""
    lines = result.stderr.decode(errors="replace").splitlines()
    return lines[0].removeprefix("fatal: ") if lines else f"status {result.status}"


@contextlib.contextmanager
def _releasing_pipes(top: str) -> Iterator[None]:
    """Git waits without end at a pipe named `.gitignore`. Given a writer, it sees an empty file."""
    done = threading.Event()

    def release() -> None:
        if done.wait(_STALLED_SECONDS):
            return
        pipes = list(_pipes_read_by_git(top, done))
        while pipes and not done.wait(_RELEASE_SECONDS):
            for pipe in pipes:
                with contextlib.suppress(OSError):  # Nothing waits at this one.
                    os.close(os.open(pipe, os.O_WRONLY | os.O_NONBLOCK | os.O_NOFOLLOW))

    with ignoring(RuntimeError):  # With no thread to be had, running git fails next.
        threading.Thread(target=release, daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _pipes_read_by_git(top: str, done: threading.Event) -> Iterator[str]:
    for directory, _, names in os.walk(top):
        if done.is_set():
            return
        for name in _READ_BY_GIT.intersection(names):
            with contextlib.suppress(OSError):
                if stat.S_ISFIFO(os.lstat(path := os.path.join(directory, name)).st_mode):
                    yield path


def _disarmed_drivers(top: str) -> Iterator[str]:
    """Settings that switch off each filter and diff program, in submodules too."""
    found = run_git(top, "config", "-z", "--name-only", "--get-regexp", _DRIVERS)
    for key in split_records(found.stdout):
        if "=" in key:
            raise OutlineError(f"git setting {key!r} in {top} cannot be switched off; remove it")
        yield f"{key}={_HARMLESS.get(key.rpartition('.')[2], '')}"
    for record in split_records(run_git(top, "ls-files", "-z", "--stage").stdout):
        if record.startswith("160000 "):
            module = os.path.realpath(os.path.join(top, record.partition("\t")[2]))
            if module.startswith(top + os.sep) and find_top(module) == module:
                yield from _disarmed_drivers(module)
