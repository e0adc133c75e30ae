"""The examples in the manual give what they show.

A block is a file if a line with its name stands above it, and a session if it starts with `$ `. In
a session's output, `...` stands for any text. What needs the network is parsed, but not run.
"""

import doctest
import importlib
import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

import outline
from outline.cli.common import CommandParser
from outline.cli.completion import words_of
from outline.cli.main import COMMANDS
from outline.tools import TOOLS
from tests.scout.shop import SHOP
from tests.support import CHECKOUT, OUTLINE, make_repository, require, write_files, write_script

PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))]
OF_DJANGO = ("README.md", "files-and-grep.md", "index.md")
OF_THE_NETWORK = ("registry.md", "research.md")
BLOCK = re.compile(r"(?:^`(\S+)`\n)?^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
STEP = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
NOT_RUN = re.compile(r"\b(?:pip|gh|make) |-m benchmarks|repo add|librarian|--model")


@pytest.fixture(scope="module")
def django(tmp_path_factory):
    package = Path(pytest.importorskip("django").__file__).parent
    root = tmp_path_factory.mktemp("django")
    shutil.copytree(
        package, root / "django", ignore=shutil.ignore_patterns("__pycache__", "locale")
    )
    return make_repository(root, {})


@pytest.fixture
def shell(tmp_path, monkeypatch):
    """Runs a line in bash, with a home and a /tmp of its own."""
    write_script(tmp_path / "bin/outline", f'exec {shlex.join(OUTLINE)} "$@"')
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "PI_CODING_AGENT_DIR"):
        monkeypatch.delenv(name, raising=False)

    def run(line):
        command = [require("bash"), "-c", line.replace("/tmp/", f"{tmp_path}/")]
        done = subprocess.run(command, input="", capture_output=True, encoding="utf-8", timeout=300)
        assert done.returncode in (0, 1) and "Traceback" not in done.stderr, (line, done.stderr)
        return done.stdout

    return run


def shop_with_a_faulty_map(folder):
    root = make_repository(folder / "shop", SHOP)
    with outline.Repo(root) as repo:
        evidence = repo.scout("Fix `Coupon.apply` in shop/pricing.py").to_json()
    evidence["targets"][0]["lines"] = [13, 14]
    write_files(folder, {"map.json": json.dumps(evidence)})
    return root


def steps(kind, text):
    """Each command, and what it prints where the page shows that."""
    if text.startswith("$ "):
        return STEP.findall(text)
    return [(line, "") for line in text.splitlines() if kind in ("sh", "")]


def check_arguments(line):
    words = shlex.split(line.rpartition("| ")[2], comments=True)
    if words[:1] == ["make"]:
        assert re.search(rf"^{words[1]}:", (CHECKOUT / "Makefile").read_text(), re.MULTILINE)
    elif "outline" in words:
        command, *rest = words[words.index("outline") + 1 :]
        parser = CommandParser()
        importlib.import_module(f"outline.cli.{command}").configure(parser)
        parser.parse(rest)


def check_output(line, printed, shown):
    pattern = ".*".join(re.escape(part) for part in re.split(r"\.\.\.\n?", shown))
    assert not shown or re.fullmatch(pattern, printed, re.DOTALL), f"$ {line}\n{printed}"


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```" in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_examples(page, request, shell, tmp_path, monkeypatch):
    if page.name in OF_DJANGO:
        root = request.getfixturevalue("django")
    elif page.name == "scout.md":
        root = shop_with_a_faulty_map(tmp_path)
    else:
        root = make_repository(tmp_path / "project", {})
    monkeypatch.chdir(root)
    is_offline = page.name not in OF_THE_NETWORK
    names = {"outline": outline, "issue_text": "An expired coupon crashes the order"}
    for name, kind, text in BLOCK.findall(page.read_text("utf-8")):
        if name:
            write_files(root, {name: text})
        elif kind == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, page.name, 0)
            assert doctest.DocTestRunner().run(test, clear_globs=False).failed == 0
            names = test.globs
        elif kind == "python":
            code = compile(text.replace("path/to/repo", "."), page.name, "exec")
            if is_offline:
                exec(code, names)
        else:
            for line, shown in steps(kind, text):
                if is_offline and not NOT_RUN.search(line):
                    check_output(line, shell(line), shown)
                else:
                    check_arguments(line)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_pages_and_headings(page):
    for path, anchor in re.findall(r"\]\((?!http)([\w./-]*)#?([\w-]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
            assert anchor in slugs


def test_every_flag_is_in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    flags = {word for command in ("paths", *COMMANDS) for word in words_of(command)}
    named = set(re.findall(r"--[a-z-]+", manual))
    assert {flag for flag in flags if flag.startswith("--")} <= named


def test_the_table_of_tools_is_true():
    page = (CHECKOUT / "docs/agents.md").read_text("utf-8")
    for tool in TOOLS:
        (cell,) = re.findall(rf"^\| `{tool.name}` \| (.*?) \|", page, re.MULTILINE)
        rules = tool.input_schema["properties"]
        assert set(re.findall(r"`(\w+)`", cell)) == set(rules) - {"repo"}
        assert re.findall(r"\*\*`(\w+)`", cell) == tool.input_schema.get("required", [])
        for name, default in re.findall(r"`(\w+)` \(([\d,]+)", cell):
            assert rules[name]["default"] == int(default.replace(",", ""))
