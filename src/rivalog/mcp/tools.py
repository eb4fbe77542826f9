"""The tools. Each is a model, whose docstring and fields are what the agent reads."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field, WithJsonSchema
from pydantic.alias_generators import to_snake

from rivalog import Briefing, HindsightStore, InputError, NotFoundError, Passage, Settings, SourceError
from rivalog.app import archive, capabilities, competitors, dossiers, memory_tools, watchlists
from rivalog.app.background import BackgroundRuns
from rivalog.app.battlecards import battlecard
from rivalog.app.memory_tools import MOST_ROWS, Reply
from rivalog.app.period_report import report
from rivalog.domain.base import Day, Line, Model, Text
from rivalog.domain.capabilities import State
from rivalog.domain.facts import FactKind
from rivalog.domain.narration import shortened
from rivalog.domain.predictions import PredictionStatus
from rivalog.domain.vocabulary import Direction, EventType, LenientEnum, ReleaseStage, Role, Status
from rivalog.reports.formats import render_report
from rivalog.reports.markdown import to_markdown

TOOLS: dict[str, type["Tool"]] = {}
"""By the name that agents call: the class's, in snake case."""
_PART = 16_000


def _one_of(words: type[LenientEnum]) -> tuple[BeforeValidator, WithJsonSchema]:
    """Spelt out in place, since some clients follow no `$ref`."""
    return BeforeValidator(words.read), WithJsonSchema(
        {"type": "string", "enum": [word.value for word in words]}
    )


Words = Annotated[Line, Field(min_length=1, max_length=1_000)]
Kind = Annotated[EventType, *_one_of(EventType)]
Competitor = Annotated[Words, Field(description="A name or alias, as `list_competitors` gives them.")]
AnyCompetitor = Annotated[Line | None, Field(description="A name or alias. Leave it out for everyone.")]
AsOf = Annotated[Day | None, Field(description="See only what was known by this day. The default is today.")]
Limit = Annotated[int, Field(ge=1, description=f"At most this many. Over {MOST_ROWS} counts as {MOST_ROWS}.")]


@dataclass(frozen=True)
class Services:
    store: HindsightStore
    background: BackgroundRuns
    settings: Settings


class Tool(Model):
    writes: ClassVar[bool] = False
    uses_the_web: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        if "run" in vars(cls):
            TOOLS[to_snake(cls.__name__)] = cls

    @abstractmethod
    def run(self, app: Services) -> Reply: ...


def _compact_passage(passage: Passage) -> Reply:
    return passage.model_dump(mode="json", include={"competitor", "quote", "url", "published", "title"})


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
    status: Annotated[Status, *_one_of(Status)] | None = Field(None, description="rumoured, if unconfirmed.")
    direction: Annotated[Direction, *_one_of(Direction)] | None = Field(
        None, description="Of a price or a headcount."
    )
    amount: float | None = Field(None, description="Money paid or raised, a new price, or a count of people.")
    previous_amount: float | None = None
    currency: Line | None = Field(None, description="Three letters, such as USD.")
    subject: Line | None = Field(None, description="The feature, plan or person, in the source's words.")
    stage: Annotated[ReleaseStage, *_one_of(ReleaseStage)] | None = None
    counterparty: Line | None = Field(None, description="The other party to a deal.")
    role: Annotated[Role, *_one_of(Role)] | None = Field(None, description="The competitor's side of it.")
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
    status: Annotated[PredictionStatus, *_one_of(PredictionStatus)] | None = None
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
            "passages": [_compact_passage(passage) for passage in answer.passages],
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


class ListBriefings(Tool):
    """The briefings that have been issued, newest first."""

    topic: Line | None = Field(None, description="Leave it out for every topic.")
    limit: Limit = 20
    as_of: AsOf = None

    def run(self, app: Services) -> Reply:
        limit = min(self.limit, MOST_ROWS)
        issued, total = archive.briefings(app.store, self.topic, app.store.clock(self.as_of), 0, limit)
        reply: Reply = {"briefings": [_heading(each) for each in issued]}
        if total > limit:
            reply["note"] = "There are older ones. Page back with as_of."
        return reply


