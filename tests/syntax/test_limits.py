"""Hostile text meets a limit, and the answer says so. Most limits are lowered to be met quickly."""

import platform
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest

import outline
from outline import runtime
from outline.source import read_source
from outline.syntax import assembly, deadline, grammar
from outline.syntax.preprocess import timed_patterns
from outline.syntax.recovery import blocks
from tests.support import CHECKOUT

FUNCTIONS = "".join(f"def f{number}(): pass\n" for number in range(20_000))


def in_this_thread(function, *arguments, **options):
    return function(*arguments, **options)


def in_our_own_process(function, *arguments, **options):
    handler = signal.getsignal(signal.SIGVTALRM)
    try:
        with mock.patch.object(runtime, "_is_ours", True):
            return function(*arguments, **options)
    finally:
        signal.signal(signal.SIGVTALRM, handler)


def in_another_thread(function, *arguments, **options):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function, *arguments, **options).result()


def with_signals_blocked(function, *arguments, **options):
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGVTALRM])
    try:
        return in_our_own_process(function, *arguments, **options)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@pytest.mark.parametrize(
    "call", [in_this_thread, in_our_own_process, in_another_thread, with_signals_blocked]
)
def test_a_quadratic_pattern_is_stopped(monkeypatch, call):
    monkeypatch.setattr(timed_patterns, "SECONDS", 0.2)
    # Each quote opens a string that never ends. Unchecked, this takes an hour.
    result = call(outline.outline_text, '"\\' * 1_000_000, language="go", engine="rules")
    assert (result.engine, result.symbols) == ("none", ())
    assert "patterns took more than" in result.notes[0]


@pytest.mark.parametrize(
    "path",
    [p for p in sorted(CHECKOUT.glob("tests/languages/*/sample*")) if p.suffix != ".expected"],
    ids=lambda path: f"{path.parent.name}/{path.name}",
)
def test_both_regex_engines_read_alike(monkeypatch, path):
    text = read_source(str(path)).text + "\n)(\n"  # The error brings in every repair.
    expected = outline.outline_text(text, path=path.name)
    monkeypatch.setattr(timed_patterns, "_MIN_BYTES_FOR_REGEX", 0)
    assert in_another_thread(outline.outline_text, text, path=path.name) == expected


def test_a_host_keeps_its_signal_handler():
    def own(*_):
        pass

    before = signal.signal(signal.SIGVTALRM, own)
    try:
        assert outline.outline_text("int a;\n" * 3000, language="c").symbols
        assert signal.getsignal(signal.SIGVTALRM) is own
    finally:
        signal.signal(signal.SIGVTALRM, before)


@pytest.mark.parametrize(
    ("module", "limit", "value"),
    [(deadline, "MAX_STEPS", 10_000), (deadline, "MAX_GROWTH", -1), (grammar, "MAX_NODES", 10_000)],
)
def test_a_tree_that_is_too_large_gives_way_to_the_rules(monkeypatch, module, limit, value):
    monkeypatch.setattr(module, limit, value)
    result = outline.outline_text(FUNCTIONS, language="python")
    assert (result.engine, len(result.symbols)) == ("rules", 20_000)
    assert "too dense" in result.notes[0]


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="needs glibc's malloc_trim")
def test_the_cap_on_memory_does_not_rise_with_each_file():
    script = """
import outline, outline.syntax.deadline as deadline
outline.runtime.own_process()
deadline.MAX_GROWTH = 80 << 20
for _ in range(3):
    outline.outline_text("a<" * 140_000, language="cpp")
    print(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0])
"""
    first, _, last = map(int, subprocess.check_output([sys.executable, "-c", script]).split())
    assert last < first * 1.6


@pytest.mark.parametrize(("engine", "rows"), [("rules", 10), ("auto", 20)])
def test_lines_past_the_layout_s_limit_are_named(monkeypatch, engine, rows):
    monkeypatch.setattr(blocks, "MAX_MARKS", 32)
    source = "?\n" + "".join(FUNCTIONS.splitlines(keepends=True)[:20])
    result = outline.outline_text(source, language="python", engine=engine)
    assert len(result.symbols) == rows
    assert "12-21" in result.notes[0]


def test_rows_past_the_limit_are_named(monkeypatch):
    monkeypatch.setattr(assembly, "MAX_ROWS", 2)
    result = outline.outline_text("a = 1\n" * 5, language="python")
    assert len(result.symbols) == 2
    assert "lines 3-5" in result.notes[0]


def test_a_huge_owner_is_not_repeated_without_end():
    source = f"class {'A' * 500_000}:\n" + " def f(self): pass\n" * 5000
    result = outline.outline_text(source, language="python")
    assert len(result.symbols) < 100
    assert "-5001" in result.notes[0]


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("python", "a" + " ," * 100 + "\t*a)"),
        ("cpp", "t" + "ypedef <>" * 60),
        ("rust", "impl <> " + " " * 550 + "?"),
    ],
)
def test_rules_that_once_took_exponential_time(language, line):
    assert outline.outline_text(line, language=language, engine="rules").symbols == ()
