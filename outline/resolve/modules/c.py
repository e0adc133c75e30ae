"""C and C++: a file sees what its headers declare, and links to what other sources define."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from outline.resolve.facts import Binding, FileFacts, Scope
from outline.resolve.modules.base import Module, ModuleSystem, Outside, Resolved
from outline.resolve.project import Project
from outline.syntax.names.table import BindingKind, Flag

_FAMILY = "c"
_SOURCES = (".c", ".cc", ".cpp", ".cxx", ".c++", ".cu", ".ino")
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include(?:_next)?[ \t]*["<]([^">\n]+)[">]', re.MULTILINE)
_MOST_DEFINERS = 40
"""A name that more files declare is not looked for beyond a file's own headers."""


class System(ModuleSystem):
    """A module's `place` is the file that looks at it, or empty for a namespace that is named."""

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._reached: dict[str, set[str]] = {}

    def module_of(self, scope: Scope) -> Module:
        return Module(self, "", (), scope.namespace)

    def surrounding(self, scope: Scope) -> Sequence[Module]:
        names = scope.namespace.split(".")
        # `namespace a::b` lies in `a` too.
        outer = range(len(names), len(names) - 1 - scope.name.count("::"), -1)
        return [Module(self, scope.file.path, (), ".".join(names[:count])) for count in outer]

    def unimported(self, user: Scope, name: str) -> Resolved:
        if name in user.file.rules.standard_modules:
            return Outside(name)
        is_cpp = user.file.language.name != "c"
        return self.child(Module(self, "", (), ""), name) if is_cpp else None

    def child(self, module: Module, name: str) -> Resolved:
        """A namespace that is only declared along with one inside it, as `a` is in `a::b`."""
        if module.place or not name.islower():
            return None
        dotted = ".".join(filter(None, [module.namespace, name]))
        declaration = re.compile(rf"namespace\s+(?:\w+::)*{re.escape(name)}\b")

        def is_declared() -> bool:
            paths = self.project.using_any([name], _FAMILY)[:_MOST_DEFINERS]
            files = (
                self.project.facts(p) for p in paths if declaration.search(self.project.text(p))
            )
            namespaces = (each for file in filter(None, files) for each in file.namespaces)
            return any(f"{each}.".startswith(f"{dotted}.") for each in namespaces)

        is_namespace = self.project.derived(("namespace", dotted), is_declared)
        return Module(self, "", (), dotted) if is_namespace else None

    def files_with(self, module: Module, name: str) -> Sequence[str]:
        if not name.isidentifier():
            return ()
        declarers, user = self.project.declaring(name, _FAMILY), module.place
        reached = self._headers_of(user) if user else set()
        seen = self._declared(module, name, [path for path in declarers if path in reached])
        if seen and not any(map(_is_declared_only, (b for found in seen.values() for b in found))):
            return list(seen)
        if any(
            _is_static(binding) and not _is_prototype(binding) for binding in seen.get(user, ())
        ):
            return list(seen)
        others = [path for path in declarers if path not in reached]
        if len(others) > _MOST_DEFINERS and user and not seen:
            return ()
        if seen:
            others = [path for path in others if path.endswith(_SOURCES)]
        rest = self._declared(module, name, others)
        linked = [path for path, found in rest.items() if any(map(_is_linked, found))]
        headers = [path for path in rest if not path.endswith(_SOURCES)]
        # A build's own flags may bring a header in. Of several, it is not known which.
        return [*seen, *linked, *headers] if len(headers) < 2 or not user else list(seen)

    def can_see(self, user: FileFacts, declarer: FileFacts, name: str) -> bool:
        if not declarer.path.endswith(_SOURCES) or declarer.path in self._headers_of(user.path):
            return True
        if user.path in self._headers_of(declarer.path):
            return True
        return any(_is_linked(each) for group in declarer.named(name).values() for each in group)

    def _declared(self, module: Module, name: str, paths: list[str]) -> dict[str, list[Binding]]:
        """Those of `paths` that declare the name in the module, each with its bindings."""
        self.project.load(paths := [path for path in paths if self._may_declare(path, name)])
        found = {}
        for file in filter(None, map(self.project.facts, paths)):
            scopes = file.namespaces.get(module.namespace or "", ())
            bindings = [each for scope in scopes for each in scope.named(name)]
            if bindings or any(scope.named("*") for scope in scopes):
                found[file.path] = bindings
        return found

    def _may_declare(self, path: str, name: str) -> bool:
        """False if the index knows that the name is only a field there, which spares a parse."""
        view = self.project.view
        if path not in view.files or not view.state(path)[1]:
            return True
        rows = view.columns(path)
        return any(
            each == name and kind != "field"
            for each, kind in zip(rows.name, rows.kind, strict=True)
        )

    def _headers_of(self, path: str) -> set[str]:
        """A file, and all that it includes at any depth."""
        if path not in self._reached:
            reached, pending = {path}, [path]
            for each in pending:
                new = self._includes(each) - reached
                reached |= new
                pending += new
            self._reached[path] = reached
        return self._reached[path]

    def _includes(self, path: str) -> frozenset[str]:
        def find() -> frozenset[str]:
            written = _INCLUDE.findall(self.project.text(path))
            return frozenset(header for each in written for header in self._located(path, each))

        return self.project.derived(("includes", path), find)

    def _located(self, includer: str, written: str) -> Iterator[str]:
        """With no search path to go by, the nearest files whose paths end so are taken."""
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(includer), written))
        if self.project.exists(beside):
            yield beside
            return
        ending = "/" + posixpath.normpath(written).replace("../", "")
        namesakes = self._by_file_name().get(posixpath.basename(written), ())
        ranks = {p: _remoteness(includer, p) for p in namesakes if f"/{p}".endswith(ending)}
        best = min(ranks.values(), default=None)
        nearest = [path for path, rank in ranks.items() if rank == best]
        # Many that are equally near are one for each platform, and none of them is the one.
        yield from nearest if len(nearest) <= 3 else ()

    def _by_file_name(self) -> dict[str, list[str]]:
        def group() -> dict[str, list[str]]:
            groups: dict[str, list[str]] = {}
            for path in self.project.paths:
                groups.setdefault(path.rpartition("/")[2], []).append(path)
            return groups

        return self.project.derived("by file name", group)


def _remoteness(includer: str, header: str) -> tuple[int, int]:
    shared = posixpath.commonprefix([includer, header]).count("/")
    return -shared, header.count("/")


def _is_static(binding: Binding) -> bool:
    return bool((binding.flags | (binding.body.flags if binding.body else 0)) & Flag.STATIC)


def _is_macro(binding: Binding) -> bool:
    return binding.symbol >= 0 and binding.file.symbols.kind[binding.symbol] == "macro"


def _is_prototype(binding: Binding) -> bool:
    return binding.is_function and bool(binding.flags & Flag.ABSTRACT)


def _is_declared_only(binding: Binding) -> bool:
    """Whether another file may hold its definition, or more of its overloads."""
    is_variable = binding.kind == BindingKind.VARIABLE and binding.symbol >= 0
    kind = binding.file.symbols.kind[binding.symbol] if is_variable else ""
    # A function has no scope where a macro in its head kept the parser from reading it.
    is_unread = binding.is_function and binding.body is None and not _is_macro(binding)
    return _is_prototype(binding) or is_unread or (kind == "variable" and not _is_static(binding))


def _is_linked(binding: Binding) -> bool:
    """Whether other sources can reach it by declaring it themselves."""
    if binding.is_function:
        return not (_is_macro(binding) or _is_prototype(binding) or _is_static(binding))
    return _is_declared_only(binding)
