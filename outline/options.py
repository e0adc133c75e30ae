"""The options of the look-ups, each defined once, with its default and its limits.

A command is a class, and an option is an attribute that is named as the keyword of its `Repo`
method. From that:

- the command line gets flags (`add_options`) and their values (`values_of`), in cli/lookups.py;
- a tool gets a parameter (`schema_of`), in the tool table, which the research agents also use;
- `Repo` gets its defaults, and the look-up checks a value: `Grep.limit.check(limit)`.

`outline FILE` must start quickly, so it does not import this. Its limits are in settings.py.
"""

from collections.abc import Sequence
from typing import Literal, get_args

from outline.rows import KINDS
from outline.settings import check_range

EntryType = Literal["file", "directory", "symlink"]
ENTRY_TYPES: tuple[EntryType, ...] = get_args(EntryType)
ROLES = ("call", "import", "type", "other")


class Parameter:
    """An option that takes one text, or one of `choices`.

    `help` is for `--help`, and `for_tools` describes it to a model. Its flag is made from its name,
    unless `flags` has a long one.
    """

    def __init__(
        self,
        help: str,
        *flags: str,
        metavar: str | None = None,
        choices: Sequence[str] | None = None,
        for_tools: str = "",
    ) -> None:
        self.help, self.flags, self.metavar = help, flags, metavar
        self.choices, self.for_tools = choices, for_tools

    def __set_name__(self, _command: type, name: str) -> None:
        self.name = name
        if not any(flag.startswith("--") for flag in self.flags):
            self.flags += ("--" + name.replace("_", "-"),)


class Switch(Parameter):
    """An option that is off unless it is given."""


class Repeated(Parameter):
    """An option whose flag may be given several times. A tool takes one value."""


class Count(Parameter):
    """A whole number within a range, with no default. `help` may use `{lowest}` and `{highest}`."""

    def __init__(
        self, help: str, *flags: str, within: tuple[int, int | None], for_tools: str = ""
    ) -> None:
        self.lowest, self.highest = within
        super().__init__(help, *flags, metavar="N", for_tools=for_tools)

    def check(self, value: int) -> int:
        return check_range(self.name, value, self.lowest, self.highest)


class Number(Count):
    """A `Count` with a default, which `help` may give as `{default}`."""

    def __init__(
        self,
        help: str,
        *flags: str,
        within: tuple[int, int | None],
        default: int,
        for_tools: str = "",
    ) -> None:
        super().__init__(help, *flags, within=within, for_tools=for_tools)
        self.default = default


def options_of(command: type) -> list[Parameter]:
    """A command's own options, and then those that it inherits."""
    attributes = (value for owner in command.__mro__ for value in vars(owner).values())
    return [value for value in attributes if isinstance(value, Parameter)]


MOST_DECLARATIONS = 100_000
MOST_CALL_LEVELS = 50
MOST_SEARCH_HITS = 100
MOST_SCOUT_TARGETS = 16
TARGET_HELP = "PATH:Name, PATH:LINE or a name, such as Planner.plan"
_RANGE = "({lowest}-{highest})"
_RANGE_AND_DEFAULT = "({lowest}-{highest}, default {default})"


class Show:
    context = Number(
        "lines to add before and after",
        "-C",
        within=(0, 1000),
        default=0,
        for_tools="Lines around each",
    )
    rev = Parameter("as it was in this revision", metavar="REV", for_tools="As of this commit")


class _ChoosingFiles:
    dotfiles = Switch("include dotfiles")
    hidden = Switch(
        "include dotfiles and ignored files", "-u", for_tools="Include dotfiles and ignored files"
    )


class Files(_ChoosingFiles):
    glob = Switch("PATTERN is a glob, such as '*.test.ts'", "-g", for_tools="pattern is a glob")
    type = Parameter("or f, d, l", "-t", choices=ENTRY_TYPES)
    extension = Repeated("may be repeated", "-e", metavar="EXT")
    max_depth = Count(f"levels below PATH {_RANGE}", "-d", within=(1, 64))
    limit = Number(f"entries {_RANGE_AND_DEFAULT}", within=(1, 10_000), default=1000)


