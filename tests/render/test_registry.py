import random
import re
from dataclasses import replace

import pytest

from outline.registry import Addition, Answers, ReferencePage, ReferenceRepo, Removal
from outline.render.registry import (
    render_addition,
    render_answers,
    render_context,
    render_page,
    render_removal,
)
from outline.render.text import fit
from outline.results import Results

REPOS = [ReferenceRepo(f"r{n}-id", f"é{n}", f"/c/r{n}", "v1", "t", "t") for n in range(60)]


def render_rows(found, max_bytes):
    return fit(found.results, max_bytes)


def answers_with(counts, notes=()):
    by_repo = (
        (repo, Results(repo.path, tuple(f"{repo.id} é {n}" for n in range(count)), notes=notes))
        for repo, count in zip(REPOS, counts, strict=False)
    )
    return Answers(tuple(by_repo), notes)


def test_answers_are_labelled_and_gaps_are_stated():
    assert render_answers(answers_with([1, 0, 2], ("odd",)), render_rows, max_bytes=0) == (
        "== é0 (--in r0-id)\nr0-id é 0\n"
        "== é2 (--in r2-id)\nr2-id é 0\nr2-id é 1\n"
        "note: odd\nnothing found in 1 reference: é1\nnote: r1-id: odd\n"
    )


def test_a_long_answer_crowds_out_no_other_and_the_budget_is_used():
    text = render_answers(answers_with([5000, 3, 5000]), render_rows, max_bytes=4000)
    assert text.count("r1-id é") == 3 and text.count("left out") == 2
    assert abs(text.count("r0-id é") - text.count("r2-id é")) <= 2
    assert 3950 < len(text.encode()) <= 4000


def test_repositories_that_do_not_fit_are_counted():
    text = render_answers(answers_with([500] * 60), render_rows, max_bytes=4000)
    shown = text.count("== ")
    assert shown > 1 and f"[also in {60 - shown} more; use --in ID: r{shown}-id (500)," in text


def test_a_cut_page_continues_after_its_last_row():
    text = render_page(ReferencePage(tuple(REPOS[20:40]), 60, "abc", 20, 40), max_bytes=200)
    *rows, last = text.splitlines()
    assert 0 < len(rows) < 20
    assert last.endswith(f"--offset {20 + len(rows)} --revision abc]")


def test_context():
    assert render_context([], max_bytes=0) == render_context([], compact=True, max_bytes=0) == ""
    full, compact = (render_context(REPOS, compact=c, max_bytes=0) for c in (False, True))
    assert "- é59: /c/r59\n" in full and "read-only" in full and "v1" not in full
    assert compact.startswith("60 ") and "repo list" in compact and "/c/" not in compact
    cut = render_context(REPOS, max_bytes=600)
    assert f"[{60 - cut.count('- é')} more;" in cut


def renderings(repos, answers, max_bytes):
    yield render_answers(answers, render_rows, max_bytes=max_bytes)
    yield render_page(ReferencePage(tuple(repos), 99, "abc", 0, len(repos)), max_bytes=max_bytes)
    yield render_context(repos, max_bytes=max_bytes)
    yield render_context(repos, compact=True, max_bytes=max_bytes)
    yield render_addition(Addition(repos[0], "cloned", ("a note",)), max_bytes=max_bytes)
    yield render_removal(Removal(repos[0], False), max_bytes=max_bytes)


def test_every_budget_is_kept():
    rng = random.Random(5)
    for _ in range(400):
        counts = rng.choices([0, 1, 5, 200], k=rng.choice([1, 2, 5, 40]))
        answers = answers_with(counts, rng.choice([(), ("a note " * 20,)]))
        max_bytes = rng.randint(1, rng.choice([100, 1000, 10_000]))
        for text in renderings(REPOS[: len(counts)], answers, max_bytes):
            assert len(text.encode()) <= max_bytes
            assert text.endswith("\n") or max_bytes < 6


@pytest.mark.parametrize("field", range(4))
def test_no_field_forges_a_row(field):
    fields = ["id", "name", "/path", "branch", "t", "t"]
    fields[field] += "\nforged\x1b[2J"
    repo = ReferenceRepo(*fields)
    answers = Answers(((repo, Results("/", ("row",))), (repo, Results("/", (), notes=("n",)))))
    for text in renderings([repo], answers, 0):
        assert "\nforged" not in text and "\x1b" not in text


def test_context_gives_the_id_where_the_name_would_not_do():
    names = ["shop", "shop", "all", "alone"]
    repos = [replace(repo, name=name) for repo, name in zip(REPOS, names, strict=False)]
    assert render_context(repos, max_bytes=0).splitlines()[2:] == [
        "- shop: /c/r0 (--in r0-id)",
        "- shop: /c/r1 (--in r1-id)",
        "- all: /c/r2 (--in r2-id)",
        "- alone: /c/r3",
    ]


def test_no_id_is_cut_in_half():
    for max_bytes in range(300, 2000, 37):
        text = render_answers(answers_with([500] * 60), render_rows, max_bytes=max_bytes)
        assert re.search(r"\[also in \d+ more; use --in ID(: (r\d+-id \(500\), )+…)?\]", text)


def test_a_note_that_references_share_is_given_once():
    notes = [("no match", "a gap"), ("no match",), ("no match", "a gap")]
    found = (Results("/c", (), notes=each) for each in notes)
    answers = Answers(tuple(zip(REPOS, found, strict=False)))
    assert render_answers(answers, render_rows, max_bytes=0).splitlines()[1:] == [
        "note: each of them: no match",
        "note: r0-id, r2-id: a gap",
    ]
