"""What the parts of the resolver share: one query's memory, and its bounds."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from outline.resolve.facts import Binding, FileFacts
from outline.resolve.modules.base import ModuleSystem, Outside
from outline.resolve.modules.registry import system_class
from outline.resolve.prelude import prelude_of
from outline.resolve.project import Project
from outline.resolve.values import NOTHING, Compound, Meaning, Typed, Value

T = TypeVar("T")
G = TypeVar("G")

MAX_DEPTH = 90
"""Steps in one chain. Each takes a few frames, so this stays within Python's stack."""
TOO_DEEP = "a chain of imports, bases or calls was too long to follow; its names count as possible"

_UNTRIED = object()
_MOST_RETRIES = 3
"""How often a result that met a cycle is worked out again. Without a bound, that can explode."""


class Context(ABC):
    """Nothing is evaluated until it is asked for, and then only once."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._memo: dict[Hashable, Any] = {}
        self._systems: dict[str, ModuleSystem] = {}
        self._in_progress: dict[Hashable, int] = {}
        """Each with its depth."""
        self._cycle_start = MAX_DEPTH
        """The outermost step in progress that the present one has needed."""
        self._retries: Counter[Hashable] = Counter()

    @abstractmethod
    def value(self, file: FileFacts, expression: int) -> Value: ...

    @abstractmethod
    def meaning(self, file: FileFacts, occurrence: int, want: int | None = None) -> Meaning: ...

    @abstractmethod
    def member(self, user: FileFacts, receiver: Value, name: str, want: int) -> Meaning: ...

    @abstractmethod
    def value_of_binding(self, binding: Binding) -> Value: ...

    @abstractmethod
    def value_of_meaning(self, meaning: Meaning) -> Value: ...

    @abstractmethod
    def call_implicitly(
        self, receiver: Value, method: str, user: FileFacts | None = None
    ) -> Value: ...

    def once(self, key: Hashable, give_up: G, compute: Callable[..., T], *arguments: Any) -> T | G:
        """`compute(*arguments)`, or `give_up` where that would go in a circle or too deep."""
        known: T = self._memo.get(key, _UNTRIED)
        if known is not _UNTRIED:
            return known
        if key in self._in_progress and self.is_in_progress(key):
            return give_up
        if (depth := len(self._in_progress)) >= MAX_DEPTH:
            self.project.note(TOO_DEEP)
            return _unknown_for(give_up)
        self._in_progress[key] = depth
        outer_cycle, self._cycle_start = self._cycle_start, MAX_DEPTH
        result: T | G
        try:
            result = compute(*arguments)
        except RecursionError:  # The caller's own stack was deep already.
            self.project.note(TOO_DEEP)
            result = _unknown_for(give_up)
        finally:
            del self._in_progress[key]
        # A step inside a cycle saw only a part of the answer. Asked from outside, it may see more.
        if self._cycle_start < depth and self._retries[key] < _MOST_RETRIES:
            self._retries[key] += 1
        else:
            self._memo[key] = result
        if outer_cycle < self._cycle_start:
            self._cycle_start = outer_cycle
        return result

    def remembered(self, key: Hashable, compute: Callable[..., T], *arguments: Any) -> T:
        """For speed alone. Unlike `once` it breaks no cycle, and keeps no result that met one."""
        known: T = self._memo.get(key, _UNTRIED)
        if known is not _UNTRIED:
            return known
        outer_cycle, self._cycle_start = self._cycle_start, MAX_DEPTH
        result = compute(*arguments)
        if self._cycle_start >= len(self._in_progress):
            self._memo[key] = result
        self._cycle_start = min(outer_cycle, self._cycle_start)
        return result

    def is_in_progress(self, key: Hashable) -> bool:
        if (depth := self._in_progress.get(key)) is not None:
            self._cycle_start = min(self._cycle_start, depth)
        return depth is not None

    def system(self, file: FileFacts) -> ModuleSystem:
        name = file.rules.modules
        if name not in self._systems:
            self._systems[name] = system_class(name)(self.project)
        return self._systems[name]

    def prelude(self, file: FileFacts) -> FileFacts | None:
        return file if file.is_prelude else prelude_of(file.language)

    def is_foreign(self, value: Value) -> bool:
        """Whether a value is surely none of the repository's, and holds none."""
        if isinstance(value, Typed):
            return value.scope.file.is_prelude and all(map(self.is_foreign, value.arguments))
        if isinstance(value, Compound):
            return all(map(self.is_foreign, value.parts))
        return isinstance(value, Outside) and not value.may_hold_ours


def _unknown_for(give_up: G) -> G:
    """A cycle adds nothing to a value, but the far end of a chain might."""
    return cast(G, None) if give_up is NOTHING else give_up
