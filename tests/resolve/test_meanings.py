"""Small projects whose comments say what each name means.

A file in cases/ holds several, each after a line `=== title`. A line `--- path` starts a source
file. A comment `name -> meaning` is about the first `name` on its line (`name#2` is the second),
and `;` separates several. A meaning is one of:

    Cart.total    that declaration, for certain; `Cart.total@12` if it starts on line 12
    A.run | B.run one of these
    outside       nothing in the repository
    local         a variable, parameter or attribute that has no row in an outline
    module        a module of the repository
    ?             unknown

A title that starts with `xfail` is a known fault.
"""

import re
from pathlib import Path

import pytest

from outline import Repo
from outline.resolve.graph import node_of
from outline.resolve.modules.base import Module
from outline.resolve.occurrence import Occurrence
from outline.resolve.uses import is_sure, meaning_at
from tests.support import write_files

EXPECTATION = re.compile(r"(?:#|//|--|;|<!--) ([\w$?!-]+)(?:#(\d))? -> ([^;]+?)(?=;| -->|$)")


def read_cases():
    for path in sorted(Path(__file__).with_name("cases").iterdir()):
        _, *parts = re.split(r"(?m)^=== (.*)\n", path.read_text(encoding="utf-8"))
        for title, text in zip(parts[::2], parts[1::2], strict=True):
            _, *files = re.split(r"(?m)^--- (.*)\n", text)
            marks = [pytest.mark.xfail(strict=True)] if title.startswith("xfail") else []
            sources = dict(zip(files[::2], files[1::2], strict=True))
            yield pytest.param(sources, id=f"{path.stem}: {title}", marks=marks)


def expectations(files):
    for path, text in files.items():
        for line, source in enumerate(text.split("\n"), 1):
            for name, nth, meaning in EXPECTATION.findall(source):
                yield (path, line, name, int(nth or 1)), meaning.strip()


def meaning_in_words(resolver, place, with_lines):
    """The meaning, and the target whose uses must list this one."""
    path, line, name, nth = place
    file = resolver.project.facts(path)
    on_line = [at for n in file.occurrences(name) if (at := Occurrence(file, n)).line == line]
    if len(on_line) < nth:
        return "no occurrence", None
    meaning = meaning_at(resolver, on_line[nth - 1])
    bindings = [each.binding for each in meaning.found]
    nodes = list(dict.fromkeys(node_of(each) for each in bindings if each.is_declaration))
    starts = [node.file.symbols.start[node.symbol] for node in nodes]
    names = [n.qualified + f"@{at}" * with_lines for n, at in zip(nodes, starts, strict=True)]
    if names and is_sure(meaning):
        declared = next(each for each in bindings if each.is_declaration)
        line = declared.file.line_at(declared.start)
        shares_line = list(declared.file.symbols.start).count(line) > 1
        return names[
            0
        ], f"{declared.file.path}:{node_of(declared).qualified if shares_line else line}"
    if names or meaning.is_open:
        return " | ".join([*sorted(names), *["?"] * meaning.is_open]), None
    if any(isinstance(value, Module) for value in meaning.values):
        return "module", None
    return "local" if any(not each.file.is_prelude for each in bindings) else "outside", None


@pytest.mark.parametrize("files", list(read_cases()))
def test_each_name_means_what_its_comment_says(files, tmp_path):
    expected = dict(expectations(files))
    assert expected
    with Repo(write_files(tmp_path, files)) as repo:

        def read(resolver):
            return {at: meaning_in_words(resolver, at, "@" in expected[at]) for at in expected}

        found = repo._workspace().resolving(read)
        assert {at: words for at, (words, _) in found.items()} == expected
        targets = sorted({target for _, target in found.values() if target})
        uses = {target: repo.refs(target).results for target in targets}
        for (path, line, *_), (_, target) in found.items():
            if target and not any((u.path, u.line) == (path, line) for u in uses[target]):
                pytest.fail(f"the uses of {target} lack {path}:{line}")
        repo.index()
        assert repo._workspace().resolving(read) == found
        assert {target: repo.refs(target).results for target in targets} == uses
