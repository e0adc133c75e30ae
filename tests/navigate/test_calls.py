import pytest

from outline import OutlineError, Repo
from outline.render.calls import render_calls
from outline.tools import Toolbox
from tests.navigate.shop import SHOP
from tests.support import run_outline, write_files


def edges(found):
    return [
        (call.caller.partition(":")[2], call.callee.partition(":")[2], call.certainty, call.depth)
        for call in found.results
    ]


def test_callees_with_what_they_may_dispatch_to(open_repo):
    assert edges(open_repo(SHOP).calls("by_card", depth=2)) == [
        ("by_card", "Card.__init__", "certain", 1),
        ("by_card", "Card.charge", "certain", 1),
        ("by_card", "Debit.charge", "dispatch", 1),
        ("by_card", "Battery", "certain", 1),
        ("by_card", "Battery.charge", "certain", 1),
        ("by_card", "settle", "certain", 1),
        ("by_card", "Card.__init__", "certain", 1),
        ("Card.charge", "rate", "certain", 2),
        ("Debit.charge", "Card.charge", "certain", 2),
        ("settle", "Method.charge", "certain", 2),
        ("settle", "Card.charge", "dispatch", 2),
        ("settle", "Debit.charge", "dispatch", 2),
    ]


def test_calls_that_leave_or_do_not_resolve_are_named(open_repo):
    found = open_repo(SHOP).calls("blind")
    assert not found.results
    assert found.notes[1:] == (
        "calls that could not be resolved: charge",
        "calls that leave the repository: array",
    )


def test_a_function_that_is_handed_on_is_possibly_called(open_repo):
    assert edges(open_repo(SHOP).calls("blind", callers=True)) == [("main", "blind", "possible", 1)]


def test_callers_to_a_depth(open_repo):
    found = open_repo(SHOP).calls("rate", callers=True, depth=2)
    assert edges(found) == [
        ("Card.charge", "rate", "certain", 1),
        ("Debit.charge", "Card.charge", "certain", 2),
        ("by_card", "Card.charge", "certain", 2),
        ("test_it", "Card.charge", "certain", 2),
        ("settle", "Card.charge", "dispatch", 2),
        ("blind", "Card.charge", "possible", 2),
    ]
    assert (found.results[0].path, found.results[0].line) == ("shop/pay.py", 13)


def test_the_shortest_chain_in_order(open_repo):
    repo = open_repo(SHOP)
    assert edges(repo.calls("main", to="rate")) == [
        ("main", "by_card", "certain", 1),
        ("by_card", "Card.charge", "certain", 2),
        ("Card.charge", "rate", "certain", 3),
    ]
    assert edges(repo.calls("settle", to="rate"))[0] == ("settle", "Card.charge", "dispatch", 1)
    assert edges(repo.calls("blind", to="rate"))[0] == ("blind", "Card.charge", "possible", 1)
    for found in (repo.calls("rate", to="main"), repo.calls("main", to="rate", depth=2)):
        assert not found.results and "found no chain" in found.notes[0]


def test_recursion_ends(open_repo):
    repo = open_repo({"a.py": "def ping():\n    pong()\ndef pong():\n    ping()\n"})
    assert len(repo.calls("ping", depth=50).results) == 2
    assert len(repo.calls("ping", callers=True, depth=50).results) == 2
    assert [call.depth for call in repo.calls("ping", to="ping").results] == [1, 2]


def test_bad_options_and_misses(tmp_path):
    repo = Repo(write_files(tmp_path, SHOP))
    for options in ({"depth": 0}, {"depth": 51}, {"callers": True, "to": "rate"}):
        with pytest.raises(OutlineError):
            repo.calls("main", **options)
    assert "near names: rate" in repo.calls("main", to="rates").notes[0]
    cut = repo.calls("main", depth=3, limit=2)
    assert cut.truncated and len(cut.results) == 2


def test_text_keeps_every_budget(tmp_path):
    found = Repo(write_files(tmp_path, SHOP)).calls("main", depth=3)
    for budget in range(1, len(render_calls(found, 0).encode()), 7):
        assert len(render_calls(found, budget).encode()) <= budget


def test_the_command_and_the_tool_agree(tmp_path):
    write_files(tmp_path, SHOP)
    chain = run_outline("calls", "settle", "--to", "rate", cwd=tmp_path).stdout
    assert chain.splitlines() == [
        "shop/till.py:settle",
        "  shop/till.py:6 -> Card.charge (dispatch): method.charge(1)",
        '  shop/pay.py:13 -> shop/tax.py:rate: return cents + tax_rate("eu")',
    ]
    with Toolbox(tmp_path) as tools:
        for arguments, words in (
            ({"name": "settle", "to": "rate"}, "calls settle --to rate"),
            ({"name": "shop/tax.py:1", "relation": "callers"}, "calls shop/tax.py:1 --callers"),
            ({"name": "main", "relation": "calls", "depth": 2}, "calls main --depth 2"),
            ({"name": "Method", "relation": "impls"}, "impls Method"),
        ):
            text = tools.call("symbol", arguments).text.replace(f"{tmp_path}/", "")
            assert text == run_outline(*words.split(), cwd=tmp_path).stdout
        uses = tools.call("symbol", {"name": "Card", "role": "import"}).data["results"]
        assert [use.get("role") for use in uses] == [None, "import", "import"]


def test_a_folder_named_like_a_new_command_is_still_outlined(tmp_path):
    write_files(tmp_path, {"calls/a.py": "def ring(): ...\ndef dial():\n    ring()\n"})
    done = run_outline("calls", "--depth", "0", cwd=tmp_path)
    assert "def ring()" in done.stdout and "to run the command" in done.stderr
    assert "calls/a.py:ring" in run_outline("calls", "dial", cwd=tmp_path).stdout


def test_a_chain_to_a_class_ends_at_its_constructor(open_repo):
    found = open_repo(SHOP).calls("by_card", to="Card")
    assert edges(found) == [("by_card", "Card.__init__", "certain", 1)]


@pytest.mark.parametrize("suffix", ["js", "ts"])
def test_super_calls_the_constructor_of_the_base(open_repo, suffix):
    heir = """\
import { Base } from "./base";
class Heir extends Base {
  constructor() {
    super(1);
    super.run();
  }
}
"""
    base = "export class Base {\n  constructor(size) {}\n  run() {}\n}\n"
    repo = open_repo({f"base.{suffix}": base, f"heir.{suffix}": heir})
    constructs = ("Heir.constructor", "Base.constructor", "certain", 1)
    runs = ("Heir.constructor", "Base.run", "certain", 1)
    assert edges(repo.calls("Base.constructor", callers=True)) == [constructs]
    assert edges(repo.calls("Heir.constructor")) == [constructs, runs]
    repo.index()
    assert edges(repo.calls("Base.constructor", callers=True)) == [constructs]


def test_the_tool_names_another_tool_where_nothing_matches(tmp_path):
    with Toolbox(write_files(tmp_path, {"a.py": "def run(): ...\n"})) as toolbox:
        assert "`rg`" in toolbox.call("symbol", {"name": "zebra", "relation": "calls"}).text
