"""Real code to measure on, from package registries.

`python -m benchmarks.corpora [--git] NAME...` prints where each corpus is, fetching it first.
They are kept in ~/.cache/outline-benchmarks, or in the folder that OUTLINE_BENCHMARKS names.
"""

import argparse
import os
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

CACHE = Path(os.environ.get("OUTLINE_BENCHMARKS") or "~/.cache/outline-benchmarks").expanduser()
CACHE = CACHE.resolve()


def output(*command: str | Path, cwd: Path | None = None, stdin: str = "") -> str:
    """What a program prints. If it fails, the benchmark ends with its complaint."""
    try:
        done = subprocess.run(
            command, cwd=cwd, input=stdin, capture_output=True, encoding="utf-8", errors="replace"
        )
    except FileNotFoundError:
        sys.exit(f"{command[0]} is not installed")
    if done.returncode:
        sys.exit(f"{command[0]} failed with status {done.returncode}:\n{done.stderr[-2000:]}")
    return done.stdout


def build_once(name: str, build: Callable[[Path], object]) -> Path:
    """The cache's folder `name`, which `build` fills the first time. Other processes wait."""
    folder = CACHE / name
    done = folder.with_name(f"{folder.name}.done")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not (done.exists() and folder.exists()):
            done.unlink(missing_ok=True)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            build(folder)
            done.touch()
    return folder


def _from_pypi(requirement: str, folder: Path) -> str:
    name, release = requirement.split("==")
    pip = (sys.executable, "-m", "pip")
    output(*pip, "download", "--no-deps", "--no-binary", name, requirement, cwd=folder)
    _unpack(next(folder.glob("*.tar.gz")), folder)
    return f"{name} {release}"


def _from_npm(package: str, folder: Path) -> str:
    output("npm", "pack", package, cwd=folder)
    _unpack(next(folder.glob("*.tgz")), folder)
    return package.replace("@", " ")


def _from_debian(package: str, folder: Path) -> str:
    """Debian withdraws a revision when it patches one, so the version is recorded, not chosen."""
    output("apt-get", "download", package, cwd=folder)
    archive = next(folder.glob("*.deb"))
    output("dpkg-deb", "--extract", archive, folder)
    return f"{package} {output('dpkg-deb', '--field', archive, 'Version').strip()}"


def _unpack(archive: Path, folder: Path) -> None:
    if archive.suffix == ".zip":
        with zipfile.ZipFile(archive) as zipped:
            zipped.extractall(folder)
    else:
        output("tar", "--extract", "--no-same-owner", "--file", archive, cwd=folder)


class Corpus(NamedTuple):
    download: Callable[[str, Path], str]
    package: str
    top: str
    """A pattern for the source's top folder in the package, or for an archive that holds it."""


