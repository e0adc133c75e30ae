import subprocess

import pytest

from tests.support import require, run_outline


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("sh", "show"),
        ("grep --fix", "--fixed-strings"),
        ("repo con", "context"),
        ("a --de", "--depth"),
    ],
)
def test_bash(typed, offered):
    script = run_outline("completion", "bash").stdout
    script += f"COMP_WORDS=(outline {typed}); COMP_CWORD={len(typed.split())}; _outline\n"
    script += 'echo "${COMPREPLY[@]}"\n'
    result = subprocess.run([require("bash")], input=script, capture_output=True, text=True)
    assert result.stdout == offered + "\n"
