"""The examples in the manual give what they show."""

import doctest
import os
import re
import shlex

import pytest

from tests.support import CHECKOUT, run_outline, write_files

# A block is a file if a line with its name stands above it.
BLOCK = re.compile(r"(?:^`(\S+)`\n)?^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", ["docs/commands.md", "docs/languages.md", "docs/python.md"])
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    checked = 0
    for name, kind, text in BLOCK.findall((CHECKOUT / page).read_text()):
        if name:
            write_files(tmp_path, {name: text})
        elif kind == "console":
            command, expected = text.split("\n", 1)
            words = shlex.split(command)[1:]
            program = words.index("outline")
            env = os.environ | dict(word.split("=") for word in words[:program])
            assert run_outline(*words[program + 1 :], env=env).stdout == expected
            checked += 1
        elif kind == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page, page, 0)
            assert doctest.DocTestRunner().run(test, clear_globs=False).failed == 0
            names = test.globs
            checked += 1
    assert checked >= 2


def test_links_lead_to_pages():
    for page in [CHECKOUT / "README.md", *CHECKOUT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!http)([\w./-]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
