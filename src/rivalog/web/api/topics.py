"""Topics with their watchlists, schedules and runs, and putting back what was removed."""

from typing import Annotated

import anyio
from fastapi import Query, Response
from pydantic import Field

from rivalog import InputError, NotFoundError
from rivalog.app import removals, runs, schedules, watchlists
from rivalog.app.background import AT_ONCE, Job
from rivalog.app.removals import Removal
from rivalog.app.schedules import Schedule
from rivalog.domain.base import Day, Line, Text
from rivalog.domain.events import Name
from rivalog.domain.runs import Run
from rivalog.domain.watchlist import SourceHealth, Topic
from rivalog.web.api.errors import Refusal
from rivalog.web.api.parameters import AnyTopic, AsOf, Background, Number, Store
from rivalog.web.api.routing import Body, Listing, Window, subject

topic_routes = subject("topics")
schedule_routes = subject("schedules")
run_routes = subject("runs")
removal_routes = subject("removals")
Address = Annotated[Line, Field(min_length=1, max_length=4_000)]
Repeated = Annotated[list[Line], Query(max_length=100, default_factory=list)]
_DEEPEST = 100_000


class NewTopic(Body):
    name: Name
    about: Text = Field("", max_length=10_000, description="What it covers, and who we are in it.")


class NewWatch(Body):
    topic: Name
    competitor: Address = Field(description="A name or a site.")
    sources: list[Address] = Field([], max_length=100, description="Each is KIND:TARGET.")
    aliases: list[Name] = Field([], max_length=100)
    include: list[Name] = Field([], max_length=100, description="Brief only on moves with such a term.")
    exclude: list[Name] = Field([], max_length=100, description="Leave out moves with such a term or type.")
    own: bool = Field(False, description="It is our own company: the point of comparison, and never a rival.")


@topic_routes.get("/topics")
def list_topics(store: Store, window: Window) -> Listing[Topic]:
    return window.of(watchlists.topics(store))


@topic_routes.post("/topics")
def add_topic(store: Store, topic: NewTopic) -> Topic:
    """Start a topic, or replace the description of one that is there."""
    return watchlists.watch(topic.name, store=store, about=topic.about, trusted=False)


@topic_routes.get("/topics/{topic:path}")
def get_topic(store: Store, topic: Line) -> Topic:
    return watchlists.topic(store, topic)


@topic_routes.delete("/topics/{topic:path}", status_code=204)
def remove_topic(store: Store, topic: Line) -> None:
    """Its events and briefings stay."""
    watchlists.unwatch(topic, store=store)


@topic_routes.post("/watches")
def watch(store: Store, watch: NewWatch) -> Topic:
    """Add a competitor to a topic, or more to one already there. Only public addresses will be read."""
    return watchlists.watch(**dict(watch), store=store, trusted=False)


@topic_routes.delete("/watches", status_code=204)
def unwatch(
    store: Store,
    topic: Line,
    competitor: Line,
    sources: Repeated,
    aliases: Repeated,
    include: Repeated,
    exclude: Repeated,
    own: bool = False,
) -> None:
    """Remove the parts named; with none, the competitor. Its events stay."""
    parts = {"sources": sources, "aliases": aliases, "include": include, "exclude": exclude}
    watchlists.unwatch(topic, competitor, store=store, own=own, **parts)


@topic_routes.get("/sources")
def list_sources(store: Store, as_of: AsOf, window: Window, topic: AnyTopic = None) -> Listing[SourceHealth]:
    """When each source was last read, and what went wrong."""
    return window.of(watchlists.source_health(store, as_of, topic))


class NewSchedule(Body):
    recurrence: Line = Field(max_length=200, examples=["Mondays 08:00, Europe/Berlin"])
    needs_approval: bool | None = Field(None, description="Hold each briefing until someone approves it.")
    discover: bool | None = Field(None, description="Look for new sources and ask outside services.")


@schedule_routes.get("/schedules")
def list_schedules(store: Store, window: Window) -> Listing[Schedule]:
    return window.of(schedules.list_schedules(store))


@schedule_routes.get("/schedules/{topic:path}")
def get_schedule(store: Store, topic: Line) -> Schedule:
    name = watchlists.topic(store, topic).name
    if (schedule := schedules.get_schedule(store, name)) is None:
        raise NotFoundError(f"{name!r} has no schedule. PUT one here.")
    return schedule


@schedule_routes.put("/schedules/{topic:path}")
def set_schedule(store: Store, topic: Line, schedule: NewSchedule) -> Schedule:
    """Brief the topic at these times, starting with the next of them. An option left out keeps its value."""
    options = schedule.model_dump(exclude={"recurrence"})
    return schedules.set_schedule(store, topic, schedule.recurrence, **options)


@schedule_routes.delete("/schedules/{topic:path}", status_code=204)
def remove_schedule(store: Store, topic: Line) -> None:
    schedules.remove_schedule(store, topic)


class NewJob(Body):
    topic: Name
    discover: bool = Field(True, description="Look for new sources and ask outside services.")
    since: Day | None = Field(None, description="Backfill: read archives back to this day.")


@run_routes.post("/jobs", status_code=202)
def start_job(background: Background, as_of: AsOf, job: NewJob, response: Response) -> Job:
    """Brief a watched topic in the background. If it is being briefed, that job is the answer."""
    try:
        started = background.start(job.topic, as_of=as_of, discover=job.discover, since=job.since)
    except InputError as error:
        if len(background.running()) < AT_ONCE or isinstance(error, NotFoundError):
            raise
        raise Refusal(409, str(error)) from error
    response.headers["Location"] = f"/api/v1/jobs/{started.id}"
    return started


@run_routes.get("/jobs")
def list_jobs(background: Background, window: Window) -> Listing[Job]:
    """Those that are running."""
    return window.of(background.running())


@run_routes.get("/jobs/{job_id}")
async def get_job(
    background: Background,
    job_id: Line,
    wait_seconds: Annotated[float, Query(ge=0, le=30, description="How long to wait for it to end.")] = 0,
) -> Job:
    """Its stage and progress; once it has ended, its `briefing_id` or its `problems`."""
    # Waiting on a thread would let a few dozen followers hold up every other request.
    with anyio.move_on_after(wait_seconds):
        while background.get(job_id).status == "running":
            await anyio.sleep(0.1)
    return background.get(job_id)


@run_routes.get("/runs")
def list_runs(store: Store, as_of: AsOf, window: Window, topic: AnyTopic = None) -> Listing[Run]:
    """The latest first, without their steps."""
    return window.of_first(runs.list_runs(store, topic, as_of=as_of, limit=min(window.reach, _DEEPEST)))


@run_routes.get("/runs/{run_id}")
def get_run(store: Store, run_id: Line) -> Run:
    """With its steps. A briefing's id stands for the run behind it, and `last` for the latest."""
    return runs.get_run(store, run_id)


@removal_routes.get("/removals")
def list_removals(store: Store, window: Window) -> Listing[Removal]:
    """What was removed in the last week, newest first."""
    return window.of(removals.list_removals(store))


@removal_routes.post("/removals/{removal_id}/undo")
def undo_removal(store: Store, removal_id: Number) -> Removal:
    return removals.undo_removal(store, removal_id)
