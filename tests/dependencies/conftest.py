import pytest


@pytest.fixture(autouse=True)
def private_package_managers(tmp_path_factory, monkeypatch):
    """Keeps the packages of whoever runs the tests out of them."""
    home = tmp_path_factory.mktemp("managers")
    for name in ("GOMODCACHE", "CARGO_HOME", "UV_CACHE_DIR", "GOENV", "POETRY_CACHE_DIR"):
        monkeypatch.setenv(name, str(home / name.lower()))
    for name in ("GOROOT", "GOWORK", "UV_PROJECT_ENVIRONMENT", "POETRY_VIRTUALENVS_PATH"):
        monkeypatch.delenv(name, raising=False)
