"""Briefings and battlecards."""

from typing import Any

from pydantic import Field

from rivalog.app import watchlists
from rivalog.app.battlecards import battlecard
from rivalog.app.memory_tools import MOST_ROWS, Reply
from rivalog.app.period_report import report
from rivalog.domain.base import Day, Line
from rivalog.domain.briefing import Briefing
from rivalog.domain.errors import InputError, NotFoundError, SourceError
from rivalog.domain.passages import Passage
from rivalog.mcp.tool import AsOf, Competitor, Limit, Tool, Words, Workspace
from rivalog.reports.formats import render_report
from rivalog.reports.markdown import to_markdown

_PART = 16_000


class ListBriefings(Tool):
    """The briefings that have been issued, newest first."""

    called = "list_briefings"

    topic: Line | None = Field(None, description="Leave it out for every topic.")
    limit: Limit = 20
    as_of: AsOf = None

    def run(self, at: Workspace) -> Reply:
        limit = min(self.limit, MOST_ROWS)
        issued = at.store.briefings.all(at.store.clock(self.as_of), self.topic, limit + 1)
        if self.topic and not issued:
            at.store.watchlists.get(self.topic)
        reply: Reply = {"briefings": [_heading(each) for each in issued[:limit]]}
        if len(issued) > limit:
            reply["note"] = "There are older ones. Page back with as_of."
        return reply


class GetBriefing(Tool):
    """Read a briefing as Markdown, with its numbered sources. Name it by id, or by topic for the latest.

    A status of "partial" means that some source could not be read; its notes say which.
    """

    called = "get_briefing"

    briefing_id: Line | None = None
    topic: Line | None = None
    part: int = Field(1, ge=1, description="A long briefing comes in several parts.")
    as_of: AsOf = None

    def run(self, at: Workspace) -> Reply:
        if self.briefing_id:
            return _reading(at.store.briefings.get(self.briefing_id), self.part)
        if not self.topic:
            raise InputError("Give a briefing_id or a topic. list_briefings shows both.")
        if latest := at.store.briefings.all(at.store.clock(self.as_of), self.topic, 1):
            return _reading(latest[0], self.part)
        topic = at.store.watchlists.get(self.topic).name
        raise NotFoundError(
            f"No briefing on {topic!r} was issued by {at.store.clock(self.as_of)}. Run one first."
        )


class GetReport(Tool):
    """A period in review, in Markdown: what mattered, each rival's direction, prices, promises."""

    called = "get_report"

    topic: Words
    since: Day | None = Field(None, description="The default is 90 days before the end.")
    until: Day | None = None
    part: int = Field(1, ge=1, description="A long report comes in several parts.")
    as_of: AsOf = None

    def run(self, at: Workspace) -> Reply:
        found = report(at.store, self.topic, self.since, self.until, as_of=self.as_of)
        return _in_parts(render_report(found, "md").decode(), self.part, "report", "the same arguments")


class RunBriefing(Tool):
    """Read a topic's sources on the web now, remember the moves found, and issue a briefing.

    It can take minutes. If the status is "running", call again with the job_id. To read the last briefing
    without new research, use get_briefing.
    """

    called, writes, uses_the_web = "run_briefing", True, True

    topic: Words = Field(description='The market, such as "vector databases".')
    competitors: list[Words] = Field(
        default_factory=list, max_length=50, description="Names or public sites to watch from now on."
    )
    own: Words | None = Field(None, description="The user's own company or its site, to compare rivals with.")
    discover: bool = Field(True, description="Look for new sources and ask outside services.")
    job_id: Line | None = Field(None, description="Wait for this run rather than start one.")
    wait_seconds: float = Field(40, ge=0, le=900)
    as_of: AsOf = None

    def run(self, at: Workspace) -> Reply:
        job = at.background.wait(self.job_id or self._start(at), self.wait_seconds)
        if job.status == "running":
            note = "Call run_briefing again with this job_id."
            return {"status": job.status, "job_id": job.id, "stage": job.stage.value, "note": note}
        if job.briefing_id is None:
            raise SourceError(" ".join(["No briefing was issued.", *job.problems]))
        return _reading(at.store.briefings.get(job.briefing_id), 1)

    def _start(self, at: Workspace) -> str:
        for competitor in self.competitors:
            watchlists.watch(self.topic, competitor, store=at.store, trusted=False)
        if self.own:
            watchlists.watch(self.topic, self.own, store=at.store, own=True, trusted=False)
        return at.background.start(self.topic, as_of=self.as_of, discover=self.discover).id


class GetBattlecard(Tool):
    """A sales battlecard as cited `lines`: pitch, prices, gaps, weak points, questions, moves; and notes.

    "Not found in their pages" is silence, not a lack. A note with `flags` may be out of date.
    """

    called = "get_battlecard"

    competitor: Competitor
    as_of: AsOf = None

    def run(self, at: Workspace) -> Reply:
        card = battlecard(at.store, self.competitor, self.as_of)
        sources = [{"id": event.id, "url": next(iter(event.evidence_urls), None)} for event in card.events]
        cited = {"passages": {"__all__": set(Passage.model_fields) - {"url", "quote"}}}
        left_out: dict[str, Any] = dict.fromkeys(
            ("profile", "events", "hidden", "we_have", "they_have"), True
        )
        shown = card.model_dump(
            mode="json", exclude=left_out | {"lines": {"__all__": cited}}, exclude_none=True
        )
        gaps = {side: [row.capability for row in getattr(card, side)] for side in ("we_have", "they_have")}
        return shown | gaps | {"events": sources}


def _heading(briefing: Briefing) -> Reply:
    shown = briefing.model_dump(mode="json", include={"id", "topic", "as_of", "edition", "status"})
    return shown | {"new_event_count": len(briefing.new_event_ids)}


def _reading(briefing: Briefing, part: int) -> Reply:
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
