import json
import os

import jsonschema
import pytest

from outline.errors import OutlineError
from outline.render.scout import render_evidence
from outline.repo import Repo
from outline.scout.shape import schema
from tests.scout.shop import SHOP
from tests.support import git, make_repository, run_outline, write_files

ISSUE = """\
An expired coupon crashes the order

The customer should see a friendly message.

Traceback (most recent call last):
  File "/srv/app/shop/checkout.py", line 6, in place_order
    return Coupon(code).apply(total)
  File "/srv/app/shop/pricing.py", line 109, in apply
ValueError: this coupon is past its last valid day
"""


@pytest.fixture
def repo(tmp_path):
    with Repo(make_repository(tmp_path, SHOP)) as repo:
        yield repo


def scout(repo, task, **options):
    """Every map obeys the contract."""
    evidence = repo.scout(task, **options)
    jsonschema.validate(evidence.to_json(), schema())
    assert repo.verify(evidence) == ()
    return evidence


def cited(evidence, kind):
    return [(target.path, *target.symbols) for target in evidence.targets if target.kind == kind]


def test_a_pasted_issue(repo):
    evidence = scout(repo, ISSUE)
    owner = evidence.targets[0]
    assert (owner.path, owner.lines, owner.symbols) == (
        "shop/pricing.py",
        (7, 10),
        ("Coupon.apply",),
    )
    assert "pricing.py:109" in owner.reason
    assert "this coupon is past its last valid day" in owner.reason
    assert ("shop/rules.py", "Rule.apply") in cited(evidence, "coupled")
    assert cited(evidence, "test") == [("tests/test_pricing.py", "test_expired_coupon_is_refused")]
    assert cited(evidence, "constraint") == [("AGENTS.md", "Money")]
    edges = [(edge.from_, edge.relation, edge.to) for edge in evidence.flow]
    assert ("shop/checkout.py:place_order", "calls", "shop/pricing.py:Coupon.apply") in edges
    assert evidence.task_summary == "An expired coupon crashes the order."
    assert evidence.primary_signal == "The customer should see a friendly message."


@pytest.mark.parametrize("limit", [2, 3, 5, 8])
def test_a_limit_is_filled_with_own_code_only(repo, limit):
    targets = scout(repo, ISSUE, limit=limit).targets
    assert len({(target.path, target.lines) for target in targets}) == len(targets) == limit
    assert not [each for each in targets if "vendor" in each.path or "pb2" in each.path]


def test_no_unrelated_test_pads_a_map(repo):
    write_files(repo.root, {"tests/shipping.py": "BUILD = 'estimate_delivery'\n"})
    evidence = scout(repo, "Delivery estimates are too low for a fragile parcel", limit=16)
    assert cited(evidence, "implementation")[0] == ("shop/shipping.py", "estimate_delivery")
    assert cited(evidence, "test") == []


@pytest.mark.parametrize("task", ["fix the bug", "It doesn't work, make it faster!", "???"])
def test_a_vague_task_gets_a_question(repo, task):
    evidence = scout(repo, task, limit=16)
    assert (evidence.status, evidence.targets) == ("needs_clarification", ())
    assert evidence.open_questions[0].endswith("?")


def test_a_task_about_something_else_is_not_found(repo):
    evidence = scout(repo, "The Bluetooth driver drops audio packets for a customer after suspend")
    assert (evidence.status, evidence.targets) == ("not_found", ())
    assert "Bluetooth" in evidence.open_questions[0]


def test_the_signal(repo):
    given = scout(repo, ISSUE, signal="The order passes.\nNo mail is sent.")
    assert given.primary_signal == "The order passes; No mail is sent."
    shown = scout(repo, ISSUE.replace("should see", "sees"))
    assert "`ValueError: this coupon is past its last valid day`" in shown.primary_signal


