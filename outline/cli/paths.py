"""`outline PATH...`"""

import argparse
import os
import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, get_args

import outline
from outline.cli import common
from outline.errors import OutlineError, RefusedFile
from outline.rows import EngineChoice, FileRows
from outline.settings import MAX_DEPTH, MAX_FILE_BYTES
from outline.source import check_size, decode
from outline.syntax.api import outline_source, rows_of_file
from outline.syntax.spans import to_depth

if TYPE_CHECKING:
    from outline.navigate.directory import Directory


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="a file, a directory, or - for standard input")
    add(
        "--depth",
        type=common.whole_number(0, MAX_DEPTH),
        metavar="N",
        help="0 is the top level; each level adds members (default 1; all with --json)",
    )
    add("--docs", action="store_true", help="add the first line of each doc comment")
    add(
        "--from",
        dest="from_line",
        type=common.whole_number(1),
        default=1,
        metavar="LINE",
        help="continue a text outline at this line",
    )
    add("--language", metavar="NAME", help="the language of files and of standard input")
    add("--engine", choices=get_args(EngineChoice), default="auto", help="(default auto)")
    common.add_output_options(parser)
    common.add_repository_options(parser)
    add("--version", action="version", version=f"outline {outline.__version__}")


def run(arguments: argparse.Namespace) -> int:
    root = common.named_root(arguments)
    if not arguments.paths and root is None:
        raise OutlineError("name a file or a directory, or a command; see `outline --help`")
    status = 0
    parts: list[Callable[[int], str]] = []
    for given in arguments.paths or ["."]:
        path = given if given == "-" else _located(given, root)
        try:
            subject = _read(path, arguments)
        except RefusedFile as refusal:
            from outline.cli.suggestions import explained

            common.report(explained(refusal, path, arguments))
            status = 2
            continue
        if arguments.json:
            _print_json(subject, given, path, arguments)
        else:
            parts.append(_renderer(subject, arguments))
    if parts:
        from outline.render.shares import share_budget

        common.write(share_budget(parts, arguments.max_bytes, noun="path"))
    return status


def _located(given: str, root: str | None) -> str:
    path = root if root and given == "." else os.path.join(root or "", given)
    if os.path.lexists(path):
        return path
    from outline.files.root import expand_path

    expanded = expand_path(root or ".", given)
    return expanded if os.path.lexists(expanded) else path


def _read(path: str, arguments: argparse.Namespace) -> "FileRows | Directory":
    language, engine, encoding = arguments.language, arguments.engine, arguments.encoding
    if path == "-":
        if language is None:
            raise RefusedFile("standard input needs --language; `outline languages` lists them")
        data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        check_size(len(data), "standard input")
        source = decode(data, encoding=encoding, label="standard input")
        return outline_source(source, path=path, language=language, engine=engine)
    if os.path.isdir(path):
        from outline.navigate.directory import Directory

        return Directory(path, engine=engine, encoding=encoding)
    return rows_of_file(path, language=language, engine=engine, encoding=encoding)


def _renderer(
    subject: "FileRows | Directory", arguments: argparse.Namespace
) -> Callable[[int], str]:
    depth, docs = arguments.depth, arguments.docs
    if isinstance(subject, FileRows):
        from outline.render.outline import render_outline

        return partial(
            render_outline, subject, depth=depth, docs=docs, from_line=arguments.from_line
        )
    from outline.render.directory import DirectoryText

    return DirectoryText(subject, arguments.max_bytes, depth=depth, docs=docs).render


def _print_json(
    subject: "FileRows | Directory", given: str, path: str, arguments: argparse.Namespace
) -> None:
    depth, docs = arguments.depth, arguments.docs
    if isinstance(subject, FileRows):
        common.write(_as_json(subject, given, depth, docs))
        return
    for line in subject.each(partial(_member_as_json, given, path, depth, docs)):
        common.write(line)
    for note in subject.notes:
        common.report(f"{given}: {note}")


def _member_as_json(
    given: str, directory: str, depth: int | None, docs: bool, file: FileRows
) -> str:
    inside = file.path.removeprefix("" if directory == "." else os.path.join(directory, ""))
    path = os.path.join("" if given == "." else given, os.path.normpath(inside))
    return _as_json(file, path, depth, docs)


def _as_json(file: FileRows, path: str, depth: int | None, docs: bool) -> str:
    symbols = file.symbols if depth is None else to_depth(file.symbols, depth)
    return common.json_line(file._replace(path=path, symbols=symbols).to_json(docs=docs))
