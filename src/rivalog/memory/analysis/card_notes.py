"""Battlecard notes and the edits of drafted lines, as one log."""

import datetime as dt
from collections.abc import Iterable

from sqlalchemy import ColumnElement, Connection, func, insert, select

from rivalog.domain.base import digest
from rivalog.domain.battlecard import LineEdit, NoteAction, NoteRecord, NoteText
from rivalog.domain.errors import ConflictError, InputError, NotFoundError
from rivalog.domain.names import name_key
from rivalog.memory import removals
from rivalog.memory.database import Database
from rivalog.memory.record import directory, log
from rivalog.memory.schema.delivery import card_notes
from rivalog.memory.schema.events import event_records

_note = card_notes.c
_LINE = "line"


class CardNotes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def active(self, competitor: str, as_of: dt.date) -> list[list[NoteRecord]]:
        """The records of each note that has not been removed, oldest first."""
        with self._database.reading() as connection:
            return _standing(connection, directory.require(connection, competitor), as_of)

    def history(self, note_id: str) -> list[NoteRecord]:
        with self._database.reading() as connection:
            return _history(connection, note_id)

    def add(self, competitor: str, note: NoteText, day: dt.date) -> NoteRecord:
        """A note that already stands in the same words is not added again."""
        with self._database.writing() as connection:
            known = directory.require(connection, competitor)
            for *_, last in _standing(connection, known, day):
                if (last.kind, last.text, last.answer) == (note.kind, note.text, note.answer):
                    return last
            note_id = digest(known.name, note.text, connection.scalar(select(func.max(_note.seq))), length=8)
            return _append(connection, note_id, known.name, "added", note, day, 1)

    def amend(
        self, note_id: str, action: NoteAction, day: dt.date, version: int | None, **changes: str
    ) -> NoteRecord:
        with self._database.writing() as connection:
            last = _history(connection, note_id)[-1]
            if last.action == "removed":
                raise NotFoundError(
                    f"The note {last.id} was removed on {last.day}. Undo that, or add it again."
                )
            if day < last.day:
                raise InputError(f"The note {last.id} was last changed on {last.day}, which is after {day}.")
            note = NoteText(**last.model_dump(include=set(NoteText.model_fields)) | changes)
            if version not in (None, last.version):
                if (last.action, last.text, last.answer) == (action, note.text, note.answer):
                    return last
                said = " ".join(f"“{words}”" for words in (last.text, last.answer) if words)
                raise ConflictError(
                    f"The note has changed since you read it. Version {last.version} says: {said}"
                )
            if action == "removed":
                latest = select(card_notes).where(_note.note_id == last.id).order_by(_note.seq.desc())
                row = {**connection.execute(latest.limit(1)).mappings().one(), "action": "restored"}
                del row["seq"]
                removals.put_by(connection, f"the note {last.id} on {last.competitor}", {card_notes: [row]})
            return _append(connection, last.id, last.competitor, action, note, day, last.version + 1)

    def line_edits(self, competitor: str, as_of: dt.date) -> dict[str, LineEdit]:
        with self._database.reading() as connection:
            its = _note.competitor_key.in_(directory.require(connection, competitor).keys)
            query = select(card_notes).where(its, _note.kind == _LINE, _note.known_on <= as_of)
            return {
                row.note_id: LineEdit(state=row.action, text=row.text, draft=row.answer, author=row.author)
                for row in connection.execute(query.order_by(_note.known_on, _note.seq))
            }

    def edit_line(self, competitor: str, line_id: str, edit: LineEdit, day: dt.date) -> None:
        row = {"action": edit.state, "text": edit.text, "answer": edit.draft, "author": edit.author}
        place = {"note_id": line_id, "competitor_key": name_key(competitor), "known_on": day}
        with self._database.writing() as connection:
            connection.execute(insert(card_notes), {"kind": _LINE, "record_mark": 0, **row, **place})

    def first_records(self, event_ids: Iterable[str]) -> dict[str, int]:
        """The number of each event's first record, to compare with a note's mark."""
        record = event_records.c
        first = select(record.event_id, func.min(record.seq)).group_by(record.event_id)
        with self._database.reading() as connection:
            return {
                event_id: seq
                for batch in log.batches(event_ids)
                for event_id, seq in connection.execute(first.where(record.event_id.in_(batch)))
            }


def _standing(connection: Connection, known: directory.Known, as_of: dt.date) -> list[list[NoteRecord]]:
    notes: dict[str, list[NoteRecord]] = {}
    its = _note.competitor_key.in_(known.keys) & (_note.known_on <= as_of) & (_note.kind != _LINE)
    for record in _records(connection, its, known.name):
        notes.setdefault(record.id, []).append(record)
    return [records for records in notes.values() if records[-1].action != "removed"]


def _history(connection: Connection, note_id: str) -> list[NoteRecord]:
    its = (_note.note_id == note_id.strip()) & (_note.kind != _LINE)
    key = connection.scalar(select(_note.competitor_key).where(its).order_by(_note.seq.desc()).limit(1))
    if key is None:
        raise NotFoundError(f"No note {note_id!r} is stored. `rivalog battlecard` shows each note's id.")
    return _records(connection, its, directory.require(connection, key).name)


def _records(connection: Connection, condition: ColumnElement[bool], competitor: str) -> list[NoteRecord]:
    version = func.row_number().over(partition_by=_note.note_id, order_by=_note.seq).label("version")
    return [
        NoteRecord(
            id=row.note_id,
            competitor=competitor,
            day=row.known_on,
            version=row.version,
            **{name: getattr(row, name) for name in (*NoteText.model_fields, "action", "record_mark")},
        )
        for row in connection.execute(select(card_notes, version).where(condition).order_by(_note.seq))
    ]


def _append(
    connection: Connection,
    note_id: str,
    competitor: str,
    action: NoteAction,
    note: NoteText,
    day: dt.date,
    version: int,
) -> NoteRecord:
    row = note.model_dump() | {"action": action, "record_mark": log.newest_seq(connection)}
    place = {"note_id": note_id, "competitor_key": name_key(competitor), "known_on": day}
    connection.execute(insert(card_notes), row | place)
    return NoteRecord(id=note_id, competitor=competitor, day=day, version=version, **row)
