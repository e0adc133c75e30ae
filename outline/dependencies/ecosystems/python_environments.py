"""Which Python environment a project uses, and the folders on that environment's path."""

import glob
import os
import re
import sys
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from outline.dependencies.disk import Disk, programs_on_path, setting, string, user_folders
from outline.dependencies.ecosystems.base import Layout
from outline.files.confine import holds

_USUAL_NAMES = (".venv", "venv", ".env", "env", ".pixi/envs/default", ".conda")
_CONDA_HOMES = ("miniconda3", "anaconda3", "miniforge3", "mambaforge", "micromamba", ".conda")
_SYSTEM_PREFIXES = ("/usr", "/usr/local", "/opt/homebrew", "/opt/conda", "/Library/Frameworks")
_LIBRARY = re.compile(r"(?:python|pypy)(\d\.\d+)t?")
_SITE_NAMES = ("site-packages", "dist-packages")


class Environment(NamedTuple):
    prefix: str
    sites: tuple[str, ...]
    """The folders that packages are installed in."""
    standard: str = ""
    """The standard library's folder, if it was found."""
    version: str = ""


class Environments:
    def __init__(self, layout: Layout, disk: Disk, notes: dict[str, None]) -> None:
        self._layout, self._disk, self._notes = layout, disk, notes
        self._read: dict[str, Environment | None] = {}
        self._in_folder: dict[str, Environment | None] = {}

    def own(self, folder: str) -> Environment | None:
        """The nearest one that belongs to a folder of the project, or to one around it."""
        return next(filter(None, map(self._kept_in, self._layout.around(folder))), None)

    @cached_property
    def activated(self) -> Environment | None:
        return self._at(setting("VIRTUAL_ENV"))

    @cached_property
    def conda(self) -> Environment | None:
        return self._at(setting("CONDA_PREFIX"))

    def kept_elsewhere(self, folder: str) -> Environment | None:
        """One that Poetry, Pipenv, Hatch, pyenv or conda keeps for the project in a folder."""
        prefixes = (p for each in self._layout.around(folder) for p in self._managed_for(each))
        return next(filter(None, map(self._at, prefixes)), None)

    @cached_property
    def on_path(self) -> Environment | None:
        """That of the `python3` which the user would run."""
        for program in programs_on_path(self._layout.root, "python3", "python"):
            folder = os.path.dirname(program)
            if os.path.basename(folder) == "shims":
                prefixes = list(self._behind_shim(os.path.dirname(folder)))
            else:
                places = (folder, os.path.dirname(os.path.realpath(program)))
                prefixes = [p for each in places for p in (os.path.dirname(each), each)]
            if found := next(filter(None, map(self._at, prefixes)), None):
                return found
        return None

    def _kept_in(self, folder: str) -> Environment | None:
        if folder not in self._in_folder:
            chosen = os.environ.get("UV_PROJECT_ENVIRONMENT")
            is_project = chosen and os.path.isfile(os.path.join(folder, "pyproject.toml"))
            names = [chosen] if chosen and is_project else []
            names += (*_USUAL_NAMES, *self._disk.names(folder))
            prefixes = filter(_is_environment, (os.path.join(folder, name) for name in names))
            self._in_folder[folder] = next(filter(None, map(self._at, prefixes)), None)
        return self._in_folder[folder]

    def _managed_for(self, folder: str) -> Iterator[str]:
        disk, pyproject = self._disk, self._disk.toml(folder, "pyproject.toml")
        name = string(pyproject, "tool", "poetry", "name") or string(pyproject, "project", "name")
        if name:
            import base64
            import hashlib

            # Poetry and Hatch both name an environment after a hash of its project's path.
            digest = hashlib.sha256(os.fsencode(os.path.normcase(folder))).digest()
            key = base64.urlsafe_b64encode(digest).decode()[:8]
            for home in _poetry_homes():
                yield from sorted(glob.glob(f"{glob.escape(home)}/*-{key}-py*"), reverse=True)
            for home in user_folders("hatch"):
                yield from sorted(glob.glob(f"{glob.escape(home)}/env/virtual/*/{key}/*"))
        if os.path.isfile(os.path.join(folder, "Pipfile")):
            for home in _pipenv_homes():
                for marker in glob.glob(f"{glob.escape(home)}/*/.project"):
                    if Disk(None, {}).text(marker).strip() == folder:
                        yield os.path.dirname(marker)
        if named := re.search(
            r"(?m)^name:\s*['\"]?(\w[\w.-]*)", disk.text(folder, "environment.yml")
        ):
            yield from (os.path.join(home, "envs", named[1]) for home in _conda_homes())
        for version in re.findall(r"(?m)^\w[\w.-]*", disk.text(folder, ".python-version"))[:1]:
            if _is_environment(prefix := os.path.join(_pyenv_home(), "versions", version)):
                yield prefix

    def _behind_shim(self, home: str) -> Iterator[str]:
        """pyenv's `python` is a script, which chooses a version by these settings."""
        files = [self._disk.text(f, ".python-version") for f in self._layout.around("")]
        choices = [
            os.environ.get("PYENV_VERSION", ""),
            *files,
            Disk(None, {}).text(home, "version"),
        ]
        for version in re.findall(r"(?m)^\w[\w.-]*", "\n".join(choices)):
            place = glob.escape(os.path.join(home, "versions", version))
            yield from (*glob.glob(place), *sorted(glob.glob(f"{place}.*"), reverse=True))

    def _at(self, prefix: str) -> Environment | None:
        if prefix not in self._read:
            self._read[prefix] = self._environment(prefix) if os.path.isdir(prefix) else None
        return self._read[prefix]

    def _environment(self, prefix: str) -> Environment | None:
        disk, real = self._disk, os.path.realpath(prefix)
        # The repository may have shipped whatever lies in it, or is reached through a link in it.
        is_shipped = holds(self._layout.top, os.path.abspath(prefix))
        is_trusted = not holds(self._layout.top, real) and (
            not is_shipped or self._is_managed(real)
        )
        libraries = _libraries(real)
        sites = [site for library in libraries for site in _sites_of(library)]
        if is_trusted:
            disk.admit([*sites, os.path.join(real, "pyvenv.cfg")])
        elif holds(self._layout.top, real) and not holds(self._layout.root, real):
            inside = [*sites, os.path.join(real, "pyvenv.cfg")]
            disk.admit(path for path in inside if os.path.realpath(path) == path)
        if sites and (refusal := disk.refusal(sites[0])):
            self._notes[f"the Python environment {prefix} {refusal}"] = None
            return None
        lines = (line.partition("=") for line in disk.text(real, "pyvenv.cfg").splitlines())
        config = {key.strip().lower(): value.strip() for key, _, value in lines}
        versions = [m[1] for each in libraries if (m := _LIBRARY.fullmatch(os.path.basename(each)))]
        stated = re.match(
            r"\d+\.\d+(?:\.\d+)?", config.get("version") or config.get("version_info", "")
        )
        version = stated[0] if stated else _conda_version(real) or next(iter(versions), "")
        standard = self._standard(real, config, version, is_trusted=is_trusted)
        if standard and config.get("include-system-site-packages", "").lower() == "true":
            disk.admit(shared := _sites_of(standard))
            sites += shared
        if standard and not config and not _is_environment(real):
            disk.admit(personal := _user_sites(version))
            sites = [*personal, *sites]
        sites = list(dict.fromkeys(filter(None, map(disk.folder, sites))))
        return Environment(real, tuple(sites), standard, version) if sites or standard else None

    def _standard(
        self, prefix: str, config: dict[str, str], version: str, *, is_trusted: bool
    ) -> str:
        programs = [config.get("executable", ""), os.path.join(prefix, "bin", "python")]
        homes = [config.get("home", ""), *(os.path.dirname(_real(p)) for p in programs if p)]
        prefixes = [prefix, config.get("base-prefix", "")]
        prefixes += (place for home in homes for place in (os.path.dirname(home), home))
        minor = ".".join(version.split(".")[:2])
        for library in (each for p in filter(os.path.isabs, prefixes) for each in _libraries(p)):
            named = _LIBRARY.fullmatch(os.path.basename(library))
            if os.path.isfile(f"{library}/os.py") and (not named or minor in ("", named[1])):
                if is_trusted or self._is_installed_python(os.path.realpath(library)):
                    self._disk.admit([library])
                if folder := self._disk.folder(library):
                    return folder
                self._notes[f"Python's standard library {self._disk.refusal(library)}"] = None
        return ""

    def _is_managed(self, real: str) -> bool:
        """Whether an environment is the activated one, or lies where some tool keeps them."""
        if real in map(_real, (setting("VIRTUAL_ENV"), setting("CONDA_PREFIX"))):
            return True
        homes = [*_poetry_homes(), *_pipenv_homes(), *_installation_homes()]
        homes += (folder for tool in ("hatch", "pdm") for folder in user_folders(tool))
        return any(holds(_real(home), real) for home in homes)

    def _is_installed_python(self, library: str) -> bool:
        programs = map(_real, programs_on_path(self._layout.root, "python3", "python"))
        homes = [sys.base_prefix, *_SYSTEM_PREFIXES, *_installation_homes()]
        homes += (os.path.join(os.path.dirname(os.path.dirname(p)), "lib") for p in programs)
        return any(holds(_real(home), library) for home in homes)


