"""What a topic's readers have and have not been told, at a cost that follows the news.

A briefing notes each competitor of whom it left nothing untold. The next one then looks only at the events
that have a record since. A competitor without such a note has its whole history looked through.
"""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, exists, func, insert, or_, select, union_all, update

from rivalog.domain.event_log import NetChange, RecordKind, net_change
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.patterns import Pattern
from rivalog.domain.predictions import Prediction
from rivalog.domain.queries import EventFilter
from rivalog.domain.strategy import Strategy
from rivalog.domain.vocabulary import Status
from rivalog.memory.database import unindexed
from rivalog.memory.record import directory, events, log
from rivalog.memory.schema.briefings import briefed_competitors, briefed_events, briefed_judgements, briefings
from rivalog.memory.schema.derived import event_versions
from rivalog.memory.schema.events import event_records
from rivalog.memory.watching.watchlists import topic_key

_version, _record, _briefed = event_versions.c, event_records.c, briefed_events.c
_REPAIRS = [kind for kind in RecordKind if kind is not RecordKind.REPORT]
_WAS_SHOWN = briefed_events.c.treatment == "shown"
NEWEST_FIRST = (briefings.c.known_on.desc(), briefings.c.seq.desc())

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


def told_by(topic: str, as_of: dt.date) -> ColumnElement[bool]:
    """The topic's briefings, less those that no subscriber got and whose news is to be told again."""
    stands = briefings.c.retold_on.is_(None) | (briefings.c.retold_on > as_of)
    return (briefings.c.topic_key == topic_key(topic)) & stands & (briefings.c.known_on <= as_of)


def retell(connection: Connection, topic: str, day: dt.date) -> None:
    ours = briefings.c.topic_key == topic_key(topic)
    unsent = ours & briefings.c.unsent & briefings.c.retold_on.is_(None) & (briefings.c.known_on < day)
    if first := connection.scalar(select(func.min(briefings.c.seq)).where(unsent)):
        connection.execute(update(briefings).where(unsent).values(retold_on=day))
        since = select(briefings.c.seq).where(ours, briefings.c.seq >= first)
        connection.execute(delete(briefed_competitors).where(briefed_competitors.c.briefing_seq.in_(since)))


def of(connection: Connection, topic: str, names: Sequence[str], as_of: dt.date) -> Backlog:
    """Briefings of the same day do not count, since a new edition stands in for them."""
    ours = told_by(topic, as_of)
    earlier = ours & (briefings.c.known_on < as_of)
    first_edition = select(func.min(briefings.c.seq)).where(ours, briefings.c.known_on == as_of)
    # An earlier day that was run afterwards must not take this day's news out of its next edition.
    if first := connection.scalar(first_edition):
        earlier &= briefings.c.seq < first
    last = select(briefings.c.known_on, briefings.c.record_mark).where(earlier).order_by(*NEWEST_FIRST)
    previous = connection.execute(last.limit(1)).first()
    news = _untold(connection, earlier, names, as_of)
    told = _judgements(connection, earlier)
    set_aside = select(briefed_events.c.event_id).join(briefings)
    retold = (briefings.c.topic_key == topic_key(topic)) & (briefings.c.retold_on <= as_of)
    set_aside = set_aside.where(earlier | retold, briefed_events.c.treatment == "off_topic")
    strategies = map(Strategy.model_validate_json, told["strategy"].values())
    return Backlog(
        previous_day=previous and previous.known_on,
        untold=news,
        confirmed_ids=_shown_before(connection, earlier, news),
        off_topic_ids=set(connection.scalars(set_aside)),
        changes=list(_changes(connection, ours, previous, as_of)),
        patterns=list(map(Pattern.model_validate_json, told["pattern"].values())),
        strategies={
            known.name: strategy
            for strategy in strategies
            if (known := directory.find(connection, strategy.competitor))
        },
        predictions={key: Prediction.model_validate_json(body) for key, body in told["prediction"].items()},
        record_mark=log.newest_seq(connection),
    )


def note_caught_up(
    connection: Connection, briefing_seq: int, read: ColumnElement[bool], names: Sequence[str], as_of: dt.date
) -> None:
    behind = {event.competitor for event in _untold(connection, read, names, as_of)}
    for known in {directory.find(connection, name) for name in names}:
        if known and known.name not in behind:
            row = {"briefing_seq": briefing_seq, "competitor_id": known.id}
            connection.execute(insert(briefed_competitors), row)


def look_again_at(connection: Connection, competitor: directory.Known) -> None:
    """For when it has gained events without a new record of them."""
    connection.execute(
        delete(briefed_competitors).where(briefed_competitors.c.competitor_id == competitor.id)
    )


