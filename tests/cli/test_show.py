import json

import pytest

from tests.support import run_outline, write_files

CRANE = """\
package depot

// Lift raises a crate.
func (c Crane) Lift() {
	c.up()
}

func (f Fork) Lift() {}
"""


@pytest.fixture
def show(tmp_path):
    methods = "".join(f"    def step_{n}(self):\n" + "        work()\n" * 30 for n in range(40))
    files = {"crane.go": CRANE, "a:b.md": "# Setup: Linux\n", "big.py": "class Big:\n" + methods}
    write_files(tmp_path, files | {"notes.xyz": "one\ntwo\n", "wide.js": f"f = {'1+' * 9000}1\n"})
    return lambda *words: run_outline("show", *words, cwd=tmp_path)


@pytest.mark.parametrize("target", ["Crane.Lift", "Crane::Lift", "5", "3", "5:12"])
def test_a_declaration_comes_with_its_doc_comment(show, target):
    assert show(f"crane.go:{target}").stdout == (
        "crane.go:4-6 Crane.Lift\n"
        "3: // Lift raises a crate.\n"
        "4: func (c Crane) Lift() {\n"
        "5: \tc.up()\n"
        "6: }\n"
    )


def test_a_range_with_context(show):
    result = show("crane.go:5-5", "--context", 1)
    assert result.stdout == "crane.go:5\n4: func (c Crane) Lift() {\n5: \tc.up()\n6: }\n"


def test_a_range_needs_no_outline_and_stops_at_the_end(show):
    assert show("notes.xyz:2-9").stdout == "notes.xyz:2\n2: two\nnote: notes.xyz ends at line 2\n"
    assert show("notes.xyz:3-9").returncode == 1


def test_an_ambiguous_name_gives_every_match(show):
    answer = json.loads(show("crane.go:Lift", "--json").stdout)
    assert [(row["qualified"], row["start"]) for row in answer["results"]] == [
        ("Crane.Lift", 4),
        ("Fork.Lift", 8),
    ]
    assert answer["results"][1]["text"] == "func (f Fork) Lift() {}"


def test_a_miss_suggests_near_names(show):
    result = show("crane.go:lifts")
    assert result.returncode == 1
    assert "near names: Crane.Lift, Fork.Lift" in result.stdout


def test_colons_in_paths_and_names(show):
    assert "1: # Setup: Linux" in show("a:b.md:Setup: Linux").stdout


@pytest.mark.parametrize("bad", ["gone.go:Lift", "crane.go:0", "crane.go:6-2", ""])
def test_a_refusal_leaves_the_other_targets_served(show, bad):
    result = show(bad, "crane.go:8")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "Fork.Lift" in result.stdout


def test_a_long_body_gives_its_opening_and_its_members(show):
    text = show("big.py:Big", "--max-bytes", 3000).stdout
    assert len(text.encode()) <= 3000
    assert "1: class Big:\n" in text
    assert "\n1211-1241 def step_39(self)\n" in text
    assert "continue with `outline show big.py:" in text


def test_a_long_line_is_clipped(show):
    text = show("wide.js:1-1").stdout
    assert "1: f = 1+1" in text
    assert "clipped" in text


def test_a_bare_name(show):
    assert show("Fork.Lift").stdout == "crane.go:8 Fork.Lift\n8: func (f Fork) Lift() {}\n"


@pytest.mark.parametrize("name", [":Fork::Lift", "(*Fork).Lift", "Fork#Lift", "Fork->Lift()"])
def test_other_spellings_of_a_name(show, name):
    assert show(f"crane.go:{name}").stdout.startswith("crane.go:8 Fork.Lift\n")


def test_a_name_that_looks_like_a_line(show, tmp_path):
    write_files(tmp_path, {"log.md": "# L2\n\n# 2024\n"})
    assert (
        show("log.md:L2", "log.md:2024").stdout
        == "log.md:1 L2\n1: # L2\nlog.md:3 2024\n3: # 2024\n"
    )


@pytest.mark.parametrize(
    ("words", "meant"), [("Crane.Lift", "Crane.Lift"), ("4 6", "4-6"), ("4-6", "4-6"), ("5", "5")]
)
def test_a_part_may_follow_its_file_without_the_colon(show, words, meant):
    assert show("crane.go", *words.split()).stdout == show(f"crane.go:{meant}").stdout


def test_a_name_from_elsewhere_does_not_narrow_a_file(show):
    text = show("notes.xyz", "Fork.Lift").stdout
    assert text.startswith("notes.xyz:1-2\n") and "crane.go:8 Fork.Lift" in text
