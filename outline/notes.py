"""Notes and advice as data, so that each front end words them for its own reader.

A person at the command line has flags and commands. A model has parameters and tools. So a message
that names one is built from parts, and only the marked parts are ever reworded:

    Note(f"stopped at {limit} uses; raise ", Option("--limit"))     # a tool: raise `limit`
    Note("no such name; ", Command("outline grep"), " finds text")  # a tool: `rg` finds text
    Note("narrow it", Phrase(", or give --depth", for_tools=""))    # any other difference

- Put a `Note` in a result's `notes`, or raise it: `OutlineError(Note(...))`. It is a `str` in the
  command line's wording, so the API and JSON need nothing more. Other messages stay plain strings.
- Quote a note or an error as a part, `Note(f"{path}: ", error)`. An f-string would lose its parts.
- A renderer writes its own advice with `worded(...)`, which takes the same parts. `note_lines`
  does that for a result's notes.
- A tool gets `--max-depth` as `max_depth` and `outline calls` as `calls`, unless the tables in
  render/tool_wording.py say otherwise. Add a line there for a command that has another tool's name.
"""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Self


class Term(str):
    """A part of a message that depends on the reader. Its text is the command line's wording."""


class Option(Term):
    """An option, by its long flag."""


class Command(Term):
    """A command as it is typed, such as `outline files NAME`. It is shown in backticks."""

    def __new__(cls, typed: str) -> Self:
        return super().__new__(cls, f"`{typed}`")

    def __getnewargs__(self) -> tuple[str]:
        return (self[1:-1],)


class Phrase(Term):
    """Advice that a tool gives in other words, or not at all."""

    for_tools: str

    def __new__(cls, text: str, for_tools: str = "") -> Self:
        phrase = super().__new__(cls, text)
        phrase.for_tools = for_tools
        return phrase


class Note(str):
    """A message that remembers which of its parts are terms."""

    parts: tuple[str, ...]

    def __new__(cls, *parts: str | Exception) -> Self:
        flat: list[str] = []
        for part in parts:
            text = part if isinstance(part, str) else _message_of(part)
            flat += text.parts if isinstance(text, Note) else [text]
        note = super().__new__(cls, "".join(flat))
        note.parts = tuple(flat)
        return note


wording: ContextVar[Callable[[Term], str]] = ContextVar("wording", default=str)
"""How the present reader is told a term. The tools set it for the length of a call."""

RAISE_BUDGET = Phrase("raise --max-bytes", for_tools="ask for less")
OR_RAISE_BUDGET = Phrase(", or raise --max-bytes", for_tools="")


def worded(*parts: str | Exception) -> str:
    """The parts as one plain string for the present reader."""
    word = wording.get()
    return "".join(word(part) if isinstance(part, Term) else part for part in Note(*parts).parts)


def _message_of(error: Exception) -> str:
    has_parts = len(error.args) == 1 and isinstance(error.args[0], Note | Term)
    return error.args[0] if has_parts else str(error)
