"""Keeping keys out of the messages that repeat what a service or a user wrote."""

import os
import re

from outline.render.text import clip

_SECRET_NAME = re.compile(r"(?:KEY|TOKEN|SECRET|PASSWORD)(?:_|$)", re.IGNORECASE)
_SHORTEST_SECRET = 5
# Services echo keys half masked, and some keys come from files and not from the environment.
_SECRET_SHAPE = re.compile(
    r"""\b(?:sk-|gh[pousr]_|github_pat_|AIza|eyJ)[\w*.-]{6,}
    | (?<=Bearer\ )[\w*.~+/=-]{6,} | (?<=://)[^\s/@]+(?=@) | (?<=[?&]key=)[^\s&'"]+""",
    re.VERBOSE,
)
_LONGEST_MESSAGE = 300


def quotable(message: object) -> str:
    """`message` on one short line, with no key in it."""
    text = str(message)
    values = {value.strip() for name, value in os.environ.items() if _SECRET_NAME.search(name)}
    for value in sorted(values, key=len, reverse=True):
        if len(value) >= _SHORTEST_SECRET:
            text = text.replace(value, "[hidden]")
    return clip(" ".join(_SECRET_SHAPE.sub("[hidden]", text).split()), _LONGEST_MESSAGE)
