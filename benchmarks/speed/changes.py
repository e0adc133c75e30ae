"""`diff` of a change to five files of an indexed Django, with its uses and tests."""

import time
from collections.abc import Iterator

from benchmarks import corpora
from benchmarks.speed.lookups import rg_scan
from benchmarks.speed.measure import OUTLINE, Contender, Finding, Row, empty_cache, in_turn
from benchmarks.speed.outlining import index

# Two signatures, a rename and two bodies.
_EDITS = {
    "django/db/models/query.py": ("def get_or_create(self, ", "def get_or_create(self, lock, "),
    "django/utils/text.py": ("def slugify(value, ", "def slugify(value, separator, "),
    "django/utils/http.py": ("def parse_etags(", "def split_etags("),
    "django/core/paginator.py": ("top = bottom + self.per_page", "top = self.per_page + bottom"),
    "django/middleware/csrf.py": ("    mask = _get_new_csrf_string()", "    mask = _new_mask()"),
}
_TARGET = 10


def five_files() -> Iterator[Finding]:
    with empty_cache() as scratch:
        root = scratch / "django"
        corpora.output(
            "git", "clone", "--quiet", "--shared", corpora.fetch_repository("django"), root
        )
        # Git reads again each file that is as young as its index, which a working checkout is not.
        time.sleep(1)
        corpora.output("git", "status", cwd=root)
        index(root)
        for path, (old, new) in _EDITS.items():
            if old not in (text := (root / path).read_text()):
                raise SystemExit(f"{path} no longer holds {old!r}")
            (root / path).write_text(text.replace(old, new, 1))
        scan = rg_scan("get_or_create")
        ours, theirs = in_turn([Contender([OUTLINE, "diff"]), scan], root, 9)
        yield Row("diff command, five files, django", ours, "rg", theirs, _TARGET)
