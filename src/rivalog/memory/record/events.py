"""Exact reads of events and profiles, as known on a day."""

import datetime as dt
from collections.abc import Generator, Iterable
from contextlib import closing

from sqlalchemy import and_, func, select

from rivalog.domain.base import one_line
from rivalog.domain.errors import InputError, NotFoundError
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.profiles import Profile, build_profile, first_day_needed
from rivalog.domain.queries import EventFilter
from rivalog.domain.vocabulary import EventType, Status
from rivalog.memory.database import Database, Where, batches
from rivalog.memory.record import directory, log
from rivalog.memory.schema import event_versions, tallies

_version = event_versions.c


def known_on(as_of: dt.date) -> Where:
    return and_(_version.known_from <= as_of, _version.known_until > _before_the_end(as_of))


def admitted_by(db: Database, wanted: EventFilter) -> Where:
    """The filter in SQL."""
    conditions = [known_on(wanted.as_of), _version.status.in_(wanted.statuses)]
    if wanted.competitors:
        conditions.append(_version.competitor_id.in_(directory.ids_of(db, wanted.competitors)))
    if wanted.event_types:
        conditions.append(_version.event_type.in_(wanted.event_types))
    if wanted.subtype:
        conditions.append(_version.subtype == wanted.subtype)
    if wanted.direction:
        conditions.append(_version.direction == wanted.direction)
    if wanted.since:
        conditions.append(_version.date >= wanted.since)
    if wanted.until:
        conditions.append(_version.date <= wanted.until)
    return and_(*conditions)


def where(db: Database, condition: Where, limit: int | None = None) -> list[CompetitorEvent]:
    """Newest first; within a day, the one stored last."""
    query = select(_version.body).where(condition).order_by(_version.date.desc(), _version.wording_seq.desc())
    return [log.event_from(body) for body in db.scalars(query.limit(limit))]


def matching(db: Database, wanted: EventFilter, limit: int | None = None) -> list[CompetitorEvent]:
    return where(db, admitted_by(db, wanted), limit)


def stream(db: Database, wanted: EventFilter) -> Generator[CompetitorEvent, None, None]:
    """Oldest first, so that importing them keeps their order."""
    query = select(_version.body).where(admitted_by(db, wanted)).order_by(_version.date, _version.wording_seq)
    with closing(db.stream(query)) as rows:
        yield from (log.event_from(row.body) for row in rows)


def count(db: Database, wanted: EventFilter) -> int:
    return db.count(event_versions, admitted_by(db, wanted))


def by_id(db: Database, ids: Iterable[str], as_of: dt.date) -> dict[str, CompetitorEvent]:
    return {
        event.id: event
        for batch in batches(map(one_line, ids))
        for event in where(db, _version.event_id.in_(batch) & known_on(as_of))
    }


def require(db: Database, event_id: str, as_of: dt.date) -> CompetitorEvent:
    """The event of that id. One that was merged away answers as the event it joined."""
    survivor = log.survivor(db, one_line(event_id), as_of)
    if found := by_id(db, [survivor], as_of):
        return found[survivor]
    raise NotFoundError(f"No event {event_id!r} is known on {as_of}. `rivalog history` lists the ids.")


def profile(db: Database, competitor: str, as_of: dt.date, window_days: int) -> Profile:
    known = directory.find(db, competitor)
    if known is None:
        return build_profile(competitor, as_of, {}, (None, None), [], window_days)
    later = select(tallies.c.event_type, -func.sum(tallies.c.change)).group_by(tallies.c.event_type)
    later = later.where(tallies.c.competitor_id == known.id, tallies.c.day > _before_the_end(as_of))
    counts = {EventType(event_type): int(total) for event_type, total in db.rows(later)}
    its_facts = (_version.competitor_id == known.id) & (_version.status == Status.ANNOUNCED) & known_on(as_of)
    its_facts &= _version.date <= as_of
    days = select(_version.date).where(its_facts).limit(1)
    span = db.scalar(days.order_by(_version.date)), db.scalar(days.order_by(_version.date.desc()))
    recent = where(db, its_facts & (_version.date >= first_day_needed(as_of, window_days)))
    return build_profile(known.name, as_of, counts, span, recent, window_days)


def checked_limit(limit: int | None) -> int | None:
    if limit is not None and limit < 0:
        raise InputError(f"The limit must be 0 or more, not {limit}.")
    return limit and min(limit, 2**31)


def _before_the_end(day: dt.date) -> dt.date:
    """The calendar's last day is taken: it marks a version as current."""
    return min(day, dt.date.max - dt.timedelta(days=1))
