"""Finding the citations in an answer, and checking each against the file that was fetched."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from outline.errors import RefusedFile
from outline.index.examine import language_of
from outline.research.downloads import DownloadFolder, Fetched
from outline.research.results import Citation
from outline.research.scope import RepositoryScope
from outline.runtime import reraise_if_foreign
from outline.source import decode, split_lines

_RANGE = re.compile(
    r"L?([0-9]{1,12})(?:C[0-9]+)?"
    r"(?:(?:[-–—]| (?:[-–]|to) (?=L?\d+\b(?! \w)))L?([0-9]{1,12}))?"
)
_BEFORE_LINES = r"[`*]{0,3}(?::|#(?=L)|[,:]? [(\[]?(?:[Ll]ines? |(?=L[0-9])))"
_LINES = rf"{_BEFORE_LINES}(?P<lines>{_RANGE.pattern}(?:, ?{_RANGE.pattern}(?! ?\w))*)"
_NAME_CHARACTER = r"[\w@.+~%$=/-]"
_ANY_PATH = rf"(?:[\w.-]+/[\w.-]+:(?=[^\W\d]|\.))?{_NAME_CHARACTER}{{1,500}}"
_PATH_IN_TICKS = r"(?<=`)repos/[^`:#]{1,500}"
_LINK = re.compile(
    r"https?://[^/\s]+/(?P<repo>[\w.-]+/[\w.-]+)/blob/(?P<place>[^\s#?]+)(?:\?[^\s#]*)?"
    rf"#(?=L)(?P<lines>{_RANGE.pattern})"
)
_ADDRESS = re.compile(r"\bhttps?://[^\s<>`)]+")
# Markdown's other marks of emphasis, which a path may hold too: `__init__.py`.
_UNDERSCORED = re.compile(
    r"(?<![\w/.`-])(_{1,3})(?!\s)((?:(?!\s_).){0,600}?[^\s_])\1(?![\w/`]|\.\w)"
)
_FENCE = re.compile(r"\s*(`{3,}(?!.*`)|~{3,})")
# Code names all sorts of files, so inside a fence only a line that starts like this cites one.
_CAPTION = re.compile(r"\W*repos/[^/]+/[^/]+/[^:]+:L?[0-9]")
_LINE_NUMBER = re.compile(r"^\s*[0-9]+(?::|\s*\||\t)")
_GAP_OR_COMMENT = re.compile(r"\.\.\.|…|\s(?:#|//|--)\s")


class _Claim(NamedTuple):
    repo: str | None
    path: str
    start: int
    end: int
    file: Fetched | None


def check_citations(
    answer: str, workspace: DownloadFolder, scope: RepositoryScope
) -> tuple[tuple[Citation, ...], list[str]]:
    """Each distinct citation, in order, and a note on each that is not verified."""
    finder = _Finder(workspace, scope)
    quotations: dict[_Claim, list[list[str]]] = {}
    for line, block in _lines_with_blocks(answer):
        claims = list(dict.fromkeys(finder.claims(line)))
        for claim in claims:
            quotations.setdefault(claim, []).extend([block] if len(claims) == 1 else [])
    citations, notes = [], []
    for claim, blocks in quotations.items():
        repo, path, start, end, file = claim
        fault = _fault(claim, blocks, workspace)
        citations.append(
            Citation(repo, path, start, end, file.link(start, end) if file else None, not fault)
        )
        if fault:
            notes.append(f"not verified: {f'{repo}/' if repo else ''}{path}:{start}-{end}: {fault}")
    return tuple(citations), notes


def _lines_with_blocks(answer: str) -> list[tuple[str, list[str]]]:
    """Each line of prose or caption, with the fenced code that comes right after it."""
    found: list[tuple[str, list[str]]] = [("", [])]
    fence = ""
    for line in answer.splitlines():
        mark = _FENCE.match(line)
        if fence and mark and mark[1].startswith(fence):
            fence = ""
            found.append(("", []))
        elif fence and not _CAPTION.match(line):
            found[-1][1].append(line)
        elif mark:
            fence = mark[1]
        elif line.strip():
            found.append((line, []))
    return found


class _Finder:
    def __init__(self, workspace: DownloadFolder, scope: RepositoryScope) -> None:
        self._workspace, self._scope = workspace, scope
        self._files = list(workspace.files.values())
        # A fetched file is known by its name, even if that holds a space or a bracket.
        names = {name for file in self._files for name in file.spellings}
        known = [re.escape(name) for name in sorted(names, key=len, reverse=True)]
        paths = "|".join([*known, _PATH_IN_TICKS, _ANY_PATH])
        self._written = re.compile(rf"(?<!{_NAME_CHARACTER})(?P<path>{paths}){_LINES}")

    def claims(self, line: str) -> Iterator[_Claim]:
        prose = _ADDRESS.sub(" ", _LINK.sub(" ", line)).replace(f"{self._workspace.root}/", "")
        prose = _UNDERSCORED.sub(r"*\2*", prose)
        places = [(self._in_prose(each["path"]), each) for each in self._written.finditer(prose)]
        places += [(self._in_link(each), each) for each in _LINK.finditer(line)]
        for place, match in places:
            for start, end in _RANGE.findall(match["lines"]):
                if place is not None:
                    yield place._replace(start=int(start), end=int(end or start))

    def _in_prose(self, written: str) -> _Claim | None:
        written = written.removeprefix("./")
        files = [file for file in self._files if written in file.spellings]
        files = files or [file for file in self._files if file.name.endswith(f"/{written}")]
        if len(files) == 1:
            return _Claim(files[0].repo, files[0].path, 0, 0, files[0])
        if whole := re.fullmatch(r"repos/([^/]+/[^/]+)/(.+)|([^/]+/[^/]+):(.+)", written):
            return self._place(whole[1] or whole[3], whole[2] or whole[4])
        for repo in (*self._scope.repos, *(file.repo for file in self._files)):
            if written.lower().startswith(f"{repo.lower()}/"):
                return self._place(repo, written[len(repo) + 1 :])
        if not language_of(written)[0] and not re.search(r"/.*\.[A-Za-z]\w*$", written):
            return None  # A host and its port, a time, an image and its tag.
        only_one = len(self._scope.repos) == 1 and not self._scope.owners
        return _Claim(self._scope.repos[0] if only_one else None, written, 0, 0, None)

    def _in_link(self, link: re.Match[str]) -> _Claim:
        """The ref in front of the path may hold slashes too."""
        names = unquote(link["place"]).split("/")
        readings = [self._place(link["repo"], "/".join(names[cut:])) for cut in (1, 2, 3)]
        return next((reading for reading in readings if reading.file), readings[0])

    def _place(self, repo: str, path: str) -> _Claim:
        for file in self._files:
            if (file.repo.lower(), file.path) == (repo.lower(), path):
                return _Claim(file.repo, path, 0, 0, file)
        return _Claim(repo, path, 0, 0, None)


def _fault(claim: _Claim, blocks: list[list[str]], workspace: DownloadFolder) -> str | None:
    if claim.file is None:
        return "it was not fetched, or its name fits several files"
    try:
        with open(workspace.location(claim.file), "rb") as stream:
            lines = split_lines(decode(stream.read()).text)
    except (OSError, RefusedFile) as error:
        reraise_if_foreign(error)
        return "the file cannot be read as text"
    if not 1 <= claim.start <= claim.end <= len(lines):
        return f"the file has lines 1-{len(lines)}"
    cited = _without_spaces("".join(lines[claim.start - 1 : claim.end]))
    if not all(_is_quoted_from(block, cited) for block in blocks):
        return "the code quoted for it is not in those lines"
    return None


def _is_quoted_from(block: list[str], cited: str) -> bool:
    """Most of it must be there: a quotation may be abridged, numbered or commented on."""
    unnumbered = (_LINE_NUMBER.sub("", line) for line in block)
    pieces = [
        _without_spaces(piece) for line in unnumbered for piece in _GAP_OR_COMMENT.split(line)
    ]
    return 2 * sum(len(piece) for piece in pieces if piece in cited) >= sum(map(len, pieces))


def _without_spaces(text: str) -> str:
    return "".join(text.split())
