"""The whole store to one file and back, on either database. Nothing here knows a particular table."""

import datetime as dt
import tempfile
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from sqlalchemy import (
    URL,
    Connection,
    MetaData,
    NullPool,
    Table,
    create_engine,
    delete,
    func,
    insert,
    select,
    text,
)
from sqlalchemy.exc import DBAPIError, StatementError

from rivalog.domain.errors import InputError, StoreError
from rivalog.language.search.texts import keyword_text
from rivalog.memory.database import Database
from rivalog.memory.record import log, passages
from rivalog.memory.rows import reader, written
from rivalog.memory.schema import FORMAT, KEYWORD_INDEXES, metadata
from rivalog.memory.schema.derived import event_versions, event_words
from rivalog.memory.search.index import plain_words
from rivalog.memory.transfer import backup_file
from rivalog.memory.transfer.backup_file import Item
from rivalog.memory.transfer.files import replacing
from rivalog.memory.transfer.report import Progress

_BATCH = 200
_SEQUENCE = "pg_get_serial_sequence(:table, :column)"


class BackupReport(BaseModel):
    format: str
    events: int
    rows: int
    tables: dict[str, int]


def back_up(database: Database, path: Path, progress: Progress) -> BackupReport:
    """One consistent view, while others go on writing. The file is private: it may hold secrets."""
    with replacing(path, database.path, private=True) as stream, database.reading() as connection:
        report = _contents(connection, FORMAT)
        if not report.rows and path.exists():
            raise InputError(f"The store {database.label} is empty, so {path} was left as it is. Check --db.")
        with closing(_dump(connection)) as items:
            backup_file.write(
                stream, FORMAT, report.rows, _counted(items, "Backing up", report.rows, progress)
            )
    return report


def restore(database: Database, path: Path, replace: bool, progress: Progress) -> BackupReport:
    """All or nothing."""
    items = backup_file.read(path)
    heading = next(items)
    revision = str(heading.get("format"))
    try:
        counted = _counted(items, "Restoring", int(heading["rows"]), progress)
        with _up_to_date(counted, revision, path) as current, database.writing() as connection:
            if not replace and _contents(connection, FORMAT).rows:
                raise InputError(
                    f"The store {database.label} is not empty. Restore into a new one with --db, "
                    "or pass --replace to discard all that it holds."
                )
            for table in [*KEYWORD_INDEXES, *reversed(metadata.sorted_tables)]:
                connection.execute(delete(table))
            _load(connection, metadata.tables, current)
            _index_keywords(connection)
            passages.mend_keywords(connection)
            if database.backend == "postgresql":  # Its planner knows nothing yet of the new rows.
                names = [*metadata.tables, *(index.name for index in KEYWORD_INDEXES)]
                connection.exec_driver_sql(f"ANALYZE {', '.join(names)}")
            return _contents(connection, revision)
    except InputError:
        raise
    except StoreError:
        for _ in items:  # Damage to the file is the likelier cause, and shows only at its end.
            pass
        raise
    except (LookupError, TypeError, ValueError, AttributeError, StatementError) as error:
        raise backup_file.damaged(path) from error


@contextmanager
def _up_to_date(items: Iterable[Item], revision: str, path: Path) -> Iterator[Iterable[Item]]:
    """An older backup goes through a scratch store of its own format, and the migrations since."""
    if revision == FORMAT:
        yield items
        return
    from alembic import command

    from rivalog.memory import migrations

    if not migrations.is_known(revision):
        raise backup_file.from_the_future(path)
    with tempfile.TemporaryDirectory() as folder:
        engine = create_engine(URL.create("sqlite", database=f"{folder}/older.db"), poolclass=NullPool)
        with engine.connect() as connection:
            try:
                command.upgrade(migrations.configuration(connection), revision)
                (older := MetaData()).reflect(connection)
                _load(connection, older.tables, items)
                connection.commit()
                migrations.upgrade(connection)
            except DBAPIError as error:
                raise StoreError(
                    f"The backup could not be brought up to date in {folder}: {error.orig}."
                ) from error
            with closing(_dump(connection)) as current:
                yield current


def _dump(connection: Connection) -> Generator[Item, None, None]:
    """Parents before their children, across tables and within one."""
    for table in metadata.sorted_tables:
        yield {"table": table.name, "columns": table.c.keys(), "last_number": _last_number(connection, table)}
        query = select(table).order_by(*table.primary_key).execution_options(yield_per=_BATCH)
        with connection.execute(query) as result:
            yield from ([written(value) for value in row] for row in result)


def _load(connection: Connection, tables: Mapping[str, Table], items: Iterable[Any]) -> None:
    heading: dict[str, Any] = {}

    def table_of(item: Any) -> dict[str, Any]:
        nonlocal heading
        heading = item if isinstance(item, dict) else heading
        return heading

    for part, group in groupby(items, table_of):
        table = tables[part["table"]]
        readers = {name: reader(table.c[name]) for name in part["columns"]}
        for batch in log.batches((item for item in group if item is not part), _BATCH):
            rows = [
                {name: read(value) for (name, read), value in zip(readers.items(), row, strict=True)}
                for row in batch
            ]
            connection.execute(insert(table), rows)
        if part["last_number"] is not None:
            _continue_from(connection, table, part["last_number"])


# Briefings and alerts remember how far the log had come, so the number of an erased row is never used again.


def _last_number(connection: Connection, table: Table) -> int | None:
    if not table.dialect_options["sqlite"]["autoincrement"]:
        return None
    if connection.dialect.name == "sqlite":
        query = "SELECT seq FROM sqlite_sequence WHERE name = :table"
    else:
        query = f"SELECT pg_sequence_last_value({_SEQUENCE})"
    return connection.scalar(text(query), _numbered(table)) or 0


def _continue_from(connection: Connection, table: Table, number: int) -> None:
    """Never backwards: PostgreSQL would not undo that if the restore then failed."""
    largest = connection.scalar(select(func.max(*table.primary_key))) or 0
    values = _numbered(table) | {"number": max(number, largest, _last_number(connection, table) or 0)}
    if connection.dialect.name == "sqlite":
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :table"), values)
        connection.execute(text("INSERT INTO sqlite_sequence VALUES (:table, :number)"), values)
    elif values["number"]:
        connection.execute(text(f"SELECT setval({_SEQUENCE}, :number)"), values)


def _numbered(table: Table) -> dict[str, Any]:
    return {"table": table.name, "column": table.primary_key.columns[0].name}


def _index_keywords(connection: Connection) -> None:
    version, last = event_versions.c, 0
    page = select(version.id, version.body).order_by(version.id).limit(1_000)
    while rows := connection.execute(page.where(version.id > last)).all():
        words = [
            {"rowid": row.id, "words": plain_words(keyword_text(log.event_from(row.body)))} for row in rows
        ]
        connection.execute(insert(event_words), words)
        last = rows[-1].id


def _contents(connection: Connection, revision: str) -> BackupReport:
    count = select(func.count())
    tables = {
        name: connection.scalar(count.select_from(table)) or 0 for name, table in metadata.tables.items()
    }
    events = connection.scalar(count.where(event_versions.c.known_until == dt.date.max)) or 0
    return BackupReport(format=revision, events=events, rows=sum(tables.values()), tables=tables)


def _counted(items: Iterable[Item], step: str, total: int, progress: Progress) -> Iterator[Item]:
    for done, item in enumerate(items):
        if done % 1_000 == 0:
            progress(step, min(done, total), total)
        yield item
