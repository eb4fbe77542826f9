"""A pricing page, read as plans. Each version that shows a change gives one event."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from rivalog.domain import wording
from rivalog.domain.base import Day, Model
from rivalog.domain.errors import SourceError
from rivalog.domain.price_changes import compare, history
from rivalog.domain.pricing import PriceList
from rivalog.domain.vocabulary import EventType
from rivalog.domain.watchlist import Observation
from rivalog.sources.fetch import Fetcher
from rivalog.sources.kind import Reading, SourceKind, Visit
from rivalog.sources.pricing.tracker import MissingPlans, PriceTracker, ReportedChange
from rivalog.sources.pricing.versions import PageVersion, archived_versions, live_version
from rivalog.sources.urls import web_address

_SAMPLES = 3


class _PricingState(Model):
    looked: Day | None = None
    doubt: MissingPlans | None = None
    first: PageVersion | None = None
    """The earliest version, which a later backfill must be able to quote."""
    backfilled: Day | None = None
    kept: bool = False
    """Version 0.1.0 kept no copy of a page that had not changed."""


def _read(visit: Visit, fetcher: Fetcher) -> Reading:
    url = web_address(visit.source.target)
    state = _PricingState.model_validate(visit.state)
    version = live_version(visit, fetcher, url)
    reading = Reading(url, detail=wording.counted(len(version.prices.plans), "plan"))
    known_from = min([version.day, *(seen.day for seen in visit.observations)])
    captures: list[PageVersion] = []
    backfilled = state.backfilled
    if visit.since and visit.discover and visit.since < min(backfilled or known_from, known_from):
        missing = "has none"
        try:
            captures = archived_versions(visit, fetcher, url, visit.since, known_from)
            backfilled = visit.since
        except SourceError as error:
            missing = str(error)
        if captures:
            reading.covers_from = max(visit.since, captures[0].day)
            reading.detail += f", {wording.counted(len(captures), 'archived capture')}"
        else:
            reading.gaps.append(f"earlier prices are missing: the Wayback Machine {missing}")

    # Versions older than every observation get a tracker of their own, and are then joined to the rest.
    older = not visit.observations or version.day < visit.observations[0].day
    early = [*captures, version] if older else captures
    past = PriceTracker()
    for each in early:
        past.add(each)
    tracker = past if older else _continue(visit, state, version, fetcher)
    for part in [past] if older else [past, tracker]:
        reading.observations += part.observations
        reading.findings += part.findings
    if early and visit.observations:
        _join(reading, past, visit.observations[0], [state.first or version, version])

    reading.kept = [version.document] if reading.observations or not state.kept else []
    reading.baseline = not (visit.observations or captures)
    reading.withdrawn = dict.fromkeys(tracker.undone, "the former prices came back, so this was a test")
    if tracker.guessed:
        billing = "a switch between monthly and annual billing"
        cause = "its slider's new position" if version.prices.slider else billing
        moves = wording.listed(change.title for change in tracker.guessed[:3])
        reading.notes.append(f"shows other prices ({moves}), which we took for {cause} and not for a change")
    if version.unreadable:
        reading.gaps.append(f"the price of {wording.listed(version.unreadable)} could not be read")
    if unshown := [name for name in tracker.unread if name not in version.unreadable]:
        names = wording.listed(unshown)
        reading.gaps.append(f"the page shows no price for {names}, and may not have loaded whole")
    reading.unchanged = not (reading.observations or reading.findings or reading.gaps)
    reading.state = _PricingState(
        looked=max(filter(None, (tracker.looked, state.looked)), default=None),
        doubt=tracker.doubt,
        first=early[0] if early else state.first,
        backfilled=backfilled,
        kept=True,
    ).model_dump(mode="json")
    return reading


def _continue(visit: Visit, state: _PricingState, version: PageVersion, fetcher: Fetcher) -> PriceTracker:
    earlier = [seen for seen in visit.observations if seen.day <= version.day]
    # Prices at one position of a slider compare only with those last seen at that position.
    if version.prices.slider:
        earlier = [seen for seen in earlier if seen.data.get("slider") == version.prices.slider] or earlier
    latest = earlier[-1]
    before = PriceList.model_validate(latest.data)
    looked = state.looked if state.looked and latest.day <= state.looked <= version.day else latest.day
    tracker = PriceTracker(before, looked, state.doubt)
    samples = []
    if compare(before, version.prices):
        told = {day for day, _ in history(earlier)}
        pairs = ((old, new) for old, new in pairwise(earlier) if new.day in told)
        tracker.steps = [ReportedChange(new.day, PriceList.model_validate(old.data)) for old, new in pairs]
        # We keep no cookies, so a test gives each load its own draw.
        with suppress(SourceError):
            for _ in range(_SAMPLES):
                samples.append(live_version(visit, fetcher, web_address(visit.source.target)))
    # A version that falls between two observations may show what the second was reported for.
    later = next((seen for seen in visit.observations if seen.day > version.day), None)
    reported = compare(before, PriceList.model_validate(later.data)) if later else []
    whole = [sample.prices for sample in samples if not sample.unfinished]
    tracker.add(version, [change.sentence for change in reported], whole)
    return tracker


def _join(reading: Reading, past: PriceTracker, first: Observation, at_hand: list[PageVersion]) -> None:
    """The step from the past to the first observation. It needs a page that shows the same, to quote."""
    prices = PriceList.model_validate(first.data)
    if same := next((version for version in at_hand if not compare(prices, version.prices)), None):
        step = replace(past, observations=[], findings=[])
        step.add(same.model_copy(update={"day": first.day}))
        reading.findings += step.findings
    elif past.prices and compare(past.prices, prices):
        day = wording.day(first.day)
        reading.gaps.append(f"prices changed before {day}, but that day's page was not kept")


_SUMMARY = "a pricing page, read as plans, prices and allowances"
PRICING = SourceKind(_SUMMARY, _read, web_address, frozenset({EventType.PRICING_CHANGE}))
