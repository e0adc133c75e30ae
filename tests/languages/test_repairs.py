"""Each repair carries an example, which shows what it is for and that it is still needed."""

import tomllib

import pytest
import tree_sitter

from outline.languages import catalog
from outline.languages.language import Language
from outline.syntax import engine, grammar
from outline.syntax.preprocess.repairs import repair
from tests.support import CHECKOUT

REPAIRS = [
    pytest.param(path.parent.name, index, id=f"{path.parent.name}-{index}")
    for path in sorted(CHECKOUT.glob("grammars/*/language.toml"))
    for index in range(len(tomllib.loads(path.read_text()).get("repairs", ())))
]
FOR_SPEED = ("python", 0)


def with_repairs(name, repairs):
    entry = catalog.current().entries[name]
    return Language(name, entry["folder"], entry["settings"] | {"repairs": repairs})


def repairs_of(name):
    return catalog.current().entries[name]["settings"]["repairs"]


def repaired(name, repairs, text):
    language = with_repairs(name, repairs)
    return repair(text.encode(), language.early_repairs + language.late_repairs, [])


def parse(language, text):
    """Whether the grammar rejects the text, and the symbols by the parser and by the rules."""
    result = engine.extract("example", text, language, "parser", whole_trees=True)
    symbols = [result.outline.symbols]
    if language.has_rules:
        by_rules = engine.extract("example", text, language, "rules", whole_trees=True)
        symbols.append(by_rules.outline.symbols)
    return any(each.tree.root_node.has_error for each in result.trees), symbols


@pytest.fixture(autouse=True)
def compile_each_query_once(monkeypatch):
    compiled = grammar.outline_query
    monkeypatch.setattr(grammar, "outline_query", lambda each: compiled(catalog.named(each.name)))


@pytest.mark.parametrize(("name", "index"), [each for each in REPAIRS if each.values != FOR_SPEED])
def test_a_repair_matches_its_example_and_is_needed_for_it(name, index):
    repairs = repairs_of(name)
    text = repairs[index]["example"] + "\n"
    before, after = (repaired(name, repairs[:end], text) for end in (index, index + 1))
    assert after != before

    parser = tree_sitter.Parser(grammar.load_grammar(catalog.named(name)))
    if parser.parse(before).root_node.has_error and not parser.parse(after).root_node.has_error:
        return
    # It mends a silent misreading, or it works together with other repairs.
    others = repairs[:index] + repairs[index + 1 :]
    has_error, symbols = parse(catalog.named(name), text)
    had_error, symbols_without = parse(with_repairs(name, others), text)
    assert has_error <= had_error
    assert has_error < had_error or symbols != symbols_without


def test_hiding_a_long_run_of_comments_spares_the_scanner_most_of_its_reading():
    name, index = FOR_SPEED
    speed_repair = repairs_of(name)[index]
    text = "def f():\n    pass\n" + f"    {speed_repair['example']}\n" * 300 + "    pass\n"

    def count_reads(data):
        reads = []

        def read(offset, _point):
            reads.append(offset)
            return data[offset : offset + 512]

        tree_sitter.Parser(grammar.load_grammar(catalog.named(name))).parse(read)
        return len(reads)

    assert count_reads(repaired(name, [speed_repair], text)) * 10 < count_reads(text.encode())
