import json
from dataclasses import asdict

import jsonschema
import pytest

from outline.errors import OutlineError
from outline.repo import Repo
from outline.scout.contract import EvidenceMap
from outline.scout.fingerprint import fingerprint
from outline.scout.shape import schema
from tests.scout.shop import SHOP
from tests.support import make_repository, run_outline, write_files


@pytest.fixture
def root(tmp_path):
    extra = {
        ".gitignore": "out/\n",
        "out/a.py": "def apply(): pass\n",
        "run.log": "apply\n",
        "web/cart.test.ts": "describe('cart', () => {\n  it('adds tax', () => {})\n})\n",
    }
    write_files(tmp_path, {"secret.py": "def apply(): pass\n"})
    root = make_repository(tmp_path / "shop", SHOP | extra)
    (root / "link.py").symlink_to(tmp_path / "secret.py")
    return root


def verify(root, evidence, **options):
    with Repo(root) as repo:
        return repo.verify(evidence, **options)


def target(path, lines, symbol, kind="implementation"):
    fields = {"kind": kind, "role": "owner", "reason": "Raises the error."}
    return {"path": path, "lines": lines, "symbols": [symbol], **fields}


@pytest.fixture
def evidence(root):
    edge = {"from": "shop/checkout.py:place_order", "to": "shop/pricing.py:Coupon.apply"}
    return {
        "schema_version": "code-scout.v1",
        "status": "ready",
        "repository_state": asdict(fingerprint(str(root))),
        "task_summary": "Accept a coupon on its last day, e.g. Sunday.",
        "primary_signal": "The order is placed.",
        "targets": [
            target("shop/pricing.py", [7, 10], "Coupon.apply"),
            target("tests/test_pricing.py", [4, 5], "test_expired_coupon_is_refused", "test"),
        ],
        "flow": [{**edge, "relation": "calls"}],
        "open_questions": [],
    }


def test_a_valid_map_in_each_form(root, evidence):
    jsonschema.Draft202012Validator.check_schema(schema())
    jsonschema.validate(evidence, schema())
    assert EvidenceMap.from_json(evidence).to_json() == evidence
    for form in (evidence, json.dumps(evidence), EvidenceMap.from_json(evidence)):
        assert verify(root, form) == ()


@pytest.mark.parametrize(
    ("change", "defect"),
    [
        ({"extra": 1}, 'unknown field "extra"'),
        ({"schema_version": "code-scout.v2"}, "schema_version must be"),
        ({"status": "done"}, "status must be ready or"),
        ({"status": ["ready"]}, "status must be ready or"),
        ({"task_summary": " "}, "task_summary must be"),
        ({"flow": None}, "flow must be a JSON array"),
        ({"flow": [{"from": "a", "to": "shop/mail.py:order", "relation": "calls"}]}, "path:symbol"),
        ({"open_questions": ["Why?"] * 6}, "at most 5"),
        ({"status": "needs_clarification"}, "concrete question"),
        ({"targets": []}, "at least one implementation"),
        ({"repository_state": {"head": "ABC", "worktree_sha256": "0" * 64}}, "head must be"),
    ],
)
def test_the_schema_and_verify_reject_the_same_shapes(root, evidence, change, defect):
    (found,) = verify(root, evidence | change)
    assert defect in found
    assert not jsonschema.Draft202012Validator(schema()).is_valid(evidence | change)


@pytest.mark.parametrize(
    ("change", "defect"),
    [
        ({"path": "../secret.py"}, "no `..`"),
        ({"path": "/secret.py"}, "relative to the repository"),
        ({"path": "link.py"}, "out of the repository"),
        ({"path": "shop/gone.py"}, "does not exist"),
        ({"path": "shop"}, "not a file"),
        ({"path": "vendor/money/pricing.py"}, "vendored"),
        ({"path": "shop/coupon_pb2.py"}, "generated"),
        ({"path": "out/a.py"}, "ignored"),
        ({"path": "run.log"}, "a log"),
        ({"path": ".git/config"}, "artifact"),
        ({"lines": [0, 9]}, "1 or more"),
        ({"lines": [True, 9]}, "integer"),
        ({"lines": [10, 7]}, "after their end"),
        ({"lines": [7, 15]}, "has 14 lines"),
        ({"lines": [13, 14]}, "it is at 7-10"),
        ({"symbols": ["Voucher.apply"]}, "not in or next to"),
        ({"symbols": ["app"]}, "not in or next to"),
        ({"symbols": ["<file>"]}, "only for a constraint"),
        ({"symbols": []}, "at least 1"),
        ({"role": "Main Owner"}, "one lowercase word"),
    ],
)
def test_a_bad_target(root, evidence, change, defect):
    evidence["targets"][0] |= change
    (found,) = verify(root, evidence)
    assert found.startswith("targets[0]")
    assert defect in found


