"""What a task or a query says: its words, and the names, paths, frames and messages in it."""

import math
import re
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from outline.index.words import parts_of, raw_words, terms_of, whole_term
from outline.ranking.query.frames import Frame, find_frames
from outline.ranking.query.pasted import TITLE_CHARACTERS, as_typed, clean_lines, sections
from outline.ranking.query.vocabulary import STOP_WORDS, SYNONYMS, content_terms, count_terms

_QUOTE_WORDS = 4
"""This many words in a row that also occur in a file count as a quotation."""

_MAX_NAMES = 120
_FEW_TERMS = 3
# How much one occurrence of a word counts, by where it stands.
_IN_TITLE, _IN_PROSE, _IN_CODE = 2.0, 1.0, 0.4
_SYNONYM_WEIGHT = 0.6

_CHAIN = re.compile(r"(?<![\w$])(?:[^\W\d]|\$)[\w$]*(?:(?:\.|::|->|#)(?:[^\W\d]|\$)[\w$]*)*")
_LONE_NAME = re.compile(rf"\s*`?({_CHAIN.pattern}[?!]?)(?:\(\))?`?\s*")
_LINK = re.compile(r"\.|::|->|#")
_SUFFIX = re.compile(r"[?!](?=(`)|[ (]|$)", re.MULTILINE)
_PATH = re.compile(r"(?<![\w@.+/-])[\w@.+/-]*(?:\w/[\w@.+-]*\w|\w\.[A-Za-z]\w{0,5}\b)")
_SCOPE = re.compile(r"\w+\(([^)]+)\)!?:|([\w./,*-]+(?::? [\w./-]+)?): |[\[(]([\w./ &,-]+)[\])]")
_MESSAGE = re.compile(
    r"""(?:(?<=[Ee]rror|ERROR|rning|panic|fatal)|(?<=Exception)):\s(.+)
    | "([^"\n]{12,300})" | (?<!\w)'([^'\n]{12,300})'(?!\w)
    | `([a-zA-Z]+\ [^`\n(=]{9,300})`""",
    re.VERBOSE,
)
_ERROR = re.compile(
    r"""^(?:(?:Uncaught|Caused\ by:|Exception\ in\ thread\ \S+)\ )?
    (?:[\w.]*(?:Error|Exception)(?::|$)|panic:|thread\ '.*'\ panicked).*""",
    re.MULTILINE | re.VERBOSE,
)
_LINE_LINK = re.compile(r"(?<![\w./-])([\w./-]+\.\w+)#L(\d{1,7})")
_IMPORT = re.compile(r"\bimport ([\w.]+)(?: as (\w+))?")
_SPELT_OUT = {"c++": "cpp", "c#": "csharp", "f#": "fsharp"}
_WITH_SIGNS = re.compile(r"\b(?:c\+\+|[cf]#)(?!\w)", re.IGNORECASE | re.ASCII)
_TICKED = re.compile(r"`([^`\n]{1,200})`")


class Mention(NamedTuple):
    """A word that may be a declared name."""

    certainty: float
    """How surely it is meant as a name: 1 for `parse_file` or `run()`, little for plain run."""
    in_title: bool
    in_prose: bool

    @property
    def prominence(self) -> float:
        return 2 if self.in_title else 1 if self.in_prose else 0.4

    @property
    def strength(self) -> float:
        return self.certainty * self.prominence


