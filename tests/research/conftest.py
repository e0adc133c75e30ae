import copy
import os
import tempfile

import pytest

from tests.research.github_server import GitHubServer
from tests.research.model_server import KEY, ModelServer
from tests.research.samples import REPOS
from tests.servers import serving
from tests.support import require

_KEPT = ("PATH", "TMPDIR", "OUTLINE_HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_", "PYTEST_", "PYTHON")


@pytest.fixture(autouse=True)
def socket_path(private_home, monkeypatch):
    """Takes away the user's keys and proxies, and leaves gh no way but a private socket."""
    for name in list(os.environ):
        if not name.startswith(_KEPT):
            monkeypatch.delenv(name)
    # The path of a socket must be short.
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "github")
        with open(os.path.join(folder, "config.yml"), "w") as file:
            file.write(f'version: "1"\nhttp_unix_socket: {path}\n')
        monkeypatch.setenv("HOME", str(private_home.parent))
        monkeypatch.setenv("GH_CONFIG_DIR", folder)
        monkeypatch.setenv("GH_HOST", "github.localhost")
        monkeypatch.setenv("GH_TOKEN", "dummy-github-token")
        yield path


@pytest.fixture
def hub(socket_path):
    require("gh")
    with serving(GitHubServer(socket_path)) as server:
        server.repos = copy.deepcopy(REPOS)
        yield server


@pytest.fixture
def models(socket_path, monkeypatch):
    """OpenAI has a key, and Anthropic has none."""
    pytest.importorskip("pydantic_ai")
    with serving(ModelServer()) as server:
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("OPENAI_BASE_URL", f"{address}/v1")
        monkeypatch.setenv("ANTHROPIC_BASE_URL", address)
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        yield server
        server.released.set()
