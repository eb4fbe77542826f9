"""Transactions and queries. Driver errors become `StoreError` here and nowhere else.

A query runs in the transaction that its thread has open, or else in one of its own. So code that makes
several queries puts them inside `reading` or `writing`.
"""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa
from pydantic import BaseModel
from sqlalchemy import ColumnElement, Connection, Select, Table, TableClause
from sqlalchemy.exc import DBAPIError

from rivalog.domain.errors import StoreError
from rivalog.memory.schema import FORMAT, FORMAT_TABLE

T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)
Where = ColumnElement[bool]
Values = Mapping[str, Any] | Sequence[Mapping[str, Any]]
"""One row, or any number."""


class _Transaction(threading.local):
    connection: Connection | None = None
    may_write = False


class Database(ABC):
    backend: str
    """Either "sqlite" or "postgresql"."""
    url: str
    """Opens this database again; for PostgreSQL, in libpq's form. It may hold a password."""
    label: str
    """For messages: the path, or the URL without its password."""
    path: Path | None = None

    def __init__(self, engine: sa.Engine, dialect_insert: Callable[[Table], Any]) -> None:
        self._engine, self._dialect_insert = engine, dialect_insert
        self._writer = threading.Lock()
        self._open = _Transaction()
        self._closed = False

    def close(self) -> None:
        self._closed = True
        self._engine.dispose()

    def bring_up_to_date(self) -> None:
        with self.reading() as connection:
            tables = sa.inspect(connection).get_table_names()
            found = FORMAT_TABLE in tables and self.scalar(sa.text(f"SELECT version_num FROM {FORMAT_TABLE}"))
        if found == FORMAT:
            return
        if FORMAT_TABLE not in tables and not self._is_vacant(tables):
            raise StoreError(
                f"The database {self.label} is not a rivalog store: another program's tables are in the way. "
                "Name an empty database, or a file that does not exist yet."
            )
        from rivalog.memory import migrations  # Alembic is slow to import.

        if FORMAT_TABLE in tables and found not in migrations.revisions():
            raise StoreError(f"The store {self.label} is from a newer rivalog. Upgrade rivalog to open it.")
        with self._connected() as connection:
            self._prepare(connection)
        with self.writing() as connection:
            migrations.upgrade(connection)

    # Transactions and locks

    def reading(self) -> AbstractContextManager[Connection]:
        """One consistent view, which no writer blocks. Inside another transaction, it is that one."""
        return nullcontext(outer) if (outer := self._open.connection) else self._transaction(may_write=False)

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """All or nothing, one writer at a time across threads, processes and machines. It nests."""
        if (outer := self._open.connection) and self._open.may_write:
            with outer.begin_nested():
                yield outer
        else:
            with self._writer, self._transaction(may_write=True) as connection:
                yield connection

    @contextmanager
    def lock(self, name: str, wait_seconds: float = 0) -> Iterator[bool]:
        """Across processes and machines, and free once its holder dies. Yields whether it was got."""
        deadline = time.monotonic() + wait_seconds
        with self._named_lock(name) as try_lock:
            while not (held := try_lock()) and time.monotonic() < deadline:
                time.sleep(0.1)
            yield held

    def scrub(self) -> None:
        """Leave no trace of erased rows in the database's files."""
        assert not self._open.may_write, "files cannot be scrubbed in a transaction"
        with self._writer, self._connected() as connection:
            self._scrub(connection)

    # Reading

    def rows(self, query: sa.Executable, parameters: Values | None = None) -> Sequence[Any]:
        """Of a query; or, inside `writing`, of a change with RETURNING."""
        with self.reading() as connection:
            return connection.execute(query, parameters).all()

    def rows_for(self, query: Select[Any], column: ColumnElement[Any], values: Iterable[Any]) -> list[Any]:
        """The rows whose column holds one of the values, however many: a statement takes only so many."""
        return [row for batch in batches(values) for row in self.rows(query.where(column.in_(batch)))]

    def first(self, query: sa.Executable, parameters: Values | None = None) -> Any:
        """The first row, or None."""
        return next(iter(self.rows(query, parameters)), None)

    def scalars(self, query: sa.Executable) -> list[Any]:
        return [row[0] for row in self.rows(query)]

    def scalar(self, query: sa.Executable, parameters: Values | None = None) -> Any:
        return (row := self.first(query, parameters)) and row[0]

    def models(self, model: type[M], query: Select[Any]) -> list[M]:
        """From a query for their JSON."""
        return [model.model_validate_json(body) for body in self.scalars(query)]

    def count(self, table: sa.FromClause, *conditions: Where) -> int:
        return int(self.scalar(sa.select(sa.func.count()).select_from(table).where(*conditions)))

    def exists(self, *conditions: Where) -> bool:
        return bool(self.first(sa.select(1).where(*conditions).limit(1)))

    def pages(self, query: Select[Any], key: ColumnElement[Any]) -> Iterator[Sequence[Any]]:
        """Rows in the order of a unique column, with no cursor left open between pages."""
        page = query = query.order_by(key).limit(500)
        while rows := self.rows(page):
            yield rows
            page = query.where(key > rows[-1]._mapping[key])

    def stream(self, query: sa.Executable) -> Generator[Any, None, None]:
        """Rows without holding them all. Unlike `reading`, it leaves the thread free between them."""
        outer, query = self._open.connection, query.execution_options(yield_per=200)
        with (
            nullcontext(outer) if outer else self._connected() as connection,
            connection.execute(query) as rows,
        ):
            yield from rows

    # Writing. Each but `add` returns how many rows it touched.

    def execute(self, change: sa.Executable, parameters: Values | None = None) -> int:
        if parameters == []:
            return 0
        with self.reading() if self._open.may_write else self.writing() as connection:
            return connection.execute(change, parameters).rowcount

    def add(self, table: Table, row: Mapping[str, Any]) -> int:
        """Insert into a numbered table. Returns the row's number."""
        with self.reading() if self._open.may_write else self.writing():
            return int(self.scalar(table.insert().returning(*table.primary_key), row))

    def insert(self, table: TableClause, rows: Values) -> int:
        return self.execute(table.insert(), rows)

    def upsert(self, table: Table, rows: Values, on: Sequence[str] = (), /, **changes: Any) -> int:
        """Insert. A row that is there already, by `on` or its primary key, gets only the changes."""
        insert = self._dialect_insert(table)
        if not changes:
            return self.execute(insert.on_conflict_do_nothing(), rows)
        return self.execute(
            insert.on_conflict_do_update(index_elements=on or table.primary_key, set_=changes), rows
        )

    def update(self, table: Table, *conditions: Where, **changes: Any) -> int:
        return self.execute(table.update().where(*conditions).values(changes))

    def delete(self, table: TableClause, *conditions: Where) -> int:
        return self.execute(table.delete().where(*conditions))

    @contextmanager
    def _transaction(self, may_write: bool) -> Iterator[Connection]:
        outer = self._open.connection
        with self._connected() as connection:
            self._begin(connection, may_write)
            self._open.connection, self._open.may_write = connection, may_write
            try:
                yield connection
            finally:
                self._open.connection, self._open.may_write = outer, False

    @contextmanager
    def _connected(self) -> Iterator[Connection]:
        if self._closed:
            raise StoreError(f"The store at {self.label} has been closed. Open it again.")
        try:
            with self._engine.connect() as connection:
                yield connection
                connection.commit()
        except DBAPIError as error:
            raise StoreError(f"The database {self.label} {self._explain(error)}.") from error

    # What differs between SQLite and PostgreSQL, in `backends`

    @abstractmethod
    def identity(self) -> str:
        """The same however the database is reached, and different in a copy."""

    @abstractmethod
    def data_version(self) -> object:
        """Differs after any change has been committed, whichever process made it."""

    @abstractmethod
    def damage(self) -> list[str]:
        """What the database itself finds wrong with its files."""

    def mend_keyword_index(self) -> bool:
        """Build the index afresh from the words it holds, if the two can and do differ. Returns whether."""
        return False

    @abstractmethod
    def matches(self, index: TableClause, phrase: str) -> Where:
        """Whether a row of a keyword index holds the phrase."""

    @abstractmethod
    def keyword_scores(self, index: TableClause, phrases: Sequence[str], size: int) -> sa.Subquery:
        """The `rowid` and BM25 `score` of each row, of `size` in all, that holds any of the phrases."""

    @abstractmethod
    def last_number(self, table: Table) -> int:
        """The highest that a numbered table has given out."""

    @abstractmethod
    def set_last_number(self, table: Table, number: int) -> None: ...

    @abstractmethod
    def _begin(self, connection: Connection, may_write: bool) -> None:
        """A writer waits to be the only one, so that rows are numbered in the order they are committed."""

    @abstractmethod
    def _is_vacant(self, tables: list[str]) -> bool:
        """Whether a store may be started in a database that holds these tables."""

    @abstractmethod
    def _prepare(self, connection: Connection) -> None:
        """What must come before a migration, outside its transaction."""

    @abstractmethod
    def _named_lock(self, name: str) -> AbstractContextManager[Callable[[], bool]]:
        """Gives a function that tries to take it, and frees it on exit."""

    @abstractmethod
    def _scrub(self, connection: Connection) -> None: ...

    @abstractmethod
    def _explain(self, error: DBAPIError) -> str:
        """The cause and the fix, to follow "The database X"."""


class Repository:
    """The queries about one subject."""

    def __init__(self, db: Database) -> None:
        self._db = db


def batches(items: Iterable[T], size: int = 500) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def from_row(model: type[M], row: Any, **others: Any) -> M:
    """A model whose fields are the row's columns of the same names, or else the others given."""
    return model(**{name: getattr(row, name) for name in model.model_fields if name not in others}, **others)


def unindexed(condition: Where) -> Where:
    """The same condition, written so that the planner takes the index of a more selective one."""
    return sa.Grouping(condition).is_(True)


def row_number(given: int) -> int:
    """A caller's number, brought within what either database can compare with."""
    return min(max(given, 0), 2**62)
