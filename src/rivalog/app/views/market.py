"""Several competitors side by side."""

import datetime as dt
from dataclasses import dataclass

from rivalog.app import capabilities, competitors
from rivalog.app.views.keeping import until_memory_changes
from rivalog.domain.capabilities import Matrix
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.profiles import Profile
from rivalog.domain.promises import Promise
from rivalog.domain.queries import EventFilter
from rivalog.domain.vocabulary import Status
from rivalog.memory.overview import Overview
from rivalog.memory.store import HindsightStore

COMPETITORS_A_PAGE = 10
MOVES_A_LANE = 40
_MONTHS = 12


@dataclass(frozen=True)
class Moves:
    """For a timeline."""

    shown: list[CompetitorEvent]
    left_out: int
    """The slightest, where a lane would be too crowded to read."""


@dataclass(frozen=True)
class Activity:
    months: list[dt.date]
    counts: dict[tuple[str, dt.date], int]


@until_memory_changes
def profiles(store: HindsightStore, names: tuple[str, ...], as_of: dt.date) -> list[Profile]:
    return [competitors.profile(store, name, as_of) for name in names]


@until_memory_changes
def promises(store: HindsightStore, names: tuple[str, ...], as_of: dt.date) -> list[Promise]:
    return [promise for name in names for promise in competitors.promises(store, name, as_of)]


@until_memory_changes
def matrix(store: HindsightStore, topic: str, names: tuple[str, ...], as_of: dt.date) -> Matrix:
    return capabilities.matrix(store, topic, competitors=names, as_of=as_of)


@until_memory_changes
def moves(store: HindsightStore, names: tuple[str, ...], as_of: dt.date, days: int) -> Moves:
    shown, total = [], 0
    for name in names:
        lane = store.get_history(name, days=days, as_of=as_of)
        shown += sorted(lane, key=lambda event: -event.impact_score)[:MOVES_A_LANE]
        total += len(lane)
    return Moves(shown, total - len(shown))


@until_memory_changes
def activity(store: HindsightStore, names: tuple[str, ...], as_of: dt.date) -> Activity:
    """Confirmed moves in each of the last twelve months."""
    this_month = as_of.year * 12 + as_of.month - 1
    months = [
        dt.date(n // 12, n % 12 + 1, 1) for n in range(max(12, this_month - _MONTHS + 1), this_month + 1)
    ]
    wanted = EventFilter(as_of=as_of, competitors=names, since=months[0], statuses=(Status.ANNOUNCED,))
    return Activity(months, Overview(store.database).monthly_counts(wanted) if names else {})
