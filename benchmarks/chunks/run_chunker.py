"""Runs one chunker, in its own environment: `run_chunker.py TOOL LANGUAGE SIZE < PATHS`.

It prints the texts of each file's chunks, and the processor time of reading and cutting the files.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

Chunker = Callable[[str], list[str]]


def outline(_language: str, size: int) -> Chunker:
    from outline import Repo

    repo = Repo(".")
    return lambda path: [chunk.text for chunk in repo.chunks(path, size=size)]


def chonkie(language: str, size: int) -> Chunker:
    from chonkie import CodeChunker

    chunker = CodeChunker(tokenizer="character", chunk_size=size, language=language)
    return lambda path: [chunk.text for chunk in chunker.chunk(Path(path).read_text("utf-8"))]


def astchunk(language: str, size: int) -> Chunker:
    from astchunk import ASTChunkBuilder

    builder = ASTChunkBuilder(max_chunk_size=size, language=language, metadata_template="default")
    return lambda path: [
        chunk["content"] for chunk in builder.chunkify(Path(path).read_text("utf-8"))
    ]


if __name__ == "__main__":
    tool, language, size = sys.argv[1:]
    chunker = {"outline": outline, "chonkie": chonkie, "astchunk": astchunk}[tool]
    cut, paths = chunker(language, int(size)), sys.stdin.read().splitlines()
    cut(paths[0])  # Imports and grammars are loaded before the clock starts.
    start = time.process_time()
    chunks = {path: cut(path) for path in paths}
    json.dump({"seconds": time.process_time() - start, "chunks": chunks}, sys.stdout)
