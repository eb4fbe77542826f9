"""Edits to a day's briefing, and which edition may go out. Each is unsent, held for approval, or queued."""

import datetime as dt
from collections.abc import Iterable

from sqlalchemy import Table, func, select

from rivalog.domain import wording
from rivalog.domain.briefing import Briefing
from rivalog.domain.errors import ConflictError, InputError, NotFoundError
from rivalog.domain.names import name_key
from rivalog.domain.review import Edit, Review
from rivalog.memory.database import Repository, Where, from_row, row_number
from rivalog.memory.delivery.outbox import new_row
from rivalog.memory.removals import Removals
from rivalog.memory.schema import approvals, briefed_events, briefings, channels, deliveries, review_edits
from rivalog.memory.watching.watchlists import of_topic, topic_key

_IS_HELD = approvals.c.approved_by.is_(None)
_DELIVERED = briefings.join(deliveries, deliveries.c.briefing_id == briefings.c.id)


class Reviews(Repository):
    def of(self, briefing: Briefing) -> Review:
        return self._review(topic_key(briefing.topic), briefing.as_of)

    def held(self) -> list[Review]:
        """Oldest first."""
        days = select(approvals.c.topic_key, approvals.c.day).where(_IS_HELD).distinct()
        return [
            self._review(*row) for row in self._db.rows(days.order_by(approvals.c.day, approvals.c.topic_key))
        ]

    def add(self, briefing: Briefing, edit: Edit, competitor: str | None) -> Edit:
        row = edit.model_dump(exclude={"id"}) | _day_of(briefing)
        row["competitor_key"] = competitor and name_key(competitor)
        return edit.model_copy(update={"id": self._db.add(review_edits, row)})

    def withdraw(self, edit_id: int) -> None:
        its = review_edits.c.id == row_number(edit_id)
        with self._db.writing():
            if (row := self._db.first(select(review_edits).where(its))) is None:
                raise NotFoundError(f"There is no edit {edit_id}. `rivalog review show` numbers them.")
            if row.action == "correct":
                raise InputError("A correction is in memory already. To take it back, correct it again.")
            if row.issued_in:
                raise InputError(f"That edit is in the briefing {row.issued_in}, which cannot change.")
            Removals(self._db).remove(f"edit {edit_id} of a review", review_edits, its)

    def mark_issued(self, edits: list[Edit], briefing: Briefing) -> None:
        waiting = review_edits.c.id.in_([edit.id for edit in edits]) & review_edits.c.issued_in.is_(None)
        self._db.update(review_edits, waiting, issued_in=briefing.id)

    def treatments(self, briefing: Briefing) -> dict[str, str]:
        """Whether the edition showed each event, filed it as history, or left it out."""
        query = select(briefed_events.c.event_id, briefed_events.c.treatment).join(briefings)
        return dict(self._db.rows(query.where(briefings.c.id == briefing.id)))

    def last_sent(self, briefing: Briefing, channel: str | None = None) -> Briefing | None:
        """The day's latest edition that has gone to this channel, or to any."""
        sent = select(briefings.c.body).select_from(_DELIVERED.join(channels))
        sent = sent.where(_editions_of(briefing), deliveries.c.state.in_(("sent", "unconfirmed")))
        if channel is not None:
            sent = sent.where(channels.c.name == channel)
        return next(iter(self._db.models(Briefing, sent.order_by(briefings.c.seq.desc()).limit(1))), None)

    def release(self, briefing: Briefing, hold: bool, now: dt.datetime) -> None:
        """Queue the day's latest edition; or hold it, if asked to or if it lacks an approval it needs."""
        with self._db.writing():
            self._release(self.of(briefing).briefing, hold, now)

    def approve(self, briefing: Briefing, author: str, now: dt.datetime) -> None:
        with self._db.writing():
            self._db.upsert(approvals, {"briefing_id": briefing.id} | _day_of(briefing))
            waiting = _same_day(approvals, briefing) & _IS_HELD
            self._db.update(approvals, waiting, approved_by=author, approved_at=now)
            self._release(briefing, False, now)

    def take_over(self, briefing: Briefing, last: Briefing | None) -> None:
        """A new edition takes the last one's place in the queue, so that a replaced one is never sent."""
        db, now, row = self._db, dt.datetime.now(dt.UTC), deliveries.c
        editions = select(briefings.c.id).where(_editions_of(briefing))
        waiting = row.briefing_id.in_(editions) & row.state.in_(("pending", "failed"))
        left = db.scalars(select(row.channel_id).where(waiting))
        why = f"Edition {briefing.edition} replaced it."
        db.update(deliveries, waiting, state="cancelled", detail=why, settled_at=now)
        approval = _same_day(approvals, briefing)
        was_read = db.exists(approval) or (last and last.reviewed_by and not briefing.reviewed_by)
        if (left and was_read) or db.exists(approval, _IS_HELD):
            self._hold(briefing)
        elif left:
            self._queue(briefing, left if briefing.reviewed_by else self._subscribers(briefing), now)
        elif self._subscribers(briefing):
            db.update(briefings, briefings.c.id == briefing.id, unsent=True)

    def _review(self, key: str, day: dt.date) -> Review:
        db = self._db
        editions = select(briefings.c.body).where(briefings.c.topic_key == key, briefings.c.known_on == day)
        with db.reading():
            [latest] = db.models(Briefing, editions.order_by(briefings.c.seq.desc()).limit(1))
            edits = select(review_edits).where(_same_day(review_edits, latest)).order_by(review_edits.c.id)
            approvers = select(approvals.c.briefing_id, approvals.c.approved_by)
            approved_by = dict(db.rows(approvers.where(_same_day(approvals, latest))))
            return Review(
                briefing=latest,
                edits=[from_row(Edit, row) for row in db.rows(edits)],
                held=None in approved_by.values(),
                approved_by=approved_by.get(latest.id),
            )

    def _release(self, briefing: Briefing, hold: bool, now: dt.datetime) -> None:
        db = self._db
        if day := db.scalar(select(briefings.c.retold_on).where(briefings.c.id == briefing.id)):
            raise ConflictError(
                f"Its news was carried into the briefing of {wording.day(day)}. Send that one."
            )
        needs_approval = hold or db.exists(_same_day(approvals, briefing))
        for each in (*self._skipped(briefing), briefing):
            has_edits = db.exists(_same_day(review_edits, each), review_edits.c.issued_in.is_(None))
            is_approved = db.exists(approvals.c.briefing_id == each.id, ~_IS_HELD)
            was_kept_back = each.reviewed_by and each is not briefing
            if (needs_approval or has_edits or was_kept_back) and not is_approved:
                self._hold(each)
            else:
                self._queue(each, self._subscribers(each), now)

    def _skipped(self, briefing: Briefing) -> list[Briefing]:
        """Earlier briefings that subscribers missed, and whose news this one therefore leaves out."""
        ours, day = of_topic(briefings, briefing.topic), briefings.c.known_on
        if (first := self._db.scalar(select(func.min(day)).select_from(_DELIVERED).where(ours))) is None:
            return []
        unsent = select(briefings.c.body).where(ours, briefings.c.unsent, briefings.c.retold_on.is_(None))
        unsent = unsent.where(day >= first, day < briefing.as_of).order_by(briefings.c.seq)
        last_editions = {each.as_of: each for each in self._db.models(Briefing, unsent)}
        return [each for each in last_editions.values() if each.claims]

    def _subscribers(self, briefing: Briefing) -> list[int]:
        rows = self._db.rows(select(channels.c.id, channels.c.topics).where(channels.c.briefings))
        key = topic_key(briefing.topic)
        return [id_ for id_, topics in rows if not topics or key in map(topic_key, topics)]

    def _hold(self, briefing: Briefing) -> None:
        self._db.upsert(approvals, {"briefing_id": briefing.id} | _day_of(briefing))
        self._db.update(briefings, _editions_of(briefing), unsent=False)

    def _queue(self, briefing: Briefing, channel_ids: Iterable[int], now: dt.datetime) -> None:
        self._db.upsert(deliveries, [new_row(id_, now) | {"briefing_id": briefing.id} for id_ in channel_ids])
        self._db.update(briefings, _editions_of(briefing), unsent=False)


def _day_of(briefing: Briefing) -> dict[str, object]:
    return {"topic_key": topic_key(briefing.topic), "day": briefing.as_of}


def _same_day(table: Table, briefing: Briefing) -> Where:
    return of_topic(table, briefing.topic) & (table.c.day == briefing.as_of)


def _editions_of(briefing: Briefing) -> Where:
    return of_topic(briefings, briefing.topic) & (briefings.c.known_on == briefing.as_of)
