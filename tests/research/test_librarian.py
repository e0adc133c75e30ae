import asyncio
import json
import signal
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from outline import OutlineError, librarian
from outline.research.answer_text import render_research
from outline.research.results import ResearchCancelled
from outline.tools import Toolbox
from tests.research.model_server import call, offered
from tests.support import OUTLINE, run_outline

FILE = "repos/acme/http/src/retry.py"
FETCH = call("fetch_file", repo="acme/http", path="src/retry.py")
ANSWER = f"## Summary\n\nIt doubles.  \n\n## Locations\n- `{FILE}:5-7`\n- `{FILE}:70-90`\n"

ask = partial(
    librarian, "How long is the delay?", repos="acme/http", fallback_model="openai-chat/m"
)


def results_of(models, *calls):
    """What the model is told when it makes these calls in one turn."""
    models.script("m", list(calls), "Done.")
    ask()
    return models.said("tool")


@pytest.mark.parametrize("provider", ["openai-chat", "openai", "anthropic"])
def test_a_run_through_each_client(hub, models, monkeypatch, provider):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy-anthropic-key")
    search, show = (
        call("search_code", query="delay"),
        call("show", targets=f"{FILE}:compute_backoff"),
    )
    models.script("m", search, FETCH, show, ANSWER)
    steps = []
    research = ask(fallback_model=f"{provider}/m", progress=steps.append)
    assert research.answer == ANSWER
    assert [(c.start, c.verified) for c in research.citations] == [(5, True), (70, False)]
    tools = ["search_code", "list_tree", "fetch_file", "outline", "show", "rg"]
    assert offered(models.requests[0]) == tools
    assert f"{FILE}:5-7 RetryPolicy.compute_backoff" in json.dumps(models.requests[-1])
    assert steps[1:] == [
        "turn 1 of 10", "searching for delay", "turn 2 of 10", "fetching acme/http/src/retry.py",
        "turn 3 of 10", "turn 4 of 10",
    ]  # fmt: skip


def test_the_command_prints_the_answer_then_its_checks(hub, models, monkeypatch):
    monkeypatch.setenv("OUTLINE_MODELS", "openai-chat/m:low")
    monkeypatch.delenv("PYTEST_CURRENT_TEST")
    monkeypatch.delenv("PYTEST_VERSION")
    models.script("m", FETCH, ANSWER)
    done = run_outline("librarian", "How long?", "--repo", "acme/http")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith(ANSWER)
    assert "not verified: acme/http/src/retry.py:70-90: the file has lines 1-10" in done.stdout
    assert "1 of 2 citations verified\nmodel: openai-chat/m:low from OUTLINE_MODELS" in done.stdout


def test_the_text_is_bounded_and_cannot_drive_a_terminal(models):
    models.script("m", "\x1b[2Jwiped\n" + "a line\n" * 500)
    research = ask()
    assert research.answer.startswith("\x1b") and "\x1b" not in render_research(research, 0)
    for budget in (1, 60, 300, 1000):
        assert len(render_research(research, budget).encode()) <= budget


def test_a_query_that_is_not_utf_8(models):
    models.script("m", "Done.")
    assert librarian("caf\udce9", fallback_model="openai-chat/m").answer == "Done."


def test_the_tools(hub, models):
    hub.repos["acme/http"] |= {".ignore": "*\n", "long.py": "def f():\n" + "    pass\n" * 999}
    search, tree, short, long, _, outline, grep = results_of(
        models,
        call("search_code", query="delay"),
        call("list_tree", repo="acme/http", path="src/"),
        FETCH,
        call("fetch_file", repo="acme/http", path="long.py"),
        call("fetch_file", repo="acme/http", path=".ignore"),
        call("outline", path=FILE),
        call("rg", pattern="patience"),
    )
    assert search.startswith('1 of 1 matching file\nacme/http src/retry.py\n  """The delay')
    assert tree == "src/cookies/jar.py\nsrc/retry.py\nsrc/session.py\n"
    assert "\n4: class RetryPolicy:\n" in short
    assert long.endswith("long.py (python, 1000 lines)\n1-1000 def f()\n")
    assert outline.startswith(f"{FILE} (python, 10 lines)\n4-10 class RetryPolicy\n")
    assert grep.startswith(f"{FILE}\n  9-10 RetryPolicy.give_up\n    10: raise")


