"""The briefings that have been issued."""

import datetime as dt

from rivalog.domain.briefing import Briefing
from rivalog.memory.overview import Overview
from rivalog.memory.store import HindsightStore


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
