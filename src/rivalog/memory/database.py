"""Connections and transactions. Driver errors become `StoreError` here and nowhere else."""

import datetime as dt
import os
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from sqlalchemy import ColumnElement, Connection, Grouping, Table, inspect, text
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError

from rivalog.domain.errors import StoreError
from rivalog.memory.backends import backend_for
from rivalog.memory.schema import FORMAT, FORMAT_TABLE


class Database:
    def __init__(self, location: str | os.PathLike[str], wait_seconds: float) -> None:
        self._backend = backend_for(os.fspath(location), wait_seconds)
        self._writer = threading.Lock()
        self._this_thread = threading.local()
        self._closed = False
        self.backend = self._backend.name
        """Either "sqlite" or "postgresql"."""
        self.url = self._backend.url
        """Opens this database again; for PostgreSQL, in libpq's form. It may hold a password."""
        self.label = self._backend.label
        """For messages: the path, or the URL without its password."""
        self.path = Path(self.label) if self.backend == "sqlite" else None
        try:
            self._bring_up_to_date()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._closed = True
        self._backend.close()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One consistent view, which no writer blocks. Inside `writing`, it sees what has been written."""
        if outer := getattr(self._this_thread, "writing", None):
            yield outer
            return
        with self._connected() as connection:
            self._backend.begin_reading(connection)
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """All or nothing, one writer at a time across threads, processes and machines. It nests."""
        if outer := getattr(self._this_thread, "writing", None):
            with outer.begin_nested():
                yield outer
            return
        with self._writer, self._connected() as connection:
            self._backend.begin_writing(connection)
            self._this_thread.writing = connection
            try:
                yield connection
            finally:
                self._this_thread.writing = None

    def lock(self, name: str, wait_seconds: float = 0) -> AbstractContextManager[bool]:
        from rivalog.memory.locks import named_lock

        return named_lock(self, name, wait_seconds)

    def scrub(self) -> None:
        """Leave no trace of erased rows in the database's files."""
        assert not getattr(self._this_thread, "writing", None), "files cannot be scrubbed in a transaction"
        with self._writer, self._connected() as connection:
            self._backend.scrub(connection)

    def damage(self) -> list[str]:
        """What the database itself finds wrong with its files."""
        with self.reading() as connection:
            return self._backend.damage(connection)

    def mend_keyword_index(self) -> bool:
        """Build the index afresh from the words it holds, if the two differ. Returns whether they did."""
        with self.writing() as connection:
            return self._backend.mend_keyword_index(connection)

    @contextmanager
    def _connected(self) -> Iterator[Connection]:
        if self._closed:
            raise StoreError(f"The store at {self.label} has been closed. Open it again.")
        try:
            with self._backend.engine.connect() as connection:
                yield connection
                connection.commit()
        except DBAPIError as error:
            raise StoreError(f"The database {self.label} {self._backend.explain(error)}.") from error

    def _bring_up_to_date(self) -> None:
        with self.reading() as connection:
            found = self._format(connection)
        if found == FORMAT:
            return
        # Alembic is slow to import, and an up-to-date store never needs it.
        from rivalog.memory import migrations

        if found is not None and not migrations.is_known(found):
            raise StoreError(f"The store {self.label} is from a newer rivalog. Upgrade rivalog to open it.")
        with self._connected() as connection:
            self._backend.prepare(connection)
        with self.writing() as connection:
            migrations.upgrade(connection)

    def _format(self, connection: Connection) -> str | None:
        tables = inspect(connection).get_table_names()
        if FORMAT_TABLE in tables:
            return str(connection.scalar(text(f"SELECT version_num FROM {FORMAT_TABLE}")))
        if not self._backend.is_vacant(tables):
            raise StoreError(
                f"The database {self.label} is not a rivalog store: another program's tables are in the way. "
                "Name an empty database, or a file that does not exist yet."
            )
        return None


def upsert(table: Table) -> sqlite.Insert:
    """An insert that can say what to do on a conflict, on either backend."""
    return sqlite.insert(table)


def unindexed(condition: ColumnElement[bool]) -> ColumnElement[bool]:
    """The same condition, written so that the planner takes the index of a more selective one."""
    return Grouping(condition).is_(True)


def row_number(given: int) -> int:
    """A caller's number, brought within what either database can compare with."""
    return min(max(given, 0), 2**62)


def in_utc(moment: dt.datetime) -> dt.datetime:
    """SQLite keeps no zone, and everything is written in UTC."""
    return moment.astimezone(dt.UTC) if moment.tzinfo else moment.replace(tzinfo=dt.UTC)
