"""`cargo test`."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from outline.changes.runners.command import Commands, RunnerCommand, grouped, relative, unique
from outline.changes.selection.conventions import Conventions, kind_of, name_of, outward
from outline.resolve.graph import Node
from outline.resolve.modules.cargo import System
from outline.resolve.modules.cargo_packages import TARGET_FOLDERS, CargoPackage, Packages, inside
from outline.resolve.project import Project

_CONDITION = re.compile(r"^\s*#(!?)\[cfg\(([^\]]*)\]", re.MULTILINE)
_NEGATED = re.compile(r"\bnot\((?:[^()]|\([^()]*\))*\)")
_FEATURE = re.compile(r'\bfeature\s*=\s*"([^"]+)"')


class _Target(NamedTuple):
    option: str
    """Empty if the crate is not known, so that all are built."""
    required_features: Sequence[str] = ()


def commands(project: Project, tests: Sequence[Node]) -> Commands:
    modules, packages, conventions = System(project), Packages(project), Conventions(project)
    for package, group in grouped(tests, lambda test: packages.around(test.file.path)).items():
        if not package.name:
            yield from group
            continue
        targets, features, filters = [], list[str](), []
        for test in group:
            root, declarers = modules.ancestry(test.file.path)
            rows = [*outward(test), *(Node(each.file, each.symbol) for each in declarers)][::-1]
            targets.append(target := _target(package, root))
            gated = [*rows, test, *conventions.tests_in(test)]
            features += [*target.required_features, *_features(project, gated)]
            whole_module = "::" if rows and kind_of(test) in ("file", "module") else ""
            filters.append("::".join(map(name_of, rows)) + whole_module)
        options = unique(target.option for target in targets)
        if len(options) > 1 or not all(options):  # A failure in one crate would stop the rest.
            options = [*(options if all(options) else ()), "--no-fail-fast"]
        if features:
            options.append(f"--features={','.join(unique(features))}")
        chosen = ["--", *unique(filters)] if all(filters) else []
        yield RunnerCommand(package.folder, ("cargo", "test", *options, *chosen))


def _target(package: CargoPackage, root: str | None) -> _Target:
    """The crate that has this root file."""
    if not root or root == package.library:
        return _Target("--lib" if root else "")
    path = relative(root, package.folder)
    folder, _, found = path.removesuffix(".rs").removesuffix("/main").rpartition("/")
    if path == "src/main.rs":
        folder, found = TARGET_FOLDERS["bin"], package.name
    for kind, usual in TARGET_FOLDERS.items():
        for table in _tables(package.manifest.get(kind)):
            name, written = table.get("name"), table.get("path")
            is_usual = not written and (folder, found) == (usual, name)
            if is_usual or (written and inside(package.folder, str(written)) == root):
                required = table.get("required-features")
                features = list(map(str, required)) if isinstance(required, list) else []
                return _Target(f"--{kind}={name}", features)
    for kind, usual in TARGET_FOLDERS.items():
        discovery = "autobenches" if kind == "bench" else f"auto{kind}s"
        if folder == usual and package.manifest["package"].get(discovery, True):
            return _Target(f"--{kind}={found}")
    return _Target("")


def _tables(value: object) -> list[dict[str, Any]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _features(project: Project, rows: Sequence[Node]) -> Iterator[str]:
    """Those that `cfg` attributes ask for: without them, a test is silently not compiled."""
    for row in dict.fromkeys(each for inner in rows for each in (inner, *outward(inner))):
        text = project.text(row.file.path)
        start = row.file.span_of(row.symbol)[0] if row.symbol is not None else 0
        end = row.bindings[0].start if row.bindings else start
        before_name = text.encode()[start:end].decode(errors="replace")
        conditions = [each for _, each in _CONDITION.findall(before_name)]
        conditions += [each for is_inner, each in _CONDITION.findall(text) if is_inner]
        yield from _FEATURE.findall(_NEGATED.sub("", " ".join(conditions)))