@pytest.mark.parametrize(
    ("files", "owner", "test"),
    [
        (
            {
                "src/retry.ts": "export function nextDelay(n: number) {\n  return 2 ** n\n}\n",
                "src/retry.test.ts": "import { nextDelay } from './retry'\n"
                "describe('retry', () => {\n"
                "  it('doubles the delay', () => { nextDelay(1) })\n})\n",
            },
            ("src/retry.ts", "nextDelay"),
            ("src/retry.test.ts", "doubles the delay"),
        ),
        (
            {
                "net/retry.go": "package net\n\nfunc (r *Retry) NextDelay() int {\n\treturn 2\n}\n",
                "net/retry_test.go": "package net\n\nfunc TestDoubling(t *testing.T) {\n"
                "\tnew(Retry).NextDelay()\n}\n",
            },
            ("net/retry.go", "Retry.NextDelay"),
            ("net/retry_test.go", "TestDoubling"),
        ),
        (
            {
                "src/retry.rs": "pub fn next_delay(n: u32) -> u32 {\n    1 << n\n}\n\n"
                "#[cfg(test)]\nmod tests {\n"
                "    #[test]\n    fn doubles() {\n        super::next_delay(1);\n    }\n}\n"
            },
            ("src/retry.rs", "next_delay"),
            ("src/retry.rs", "tests.doubles"),
        ),
        (
            {
                "src/main/java/Retry.java": "class Retry {\n"
                "  int nextDelay() {\n    return 2;\n  }\n}\n",
                "src/test/java/RetryTest.java": "class RetryTest {\n  void setUp() {}\n"
                "  @Test void doubles() { new Retry().nextDelay(); }\n}\n",
            },
            ("src/main/java/Retry.java", "Retry.nextDelay"),
            ("src/test/java/RetryTest.java", "RetryTest.doubles"),
        ),
    ],
)
def test_other_languages_outside_git(tmp_path, files, owner, test):
    with Repo(write_files(tmp_path, SHOP | files)) as repo:
        evidence = scout(repo, "Cap the next delay of a retry at one minute")
    assert (cited(evidence, "implementation")[0], cited(evidence, "test")) == (owner, [test])


def test_a_setting_that_the_task_names_is_a_constraint(repo):
    write_files(repo.root, {"shop.toml": "[post]\ncolour = 1\ntransit-days = 3\n"})
    evidence = scout(repo, "Delivery estimates ignore the transit days of a carrier")
    assert ("shop.toml", "post.transit-days") in cited(evidence, "constraint")


def test_history_tells_twins_apart(tmp_path):
    twin = "def flush_queue(queue):\n    queue.clear()\n"
    root = make_repository(tmp_path, {"one.py": twin, "two.py": twin + "\n"})
    write_files(root, {"two.py": twin})
    git(root, "commit", "--all", "--message=Flush the queue sooner")
    with Repo(root) as repo:
        assert scout(repo, "flush_queue loses items").targets[0].path == "two.py"


def test_an_edit_is_seen_at_once(repo):
    scout(repo, ISSUE)
    write_files(repo.root, {"shop/pricing.py": "\n\n" + SHOP["shop/pricing.py"]})
    assert scout(repo, ISSUE).targets[0].lines == (9, 12)


@pytest.mark.parametrize(("task", "limit"), [(" \n", None), ("x" * 200_001, None), (ISSUE, 17)])
def test_bad_input_is_refused(repo, task, limit):
    with pytest.raises(OutlineError):
        repo.scout(task, limit=limit)


@pytest.mark.parametrize("budget", [60, 300, 700])
def test_text_keeps_to_its_budget(repo, budget):
    text = render_evidence(repo.scout(ISSUE, limit=16), budget, root=repo.root)
    assert len(text.encode()) <= budget
    assert "--max-bytes" in text


def test_the_command_gives_the_same_map_every_time(repo):
    def run(seed):
        environment = os.environ | {"PYTHONHASHSEED": seed}
        options = {"cwd": repo.root, "stdin": ISSUE, "env": environment}
        return json.loads(run_outline("scout", "-", "--json", "--limit=16", **options).stdout)

    assert run("1") == run("2") == repo.scout(ISSUE, limit=16).to_json()
    done = run_outline("scout", "round_cents", "truncates", cwd=repo.root)
    assert (done.returncode, "  shop/pricing.py:13-14 round_cents (owner)" in done.stdout) == (
        0,
        True,
    )
    assert run_outline("scout", "fix it", cwd=repo.root).returncode == 1
