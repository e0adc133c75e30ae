import json
import re
import threading

import jsonschema
import pytest

from outline import OutlineError, tools
from outline.tools import TOOLS, Toolbox
from tests.support import CHECKOUT, run_outline, write_files
from tests.tools.shop import make_library

BY_NAME = {tool.name: tool for tool in TOOLS}


def ask(toolbox, tool, /, **arguments):
    """Call a tool, holding its arguments and its data to its schemas."""
    jsonschema.validate(arguments, BY_NAME[tool].input_schema)
    result = toolbox.call(tool, arguments)
    jsonschema.validate(result.data, BY_NAME[tool].output_schema)
    assert json.loads(json.dumps(result.data, ensure_ascii=False).encode()) == result.data
    assert len(result.text.encode()) <= 16_000
    return result


def test_the_table_stays_within_its_budget():
    listed = [
        {"name": tool.name, "description": tool.description, "inputSchema": tool.input_schema}
        for tool in TOOLS
    ]
    assert len(json.dumps(listed).encode()) <= 9000


def test_only_the_registry_tools_change_anything():
    hints = {tool.name: (tool.destructive, tool.idempotent) for tool in TOOLS if not tool.read_only}
    assert hints == {"scout_add": (False, True), "scout_rm": (True, False)}


@pytest.mark.parametrize(
    ("name", "parameters", "defaults"),
    [
        ("outline", "path depth", {"depth": 1}),
        (
            "fd",
            "pattern path type extension glob hidden max_depth limit",
            {"max_depth": 64, "limit": 1000},
        ),
        (
            "rg",
            "pattern path glob file_type case_sensitive fixed_strings hidden context limit",
            {"limit": 100},
        ),
        ("scout_add", "source branch refresh", {}),
        ("scout_list", "filter limit offset revision", {"limit": 20}),
        ("scout_rm", "idOrName deleteClone", {}),
        ("librarian", "query repos owners maxSearchResults", {"maxSearchResults": 30}),
    ],
)
def test_known_tools_keep_their_parameters(name, parameters, defaults):
    rules = BY_NAME[name].input_schema["properties"]
    assert set(parameters.split()) <= set(rules)
    assert {key: rule["default"] for key, rule in rules.items() if "default" in rule} == defaults


def test_outline_then_show(toolbox):
    outline = ask(toolbox, "outline", path="@shop/cart.py")
    assert outline.text.splitlines() == [
        "shop/cart.py (python, 9 lines)",
        "1-5 class Cart",
        "  4-5 def total(self)",
        "8-9 def apply_discount(amount)",
    ]
    assert len(ask(toolbox, "outline", path="shop/cart.py", depth=0).data["symbols"]) == 2
    shown = ask(toolbox, "show", targets=["shop/cart.py:Cart", "step_7", "gone.py:1"])
    assert [item["qualified"] for item in shown.data["results"]] == ["Cart", "step_7"]
    assert "30:     return 7" in shown.text
    assert "note: gone.py: no such file or directory; `fd` finds files by name" in shown.text
    assert "with that name: shop/cart.py" in ask(toolbox, "show", targets=["cart.py"]).text


@pytest.mark.parametrize(("path", "name"), [(".", "apply_discount"), ("vendor", "vendored")])
def test_outline_of_a_directory_is_its_map(toolbox, path, name):
    result = ask(toolbox, "outline", path=path)
    assert name in [item["name"] for item in result.data["results"]]
    assert f"def {name}(" in result.text


@pytest.mark.parametrize(
    ("name", "arguments", "words"),
    [
        ("fd", {"pattern": "cart", "extension": ".py"}, "files cart -e py"),
        ("fd", {"pattern": "*.py", "glob": True, "hidden": True}, "files *.py -g --hidden"),
        ("rg", {"pattern": "discount", "context": 1}, "grep discount -C 1"),
        ("rg", {"pattern": "t(", "fixed_strings": True, "flat": True}, "grep -F t( --flat"),
        ("rg", {"pattern": "def", "file_type": "py", "path": "tests"}, "grep def tests -t py"),
        ("symbol", {"name": "Cart.total"}, "defs Cart.total"),
        ("search", {"query": "cart total"}, "search cart total"),
        ("code_scout", {"task": "apply_discount is wrong"}, "scout apply_discount is wrong"),
        ("show", {"targets": ["shop/cart.py:2-4"]}, "show shop/cart.py:2-4"),
    ],
)
def test_tools_agree_with_commands(toolbox, shop, name, arguments, words):
    result = ask(toolbox, name, **arguments)
    assert result.data == json.loads(run_outline(*words.split(), "--json", cwd=shop).stdout)
    first_line = run_outline(*words.split(), cwd=shop).stdout.splitlines()[0]
    assert result.text.splitlines()[0] == first_line


