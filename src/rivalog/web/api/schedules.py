"""When topics are briefed. `rivalog worker` is what runs them."""

from pydantic import Field

from rivalog.app import schedules, watchlists
from rivalog.app.schedules import Schedule
from rivalog.domain.base import Line
from rivalog.domain.errors import NotFoundError
from rivalog.web.api.parameters import Body, Page, Window
from rivalog.web.api.routing import subject
from rivalog.web.context import Store

router = subject("schedules")


class NewSchedule(Body):
    recurrence: Line = Field(max_length=200, examples=["Mondays 08:00, Europe/Berlin"])
    needs_approval: bool | None = Field(None, description="Hold each briefing until someone approves it.")
    discover: bool | None = Field(None, description="Look for new sources and ask outside services.")


@router.get("/schedules")
def list_schedules(store: Store, window: Window) -> Page[Schedule]:
    return window.of(schedules.list_schedules(store))


@router.get("/schedules/{topic:path}")
def get_schedule(store: Store, topic: Line) -> Schedule:
    name = watchlists.topic(store, topic).name
    if (schedule := schedules.get_schedule(store, name)) is None:
        raise NotFoundError(f"{name!r} has no schedule. PUT one here.")
    return schedule


@router.put("/schedules/{topic:path}")
def set_schedule(store: Store, topic: Line, schedule: NewSchedule) -> Schedule:
    """Brief the topic at these times, starting with the next of them. An option left out keeps its value."""
    options = schedule.model_dump(exclude={"recurrence"})
    return schedules.set_schedule(store, topic, schedule.recurrence, **options)


@router.delete("/schedules/{topic:path}", status_code=204)
def remove_schedule(store: Store, topic: Line) -> None:
    schedules.remove_schedule(store, topic)
