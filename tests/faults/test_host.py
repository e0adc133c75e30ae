"""The library inside another program, which it must leave as it found it."""

import os
import signal
import subprocess
import sys
import sysconfig
import textwrap
from collections import Counter

import pytest

import outline
from outline import OutlineError, Repo, process
from tests.index.support import let_stamps_settle, many_files
from tests.support import CHECKOUT, make_repository, write_files

LARGE = "".join(f"def f{number}(x):\n    return g(x, '{number}')\n" for number in range(8000))


def run_host(script, cwd, **options):
    command = [sys.executable, "-c", textwrap.dedent(script)]
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=240, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


class JobTimeout(Exception):
    pass


@pytest.mark.parametrize("kind", [JobTimeout, TimeoutError, ValueError])
def test_a_time_limit_reaches_the_host_wherever_it_strikes(tmp_path, monkeypatch, kind):
    write_files(tmp_path, {"large.py": LARGE, "small.py": "def small(): pass\n"})
    fired, outcomes = [], Counter()

    def fire(*_):
        fired.append(True)
        raise kind("the host's limit")

    def discarded_by_python(unraisable):
        """No exception can leave a finalizer, such as that of `Popen`, whoever raised it."""
        if str(unraisable.exc_value) == "the host's limit":
            fired.clear()

    monkeypatch.setattr(sys, "unraisablehook", discarded_by_python)
    Repo(tmp_path).defs("small")
    before = signal.signal(signal.SIGPROF, fire)
    try:
        for step in range(1, 13):
            fired.clear()
            try:
                signal.setitimer(signal.ITIMER_PROF, step * 0.012)
                Repo(tmp_path).defs("f7")
                signal.setitimer(signal.ITIMER_PROF, 0)
                outcomes["swallowed" if fired else "in time"] += 1
            except kind:
                outcomes["raised"] += 1
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)
    assert outcomes["raised"] and not outcomes["swallowed"]


def test_a_time_limit_reaches_the_host_from_each_of_our_file_operations(tmp_path):
    """The signal arrives at one line after another, until a whole run meets no new line."""
    script = """
        import builtins, os, signal, sys, outline
        from outline.languages import stored
        from outline.render.spill import fit_or_spill
        from outline.research import cooldowns
        struck, lost, fired = set(), [], []
        def fire(*_): raise TimeoutError
        def striking(function):
            def call(*arguments, **options):
                place = sys._getframe(1).f_globals["__name__"], sys._getframe(1).f_lineno
                if place[0].startswith("outline.") and place not in struck and not fired:
                    struck.add(place), fired.append(place)
                    signal.raise_signal(signal.SIGPROF)
                return function(*arguments, **options)
            return call
        registry = outline.Registry()
        registry.add(os.path.abspath("library"), index=False)
        signal.signal(signal.SIGPROF, fire)
        for name in "stat", "lstat", "listdir", "scandir", "replace", "remove", "unlink":
            setattr(os, name, striking(getattr(os, name)))
        builtins.open = striking(open)
        for job in (
            lambda: stored.discovered(""),
            registry.list,
            lambda: registry.add(os.path.abspath("library"), index=False),
            lambda: [fit_or_spill(["a" * 99] * 9, 300, footer=(), total="9") for _ in "ab"],
            lambda: (cooldowns.start("m", quota=False), cooldowns.describe("m")),
            lambda: outline.Repo("library").search("f1"),
        ):
            while True:
                fired.clear()
                try: job()
                except TimeoutError: continue
                if not fired: break
                lost += fired
        print(lost, len(struck) > 15)
    """
    make_repository(tmp_path / "library", many_files(2))
    assert run_host(script, tmp_path) == "[] True"


def test_signals_collector_and_heap_are_left_alone(tmp_path):
    script = """
        import gc, signal, outline
        from outline.syntax import deadline
        deadline.MAX_GROWTH, calls = 1 << 20, []  # Any heap is then large enough to be trimmed.
        for owner, name in (gc, "disable"), (signal, "signal"), (signal, "setitimer"):
            setattr(owner, name, lambda *_, name=name: calls.append(name))
        deadline._return_freed_memory = lambda: calls.append("trim")
        assert outline.outline_file("large.py").symbols
        print(calls)
    """
    assert run_host(script, write_files(tmp_path, {"large.py": LARGE})) == "[]"


def test_gevent(tmp_path):
    pytest.importorskip("gevent")
    script = """
        from gevent import monkey; monkey.patch_all()
        import outline
        for watch in False, True:
            with outline.Repo(".", watch=watch) as repo:
                answers = repo.files("py$"), repo.grep("def f"), repo.defs("f7"), repo.map()
                print(*(len(answer.results) for answer in answers))
    """
    assert run_host(script, make_repository(tmp_path, many_files(40))) == "40 40 1 40\n40 40 1 40"


