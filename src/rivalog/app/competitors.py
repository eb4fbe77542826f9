"""What is known of competitors: profiles, prices, open roles, promises and comparisons."""

import datetime as dt
from collections.abc import Sequence

from pydantic import Field

from rivalog.app.price_history import PriceLog
from rivalog.domain import wording
from rivalog.domain.base import Model, days_before
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.predictions import Prediction
from rivalog.domain.pricing import Plan, PriceList
from rivalog.domain.profiles import MOMENTUM_DAYS, NOT_KNOWN, WINDOW_DAYS, Indicator, Profile, roles_indicator
from rivalog.domain.promises import Promise, ledger
from rivalog.domain.queries import EventFilter
from rivalog.domain.roles import OpenRoles
from rivalog.domain.strategy import Strategy
from rivalog.memory.overview import Overview
from rivalog.memory.store import DayLike, HindsightStore
from rivalog.sources.registry import JOB_BOARDS

_DAYS_FOR_A_TREND = 28


class PriceChange(Model):
    day: dt.date
    changes: list[str]


class PricingPage(Model):
    competitor: str
    url: str
    first_seen: dt.date
    unchanged_since: dt.date
    plans: list[Plan]
    history: list[PriceChange]
    """Newest first, as corrected, and without those that were dismissed."""
    notes: dict[str, str] = Field(default_factory=dict)
    """By plan, where a person has corrected or dismissed what the page shows."""


class CompetitorSummary(Model):
    """One column of a comparison."""

    profile: Profile
    strategy: Strategy
    top_move: CompetitorEvent | None
    """The weightiest of the last 90 days."""
    open_roles: int | None
    predictions: list[Prediction]


def names_or_all(store: HindsightStore, names: Sequence[str]) -> list[str]:
    """The competitors' own spellings. An unknown name is an error; none means everyone."""
    found = [store.get_competitor(name) for name in names] or store.get_competitors()
    return list(dict.fromkeys(competitor.name for competitor in found))


def pricing(store: HindsightStore, competitor: str, as_of: dt.date) -> list[PricingPage]:
    name = store.get_competitor(competitor).name
    pages = []
    for url, looks in store.readings.observations(name, "pricing", as_of).items():
        log = PriceLog(store, name, url, looks, as_of)
        # A currency that some looks show is not yet the page's.
        lists = [PriceList.model_validate(look.data) for look in looks]
        pages.append(
            PricingPage(
                competitor=name,
                url=url,
                first_seen=looks[0].day,
                unchanged_since=log.as_read[-1][0] if log.as_read else looks[0].day,
                plans=next(each for each in reversed(lists) if not each.other_currency_since).plans,
                history=[PriceChange(day=day, changes=said) for day, said in reversed(log.told)],
                notes=log.notes,
            )
        )
    return pages


def open_roles(store: HindsightStore, competitor: str, as_of: dt.date) -> list[tuple[dt.date, OpenRoles]]:
    """Over time, from the job board that was read most recently."""
    boards = [
        looks
        for kind in JOB_BOARDS
        for looks in store.readings.observations(competitor, kind, as_of).values()
    ]
    latest = max(boards, key=lambda looks: looks[-1].day, default=[])
    return [(look.day, OpenRoles.model_validate(look.data)) for look in latest]


def profile(store: HindsightStore, competitor: str, as_of: DayLike = None) -> Profile:
    """The store's, with readings that also draw on job boards and pricing pages, where no event was made."""
    found = store.get_profile(competitor, as_of=as_of)
    name, day, readings = found.competitor, found.as_of, dict(found.readings)
    if roles := open_roles(store, name, day):
        start = days_before(day, WINDOW_DAYS)
        first, before = next((look for look in reversed(roles) if look[0] <= start), roles[0])
        boards = (each for each in store.readings.health(day, names=[name]) if each.kind in JOB_BOARDS)
        last = max([roles[-1][0], *(b.last_read for b in boards if b.last_read)])
        first, read_on = max(first, start), wording.day(last, day)
        if (last - first).days >= _DAYS_FOR_A_TREND or before.total != roles[-1][1].total:
            when = f"between {wording.day(first, day)} and {read_on}"
            readings["hiring_trend"] = roles_indicator(before.total, roles[-1][1].total, when)
        elif not readings["hiring_trend"].is_known:
            grounds = f"{wording.counted(before.total, 'open role')} on {read_on}, and no trend yet"
            readings["hiring_trend"] = Indicator(value=NOT_KNOWN, grounds=grounds)
    if not found.basis["pricing_stance"] and (pages := store.readings.observations(name, "pricing", day)):
        since = wording.day(max(looks[-1].day for looks in pages.values()), day)
        readings["pricing_stance"] = Indicator(value="no change seen", grounds=f"its pricing page of {since}")
    return found.model_copy(update={"readings": readings})


def compare(store: HindsightStore, names: Sequence[str], as_of: dt.date) -> list[CompetitorSummary]:
    summaries = []
    for name in names_or_all(store, names):
        recent = [
            event for event in store.get_history(name, days=MOMENTUM_DAYS, as_of=as_of) if event.is_fact
        ]
        roles = open_roles(store, name, as_of)
        summaries.append(
            CompetitorSummary(
                profile=profile(store, name, as_of),
                strategy=store.get_strategy(name, as_of=as_of),
                top_move=max(recent, key=lambda event: event.impact_score, default=None),
                open_roles=roles[-1][1].total if roles else None,
                predictions=store.get_predictions(name, "pending", as_of=as_of),
            )
        )
    return summaries


def promises(
    store: HindsightStore, competitor: str | None = None, as_of: dt.date | str | None = None
) -> list[Promise]:
    """Newest first. Without a competitor: everyone's, but for the user's own company's."""
    day, staged = store.clock(as_of), Overview(store.database).staged
    if competitor is not None:
        return ledger(staged(EventFilter.of(day, store.get_competitor(competitor).name)), day)
    ours = store.watchlists.ours()
    return ledger([each for each in staged(EventFilter.of(day)) if each.competitor not in ours], day)
