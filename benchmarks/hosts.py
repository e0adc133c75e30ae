"""What an agent waits for: a warm `symbol` call over MCP, and the guard before a read.

Run `python -m benchmarks.hosts`. Ours and its peer take turns, so that load meets both alike.
"""

import argparse
import asyncio
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

import mcp

import outline
from benchmarks import corpora, peers
from benchmarks.speed.measure import OUTLINE, empty_cache

SYMBOL_TARGET = 0.25
GUARD_TARGET = 2


def timed(command: list[str], request: str = "") -> tuple[float, bytes]:
    start = time.perf_counter()
    done = subprocess.run(command, input=request.encode(), check=True, capture_output=True)
    return time.perf_counter() - start, done.stdout


def report(label: str, pairs: list[tuple[float, float]], peer: str, target: float | None) -> bool:
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    goal = f" (target: at most {target})" if target else ""
    times = f"{ours * 1000:.1f} ms, {peer} {theirs * 1000:.1f} ms, medians of {len(pairs)}"
    print(f"{label}: {times}; ratio {ours / theirs:.2f}{goal}")
    return target is None or ours / theirs <= target


def sample_names(root: Path, count: int) -> list[str]:
    """Spread evenly over the repository's map. Each is asked once, so no answer is cached."""
    with outline.Repo(root) as repo:
        names = list(dict.fromkeys(item.name for item in repo.map(limit=2000).results))
    return names[:: max(len(names) // count, 1)][:count]


async def measure_symbol(root: Path, runs: int) -> bool:
    names, rg = sample_names(root, runs), str(peers.locate("rg"))
    server = mcp.StdioServerParameters(
        command=str(OUTLINE), args=["serve"], cwd=root, env=dict(os.environ)
    )
    met = True
    async with mcp.Client(server) as client:
        await client.call_tool("search", {"query": "warm up"})
        for refs, target in ((False, SYMBOL_TARGET), (True, None)):
            pairs, our_lines, their_lines = [], 0, 0
            for name in names:
                start = time.perf_counter()
                answer = await client.call_tool("symbol", {"name": name, "refs": refs})
                seconds, text = time.perf_counter() - start, answer.content[0].text
                if answer.is_error or not text.split()[0].rpartition(":")[2][:1].isdigit():
                    sys.exit(f"symbol did not find {name}: {text}")
                scan, found = timed([rg, "--no-config", "-nwF", "--", name, str(root)])
                pairs.append((seconds, scan))
                our_lines += text.count("\n")
                their_lines += found.count(b"\n")
            met &= report("symbol with refs" if refs else "symbol", pairs, "rg", target)
            print(f"  lines in all answers: {our_lines:,}; rg's: {their_lines:,}")
    return met


def measure_guard(folder: Path, runs: int) -> bool:
    cases = (
        ("a short file", "short.py", 300, {}),
        ("a read with a limit", "long.py", 2000, {"limit": 50}),
        ("a long log", "long.log", 2000, {}),
        ("a long file of an unheard-of type", "long.unheard", 2000, {}),
    )
    met = True
    for label, name, lines, options in cases:
        (folder / name).write_text("def f(): ...\n" * lines)
        read = {"file_path": str(folder / name), **options}
        request = json.dumps({"tool_name": "Read", "tool_input": read})
        pairs = []
        for _ in range(runs):
            seconds, printed = timed([str(OUTLINE), "guard"], request)
            if printed:
                sys.exit(f"the guard did not pass {label}")
            pairs.append((seconds, timed([sys.executable, "-c", "pass"])[0]))
        met &= report(f"guard on {label}", pairs, "bare Python", GUARD_TARGET)
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=41)
    parser.add_argument("--root", type=Path, help="a repository (default: Django)")
    arguments = parser.parse_args()
    root = arguments.root or corpora.fetch_repository("django")
    with empty_cache() as scratch:
        met = measure_guard(scratch, arguments.runs)
        met &= asyncio.run(measure_symbol(root, arguments.runs))
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
