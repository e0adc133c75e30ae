"""Named pieces of regular expressions, which a pattern includes by writing `(?&name)`."""

import re
from collections.abc import Mapping

# Escapes and character classes are matched too, so that nothing in them is taken for a reference.
_TOKEN = r"(?s)\\.|\[\^?\]?(?:\\.|[^]\\])*\]|\(\?&(?P<name>\w+)\)"


def expand(pattern: str, fragments: Mapping[str, str], within: tuple[str, ...] = ()) -> str:
    """`pattern` with each reference replaced by its fragment, as a group. Raises re.error."""

    def replace(token: re.Match[str]) -> str:
        name = token["name"]
        if name is None:
            return token[0]
        if name not in fragments:
            raise re.error(f"unknown fragment {name!r}; known: {', '.join(sorted(fragments))}")
        if name in within:
            raise re.error(f"the fragment {name!r} includes itself")
        return f"(?:{expand(fragments[name], fragments, (*within, name))})"

    return re.sub(_TOKEN, replace, pattern) if "(?&" in pattern else pattern
