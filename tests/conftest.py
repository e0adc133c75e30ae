import signal

import pytest

from tests.support import write_files


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")
    parser.addoption("--refresh", action="store_true", help="rewrite the expected outputs")


def pytest_configure():
    # A shell ignores Ctrl-C in its background jobs, which the commands under test would inherit.
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return fail_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return fail_if_skipped((yield), collector.config)


def fail_if_skipped(report, config):
    # pytest reports an expected failure as skipped too.
    if report.skipped and not hasattr(report, "wasxfail") and config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"skipped, which --no-skips forbids: {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keeps every test away from the user's state and settings."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("OUTLINE_HOME", str(home / "outline"))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(home / "gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    # Any gh that a test starts, as `doctor` does, can reach only a socket that is not there.
    write_files(home, {"gh/config.yml": f'version: "1"\nhttp_unix_socket: {home}/gh/socket\n'})
    monkeypatch.setenv("GH_CONFIG_DIR", str(home / "gh"))
    for name in ("OUTLINE_CLONE_DIR", "OUTLINE_GRAMMARS", "OUTLINE_MODELS", "PI_LIBRARIAN_MODELS"):
        monkeypatch.delenv(name, raising=False)
    for name in ("VIRTUAL_ENV", "CONDA_PREFIX"):  # They would be every project's environment.
        monkeypatch.delenv(name, raising=False)
    return home / "outline"
