"""The Atom feed of events."""

from collections.abc import Sequence

from rivalog.domain.errors import InputError
from rivalog.domain.queries import EventFilter
from rivalog.domain.vocabulary import Status
from rivalog.memory.store import DayLike, HindsightStore
from rivalog.reports.atom import to_atom

_MOST_ENTRIES = 1_000


def atom_feed(
    store: HindsightStore,
    *,
    topic: str | None = None,
    competitor: str | None = None,
    event_type: str | None = None,
    status: str | None = None,
    since: DayLike = None,
    until: DayLike = None,
    as_of: DayLike = None,
    among: Sequence[str] = (),
    limit: int = 50,
    self_url: str = "",
) -> bytes:
    """The newest events as `application/atom+xml`. `self_url` is where the feed is served, with no token.

    Our own company's moves are no news, so they are in it only if it is the `competitor` asked for.
    """
    if not 1 <= limit <= _MOST_ENTRIES:
        raise InputError(f"A feed holds from 1 to {_MOST_ENTRIES:,} entries, not {limit}.")
    day, everyone = store.clock(as_of), store.get_competitors()
    wanted = EventFilter.of(day, event_type=event_type or None, since=since or None, until=until or None)
    market = store.watchlists.get(topic) if topic else None
    asked = [store.get_competitor(competitor).name] if competitor else []
    if market:
        names = {each.name for each in (market.competitors if asked else market.rivals)}
    else:
        names = {each.name for each in everyone} - (set() if asked else store.watchlists.ours())
    names = names.intersection(asked or names, among or names)
    if len(names) < len(everyone):
        wanted = wanted.model_copy(update={"competitors": tuple(names)})
    if status:
        wanted = wanted.model_copy(update={"statuses": (Status(status),)})
    scope = [market.name if market else "", *asked, *(kind.replace("_", " ") for kind in wanted.event_types)]
    title = ", ".join(filter(None, scope)) or "all competitors"
    return to_atom(store.select(wanted, limit) if names else [], title, day, self_url)
