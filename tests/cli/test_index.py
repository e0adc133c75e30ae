import json
import os
import pty
import subprocess
import termios

from tests.index.support import PROJECT
from tests.support import OUTLINE, run_outline, write_files


def test_status_build_and_clear(tmp_path):
    def index(*words):
        done = run_outline("index", "--json", *words, "--root", tmp_path)
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout)

    write_files(tmp_path, PROJECT)
    assert "no index" in run_outline("index", "--status", cwd=tmp_path).stdout
    built = index()
    assert list(built) == ["root", "path", "files", "indexed", "size", "notes"]
    assert (built["files"], built["indexed"]) == (6, 6) and built["size"] > 0
    write_files(tmp_path, {"late.py": "def late(): pass\n"})
    status = index("--status")
    assert (status["files"], status["indexed"]) == (7, 6)
    assert index("--clear")["path"] is None
    assert not os.path.exists(built["path"])


def test_a_terminal_gets_a_progress_bar(tmp_path):
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    command = [*OUTLINE, "index", "--root", write_files(tmp_path, PROJECT)]
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=terminal, check=True)
    os.close(terminal)
    with open(screen, "rb", buffering=0) as shown:
        assert b"0/6" in shown.read(4096)


def test_a_root_that_is_no_directory(tmp_path):
    done = run_outline("index", "--root", tmp_path / "missing")
    assert done.returncode == 2 and "not a directory" in done.stderr
