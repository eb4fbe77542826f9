"""Battlecard notes and the edits of drafted lines, as one log."""

import datetime as dt
from collections.abc import Iterable
from typing import Any

from sqlalchemy import func, select

from rivalog.domain.base import digest
from rivalog.domain.battlecard import LineEdit, NoteAction, NoteRecord, NoteText
from rivalog.domain.errors import ConflictError, InputError, NotFoundError
from rivalog.domain.names import name_key
from rivalog.memory.database import Repository, Where, from_row
from rivalog.memory.record import directory, log
from rivalog.memory.removals import Removals
from rivalog.memory.schema import card_notes, event_records

_note = card_notes.c
_LINE = "line"


class CardNotes(Repository):
    def active(self, competitor: str, as_of: dt.date) -> list[list[NoteRecord]]:
        """The records of each note that has not been removed, oldest first."""
        known = directory.require(self._db, competitor)
        notes: dict[str, list[NoteRecord]] = {}
        for record in self._records(
            known.name, _note.competitor_key.in_(known.keys), _note.known_on <= as_of
        ):
            notes.setdefault(record.id, []).append(record)
        return [records for records in notes.values() if records[-1].action != "removed"]

    def history(self, note_id: str) -> list[NoteRecord]:
        its = _note.note_id == note_id.strip()
        if (latest := self._latest(its)) is None:
            raise NotFoundError(f"No note {note_id!r} is stored. `rivalog battlecard` shows each note's id.")
        return self._records(directory.require(self._db, latest.competitor_key).name, its)

    def add(self, competitor: str, note: NoteText, day: dt.date) -> NoteRecord:
        """A note that already stands in the same words is not added again."""
        with self._db.writing():
            name = directory.require(self._db, competitor).name
            for *_, last in self.active(name, day):
                if (last.kind, last.text, last.answer) == (note.kind, note.text, note.answer):
                    return last
            note_id = digest(name, note.text, self._db.scalar(select(func.max(_note.seq))), length=8)
            return self._append(note_id, name, "added", note, day)

    def amend(
        self, note_id: str, action: NoteAction, day: dt.date, version: int | None, **changes: str
    ) -> NoteRecord:
        with self._db.writing():
            last = self.history(note_id)[-1]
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
                row = self._latest(_note.note_id == last.id)._asdict() | {"action": "restored"}
                del row["seq"]
                what = f"the note {last.id} on {last.competitor}"
                Removals(self._db).keep_for_undo(what, {card_notes: [row]})
            return self._append(last.id, last.competitor, action, note, day)

    def line_edits(self, competitor: str, as_of: dt.date) -> dict[str, LineEdit]:
        its = _note.competitor_key.in_(directory.require(self._db, competitor).keys)
        query = select(card_notes).where(its, _note.kind == _LINE, _note.known_on <= as_of)
        return {
            row.note_id: LineEdit(state=row.action, text=row.text, draft=row.answer, author=row.author)
            for row in self._db.rows(query.order_by(_note.known_on, _note.seq))
        }

    def edit_line(self, competitor: str, line_id: str, edit: LineEdit, day: dt.date) -> None:
        row = {"action": edit.state, "text": edit.text, "answer": edit.draft, "author": edit.author}
        place = {"note_id": line_id, "competitor_key": name_key(competitor), "known_on": day}
        self._db.insert(card_notes, {"kind": _LINE, "record_mark": 0, **row, **place})

    def first_records(self, event_ids: Iterable[str]) -> dict[str, int]:
        """The number of each event's first record, to compare with a note's mark."""
        record = event_records.c
        first = select(record.event_id, func.min(record.seq)).group_by(record.event_id)
        return dict(self._db.rows_for(first, record.event_id, event_ids))

    def _latest(self, condition: Where) -> Any:
        return self._db.first(
            select(card_notes).where(condition, _note.kind != _LINE).order_by(_note.seq.desc())
        )

    def _records(self, competitor: str, *conditions: Where) -> list[NoteRecord]:
        version = func.row_number().over(partition_by=_note.note_id, order_by=_note.seq).label("version")
        query = select(card_notes, version).where(_note.kind != _LINE, *conditions).order_by(_note.seq)
        return [
            from_row(NoteRecord, row, id=row.note_id, competitor=competitor, day=row.known_on)
            for row in self._db.rows(query)
        ]

    def _append(
        self, note_id: str, competitor: str, action: NoteAction, note: NoteText, day: dt.date
    ) -> NoteRecord:
        row = note.model_dump() | {"action": action, "record_mark": log.newest_seq(self._db)}
        place = {"note_id": note_id, "competitor_key": name_key(competitor), "known_on": day}
        self._db.insert(card_notes, row | place)
        return self.history(note_id)[-1]
