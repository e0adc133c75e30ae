"""C's functions and their last lines, according to ctags, whose path is the argument.

ctags gives the line of a function's name, so any first line from there to a few above passes.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

_HEAD_LINES = 8
# Linux's annotations, which ctags would take for the name of the function that has them.
_ANNOTATIONS = "__acquires+,__releases+,__must_hold+,__printf+,__aligned+,__section+,__alloc_size+"
# What `SYSCALL_DEFINE1(close, ...) { ... }` is called depends on the macro's definition.
_MACRO_NAME = re.compile(r"_*[A-Z][A-Z0-9_]+")
_DISABLED = re.compile(rb"^#\s*if\s+0\b.*?^#\s*(else|endif)", re.MULTILINE | re.DOTALL)


def disabled_lines(path: str) -> Iterator[str]:
    """ctags does not read what stands under `#if 0`."""
    text = Path(path).read_bytes()
    for match in _DISABLED.finditer(text):
        start, end = (text.count(b"\n", 0, offset) + 1 for offset in match.span())
        yield f"opaque macro {start} {end} *"


def describe(name: str, kind: str, line: int, end: int) -> str:
    starts = ",".join(map(str, range(max(1, line - _HEAD_LINES), line + 1)))
    if _MACRO_NAME.fullmatch(name) and kind == "function":
        return f"opaque function {line} {end} *"
    return f"{'required' if kind == 'function' else 'optional'} function {starts} {end} {name}"


if __name__ == "__main__":
    paths = sys.stdin.read().splitlines()
    options = ["--options=NONE", "--output-format=json", "--fields=+neK", "--sort=no", "-f", "-"]
    command = [sys.argv[1], *options, "--kinds-C=fp", "-I", _ANNOTATIONS, *paths]
    answers = {path: list(disabled_lines(path)) for path in paths}
    for record in subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.splitlines():
        tag = json.loads(record.decode(errors="replace"))
        end = tag.get("end", tag["line"])
        answers[tag["path"]].append(describe(tag["name"], tag["kind"], tag["line"], end))
    for path, answer in answers.items():
        print(f"file {path}", *answer, sep="\n")
