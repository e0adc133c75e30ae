"""The frames of pasted tracebacks, panics and compiler messages."""

import re
from typing import NamedTuple

_MAX_FRAMES = 60
_FILE = r"(?P<path>[^\s\"'`()<>\[\],]*\w\.[A-Za-z]\w{0,5})"
# Python prints the innermost frame last; the others print it first.
_INNERMOST_LAST = [
    re.compile(r'File "(?P<path>[^"]+)", line (?P<line>\d+)(?:, in (?P<function>\S+))?'),
    re.compile(rf"^(?:File )?{_FILE}(?::(?P<line>\d+)[,:])? in (?P<function>[\w.<>]+)(?:\(.*|$)"),
]
_INNERMOST_FIRST = [
    re.compile(pattern)
    for pattern in (
        rf"\bat (?:async |new )?(?P<function>[^\s(]+)(?: \[as \w+\])? ?\({_FILE}:(?P<line>\d+)",
        rf"\bat (?P<function>[^\s(]+)\([^()]*\) in {_FILE}:line (?P<line>\d+)",
        rf"(?<!\S){_FILE}:(?P<line>\d+):in [`'](?:[\w ]+ in )?(?P<function>[^']+)'",
        rf"^\s*#\d+ {_FILE}\((?P<line>\d+)\)",
        rf"\b(?:at|by) 0x\w+: (?P<function>[\w:~]+)(?:\(.*\))? \({_FILE}:(?P<line>\d+)\)",
        rf"\bframe #\d+: \S+ \S+`(?P<function>[\w:~]+).* at {_FILE}:(?P<line>\d+)",
        rf"^\s*#\d+ +(?:0x\w+ in )?(?P<function>[\w:~]+)(?: ?\(.*\))? "
        rf"(?:at )?{_FILE}:(?P<line>\d+)",
        rf"(?<![^\s\"'`(<\[]){_FILE}(?::| on line |\()(?P<line>\d+)\b",
    )
]
# Go and Rust name the function on the line above its place.
_FUNCTION_ABOVE = re.compile(r"\s*(?:\d+: (\S+)|(\S+)\([^()]*\))\s*$")
_HEADER = re.compile(
    r"\s*(?:Traceback \(most recent call last\)|goroutine \d+ \[|stack backtrace:)"
)


class Frame(NamedTuple):
    path: str
    line: int
    """0 where the frame gives none."""
    function: str
    """The bare name, or empty."""


def find_frames(lines: list[str]) -> tuple[list[Frame], list[str], list[str]]:
    """The frames, innermost first; the source lines that they echo; and the other lines."""
    outward: list[Frame] = []
    inward: list[Frame] = []
    left: list[str] = []
    echoed: list[str] = []
    may_echo = False
    for line in lines:
        for pattern in (*_INNERMOST_LAST, *_INNERMOST_FIRST) if "." in line else ():
            if found := pattern.search(line):
                rest = line[: found.start()] + line[found.end() :]
                function = found.groupdict().get("function") or ""
                is_all = len(re.findall(r"\b[A-Za-z]{3,}", rest)) < 2
                if not function and is_all and left and (above := _FUNCTION_ABOVE.match(left[-1])):
                    function = above[1] or above[2]
                    left.pop()
                frame = Frame(
                    found["path"].replace("\\", "/"),
                    int((found["line"] or "0")[:9]),
                    _bare(function),
                )
                (inward if pattern in _INNERMOST_LAST else outward).append(frame)
                left += [] if is_all else [line]
                may_echo = pattern in _INNERMOST_LAST
                break
        else:
            may_echo = may_echo and line.startswith((" ", "\t", "-")) and "Error:" not in line
            if not _HEADER.match(line):
                (echoed if may_echo else left).append(line)
            may_echo = may_echo and line.lstrip(" ->")[:1].isdigit()
    return list(dict.fromkeys([*outward, *reversed(inward)]))[:_MAX_FRAMES], echoed, left


def _bare(function: str) -> str:
    """`Job.run` as run, past what runtimes add for closures: `.func1`, `{{closure}}`, `lambda$`."""
    function = re.sub(
        r"(?:\.func\d+|::\{\{closure\}\}|::h[0-9a-f]{16}|\.<\w+>|\$\d+)+$", "", function
    )
    return (
        ""
        if function.startswith("<") and "::" not in function
        else re.split(r"[.:#$]", function)[-1]
    )
