"""What a topic's readers have and have not been told, at a cost that follows the news.

A briefing notes each competitor of whom it left nothing untold. The next one then looks only at the events
that have a record since. A competitor without such a note has its whole history looked through.
"""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import exists, func, or_, select, union_all

from rivalog.domain.event_log import NetChange, RecordKind, net_change
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.patterns import Pattern
from rivalog.domain.predictions import Prediction
from rivalog.domain.queries import EventFilter
from rivalog.domain.strategy import Strategy
from rivalog.domain.vocabulary import Status
from rivalog.memory.database import Database, Where, batches, unindexed
from rivalog.memory.record import directory, events, log
from rivalog.memory.schema import (
    briefed_competitors,
    briefed_events,
    briefed_judgements,
    briefings,
    event_records,
    event_versions,
)
from rivalog.memory.watching.watchlists import of_topic

_version, _record, _briefed = event_versions.c, event_records.c, briefed_events.c
_REPAIRS = [kind for kind in RecordKind if kind is not RecordKind.REPORT]
_WAS_SHOWN = briefed_events.c.treatment == "shown"
NEWEST_FIRST = (briefings.c.known_on.desc(), briefings.c.seq.desc())
OLDEST_FIRST = (briefings.c.known_on, briefings.c.seq)

Mark = tuple[dt.date, int]
"""A briefing's day, and the newest record that it could have known."""


@dataclass(frozen=True)
class Backlog:
    """What a topic's briefings before one day have told their readers, and what they have not."""

    previous_day: dt.date | None
    untold: list[CompetitorEvent]
    confirmed_ids: set[str]
    """Those of the untold that were told as rumours."""
    off_topic_ids: set[str]
    changes: list[NetChange]
    """To events that readers had been shown, since the last briefing."""
    patterns: list[Pattern]
    strategies: dict[str, Strategy]
    predictions: dict[str, Prediction]
    record_mark: int


def told_by(topic: str, as_of: dt.date) -> Where:
    """The topic's briefings, less those that no subscriber got and whose news is to be told again."""
    stands = briefings.c.retold_on.is_(None) | (briefings.c.retold_on > as_of)
    return of_topic(briefings, topic) & stands & (briefings.c.known_on <= as_of)


def of(db: Database, topic: str, names: Sequence[str], as_of: dt.date) -> Backlog:
    """Briefings of the same day do not count, since a new edition stands in for them."""
    ours = told_by(topic, as_of)
    earlier = ours & (briefings.c.known_on < as_of)
    first_edition = select(func.min(briefings.c.seq)).where(ours, briefings.c.known_on == as_of)
    # An earlier day that was run afterwards must not take this day's news out of its next edition.
    if first := db.scalar(first_edition):
        earlier &= briefings.c.seq < first
    last = select(briefings.c.known_on, briefings.c.record_mark).where(earlier).order_by(*NEWEST_FIRST)
    previous = db.first(last.limit(1))
    news = _untold(db, earlier, names, as_of)
    told: dict[str, dict[str, str]] = {"pattern": {}, "strategy": {}, "prediction": {}}
    for row in db.rows(select(briefed_judgements).join(briefings).where(earlier).order_by(*OLDEST_FIRST)):
        told[row.kind][row.key] = row.body  # The last telling of each.
    shown = select(_briefed.event_id).join(briefings).where(unindexed(earlier & _WAS_SHOWN))
    set_aside = select(briefed_events.c.event_id).join(briefings)
    retold = of_topic(briefings, topic) & (briefings.c.retold_on <= as_of)
    set_aside = set_aside.where(earlier | retold, briefed_events.c.treatment == "off_topic")
    strategies = map(Strategy.model_validate_json, told["strategy"].values())
    return Backlog(
        previous_day=previous and previous.known_on,
        untold=news,
        confirmed_ids={row[0] for row in db.rows_for(shown, _briefed.event_id, (e.id for e in news))},
        off_topic_ids=set(db.scalars(set_aside)),
        changes=list(_changes(db, ours, previous, as_of)),
        patterns=list(map(Pattern.model_validate_json, told["pattern"].values())),
        strategies={
            known.name: strategy
            for strategy in strategies
            if (known := directory.find(db, strategy.competitor))
        },
        predictions={key: Prediction.model_validate_json(body) for key, body in told["prediction"].items()},
        record_mark=log.newest_seq(db),
    )


