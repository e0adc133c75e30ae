"""Which files are worth reading for a task, judged by the index and by their paths alone."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from heapq import nlargest

from outline.files.module_names import module_of
from outline.index.words import whole_term
from outline.ranking.matched_task import MatchedTask
from outline.ranking.paths import folder_of, folder_terms, subject_of, subject_terms, top_folder
from outline.ranking.signals import FileSignals, Ranking, log_scaled, normalized, sqrt_scaled

_NORMALIZED = ("words", "title_words", "names")
_EVIDENCE = ("words", "declares", "path", "frame", "file_in_title")
_MAX_CANDIDATES = 3000
_PATH_CANDIDATE_FACTOR = 5
"""Path signals are computed for this many times as many files as the shortlist holds."""
_OUTDATED = re.compile(r"(?:^|/)_?(legacy|compat|deprecated|obsolete|old)(?=[/.])")
_PLATFORM = re.compile(
    r"(?:^|[/_.-])(win|win32|windows|darwin|sunos|solaris|aix|os390|freebsd|openbsd|netbsd|haiku"
    r"|plan9|cygwin)(?=[/_.-])",
    re.IGNORECASE,
)
_VERSION = re.compile(r"(?:^|/)v(\d{1,3})(?:(?:alpha|beta)\d*)?/")


def indexed_signals(matched_task: MatchedTask) -> FileSignals:
    """What the index says about every file."""
    declares: dict[str, float] = defaultdict(float)
    for name, strength in matched_task.names.items():
        for path in matched_task.declaring(name):
            declares[path] += strength * matched_task.task.names[name].prominence
    depths = {path: frames[0][0] for path, frames in matched_task.frames.items()}
    inner = {path: 1 / (1 + depth) for path, depth in depths.items()}
    words = matched_task.bm25_scores(matched_task.terms)
    names, own_name = matched_task.corpus.source_names, matched_task.corpus.own_name
    is_one_line = matched_task.task.terms.keys() == matched_task.task.title_terms.keys()
    return {
        "words": words,
        "title_words": words if is_one_line else matched_task.bm25_scores(matched_task.title_terms),
        "names": matched_task.name_scores(matched_task.title_terms),
        "declares": sqrt_scaled(log_scaled(declares)),
        "file_in_title": names.matches(matched_task.task.title_terms.keys() - own_name),
        "file_in_task": names.matches(matched_task.terms.keys() - own_name),
        "path": matched_task.named_files,
        "frame": dict.fromkeys(depths, 1.0),
        "inner_frame": inner,
        # A few stray words would otherwise count as much as a whole description.
        "only_evidence": matched_task.named_files | inner if matched_task.task.is_terse else {},
    }


def shortlist(
    matched_task: MatchedTask,
    pool: Iterable[str],
    signals: FileSignals,
    weights: Mapping[str, float],
    size: int,
) -> tuple[list[str], FileSignals]:
    """The `size` likeliest files of `pool`, and their signals with those of their paths added."""
    paths = _narrowed(list(pool), signals)
    signals = signals | {name: normalized(signals[name], paths) for name in _NORMALIZED}
    paths = Ranking(paths, signals, weights).best(size * _PATH_CANDIDATE_FACTOR)
    signals |= _path_signals(matched_task, paths)
    return Ranking(paths, signals, weights).best(size), signals


def found_in(signals: FileSignals, paths: Iterable[str]) -> list[str]:
    """Those of `paths` that have anything in common with the task."""
    found = set[str]().union(*(signals[name] for name in _EVIDENCE))
    return list(filter(found.__contains__, paths))


def _narrowed(paths: list[str], signals: FileSignals) -> list[str]:
    """Of very many files, those that match the words best or have some rarer evidence."""
    if len(paths) <= _MAX_CANDIDATES:
        return paths
    words = signals["words"]
    kept = set(nlargest(_MAX_CANDIDATES, filter(words.__contains__, paths), key=words.__getitem__))
    kept.update(*(values for values in signals.values() if len(values) < _MAX_CANDIDATES))
    return list(filter(kept.__contains__, paths))


def _path_signals(matched_task: MatchedTask, paths: Sequence[str]) -> FileSignals:
    signals: dict[str, dict[str, float]] = defaultdict(dict)
    task = matched_task.task
    terms = normalized(matched_task.terms)
    title = {
        term: weight * (0.3 + terms.get(term, 0.5)) for term, weight in task.title_terms.items()
    }
    for path in paths:
        subject, whole = subject_terms(path), whole_term(subject_of(path))
        folders = folder_terms(path) - subject
        row = {
            "title_file_name": whole in title,
            "file_word": _weight_of(subject, terms),
            "title_file_word": _weight_of(subject, title),
            "file_share": sum(term in task.terms for term in subject) / max(len(subject), 1),
            "file_part": max(
                (w for t, w in title.items() if t not in subject and _is_part(t, whole)), default=0
            ),
            "folder": math.sqrt(_weight_of(folders, terms)),
            "title_folder": _weight_of(folders, title),
            "scope_folder": len(task.scope & (folders | subject)) / max(len(task.scope), 1),
            "file_length": subject_of(path).count("_"),
            "platform": _is_for_another_platform(path, task.terms),
            "size": math.log1p(matched_task.corpus.relative_lengths.get(path, 0)),
            "main_tree": math.sqrt(matched_task.corpus.tree_shares.get(top_folder(path), 0)),
            "depth": math.log1p(path.count("/")),
            "package": module_of(path) == folder_of(path),
        }
        for name, value in row.items():
            signals[name][path] = value
    signals["superseded"] = dict.fromkeys(_superseded(paths, title), 1.0)
    return dict(signals)


def _weight_of(found: Iterable[str], terms: Mapping[str, float]) -> float:
    return math.log1p(math.fsum(terms.get(term, 0) for term in found))


def _is_part(term: str, whole: str) -> bool:
    """`thread` is in threadpool.c, and `configuration` starts with the name of conf.py."""
    return (
        (term in whole or term.startswith(whole))
        and term != whole
        and min(len(term), len(whole)) > 2
    )


def _is_for_another_platform(path: str, asked: Iterable[str]) -> bool:
    """Of two ports of the same code, the one for Linux is meant unless the task says otherwise."""
    found = _PLATFORM.search(path)
    return bool(found and not any(term.startswith(found[1][:3].lower()) for term in asked))


def _superseded(paths: Sequence[str], asked: Mapping[str, float]) -> list[str]:
    """Files of `legacy/`, or of `v1/` beside a `v2/`, unless the task asks for just those."""
    versions = {path: found for path in paths if (found := _VERSION.search(path))}
    newest: dict[str, int] = defaultdict(int)
    for path, found in versions.items():
        newest[path[: found.start()]] = max(newest[path[: found.start()]], int(found[1]))
    marks = {p: f"v{v[1]}" for p, v in versions.items() if int(v[1]) < newest[p[: v.start()]]}
    marks |= {path: found[1] for path in paths if (found := _OUTDATED.search(path))}
    return [
        path
        for path, mark in marks.items()
        if not any(term.startswith(whole_term(mark)) for term in asked)
    ]
