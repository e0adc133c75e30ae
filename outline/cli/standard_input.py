"""A task or a map from standard input."""

import sys

from outline.errors import OutlineError
from outline.settings import MAX_FILE_BYTES
from outline.source import decode


def read_input(encoding: str | None) -> str:
    data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise OutlineError("standard input is over 16 MiB; keep only the end of long logs")
    return decode(data, encoding=encoding, label="standard input").text
