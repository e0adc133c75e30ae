"""Small projects, and ways to see what the index holds and does."""

import os
import time

from outline.index import examine
from outline.index.api import Index

PROJECT = {
    "app/__init__.py": "",
    "app/planner.py": "class Planner:\n    def plan(self, goal):\n        return goal\n",
    "app/main.py": "from app.planner import Planner\n\n\ndef main():\n    Planner().plan(1)\n",
    "web/goal.ts": "export function reach(goal: string) {\n  return goal;\n}\n",
    "README.md": "# Plans\n\nText.\n",
    "logo.png": b"\x89PNG\0\0\0\x01\x02\x03\x04\x05",
}


def many_files(count):
    return {f"pkg{n % 7}/m{n}.py": f"def f{n}():\n    return f{n + 1}()\n" for n in range(count)}


def places(found):
    return [(item.path, item.qualified) for item in found.results]


def rewrite_in_disguise(path, text):
    """An edit that keeps size and mtime."""
    before = os.stat(path)
    assert len(text) == before.st_size
    with open(path, "r+") as file:
        file.write(text)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def let_stamps_settle():
    """Until the clock has moved on, the index reads a new file again to be sure of it."""
    time.sleep(0.06)


def everything_in(view):
    """All that a view tells, with paths in place of ids."""
    postings = view.connection.execute("SELECT term, doc FROM word_postings").fetchall()
    facts = {
        path: (
            *file[1:4],
            view.symbols(path),
            view.imports(path),
            view.state(path),
        )
        for path, file in view.files.items()
    }
    words = {(term, path) for term, content in postings for path in view.paths_of([content])}
    return facts, words, list(view.pending), view.notes


def contents_parsed(root):
    """How many contents the index of `root` has ever stored."""
    index = Index(str(root))
    try:
        query = "SELECT max(id) FROM contents"
        return index.complete(lambda view: view.connection.execute(query).fetchone()[0])
    finally:
        index.close()


def examine_or_crash(root, encoding, path, failure=None):
    if path == "poison.py" and not failure:
        os._exit(70)
    return examine.examine(root, encoding, path, failure)