def test_symbol_adds_uses_on_request(toolbox):
    result = ask(toolbox, "symbol", name="apply_discount", refs=True)
    declaration, *uses = result.data["results"]
    assert (declaration["start"], sorted(use["role"] for use in uses)) == (
        8,
        ["call", "call", "import"],
    )
    assert result.text.startswith("shop/cart.py:8-9 def apply_discount(amount)\nshop/cart.py:8-9 ")
    missed = ask(toolbox, "symbol", name="apply_discont", refs=True)
    assert "apply_discount" in missed.text


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("grep", {}, "no tool is named 'grep'; the tools are outline, show"),
        ("rg", {}, "rg needs the parameter pattern"),
        ("rg", [], "takes an object"),
        ("rg", {"pattern": "a", "regex": True}, 'no parameter "regex"; it takes pattern, path'),
        ("rg", {"pattern": 3}, "pattern must be a JSON string"),
        ("rg", {"pattern": "a", "limit": True}, "limit must be a whole number"),
        ("rg", {"pattern": "a", "context": 21}, "from 0 to 20"),
        ("rg", {"pattern": "("}, "set `fixed_strings` to take the text literally"),
        ("fd", {"type": "f"}, "one of file, directory, symlink"),
        ("fd", {"hidden": "yes"}, "hidden must be a JSON boolean"),
        ("outline", {"path": "a\0"}, "holds a NUL"),
        ("outline", {"path": "\ud800"}, "surrogate"),
        ("outline", {"path": "cart.py"}, "no such file or directory; with that name: shop/cart.py"),
        ("show", {"targets": ["cart.py:Cart"]}, "with that name: shop/cart.py"),
        ("outline", {"path": "shop/cart.py#L1-L2"}, "PATH:START-END"),
        ("rg", {"pattern": "x", "path": "shop/*.py"}, "have `glob` for that"),
        ("outline", {"path": "shop/cart.py:Cart"}, "show takes PATH:Name"),
        ("fd", {"pattern": "*.py"}, "set `glob` if the pattern is a glob"),
        ("rg", {"pattern": "x", "repo": "shop"}, "or leave repo out"),
        ("outline", {"path": "a\nb"}, r"a\\nb: no such file"),
        ("outline", {"path": "x" * 100_000}, "x…x"),
        ("show", {"targets": []}, "from 1 to 30 items"),
        ("show", {"targets": [1]}, "each of targets must be"),
        ("fd", {"repo": "nope"}, "see `scout_list`"),
    ],
    ids=lambda value: str(value)[:20].encode(errors="replace").decode(),
)
def test_bad_calls_are_refused_in_one_line(toolbox, name, arguments, message):
    with pytest.raises(OutlineError, match=message) as refusal:
        toolbox.call(name, arguments)
    assert "\n" not in str(refusal.value)


def test_what_models_write_is_accepted(toolbox):
    result = toolbox.call("show", {"targets": "shop/cart.py:Cart", "context": 0.0, "repo": None})
    assert result.text.startswith("shop/cart.py:1-5 Cart\n")


def test_advice_names_parameters_and_source_stays_as_it_is(shop):
    quoted = "note: raise --max-bytes [--limit]"
    source = "".join(f"def f{number}():  # {quoted}\n    pass\n" for number in range(3000))
    write_files(shop, {"[id]/big.py": source})
    with Toolbox(shop, max_bytes=1000) as toolbox:
        calls = {
            "outline": {"path": "[id]/big.py"},
            "show": {"targets": ["[id]/big.py:1-900"]},
            "rg": {"pattern": "raise", "flat": True},
            "fd": {"limit": 1},
            "search": {"query": "step", "limit": 1},
        }
        texts = {name: toolbox.call(name, arguments).text for name, arguments in calls.items()}
        for text in texts.values():
            assert len(text.encode()) <= 1000
            assert "--" not in text.replace(quoted, "")
        assert quoted in texts["show"]
        assert texts["rg"].startswith(f"[id]/big.py:1:def f0():  # {quoted}\n")
        line = int(re.search(r"continue with from_line (\d+)", texts["outline"])[1])
        rest = toolbox.call("outline", {"path": "[id]/big.py", "from_line": line})
        assert rest.text.splitlines()[1].startswith(f"{line}-")


def test_data_is_bounded_too(toolbox, shop):
    write_files(shop, {f"{number}.txt": "needle\n" * 1000 for number in range(11)})
    data = toolbox.call("rg", {"pattern": "needle", "limit": 1000}).data
    assert (len(data["results"]), data["truncated"]) == (10_000, True)
    assert "first 10,000 of 11,000" in data["notes"][-1]


