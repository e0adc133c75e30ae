"""Which models failed lately. Each has a file of its own, so that runs need no lock."""

import hashlib
import json
import math
import os
import time

from outline.runtime import ignoring, reraise_if_foreign
from outline.settings import cache_dir, make_private_dir

_SECONDS_AFTER_QUOTA = 30 * 60
_SECONDS_AFTER_FAILURE = 10 * 60


def start(model: str, *, quota: bool) -> None:
    record = {"failed_at": time.time(), "quota": quota}
    with ignoring(OSError):  # A lost record costs one more attempt.
        make_private_dir(os.path.dirname(path := _path(model)))
        with open(path, "w", encoding="utf-8") as file:
            json.dump(record, file)


def describe(model: str) -> str | None:
    """How long the model is still left alone, and why; None if it may be asked."""
    try:
        with open(_path(model), encoding="utf-8") as file:
            record = json.load(file)
        age, quota = time.time() - record["failed_at"], record["quota"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        reraise_if_foreign(error)
        return None
    length = _SECONDS_AFTER_QUOTA if quota else _SECONDS_AFTER_FAILURE
    if not 0 <= age < length:
        return None
    cause = "a quota failure" if quota else "a failure"
    return f"cooling down for {math.ceil((length - age) / 60)} min after {cause}"


def _path(model: str) -> str:
    return cache_dir("cooldowns", hashlib.sha256(model.encode()).hexdigest()[:32] + ".json")
