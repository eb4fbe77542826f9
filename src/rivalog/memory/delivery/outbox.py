"""What is to be sent, and what has been. Rows name briefings and events; they hold none of their text."""

import datetime as dt
from typing import Any

from sqlalchemy import select, true

from rivalog.domain.alerts import UNDER_WAY, Delivery, DeliveryStatus
from rivalog.domain.errors import NotFoundError
from rivalog.memory.database import Repository, Where, from_row, row_number
from rivalog.memory.schema import alerted_events, channels, deliveries

_LEASE = dt.timedelta(minutes=10)
_row = deliveries.c
_NEW = {"state": "pending", "attempts": 0, "detail": ""}
_IS_PENDING = _row.state == "pending"


class Outbox(Repository):
    def all(self, status: DeliveryStatus | None, briefing_id: str | None, limit: int) -> list[Delivery]:
        """Newest first."""
        wanted = ((_row.state, status), (_row.briefing_id, briefing_id))
        return self._where(*(column == value for column, value in wanted if value), limit=limit)

    def get(self, delivery_id: int) -> Delivery:
        if found := self._where(_row.id == row_number(delivery_id)):
            return found[0]
        raise NotFoundError(f"There is no delivery {delivery_id}. `rivalog deliveries` lists them.")

    def claim(self, due_by: dt.datetime, now: dt.datetime) -> Delivery | None:
        """Take the next that is due. Nobody else gets it, unless this sender dies and the lease runs out."""
        due = select(_row.id, _row.attempts).where(_IS_PENDING, _row.due_at <= due_by).order_by(_row.id)
        while row := self._db.first(due.limit(1)):
            untaken = (_row.id == row.id) & (_row.attempts == row.attempts) & _IS_PENDING
            taken = {"attempts": row.attempts + 1, "due_at": now + _LEASE, "detail": UNDER_WAY}
            with self._db.writing():
                if self._db.update(deliveries, untaken, **taken):
                    return self.get(row.id)
        return None

    def settle(
        self, delivery: Delivery, status: DeliveryStatus, detail: str, moment: dt.datetime
    ) -> Delivery:
        """`moment` is when it ended or, for one that is still pending, when to try again."""
        when = {"due_at": moment} if status == "pending" else {"settled_at": moment}
        # One that was cancelled while it was being sent stays so, unless it did get through.
        may_change = true() if status in ("sent", "unconfirmed") else _IS_PENDING
        self._db.update(deliveries, _row.id == delivery.id, may_change, state=status, detail=detail, **when)
        return delivery.model_copy(update={"status": status, "detail": detail, "due_at": None} | when)

    def retry(self, delivery: Delivery, now: dt.datetime) -> Delivery:
        """Unless it has moved on since it was read."""
        unchanged = (_row.state == delivery.status) & (_row.attempts == delivery.attempts)
        with self._db.writing():
            self._db.update(
                deliveries, _row.id == delivery.id, unchanged, due_at=now, settled_at=None, **_NEW
            )
            return self.get(delivery.id)

    def _where(self, *conditions: Where, limit: int = 1) -> list[Delivery]:
        query = select(deliveries, channels.c.name.label("channel"), _row.state.label("status")).join(
            channels
        )
        rows = self._db.rows(query.where(*conditions).order_by(_row.id.desc()).limit(limit))
        event_ids: dict[int, list[str]] = {row.id: [] for row in rows}
        for alerted in self._db.rows_for(select(alerted_events), alerted_events.c.delivery_id, event_ids):
            event_ids[alerted.delivery_id].append(alerted.event_id)
        return [
            from_row(
                Delivery,
                row,
                event_ids=sorted(event_ids[row.id]),
                due_at=row.due_at if row.state == "pending" else None,
            )
            for row in rows
        ]


def new_row(channel_id: int, now: dt.datetime) -> dict[str, Any]:
    return _NEW | {"channel_id": channel_id, "queued_at": now, "due_at": now}
