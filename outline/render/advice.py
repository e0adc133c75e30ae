"""Answers say how to get more in terms of flags and commands. A model has parameters and tools."""

import re

# A line of an answer's own, as opposed to one that quotes a file.
_ADVICE = re.compile(
    r"^(?:note: |(?!.*(?::\d+:|-\d+-))(?:\[(?=.*\]$)|no |== |explore it |\S+ \(\d+ lines?\): )).*",
    re.MULTILINE,
)
_FLAGS = {
    ", or raise --max-bytes": "",
    "raise --max-bytes or use --json": "use show",
    "raise --max-bytes": "ask for less",
    "give a PATH or --focus": "give a deeper path",
    "give a PATH or --role": "give a path",
    "give a PATH]": "give a path]",
    "PATH, --glob or --limit": "path, glob or limit",
    "a larger --max-bytes": "a smaller limit",
    "`outline PATH`": "`outline`",
    "--json has all of line": "show has all of line",
    ", or give --language": "",
    ", or raise --timeout": "",
    "--from LINE": "from_line",
    "--from ": "from_line ",
    "--in ": "repo ",
    "--dotfiles": "`hidden`",
    "--fixed-strings (-F) takes": "set `fixed_strings` to take",
    "--fixed-strings (-F)": "`fixed_strings`",
    "--glob takes a glob, or a literal name": "set `glob` if the pattern is a glob or a plain name",
    "--type": "`file_type`",
    "--delete-clone": "`deleteClone`",
    "`outline show ": "`show ",
    **{
        f"--{name}": f"`{name}`"
        for name in ("branch", "context", "glob", "hidden", "limit", "offset", "revision")
    },
}
_TABLE_TOOLS = {
    "use grep and a ranged read": "use rg and show",
    "`outline files NAME`": "`fd`",
    "`outline grep`": "`rg`",
    "`defs` lists": "`symbol` lists",
    "`grep` finds": "`rg` finds",
    "shows them to files and grep": "shows them to fd and rg",
    "`outline map`": "outline",
    "`outline scout`": "`code_scout`",
    "`outline repo add SOURCE`": "`scout_add`",
    "`outline repo add`": "`scout_add`",
    "`outline repo list`": "`scout_list`",
    "`outline repo list [--filter TEXT]`": "`scout_list({filter})`",
    "Give `--in NAME` to an outline command, or `--in all` to defs, refs, grep, files, search.": (
        'Give a name as `repo` to a reading tool, or "all" to symbol, rg, fd and search.'
    ),
    "only defs, refs, grep, files and search": "only symbol, rg, fd and search",
}
_DELEGATES_TOOLS = {"`outline files NAME`": "`files`", "`outline grep`": "`grep`"}


class Wording:
    def __init__(self, phrases: dict[str, str]) -> None:
        self._phrases = phrases
        self._pattern = re.compile("|".join(map(re.escape, sorted(phrases, key=len, reverse=True))))

    def message(self, message: str) -> str:
        return self._pattern.sub(lambda phrase: self._phrases[phrase[0]], message)

    def answer(self, answer: str) -> str:
        """Leaves quoted source as it is."""
        return _ADVICE.sub(lambda line: self.message(line[0]), answer)


FOR_TABLE = Wording(_FLAGS | _TABLE_TOOLS)
FOR_DELEGATES = Wording(_FLAGS | _DELEGATES_TOOLS)


def encodable(text: str) -> str:
    """A file name that is not UTF-8 holds surrogates, which no JSON for a model can carry."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()
