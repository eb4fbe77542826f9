"""A pricing page, read as plans. Each look that shows a change gives one event."""

import datetime as dt
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from rivalog.domain import wording
from rivalog.domain.base import Day, Model
from rivalog.domain.documents import Document
from rivalog.domain.errors import SourceError
from rivalog.domain.price_changes import compare, history
from rivalog.domain.price_tests import Step
from rivalog.domain.pricing import PriceList
from rivalog.domain.vocabulary import EventType
from rivalog.domain.watchlist import Observation
from rivalog.sources.fetch import Fetcher, Page, browser
from rivalog.sources.html.walls import readable_tree
from rivalog.sources.kind import Reading, SourceKind, Visit
from rivalog.sources.pricing import completeness, read_plans, wayback
from rivalog.sources.pricing.looks import Doubt, Look, Trail
from rivalog.sources.urls import web_address

_NO_BROWSER = (
    "shows no prices without JavaScript. Install the browser extra (pip install 'rivalog[browser]') "
    "and Chromium, on PATH or at RIVALOG_BROWSER_PATH"
)
_SAMPLES = 3


class _NeedsScriptsError(SourceError):
    pass


class _State(Model):
    looked: Day | None = None
    doubt: Doubt | None = None
    first: Look | None = None
    """The earliest look, which a later backfill must be able to quote."""
    backfilled: Day | None = None
    kept: bool = False
    """Version 0.1.0 kept no copy of a page that had not changed."""


def _read(visit: Visit, fetcher: Fetcher) -> Reading:
    url = web_address(visit.source.target)
    state = _State.model_validate(visit.state)
    look = _live_look(visit, fetcher, url)
    reading = Reading(url, detail=wording.counted(len(look.prices.plans), "plan"))
    known_from = min([look.day, *(seen.day for seen in visit.observations)])
    captures: list[Look] = []
    backfilled = state.backfilled
    if visit.since and visit.discover and visit.since < min(backfilled or known_from, known_from):
        try:
            captures = _archived_looks(visit, fetcher, url, visit.since, known_from)
            backfilled = visit.since
        except SourceError as error:
            reading.gaps.append(f"earlier prices are missing: the Wayback Machine {error}")
        else:
            if captures:
                reading.covers_from = max(visit.since, captures[0].day)
                reading.detail += f", {wording.counted(len(captures), 'archived capture')}"
            else:
                reading.gaps.append("earlier prices are missing: the Wayback Machine has none")

    # Looks older than every observation start a trail of their own, which then joins the known one.
    older = not visit.observations or look.day < visit.observations[0].day
    early = [*captures, look] if older else captures
    past = Trail(visit.competitor.name)
    for each in early:
        past.add(each)
    trail = past if older else _continue(visit, state, look, fetcher)
    trails = [past] if older else [past, trail]
    reading.observations = [seen for each in trails for seen in each.observations]
    reading.findings = [finding for each in trails for finding in each.findings]
    if early and visit.observations:
        _join(reading, past, visit.observations[0], [state.first or look, look])

    reading.kept = [look.document] if reading.observations or not state.kept else []
    reading.baseline = not (visit.observations or captures)
    reading.withdrawn = dict.fromkeys(trail.undone, "the former prices came back, so this was a test")
    if trail.guessed:
        cause = (
            "its slider's new position"
            if look.prices.slider
            else "a switch between monthly and annual billing"
        )
        reading.notes.append(
            f"shows other prices ({wording.listed(change.title for change in trail.guessed[:3])}), "
            f"which we took for {cause} and not for a change"
        )
    if look.unreadable:
        reading.gaps.append(f"the price of {wording.listed(look.unreadable)} could not be read")
    if unshown := [name for name in trail.unread if name not in look.unreadable]:
        reading.gaps.append(
            f"the page shows no price for {wording.listed(unshown)}, and may not have loaded whole"
        )
    reading.unchanged = not (reading.observations or reading.findings or reading.gaps)
    reading.state = _State(
        looked=max(filter(None, (trail.looked, state.looked)), default=None),
        doubt=trail.doubt,
        first=early[0] if early else state.first,
        backfilled=backfilled,
        kept=True,
    ).model_dump(mode="json")
    return reading


