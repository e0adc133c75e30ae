"""What is installed, and how to get what is missing."""

import contextlib
import importlib.metadata
import os
import re
import shutil
import sys
import tempfile
from dataclasses import dataclass

from outline.errors import OutlineError
from outline.installation import install_hint
from outline.process import run
from outline.settings import cache_dir, data_dir

_OLDEST_GIT = (2, 31)
_PROBE_SECONDS = 10


@dataclass(frozen=True, slots=True)
class Check:
    name: str
    ok: bool
    detail: str
    hint: str | None = None
    """The way to close the gap, if there is one."""


def examine() -> tuple[Check, ...]:
    from outline.grep.ripgrep import find_ripgrep

    return (
        _grammars(),
        _git(),
        _program("rg", find_ripgrep(), "ripgrep", "grep works without it, but slower"),
        _program("gh", shutil.which("gh"), "gh", "the librarian needs it"),
        _extra("mcp", "mcp", "`outline serve` needs it"),
        _extra("models", "pydantic-ai-slim", "the librarian and the scout run without a model"),
        *_models(),
        _directory("cache", cache_dir()),
        _directory("data", data_dir()),
        _references(),
    )


def _grammars() -> Check:
    from outline.syntax.language_report import list_languages

    languages = list_languages()
    parsed = sum(language.engine == "parser" for language in languages.results)
    detail = f"{len(languages.results)} languages, {parsed} with a parser"
    if not languages.notes:
        return Check("grammars", True, detail)
    hint = "`outline languages` names each fault; correct the folder, or install outline again"
    return Check("grammars", False, f"{detail}; {languages.notes[0]}", hint)


def _git() -> Check:
    check = _program("git", shutil.which("git"), "git", "repositories and references need it")
    if check.ok and tuple(map(int, check.detail.split()[0].split(".")[:2])) < _OLDEST_GIT:
        detail = f"{check.detail}; references need {'.'.join(map(str, _OLDEST_GIT))} or newer"
        return Check("git", False, detail, _system_hint("git"))
    return check


def _program(name: str, path: str | None, package: str, consequence: str) -> Check:
    if path:
        with contextlib.suppress(OutlineError):
            answer = run([path, "--version"], timeout=_PROBE_SECONDS)
            if not answer.status and (version := re.search(rb"\d+(\.\d+)+", answer.stdout)):
                return Check(name, True, f"{version[0].decode()} at {path}")
    problem = f"{path} does not run" if path else "not installed"
    return Check(name, False, f"{problem}; {consequence}", _system_hint(package))


def _system_hint(package: str) -> str:
    installers = {"darwin": "brew install", "win32": "scoop install"}
    return f"{installers.get(sys.platform, 'apt install')} {package}"


def _extra(name: str, distribution: str, consequence: str) -> Check:
    try:
        return Check(name, True, f"{distribution} {importlib.metadata.version(distribution)}")
    except importlib.metadata.PackageNotFoundError:
        return Check(name, False, f"not installed; {consequence}", install_hint(name))


def _models() -> list[Check]:
    from outline.research.providers import why_unavailable
    from outline.research.routing import configured

    hint = "correct OUTLINE_MODELS, or give the provider its key"
    try:
        choices = configured()
    except OutlineError as error:
        return [Check("model", False, str(error), hint)]
    return [
        Check("model", False, f"{choice}: {cause}", hint)
        if (cause := why_unavailable(choice))
        else Check("model", True, str(choice))
        for choice in choices
    ]


def _directory(name: str, path: str) -> Check:
    nearest = path
    while not os.path.lexists(nearest):
        nearest = os.path.dirname(nearest)
    try:
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        hint = "make it writable, or set OUTLINE_HOME to a directory that is"
        return Check(name, False, f"{path} cannot be written: {error.strerror}", hint)
    size = 0
    for folder, _, files in os.walk(path):
        for file in files:
            with contextlib.suppress(OSError):  # Another process may be cleaning.
                size += os.lstat(os.path.join(folder, file)).st_size
    return Check(name, True, f"{size / 1e6:,.1f} MB in {path}")


def _references() -> Check:
    from outline.registry import Registry

    try:
        return Check("references", True, f"{len(Registry().references())} registered")
    except OutlineError as error:
        detail, _, hint = str(error).rpartition("; ")
        return Check("references", False, detail or hint, hint)
