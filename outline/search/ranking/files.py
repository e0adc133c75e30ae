"""Which files a task is about: a shortlist from the index, then a ranking from reading it."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from outline.index.words import terms_of, whole_term
from outline.search.ranking import weights
from outline.search.ranking.inquiry import Inquiry
from outline.search.ranking.paths import folder_of, folder_terms, module_of, subject_of, subject_terms
from outline.search.ranking.reading import FUNCTIONS, TYPES, Reading, Unit
from outline.search.ranking.signals import Ranking, damped, relative

FileSignals = dict[str, Mapping[str, float]]

_PLACE_WEIGHTS = {"title": 2.0, "prose": 1.0, "code": 0.4}
_WIDE_LIST = 5
"""So many times the shortlist are looked at more closely before it is cut."""


def indexed_signals(inquiry: Inquiry) -> FileSignals:
    """What the index alone says about every file."""
    declares: dict[str, float] = defaultdict(float)
    for name, strength in inquiry.names.items():
        for path in inquiry.declaring(name):
            declares[path] += strength * _PLACE_WEIGHTS[_place_of(inquiry, name)]
    depths = {path: frames[0][0] for path, frames in inquiry.frames.items()}
    return {
        "words": inquiry.in_text(inquiry.terms),
        "title_words": inquiry.in_text(inquiry.title_terms),
        "names": inquiry.in_names(inquiry.terms),
        "title_names": inquiry.in_names(inquiry.title_terms),
        "declares": damped(declares),
        "path": {path: certainty for path, (certainty, _) in inquiry.named_files.items()},
        "frame": dict.fromkeys(depths, 1.0),
        "inner_frame": {path: 1 / (1 + depth) for path, depth in depths.items()},
    }


def shortlist(
    inquiry: Inquiry, indexed: FileSignals, pool: Iterable[str], size: int, further: FileSignals, by: Mapping[str, float] = weights.SHORTLIST
) -> tuple[list[str], FileSignals]:
    """The `size` likeliest files of `pool`, and their signals."""
    found = set[str]().union(*indexed.values())
    found.update(further.get("namesake", ()))
    paths = [path for path in dict.fromkeys(pool) if path in found]
    signals = indexed | further
    for name in ("words", "title_words", "names", "title_names"):
        signals[name] = relative(indexed[name], paths)
    paths = list(Ranking(paths, signals, by).scores())[: size * _WIDE_LIST]
    signals |= _path_signals(inquiry, paths)
    return list(Ranking(paths, signals, by).scores())[:size], signals


def _path_signals(inquiry: Inquiry, paths: Sequence[str]) -> FileSignals:
    signals: dict[str, dict[str, float]] = defaultdict(dict)
    title, everything = relative(inquiry.title_terms), relative(inquiry.terms)
    for path in paths:
        subject, folders = subject_terms(path), folder_terms(path)
        whole = whole_term(subject_of(path))
        for prefix, terms in (("title_", title), ("", everything)):
            found = [terms[term] for term in subject if term in terms]
            if whole in terms:
                signals[prefix + "file_name"][path] = 1.0 if prefix else terms[whole]
            signals[prefix + "file_word"][path] = math.log1p(math.fsum(found))
            signals[prefix + "file_share"][path] = len(found) / max(len(subject), 1)
            signals[prefix + "folder"][path] = math.log1p(math.fsum(terms.get(t, 0) for t in folders - subject))
        signals["file_part"][path] = max((w for t, w in title.items() if len(t) > 2 and t != whole and t not in subject and (t in whole or (len(whole) > 2 and t.startswith(whole)))), default=0)
        signals["depth"][path] = math.log1p(path.count("/"))
        signals["package"][path] = float(module_of(path) == folder_of(path))
    return dict(signals)


def read_signals(inquiry: Inquiry, readings: Mapping[str, Reading]) -> FileSignals:
    """What the declarations of the shortlisted files add."""
    signals: dict[str, dict[str, float]] = defaultdict(dict)
    quoting = Counter(each for r in readings.values() for each in _quotations(r.units))
    pairing = Counter(each for r in readings.values() for each in _pairs(r.units))
    title_total = math.fsum(inquiry.title_terms.values()) or 1
    for path, reading in readings.items():
        units = [unit for unit in reading.units if unit.counts]
        matches = sorted((unit.match(inquiry.terms) for unit in units), reverse=True)
        present = set[str]().union(*(unit.counts for unit in units))
        row = {
            "best_unit": sum(matches[:1]),
            "next_units": sum(matches[1:4]),
            "title_unit": max((unit.match(inquiry.title_terms) for unit in units), default=0),
            "unit_name": max((name_match(u.symbol.qualified, inquiry.title_terms) for u in units), default=0),
            "type_name": max((name_match(u.symbol.name, inquiry.title_terms) for u in units if u.symbol.kind in TYPES), default=0),
            "unit_name_all": max((name_match(u.symbol.qualified, inquiry.terms) for u in units), default=0),
            "signature": max((math.fsum(inquiry.title_terms.get(t, 0) for t in set(terms_of(f"{u.symbol.signature} {u.symbol.doc or ''}"))) for u in units), default=0) / title_total,
            "coverage": math.fsum(inquiry.title_terms.get(t, 0) for t in present) / title_total,
            "quotation": math.log1p(math.fsum(quoting[q] ** -2 for q in _quotations(units))),
            "unit_quotation": math.log1p(max((math.fsum(quoting[q] ** -2 for q in u.quotations) for u in units), default=0)),
            "phrases": math.log1p(math.fsum(1 / pairing[pair] for pair in _pairs(units))),
            "title_phrases": math.log1p(math.fsum(1 / pairing[pair] ** .5 for pair in _pairs(units) if pair[0] in inquiry.title_terms and pair[1] in inquiry.title_terms)),
            "size": math.log1p(sum(unit.length for unit in reading.units)) / 5,
            "functions": math.log1p(sum(u.symbol.kind in FUNCTIONS for u in reading.units)) / 3,
            "logic": sum(u.length for u in reading.units if u.symbol.kind in FUNCTIONS) / (1 + sum(u.length for u in reading.units)),
            "branches": math.log1p(reading.text.count("if ")) / 3,
        }
        for name, value in (row | _naming(inquiry, reading)).items():
            signals[name][path] = value
    for name in ("best_unit", "next_units", "title_unit", "unit_name", "unit_name_all", "type_name"):
        signals[name] = relative(signals[name])
    return dict(signals)


def _naming(inquiry: Inquiry, reading: Reading) -> dict[str, float]:
    """How the task names the file's declarations."""
    row: dict[str, float] = defaultdict(float)
    named = {u.symbol.name: u for u in reading.units if u.symbol.name in inquiry.names and u.symbol.kind != "impl"}
    for name, unit in named.items():
        row[f"declares_{_place_of(inquiry, name)}"] += inquiry.names[name]
        if unit.symbol.kind in TYPES and inquiry.task.names[name].in_prose:
            row["declares_type"] += inquiry.names[name]
    for unit in reading.units:
        symbol = unit.symbol
        if symbol.name in inquiry.names:
            mention = inquiry.task.names[symbol.name]
            if inquiry.is_member(unit.path, symbol.qualified):
                row["member"] = max(row["member"], 1 if mention.in_prose else 0.4)
            if unit.parent and unit.parent.symbol.name in inquiry.names:
                row["with_owner"] = max(row["with_owner"], mention.certainty * inquiry.task.names[unit.parent.symbol.name].certainty)
        if (exactness := exactness_of(inquiry, unit)):
            row["exact"] = max(row["exact"], exactness)
    return {name: math.log1p(value) for name, value in row.items()}


