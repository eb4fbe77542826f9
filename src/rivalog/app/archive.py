"""The briefings that have been issued."""

import datetime as dt
from functools import partial

from rivalog.app.views.cache import cached_until_write
from rivalog.app.views.paging import Paged, load_page
from rivalog.domain.briefing import Briefing
from rivalog.domain.errors import NotFoundError
from rivalog.domain.names import unknown
from rivalog.domain.vocabulary import Status
from rivalog.memory.overview import Overview
from rivalog.memory.store import HindsightStore

_A_PAGE = 12
_TOLD = ("title", "event_type", "date", "status", "amount", "previous_amount", "currency", "counterparty")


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


@cached_until_write
def page(store: HindsightStore, topic: str | None, as_of: dt.date, number: int) -> Paged[Briefing]:
    load = partial(Overview(store.database).briefings, as_of, topic)
    return load_page(lambda offset, limit: load(offset, limit)[0], load(0, 0)[1], number, _A_PAGE)


def headline(briefing: Briefing) -> str:
    """Its first statement, or the notice that it was a quiet week."""
    notices = briefing.notices if briefing.is_quiet else []
    return next(iter([*notices, *(claim.text for claim in briefing.claims)]), "")


def was_issued(store: HindsightStore, briefing: Briefing, day: dt.date) -> bool:
    return Overview(store.database).was_issued(briefing.id, day)


def repaired_since(store: HindsightStore, briefing: Briefing, as_of: dt.date) -> dict[str, str]:
    """A word for each of its events that no longer stands as it was issued."""
    issued = briefing.events
    now, words = store.get_events((event.id for event in issued), as_of=as_of), {}
    for event in issued:
        if (current := now.get(event.id)) is None:
            words[event.id] = "merged"
        elif current.status is Status.RETRACTED and event.status is not Status.RETRACTED:
            words[event.id] = "dismissed"
        elif any(getattr(event, name) not in (None, getattr(current, name)) for name in _TOLD):
            words[event.id] = "changed"
    return words
