"""Whether a file is source, test, docs, generated or vendored, by common conventions."""

import functools
import os
import re
from typing import Literal

from outline.files.root import PackageRoot

FileClass = Literal["source", "test", "docs", "generated", "vendored"]

_HEAD_CHARACTERS = 2048
_MINIFIED_LINE = 1000


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_VENDORED_FOLDERS = _words(
    "vendor vendored _vendor _vendored third_party third-party thirdparty 3rdparty 3rd_party "
    "node_modules bower_components jspm_packages site-packages dist-packages .venv .yarn .tox "
    "godeps carthage"
)
_TEST_FOLDERS = _words(
    "tests __tests__ __test__ __mocks__ __snapshots__ __fixtures__ testdata test_data test-data "
    "testsuite unittests selftests e2e cypress androidtest testfixtures"
)
_GENERATED_FOLDERS = _words("__generated__ generated _generated __pycache__ .next .nuxt _build")
_DOCS_FOLDERS = _words("docs documentation")
# These names also serve for packages (`django/test`, `src/build`), so they count only at the top
# of a project, which in a monorepo lies below one of _PROJECT_GROUPS.
_TOP_FOLDERS: dict[str, FileClass] = {
    **dict.fromkeys(("deps", "external", "extern", "venv"), "vendored"),
    **dict.fromkeys(("testing", "spec", "specs", "t", "fixtures", "benches"), "test"),
    **dict.fromkeys(("dist", "target", "obj", "htmlcov"), "generated"),
    **dict.fromkeys(("doc", "man", "samples", "demo", "demos"), "docs"),
    **dict.fromkeys(("examples", "example", "_examples", "_example"), "docs"),
}
_PROJECT_GROUPS = _words("packages crates apps libs modules plugins gems services")
# Below these, folders spell a package's name: `src/main/java/org/example/test`.
_PACKAGE_ROOT = re.compile(r"(?:^|/)src/(?:main|\w+Main)/")
_TEST_PROJECT = re.compile(r"[._-](?i:(?:unit|integration)?_?tests)$|\.Test$|[a-z]Tests$")
_TEST_SOURCE_SET = re.compile(r"(?:^|/)src/(?:test|it|\w+Test)/")
_BUILD_OUTPUT = re.compile(
    r"(?:^|/)build/(?:lib|lib\.[^/]+|bdist\.[^/]+|classes|tmp|intermediates|static|CMakeFiles)/"
)

