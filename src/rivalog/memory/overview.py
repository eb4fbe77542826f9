"""Totals and pages of rows, for views whose cost must not follow the size of the store."""

import datetime as dt
from collections.abc import Sequence

from sqlalchemy import ColumnElement, exists, extract, func, select, true

from rivalog.domain.briefing import Briefing
from rivalog.domain.event_log import RecordKind, corrections_in
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.queries import EventFilter
from rivalog.memory.analysis.backlog import NEWEST_FIRST
from rivalog.memory.database import Database, unindexed
from rivalog.memory.record import directory, events, log
from rivalog.memory.record.snapshots import subjects
from rivalog.memory.schema.briefings import briefed_events, briefings, votes
from rivalog.memory.schema.capabilities import capabilities, rulings
from rivalog.memory.schema.derived import event_versions
from rivalog.memory.schema.events import event_records, snapshots
from rivalog.memory.schema.forecasts import strategies
from rivalog.memory.schema.names import competitors, name_records
from rivalog.memory.schema.passages import passages
from rivalog.memory.schema.watching import readings
from rivalog.memory.watching.watchlists import topic_key

_version = event_versions.c
_TOTALS = (
    func.max(_version.id),
    func.count(competitors.c.id),
    func.max(competitors.c.id),
    func.max(name_records.c.seq),
    func.max(readings.c.seq),
    func.max(strategies.c.seq),
    func.max(briefings.c.seq),
    func.max(votes.c.seq),
    func.max(passages.c.id),
    func.max(rulings.c.seq),
    func.max(capabilities.c.id),
    func.count(capabilities.c.id),
)
_MARK = select(*(select(total).scalar_subquery() for total in _TOTALS))


