import json
import re
import threading
from dataclasses import asdict

import pytest

from outline import OutlineError, Repo, scout_with_model
from outline.research import scout
from outline.research.results import ResearchCancelled
from tests.research.model_server import Refusal, call, offered
from tests.scout.shop import SHOP
from tests.support import make_repository, run_outline, write_files

TASK = "Delivery estimates ignore the carrier's holidays"
MODEL = "openai-chat/m"


@pytest.fixture
def repo(tmp_path):
    with Repo(make_repository(tmp_path / "shop", SHOP | {".gitignore": ".env\n"})) as opened:
        yield opened


def map_of(repo, lines=(1, 3), count=1, **changes):
    target = {
        "path": "shop/shipping.py", "lines": lines, "symbols": ["estimate_delivery"],
        "kind": "implementation", "role": "owner", "reason": "The model saw it count the days.",
    }  # fmt: skip
    return json.dumps(
        {
            "schema_version": "code-scout.v1",
            "status": "ready",
            "repository_state": asdict(repo.fingerprint()),
            "task_summary": "Count holidays.",
            "primary_signal": "A holiday adds a day.",
            "targets": [target, *(target | {"lines": [n, n]} for n in range(1, count))],
            "flow": [],
            "open_questions": [],
        }
        | changes
    )


def assert_local(repo, evidence, cause):
    assert evidence.to_json() == repo.scout(TASK).to_json()
    assert "the local scout's map" in evidence.notes[0] and cause in evidence.notes[0]


def test_a_valid_map_is_returned_as_it_is(models, repo):
    models.script("m", map_of(repo))
    evidence = scout_with_model(repo, TASK, model=MODEL, signal="A holiday adds a day.")
    assert evidence.to_json() == json.loads(map_of(repo)) and evidence.notes == ()
    (prompt,) = models.said("user")
    assert TASK in prompt and "A holiday adds a day." in prompt and "Guidance: AGENTS.md" in prompt
    assert "shipping" not in json.dumps(models.requests)
    tools = ["outline", "show", "fd", "rg", "symbol", "search", "code_scout"]
    assert offered(models.requests[0]) == tools


def test_the_tools_see_the_whole_repository_from_any_directory(models, repo, monkeypatch):
    monkeypatch.chdir(f"{repo.root}/tests")
    calls = [
        call("code_scout", task=TASK),
        call("search", query="estimate delivery"),
        call("fd", pattern="shipping"),
        call("symbol", name="estimate_delivery"),
        call("symbol", name="transit_days", refs=True),
        call("rg", pattern="fragile"),
        call("outline", path="shop/shipping.py"),
        call("show", targets="shop/shipping.py:print_label"),
    ]
    models.script("m", calls, map_of(repo))
    with Repo() as around:
        assert scout_with_model(around, TASK, model=MODEL).notes == ()
    draft, *results = models.said("tool")
    assert json.loads(draft) == repo.scout(TASK).to_json()
    assert len(results) == 7 and all(re.search("(?m)^shop/shipping.py", text) for text in results)


@pytest.mark.parametrize(
    "path", ["../x.py", "~/x.py", "@../x.py", "link.py", "up/x.py", "up/", ".env", ".git/HEAD"]
)
def test_the_tools_read_nothing_outside_the_file_set(models, repo, tmp_path, monkeypatch, path):
    monkeypatch.setenv("HOME", str(tmp_path))
    write_files(tmp_path, {"x.py": "def password(): pass", "shop/.env": "password=1"})
    (tmp_path / "shop/link.py").symlink_to("../x.py")
    (tmp_path / "shop/up").symlink_to(tmp_path)
    refused = [call(tool, pattern=".", path=path) for tool in ("rg", "fd")]
    refused += [
        call("outline", path=path),
        call("show", targets=f"{path}:1"),
    ]
    models.script("m", [*refused, call("rg", pattern="passw")], map_of(repo))
    scout_with_model(repo, TASK, model=MODEL)
    *refusals, everywhere = models.said("tool")
    assert len(refusals) == 4 and all("outside" in r or "ignored" in r for r in refusals)
    assert everywhere.startswith("no matches")


