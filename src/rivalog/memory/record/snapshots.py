"""Each document as it was read: its text, its address and day, and whose it is."""

import datetime as dt
from collections.abc import Iterable

from sqlalchemy import select

from rivalog.domain.documents import Document, Finding
from rivalog.domain.names import name_key
from rivalog.memory.database import Database, Where
from rivalog.memory.record import directory
from rivalog.memory.schema import competitor_names, competitors, snapshot_subjects, snapshots, unsplit

_snapshot, _subject = snapshots.c, snapshot_subjects.c


def keep(db: Database, finding: Finding, read_for: str | None) -> None:
    """It belongs to its publisher and to those its events are about, or else to whom it was read for."""
    document = finding.document
    days = [day for day in (document.published, document.first_seen) if day]
    known_from = min(days or [event.date for event in finding.events] or [dt.date.today()])
    row = document.model_dump(include={"title", "url", "published", "first_seen"})
    row |= {"id": document.snapshot_id, "text": document.snapshot, "known_from": known_from}
    if db.upsert(snapshots, row):
        db.insert(unsplit, {"snapshot_id": document.snapshot_id})
    else:  # The first reading stands, but a store of format 1 may lack its address and day.
        unplaced = _snapshot.url.is_(None) & _snapshot.published.is_(None) & _snapshot.first_seen.is_(None)
        db.update(snapshots, unplaced, _snapshot.id == document.snapshot_id, **row)
    for name in {event.competitor for event in finding.events} or filter(None, [read_for]):
        add_subject(db, document.snapshot_id, directory.get_or_add(db, name).name)
    if document.publisher and (publisher := directory.find(db, document.publisher)):
        add_subject(db, document.snapshot_id, publisher.name)
        its = (_subject.snapshot_id == document.snapshot_id) & _subject.competitor_key.in_(publisher.keys)
        db.update(snapshot_subjects, its, is_publisher=True)


def replace(db: Database, former_id: str, edited: Document, day: dt.date) -> None:
    """The edited text holds from the day on which it was seen, and the former one until then."""
    is_new = not texts(db, [edited.snapshot_id])
    keep(db, Finding(document=edited), None)
    changes = {"known_from": day} if is_new else {"replaced_on": None}
    db.update(snapshots, _snapshot.id == edited.snapshot_id, **changes)
    db.update(snapshots, _snapshot.id == former_id, _snapshot.replaced_on.is_(None), replaced_on=day)


def add_subject(db: Database, snapshot_id: str, competitor: str) -> None:
    """`forget` erases a snapshot with its last subject."""
    db.upsert(snapshot_subjects, {"snapshot_id": snapshot_id, "competitor_key": name_key(competitor)})


def texts(db: Database, ids: Iterable[str]) -> dict[str, str]:
    return dict(db.rows_for(select(_snapshot.id, _snapshot.text), _snapshot.id, ids))


def subjects(db: Database, ids: Iterable[str]) -> dict[str, dict[str, bool]]:
    """For each snapshot, its competitors by name, and whether each published it. The publisher is first."""
    query = (
        select(_subject.snapshot_id, competitors.c.name, _subject.is_publisher)
        .join_from(snapshot_subjects, competitor_names, competitor_names.c.key == _subject.competitor_key)
        .join(competitors)
        .order_by(_subject.is_publisher.is_(None), competitors.c.id)
    )
    found: dict[str, dict[str, bool]] = {}
    for id_, name, is_publisher in db.rows_for(query, _subject.snapshot_id, ids):
        found.setdefault(id_, {}).setdefault(name, bool(is_publisher))
    return found


def admitted(db: Database, names: Iterable[str], as_of: dt.date) -> Where:
    """The snapshots known on the day that belong to any of these competitors, or to anyone."""
    stands = _snapshot.replaced_on.is_(None) | (_snapshot.replaced_on > as_of)
    known = (_snapshot.known_from <= as_of) & stands
    keys = [key for name in names for key in db.scalars(directory.require(db, name).keys)]
    theirs = _snapshot.id.in_(select(_subject.snapshot_id).where(_subject.competitor_key.in_(keys)))
    return known & theirs if keys else known


def documents(db: Database, which: Where) -> list[Document]:
    """Oldest first."""
    rows = db.rows(select(snapshots).where(which).order_by(_snapshot.known_from, _snapshot.id))
    whose = subjects(db, [row.id for row in rows])
    return [
        Document(
            title=row.title,
            text=row.text[len(row.title) :],
            url=row.url,
            published=row.published,
            first_seen=row.first_seen,
            publisher=next((name for name, wrote in whose.get(row.id, {}).items() if wrote), None),
        )
        for row in rows
    ]
