"""The SQLite file. Contents never change once written; `files` only remembers which is where."""

import contextlib
import os
import sqlite3
import weakref
import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal

from outline.accidents import next_try
from outline.index.packing import unpack
from outline.index.records import Content, File, FileSnapshot, PackedFacts, StoredNames
from outline.runtime import check_cancelled, reraise_if_foreign


class Unwritable(Exception):
    """The cache directory cannot be written."""


# SQLite's message about a damaged schema quotes its bytes, which Python may fail to decode.
STORE_ERRORS = (sqlite3.Error, UnicodeDecodeError, zlib.error, Unwritable)
"""What a damaged, busy, full or read-only store raises."""
IN_MEMORY = ":memory:"
BUSY_TIMEOUT_SECONDS = 60.0

_TOKENS = "content='', detail=none, columnsize=0, tokenize=\"ascii tokenchars '_'\""
_SCHEMA = (
    "CREATE TABLE meta(key TEXT PRIMARY KEY, value BLOB)",
    "CREATE TABLE files(path BLOB PRIMARY KEY, content, class, language, length, stamp)"
    " WITHOUT ROWID",
    # An id is never reused, because the tokens of a deleted content stay behind.
    "CREATE TABLE contents(id INTEGER PRIMARY KEY AUTOINCREMENT, digest UNIQUE, language, length,"
    " gap, parsed)",
    "CREATE TABLE facts(id INTEGER PRIMARY KEY, imports, symbols)",
    "CREATE TABLE name_tables(id INTEGER PRIMARY KEY, packed)",
    # The same ids, which can be listed without reading the tables.
    "CREATE TABLE named(id INTEGER PRIMARY KEY)",
    f"CREATE VIRTUAL TABLE uses USING fts5(tokens, {_TOKENS})",
    "CREATE TABLE retries(path BLOB PRIMARY KEY, digest, failures, due) WITHOUT ROWID",
    f"CREATE VIRTUAL TABLE names USING fts5(tokens, {_TOKENS})",
    f"CREATE VIRTUAL TABLE grams USING fts5(tokens, {_TOKENS})",
    f"CREATE VIRTUAL TABLE words USING fts5(tokens, {_TOKENS})",
    "CREATE VIRTUAL TABLE word_postings USING fts5vocab(words, instance)",
)
_TOKEN_TABLES = ("names", "grams", "words")
_PENDING_TOKEN_BYTES = 32 * 1024 * 1024
_MAX_SINGLE_LOOKUPS = 2000
_KEPT_ORPHANS = 5000
_KEPT_ANSWERS = 32
_CONTENTS_PER_CLEANUP = 2000
_UNAVAILABLE_CODES = (
    sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_FULL, sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_PERM, sqlite3.SQLITE_PROTOCOL,
)  # fmt: skip


def is_corruption(fault: Exception) -> bool:
    """False if the file may be sound, and only cannot be written now."""
    code = getattr(fault, "sqlite_errorcode", 0) & 0xFF
    return code not in _UNAVAILABLE_CODES and not isinstance(fault, Unwritable)


