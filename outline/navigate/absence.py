"""Why a look-up that found nothing may have missed what is there."""

import itertools
from collections.abc import Callable, Iterator, Sequence

from outline.files.listing import some_of, within
from outline.grep import ripgrep
from outline.grep.pattern import escape, read_pattern
from outline.index.examine import language_of, load, whole_word
from outline.index.view import View
from outline.navigate.workspace import IndexedWorkspace
from outline.notes import Command, Note
from outline.workers import SMALL_JOB

_NAMED_FILES = 3


def absence_notes(
    workspace: IndexedWorkspace, words: Sequence[str], wanted: Callable[[str], bool] = bool
) -> tuple[str, ...]:
    """Names files of no known language that hold one of the words, and installed packages."""

    words = [word for word in words if word and word.isprintable() and not word.isdigit()]
    if not words:
        return ()

    def unparsed(view: View) -> tuple[list[str], list[str]]:
        holders = view.candidates([[word] for word in words])
        candidates = view.files if holders is None else holders
        known = (path for path in candidates if not view.files[path].language)
        paths = filter(wanted, itertools.chain(known, view.pending))
        files = view.file_set
        unread = (folder for folder in files.installed if not within(files.paths, folder))
        installed = [folder + "/" for folder in unread if wanted(folder)]
        return sorted(p for p in paths if not language_of(p)[0]), installed

    paths, installed = workspace.index.partial(unparsed)
    notes = []
    if found := list(itertools.islice(_holding(workspace, paths, words), _NAMED_FILES + 1)):
        listed = ", ".join(found[:_NAMED_FILES]) + " and more" * (len(found) > _NAMED_FILES)
        cause = f"it occurs in {listed}, of no known language; "
        notes.append(Note(cause, Command("outline grep"), " shows the lines"))
    if installed:
        notes.append(Note(f"installed packages are read only if named: {some_of(installed)}"))
    return tuple(notes)


def _holding(
    workspace: IndexedWorkspace, paths: Sequence[str], words: Sequence[str]
) -> Iterator[str]:
    root, encoding = workspace.root, workspace.encoding
    likely: Iterator[str] = iter(paths)
    if len(paths) > SMALL_JOB and not encoding and (program := ripgrep.find_ripgrep()):
        pattern = read_pattern("|".join(map(escape, words)), case_sensitive=True)
        hits = ripgrep.search(program, root, [ripgrep.Group(paths)], pattern, 1)
        likely = (path for path, _ in hits)
    for path in likely:
        source = load(root, path, encoding).source(encoding)
        is_held = source and any(whole_word(word).search(source.text) for word in words)
        if source and is_held and not language_of(path, source.text)[0]:
            yield path
