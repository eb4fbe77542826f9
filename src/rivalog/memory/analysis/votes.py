"""Readers' votes on a topic's moves."""

import datetime as dt

from sqlalchemy import select

from rivalog.domain.events import CompetitorEvent
from rivalog.domain.preferences import Vote
from rivalog.memory.database import Repository
from rivalog.memory.record import events, log
from rivalog.memory.schema import votes
from rivalog.memory.watching.watchlists import of_topic, topic_key


class Votes(Repository):
    def cast(self, topic: str, event_id: str, vote: Vote | None, day: dt.date) -> None:
        with self._db.writing():
            row = {"topic_key": topic_key(topic), "event_id": events.require(self._db, event_id, day).id}
            self._db.insert(votes, row | {"known_on": day, "vote": vote})

    def latest(
        self, topic: str, as_of: dt.date, cast_by: dt.date = dt.date.max
    ) -> list[tuple[CompetitorEvent, Vote]]:
        """The last on each event, with the event as known on the day. A vote follows it through a merge."""
        query = select(votes).where(of_topic(votes, topic), votes.c.known_on <= cast_by)
        with self._db.reading():
            rows = self._db.rows(query.order_by(votes.c.seq))
            known = events.by_id(self._db, {row.event_id for row in rows}, as_of)
            merged = {
                id_: log.survivor(self._db, id_, as_of) for id_ in {r.event_id for r in rows} - known.keys()
            }
            known |= events.by_id(self._db, merged.values(), as_of)
        last = {merged.get(row.event_id, row.event_id): row.vote for row in rows}
        return [(known[id_], Vote(vote)) for id_, vote in reversed(last.items()) if vote and id_ in known]
