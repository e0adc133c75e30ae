"""Comparing the uses that a tool lists with the calls that a compiler resolves.

What counts, and why:

- Only calls that the oracle resolved are judged. A listed use anywhere else (an import, a
  function passed as a value, a call outside the sample) is neither right nor wrong.
- A use is matched to a call by its position, whatever role the tool gives it. A tool that gives
  no column is taken to mean every call of the target's name on that line.
- A target is the line of a declaration's name. The overloads of one TypeScript or Python function
  are one target, since a call of any of them runs the same code. Java's are separate targets.
- A call through an interface has the interface's member as its target. So `dispatch` is neither a
  hit nor a false one; where the oracle names the target itself, it counts as listed, and no more.
- A call of a local variable, a parameter or anything outside the project is a call of no target:
  to list it is wrong.
- Static methods and Rust's associated functions are methods, so Java has no functions. Calls of
  a class are reported apart, as constructors, with the class as their target. An oracle does
  not say which `__init__` such a call runs, so it is not judged as a use of one.
- A target that the tool refuses has no uses, and all its calls are missed.
- Targets are drawn without replacement, with probability by their number of calls, or common names
  would hardly appear. Figures are shares of calls, so they lean toward the most called targets.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

KINDS = ("method", "function", "constructor")
_INITIALISERS = ("__init__", "__new__")
_STRONGEST_FIRST = ("certain", "possible", "dispatch")
# By whether the call is the target's, and by how it was listed.
_FAULT_OF = {
    (False, "certain"): "wrongly certain",
    (True, "possible"): "true but only possible",
    (True, "dispatch"): "true but only dispatch",
    (True, None): "true but not listed",
    (False, "possible"): "possible but false",
}
FAULTS = tuple(_FAULT_OF.values())


class Place(NamedTuple):
    path: str
    line: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"


class Call(NamedTuple):
    """A called name. Its column starts at 1 and counts characters."""

    path: str
    line: int
    column: int
    name: str
    target: Place | None
    kind: str | None

    def covers(self, column: int) -> bool:
        return 0 <= column - self.column < len(self.name)


class Use(NamedTuple):
    """What a tool lists."""

    path: str
    line: int
    column: int | None
    certainty: str


class Target(NamedTuple):
    place: Place
    name: str
    kind: str
    calls: tuple[Call, ...]


class Truth:
    def __init__(self, calls: Iterable[Call], read_line: Callable[[Place], str]) -> None:
        self.calls = list(dict.fromkeys(calls))
        self._on_line: dict[tuple[str, int], list[Call]] = defaultdict(list)
        by_target: dict[Place, list[Call]] = defaultdict(list)
        for call in self.calls:
            self._on_line[call.path, call.line].append(call)
            if call.target and call.kind in KINDS:
                by_target[call.target].append(call)
        self.targets = [
            Target(place, _declared_name(found, read_line(place)), found[0].kind, tuple(found))
            for place, found in sorted(by_target.items())
        ]

    def draw(self, kind: str, count: int | None, seed: int) -> list[Target]:
        """`count` targets, or all. With one seed, a larger draw holds every smaller one."""
        generator = random.Random(seed)
        targets = [target for target in self.targets if target.kind == kind]
        # Sorting by an exponential variate is weighted sampling without replacement.
        return sorted(targets, key=lambda target: generator.expovariate(len(target.calls)))[:count]

    def calls_at(self, use: Use, name: str) -> list[Call]:
        calls = self._on_line.get((use.path, use.line), ())
        if use.column is None:
            return [call for call in calls if call.name == name]
        return [call for call in calls if call.covers(use.column)]


def _declared_name(calls: list[Call], declaration: str) -> str:
    """An oracle gives the name as it is called, which may be an alias."""
    names = [name for name, _ in Counter(call.name for call in calls).most_common()]
    words = re.findall(r"[\w$#]+", declaration)
    declared = [name for name in names if name in words]
    # If only aliases are called, it is the word before the parameters, the type or the value.
    return (declared or re.findall(r"([\w$]+)\s*[(<:=]", declaration) or names)[0]


class Verdict(NamedTuple):
    target: Target
    call: Call
    certainty: str | None
    """None if the call was not listed."""

    @property
    def true(self) -> bool:
        return self.call.target == self.target.place

    @property
    def fault(self) -> str | None:
        """One of FAULTS, or None where nothing better could be said."""
        return _FAULT_OF.get((self.true, self.certainty))


def judge(truth: Truth, target: Target, uses: Iterable[Use]) -> Iterator[Verdict]:
    """One verdict for each call of the target, and for each other call that is listed."""
    listed: dict[Call, str | None] = {}
    for use in sorted(uses, key=lambda use: _STRONGEST_FIRST.index(use.certainty)):
        for call in truth.calls_at(use, target.name):
            if not (call.kind == "constructor" and target.name in _INITIALISERS):
                listed.setdefault(call, use.certainty)
    for call, certainty in (dict.fromkeys(target.calls) | listed).items():
        yield Verdict(target, call, certainty)


class Score(NamedTuple):
    """A share is None where there is nothing to take it of."""

    targets: int
    calls: int
    certain_precision: float | None
    certain_recall: float | None
    listed_recall: float | None
    listed_precision: float | None
    """Of `certain` and `possible` together."""


def score(verdicts: list[Verdict]) -> Score:
    true = Counter(verdict.certainty for verdict in verdicts if verdict.true)
    false = Counter(verdict.certainty for verdict in verdicts if not verdict.true)
    calls, hits = true.total(), true["certain"] + true["possible"]
    return Score(
        len({verdict.target.calls[0] for verdict in verdicts}),
        calls,
        _share(true["certain"], true["certain"] + false["certain"]),
        _share(true["certain"], calls),
        _share(calls - true[None], calls),
        _share(hits, hits + false["certain"] + false["possible"]),
    )


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None
