"""Which file relies on which declaration of another, and the ranks that follow from that."""

from collections import defaultdict
from collections.abc import Mapping
from operator import mul

from outline.index.view import View
from outline.navigate.linking import Linker

_VOTER_WEIGHTS = {"source": 1.0, "test": 0.2, "docs": 0.2, "generated": 0.02, "vendored": 0.01}
_DAMPING = 0.6
_FOCUSED_DAMPING = 0.5
_FOCUS_SHARE = 0.97
_ROUNDS = 8


class Graph:
    def __init__(self, view: View) -> None:
        self._voters = {
            path: _VOTER_WEIGHTS[file.file_class]
            for path, file in view.files.items()
            if file.language
        }
        linker = Linker(view, sorted(self._voters))
        self._edges = {
            path: edges for path in sorted(self._voters) if (edges := linker.edges(path))
        }
        self.least_rank = 1e-3 / max(len(self._voters), 1)
        inflow: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for path, (targets, _, weights) in self._edges.items():
            for target, weight in zip(targets, weights, strict=True):
                if target != path:
                    inflow[target][path] += weight
        self._inflow = {path: (tuple(s), tuple(s.values())) for path, s in inflow.items()}

    def ranks(self, focus: Mapping[str, float]) -> dict[str, float]:
        """PageRank, restarting at the files in focus and, less often, at those that use them."""
        start = _normalised(self._voters)
        if focus:
            near = _normalised(focus)
            users: dict[str, float] = defaultdict(float)
            for path, share in near.items():
                for user, weight in zip(*self._inflow.get(path, ((), ())), strict=True):
                    users[user] += share * weight * self._voters[user]
            users = _normalised(users)
            start = {
                path: _FOCUS_SHARE * (0.8 * near.get(path, 0) + 0.2 * users.get(path, 0))
                + (1 - _FOCUS_SHARE) * share
                for path, share in start.items()
            }
        ranks, damping = start, _FOCUSED_DAMPING if focus else _DAMPING
        for _ in range(_ROUNDS):
            rank_of, ranks = ranks.__getitem__, dict(start)
            for path, (users_, weights) in self._inflow.items():
                ranks[path] += damping * sum(map(mul, map(rank_of, users_), weights))
        return ranks

    def votes(self, ranks: Mapping[str, float]) -> dict[str, dict[str, float]]:
        """For each file, the rank that flows to each of its names."""
        votes: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for path, edges in self._edges.items():
            rank = ranks[path]
            for target, name, weight in zip(*edges, strict=True):
                if name:
                    votes[target][name] += rank * weight
        return votes


def graph_of(view: View) -> Graph:
    if Graph not in view.memo:
        view.memo[Graph] = Graph(view)
    graph: Graph = view.memo[Graph]
    return graph


def _normalised(weights: Mapping[str, float]) -> dict[str, float]:
    total = sum(weights.values()) or 1
    return {path: weight / total for path, weight in weights.items()}
