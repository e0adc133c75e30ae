"""From a file on disk to what the store keeps of it. Workers run this."""

import os
import re
import time
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from outline.accidents import collecting_accidents, report_accident
from outline.errors import BrokenLanguage, RefusedFile
from outline.index import tokens
from outline.index.packing import columns_of, pack
from outline.index.records import Content, FileSnapshot
from outline.index.stamps import UNKNOWN, settled_stamp
from outline.languages.catalog import detect, may_be_source, named
from outline.languages.language import Language
from outline.languages.notebook import aligned_text
from outline.runtime import ignoring, reraise_if_foreign
from outline.settings import LARGE_FILE_BYTES, MAX_FILE_BYTES, MAX_PARSED_BYTES
from outline.source import WIDE, Source, decode, open_without_waiting, read_bytes
from outline.syntax.facts import Facts

if TYPE_CHECKING:
    from outline.files.classes import FileClass

MAX_TEXT_BYTES = 64 * 1024 * 1024
"""Up to this size, a file that is too large to parse still has its text indexed."""
MAX_REREAD_BYTES = 64 * 1024
"""A look-up indexes the text of a changed file in no known language only up to this size."""
TOO_LARGE = "larger than 16 MiB, so not parsed"
LARGE_AND_NOT_SOURCE = "larger than 2 MiB and generated, minified or data, so not parsed"
UNREADABLE = "unreadable"

_HEAD_BYTES = 32 * 1024
_MINIFIED_BYTES_PER_LINE = 500
_MACROS_PER_LINE_IN_A_TABLE = 0.7
_ASCII_ONLY = bytes(range(128)).ljust(256)
_NO_COLUMNS = pack(())


