"""Keeps versions, tallies and the keyword index in step with the log."""

import datetime as dt
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import Any

from sqlalchemy import bindparam, delete, insert, literal_column, select

from rivalog.domain.event_log import versions
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.vocabulary import Status
from rivalog.language.search.texts import keyword_text
from rivalog.memory.database import Database, batches
from rivalog.memory.record import directory, log
from rivalog.memory.record.directory import CompetitorRef
from rivalog.memory.record.passages import plain_words
from rivalog.memory.schema import event_versions, event_words, tallies

Tally = Counter[tuple[int, dt.date, str]]

_version = event_versions.c
_REMOVE = (
    delete(event_versions)
    .where(_version.event_id.in_(bindparam("ids", expanding=True)))
    .returning(*(column for column in _version if column.name != "body"))
)
_REMOVE_WORDS = delete(event_words).where(event_words.c.rowid == bindparam("id"))
_ADD = insert(event_versions).returning(_version.id, _version.event_id, _version.known_from)


def project(db: Database, event_ids: Iterable[str]) -> dict[str, CompetitorEvent]:
    """Derive these events afresh from their records. Returns the latest version of each."""
    latest: dict[str, CompetitorEvent] = {}
    for ids in batches(dict.fromkeys(event_ids)):
        removed = [row._mapping for row in db.rows(_REMOVE, {"ids": ids})]
        db.execute(_REMOVE_WORDS, [{"id": row["id"]} for row in removed])
        derived = list(derive(db, ids, partial(directory.get_or_add, db)))
        rows = [row for _, row in derived]
        events = {(event.id, row["known_from"]): event for event, row in derived}
        added = db.rows(_ADD, rows) if rows else ()
        index_keywords(db, {id_: events[event_id, known_from] for id_, event_id, known_from in added})
        change = tally(rows)
        change.subtract(tally(removed))
        add_to_tallies(db, change)
        latest |= {event.id: event for event, _ in derived}
    return latest


def derive(
    db: Database, ids: list[str], look_up: Callable[[str], CompetitorRef]
) -> Iterator[tuple[CompetitorEvent, dict[str, Any]]]:
    """Each event's versions, oldest first, with their rows."""
    look_up = cache(look_up)
    for event_id, records in log.records_of(db, ids).items():
        for version in versions(records):
            event, known = version.event, look_up(version.event.competitor)
            if (event.id, event.competitor) != (event_id, known.name):
                event = event.model_copy(update={"id": event_id, "competitor": known.name})
            row = {
                name: getattr(event, name)
                for name in ("event_type", "date", "status", "subtype", "direction")
            }
            row |= {name: getattr(version, name) for name in ("known_from", "known_until", "wording_seq")}
            body = event.model_dump_json(exclude_none=True)
            yield event, row | {"event_id": event_id, "competitor_id": known.id, "body": body}


def keywords(event: CompetitorEvent) -> str:
    return plain_words(keyword_text(event))


def index_keywords(db: Database, by_version: dict[int, CompetitorEvent]) -> None:
    db.insert(event_words, [{"rowid": id_, "words": keywords(event)} for id_, event in by_version.items()])


def tally(rows: Iterable[Any]) -> Tally:
    """What these rows of `event_versions` add to `tallies`."""
    found: Tally = Counter()
    for row in rows:
        if row["status"] == Status.ANNOUNCED:
            found[row["competitor_id"], row["known_from"], row["event_type"]] += 1
            found[row["competitor_id"], row["known_until"], row["event_type"]] -= 1
    return found


def add_to_tallies(db: Database, change: Tally) -> None:
    rows = [
        {"competitor_id": competitor_id, "day": day, "event_type": event_type, "change": amount}
        for (competitor_id, day, event_type), amount in change.items()
        if amount
    ]
    db.upsert(tallies, rows, change=tallies.c.change + literal_column("excluded.change"))


def event_ids_of(db: Database, competitor: CompetitorRef) -> list[str]:
    return db.scalars(select(_version.event_id).where(_version.competitor_id == competitor.id).distinct())
