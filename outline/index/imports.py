"""Which files an import means, judged from its text and the repository's paths alone."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from outline.files.module_names import ENTRY_STEMS, PACKAGE_MARK, is_entry, stem_of
from outline.syntax.facts import Import

_SOURCE_FOLDERS = ("src", "lib", "include", "source", "app")
_OWN_MODULE = ("self", "super")
_ANCHORS = (*_OWN_MODULE, "crate", "@", "~", "#", "$lib")
_SUFFIX_FAMILIES = (
    "ts tsx mts cts js jsx mjs cjs vue svelte astro",
    "py pyi pyx",
    "c h cc cpp cxx hh hpp hxx m mm cu",
    "java kt kts scala groovy",
    "ex exs",
    "sh bash zsh bats",
    "rb rake ru gemspec",
    "php phtml",
    "css scss sass less",
)
_FAMILY = {suffix: family for family in _SUFFIX_FAMILIES for suffix in family.split()}
_MEMBER_SEGMENTS = 2
_EQUALLY_NEAR = 4


def path_keys(path: str) -> set[str]:
    folder, _, name = path.rpartition("/")
    keys = {_key(name), _key(folder.rpartition("/")[2])}
    return keys | {""} if is_entry(path) else keys


def family_of(path: str) -> str:
    """Equal for files that can import each other without naming a suffix."""
    suffix = path.rpartition(".")[2].lower()
    return _FAMILY.get(suffix, suffix)


class ImportMatcher:
    """Matches module names against the ends of paths, preferring what is near the importer."""

    def __init__(self, paths: Sequence[str]) -> None:
        self._paths = paths
        self._answers: dict[tuple[str, str, str], tuple[str, ...]] = {}
        self._endings: dict[tuple[str, str], list[tuple[str, str]]] = {}

    @cached_property
    def _folders(self) -> dict[str, dict[str, list[str]]]:
        """For each folder, its files by their names without a suffix."""
        folders: dict[str, dict[str, list[str]]] = defaultdict(dict)
        for path in self._paths:
            folder, _, name = path.rpartition("/")
            folders[folder].setdefault(_bare(name), []).append(path)
        return dict(folders)

    @cached_property
    def _homes(self) -> dict[str, list[str]]:
        """For each such name, the folders that hold a file or a folder of it."""
        homes = defaultdict(list)
        for folder, names in self._folders.items():
            parent, _, name = folder.rpartition("/")
            homes[name].append(parent)
            for name in names:
                homes[name].append(folder)
        return dict(homes)

    @cached_property
    def _suffixes(self) -> set[str]:
        return {path.rpartition(".")[2] for path in self._paths}.union(_FAMILY)

    def resolve(self, importer: str, imported: Import) -> tuple[str, ...]:
        """The files that `importer` takes from. Empty for what lies outside the repository."""
        here, family = posixpath.dirname(importer), family_of(importer)
        key = (here, family, imported.module)
        if key not in self._answers:
            self._answers[key] = tuple(self._places(here, family, imported.module))
        found = []
        for place in self._answers[key]:
            # A name that is taken from a package may be a module of its own.
            names = imported.names if place in self._folders else ()
            modules = [
                f for name in names for f in self._files_at(posixpath.join(place, name), family)
            ]
            files = self._files_at(place, family)
            found += [file for file in files if not modules or is_entry(file)] + modules
        return tuple(path for path in dict.fromkeys(found) if path != importer)

    def reaches(
        self, importer: str, imports: Iterable[Import], targets: set[str], keys: set[str]
    ) -> bool:
        """Whether an import means one of `targets`, whose `path_keys` are `keys`."""
        return any(
            not keys.isdisjoint(_import_keys(imported))
            and not targets.isdisjoint(self.resolve(importer, imported))
            for imported in imports
        )

    def _places(self, here: str, family: str, module: str) -> list[str]:
        segments = _segments(module)
        dots = len(module) - len(module.lstrip("."))
        if dots:
            steps = module if "/" in module else "../" * (dots - 1) + "/".join(segments)
            place = posixpath.normpath(posixpath.join(here, steps))
            return ["" if place == "." else place]
        if segments and segments[-1] in _ANCHORS:
            top = re.match(rf"(.*/)?(?:{'|'.join(_SOURCE_FOLDERS)})(?=/|$)", here)
            return [top[0] if top and segments[-1] not in _OWN_MODULE else here]
        for tail, anchored in _readings(module, segments):
            places = [
                (_nearness(base, here), place)
                for base, place in self._ending_with(tail, family)
                if anchored or base == here or _may_start_anywhere(base, tail)
            ]
            if places:
                best = max(nearness for nearness, _ in places)
                nearest = sorted({place for nearness, place in places if nearness == best})
                return nearest if len(nearest) <= _EQUALLY_NEAR else []
        return []

    def _ending_with(self, tail: str, family: str) -> list[tuple[str, str]]:
        """The places whose path ends with `tail`, each after the folder at which that starts."""
        if (tail, family) not in self._endings:
            folders, _, name = tail.rpartition("/")
            self._endings[tail, family] = found = []
            key = _bare(name) if name.rpartition(".")[2] in self._suffixes else name
            for home in self._homes.get(key, ()):
                if not folders or home == folders or home.endswith("/" + folders):
                    base, place = home.removesuffix(folders).rstrip("/"), posixpath.join(home, name)
                    # A module's name never starts inside a package; a file's name may.
                    inside = (
                        base and "." not in name and PACKAGE_MARK in self._folders.get(base, ())
                    )
                    if not inside and self._files_at(place, family):
                        found.append((base, place))
        return self._endings[tail, family]

    def _files_at(self, place: str, family: str) -> list[str]:
        """The file at `place`, whatever its suffix, or else the entry or files of that folder."""
        folder, _, name = place.rpartition("/")
        siblings = self._folders.get(folder, {})
        if place in siblings.get(_bare(name), ()):
            return [place]
        # `./goal.js` is how `goal.ts` is imported.
        bare = _bare(name) if family_of(name) == family else name
        if found := [path for path in siblings.get(bare, ()) if family_of(path) == family]:
            return found
        stems = self._folders.get(place, {})
        for group in ([stems.get(stem, []) for stem in ENTRY_STEMS], stems.values()):
            if found := [path for paths in group for path in paths if family_of(path) == family]:
                return found
        return []


def _import_keys(imported: Import) -> set[str]:
    """Words of which one is among the `path_keys` of any file that the import resolves to."""
    segments = _segments(imported.module)
    keys = set(map(_key, (*segments[-1 - _MEMBER_SEGMENTS :], *imported.names)))
    return keys | {""} if not segments or segments[-1] in _ANCHORS else keys


def _readings(module: str, segments: list[str]) -> Iterator[tuple[str, bool]]:
    """Ends of paths that a module may stand for, likeliest first; True if surely ours."""
    own = [segment for segment in segments if segment not in _ANCHORS]
    anchored = len(own) < len(segments)
    if "/" in module:
        yield "/".join(own), anchored
        # A host, scope or package name may stand in front: `example.org/project/store`.
        named = "." in own[0] or ":" in own[0] if own else False
        for start in range(1, len(own) - (0 if named else 1)):
            yield "/".join(own[start:]), False
        return
    if "." in module:
        yield module, False
    members = _MEMBER_SEGMENTS if len(own) > 1 else 0
    for end in range(len(own), max(len(own) - members - 1, 0), -1):
        yield "/".join(own[:end]), anchored
    if module[:1].isupper():  # Elixir keeps `MyApp.UserToken` in `my_app/user_token.ex`.
        yield re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", "/".join(own)).lower(), False
    if "::" in module or "\\" in module:  # The crate or the vendor's namespace is no folder.
        for end in range(len(own), max(len(own) - members - 1, 2), -1):
            yield "/".join(own[1:end]), False


def _may_start_anywhere(base: str, tail: str) -> bool:
    """Keeps `import json` from meaning every `json.py` of the repository."""
    return not base or "." in tail or "/" in tail or base.endswith(_SOURCE_FOLDERS)


def _segments(module: str) -> list[str]:
    pieces = module.split("/") if "/" in module else re.split(r"::|[.\\]", module)
    return [piece for piece in pieces if piece not in ("", ".", "..", "*")]


def _key(name: str) -> str:
    return stem_of(name).lower().replace("_", "")


def _bare(name: str) -> str:
    return name.rpartition(".")[0].removesuffix(".d") or name


def _nearness(base: str, here: str) -> tuple[int, int]:
    """More shared folders first, then fewer others."""
    ours, theirs = here.split("/"), base.split("/") if base else []
    shared = 0
    while shared < min(len(ours), len(theirs)) and ours[shared] == theirs[shared]:
        shared += 1
    return shared, shared - len(theirs)