CORPORA = {
    "django": Corpus(_from_pypi, "django==5.1.4", "[Dd]jango-5.1.4"),
    "rxjs": Corpus(_from_npm, "rxjs@7.8.1", "package/src"),
    "effect": Corpus(_from_npm, "effect@3.10.0", "package/src"),
    "go": Corpus(_from_debian, "golang-1.19-src", "usr/share/go-1.19/src"),
    "rust": Corpus(_from_debian, "rust-src", "usr/src/rustc-*"),
    "jdk": Corpus(_from_debian, "openjdk-17-source", "usr/lib/jvm/openjdk-17/**/src.zip"),
    "linux": Corpus(_from_debian, "linux-source-6.1", "usr/src/linux-source-6.1.tar.xz"),
    "googletest": Corpus(_from_debian, "googletest", "usr/src/googletest"),
    "activerecord": Corpus(_from_debian, "ruby-activerecord", "usr/share/**/gems/activerecord-*"),
    "composer": Corpus(_from_debian, "composer", "usr/share/php/Composer"),
    "httpx": Corpus(_from_pypi, "httpx==0.28.1", "httpx-0.28.1"),
    "werkzeug": Corpus(_from_pypi, "werkzeug==3.1.3", "werkzeug-3.1.3"),
    "attrs": Corpus(_from_pypi, "attrs==24.3.0", "attrs-24.3.0"),
    "cobra": Corpus(_from_debian, "golang-github-spf13-cobra-dev", "usr/**/spf13/cobra"),
    "gin": Corpus(_from_debian, "golang-github-gin-gonic-gin-dev", "usr/**/gin-gonic/gin"),
    "rxjs-package": Corpus(_from_npm, "rxjs@7.8.1", "package"),
    "effect-package": Corpus(_from_npm, "effect@3.10.0", "package"),
    "zod": Corpus(_from_npm, "zod@3.25.76", "package"),
    "hls": Corpus(_from_npm, "hls.js@1.5.17", "package/src"),
    "redux-toolkit": Corpus(_from_npm, "@reduxjs/toolkit@2.3.0", "package/src"),
    "ethers": Corpus(_from_npm, "ethers@6.13.4", "package/src.ts"),
    "rich": Corpus(_from_pypi, "rich==13.9.4", "rich-13.9.4"),
    "tornado": Corpus(_from_pypi, "tornado==6.4.2", "tornado-6.4.2"),
    "ajv": Corpus(_from_npm, "ajv@8.17.1", "package"),
    "fabric": Corpus(_from_npm, "fabric@6.4.3", "package"),
    "mobx": Corpus(_from_npm, "mobx@6.13.5", "package"),
    "mongoose": Corpus(_from_npm, "mongoose@8.8.0", "package"),
    "goldmark": Corpus(_from_debian, "golang-github-yuin-goldmark-dev", "usr/**/yuin/goldmark"),
    "rust-std": Corpus(_from_debian, "rust-web-src", "usr/src/rustc-*/library"),
    **{
        crate: Corpus(_from_debian, f"librust-{crate}-dev", "usr/share/cargo/registry/*")
        for crate in (
            *("syn", "proc-macro2", "quote", "regex-syntax"),
            *("rayon", "rustls"),
            *("toml-edit", "combine", "indexmap", "itertools"),
            *("chrono", "clap", "h2", "nom", "serde-json", "tokio"),
        )
    },
}


def fetch(name: str) -> Path:
    """The top folder of a corpus. It is shared: do not change it."""
    corpus = CORPORA[name]

    def build(folder: Path) -> None:
        scratch = folder / "download"
        scratch.mkdir()
        (folder / "version").write_text(corpus.download(corpus.package, scratch))
        top = next(path for path in scratch.glob(corpus.top) if not path.is_symlink())
        if top.is_file():
            archive, top = top, scratch / "unpacked"
            top.mkdir()
            _unpack(archive, top)
            if len(entries := list(top.iterdir())) == 1:
                top = entries[0]
        top.rename(folder / name)
        shutil.rmtree(scratch)

    return build_once(f"corpora/{name}", build) / name


def version(name: str) -> str:
    """The package and exact version that the corpus came from."""
    return (fetch(name).parent / "version").read_text()


def commit_all(root: Path, message: str) -> None:
    """Make a folder a Git repository with every file in its one commit."""
    settings = ("user.name=Benchmark", "user.email=benchmark@example.invalid", "gc.auto=0")
    git = ("git", *(word for setting in settings for word in ("-c", setting)))
    output(*git, "init", "--quiet", "--initial-branch=main", cwd=root)
    output(*git, "-c", "core.compression=1", "add", "--all", "--force", cwd=root)
    output(*git, "commit", "--quiet", "--no-gpg-sign", "--message", message, cwd=root)


def fetch_repository(name: str) -> Path:
    """A separate copy of a corpus, as a Git repository with every file in its one commit."""

    def build(folder: Path) -> None:
        root = folder / name
        shutil.copytree(fetch(name), root, symlinks=True)
        # Debian adds `/*` to Linux's ignore file, which would hide the whole tree from any tool.
        ignore = root / ".gitignore"
        if ignore.exists():
            lines = ignore.read_text().splitlines(keepends=True)
            ignore.write_text("".join(line for line in lines if line.strip() != "/*"))
        commit_all(root, version(name))

    return build_once(f"repositories/{name}", build) / name


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.corpora", description=__doc__)
    parser.add_argument("names", nargs="+", choices=CORPORA, metavar="NAME", help="%(choices)s")
    parser.add_argument("--git", action="store_true", help="a copy committed to a Git repository")
    arguments = parser.parse_args()
    for name in arguments.names:
        print(f"{(fetch_repository if arguments.git else fetch)(name)}\t{version(name)}")


if __name__ == "__main__":
    main()
