"""Choosing files by `--glob` and `--type`, as ripgrep does."""

import fnmatch
import functools
import re
import unicodedata
from collections.abc import Callable, Sequence

from outline.errors import OutlineError
from outline.files.ignore_patterns import Patterns
from outline.grep import ripgrep
from outline.notes import Note, Option

_MAX_EXPANSIONS = 1000
_BRACES = re.compile(r"(?<!\\)\{([^{}]*)(?<!\\)\}")

# Ripgrep's names. A word that starts with a dot is a suffix, and any other a whole name.
_TYPES = {
    "asm": ".S .asm .s",
    "awk": ".awk",
    "bazel": ".BUILD .bazel .bazelrc .bzl BUILD WORKSPACE",
    "c": ".[chH] .[chH].in .cats",
    "clojure": ".clj .cljc .cljs .cljx",
    "cmake": ".cmake CMakeLists.txt",
    "config": ".cfg .conf .config .ini",
    "cpp": ".[ChH] .[ChH].in .[ch]pp .[ch]pp.in .[ch]xx .[ch]xx.in .cc .cc.in .hh .hh.in .inl",
    "cs csharp": ".cs",
    "css": ".css .scss",
    "csv": ".csv",
    "cython": ".pxd .pxi .pyx",
    "dart": ".dart",
    "diff": ".diff .patch",
    "docker": "*Dockerfile*",
    "elisp": ".el",
    "elixir": ".eex .ex .exs .heex",
    "elm": ".elm",
    "erb": ".erb",
    "erlang": ".erl .hrl",
    "fortran": ".[fF] .[fF]77 .[fF]90 .[fF]95 .pfo",
    "fsharp": ".fs .fsi .fsx",
    "go": ".go",
    "graphql": ".graphql .graphqls",
    "groovy": ".gradle .groovy",
    "h": ".h .hh .hpp",
    "haskell": ".c2hs .cpphs .hs .hsc .lhs",
    "html": ".ejs .htm .html",
    "java": ".java .jsp .jspx .properties",
    "jinja": ".j2 .jinja .jinja2",
    "js javascript": ".cjs .js .jsx .mjs .vue",
    "json": ".json composer.lock",
    "jsonl": ".jsonl",
    "julia jl": ".jl",
    "jupyter": ".ipynb .jpynb",
    "kotlin": ".kt .kts",
    "less": ".less",
    "lisp": ".el .jl .lisp .lsp .sc .scm",
    "log": ".log",
    "lua": ".lua",
    "make": ".mak .mk [Mm]akefile [Mm]akefile.am [Mm]akefile.in [Gg][Nn][Uu]makefile*",
    "markdown md": ".markdown .md .mdown .mdx .mkdn",
    "nim": ".nim .nimble .nimf .nims",
    "nix": ".nix",
    "objc": ".h .m",
    "objcpp": ".h .mm",
    "ocaml": ".ml .mli .mll .mly",
    "perl": ".PL .perl .pl .plh .plx .pm .t",
    "php": ".php .php[3-8] .phtml",
    "po": ".po",
    "protobuf": ".proto",
    "ps": ".cdxml .ps1 .ps1xml .psd1 .psm1",
    "py python": ".py .pyi",
    "r": ".R .Rmd .Rnw .r",
    "rst": ".rst",
    "ruby": ".gemspec .irbrc .rake .rb .rbw Gemfile Rakefile config.ru",
    "rust": ".rs",
    "sass": ".sass .scss",
    "scala": ".sbt .scala",
    "sh": ".bash .bashrc .csh .cshrc .ksh .kshrc .sh .tcsh .zsh .zshrc .profile .bash_profile",
    "solidity": ".sol",
    "sql": ".psql .sql",
    "svelte": ".svelte",
    "svg": ".svg",
    "swift": ".swift",
    "tex": ".bib .cls .dtx .ins .ltx .sty .tex",
    "tf": ".tf .tfvars",
    "toml": ".toml Cargo.lock",
    "ts typescript": ".cts .mts .ts .tsx",
    "txt": ".txt",
    "vim": ".vim",
    "vue": ".vue",
    "xml": ".dtd .rng .sch .xhtml .xjb .xml .xml.dist .xsd .xsl .xslt",
    "yaml": ".yaml .yml",
    "zig": ".zig",
}
TYPES = {
    name: ["*" + word if word.startswith(".") else word for word in words.split()]
    for names, words in _TYPES.items()
    for name in names.split()
}


def type_filter(names: Sequence[str]) -> Callable[[str], object]:
    """Whether a path is of one of these types."""
    globs = []
    for name in names:
        if not (found := TYPES.get(name) or ripgrep.globs_of_type(name)):
            likely = [known for known in TYPES if f"*.{name.lstrip('.')}" in TYPES[known]]
            way_out = f"try {likely[0]}" if likely else "try py, ts, js, go, rust, java, c or cpp"
            raise OutlineError(
                Note(f"unknown file type {name!r}; {way_out}, or give a ", Option("--glob"))
            )
        globs += found
    fits = re.compile("|".join(map(fnmatch.translate, globs))).match

    def is_of_type(path: str) -> object:
        stem, dot, suffix = (name := path.rpartition("/")[2]).rpartition(".")
        # A single capital has a meaning of its own: `.C` is C++, not C.
        return fits(name) or (dot and len(suffix) > 1 and fits(f"{stem}.{suffix.lower()}"))

    return is_of_type


def glob_filter(globs: Sequence[str], start: str) -> Callable[[str], bool]:
    """Whether a path passes. The last glob that fits decides, and one with `!` excludes.

    A glob with a slash starts at the directory whose prefix is `start`.
    """
    patterns = read_globs([unicodedata.normalize("NFC", glob) for glob in globs])
    passes_unmatched = all(glob.startswith("!") for glob in globs)

    @functools.cache
    def excludes(folder: str) -> bool:
        if not folder:
            return False
        return excludes(folder.rpartition("/")[0]) or patterns.verdict(folder, True) is False

    def passes(path: str) -> bool:
        path = unicodedata.normalize("NFC", path.removeprefix(start))
        verdict = patterns.verdict(path, False)
        wanted = passes_unmatched if verdict is None else verdict
        return wanted and not excludes(path.rpartition("/")[0])

    return passes


def read_globs(globs: Sequence[str]) -> Patterns:
    return Patterns(line for glob in globs for line in _glob_lines(glob))


def _glob_lines(glob: str) -> list[str]:
    """A glob as lines of an ignore file, which know no braces."""
    lines, pending = [], [re.sub(r"^(!?)\./", r"\1/", re.sub("^#", r"\\#", glob))]
    while pending:
        line = pending.pop()
        if braces := _BRACES.search(line):
            before, after = line[: braces.start()], line[braces.end() :]
            pending += [before + choice + after for choice in braces[1].split(",")]
        else:
            lines.append(line)
        if len(lines) > _MAX_EXPANSIONS:
            raise OutlineError(f"the glob has over {_MAX_EXPANSIONS:,} forms; use fewer braces")
    return lines
