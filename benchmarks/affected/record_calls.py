"""A pytest plug-in that writes down which functions each test runs, its fixtures included."""

import json
import os
import sys
import threading
from collections.abc import Iterator
from types import FrameType

import pytest

_ran: set[tuple[str, int, str]] = set()
_by_test: dict[str, set[tuple[str, int, str]]] = {}


def _record(frame: FrameType, event: str, _argument: object) -> None:
    if event == "call":
        code = frame.f_code
        _ran.add((code.co_filename, code.co_firstlineno, code.co_name))


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_protocol(item: pytest.Item) -> Iterator[None]:
    _ran.clear()
    threading.setprofile(_record)
    sys.setprofile(_record)
    yield
    sys.setprofile(None)
    path, *names = item.nodeid.partition("[")[0].split("::")
    root = f"{item.config.rootpath}{os.sep}"
    _by_test.setdefault(f"{path}:{'.'.join(names)}", set()).update(
        (file.removeprefix(root), line, name)
        for file, line, name in list(_ran)
        if file.startswith(root)
    )


def pytest_sessionfinish() -> None:
    with open(os.environ["RECORDED_CALLS"], "w") as file:
        json.dump({test: sorted(ran) for test, ran in _by_test.items()}, file)