@pytest.mark.parametrize("handler", ["signal.SIG_IGN", "reap"])
def test_a_child_s_failure_is_seen_whatever_becomes_of_sigchld(tmp_path, handler):
    script = f"""
        import contextlib, os, signal
        from outline.process import ProgramMissing, run
        def reap(*_):
            with contextlib.suppress(ChildProcessError): os.waitpid(-1, os.WNOHANG)
        signal.signal(signal.SIGCHLD, {handler})
        print(tuple(run(["sh", "-c", "echo out; echo err >&2; exit 3"], timeout=60)))
        print(run(["sh", "-c", "kill -9 $$"], timeout=60).status)
        try: run(["no-such-program"], timeout=60)
        except ProgramMissing: print("missing")
    """
    assert run_host(script, tmp_path) == "(3, b'out\\n', b'err\\n')\n-9\nmissing"


def test_output_that_cannot_be_read_is_an_error(monkeypatch):
    monkeypatch.setattr(process, "_READ_BYTES", "no number")
    with pytest.raises(OutlineError, match="cannot read the output of echo"):
        process.run(["echo", "text"], timeout=60)


def test_a_dead_worker_does_not_raise_sigpipe(tmp_path):
    script = """
        import signal
        from outline.workers.launch import WorkerProcess
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        worker = WorkerProcess(answers=False)
        worker.child.kill(), worker.child.wait()
        worker.send("anything"), worker.end()
        print(signal.pthread_sigmask(signal.SIG_BLOCK, ()), signal.sigpending())
    """
    assert run_host(script, tmp_path) == "set() set()"


def test_a_fork_during_the_background_build(tmp_path):
    script = """
        import faulthandler, multiprocessing, outline
        repo = outline.Repo(".", watch=True)
        def child():
            faulthandler.dump_traceback_later(120, exit=True)
            assert repo.search("f7").results
        repo.defs("f7")
        children = [multiprocessing.get_context("fork").Process(target=child) for _ in range(3)]
        for each in children: each.start()
        for each in children: each.join()
        print([each.exitcode for each in children], len(repo.map().results))
    """
    quiet = {**os.environ, "PYTHONWARNINGS": "ignore::DeprecationWarning"}
    assert run_host(script, make_repository(tmp_path, many_files(9)), env=quiet) == "[0, 0, 0] 9"


def test_workers_start_when_the_packages_lie_beside_the_script(tmp_path):
    script = "import outline; print(len(outline.Repo('../root').map().results))"
    app = write_files(tmp_path / "app", {"host.py": script})
    write_files(tmp_path / "root", many_files(40))
    site = sysconfig.get_path("purelib")
    packages = {name: os.path.join(site, name) for name in os.listdir(site)}
    for name, target in (packages | {n: CHECKOUT / n for n in ("outline", "grammars")}).items():
        (app / name).symlink_to(target)
    printed = subprocess.check_output([sys._base_executable, "-S", "host.py"], cwd=app, text=True)
    assert printed == "40\n"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce the limit")
def test_a_parse_that_would_pass_the_memory_limit(tmp_path):
    items = ",".join(f"{{a:{number},b:[1,2]}}" for number in range(90_000))
    write_files(tmp_path, {"data.js": f"const data = [{items}];\nfunction after() {{}}\n"})
    script = """
        import resource, outline
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (150 << 20, 150 << 20))
        found = outline.outline_file("data.js")
        print(found.engine, found.symbols[-1].name, "line rules" in found.notes[0])
    """
    assert run_host(script, tmp_path) == "rules after True"


@pytest.fixture
def crashing_grammar(tmp_path, monkeypatch):
    """A language whose grammar takes its process down."""
    folder = write_files(
        tmp_path / "plugins",
        {
            "fatal_grammar.py": "import os\ndef language(): os.kill(os.getpid(), 9)\n",
            "fatal/language.toml": 'grammar = "fatal_grammar:language"\nsuffixes = [".fatal"]\n',
            "fatal/outline.scm": "",
        },
    )
    monkeypatch.setenv("OUTLINE_GRAMMARS", str(folder))
    monkeypatch.setenv("PYTHONPATH", str(folder))


def test_a_watching_repo_and_the_tools_survive_a_grammar_s_crash(tmp_path, crashing_grammar):
    root = write_files(tmp_path / "root", {"a.fatal": "word\n", "b.py": "def word(): pass\n"})
    let_stamps_settle()
    script = """
        import outline.tools
        with outline.Repo(".", watch=True) as repo:
            print(len(repo.grep("word").results), repo.show("a.fatal:1-1").results[0].text)
            for ask in repo.defs, repo.refs, repo.search:
                assert "crashed" in " ".join(ask("word").notes)
        with outline.tools.Toolbox(".", watch=True) as tools:
            assert "crashed" in tools.call("outline", {"path": "a.fatal"}).text
            assert "b.py" in tools.call("outline", {"path": "."}).text
    """
    assert run_host(script, root) == "2 word"


def test_a_worker_gives_the_outline_that_this_process_would(tmp_path):
    write_files(tmp_path, {"a.py": "class A:\n    def b(self): pass\n"})
    with outline.runtime.for_long_lived_caller(True):
        isolated = outline.outline_file(tmp_path / "a.py")
    outline.workers.end_idle_workers()
    assert isolated == outline.outline_file(tmp_path / "a.py")
