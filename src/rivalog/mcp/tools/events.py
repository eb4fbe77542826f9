"""Tools that store, list and search events, and answer questions."""

from typing import Annotated, Any

from pydantic import Field

from rivalog.app import memory_tools, questions
from rivalog.app.memory_tools import MOST_ROWS, Reply
from rivalog.domain.base import Day, Line, Model, Text
from rivalog.domain.narration import shortened
from rivalog.domain.vocabulary import Direction, EventType, ReleaseStage, Role, Status
from rivalog.mcp.tools.base import AnyCompetitor, AsOf, Limit, Services, Words, compact_passage, one_of, tool

Kind = Annotated[EventType, *one_of(EventType)]
Query = Annotated[Words, Field(description='A theme in plain words, such as "cost reduction".')]


class _Move(Model):
    competitor: Words = Field(description="The company that acted.")
    event_type: Kind = Field(description="market_signal is any other new fact: results, lawsuits, outages.")
    date: Day = Field(description="The day the move was made or announced, not the day it takes effect.")
    title: Words = Field(description="The move in one line.")
    description: Text | None = None
    url: Line | None = Field(None, description="The source.")
    quote: Text | None = Field(None, description="The source's words for it, verbatim.")
    evidence_urls: list[Line] | None = Field(None, max_length=20, description="Further sources.")
    status: Annotated[Status, *one_of(Status)] | None = Field(None, description="rumoured, if unconfirmed.")
    direction: Annotated[Direction, *one_of(Direction)] | None = Field(
        None, description="Of a price or a headcount."
    )
    amount: float | None = Field(None, description="Money paid or raised, a new price, or a count of people.")
    previous_amount: float | None = None
    currency: Line | None = Field(None, description="Three letters, such as USD.")
    subject: Line | None = Field(None, description="The feature, plan or person, in the source's words.")
    stage: Annotated[ReleaseStage, *one_of(ReleaseStage)] | None = None
    counterparty: Line | None = Field(None, description="The other party to a deal.")
    role: Annotated[Role, *one_of(Role)] | None = Field(None, description="The competitor's side of it.")
    subtype: Line | None = Field(None, description="Such as leadership, layoff, outage or legal.")
    impact_score: float | None = Field(None, description="0 to 10. Moves the rules' score by 1 at most.")
    confidence: float | None = Field(None, description="0 to 1.")


class _Filters(Model):
    competitor: AnyCompetitor = None
    event_type: Kind | None = None
    since: Day | None = Field(None, description="From this day, included.")
    until: Day | None = Field(None, description="To this day, included.")
    days: int | None = Field(None, ge=0, description="Only the last so many days.")
    as_of: AsOf = None


@tool(_Move, writes=True)
def store_event(app: Services, **move: Any) -> Reply:
    """Remember one dated move by one company: a launch, price change, hire, deal, round or other news.

    Give only what a source says, with its address and its own words. A move that memory already holds gains
    the evidence and is not counted twice. A new name becomes a new competitor.
    """
    return memory_tools.store_event(app.store, move)


@tool(_Filters)
def get_history(app: Services, limit: Limit = 20, **filters: Any) -> Reply:
    """List exactly the events that match, newest first. `total` counts those beyond the limit too.

    Use it for "every X since Y" and "how many". For a theme rather than a type, use search_memory.
    """
    return memory_tools.get_history(app.store, limit=limit, **filters)


@tool(_Filters)
def search_memory(app: Services, query: Query, limit: Limit = 10, **filters: Any) -> Reply:
    """Find the events nearest to some words in meaning, best first. It can miss, so never count with it."""
    return memory_tools.search_memory(app.store, query, limit=limit, **filters)


@tool()
def ask(app: Services, question: Words, limit: Limit = 20, as_of: AsOf = None) -> Reply:
    """Answer a question in plain English from memory, such as "Who raised the most last year?".

    It also quotes what competitors wrote: "Does Acme have single sign-on?". `reading` says how it was
    understood: check it. `exact` is false after a search, and `found` when memory does not hold the answer.
    """
    answer = questions.ask(
        app.store, question, as_of=as_of, patience=questions.PATIENCE, settings=app.settings
    )
    limit = min(limit, MOST_ROWS)
    rows = answer.standings[:limit]
    return answer.model_dump(mode="json", include={"answer", "reading", "exact", "found", "count"}) | {
        "passages": [compact_passage(passage) for passage in answer.passages],
        "events": [memory_tools.compact(event) for event in answer.events[:limit]],
        "standings": [row.model_dump(exclude={"event_ids"}, exclude_defaults=True) for row in rows],
    }


@tool()
def get_event(app: Services, event_id: Words, as_of: AsOf = None) -> Reply:
    """One event whole, with the address and the quoted words of each source. Use it to cite or to check."""
    event = app.store.get_event(event_id, as_of=as_of)
    evidence = [
        item.model_dump(mode="json", exclude={"snapshot_id"}, exclude_defaults=True)
        for item in event.evidence
    ]
    whole = event.model_dump(mode="json", exclude={"evidence_urls"}, exclude_none=True)
    return whole | {"description": shortened(event.description, 4_000), "evidence": evidence}
