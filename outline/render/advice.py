"""Answers say how to get more in terms of flags and commands. A model has parameters and tools."""

import re

# A line of an answer's own, as opposed to one that quotes a file.
_ADVICE = re.compile(
    r"^(?:note: |(?!.*(?::\d+:|-\d+-))(?:\[(?=.*\]$)|no |== |explore it |\S+ \(\d+ lines?\): )).*",
    re.MULTILINE,
)
_WORDINGS = {
    ", or raise --max-bytes": "",
    "raise --max-bytes or use --json": "use show",
    "raise --max-bytes": "ask for less",
    "give a PATH or --focus": "give a deeper path",
    "give a PATH or --role": "give a path",
    "PATH, --glob or --limit": "path, glob or limit",
    "a larger --max-bytes": "a smaller limit",
    "`outline PATH`": "`outline`",
    "--json has all of line": "show has all of line",
    ", or give --language": "",
    "use grep and a ranged read": "use rg and show",
    "--from LINE": "from_line",
    "--from ": "from_line ",
    "--in ": "repo ",
    "--dotfiles": "`hidden`",
    "--fixed-strings (-F)": "`fixed_strings`",
    "--type": "`file_type`",
    "--delete-clone": "`deleteClone`",
    "`outline files NAME`": "`fd`",
    "`outline grep`": "`rg`",
    "`outline show ": "`show ",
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
    **{
        f"--{name}": f"`{name}`"
        for name in ("branch", "context", "glob", "hidden", "limit", "offset", "revision")
    },
}
_PHRASE = re.compile("|".join(map(re.escape, sorted(_WORDINGS, key=len, reverse=True))))


def reword(message: str) -> str:
    return _PHRASE.sub(lambda phrase: _WORDINGS[phrase[0]], message)


def reword_advice(answer: str) -> str:
    """Leaves quoted source as it is."""
    return _ADVICE.sub(lambda line: reword(line[0]), answer)