class GetBriefing(Tool):
    """Read a briefing as Markdown, with its numbered sources. Name it by id, or by topic for the latest.

    A status of "partial" means that some source could not be read; its notes say which.
    """

    briefing_id: Line | None = None
    topic: Line | None = None
    part: int = Field(1, ge=1, description="A long briefing comes in several parts.")
    as_of: AsOf = None

    def run(self, app: Services) -> Reply:
        if self.briefing_id:
            return _briefing_part(archive.briefing(app.store, self.briefing_id), self.part)
        if not self.topic:
            raise InputError("Give a briefing_id or a topic. list_briefings shows both.")
        day = app.store.clock(self.as_of)
        if latest := archive.briefings(app.store, self.topic, day, 0, 1)[0]:
            return _briefing_part(latest[0], self.part)
        topic = watchlists.topic(app.store, self.topic).name
        raise NotFoundError(f"No briefing on {topic!r} was issued by {day}. Run one first.")


class GetReport(Tool):
    """A period in review, in Markdown: what mattered, each rival's direction, prices, promises."""

    topic: Words
    since: Day | None = Field(None, description="The default is 90 days before the end.")
    until: Day | None = None
    part: int = Field(1, ge=1, description="A long report comes in several parts.")
    as_of: AsOf = None

    def run(self, app: Services) -> Reply:
        found = report(app.store, self.topic, self.since, self.until, as_of=self.as_of)
        return _in_parts(render_report(found, "md").decode(), self.part, "report", "the same arguments")


class RunBriefing(Tool):
    """Read a topic's sources on the web now, remember the moves found, and issue a briefing.

    It can take minutes. If the status is "running", call again with the job_id. To read the last briefing
    without new research, use get_briefing.
    """

    writes = uses_the_web = True

    topic: Words = Field(description='The market, such as "vector databases".')
    competitors: list[Words] = Field(
        default_factory=list, max_length=50, description="Names or public sites to watch from now on."
    )
    own: Words | None = Field(None, description="The user's own company or its site, to compare rivals with.")
    discover: bool = Field(True, description="Look for new sources and ask outside services.")
    job_id: Line | None = Field(None, description="Wait for this run rather than start one.")
    wait_seconds: float = Field(40, ge=0, le=900)
    as_of: AsOf = None

    def run(self, app: Services) -> Reply:
        job = app.background.wait(self.job_id or self._start(app), self.wait_seconds)
        if job.status == "running":
            note = "Call run_briefing again with this job_id."
            return {"status": job.status, "job_id": job.id, "stage": job.stage.value, "note": note}
        if job.briefing_id is None:
            raise SourceError(" ".join(["No briefing was issued.", *job.problems]))
        return _briefing_part(archive.briefing(app.store, job.briefing_id), 1)

    def _start(self, app: Services) -> str:
        for competitor in self.competitors:
            watchlists.watch(self.topic, competitor, store=app.store, trusted=False)
        if self.own:
            watchlists.watch(self.topic, self.own, store=app.store, own=True, trusted=False)
        return app.background.start(self.topic, as_of=self.as_of, discover=self.discover).id


class GetBattlecard(Tool):
    """A sales battlecard as cited `lines`: pitch, prices, gaps, weak points, questions, moves; and notes.

    "Not found in their pages" is silence, not a lack. A note with `flags` may be out of date.
    """

    competitor: Competitor
    as_of: AsOf = None

    def run(self, app: Services) -> Reply:
        card = battlecard(app.store, self.competitor, self.as_of)
        sources = [{"id": event.id, "url": next(iter(event.evidence_urls), None)} for event in card.events]
        cited = {"passages": {"__all__": set(Passage.model_fields) - {"url", "quote"}}}
        left_out: dict[str, Any] = {"profile": True, "hidden": True, "lines": {"__all__": cited}}
        shown = card.model_dump(mode="json", exclude=left_out, exclude_none=True)
        gaps = {side: [row.capability for row in getattr(card, side)] for side in ("we_have", "they_have")}
        return shown | gaps | {"events": sources}


