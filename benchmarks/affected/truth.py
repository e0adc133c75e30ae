"""Which tests really run each function, from running them. It needs Linux's `unshare`."""

import json
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from benchmarks import corpora
from outline import Symbol, outline_file

_Place = tuple[str, int, str]
"""A file, a line that ran, and the name of its function if that is known."""

# The tests get a network of their own, with nothing on it but loopback.
_LOOPBACK_UP = """
import fcntl, os, socket, struct, sys
SIOCSIFFLAGS, IFF_UP = 0x8914, 1
fcntl.ioctl(socket.socket(), SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
os.execvp(sys.argv[1], sys.argv[1:])
"""
_GO_ASSERTIONS = "golang-github-stretchr-testify-dev"
_ISOLATED = ("unshare", "--net", "--map-root-user", sys.executable, "-c", _LOOPBACK_UP)


class Project(NamedTuple):
    corpus: str
    sources: str = ""
    """The folder whose functions are asked about."""
    requirements: str = ""
    """What its tests need from pip."""
    import_path: str = ""
    """For a Go project, whose tests get what they need from Debian."""
    held_out: bool = False


PROJECTS = {
    project.corpus: project
    for project in (
        Project(
            "httpx",
            "httpx/",
            "pytest==8.3.4 anyio==4.7.0 trio==0.27.0 trustme==1.2.0 uvicorn==0.32.1 chardet==5.2.0"
            " click==8.1.7 brotli h2 socksio pygments rich==13.9.4 zstandard",
        ),
        Project("attrs", "src/", "pytest==8.3.4 hypothesis==6.122.3 cloudpickle pympler"),
        Project("cobra", import_path="github.com/spf13/cobra"),
        Project(
            "werkzeug",
            "src/",
            "pytest==8.3.3 pytest-timeout==2.3.1 cryptography ephemeral-port-reserve watchdog",
            held_out=True,
        ),
        Project("gin", import_path="github.com/gin-gonic/gin", held_out=True),
    )
}


class Truth(NamedTuple):
    tests: list[str]
    """Each is `PATH:Qualified.name`."""
    runners: dict[str, set[str]]
    """For each function that ran, as `PATH:LINE`, the tests that ran it."""


def read_truth(project: Project) -> Truth:
    root = corpora.fetch(project.corpus)

    def build(folder: Path) -> None:
        if project.import_path:
            _run_go_test(project, folder, folder / "ran.json")
        else:
            copy = shutil.copytree(root, folder / "copy", symlinks=True)
            _run_pytest(project, copy, folder / "ran.json")

    recorded = corpora.build_once(f"affected/{project.corpus}", build) / "ran.json"
    ran: dict[str, list[_Place]] = json.loads(recorded.read_text())
    runners = defaultdict(set)
    for test, places in ran.items():
        for path, line, name in places:
            is_source = path.startswith(project.sources) and not path.endswith("_test.go")
            if is_source and (function := _function_at(root / path, line, name)):
                runners[f"{path}:{function.start}"].add(test)
    return Truth(sorted(ran), dict(runners))


@cache
def _functions(path: Path) -> list[Symbol]:
    kinds = ("function", "method", "constructor", "property")
    return [s for s in outline_file(path).symbols if s.kind in kinds] if path.is_file() else []


def _function_at(path: Path, line: int, name: str) -> Symbol | None:
    around = [s for s in _functions(path) if s.start <= line <= s.end and name in ("", s.name)]
    return around[-1] if around else None


def _run_pytest(project: Project, root: Path, result: Path) -> None:
    python = root.parent / "venv/bin/python"
    corpora.output(sys.executable, "-m", "venv", root.parent / "venv")
    corpora.output(python, "-m", "pip", "install", "-e", root, *project.requirements.split())
    settings = (f"PYTHONPATH={Path(__file__).parent}", f"RECORDED_CALLS={result}", "CI=1")
    pytest = (python, "-m", "pytest", "-q", "--tb=no", "-p", "record_calls", "tests")
    # A test that fails has still run its functions.
    subprocess.run([*_ISOLATED, "env", *settings, *pytest], cwd=root, stdout=sys.stderr)
    if not result.exists():
        sys.exit(f"the tests of {project.corpus} did not run")


def _go_path(package: str, folder: Path) -> Path:
    """A GOPATH that holds one of Debian's Go packages and all that it depends on."""
    needs = ("apt-cache", "depends", "--recurse", "--important", package, _GO_ASSERTIONS)
    packages = re.findall(r"^golang-\S+-dev$", corpora.output(*needs), re.MULTILINE)
    corpora.output("apt-get", "download", *packages, cwd=folder)
    for archive in folder.glob("*.deb"):
        corpora.output("dpkg-deb", "--extract", archive, folder)
    return folder / "usr/share/gocode"


def _run_go_test(project: Project, scratch: Path, result: Path) -> None:
    module, go_path = (
        project.import_path,
        _go_path(corpora.CORPORA[project.corpus].package, scratch),
    )
    root, go = go_path / "src" / module, ("env", "GO111MODULE=off", f"GOPATH={go_path}", "go")
    binary, profile = scratch / "tests", scratch / "profile"
    ran: dict[str, list[_Place]] = {}
    listing = (*go, "list", "-f", "{{if or .TestGoFiles .XTestGoFiles}}{{.Dir}}{{end}}", "./...")
    for folder in map(Path, corpora.output(*listing, cwd=root).split()):
        build = (*go, "test", "-c", "-vet=off", f"-coverpkg={module}/...", "-o", binary)
        corpora.output(*build, cwd=folder)
        homes = {
            name: file.relative_to(root)
            for file in folder.glob("*_test.go")
            for name in re.findall(r"^func (\w+)\(", file.read_text(), re.MULTILINE)
        }
        listed = corpora.output(*_ISOLATED, binary, "-test.list=^(Test|Example|Fuzz)", cwd=folder)
        for name in filter(homes.__contains__, listed.split()):
            profile.write_text("")
            only = (f"-test.run=^{name}$", f"-test.coverprofile={profile}", "-test.timeout=60s")
            subprocess.run([*_ISOLATED, binary, *only], cwd=folder, capture_output=True)
            blocks = re.findall(r"^(.+):(\d+)\.\S+ \d+ [1-9]", profile.read_text(), re.MULTILINE)
            ran[f"{homes[name]}:{name}"] = [
                (path.removeprefix(f"{module}/"), int(line), "") for path, line in blocks
            ]
    result.write_text(json.dumps(ran))
