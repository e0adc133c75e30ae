"""What a worker and its parent say to each other.

The parent sends a `Job`, and then lists of items. The worker answers the job with READY, and each
item with its result. Another job may follow.
"""

import pickle
from collections.abc import Callable
from typing import IO, Any, NamedTuple

READY = "ready"


class Job(NamedTuple):
    function: Callable[[Any], Any]
    timeout: float
    """For each item; 0 is no limit."""


class Failure(NamedTuple):
    """Stands for the result of an item that crashed, hung or raised."""

    reason: str


def failure_of(error: Exception) -> Failure:
    if isinstance(error, MemoryError):
        return Failure("memory ran out")
    return Failure(f"{type(error).__name__}: {error}")


def send(stream: IO[bytes], value: object) -> None:
    message = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    stream.write(len(message).to_bytes(8) + message)
    stream.flush()


def receive(stream: IO[bytes]) -> bytes | None:
    """A pickle, or None at the end of the stream."""
    size = int.from_bytes(stream.read(8))
    message = stream.read(size)
    return message if size and len(message) == size else None