def _heading(briefing: Briefing) -> Reply:
    shown = briefing.model_dump(mode="json", include={"id", "topic", "as_of", "edition", "status"})
    return shown | {"new_event_count": len(briefing.new_event_ids)}


def _briefing_part(briefing: Briefing, part: int) -> Reply:
    how = "get_briefing, this briefing_id"
    return _heading(briefing) | _in_parts(to_markdown(briefing), part, "briefing", how)


def _in_parts(markdown: str, part: int, what: str, how: str) -> Reply:
    parts = [""]
    for line in markdown.splitlines(keepends=True):
        if parts[-1] and len(parts[-1]) + len(line) > _PART:
            parts.append("")
        parts[-1] += line
    if part > len(parts):
        raise InputError(f"That {what} has {len(parts)} part(s), so there is no part {part}.")
    reply: Reply = {"part": part, "parts": len(parts), "markdown": parts[part - 1]}
    if part < len(parts):
        reply["note"] = f"Read on with {how} and part={part + 1}."
    return reply


class GetPromises(Tool):
    """What competitors said was coming (plans, betas, new prices), each open, kept, late or dropped."""

    competitor: Competitor | None = None
    as_of: AsOf = None

    def run(self, app: Services) -> Reply:
        found = competitors.promises(app.store, self.competitor, self.as_of)
        return {"total": len(found), "promises": [each.model_dump(mode="json") for each in found[:50]]}


class GetDossier(Tool):
    """What a competitor sells and to whom, its plans, limits, capabilities, customers, partners,
    certifications, funding and leaders, each with a quote. What is absent is not known: never say "none"."""

    competitor: Competitor
    kind: Annotated[FactKind, *_one_of(FactKind)] | None = None
    as_of: AsOf = None

    def run(self, app: Services) -> Reply:
        found = dossiers.dossier(app.store, self.competitor, self.as_of)
        return {
            part: [
                fact.model_dump(mode="json", include={"kind", "value", "since", "until"}, exclude_none=True)
                | {"passages": [_compact_passage(passage) for passage in fact.passages[:1]]}
                for fact in facts
                if self.kind in (None, fact.kind)
            ]
            for part, facts in (("facts", found.facts), ("ended", found.ended))
        } | {"notices": found.notices}


class GetMatrix(Tool):
    """Which of a topic's competitors have which capabilities, since when, with a quote for each.

    `unknown` means that nothing read says so. Never report it as "no".
    """

    topic: Words
    capabilities: list[Line] = Field([], description="In plain words. The default is the topic's own rows.")
    as_of: AsOf = None

    def run(self, app: Services) -> Reply:
        found = capabilities.matrix(app.store, self.topic, self.capabilities, as_of=self.as_of)
        shown = {"capability", "competitor", "state", "since", "plan", "ruling"}
        cells = [
            cell.model_dump(mode="json", include=shown, exclude_none=True)
            | {"passages": [_compact_passage(passage) for passage in cell.passages[:1]]}
            for cell in found.cells
        ]
        return {"cells": cells, "notices": found.notices}


class TrackCapabilities(Tool):
    """Change the rows of a topic's matrix. Its briefings report each cell of them that changes."""

    writes = True

    topic: Words
    add: list[Line] = Field([])
    drop: list[Line] = Field([])

    def run(self, app: Services) -> Reply:
        return {"capabilities": capabilities.track(app.store, **dict(self))}


class OverruleCell(Tool):
    """Set a cell of the matrix on the user's word. Leave out `state` to follow the sources again."""

    writes = True

    competitor: Competitor
    capability: Words
    state: Annotated[State, *_one_of(State)] | None = None
    reason: Line = ""

    def run(self, app: Services) -> Reply:
        ruling = capabilities.overrule(app.store, **dict(self))
        return {"ruling": ruling and ruling.model_dump(mode="json")}
