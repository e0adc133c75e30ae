"""The part of the tool table that reads code, which the research agents get too.

Every request to a model carries this text, so each word has to earn its place.
"""

from outline.options import ROLES, Calls, Defs, Files, Grep, Refs, Scout, Search, Show
from outline.scout import shape
from outline.settings import MAX_DEPTH
from outline.tools import lookups, output_schemas
from outline.tools.schemas import array, choice, flag, number, parameters, schema_of, text
from outline.tools.tool import Tool

_MAX_TARGETS = 30
_REPO = text("A reference, or dep:NAME for an installed package")
_ANY_REPO = text('A reference, "all", or dep:NAME for an installed package')


READING_TOOLS: tuple[Tool, ...] = (
    Tool(
        "outline",
        "List a file's declarations with their line spans, at a fraction of the cost of reading "
        "it. Call this before reading a file, then `show` the part you need. For a directory: "
        "its most important declarations.",
        parameters(
            "path",
            path=text("A file or directory"),
            depth=number("0 is the top level", minimum=0, maximum=MAX_DEPTH, default=1),
            from_line=number("Continue an outline that was cut", minimum=1),
            repo=_REPO,
        ),
        output_schemas.OUTLINE,
        lookups.outline,
    ),
    Tool(
        "show",
        "Numbered source of exactly the declarations or lines that you name. Use it instead of "
        "reading a whole file. A library's name, like yaml.load, opens its installed source.",
        parameters(
            "targets",
            targets=array(
                text(),
                "PATH:Name, PATH:Class.method, PATH:LINE (its declaration), PATH:START-END, or a "
                "bare Name",
                minItems=1,
                maxItems=_MAX_TARGETS,
            ),
            context=schema_of(Show.context),
            rev=schema_of(Show.rev),
            repo=_REPO,
        ),
        output_schemas.SHOW,
        lookups.show,
    ),
    Tool(
        "fd",
        "Find files and directories by name. Respects .gitignore. Use it instead of find or ls -R.",
        parameters(
            pattern=text("A regex; omit to list everything"),
            path=text("The directory to search"),
            type=schema_of(Files.type),
            extension=schema_of(Files.extension),
            glob=schema_of(Files.glob),
            hidden=schema_of(Files.hidden),
            max_depth=schema_of(Files.max_depth, default=Files.max_depth.highest),
            limit=schema_of(Files.limit),
            repo=_ANY_REPO,
        ),
        output_schemas.FD,
        lookups.fd,
    ),
    Tool(
        "rg",
        "Search file contents. Matches are grouped under the declaration that holds them, with "
        "its span. Respects .gitignore. Use it instead of grep.",
        parameters(
            "pattern",
            pattern=text("A ripgrep regex"),
            path=text("A file or directory"),
            glob=schema_of(Grep.glob),
            file_type=schema_of(Grep.type),
            case_sensitive=flag("Omit for smart case"),
            fixed_strings=schema_of(Grep.fixed_strings),
            hidden=schema_of(Grep.hidden),
            context=schema_of(Grep.context),
            limit=schema_of(Grep.limit),
            flat=flag("Print file:line:match"),
            files_only=flag("Print only paths"),
            repo=_ANY_REPO,
        ),
        output_schemas.RG,
        lookups.rg,
    ),
    Tool(
        "symbol",
        "Where a name is declared and, with refs, the uses that resolve to it, each certain, "
        "dispatch or possible. With relation: its subtypes or overrides, what it calls, or what "
        "calls it. For an identifier it beats rg.",
        parameters(
            "name",
            name=text("e.g. Planner.plan, PATH:Name or PATH:LINE; a bare name gives all its uses"),
            refs=flag("Also list its calls, imports and other uses"),
            overrides=schema_of(Refs.overrides),
            role=choice(ROLES, "Only these uses"),
            relation=choice(("impls", "calls", "callers")),
            to=schema_of(Calls.to),
            depth=schema_of(Calls.depth),
            path=text("Look only here"),
            limit=schema_of(Defs.limit),
            repo=_ANY_REPO,
        ),
        output_schemas.SYMBOL,
        lookups.symbol,
    ),
    Tool(
        "search",
        "Declarations ranked for a few words. Use it when you know what the code does but not "
        "its name.",
        parameters(
            "query",
            query=text(),
            path=text("Look only here"),
            limit=schema_of(Search.limit),
            repo=_ANY_REPO,
        ),
        output_schemas.SEARCH,
        lookups.search,
    ),
    Tool(
        "code_scout",
        "Map a task to the declarations that own it, the code coupled to them, the closest tests "
        "and the repository's constraints. Call it once, before a change whose files you do not "
        "know yet.",
        parameters(
            "task",
            task=text("The issue or goal in full, with any error text"),
            signal=schema_of(Scout.signal),
            limit=schema_of(Scout.limit),
            repo=_REPO,
        ),
        shape.schema(),
        lookups.code_scout,
    ),
)
