"""Pasted text as a title, prose and code, without what forms, pages and terminals add to it."""

import re

from outline.index.words import terms_of
from outline.ranking.query.vocabulary import count_terms

TITLE_CHARACTERS = 240
_PIECE = re.compile(r".{1,2000}(?!\S)|.{1,2000}")
"""A long line is read in pieces, which bounds the cost of the patterns."""

_COMMENT = re.compile(r"<!--[^<]*(?:<(?!!--)[^<]*)*?-->")
_ESCAPE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_AS_TYPED = str.maketrans("\0\xa0\u2018\u2019\u201c\u201d", "  ''\"\"", "\ufeff\u200b")
_MARKUP = re.compile(
    r"""<img\s(?=[^<>]{0,600}src="http)[^<>]*> | !\[[^\[\]]{0,200}\](?=\()
    | ^(?:\ ?</?(?:details|summary)>)+ | </summary> | ^_No\ response_""",
    re.MULTILINE | re.VERBOSE,
)
_ADDRESS = re.compile(r"\bhttps?://[^\s/]*([^\s)>\]\"']*)")
_SOURCE_ADDRESS = re.compile(r"/(?:blob|tree|blame)/[^/]+/(\S+)")
_BROWSER_FRAME = re.compile(r"([^?#]+\.\w+)(?:\?[^:#]*)?(:\d+:\d+)")
# Trailers, check boxes and the version lists of bug reports.
_BOILERPLATE = re.compile(
    r"""\s*+(?: [\w-]+-by:\s | Change-Id: | [-*]\s\[[\sxX]\]
    | [-*]?\s*+[\w.\s-]{1,30}(?::|==|\s\s)\s*(?:v?\d+\.\d[\w.+-]*|None)\s*$ )""",
    re.VERBOSE,
)
_HEADING = re.compile(
    r"#{2,6} .{1,80}|\*\*[^*]{1,60}\*\*:?|Description|[A-Z]+ VERSIONS|Output of .{1,60}"
)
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
        response result sample screenshots solution steps summary verifiable feature project mvce
        confirmation"""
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


def as_typed(text: str) -> str:
    """Without what copying from a page or a terminal adds."""
    return "\n".join(_ESCAPE.sub("", text).translate(_AS_TYPED).splitlines())


def clean_lines(text: str) -> list[str]:
    text = _MARKUP.sub("", _COMMENT.sub("", text))
    text = _ADDRESS.sub(_path_in_address, text)
    lines = [piece for line in text.splitlines() for piece in _PIECE.findall(line) if piece.strip()]
    kept, is_about_setup = lines[:1], False
    for line in lines[1:]:
        heading = _HEADING.fullmatch(line.strip())
        if heading and (_SETUP.search(line) or _FORM_WORDS.issuperset(count_terms(line))):
            is_about_setup = bool(_SETUP.search(line))
        elif not _BOILERPLATE.match(line):
            # Reports often go on below their list of versions, with no further heading.
            is_about_setup = is_about_setup and not heading and not _IS_NO_SETUP.search(line)
            kept += [] if is_about_setup else [line]
    return kept


def _path_in_address(address: re.Match[str]) -> str:
    """A link to source or a browser's frame is a path; of any other, only the anchor counts."""
    if source := _SOURCE_ADDRESS.search(address[1]):
        return source[1]
    if frame := _BROWSER_FRAME.fullmatch(address[1]):
        return frame[1] + frame[2]
    return address[1].partition("#")[2]


def sections(lines: list[str]) -> tuple[str, list[str], list[str]]:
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
    prose = prose[next((at for at, line in enumerate(prose) if count_terms(line)), 0) :]
    # A bare traceback has no title but its message.
    first = prose.pop(0) if prose else code.pop().strip() if code else ""
    title = _TITLE_LABEL.sub("", first)
    if len(title) > TITLE_CHARACTERS:
        cut = title.rfind(". ", 0, TITLE_CHARACTERS) + 1 or title.rfind(" ", 0, TITLE_CHARACTERS)
        cut = cut if cut > 0 else TITLE_CHARACTERS
        title, prose = title[:cut], [title[cut:].strip(), *prose]
    return title, prose, code
