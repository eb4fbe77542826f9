"""Finding the moves that a channel has not been told of."""

import datetime as dt
from collections.abc import Sequence

from sqlalchemy import exists, or_, select

from rivalog.domain.alerts import ALERT_GAP, FRESH_DAYS, AlertRule
from rivalog.domain.base import days_before
from rivalog.domain.event_log import Record, RecordKind
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.names import name_key
from rivalog.domain.queries import EventFilter
from rivalog.memory.database import Database
from rivalog.memory.delivery import outbox
from rivalog.memory.delivery.channels import Channels
from rivalog.memory.record import events, log
from rivalog.memory.schema import alerted_events, deliveries, event_records, event_versions
from rivalog.memory.watching.watchlists import Watchlists

_record = event_records.c


def queue_alerts(db: Database, now: dt.datetime, today: dt.date) -> None:
    """One message for each channel that has news, however much."""
    with db.reading():
        if not _news(db, now, today):
            return
    with db.writing():
        # Asked again, now that nobody else can be queueing the same.
        for channel_id, news in _news(db, now, today).items():
            place = {
                "channel_id": channel_id,
                "delivery_id": db.add(deliveries, outbox.new_row(channel_id, now)),
            }
            rows = [
                place | {"event_id": each.id, "competitor_key": name_key(each.competitor)} for each in news
            ]
            db.insert(alerted_events, rows)


def _news(db: Database, now: dt.datetime, today: dt.date) -> dict[int, list[CompetitorEvent]]:
    by_channel: dict[int, list[tuple[AlertRule, int]]] = {}
    for rule, channel_id, mark in Channels(db).marked_rules():
        by_channel.setdefault(channel_id, []).append((rule, mark))
    recent = or_(deliveries.c.state == "pending", deliveries.c.queued_at > now - ALERT_GAP)
    busy = set(db.scalars(select(deliveries.c.channel_id).where(deliveries.c.briefing_id.is_(None), recent)))
    return {
        channel_id: news
        for channel_id, rules in by_channel.items()
        if channel_id not in busy and (news := _untold(db, channel_id, rules, today))
    }


def _untold(
    db: Database, channel_id: int, rules: Sequence[tuple[AlertRule, int]], today: dt.date
) -> list[CompetitorEvent]:
    version = event_versions.c
    told = select(alerted_events.c.event_id).where(alerted_events.c.channel_id == channel_id)
    written_since = exists().where(
        _record.event_id == version.event_id, _record.seq > min(mark for _, mark in rules)
    )
    fresh = events.admitted_by(db, EventFilter(as_of=today, since=days_before(today, FRESH_DAYS)))
    found = events.where(db, fresh & written_since & version.event_id.not_in(told))
    # Our own moves are no news to us, unless a rule names us. Nor is what an old post is found to hold.
    ours = Watchlists(db).ours() - {rule.competitor for rule, _ in rules}
    found = [event for event in found if event.competitor not in ours and not event.reread]
    found = [event for event in found if any(rule.matches(event) for rule, _ in rules)]
    origins = _origins(db) if found else {}
    families = {event.id: _family(event.id, origins) for event in found}
    records = log.records_of(db, {id_ for family in families.values() for id_ in family})
    relatives = {id_ for family in families.values() if len(family) > 1 for id_ in family}
    told_ids = {row.event_id for row in db.rows_for(told, alerted_events.c.event_id, relatives)}

    def is_news(event: CompetitorEvent) -> bool:
        history = [record for id_ in families[event.id] for record in records.get(id_, [])]
        return told_ids.isdisjoint(families[event.id]) and any(
            rule.matches(event) and _first_seq(history, rule) > mark for rule, mark in rules
        )

    return list(filter(is_news, found))


def _first_seq(history: Sequence[Record], rule: AlertRule) -> int:
    """When it became something that the rule listens for: to most rules, a rumour is not yet a move."""
    return min((record.seq for record in history if rule.rumours or record.event.is_fact), default=0)


def _origins(db: Database) -> dict[str, list[str]]:
    """For each event, those that were merged into it or that it was split from."""
    origins: dict[str, list[str]] = {}
    moved = _record.kind.in_((RecordKind.MERGE, RecordKind.SPLIT))
    for event_id, detail in db.rows(select(_record.event_id, _record.detail).where(moved)):
        origins.setdefault(detail["into"], []).append(event_id)
    return origins


def _family(event_id: str, origins: dict[str, list[str]]) -> list[str]:
    family = [event_id]
    for member in family:
        family += [other for other in origins.get(member, []) if other not in family]
    return family
