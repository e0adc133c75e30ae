import functools
import os
import signal
import subprocess
import sys
import time

import pytest

from outline.errors import OutlineError
from outline.source import find_codec
from outline.workers import Failure, parallel_map
from tests.support import write_files

PID = "__import__('os').getpid()"


def evaluate(expressions, **options):
    return list(parallel_map(eval, expressions, small=0, **options))


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout
    return bool(state.strip()) and not state.strip().startswith(b"Z")


def test_results_keep_the_order_of_the_items():
    assert list(parallel_map(functools.partial(pow, 2), range(2000))) == [2**n for n in range(2000)]


def test_only_a_small_job_stays_in_process():
    assert set(parallel_map(eval, [PID] * 3)) == {os.getpid()}
    assert os.getpid() not in evaluate([PID] * 3)


@pytest.mark.parametrize(
    "fault",
    [
        "__import__('os').kill(__import__('os').getpid(), 9)",
        "__import__('re').match('(a*)*b', 'a' * 99)",
        "1 / 0",
    ],
    ids=["crash", "hang", "exception"],
)
def test_a_fault_costs_one_item(fault):
    results = evaluate([*map(str, range(20)), fault, *map(str, range(20, 100))], timeout=2)
    assert isinstance(results.pop(20), Failure)
    assert results == list(range(100))


def test_printing_does_not_disturb_the_answers():
    assert evaluate(["print('noise', flush=True)", "7"]) == [None, 7]


def test_an_expected_error_ends_the_map():
    with pytest.raises(OutlineError, match="unknown encoding"):
        list(parallel_map(find_codec, ["nonsense"], small=0))


def test_closing_ends_the_workers():
    results = parallel_map(eval, [PID, "__import__('time').sleep(60)"], small=0)
    pid = next(results)
    results.close()
    assert not is_running(pid)


def test_a_script_needs_no_guard_and_its_folder_is_not_imported(tmp_path):
    script = (
        "from outline.workers import parallel_map\n"
        "print(*parallel_map(eval, ['__import__(\"colorsys\").__name__'], small=0))"
    )
    write_files(tmp_path, {"script.py": script, "colorsys.py": "raise SystemExit"})
    environment = {**os.environ, "PYTHONPATH": "."}
    done = subprocess.run(
        [sys.executable, "script.py"], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.stdout == "colorsys\n"


@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_no_worker_outlives_its_parent(how):
    script = (
        "from outline.workers import parallel_map\n"
        f"for pid in parallel_map(eval, [{PID!r}, '__import__(\"time\").sleep(50)'], small=0):\n"
        "    print(pid, flush=True)"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as parent:
        pid = int(parent.stdout.readline())
        parent.send_signal(getattr(signal, how))
    deadline = time.monotonic() + 20
    while is_running(pid) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert not is_running(pid)
