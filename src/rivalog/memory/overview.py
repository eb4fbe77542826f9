"""Totals and pages of rows, for views whose cost must not follow the size of the store."""

import datetime as dt
from collections.abc import Sequence

from pydantic import BaseModel
from sqlalchemy import exists, extract, func, select

from rivalog.domain.briefing import Briefing
from rivalog.domain.event_log import RecordKind, corrections_in
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.queries import EventFilter
from rivalog.memory.analysis.backlog import NEWEST_FIRST, OLDEST_FIRST
from rivalog.memory.analysis.briefings import Briefings
from rivalog.memory.database import Repository, Where, unindexed
from rivalog.memory.record import directory, events, log
from rivalog.memory.record.snapshots import subjects
from rivalog.memory.schema import (
    briefed_events,
    briefings,
    competitor_names,
    competitors,
    event_records,
    event_versions,
    snapshots,
)
from rivalog.memory.watching.watchlists import of_topic

_version = event_versions.c


class Watched(BaseModel):
    """Whom a briefing watched. Reading only this of it is many times faster than reading it all."""

    as_of: dt.date
    competitors: list[str] = []


class Overview(Repository):
    def events(self, wanted: EventFilter, skip: int, size: int) -> list[CompetitorEvent]:
        """Newest first. Only the numbers of rows are sorted and skipped, not their bodies."""
        with self._db.reading():
            rows = select(_version.id).where(events.admitted_by(self._db, wanted))
            rows = rows.order_by(_version.date.desc(), _version.wording_seq.desc()).offset(skip).limit(size)
            return events.where(self._db, _version.id.in_(self._db.scalars(rows)))

    def staged(self, wanted: EventFilter) -> list[CompetitorEvent]:
        """The events that have a release stage. Having no column, it is looked for in their JSON."""
        with self._db.reading():
            return events.where(
                self._db, events.admitted_by(self._db, wanted) & _version.body.like('%"stage"%')
            )

    def corrected(
        self, names: Sequence[str], as_of: dt.date
    ) -> dict[str, list[tuple[CompetitorEvent, set[str]]]]:
        """By competitor, the events that stand corrected or dismissed, each with the fields concerned."""
        db, record = self._db, event_records.c
        repairs = record.kind.in_([RecordKind.CORRECTION, RecordKind.RETRACTION]) & (record.known_on <= as_of)
        theirs = unindexed((record.competitor_key == competitor_names.c.key) & competitors.c.name.in_(names))
        query = select(record.event_id, competitors.c.name).select_from(competitors.join(competitor_names))
        with db.reading():
            repaired = sorted(db.rows(query.where(repairs, theirs).distinct()))
            known = events.by_id(db, {id_ for id_, _ in repaired}, as_of)
            histories = log.records_of(db, known)
        fields = {id_: corrections_in([r for r in histories[id_] if r.known_on <= as_of]) for id_ in known}
        found: dict[str, list[tuple[CompetitorEvent, set[str]]]] = {name: [] for name in names}
        for id_, name in repaired:
            if fields.get(id_):
                found[name].append((known[id_], set(fields[id_])))
        return found

    def monthly_counts(self, wanted: EventFilter) -> dict[tuple[str, dt.date], int]:
        """By competitor and the first day of each month."""
        keys = (competitors.c.name, extract("year", _version.date), extract("month", _version.date))
        query = select(*keys, func.count()).where(_version.competitor_id == competitors.c.id).group_by(*keys)
        rows = self._db.rows(query.where(events.admitted_by(self._db, wanted)))
        return {(name, dt.date(int(year), int(month), 1)): count for name, year, month, count in rows}

    def briefings(
        self, as_of: dt.date, topic: str | None, skip: int, size: int
    ) -> tuple[list[Briefing], int]:
        """Newest first, and how many there are in all."""
        known = _issued_by(as_of) & of_topic(briefings, topic)
        numbers = select(briefings.c.seq).where(known).order_by(*NEWEST_FIRST).offset(skip).limit(size)
        with self._db.reading():
            shown = Briefings(self._db).where(briefings.c.seq.in_(self._db.scalars(numbers)))
            return shown, self._db.count(briefings, known)

    def last_editions(self, topic: str, first: dt.date, as_of: dt.date) -> list[Briefing]:
        """Of each day from the first, newest first."""
        return Briefings(self._db).where(_last_editions(topic, first, as_of))

    def set_aside(self, topic: str, first: dt.date, as_of: dt.date) -> set[str]:
        """The events that those editions judged off topic, or that their reviews took out."""
        query = select(briefed_events.c.event_id).join(briefings).where(_last_editions(topic, first, as_of))
        return set(self._db.scalars(query.where(briefed_events.c.treatment == "off_topic")))

    def nearest_briefing(self, topic: str, day: dt.date) -> Watched | None:
        """The last by the day, or else the first after it."""
        one = select(briefings.c.body).where(of_topic(briefings, topic)).limit(1)
        last, first = (
            one.where(briefings.c.known_on <= day).order_by(*NEWEST_FIRST),
            one.order_by(*OLDEST_FIRST),
        )
        return next(iter(self._db.models(Watched, last) or self._db.models(Watched, first)), None)

    def on_record(self, day: dt.date) -> set[str]:
        """The competitors that have an event by the day."""
        its = exists().where(
            _version.competitor_id == competitors.c.id, _version.date <= day, events.known_on(day)
        )
        return set(self._db.scalars(select(competitors.c.name).where(its)))

    def was_written(self, competitor: str, day: dt.date) -> bool:
        """Whether the store really held an event of theirs on the day, whatever it is dated."""
        its = event_records.c.competitor_key.in_(directory.require(self._db, competitor).keys)
        return self._db.exists(its, event_records.c.written_at <= _end_of(day))

    def was_issued(self, briefing_id: str, day: dt.date) -> bool:
        return self._db.exists(briefings.c.id == briefing_id, _issued_by(day))

    def was_read(self, snapshot_id: str, day: dt.date, among: Sequence[str] | None = None) -> bool:
        """By the day, and unless it was read only of competitors other than those."""
        whose = subjects(self._db, [snapshot_id]).get(snapshot_id)
        if among is not None and whose and whose.keys().isdisjoint(among):
            return False
        known = snapshots.c.known_from.is_(None) | (snapshots.c.known_from <= day)
        return self._db.exists(snapshots.c.id == snapshot_id, known)


def _issued_by(day: dt.date) -> Where:
    """A review's edition, which has no scope, bears its briefing's day but may be made on a later one."""
    if day >= dt.date.today():
        return briefings.c.known_on <= day
    first = briefings.alias()
    same_day = (first.c.topic_key == briefings.c.topic_key) & (first.c.known_on == briefings.c.known_on)
    is_review = briefings.c.scope.is_(None) & exists().where(same_day, first.c.seq < briefings.c.seq)
    return (briefings.c.known_on <= day) & ~(is_review & (briefings.c.written_at > _end_of(day)))


def _last_editions(topic: str, first: dt.date, as_of: dt.date) -> Where:
    within = of_topic(briefings, topic) & (briefings.c.known_on >= first) & _issued_by(as_of)
    last = select(func.max(briefings.c.seq)).where(within).group_by(briefings.c.known_on)
    return briefings.c.seq.in_(last.correlate(None))


def _end_of(day: dt.date) -> dt.datetime:
    day = min(max(day, dt.date(1971, 1, 1)), dt.date(2999, 1, 1))  # a local time beyond these may not convert
    return dt.datetime.combine(day, dt.time.max).astimezone(dt.UTC)