def _real(path: str) -> str:
    return os.path.realpath(path) if path and "\0" not in path else ""


def _is_environment(prefix: str) -> bool:
    return os.path.isfile(f"{prefix}/pyvenv.cfg") or os.path.isdir(f"{prefix}/conda-meta")


def _libraries(prefix: str) -> list[str]:
    """`lib/python3.12`, or on Windows `Lib`. The newest version comes first."""
    if not os.path.isdir(prefix):
        return []
    found = [p for lib in ("lib", "lib64") for p in glob.glob(f"{glob.escape(prefix)}/{lib}/*y*")]
    versioned = [path for path in found if _LIBRARY.fullmatch(os.path.basename(path))]
    versioned.sort(key=lambda path: [-int(n) for n in re.findall(r"\d+", os.path.basename(path))])
    return versioned or list(filter(os.path.isdir, [os.path.join(prefix, "Lib")]))


def _sites_of(library: str) -> list[str]:
    sites = [os.path.join(library, name) for name in _SITE_NAMES]
    if os.path.dirname(library) in ("/usr/lib", "/usr/lib64"):  # Linux distributions move them.
        local = library.replace("/usr/", "/usr/local/", 1)
        sites = [*_sites_of(local), *sites, "/usr/lib/python3/dist-packages"]
    return list(filter(os.path.isdir, sites))


