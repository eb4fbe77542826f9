"""One file, with a write-ahead log that is flushed to disk at every commit."""

import os
import sqlite3
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection, Table, TableClause, select
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.exc import DBAPIError

from rivalog.domain.base import digest
from rivalog.domain.errors import StoreError
from rivalog.memory.database import Database, Where
from rivalog.memory.schema import KEYWORD_INDEXES

_SEQUENCES = sa.table("sqlite_sequence", sa.column("name"), sa.column("seq"))
_PROBLEMS = {
    "SQLITE_BUSY": "is locked by another program. Wait for it to finish, or close it, and try again",
    "SQLITE_NOTADB": "is not a rivalog store. Name another file, or one that does not exist yet",
    "SQLITE_CORRUPT": "is damaged. Restore it from a backup",
    "SQLITE_CANTOPEN": "cannot be opened. Check that it is a file, in a folder that you may write to",
    "SQLITE_READONLY": "is read-only. Make the file and its folder writable, or name another",
    "SQLITE_FULL": "cannot grow: the disk is full. Free some space and try again; nothing stored was lost",
    "SQLITE_IOERR": "could not be read or written. Check the disk and its free space; nothing was lost",
}


class Sqlite(Database):
    backend = "sqlite"
    path: Path

    def __init__(self, location: str, wait_seconds: float) -> None:
        self._cleanup = ExitStack()
        self._watcher: sqlite3.Connection | None = None
        self._watcher_lock = threading.Lock()
        self._wait_seconds = min(wait_seconds, 2e6)  # SQLite counts milliseconds in 32 bits.
        self.path = self._file_for(location)
        self.label, self.url = str(self.path), f"sqlite:///{self.path}"
        engine = sa.create_engine(
            sa.URL.create("sqlite", database=self.label),
            connect_args={"timeout": self._wait_seconds, "isolation_level": None, "check_same_thread": False},
            max_overflow=-1,
        )
        sa.event.listen(engine, "connect", _configure)
        super().__init__(engine, insert)

    def close(self) -> None:
        super().close()
        self._cleanup.close()

    def identity(self) -> str:
        return str(self.path.stat().st_ino)

    def data_version(self) -> object:
        """SQLite counts only other connections' commits, so this asks on one that does nothing else."""
        try:
            with self._watcher_lock:
                if self._watcher is None:
                    connection = sqlite3.connect(self.path, self._wait_seconds, check_same_thread=False)
                    self._watcher = self._cleanup.enter_context(closing(connection))
                return self._watcher.execute("PRAGMA data_version").fetchall()[0]
        except sqlite3.Error as error:
            raise StoreError(f"The database {self.label} failed: {error}.") from error

    def damage(self) -> list[str]:
        found = self.scalars(sa.text("PRAGMA integrity_check(5)"))
        orphaned = set(self.scalars(sa.text("PRAGMA foreign_key_check")))
        found += [f"rows of {table} belong to a row that is missing" for table in sorted(orphaned)]
        return [line for line in found if line != "ok" and "FTS5" not in line]

    def mend_keyword_index(self) -> bool:
        with self.writing() as connection:
            try:
                _tell_fts5(connection, "integrity-check")
            except DBAPIError as error:
                if _code(error) != "SQLITE_CORRUPT":
                    raise
                _tell_fts5(connection, "rebuild")
                return True
        return False

    def matches(self, index: TableClause, *phrases: str) -> Where:
        return index.c.words.match(" OR ".join(f'"{phrase}"' for phrase in phrases))

    def keyword_scores(self, index: TableClause, phrases: Sequence[str], size: int) -> sa.Subquery:
        score = -sa.func.bm25(sa.literal_column(index.name))
        return select(index.c.rowid, score.label("score")).where(self.matches(index, *phrases)).subquery()

    def last_number(self, table: Table) -> int:
        return self.scalar(select(_SEQUENCES.c.seq).where(_SEQUENCES.c.name == table.name)) or 0

    def set_last_number(self, table: Table, number: int) -> None:
        self.delete(_SEQUENCES, _SEQUENCES.c.name == table.name)
        self.insert(_SEQUENCES, {"name": table.name, "seq": number})

    def _begin(self, connection: Connection, may_write: bool) -> None:
        if not may_write:
            connection.exec_driver_sql("BEGIN")
            return
        # SQLite would try only ten times a second, and miss the gaps between a long import's batches.
        connection.exec_driver_sql("PRAGMA busy_timeout = 0")
        try:
            self._retry_while_busy(connection, "BEGIN IMMEDIATE")
        finally:
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {self._wait_seconds * 1000:.0f}")

    def _is_vacant(self, tables: list[str]) -> bool:
        return not tables

    def _prepare(self, connection: Connection) -> None:
        self._retry_while_busy(connection, "PRAGMA journal_mode = WAL")  # SQLite would not wait itself.

    def _scrub(self, connection: Connection) -> None:
        _tell_fts5(connection, "rebuild")
        connection.exec_driver_sql("VACUUM")
        if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
            raise StoreError(f"Another program is reading {self.label}. Close it.")

    @contextmanager
    def _named_lock(self, name: str) -> Iterator[Callable[[], bool]]:
        from filelock import FileLock, Timeout

        store = self.path.resolve()
        mode = store.stat().st_mode & 0o666
        lock = FileLock(store.with_name(f".{store.name}.{digest(name, length=8)}.lock"), mode=mode)

        def try_lock() -> bool:
            try:
                with suppress(Timeout):
                    lock.acquire(blocking=False)
            except OSError as error:
                raise StoreError(f"The folder {store.parent} is not writable ({error.strerror}).") from error
            return lock.is_locked

        try:
            yield try_lock
        finally:
            lock.release(force=True)

    def _explain(self, error: DBAPIError) -> str:
        return _PROBLEMS.get(_code(error), f"failed: {error.orig}")

    def _retry_while_busy(self, connection: Connection, statement: str) -> None:
        deadline = time.monotonic() + self._wait_seconds
        while True:
            try:
                connection.exec_driver_sql(statement)
                return
            except DBAPIError as error:
                if _code(error) != "SQLITE_BUSY" or time.monotonic() > deadline:
                    raise
                time.sleep(0.003)

    def _file_for(self, location: str) -> Path:
        if location == ":memory:":
            # A real file, since each connection to ":memory:" would see a database of its own.
            return Path(self._cleanup.enter_context(tempfile.TemporaryDirectory()), "rivalog.db")
        path = Path(location).expanduser().absolute()
        try:
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(
                f"The folder {path.parent} cannot be made ({error.strerror}). Name a writable one."
            ) from error
        # SQLite gives its side files the same mode, and explains a file that cannot be made.
        with suppress(OSError):
            Path(os.path.realpath(path)).touch(0o600, exist_ok=False)
        return path


def _configure(connection: sqlite3.Connection, _: Any) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")


def _code(error: DBAPIError) -> str:
    return "_".join(getattr(error.orig, "sqlite_errorname", "").split("_")[:2])


def _tell_fts5(connection: Connection, command: str) -> None:
    for index in KEYWORD_INDEXES:
        connection.exec_driver_sql(f"INSERT INTO {index.name}({index.name}) VALUES (?)", (command,))
