"""“More like this” and “Not useful”: what teaches a topic how to order its news."""

from collections.abc import Iterable

from rivalog.domain.events import CompetitorEvent
from rivalog.domain.preferences import Vote
from rivalog.memory.store import DayLike, HindsightStore


def vote(store: HindsightStore, topic: str, event_ids: Iterable[str], choice: Vote | str | None) -> None:
    """A `choice` of None takes the vote back."""
    name, given = store.watchlists.get(topic).name, None if choice is None else Vote(choice)
    with store.transaction():
        for event_id in event_ids:
            store.votes.cast(name, event_id, given, store.clock())


def list_votes(
    store: HindsightStore, topic: str, *, as_of: DayLike = None
) -> list[tuple[CompetitorEvent, Vote]]:
    """Those that stand, newest first."""
    day = store.clock(as_of)
    return store.votes.latest(topic, day, day)