class LoadedFile(NamedTuple):
    """A file's bytes. `gap` says why it cannot be parsed; `data` may then be only its start."""

    path: str
    data: bytes
    gap: str | None = None
    whole: bool = True

    def source(self, encoding: str | None, size: int | None = None) -> Source | None:
        """None if the file is binary."""
        try:
            return decode(self.data[:size], encoding=encoding)
        except RefusedFile:
            return None

    def may_hold(self, word: str, encoding: str | None) -> bool:
        source = self.source(encoding)
        text = aligned_text(self.path, source.text) if source else ""
        return not self.whole or bool(whole_word(word).search(text))

    def file_class(self, encoding: str | None, root: str = "") -> "FileClass":
        # Imported late, since its patterns are slow to compile.
        from outline.files.classes import classify, unbuilt_path

        head = self.source(encoding, _HEAD_BYTES // 4) if may_be_source(self.path) else None
        return classify(unbuilt_path(root, self.path), head.text if head else "")


def whole_word(word: str) -> re.Pattern[str]:
    """Finds a name where it is not part of a longer one."""
    if not re.fullmatch(r"\w+", word, re.ASCII):
        return re.compile(re.escape(word))
    # The word comes first, so that `re` can skip to it.
    return re.compile(rf"{word}\b(?<!\w{word})", re.ASCII)


def load(root: str, path: str, encoding: str | None) -> LoadedFile:
    absolute = os.path.join(root, path)
    try:
        data = read_bytes(absolute)
        if b"\0" in data[:8] and _is_wide_source(path, data, encoding):
            return LoadedFile(path, b"", WIDE, whole=False)
        loaded = LoadedFile(path, data)
        if len(data) > LARGE_FILE_BYTES and not _is_written_code(loaded, encoding, root):
            return loaded._replace(gap=LARGE_AND_NOT_SOURCE)
        return loaded
    except RefusedFile as refusal:
        if refusal.reason != "too large":
            return LoadedFile(path, b"", UNREADABLE, whole=False)
    try:
        with open(absolute, "rb", opener=open_without_waiting) as file:
            head = LoadedFile(path, file.read(_HEAD_BYTES), TOO_LARGE, whole=False)
            if os.fstat(file.fileno()).st_size > MAX_TEXT_BYTES or not head.source(encoding):
                return head
            return LoadedFile(path, head.data + file.read(MAX_TEXT_BYTES), TOO_LARGE)
    except OSError as error:
        reraise_if_foreign(error)
        return LoadedFile(path, b"", UNREADABLE, whole=False)


def _is_written_code(loaded: LoadedFile, encoding: str | None, root: str) -> bool:
    """Whether a large file is worth the seconds that parsing it takes."""
    head = loaded.source(encoding, _HEAD_BYTES)
    name, fault = language_of(loaded.path, head.text if head else "")
    if not name or fault or not named(name).is_code:
        return False
    if named(name).is_notebook:  # Its size and its long lines are those of its outputs.
        return True
    is_minified = len(loaded.data) > _MINIFIED_BYTES_PER_LINE * loaded.data.count(b"\n")
    if is_minified or loaded.file_class(encoding, root) == "generated":
        return False
    return not _is_table_of_macros(named(name), loaded.data)


def _is_table_of_macros(language: Language, data: bytes) -> bool:
    """As a chip's registers are listed: Linux has 200 MB of those, with no mark of a generator."""
    middle = data[len(data) // 2 :][:_HEAD_BYTES]
    macros = language.macros.findall(middle) if language.macros else ()
    return len(macros) > _MACROS_PER_LINE_IN_A_TABLE * middle.count(b"\n")


def _is_wide_source(path: str, data: bytes, encoding: str | None) -> bool:
    """Whether this is source in UTF-16 or UTF-32 that cannot be decoded, and not a binary file."""
    try:
        decode(data[:_HEAD_BYTES], encoding=encoding)
    except RefusedFile as refusal:
        return refusal.reason == WIDE and language_of(path)[0] is not None
    return False


def hash_files(root: str, encoding: str | None, paths: Iterable[str]) -> list[FileSnapshot]:
    """Hash files without parsing them."""
    return [_load_and_hash(root, encoding, path)[0] for path in paths]


def examine(root: str, encoding: str | None, path: str, failure: str | None = None) -> FileSnapshot:
    """Hash and parse a file. Given the `failure` of an earlier try, record that instead."""
    snapshot, loaded = _load_and_hash(root, encoding, path)
    with collecting_accidents() as accidents:
        content = _describe(loaded, encoding, failure)
    if not (failure or accidents or content.language == "broken"):
        return snapshot._replace(content=content)
    # Under another digest, no file with the same bytes can inherit it.
    digest = _digest(f"provisional {content.gap!a}", snapshot.digest)
    return snapshot._replace(digest=digest, content=content, is_provisional=True)


def skip_if_large(root: str, encoding: str | None, path: str) -> FileSnapshot | None:
    """Stands for a large file that would not be parsed, without reading it; None for any other.

    Such a file, a log above all, may change before every look-up. Those that need it scan it.
    """
    absolute = os.path.join(root, path)
    stamp = settled_stamp(absolute, time.time_ns())
    with ignoring(OSError):
        if (size := os.stat(absolute).st_size) <= MAX_REREAD_BYTES:
            return None
        with open(absolute, "rb", opener=open_without_waiting) as file:
            head = LoadedFile(path, file.read(_HEAD_BYTES), whole=False)
        source = head.source(encoding)
        language = language_of(path, source.text if source else "")[0]
        if language and size <= MAX_FILE_BYTES:
            return None
        language = language if source else None
        unread = LoadedFile(path, b"", TOO_LARGE if language else None, whole=False)
        content = _describe(unread, encoding, None)._replace(language=language)
        digest = _digest(ascii(("skipped", language, content.names)), b"")
        return FileSnapshot(path, stamp, head.file_class(encoding, root), digest, content)
    return None


def gap_of(source: Source, facts: Facts) -> str | None:
    """Why a file that was parsed may lack rows."""
    if source.notes:
        return source.notes[0]
    if len(source.text) > MAX_PARSED_BYTES and facts.outline.engine == "rules":
        return "larger than 4 MiB, so read by line rules"
    return "not fully parsed" if facts.outline.notes and facts.outline.language else None


def _load_and_hash(root: str, encoding: str | None, path: str) -> tuple[FileSnapshot, LoadedFile]:
    stamp = settled_stamp(os.path.join(root, path), time.time_ns())
    loaded = load(root, path, encoding)
    if loaded.gap == UNREADABLE:  # It may become readable without its stamp changing.
        stamp = UNKNOWN
    # With the bytes, these decide the language: a suffix may have dialects, as `.h` has.
    key = ascii((language_of(path)[0], os.path.splitext(path)[1], loaded.gap, loaded.whole))
    digest = _digest(key, loaded.data)
    return FileSnapshot(path, stamp, loaded.file_class(encoding, root), digest), loaded


def _digest(key: str, data: bytes) -> bytes:
    import hashlib

    digest = hashlib.sha256(key.encode())
    digest.update(data)
    return digest.digest()[:16]


def language_of(path: str, text: str = "") -> tuple[str | None, str | None]:
    """A file's language (perhaps not its dialect), and the error if that fails to load."""
    try:
        language = detect(path) or detect(path, text)
    except BrokenLanguage as error:
        return "broken", error.reason
    return language.name if language else None, None


def _describe(loaded: LoadedFile, encoding: str | None, failure: str | None) -> Content:
    from outline.index import words

    blank = Content(None, 0, None, False, _NO_COLUMNS, _NO_COLUMNS, "", "", "")
    source = loaded.source(encoding)
    if source is None:  # grep names the binary files that match.
        text = loaded.data.translate(_ASCII_ONLY).decode("ascii")
        return blank._replace(grams=tokens.grams(text) if loaded.whole else tokens.UNREAD)
    if not loaded.whole:
        names = tokens.UNREAD if may_be_source(loaded.path) else ""
        return blank._replace(gap=loaded.gap, names=names, grams=tokens.UNREAD)
    declared: list[str] = []
    language, fault = language_of(loaded.path, source.text)
    text = source.text if loaded.gap else aligned_text(loaded.path, source.text)
    raw = Counter(words.raw_words(text)) if language and not loaded.gap else None
    if text is source.text:
        grams = tokens.grams(text, raw if text.isascii() else None)
    else:  # grep searches a notebook's JSON, and look-ups its cells.
        grams = tokens.grams(source.text + text)
    content = blank._replace(grams=grams)
    if language:
        content = content._replace(language=language, gap=loaded.gap or fault or failure)
        if not content.gap:
            content, declared = _with_facts(content, source, loaded.path)
        if content.gap:
            # Any of its words may be a declaration that was missed.
            chunks = tokens.distinct_words(text)
            maybe_declared = [tokens.word_tokens(tokens.MAY_DECLARE, chunk) for chunk in chunks]
            content = content._replace(names=" ".join([content.names, *maybe_declared]))
    if raw is None:
        return content
    terms, length = words.document(raw, declared)
    return content._replace(words=terms, length=length)


def _with_facts(content: Content, source: Source, path: str) -> tuple[Content, list[str]]:
    from outline.syntax.references import read_facts

    try:
        facts = read_facts(source.text, path=path)
    except RefusedFile as refusal:  # None of its causes lies in the file's bytes alone.
        report_accident(refusal.reason)
        return content._replace(gap=refusal.reason), []
    symbols, language = columns_of(facts.outline.symbols), facts.outline.language
    names = (
        tokens.name_tokens(tokens.DECLARES, map(tokens.key_word, symbols.name)),
        tokens.CODE if language and named(language).is_code else "",
    )
    content = content._replace(
        language=facts.outline.language,
        gap=gap_of(source, facts),
        parsed=True,
        symbols=pack(symbols),
        imports=pack(zip(*facts.imports, strict=True)),
        names=" ".join(names),
    )
    return content, list(symbols.name)