@dataclass(frozen=True)
class Task:
    title: str
    identifier: tuple[str, ...]
    """If the whole text is one name such as `Job.run`, its segments."""
    prose: tuple[str, ...]
    """The lines below the title that are not code."""
    terms: dict[str, float]
    title_terms: dict[str, float]
    expansions: dict[str, str]
    """Added terms that abbreviate or spell out a word of the title, each with that word's term."""
    spellings: dict[str, str]
    """A word of the text for each term."""
    pairs: frozenset[tuple[str, str]]
    """Terms that stand side by side in the title or the prose."""
    names: dict[str, Mention]
    members: frozenset[tuple[str, str]]
    """Each `owner.name`, in lower case."""
    calls: frozenset[tuple[str, bool]]
    """Names that are called or follow a dot, each with whether it is used on an object."""
    paths: tuple[str, ...]
    """File paths, and dotted names as paths. Those in frames are left out."""
    links: tuple[tuple[str, int], ...]
    """The path and the line of each `job.py#L12`."""
    frames: tuple[Frame, ...]
    quotations: frozenset[tuple[bytes, ...]]
    """Runs of words, as they are written."""
    messages: frozenset[tuple[bytes, ...]]
    """Those of the runs that stand in quotation marks or in a line that reports an error."""
    is_terse: bool
    """Whether it says next to nothing besides its errors, frames, paths and links."""
    scope: frozenset[str]
    """The terms of a label such as `parser:`, `(parser)` or `fix(parser):` before the title."""


def read_task(text: str, *, is_query: bool = False) -> Task:
    lines = clean_lines(as_typed(text))
    frames, echoed, lines_left = find_frames(lines)
    title, prose, code_lines = sections(lines_left)
    title = title or "".join(lines[:1]).strip()[:TITLE_CHARACTERS]
    body = "\n".join(prose)
    places = [f"{frame.function} {frame.path.rpartition('/')[2]}" for frame in frames]
    code = "\n".join([*code_lines, *echoed, *places])
    everything = f"{title}\n{body}\n{code}"

    chains = [_LINK.split(chain) for chain in dict.fromkeys(_CHAIN.findall(everything))]
    quoted = ["".join(message) for message in _MESSAGE.findall(everything)]
    messages = frozenset(run for message in quoted for run in runs_of(raw_words(message)))
    lone_name, scope = _LONE_NAME.fullmatch(everything), _SCOPE.match(title)
    names, links = _names(title, body, code), _LINE_LINK.findall(everything)[:_MAX_NAMES]
    # `where()` is a name, although `where` is a stop word.
    marked = [whole_term(n) for n, m in names.items() if m.in_title and m.certainty > 0.5]
    marked = [term for term in marked if term in STOP_WORDS and term != "self"]
    if is_query and not count_terms(everything):  # A search for `make` means that word.
        marked = list(terms_of(everything))
    marked += [_SPELT_OUT[name.lower()] for name in _WITH_SIGNS.findall(title)]
    weights = _weigh(title, body, code) | dict.fromkeys(marked, _IN_TITLE)
    expansions = {o: t for t in count_terms(title) for o in SYNONYMS.get(t, ()) if o not in weights}
    return Task(
        title=title,
        identifier=tuple(_LINK.split(lone_name[1])) if lone_name else (),
        prose=tuple(prose),
        terms=_expand_terms(weights, title, expansions),
        title_terms=_expand_terms(
            dict.fromkeys([*count_terms(title), *marked], 1.0), title, expansions
        ),
        expansions=expansions,
        spellings=_spellings(chains),
        pairs=frozenset(pairwise(content_terms(f"{title} {body}"))),
        names=names,
        calls=_calls(everything),
        members=frozenset((a.lower(), b.lower()) for chain in chains for a, b in pairwise(chain)),
        paths=_paths(everything, chains),
        links=tuple((path, int(line)) for path, line in links),
        frames=tuple(frames),
        # The lines that a traceback echoes would match every frame equally.
        quotations=messages.union(runs_of(raw_words(" ".join([title, body, *code_lines])))),
        messages=messages,
        is_terse=len(count_terms(_PATH.sub("", _ERROR.sub("", f"{title}\n{body}")))) <= _FEW_TERMS,
        scope=frozenset(count_terms("".join(scope.groups(""))) if scope else ()),
    )


def runs_of(words: list[bytes]) -> "zip[tuple[bytes, ...]]":
    return zip(*(words[skip:] for skip in range(_QUOTE_WORDS)), strict=False)


