"""The guidance and the configuration that bear on a task."""

import re
from collections.abc import Iterator, Sequence

from outline.extract.spans import innermost
from outline.index.words import terms_of, whole_term
from outline.scout.contract import WHOLE_FILE, Target
from outline.scout.rules import mentions, why_excluded
from outline.scout.wording import reason, shared_words
from outline.search.ranking.locate import Location
from outline.search.ranking.paths import folder_of, subject_terms
from outline.search.ranking.reading import Unit
from outline.source import split_lines

_FOR_AGENTS = re.compile(r"(?:AGENTS|CLAUDE|GEMINI|copilot-instructions)\.md$", re.IGNORECASE)
_FOR_PEOPLE = re.compile(
    r"(?:CONTRIBUTING|ARCHITECTURE|CONVENTIONS|DEVELOP\w*|HACKING|STYLE\w*)\.\w+$", re.IGNORECASE
)
_FOR_ALL_FOLDERS = ("", ".github", "docs", "doc")
_GENERAL_HEADING = re.compile(r"\b(?:test|convention|style|rule|guideline)", re.IGNORECASE)
_CONFIGURATION = re.compile(r"\.(?:toml|ya?ml|jsonc?|ini|cfg|conf|properties|xml)$")
_MOST_FOLDERS_DOWN = 2
_MOST_CONFIGURATION_FILES = 4
_RARE = 0.25


def constraints(location: Location, owners: Sequence[Unit]) -> list[Target]:
    """Best first."""
    corpus = location.inquiry.corpus
    prose = [path for path in corpus.having("prose") if not why_excluded(path)]
    found = [
        *(
            each
            for path in prose
            if _governs(path, owners)
            for each in _guidance(location, path, owners)
        ),
        *_settings(location, prose, owners),
    ]
    return [target for _, target in sorted(found, key=lambda each: -each[0])]


def _governs(path: str, owners: Sequence[Unit]) -> bool:
    folder, _, name = path.rpartition("/")
    if not (_FOR_AGENTS.match(name) or _FOR_PEOPLE.match(name)):
        return False
    return folder in _FOR_ALL_FOLDERS or any(
        owner.path.startswith(f"{folder}/") for owner in owners
    )


def _guidance(
    location: Location, path: str, owners: Sequence[Unit]
) -> Iterator[tuple[float, Target]]:
    """The one section of a guide that speaks of the owner or the task, else its general rules."""
    reading, inquiry, owner = location.reading(path), location.inquiry, owners[0]
    lines = split_lines(reading.text)
    subject = inquiry.title_terms.keys() | subject_terms(owner.path)
    places = [owner.path.rpartition("/")[2], *([f"{folder_of(owner.path)}/"] * ("/" in owner.path))]
    names = [
        name
        for name in owner.symbol.qualified.split(".")
        if inquiry.rarity(whole_term(name)) > _RARE
        and not name.isalpha()
        or name[1:] != name[1:].lower()
    ]
    is_for_agents = bool(_FOR_AGENTS.search(path))
    scope = (
        f"guidance for work in {folder_of(path)}/"
        if folder_of(path) not in _FOR_ALL_FOLDERS
        else "guidance for the whole repository"
    )
    found = []
    for unit in reading.units:
        inner = [each.symbol.start for each in reading.units if each.parent is unit]
        text = "\n".join(lines[unit.symbol.start - 1 : inner[0] - 1 if inner else unit.symbol.end])
        cited = next((each for each in (*names, *places) if mentions(text, each)), None)
        in_heading = subject.intersection(terms_of(unit.symbol.name))
        shared = [term for term in unit.counts if term in inquiry.title_terms]
        evidence = [f"mentions `{cited}`"] if cited else []
        if shared and (in_heading or len(shared) >= max(2, len(inquiry.title_terms) / 4)):
            evidence.append(f"matches the task's words {shared_words(location, [unit])}")
        elif in_heading and not cited:
            evidence.append(f"its heading names the subject of {owner.path}")
        strength = 2.0 * bool(cited) + 2 * len(in_heading) + len(shared) if evidence else 0
        if not evidence and is_for_agents and _GENERAL_HEADING.search(unit.symbol.name):
            strength, evidence = 0.5, ["states rules for every change"]
        if evidence:
            span = (unit.symbol.start, unit.symbol.end)
            found.append(
                (
                    strength + is_for_agents,
                    _target(path, span, unit.symbol.name, [scope, *evidence]),
                )
            )
    if found:
        yield max(found, key=lambda each: each[0])
    elif is_for_agents and len(lines) > 1:
        yield 0.5, _target(path, (1, len(lines)), WHOLE_FILE, [scope])


def _settings(
    location: Location, prose: list[str], owners: Sequence[Unit]
) -> Iterator[tuple[float, Target]]:
    """Keys of configuration files that hold a name which the task or the owner has."""
    inquiry, view = location.inquiry, location.inquiry.corpus.view
    paths = [
        path
        for path in prose
        if _CONFIGURATION.search(path) and view.files[path].file_class == "source"
        if path in inquiry.named_files or path.count("/") <= _MOST_FOLDERS_DOWN
    ]
    paths.sort(
        key=lambda path: (path not in inquiry.named_files, -location.word_matches.get(path, 0))
    )
    names = [
        name
        for name, mention in inquiry.task.names.items()
        if mention.certainty == 1 and mention.in_prose
    ]
    for path in paths[:_MOST_CONFIGURATION_FILES]:
        symbols, text = view.symbols(path), inquiry.corpus.text(path)
        for symbol in symbols:
            words = list(terms_of(symbol.name.replace("-", "_")))
            is_asked = (
                len(words) > 1 and words[-1] in inquiry.terms and inquiry.rarity(words[-1]) > _RARE
            )
            if is_asked or (path in inquiry.named_files and symbol.name in inquiry.task.names):
                evidence = f"sets `{symbol.name}`, which the task speaks of"
                yield 3, _target(path, (symbol.start, symbol.end), symbol.qualified, [evidence])
                break
        else:
            for cited in (owners[0].path, *names):
                if mentions(text, cited) and (cited == owners[0].path or cited in inquiry.names):
                    line = text.count("\n", 0, text.index(cited)) + 1
                    if (index := innermost(symbols, line)) is not None:
                        key = symbols[index]
                        yield (
                            2,
                            _target(
                                path,
                                (key.start, key.end),
                                key.qualified,
                                [f"configuration that mentions `{cited}`"],
                            ),
                        )
                        break


def _target(path: str, lines: tuple[int, int], name: str, evidence: list[str]) -> Target:
    return Target(
        path, lines, (name.strip() or WHOLE_FILE,), "constraint", "constraint", reason(evidence)
    )