class Grep(_ChoosingFiles):
    fixed_strings = Switch("PATTERN is plain text", "-F", for_tools="pattern is literal")
    word = Switch("match whole words only", "-w", "--word-regexp")
    glob = Repeated(
        "only these files; '!GLOB' excludes", "-g", for_tools="Only these paths, e.g. *.ts"
    )
    type = Repeated("only this type: py, ts, rust, ...", "-t", for_tools="e.g. py, ts, rust")
    context = Number(
        f"lines around each match {_RANGE}",
        "-C",
        within=(0, 20),
        default=0,
        for_tools="Lines around each match",
    )
    limit = Number(
        f"matches a file {_RANGE_AND_DEFAULT}",
        "-m",
        within=(1, 1000),
        default=100,
        for_tools="Matches per file",
    )


class Defs:
    kind = Repeated(f"only these: {', '.join(KINDS)}")
    limit = Number(f"declarations {_RANGE_AND_DEFAULT}", within=(1, MOST_DECLARATIONS), default=100)


class Refs:
    role = Repeated(f"only these: {', '.join(ROLES)}")
    limit = Number(f"uses {_RANGE_AND_DEFAULT}", within=(1, MOST_DECLARATIONS), default=200)
    by_name = Switch("every use of the name, whatever it means there")
    overrides = Switch(
        "for a rename: also its bases and overrides, their uses, and the declarations themselves",
        for_tools="For a rename: refs of it, its bases and its overrides",
    )


class Impls:
    limit = Defs.limit


class Calls:
    callers = Switch("what calls it, instead of what it calls")
    to = Parameter(
        "the shortest chains of calls that lead to this",
        metavar="TARGET",
        for_tools="Chains of calls from name to this",
    )
    depth = Count(
        "levels of calls ({lowest}-{highest}, default 1), or the longest chain",
        within=(1, MOST_CALL_LEVELS),
        for_tools="Levels of calls",
    )
    limit = Number(f"calls {_RANGE_AND_DEFAULT}", within=(1, MOST_DECLARATIONS), default=200)


class Diff:
    staged = Switch("the staged changes, instead of the work tree's", "--staged", "--cached")
    path = Parameter("only this file or directory", metavar="P", for_tools="Only here")
    limit = Number(f"changes {_RANGE_AND_DEFAULT}", within=(1, MOST_DECLARATIONS), default=500)


class Chunks:
    size = Number(
        "the most bytes in a chunk of several lines (default {default})",
        within=(1, None),
        default=2000,
    )


class Affected:
    rev = Parameter("the tests for this change, as `outline diff` takes it", metavar="REV")
    files = Switch("the cautious set of test files, one a line, for a test runner")
    limit = Count(
        "tests ({lowest}-{highest}, default 20), or files (default all)",
        within=(1, MOST_DECLARATIONS),
    )


class Map:
    focus = Repeated(
        "lean toward this, and what it uses or is used by; may be repeated", metavar="PATH|NAME"
    )
    limit = Number(
        "declarations (default {default}, or as many more as fill the text)",
        within=(1, MOST_DECLARATIONS),
        default=500,
    )


class Search:
    limit = Number(f"declarations {_RANGE_AND_DEFAULT}", within=(1, MOST_SEARCH_HITS), default=10)
    explain = Switch("show the parts of each score")


class Scout:
    limit = Count(
        "fill N targets, at most {highest} (default: only the strong ones)",
        within=(1, MOST_SCOUT_TARGETS),
        for_tools="Fill this many targets",
    )
    signal = Parameter(
        "what would prove the task done (default: from the task)",
        metavar="TEXT",
        for_tools="What would prove it done",
    )


class RepoList:
    filter = Parameter(
        "part of an ID or name, in any case", metavar="F", for_tools="Part of an ID or name"
    )
    limit = Number(
        "references on a page (default {default}, at most {highest})", within=(1, 100), default=20
    )
    offset = Number("where the page starts", within=(0, None), default=0)
    revision = Parameter("fail if the list changed since this one", metavar="R")


class Librarian:
    repos = Repeated(
        "look in this repository; may be repeated (default: all of GitHub)",
        "--repo",
        metavar="OWNER/REPO",
    )
    owners = Repeated(
        "look in this user's or organization's repositories; may be repeated",
        "--owner",
        metavar="OWNER",
    )
    max_search_results = Number(
        "files that one search returns (default {default}, at most {highest})",
        within=(1, 100),
        default=30,
    )
    fallback_model = Parameter(
        "the model to try after those in OUTLINE_MODELS", metavar="PROVIDER/MODEL"
    )