def test_paths_start_at_the_workspace_when_a_toolbox_calls(hub, models, tmp_path):
    reads = [call("outline", path=FILE), call("rg", pattern="patience")]
    models.script("m", FETCH, [*reads, call("show", targets=f"{FILE}:5")], "Done.")
    with Toolbox(tmp_path) as toolbox:
        toolbox.call("librarian", {"query": "How long?"}, fallback_model="openai-chat/m")
    assert [said[: len(FILE)] for said in models.said("tool")[1:]] == [FILE] * 3


def test_a_large_tree_is_folded(hub, models):
    hub.repos["acme/http"] |= {f"big/part{n % 9}/file{n}.py": "" for n in range(900)}
    whole, some = results_of(
        models,
        call("list_tree", repo="acme/http"),
        call("list_tree", repo="acme/http", contains="FILE899"),
    )
    assert "big/part0/ (100 files)\n" in whole and "src/retry.py\n" in whole
    assert some == "big/part8/file899.py\n"


def test_a_file_over_1_mb_can_be_read_and_cited(hub, models):
    hub.repos["acme/http"]["big.txt"] = "some filler\n" * 300_000 + "needle\n"
    fetch = call("fetch_file", repo="acme/http", path="big.txt")
    models.script("m", fetch, call("rg", pattern="needle"), "repos/acme/http/big.txt:300001")
    assert ask().citations[0].verified
    assert "300001: needle" in models.said("tool")[1]


def test_the_tools_stay_in_the_workspace(hub, models, private_home):
    secret = private_home.parent / "secret.py"
    secret.write_text("def hidden_name(): pass\n")
    paths = [str(secret), f"@{secret}", "~/secret.py", "repos/../../../../../secret.py"]
    calls = [call("show", targets=f"{path}:1") for path in paths]
    calls += [call("outline", path=path) for path in paths]
    calls += [call("rg", pattern="def", path=path) for path in paths]
    results = results_of(models, *calls)
    assert len(results) == 12 and all("outside" in result for result in results)
    assert "hidden_name" not in json.dumps(models.requests)


def test_a_failed_call_is_told_to_the_model_and_to_the_user(hub, models):
    calls = [
        call("fetch_file", repo="acme/http", path="../../x"),
        call("fetch_file", repo="acme/http", path="none.py"),
        call("list_tree", repo="other/clone"),
        call("show", targets=f"{FILE}:1"),
        call("bash", command="true"),
        call("rg", pattern=3),
    ]
    models.script("m", calls, calls, "Done.")
    research = ask()
    told = "\n".join(models.said("tool"))
    for cause in (
        "not a safe path",
        "HTTP 404",
        "outside the scope",
        "not fetched",
        "Unknown tool",
    ):
        assert cause in told
    assert len(research.notes) == 2 and "HTTP 404" in research.notes[1]


def test_no_login_ends_the_run_and_is_not_the_models_fault(hub, models, monkeypatch, private_home):
    monkeypatch.delenv("GH_TOKEN")
    models.script("m", FETCH)
    with pytest.raises(OutlineError, match=r"^gh is not logged in"):
        ask()
    assert len(models.requests) == 1 and not (private_home / "cache/cooldowns").exists()


@pytest.mark.parametrize(
    ("provider", "name", "none"),
    [("openai-chat", "m", "none"), ("anthropic", "claude-opus-5-5", {"type": "none"})],
)
def test_the_tenth_turn_forbids_calls_and_changes_nothing_else(
    hub, models, monkeypatch, provider, name, none
):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy-anthropic-key")
    monkeypatch.setenv("OUTLINE_MODELS", f"{provider}/{name}:max")
    models.script(name, lambda request: "At last." if request["tool_choice"] == none else FETCH)
    assert librarian("why?", repos=["acme/shop"]).answer == "At last."
    assert ["This is your last turn" in str(r) for r in models.requests] == [False] * 9 + [True]
    before, last = models.requests[-2:]
    assert (last["tools"], last.get("system")) == (before["tools"], before.get("system"))
    assert last["messages"][: len(before["messages"])] == before["messages"]
    assert provider != "anthropic" or last["output_config"]["effort"] == "max"