def _untold(
    connection: Connection, read: ColumnElement[bool], names: Sequence[str], as_of: dt.date
) -> list[CompetitorEvent]:
    """What the briefings that `read` picks have not told of these competitors, newest first."""
    # A rumour that has been told is news once more when it is confirmed.
    as_it_stands = or_(_briefed.status != Status.RUMOURED, _version.status == Status.RUMOURED)
    told = select(_briefed.event_id).join(briefings).where(unindexed(read))
    is_new = ~exists(told.where(_briefed.event_id == _version.event_id, as_it_stands))
    found: list[CompetitorEvent] = []
    for mark, some in _by_mark(connection, read, names).items():
        wanted = events.admitted_by(connection, EventFilter(as_of=as_of, competitors=tuple(some)))
        if mark is None:
            found += events.where(connection, wanted & is_new)
            continue
        for ids in log.batches(_changed_since(connection, mark, as_of)):
            found += events.where(connection, _version.event_id.in_(ids) & unindexed(wanted) & is_new)
    by_id = {event.id: event for event in sorted(found, key=lambda event: event.date, reverse=True)}
    merged = told.add_columns(_briefed.status).join(event_records, _record.event_id == _briefed.event_id)
    merged = merged.where(_record.kind == RecordKind.MERGE, _record.known_on <= as_of)
    for merged_away, status in connection.execute(merged).all() if by_id else ():
        event = by_id.get(log.survivor(connection, merged_away, as_of))
        if event and (status != Status.RUMOURED or event.status is Status.RUMOURED):
            del by_id[event.id]
    return list(by_id.values())


def _by_mark(
    connection: Connection, read: ColumnElement[bool], names: Sequence[str]
) -> dict[Mark | None, list[str]]:
    marks = select(briefings.c.known_on, briefings.c.record_mark).join(briefed_competitors).where(read)
    newest = marks.order_by(*NEWEST_FIRST).limit(1)
    groups: dict[Mark | None, list[str]] = {}
    for name in names:
        if known := directory.find(connection, name):
            row = connection.execute(newest.where(briefed_competitors.c.competitor_id == known.id)).first()
            groups.setdefault(None if row is None else (row[0], row[1]), []).append(name)
    return groups


def _changed_since(connection: Connection, mark: Mark, as_of: dt.date) -> list[str]:
    day, seq = mark
    written = select(_record.event_id).where(_record.seq > seq)
    came_into_view = select(_record.event_id).where(
        _record.kind.in_(list(RecordKind)), _record.known_on > day, _record.known_on <= as_of
    )
    return sorted(set(connection.scalars(union_all(written, came_into_view))))


def _shown_before(
    connection: Connection, earlier: ColumnElement[bool], untold: Sequence[CompetitorEvent]
) -> set[str]:
    shown = select(briefed_events.c.event_id).join(briefings).where(unindexed(earlier & _WAS_SHOWN))
    return {
        event_id
        for batch in log.batches(event.id for event in untold)
        for event_id in connection.scalars(shown.where(briefed_events.c.event_id.in_(batch)))
    }


def _changes(
    connection: Connection, so_far: ColumnElement[bool], previous: Any, as_of: dt.date
) -> Iterator[NetChange]:
    record = event_records.c
    unaware = or_(briefings.c.record_mark < record.seq, briefings.c.known_on < record.known_on)
    shown = select(briefings.c.seq).join(briefed_events)
    shown = shown.where(unindexed(so_far & _WAS_SHOWN), unaware, briefed_events.c.event_id == record.event_id)
    query = select(record.event_id).where(record.kind.in_(_REPAIRS), record.known_on <= as_of, exists(shown))
    if previous:
        query = query.where(or_(record.seq > previous.record_mark, record.known_on > previous.known_on))
    repaired = dict.fromkeys(connection.scalars(query.order_by(record.seq)))
    showings = select(briefings.c.known_on, briefings.c.record_mark).join(briefed_events)
    showings = showings.where(unindexed(so_far & _WAS_SHOWN)).order_by(briefings.c.known_on, briefings.c.seq)
    for event_id in repaired:
        first = connection.execute(showings.where(_briefed.event_id == event_id).limit(1)).one()
        day, mark = previous if previous and first.known_on < as_of else first
        records = [
            each for each in log.records_of(connection, [event_id])[event_id] if each.known_on <= as_of
        ]
        told = [each for each in records if each.known_on <= day and each.seq <= mark]
        if change := net_change(told, events.require(connection, event_id, as_of), records):
            yield change


def _judgements(connection: Connection, earlier: ColumnElement[bool]) -> dict[str, dict[str, str]]:
    """The last telling of each, by kind and key."""
    told: dict[str, dict[str, str]] = {"pattern": {}, "strategy": {}, "prediction": {}}
    query = (
        select(briefed_judgements)
        .join(briefings)
        .where(earlier)
        .order_by(briefings.c.known_on, briefings.c.seq)
    )
    for row in connection.execute(query):
        told[row.kind][row.key] = row.body
    return told
