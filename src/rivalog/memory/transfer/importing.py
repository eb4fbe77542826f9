"""An import: every row is checked before any is written."""

import datetime as dt
import pickle
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Generic, TypeVar

from sqlalchemy import Connection

from rivalog.domain.base import one_line
from rivalog.domain.errors import InputError, StoreError
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.names import unknown
from rivalog.domain.vocabulary import LenientEnum
from rivalog.language.tabular.cells import TableRow
from rivalog.language.tabular.header_row import MissingColumnError
from rivalog.language.tabular.headings import Headings
from rivalog.language.tabular.tables import read_table
from rivalog.memory.search import vectors
from rivalog.memory.store import HindsightStore
from rivalog.memory.transfer.files import format_of
from rivalog.memory.transfer.folder.reader import FolderReader
from rivalog.memory.transfer.landing import Landing
from rivalog.memory.transfer.parsing import json_rows
from rivalog.memory.transfer.parsing.rows import REQUIRED, Entry, RowReader, is_total
from rivalog.memory.transfer.parsing.vocabulary import COLUMNS
from rivalog.memory.transfer.report import BadRowsError, ImportOptions, ImportReport, Notes, Progress

T = TypeVar("T")
Transaction = Callable[[], AbstractContextManager[Connection]]


def import_path(
    store: HindsightStore, path: Path, options: ImportOptions, today: dt.date, progress: Progress
) -> ImportReport:
    options = replace(
        options,
        columns={heading: name and _field_named(name) for heading, name in options.columns.items()},
        defaults={_field_named(name): value for name, value in options.defaults.items() if value},
    )
    report, notes = ImportReport(), Notes()
    folder = FolderReader(path, report, notes, today) if path.is_dir() else None
    headings = Headings(COLUMNS | ({"created_at": []} if folder else {}), options.columns)
    reader = RowReader(options, notes)
    with _spools() as (rows, entries):
        progress("Reading", 0, 0)
        for row in folder.rows(headings) if folder else _rows(path, options, headings):
            reader.notice(row)
            rows.add(row)
            if rows.count % 500 == 0:
                progress("Reading", rows.count, rows.count)
        if headings.unseen:
            raise InputError(f"{path} has no column {headings.unseen[0]!r}. Check the spelling in --column.")
        exported: dict[str, int] = {}
        for entry in _checked(
            rows, reader, "events.jsonl" if folder else path.name, report, exported, progress
        ):
            entries.add((entry.event.model_dump_json(exclude_none=True), entry.given, entry.is_exported))
            notes["Events dated after today stay out of view until their day"] += entry.event.date > today
            if folder:
                folder.notice(entry.event)
        if folder:
            folder.check()
        if report.bad_row_count and not options.skip_bad:
            raise BadRowsError(path, report)
        if not (report.read or report.strategies.read or report.predictions.read):
            report.notes.append(f"{path} holds no events")
        landing = Landing(report, notes, exported, options.merge, today)
        with _transactions(store, options.dry_run) as transaction:
            step, done = "Trying" if options.dry_run else "Storing", 0
            checked = (Entry(CompetitorEvent.model_validate_json(body), *rest) for body, *rest in entries)
            for batch, encoded in vectors.encode_ahead(store.encoder, checked, lambda e: e.event):
                progress(step, done, entries.count)
                with transaction() as connection:
                    landing.take(connection, batch, encoded)
                done += len(batch)
            if folder:
                with transaction() as connection:
                    folder.land(connection)
    if report.corrected and not options.dry_run:
        store.fill_in_vectors()
    report.written = not options.dry_run
    report.notes += notes.sentences()
    return report


def _field_named(name: str) -> str:
    """The field that a caller means, under any of its headings."""
    if found := Headings(COLUMNS).meaning(name):
        return found[0]
    raise InputError(unknown("field", LenientEnum.normalised(name), COLUMNS))


def _rows(path: Path, options: ImportOptions, headings: Headings) -> Iterator[TableRow]:
    if not path.exists():
        raise InputError(f"{path} does not exist. Check the path.")
    if format_of(path, reading=True) in ("jsonl", "json"):
        yield from json_rows.read_rows(path, headings)
        return
    required = [
        need
        for need in REQUIRED
        if options.defaults.keys().isdisjoint([need] if isinstance(need, str) else need)
    ]
    try:
        yield from read_table(path, COLUMNS, required, sheet=options.sheet, headings=headings)
    except MissingColumnError as error:
        raise InputError(
            f'{error}\nOr say what a heading means, as in --column "Rival=competitor", '
            "or give every row a value, as in --set competitor=Acme."
        ) from None


def _checked(
    rows: "_Spool[TableRow]",
    reader: RowReader,
    file: str,
    report: ImportReport,
    exported: dict[str, int],
    progress: Progress,
) -> Iterator[Entry]:
    for number, row in enumerate(rows):
        if number % 500 == 0:
            progress("Checking", number, rows.count)
        for name in row.unread:
            report.ignore(one_line(name)[:100])
        if is_total(row):
            report.notes += [f"Line {row.line} is a total, and was left out"] * (len(report.notes) < 20)
            continue
        report.read += 1
        try:
            entry = reader.read(row)
            if entry.is_exported:
                content = hash(entry.event.model_dump_json())
                if entry.event.id in exported and exported[entry.event.id] == content:
                    report.unchanged += 1
                    continue
                if exported.setdefault(entry.event.id, content) != content:
                    raise InputError(
                        f"an earlier row has the id {entry.event.id!r}. Empty the id of a new event."
                    )
        except InputError as error:
            report.skipped += 1
            report.bad(file, row.line, one_line(str(error))[:600])
        else:
            yield entry


class _RollBack(Exception):
    pass


@contextmanager
def _transactions(store: HindsightStore, dry_run: bool) -> Iterator[Transaction]:
    """One a batch, so that others can write meanwhile. A dry run does the same work in one, and undoes it."""
    if not dry_run:
        yield store.database.writing
        return
    with suppress(_RollBack), store.database.writing() as connection:
        yield lambda: nullcontext(connection)
        raise _RollBack


class _Spool(Generic[T]):
    """A list in a nameless file. What was checked is then what is stored, even if the source changes."""

    def __init__(self, stack: ExitStack) -> None:
        self._file = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        self.count = 0

    def add(self, item: T) -> None:
        pickle.dump(item, self._file)
        self.count += 1

    def __iter__(self) -> Iterator[T]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self.count))


@contextmanager
def _spools() -> Iterator[tuple[_Spool[TableRow], _Spool[Any]]]:
    try:
        with ExitStack() as stack:
            yield _Spool(stack), _Spool(stack)
    except OSError as error:
        raise StoreError(
            f"The temporary folder cannot be written ({error.strerror}). Free some space, or set TMPDIR."
        ) from error
