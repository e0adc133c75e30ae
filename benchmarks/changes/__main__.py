"""Compare the functions that `diff` lists for a project's last commits with its parser's.

A function is known by its path and qualified name, so a rename counts at both of its ends.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from benchmarks.changes.oracles import Function, GoParser, python_functions
from outline.changes.diff import changed_declarations
from outline.navigate.workspace import IndexedWorkspace
from outline.syntax.findings import CALLABLE_KINDS

Parser = Callable[[bytes], list[Function] | None]
Key = tuple[str, str]
COLUMNS = ("commits", "changed", "missed", "invented", "unjudged files")


def git(root: Path, *words: str) -> bytes:
    return subprocess.check_output(["git", "-C", root, *words])


def score(root: Path, commit: str, suffix: str, parse: Parser) -> Counter[str]:
    listing = git(root, "diff", "-z", "--name-status", "--no-renames", f"{commit}^", commit)
    records = os.fsdecode(listing).split("\0")[:-1]
    versions: dict[Key, tuple[list[Function], list[Function]]] = {}
    judged, tally = set(), Counter(commits=1)
    for status, path in zip(records[::2], records[1::2], strict=True):
        if path.endswith(suffix):
            old = [] if status == "A" else parse(git(root, "show", f"{commit}^:{path}"))
            new = [] if status == "D" else parse(git(root, "show", f"{commit}:{path}"))
            if old is None or new is None:
                tally["unjudged files"] += 1
                continue
            judged.add(path)
            for side, functions in enumerate((old, new)):
                for function in functions:
                    versions.setdefault((path, function.qualified), ([], []))[side].append(function)

    def differing(field: str) -> set[Key]:
        return {
            key
            for key, (old, new) in versions.items()
            if sorted(getattr(f, field) for f in old) != sorted(getattr(f, field) for f in new)
        }

    listed = {key for key in _listed(root, commit, set(versions)) if key[0] in judged}
    required = differing("code")
    faults = {"missed": required - listed, "invented": listed - required - differing("text")}
    for fault, keys in faults.items():
        tally[fault] = len(keys)
        for path, name in sorted(keys):
            print(f"{fault}: {commit[:10]} {path}:{name}", file=sys.stderr)
    return tally + Counter(changed=len(required))


def _listed(root: Path, commit: str, functions: set[Key]) -> set[Key]:
    """A row that is no function to the parser, such as a subtest, counts for the one around it."""
    keys = set()
    # These are the rows of `diff`, without the search for uses, which would take most of the time.
    workspace = IndexedWorkspace(str(root.resolve()), str(root), None, watch=False)
    for change in changed_declarations(workspace, f"{commit}^!").changes:
        for path, name in {
            (change.path, change.qualified),
            (change.old_path, change.old_qualified),
        }:
            # A function that became a variable is listed with its new kind.
            if path and (change.kind in CALLABLE_KINDS or (path, name) in functions):
                parts = name.split(".")
                around = ((path, ".".join(parts[:end])) for end in range(len(parts), 0, -1))
                keys.add(next((key for key in around if key in functions), (path, name)))
    return keys


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.changes", description=__doc__)
    parser.add_argument("roots", nargs="+", type=Path, metavar="CHECKOUT", help="Python or Go")
    parser.add_argument("--commits", type=int, default=200, metavar="N")
    arguments = parser.parse_args()
    print(f"| Project | {' | '.join(COLUMNS).capitalize()} |\n|---|{'--:|' * len(COLUMNS)}")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["OUTLINE_HOME"] = scratch
        for root in arguments.roots:
            is_go = (root / "go.mod").exists()
            suffix, parse = (".go", GoParser(Path(scratch))) if is_go else (".py", python_functions)
            options = ("--min-parents=1", "--no-merges", f"--max-count={arguments.commits}")
            commits = git(root, "rev-list", *options, "HEAD", "--", f"*{suffix}").decode().split()
            total = sum((score(root, commit, suffix, parse) for commit in commits), Counter())
            print(
                f"| {root.name} | {' | '.join(f'{total[name]:,}' for name in COLUMNS)} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
