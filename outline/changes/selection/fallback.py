"""Where calls give out: the files that import a file, and the tests that name a thing."""

from collections.abc import Iterator

from outline.changes.selection.conventions import Conventions
from outline.changes.selection.links import FILE_COST, Basis, Batch, CallerLink
from outline.files.module_names import module_of
from outline.index.examine import whole_word
from outline.index.imports import family_of
from outline.index.words import parts_of
from outline.resolve.facts import FileFacts
from outline.resolve.graph import Node
from outline.resolve.project import Project
from outline.syntax.spans import innermost

_NAMED_AFTER = 0.8
_IMPORTED_BY_A_TEST = 0.5
_IMPORTED = 0.25
_IN_ITS_PACKAGE = 0.3
_MENTIONED = 0.1
_MOST_MENTIONING_FILES = 20
"""A word that more test files hold says nothing about any of them."""
_TEST_WORDS = frozenset({"test", "tests", "spec", "specs", "unittest", "suite", "it"})


def subject_words(path: str) -> list[str]:
    """The words that a file is named for: `goal` for goal.ts, goal/mod.rs and GoalTest.java."""
    name = module_of(path).rpartition("/")[2]
    words = parts_of(name.replace("-", "_").replace(".", "_"))
    return [word for word in words if word not in _TEST_WORDS] or words


def test_paths(project: Project) -> list[str]:
    files = project.view.files
    return project.derived(
        "test paths", lambda: sorted(path for path in files if files[path].file_class == "test")
    )


def named_after(project: Project, path: str) -> list[str]:
    """The test files that have the same subject, and are in the same language."""
    subject, family = subject_words(path), family_of(path)
    word = max(subject, key=len, default="")
    return [
        test
        for test in test_paths(project)
        if word in test.lower() and family_of(test) == family and subject_words(test) == subject
    ]


def importers(project: Project, file: FileFacts) -> Iterator[Batch]:
    """Links to the top levels of other files."""
    view, path, folder = project.view, file.path, file.path.rpartition("/")[0]

    def batch(other: str, chance: float, basis: Basis = "imports") -> Batch:
        facts = project.facts(other) if other != path else None
        links = [CallerLink(Node(facts, None), chance, basis=basis)] if facts else []
        return Batch(links, FILE_COST)

    if file.file_class != "test":
        yield from (batch(test, _NAMED_AFTER, "names") for test in named_after(project, path))
    is_package = file.language.name == "go"
    if is_package:
        tests = [other for other in project.files_in(folder) if other.endswith("_test.go")]
        yield from (batch(test, _IN_ITS_PACKAGE) for test in tests)
    stem = (folder if is_package else module_of(path)).rpartition("/")[2]
    holding, family = view.holding(stem), family_of(path)
    candidates = [
        other
        for other in (view.files if holding is None else holding)
        if family_of(other) == family
    ]
    for other in sorted(candidates, key=lambda each: view.files[each].file_class != "test"):
        is_test = view.files[other].file_class == "test"
        if file.file_class == "test" and not is_test:
            break
        imports = view.imports(other)
        if any(path in view.resolve(other, each) for each in imports):
            yield batch(other, _IMPORTED_BY_A_TEST if is_test else _IMPORTED)
        else:
            yield Batch((), 2 + len(imports) // 2)


def mentioners(project: Project, conventions: Conventions, word: str) -> Iterator[Batch]:
    """The test code whose text holds a word, perhaps in a string."""
    holding = project.view.holding(word)
    paths = sorted(set(test_paths(project)).intersection(holding or ()))
    if len(paths) > _MOST_MENTIONING_FILES:
        return
    pattern = whole_word(word)
    for file in filter(None, map(project.facts, project.holding([word], paths))):
        text, symbols = project.text(file.path), file.symbols.rows()
        lines = [
            n for n, line in enumerate(text.split("\n"), 1) if word in line and pattern.search(line)
        ]
        holders = dict.fromkeys(Node(file, innermost(symbols, line)) for line in lines)
        users = [conventions.test_around(holder) or holder for holder in holders]
        yield Batch(
            [CallerLink(user, _MENTIONED, basis="names") for user in users], FILE_COST + len(lines)
        )
