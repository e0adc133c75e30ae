import ast
import copy
import pickle
import re

import pytest

from outline import OutlineError, Repo
from outline.notes import Command, Note, Option, Phrase, worded
from outline.render.tool_wording import worded_for_tools
from outline.tools import TOOLS, Toolbox
from tests.support import CHECKOUT, write_files

NOTE = Note(
    "a--limit.py: raise ",
    Option("--max-depth"),
    Phrase(" or --json"),
    "; ",
    Command("outline grep X"),
)


@pytest.mark.parametrize(
    "carried",
    [
        lambda note: note,
        lambda note: pickle.loads(pickle.dumps(note)),
        copy.deepcopy,
        lambda note: Note(OutlineError(note)),
    ],
    ids=["as it is", "from a worker", "copied", "quoted from an error"],
)
def test_only_the_terms_of_a_note_change_with_the_reader(carried):
    note = carried(NOTE)
    with worded_for_tools():
        assert worded(note) == "a--limit.py: raise `max_depth`; `rg`"
    assert note == worded(note) == "a--limit.py: raise --max-depth or --json; `outline grep X`"


def test_a_tool_leaves_the_callers_words_and_file_names_alone(tmp_path):
    write_files(tmp_path, {"a.css": ":root { --depth: 1; }\n", "card--hidden.py": "x = 1\nx = 2\n"})
    with Toolbox(tmp_path) as toolbox:
        assert "matches '--limit'" in toolbox.call("symbol", {"name": "--limit"}).text
        with pytest.raises(OutlineError, match=r"^--limit\.py: no such file"):
            toolbox.call("outline", {"path": "--limit.py"})
        found = toolbox.call("rg", {"pattern": "x", "limit": 1, "file_type": "py"})
    assert found.text.endswith("a file (`limit`): card--hidden.py\n")
    assert found.data["notes"][0].endswith("a file (--limit): card--hidden.py")


def test_a_note_that_went_through_the_index_keeps_its_terms(tmp_path):
    write_files(tmp_path, {".gitignore": "*\n", "a.py": "x = 1\n"})
    with Repo(tmp_path) as repo:
        repo.index()
    with Toolbox(tmp_path) as toolbox:
        assert "`hidden` shows them to fd and rg" in toolbox.call("symbol", {"name": "x"}).text


def sources():
    """The syntax trees of the modules whose messages may reach a model."""
    for path in (CHECKOUT / "outline").rglob("*.py"):
        if not {"cli", "hosts"} & set(path.relative_to(CHECKOUT).parts):
            yield ast.parse(path.read_text(encoding="utf-8"))


def terms_in(tree, *classes):
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return [call for call in calls if getattr(call.func, "id", None) in classes]


def test_a_message_marks_each_flag_that_has_a_parameter():
    parameters = {name for tool in TOOLS for name in tool.input_schema["properties"]}
    unmarked = []
    for tree in sources():
        skipped = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        for call in terms_in(tree, "Option", "Command", "Phrase"):
            skipped.update(ast.walk(call))
        for node in ast.walk(tree):
            text = node.value if isinstance(node, ast.Constant) and node not in skipped else None
            if isinstance(text, str) and " " in text:
                with worded_for_tools():
                    unmarked += [
                        text
                        for flag in re.findall(r"(?<![\w-])--[a-z][a-z-]+", text)
                        if worded(Option(flag)).strip("`") in {*parameters, "max_bytes"}
                    ]
    assert unmarked == []


def test_a_marked_option_or_command_is_one_that_the_tools_have():
    known = {
        Option: {name for tool in TOOLS for name in tool.input_schema["properties"]},
        Command: {tool.name for tool in TOOLS},
    }
    for tree in sources():
        for term, names in known.items():
            for call in terms_in(tree, term.__name__):
                if isinstance(call.args[0], ast.Constant):
                    with worded_for_tools():
                        name, *_ = worded(term(call.args[0].value)).strip("`").split(":")
                        assert name in names
