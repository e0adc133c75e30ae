"""Which model answers: the first that is available, is not cooling down, and does not fail."""

import os
from collections.abc import Callable
from typing import Literal, NamedTuple, get_args

from outline.errors import OutlineError
from outline.research import cooldowns
from outline.research.redaction import quotable

Thinking = Literal["off", "minimal", "low", "medium", "high", "xhigh", "max"]

_LEVELS: dict[str, Thinking] = {level: level for level in get_args(Thinking)}
_VARIABLES = ("OUTLINE_MODELS", "PI_LIBRARIAN_MODELS")
# Pi's names for the providers that the model library calls something else.
_ALIASES = {
    "amazon-bedrock": "bedrock",
    "azure-openai-responses": "azure-responses",
    "cloudflare-workers-ai": "cloudflare",
    "google-vertex": "google-cloud",
    "vercel-ai-gateway": "vercel",
}


class Choice(NamedTuple):
    provider: str
    model: str
    thinking: Thinking | None
    origin: str
    """Where it was named."""

    def __str__(self) -> str:
        return f"{self.provider}/{self.model}" + (f":{self.thinking}" if self.thinking else "")

    @property
    def library_name(self) -> str:
        provider = self.provider.lower()
        return f"{_ALIASES.get(provider, provider)}:{self.model}"


class Unavailable(OutlineError):
    """A model that cannot be asked at all."""


class ModelFailure(OutlineError):
    """A model was asked and gave no answer, after its client's own retries."""

    def __init__(self, message: str, *, quota: bool = False) -> None:
        super().__init__(message)
        self.quota = quota


class Routed(NamedTuple):
    choice: Choice | None
    """None if no model could be asked."""
    answer: str
    reason: str


def read_choice(text: str, origin: str) -> Choice:
    """`provider/model`, and `:thinking` if that is a level: a name like `llama3:8b` stays whole."""
    provider, _, model = (part.strip() for part in text.partition("/"))
    name, colon, level = (part.strip() for part in model.rpartition(":"))
    thinking = _LEVELS.get(level.lower()) if colon else None
    choice = Choice(provider, name if thinking else model, thinking, origin)
    if not provider or ":" in provider or not choice.model or not text.isprintable():
        problem = f"{origin}: {quotable(text)!r} is not written as provider/model"
        raise OutlineError(f"{problem}, such as openai/gpt-5.6-terra")
    return choice


def configured() -> list[Choice]:
    """The models that the environment lists, in order."""
    for variable in _VARIABLES:
        entries = [entry.strip() for entry in os.environ.get(variable, "").split(",")]
        if choices := [read_choice(entry, variable) for entry in entries if entry]:
            return list(map(_with_valid_level, choices))
    return []


def _with_valid_level(choice: Choice) -> Choice:
    if choice.thinking is None and ":" in choice.model:
        problem = f"{choice.origin}: {quotable(choice)!r} does not end in a thinking level"
        raise OutlineError(f"{problem}; after its last colon put one of {', '.join(_LEVELS)}")
    return choice


def route(choices: list[Choice], ask: Callable[[Choice], str]) -> Routed:
    """The answer of the first choice that gives one. It is an error if all that were asked fail."""
    passed: list[str] = []
    failed: set[str] = set()
    for choice in choices:
        name, label = choice.library_name, quotable(choice)
        if name in failed:
            continue
        if wait := cooldowns.describe(name):
            passed.append(f"{label} is {wait}")
            continue
        try:
            answer = ask(choice)
        except Unavailable as error:
            passed.append(f"{label} is unavailable: {error}")
        except ModelFailure as error:
            failed.add(name)
            cooldowns.start(name, quota=error.quota)
            passed.append(f"{label} failed: {error}")
        else:
            return Routed(choice, answer, "; ".join([f"{label} from {choice.origin}", *passed]))
    if failed:
        way_out = f"list a working one in {_VARIABLES[0]}, or none to search without a model"
        raise OutlineError(f"no model answered: {'; '.join(passed)}; {way_out}")
    none_named = f"none is configured in {_VARIABLES[0]}"
    return Routed(None, "", f"no model was used: {'; '.join(passed) or none_named}")
