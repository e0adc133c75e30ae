"""After any sequence of edits, the index equals one built from nothing, and changes no answer."""

import os
import random
import shutil
from functools import partial

import pytest

from outline import Repo
from outline.index.api import Index
from tests.index.support import everything_in, let_stamps_settle, rewrite_in_disguise
from tests.support import git, make_repository, write_files

NAMES = ["alpha", "beta", "gamma", "Delta", "alphaBeta"]
FOLDERS = ["", "a/", "a/b/", "tests/", "vendor/", ".dot/"]
TEMPLATES = {
    ".py": "from a.{2} import {2} as Base\n\nclass {0}(Base):\n    def {1}(self):\n"
    "        Base().{1}(self.{0})  # {0}\n",
    ".toml": '[tool.pytest.ini_options]\npythonpath = ["tests", "{0}"]\n',
    ".ts": "import {{ {1} }} from './{0}';\nexport function {0}() {{\n  return {1}({2});\n}}\n",
    ".go": "package a\n\nfunc (x {0}) {1}() {{\n\t{2}()\n}}\n",
    ".md": "# {0}\n\n{1} and {2}\n",
    ".txt": "{0} {1} {2}\n",
}


def new_path(rng):
    suffix = rng.choice([".py", *TEMPLATES])
    return rng.choice(FOLDERS) + ("pyproject" if suffix == ".toml" else rng.choice(NAMES)) + suffix


def new_content(rng, path):
    text = TEMPLATES[os.path.splitext(path)[1]].format(*rng.choices(NAMES, k=3))
    return rng.choice(
        [
            *[text.encode()] * 4,
            text.encode("utf-16"),
            text.replace("\n", "\r\n").encode("utf-8-sig"),
            text[: rng.randrange(len(text))].encode(),
            text.encode() + b"\xe9\n",
            bytes(40) + text.encode(),
        ]
    )


def edit(rng, root):
    files = sorted(p for p in root.rglob("*") if p.suffix in TEMPLATES and ".git" not in p.parts)
    path = new_path(rng)
    action = rng.choice(["write"] * 3 + ["disguise", "move", "remove", "folder", "ignore", "git"])
    if action == "write" or not files:
        write_files(root, {path: new_content(rng, path)})
    elif action == "disguise" and (data := (file := rng.choice(files)).read_bytes()).isascii():
        rewrite_in_disguise(file, data.decode().replace("alpha", "gamma"))
    elif action == "move":
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        os.replace(rng.choice(files), root / path)
    elif action == "remove":
        rng.choice(files).unlink()
    elif action == "folder" and (root / "a").exists():
        shutil.rmtree(root / "tests", ignore_errors=True)
        os.rename(root / "a", root / "tests")
    elif action == "ignore":
        rule = rng.choice(["*.py", "b/", "alpha*", ""])
        write_files(root, {rng.choice(FOLDERS) + rng.choice([".gitignore", ".ignore"]): rule})
    elif action == "git":
        git(root, *rng.choice([("add", "--all"), ("reset", "--quiet", "--hard")]))


def answers(repo):
    callers = partial(repo.calls, callers=True)
    asks = (repo.defs, repo.refs, partial(repo.refs, by_name=True), repo.impls, repo.grep)
    members = [each.qualified for name in NAMES for each in repo.defs(name, kind="method").results]
    return [ask(name) for name in NAMES for ask in asks] + [
        ask(name) for name in members[:4] for ask in (repo.refs, repo.impls, repo.calls, callers)
    ]


@pytest.mark.parametrize("watch", [False, True])
@pytest.mark.parametrize("seed", range(2))
def test_edits(tmp_path, monkeypatch, seed, watch):
    rng = random.Random(seed)
    start = {path: new_content(rng, path) for path in (new_path(rng) for _ in range(12))}
    root = make_repository(tmp_path / "root", start)
    with Repo(root, watch=watch) as repo:
        repo.index()
        for round in range(5):
            for _ in range(8):
                edit(rng, root)
                if rng.random() < 0.3:
                    let_stamps_settle()
                if rng.random() < 0.7:
                    repo.defs("alpha")
            given = answers(repo)
            kept = repo._workspace().index.complete(everything_in)
            with monkeypatch.context() as patch:
                patch.setenv("OUTLINE_HOME", str(tmp_path / f"home{round}"))
                with Repo(root) as unindexed:
                    assert given == answers(unindexed)
                    assert unindexed.index_status().path is None
                scratch = Index(str(root))
                assert kept == scratch.complete(everything_in)
                scratch.close()
