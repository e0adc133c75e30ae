"""The sentences of a map: its summary and signal from the task, its reasons from the evidence."""

import re

from outline.index.words import parts_of, terms_of, whole_term
from outline.ranking.features.declarations import frame_depths
from outline.ranking.localization import Localization
from outline.ranking.matched_task import MatchedTask
from outline.ranking.query.task import Task
from outline.ranking.units import Unit
from outline.scout.confidence import specific_terms
from outline.scout.rules import sentences
from outline.source import split_lines

_SENTENCE_CHARACTERS = 240
_QUOTED_CHARACTERS = 80
_CITED_WORDS = 4
_SHORTEST_NAME = 3
_MIN_IDF = 0.1
_KEYWORDS = frozenset(
    terms_of("catch class const false func nil none null raise range return throws true void")
)
_TICKED = re.compile(r"`([^`]*)`")
_FAILURE = re.compile(
    r"^(?:E\s+|Uncaught |Caused by: |Exception in thread \S+ )?"
    r"((?:[\w.]{0,80}(?:Error|Exception)|panic|fatal error)(?:\[\w+\])?: \S.*)",
    re.MULTILINE,
)
_EXPECTATION = re.compile(r"\b(?:should|must|ought to|expect(?:ed|s)?)\b", re.IGNORECASE)


def one_sentence(text: str) -> str:
    text = " ".join(text.encode(errors="replace").decode().split())
    *earlier, last = sentences(text)
    return "".join(f"{each[:-1]}; " for each in earlier) + last


def summary_of(task: Task) -> str:
    first = sentences(" ".join(task.title.split()))[0] or "No goal is stated"
    return _finished(first)


def signal_of(task: Task, text: str) -> str:
    """What the task says should happen, else the end of the failure that it shows."""
    for line in (task.title, *task.prose):
        for sentence in sentences(" ".join(line.split())):
            is_whole = len(sentence.split()) >= 5 and not sentence.endswith((":", "?"))
            if is_whole and sentence[0] not in "#*" and _EXPECTATION.search(sentence):
                return _finished(sentence)
    if failures := _FAILURE.findall(text):
        message = _shortened(failures[-1].strip().replace("`", "'"), 160)
        return _finished(f"The reported case no longer fails with `{message}`")
    return _finished(f"A test or a run shows this resolved: {summary_of(task)}")


def name_of(unit: Unit) -> str:
    """The qualified name, or a test's title."""
    symbol = unit.symbol
    is_title = symbol.kind == "test" and (
        not symbol.name.isidentifier() or re.search(f"[\"'`]{symbol.name}[\"'`]", symbol.signature)
    )
    return (symbol.name if is_title else symbol.qualified).strip() or symbol.signature


def reason(evidence: list[str]) -> str:
    text = "; ".join(evidence[:3])
    return text[0].upper() + text[1:] + "."


def evidence_for(
    localization: Localization, unit: Unit, cited_for: Unit | None = None
) -> list[str]:
    """Why a declaration matches the task, strongest first. Uses of `cited_for` are left out."""
    matched_task, symbol = localization.matched_task, unit.symbol
    names, matched_file = matched_task.task.names, localization.matched_file(unit.path)
    found = []
    if (depth := frame_depths(matched_task, matched_file.units).get(unit)) is not None:
        frame = next(frame for at, frame in matched_task.frames[unit.path] if at == depth)
        place = frame.path.rpartition("/")[2] + (f":{frame.line}" if frame.line else "")
        source = "the traceback has a frame" if frame.function else "the task points"
        found.append(f"{source} here ({place})")
    if linked := [
        n for n in matched_task.linked_lines.get(unit.path, ()) if not unit.lines_from(n)
    ]:
        found.append(f"the task links to its line {linked[0]}")
    named = next((n for n in (symbol.name, unit.owner) if _is_named(matched_task, n)), None)
    if named:
        found.append(f"the task names {'' if named == symbol.name else 'its owner '}`{named}`")
    elif unit.path in matched_task.named_files and unit.path not in matched_task.frames:
        found.append("the task names its file")
    if quoted := _quotation(unit, matched_file.text):
        found.append(f"holds `{quoted}`, which the task quotes")
    said = {named and named.rstrip("?!"), unit.owner}
    said.update(cited_for.symbol.qualified.rstrip("?!").split(".") if cited_for else ())
    used = [name for name in map(bytes.decode, unit.names) if name not in said]
    if used := [name for name in used if _is_telling(matched_task, name)]:
        found.append(f"uses `{max(used, key=lambda name: (names[name].strength, name))}`")
    if words := shared_words(localization, [unit], " ".join(_TICKED.findall(" ".join(found)))):
        found.append(f"matches the task's words {words}")
    return found


