"""What the parts of the resolver share: one query's memory, and its bounds."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from outline.resolve.facts import Binding, FileFacts
from outline.resolve.modules.base import ModuleSystem, Outside
from outline.resolve.modules.registry import system_class
from outline.resolve.prelude import prelude_of
from outline.resolve.project import Project
from outline.resolve.values import Meaning, Typed, Value

T = TypeVar("T")
G = TypeVar("G")

MAX_DEPTH = 90
"""Steps in one chain. Each takes a few frames, so this stays within Python's stack."""
TOO_DEEP = "a chain of imports, bases or calls was too long to follow; its names count as possible"

_IN_PROGRESS = object()


class Context(ABC):
    """Nothing is evaluated until it is asked for, and then only once."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._memo: dict[Hashable, Any] = {}
        self._systems: dict[str, ModuleSystem] = {}
        self._depth = 0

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
    def call_implicitly(self, receiver: Value, method: str) -> Value: ...

    def once(self, key: Hashable, give_up: G, compute: Callable[..., T], *arguments: Any) -> T | G:
        """`compute(*arguments)`, or `give_up` where that would go in a circle or too deep."""
        memo = self._memo
        if key in memo:
            known: T = memo[key]
            return give_up if known is _IN_PROGRESS else known
        if self._depth >= MAX_DEPTH:
            self.project.note(TOO_DEEP)
            return give_up
        memo[key] = _IN_PROGRESS
        self._depth += 1
        result: T | G
        try:
            result = compute(*arguments)
        except RecursionError:  # The caller's own stack was deep already.
            self.project.note(TOO_DEEP)
            result = give_up
        finally:
            self._depth -= 1
        memo[key] = result
        return result

    def is_in_progress(self, key: Hashable) -> bool:
        return self._memo.get(key) is _IN_PROGRESS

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
        return isinstance(value, Outside) and not value.may_hold_ours
