import json

import pytest

from outline.errors import OutlineError
from outline.repo import Repo
from tests.scout.shop import SHOP
from tests.support import run_outline, write_files


@pytest.fixture
def repo(tmp_path):
    extra = {"geo.go": "package geo\n\nvar g = 1\n\ntype Place struct {\n\tZipCode string\n}\n"}
    with Repo(write_files(tmp_path, SHOP | extra)) as repo:
        yield repo


def found(repo, query, **options):
    return [f"{hit.path}:{hit.qualified}" for hit in repo.search(query, **options).results]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("Coupon", "shop/pricing.py:Coupon"),
        ("roundCents", "shop/pricing.py:round_cents"),
        ("Rule.apply", "shop/rules.py:Rule.apply"),
        ("Coupon::apply", "shop/pricing.py:Coupon.apply"),
        ("g", "geo.go:g"),
        ("ZipCode", "geo.go:Place.ZipCode"),
        ("how are deliveries estimated", "shop/shipping.py:estimate_delivery"),
        ("sending receipts", "shop/mail.py:send_receipt"),
        ('"print" AND (label* NEAR', "shop/shipping.py:print_label"),
        ("test_round_cents", "tests/test_pricing.py:test_round_cents"),
        ("releases", "AGENTS.md:Guide.Releases"),
    ],
)
def test_the_first_result(repo, query, first):
    assert found(repo, query)[0] == first


def test_source_comes_before_tests_and_vendored_code(repo):
    paths = [each.partition(":")[0] for each in found(repo, "expired coupon")]
    assert paths[0] == "shop/pricing.py"
    assert paths.index("tests/test_pricing.py") < paths.index("vendor/money/pricing.py")


def test_results_spread_across_files(repo):
    assert len({each.partition(":")[0] for each in found(repo, "apply total", limit=3)}) == 3


def test_a_file_that_owns_the_query_gets_further_rows(repo):
    code = "def mask_token(token): ...\n\n\ndef unmask_token(mask, token): ...\n"
    write_files(
        repo.root, {"shop/token.py": code, "shop/notes.py": "HINT = 'a long text, token'\n"}
    )
    assert found(repo, "token masking")[:2] == [
        "shop/token.py:mask_token",
        "shop/token.py:unmask_token",
    ]


def test_a_score_is_the_sum_of_its_parts(repo):
    answer = repo.search("coupon total", limit=2, explain=True)
    assert answer.truncated
    for hit in answer.results:
        assert hit.score == pytest.approx(sum(hit.parts.values()), abs=0.02)
    assert repo.search("coupon total").results[0].parts is None


@pytest.mark.parametrize(("query", "limit"), [(" ", 1), ("x" * 1001, 1), ("x", 0)])
def test_bad_input_is_refused(repo, query, limit):
    with pytest.raises(OutlineError):
        repo.search(query, limit=limit)


def test_the_command(repo):
    done = run_outline("search", "print", "label", "--explain", cwd=repo.root)
    assert done.stdout.startswith("shop/shipping.py:6-7 def print_label(parcel)\n  score ")
    answer = json.loads(run_outline("search", "print_label", "--json", cwd=repo.root).stdout)
    assert list(answer) == ["root", "results", "truncated", "notes"]
    assert (answer["results"][0]["start"], answer["results"][0]["kind"]) == (6, "function")
    assert run_outline("search", "bluetooth", cwd=repo.root).returncode == 1


def test_a_path_narrows_the_search(repo):
    assert found(repo, "round_cents", path="vendor") == ["vendor/money/pricing.py:round_cents"]


def test_an_explained_hit_can_be_kept_in_a_set(repo):
    assert len(set(repo.search("coupon", limit=2, explain=True).results)) == 2
