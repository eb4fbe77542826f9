"""What front ends list and look up. Of a long list they get a stretch, and the length of the whole."""

import datetime as dt
from collections.abc import Sequence

from rivalog.domain.briefing import Briefing
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.queries import EventFilter
from rivalog.domain.watchlist import SourceHealth, Topic
from rivalog.memory.analysis.forecasts import GradedPrediction as GradedPrediction
from rivalog.memory.overview import Overview
from rivalog.memory.store import HindsightStore


def events(
    store: HindsightStore, wanted: EventFilter, offset: int, limit: int
) -> tuple[list[CompetitorEvent], int]:
    return Overview(store.database).events(wanted, offset, limit), store.count(wanted)


def briefings(
    store: HindsightStore, topic: str | None, as_of: dt.date, offset: int, limit: int
) -> tuple[list[Briefing], int]:
    """A topic that is neither briefed nor watched is an error."""
    found, total = Overview(store.database).briefings(as_of, topic, offset, limit)
    if topic is not None and not total:
        store.watchlists.get(topic)
    return found, total


def briefing(store: HindsightStore, briefing_id: str) -> Briefing:
    return store.briefings.get(briefing_id)


def topics(store: HindsightStore) -> list[Topic]:
    return store.watchlists.all()


def topic(store: HindsightStore, name: str) -> Topic:
    return store.watchlists.get(name)


def source_health(store: HindsightStore, as_of: dt.date, topic: str | None = None) -> list[SourceHealth]:
    return store.readings.health(as_of, topic and store.watchlists.get(topic).name)


def standings(
    store: HindsightStore, as_of: dt.date, names: Sequence[str] | None = None
) -> list[GradedPrediction]:
    """Predictions with their grades, newest first."""
    return store.forecasts.graded(as_of, names)
