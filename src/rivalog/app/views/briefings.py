"""The archive of briefings, and the run behind one."""

import datetime as dt
from contextlib import suppress
from functools import partial

from rivalog.app.runs import get_run
from rivalog.app.views.cache import cached_until_write
from rivalog.app.views.paging import Paged, load_page
from rivalog.domain.briefing import Briefing
from rivalog.domain.errors import NotFoundError
from rivalog.domain.runs import Run
from rivalog.domain.vocabulary import Status
from rivalog.memory.overview import Overview
from rivalog.memory.store import HindsightStore

_A_PAGE = 12
_MOST_EDITIONS = 50
_TOLD = ("title", "event_type", "date", "status", "amount", "previous_amount", "currency", "counterparty")


@cached_until_write
def archive(store: HindsightStore, topic: str | None, as_of: dt.date, number: int) -> Paged[Briefing]:
    load = partial(Overview(store.database).briefings, as_of, topic)
    return load_page(lambda offset, limit: load(offset, limit)[0], load(0, 0)[1], number, _A_PAGE)


def headline(briefing: Briefing) -> str:
    """Its first statement, or the notice that it was a quiet week."""
    notices = briefing.notices if briefing.is_quiet else []
    return next(iter([*notices, *(claim.text for claim in briefing.claims)]), "")


def was_issued(store: HindsightStore, briefing: Briefing, day: dt.date) -> bool:
    return Overview(store.database).was_issued(briefing.id, day)


@cached_until_write
def repaired_since(store: HindsightStore, briefing_id: str, as_of: dt.date) -> dict[str, str]:
    """A word for each of its events that no longer stands as it was issued."""
    issued = store.briefings.get(briefing_id).events
    now, words = store.get_events((event.id for event in issued), as_of=as_of), {}
    for event in issued:
        if (current := now.get(event.id)) is None:
            words[event.id] = "merged"
        elif current.status is Status.RETRACTED and event.status is not Status.RETRACTED:
            words[event.id] = "dismissed"
        elif any(getattr(event, name) not in (None, getattr(current, name)) for name in _TOLD):
            words[event.id] = "changed"
    return words


def run_behind(store: HindsightStore, id_: str) -> Run:
    """By a run's id or a briefing's. An edition made in review leads to the run that came before it."""
    try:
        return get_run(store, id_)
    except NotFoundError as no_run:
        try:
            briefing = store.briefings.get(id_)
        except NotFoundError:
            raise no_run from None
        editions = store.briefings.all(briefing.as_of, briefing.topic, _MOST_EDITIONS)
        for each in editions:
            if each.as_of == briefing.as_of and each.edition < briefing.edition:
                with suppress(NotFoundError):
                    return get_run(store, each.id)
        raise
