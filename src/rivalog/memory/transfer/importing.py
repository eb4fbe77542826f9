"""An import: every row is checked before any is written."""

import datetime as dt
import pickle
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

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
from rivalog.memory.transfer.folder.reader import EVENTS, FolderReader
from rivalog.memory.transfer.parsing import json_rows
from rivalog.memory.transfer.parsing.rows import REQUIRED, ParsedRow, RowReader, is_total
from rivalog.memory.transfer.parsing.vocabulary import COLUMNS
from rivalog.memory.transfer.report import BadRowsError, ImportOptions, ImportReport, Notes, Progress, tracked
from rivalog.memory.transfer.storing import RowStorer


def import_path(
    store: HindsightStore, path: Path, options: ImportOptions, today: dt.date, progress: Progress
) -> ImportReport:
    options = replace(
        options,
        columns={heading: name and _field_named(name) for heading, name in options.columns.items()},
        defaults={_field_named(name): value for name, value in options.defaults.items() if value},
    )
    report, notes = ImportReport(), Notes()
    db, folder = store.database, FolderReader(path, report, notes, today) if path.is_dir() else None
    headings = Headings(COLUMNS | ({"created_at": []} if folder else {}), options.columns)
    reader, exported = RowReader(options, notes), dict[str, int]()
    with _spool() as rows, _spool() as entries:
        for row in tracked(
            folder.rows(headings) if folder else _rows(path, options, headings), "Reading", None, progress
        ):
            reader.notice(row)
            rows.add(row)
        if headings.unseen:
            raise InputError(f"{path} has no column {headings.unseen[0]!r}. Check the spelling in --column.")
        file = EVENTS if folder else path.name
        for entry in _checked(
            tracked(rows, "Checking", rows.count, progress), reader, file, report, exported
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
        storer = RowStorer(db, report, notes, exported, options.merge, today)
        shown = tracked(entries, "Trying" if options.dry_run else "Storing", entries.count, progress)
        checked = (ParsedRow(CompetitorEvent.model_validate_json(body), *rest) for body, *rest in shown)
        # A transaction a batch, so that others can write meanwhile. A dry run undoes them all as one.
        with db.writing() if options.dry_run else nullcontext() as trial:
            for batch in vectors.encode_ahead(store.encoder, checked, lambda entry: entry.event):
                with db.writing():
                    storer.store(batch)
            if folder:
                with db.writing():
                    folder.store(db)
            if trial:
                trial.rollback()
    if report.corrected and not options.dry_run:
        store.fill_in_vectors()
    report.written = not options.dry_run
    report.notes += [f"{note} ({count:,})" for note, count in notes.items() if count]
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
    required = [any_of for any_of in REQUIRED if options.defaults.keys().isdisjoint(any_of)]
    try:
        yield from read_table(path, COLUMNS, required, sheet=options.sheet, headings=headings)
    except MissingColumnError as error:
        raise InputError(
            f'{error}\nOr say what a heading means, as in --column "Rival=competitor", '
            "or give every row a value, as in --set competitor=Acme."
        ) from None


def _checked(
    rows: Iterable[TableRow], reader: RowReader, file: str, report: ImportReport, exported: dict[str, int]
) -> Iterator[ParsedRow]:
    for row in rows:
        for name in row.unread:
            report.ignore(one_line(name)[:100])
        if is_total(row):
            if len(report.notes) < 20:
                report.notes.append(f"Line {row.line} is a total, and was left out")
            continue
        report.read += 1
        try:
            entry = reader.read(row)
            if entry.is_exported:
                content = hash(entry.event.model_dump_json())
                if exported.get(id_ := entry.event.id) == content:
                    report.unchanged += 1
                    continue
                if exported.setdefault(id_, content) != content:
                    raise InputError(f"an earlier row has the id {id_!r}. Empty the id of a new event.")
        except InputError as error:
            report.skipped += 1
            report.bad(file, row.line, one_line(str(error))[:600])
        else:
            yield entry


class _Spool:
    """A list in a nameless file. What was checked is then what is stored, even if the source changes."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self.count = file, 0

    def add(self, item: object) -> None:
        pickle.dump(item, self._file)
        self.count += 1

    def __iter__(self) -> Iterator[Any]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self.count))


@contextmanager
def _spool() -> Iterator[_Spool]:
    try:
        with tempfile.TemporaryFile() as file:
            yield _Spool(file)
    except OSError as error:
        raise StoreError(
            f"The temporary folder cannot be written ({error.strerror}). Free some space, or set TMPDIR."
        ) from error
