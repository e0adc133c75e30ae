"""The repository as ranking sees it: files by purpose, and the files that hold each term."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cached_property
from heapq import nlargest
from itertools import chain
from typing import Literal, NamedTuple

from outline.errors import RefusedFile
from outline.files.module_names import module_of
from outline.index.postings import contents_by_level
from outline.index.view import View
from outline.index.words import COUNT_LEVELS, NAME_LEVEL, terms_of
from outline.languages.catalog import detect
from outline.languages.notebook import aligned_text
from outline.ranking.file_names import FileNames
from outline.ranking.paths import is_program, top_folder
from outline.source import read_source

Purpose = Literal["source", "test", "example", "prose", "foreign"]
"""`prose` is documentation, configuration and data; `foreign` is generated or vendored."""

_MATCHES_CHECKED_FOR_GAPS = 30
_README = re.compile(r"readme\.(?:md|rst)", re.IGNORECASE)
_README_CHARACTERS = 3000
# The first word of a heading of either kind, if the heading has no more than two.
_TITLE = re.compile(
    r"^(?:# \[?|(?=.*\n={3}))(\w+)(?=[\w.-]*(?: \w+)?(?: ?[^\w\s]|\s*$))", re.MULTILINE
)
# A README whose title is a logo has one of these as its first heading.
_SECTION = re.compile(
    r"(?:about|build(?:ing)?|contents|documentation|examples?|features|getting|install(?:ation|ing)?"
    r"|introduction|licen[cs]e|overview|quick|requirements|sponsors|status|usage|welcome)$",
    re.IGNORECASE,
)
# As with a title, the first word of the last part, as in `example.org/team/quay-cli/v2`.
_PACKAGE_NAME = re.compile(r"(?:^|[/:])([A-Za-z]\w+)[^/:]*(?:/v\d+)?$")


class Postings(NamedTuple):
    """The files that contain one term."""

    by_count: list[tuple[float, list[str]]]
    """Approximate term frequencies, each with the files that have it."""
    naming: list[str]
    """The files that declare a name with the term in it."""
    files: int

    def paths(self) -> set[str]:
        return set(chain.from_iterable(paths for _, paths in self.by_count))


class Corpus:
    def __init__(self, view: View) -> None:
        self.view = view
        self.files: dict[str, Purpose] = {}
        self._paths: dict[int, list[str]] = defaultdict(list)
        self._imported: dict[str, set[str]] = {}
        programs: dict[str, bool] = {}
        for path, file in view.files.items():
            if file.length and file.language and file.language != "broken":
                if file.language not in programs:
                    # A script with no suffix has its language from its first line.
                    programs[file.language] = is_program(path) or detect(path) is None
                self.files[path] = _purpose(file.file_class, programs[file.language])
                self._paths[file.content].append(path)
        self.files = dict(sorted(self.files.items()))
        self._by_purpose: dict[Purpose, list[str]] = defaultdict(list)
        for path, purpose in self.files.items():
            self._by_purpose[purpose].append(path)
        lengths = {path: view.files[path].length for path in self.files}
        self.length = sum(lengths.values())
        """The total number of terms."""
        usual = [lengths[path] for path in self.files_for("source")] or [*lengths.values(), 1]
        mean = sum(usual) / len(usual)
        self.relative_lengths = {path: length / mean for path, length in lengths.items()}

    @classmethod
    def of(cls, view: View) -> "Corpus":
        if cls not in view.memo:
            view.memo[cls] = cls(view)
        corpus: Corpus = view.memo[cls]
        return corpus

    def files_for(self, purpose: Purpose) -> list[str]:
        return self._by_purpose[purpose]

    @cached_property
    def test_data(self) -> list[str]:
        """The test files that are no code, in any language or none: inputs and expected outputs."""
        tests = (path for path, file in self.view.files.items() if file.file_class == "test")
        return sorted(filter(self.is_test_data, tests))

    def is_test_data(self, test_file: str) -> bool:
        return self.files.get(test_file) != "test"

    @cached_property
    def by_name(self) -> dict[str, list[str]]:
        return self._grouped(lambda path: path)

    @cached_property
    def by_module(self) -> dict[str, list[str]]:
        return self._grouped(module_of)

    @cached_property
    def source_names(self) -> FileNames:
        return FileNames(self.files_for("source"))

    @cached_property
    def tree_shares(self) -> dict[str, float]:
        """How much of the source lies in each top folder: little in scripts and tools."""
        lengths: dict[str, float] = defaultdict(float)
        for path in self.files_for("source"):
            lengths[top_folder(path)] += self.relative_lengths[path]
        total = sum(lengths.values())
        return {folder: length / total for folder, length in lengths.items()}

    @cached_property
    def own_name(self) -> frozenset[str]:
        """The terms of the project's name, from the title of its README or else its manifest."""
        readme = next(filter(_README.fullmatch, self.files_for("prose")), None)
        title = _TITLE.search(self.text(readme)[:_README_CHARACTERS]) if readme else None
        if title and not _SECTION.match(title[1]):
            return frozenset(terms_of(title[1]))
        return frozenset(terms_of(self._name_in_manifest()))

    def _name_in_manifest(self) -> str:
        from outline.resolve.modules.packages import read_manifest

        for path in (path for path in self.view.file_set.paths if "/" not in path):
            with contextlib.suppress(ValueError):
                if manifest := read_manifest(path, self.text):
                    return found[1] if (found := _PACKAGE_NAME.search(manifest.name)) else ""
        return ""

    def postings(self, term: str) -> Postings:
        found = {
            level: list(chain.from_iterable(filter(None, map(self._paths.get, contents))))
            for level, contents in contents_by_level(self.view, term).items()
        }
        naming = found.pop(NAME_LEVEL, [])
        by_count = [(COUNT_LEVELS[level], paths) for level, paths in found.items()]
        return Postings(by_count, naming, sum(map(len, found.values())))

    def declaring(self, name: str) -> list[str]:
        return [path for path in self.view.declaring(name) if path in self.files]

    def imported(self, path: str) -> set[str]:
        if path not in self._imported:
            self._imported[path] = self.view.imported(path)
        return self._imported[path]

    def notes(self, matches: Mapping[str, float]) -> tuple[str, ...]:
        """Notes on files that could hide an answer: damaged best matches, and unparsed code."""
        best = set(nlargest(_MATCHES_CHECKED_FOR_GAPS, matches, key=matches.__getitem__))
        files = self.view.files

        def matters(path: str) -> bool:
            return path in best or (
                not files[path].length and files[path].file_class == "source" and is_program(path)
            )

        return self.view.notes + self.view.gap_notes(matters)

    def text(self, path: str) -> str:
        """Empty if the file has gone since it was indexed."""
        try:
            source = read_source(f"{self.view.root}/{path}", encoding=self.view.encoding)
        except RefusedFile:
            return ""
        return aligned_text(path, source.text)

    def _grouped(self, spelling: Callable[[str], str]) -> dict[str, list[str]]:
        groups = defaultdict(list)
        for path in self.files:
            groups[spelling(path).rpartition("/")[2]].append(path)
        return dict(groups)


def _purpose(file_class: str, is_code: bool) -> Purpose:
    if file_class in ("generated", "vendored"):
        return "foreign"
    if not is_code:
        return "prose"
    return "source" if file_class == "source" else "test" if file_class == "test" else "example"