def exactness_of(inquiry: Inquiry, unit: Unit) -> float:
    """For a query that is one name, how well a declaration answers to it: at most 1."""
    if not inquiry.task.identifier:
        return 0.0
    *owners, name = inquiry.task.identifier
    symbol = unit.symbol
    if symbol.name != name and whole_term(symbol.name) != whole_term(name):
        return 0.0
    exactness = 1.0 if symbol.name.lstrip("$") == name.lstrip("$") else 0.4
    if owners and not inquiry.is_member(unit.path, symbol.qualified):
        exactness *= 0.6
    if symbol.kind in ("impl", "constructor", "field", "variant", "key", "section"):
        return exactness * 0.4
    return exactness * (1 if symbol.kind in TYPES or owners or "." not in symbol.qualified else 0.7)


def _place_of(inquiry: Inquiry, name: str) -> str:
    mention = inquiry.task.names[name]
    return "title" if mention.in_title else "prose" if mention.in_prose else "code"


def name_match(name: str, terms: Mapping[str, float]) -> float:
    """The weight of the terms in a name, lessened by the name's other words."""
    own = set(terms_of(name))
    found = [terms[term] for term in own if term in terms]
    return math.fsum(found) * math.sqrt(len(found) / len(own)) if found else 0.0


def _quotations(units: Iterable[Unit]) -> set[tuple[bytes, ...]]:
    return set[tuple[bytes, ...]]().union(*(unit.quotations for unit in units))


def _pairs(units: Iterable[Unit]) -> set[tuple[str, str]]:
    return set[tuple[str, str]]().union(*(unit.pairs for unit in units))