class Overview:
    def __init__(self, database: Database) -> None:
        self._database = database

    def mark(self) -> tuple[object, ...]:
        """Differs after any change to the tables above, whichever process made it."""
        with self._database.reading() as connection:
            return tuple(connection.execute(_MARK).one())

    def events(self, wanted: EventFilter, skip: int, size: int) -> list[CompetitorEvent]:
        """Newest first. Only the numbers of rows are sorted and skipped, not their bodies."""
        with self._database.reading() as connection:
            rows = select(_version.id).where(events.admitted_by(connection, wanted))
            rows = rows.order_by(_version.date.desc(), _version.wording_seq.desc()).offset(skip).limit(size)
            return events.where(connection, _version.id.in_(connection.scalars(rows).all()))

    def corrected(self, competitor: str, as_of: dt.date) -> list[tuple[CompetitorEvent, set[str]]]:
        """Its events that stand corrected or dismissed, each with the fields concerned."""
        record = event_records.c
        repairs = record.kind.in_([RecordKind.CORRECTION, RecordKind.RETRACTION]) & (record.known_on <= as_of)
        with self._database.reading() as connection:
            its = unindexed(record.competitor_key.in_(directory.require(connection, competitor).keys))
            known = events.by_id(
                connection, set(connection.scalars(select(record.event_id).where(repairs, its))), as_of
            )
            histories = log.records_of(connection, known)
        fields = {id_: corrections_in([r for r in histories[id_] if r.known_on <= as_of]) for id_ in known}
        return [(known[id_], set(fields[id_])) for id_ in sorted(known) if fields[id_]]

    def monthly_counts(self, wanted: EventFilter) -> dict[tuple[str, dt.date], int]:
        """By competitor and the first day of each month."""
        keys = (_version.competitor_id, extract("year", _version.date), extract("month", _version.date))
        with self._database.reading() as connection:
            query = select(*keys, func.count()).where(events.admitted_by(connection, wanted)).group_by(*keys)
            rows = connection.execute(query).all()
            who = directory.everyone(connection, list({row[0] for row in rows}))
        return {(who[id_].name, dt.date(int(year), int(month), 1)): n for id_, year, month, n in rows}

    def briefings(
        self, as_of: dt.date, topic: str | None, skip: int, size: int
    ) -> tuple[list[Briefing], int]:
        """Newest first, and how many there are in all."""
        known = _issued_by(as_of) & (true() if topic is None else briefings.c.topic_key == topic_key(topic))
        numbers = select(briefings.c.seq).where(known).order_by(*NEWEST_FIRST).offset(skip).limit(size)
        with self._database.reading() as connection:
            shown = briefings.c.seq.in_(connection.scalars(numbers).all())
            bodies = connection.scalars(select(briefings.c.body).where(shown).order_by(*NEWEST_FIRST)).all()
            total = connection.execute(select(func.count()).where(known)).scalar_one()
        return [Briefing.model_validate_json(body) for body in bodies], total

    def last_editions(self, topic: str, first: dt.date, as_of: dt.date) -> list[Briefing]:
        """Of each day from the first, newest first."""
        query = select(briefings.c.body).where(_last_editions(topic, first, as_of)).order_by(*NEWEST_FIRST)
        with self._database.reading() as connection:
            return list(map(Briefing.model_validate_json, connection.scalars(query)))

    def set_aside(self, topic: str, first: dt.date, as_of: dt.date) -> set[str]:
        """The events that those editions judged off topic, or that their reviews took out."""
        query = select(briefed_events.c.event_id).join(briefings).where(_last_editions(topic, first, as_of))
        with self._database.reading() as connection:
            return set(connection.scalars(query.where(briefed_events.c.treatment == "off_topic")))

    def nearest_briefing(self, topic: str, day: dt.date) -> Briefing | None:
        """The last by the day, or else the first after it."""
        its = select(briefings.c.body).where(briefings.c.topic_key == topic_key(topic)).limit(1)
        with self._database.reading() as connection:
            body = connection.scalar(its.where(briefings.c.known_on <= day).order_by(*NEWEST_FIRST))
            body = body or connection.scalar(its.order_by(briefings.c.known_on, briefings.c.seq))
        return Briefing.model_validate_json(body) if body else None

    def on_record(self, day: dt.date) -> set[str]:
        """The competitors that have an event by the day."""
        its = exists().where(
            _version.competitor_id == competitors.c.id, _version.date <= day, events.known_on(day)
        )
        with self._database.reading() as connection:
            return set(connection.scalars(select(competitors.c.name).where(its)))

    def was_written(self, competitor: str, day: dt.date) -> bool:
        """Whether the store really held an event of theirs on the day, whatever it is dated."""
        with self._database.reading() as connection:
            its = event_records.c.competitor_key.in_(directory.require(connection, competitor).keys)
        return self._any(its & (event_records.c.written_at <= _end_of(day)))

    def was_issued(self, briefing_id: str, day: dt.date) -> bool:
        return self._any((briefings.c.id == briefing_id) & _issued_by(day))

    def was_read(self, snapshot_id: str, day: dt.date, among: Sequence[str] | None = None) -> bool:
        """By the day, and unless it was read only of competitors other than those."""
        known = snapshots.c.known_from.is_(None) | (snapshots.c.known_from <= day)
        if among is not None:
            with self._database.reading() as connection:
                whose = subjects(connection, [snapshot_id]).get(snapshot_id)
            if whose and whose.keys().isdisjoint(among):
                return False
        return self._any((snapshots.c.id == snapshot_id) & known)

    def _any(self, condition: ColumnElement[bool]) -> bool:
        with self._database.reading() as connection:
            return connection.scalar(select(1).where(condition).limit(1)) is not None


def _issued_by(day: dt.date) -> ColumnElement[bool]:
    """A review's edition, which has no scope, bears its briefing's day but may be made on a later one."""
    if day >= dt.date.today():
        return briefings.c.known_on <= day
    first = briefings.alias()
    same_day = (first.c.topic_key == briefings.c.topic_key) & (first.c.known_on == briefings.c.known_on)
    is_review = briefings.c.scope.is_(None) & exists().where(same_day, first.c.seq < briefings.c.seq)
    return (briefings.c.known_on <= day) & ~(is_review & (briefings.c.written_at > _end_of(day)))


def _last_editions(topic: str, first: dt.date, as_of: dt.date) -> ColumnElement[bool]:
    within = (briefings.c.topic_key == topic_key(topic)) & (briefings.c.known_on >= first) & _issued_by(as_of)
    last = select(func.max(briefings.c.seq)).where(within).group_by(briefings.c.known_on)
    return briefings.c.seq.in_(last.correlate(None))


def _end_of(day: dt.date) -> dt.datetime:
    day = min(max(day, dt.date(1971, 1, 1)), dt.date(2999, 1, 1))  # a local time beyond these may not convert
    return dt.datetime.combine(day, dt.time.max).astimezone(dt.UTC)
