"""Go's packages: a folder each, found through `go.mod`, `go.work` and `vendor/`."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from outline.resolve.facts import FileFacts, Scope
from outline.resolve.modules.base import Module, ModuleSystem, Outside, Resolved
from outline.resolve.project import Project

_NAMELESS = "_"
"""What `names.scm` calls an import that takes its package's own name."""
_SYSTEMS = (
    "aix|android|darwin|dragonfly|freebsd|hurd|illumos|ios|js|linux|nacl|netbsd|openbsd|plan9|"
    "solaris|wasip1|windows|zos"
)
_PROCESSORS = "386|amd64|arm|arm64|loong64|mips(?:64)?(?:le)?|ppc64(?:le)?|riscv64|s390x|wasm"
_PLATFORM = re.compile(rf"(?:_({_SYSTEMS}))?(?:_({_PROCESSORS}))?(?:_test)?\.go$")
_BUILT_AS = {"android": "linux", "illumos": "solaris", "ios": "darwin"}
_PACKAGE = re.compile(r"(?:\s++|//.*+|/\*(?s:.*?)\*/)*+package\s+(\w+)")
_TOKEN = re.compile(r'//.*|"[^"]*"|`[^`]*`|=>|[()]|(?:(?!//|=>)[^\s()])+')


class System(ModuleSystem):
    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._imports: dict[FileFacts, dict[str, Resolved]] = {}
        self._roots: dict[str, list[tuple[str, str]]] = {}

    def resolve(self, importer: Scope, specifier: str) -> Resolved:
        file = importer.file
        if not file.is_prelude:
            for folder in self._folders_for(posixpath.dirname(file.path), specifier):
                if name := self._package_name(folder):
                    return Module(self, folder, self._built_with(file.path, folder), name)
        return self._outside(file, specifier)

    def root(self, user: Scope, name: str) -> Resolved:
        return self.module_of(user)

    def unimported(self, user: Scope, name: str) -> Resolved:
        file = user.file
        if file not in self._imports:
            self._imports[file] = dict(self._nameless_imports(file))
        return self._imports[file].get(name) or self._imports[file].get("")

    def surrounding(self, scope: Scope) -> Sequence[Module]:
        path = scope.file.path
        files = self._built_with(path, posixpath.dirname(path))
        return [Module(self, path, files, scope.namespace)]

    def files_with(self, module: Module, name: str) -> Sequence[str]:
        if not name.isidentifier():
            return ()
        # Where a file declares a name itself, the others that do are built for other platforms.
        own = self.project.facts(module.place) if module.place in module.files else None
        if own and own.scope(0).named(name):
            return [own.path]
        self.project.load(paths := self.project.declaring(name, "go", module.files))
        return paths

    def can_see(self, user: FileFacts, declarer: FileFacts, name: str) -> bool:
        if _is_test(declarer.path) and not _is_test(user.path):
            return False
        if posixpath.dirname(user.path) == posixpath.dirname(declarer.path):
            return name[:1].isupper() or user.table.package == declarer.table.package
        return name[:1].isupper() and not _is_test(declarer.path)

    def _nameless_imports(self, file: FileFacts) -> Iterator[tuple[str, Resolved]]:
        """Each with its package's name, which is empty if an outside path does not tell it."""
        for binding in file.scope(0).named(_NAMELESS):
            if binding.is_alias and binding.value >= file.count:
                specifier = file.word(binding.value)
                module = self.resolve(binding.scope, specifier)
                if isinstance(module, Module):
                    yield module.namespace or "", module
                elif file.occurrences(name := usual_name(specifier)):
                    yield name, module
                elif not file.table.damaged:
                    yield "", module

    def _outside(self, file: FileFacts, specifier: str) -> Outside:
        name, owner = usual_name(specifier), specifier.partition("/")[0]
        is_namesake = "." in owner and name in file.rules.plain_modules
        return Outside(f"{owner.replace('.', '-')}.{name}" if is_namesake else name)

    def _built_with(self, user: str, folder: str) -> tuple[str, ...]:
        """The files of a folder that can be in one build with `user`."""
        with_tests = _is_test(user) and posixpath.dirname(user) == folder
        ours = _platform(user)

        def find() -> tuple[str, ...]:
            return tuple(
                path
                for path in self.project.files_in(folder)
                if path.endswith(".go")
                and (with_tests or not _is_test(path))
                and all(
                    not a or not b or a == b for a, b in zip(ours, _platform(path), strict=True)
                )
            )

        return self.project.derived(("go files", folder, with_tests, ours), find)

    def _package_name(self, folder: str) -> str:
        """Beside a package's files may lie programs that are never built with it."""

        def read() -> str:
            names = []
            for path in self._built_with("", folder):
                if clause := _PACKAGE.match(self.project.text(path)):
                    if clause[1] == usual_name(folder):
                        return clause[1]
                    names.append(clause[1])
            libraries = [name for name in names if name not in ("main", "documentation")]
            return max(libraries or names, key=names.count, default="")

        return self.project.derived(("go package", folder), read)

    def _folders_for(self, folder: str, specifier: str) -> Iterator[str]:
        """Where an import in `folder` may lead, likeliest first."""
        if specifier.startswith("."):
            yield _joined(folder, specifier)
            return
        if folder not in self._roots:
            self._roots[folder] = self._roots_for(folder)
        for prefix, root in self._roots[folder]:
            if not prefix or f"{specifier}/".startswith(f"{prefix}/"):
                yield _joined(root, specifier[len(prefix) :].lstrip("/"))
        if not self._module_name(self.project.nearest(posixpath.join(folder, "_"), "go.mod")):
            yield from self._guessed_folders(specifier)

    def _roots_for(self, folder: str) -> list[tuple[str, str]]:
        """Prefixes of import paths, each with the folder that it stands for."""
        project, inside = self.project, posixpath.join(folder, "_")
        manifests = list(filter(None, (project.nearest(inside, n) for n in ("go.work", "go.mod"))))
        chosen: list[tuple[str, str]] = []
        for path in manifests:
            home, directives = posixpath.dirname(path), project.manifest(path, read_directives)
            for used in (_joined(home, words[0]) for words in directives.get("use", ())):
                chosen += self._module_at(posixpath.join(used, "go.mod"))
            chosen += self._module_at(path) if path.endswith(".mod") else []
            for words in directives.get("replace", ()):
                if words[-2:-1] == ["=>"] and words[-1].startswith("."):
                    chosen.append((words[0], _joined(home, words[-1])))
        chosen.sort(key=lambda root: -len(root[0]))
        vendored = [("", _joined(posixpath.dirname(path), "vendor")) for path in manifests]
        # A module that is required by version is still that module's code, as it is here.
        return [*chosen, *vendored, *self._all_modules]

    @cached_property
    def _all_modules(self) -> list[tuple[str, str]]:
        paths = [path for path in self.project.files_named("go.mod") if "testdata/" not in path]
        modules = [module for path in paths for module in self._module_at(path)]
        return sorted(modules, key=lambda root: -len(root[0]))

    def _module_at(self, manifest: str) -> list[tuple[str, str]]:
        name = self._module_name(manifest)
        # The standard library's import paths do not begin with its module's name.
        return [("" if name == "std" else name, posixpath.dirname(manifest))] if name else []

    def _module_name(self, manifest: str | None) -> str:
        if not manifest or not self.project.exists(manifest):
            return ""
        return str(self.project.manifest(manifest, _read_module).get("name", ""))

    def _guessed_folders(self, specifier: str) -> Iterator[str]:
        """With no `go.mod` to say so, the longest end of the path that is a folder here."""
        parts = specifier.split("/")
        yield from (posixpath.join(root, specifier) for root in ("", "src", "vendor"))
        if len(parts) > 1 and "." in parts[0]:
            yield from ("/".join(parts[start:]) for start in range(1, len(parts)))
        if len(parts) > 1 and self._package_name("") == usual_name(specifier):
            yield ""


