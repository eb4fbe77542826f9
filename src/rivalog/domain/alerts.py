"""Where briefings and alerts go, which moves alert, and when a failure is tried again."""

import datetime as dt
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from rivalog.domain import wording
from rivalog.domain.base import Model
from rivalog.domain.events import CompetitorEvent, Name
from rivalog.domain.names import name_key
from rivalog.domain.vocabulary import EventType, Status

FRESH_DAYS = 14
"""An older move never alerts, however lately it was found."""
ALERT_GAP = dt.timedelta(minutes=15)
"""A channel gets one alert in this time at most. What comes up meanwhile goes into the next."""
RETRY_AFTER = tuple(dt.timedelta(minutes=minutes) for minutes in (1, 5, 30, 120, 360, 960))

DeliveryStatus = Literal["pending", "sent", "unconfirmed", "failed", "cancelled"]
UNDER_WAY = "A sender has taken it, and has not said how it went."


class Channel(Model):
    """A place to send to. Its address is a secret, so this model does not hold it."""

    name: Name
    service: str = ""
    """The kind of address, with all the rest masked: "slack://…"."""
    briefings: bool = True
    """False for a channel that takes alerts only."""
    topics: list[Name] = Field(default_factory=list)
    """Whose briefings it takes. Empty means every topic's."""
    trusted: bool = False

    @property
    def takes(self) -> str:
        topics = wording.listed(self.topics) or "every topic"
        return f"briefings on {topics}" if self.briefings else "alerts only"

    def takes_briefings_on(self, topic: str) -> bool:
        return self.briefings and topic in (self.topics or [topic])


class AlertRule(Model):
    """Every condition that is set must hold."""

    id: int = 0
    channel: Name
    competitor: Name | None = None
    event_types: list[Annotated[EventType, BeforeValidator(EventType.read)]] = Field(default_factory=list)
    min_impact: float = Field(default=0, ge=0, le=10)
    rumours: bool = False

    def matches(self, event: CompetitorEvent) -> bool:
        return (
            (event.is_fact or (self.rumours and event.status is Status.RUMOURED))
            and (self.competitor is None or name_key(self.competitor) == name_key(event.competitor))
            and (not self.event_types or event.event_type in self.event_types)
            and event.impact_score >= self.min_impact
        )

    def __str__(self) -> str:
        what = wording.listed((wording.NOUNS[kind] for kind in self.event_types), "or") or "move"
        weight = f" with an impact of {self.min_impact:g} or more" if self.min_impact else ""
        rumours = ", rumours included" if self.rumours else ""
        return f"any {what} by {self.competitor or 'anyone'}{weight}{rumours}"


class Delivery(Model):
    """One message to one channel: a briefing, or an alert on some events."""

    id: int
    channel: str
    briefing_id: str | None
    event_ids: list[str]
    status: DeliveryStatus
    """ "failed" means given up. One that will be tried again is "pending", with the failure as `detail`.
    "unconfirmed" means that the service took it and never answered, so it is not repeated unasked."""
    attempts: int
    queued_at: dt.datetime
    due_at: dt.datetime | None
    settled_at: dt.datetime | None
    detail: str

    @property
    def standing(self) -> str:
        """The status as a person is told it: "pending" covers three quite different things."""
        if self.status != "pending":
            return "given up" if self.status == "failed" else self.status
        return "sending" if self.detail == UNDER_WAY else "failed" if self.attempts else "queued"

    @property
    def can_be_retried(self) -> bool:
        return self.status not in ("sent", "cancelled") and self.attempts > 0


def next_try(attempts: int, now: dt.datetime) -> dt.datetime | None:
    """When to try again after so many failures. None means give up."""
    return now + RETRY_AFTER[attempts - 1] if attempts <= len(RETRY_AFTER) else None
