"""The share of functions that each chunker keeps in one chunk, and its time.

The functions are those that the language's compiler finds and that fit in a chunk. White space is
ignored, since the peers trim it. The run fails if our chunks do not tile a file or pass the size.
"""

import argparse
import json
import sys
from pathlib import Path

from benchmarks import corpora, peers
from benchmarks.accuracy.suites import SUITES, list_files
from benchmarks.accuracy.truth import read_truths

SIZE = 2000
LANGUAGES = {"django": "python", "rxjs": "typescript", "effect": "typescript", "jdk": "java"}
PEERS = {
    # The newest releases download their grammars when they are run.
    "chonkie": ("chonkie==1.6.2", "tree-sitter-language-pack==0.13.0", "httpx"),
    "astchunk": ("astchunk==0.1.0",),
}
_FUNCTIONS = ("function", "method", "constructor")
_RUNNER = Path(__file__).with_name("run_chunker.py").resolve()


def fitting_functions(corpus: str, texts: dict[str, str]) -> dict[str, list[str]]:
    functions = {}
    for path, truth in read_truths(SUITES[corpus].oracle, corpus, list(texts)).items():
        lines = texts[path].split("\n")
        bodies = [
            "\n".join(lines[max(each.starts) - 1 : min(each.ends)])
            for each in (truth.required if truth else ())
            if each.kind in _FUNCTIONS
        ]
        functions[path] = [packed(body) for body in bodies if len(body.encode()) < SIZE]
    return functions


def packed(text: str) -> str:
    return "".join(text.split())


def is_oversized(chunk: str) -> bool:
    return len(chunk.encode()) > SIZE and "\n" in chunk.removesuffix("\n")


def measure(corpus: str, sample: int) -> bool:
    """Prints a row for each tool. False if ours broke a promise."""
    root = corpora.fetch(corpus)
    texts = {path: (root / path).read_text("utf-8") for path in list_files(corpus, sample=sample)}
    texts = {path: text for path, text in texts.items() if text.strip()}
    functions = fitting_functions(corpus, texts)
    total, is_sound = sum(map(len, functions.values())), True
    for tool in ("outline", *PEERS):
        python = peers.environment(*PEERS[tool]) / "python" if tool in PEERS else sys.executable
        command = (python, _RUNNER, tool, LANGUAGES[corpus], str(SIZE))
        run = json.loads(corpora.output(*command, cwd=root, stdin="\n".join(texts)))
        whole = 0
        for path, bodies in functions.items():
            joined = "\0".join(map(packed, run["chunks"][path]))
            whole += sum(body in joined for body in bodies)
        chunks = [chunk for each in run["chunks"].values() for chunk in each]
        oversized = sum(map(is_oversized, chunks))
        print(
            f"| {corpora.version(corpus)} | {tool} | {total:,} | {whole / total:.2%}"
            f" | {len(chunks):,} | {oversized / len(chunks):.1%} | {run['seconds']:.2f} s |"
        )
        if tool == "outline":
            is_tiled = all("".join(run["chunks"][path]) == text for path, text in texts.items())
            is_sound = is_tiled and not oversized
    return is_sound


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.chunks", description=__doc__)
    parser.add_argument("corpora", nargs="*", metavar="CORPUS", help=", ".join(LANGUAGES))
    parser.add_argument("--sample", type=int, default=300, help="files of each corpus")
    arguments = parser.parse_args()
    if unknown := set(arguments.corpora) - set(LANGUAGES):
        parser.error(f"unknown corpus: {', '.join(sorted(unknown))}")
    print("| Corpus | Tool | Functions | Kept whole | Chunks | Over the size | Time |")
    print("|---|---|--:|--:|--:|--:|--:|")
    chosen = arguments.corpora or ["django", "rxjs", "effect"]
    return sum(not measure(corpus, arguments.sample) for corpus in chosen)


if __name__ == "__main__":
    sys.exit(main())
