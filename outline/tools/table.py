"""The tools. Every request to a model carries this text, so each word has to earn its place."""

from outline.options import Diff, Librarian, RepoList
from outline.registry import pages
from outline.research import scope
from outline.tools import changes, output_schemas, remote
from outline.tools.reading_table import READING_TOOLS
from outline.tools.schemas import array, choice, flag, number, parameters, schema_of, text
from outline.tools.tool import Tool

TOOLS: tuple[Tool, ...] = (
    *READING_TOOLS,
    Tool(
        "changes",
        "Call it after editing. Lists the declarations that changed, the uses that were not "
        "updated, and the command that runs the right tests.",
        parameters(
            rev=text("As for git diff, e.g. main...HEAD or COMMIT^!; omit for uncommitted work"),
            staged=flag(),
            path=schema_of(Diff.path),
            tests=choice(("best", "files"), "List the tests instead, or a cautious set of files"),
            targets=array(
                text(), "Tests for these paths or PATH:Name, not for the diff", maxItems=30
            ),
            limit=number(minimum=1, maximum=Diff.limit.highest or 0),
            repo=text(),
        ),
        output_schemas.CHANGES,
        changes.changes,
    ),
    Tool(
        "scout_add",
        "Clone another project's Git repository as a read-only reference. The reading tools then "
        "take its ID as repo. Not a step of code_scout.",
        parameters(
            "source",
            source=text("A Git URL, a local path, or GitHub's owner/repo"),
            branch=text("A branch or tag"),
            refresh=flag("Fast-forward an existing clone"),
        ),
        output_schemas.SCOUT_ADD,
        remote.scout_add,
        read_only=False,
        open_world=True,
    ),
    Tool(
        "scout_list",
        "List the other projects cloned as references (not code_scout results). To continue, "
        "repeat filter with a page's revision and offset.",
        parameters(
            filter=schema_of(RepoList.filter, maxLength=pages.MAX_FILTER_LENGTH),
            limit=schema_of(RepoList.limit),
            offset=schema_of(RepoList.offset),
            revision=schema_of(RepoList.revision),
        ),
        output_schemas.SCOUT_LIST,
        remote.scout_list,
    ),
    Tool(
        "scout_rm",
        "Forget a cloned reference repository. Unrelated to code_scout.",
        parameters("idOrName", idOrName=text(), deleteClone=flag("Delete its files too")),
        output_schemas.SCOUT_RM,
        remote.scout_rm,
        read_only=False,
        destructive=True,
        idempotent=False,
    ),
    Tool(
        "librarian",
        "Answer a question about code on GitHub, with cited lines, without cloning it. Slow. "
        "Give repos or owners if you know them; do not guess.",
        parameters(
            "query",
            query=text("The question, with the names that you know"),
            repos=array(text(), "OWNER/REPO", maxItems=scope.MAX_SCOPES),
            owners=array(text(), maxItems=scope.MAX_SCOPES),
            maxSearchResults=schema_of(Librarian.max_search_results),
        ),
        output_schemas.LIBRARIAN,
        remote.librarian,
        open_world=True,
    ),
)
