"""Takes reports in: each joins the event that it repeats, or starts a new one."""

import datetime as dt
from collections.abc import Container, Iterable
from functools import cache, partial

from sqlalchemy import bindparam, or_, select

from rivalog.domain.base import days_before
from rivalog.domain.errors import InputError
from rivalog.domain.event_log import Record, RecordKind, fingerprint, report_key, reports_of
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.vocabulary import Status
from rivalog.language.dedupe import EventReport, as_deal_progress, reach, same_event
from rivalog.language.encoder import Encoder, Vectors
from rivalog.memory.database import Database, unindexed
from rivalog.memory.record import directory, log, projection
from rivalog.memory.record.directory import CompetitorRef
from rivalog.memory.schema import competitor_names, event_records
from rivalog.memory.schema import vectors as stored_vectors
from rivalog.memory.search import vectors

_ANY_TYPE_DAYS = 7
_REMEMBERED_REPORTS = 20_000
_ACCOUNTS = (RecordKind.REPORT, RecordKind.CORRECTION, RecordKind.UNMERGE)

_record = event_records.c
_its_keys = select(competitor_names.c.key).where(competitor_names.c.competitor_id == bindparam("competitor"))
_its_accounts = select(_record.seq).where(
    _record.competitor_key.in_(_its_keys),
    unindexed(or_(*(_record.kind == kind for kind in _ACCOUNTS))),
)
_NEARBY = _its_accounts.where(
    _record.date.between(bindparam("first"), bindparam("last")),
    or_(_record.event_type == bindparam("type"), _record.date.between(bindparam("soon"), bindparam("late"))),
).add_columns(_record.fingerprint)
# Bounded, so that a post of a thousand items costs no more for each than a short one.
_NEARBY = _NEARBY.order_by((_record.fingerprint == bindparam("mark")).desc(), _record.seq.desc()).limit(400)
_WITH_VECTORS = log.RECORDS.add_columns(stored_vectors.c.vector).outerjoin(stored_vectors)


def store(
    db: Database, encoder: Encoder, events: Iterable[CompetitorEvent], merge: bool
) -> list[CompetitorEvent]:
    """The events as kept, in the order given. Each batch is encoded first, so the lock is held briefly."""
    ids: list[str] = []
    kept: dict[str, CompetitorEvent] = {}
    intake = Intake(db, merge)
    for batch in vectors.encode_ahead(encoder, events, _checked):
        with db.writing():
            batch_ids = intake.take(batch)
            kept |= projection.project(db, batch_ids)
        ids += batch_ids
    return [kept[event_id] for event_id in ids]


def _checked(event: CompetitorEvent) -> CompetitorEvent:
    if not isinstance(event, CompetitorEvent):
        raise InputError(f"Only a CompetitorEvent can be stored, not a {type(event).__name__}.")
    return event


def duplicate_of(
    db: Database, known: CompetitorRef, event: CompetitorEvent, apart_from: Container[str]
) -> str | None:
    """The id of another stored event that is the same move as this stored one."""
    intake = Intake(db, merge=True)
    nearby, _ = intake.nearby(known, event)
    own = next((report.vector for report in nearby.values() if report.event.id == event.id), None)
    others, repeats = intake.nearby(known, event, apart_from)
    match = others[repeats[0]] if repeats else same_event(EventReport(event, own), list(others.values()))
    return log.survivor(db, match.event.id) if match else None


class Intake:
    def __init__(self, db: Database, merge: bool) -> None:
        self._db, self._merge = db, merge
        self._reports: dict[int, tuple[str, EventReport]] = {}  # by seq; a record never changes

    def take(self, batch: Iterable[tuple[CompetitorEvent, Vectors | None]]) -> list[str]:
        """The id of each report's event."""
        if len(self._reports) > _REMEMBERED_REPORTS:
            self._reports.clear()
        ids, competitor = [], cache(partial(directory.get_or_add, self._db))
        new_vectors: dict[int, Vectors | None] = {}
        for event, vector in batch:
            event_id, seqs = self._take_one(competitor(event.competitor), EventReport(event, vector))
            ids.append(event_id)
            new_vectors |= dict.fromkeys(seqs, vector)
        vectors.save(self._db, new_vectors)
        return ids

    def _take_one(self, known: CompetitorRef, new: EventReport) -> tuple[str, list[int]]:
        """The id of its event, and the records that it added."""
        nearby, repeats = self.nearby(known, new.event)
        if self._merge and not repeats and (progress := as_deal_progress(new, nearby.values())):
            return self._take_one(known, progress)
        same = self._event_of(new, known, nearby, repeats)
        event_id = log.survivor(self._db, same) if same else log.free_id(self._db, new.event)
        event = new.event.model_copy(update={"id": event_id, "competitor": known.name})
        seqs = []
        for known_on, report in reports_of(event):
            if (key := report_key(report)) not in nearby:
                record = log.append(self._db, Record(event_id, RecordKind.REPORT, known_on, report))
                nearby[key] = EventReport(report, new.vector)
                self._reports[record.seq] = key, nearby[key]
                seqs.append(record.seq)
        return event_id, seqs

    def _event_of(
        self,
        new: EventReport,
        known: directory.CompetitorRef,
        nearby: dict[str, EventReport],
        repeats: list[str],
    ) -> str | None:
        if repeats:
            own = (report_key(report) for _, report in reports_of(new.event))
            return nearby[next((key for key in own if key in nearby), repeats[0])].event.id
        # A retraction takes back the very event it names, never one that looks like it.
        if not self._merge or not nearby or new.event.status is Status.RETRACTED:
            return None
        if new.event.competitor != known.name:
            new = EventReport(new.event.model_copy(update={"competitor": known.name}), new.vector)
        match = same_event(new, list(nearby.values()))
        return match.event.id if match else None

    def nearby(
        self, known: CompetitorRef, event: CompetitorEvent, apart_from: Container[str] = ()
    ) -> tuple[dict[str, EventReport], list[str]]:
        """Earlier reports within reach by their keys, and the keys of the exact repeats among them."""
        first, last = _around(event.date, max(reach(event), _ANY_TYPE_DAYS) if self._merge else 0)
        soon, late = _around(event.date, _ANY_TYPE_DAYS)
        bounds = {"first": first, "last": last, "soon": soon, "late": late}
        mark = fingerprint(event)
        wanted = {"competitor": known.id, "type": event.event_type, "mark": mark}
        rows = self._db.rows(_NEARBY, wanted | bounds)
        unread = (seq for seq, _ in rows if seq not in self._reports)
        for row in self._db.rows_for(_WITH_VECTORS, _record.seq, unread):
            earlier = log.event_from(row.body)
            self._reports[row.seq] = report_key(earlier), EventReport(earlier, vectors.unpack(row.vector))
        rows = sorted(row for row in rows if self._reports[row[0]][1].event.id not in apart_from)
        # A merge or a split copies a report to another event, so the last copy tells where it belongs.
        nearby = dict(self._reports[seq] for seq, _ in rows)
        return nearby, [self._reports[seq][0] for seq, other in rows if other == mark]


def _around(day: dt.date, days: int) -> tuple[dt.date, dt.date]:
    return days_before(day, days), day + dt.timedelta(days=min(days, (dt.date.max - day).days))
