import pytest

from tests.tools.shop import make_shop

VARIABLES = (
    "CLAUDE_CONFIG_DIR", "CLAUDE_PROJECT_DIR", "CODEX_HOME", "GEMINI_CLI_HOME",
    "PI_CODING_AGENT_DIR", "XDG_CONFIG_HOME", "OUTLINE_GUARD_LINES",
)  # fmt: skip


@pytest.fixture
def shop(tmp_path):
    return make_shop(tmp_path / "shop")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the real hosts' settings."""
    (tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    for name in VARIABLES:
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"
