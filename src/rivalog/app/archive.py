"""The briefings that have been issued."""

import datetime as dt

from rivalog.domain.briefing import Briefing
from rivalog.domain.errors import NotFoundError
from rivalog.domain.names import unknown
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


def issued(store: HindsightStore, topic: str | None, as_of: dt.date) -> list[Briefing]:
    """Newest first. A topic that is neither briefed nor watched is an error."""
    found = store.briefings.all(as_of, topic)
    if topic and not found:
        store.watchlists.get(topic)
    return found


def find(store: HindsightStore, id_or_topic: str, as_of: dt.date = dt.date.max) -> Briefing:
    """A topic stands for its latest briefing by the day."""
    latest = store.briefings.all(as_of, id_or_topic, limit=1)
    try:
        return latest[0] if latest else store.briefings.get(id_or_topic)
    except NotFoundError:
        briefed = dict.fromkeys(each.topic for each in store.briefings.all(as_of))
        hint = "None has been issued by that day."
        raise NotFoundError(unknown("briefing or topic", id_or_topic, briefed, hint)) from None
