"""Asking each language's compiler what every call means, and remembering its answers.

An oracle is a program in oracles/. It prints one JSON object a call: the `path`, `line`, `column`
and `name` of the called name; and the `target_path`, `target_line` and `kind` of its declaration,
which are null where that is outside the project. It leaves out the calls that it cannot resolve.
"""

import filecmp
import functools
import json
import random
import re
import shutil
import sys
import tempfile
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from benchmarks import corpora, peers
from benchmarks.corpora import build_once, output
from benchmarks.resolution.projects import Project, cache_key, checkout
from benchmarks.resolution.scoring import Call, Place, Truth

_ORACLES = Path(__file__).parent / "oracles"
_JEDI = "jedi==0.19.2"
_TYPESCRIPT = "typescript@5.6.3"
# Debian's own, since rustup puts a stub of the same name on PATH.
_RUST_ANALYZER = "/usr/bin/rust-analyzer"


def _ask_jedi(program: Path, root: Path, project: Project) -> str:
    files = sorted(file for file in root.rglob("*.py") if file.stat().st_size)
    command = [peers.environment(_JEDI) / "python", program, root]
    if project.sample:
        files = sorted(random.Random(0).sample(files, project.sample.files))
        command.append(str(project.sample.calls_per_file))
    paths = "".join(f"{file.relative_to(root)}\n" for file in files)
    return output(*command, stdin=paths)


def _ask_typescript(program: Path, root: Path, project: Project) -> str:
    folder = build_once(
        f"tools/{_TYPESCRIPT}", lambda into: output("npm", "install", "--prefix", into, _TYPESCRIPT)
    )
    suffixes = (".js",) if project.language == "JavaScript" else (".ts", ".tsx")
    return output("node", program, folder / "node_modules/typescript", root, *suffixes)


def _ask_go(program: Path, root: Path, project: Project) -> str:
    folders = [part for part in project.parts if (root / part).is_dir()] or ["."]
    if project.corpus == "go":
        # Imports of the standard library lead to the installed copy, so that is the one to ask of.
        installed = Path(output("go", "env", "GOROOT").strip(), "src")
        paths = [file.relative_to(root) for file in root.rglob("*.go") if file.is_file()]
        if filecmp.cmpfiles(root, installed, paths)[0] != paths:
            sys.exit(f"{installed} is not {corpora.version('go')}")
        root = installed
    with tempfile.TemporaryDirectory() as scratch:
        output("go", "build", "-o", f"{scratch}/calls", program)
        return output("env", "GOPROXY=off", f"{scratch}/calls", *folders, cwd=root)


def _ask_javac(program: Path, root: Path, project: Project) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        return output("java", "-Xss64m", program, root, "--module-source-path", root, "-d", scratch)


def _ask_rust_analyzer(program: Path, root: Path, project: Project) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        # With its workspace's manifest, the standard library would need crates from the network.
        library = shutil.copytree(corpora.fetch("rust-std"), Path(scratch, "library"))
        (library / "Cargo.toml").unlink()
        copy = shutil.copytree(root, Path(scratch, "project"))
        layout = {"sysroot_src": str(library), "crates": _crates(copy, project)}
        (copy / "rust-project.json").write_text(json.dumps(layout))
        lsif = output(_RUST_ANALYZER, "lsif", copy)
        return output(sys.executable, program, copy, stdin=lsif)


def _crates(root: Path, project: Project) -> list[dict[str, object]]:
    """The dependencies, the library and its tests, with every feature on, for rust-project.json."""
    crates: list[dict[str, object]] = []
    earlier: list[dict[str, object]] = []
    for folder in (*map(corpora.fetch, project.dependencies), root):
        manifest = tomllib.loads((folder / "Cargo.toml").read_text())
        features = [f'feature="{feature}"' for feature in manifest.get("features", ())]
        crate = {
            "root_module": str(folder / "src/lib.rs"),
            "edition": manifest["package"].get("edition", "2015"),
            "deps": list(earlier),
            # indexmap's build script, which is not run, would set `has_std`.
            "cfg": [*features, "test" if folder == root else "has_std"],
            "is_workspace_member": folder == root,
        }
        name = manifest["package"]["name"].replace("-", "_")
        earlier.append({"crate": len(crates), "name": name})
        crates.append(crate)
    tests = sorted([*root.glob("tests/*.rs"), *root.glob("tests/*/main.rs")])
    return crates + [crates[-1] | {"root_module": str(test), "deps": earlier} for test in tests]


class Oracle(NamedTuple):
    title: str
    program: str
    ask: Callable[[Path, Path, Project], str]
    encoding: str
    """Its columns count the code units of this encoding."""


ORACLES = {
    "Python": Oracle("jedi", "calls_python.py", _ask_jedi, "utf-32-le"),
    "TypeScript": Oracle("the TypeScript checker", "calls.js", _ask_typescript, "utf-16-le"),
    "JavaScript": Oracle("the TypeScript checker", "calls.js", _ask_typescript, "utf-16-le"),
    "Go": Oracle("go/types", "calls.go", _ask_go, "utf-8"),
    "Rust": Oracle("rust-analyzer", "calls_rust.py", _ask_rust_analyzer, "utf-16-le"),
    "Java": Oracle("javac", "Calls.java", _ask_javac, "utf-16-le"),
}


@functools.cache
def source_lines(file: Path) -> list[str]:
    return file.read_text(encoding="utf-8", errors="replace").split("\n")


def column_in_characters(text: str, column: int, encoding: str) -> int:
    """A column of `text` that counts the code units of `encoding`, counted in characters."""
    before = text.encode(encoding)[: (column - 1) * len(" ".encode(encoding))]
    return len(before.decode(encoding, errors="replace")) + 1


_REEXPORT = re.compile(r"from \S+ import ")


def parse(printed: str, root: Path, encoding: str) -> Truth:
    """Every call is checked against the source, so that a column in a wrong unit cannot pass."""
    exists = functools.cache(lambda path: path is not None and (root / path).exists())
    calls = []
    for row in map(json.loads, printed.splitlines()):
        path, line, name = row["path"], row["line"], row["name"]
        text = source_lines(root / path)[line - 1]
        column = column_in_characters(text, row["column"], encoding)
        if not text.startswith(name, column - 1):
            raise ValueError(f"the oracle puts `{name}` at {path}:{line}:{column}, where it is not")
        if exists(row["target_path"]):
            target = Place(row["target_path"], row["target_line"])
            # jedi stops at `from a import B as B`, which names no declaration.
            if not _REEXPORT.match(source_lines(root / target.path)[target.line - 1]):
                calls.append(Call(path, line, column, name, target, row["kind"]))
        else:
            calls.append(Call(path, line, column, name, None, None))
    return Truth(calls, lambda place: source_lines(root / place.path)[place.line - 1])


def read_truth(project: Project) -> Truth:
    """The answers are kept on disk until the oracle's source or the project changes."""
    oracle, root = ORACLES[project.language], checkout(project)
    program = _ORACLES / oracle.program
    key = cache_key(project, program.read_bytes(), project.sample, project.dependencies)

    def build(folder: Path) -> None:
        print(f"asking {oracle.title} about {project.name}", file=sys.stderr)
        (folder / "calls.jsonl").write_text(oracle.ask(program, root, project), encoding="utf-8")

    file = build_once(f"resolution/truth/{key}", build) / "calls.jsonl"
    return parse(file.read_text(encoding="utf-8"), root, oracle.encoding)
