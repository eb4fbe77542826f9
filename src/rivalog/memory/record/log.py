"""Writing to and reading from the event log."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from pydantic import ValidationError
from sqlalchemy import bindparam, func, insert, or_, select

from rivalog.domain.base import digest
from rivalog.domain.errors import StoreError
from rivalog.domain.event_log import Record, RecordKind, fingerprint
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.names import name_key
from rivalog.memory.database import Database, batches, unindexed
from rivalog.memory.schema import event_records

_columns = event_records.c
RECORDS = select(
    _columns.seq, _columns.event_id, _columns.kind, _columns.known_on, _columns.body, _columns.detail
)
_APPEND = insert(event_records).returning(_columns.seq)
_OF_EVENTS = RECORDS.where(_columns.event_id.in_(bindparam("ids", expanding=True))).order_by(_columns.seq)
_LAST_MERGE = (
    select(_columns.detail)
    .where(
        _columns.event_id == bindparam("id"),
        unindexed(or_(_columns.kind == RecordKind.MERGE, _columns.kind == RecordKind.UNMERGE)),
        _columns.known_on <= bindparam("as_of"),
    )
    .order_by(_columns.seq.desc())
    .limit(1)
)
_ID_TAKEN = select(_columns.seq).where(_columns.event_id == bindparam("id")).limit(1)


def append(db: Database, record: Record) -> Record:
    event = record.event
    row = {
        "event_id": record.event_id,
        "kind": record.kind,
        "known_on": record.known_on,
        "competitor_key": name_key(event.competitor),
        "event_type": event.event_type,
        "date": event.date,
        "fingerprint": fingerprint(event),
        "body": event.model_dump_json(exclude_none=True),
        "detail": dict(record.detail) or None,
    }
    return replace(record, seq=db.scalar(_APPEND, row))


def event_from(body: str) -> CompetitorEvent:
    try:
        return CompetitorEvent.model_validate_json(body)
    except ValidationError as error:
        raise StoreError(
            "A stored event cannot be read. `rivalog doctor` rebuilds it, unless the log itself is damaged: "
            "then restore the store from a backup."
        ) from error


def record_from(row: Any) -> Record:
    return Record(
        row.event_id, RecordKind(row.kind), row.known_on, event_from(row.body), row.detail or {}, row.seq
    )


def records_of(db: Database, event_ids: Iterable[str]) -> dict[str, list[Record]]:
    found: dict[str, list[Record]] = {}
    for ids in batches(event_ids):
        for row in db.rows(_OF_EVENTS, {"ids": ids}):
            found.setdefault(row.event_id, []).append(record_from(row))
    return found


def history(db: Database, event_id: str, as_of: dt.date = dt.date.max) -> list[Record]:
    """One event's records that are known on the day, in the order written."""
    return [record for record in records_of(db, [event_id])[event_id] if record.known_on <= as_of]


def survivor(db: Database, event_id: str, as_of: dt.date = dt.date.max) -> str:
    """The id itself, or that of the event it has been merged into."""
    while "into" in (detail := db.scalar(_LAST_MERGE, {"id": event_id, "as_of": as_of}) or {}):
        event_id = detail["into"]
    return event_id


def newest_seq(db: Database) -> int:
    return db.scalar(select(func.max(_columns.seq))) or 0


def free_id(db: Database, event: CompetitorEvent) -> str:
    """The id that the event came with, or one made from its content, so that equal stores agree."""
    candidate = event.id or digest(name_key(event.competitor), fingerprint(event), length=10)
    while db.first(_ID_TAKEN, {"id": candidate}):
        candidate = digest(candidate, fingerprint(event), length=10)
    return candidate
