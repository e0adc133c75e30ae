"""The projects that are measured: parts of corpora, each with its manifests."""

import hashlib
import shutil
from pathlib import Path
from typing import NamedTuple

from benchmarks import corpora


class Sample(NamedTuple):
    files: int
    calls_per_file: int


class Project(NamedTuple):
    name: str
    language: str
    corpus: str
    parts: tuple[str, ...] = ()
    """The files and folders to take from the corpus, where not all of it is wanted."""
    held_out: bool = False
    """Set aside: measured last, and never tuned on."""
    sample: Sample | None = None
    """What is judged, where the oracle is too slow for every call. The draw is seeded."""
    dependencies: tuple[str, ...] = ()
    """Corpora that the oracle reads, so that it can tell a call that leaves the project."""


_GO_PACKAGES = (
    *("archive", "bufio", "bytes", "context", "database", "encoding", "go", "html", "io"),
    *("mime", "net/http", "net/textproto", "net/url", "regexp", "strings", "text"),
)
_JDK_MODULES = ("java.logging", "java.net.http", "java.sql", "jdk.httpserver", "jdk.jdeps")

PROJECTS = {
    project.name: project
    for project in (
        Project("django", "Python", "django", sample=Sample(files=150, calls_per_file=30)),
        Project("httpx", "Python", "httpx"),
        Project("werkzeug", "Python", "werkzeug"),
        Project("rich", "Python", "rich", sample=Sample(files=60, calls_per_file=60)),
        Project("tornado", "Python", "tornado", held_out=True, sample=Sample(60, 100)),
        Project("rxjs", "TypeScript", "rxjs-package", ("src", "package.json", "tsconfig.json")),
        Project("effect", "TypeScript", "effect-package", ("src", "package.json")),
        Project("ajv", "TypeScript", "ajv", ("lib", "package.json")),
        Project("fabric", "TypeScript", "fabric", ("src", "package.json")),
        Project("mobx", "TypeScript", "mobx", ("src", "package.json")),
        Project("mongoose", "JavaScript", "mongoose", ("lib", "package.json")),
        Project("zod", "TypeScript", "zod", ("src", "package.json"), held_out=True),
        Project("go", "Go", "go", ("go.mod", *_GO_PACKAGES)),
        Project("goldmark", "Go", "goldmark", held_out=True),
        Project("syn", "Rust", "syn", dependencies=("proc-macro2", "quote")),
        Project("regex-syntax", "Rust", "regex-syntax"),
        *(
            Project(crate.replace("-", "_"), "Rust", crate)
            for crate in ("chrono", "clap", "h2", "nom", "serde-json", "tokio")
        ),
        Project(
            "toml_edit",
            "Rust",
            "toml-edit",
            held_out=True,
            dependencies=("combine", "indexmap", "itertools"),
        ),
        Project("jdk", "Java", "jdk", _JDK_MODULES),
        Project("jfr", "Java", "jdk", ("jdk.jfr",), held_out=True),
    )
}


def cache_key(project: Project, *more: object) -> str:
    """A folder name that changes with the project's contents, and with `more`."""
    inputs = repr((corpora.version(project.corpus), project.parts, *more))
    return f"{project.name}-{hashlib.sha256(inputs.encode()).hexdigest()[:8]}"


def checkout(project: Project) -> Path:
    """The project's root. It is shared: do not change it."""
    source = corpora.fetch(project.corpus)
    if not project.parts:
        return source

    def build(folder: Path) -> None:
        for part in project.parts:
            copy = shutil.copytree if (source / part).is_dir() else shutil.copy
            copy(source / part, folder / part)

    return corpora.build_once(f"resolution/projects/{cache_key(project)}", build)
