#!/usr/bin/env python3
"""A module."""
import os

LIMIT = 10  # trailing
first, (second, *rest) = triple = 1, (2, 3)
os.sep, plain = "/", 1
TABLE: dict[str, int] = {
    "a": 1,
}
type Pair[T] = tuple[T, T]

if os.name == "nt":
    def home(): return "C:"


# About the cache.
@cache(
    size=8,
)
async def fetch(
    url: str,  # where
    *,
    retries: int = 3,
) -> bytes:
    r"""
    Fetch one page.

    More.
    """
    local = 1

    def inner():
        class Deep:
            size = 1
    # a comment after the last statement


class Job(Base, metaclass=Meta):
    'One job.'

    name: str
    RETRIES = 2

    @property
    def state(self):
        self.seen = True
        return lambda x: x
