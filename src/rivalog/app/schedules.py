"""Schedules, and the runs that they call for."""

import datetime as dt
import logging

from rivalog.app.settings import Settings
from rivalog.domain.briefing import Briefing
from rivalog.domain.errors import NotFoundError, RivalogError
from rivalog.domain.schedule import Recurrence
from rivalog.memory.store import HindsightStore
from rivalog.memory.watching.schedules import Schedule as Schedule
from rivalog.memory.watching.schedules import Schedules
from rivalog.memory.watching.watchlists import topic_key

MOST_ATTEMPTS = 3
RETRY_AFTER = dt.timedelta(minutes=20)

logger = logging.getLogger(__name__)


def set_schedule(
    store: HindsightStore,
    topic: str,
    text: str,
    *,
    needs_approval: bool | None = None,
    discover: bool | None = None,
    now: dt.datetime | None = None,
) -> Schedule:
    """Brief the topic at these times, starting with the next of them. An option left out keeps its value."""
    name, now = store.watchlists.get(topic).name, now or _now()
    with store.transaction():
        before = get_schedule(store, name)
        former = Recurrence.parse(before.recurrence) if before else None
        recurrence = Recurrence.parse(text).anchored(now, former)
        schedule = Schedule(topic=name, recurrence=str(recurrence), due_at=recurrence.next(now))
        if before and before.recurrence == schedule.recurrence:
            schedule = before
        for option, value in {"needs_approval": needs_approval, "discover": discover}.items():
            kept = getattr(before or schedule, option)
            schedule = schedule.model_copy(update={option: kept if value is None else value})
        Schedules(store.database).put(schedule)
    return schedule


def get_schedule(store: HindsightStore, topic: str) -> Schedule | None:
    return next(iter(Schedules(store.database).all(topic)), None)


def list_schedules(store: HindsightStore) -> list[Schedule]:
    return Schedules(store.database).all()


def remove_schedule(store: HindsightStore, topic: str) -> None:
    name = store.watchlists.get(topic).name
    if not Schedules(store.database).remove(name):
        raise NotFoundError(f"{name!r} has no schedule. `rivalog schedule` lists them.")


def due_topics(store: HindsightStore, now: dt.datetime | None = None) -> list[str]:
    return [schedule.topic for schedule in list_schedules(store) if schedule.due_at <= (now or _now())]


def run_if_due(
    store: HindsightStore, settings: Settings, topic: str, now: dt.datetime | None = None
) -> str | None:
    """One run stands for every time that was missed. Returns how it went, or None if there was none to do.

    The schedule moves on only after the briefing is queued for delivery, so a run that is killed stays due.
    """
    with store.database.lock(f"schedule {topic_key(topic)}") as held:
        schedule, now = get_schedule(store, topic), now or _now()
        if not held or schedule is None or schedule.due_at > now:
            return None
        recurrence = Recurrence.parse(schedule.recurrence)
        issued, outcome = _attempt(store, settings, schedule, now.astimezone(recurrence.zone).date())
        changes = {"due_at": recurrence.next(now), "attempts": 0}
        if not issued and schedule.attempts + 1 < MOST_ATTEMPTS:
            changes = {"due_at": min(now + RETRY_AFTER, recurrence.next(now))}
        Schedules(store.database).advance(schedule, last_outcome=outcome, **changes)
        return outcome


def _attempt(store: HindsightStore, settings: Settings, schedule: Schedule, day: dt.date) -> tuple[bool, str]:
    from rivalog.app.delivery import after_run

    try:
        briefing = _briefing_for(store, settings, schedule, day)
        if briefing.status == "failed":
            return False, f"{day}: {briefing.notices[0]} `rivalog sources` shows why."
        briefing = after_run(store, briefing, hold=schedule.needs_approval)
    except RivalogError as error:
        return False, f"{day}: {error}"
    # A fault in one topic must not stop the worker, nor be tried again without end.
    except Exception as error:
        logger.exception("The run for %r broke", schedule.topic)
        return False, f"{day}: the run broke on a fault in rivalog ({type(error).__name__})."
    return True, f"{day}: briefing {briefing.id}, {briefing.status}"


def _briefing_for(store: HindsightStore, settings: Settings, schedule: Schedule, day: dt.date) -> Briefing:
    from rivalog.app.briefing import run_briefing

    latest = next(iter(store.briefings.all(dt.date.max, schedule.topic, limit=1)), None)
    if schedule.attempts and latest and latest.id != schedule.briefing_before:
        return latest  # A worker issued it, and died before it could say so.
    if schedule.attempts >= MOST_ATTEMPTS:
        raise RivalogError(
            f"The worker was stopped in mid-run {schedule.attempts} times. See `rivalog runs`."
        )
    begun = {"attempts": schedule.attempts + 1, "briefing_before": latest and latest.id}
    Schedules(store.database).advance(schedule, **begun)
    store.briefings.retell_unsent(schedule.topic, day)
    return run_briefing(schedule.topic, store=store, as_of=day, discover=schedule.discover, settings=settings)


def _now() -> dt.datetime:
    return dt.datetime.now(dt.UTC)
