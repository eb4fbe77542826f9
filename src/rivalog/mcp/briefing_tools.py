"""Briefings, reports, battlecards, dossiers and the capability matrix."""

from typing import Annotated, Any

from pydantic import Field

from rivalog import Briefing, InputError, NotFoundError, Passage, SourceError
from rivalog.app import archive, capabilities, competitors, dossiers, watchlists
from rivalog.app.battlecards import battlecard
from rivalog.app.memory_tools import MOST_ROWS, Reply
from rivalog.app.period_report import report
from rivalog.domain.base import Day, Line
from rivalog.domain.capabilities import State
from rivalog.domain.facts import FactKind
from rivalog.mcp.tool import AsOf, Competitor, Limit, Services, Tool, Words, compact_passage, one_of
from rivalog.reports.formats import render_report
from rivalog.reports.markdown import to_markdown

_PART = 16_000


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
    kind: Annotated[FactKind, *one_of(FactKind)] | None = None
    as_of: AsOf = None

    def run(self, app: Services) -> Reply:
        found = dossiers.dossier(app.store, self.competitor, self.as_of)
        return {
            part: [
                fact.model_dump(mode="json", include={"kind", "value", "since", "until"}, exclude_none=True)
                | {"passages": [compact_passage(passage) for passage in fact.passages[:1]]}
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
            | {"passages": [compact_passage(passage) for passage in cell.passages[:1]]}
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
    state: Annotated[State, *one_of(State)] | None = None
    reason: Line = ""

    def run(self, app: Services) -> Reply:
        ruling = capabilities.overrule(app.store, **dict(self))
        return {"ruling": ruling and ruling.model_dump(mode="json")}
