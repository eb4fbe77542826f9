"""Issued briefings, and how each treated its events."""

import datetime as dt
from collections.abc import Collection, Sequence

from sqlalchemy import Connection, func, insert, select

from rivalog.domain.base import one_line
from rivalog.domain.briefing import Briefing, Claim
from rivalog.domain.errors import NotFoundError
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.names import name_key
from rivalog.domain.patterns import Pattern
from rivalog.domain.predictions import Prediction
from rivalog.domain.strategy import Strategy
from rivalog.memory.analysis import backlog
from rivalog.memory.analysis.backlog import NEWEST_FIRST, Backlog
from rivalog.memory.database import Database
from rivalog.memory.delivery import releases
from rivalog.memory.record import log
from rivalog.memory.schema.briefings import briefed_events, briefed_judgements, briefings
from rivalog.memory.schema.schedules import schedules
from rivalog.memory.watching.watchlists import topic_key


class Briefings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self, as_of: dt.date, topic: str | None = None, limit: int | None = None) -> list[Briefing]:
        """Newest first."""
        query = select(briefings.c.body).where(briefings.c.known_on <= as_of).order_by(*NEWEST_FIRST)
        if topic is not None:
            query = query.where(briefings.c.topic_key == topic_key(topic))
        with self._database.reading() as connection:
            return list(map(Briefing.model_validate_json, connection.scalars(query.limit(limit))))

    def get(self, briefing_id: str) -> Briefing:
        with self._database.reading() as connection:
            body = connection.scalar(select(briefings.c.body).where(briefings.c.id == one_line(briefing_id)))
        if body is None:
            raise NotFoundError(f"No briefing {briefing_id!r} is stored. `rivalog briefings` lists them.")
        return Briefing.model_validate_json(body)

    def so_what(self, events: Sequence[CompetitorEvent], as_of: dt.date) -> dict[str, Claim]:
        """By event id, a model's checked "so what" in the last briefing that told the move as news."""
        query = select(briefings.c.body).where(briefings.c.body.contains('"engine":"crew"'))
        query = query.where(briefings.c.known_on <= as_of).order_by(briefings.c.known_on, briefings.c.seq)
        query = query.where(briefings.c.known_on >= min((event.date for event in events), default=as_of))
        found: dict[str, Claim | None] = {}
        with self._database.reading() as connection:
            for briefing in map(Briefing.model_validate_json, connection.scalars(query)):
                told = {*briefing.new_event_ids, *briefing.dismissed}
                found |= {event.id: briefing.so_what(event) for event in events if event.id in told}
        return {id_: claim for id_, claim in found.items() if claim}

    def days_from(self, topic: str, first: dt.date) -> set[dt.date]:
        """The days, this one or later, for which the topic has a briefing."""
        query = select(briefings.c.known_on).where(
            briefings.c.topic_key == topic_key(topic), briefings.c.known_on >= first
        )
        with self._database.reading() as connection:
            return set(connection.scalars(query))

    def last_scheduled_day(self, after: dt.date, until: dt.date) -> dt.date | None:
        """The last of these days on which a topic with a schedule was briefed."""
        day = briefings.c.known_on
        query = select(func.max(day)).where(briefings.c.topic_key.in_(select(schedules.c.topic_key)))
        with self._database.reading() as connection:
            last: dt.date | None = connection.scalar(query.where(day > after, day <= until))
        return last

    def backlog(self, topic: str, names: Sequence[str], as_of: dt.date) -> Backlog:
        with self._database.reading() as connection:
            return backlog.of(connection, topic, names, as_of)

    def retell_unsent(self, topic: str, day: dt.date) -> None:
        """Have this day's briefing tell the news of earlier ones that never went to the topic's channels."""
        with self._database.writing() as connection:
            backlog.retell(connection, topic, day)

    def relevance_settled(self, topic: str, as_of: dt.date, scope: str) -> dict[str, bool]:
        """Whether each event was on topic, as the day's latest edition with this scope judged it."""
        alike = select(func.max(briefings.c.seq)).where(
            briefings.c.topic_key == topic_key(topic),
            briefings.c.known_on == as_of,
            briefings.c.scope == scope,
        )
        query = select(briefed_events).where(briefed_events.c.briefing_seq == alike.scalar_subquery())
        with self._database.reading() as connection:
            return {row.event_id: row.treatment != "off_topic" for row in connection.execute(query)}

    def issue(
        self,
        draft: Briefing,
        filed: Collection[CompetitorEvent],
        off_topic: Collection[CompetitorEvent],
        record_mark: int,
        scope: str | None = None,
    ) -> Briefing:
        """Store a briefing as the day's next edition; or return the day's last, if this adds nothing."""
        key = topic_key(draft.topic)
        today = select(briefings.c.body).where(
            briefings.c.topic_key == key, briefings.c.known_on == draft.as_of
        )
        with self._database.writing() as connection:
            last = None
            if body := connection.scalar(today.order_by(*NEWEST_FIRST).limit(1)):
                last = Briefing.model_validate_json(body)
                if not draft.adds_to(last):
                    return last
                draft = draft.model_copy(update={"edition": last.edition + 1})
            briefing = draft.with_id(key)
            row = {
                "id": briefing.id,
                "topic_key": key,
                "known_on": briefing.as_of,
                "record_mark": record_mark,
                "scope": scope,
            }
            added = (
                insert(briefings)
                .values(row | {"body": briefing.model_dump_json()})
                .returning(briefings.c.seq)
            )
            seq = connection.execute(added).scalar_one()
            treated = {
                event.id: {"event_id": event.id, "status": event.status, "treatment": treatment}
                for treatment, some in (
                    ("history", filed),
                    ("off_topic", off_topic),
                    ("shown", briefing.events),
                )
                for event in some
            }
            for rows in log.batches(treated.values()):
                connection.execute(insert(briefed_events).values(briefing_seq=seq), rows)
            keep_judgements(connection, seq, briefing)
            releases.take_over(connection, briefing, last)
            so_far = backlog.told_by(briefing.topic, briefing.as_of)
            backlog.note_caught_up(connection, seq, so_far, briefing.competitors, briefing.as_of)
            return briefing


def keep_judgements(connection: Connection, seq: int, briefing: Briefing) -> None:
    judgements: dict[tuple[str, str], Pattern | Strategy | Prediction] = {
        **{("pattern", pattern.key): pattern for pattern in briefing.patterns},
        **{("strategy", name_key(strategy.competitor)): strategy for strategy in briefing.strategies},
        **{("prediction", prediction.id): prediction for prediction in briefing.predictions},
    }
    for (kind, key), judgement in judgements.items():
        row = {"briefing_seq": seq, "kind": kind, "key": key, "body": judgement.model_dump_json()}
        connection.execute(insert(briefed_judgements), row)
