"""Running a language's pattern over a whole text, within a time limit.

Many patterns take quadratic time on some text, such as a string that never ends. `re` has no
timeout, and only a signal interrupts it, in the main thread of a process that is our own. Elsewhere
long texts go to `regex`, which has one, and is up to three times slower.
"""

import re
import signal
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from outline.accidents import report_accident
from outline.errors import RefusedFile
from outline.languages.language import Pattern
from outline.runtime import away_from_signals, is_own_process, reraise_if_foreign
from outline.settings import MAX_PARSED_BYTES

SECONDS = 2
"""For each MAX_PARSED_BYTES of a text, or part of that."""
MAX_MATCHES = 2_100_000

# Below these sizes even quadratic time is short, so neither a timer nor `regex` is used.
_MIN_BYTES_FOR_TIMER = 12 * 1024
_MIN_BYTES_FOR_REGEX = 48 * 1024


class TooSlow(RefusedFile):
    def __init__(self) -> None:
        message = "one of the language's patterns took more than its time or memory"
        super().__init__(message, "too slow to read")
        report_accident("a time limit")


def scan(pattern: Pattern, data: bytes) -> list[re.Match[bytes]]:
    """All matches. Raises TooSlow."""
    seconds = SECONDS * (len(data) // MAX_PARSED_BYTES + 1)
    if len(data) > _MIN_BYTES_FOR_TIMER and _take_timer():
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
        try:
            return _listed(pattern.finditer(data))
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    if len(data) > _MIN_BYTES_FOR_REGEX:
        try:
            return _listed(_with_timeout(pattern).finditer(data, timeout=seconds, concurrent=False))
        except TimeoutError as error:
            reraise_if_foreign(error)
            raise TooSlow from None
    return list(pattern.finditer(data))


def _listed(matches: Iterator[re.Match[bytes]]) -> list[re.Match[bytes]]:
    found = list(islice(matches, MAX_MATCHES + 1))
    if len(found) > MAX_MATCHES:
        raise TooSlow
    return found


def _take_timer() -> bool:
    """Install the timer's handler, unless the process is not ours, or uses or blocks that signal.

    The handler is never removed, since a late signal would then end the process.
    """
    if not is_own_process():
        return False
    try:
        if signal.getsignal(signal.SIGVTALRM) not in (signal.SIG_DFL, _interrupt):
            return False
        if signal.SIGVTALRM in signal.pthread_sigmask(signal.SIG_BLOCK, ()):
            return False
        signal.signal(signal.SIGVTALRM, _interrupt)
    except (AttributeError, ValueError):  # Windows, or another thread.
        return False
    return True


def _interrupt(*_signal: object) -> None:
    raise TooSlow


@cache
def _with_timeout(pattern: Pattern) -> Any:
    import regex

    return away_from_signals(lambda: regex.compile(pattern.pattern, regex.MULTILINE))
