"""Asking each language's own parser, and remembering its answers.

An oracle is a program in oracles/. It reads paths from standard input, and prints for each:

    file PATH
    required KIND STARTS ENDS NAME    a declaration that an outline must have
    optional KIND STARTS ENDS NAME    one that it may have; the name * stands for any
    opaque KIND STARTS ENDS *         lines that the parser cannot see into
    rejected                          the file does not parse

STARTS and ENDS are line numbers, joined by commas where more than one is right.
"""

import hashlib
import os
import shutil
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks import corpora, peers
from benchmarks.accuracy.scoring import Declaration, Truth
from benchmarks.corpora import CACHE, build_once, output

_ORACLES = Path(__file__).parent / "oracles"
_TYPESCRIPT = "typescript@5.6.3"
_CARGO_MANIFEST = """
[package]
name = "oracle"
version = "0.0.0"
edition = "2021"

[[bin]]
name = "oracle"
path = "rust.rs"

[dependencies]
proc-macro2 = { version = "1", features = ["span-locations"] }
quote = "1"
syn = { version = "1", features = ["full", "visit"] }
"""

Command = Sequence[str | Path]


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _with_node(source: Path) -> Command:
    folder = build_once(
        f"tools/{_TYPESCRIPT}", lambda into: output("npm", "install", "--prefix", into, _TYPESCRIPT)
    )
    return ("node", source, folder / "node_modules/typescript")


def _with_go(source: Path) -> Command:
    folder = build_once(
        f"tools/go-{_digest(source.read_bytes())}",
        lambda into: output("go", "build", "-o", into / "oracle", source),
    )
    return (folder / "oracle",)


def _with_cargo(source: Path) -> Command:
    def build(folder: Path) -> None:
        shutil.copy(source, folder)
        (folder / "Cargo.toml").write_text(_CARGO_MANIFEST)
        debian_crates = (
            "--config=source.crates-io.replace-with='debian'",
            "--config=source.debian.directory='/usr/share/cargo/registry'",
        )
        output("cargo", "build", "--offline", "--release", *debian_crates, cwd=folder)

    folder = build_once(f"tools/syn-{_digest(source.read_bytes())}", build)
    return (folder / "target/release/oracle",)


class Oracle(NamedTuple):
    title: str
    source: str
    command: Callable[[Path], Command]


PYTHON = Oracle("Python's ast", "python.py", lambda source: (sys.executable, source))
TYPESCRIPT = Oracle("the TypeScript compiler", "typescript.js", _with_node)
GO = Oracle("go/parser", "golang.go", _with_go)
RUST = Oracle("syn", "rust.rs", _with_cargo)
JAVA = Oracle("javac's tree", "Oracle.java", lambda source: ("java", "-Xss64m", source))
C = Oracle("ctags", "c.py", lambda source: (sys.executable, source, peers.locate("ctags")))
# Debian's python3-clang is installed for Debian's own Python.
CPP = Oracle("libclang", "cpp.py", lambda source: ("/usr/bin/python3", source))
RUBY = Oracle("Ruby's own parser", "ruby.rb", lambda source: ("ruby", source))
PHP = Oracle("PHP-Parser", "php.php", lambda source: ("php", source))


def ask(oracle: Oracle, root: Path, paths: Sequence[str]) -> dict[str, str]:
    """The oracle's answer for each of `paths`, which are relative to `root`."""
    command = oracle.command(_ORACLES / oracle.source)
    printed = output(*command, cwd=root, stdin="".join(f"{path}\n" for path in paths))
    parts = (part.partition("\n") for part in f"\n{printed}".split("\nfile ")[1:])
    return {path: answer for path, _, answer in parts}


def parse(answer: str) -> Truth | None:
    """None if the oracle rejected the file."""
    truth = Truth()
    lists = {"required": truth.required, "optional": truth.optional, "opaque": truth.opaque}
    for line in filter(None, answer.split("\n")):
        if line == "rejected":
            return None
        status, kind, starts, ends, name = line.split(" ", 4)
        lists[status].append(Declaration(name, kind, _numbers(starts), _numbers(ends)))
    return truth


def _numbers(joined: str) -> tuple[int, ...]:
    return tuple(sorted({int(number) for number in joined.split(",")}))


def read_truths(oracle: Oracle, corpus: str, paths: Sequence[str]) -> dict[str, Truth | None]:
    """Answers are kept on disk until the oracle's source or the corpus changes."""
    key = _digest((_ORACLES / oracle.source).read_bytes() + corpora.version(corpus).encode())
    folder = CACHE / "truth" / f"{corpus}-{key}"
    folder.mkdir(parents=True, exist_ok=True)
    kept = {path: folder / _digest(path.encode()) for path in paths}
    if unknown := [path for path in paths if not kept[path].exists()]:
        draft = folder / f"draft-{os.getpid()}"
        for path, answer in ask(oracle, corpora.fetch(corpus), unknown).items():
            draft.write_text(answer, encoding="utf-8")
            draft.replace(kept[path])
    return {path: parse(kept[path].read_text(encoding="utf-8")) for path in paths}
