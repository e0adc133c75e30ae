import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from outline import OutlineError, librarian
from outline.research.results import Citation
from tests.research.github_server import COMMIT
from tests.support import git, make_repository, run_outline, write_files

URL = f"https://github.com/acme/http/blob/{COMMIT}/src/retry.py#L5-L7"


def test_the_declaration_ranks_above_its_uses(hub):
    research = librarian("Where is `compute_backoff` defined?", repos=["acme/http"])
    assert research.citations[0] == Citation("acme/http", "src/retry.py", 5, 7, URL, True)
    assert "No model was used" in research.answer and URL in research.answer
    assert (research.model, research.notes) == (None, ())
    assert hub.queries == ["compute_backoff repo:acme/http"]
    assert not Path(research.workspace, "repos/acme/http/src/cookies").exists()


def test_words_are_dropped_until_a_file_has_them_all(hub):
    research = librarian("how does the delay grow for each attempt, exponentially?", owners="acme")
    assert research.citations[0].url == URL
    assert len(hub.queries) <= 5


def test_a_quotation_is_searched_as_a_phrase(hub):
    research = librarian('who says "out of patience"?', owners="acme")
    assert hub.queries == ['"out of patience" user:acme']
    assert (research.citations[0].start, research.citations[0].end) == (9, 10)


def test_hits_outside_the_source_do_not_end_the_search(hub):
    hub.repos["acme/http"] |= {f"docs/{n}.md": "# Delay\n\nexponential" for n in range(5)}
    assert URL in librarian("exponential delay", owners="acme").answer


def test_a_file_that_declares_nothing_is_cited_by_its_line(hub):
    hub.repos["acme/queue"]["limits.txt"] = "Limits\nMAX_DEPTH is `9`\n"
    research = librarian("MAX_DEPTH")
    assert [(c.path, c.start, c.end) for c in research.citations] == [("limits.txt", 2, 2)]
    assert "`` MAX_DEPTH is `9` ``" in research.answer


def test_a_file_that_search_misses_is_found_by_its_name(hub):
    hub.overrides["search"] = 200, {"total_count": 0, "incomplete_results": False, "items": []}
    research = librarian("the jar of cookies", repos="https://github.com/acme/http.git")
    assert research.citations[0].path == "src/cookies/jar.py"


def test_no_scope_is_guessed(hub, tmp_path, monkeypatch):
    git(make_repository(tmp_path, {"a": ""}), "remote", "add", "origin", "git@github.localhost:a/b")
    monkeypatch.chdir(tmp_path)
    research = librarian("compute_backoff", max_search_results=4)
    assert hub.requests[0] == ("/search/code", {"q": "compute_backoff", "per_page": "4"})
    assert research.citations and git(tmp_path, "status", "--porcelain") == ""


def test_a_cache_inside_a_repository_that_ignores_it(hub, tmp_path, monkeypatch):
    make_repository(tmp_path, {".gitignore": "*\n"})
    monkeypatch.setenv("OUTLINE_HOME", str(tmp_path / "home"))
    assert librarian("compute_backoff", repos="acme/http").citations[0].url == URL


def test_a_fetched_ignore_file_hides_nothing(hub):
    hub.repos["acme/http"] |= {
        ".gitignore": "compute_backoff\n*\n",
        ".ignore": "compute_backoff\n*",
    }
    assert librarian("compute_backoff", repos="acme/http").citations[0].url == URL


def test_a_broken_plug_in_costs_only_its_files(hub, tmp_path, monkeypatch):
    write_files(tmp_path, {"toy/language.toml": "suffixes = ['.toy']\noops =\n"})
    monkeypatch.setenv("OUTLINE_GRAMMARS", str(tmp_path))
    hub.repos["acme/http"]["backoff.toy"] = "compute_backoff"
    assert librarian("compute_backoff", repos="acme/http").citations[0].url == URL


def test_gaps_are_noted_beside_the_answer(hub):
    hub.incomplete, hub.tree_limit, hub.searches_left = True, 3, 1
    hub.repos["acme/http"]["../../../../escape.py"] = "compute_backoff(attempt)"
    research = librarian("compute_backoff attempt", repos=["acme/http", "other/gone"])
    assert research.citations[0].url == URL
    notes = "\n".join(research.notes)
    for gap in (
        "incomplete",
        "truncated",
        "rate limit",
        "other/gone: not found",
        "not a safe path",
    ):
        assert gap in notes
    assert not list(Path(research.workspace).parent.parent.rglob("escape.py"))


def test_a_rate_limit_is_not_passed_off_as_nothing_found(hub):
    hub.searches_left = 1
    with pytest.raises(OutlineError, match="rate limit"):
        librarian("unheard words")


def test_thirty_repositories_take_one_search(hub):
    repos = ["acme/queue", *(f"somebody/a-long-name-{n}" for n in range(29))]
    assert librarian("DrainQueue", repos=repos).citations[0].path == "worker.go"
    assert len(hub.queries) == 1


def test_the_command(hub, private_home):
    done = run_outline("librarian", "compute_backoff", "--repo", "acme/http", "--json")
    found = json.loads(done.stdout)
    assert (done.returncode, done.stderr) == (0, "")
    assert list(found) == ["answer", "citations", "workspace", "subagentSelection", "notes"]
    assert list(found["citations"][0]) == ["repo", "path", "start", "end", "url", "verified"]
    assert found["subagentSelection"]["reason"].startswith("no model was used")
    assert os.listdir(found["workspace"]) == ["repos"]
    assert not list(private_home.rglob("*.sqlite"))

    done = run_outline("librarian", "compute_backoff", "--max-bytes", 600)
    assert len(done.stdout.encode()) <= 600 and "left out" in done.stdout

    done = run_outline("librarian", "nowhere_at_all")
    assert done.returncode == 1 and "found nothing" in done.stdout


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"query": " "}, "empty"),
        ({"query": "what is it?"}, "no word to search for"),
        ({"query": "x" * 20_001}, "longer than"),
        ({"repos": ["flask"]}, "OWNER/REPO"),
        ({"repos": [""]}, "OWNER/REPO"),
        ({"repos": ["a/b user:c"]}, "OWNER/REPO"),
        ({"owners": ["a/b"]}, "not an owner"),
        ({"repos": [f"a/r{n}" for n in range(30)], "owners": ["b"]}, "at most 30"),
        ({"max_search_results": 0}, "from 1 to 100"),
        ({"max_search_results": 101}, "from 1 to 100"),
        ({"fallback_model": "gpt"}, "provider/model"),
    ],
)
def test_bad_input_is_refused_before_any_request(hub, options, message):
    with pytest.raises(OutlineError, match=message):
        librarian(**{"query": "retry"} | options)
    assert hub.requests == []


@pytest.mark.parametrize(
    ("words", "unwanted"),
    [(["librarian", "DrainQueue"], "pydantic_ai"), (["scout", "drain"], "outline.research")],
)
def test_nothing_is_loaded_that_is_not_needed(hub, tmp_path, words, unwanted):
    program = "import sys, outline.cli.main as m; m.main(); print(sorted(sys.modules))"
    make_repository(tmp_path, {"a.py": "def drain(): pass\n"})
    done = subprocess.run(
        [sys.executable, "-c", program, *words], cwd=tmp_path, capture_output=True
    )
    assert b"outline.ranking" in done.stdout and unwanted.encode() not in done.stdout
