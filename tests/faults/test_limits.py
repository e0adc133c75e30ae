"""The table of limits gives the values that the code has."""

import pkgutil
import re

import pytest

from tests.support import CHECKOUT

PAGE = (CHECKOUT / "docs/limits.md").read_text(encoding="utf-8")
TABLE = dict(re.findall(r"^\| (.+?) \| (.+?) \| .+ \|$", PAGE, re.MULTILINE))
UNITS = {"": 1, "KiB": 1024, "MiB": 1024 * 1024}

# Each row's constants, in its order. One without a module is in that of the one before.
CONSTANTS = {
    "A text answer": "settings.DEFAULT_MAX_BYTES",
    "A text outline": "render.rows.MAX_ROWS ROW_WIDTH settings.MAX_DEPTH",
    "`show --context`": "options.Show.context.highest",
    "`files --limit`": "options.Files.limit.default highest",
    "`files --max-depth`": "options.Files.max_depth.highest",
    "`grep --limit`": "options.Grep.limit.default highest",
    "`grep --context`": "options.Grep.context.highest",
    "`defs`, `refs`, `map --limit`": "options.Defs.limit.default options.Refs.limit.default"
    " options.Map.limit.default highest",
    "`calls --depth`": "options.Calls.depth.highest",
    "A chain of imports, bases or calls, in resolving a name": "resolve.context.MAX_DEPTH",
    "Declarations that `calls --to` reads": "resolve.chains.MAX_VISITED",
    "`diff --limit`; the uses of one change": "options.Diff.limit.default highest"
    " options.Refs.limit.default",
    "Pairs that `diff` compares to find renames": "changes.pairing._MOST_COMPARISONS",
    "Old versions that one `diff` reads": "changes.versions._MOST_BYTES",
    "`search --limit`": "options.Search.limit.default highest",
    "A quoted line": "grep.lines.LINE_WIDTH",
    "Overflow files": "render.spill._KEPT_FILES _KEPT_BYTES",
    "The text of one `show PATH:START-END`": "settings.MAX_FILE_BYTES",
    "A file to outline, or standard input": "settings.MAX_FILE_BYTES syntax.engine.MAX_LINES",
    "A file for the parser": "settings.MAX_PARSED_BYTES",
    "A generated, minified or data file in the index": "settings.LARGE_FILE_BYTES",
    "The parser's time": "syntax.deadline.SECONDS",
    "A parse": "syntax.deadline.MAX_STEPS syntax.grammar.MAX_NODES syntax.deadline.MAX_GROWTH",
    "The line rules' time": "syntax.deadline.RULES_SECONDS",
    "Text for recovery and the line rules": "syntax.recovery.blocks.MAX_MARKS",
    "Declarations in a file": "syntax.assembly.MAX_ROWS MAX_CHARACTERS",
    "Names in a file's unparsed code": "syntax.names.read.MAX_LOOSE_WORDS",
    "A language's pattern": "syntax.preprocess.timed_patterns.SECONDS MAX_MATCHES",
    "Nested declarations": "syntax.assembly._MAX_NESTED_ROWS"
    " syntax.recovery.line_rules.MAX_NESTING",
    "Languages inside languages": "syntax.engine.MAX_INJECTION_DEPTH",
    "A signature": "syntax.signatures._SIGNATURE_BYTES",
    "A worker's time": "workers.ITEM_SECONDS",
    "A changed file in no known language": "index.examine.MAX_REREAD_BYTES",
    "A regex": "grep.pattern.MAX_PATTERN_CHARACTERS _MAX_DEPTH _MAX_REPEATS",
    "A glob": "grep.filters._MAX_EXPANSIONS",
    "A glob's or an ignore line's time": "files.ignore_patterns._TIMEOUT_SECONDS",
    "`.ignore`, and `.gitignore` outside Git": "files.ignore_patterns.MAX_IGNORE_BYTES",
    "A name": "navigate.naming.MAX_NAME_CHARACTERS",
    "A file for `grep`": "grep.lines._BINARY_CHECK_BYTES",
    "A line for `grep`": "grep.lines.MAX_LINE_CHARACTERS",
    "One `grep`": "grep.find_text.MAX_MATCHES _MAX_QUOTED_BYTES",
    "Ripgrep's time": "grep.ripgrep._TIMEOUT_SECONDS",
    "The embedded scanner's time": "grep.scanner._GRACE_SECONDS",
    "Git's time, reading": "files.git.TIMEOUT_SECONDS",
    "Indexing in the background": "index.api._MAX_FILES_OUTSIDE_GIT",
    "A query": "ranking.search.MAX_QUERY_CHARACTERS",
    "A task": "scout.mapping.MAX_TASK_CHARACTERS",
    "A map": "scout.contract.MAX_TARGETS MAX_EDGES scout.cited.MAX_SYMBOLS MAX_SLACK",
    "A fingerprint": "scout.fingerprint.MAX_CONTENT_BYTES MAX_METADATA_BYTES",
    "A clone or fetch": "registry.api.DEFAULT_TIMEOUT MAX_TIMEOUT",
    "Git's output, cloning": "registry.git.MAX_OUTPUT",
    "Source, branch, name, filter": "registry.sources.MAX_SOURCE_LENGTH MAX_BRANCH_LENGTH"
    " registry.add_remove.MAX_NAME_LENGTH registry.pages.MAX_FILTER_LENGTH",
    "A page of references": "options.RepoList.limit.default highest registry.pages.MAX_PAGE_BYTES",
    "A question": "research.librarian._MAX_QUERY_CHARACTERS research.scope.MAX_SCOPES",
    "A GitHub search": "options.Librarian.max_search_results.default highest",
    "A GitHub request": "research.gh._SECONDS _MAX_OUTPUT",
    "Fetched files": "research.downloads.MAX_FETCHED_BYTES _MAX_RUN_BYTES",
    "The librarian's model": "research.github_tools.TURNS research.runner._CALLS_PER_TURN"
    " research.github_tools._SECONDS",
    "The scout's model": "research.scout._TURNS research.runner._CORRECTION_TURNS"
    " research.scout._SECONDS",
    "Workspaces": "research.downloads._KEPT_RUNS",
    "A tool's data": "tools.lookups._MOST_RESULTS_IN_DATA",
    "Targets of one call": "tools.reading_table._MAX_TARGETS",
    "Source that one query follows imports through": "dependencies.linking.project._MOST_BYTES",
    "Files that are asked what they import a name as": "dependencies.locating._MOST_IMPORTERS",
    "JavaScript that is searched for the code behind a declaration file": "dependencies.following"
    "._IMPLEMENTATION_BYTES",
    "A read that the guard passes": "hosts.guard.DEFAULT_MAX_LINES",
}


def values(names):
    for name in names.split():
        place, _, constant = name.rpartition(".")
        if place:
            owner = pkgutil.resolve_name(f"outline.{place}")
        yield getattr(owner, constant)


def test_every_row_is_checked():
    assert TABLE.keys() - {"What"} == CONSTANTS.keys()


@pytest.mark.parametrize("row", CONSTANTS)
def test_a_row_gives_its_constants(row):
    numbers = re.findall(r"(\d[\d,]*)(?: ([KM]iB))?", TABLE[row])
    stated = [int(digits.replace(",", "")) * UNITS[unit] for digits, unit in numbers]
    expected = list(values(CONSTANTS[row]))
    assert stated[: len(expected)] == expected
