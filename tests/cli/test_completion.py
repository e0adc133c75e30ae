"""Each shell's script, with Tab pressed in that shell."""

import os
import pty
import select
import subprocess

import pytest

from tests.support import require, run_outline, write_files, write_script

WITHOUT_STARTUP_FILES = {"bash": "--norc", "zsh": "--no-rcs", "fish": "--private"}
COMPLETED = {
    "sh": "show",
    "grep --fix": "grep --fixed-strings",
    "repo con": "repo context",
    "setup cod": "setup codex",
    "job.py --de": "job.py --depth",
    "jo": "job.py",
    "show jo": "show job.py",
    "grep map --focu": "grep map --focu",
}


def type_into(shell, folder, lines):
    """Each line is typed once the one before has run, as a shell may drop what comes early."""
    ours, theirs = pty.openpty()
    env = {"PATH": f"{folder / 'bin'}:{os.defpath}", "HOME": str(folder / "home"), "TERM": "xterm"}
    command = [require("setsid"), "--ctty", require(shell), WITHOUT_STARTUP_FILES[shell], "-i"]
    with subprocess.Popen(
        command, cwd=folder, env=env, stdin=theirs, stdout=theirs, stderr=theirs
    ) as process:
        try:
            for line in lines:
                os.write(ours, f"{line}\n".encode())
                screen = b""
                while b"<ran>" not in screen:
                    assert select.select([ours], [], [], 60)[0], screen
                    screen += os.read(ours, 4096)
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


@pytest.mark.parametrize("shell", WITHOUT_STARTUP_FILES)
def test_tab_completes(shell, tmp_path):
    files = {
        "home/.local/share/fish/generated_completions/none": "",
        "job.py": "",
        "loaded": run_outline("completion", shell).stdout,
    }
    write_script(write_files(tmp_path, files) / "bin/outline", 'echo "$*" >> calls; echo "<ran>"')
    lines = ["source ./loaded; outline ready", *(f"outline {typed}\t" for typed in COMPLETED)]
    type_into(shell, tmp_path, lines)
    assert (tmp_path / "calls").read_text().splitlines() == ["ready", *COMPLETED.values()]
