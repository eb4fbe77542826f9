"""What a question asks for."""

import datetime as dt
from typing import Literal

from rivalog.domain.base import Model
from rivalog.domain.events import CompetitorEvent, in_dollars
from rivalog.domain.queries import EventFilter
from rivalog.domain.vocabulary import Direction, EventType, Role, Status

Kind = Literal["list", "count", "ranking", "total", "pick", "check", "who", "absence", "search", "assessment"]
Aspect = Literal["strategy", "predictions", "risk", "hiring_trend", "momentum", "prices"]
Order = Literal["newest", "oldest", "largest", "smallest", "impact"]
PROFILE_FIELDS: dict[Aspect, str] = {
    "risk": "risk_level",
    "hiring_trend": "hiring_trend",
    "momentum": "momentum",
    "prices": "pricing_stance",
}


class EventKind(Model):
    """One kind of event that was asked for."""

    noun: str
    event_type: EventType | None = None
    subtype: str | None = None
    direction: Direction | None = None


class Period(Model):
    """Both ends are included."""

    since: dt.date | None = None
    until: dt.date | None = None

    def holds(self, day: dt.date) -> bool:
        return (self.since or day) <= day <= (self.until or day)


class Bound(Model):
    """A threshold on an event's money, its headcount or its change in per cent."""

    side: Literal["over", "at least", "under", "at most", "exactly"]
    value: float
    unit: str
    """A currency, "people" or "%"."""

    def size_of(self, event: CompetitorEvent) -> float | None:
        if self.unit == "%":
            return event.change_percent
        if self.unit == "people":
            return None if event.currency else event.amount
        if event.currency == self.unit:
            return event.amount
        dollars, rate = money_of(event), in_dollars(1, self.unit)
        return None if dollars is None or rate is None else dollars / rate

    def holds(self, size: float | None) -> bool:
        if size is None:
            return False
        if size == self.value:
            return self.side not in ("over", "under")
        return self.side in (("over", "at least") if size > self.value else ("under", "at most"))


class Query(Model):
    """Every field must hold; of several competitors, moves or periods, any one."""

    kind: Kind
    as_of: dt.date
    competitors: tuple[str, ...] = ()
    strangers: tuple[str, ...] = ()
    """Names that stand where a company would, but are no competitor's."""
    role: Role | None = None
    """The side of an acquisition that the named companies are on."""
    counterparty: str | None = None
    moves: tuple[EventKind, ...] = ()
    periods: tuple[Period, ...] = ()
    bounds: tuple[Bound, ...] = ()
    statuses: tuple[Status, ...] = (Status.ANNOUNCED, Status.RUMOURED)
    but_competitors: tuple[str, ...] = ()
    but_moves: tuple[EventKind, ...] = ()
    words: str = ""
    """What no typed field could hold. It is searched for among the events that the rest admits."""
    mentions: tuple[str, ...] = ()
    """Names and quoted phrases among those words, which an event must hold as written."""
    order: Order = "newest"
    limit: int | None = None
    by_amount: bool = False
    """A ranking or total adds up amounts; otherwise it counts events."""
    notable: bool = False
    """Routine releases are left out, as in a briefing."""
    aspect: Aspect | None = None
    """What an assessment is of. In a search, what the question touched on."""

    @property
    def filter(self) -> EventFilter:
        """As much of the query as the store can apply."""
        types = [move.event_type for move in self.moves]
        starts = [period.since or dt.date.min for period in self.periods]
        ends = [period.until or self.as_of for period in self.periods]
        return EventFilter(
            as_of=self.as_of,
            competitors=self.competitors,
            event_types=tuple(filter(None, types)) if all(types) else (),
            since=min(starts, default=None),
            until=max(ends, default=None),
            statuses=self.statuses,
        )


def money_of(event: CompetitorEvent) -> float | None:
    """In approximate dollars. A round or a purchase with a bare figure is taken to be in dollars."""
    is_money = event.currency or event.event_type in (EventType.FUNDING, EventType.ACQUISITION)
    return in_dollars(event.amount, event.currency) if is_money else None
