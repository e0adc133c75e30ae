"""What a map says, and leaves unsaid: its doubts, reasons, constraints and flow."""

import pytest

from outline.render.scout import render_evidence
from tests.scout.test_mapping import ISSUE, cited


def test_a_likely_owner_comes_with_no_question(map_of):
    evidence = map_of(ISSUE)
    assert (evidence.targets[0].role, evidence.open_questions) == ("owner", ())


def test_rivals_are_only_candidates_and_the_question_says_what_would_settle_it(map_of):
    code = "def refund_deposit(bottle):\n    return bottle.deposit\n"
    files = {f"shop/{name}.py": code for name in ("north", "south", "west")}
    evidence = map_of("The deposit of a bottle is refunded twice", files)
    assert {t.role for t in evidence.targets if t.kind == "implementation"} == {"candidate"}
    (question,) = evidence.open_questions
    assert "a stack trace" in question and all(path in question for path in files)


def test_a_reason_cites_no_single_letter_and_no_common_word(map_of):
    files = {"shop/tax.py": "def levy_customs(c):\n    adding = c.duty\n    return adding\n"}
    owner = map_of("Adding customs duty to `c` fails\n\nSee `levy_customs`.", files).targets[0]
    assert owner.reason == "The task names `levy_customs`; matches the task's words duty."


@pytest.mark.parametrize(
    ("text", "is_cited"),
    [("Send us a coupon for an expired order.", False), ("Never change pricing.py alone.", True)],
)
def test_a_guide_for_people_must_do_more_than_share_words(map_of, text, is_cited):
    evidence = map_of(ISSUE, {"CONTRIBUTING.md": f"# Helping\n\n## Notes\n\n{text}\n"})
    assert (("CONTRIBUTING.md", "Notes") in cited(evidence, "constraint")) == is_cited


def test_a_copy_of_a_guide_is_cited_once(map_of):
    guide = "# Guide\n\nBe brief.\n"
    evidence = map_of(ISSUE, {"AGENTS.md": guide, "CLAUDE.md": guide})
    assert len(cited(evidence, "constraint")) == 1


def test_the_text_leaves_out_flow_that_a_reason_states(map_of):
    evidence = map_of("round_cents truncates")
    assert "tests" in [edge.relation for edge in evidence.flow]
    text = render_evidence(evidence, root="/")
    assert "Exercises `round_cents`" in text and "tests round_cents" not in text
