"""Tools that list, read and run briefings, and review a period."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from rivalog import Briefing, InputError, NotFoundError, SourceError
from rivalog.app import archive, period_report, watchlists
from rivalog.app.memory_tools import MOST_ROWS, Reply
from rivalog.domain.base import Day, Line
from rivalog.mcp.tools.base import AsOf, Limit, Services, Words, tool
from rivalog.reports.formats import render_report
from rivalog.reports.markdown import to_markdown

AnyTopic = Annotated[Line | None, Field(description="Leave it out for every topic.")]
Part = Annotated[int, Field(ge=1, description="A long text comes in several parts.")]
Since = Annotated[Day | None, Field(description="The default is 90 days before the end.")]
_PART_LENGTH = 16_000


@tool()
def list_briefings(app: Services, topic: AnyTopic = None, limit: Limit = 20, as_of: AsOf = None) -> Reply:
    """The briefings that have been issued, newest first."""
    issued, total = archive.briefings(app.store, topic, app.store.clock(as_of), 0, min(limit, MOST_ROWS))
    reply: Reply = {"briefings": [_heading(each) for each in issued]}
    if total > len(issued):
        reply["note"] = "There are older ones. Page back with as_of."
    return reply


@tool()
def get_briefing(
    app: Services,
    briefing_id: Line | None = None,
    topic: Line | None = None,
    part: Part = 1,
    as_of: AsOf = None,
) -> Reply:
    """Read a briefing as Markdown, with its numbered sources. Name it by id, or by topic for the latest.

    A status of "partial" means that some source could not be read; its notes say which.
    """
    if briefing_id:
        return _briefing_part(archive.briefing(app.store, briefing_id), part)
    if not topic:
        raise InputError("Give a briefing_id or a topic. list_briefings shows both.")
    day = app.store.clock(as_of)
    if latest := archive.briefings(app.store, topic, day, 0, 1)[0]:
        return _briefing_part(latest[0], part)
    name = watchlists.topic(app.store, topic).name
    raise NotFoundError(f"No briefing on {name!r} was issued by {day}. Run one first.")


@tool()
def get_report(
    app: Services,
    topic: Words,
    since: Since = None,
    until: Day | None = None,
    part: Part = 1,
    as_of: AsOf = None,
) -> Reply:
    """A period in review, in Markdown: what mattered, each rival's direction, prices, promises."""
    found = period_report.report(app.store, topic, since, until, as_of=as_of)
    return _in_parts(render_report(found, "md").decode(), part, "report", "the same arguments")


@tool(writes=True, uses_the_web=True)
def run_briefing(
    app: Services,
    topic: Annotated[Words, Field(description='The market, such as "vector databases".')],
    competitors: Annotated[
        Sequence[Words], Field(max_length=50, description="Names or public sites to watch from now on.")
    ] = (),
    own: Annotated[
        Words | None, Field(description="The user's own company or its site, to compare with.")
    ] = None,
    discover: Annotated[bool, Field(description="Look for new sources and ask outside services.")] = True,
    job_id: Annotated[Line | None, Field(description="Wait for this run rather than start one.")] = None,
    wait_seconds: Annotated[float, Field(ge=0, le=900)] = 40,
    as_of: AsOf = None,
) -> Reply:
    """Read a topic's sources on the web now, remember the moves found, and issue a briefing.

    It can take minutes. If the status is "running", call again with the job_id. To read the last briefing
    without new research, use get_briefing.
    """
    if not job_id:
        watchlists.watch_all(app.store, topic, competitors, own)
        job_id = app.background.start(topic, as_of=as_of, discover=discover).id
    job = app.background.wait(job_id, wait_seconds)
    if job.status == "running":
        note = "Call run_briefing again with this job_id."
        return {"status": job.status, "job_id": job.id, "stage": job.stage.value, "note": note}
    if job.briefing_id is None:
        raise SourceError(" ".join(["No briefing was issued.", *job.problems]))
    return _briefing_part(archive.briefing(app.store, job.briefing_id), 1)


def _heading(briefing: Briefing) -> Reply:
    shown = briefing.model_dump(mode="json", include={"id", "topic", "as_of", "edition", "status"})
    return shown | {"new_event_count": len(briefing.new_event_ids)}


def _briefing_part(briefing: Briefing, part: int) -> Reply:
    how = "get_briefing, this briefing_id"
    return _heading(briefing) | _in_parts(to_markdown(briefing), part, "briefing", how)


def _in_parts(markdown: str, part: int, what: str, how: str) -> Reply:
    parts = [""]
    for line in markdown.splitlines(keepends=True):
        if parts[-1] and len(parts[-1]) + len(line) > _PART_LENGTH:
            parts.append("")
        parts[-1] += line
    if part > len(parts):
        raise InputError(f"That {what} has {len(parts)} part(s), so there is no part {part}.")
    reply: Reply = {"part": part, "parts": len(parts), "markdown": parts[part - 1]}
    if part < len(parts):
        reply["note"] = f"Read on with {how} and part={part + 1}."
    return reply
