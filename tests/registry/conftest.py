import pytest

from tests.registry.remotes import GitServer, make_upstream


@pytest.fixture(autouse=True)
def only_local_remotes(monkeypatch):
    """Git reaches loopback directly, and nothing unless a test allows its protocol."""
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for name in ("GIT_SSH", "GIT_SSH_COMMAND"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def upstream(tmp_path):
    return make_upstream(tmp_path / "remotes" / "shop")


@pytest.fixture
def server(upstream, only_local_remotes, monkeypatch):
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file:http")
    with GitServer(upstream.parent) as running:
        yield running
