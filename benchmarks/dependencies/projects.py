"""Real projects with their dependencies installed, each by the package manager that it names."""

import json
import sys
from pathlib import Path
from typing import NamedTuple

from benchmarks.corpora import build_once, output


class Project(NamedTuple):
    name: str
    version: str
    installer: str
    also: tuple[str, ...] = ()
    """What its tests and optional parts import."""
    is_held_out: bool = False

    @property
    def is_python(self) -> bool:
        return self.installer in ("pip", "uv")


PROJECTS = (
    Project(
        "httpx", "0.28.1", "pip",
        ("click", "pygments", "rich", "h2", "zstandard", "brotli", "pytest", "trio", "uvicorn"),
    ),
    Project(
        "fastapi", "0.115.6", "uv",
        ("pytest", "httpx", "sqlmodel", "pyjwt", "pyyaml", "dirty-equals", "orjson", "typer"),
    ),
    Project("datasette", "0.65.1", "pip", ("pytest", "beautifulsoup4", "trustme"), True),
    Project("eslint", "9.17.0", "npm"),
    Project("@sanity/ui", "2.10.12", "pnpm", ("@testing-library/react@16", "@storybook/react@8")),
    Project("@solana/web3.js", "1.98.0", "npm"),
    Project("@apollo/server", "4.11.2", "npm", ("graphql@16",), True),
)  # fmt: skip


def tools() -> Path:
    """The folder with the oracles, and with the package managers that Python and Node lack."""

    def build(folder: Path) -> None:
        output("npm", "install", "--prefix", folder, "--no-audit", "typescript@5.7.3", "pnpm@9")
        output(sys.executable, "-m", "venv", folder / "python")
        output(folder / "python/bin/pip", "install", "jedi==0.19.2", "uv")

    return build_once("dependencies/tools", build)


def installed(project: Project) -> Path:
    """Its source as published, in a Git repository that ignores what was installed."""

    def build(folder: Path) -> None:
        root = folder / "project"
        root.mkdir()
        (_install_python if project.is_python else _install_node)(project, root)
        (root / ".gitignore").write_text("/.venv\nnode_modules\n/dist\n")
        output("git", "init", "--quiet", cwd=root)

    return build_once(f"dependencies/{project.name.replace('/', '-')}", build) / "project"


def _unpack(archive: Path, root: Path) -> None:
    output("tar", "--extract", "--no-same-owner", "--strip-components=1", "-f", archive, cwd=root)


def _install_python(project: Project, root: Path) -> None:
    name, release = project.name, f"{project.name}=={project.version}"
    pip = (sys.executable, "-m", "pip")
    output(*pip, "download", "--no-deps", "--no-binary", name, release, cwd=root.parent)
    _unpack(next(root.parent.glob("*.tar.gz")), root)
    if project.installer == "pip":
        output(sys.executable, "-m", "venv", ".venv", cwd=root)
        output(root / ".venv/bin/pip", "install", "--editable", ".", *project.also, cwd=root)
    else:
        uv = tools() / "python/bin/uv"
        output(uv, "venv", "--no-project", "--python", sys.executable, cwd=root)
        output(uv, "pip", "install", "--python", ".venv", "-e", ".", *project.also, cwd=root)


def _install_node(project: Project, root: Path) -> None:
    output("npm", "pack", f"{project.name}@{project.version}", cwd=root.parent)
    _unpack(next(root.parent.glob("*.tgz")), root)
    manifest = json.loads((root / "package.json").read_text())
    # Of the tools for its development, only the types and its peers bear on what it imports.
    manifest["devDependencies"] = {
        name: version
        for name, version in manifest.get("devDependencies", {}).items()
        if name.startswith("@types/") or name in manifest.get("peerDependencies", ())
    } | dict(each.rsplit("@", 1) for each in project.also)
    manifest.pop("packageManager", None)
    (root / "package.json").write_text(json.dumps(manifest, indent=2))
    if project.installer == "npm":
        output("npm", "install", "--ignore-scripts", "--no-audit", "--legacy-peer-deps", cwd=root)
    else:
        pnpm = tools() / "node_modules/.bin/pnpm"
        output(pnpm, "install", "--ignore-scripts", "--no-frozen-lockfile", cwd=root)
