"""The `code-scout.v1` evidence map as data."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from outline.errors import OutlineError
from outline.options import MOST_SCOUT_TARGETS

SCHEMA_VERSION = "code-scout.v1"
SCHEMA_PATH = os.path.join(os.path.dirname(__file__), f"{SCHEMA_VERSION}.schema.json")
MAX_TARGETS = MOST_SCOUT_TARGETS
MAX_EDGES = 8
WHOLE_FILE = "<file>"
UNBORN = "unborn"

Status = Literal["ready", "not_found", "needs_clarification"]
TargetKind = Literal["implementation", "coupled", "test", "constraint"]


@dataclass(frozen=True, slots=True)
class RepositoryState:
    """A fingerprint. `head` is a commit's ID, or `unborn`."""

    head: str
    worktree_sha256: str


@dataclass(frozen=True, slots=True)
class Target:
    """A place that matters to the task. `lines` is inclusive."""

    path: str
    lines: tuple[int, int]
    symbols: tuple[str, ...]
    kind: TargetKind
    role: str
    reason: str


@dataclass(frozen=True, slots=True)
class Edge:
    """A reference between two `path:symbol` endpoints. In JSON, `from_` is `from`."""

    from_: str
    to: str
    relation: str


@dataclass(frozen=True, slots=True)
class EvidenceMap:
    """The owners, couplings, tests and constraints of a task."""

    status: Status
    repository_state: RepositoryState
    task_summary: str
    primary_signal: str
    targets: tuple[Target, ...] = ()
    flow: tuple[Edge, ...] = ()
    open_questions: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    """Gaps in what was searched. The contract has no field for them, so `to_json` has none."""

    def to_json(self) -> dict[str, Any]:
        """The `code-scout.v1` object."""
        state = self.repository_state
        return {
            "schema_version": SCHEMA_VERSION,
            "status": self.status,
            "repository_state": {"head": state.head, "worktree_sha256": state.worktree_sha256},
            "task_summary": self.task_summary,
            "primary_signal": self.primary_signal,
            "targets": [
                {
                    "path": target.path,
                    "lines": list(target.lines),
                    "symbols": list(target.symbols),
                    "kind": target.kind,
                    "role": target.role,
                    "reason": target.reason,
                }
                for target in self.targets
            ],
            "flow": [
                {"from": edge.from_, "to": edge.to, "relation": edge.relation} for edge in self.flow
            ],
            "open_questions": list(self.open_questions),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "EvidenceMap":
        """The map in an object that `verify` accepts."""
        try:
            targets = [
                Target(**{**each, "lines": tuple(each["lines"]), "symbols": tuple(each["symbols"])})
                for each in data["targets"]
            ]
            return cls(
                data["status"],
                RepositoryState(**data["repository_state"]),
                data["task_summary"],
                data["primary_signal"],
                tuple(targets),
                tuple(Edge(edge["from"], edge["to"], edge["relation"]) for edge in data["flow"]),
                tuple(data["open_questions"]),
            )
        except (KeyError, TypeError):
            raise OutlineError(f"not a {SCHEMA_VERSION} map; `verify` lists its defects") from None