def test_a_name_that_is_not_utf8_can_be_sent(toolbox, shop):
    (shop / "caf\udce9.py").write_text("x = 1\n")
    assert ask(toolbox, "fd", pattern="caf").data["results"][0]["path"] == r"caf\udce9.py"


def test_references_come_and_go(toolbox, shop):
    def offered():
        return "scout_rm" in [tool.name for tool in toolbox.tools]

    make_library(shop / "vendor/flags")
    assert not offered()
    added = ask(toolbox, "scout_add", source="./vendor/flags")
    repo = added.data["repo"]
    assert (added.data["status"], offered()) == ("cloned", True)
    assert f"explore it with repo {repo['id']}" in added.text
    assert ask(toolbox, "scout_list", filter="FLA").data["repos"] == [repo]
    for reference in ("flags", repo["id"], "all"):
        found = ask(toolbox, "symbol", name="feature_flag", refs=True, repo=reference)
        assert f"{repo['path']}/flags.py:1-2" in found.text
    assert "return False" in ask(toolbox, "show", targets=["flags.py:1"], repo="flags").text
    assert "feature_flag" in ask(toolbox, "outline", path=repo["path"]).text
    removed = ask(toolbox, "scout_rm", idOrName="flags", deleteClone=True)
    assert (removed.data, offered()) == ({"removed": repo, "deletedClone": True}, False)
    again = ask(toolbox, "scout_rm", idOrName="flags")
    assert again.data == {"removed": None, "deletedClone": False}


def test_a_call_reports_progress_and_can_be_cancelled(toolbox):
    cancel, lines = threading.Event(), []

    def progress(line):
        lines.append(line)
        cancel.set()

    with pytest.raises(OutlineError, match="search was cancelled"):
        toolbox.call("search", {"query": "cart"}, progress=progress, cancel=cancel)
    assert lines == ["indexed 0 of 4 files"]
    assert "Cart" in toolbox.call("search", {"query": "cart"}).text


def test_the_set_can_be_narrowed(shop):
    with Toolbox(shop, tools=["rg", "fd"]) as toolbox:
        assert [tool.name for tool in toolbox.tools] == ["fd", "rg"]
        with pytest.raises(OutlineError, match=r"the tools are fd, rg$"):
            toolbox.call("show", {"targets": ["Cart"]})


def test_call_starts_at_the_working_directory(shop, monkeypatch):
    monkeypatch.chdir(shop / "tests")
    assert tools.call("fd").text == "test_cart.py\n"
    assert tools.call("symbol", {"name": "Cart"}).text.startswith(f"{shop}/shop/cart.py:1-5")


def test_the_example_in_the_docs_drives_an_agent(shop, monkeypatch):
    messages = pytest.importorskip("pydantic_ai.messages")
    from pydantic_ai.models.function import FunctionModel

    calls = [("outline", {"path": "cart.py"}), ("show", {"targets": ["Cart.total"]})]

    def model(history, info):
        assert "code_scout" in [tool.name for tool in info.function_tools]
        if calls:
            return messages.ModelResponse([messages.ToolCallPart(*calls.pop(0))])
        heard = [part.content for message in history[2::2] for part in message.parts]
        return messages.ModelResponse([messages.TextPart("\n".join(heard))])

    monkeypatch.chdir(shop)
    page = (CHECKOUT / "docs/agents.md").read_text()
    example = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], example)
    answer = example["ask"](FunctionModel(model), "How is a total worked out?")
    assert "cart.py: no such file" in answer
    assert "5:         return apply_discount(sum(self.prices))" in answer


def test_no_budget_gives_the_whole_map_and_one_tool_needs_no_list(shop):
    with Toolbox(shop, tools="outline", max_bytes=0) as toolbox:
        assert [tool.name for tool in toolbox.tools] == ["outline"]
        assert toolbox.call("outline", {"path": "shop"}).text.count("def step_") == 100


def test_symbol_takes_a_target_of_show(toolbox):
    plain = ask(toolbox, "symbol", name="apply_discount", refs=True)
    assert ask(toolbox, "symbol", name="shop/cart.py:apply_discount", refs=True) == plain
    assert not ask(toolbox, "symbol", name="shop/steps.py:apply_discount").data["results"]


@pytest.mark.parametrize("file", ["there.py", "absent.py"])
def test_symbol_does_not_tell_what_exists_outside(toolbox, shop, file):
    (shop.parent / "there.py").touch()
    with pytest.raises(OutlineError, match="outside the repository"):
        ask(toolbox, "symbol", name=f"../{file}:name")
