"""Keeping damaged bytes away from marshal, which they could crash."""

import zlib

_BYTES = 4


def with_checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(_BYTES) + data


def if_intact(stored: bytes) -> memoryview | None:
    """The data that `with_checksum` was given."""
    data = memoryview(stored)[_BYTES:]
    return data if zlib.crc32(data).to_bytes(_BYTES) == stored[:_BYTES] else None
