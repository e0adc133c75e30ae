"""Asking GitHub's REST API through the user's `gh`, and naming each way in which that fails."""

import json
import math
import os
import re
import time
from collections.abc import Mapping
from typing import Any

from outline import process
from outline.errors import OutlineError
from outline.research.control import Stopped
from outline.research.redaction import quotable

_SECONDS = 60
_MAX_OUTPUT = 64 * 1024 * 1024
_LONGEST_REQUEST = 8000
_NO_LOGIN_STATUS = 4
_DEFAULT_WAIT_SECONDS = 60
# These would colour the answer, or log the request into it.
_DROPPED = ("CLICOLOR_FORCE", "DEBUG", "GH_DEBUG", "GH_FORCE_TTY")
_QUIET = {"GH_NO_UPDATE_NOTIFIER": "1", "GH_TELEMETRY": "false", "NO_COLOR": "1"}
_STATUS_LINE = re.compile(r"HTTP/\S+ (\d{3})")
_MEANINGS = {
    403: "access is forbidden; check the token's scopes and its SSO authorization",
    404: "not found; it does not exist, or is private and not open to this login",
    422: "the request was refused; check its syntax, and that this login can read the scope",
}


class GitHubError(OutlineError):
    """One request failed, and others may still succeed."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class Gh:
    """A failure that no later request can escape, such as a missing login, stops the run."""

    def __init__(self, directory: str) -> None:
        self._directory = directory
        self._limited_until: dict[bool, float] = {}

    def get(
        self,
        endpoint: str,
        subject: str,
        fields: Mapping[str, object] | None = None,
        accept: str = "application/vnd.github+json",
    ) -> Any:
        """The JSON at `endpoint`, which is already quoted. `subject` names it in messages."""
        is_search = endpoint.startswith("search/")  # Search has a rate limit of its own.
        if self._limited_until.get(is_search, 0) > time.time():
            raise self._rate_limited(is_search)
        words = ["api", "--include", "-X", "GET", endpoint, "-H", f"Accept: {accept}"]
        for name, value in (fields or {}).items():
            words += ["-f", f"{name}={value}"]
        if sum(map(len, words)) > _LONGEST_REQUEST:
            raise GitHubError(f"{quotable(subject)}: too long for a request; shorten it")
        status, headers, body = self._run(words, subject)
        if status == 200:
            try:
                return json.loads(body)
            except ValueError:
                raise GitHubError(f"{subject}: GitHub's answer is not JSON; try again") from None
        said = quotable(_complaint(body))
        if status == 401:
            message = (
                f"gh is not logged in with a valid token (HTTP 401: {said}); run `gh auth login`"
            )
            raise Stopped(OutlineError(message))
        if (until := _end_of_limit(status, headers, said)) is not None:
            self._limited_until[is_search] = until
            raise self._rate_limited(is_search)
        meaning = _MEANINGS.get(status, "GitHub could not answer")
        raise GitHubError(f"{subject}: {meaning} (HTTP {status}: {said})", status)

    def _run(self, words: list[str], subject: str) -> tuple[int, dict[str, str], str]:
        inherited = {name: value for name, value in os.environ.items() if name not in _DROPPED}
        try:
            done = process.run(
                ["gh", *words],
                timeout=_SECONDS,
                max_output=_MAX_OUTPUT,
                cwd=self._directory,
                env=inherited | _QUIET,
            )
        except process.ProgramMissing as error:
            message = f"{error}; install the GitHub CLI (cli.github.com) and run `gh auth login`"
            raise Stopped(OutlineError(message)) from None
        except process.LimitReached as error:
            raise GitHubError(f"{subject}: {error}") from None
        if done.status == _NO_LOGIN_STATUS:
            raise Stopped(OutlineError("gh is not logged in; run `gh auth login`, or set GH_TOKEN"))
        head, *body = re.split(r"\r?\n\r?\n", done.stdout.decode(errors="replace"), maxsplit=1)
        if not (status := _STATUS_LINE.match(head)):
            said = quotable(done.stderr.decode(errors="replace"))
            raise GitHubError(f"{subject}: gh did not reach GitHub ({said}); check the connection")
        pairs = (line.partition(":") for line in head.splitlines()[1:])
        headers = {name.lower(): value.strip() for name, _, value in pairs}
        return int(status[1]), headers, "".join(body)

    def _rate_limited(self, is_search: bool) -> GitHubError:
        wait = max(math.ceil(self._limited_until[is_search] - time.time()), 1)
        what = "code search" if is_search else "requests"
        return GitHubError(f"GitHub's rate limit for {what} is reached; try again in {wait} s")


def _complaint(body: str) -> str:
    try:
        data = json.loads(body)
        details = [
            each if isinstance(each, str) else each.get("message")
            for each in data.get("errors", ())
        ]
        return ": ".join(filter(None, [data["message"], *details]))
    except (ValueError, AttributeError, KeyError, TypeError):
        return body or "no reason given"


def _end_of_limit(status: int, headers: Mapping[str, str], said: str) -> float | None:
    """Every answer has a reset time; it counts only where no request is left."""
    if status not in (403, 429):
        return None
    after, reset = headers.get("retry-after", ""), headers.get("x-ratelimit-reset", "")
    if after.isdecimal():
        return time.time() + int(after)
    if headers.get("x-ratelimit-remaining") == "0" and reset.isdecimal():
        return int(reset)
    return (
        time.time() + _DEFAULT_WAIT_SECONDS
        if status == 429 or "rate limit" in said.lower()
        else None
    )