def _live_look(visit: Visit, fetcher: Fetcher, url: str) -> Look:
    page = fetcher.get(url)
    day = page.day(visit.as_of)
    try:
        return _look(visit, page, url, day)
    except _NeedsScriptsError:
        if not (program := browser.find_browser(fetcher.settings)):
            raise
    try:
        return _look(visit, browser.render(page, fetcher, program), url, day)
    except _NeedsScriptsError:
        raise SourceError("shows no prices without JavaScript, nor when rendered in the browser") from None


def _look(visit: Visit, page: Page, url: str, day: dt.date) -> Look:
    tree = page.html()
    found = read_plans(tree)
    if not found.prices.plans:
        readable_tree(page, may_be_post=False)
        if completeness.has_scripts(tree):
            raise _NeedsScriptsError(_NO_BROWSER)
        raise SourceError("shows no plans with prices. To follow its wording instead, watch it as a page")
    name = visit.competitor.name
    title = completeness.title_of(tree) or f"{name} pricing"
    return Look(
        day=day,
        document=Document(title=title, text=found.text, url=url, published=day, publisher=name),
        prices=found.prices,
        quotes=found.quotes,
        titles=found.titles,
        unreadable=tuple(found.unreadable),
        unfinished=completeness.is_unfinished(page, tree, found.text),
        breaks_off=completeness.breaks_off(page),
    )


def _continue(visit: Visit, state: _State, look: Look, fetcher: Fetcher) -> Trail:
    earlier = [seen for seen in visit.observations if seen.day <= look.day]
    # Prices at one position of a slider compare only with those last seen at that position.
    earlier = [seen for seen in earlier if _is_comparable(seen, look)] or earlier
    latest = earlier[-1]
    before = PriceList.model_validate(latest.data)
    looked = state.looked if state.looked and latest.day <= state.looked <= look.day else latest.day
    trail = Trail(visit.competitor.name, before, looked, state.doubt)
    samples = []
    if compare(before, look.prices):
        told = {day for day, _ in history(earlier)}
        pairs = ((old, new) for old, new in pairwise(earlier) if new.day in told)
        trail.steps = [Step(new.day, PriceList.model_validate(old.data)) for old, new in pairs]
        # We keep no cookies, so a test gives each load its own draw.
        with suppress(SourceError):
            for _ in range(_SAMPLES):
                samples.append(_live_look(visit, fetcher, web_address(visit.source.target)))
    # A look that falls between two observations may show what the second was reported for.
    later = next((seen for seen in visit.observations if seen.day > look.day), None)
    reported = compare(before, PriceList.model_validate(later.data)) if later else []
    trail.add(look, frozenset(change.sentence for change in reported), samples)
    return trail


def _is_comparable(seen: Observation, look: Look) -> bool:
    return not look.prices.slider or seen.data.get("slider") == look.prices.slider


def _join(reading: Reading, past: Trail, first: Observation, at_hand: list[Look]) -> None:
    """The step from the past to the first observation. It needs a page that shows the same, to quote."""
    prices = PriceList.model_validate(first.data)
    if same := next((look for look in at_hand if not compare(prices, look.prices)), None):
        step = replace(past, observations=[], findings=[])
        step.add(same.model_copy(update={"day": first.day}))
        reading.findings += step.findings
    elif past.prices and compare(past.prices, prices):
        reading.gaps.append(
            f"prices changed before {wording.day(first.day)}, but that day's page was not kept"
        )


def _archived_looks(visit: Visit, fetcher: Fetcher, url: str, since: dt.date, before: dt.date) -> list[Look]:
    def read_capture(capture: wayback.Capture, page: Page) -> Look | None:
        try:
            look = _look(visit, page, capture.address(fetcher.settings.url("wayback")), capture.day)
        except SourceError:
            return None
        return look.model_copy(update={"archived": True}) if look.day < before else None

    captures = wayback.find_captures(fetcher, url, since, before)
    return wayback.read_versions(
        fetcher, captures, read_capture, lambda one, other: not compare(one.prices, other.prices)
    )


PRICING = SourceKind(
    summary="a pricing page, read as plans, prices and allowances",
    read=_read,
    check_target=web_address,
    event_types=frozenset({EventType.PRICING_CHANGE}),
)
