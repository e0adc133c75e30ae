"""The librarian through the table and through Pi, with the stand-ins of its own tests."""

import jsonschema

from outline.hosts.setup import PI_PACKAGE
from outline.tools import TOOLS, Toolbox
from tests.hosts.scripted_pi import Pi
from tests.research.conftest import hub, models, socket_path
from tests.research.model_server import call

__all__ = ["hub", "models", "socket_path"]

ANSWER = "See acme/http/src/retry.py:5-7.\nnote: its flag is --limit"
QUESTION = {"query": "How long is the delay?", "repos": ["acme/http"], "maxSearchResults": 5}


def test_the_answer_is_unchanged_and_its_files_can_be_read(shop, hub, models):
    models.script("m", call("fetch_file", repo="acme/http", path="src/retry.py"), ANSWER)
    with Toolbox(shop) as toolbox:
        result = toolbox.call("librarian", QUESTION, fallback_model="openai-chat/m")
        fetched = f"{result.data['workspace']}/repos/acme/http/src/retry.py"
        assert "def compute_backoff" in toolbox.call("show", {"targets": [f"{fetched}:6"]}).text
    assert result.text.startswith(ANSWER)
    assert [citation["verified"] for citation in result.data["citations"]] == [True]
    (tool,) = (tool for tool in TOOLS if tool.name == "librarian")
    jsonschema.validate(result.data, tool.output_schema)


def test_pi_passes_its_own_model(home, shop, hub):
    with Pi(home, shop, "--extension", PI_PACKAGE) as pi:
        (answer,) = pi.prompt(("librarian", QUESTION))
    assert "mock/m" in answer
    assert "acme/http" in answer
