"""Memory as one CrewAI tool with six operations."""

import datetime as dt
import json
from collections.abc import Mapping
from typing import Any, Literal

from crewai.tools import BaseTool
from pydantic import BaseModel, ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema

from rivalog.domain.base import Day, as_input_error, clock
from rivalog.domain.errors import InputError, RivalogError
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.vocabulary import EventType
from rivalog.memory.store import HindsightStore
from rivalog.pipeline import operations
from rivalog.pipeline.operations import Reply

_FILTERS = {"competitor", "event_type", "since", "until", "days", "limit"}


class Arguments(BaseModel):
    """Flat, because small models cannot nest. An event may also come whole, or with its other fields."""

    model_config = ConfigDict(extra="allow")

    operation: Literal[
        "store_event", "get_history", "get_profile", "search_memory", "get_strategy", "get_predictions"
    ]
    competitor: str | None = None
    event_type: str | None = Field(None, description=", ".join(EventType))
    query: str | None = Field(None, description="For search_memory")
    days: int | None = Field(None, description="Only the last so many days")
    since: str | dt.date | None = Field(None, description="YYYY-MM-DD")
    until: str | dt.date | None = Field(None, description="YYYY-MM-DD")
    limit: int | None = None
    status: str | None = Field(
        None, description="Event: announced, rumoured. Prediction: pending, confirmed, refuted"
    )
    date: str | dt.date | None = Field(None, description="For store_event, as are the rest: YYYY-MM-DD")
    title: str | None = None
    url: str | None = None
    quote: str | None = Field(None, description="The source's sentence, word for word")
    amount: float | None = None
    previous_amount: float | None = None
    currency: str | None = None
    direction: str | None = Field(None, description="up or down, of a price or a headcount")
    counterparty: str | None = None
    role: str | None = Field(None, description="buyer, target or partner")
    event: SkipJsonSchema[Any] = None
    as_of: SkipJsonSchema[Day | None] = None


class HindsightStoreTool(BaseTool):
    """Replies are JSON. One that went wrong has an `error` that says what to do instead."""

    name: str = "hindsight_store"
    description: str = (
        "The memory of competitors' moves. get_history: exact events, newest first. search_memory: events "
        "by meaning. get_profile, get_strategy, get_predictions: what is known of a competitor. store_event: "
        "keep a move; needs competitor, event_type, date and title, with its url and quote. "
        "Cite events by id."
    )
    args_schema: type[BaseModel] = Arguments
    store: HindsightStore = Field(exclude=True)
    as_of: Day | None = None
    """Nothing learnt after this day is shown. By default, today."""

    def model_post_init(self, context: Any) -> None:
        super().model_post_init(context)
        self.cache_function = lambda *_, **__: False  # a read must see the write before it

    def run(self, *args: Any, **kwargs: Any) -> Any:
        # CrewAI would raise on a bad argument, where an agent needs a reply.
        return self._claim_usage() or self._run(*args, **kwargs)

    def _run(self, operation: Any = None, **given: Any) -> str:
        given = {name: value for name, value in given.items() if value not in (None, "")}
        try:
            with as_input_error():
                arguments = Arguments.model_validate({"operation": operation, **given})
            reply = self._perform(arguments)
        except RivalogError as error:
            reply = {"error": str(error)}
        return json.dumps(reply, ensure_ascii=False, separators=(",", ":"))

    def _perform(self, arguments: Arguments) -> Reply:
        store, who = self.store, arguments.competitor or ""
        day = min(filter(None, [self.as_of, arguments.as_of]), default=clock(None))
        filters = arguments.model_dump(include=_FILTERS, exclude_none=True)
        match arguments.operation:
            case "store_event":
                return self._store_event(_event_fields(arguments), day)
            case "get_history":
                return operations.get_history(store, as_of=day, **filters)
            case "search_memory":
                return operations.search_memory(store, arguments.query or "", as_of=day, **filters)
            case "get_profile":
                return operations.get_profile(store, who, as_of=day)
            case "get_strategy":
                return operations.get_strategy(store, who, as_of=day)
        return operations.get_predictions(
            store, who, arguments.status, limit=arguments.limit or 20, as_of=day
        )

    def _store_event(self, fields: Mapping[str, Any], day: dt.date) -> Reply:
        return operations.store_event(self.store, fields, as_of=day)


def _event_fields(arguments: Arguments) -> dict[str, Any]:
    for_reading = {"operation", "query", "days", "since", "until", "limit", "event", "as_of"}
    flat, whole = arguments.model_dump(exclude=for_reading, exclude_none=True), arguments.event or {}
    if isinstance(whole, CompetitorEvent):
        whole = whole.model_dump(mode="json", exclude={"impact_basis"})
    elif isinstance(whole, str):
        try:
            whole = json.loads(whole)
        except (ValueError, RecursionError):
            whole = None
    if not isinstance(whole, Mapping):
        raise InputError("`event` must be an object with competitor, event_type, date and title.")
    return flat | dict(whole)
