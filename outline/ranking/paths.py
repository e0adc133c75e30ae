"""What a path says about the file: its subject, and how alike two files are named."""

from functools import lru_cache

from outline.changes.selection.fallback import subject_words
from outline.errors import BrokenLanguage
from outline.files.module_names import module_of
from outline.index.words import terms_of
from outline.languages.catalog import detect

_LAYOUT_WORDS = frozenset({"test", "spec", "src", "lib", "main", "java", "pkg", "packag", "unit"})
_CACHE_SIZE = 8192


def is_program(path: str) -> bool:
    try:
        language = detect(path)
    except BrokenLanguage:
        return False
    return language is not None and language.is_code


@lru_cache(_CACHE_SIZE)
def subject_of(path: str) -> str:
    """The words that a file is named for: `goal` for goal.ts, goal/mod.rs and GoalTest.java."""
    return "_".join(subject_words(path))


@lru_cache(_CACHE_SIZE)
def subject_terms(path: str) -> frozenset[str]:
    return frozenset(terms_of(subject_of(path).replace("_", " ")))


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def top_folder(path: str) -> str:
    """Empty for a file in the root."""
    return folder_of(path).partition("/")[0]


@lru_cache(_CACHE_SIZE)
def folder_terms(path: str) -> frozenset[str]:
    return frozenset(terms_of(folder_of(module_of(path)))) - _LAYOUT_WORDS


@lru_cache(_CACHE_SIZE)
def path_terms(path: str) -> frozenset[str]:
    return subject_terms(path) | folder_terms(path)


def closeness(first: str, second: str) -> float:
    """How much of the way from the root two files have in common: 1 in the same folder."""
    one, other = first.split("/")[-2::-1], second.split("/")[-2::-1]
    return shared_tail(one, other) / max(len(one), len(other), 1)


def shared_tail(first: list[str], second: list[str]) -> int:
    """How many of their last segments two split paths have in common."""
    count = 0
    for one, other in zip(reversed(first), reversed(second), strict=False):
        if one != other:
            break
        count += 1
    return count
