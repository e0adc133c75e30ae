"""The size of `outline grep`'s text beside ripgrep's, for the same lines of Django.

`python -m benchmarks.grep_size` compares with `rg -n`, which is what an agent reads through a pipe,
and with ripgrep's terser form for terminals. It fails if the two find different numbers of lines.
Clipping minified lines flatters the sum, so read the median and the worst.
"""

import re
import statistics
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
    totals, ratios, unequal = [0, 0, 0], [], False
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
        ratios.append(sizes[0] / sizes[1])
        unequal |= lines[0] != lines[1]
        search = " ".join(words).replace("|", r"\|")
        print(f"| `{search}` | {lines[0]} | {lines[1]} | {_cells(sizes)} |")
    print(f"| All | | | {_cells(totals)} |")
    within = sum(ratio <= TARGET for ratio in ratios)
    print(f"\nMedian {statistics.median(ratios):.2f}, worst {max(ratios):.2f} times `rg -n`.")
    print(f"{within} of {len(ratios)} searches are within the target of {TARGET}.")
    return int(unequal)


def _cells(sizes: list[int]) -> str:
    ours, piped, headed = sizes
    return f"{ours:,} | {ours / piped:.2f} | {ours / headed:.2f}"


if __name__ == "__main__":
    sys.exit(main())
