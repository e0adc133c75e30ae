"""The outline of a notebook: its headings, and the declarations of its code cells.

The cells are joined into one script, which is parsed. Only then do lines become those of the file.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from outline.languages import catalog
from outline.languages.language import Language
from outline.languages.notebook import Notebook, read_notebook
from outline.rows import Engine, EngineChoice, FileRows, SymbolRow
from outline.syntax.assembly import assemble
from outline.syntax.engine import DeclarationReader, Extraction, listed_lines, no_outline
from outline.syntax.findings import Findings
from outline.syntax.preprocess.conditionals import flatten, take_macros
from outline.syntax.preprocess.magics import blank_lines, without_directives, without_ipython_magics
from outline.syntax.preprocess.timed_patterns import TooSlow

_MAY_HAVE_HEADING = re.compile(rb"#|\n {0,3}[-=]")
_KERNEL_LANGUAGES = {
    **dict.fromkeys(("ipython", "pyspark", "synapse_pyspark", "sage", "sagemath"), "python"),
    "c++": "cpp", "xcpp": "cpp", "c#": "csharp", "ir": "r", "deno": "typescript",
    "polyglot-notebook": "csharp",
}  # fmt: skip


def extract_notebook(
    path: str, text: str, container: Language, choice: EngineChoice, *, whole_trees: bool
) -> Extraction:
    """`container` reads the Markdown cells. The outline's language is the kernel's, if known."""
    try:
        return _extract(path, read_notebook(text), container, choice, whole_trees)
    except TooSlow as cause:
        return no_outline(path, text, container, cause)


def _extract(
    path: str, notebook: Notebook, container: Language, choice: EngineChoice, whole_trees: bool
) -> Extraction:
    script = "".join(line + "\n" for line in notebook.lines)
    data, offsets = script.encode(errors="replace").replace(b"\0", b"?"), notebook.offsets()
    kernel = _kernel_language(notebook)
    code = b"".join(_code_cells(notebook, data, offsets, kernel))
    reader = DeclarationReader(choice, whole_trees=whole_trees)
    engine: Engine = "rules" if choice == "rules" else "parser"
    if kernel:
        plain, macros = take_macros(kernel, flatten(kernel, code or b"\n"))
        engine, notes, findings = reader.read_file(path, kernel, plain)
        findings.found += macros
    else:
        findings = Findings()
        notes = [f"no parser for the kernel {notebook.kernels[0][:40]!r}; only headings are listed"]
    # A cell that starts indented would otherwise continue the function above it.
    ends = [offsets[cell.stop] for cell in notebook.cells]
    for item in findings.found if ends else ():
        item.end = min(item.end, ends[min(bisect_right(ends, item.start), len(ends) - 1)])
    prose_reader = DeclarationReader(choice, whole_trees=False)
    for cell in notebook.cells:
        prose = data[offsets[cell.first] : offsets[cell.stop]]
        if cell.kind == "markdown" and _MAY_HAVE_HEADING.search(prose):
            _, cell_notes, headings = prose_reader.read_file(path, container, prose)
            findings.absorb(headings, offsets[cell.first])
            notes += cell_notes
    symbols, found = assemble(kernel or container, data, findings, offsets)
    symbols = _without_headings_in_names(symbols)
    if engine == "parser" and any(item.by_rules for item in found):
        engine = "mixed"

    numbers = notebook.file_lines
    starts = [offsets[bisect_left(numbers, line)] for line in range(1, notebook.length + 3)]
    if findings.unread:
        listed = listed_lines(findings.unread, starts, notebook.length)
        notes.append(f"could not parse {listed}; declarations there may be missing")
    if line := notebook.damaged_line:
        notes.append(f"not a notebook's JSON at line {line}; cells from there on are missing")
    name, notes = (kernel or container).name, list(dict.fromkeys(notes))
    outline = FileRows(path, name, engine, len(numbers), tuple(notes), tuple(symbols))
    in_file = tuple(map(notebook.placed, symbols))
    return Extraction(
        outline._replace(lines=notebook.length, symbols=in_file),
        code,
        starts,
        found,
        reader.trees,
        script=Extraction(outline, data, offsets, found, []),
    )


def _kernel_language(notebook: Notebook) -> Language | None:
    """A notebook that names no kernel is in Python."""
    for name in notebook.kernels or ["python"]:
        word = name.lower().rstrip("0123456789. ")
        language = catalog.current().find(_KERNEL_LANGUAGES.get(word, word))
        if language and language.is_code and not language.is_notebook:
            return language
    return None


def _code_cells(
    notebook: Notebook, data: bytes, offsets: Sequence[int], kernel: Language | None
) -> Iterator[bytes]:
    """The script in parts, with all but its code blanked."""
    for cell in notebook.cells:
        text = data[offsets[cell.first] : offsets[cell.stop + 1]]
        if cell.kind != "code":
            yield blank_lines(len(text))
        elif kernel and kernel.family == "python":
            yield without_ipython_magics(kernel, text)
        else:
            yield without_directives(text)


def _without_headings_in_names(symbols: Sequence[SymbolRow]) -> list[SymbolRow]:
    """A heading holds the rows below it, but code does not reach them through it."""
    renamed: list[SymbolRow] = []
    for symbol in symbols:
        qualified = symbol.qualified
        if symbol.parent is not None:
            qualified = qualified.removeprefix(symbols[symbol.parent].qualified + ".")
            if (parent := renamed[symbol.parent]).kind != "section":
                qualified = f"{parent.qualified}.{qualified}"
        renamed.append(symbol._replace(qualified=qualified))
    return renamed
