import pytest

from outline.research.citations import check_citations
from outline.research.downloads import Fetched, new_workspace
from outline.research.scope import RepositoryScope
from tests.research.samples import RETRY

FILE = "repos/acme/http/src/retry.py"
RETRY_5_7 = [("acme/http", "src/retry.py", 5, 7, True)]


@pytest.fixture
def check():
    files = {
        ("acme/http", "src/retry.py"): RETRY.replace("\n", "\r\n").encode("utf-16"),
        ("acme/http", "app/[id]/my page.tsx"): b"a\nb\n",
        ("acme/http", "util.py"): b"a\n",
        ("acme/queue", "util.py"): b"a\n",
        ("acme/http", "logo.png"): bytes(100),
    }
    with new_workspace() as workspace:
        for (repo, path), data in files.items():
            workspace.store(Fetched(repo, path, "url"), data)

    def checked(answer):
        citations, notes = check_citations(
            answer.replace("ROOT", workspace.root), workspace, RepositoryScope()
        )
        assert len(notes) == sum(not each.verified for each in citations)
        return [(each.repo, each.path, each.start, each.end, each.verified) for each in citations]

    return checked


@pytest.mark.parametrize(
    "answer",
    [
        f"- `{FILE}:5-7`, the delay",
        f"See {FILE}:5-7. Again, **{FILE}:5–7**.",
        f"ROOT/{FILE}:L5-L7",
        f"./{FILE}#L5-L7",
        f"`{FILE}` (lines 5-7)",
        f"`{FILE}:5-7`, 2 of them",
        f"{FILE}:5 - 7",
        f"`{FILE}` L5-L7",
        f"**`{FILE}`** (Lines 5–7)",
        f"`{FILE}`: lines 5 to 7",
        f"*{FILE}:5-7*",
        f"_{FILE}:5-7_",
        f"See __{FILE}:5-7__.",
        f"_{FILE}_ (lines 5-7)",
        "_retry.py:5-7 has the delay_",
        "acme/http/src/retry.py:5-7",
        "ACME/http:src/retry.py:5-7",
        "(src/retry.py:5-7)",
        "retry.py:5-7",
        "[retry.py:5-7](https://github.com/acme/http/blob/main/src/retry.py#L5-L7)",
        "https://github.com/acme/http/blob/feature/x/src/retry.py#L5-L7",
        f"```python\n# {FILE}:5-7\n```\n```\nlog('other.py:3')\n```",
    ],
)
def test_the_ways_to_write_a_citation(check, answer):
    assert check(answer) == RETRY_5_7


def test_odd_names_and_several_ranges(check):
    path = "app/[id]/my page.tsx"
    expected = [("acme/http", path, 1, 1, True), ("acme/http", path, 2, 3, False)]
    assert check(f"`repos/acme/http/{path}:1, 2-3`") == expected


@pytest.mark.parametrize(
    ("answer", "place"),
    [
        (f"{FILE}:9-11", ("acme/http", "src/retry.py", 9, 11)),
        (f"{FILE}:7-5", ("acme/http", "src/retry.py", 7, 5)),
        (f"{FILE}:0", ("acme/http", "src/retry.py", 0, 0)),
        ("repos/acme/http/src/ghost.py:1-2", ("acme/http", "src/ghost.py", 1, 2)),
        ("`repos/acme/http/[x]/a b.py:1`", ("acme/http", "[x]/a b.py", 1, 1)),
        ("repos/other/clone/src/retry.py:5-7", ("other/clone", "src/retry.py", 5, 7)),
        ("acme/http/ghost.txt:4", ("acme/http", "ghost.txt", 4, 4)),
        ("repos/a/b/../../acme/http/util.py:1", ("a/b", "../../acme/http/util.py", 1, 1)),
        ("https://github.com/a/b/blob/main/c%20d.go#L3", ("a/b", "c d.go", 3, 3)),
        ("ghost.py:3", (None, "ghost.py", 3, 3)),
        ("_retry.py:5 calls __init__ and `type_`", (None, "_retry.py", 5, 5)),
        ("__init__.py:3 runs __main__ too", (None, "__init__.py", 3, 3)),
        ("___init__.py:3_", (None, "__init__.py", 3, 3)),
        ("util.py:1", (None, "util.py", 1, 1)),
        ("logo.png:1", ("acme/http", "logo.png", 1, 1)),
    ],
)
def test_what_the_files_do_not_bear_out(check, answer, place):
    assert check(answer) == [(*place, False)]


@pytest.mark.parametrize(
    ("quotation", "verified"),
    [
        ("return min(2**attempt, self.ceiling)", True),
        (
            "5: def compute_backoff(...):\n    ...\n7:   return min(2 ** attempt, self.ceiling)",
            True,
        ),
        ("return min(2**attempt, self.ceiling)  # capped", True),
        ("return random.uniform(0, attempt)", False),
        ('raise TimeoutError("out of patience")', False),
    ],
)
def test_a_quotation_must_be_in_the_cited_lines(check, quotation, verified):
    answer = f"- {FILE}:5-7\n\nEvidence, {FILE}:5-7:\n\n```python\n{quotation}\n```\n"
    assert check(answer) == [("acme/http", "src/retry.py", 5, 7, verified)]


def test_each_captioned_part_of_a_fence_is_checked(check):
    answer = f"```\n# {FILE}:4\nclass RetryPolicy:\n# {FILE}:5\ndef invented():\n```"
    assert [verified for *_, verified in check(answer)] == [True, False]


def test_other_colons_are_no_citations(check):
    assert check("localhost:8080 at 12:30, python:3.11, http://example.invalid/a.py:80, a/b") == []
