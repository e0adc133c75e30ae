"""Go's modules: `vendor/`, `replace`, the module cache, and the standard library."""

import os
import re
import sys
from collections.abc import Iterator
from functools import cached_property

from outline.dependencies.disk import Disk, programs_on_path, setting, upward
from outline.dependencies.ecosystems.base import Ecosystem, Layout, deepest_holding
from outline.dependencies.package import NOT_INSTALLED, Package
from outline.files.confine import holds
from outline.resolve.modules.go import read_directives, usual_name

STANDARD = "std"
_INDIRECT = re.compile(r'"?([^\s"]+)"?[ \t]+v\S+[ \t]*//[ \t]*indirect\b')
_VENDORED = re.compile(r"^# (\S+) (v\S+)(?: => \S+ (v\S+))?", re.MULTILINE)
_Directives = dict[str, list[list[str]]]


class Go(Ecosystem):
    name = "go"
    manifests = ("go.mod",)

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self._settings = _saved_settings()
        gopath = self._setting("GOPATH").split(os.pathsep)[0] or os.path.expanduser("~/go")
        cache = self._setting("GOMODCACHE") or os.path.join(gopath, "pkg", "mod")
        self._cache = cache if os.path.isabs(cache) else os.path.expanduser("~/go/pkg/mod")
        self._modules: dict[str, dict[str, Package]] = {}
        self.disk.admit([self._cache])
        for goroot in self._goroots:
            self.disk.admit([os.path.join(goroot, "src"), os.path.join(goroot, "VERSION")])

    def main_folder(self, folder: str) -> str | None:
        """That of the `go.mod` which decides the versions for code in a folder of the project."""
        return self._nearest(folder, "go.mod") or next(self.layout.folders_with("go.mod"), None)

    def providing(self, main: str, import_path: str) -> Iterator[Package]:
        """The modules that an import may lie in, the one with the longest path first."""
        modules, parts = self._modules_of(main), import_path.split("/")
        prefixes = ("/".join(parts[:length]) for length in range(len(parts), 0, -1))
        return (modules[prefix] for prefix in prefixes if prefix in modules)

    def standard(self, main: str | None) -> Package | None:
        """Go downloads a newer toolchain than its own into the module cache."""
        directives = self._directives(main, "go.mod") if main else {}
        asked = [words[0] for words in directives.get("toolchain", ())]
        asked += [f"go{words[0]}" for words in directives.get("go", ())]
        own = next(filter(None, map(self._standard_in, self._goroots)), None)
        if asked and (not own or _numbers(own.version) < _numbers(asked[0])):
            toolchains = os.path.join(self._cache, "golang.org")
            for goroot in self.disk.children(toolchains, f"toolchain@v0.0.1-{asked[0]}."):
                return self._standard_in(goroot)
        return own

    def packages(self) -> Iterator[Package]:
        for main in self.layout.folders_with(*self.manifests):
            yield from self._modules_of(main).values()
            yield from filter(None, [self.standard(main)])

    def named(self, name: str) -> Iterator[Package]:
        """By a module's path or its end, or by the import path of a package in it."""
        packages = list(self.packages())
        yield from (each for each in packages if name == each.name)
        for each in sorted(packages, key=lambda each: not each.is_direct):
            is_its_end = re.sub(r"/v\d+$", "", f"/{each.name}").endswith(f"/{name}")
            if is_its_end or name in (usual_name(each.name), "go" * each.is_standard):
                yield each
        for each in sorted(packages, key=lambda each: -len(each.name)):
            inside = name if each.is_standard else name.removeprefix(f"{each.name}/")
            if each.is_standard or inside != name:
                if each.problem:
                    yield each
                elif ".." not in inside and os.path.isdir(os.path.join(each.folder, inside)):
                    yield each._replace(members=(inside,))

    def holding(self, path: str) -> Package | None:
        return deepest_holding(self.packages(), path)

    def _modules_of(self, main: str) -> dict[str, Package]:
        if main not in self._modules:
            self._modules[main] = {each.name: each for each in self._required(main)}
        return self._modules[main]

    def _required(self, main: str) -> Iterator[Package]:
        workspace = self._nearest(main, "go.work") if self._setting("GOWORK") != "off" else None
        uses = self._directives(workspace, "go.work").get("use", ()) if workspace else ()
        used = [os.path.normpath(os.path.join(workspace or "", words[0])) for words in uses]
        workspace, used = (workspace, used) if main in used else (None, [main])
        # The first replacement of a module wins, and a workspace's come first.
        manifests = [(workspace, "go.work")] if workspace else []
        replacements = [
            (folder, words)
            for folder, name in (*manifests, *((each, "go.mod") for each in used))
            for words in self._directives(folder, name).get("replace", ())
        ]
        versions = self._versions(used)
        direct = set(self._versions([main])) - set(
            _INDIRECT.findall(self.disk.text(main, "go.mod"))
        )
        for folder in used:
            for words in self._directives(folder, "go.mod").get("module", ()):
                versions.pop(words[0], None)
                if not holds(self.layout.root, folder):
                    yield self._checkout(folder, words[0])._replace(is_direct=True)
        vendor = os.path.join(workspace or main, "vendor")
        listed = _VENDORED.findall(self.disk.text(vendor, "modules.txt"))
        vendored = {name: replaced or version for name, version, replaced in listed}
        if not vendored and _numbers(self._language_version(main)) < (1, 17):
            versions = self._with_indirect(versions)
        for name, version in (versions | vendored).items():
            package = self._replaced(name, version, replacements) or self._cached(name, version)
            copy = os.path.join(vendor, name)
            if (name in vendored or (package.problem and not vendored)) and os.path.isdir(copy):
                package = self.at(copy, name, version, missing=NOT_INSTALLED)
            yield package._replace(is_direct=name in direct)

    def _versions(self, folders: list[str]) -> dict[str, str]:
        """Go builds with the highest version that any of these modules requires."""
        versions: dict[str, str] = {}
        for folder in folders:
            for name, *rest in self._directives(folder, "go.mod").get("require", ()):
                versions[name] = max([versions.get(name, ""), *rest[:1]], key=_version_order)
        return versions

    def _with_indirect(self, versions: dict[str, str]) -> dict[str, str]:
        """Before Go 1.17, a `go.mod` left out what only its dependencies require."""
        found, pending = dict(versions), list(versions.items())
        for module in pending:
            folder = self._cached(*module).folder
            for name, version in self._versions([folder] if folder else []).items():
                is_newer = _version_order(version) > _version_order(found.get(name, ""))
                if is_newer and name not in versions and self._cached(name, version).folder:
                    found[name] = version
                    pending.append((name, version))
        return found

    def _replaced(
        self, name: str, version: str, replacements: list[tuple[str, list[str]]]
    ) -> Package | None:
        for folder, words in sorted(replacements, key=lambda each: each[1][1:2] == ["=>"]):
            old, new = words[: words.index("=>")] if "=>" in words else [], words[-2:]
            if old in ([name], [name, version]):
                if new[0] == "=>":
                    return self._checkout(os.path.join(folder, new[1]), name)
                return self._cached(*new)._replace(name=name, remark=f"replaced by {new[0]}")
        return None

    def _checkout(self, path: str, name: str) -> Package:
        missing = f"is replaced by {path}, which is not there"
        return self.at(path, name, "", missing=missing)._replace(is_checkout=True)

    def _cached(self, name: str, version: str) -> Package:
        # The cache spells a capital as `!` and its small letter, for disks that ignore case.
        escaped = re.sub("[A-Z]", lambda letter: "!" + letter[0].lower(), f"{name}@{version}")
        return self.at(os.path.join(self._cache, escaped), name, version, missing=NOT_INSTALLED)

    def _standard_in(self, goroot: str) -> Package | None:
        if not (folder := self.disk.folder(os.path.join(goroot, "src"))):
            return None
        version = self.disk.text(goroot, "VERSION").partition("\n")[0].strip().removeprefix("go")
        return Package(STANDARD, version, self.name, folder, is_standard=True)

    @cached_property
    def _goroots(self) -> list[str]:
        programs = map(os.path.realpath, programs_on_path(self.layout.root, "go"))
        roots = [self._setting("GOROOT"), *(os.path.dirname(os.path.dirname(p)) for p in programs)]
        return [
            root
            for root in (*roots, "/usr/local/go")
            if os.path.isabs(root) and (root == roots[0] or os.path.isdir(f"{root}/src/runtime"))
        ]

    def _language_version(self, main: str) -> str:
        return next((words[0] for words in self._directives(main, "go.mod").get("go", ())), "")

    def _directives(self, folder: str, name: str) -> _Directives:
        try:
            return read_directives(self.disk.text(folder, name))
        except ValueError:
            self.layout.unreadable[os.path.join(folder, name)] = None
            return {}

    def _nearest(self, folder: str, name: str) -> str | None:
        around = upward(self.layout.around(folder)[0])
        return next((each for each in around if self.disk.is_file(os.path.join(each, name))), None)

    def _setting(self, name: str) -> str:
        return os.environ.get(name) or self._settings.get(name, "")


def _saved_settings() -> dict[str, str]:
    """What `go env -w` wrote."""
    config = {
        "darwin": os.path.expanduser("~/Library/Application Support"),
        "win32": setting("APPDATA"),
    }.get(sys.platform, setting("XDG_CONFIG_HOME", "~/.config"))
    lines = Disk(None, {}).text(setting("GOENV", config, "go", "env")).splitlines()
    return {name: value.strip() for name, _, value in (line.partition("=") for line in lines)}


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d{1,18}", version.partition("-")[0])[:3]))


def _version_order(version: str) -> tuple[object, ...]:
    """A release follows its pre-releases, which pseudo-versions are."""
    return _numbers(version), bool(version) and "-" not in version, version
