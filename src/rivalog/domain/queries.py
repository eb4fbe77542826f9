"""An exact question about events."""

import datetime as dt
from typing import Self

from rivalog.domain.base import Model, days_before, parse_day
from rivalog.domain.errors import InputError
from rivalog.domain.vocabulary import Direction, EventType, LenientEnum, Status


class EventFilter(Model):
    """Every condition must hold. Ranges include both ends."""

    as_of: dt.date
    competitors: tuple[str, ...] = ()
    event_types: tuple[EventType, ...] = ()
    subtype: str | None = None
    direction: Direction | None = None
    since: dt.date | None = None
    until: dt.date | None = None
    statuses: tuple[Status, ...] = (Status.ANNOUNCED, Status.RUMOURED)

    @classmethod
    def of(
        cls,
        as_of: dt.date,
        competitor: str | None = None,
        event_type: EventType | str | None = None,
        subtype: str | None = None,
        since: dt.date | str | None = None,
        until: dt.date | str | None = None,
        days: int | None = None,
        include_retracted: bool = False,
    ) -> Self:
        """The filter for a caller's arguments. `days` reaches back from `as_of`."""
        first = None if since is None else parse_day(since)
        last = None if until is None else parse_day(until)
        if first and last and first > last:
            raise InputError(f"The range starts on {first}, after its end on {last}. Swap the two days.")
        if days is not None:
            if days < 0:
                raise InputError(f"The number of days must be 0 or more, not {days}.")
            first = max(first or dt.date.min, days_before(as_of, days))
        return cls(
            as_of=as_of,
            competitors=() if competitor is None else (competitor,),
            event_types=() if event_type is None else (EventType(event_type),),
            subtype=subtype and LenientEnum.normalised(subtype),
            since=first,
            until=last,
            statuses=tuple(Status) if include_retracted else (Status.ANNOUNCED, Status.RUMOURED),
        )
