"""Readers' votes on a topic's moves."""

import datetime as dt

from sqlalchemy import insert, select

from rivalog.domain.events import CompetitorEvent
from rivalog.domain.preferences import Vote
from rivalog.memory.database import Database
from rivalog.memory.record import events, log
from rivalog.memory.schema.briefings import votes
from rivalog.memory.watching.watchlists import topic_key


class Votes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def cast(self, topic: str, event_id: str, vote: Vote | None, day: dt.date) -> None:
        with self._database.writing() as connection:
            row = {"topic_key": topic_key(topic), "event_id": events.require(connection, event_id, day).id}
            connection.execute(insert(votes), row | {"known_on": day, "vote": vote})

    def latest(
        self, topic: str, as_of: dt.date, cast_by: dt.date = dt.date.max
    ) -> list[tuple[CompetitorEvent, Vote]]:
        """The last on each event, with the event as known on the day. A vote follows it through a merge."""
        query = select(votes).where(votes.c.topic_key == topic_key(topic), votes.c.known_on <= cast_by)
        with self._database.reading() as connection:
            rows = connection.execute(query.order_by(votes.c.seq)).all()
            known = events.by_id(connection, {row.event_id for row in rows}, as_of)
            merged = {
                row.event_id: log.survivor(connection, row.event_id, as_of)
                for row in rows
                if row.event_id not in known
            }
            known |= events.by_id(connection, merged.values(), as_of)
        last = {merged.get(row.event_id, row.event_id): row.vote for row in rows}
        return [(known[id_], Vote(vote)) for id_, vote in reversed(last.items()) if vote and id_ in known]