def _is_named(matched_task: MatchedTask, name: str) -> bool:
    """A short name, such as the `x` of an example, counts only in the first line."""
    mention = matched_task.task.names.get(name)
    return bool(
        mention and mention.certainty >= 0.5 and (len(name) >= _SHORTEST_NAME or mention.in_title)
    )


def _is_telling(matched_task: MatchedTask, name: str) -> bool:
    """Whether its use sets a declaration apart: the prose names it, and few files hold it."""
    is_rare = matched_task.idf(whole_term(name)) >= _MIN_IDF
    mention = matched_task.task.names[name]
    # Below the first line, a plain word such as `data` is mostly the reporter's own.
    is_declared = name in matched_task.names and (mention.in_title or not name.islower())
    is_a_name = len(parts_of(name)) > 1 or is_declared
    return len(name) >= _SHORTEST_NAME and mention.in_prose and is_a_name and is_rare


def shared_words(localization: Localization, units: list[Unit], said: str = "") -> str:
    """The words of the task that set these apart, except those in `said`.

    Below the first line most words match by chance, so there a word counts only if it is written
    as code, or is in the name of one of these.
    """
    matched_task, task = localization.matched_task, localization.matched_task.task
    held = {term for unit in units for term in unit.counts} - set(terms_of(said))
    telling = {*task.title_terms, *(t for unit in units for t in terms_of(unit.symbol.qualified))}
    telling.update(whole_term(name) for name, each in task.names.items() if each.certainty == 1)
    held = held & telling - _KEYWORDS
    terms = [
        term
        for term in specific_terms(task)
        if term in held
        and len(task.spellings[term]) >= _SHORTEST_NAME - (not term.isascii())
        and matched_task.idf(term) >= _MIN_IDF
    ]
    terms.sort(key=lambda term: (-matched_task.terms[term], term))
    words = [task.spellings[term] for term in terms[: _CITED_WORDS * 3]]
    within = {part for word in words if len(parts_of(word)) > 1 for part in parts_of(word)}
    words = [word for word in dict.fromkeys(words) if word.lower() not in within]
    return ", ".join(words[:_CITED_WORDS])


def _quotation(unit: Unit, text: str) -> str:
    """The longest run of words that a declaration shares with the task, as the file has it."""
    following = {run[:-1]: run[-1] for run in sorted(unit.quotations)}
    runs = []
    for first in sorted(unit.quotations)[:50]:
        run = list(first)
        while len(run) < 12 and (word := following.get(tuple(run[1 - len(first) :]))):
            run.append(word)
        runs.append(run)
    start = unit.symbol.doc_start or unit.symbol.start
    body = "\n".join(split_lines(text)[start - 1 : unit.symbol.end]) if runs else ""
    for run in sorted(runs, key=len, reverse=True)[:5]:
        if found := re.search(r"\W+".join(re.escape(word.decode()) for word in run), body):
            return _shortened(" ".join(found[0].replace("`", "").split()), _QUOTED_CHARACTERS)
    return ""


def _shortened(text: str, width: int) -> str:
    return text if len(text) <= width else text[:width].rsplit(" ", 1)[0] + "…"


def _finished(text: str) -> str:
    text = one_sentence(_shortened(text, _SENTENCE_CHARACTERS))
    return text if text.endswith((".", "?", "!", "…")) else text.rstrip(":;,") + "."