def test_titles_headings_and_neighbours_are_symbols(root, evidence):
    evidence["targets"] += [
        target("web/cart.test.ts", [2, 2], "adds tax", "test"),
        target("AGENTS.md", [7, 9], "Money", "constraint"),
        target("AGENTS.md", [1, 9], "<file>", "constraint"),
        target("shop/pricing.py", [14, 14], "round_cents"),
    ]
    assert verify(root, evidence) == ()
    evidence["targets"][2]["symbols"] = ["describe"]
    assert "cite the title" in verify(root, evidence)[0]


def test_a_test_is_required_only_where_a_related_one_exists(root, evidence):
    del evidence["targets"][1]
    (found,) = verify(root, evidence)
    assert "tests/test_pricing.py" in found
    evidence["targets"] = [target("shop/shipping.py", [1, 3], "estimate_delivery")]
    assert verify(root, evidence) == ()


@pytest.mark.parametrize(
    ("code", "is_required"),
    [
        ("def test_days():\n    guess(1, 2)\n", True),
        ("def days():\n    guess(1, 2)\n\ndef test_days():\n    days()\n", True),
        ("def test_days(other):\n    other.estimate_delivery('shipping')\n", False),
    ],
)
def test_a_use_counts_by_what_it_resolves_to(root, evidence, code, is_required):
    imports = "from shop.shipping import estimate_delivery as guess\n\n"
    write_files(root, {"tests/test_days.py": imports + code})
    evidence["repository_state"] = asdict(fingerprint(str(root)))
    evidence["targets"] = [target("shop/shipping.py", [1, 3], "estimate_delivery")]
    assert bool(verify(root, evidence)) == is_required


def test_all_defects_are_listed_at_once(root, evidence):
    evidence["task_summary"] = "Accept the coupon. Then mail a receipt."
    evidence["targets"] += [target("gone.py", [1, 1], "x"), evidence["targets"][0]]
    ranges = [[first, last] for first in range(1, 6) for last in (7, 8, 9)][:13]
    evidence["targets"] += [target("AGENTS.md", lines, "<file>", "constraint") for lines in ranges]
    evidence["flow"][0]["to"] = "shop/pricing.py:Voucher"
    write_files(root, {"new.py": ""})
    found = verify(root, evidence)
    words = ["at most 16", "single sentence", "repeats", "gone.py", "Voucher", "stale"]
    assert [word in defect for word, defect in zip(words, found, strict=True)] == [True] * 6


@pytest.mark.parametrize("text", ["", "```json\n{}\n```", "[" * 100_000, "[]", "null"])
def test_text_that_is_no_object_is_one_defect(root, text):
    assert len(verify(root, text)) == 1


def test_the_earlier_fingerprint(root, evidence):
    earlier = fingerprint(str(root))
    forms = (earlier, earlier.worktree_sha256, json.dumps(asdict(earlier)))
    assert [verify(root, evidence, before=form) for form in forms] == [()] * 3
    write_files(root, {"new.py": ""})
    evidence["repository_state"] = asdict(fingerprint(str(root)))
    for form in forms:
        assert "changed since" in verify(root, evidence, before=form)[0]
    with pytest.raises(OutlineError, match="outline fingerprint"):
        verify(root, evidence, before="yesterday")


def test_the_commands(root, evidence, tmp_path):
    state = run_outline("fingerprint", cwd=root).stdout
    assert json.loads(state) == evidence["repository_state"]
    write_files(tmp_path, {"map.json": json.dumps(evidence).encode("utf-16"), "before": state})
    done = run_outline("verify", "../map.json", "--before", "../before", cwd=root)
    assert (done.returncode, done.stdout) == (0, "valid\n")
    done = run_outline("verify", "-", cwd=root, stdin=json.dumps(evidence | {"flow": 1}))
    assert (done.returncode, done.stdout) == (1, "flow must be a JSON array, not 1\n")
    assert run_outline("verify", "missing.json", cwd=root).returncode == 2
    assert json.loads(run_outline("verify", "--schema").stdout) == schema()