class Store:
    """One connection. The caller must keep threads from using it at once."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.connection = sqlite3.connect(
            path, timeout=BUSY_TIMEOUT_SECONDS, isolation_level=None, check_same_thread=False
        )
        self._identity = self._identify()
        # A Repo need not be closed.
        weakref.finalize(self, self.connection.close).atexit = False

    def close(self) -> None:
        self.connection.close()

    def twin(self) -> "Store":
        """Another connection to the same data, for use while a reader has this one."""
        twin = Store(self.path)
        if self.path == IN_MEMORY:
            self.connection.backup(twin.connection)
        return twin

    def begin_reading(self) -> None:
        """Until `end_reading`, no write by another connection is seen."""
        self.connection.execute("BEGIN")
        self._last_id()  # SQLite takes its snapshot at the first read.

    def end_reading(self) -> None:
        self.connection.rollback()

    def is_same_file(self, other: "Store") -> bool:
        return self._identity is not None and self._identity == other._identity

    def was_replaced(self) -> bool:
        """Whether another process has removed or rebuilt the file."""
        return self._identify() != self._identity

    def _identify(self) -> int | None:
        try:
            return os.stat(self.path).st_ino if self.path != IN_MEMORY else None
        except OSError as error:
            reraise_if_foreign(error)
            return None

    def create(self) -> None:
        self.connection.execute("PRAGMA page_size = 8192")
        with self._writing():
            for statement in _SCHEMA:
                self.connection.execute(statement)
            for table in _TOKEN_TABLES:
                setting = f"INSERT INTO {table}({table}, rank) VALUES (?, ?)"
                self.connection.execute(setting, ("hashsize", _PENDING_TOKEN_BYTES))
                self.connection.execute(setting, ("automerge", 8))
        self.connection.execute("PRAGMA journal_mode = WAL")

    def copy_from(self, seed: "Store") -> None:
        """Take all of another store's contents."""
        self.connection.execute("PRAGMA synchronous = OFF")
        seed.connection.backup(self.connection)
        self.connection.execute("PRAGMA journal_mode = WAL")  # A seed in memory has none.
        with self._writing():
            self.connection.execute("DELETE FROM files")
            self.connection.execute("DELETE FROM retries")
            self.connection.execute("DELETE FROM meta WHERE key = 'listing'")

    def wait_for_writers(self, seconds: float) -> None:
        self.connection.execute(f"PRAGMA busy_timeout = {int(seconds * 1000)}")

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        self.connection.execute("PRAGMA synchronous = NORMAL")
        with self.connection:
            self.connection.execute("BEGIN IMMEDIATE")
            yield

    def _one(self, query: str, *values: object) -> Any:
        rows = self.connection.execute(query, values).fetchall()
        return rows[0] if rows else None

    def revision(self) -> tuple[int, int]:
        """Differs after any write by any process."""
        return self._one("PRAGMA data_version")[0], self.connection.total_changes

    def get(self, key: str) -> bytes | None:
        row = self._one("SELECT value FROM meta WHERE key = ?", key)
        return row[0] if row else None

    def set(self, key: str, value: bytes) -> None:
        with self._writing():
            self.connection.execute("REPLACE INTO meta VALUES (?, ?)", (key, value))

    def answer(self, key: str) -> bytes | None:
        return self.get(f"answer {key}")

    def save_answers(self, answers: Mapping[str, bytes]) -> None:
        """Only the latest few are kept."""
        ours = "FROM meta WHERE key GLOB 'answer *'"
        old = f"SELECT rowid {ours} ORDER BY rowid DESC LIMIT -1 OFFSET {_KEPT_ANSWERS}"
        rows = [(f"answer {key}", value) for key, value in answers.items()]
        with self._writing():
            self.connection.executemany("REPLACE INTO meta VALUES (?, ?)", rows)
            self.connection.execute(f"DELETE FROM meta WHERE rowid IN ({old})")

    def files(self, paths: Collection[str] | None = None) -> dict[str, File]:
        """The stored records of these paths. It may return those of other paths too."""
        query = "SELECT path, content, class, language, length, stamp FROM files"
        rows: Iterable[Any]
        if paths is None or len(paths) > _MAX_SINGLE_LOOKUPS:
            rows = self.connection.execute(query)
        else:
            rows = filter(None, (self._one(f"{query} WHERE path = ?", _key(p)) for p in paths))
        new = tuple.__new__  # Twice as quick as the constructor.
        return {row[0].decode("utf-8", "surrogatepass"): new(File, row[1:]) for row in rows}

    def knows(self, digest: bytes) -> bool:
        return bool(self._one("SELECT 1 FROM contents WHERE digest = ?", digest))

    def count_contents(self) -> int:
        count: int = self._one("SELECT count(*) FROM contents")[0]
        return count

    def count_files(self) -> int:
        count: int = self._one("SELECT count(*) FROM files")[0]
        return count

    def checkpoint(self) -> None:
        """Move the write-ahead log into the file, if no other process is in the way."""
        self.wait_for_writers(0)
        self._one("PRAGMA wal_checkpoint(TRUNCATE)")
        self.wait_for_writers(BUSY_TIMEOUT_SECONDS)

    def save(self, snapshots: Iterable[FileSnapshot]) -> dict[str, File]:
        """Remember these files. One whose content is neither given nor known is left out."""
        saved = {}
        with self._writing():
            before = self._last_id()
            has_retries = self._one("SELECT 1 FROM retries LIMIT 1")
            for path, stamp, file_class, digest, content, is_provisional in snapshots:
                row = self._one(
                    "SELECT id, language, length FROM contents WHERE digest = ?", digest
                )
                if not row and content:
                    row = self._add(digest, content), content.language, content.length
                if row:
                    saved[path] = File(row[0], file_class, row[1], row[2], stamp)
                if is_provisional:
                    self._retry_later(path, digest)
                elif row and has_retries:
                    self.connection.execute("DELETE FROM retries WHERE path = ?", (_key(path),))
            rows = [(_key(path), *file) for path, file in saved.items()]
            self.connection.executemany("REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?)", rows)
            if self._last_id() // _CONTENTS_PER_CLEANUP > before // _CONTENTS_PER_CLEANUP:
                self._drop_orphans()
        return saved

    def _retry_later(self, path: str, digest: bytes) -> None:
        query = "SELECT failures FROM retries WHERE path = ? AND digest = ?"
        failures = (self._one(query, _key(path), digest) or (0,))[0] + 1
        row = (_key(path), digest, failures, next_try(failures))
        self.connection.execute("REPLACE INTO retries VALUES (?, ?, ?, ?)", row)

    def retries(self, due_by: float) -> list[str]:
        """The files whose content is provisional, and is to be read again by that time."""
        rows = self.connection.execute("SELECT path FROM retries WHERE due <= ?", (due_by,))
        return [row[0].decode("utf-8", "surrogatepass") for row in rows]

    def _add(self, digest: bytes, content: Content) -> int | None:
        execute = self.connection.execute
        row = (digest, content.language, content.length, content.gap, content.parsed)
        number = execute("INSERT INTO contents VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid
        facts = (number, content.imports, content.symbols)
        execute("INSERT INTO facts VALUES (?, ?, ?)", facts)
        for table in _TOKEN_TABLES:
            if tokens := getattr(content, table):
                execute(f"INSERT INTO {table}(rowid, tokens) VALUES (?, ?)", (number, tokens))
        return number

    def forget(self, paths: Iterable[str]) -> None:
        with self._writing():
            rows = [(_key(path),) for path in paths]
            for table in ("files", "retries"):
                self.connection.executemany(f"DELETE FROM {table} WHERE path = ?", rows)

    def _drop_orphans(self) -> None:
        """Keep only the newest of the contents that no file has, for a switch back to a branch."""
        query = (
            "SELECT id FROM contents WHERE id NOT IN (SELECT content FROM files)"
            " ORDER BY id DESC LIMIT -1 OFFSET ?"
        )
        spare = max(_KEPT_ORPHANS, self.count_files() // 2)
        orphans = self.connection.execute(query, (spare,)).fetchall()
        for table in ("contents", "facts", "name_tables", "named"):
            self.connection.executemany(f"DELETE FROM {table} WHERE id = ?", orphans)

    def _last_id(self) -> int:
        last: int = self._one("SELECT coalesce(max(id), 0) FROM contents")[0]
        return last

    def is_bloated(self) -> bool:
        """Whether most tokens belong to deleted contents. Only a rebuild removes them."""
        return self._last_id() > 4 * self.count_contents() + _KEPT_ORPHANS

    def matching(self, table: Literal["names", "grams", "uses"], query: str) -> list[int]:
        check_cancelled()
        rows = self.connection.execute(f"SELECT rowid FROM {table}(?)", (query,))
        return [row[0] for row in rows]

    def facts(self, part: Literal["symbols", "imports"], content: int) -> tuple[Sequence[Any], ...]:
        return unpack(self._content(f"SELECT {part} FROM facts", content)[0])

    def packed_facts(self, content: int) -> PackedFacts:
        query = (
            "SELECT gap, parsed, symbols, packed"
            " FROM contents JOIN facts USING (id) LEFT JOIN name_tables USING (id)"
        )
        return PackedFacts(*self._content(query, content))

    def named_contents(self) -> list[int]:
        return [row[0] for row in self.connection.execute("SELECT id FROM named")]

    def count_named(self) -> int:
        count: int = self._one("SELECT count(*) FROM named")[0]
        return count

    def save_names(self, rows: Iterable[StoredNames]) -> None:
        execute = self.connection.execute
        with self._writing():
            for content, table, tokens in rows:
                query = "INSERT OR IGNORE INTO named SELECT id FROM contents WHERE id = ?"
                if execute(query, (content,)).rowcount:
                    execute("INSERT INTO name_tables VALUES (?, ?)", (content, table))
                    execute("INSERT INTO uses(rowid, tokens) VALUES (?, ?)", (content, tokens))

    def state(self, content: int) -> tuple[str | None, bool]:
        """A content's gap, and whether it was parsed."""
        gap, parsed = self._content("SELECT gap, parsed FROM contents", content)
        return gap, bool(parsed)

    def _content(self, query: str, content: int) -> Any:
        check_cancelled()
        if row := self._one(f"{query} WHERE id = ?", content):
            return row
        raise sqlite3.DatabaseError(f"content {content} is missing")

    def gaps(self) -> dict[int, str]:
        return dict(self.connection.execute("SELECT id, gap FROM contents WHERE gap IS NOT NULL"))


def _key(path: str) -> bytes:
    return path.encode("utf-8", "surrogatepass")
