"""Claude Code, Codex, Gemini CLI and opencode, each run once with no network and a scratch HOME."""

import json
import os
import subprocess
import sys
from typing import NamedTuple

from tests.hosts import scripted_model
from tests.support import require

URL = f"http://127.0.0.1:{scripted_model.PORT}"
KEPT = ("PATH", "HOME", "LANG", "OUTLINE_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_NOSYSTEM")


class Session(NamedTuple):
    first_request: dict
    answers: list[str]
    """What the model was told about each of its calls."""


def claude(cwd, calls, *words, **variables):
    variables |= {
        "ANTHROPIC_BASE_URL": URL,
        "ANTHROPIC_API_KEY": "none",
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    }
    turns = _run(["claude", "-p", "Go on.", *words], cwd, calls, variables)
    return _session(turns, lambda part: part.get("type") == "tool_result" and part["content"])


def codex(cwd, calls, **variables):
    provider = f'model_providers.mock={{name="mock", base_url="{URL}/v1", wire_api="responses"}}'
    settings = ["-c", provider, "-c", "model_provider=mock", "--model", "m"]
    # The namespace is the sandbox here. Codex's own needs privileges that CI may lack.
    command = ["codex", "exec", *settings, "--sandbox", "danger-full-access", "Go on."]
    turns = _run(command, cwd, calls, variables)
    return _session(
        turns, lambda part: part.get("type") == "function_call_output" and part["output"]
    )


def gemini(cwd, calls, **variables):
    variables |= {
        "GOOGLE_GEMINI_BASE_URL": URL,
        "GEMINI_API_KEY": "none",
        "GEMINI_CLI_TRUST_WORKSPACE": "true",
    }
    command = ["gemini", "--model", "gemini-2.5-flash", "--yolo", "--prompt", "Go on."]
    turns = _run(command, cwd, calls, variables)
    return _session(turns, lambda part: part.get("functionResponse", {}).get("response"))


def opencode(cwd, calls, **variables):
    provider = {
        "npm": "@ai-sdk/openai-compatible",
        "options": {"baseURL": f"{URL}/v1"},
        "models": {"m": {}},
    }
    variables |= {
        "OPENCODE_CONFIG_CONTENT": json.dumps({"provider": {"mock": provider}}),
        "OPENCODE_DISABLE_MODELS_FETCH": "1",
        "OPENCODE_DISABLE_AUTOUPDATE": "1",
    }
    turns = _run(["opencode", "run", "--model", "mock/m", "Go on."], cwd, calls, variables)
    return _session(turns, lambda part: part.get("role") == "tool" and part["content"])


def _run(command, cwd, calls, variables):
    script = {"command": [require(command[0]), *map(str, command[1:])], "calls": calls}
    # A process namespace too, so that nothing that the host starts outlives it.
    isolated = [require("unshare"), "--map-root-user", "--net", "--pid", "--fork", "--mount-proc"]
    done = subprocess.run(
        [*isolated, sys.executable, scripted_model.__file__],
        cwd=cwd,
        env={name: os.environ[name] for name in KEPT if name in os.environ} | variables,
        input=json.dumps(script),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    outcome = json.loads(done.stdout)
    assert (outcome["status"], len(outcome["turns"])) == (0, len(calls) + 1), outcome["output"]
    return outcome["turns"]


def _session(turns, answer_in):
    answers = filter(None, map(answer_in, _objects(turns[-1] | {"tools": None})))
    return Session(turns[0], ["\n".join(_texts(answer)) for answer in answers])


def _objects(value):
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for item in value if isinstance(value, list) else ():
        yield from _objects(item)


def _texts(answer):
    if isinstance(answer, str):
        return [answer]
    keys = ("text", "output", "error")
    return [part[key] for part in _objects(answer) for key in keys if key in part]
