"""The programs that the benchmarks compare with.

`python -m benchmarks.peers` installs those that come from PyPI, and prints where each one is.
"""

import shutil
import sys
from pathlib import Path

from benchmarks.corpora import build_once, output

_FROM_PYPI = {"ast-outline": "ast-outline==1.9.0", "ast-grep": "ast-grep-cli==0.51.3"}
# Debian's package, and the names that the program goes by.
_FROM_SYSTEM = {
    "ctags": ("universal-ctags", ("ctags-universal", "ctags")),
    "rg": ("ripgrep", ("rg",)),
    "fd": ("fd-find", ("fd", "fdfind")),
}
CODEGRAPH_VERSION = "1.6.1"
PEERS = (*_FROM_PYPI, *_FROM_SYSTEM)


def environment(requirement: str, *companions: str) -> Path:
    """The `bin` folder of a virtual environment that holds a pinned package, and what it needs."""

    def build(folder: Path) -> None:
        output(sys.executable, "-m", "venv", folder)
        output(folder / "bin/python", "-m", "pip", "install", "--quiet", requirement, *companions)

    return build_once(f"tools/{requirement.replace('==', '-')}", build) / "bin"


def locate(name: str) -> Path:
    """The path of one of PEERS."""
    if name in _FROM_PYPI:
        return environment(_FROM_PYPI[name]) / name
    package, programs = _FROM_SYSTEM[name]
    for program in programs:
        if path := shutil.which(program):
            return Path(path)
    sys.exit(f"{name} is not installed; Debian's package is {package}")


def codegraph(home: str | Path) -> list[str | Path]:
    """The command that runs CodeGraph with no network, and with its own state under `home`."""

    def install(folder: Path) -> None:
        package = f"@colbymchenry/codegraph@{CODEGRAPH_VERSION}"
        output("npm", "install", "--ignore-scripts", "--prefix", folder, package)

    folder = build_once(f"tools/codegraph-{CODEGRAPH_VERSION}", install)
    offline = ("unshare", "--net", "--map-root-user", "env", "CODEGRAPH_TELEMETRY=0")
    return [*offline, f"HOME={home}", folder / "node_modules/.bin/codegraph"]


def version(name: str) -> str:
    return output(locate(name), "--version").splitlines()[0].partition(",")[0]


if __name__ == "__main__":
    for peer in PEERS:
        print(f"{peer}\t{locate(peer)}\t{version(peer)}")