def test_a_model_that_never_stops_calling_tools(hub, models):
    models.script("m", [FETCH] * 13)
    with pytest.raises(OutlineError, match="no answer within 10 turns"):
        ask()
    assert len(models.requests) == 10
    assert sum("at most 12 calls" in result for result in models.said("tool")) == 9


def test_an_abort_tries_no_other_model_and_leaves_nothing(models, monkeypatch, private_home):
    monkeypatch.setenv("OUTLINE_MODELS", "openai-chat/slow:low")
    cancel = threading.Event()
    models.script("slow", lambda request: cancel.set() or models.stall(request))
    with pytest.raises(ResearchCancelled):
        ask(cancel=cancel)
    assert models.models_asked == ["slow"]
    assert [path.name for path in (private_home / "cache").rglob("*")] == ["librarian"]


def test_an_abort_ends_a_waiting_gh(hub, models):
    cancel, answer = threading.Event(), hub.answer
    hub.answer = lambda *request: (cancel.set() or models.stall(request)) and answer(*request)
    models.script("m", FETCH)
    with pytest.raises(ResearchCancelled):
        ask(cancel=cancel)
    assert hub.requests == []


def test_ctrl_c(models, monkeypatch, private_home):
    monkeypatch.setenv("OUTLINE_MODELS", "openai-chat/slow:low,openai-chat/m:low")
    asked = threading.Event()
    models.script("slow", lambda request: asked.set() or models.stall(request))
    command = [*OUTLINE, "librarian", "why"]
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A background job ignores it.
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=heed) as child:
        assert asked.wait(120)
        child.send_signal(signal.SIGINT)
        assert (child.wait(60), child.stderr.read()) == (130, b"")
    assert models.models_asked == ["slow"] and not (private_home / "cache/cooldowns").exists()


@pytest.mark.parametrize("error", [KeyError("mine"), OutlineError("mine")])
def test_what_progress_raises_reaches_the_caller(hub, models, error):
    def progress(step):
        if step.startswith("fetching"):
            raise error

    models.script("m", FETCH, "Done.")
    with pytest.raises(type(error)) as raised:
        ask(progress=progress)
    assert raised.value is error


def test_inside_a_running_loop_and_in_threads(hub, models):
    models.script("m", lambda request: ANSWER if "fetched repos" in str(request) else FETCH)

    async def in_loop():
        return ask()

    with ThreadPoolExecutor() as pool:
        futures = [pool.submit(ask), pool.submit(ask)]
        runs = [asyncio.run(in_loop()), *(future.result() for future in futures)]
    assert all(run.citations[0].verified for run in runs)
    assert len({run.workspace for run in runs}) == 3


@pytest.mark.parametrize(
    "path", ["src/retry.py", "acme/http/src/retry.py", "acme/http:src/retry.py"]
)
def test_a_fetched_file_is_read_by_its_shorter_names(hub, models, path):
    reads = [
        call("show", targets=f"{path}:compute_backoff"),
        call("outline", path=path),
        call("rg", pattern="compute_backoff", path=path),
    ]
    models.script("m", call("fetch_file", repo="acme/http", path="./src/retry.py"), reads, "Done.")
    ask()
    assert [said.startswith(FILE) for said in models.said("tool")[1:]] == [True] * 3


def test_the_agent_is_told_of_parameters_and_not_of_flags(hub, models):
    assert "set `fixed_strings`" in results_of(models, call("rg", pattern="retry("))[0]


@pytest.mark.parametrize(
    ("model", "effort", "is_noted"),
    [
        ("openai/gpt-5.6-terra:high", "high", False),
        ("openai-chat/gpt-5.6-terra:high", "none", True),
        ("openai-chat/gpt-5.6-terra", "none", False),
        ("openai-chat/unheard-of:high", None, True),
    ],
)
def test_a_thinking_level_is_sent_or_noted(models, model, effort, is_noted):
    models.script(model.partition("/")[2].partition(":")[0], "Done.")
    research = ask(fallback_model=model)
    request = models.requests[0]
    assert request.get("reasoning", {}).get("effort", request.get("reasoning_effort")) == effort
    assert any("without its thinking level" in note for note in research.notes) == is_noted
