import subprocess
import sys

SCRIPT = """
import sys
from outline.cli.startup import economize
economize()
import dataclasses
assert "inspect" not in sys.modules

@dataclasses.dataclass(frozen=True)
class Undocumented:
    size: int

import inspect
print(Undocumented.__doc__, inspect.ismodule(inspect))
"""


def test_a_deferred_import_still_works_and_is_seen_by_no_other_module():
    ran = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("Undocumented(size: int) True\n", "")
