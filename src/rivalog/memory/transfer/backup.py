"""The whole store to one file and back, on either database.

The file is gzipped JSON Lines. A heading names the store's format. Each table has a line that names its
columns, then a list a row. The last line holds the SHA-256 of all before it.
"""

import datetime as dt
import gzip
import hashlib
import json
import zlib
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from sqlalchemy import MetaData, func, select, text
from sqlalchemy.exc import StatementError

from rivalog.domain.errors import InputError, StoreError
from rivalog.memory.backends.sqlite import Sqlite
from rivalog.memory.columns import json_reader, to_json
from rivalog.memory.database import Database, batches
from rivalog.memory.record import log, passages, projection
from rivalog.memory.schema import FORMAT, KEYWORD_INDEXES, event_versions, metadata
from rivalog.memory.store import HindsightStore
from rivalog.memory.transfer.files import PathLike, replacing
from rivalog.memory.transfer.report import Progress, no_progress, tracked

Item = dict[str, Any] | list[Any]

_LAYOUT = 1
_LONGEST_LINE = 200_000_000


class BackupReport(BaseModel):
    format: str
    events: int
    rows: int
    tables: dict[str, int]


def back_up(store: HindsightStore, path: PathLike, progress: Progress = no_progress) -> BackupReport:
    """One consistent view, while others go on writing. The file is private: it may hold secrets."""
    db, path = store.database, Path(path).expanduser()
    with replacing(path, db.path, private=True) as stream, db.reading():
        report, checksum = _contents(db, FORMAT), hashlib.sha256()
        if not report.rows and path.exists():
            raise InputError(f"The store {db.label} is empty, so {path} was left as it is. Check --db.")
        with closing(_dump(db)) as items, gzip.GzipFile("", "wb", compresslevel=3, fileobj=stream) as file:

            def put(item: Item) -> None:
                line = json.dumps(item, separators=(",", ":")).encode() + b"\n"
                checksum.update(line)
                file.write(line)

            put({"rivalog_backup": _LAYOUT, "format": FORMAT, "rows": report.rows})
            for item in tracked(items, "Backing up", report.rows, progress):
                put(item)
            put({"sha256": checksum.hexdigest()})
    return report


def restore(
    store: HindsightStore, path: PathLike, *, replace: bool = False, progress: Progress = no_progress
) -> BackupReport:
    """All or nothing. After a `replace`, open the store again: a search keeps vectors in memory."""
    db, path = store.database, Path(path).expanduser()
    items = _read(path)
    heading = next(items)
    revision = str(heading.get("format"))
    try:
        counted = tracked(items, "Restoring", int(heading["rows"]), progress)
        with _up_to_date(counted, revision, path) as current, db.writing():
            if not replace and _contents(db, FORMAT).rows:
                raise InputError(
                    f"The store {db.label} is not empty. Restore into a new one with --db, "
                    "or pass --replace to discard all that it holds."
                )
            for table in (tables := [*KEYWORD_INDEXES, *reversed(metadata.sorted_tables)]):
                db.delete(table)
            _load(db, metadata, current)
            for rows in db.pages(select(*event_versions.c["id", "body"]), event_versions.c.id):
                projection.index_keywords(db, {row.id: log.event_from(row.body) for row in rows})
            passages.mend_keywords(db)
            if db.backend == "postgresql":  # Its planner knows nothing yet of the new rows.
                db.execute(text(f"ANALYZE {', '.join(table.name for table in tables)}"))
            return _contents(db, revision)
    except InputError:
        raise
    except StoreError:
        for _ in items:  # Damage to the file is the likelier cause, and shows only at its end.
            pass
        raise
    except (LookupError, TypeError, ValueError, AttributeError, StatementError) as error:
        raise _damaged(path) from error


@contextmanager
def _up_to_date(items: Iterable[Item], revision: str, path: Path) -> Iterator[Iterable[Item]]:
    """An older backup goes through a scratch store of its own format, and the migrations since."""
    if revision == FORMAT:
        yield items
        return
    from rivalog.memory import migrations

    if revision not in migrations.revisions():
        raise _too_new(path)
    with closing(Sqlite(":memory:", 0)) as scratch:
        with scratch.writing() as connection:
            migrations.upgrade(connection, revision)
            (older := MetaData()).reflect(connection)
            _load(scratch, older, items)
            migrations.upgrade(connection)
        with closing(_dump(scratch)) as current:
            yield current


def _dump(db: Database) -> Generator[Item, None, None]:
    """Parents before their children, across tables and within one."""
    for table in metadata.sorted_tables:
        last_number = db.last_number(table) if table.dialect_options["sqlite"]["autoincrement"] else None
        yield {"table": table.name, "columns": table.c.keys(), "last_number": last_number}
        with closing(db.stream(select(table).order_by(*table.primary_key))) as rows:
            yield from ([to_json(value) for value in row] for row in rows)


def _load(db: Database, schema: MetaData, items: Iterable[Any]) -> None:
    heading: dict[str, Any] = {}

    def table_of(item: Any) -> dict[str, Any]:
        nonlocal heading
        heading = item if isinstance(item, dict) else heading
        return heading

    for part, group in groupby(items, table_of):
        table = schema.tables[part["table"]]
        readers = [(name, json_reader(table.c[name])) for name in part["columns"]]
        rows = (zip(readers, item, strict=True) for item in group if item is not part)
        for batch in batches(({name: read(value) for (name, read), value in row} for row in rows), 200):
            db.insert(table, batch)
        if part["last_number"] is not None:
            # Briefings remember how far the log had come, so an erased row's number is never used again.
            # And it never goes backwards: PostgreSQL would not undo that if the restore then failed.
            largest = db.scalar(select(func.max(*table.primary_key))) or 0
            if number := max(part["last_number"], largest, db.last_number(table)):
                db.set_last_number(table, number)


def _contents(db: Database, revision: str) -> BackupReport:
    tables = {name: db.count(table) for name, table in metadata.tables.items()}
    events = db.count(event_versions, event_versions.c.known_until == dt.date.max)
    return BackupReport(format=revision, events=events, rows=sum(tables.values()), tables=tables)


def _read(path: Path) -> Iterator[Any]:
    """The heading, then the items. It raises at the end, unless the file was whole."""
    checksum = hashlib.sha256()
    try:
        with path.open("rb") as raw:
            file: Any = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw
            line = file.readline(1_000)
            if not line.startswith(b'{"rivalog_backup":'):
                raise InputError(f"{path} is not a rivalog backup. An export is read with `rivalog import`.")
            if json.loads(line)["rivalog_backup"] != _LAYOUT:
                raise _too_new(path)
            while not line.startswith(b'{"sha256":'):
                checksum.update(line)
                yield json.loads(line)
                line = file.readline(_LONGEST_LINE)
            if json.loads(line)["sha256"] != checksum.hexdigest() or file.read(1):
                raise _damaged(path)
    except InputError:
        raise
    except (EOFError, ValueError, RecursionError, zlib.error, gzip.BadGzipFile):
        raise _damaged(path) from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def _damaged(path: Path) -> InputError:
    return InputError(
        f"The backup {path} is damaged or cut short, so nothing was restored. Use another copy."
    )


def _too_new(path: Path) -> InputError:
    return InputError(f"The backup {path} is from a newer rivalog. Upgrade rivalog to restore it.")
