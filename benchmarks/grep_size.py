"""The size of `outline grep`'s text beside ripgrep's, for the same lines of Django.

`python -m benchmarks.grep_size` fails if a pattern's text is over 1.2 times that of `rg -n`, which
is what an agent reads through a pipe. Ripgrep's terser form for terminals is shown too.
"""

import re
import sys

from benchmarks import corpora, peers

TARGET = 1.2
# Rare and common names, declarations (whose heading repeats the hit), prose, regexes, and context.
SEARCHES = (
    ("get_or_create",),
    ("ImproperlyConfigured",),
    ("select_for_update",),
    ("CSRF_COOKIE_SAMESITE",),
    ("_prefetch_related_lookups",),
    ("def get_queryset",),
    ("def __init__",),
    (r"^class \w+Field\(",),
    ("^from django.utils",),
    (r"raise \w+Error\(",),
    ("TODO|FIXME|XXX",),
    ("deprecated",),
    (r"self\.assertRaisesMessage",),
    ("addEventListener",),
    ("--context=2", "cached_property"),
    ("--context=5", "def bulk_create"),
)


def main() -> int:
    root = corpora.fetch_repository("django")
    ripgrep = (peers.locate("rg"), "--no-config", "--smart-case", "--max-count=100", "-n")
    print(f"{corpora.version('django')}, {peers.version('rg')}\n")
    print("| Search | Lines | rg's lines | Bytes | x `rg -n` | x `rg -n --heading` |")
    print("|---|--:|--:|--:|--:|--:|")
    totals, missed = [0, 0, 0], False
    for words in SEARCHES:
        ours = corpora.output(
            sys.executable, "-m", "outline", "grep", "--max-bytes=0", *words, cwd=root
        )
        # Given no path, ripgrep would read the pipe. Given one, it repeats it on every line.
        piped, headed = (
            re.sub(r"(?m)^\./", "", corpora.output(*ripgrep, form, *words, ".", cwd=root))
            for form in ("--no-heading", "--heading")
        )
        lines = len(re.findall(r"(?m)^ +\d+:", ours)), len(re.findall(r"(?m)^\d+:", headed))
        sizes = [len(text.encode()) for text in (ours, piped, headed)]
        totals = [total + size for total, size in zip(totals, sizes, strict=True)]
        missed |= sizes[0] > TARGET * sizes[1] or lines[0] != lines[1]
        search = " ".join(words).replace("|", r"\|")
        print(f"| `{search}` | {lines[0]} | {lines[1]} | {_cells(sizes)} |")
    print(f"| All | | | {_cells(totals)} |")
    return int(missed)


def _cells(sizes: list[int]) -> str:
    ours, piped, headed = sizes
    return f"{ours:,} | {ours / piped:.2f} | {ours / headed:.2f}"


if __name__ == "__main__":
    sys.exit(main())
