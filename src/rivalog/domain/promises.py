"""What a competitor said was coming, and whether it came, and the odds on what is still open."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator, Sequence

from rivalog.domain import announcements, wording
from rivalog.domain.base import Model, grouped
from rivalog.domain.deadlines import due_day
from rivalog.domain.events import CompetitorEvent, Events, facts_by
from rivalog.domain.moves import same_subject
from rivalog.domain.predictions import Engine, Prediction
from rivalog.domain.vocabulary import EventType, LenientEnum, ReleaseStage
from rivalog.lexicon import words

_GRACE = dt.timedelta(days=7)
_TO_COME = (ReleaseStage.PLANNED, ReleaseStage.PREVIEW)
_UNDATED = dt.timedelta(days=120)
_FRESH_DAYS = 30
_MOST_ON_PROMISES = 2
# Before any record, and what it is worth in promises. Many things ship with no second announcement.
_PRIOR_IF_DATED, _PRIOR_IF_UNDATED, _PRIOR_WEIGHT = 0.5, 0.25, 4


class PromiseStatus(LenientEnum):
    OPEN = "open"
    KEPT = "kept"
    LATE = "late"
    """It came after its day, or a launch is a week past its day with no sign of it."""
    DROPPED = "dropped"


class Promise(Model):
    competitor: str
    subject: str
    stage: ReleaseStage
    """As last announced before it was settled: `planned` or `preview`."""
    event_type: EventType
    made_on: dt.date
    due: dt.date | None = None
    """The last day of the period first named."""
    status: PromiseStatus = PromiseStatus.OPEN
    settled_on: dt.date | None = None
    """The day of the move that delivered or dropped it."""
    event_ids: list[str]

    @property
    def is_delivered(self) -> bool:
        return self.settled_on is not None and self.status is not PromiseStatus.DROPPED

    @property
    def summary(self) -> str:
        """ "promised on 3 March 2026 for 30 June 2026; delivered on 9 August 2026"."""
        made = "in preview since" if self.stage is ReleaseStage.PREVIEW and not self.due else "promised on"
        said = f"{made} {wording.day(self.made_on)}" + (f" for {wording.day(self.due)}" if self.due else "")
        if self.settled_on:
            outcome = "delivered" if self.is_delivered else "dropped"
            return f"{said}; {outcome} on {wording.day(self.settled_on)}"
        return f"{said}; no sign of it yet" if self.status is PromiseStatus.LATE else said


def ledger(events: Events, as_of: dt.date) -> list[Promise]:
    """Newest first."""
    staged = (event for event in facts_by(events, as_of) if event.subject and event.stage)
    found = [p for own in grouped(staged, lambda e: e.competitor).values() for p in _promises(own, as_of)]
    return sorted(found, key=lambda promise: promise.made_on, reverse=True)


def record(promises: Sequence[Promise]) -> str:
    """ "two kept, one late and three open"."""
    counts = Counter(promise.status for promise in promises)
    order = (PromiseStatus.KEPT, PromiseStatus.LATE, PromiseStatus.DROPPED, PromiseStatus.OPEN)
    return wording.listed(f"{wording.number(counts[status])} {status}" for status in order if counts[status])


def _promises(events: Events, as_of: dt.date) -> Iterator[Promise]:
    taken: set[str] = set()
    for at, first in enumerate(events):
        if first.stage not in _TO_COME or first.id in taken:
            continue
        chain, end = [first], None
        for later in events[at + 1 :]:
            if later.date > first.date and same_subject(first.subject, later.subject, first.competitor):
                if later.stage not in _TO_COME or (later.stage is ReleaseStage.PREVIEW and _is_a_beta(first)):
                    end = later
                    break
                chain.append(later)
        taken.update(event.id for event in chain)
        due = next(filter(None, map(_due, chain)), None)
        yield Promise(
            competitor=first.competitor,
            subject=(first.subject or "") if announcements.is_named(first) else first.title,
            stage=chain[-1].stage or ReleaseStage.PLANNED,
            event_type=first.event_type,
            made_on=first.date,
            due=due,
            status=_status(first, due, end, as_of),
            settled_on=end.date if end else None,
            event_ids=[event.id for event in (*chain, end) if event],
        )


def _status(
    first: CompetitorEvent, due: dt.date | None, end: CompetitorEvent | None, as_of: dt.date
) -> PromiseStatus:
    if end and end.stage is ReleaseStage.RETIRED:
        return PromiseStatus.DROPPED
    if end:
        return PromiseStatus.LATE if due and end.date - due > _GRACE else PromiseStatus.KEPT
    # A new price takes effect without a second announcement, so silence says nothing of it.
    is_overdue = due and as_of - due > _GRACE and first.event_type is EventType.FEATURE_LAUNCH
    return PromiseStatus.LATE if is_overdue else PromiseStatus.OPEN


def _is_a_beta(promise: CompetitorEvent) -> bool:
    """What was promised is the preview itself."""
    said, is_planned = promise.first_quote, promise.stage is ReleaseStage.PLANNED
    return is_planned and bool(words("preview").search(said)) and not words("available").search(said)


def _due(event: CompetitorEvent) -> dt.date | None:
    said = (*(item.quote for item in event.evidence), event.description, event.title)
    texts = (words("denied").sub("", text) for text in said)
    # Beside a beta, a day may as well be the one on which it opens or stops being free.
    of_release = (t for t in texts if event.stage is ReleaseStage.PLANNED or words("available").search(t))
    return next(filter(None, (due_day(text, event.date) for text in of_release)), None)


def predict_promises(events: Events, as_of: dt.date, past: Sequence[Prediction] = ()) -> list[Prediction]:
    """For the notable launches that were promised lately and have no prediction yet."""
    launches = [each for each in ledger(events, as_of) if each.event_type is EventType.FEATURE_LAUNCH]
    predicted = {id_ for prediction in past if prediction.subject for id_ in prediction.event_ids}
    notable = {event.id for event in events if event.impact_score >= 4 and announcements.is_named(event)}
    fresh = (
        each
        for each in launches
        if each.status is PromiseStatus.OPEN
        and (as_of - each.made_on).days <= _FRESH_DAYS
        and _deadline(each) > as_of
        and predicted.isdisjoint(each.event_ids)
        and each.event_ids[0] in notable
    )
    return [_prediction(promise, launches, as_of) for promise in fresh][:_MOST_ON_PROMISES]


def _prediction(promise: Promise, everyones: Sequence[Promise], as_of: dt.date) -> Prediction:
    # One whose time is not up is left out, kept or not.
    alike = [each for each in everyones if bool(each.due) == bool(promise.due) and _deadline(each) < as_of]
    own = [_came_in_time(each) for each in alike if each.competitor == promise.competitor]
    usual = _share(list(map(_came_in_time, alike)), _PRIOR_IF_DATED if promise.due else _PRIOR_IF_UNDATED)
    deadline = _deadline(promise)
    step = "leave preview" if promise.stage is ReleaseStage.PREVIEW else "ship"
    kept = "came by the day it named" if promise.due else "came within four months"
    grounds = (
        f"Of its {wording.counted(len(own), 'earlier promise')} of this kind, {sum(own) or 'none'} {kept}."
        if own
        else "It has no record of such promises yet, so this is the market average."
    )
    what = promise.subject
    what = what if promise.competitor in what else f"{wording.possessive(promise.competitor)} {what}"
    return Prediction(
        competitor=promise.competitor,
        event_type=EventType.FEATURE_LAUNCH,
        subject=promise.subject,
        stage=ReleaseStage.AVAILABLE,
        statement=f"{what} will {step} by {wording.day(deadline, as_of)}.",
        rationale=grounds,
        probability=round(_share(own, usual), 2),
        base_rate=round(usual, 4),
        made_on=as_of,
        deadline=deadline,
        event_ids=promise.event_ids,
        engine=Engine.EMBEDDED,
    )


def _came_in_time(promise: Promise) -> bool:
    return promise.is_delivered and (promise.settled_on or dt.date.max) <= _deadline(promise)


def _deadline(promise: Promise) -> dt.date:
    return promise.due or promise.made_on + min(_UNDATED, dt.date.max - promise.made_on)


def _share(outcomes: Sequence[bool], prior: float) -> float:
    return (sum(outcomes) + _PRIOR_WEIGHT * prior) / (len(outcomes) + _PRIOR_WEIGHT)