def test_no_parameter_of_the_table_widens_what_the_agent_reads(models, repo, tmp_path):
    secret = "def password(): pass\n"
    write_files(tmp_path, {"shop/keys/.gitignore": "*.py\n", "shop/keys/a.py": secret})
    calls = [
        call("rg", pattern="def pass", hidden=True),
        call("rg", pattern="def pass", repo="all"),
        call("rg", pattern="def pass", glob="keys/a.py"),
        call("symbol", name="keys/a.py:password"),
        call("outline", path="keys"),
    ]
    models.script("m", calls, map_of(repo))
    scout_with_model(repo, TASK, model=MODEL)
    told = models.said("tool")
    assert len(told) == 5 and not any("def password" in text for text in told)
    assert all("has no parameter" in text for text in told[:2])


@pytest.mark.parametrize(
    ("changes", "defect"),
    [
        ({"lines": [7, 7]}, '"estimate_delivery" is not in or next to lines 7-7'),
        ({"count": 3}, "at most 2"),
        ({"repository_state": {"head": "unborn", "worktree_sha256": "0" * 64}}, "stale"),
    ],
)
def test_an_invalid_map_gets_one_correction(models, repo, changes, defect):
    models.script("m", map_of(repo, **changes), call("fd"), map_of(repo))
    assert scout_with_model(repo, TASK, model=MODEL, limit=2).notes == ()
    _, listed = models.said("user")[1].splitlines()
    assert defect in listed and len(models.said("tool")) == 1


def test_a_second_failure(models, repo):
    models.script("m", f"```json\n{map_of(repo)}\n```")
    assert_local(repo, scout_with_model(repo, TASK, model=MODEL), "invalid after one correction")
    assert len(models.requests) == 2


def test_turns_are_bounded_in_the_correction_too(models, repo):
    models.script("m", lambda request: "{}" if request["tool_choice"] == "none" else call("fd"))
    assert_local(repo, scout_with_model(repo, TASK, model=MODEL), "invalid")
    pattern = [True] * 19 + [False] + [True] * 3 + [False]
    assert [request["tool_choice"] != "none" for request in models.requests] == pattern


def test_a_changing_worktree(models, repo):
    def edit_then_answer(_):
        write_files(repo.root, {"new.txt": "x"})
        return map_of(repo)

    models.script("m", edit_then_answer)
    assert_local(repo, scout_with_model(repo, TASK, model=MODEL), "the worktree changed")
    assert len(models.requests) == 1


def test_a_timeout(models, repo, monkeypatch):
    monkeypatch.setattr(scout, "_SECONDS", 0.2)
    models.script("m", models.stall)
    assert_local(repo, scout_with_model(repo, TASK, model=MODEL), "timed out")


def test_no_other_model_is_asked(models, repo, monkeypatch):
    monkeypatch.setenv("OUTLINE_MODELS", "openai-chat/other:low")
    models.script("m", Refusal(404))
    assert_local(repo, scout_with_model(repo, TASK, model="anthropic/a"), "no credentials")
    assert_local(repo, scout_with_model(repo, TASK, model=MODEL), "HTTP 404")
    assert models.models_asked == ["m"]


def test_an_abort_returns_no_map(models, repo):
    cancel = threading.Event()
    models.script("m", lambda request: cancel.set() or models.stall(request))
    with pytest.raises(ResearchCancelled):
        scout_with_model(repo, TASK, model=MODEL, cancel=cancel)


@pytest.mark.parametrize("options", [{"task": " "}, {"model": "m"}, {"limit": 17}])
def test_bad_input_costs_no_request(models, repo, options):
    with pytest.raises(OutlineError):
        scout_with_model(repo, **{"task": TASK, "model": MODEL} | options)
    assert models.requests == []


def test_the_command(models, repo):
    models.script("m", map_of(repo))
    done = run_outline("scout", TASK, "--model", MODEL, "--json", cwd=repo.root)
    assert (json.loads(done.stdout), done.stderr) == (json.loads(map_of(repo)), "")
    done = run_outline("scout", TASK, "--model", "nobody/m", "--json", cwd=repo.root)
    assert json.loads(done.stdout) == repo.scout(TASK).to_json()
    assert "nobody/m is unavailable" in done.stderr and done.stderr.count("\n") == 1
