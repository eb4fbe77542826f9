"""The six memory operations, `ask`, and the two look-ups that lead to them."""

from typing import Annotated

from pydantic import Field

from rivalog.app import competitors, memory_tools, watchlists
from rivalog.app.memory_tools import MOST_ROWS, Reply
from rivalog.domain.base import Day, Line, Text
from rivalog.domain.narration import shortened
from rivalog.domain.predictions import PredictionStatus
from rivalog.domain.vocabulary import Direction, ReleaseStage, Role, Status
from rivalog.mcp.tool import (
    AnyCompetitor,
    AsOf,
    Competitor,
    Kind,
    Limit,
    Services,
    Tool,
    Words,
    compact_passage,
    one_of,
)


class ListCompetitors(Tool):
    """Everyone in memory, with their other names, and the topics (markets) that are watched. Start here."""

    def run(self, app: Services) -> Reply:
        return {
            "competitors": [each.model_dump(exclude_defaults=True) for each in app.store.get_competitors()],
            "topics": [
                {"name": topic.name, "competitors": [each.name for each in topic.rivals]}
                | ({"own": topic.own.name} if topic.own else {})
                for topic in watchlists.topics(app.store)
            ],
        }


class StoreEvent(Tool):
    """Remember one dated move by one company: a launch, price change, hire, deal, round or other news.

    Give only what a source says, with its address and its own words. A move that memory already holds gains
    the evidence and is not counted twice. A new name becomes a new competitor.
    """

    writes = True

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

    def run(self, app: Services) -> Reply:
        return memory_tools.store_event(app.store, self.model_dump(exclude_none=True))


class _AboutEvents(Tool):
    competitor: AnyCompetitor = None
    event_type: Kind | None = None
    since: Day | None = Field(None, description="From this day, included.")
    until: Day | None = Field(None, description="To this day, included.")
    days: int | None = Field(None, ge=0, description="Only the last so many days.")
    as_of: AsOf = None


class GetHistory(_AboutEvents):
    """List exactly the events that match, newest first. `total` counts those beyond the limit too.

    Use it for "every X since Y" and "how many". For a theme rather than a type, use search_memory.
    """

    limit: Limit = 20

    def run(self, app: Services) -> Reply:
        return memory_tools.get_history(app.store, **dict(self))


class SearchMemory(_AboutEvents):
    """Find the events nearest to some words in meaning, best first. It can miss, so never count with it."""

    query: Words = Field(description='A theme in plain words, such as "cost reduction".')
    limit: Limit = 10

    def run(self, app: Services) -> Reply:
        return memory_tools.search_memory(app.store, **dict(self))


class GetProfile(Tool):
    """A competitor at a glance: counts by type, risk, hiring trend, momentum and pricing stance.

    `basis` names the events behind each value. Tell people the `readings`, which say what is not known.
    """

    competitor: Competitor
    as_of: AsOf = None

    def run(self, app: Services) -> Reply:
        found = memory_tools.get_profile(app.store, **dict(self))
        readings = competitors.profile(app.store, found["competitor"], self.as_of).readings
        return found | {"readings": {name: each.model_dump() for name, each in readings.items()}}


class GetStrategy(Tool):
    """What a competitor seems to be up to, and how that changed period by period. A judgement, not a fact."""

    competitor: Competitor
    as_of: AsOf = None

    def run(self, app: Services) -> Reply:
        return memory_tools.get_strategy(app.store, **dict(self))


class GetPredictions(Tool):
    """Predictions, newest first, each with its probability, base rate, deadline and grade."""

    competitor: AnyCompetitor = None
    status: Annotated[PredictionStatus, *one_of(PredictionStatus)] | None = None
    limit: Limit = 20
    as_of: AsOf = None

    def run(self, app: Services) -> Reply:
        return memory_tools.get_predictions(app.store, **dict(self))


class Ask(Tool):
    """Answer a question in plain English from memory, such as "Who raised the most last year?".

    It also quotes what competitors wrote: "Does Acme have single sign-on?". `reading` says how it was
    understood: check it. `exact` is false after a search, and `found` when memory does not hold the answer.
    """

    question: Words
    limit: Limit = 20
    as_of: AsOf = None

    def run(self, app: Services) -> Reply:
        from rivalog.app.questions import PATIENCE, ask

        answer = ask(app.store, self.question, as_of=self.as_of, patience=PATIENCE, settings=app.settings)
        limit = min(self.limit, MOST_ROWS)
        rows = answer.standings[:limit]
        return answer.model_dump(mode="json", include={"answer", "reading", "exact", "found", "count"}) | {
            "passages": [compact_passage(passage) for passage in answer.passages],
            "events": [memory_tools.compact(event) for event in answer.events[:limit]],
            "standings": [row.model_dump(exclude={"event_ids"}, exclude_defaults=True) for row in rows],
        }


class GetEvent(Tool):
    """One event whole, with the address and the quoted words of each source. Use it to cite or to check."""

    event_id: Words
    as_of: AsOf = None

    def run(self, app: Services) -> Reply:
        event = app.store.get_event(self.event_id, as_of=self.as_of)
        evidence = [
            item.model_dump(mode="json", exclude={"snapshot_id"}, exclude_defaults=True)
            for item in event.evidence
        ]
        whole = event.model_dump(mode="json", exclude={"evidence_urls"}, exclude_none=True)
        return whole | {"description": shortened(event.description, 4_000), "evidence": evidence}
