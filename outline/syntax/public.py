"""`outline_file` and `outline_text`."""

import os

from outline.errors import OutlineError
from outline.model import FileOutline, outline_of
from outline.rows import EngineChoice
from outline.source import Source, check_size, read_source
from outline.syntax.api import outline_source


def outline_file(
    path: str | os.PathLike[str],
    *,
    language: str | None = None,
    engine: EngineChoice = "auto",
    depth: int | None = None,
    encoding: str | None = None,
) -> FileOutline:
    """The declarations of a file, at every depth unless `depth` is given.

    Raises OutlineError for a file that is missing, unreadable, binary or over 16 MiB.
    """
    path = os.fspath(path)
    source = read_source(path, encoding=encoding)
    rows = outline_source(source, path=path, language=language, engine=engine, depth=depth)
    return outline_of(rows)


def outline_text(
    text: str,
    *,
    language: str | None = None,
    path: str | os.PathLike[str] = "-",
    engine: EngineChoice = "auto",
    depth: int | None = None,
) -> FileOutline:
    """The declarations of a text. Without `language`, `path` or a shebang tells it.

    >>> outline_text("func (j Job) Run() {}", language="go").symbols[0].qualified
    'Job.Run'
    """
    if not isinstance(text, str):
        raise OutlineError(f"text must be a str, not {type(text).__name__}; decode it first")
    path = os.fspath(path)
    check_size(len(text), path)
    source = Source(text.removeprefix("\ufeff").replace("\r\n", "\n"), ())
    rows = outline_source(source, path=path, language=language, engine=engine, depth=depth)
    return outline_of(rows)
