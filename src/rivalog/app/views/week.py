"""What a topic's reader should know today: the past week's news as it now stands, whichever run found it."""

import datetime as dt
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rivalog.app.views.keeping import until_memory_changes
from rivalog.domain.base import days_before
from rivalog.domain.briefing import Briefing
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.preferences import Adjustment, Preferences
from rivalog.domain.queries import EventFilter
from rivalog.domain.vocabulary import Status
from rivalog.memory.overview import Overview
from rivalog.memory.store import HindsightStore
from rivalog.pipeline.memory import by_importance
from rivalog.pipeline.stories import stories

_DAYS = 7


@dataclass(frozen=True)
class Week:
    first_day: dt.date
    """Further back, if the past week has no briefing: the latest one's week is then taken in."""
    moves: list[CompetitorEvent]
    """The weightiest first."""
    adjustments: dict[str, Adjustment]
    unbriefed: set[str]
    so_what: dict[str, str]
    """By event id, how a briefing set the move against our own company, unless it has changed since."""
    briefings: list[Briefing]
    """Newest first, in their last editions."""


@until_memory_changes
def week(store: HindsightStore, topic: str | None, names: tuple[str, ...], as_of: dt.date) -> Week:
    overview = Overview(store.database)
    latest = overview.briefings(as_of, topic, 0, 1)[0] if topic else []
    first_day = days_before(as_of, _DAYS - 1)
    if latest and latest[0].as_of < first_day:  # An unread week is not a quiet one.
        first_day = days_before(latest[0].as_of, _DAYS - 1)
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
