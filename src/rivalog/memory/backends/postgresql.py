"""A PostgreSQL database with pgvector, through psycopg. It may hold other programs' tables too."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import psycopg
import sqlalchemy as sa
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, Table, TableClause, func, select, text
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.exc import DBAPIError

from rivalog.domain.base import digest
from rivalog.domain.errors import InputError, StoreError
from rivalog.memory.columns import ENGLISH
from rivalog.memory.database import Database, Where
from rivalog.memory.schema import KEYWORD_INDEXES, metadata

_TABLES = [*metadata.tables, *(index.name for index in KEYWORD_INDEXES)]
_USUAL_WORDS = 20
_WRITER_LOCK = int.from_bytes(b"rivalog")
_PGVECTOR = text(
    "SELECT coalesce(installed_version, default_version) FROM pg_available_extensions WHERE name = 'vector'"
)
_RESTATE_EMPTIED = text(
    "SELECT format('ALTER TABLE %I ALTER %I TYPE %s', relname, attname, format_type(atttypid, atttypmod)) "
    "FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid "
    "WHERE relname = ANY(:tables) AND pg_table_is_visible(pg_class.oid) AND reltuples = 0 "
    "AND atttypid IN ('text'::regtype, 'tsvector'::regtype) "
    "AND (relname, attname) IN (SELECT tablename, attname FROM pg_stats)"
)
_PROBLEMS = {
    "25006": "is read-only. Connect to the primary server, as a user who may write",
    "42501": "refused this user ({said}). Ask its owner for the right, or connect as the owner",
    "53100": "cannot grow: the disk is full. Free some space and try again; nothing stored was lost",
    "55P03": "is locked by another program. Wait for it to finish, or close it, and try again",
    "XX001": "is damaged. Restore it from a backup",
    "XX002": "is damaged. Restore it from a backup",
}
_UNREACHABLE = "cannot be reached ({said}). Check that the server is running, and the URL's every part"


class Postgresql(Database):
    backend = "postgresql"

    def __init__(self, url: str, wait_seconds: float) -> None:
        parts = _parts_of(url)
        self.url = url
        self.label = "postgresql://" + "".join(
            shape.format(parts[name])
            for name, shape in (("user", "{}@"), ("host", "{}"), ("port", ":{}"), ("dbname", "/{}"))
            if parts.get(name)
        )
        self._wait_milliseconds = min(max(1, round(wait_seconds * 1000)), 2**31 - 1)
        engine = sa.create_engine(
            "postgresql+psycopg://",
            connect_args={"connect_timeout": 10, "client_encoding": "utf8"} | parts,
            execution_options={"preserve_rowcount": True},
            use_native_hstore=False,
            pool_pre_ping=True,
            max_overflow=-1,
        )
        super().__init__(engine, insert)

    def identity(self) -> str:
        query = "SELECT datname || '/' || oid FROM pg_database WHERE datname = current_database()"
        return str(self.scalar(text(query)))

    def data_version(self) -> object:
        """Which transactions have ended. Those of the server's other databases count too."""
        return self.scalar(text("SELECT txid_current_snapshot()::text"))

    def damage(self) -> list[str]:
        """The server checks each page as it reads it, and never lets a constraint go unmet."""
        for name in _TABLES:
            self.scalar(text(f'SELECT count(whole.*) FROM "{name}" AS whole'))
        return []

    def matches(self, index: TableClause, phrase: str | sa.ColumnElement[str]) -> Where:
        return index.c.words.bool_op("@@")(func.phraseto_tsquery(ENGLISH, phrase))

    def keyword_scores(self, index: TableClause, phrases: Sequence[str], size: int) -> sa.Subquery:
        """With each phrase counted once. PostgreSQL's own ranking does not favour a rare word."""
        listed = sa.cast(list(phrases), sa.ARRAY(sa.Text))
        phrase = func.unnest(listed).column_valued("phrase", joins_implicitly=True)
        rarity = func.ln(1 + sa.cast(size, sa.Float) / func.count().over(partition_by=phrase))
        bulk = 0.6 + 0.4 * func.length(index.c.words) / _USUAL_WORDS
        hits = (
            select(index.c.rowid, (rarity / bulk).label("weight"))
            .where(self.matches(index, phrase))
            .subquery()
        )
        return select(hits.c.rowid, func.sum(hits.c.weight).label("score")).group_by(hits.c.rowid).subquery()

    def last_number(self, table: Table) -> int:
        return self.scalar(select(func.pg_sequence_last_value(_sequence(table)))) or 0

    def set_last_number(self, table: Table, number: int) -> None:
        self.scalar(select(func.setval(_sequence(table), number)))

    def _begin(self, connection: Connection, may_write: bool) -> None:
        if not may_write:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            return
        # A snapshot taken before the lock is granted would miss what the last writer committed.
        connection.exec_driver_sql(
            "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; "
            f"SET LOCAL lock_timeout = {self._wait_milliseconds}; "
            f"SELECT pg_advisory_xact_lock({_WRITER_LOCK})"
        )

    def _is_vacant(self, tables: list[str]) -> bool:
        return set(tables).isdisjoint(_TABLES)

    def _prepare(self, connection: Connection) -> None:
        version = connection.scalar(_PGVECTOR) or "0"
        if tuple(map(int, re.findall(r"\d+", version))) < (0, 7):
            raise StoreError(
                f"The database {self.label} needs pgvector 0.7 or later. Install it on the server."
            )

    def _scrub(self, connection: Connection) -> None:
        """The planner's statistics hold samples of rows, so they are taken afresh too."""
        outside_a_transaction = connection.execution_options(isolation_level="AUTOCOMMIT")
        names = ", ".join(f'"{name}"' for name in _TABLES)
        outside_a_transaction.exec_driver_sql(f"VACUUM (FULL, ANALYZE) {names}")
        # ANALYZE leaves the samples of a table that is now empty. Restating a column's type drops them.
        for statement in outside_a_transaction.scalars(_RESTATE_EMPTIED, {"tables": _TABLES}).all():
            outside_a_transaction.exec_driver_sql(statement)

    @contextmanager
    def _named_lock(self, name: str) -> Iterator[Callable[[], bool]]:
        key = int(digest(name, length=15), 16)
        try:
            # A connection of its own, since the lock lasts exactly as long as that does.
            session = psycopg.connect(self.url, autocommit=True, connect_timeout=10)
        except psycopg.OperationalError as error:
            raise StoreError(f"The database {self.label} cannot be reached. Check its server.") from error
        with session:
            yield lambda: session.execute("SELECT pg_try_advisory_lock(%s)", [key]).fetchall()[0][0]

    def _explain(self, error: DBAPIError) -> str:
        code = getattr(error.orig, "sqlstate", None) or ""
        said = " ".join(str(error.orig).partition("\n")[0].rpartition("failed: ")[2].split())
        lost = isinstance(error.orig, psycopg.OperationalError) and code[:2] in ("", "08", "57")
        return _PROBLEMS.get(code, _UNREACHABLE if lost else "failed: {said}").format(said=said)


def _sequence(table: Table) -> sa.ColumnElement[str]:
    return func.pg_get_serial_sequence(table.name, table.primary_key.columns[0].name)


def _parts_of(url: str) -> dict[str, Any]:
    """The parser's own message may quote the password, and so may a part that it has misread."""
    try:
        parts: dict[str, Any] | None = conninfo_to_dict(url)
    except (psycopg.Error, ValueError):
        parts = None
    if (
        parts is None
        or "@" in parts.get("host", "") + parts.get("dbname", "")
        or not re.fullmatch(r"[\d,]*", parts.get("port", ""))
    ):
        raise InputError(
            "The database URL cannot be read. Write it as postgresql://USER:PASSWORD@HOST:PORT/NAME, "
            "with any @, / or % in the password percent-encoded."
        )
    return parts