def note_caught_up(
    db: Database, briefing_seq: int, read: Where, names: Sequence[str], as_of: dt.date
) -> None:
    behind = {event.competitor for event in _untold(db, read, names, as_of)}
    caught_up = {k.id for name in names if (k := directory.find(db, name)) and k.name not in behind}
    db.insert(
        briefed_competitors, [{"briefing_seq": briefing_seq, "competitor_id": id_} for id_ in caught_up]
    )


def _untold(db: Database, read: Where, names: Sequence[str], as_of: dt.date) -> list[CompetitorEvent]:
    """What the briefings that `read` picks have not told of these competitors, newest first."""
    # A rumour that has been told is news once more when it is confirmed.
    as_it_stands = or_(_briefed.status != Status.RUMOURED, _version.status == Status.RUMOURED)
    told = select(_briefed.event_id).join(briefings).where(unindexed(read))
    is_new = ~exists(told.where(_briefed.event_id == _version.event_id, as_it_stands))
    found: list[CompetitorEvent] = []
    for mark, some in _by_mark(db, read, names).items():
        wanted = events.admitted_by(db, EventFilter(as_of=as_of, competitors=tuple(some)))
        if mark is None:
            found += events.where(db, wanted & is_new)
            continue
        for ids in batches(_changed_since(db, mark, as_of)):
            found += events.where(db, _version.event_id.in_(ids) & unindexed(wanted) & is_new)
    by_id = {event.id: event for event in sorted(found, key=lambda event: event.date, reverse=True)}
    merged = told.add_columns(_briefed.status).join(event_records, _record.event_id == _briefed.event_id)
    merged = merged.where(_record.kind == RecordKind.MERGE, _record.known_on <= as_of)
    for merged_away, status in db.rows(merged) if by_id else ():
        event = by_id.get(log.survivor(db, merged_away, as_of))
        if event and (status != Status.RUMOURED or event.status is Status.RUMOURED):
            del by_id[event.id]
    return list(by_id.values())


def _by_mark(db: Database, read: Where, names: Sequence[str]) -> dict[Mark | None, list[str]]:
    marks = select(briefings.c.known_on, briefings.c.record_mark).join(briefed_competitors).where(read)
    newest = marks.order_by(*NEWEST_FIRST).limit(1)
    groups: dict[Mark | None, list[str]] = {}
    for name in names:
        if known := directory.find(db, name):
            row = db.first(newest.where(briefed_competitors.c.competitor_id == known.id))
            groups.setdefault(None if row is None else (row[0], row[1]), []).append(name)
    return groups


def _changed_since(db: Database, mark: Mark, as_of: dt.date) -> list[str]:
    day, seq = mark
    written = select(_record.event_id).where(_record.seq > seq)
    came_into_view = select(_record.event_id).where(
        _record.kind.in_(list(RecordKind)), _record.known_on > day, _record.known_on <= as_of
    )
    return sorted(set(db.scalars(union_all(written, came_into_view))))


def _changes(db: Database, so_far: Where, previous: Any, as_of: dt.date) -> Iterator[NetChange]:
    record = event_records.c
    unaware = or_(briefings.c.record_mark < record.seq, briefings.c.known_on < record.known_on)
    shown = select(briefings.c.seq).join(briefed_events)
    shown = shown.where(unindexed(so_far & _WAS_SHOWN), unaware, briefed_events.c.event_id == record.event_id)
    query = select(record.event_id).where(record.kind.in_(_REPAIRS), record.known_on <= as_of, exists(shown))
    if previous:
        query = query.where(or_(record.seq > previous.record_mark, record.known_on > previous.known_on))
    repaired = dict.fromkeys(db.scalars(query.order_by(record.seq)))
    showings = select(briefings.c.known_on, briefings.c.record_mark).join(briefed_events)
    showings = showings.where(unindexed(so_far & _WAS_SHOWN)).order_by(*OLDEST_FIRST)
    for event_id in repaired:
        first = db.first(showings.where(_briefed.event_id == event_id).limit(1))
        day, mark = previous if previous and first.known_on < as_of else first
        records = log.history(db, event_id, as_of)
        told = [each for each in records if each.known_on <= day and each.seq <= mark]
        if change := net_change(told, events.require(db, event_id, as_of), records):
            yield change