def read_directives(text: str) -> dict[str, Any]:
    """The lines of a `go.mod` or `go.work` by their verbs, each as a list of words."""
    directives: dict[str, list[list[str]]] = {}
    block: list[str] = []
    for line in text.splitlines():
        words = [word.strip('"`') for word in _TOKEN.findall(line) if not word.startswith("//")]
        if words == [")"]:
            block = []
        elif words[1:] == ["("]:
            block = words[:1]
        elif len(words := [*block, *words]) > 1:
            directives.setdefault(words[0], []).append(words[1:])
    if block:
        raise ValueError("a block is not closed")
    return directives


def _read_module(text: str) -> dict[str, Any]:
    if not (lines := read_directives(text).get("module")):
        raise ValueError("it names no module")
    return {"name": lines[0][0]}


def usual_name(path: str) -> str:
    """`yaml` for `gopkg.in/yaml.v3`, and `redis` for `example.com/go-redis/v9`."""
    last = posixpath.basename(re.sub(r"/v(?:[2-9]|[1-9]\d+)$", "", path))
    return re.split(r"\W", last.removeprefix("go-").removeprefix("go."))[0]


def _platform(path: str) -> tuple[str, str]:
    """The operating system and the processor that a file's name limits it to."""
    match = _PLATFORM.search(path)
    system, processor = match.groups("") if match else ("", "")
    return _BUILT_AS.get(system, system), processor


def _is_test(path: str) -> bool:
    return path.endswith("_test.go")


def _joined(folder: str, relative: str) -> str:
    path = posixpath.normpath(posixpath.join(folder, relative))
    return "" if path == "." else path
