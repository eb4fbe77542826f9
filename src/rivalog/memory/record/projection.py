"""Keeps versions, tallies and the keyword index in step with the log."""

import datetime as dt
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select

from rivalog.domain.event_log import versions
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.vocabulary import Status
from rivalog.language.search.texts import keyword_text
from rivalog.memory.database import upsert
from rivalog.memory.record import directory, log
from rivalog.memory.schema.derived import event_versions, event_words, tallies
from rivalog.memory.search.index import plain_words

Tally = Counter[tuple[int, dt.date, str]]

_version = event_versions.c
_REMOVE = (
    delete(event_versions)
    .where(_version.event_id.in_(bindparam("ids", expanding=True)))
    .returning(*(column for column in _version if column.name != "body"))
)
_REMOVE_WORDS = delete(event_words).where(event_words.c.rowid == bindparam("id"))
_ADD = insert(event_versions).returning(_version.id, _version.event_id, _version.known_from)
_ADD_WORDS = insert(event_words)
_tallied = upsert(tallies)
_TALLY = _tallied.on_conflict_do_update(
    index_elements=tallies.primary_key.columns, set_={"change": tallies.c.change + _tallied.excluded.change}
)


class Derived(NamedTuple):
    """One version of an event, and what the indexes hold for it."""

    event: CompetitorEvent
    row: dict[str, Any]
    words: str


def project(connection: Connection, event_ids: Iterable[str]) -> dict[str, CompetitorEvent]:
    """Derive these events afresh from their records. Returns the latest version of each."""
    latest: dict[str, CompetitorEvent] = {}
    for ids in log.batches(dict.fromkeys(event_ids)):
        removed = _remove(connection, ids)
        added = list(derive(connection, ids, directory.enrol))
        _add(connection, added)
        change = _tally(each.row for each in added)
        change.subtract(_tally(removed))
        add_to_tallies(connection, change)
        latest |= {each.event.id: each.event for each in added}
    return latest


def derive(
    connection: Connection, ids: list[str], look_up: Callable[[Connection, str], directory.Known]
) -> Iterator[Derived]:
    """Each event's versions, oldest first."""
    who: dict[str, directory.Known] = {}
    for event_id, records in log.records_of(connection, ids).items():
        for version in versions(records):
            event = version.event
            if event.competitor not in who:
                who[event.competitor] = look_up(connection, event.competitor)
            known = who[event.competitor]
            if (event.id, event.competitor) != (event_id, known.name):
                event = event.model_copy(update={"id": event_id, "competitor": known.name})
            row = {
                "event_id": event_id,
                "known_from": version.known_from,
                "known_until": version.known_until,
                "competitor_id": known.id,
                "event_type": event.event_type,
                "date": event.date,
                "status": event.status,
                "subtype": event.subtype,
                "direction": event.direction,
                "wording_seq": version.wording_seq,
                "body": event.model_dump_json(exclude_none=True),
            }
            yield Derived(event, row, plain_words(keyword_text(event)))


def add_to_tallies(connection: Connection, change: Tally) -> None:
    rows = [
        {"competitor_id": competitor_id, "day": day, "event_type": event_type, "change": amount}
        for (competitor_id, day, event_type), amount in change.items()
        if amount
    ]
    if rows:
        connection.execute(_TALLY, rows)


def event_ids_of(connection: Connection, competitor: directory.Known) -> Sequence[str]:
    query = select(_version.event_id).where(_version.competitor_id == competitor.id).distinct()
    return connection.scalars(query).all()


def _remove(connection: Connection, ids: list[str]) -> Sequence[Any]:
    rows = connection.execute(_REMOVE, {"ids": ids}).mappings().all()
    if rows:
        connection.execute(_REMOVE_WORDS, [{"id": row["id"]} for row in rows])
    return rows


def _add(connection: Connection, derived: Sequence[Derived]) -> None:
    if derived:
        words = {(each.event.id, each.row["known_from"]): each.words for each in derived}
        added = connection.execute(_ADD, [each.row for each in derived]).all()
        indexed = [{"rowid": row.id, "words": words[row.event_id, row.known_from]} for row in added]
        connection.execute(_ADD_WORDS, indexed)


def _tally(rows: Iterable[Any]) -> Tally:
    tally: Tally = Counter()
    for row in rows:
        if row["status"] == Status.ANNOUNCED:
            tally[row["competitor_id"], row["known_from"], row["event_type"]] += 1
            tally[row["competitor_id"], row["known_until"], row["event_type"]] -= 1
    return tally
