import sys
import time

import pytest

from outline import OutlineError, librarian
from outline.research.providers import why_unavailable
from outline.research.routing import configured, read_choice
from tests.research.model_server import KEY, Refusal, call


def test_the_list_of_models(monkeypatch):
    monkeypatch.setenv("PI_LIBRARIAN_MODELS", "google-vertex/gemini:low")
    monkeypatch.setenv("OUTLINE_MODELS", " , ")
    assert [choice.library_name for choice in configured()] == ["google-cloud:gemini"]
    monkeypatch.setenv("OUTLINE_MODELS", " openrouter/a/b:free:xhigh ,, openai/c,ollama/d:8b:off,")
    assert [choice[:3] for choice in configured()] == [
        ("openrouter", "a/b:free", "xhigh"),
        ("openai", "c", None),
        ("ollama", "d:8b", "off"),
    ]
    assert read_choice("ollama/d:8b", "--model")[:3] == ("ollama", "d:8b", None)


@pytest.mark.parametrize(
    "entry", ["gpt:low", "/m:low", "openai/:low", "openai/m:hgih", "openai/m:"]
)
def test_a_malformed_entry_is_refused(monkeypatch, entry):
    monkeypatch.setenv("OUTLINE_MODELS", f"openai/fine:low,{entry}")
    with pytest.raises(OutlineError, match=f"OUTLINE_MODELS: '{entry}'"):
        configured()


def test_unavailable_models_are_passed_over(models, monkeypatch):
    monkeypatch.setenv("OUTLINE_MODELS", "nobody/a:low,anthropic/b:low")
    models.script("own", "Mine.")
    research = librarian("why", fallback_model="openai-chat/own")
    assert (research.answer, research.model) == ("Mine.", "openai-chat/own")
    assert research.reason == (
        "openai-chat/own from --fallback-model; nobody/a:low is unavailable: unknown provider; "
        "anthropic/b:low is unavailable: no credentials; set ANTHROPIC_API_KEY"
    )


def test_an_empty_key_is_no_key(models, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "")
    assert why_unavailable(read_choice("anthropic/a", "")).startswith("no credentials")


def test_with_no_model_available_it_searches_without_one(hub, monkeypatch):
    monkeypatch.setitem(sys.modules, "pydantic_ai.models", None)
    research = librarian("DrainQueue", fallback_model="openai/a")
    assert research.model is None and research.citations[0].path == "worker.go"
    assert "pip install" in research.reason and "pydantic-ai-slim[" in research.reason


@pytest.mark.parametrize(
    ("refusal", "minutes", "requests"),
    [
        (Refusal(429, "insufficient_quota"), 30, 3),
        (Refusal(429, "rate_limit_exceeded"), 30, 3),
        (Refusal(402), 30, 1),
        (Refusal(403, "forbidden", "Your usage limit is reached"), 30, 1),
        (Refusal(400, "invalid_request_error", "Your credit balance is too low"), 30, 1),
        (Refusal(500), 10, 3),
        (Refusal(401, "invalid_api_key"), 10, 1),
    ],
)
def test_a_failure_moves_on_and_cools_down(models, monkeypatch, refusal, minutes, requests):
    monkeypatch.setenv("OUTLINE_MODELS", "openai-chat/a:low,openai-chat/a:high,openai-chat/b:low")
    models.script("a", refusal)
    models.script("b", "Second.")
    assert f"openai-chat/a:low failed: HTTP {refusal.status}" in librarian("why").reason
    assert models.models_asked == ["a"] * requests + ["b"]  # The SDK's own two retries, or none.

    models.script("a", "First.")
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + (minutes - 1) * 60)
    research = librarian("why")
    assert research.answer == "Second." and "cooling down for 1 min" in research.reason
    monkeypatch.setattr(time, "time", lambda: now() + minutes * 60)
    assert librarian("why").answer == "First."


def test_the_callers_model_cools_down_too_and_a_damaged_record_is_ignored(
    hub, models, private_home
):
    models.script("own", Refusal(400), "Back.")
    with pytest.raises(OutlineError):
        librarian("DrainQueue", fallback_model="openai-chat/own")
    assert "cooling down" in librarian("DrainQueue", fallback_model="openai-chat/own").reason
    (record,) = (private_home / "cache/cooldowns").iterdir()
    record.write_text("[")
    assert librarian("DrainQueue", fallback_model="openai-chat/own").answer == "Back."


def test_the_next_model_starts_afresh(hub, models, monkeypatch):
    monkeypatch.setenv("OUTLINE_MODELS", "openai-chat/a:low,openai-chat/b:low")
    models.script("a", call("search_code", query="DrainQueue"), Refusal(400))
    models.script("b", "Second.")
    assert librarian("why").answer == "Second." and models.said("tool") == []


def test_when_all_fail_each_attempt_is_listed_without_keys(models, monkeypatch):
    monkeypatch.setenv("OUTLINE_MODELS", "openai-chat/a:low,nobody/b:low")
    models.script("a", Refusal(401, message=f"Wrong key {KEY},\nor sk-proj-****wxyz"))
    models.script("c", "")
    with pytest.raises(OutlineError) as error:
        librarian("why", fallback_model="openai-chat/c")
    first, second, third, _ = str(error.value).split("; ")
    assert first.endswith("openai-chat/a:low failed: HTTP 401 (Wrong key [hidden], or [hidden])")
    assert second.startswith("nobody/b:low is unavailable")
    assert third.startswith("openai-chat/c failed")


@pytest.mark.parametrize(("level", "effort"), [(":high", "high"), (":off", "none"), ("", None)])
def test_thinking_reaches_the_provider(models, level, effort):
    models.script("gpt-5.6-terra", "Done.")
    librarian("why", fallback_model=f"openai/gpt-5.6-terra{level}")
    assert models.requests[0].get("reasoning", {}).get("effort") == effort