def _user_sites(version: str) -> list[str]:
    minor = ".".join(version.split(".")[:2])
    return _sites_of(os.path.join(setting("PYTHONUSERBASE", "~/.local"), "lib", f"python{minor}"))


def _conda_version(prefix: str) -> str:
    records = glob.glob(f"{glob.escape(prefix)}/conda-meta/python-[0-9]*.json")
    return os.path.basename(records[0]).split("-")[1] if records else ""


def _poetry_homes() -> list[str]:
    caches = [setting("POETRY_CACHE_DIR"), *user_folders("pypoetry")]
    homes = [f"{cache}{below}/virtualenvs" for cache in caches if cache for below in ("", "/Cache")]
    return list(filter(None, [setting("POETRY_VIRTUALENVS_PATH"), *homes]))


def _pipenv_homes() -> list[str]:
    return list(
        filter(None, [setting("WORKON_HOME", "~/.virtualenvs"), *user_folders("virtualenvs")])
    )


def _conda_homes() -> list[str]:
    named = [setting("MAMBA_ROOT_PREFIX"), os.path.dirname(os.path.dirname(setting("CONDA_EXE")))]
    return [*filter(None, named), *(os.path.expanduser(f"~/{name}") for name in _CONDA_HOMES)]


def _pyenv_home() -> str:
    return setting("PYENV_ROOT", "~/.pyenv") or os.path.expanduser("~/.pyenv")


def _installation_homes() -> list[str]:
    """Where the tools that install Pythons keep them."""
    homes = [_pyenv_home(), *_conda_homes(), setting("UV_PYTHON_INSTALL_DIR")]
    homes += [setting("ASDF_DATA_DIR", "~/.asdf"), setting("RYE_HOME", "~/.rye")]
    tools = ("uv/python", "mise/installs/python", "Programs/Python")
    return [*filter(None, homes), *(folder for tool in tools for folder in user_folders(tool))]
