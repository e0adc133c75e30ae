"""A task's words, names, paths and stack frames, looked up in one repository."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping

from outline.files.module_names import module_of
from outline.index.words import parts_of, whole_term
from outline.ranking.corpus import Corpus, Postings
from outline.ranking.paths import shared_tail
from outline.ranking.query.frames import Frame
from outline.ranking.query.task import Task
from outline.ranking.units import BM25_K1

_BM25_B = 0.75
_MAX_LOOKED_UP, _MAX_TERMS = 400, 80
_MAX_LINE_DRIFT = 60
_OWN_NAME_WEIGHT = 0.3
"""The weight of the project's name, which says nothing about where in the project."""
_UNDECLARED_WEIGHT = 0.5
"""The weight of a term that is in no declared name: it is likelier to be mere English."""


class MatchedTask:
    def __init__(self, corpus: Corpus, task: Task) -> None:
        self.corpus, self.task = corpus, task
        self._postings: dict[str, Postings] = {}
        asked = sorted(task.terms, key=lambda term: -task.terms[term])[:_MAX_LOOKED_UP]
        worth = {term: self._term_weight(term) for term in asked if self.postings(term).files}
        best = sorted(worth, key=lambda term: -task.terms[term] * worth[term])[:_MAX_TERMS]
        self.title_terms = {t: w * worth[t] for t, w in task.title_terms.items() if t in worth}
        self.terms = {term: task.terms[term] * worth[term] for term in (*best, *self.title_terms)}
        self.flat_terms = {t: w / math.sqrt(self._capped_idf(t)) for t, w in self.terms.items()}
        """Weights with less IDF: among files that all match, repetition in the task says more."""
        self._title_weight = math.fsum(self.title_terms.values()) or 1
        mentions = task.names.items()
        self.sure_names = frozenset(name.encode() for name, m in mentions if m.certainty > 0.5)
        self.named_terms = {
            whole_term(name): m.strength for name, m in reversed(mentions) if m.certainty >= 0.5
        }
        self._declaring: dict[str, list[str]] = {}
        self.names = {name: self._strength(name) for name in task.names if self.declaring(name)}
        """The declared names in the task, and how much each singles out a file that declares it."""
        self.frames = self._place_frames()
        """For each file, its frames with their distance from the innermost of the repository."""
        self.named_files = self._place_paths()
        """For each file, how surely the task names it."""
        self.linked_lines = self._place_links()

    def postings(self, term: str) -> Postings:
        if term not in self._postings:
            self._postings[term] = self.corpus.postings(term)
        return self._postings[term]

    def idf(self, term: str) -> float:
        """BM25's inverse document frequency, scaled to at most 1."""
        total, found = len(self.corpus.files), self.postings(term).files
        return math.log((total + 1) / (found + 0.5)) / math.log(2 * total + 2)

    def bm25_scores(self, terms: Mapping[str, float]) -> dict[str, float]:
        """BM25 of each file."""
        scores: dict[str, float] = defaultdict(float)
        lengths = self.corpus.relative_lengths
        fixed, varying = BM25_K1 * (1 - _BM25_B), BM25_K1 * _BM25_B
        for term, weight in terms.items():
            for count, paths in self.postings(term).by_count:
                gain, floor = weight * count, count + fixed
                for path in paths:
                    scores[path] += gain / (floor + varying * lengths[path])
        return scores

    def name_scores(self, terms: Mapping[str, float]) -> dict[str, float]:
        """The weight of the terms that are in names which each file declares."""
        scores: dict[str, float] = defaultdict(float)
        for term, weight in terms.items():
            for path in self.postings(term).naming:
                scores[path] += weight
        return scores

    def title_share(self, terms: Iterable[str]) -> float:
        title = self.title_terms
        return math.fsum(title[term] for term in title.keys() & terms) / self._title_weight

    def weight_of_names(
        self, names: Iterable[bytes], candidate_counts: Mapping[Hashable, int]
    ) -> float:
        """The weight of some `sure_names`. Each counts less the more candidates use it."""
        mentions = self.task.names
        return math.log1p(
            math.fsum(mentions[n.decode()].strength / candidate_counts[n] for n in names)
        )

    def is_member(self, path: str, qualified: str) -> bool:
        """Whether the task writes this name as `Owner.name` or `module.name`."""
        *owners, name = qualified.lower().split(".")
        owner = owners[-1] if owners else module_of(path).rpartition("/")[2].lower()
        return (owner, name) in self.task.members

    def declaring(self, name: str) -> list[str]:
        if name not in self._declaring:
            self._declaring[name] = self.corpus.declaring(name)
        return self._declaring[name]

    def count_declaring(self, name: str) -> int:
        """How many source files declare `name`."""
        return sum(self.corpus.files[path] == "source" for path in self.declaring(name))

    def _strength(self, name: str) -> float:
        strength = self.task.names[name].certainty * (0.2 + self.idf(whole_term(name)))
        return strength / math.sqrt(self.count_declaring(name) or len(self.declaring(name)))

    def _term_weight(self, term: str) -> float:
        weight = self._capped_idf(term) * (1 if self.postings(term).naming else _UNDECLARED_WEIGHT)
        return weight * (_OWN_NAME_WEIGHT if term in self.corpus.own_name else 1)

    def _capped_idf(self, term: str) -> float:
        """An expansion such as `tmpl` gets no higher IDF than the task's own `template`."""
        return min(self.idf(term), self.idf(self.task.expansions.get(term, term)))

    def _place_frames(self) -> dict[str, list[tuple[int, Frame]]]:
        placed: dict[str, list[tuple[int, Frame]]] = defaultdict(list)
        depth = 0
        for frame in self.task.frames:
            paths, shared = self._longest_matches(frame.path.split("/"), self.corpus.by_name)
            if shared == 1 and "/" in frame.path:
                # Other programs have a utils.py too, so the file must declare the function.
                paths = [p for p in paths if "/" not in p or frame.function]
            if shared == 1 and frame.function and ("/" in frame.path or len(paths) > 1):
                paths = [path for path in paths if self._confirms_frame(path, frame)]
            for path in paths[:3]:
                placed[path].append((depth, frame))
            depth += any(self.corpus.files[path] == "source" for path in paths)
        return dict(placed)

    def _confirms_frame(self, path: str, frame: Frame) -> bool:
        """Other programs have a `run` too, so a one-word name must be near the frame's line."""
        if path not in self.declaring(frame.function):
            return False
        is_elsewhere = "/" in frame.path and "/" in path
        if not is_elsewhere or len(parts_of(frame.function)) > 1:
            return True
        return any(
            symbol.name == frame.function
            and symbol.start - _MAX_LINE_DRIFT <= frame.line <= symbol.end + _MAX_LINE_DRIFT
            for symbol in self.corpus.view.symbols(path)
        )

    def _place_paths(self) -> dict[str, float]:
        named: dict[str, float] = {}
        for written in self.task.paths:
            segments = written.split("/")
            paths, shared = self._longest_matches(segments, self.corpus.by_name)
            certainty = 1.0 if shared > 1 or len(segments) == 1 else 0.3
            # A dotted name goes on past its module: `db.models.query.QuerySet.filter`.
            while not paths and len(segments) > 1:
                paths, shared = self._longest_matches(segments, self.corpus.by_module, True)
                paths, certainty = (paths if shared > 1 else []), 0.6
                segments = segments[:-1]
            for path in paths:
                named[path] = max(named.get(path, 0), certainty / len(paths))
        return named

    def _place_links(self) -> dict[str, list[int]]:
        linked: dict[str, list[int]] = defaultdict(list)
        for written, line in self.task.links:
            for path in self._longest_matches(written.split("/"), self.corpus.by_name)[0]:
                linked[path].append(line)
        return dict(linked)

    @staticmethod
    def _longest_matches(
        segments: list[str], by_last: Mapping[str, list[str]], as_module: bool = False
    ) -> tuple[list[str], int]:
        shared = {
            path: shared_tail(segments, (module_of(path) if as_module else path).split("/"))
            for path in by_last.get(segments[-1], ())
        }
        longest = max(shared.values(), default=0)
        return [path for path, count in shared.items() if count == longest], longest
