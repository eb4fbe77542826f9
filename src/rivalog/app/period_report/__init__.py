"""The period in review."""

import datetime as dt
from collections.abc import Iterator, Sequence

from rivalog.app.capabilities import Progress
from rivalog.app.period_report import chapters, subjects
from rivalog.domain import wording
from rivalog.domain.base import days_before, parse_day
from rivalog.domain.dates import DateRange
from rivalog.domain.errors import InputError
from rivalog.domain.events import CompetitorEvent, Events
from rivalog.domain.queries import EventFilter
from rivalog.domain.report import Chapter, Report
from rivalog.domain.watchlist import Topic, by_terms
from rivalog.memory.store import DayLike, HindsightStore
from rivalog.pipeline.capabilities import fill_in
from rivalog.pipeline.comparison import compare
from rivalog.pipeline.memory import by_importance

_QUARTER_DAYS, _UNREAD_DAYS = 90, 7


def report(
    store: HindsightStore,
    topic: str,
    since: DayLike = None,
    until: DayLike = None,
    *,
    as_of: DayLike = None,
    among: Sequence[str] | None = None,
    progress: Progress | None = None,
) -> Report:
    """From `since` to `until`, both included: by default the 90 days up to `as_of`.

    `among` limits it to some of the topic's competitors.
    """
    watched, day = store.watchlists.get(topic), store.clock(as_of)
    if among is not None:
        watches = [watch for watch in watched.watches if watch.competitor.name in among]
        watched = watched.model_copy(update={"watches": watches})
    last = day if until is None else min(parse_day(until), day)
    first = days_before(last, _QUARTER_DAYS) if since is None else parse_day(since)
    if first > last:
        raise InputError(f"The period starts on {first}, after its end on {last}. Give an earlier start.")
    rivals = [each.name for each in watched.rivals]
    history = _on_topic(store, watched, last, day)
    moves = [event for event in history if event.date >= first]
    notices = list(_gaps(store, watched, first, last, day))
    if not any(event.competitor in rivals for event in moves):
        notices.insert(0, "No move by a rival is on record for this period.")
    written = list(_chapters(store, watched, history, DateRange(first, last), progress))
    if not moves:  # the notice says it once
        written = [each for each in written if each.rows]
    cells = [cell for each in written for row in each.rows for cell in row]
    claims = [claim for each in written for claim in each.claims]
    cited = {id_ for claim in (*cells, *claims) for id_ in claim.event_ids}
    return Report(
        topic=watched.name,
        since=first,
        until=last,
        own=watched.own.name if watched.own else None,
        rivals=rivals,
        chapters=written,
        events=list(store.get_events(sorted(cited), as_of=day).values()),
        notices=notices,
        fiction=any(each.fiction for each in store.briefings.all(dt.date.max, watched.name, 1)),
    )


def _chapters(
    store: HindsightStore, topic: Topic, history: Events, days: DateRange, progress: Progress | None
) -> Iterator[Chapter]:
    since, until = days
    moves = by_importance(event for event in history if event.date >= since)
    own = topic.own.name if topic.own else None
    theirs = [event for event in moves if event.competitor != own]
    compared = compare(store, topic, theirs, until)
    if theirs := by_importance(theirs, lifts={id_: each.lift for id_, each in compared.items()}):
        yield chapters.highlights(store, theirs, compared, until)
        yield from subjects.chapters(store, topic, theirs, until)
    # Only the topic's own rows: those that a matrix merely proposes are too often wrong for a meeting.
    matrix = fill_in(store, topic, store.capabilities.rows(topic.name), until, progress)
    yield from chapters.prices(moves, until)
    yield from chapters.plans(store, topic, since, until)
    yield from chapters.grid(matrix, own, since)
    if own:
        yield chapters.gains_and_losses(matrix, own, since, moves, compared)
    yield chapters.promised([event for event in history if event.competitor != own], since, until)
    predictions = [p for rival in topic.rivals for p in store.get_predictions(rival.name, as_of=until)]
    yield chapters.our_record([each for each in predictions if since <= each.deadline <= until])


def _on_topic(store: HindsightStore, topic: Topic, until: dt.date, as_of: dt.date) -> list[CompetitorEvent]:
    """The watchlist's terms outrank what a briefing made of an event's meaning."""
    if not (watches := {watch.competitor.name: watch for watch in topic.watches}):
        return []
    aside = store.briefings.backlog(topic.name, list(watches), as_of).off_topic_ids
    events = store.select(EventFilter(as_of=as_of, competitors=tuple(watches), until=until))
    verdicts = ((event, by_terms(event, watches[event.competitor])) for event in events)
    return [event for event, wanted in verdicts if (event.id not in aside if wanted is None else wanted)]


def _gaps(store: HindsightStore, topic: Topic, since: dt.date, until: dt.date, day: dt.date) -> Iterator[str]:
    """Silence from a source that was not read must not pass for a quiet period."""
    unread, in_part = [], []
    for name, spans in store.readings.coverage([each.name for each in topic.competitors], day).items():
        days = dict.fromkeys((span.source for span in spans), 0)
        for span in spans:
            days[span.source] += max(0, (min(span.last, until) - max(span.first, since)).days + 1)
        if not any(days.values()):
            unread.append(name)
        elif min(days.values()) < (until - since).days - _UNREAD_DAYS:
            in_part.append(name)
    if names := wording.listed(unread, "or"):
        yield f"No watched source of {names} was read for this period, so moves may be missing."
    if names := wording.listed(in_part):
        yield f"Not every source of {names} was read for the whole period, so moves may be missing."