_TEST_NAME = re.compile(
    r"""^tests?[_-].*\.(?:py|rb|c|cc|cpp|lua|sh|r|jl|[cm]?[jt]s|vim|el|nim|zig)$
    | ^(?:conftest\.py|tests\.(?:py|rs|c|cc|cpp)|test\.[cm]?[jt]s|runtests\.\w+)$
    | [._-](?:tests?|unittest|kunit)\.\w+$ | \.(?:spec|cy|e2e|e2e-spec|test-d)\.[cm]?[jt]sx?$
    | _spec\.(?:rb|lua|cr|[jt]s)$ | _SUITE\.erl$ | \.(?:t|bats|feature|snap|phpt)$
    | [a-z0-9]Tests?\.(?:java|kt|scala|groovy|cs|fs|vb|php|swift|m|mm|cpp)$
    | [a-z0-9]Spec\.(?:scala|groovy|hs)$""",
    re.VERBOSE,
)
# Further down, such a file is often a module about testing, or the `test` command.
_TEST_AT_THE_TOP = re.compile(r"tests?\.(?:c|cc|cpp|rb|php|lua|sh|pl)")
_VERSIONED_LIBRARY = re.compile(r"[a-zA-Z]-v?\d+\.\d+(?:\.\d+)?(?:\.(?:slim|custom))?\.(?:js|css)$")
_GENERATED_NAME = re.compile(
    r"""[.-]min\.(?:[cm]?js|css)$ | \.(?:[cm]?js|css|ts)\.map$ | \.bundle\.js$
    | _pb2(?:_grpc)?\.pyi?$ | \.pb(?:\.gw)?\.(?:go|cc|h|c|swift|dart)$ | _pb\.(?:js|d\.ts|ts|rb)$
    | [._](?:generated|gen)\.(?:go|[jt]sx?|cs|h|rs|swift)$ | ^zz_generated
    | \.(?:g|freezed)\.dart$ | \.(?:[Dd]esigner|g)\.(?:cs|vb)$
    | \.lock$ | -lock\.(?:json|yaml)$ | ^(?:go\.sum|npm-shrinkwrap\.json)$""",
    re.VERBOSE,
)
_DOCS_NAME = re.compile(
    r"""\.(?:md|mdx|markdown|rst|adoc|asciidoc|org|rdoc|pod|texi)$
    | ^(?:readme|licen[cs]e|copying|notice|authors|changelog|changes|news|contributing)
      (?:-\w+)?(?:\.txt)?$""",
    re.VERBOSE | re.IGNORECASE,
)
# Only at the start of a comment: a generator's own source holds the same words in strings.
_GENERATED_MARK = re.compile(
    r"""^[ \t]*(?://+|\#+|/?\*+|--|;+|%+|<!--|\"\"\")[ \t!*]*
    (?: (?:.*[ \t])?@generated\b | <auto-?generated
      | (?:this[ ](?:file|code)[ ](?:is|was|has[ ]been)[ ])(?:auto-?|automatically[ ])?generated\b
      | (?:auto-?|automatically[ ])generated[ ](?:by|from|file|code)\b
      | .*\bgenerated\b.*\bdo[ ]not[ ](?:edit|modify) | do[ ]not[ ](?:edit|modify)\b.*generated\b
    )""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)


def classify(path: str, head: str = "") -> FileClass:
    """The class of a root-relative path. `head`, the start of its text, reveals generated code."""
    folder, _, name = path.rpartition("/")
    if not name.islower():  # A suffix means the same in any case.
        stem, suffix = os.path.splitext(name)
        name = stem + suffix.lower()
    place = _classify_folder(folder)
    if place in ("vendored", "generated"):
        return place
    if _VERSIONED_LIBRARY.search(name):
        return "vendored"
    if _GENERATED_NAME.search(name):
        return "generated"
    if place == "test" or _TEST_NAME.search(name) or _TEST_AT_THE_TOP.fullmatch(path):
        return "test"
    if _DOCS_NAME.search(name):
        return "docs"
    if head and _looks_generated(name, head[:_HEAD_CHARACTERS]):
        return "generated"
    # `test` is a package of helpers in Python (`django/test`); its real tests are named as such.
    if place == "source" and not name.endswith((".py", ".pyi")) and "test" in _layout(folder):
        return "test"
    return place


def unbuilt_path(root: str, path: str) -> str:
    """The path to classify. An installed package's source is what it was built into."""
    is_built = isinstance(root, PackageRoot) and path.startswith(("dist/", "build/"))
    return path.partition("/")[2] if is_built else path


def _looks_generated(name: str, head: str) -> bool:
    if name.endswith((".js", ".mjs", ".cjs", ".css")):
        longest = max(head.split("\n"), key=len)
        # An indented one is a long pattern or table that someone wrote.
        if len(longest) > _MINIFIED_LINE and not longest[0].isspace():
            return True
    return "generated" in head.lower() and bool(_GENERATED_MARK.search(head))


def _layout(folder: str) -> list[str]:
    """The folders that say something about a file's role."""
    package = _PACKAGE_ROOT.search(folder + "/")
    return (folder[: package.start()] if package else folder).lower().split("/")


@functools.lru_cache(maxsize=8192)
def _classify_folder(folder: str) -> FileClass:
    parts = _layout(folder)
    top = parts[2] if len(parts) > 2 and parts[0] in _PROJECT_GROUPS else parts[0]
    if not _VENDORED_FOLDERS.isdisjoint(parts) or "/Pods/" in f"/{folder}/":
        return "vendored"
    if top == "test" or not _TEST_FOLDERS.isdisjoint(parts):
        return "test"
    if not _GENERATED_FOLDERS.isdisjoint(parts) or _BUILD_OUTPUT.search(folder + "/"):
        return "generated"
    if _TEST_SOURCE_SET.search(folder + "/") or any(map(_TEST_PROJECT.search, folder.split("/"))):
        return "test"
    return "docs" if top in _DOCS_FOLDERS else _TOP_FOLDERS.get(top, "source")
