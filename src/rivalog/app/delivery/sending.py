"""Queueing what is to go out, and sending what is due."""

import datetime as dt
import time
from contextlib import suppress

from rivalog.app.review import carry_over, review_of
from rivalog.app.settings import Settings
from rivalog.domain.alerts import Delivery, DeliveryStatus, next_try
from rivalog.domain.briefing import Briefing
from rivalog.domain.errors import ConflictError, InputError, NotFoundError
from rivalog.domain.vocabulary import Status
from rivalog.memory.delivery.alerting import queue_alerts
from rivalog.memory.delivery.channels import Channels
from rivalog.memory.delivery.outbox import Outbox
from rivalog.memory.delivery.reviews import Reviews
from rivalog.memory.record.events import checked_limit
from rivalog.memory.store import HindsightStore
from rivalog.reports.messages import Message, alert_message, briefing_message


def after_run(store: HindsightStore, briefing: Briefing, *, hold: bool) -> Briefing:
    """Queue a run's briefing for its topic's channels, or hold it for approval. `send_due` sends it.

    Returns the edition to show: a further one, if the day's earlier review had to be carried over.
    Calling it again queues nothing more. A failed run has issued nothing, so nothing is queued.
    """
    if not briefing.id:
        return briefing
    briefing = carry_over(store, briefing)
    Reviews(store.database).release(briefing, hold, _moment(None))
    return briefing


def send_due(store: HindsightStore, settings: Settings, now: dt.datetime | None = None) -> list[Delivery]:
    """Queue alerts for new moves, then send whatever is due. Returns each delivery that was tried.

    Any number of threads and processes may call it at once. A failure is recorded, not raised.
    """
    start, began = _moment(now), time.monotonic()

    def moment() -> dt.datetime:
        return start + dt.timedelta(seconds=time.monotonic() - began)

    today = start.astimezone().date()
    queue_alerts(store.database, start, today)
    outbox, tried = Outbox(store.database), []
    while delivery := outbox.claim(start, moment()):
        # It keeps a channel's messages in order, and shows that this sender is alive.
        with store.database.lock(f"send {delivery.channel}", settings.send_seconds):
            tried.append(outbox.settle(delivery, *_attempt(store, settings, delivery, today, moment())))
    return tried


def list_deliveries(
    store: HindsightStore,
    *,
    status: DeliveryStatus | None = None,
    briefing_id: str | None = None,
    limit: int = 100,
) -> list[Delivery]:
    """Newest first. Those whose status is "failed" have been given up, and should be shown to someone."""
    return Outbox(store.database).all(status, briefing_id, checked_limit(limit) or 0)


def retry_delivery(store: HindsightStore, delivery_id: int) -> Delivery:
    """Make one that has not got through due now, for the next `send_due`."""
    outbox = Outbox(store.database)
    delivery = outbox.get(delivery_id)
    if delivery.status in ("sent", "cancelled"):
        raise InputError(f"Delivery {delivery_id} is {delivery.status}, so there is nothing to try again.")
    if delivery.standing == "sending":
        # A sender that was killed has let go of the lock.
        with store.database.lock(f"send {delivery.channel}") as is_free:
            if not is_free:
                raise ConflictError(f"Delivery {delivery_id} is being sent at this moment. Wait for it.")
    return outbox.retry(delivery, _moment(None))


def retry_failed(
    store: HindsightStore, *, channel: str | None = None, briefing_id: str | None = None
) -> None:
    """Those of a briefing; or those of a channel, unless they were given up."""
    for each in list_deliveries(store, briefing_id=briefing_id, status=None if briefing_id else "pending"):
        if each.standing in ("failed", "given up") and channel in (None, each.channel):
            retry_delivery(store, each.id)


def _attempt(
    store: HindsightStore, settings: Settings, delivery: Delivery, today: dt.date, now: dt.datetime
) -> tuple[DeliveryStatus, str, dt.datetime]:
    from rivalog.app.delivery.transport import send

    try:
        channel, url = Channels(store.database).with_address(delivery.channel)
    except NotFoundError:
        return "cancelled", "Its channel was removed.", now
    # Written at the last moment, so that it shows every change made while it waited.
    if delivery.briefing_id:
        message = _briefing(store, settings, delivery.briefing_id, channel.name)
    else:
        message = _alert(store, settings, delivery, today)
    if isinstance(message, str):
        return "cancelled", message, now
    if not (problem := send(url, channel.trusted, message, settings)):
        return "sent", "", now
    if problem.may_have_arrived:
        return "unconfirmed", problem.why, now
    if again := next_try(delivery.attempts, now):
        return "pending", problem.why, again
    return "failed", f"Given up after {delivery.attempts} tries. {problem.why}", now


def _briefing(store: HindsightStore, settings: Settings, briefing_id: str, channel: str) -> Message | str:
    """The message, or why there is none."""
    review = review_of(store, briefing_id)
    briefing = review.briefing
    if briefing.id != briefing_id:
        return f"Edition {briefing.edition} replaced it."
    had = Reviews(store.database).last_sent(briefing, channel)
    # What a person has read and released goes exactly as they read it.
    if had and not (review.approved_by or briefing.reviewed_by):
        briefing = briefing.beyond(had)
        if not briefing.claims:
            return f"It adds no news to edition {had.edition}, which the channel has had."
    return briefing_message(briefing, settings.public_url)


def _alert(store: HindsightStore, settings: Settings, delivery: Delivery, today: dt.date) -> Message | str:
    events = store.get_events(delivery.event_ids, as_of=today)
    for merged_away in set(delivery.event_ids) - events.keys():
        with suppress(NotFoundError):
            event = store.get_event(merged_away, as_of=today)
            events[event.id] = event
    standing = [event for event in events.values() if event.status is not Status.RETRACTED]
    if not standing:
        return "Its moves were withdrawn before it could be sent."
    return alert_message(standing, today, settings.public_url)


def _moment(now: dt.datetime | None) -> dt.datetime:
    return (now or dt.datetime.now(dt.UTC)).astimezone(dt.UTC)
