"""Which two versions of a repository a user's revisions mean. They mean what they do to git."""

import os
import re
from typing import NamedTuple

from outline.errors import OutlineError
from outline.files.git import complaint, run_git
from outline.files.root import PackageRoot, find_top
from outline.notes import Command, Note, Option

WORK_TREE = "the work tree"
STAGED = "the staged files"

_PARENT_RANGE = re.compile(r"(.+)\^(?:!|-([0-9]*))")
_EMPTY_TREE_SHA1 = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"
_EMPTY_TREE_SHA256 = "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321"
_PATH_ADVICE = Note(Command("outline diff"), " takes one as ", Option("--path"))
_DEEPEN = "this clone is shallow, and `git fetch --unshallow` would get the rest of its history"
_FULL_ID = re.compile(r"\b([0-9a-f]{10})[0-9a-f]{30,54}\b")


class Comparison(NamedTuple):
    old: str
    """The ID of a commit or a tree."""
    new: str
    """The same, or WORK_TREE, or STAGED."""
    old_label: str
    new_label: str


def comparison(root: str, rev: str | None, *, staged: bool = False) -> Comparison:
    """`rev` is REV, `A..B`, `A...B`, `REV^!` or `REV^-N`. None is HEAD."""
    old, new, *labels = _comparison(root, rev, staged)
    return Comparison(old, new, *(_FULL_ID.sub(r"\1", label) for label in labels))


def _comparison(root: str, rev: str | None, staged: bool) -> Comparison:
    if staged and not rev and _is_unborn(root):
        return Comparison(_empty_tree(root), STAGED, "no commit", STAGED)
    rev = rev or "HEAD"
    _check_word(rev)
    # The words in `:/fix..` are a pattern.
    first, dots, last = (rev, "", "") if rev.startswith(":/") else rev.partition("..")
    parents = _PARENT_RANGE.fullmatch(rev)
    if not (dots or parents):
        end = STAGED if staged else WORK_TREE
        return Comparison(object_id(root, rev), end, rev, end)
    if staged:
        raise OutlineError(Note(Option("--staged"), f" takes one revision, not the range {rev}"))
    if parents and not dots:
        return _from_parent(root, parents[1], parents[2] or "1")
    first, end = first or "HEAD", last.removeprefix(".") or "HEAD"
    old, new = object_id(root, first), object_id(root, end)
    if not last.startswith("."):
        return Comparison(old, new, first, end)
    base = run_git(root, "merge-base", old, new)
    if base.status:
        way_out = _DEEPEN if _is_shallow(root) else f"{first}..{end} compares them directly"
        raise OutlineError(f"{first} and {end} have no common ancestor; {way_out}")
    return Comparison(base.stdout.decode().strip(), new, f"the merge base with {first}", end)


def object_id(root: str, rev: str) -> str:
    """The commit or tree that one revision names."""
    _check_word(rev)
    _check_repository(root)
    # The suffix would become a part of a pattern or a path that follows a colon.
    named = _verified(root, rev) if ":" in rev else rev
    if named and (found := _verified(root, named + "^{commit}")):
        return found
    if named and (found := _verified(root, named + "^{tree}")):
        # It would stand for the top level, and so lead the root's paths into another directory.
        if find_top(root) != os.path.realpath(root) and found != _empty_tree(root):
            raise OutlineError(f"{rev} is a tree; below the repository's top level, give a commit")
        return found
    if _is_unborn(root) and rev.startswith(("HEAD", "@")):
        raise OutlineError("there are no commits yet, so there is no earlier version; commit first")
    if re.search(r"\.\.|\^[!@-]", rev):
        raise OutlineError(f"{rev} is a range; give one revision")
    if named and _verified(root, named + "^{blob}"):
        raise OutlineError(f"{rev} is a file's content, not a revision; give a commit")
    if os.path.lexists(os.path.join(root, rev)):
        raise OutlineError(Note(f"{rev} is a path, not a revision; ", _PATH_ADVICE))
    way_out = _DEEPEN if _is_shallow(root) else "give a commit, a branch or a tag"
    raise OutlineError(f"unknown revision {rev!r}; {way_out}")


def _from_parent(root: str, rev: str, number: str) -> Comparison:
    new = object_id(root, rev)
    # The commit's own text tells, since a shallow clone hides the parents that it lacks.
    header = run_git(root, "cat-file", "commit", new).stdout.partition(b"\n\n")[0]
    if b"\nparent " not in header:
        return Comparison(_empty_tree(root), new, "no commit", rev)
    parent = f"{rev}^{number}"
    return Comparison(object_id(root, parent), new, parent.removesuffix("1"), rev)


def _check_word(rev: str) -> None:
    if not isinstance(rev, str):
        raise OutlineError(f"a revision must be a str, not {type(rev).__name__}")
    if rev.startswith("-"):
        raise OutlineError(f"a revision cannot start with a dash: {rev!r}")
    if rev.startswith("^") or not rev.strip() or "\0" in rev:
        raise OutlineError(f"unknown revision {rev!r}; give a commit, a branch or a tag")


def _check_repository(root: str) -> None:
    if isinstance(root, PackageRoot):  # Git would answer for the project around it.
        raise OutlineError("an installed package has no history here, only the installed version")
    if not find_top(root):
        raise OutlineError(f"{root}: not a Git repository, so it has no earlier versions")


def _verified(root: str, rev: str) -> str | None:
    found = run_git(root, "rev-parse", "--verify", "--quiet", rev)
    if found.status > 1 and found.stderr and b"promisor" not in found.stderr:
        raise OutlineError(f"git cannot read {rev.partition('^{')[0]}: {complaint(found)}")
    return None if found.status else found.stdout.decode().strip()


def _is_unborn(root: str) -> bool:
    _check_repository(root)
    return not _verified(root, "HEAD")


def _is_shallow(root: str) -> bool:
    return run_git(root, "rev-parse", "--is-shallow-repository").stdout.strip() == b"true"


def _empty_tree(root: str) -> str:
    """Git knows it without storing it."""
    is_sha256 = run_git(root, "rev-parse", "--show-object-format").stdout.strip() == b"sha256"
    return _EMPTY_TREE_SHA256 if is_sha256 else _EMPTY_TREE_SHA1
