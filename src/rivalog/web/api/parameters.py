"""The parameters that several routes take."""

import datetime as dt
from typing import Annotated, Any, Literal

from fastapi import Depends, Path, Query, Request
from pydantic import BeforeValidator, Field

from rivalog import HindsightStore, Settings
from rivalog.app.background import BackgroundRuns
from rivalog.domain.base import Day, Line
from rivalog.domain.queries import EventFilter
from rivalog.domain.vocabulary import Direction, EventType, Status

Kind = Annotated[EventType, BeforeValidator(EventType.read)]
Reason = Annotated[Line, Field(max_length=2_000, description="Why. Briefings quote it.")]
DocumentFormat = Literal["json", "md", "html", "pdf"]
Number = Annotated[int, Path(ge=1, le=2**53)]
AnyTopic = Annotated[Line | None, Query(description="The default is every topic.")]


def _from_app(name: str) -> Any:
    async def find(request: Request) -> Any:  # `async` spares it a trip to a worker thread
        return getattr(request.app.state, name)

    return Depends(find)


async def _signed_in(request: Request) -> str | None:
    return str(request.state.token.name) if request.state.token else None


Store = Annotated[HindsightStore, _from_app("store")]
Config = Annotated[Settings, _from_app("settings")]
Background = Annotated[BackgroundRuns, _from_app("background")]
SignedIn = Annotated[str | None, Depends(_signed_in)]
"""The token's name. It is the author of a change, whatever the request says."""


def _as_of(
    store: Store,
    as_of: Annotated[
        Day | None, Query(description="The day to answer or to write as of. The default is today.")
    ] = None,
) -> dt.date:
    return store.clock(as_of)


AsOf = Annotated[dt.date, Depends(_as_of)]


def _wanted(
    store: Store,
    as_of: AsOf,
    competitor: Annotated[list[Line] | None, Query(max_length=100, description="Any of these.")] = None,
    event_type: Annotated[list[Kind] | None, Query(max_length=100, description="Any of these.")] = None,
    subtype: Annotated[Line | None, Query(description="Such as leadership, layoff or outage.")] = None,
    direction: Direction | None = None,
    since: Annotated[Day | None, Query(description="From this day, included.")] = None,
    until: Annotated[Day | None, Query(description="To this day, included.")] = None,
    days: Annotated[int | None, Query(ge=0, description="Only so many days back from `as_of`.")] = None,
    status: Annotated[list[Status] | None, Query(max_length=3, description="Any of these.")] = None,
    include_retracted: bool = False,
) -> EventFilter:
    wanted = EventFilter.of(as_of, None, None, subtype, since, until, days, include_retracted)
    names = tuple(store.get_competitor(name).name for name in competitor or ())
    return wanted.model_copy(
        update={
            "competitors": names,
            "event_types": tuple(event_type or ()),
            "direction": direction,
            "statuses": tuple(status or wanted.statuses),
        }
    )


Wanted = Annotated[EventFilter, Depends(_wanted)]
