"""Checks everything that is derived against the log, and every quote against its snapshot."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import bindparam, exists, insert, select

from rivalog.domain.base import digest
from rivalog.domain.event_log import RecordKind
from rivalog.memory.database import Database, batches, unindexed
from rivalog.memory.record import directory, log, passages, projection, snapshots
from rivalog.memory.record.directory import CompetitorRef
from rivalog.memory.schema import event_records, event_versions, event_words, tallies, unencoded, vectors

_version, _record = event_versions.c, event_records.c
_IS_INDEXED = select(event_words.c.rowid).where(
    event_words.c.rowid == bindparam("id"), unindexed(event_words.c.words == bindparam("text"))
)


@dataclass
class Rebuilt:
    """What differed from the log, and has been put right."""

    events: list[str] = field(default_factory=list)
    """Those whose versions or keywords did."""
    profiles: list[str] = field(default_factory=list)
    stray_keywords: int = 0
    keyword_index: bool = False
    vectors: int = 0
    """Missing ones. They wait for the encoder."""


@dataclass
class QuoteCheck:
    checked: int = 0
    misquoted: set[str] = field(default_factory=set)
    """Events whose quote is not in its snapshot, or whose snapshot has been altered."""
    unbacked: set[str] = field(default_factory=set)
    """Events that name a snapshot which this store does not hold."""


def rebuild(db: Database) -> Rebuilt:
    """It goes a batch at a time and writes only what differs, so other programs can carry on."""
    rebuilt = Rebuilt(keyword_index=db.mend_keyword_index())
    with db.writing():
        rebuilt.stray_keywords = db.delete(event_words, event_words.c.rowid.not_in(select(_version.id)))
        rebuilt.stray_keywords += passages.mend_keywords(db)
        has_none = ~exists().where(vectors.c.seq == _record.seq) & _record.seq.not_in(select(unencoded.c.seq))
        rebuilt.vectors = db.execute(
            insert(unencoded).from_select(["seq"], select(_record.seq).where(has_none))
        )
    for ids in batches(_event_ids(db)):
        with db.reading():
            differing = _differing(db, ids)
        if differing:
            with db.writing():
                projection.project(db, differing)
            rebuilt.events += differing
    names = {number: each.name for number, each in directory.everyone(db).items()}
    for number in sorted({*db.scalars(select(tallies.c.competitor_id).distinct()), *names}):
        with db.writing():
            if _recount(db, number) and number in names:
                rebuilt.profiles.append(names[number])
    return rebuilt


def check_quotes(db: Database) -> QuoteCheck:
    quotes = QuoteCheck()
    reports = log.RECORDS.where(unindexed(_record.kind == RecordKind.REPORT))
    for rows in db.pages(reports, _record.seq):
        evidence = ((row.event_id, item) for row in rows for item in log.event_from(row.body).evidence)
        cited = [(event_id, item.snapshot_id, item.quote) for event_id, item in evidence if item.snapshot_id]
        texts = snapshots.texts(db, {snapshot_id for _, snapshot_id, _ in cited})
        for event_id, snapshot_id, quote in cited:
            if (text := texts.get(snapshot_id)) is None:
                quotes.unbacked.add(event_id)
                continue
            quotes.checked += 1
            if quote not in text or digest(text, length=len(snapshot_id)) != snapshot_id:
                quotes.misquoted.add(event_id)
    return quotes


def _event_ids(db: Database) -> Iterator[str]:
    """Those in the log, and then any that only a version names."""
    for rows in db.pages(select(_record.event_id).distinct(), _record.event_id):
        yield from (row.event_id for row in rows)
    unlogged = ~exists().where(_record.event_id == _version.event_id)
    yield from db.scalars(select(_version.event_id).where(unlogged).distinct())


def _differing(db: Database, ids: list[str]) -> list[str]:
    held: dict[str, list[dict[str, Any]]] = {}
    for stored in db.rows(
        select(event_versions).where(_version.event_id.in_(ids)).order_by(_version.known_from)
    ):
        held.setdefault(stored.event_id, []).append(stored._asdict())
    differing = set()
    for event, row in projection.derive(
        db, ids, lambda name: directory.find(db, name) or CompetitorRef(0, name)
    ):
        row_held = versions.pop(0) if (versions := held.get(event.id)) else {"id": 0}
        indexed = {"id": row_held.pop("id"), "text": projection.keywords(event)}
        if row_held != row or not db.first(_IS_INDEXED, indexed):
            differing.add(event.id)
    return sorted(differing | {event_id for event_id, left_over in held.items() if left_over})


def _recount(db: Database, competitor_id: int) -> bool:
    """Make one competitor's tallies agree with its versions. Returns whether they did not."""
    counted = select(*_version["competitor_id", "status", "event_type", "known_from", "known_until"])
    missing = projection.tally(
        row._mapping for row in db.rows(counted.where(_version.competitor_id == competitor_id))
    )
    for row in db.rows(select(tallies).where(tallies.c.competitor_id == competitor_id)):
        missing[competitor_id, row.day, row.event_type] -= row.change
    projection.add_to_tallies(db, missing)
    return any(missing.values())
