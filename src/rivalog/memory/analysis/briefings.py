"""Issued briefings, and how each treated its events."""

import datetime as dt
from collections.abc import Collection, Sequence

from sqlalchemy import func, select

from rivalog.domain.base import one_line
from rivalog.domain.briefing import Briefing, Retelling
from rivalog.domain.errors import NotFoundError
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.names import name_key
from rivalog.domain.patterns import Pattern
from rivalog.domain.predictions import Prediction
from rivalog.domain.strategy import Strategy
from rivalog.memory.analysis import backlog
from rivalog.memory.analysis.backlog import NEWEST_FIRST, OLDEST_FIRST, Backlog
from rivalog.memory.database import Database, Repository, Where
from rivalog.memory.delivery.reviews import Reviews
from rivalog.memory.schema import (
    briefed_competitors,
    briefed_events,
    briefed_judgements,
    briefings,
    schedules,
)
from rivalog.memory.watching.watchlists import of_topic, topic_key


class Briefings(Repository):
    def where(self, *conditions: Where, limit: int | None = None) -> list[Briefing]:
        """Newest first."""
        query = select(briefings.c.body).where(*conditions).order_by(*NEWEST_FIRST).limit(limit)
        return self._db.models(Briefing, query)

    def all(self, as_of: dt.date, topic: str | None = None, limit: int | None = None) -> list[Briefing]:
        return self.where(briefings.c.known_on <= as_of, of_topic(briefings, topic), limit=limit)

    def get(self, briefing_id: str) -> Briefing:
        if found := self.where(briefings.c.id == one_line(briefing_id)):
            return found[0]
        raise NotFoundError(f"No briefing {briefing_id!r} is stored. `rivalog briefings` lists them.")

    def retellings(self, events: Sequence[CompetitorEvent], as_of: dt.date) -> dict[str, Retelling]:
        """By event id, a model's words in the last briefing that told the move as news."""
        days = briefings.c.known_on.between(min((event.date for event in events), default=as_of), as_of)
        query = select(briefings.c.body).where(days, briefings.c.body.contains('"engine":"crew"'))
        found: dict[str, Retelling | None] = {}
        for briefing in map(Briefing.model_validate_json, self._db.scalars(query.order_by(*OLDEST_FIRST))):
            told = {*briefing.new_event_ids, *briefing.dismissed}
            found |= {event.id: briefing.retelling(event) for event in events if event.id in told}
        return {id_: each for id_, each in found.items() if each}

    def days_from(self, topic: str, first: dt.date) -> set[dt.date]:
        """The days, this one or later, for which the topic has a briefing."""
        day = briefings.c.known_on
        return set(self._db.scalars(select(day).where(of_topic(briefings, topic), day >= first)))

    def last_scheduled_day(self, after: dt.date, until: dt.date) -> dt.date | None:
        """The last of these days on which a topic with a schedule was briefed."""
        day, is_scheduled = briefings.c.known_on, briefings.c.topic_key.in_(select(schedules.c.topic_key))
        return max(self._db.scalars(select(day).where(is_scheduled, day > after, day <= until)), default=None)

    def backlog(self, topic: str, names: Sequence[str], as_of: dt.date) -> Backlog:
        with self._db.reading():
            return backlog.of(self._db, topic, names, as_of)

    def retell_unsent(self, topic: str, day: dt.date) -> None:
        """Have this day's briefing tell the news of earlier ones that never went to the topic's channels."""
        ours = of_topic(briefings, topic)
        unsent = ours & briefings.c.unsent & briefings.c.retold_on.is_(None) & (briefings.c.known_on < day)
        with self._db.writing():
            if first := self._db.scalar(select(func.min(briefings.c.seq)).where(unsent)):
                self._db.update(briefings, unsent, retold_on=day)
                since = select(briefings.c.seq).where(ours, briefings.c.seq >= first)
                self._db.delete(briefed_competitors, briefed_competitors.c.briefing_seq.in_(since))

    def relevance_settled(self, topic: str, as_of: dt.date, scope: str) -> dict[str, bool]:
        """Whether each event was on topic, as the day's latest edition with this scope judged it."""
        alike = of_topic(briefings, topic) & (briefings.c.known_on == as_of) & (briefings.c.scope == scope)
        latest = select(func.max(briefings.c.seq)).where(alike).scalar_subquery()
        rows = self._db.rows(select(briefed_events).where(briefed_events.c.briefing_seq == latest))
        return {row.event_id: row.treatment != "off_topic" for row in rows}

    def issue(
        self,
        draft: Briefing,
        filed: Collection[CompetitorEvent],
        off_topic: Collection[CompetitorEvent],
        record_mark: int,
        scope: str | None = None,
    ) -> Briefing:
        """Store a briefing as the day's next edition; or return the day's last, if this adds nothing."""
        db, key = self._db, topic_key(draft.topic)
        with db.writing():
            today = self.where(briefings.c.topic_key == key, briefings.c.known_on == draft.as_of, limit=1)
            if last := next(iter(today), None):
                if not draft.adds_to(last):
                    return last
                draft = draft.model_copy(update={"edition": last.edition + 1})
            briefing = draft.with_id(key)
            row = {"id": briefing.id, "topic_key": key, "known_on": briefing.as_of, "scope": scope}
            seq = db.add(briefings, row | {"record_mark": record_mark, "body": briefing.model_dump_json()})
            treatments = {"history": filed, "off_topic": off_topic, "shown": briefing.events}
            treated = {
                event.id: {
                    "briefing_seq": seq,
                    "event_id": event.id,
                    "status": event.status,
                    "treatment": how,
                }
                for how, some in treatments.items()
                for event in some
            }
            db.insert(briefed_events, list(treated.values()))
            keep_judgements(db, seq, briefing)
            Reviews(db).take_over(briefing, last)
            so_far = backlog.told_by(briefing.topic, briefing.as_of)
            backlog.note_caught_up(db, seq, so_far, briefing.competitors, briefing.as_of)
            return briefing


def keep_judgements(db: Database, seq: int, briefing: Briefing) -> None:
    judgements: dict[tuple[str, str], Pattern | Strategy | Prediction] = {
        **{("pattern", pattern.key): pattern for pattern in briefing.patterns},
        **{("strategy", name_key(strategy.competitor)): strategy for strategy in briefing.strategies},
        **{("prediction", prediction.id): prediction for prediction in briefing.predictions},
    }
    for (kind, key), judgement in judgements.items():
        row = {"briefing_seq": seq, "kind": kind, "key": key, "body": judgement.model_dump_json()}
        db.insert(briefed_judgements, row)
