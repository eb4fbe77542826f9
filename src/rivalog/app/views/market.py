"""A market as it stood on a day: who was watched, the week's news, and competitors side by side."""

import datetime as dt
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rivalog.app import capabilities, competitors, watchlists
from rivalog.app.views.cache import cached_until_write
from rivalog.domain.base import days_before
from rivalog.domain.briefing import Briefing
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.names import name_key
from rivalog.domain.preferences import Adjustment, Preferences
from rivalog.domain.profiles import Profile
from rivalog.domain.promises import Promise, ledger
from rivalog.domain.queries import EventFilter
from rivalog.domain.vocabulary import Status
from rivalog.domain.watchlist import Competitor, Topic, Watch
from rivalog.memory.overview import Overview
from rivalog.memory.store import HindsightStore
from rivalog.pipeline.memory import by_importance
from rivalog.pipeline.stories import stories

COMPETITORS_A_PAGE = 10
MOVES_A_LANE = 40
_MONTHS = 12
_ByMonth = dict[tuple[str, dt.date], int]
_DAYS = 7

matrix = cached_until_write(capabilities.matrix)
topics = cached_until_write(watchlists.topics)


@cached_until_write
def profiles(store: HindsightStore, names: tuple[str, ...], as_of: dt.date) -> list[Profile]:
    return [competitors.profile(store, name, as_of) for name in names]


@cached_until_write
def promises(store: HindsightStore, names: tuple[str, ...], as_of: dt.date) -> list[Promise]:
    wanted = EventFilter(as_of=as_of, competitors=names)
    return ledger(Overview(store.database).staged(wanted), as_of) if names else []


def moves(
    store: HindsightStore, names: tuple[str, ...], as_of: dt.date, days: int
) -> tuple[list[CompetitorEvent], int]:
    """For a timeline; and how many of the slightest were left out, so that each lane can be read."""
    shown, total = [], 0
    for name in names:
        lane = store.get_history(name, days=days, as_of=as_of)
        shown += sorted(lane, key=lambda event: -event.impact_score)[:MOVES_A_LANE]
        total += len(lane)
    return shown, total - len(shown)


def activity(store: HindsightStore, names: tuple[str, ...], as_of: dt.date) -> tuple[list[dt.date], _ByMonth]:
    """The last twelve months, and the confirmed moves in each."""
    this_month = as_of.year * 12 + as_of.month - 1
    months = [
        dt.date(n // 12, n % 12 + 1, 1) for n in range(max(12, this_month - _MONTHS + 1), this_month + 1)
    ]
    wanted = EventFilter(as_of=as_of, competitors=names, since=months[0], statuses=(Status.ANNOUNCED,))
    return months, Overview(store.database).monthly_counts(wanted) if names else {}


@dataclass(frozen=True)
class Week:
    first_day: dt.date
    """Further back, if the past week has no briefing: the latest one's week is then taken in."""
    moves: list[CompetitorEvent]
    """The most important first."""
    adjustments: dict[str, Adjustment]
    unbriefed: set[str]
    so_what: dict[str, str]
    """By event id, how a briefing set the move against our own company, unless it has changed since."""
    briefings: list[Briefing]
    """Newest first, in their last editions."""


@cached_until_write
def week(store: HindsightStore, topic: str | None, names: tuple[str, ...], as_of: dt.date) -> Week:
    overview = Overview(store.database)
    latest = overview.nearest_briefing(topic, as_of) if topic else None
    first_day = days_before(as_of, _DAYS - 1)
    if latest and latest.as_of < first_day:  # An unread week is not a quiet one.
        first_day = days_before(latest.as_of, _DAYS - 1)
    briefings = overview.last_editions(topic, first_day, as_of) if topic else []
    told = {id_ for briefing in briefings for id_ in briefing.new_event_ids}
    dated = store.select(EventFilter(as_of=as_of, competitors=names, since=first_day)) if names else []
    found = {event.id: event for event in dated if not event.reread} | store.get_events(told, as_of=as_of)
    aside = overview.set_aside(topic, first_day, as_of) - told if topic else set()
    moves = [
        e
        for e in found.values()
        if e.id not in aside and e.status is not Status.RETRACTED and e.competitor in names
    ]
    adjustments = Preferences(store.votes.latest(topic, as_of, as_of) if topic else ()).adjustments(moves)
    lifts = {id_: lift for briefing in briefings for id_, lift in briefing.lifts.items()}
    return Week(
        first_day,
        [story.event for story in stories(by_importance(moves, adjustments, lifts=lifts))],
        adjustments,
        found.keys() - told,
        {id_: text for briefing in briefings for id_, text in _assessments(briefing, found)},
        briefings,
    )


def _assessments(briefing: Briefing, now: Mapping[str, CompetitorEvent]) -> Iterator[tuple[str, str]]:
    unchanged = [[event.id] for event in briefing.events if now.get(event.id) == event]
    for claim in reversed(briefing.claims):
        if claim.kind == "assessment" and claim.passages and claim.event_ids in unchanged:
            yield claim.event_ids[0], claim.text


@dataclass(frozen=True)
class PastMarket:
    topics: list[Topic]
    """With names alone."""
    known: list[str]
    is_everyone: bool
    """No competitor has been added since."""


def market_on(store: HindsightStore, day: dt.date) -> PastMarket:
    """Watchlists keep no history, but each briefing names whom it watched."""
    overview, everyone = Overview(store.database), store.get_competitors()
    now_called = {name_key(name): each.name for each in everyone for name in each.names}
    on_record, then = overview.on_record(day), []
    for topic in topics(store):
        briefing = overview.nearest_briefing(topic.name, day)
        listed = briefing.competitors if briefing else [each.name for each in topic.rivals]
        names = list(dict.fromkeys(filter(None, (now_called.get(name_key(name)) for name in listed))))
        if not briefing or briefing.as_of > day:  # Its first run has read back this far.
            names = [name for name in names if name in on_record]
        if watches := [Watch(competitor=Competitor(name=name)) for name in names]:
            if topic.own and topic.own.name in on_record and topic.own.name not in names:
                watches.append(Watch(competitor=Competitor(name=topic.own.name), own=True))
            then.append(Topic(name=topic.name, watches=watches))
    watched = {each.name for topic in then for each in topic.competitors}
    added = {each.name for topic in topics(store) for each in topic.competitors} - watched
    # The archive of a competitor that was added later is dated earlier, but was not known.
    late = {name for name in on_record & added if not overview.was_written(name, day)}
    known = [each.name for each in everyone if each.name in (watched | on_record) - late]
    return PastMarket(then, known, len(known) == len(everyone))
