"""The Atom feed of events."""

from collections.abc import Sequence

from rivalog.app.competitors import names_or_all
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
    day = store.clock(as_of)
    names = names_or_all(store, [competitor]) if competitor else []
    wanted = EventFilter.of(day, event_type=event_type or None, since=since or None, until=until or None)
    scope = [*names, *(kind.replace("_", " ") for kind in wanted.event_types)]
    narrowed = [names] if competitor else []
    if topic:
        market = store.watchlists.get(topic)
        narrowed.append([each.name for each in market.rivals])
        scope.insert(0, market.name)
    elif not competitor and (ours := store.watchlists.ours()):
        narrowed.append([each.name for each in store.get_competitors() if each.name not in ours])
    if among:
        narrowed.append(list(among))
    names = sorted(set(narrowed[0]).intersection(*narrowed)) if narrowed else []
    wanted = wanted.model_copy(
        update={"competitors": tuple(names), "statuses": (Status(status),) if status else wanted.statuses}
    )
    events = [] if narrowed and not names else store.select(wanted, limit)
    return to_atom(events, ", ".join(scope) or "all competitors", day, self_url)