def _weigh(title: str, prose: str, code: str) -> dict[str, float]:
    weights: dict[str, float] = {}
    for text, weight in ((title, _IN_TITLE), (prose, _IN_PROSE), (code, _IN_CODE)):
        for term, count in count_terms(text).items():
            weights[term] = weights.get(term, 0) + weight * (1 + math.log(count))
    return weights


def _expand_terms(
    weights: dict[str, float], title: str, expansions: dict[str, str]
) -> dict[str, float]:
    """Add the other ways in which code writes the title's words: abbreviated, or joined."""
    words = [word.decode() for word in raw_words(title)]
    plain = [pair for pair in pairwise(words) if all(word.isalpha() for word in pair)]
    others = {whole_term("_".join(pair)): 1.0 for pair in plain if count_terms(" ".join(pair))}
    top = max((weights.get(term, 0) for term in terms_of(title)), default=0)
    added = {term: top * _SYNONYM_WEIGHT for term in others if term not in STOP_WORDS}
    added |= {other: weights[term] * _SYNONYM_WEIGHT for other, term in expansions.items()}
    return {term: weight for term, weight in (added | weights).items() if weight}


def _spellings(chains: list[list[str]]) -> dict[str, str]:
    spellings: dict[str, str] = {}
    for name in (name for chain in chains for name in chain):
        for word in (name, *parts_of(name)):
            spellings.setdefault(whole_term(word), word)
        # Scripts without spaces have a term for each pair of characters.
        for term in () if name.isascii() else terms_of(name):
            spellings.setdefault(term, name)
    return spellings


def _names(title: str, prose: str, code: str) -> dict[str, Mention]:
    names: dict[str, Mention] = {}
    for section, text in enumerate((title, prose, code)):
        ticked = set(_CHAIN.findall(" ".join(_TICKED.findall(text))))
        for chain in _CHAIN.finditer(text):
            links = _LINK.split(chain[0])
            marked = len(links) > 1 or text.startswith("(", chain.end()) or chain[0] in ticked
            for name in (*links[:-1], *_last_names(chain, links[-1])):
                certainty = _certainty(name, marked or chain[0] == title, section == 2)
                known = names.get(name, Mention(0, False, False))
                if certainty:
                    names[name] = Mention(
                        max(certainty, known.certainty),
                        known.in_title or section == 0,
                        known.in_prose or section < 2,
                    )
    best = sorted(names, key=lambda name: (not names[name].in_title, -names[name].certainty))
    return {name: names[name] for name in best[:_MAX_NAMES]}


def _last_names(chain: re.Match[str], last: str) -> list[str]:
    """A `?` or `!` after it may end a Ruby name, or only mark a macro or a question."""
    if not (suffix := _SUFFIX.match(chain.string, chain.end())):
        return [last]
    if "#" in chain[0]:
        return [last + suffix[0]]
    is_ticked = bool(suffix[1])
    return [last, last + suffix[0]] if is_ticked else [last]


def _certainty(name: str, marked: bool, in_code: bool) -> float:
    if "_" in name or len(parts_of(name)) > 1:
        return 1.0
    if marked:
        return 0.8
    if len(name) < 3 or whole_term(name) in STOP_WORDS:
        return 0.0
    return 0.5 if name[0].isupper() else 0.3 if in_code else 0.2


def _calls(text: str) -> frozenset[tuple[str, bool]]:
    modules = {alias or name for name, alias in _IMPORT.findall(text)}
    calls = set()
    for chain in _CHAIN.finditer(text):
        first, *later = _LINK.split(chain[0])
        follows_dot = text.endswith(".", 0, chain.start())
        if follows_dot or text.startswith("(", chain.start() + len(first)):
            calls.add((first, follows_dot))
        calls.update((name, bool(at) or first not in modules) for at, name in enumerate(later))
    return frozenset(calls)


def _paths(text: str, chains: list[list[str]]) -> tuple[str, ...]:
    written = _PATH.findall(text.replace("\\", "/"))
    dotted = ["/".join(chain) for chain in chains if len(chain) > 1]
    return tuple(dict.fromkeys([*written, *dotted]))[: _MAX_NAMES * 2]
