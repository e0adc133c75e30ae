"""What a task or a query says: its words, and the names, paths, frames and messages in it."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from outline.index.words import parts_of, raw_words, terms_of, whole_term
from outline.search.ranking.frames import Frame, find_frames
from outline.search.ranking.vocabulary import FILLER, RELATED

_QUOTE_WORDS = 4
"""So many words in a row, found in a file too, are taken for a quotation."""

_TITLE_CHARACTERS = 240
_PIECE = re.compile(r".{1,2000}(?!\S)|.{1,2000}")
"""A long line is read in pieces, which bounds the cost of the patterns."""
_MOST_NAMES = 120
# How much one occurrence of a word counts, by where it stands.
_IN_TITLE, _IN_PROSE, _IN_CODE = 2.0, 1.0, 0.4
_AS_RELATED = 0.6

_COMMENT = re.compile(r"<!--[^<]*(?:<(?!!--)[^<]*)*?-->")
_ESCAPE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_ADDRESS = re.compile(r"\bhttps?://[^\s/]*([^\s)>\]\"']*)")
_SOURCE_ADDRESS = re.compile(r"/(?:blob|tree|blame)/[^/]+/(\S+)")
# Trailers, check boxes and the version lists of bug reports.
_BOILERPLATE = re.compile(
    r"""\s*+(?: [\w-]+-by:\s | Change-Id: | [-*]\s\[[\sxX]\]
    | [-*]?\s*+[\w.\s-]{1,30}(?::|==|\s\s)\s*(?:v?\d+\.\d[\w.+-]*|None)\s*$ )""",
    re.VERBOSE,
)
_HEADING = re.compile(r"#{2,6} .{1,80}|\*\*[^*]{1,60}\*\*:?|<details>.{0,120}|Description")
_SETUP = re.compile(
    r"^\W*(?:\w+ ){0,2}(?:environment|versions?|system|platform|installation)(?: info\w*)?\W*$"
    r"|output of .{0,30}(?:version|env|info)",
    re.IGNORECASE,
)
_IS_NO_SETUP = re.compile(r"Error\b|Exception\b|Traceback|panic|(?:[a-z]+,? ){8}")
_FORM_WORDS = frozenset(
    terms_of(
        """additional alternative case code complete considered context details information log
        minimal outcome output proposed reason related relevant report reproduction request
        response result sample screenshots solution steps summary verifiable feature"""
    )
)
_TITLE_LABEL = re.compile(
    r"^(?:#+\s+|title:\s+|\[(?:bug|enh|feature|rfc)[\w ]*\]:?\s*)+", re.IGNORECASE
)
_CODE_LINE = re.compile(
    r"""\s*+(?: >>>|\.\.\.\s|\$\s|In\s?\[|Out\s?\[|File\s|at\s\S+\s?\(|@\w|-*>?\s*\d+\s
    | (?:import|from|def|class|func|fn|const|let|var|return)\s[\w.]+(?:\s(?:import|as|=)|[(:]|$)
    | [\w.\[\]'"]+\s?[:+]?=\s?\S | [\w.]+\(.*[,()]\s*$ | [})\]] ) | .*[{};]\s*$ | \s{4} | \t""",
    re.VERBOSE,
)
_CHAIN = re.compile(r"(?<![\w$])(?:[^\W\d]|\$)[\w$]*(?:(?:\.|::|->|#)(?:[^\W\d]|\$)[\w$]*)*")
_LONE_NAME = re.compile(rf"\s*`?({_CHAIN.pattern}[?!]?)(?:\(\))?`?\s*")
_LINK = re.compile(r"\.|::|->|#")
_PATH = re.compile(r"(?<![\w@.+/-])[\w@.+/-]*(?:\w/[\w@.+-]*\w|\w\.[A-Za-z]\w{0,5}\b)")
_SCOPE = re.compile(r"\w+\(([^)]+)\)!?:|([\w./,*-]+(?::? [\w./-]+)?): |\[([\w./ -]+)\]")
_MESSAGE = re.compile(
    r"""(?:(?<=[Ee]rror|ERROR|rning|panic|fatal)|(?<=Exception)):\s(.+)
    | ["“]([^"“”\n]{12,300})["”] | (?<!\w)'([^'\n]{12,300})'(?!\w)
    | `([a-zA-Z]+\ [^`\n(=]{9,300})`""",
    re.VERBOSE,
)
_TICKED = re.compile(r"`([^`\n]{1,200})`")


class Mention(NamedTuple):
    """A word that may be a declared name."""

    certainty: float
    """How surely it is meant as a name: 1 for `parse_file` or `run()`, little for plain run."""
    in_title: bool
    in_prose: bool


@dataclass(frozen=True)
class Task:
    title: str
    identifier: tuple[str, ...]
    """If the whole text is one name such as `Job.run`, its segments."""
    prose: tuple[str, ...]
    """The lines below the title that are not code."""
    terms: dict[str, float]
    title_terms: dict[str, float]
    spellings: dict[str, str]
    """A word of the text for each term."""
    pairs: frozenset[tuple[str, str]]
    """Terms that stand side by side in the title or the prose."""
    names: dict[str, Mention]
    members: frozenset[tuple[str, str]]
    """Each `owner.name`, in lower case."""
    paths: tuple[str, ...]
    """File paths, and dotted names as paths. Those in frames are left out."""
    frames: tuple[Frame, ...]
    quotations: frozenset[tuple[bytes, ...]]
    """Runs of words, as they are written."""
    messages: frozenset[tuple[bytes, ...]]
    """Those of the runs that stand in quotation marks or in a line that reports an error."""
    scope: frozenset[str]
    """The terms of a label such as `parser:` or `fix(parser):` in front of the title."""


def read_task(text: str) -> Task:
    lines = _clean_lines(text)
    frames, echoed, lines_left = find_frames(lines)
    title, prose, code_lines = _sections(lines_left)
    title = title or "".join(lines[:1]).strip()[:_TITLE_CHARACTERS]
    body = "\n".join(prose)
    places = [f"{frame.function} {frame.path.rpartition('/')[2]}" for frame in frames]
    code = "\n".join([*code_lines, *echoed, *places])
    everything = f"{title}\n{body}\n{code}"

    chains = [_LINK.split(chain) for chain in dict.fromkeys(_CHAIN.findall(everything))]
    quoted = ["".join(message) for message in _MESSAGE.findall(everything)]
    messages = frozenset(run for message in quoted for run in runs_of(raw_words(message)))
    lone_name, scope = _LONE_NAME.fullmatch(everything), _SCOPE.match(title)
    return Task(
        title=title,
        identifier=tuple(_LINK.split(lone_name[1])) if lone_name else (),
        prose=tuple(prose),
        terms=_widen(_weigh(title, body, code), title),
        title_terms=_widen(dict.fromkeys(_count(title), 1.0), title),
        spellings=_spellings(chains),
        pairs=frozenset(pairwise(t for t in terms_of(f"{title} {body}") if t not in FILLER)),
        names=_names(title, body, code),
        members=frozenset((a.lower(), b.lower()) for chain in chains for a, b in pairwise(chain)),
        paths=_paths(everything, chains),
        frames=tuple(frames),
        # The lines that a traceback echoes would vouch for every frame alike.
        quotations=messages.union(runs_of(raw_words(" ".join([title, body, *code_lines])))),
        messages=messages,
        scope=frozenset(_count("".join(scope.groups(""))) if scope else ()),
    )


def runs_of(words: list[bytes]) -> "zip[tuple[bytes, ...]]":
    return zip(*(words[skip:] for skip in range(_QUOTE_WORDS)), strict=False)


def _clean_lines(text: str) -> list[str]:
    text = _ESCAPE.sub("", _COMMENT.sub("", text.removeprefix("\ufeff")))
    text = _ADDRESS.sub(_path_in_address, text)
    lines = [piece for line in text.splitlines() for piece in _PIECE.findall(line) if piece.strip()]
    kept, is_about_setup = lines[:1], False
    for line in lines[1:]:
        heading = _HEADING.fullmatch(line.strip())
        if heading and (_SETUP.search(line) or _FORM_WORDS.issuperset(_count(line))):
            is_about_setup = bool(_SETUP.search(line))
        elif not _BOILERPLATE.match(line):
            # Reports often go on below their list of versions, with no further heading.
            is_about_setup = is_about_setup and not heading and not _IS_NO_SETUP.search(line)
            kept += [] if is_about_setup else [line]
    return kept


def _path_in_address(address: re.Match[str]) -> str:
    """A link to a source file is a path; of any other link only the anchor tells something."""
    if source := _SOURCE_ADDRESS.search(address[1]):
        return source[1].partition("#")[0]
    return address[1].partition("#")[2]


def _sections(lines: list[str]) -> tuple[str, list[str], list[str]]:
    prose: list[str] = []
    code: list[str] = []
    fenced = False
    for line in lines:
        if line.lstrip().startswith(("```", "~~~")) and line.count("```") < 2:
            fenced = not fenced
        elif fenced or ((prose or code) and _CODE_LINE.match(line)):
            code.append(line)
        else:
            prose.append(line.strip())
    # Headings of a form, such as "Describe the bug", make no title.
    prose = prose[next((at for at, line in enumerate(prose) if _count(line)), 0) :]
    # A bare traceback has no title but its message.
    first = prose.pop(0) if prose else code.pop().strip() if code else ""
    title = _TITLE_LABEL.sub("", first)
    if len(title) > _TITLE_CHARACTERS:
        cut = title.rfind(". ", 0, _TITLE_CHARACTERS) + 1 or title.rfind(" ", 0, _TITLE_CHARACTERS)
        cut = cut if cut > 0 else _TITLE_CHARACTERS
        title, prose = title[:cut], [title[cut:].strip(), *prose]
    return title, prose, code


def _count(text: str) -> Counter[str]:
    return Counter(term for term in terms_of(text) if term not in FILLER)


def _weigh(title: str, prose: str, code: str) -> dict[str, float]:
    weights: dict[str, float] = {}
    for text, weight in ((title, _IN_TITLE), (prose, _IN_PROSE), (code, _IN_CODE)):
        for term, count in _count(text).items():
            weights[term] = weights.get(term, 0) + weight * (1 + math.log(count))
    return weights


def _widen(weights: dict[str, float], title: str) -> dict[str, float]:
    """Add the other ways in which code writes the title's words: abbreviated, or joined."""
    words = [word.decode() for word in raw_words(title)]
    plain = [pair for pair in pairwise(words) if all(word.isalpha() for word in pair)]
    others = {
        whole_term("_".join(pair)): 1.0
        for pair in plain
        if not FILLER.issuperset(terms_of(" ".join(pair)))
    }
    top = max((weights.get(term, 0) for term in terms_of(title)), default=0)
    added = {term: top * _AS_RELATED for term in others if term not in FILLER}
    for term in terms_of(title):
        for other in RELATED.get(term, ()):
            added[other] = weights.get(term, 0) * _AS_RELATED
    return {term: weight for term, weight in (added | weights).items() if weight}


def _spellings(chains: list[list[str]]) -> dict[str, str]:
    spellings: dict[str, str] = {}
    for name in (name for chain in chains for name in chain):
        for word in (name, *parts_of(name)):
            spellings.setdefault(whole_term(word), word)
    return spellings


def _names(title: str, prose: str, code: str) -> dict[str, Mention]:
    names: dict[str, Mention] = {}
    for section, text in enumerate((title, prose, code)):
        ticked = set(_CHAIN.findall(" ".join(_TICKED.findall(text))))
        for chain in _CHAIN.finditer(text):
            links = _LINK.split(chain[0])
            marked = len(links) > 1 or text.startswith("(", chain.end()) or chain[0] in ticked
            for name in links:
                certainty = _certainty(name, marked or chain[0] == title, section == 2)
                known = names.get(name, Mention(0, False, False))
                if certainty:
                    names[name] = Mention(
                        max(certainty, known.certainty),
                        known.in_title or section == 0,
                        known.in_prose or section < 2,
                    )
    best = sorted(names, key=lambda name: (not names[name].in_title, -names[name].certainty))
    return {name: names[name] for name in best[:_MOST_NAMES]}


def _certainty(name: str, marked: bool, in_code: bool) -> float:
    if "_" in name or len(parts_of(name)) > 1:
        return 1.0
    if marked:
        return 0.8
    if len(name) < 3 or whole_term(name) in FILLER:
        return 0.0
    return 0.5 if name[0].isupper() else 0.3 if in_code else 0.2


def _paths(text: str, chains: list[list[str]]) -> tuple[str, ...]:
    written = _PATH.findall(text.replace("\\", "/"))
    dotted = ["/".join(chain) for chain in chains if len(chain) > 1]
    return tuple(dict.fromkeys([*written, *dotted]))[: _MOST_NAMES * 2]
