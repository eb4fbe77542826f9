"""Each topic's schedule, and how far its runs have got."""

import datetime as dt
from typing import Any

from pydantic import Field
from sqlalchemy import select

from rivalog.domain.base import Model
from rivalog.memory.database import Repository, from_row
from rivalog.memory.removals import Removals
from rivalog.memory.schema import schedules, topics
from rivalog.memory.watching.watchlists import of_topic, topic_key


class Schedule(Model):
    topic: str
    recurrence: str
    """Such as "Mondays 08:00, Europe/Berlin"."""
    needs_approval: bool = False
    """Its briefings wait for a person before they are delivered."""
    discover: bool = True
    due_at: dt.datetime
    last_outcome: str = ""
    attempts: int = Field(default=0, exclude=True)
    briefing_before: str | None = Field(default=None, exclude=True)


class Schedules(Repository):
    def all(self, topic: str | None = None) -> list[Schedule]:
        """The soonest first."""
        query = select(schedules, topics.c.name.label("topic")).join(topics).order_by(schedules.c.due_at)
        return [from_row(Schedule, row) for row in self._db.rows(query.where(of_topic(schedules, topic)))]

    def put(self, schedule: Schedule) -> None:
        row = _stored({name: value for name, value in schedule if name != "topic"})
        self._db.upsert(schedules, row | {"topic_key": topic_key(schedule.topic)}, **row)

    def advance(self, schedule: Schedule, **changes: Any) -> None:
        """Unless a person has changed or removed the schedule meanwhile."""
        unchanged = schedules.c.recurrence == schedule.recurrence
        self._db.update(schedules, of_topic(schedules, schedule.topic), unchanged, **_stored(changes))

    def remove(self, topic: str) -> bool:
        return Removals(self._db).remove(f"the schedule of {topic}", schedules, of_topic(schedules, topic))


def _stored(fields: dict[str, Any]) -> dict[str, Any]:
    return fields | {"due_at": int(fields["due_at"].timestamp())} if "due_at" in fields else fields
