import sys
from xml.etree import ElementTree

import pytest

from benchmarks.speed import report
from benchmarks.speed.measure import Contender, Limit, Row, Timing, once

FINDINGS = [
    Row("quick <one>", Timing(0.002, 1), "rg", Timing(1.0, 9), 0.01),
    Row("slow", Timing(3.0, 5, 2_000_000), "rg", Timing(1.0, 5), 1.5),
    Row("untargeted", Timing(1.0, 5), "fd", Timing(1.0, 5)),
    Limit("memory", 401, 400, "MB"),
]


@pytest.mark.skipif(sys.platform != "linux", reason="memory is read from /proc")
def test_memory_counts_every_process(tmp_path):
    hog = "import time; held = b'x' * 80_000_000; time.sleep(1); print('done')"
    parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {hog!r}])"
    timing = once(Contender([sys.executable, "-c", parent]), tmp_path)
    assert timing.peak > 80_000_000 and timing.results == 1


def test_a_failed_command_is_not_timed(tmp_path):
    with pytest.raises(SystemExit, match="broken"):
        once(Contender([sys.executable, "-c", "raise SystemExit('broken')"]), tmp_path)


def test_losses_are_reported():
    assert [report.verdict(finding) for finding in FINDINGS] == ["met", "MISSED", "", "MISSED"]
    assert "| slow | 3 s; 5; 2 MB | rg | 1 s; 5 | 3 | 1.5 | MISSED |" in report.tables(FINDINGS)


def test_the_chart_has_a_dot_for_each_target():
    dots = ElementTree.fromstring(report.chart(FINDINGS)).findall("{*}circle")
    assert len(dots) == 2 and int(dots[0].get("cx")) < int(dots[1].get("cx"))
