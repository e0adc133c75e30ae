"""The guidance and the configuration that are relevant to a task."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from outline.index.words import parts_of, terms_of, whole_term
from outline.ranking.localization import Localization
from outline.ranking.paths import folder_of, subject_terms
from outline.ranking.units import Unit
from outline.rows import SymbolRow
from outline.scout.contract import WHOLE_FILE, Target
from outline.scout.rules import mentions, why_excluded
from outline.scout.sentences import reason
from outline.source import split_lines
from outline.syntax.spans import innermost

_FOR_AGENTS = re.compile(r"(?:^|/)(?:AGENTS|CLAUDE|GEMINI|copilot-instructions)\.md$")
_FOR_PEOPLE = re.compile(
    r"(?:^|/)(?:CONTRIBUTING|ARCHITECTURE|CONVENTIONS|DEVELOP\w*|HACKING|STYLE\w*)\.(?:md|rst)$",
    re.IGNORECASE,
)
_FOR_ALL_FOLDERS = ("", ".github", "docs", "doc")
_GENERAL_HEADING = re.compile(r"\b(?:test|convention|style|rule|guideline)", re.IGNORECASE)
_CONFIGURATION = re.compile(r"\.(?:toml|ya?ml|jsonc?|ini|cfg|conf|properties)$")
_OF_A_SERVICE = re.compile(r"\.[\w-]+/")
"""In a folder such as `.github/`, whose keys are those of a service and not of the project."""
_MAX_CONFIGURATION_DEPTH = 2
_MAX_CONFIGURATION_FILES = 4


class _Constraint(NamedTuple):
    strength: float
    target: Target


def constraints(localization: Localization, owner: Unit) -> list[Target]:
    """Best first, and at most one from each file."""
    corpus = localization.matched_task.corpus
    prose = [path for path in corpus.files_for("prose") if path != owner.path]
    found = [
        *(_guidance(localization, path, owner) for path in prose if _governs(path, owner)),
        *(_settings(localization, path, owner) for path in _configuration(localization, prose)),
    ]
    best = [max(each, key=lambda one: one.strength) for each in map(list, found) if each]
    best.sort(key=lambda each: -each.strength)
    distinct: dict[str, Target] = {}
    for _, target in best:
        if not why_excluded(corpus.view.root, target.path):
            # Guides for several agents are often copies of one another.
            lines = split_lines(corpus.text(target.path))[target.lines[0] - 1 : target.lines[1]]
            distinct.setdefault(" ".join(" ".join(lines).split()), target)
    return list(distinct.values())


def is_guidance(path: str) -> bool:
    return bool(_FOR_AGENTS.search(path) or _FOR_PEOPLE.search(path))


def _governs(path: str, owner: Unit) -> bool:
    folder = folder_of(path)
    is_in_reach = folder in _FOR_ALL_FOLDERS or owner.path.startswith(f"{folder}/")
    return is_in_reach and is_guidance(path)


def _guidance(localization: Localization, path: str, owner: Unit) -> Iterator[_Constraint]:
    """The sections that speak of the owner or the task. A guide for agents always applies."""
    matched_file, folder = localization.matched_file(path), folder_of(path)
    lines = split_lines(matched_file.text)
    is_for_agents = bool(_FOR_AGENTS.search(path))
    scope = f"guidance for {'the repository' if folder in _FOR_ALL_FOLDERS else folder + '/'}"
    if is_for_agents and lines:
        target = Target(
            path, (1, len(lines)), (WHOLE_FILE,), "constraint", "constraint", reason([scope])
        )
        yield _Constraint(0.5, target)
    for unit in matched_file.units:
        inner = [each.symbol.start - 1 for each in matched_file.units if each.parent is unit]
        text = "\n".join(lines[unit.symbol.start - 1 : min(inner, default=unit.symbol.end)])
        if reasons := list(_relevance(localization, unit, text, owner)):
            strength = is_for_agents + sum(weight for weight, _ in reasons)
            yield _cite(strength, path, unit.symbol, [scope, *(why for _, why in reasons)])
        elif is_for_agents and not inner and _GENERAL_HEADING.search(unit.symbol.name):
            yield _cite(0.6, path, unit.symbol, [scope, "its heading announces general rules"])


def _relevance(
    localization: Localization, section: Unit, text: str, owner: Unit
) -> Iterator[tuple[float, str]]:
    """The reasons why a section of a guide is relevant to the task, each with a weight."""
    matched_task, folder = localization.matched_task, folder_of(owner.path)
    is_for_agents = bool(_FOR_AGENTS.search(section.path))
    names = [name for name in (owner.symbol.name, owner.owner) if name]
    marks = [name if len(parts_of(name)) > 1 else f"`{name}`" for name in names]
    file_name = owner.path.rpartition("/")[2]
    corpus = matched_task.corpus
    is_unique = sum(corpus.files[path] == "source" for path in corpus.by_name[file_name]) <= 1
    marks.append(file_name if is_unique else owner.path)
    # A top folder, such as `src/`, holds everything.
    marks += [f"{folder}/"] if "/" in folder or (folder and is_for_agents) else []
    if mark := next((mark for mark in marks if mentions(text, mark)), None):
        yield 2 if mark[-1] != "/" else 1, f"mentions `{mark.strip('`')}`"
    elif is_for_agents:
        # Such a guide applies anyway, so its words only choose the section.
        subject = {*subject_terms(owner.path), *terms_of(owner.symbol.qualified)}
        shared = section.counts.keys() & matched_task.title_terms.keys() & subject
        if words := sorted(filter(None, map(matched_task.task.spellings.get, shared))):
            yield len(words), f"speaks of {', '.join(words)}"
        elif section.parent and subject_terms(owner.path) & set(terms_of(section.symbol.name)):
            yield 1, f"its heading names the subject of {owner.path}"


def _configuration(localization: Localization, prose: list[str]) -> list[str]:
    named, files = (
        localization.matched_task.named_files,
        localization.matched_task.corpus.view.files,
    )
    paths = [
        path
        for path in prose
        if _CONFIGURATION.search(path) and files[path].file_class == "source"
        if path in named
        or (path.count("/") <= _MAX_CONFIGURATION_DEPTH and not _OF_A_SERVICE.match(path))
    ]
    paths.sort(key=lambda path: (path not in named, -localization.word_matches.get(path, 0)))
    return paths[:_MAX_CONFIGURATION_FILES]


def _settings(localization: Localization, path: str, owner: Unit) -> Iterator[_Constraint]:
    """The keys that the task speaks of, and those whose values name the owner."""
    matched_task = localization.matched_task
    symbols, text = matched_task.corpus.view.symbols(path), matched_task.corpus.text(path)
    for symbol in symbols:
        key = symbol.name.replace("-", "_")
        is_spoken = len(parts_of(key)) > 1 and whole_term(key) in matched_task.title_terms
        mention = matched_task.task.names.get(symbol.name)
        is_named = (
            mention
            and mention.in_prose
            and (mention.certainty == 1 or path in matched_task.named_files)
        )
        if is_spoken or is_named:
            yield _cite(3, path, symbol, [f"sets `{symbol.name}`, which the task speaks of"])
    lists_files = path.endswith("package.json")  # To be published is no constraint.
    marks = [owner.path] * (not lists_files)
    marks += [owner.symbol.name] * (len(parts_of(owner.symbol.name)) > 1)
    for mark in marks:
        if mentions(text, mark):
            index = innermost(symbols, text.count("\n", 0, text.index(mark)) + 1)
            if index is not None:
                yield _cite(1.5, path, symbols[index], [f"configuration that mentions `{mark}`"])


def _cite(strength: float, path: str, symbol: SymbolRow, evidence: list[str]) -> _Constraint:
    name = (symbol.name if symbol.kind == "section" else symbol.qualified).strip() or WHOLE_FILE
    span = (symbol.start, symbol.end)
    return _Constraint(
        strength, Target(path, span, (name,), "constraint", "constraint", reason(evidence))
    )
