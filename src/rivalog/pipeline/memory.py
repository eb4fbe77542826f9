"""Stage 3: what is news, what is history, and what readers already know."""

import datetime as dt
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from rivalog.domain.base import days_before, digest
from rivalog.domain.events import CompetitorEvent, in_dollars
from rivalog.domain.preferences import Adjustment, Preferences, reordered
from rivalog.domain.queries import EventFilter
from rivalog.domain.vocabulary import EventType, Role
from rivalog.domain.watchlist import NEWS_DAYS, Topic, by_terms
from rivalog.memory.analysis.forecasts import LOOK_BACK_DAYS
from rivalog.memory.store import HindsightStore
from rivalog.pipeline.engine import BriefingContext


def recall(store: HindsightStore, topic: Topic, as_of: dt.date, *, backfill: bool = False) -> BriefingContext:
    store.fill_in_vectors()
    names = [competitor.name for competitor in topic.rivals]
    told = store.briefings.backlog(topic.name, names, as_of)
    news_from = min(days_before(as_of, NEWS_DAYS), told.previous_day or as_of)
    owed_from = _owed_from(store, topic, told.previous_day or days_before(as_of, 1), as_of, backfill)

    def is_news(event: CompetitorEvent) -> bool:
        if event.reread:
            return False
        # What a person has just heard is news, however long ago it happened.
        heard_on = (item.published for item in event.evidence if not (item.url or item.snapshot_id))
        if any(day and day >= news_from for day in heard_on):
            return True
        was_read = any(item.snapshot_id for item in event.evidence)
        return event.date >= news_from or (was_read and event.date >= owed_from.get(event.competitor, as_of))

    # Like the watchlist's terms, votes count as they are today, whichever day is run.
    adjustments = Preferences(store.votes.latest(topic.name, as_of)).adjustments(filter(is_news, told.untold))
    news = by_importance(filter(is_news, told.untold), adjustments)
    history = store.select(
        EventFilter(as_of=as_of, competitors=tuple(names), since=days_before(as_of, LOOK_BACK_DAYS))
    )
    weighed = store.briefings.relevance_settled(topic.name, as_of, scope_of(topic))
    everything = BriefingContext(
        topic=topic,
        as_of=as_of,
        news=news,
        filed=by_importance(event for event in told.untold if not is_news(event)),
        off_topic=[],
        history=history,
        profiles={name: store.get_profile(name, as_of=as_of) for name in names},
        coverage=store.readings.coverage(names, as_of),
        snapshots=snapshots_of(store, news),
        corrections=told.changes,
        told=told,
        weighed=weighed.keys(),
        adjustments=adjustments,
    )
    verdicts = _verdicts(topic, [*told.untold, *history])
    # The user's terms, as they are today, outrank what an earlier run made of an event's meaning.
    as_judged = {id_: weighed.get(id_, id_ not in told.off_topic_ids) for id_ in verdicts}
    wanted = as_judged | {id_: verdict for id_, verdict in verdicts.items() if verdict is not None}
    return set_aside(everything, {id_ for id_ in wanted if not wanted[id_]})


def snapshots_of(store: HindsightStore, events: Iterable[CompetitorEvent]) -> dict[str, str]:
    """The texts that the events quote, by id."""
    quoted = {item.snapshot_id for event in events for item in event.evidence if item.snapshot_id}
    return {id_: store.get_snapshot(id_) or "" for id_ in quoted}


def _owed_from(
    store: HindsightStore, topic: Topic, last_told: dt.date, as_of: dt.date, backfill: bool
) -> dict[str, dt.date]:
    """By competitor, the day from which readers could expect to hear of every move, however late."""
    owed = {}
    for name, spans in store.readings.spans(topic.name, last_told, as_of).items():
        older = [(days_before(first, NEWS_DAYS), read) for first, read in spans if first <= last_told]
        # A backfill or a new source digs up the past. Then only what an outage hid is owed.
        digs = backfill or len(older) < len(spans)
        owed[name] = min((read if digs and read else start for start, read in older), default=as_of)
    return owed


def scope_of(topic: Topic) -> str:
    """Changes with whatever relevance is judged by, so that a rerun judges again only then."""
    return digest(topic.about, [(each.competitor.name, each.include, each.exclude) for each in topic.watches])


def left_to_meaning(context: BriefingContext) -> list[CompetitorEvent]:
    """The new finds whose relevance neither a term of the watchlist nor an earlier edition settles."""
    finds = [*context.news, *context.filed]
    verdicts = _verdicts(context.topic, finds)
    return [event for event in finds if verdicts[event.id] is None and event.id not in context.weighed]


def set_aside(context: BriefingContext, ids: Collection[str]) -> BriefingContext:
    """Take off-topic events out of everything that the later stages see."""
    finds = [*context.news, *context.filed]
    return replace(
        context,
        news=[event for event in context.news if event.id not in ids],
        filed=[event for event in context.filed if event.id not in ids],
        history=[event for event in context.history if event.id not in ids],
        elsewhere=[*context.elsewhere, *(event for event in context.history if event.id in ids)],
        off_topic=[*context.off_topic, *(event for event in finds if event.id in ids)],
    )


def by_importance(
    events: Iterable[CompetitorEvent],
    adjustments: Mapping[str, Adjustment] | None = None,
    lifts: Mapping[str, float] | None = None,
) -> list[CompetitorEvent]:
    """The most important first. A rumour counts for two points less than the same move confirmed."""

    def weight(event: CompetitorEvent) -> tuple[float, *tuple[object, ...]]:
        size = in_dollars(event.amount, event.currency) if event.currency else 0
        score = event.impact_score - 2 * (not event.is_fact) + (lifts or {}).get(event.id, 0)
        is_a_signal, is_bought = event.event_type is EventType.MARKET_SIGNAL, event.role == Role.TARGET
        return score, size or 0, not is_a_signal, not is_bought, event.date, event.id

    usual = sorted(events, key=weight, reverse=True)
    return reordered(usual, adjustments, {e.id: weight(e)[0] for e in usual}) if adjustments else usual


def _verdicts(topic: Topic, events: Iterable[CompetitorEvent]) -> dict[str, bool | None]:
    watches = {watch.competitor.name: watch for watch in topic.watches}
    return {event.id: by_terms(event, watches[event.competitor]) for event in events}
