"""All that memory says of one competitor."""

import datetime as dt
from dataclasses import dataclass

from rivalog.app import battlecards, competitors, dossiers
from rivalog.app.price_history import PriceLog
from rivalog.app.views.cache import cached_until_write
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.pricing import PriceList, plan_key
from rivalog.domain.profiles import Profile
from rivalog.domain.roles import OpenRoles
from rivalog.domain.strategy import Strategy
from rivalog.domain.watchlist import SourceHealth
from rivalog.memory.store import HindsightStore
from rivalog.sources.registry import JOB_BOARDS

EVENTS_BEHIND_A_VALUE = 5
_QUARTERS = 8

battlecard = cached_until_write(battlecards.battlecard)
dossier = cached_until_write(dossiers.dossier)


@dataclass(frozen=True)
class PriceHistory:
    page: competitors.PricingPage
    read_on: dt.date
    currency: str | None
    monthly: dict[str, list[tuple[dt.date, float | None]]]
    """Each of today's paid plans on each day that the page was read; None where it had no such price."""


@dataclass(frozen=True)
class CompetitorView:
    profile: Profile
    strategy: Strategy
    prices: list[PriceHistory]
    roles: list[tuple[dt.date, OpenRoles]]
    roles_read_on: dt.date | None
    """A chart ends on the last day that its source was read, since nothing is known after it."""
    events: dict[str, CompetitorEvent]
    """The latest few behind each value and each quarter's strategy."""


@cached_until_write
def competitor_view(store: HindsightStore, name: str, as_of: dt.date) -> CompetitorView:
    profile, strategy = competitors.profile(store, name, as_of), store.get_strategy(name, as_of=as_of)
    strategy = strategy.model_copy(update={"timeline": strategy.timeline[-_QUARTERS:]})
    newest_first = [
        *profile.basis.values(),
        strategy.event_ids[::-1],
        *(period.event_ids[::-1] for period in strategy.timeline),
    ]
    cited = {id_ for ids in newest_first for id_ in ids[:EVENTS_BEHIND_A_VALUE]}
    read = store.readings.health(as_of, names=[name])
    roles = competitors.open_roles(store, name, as_of)
    boards = [each.last_read for each in read if each.kind in JOB_BOARDS and each.last_read]
    return CompetitorView(
        profile=profile,
        strategy=strategy,
        prices=[_prices(store, page, as_of, read) for page in competitors.pricing(store, name, as_of)],
        roles=roles,
        roles_read_on=max([roles[-1][0], *boards]) if roles else None,
        events=store.get_events(cited, as_of=as_of),
    )


def _prices(
    store: HindsightStore, page: competitors.PricingPage, as_of: dt.date, read: list[SourceHealth]
) -> PriceHistory:
    paid = {plan.name: plan.price for plan in page.plans if plan.price and plan.price.monthly}
    currency = next((price.currency for price in paid.values()), None)
    monthly: dict[str, list[tuple[dt.date, float | None]]] = {
        name: [] for name, price in paid.items() if price.currency == currency
    }
    visits = store.readings.observations(page.competitor, "pricing", as_of)[page.url]
    log = PriceLog(store, page.competitor, page.url, visits, as_of)
    for visit in visits:
        offered = {plan_key(plan.name): plan.prices for plan in PriceList.model_validate(visit.data).plans}
        for name, points in monthly.items():
            # Another currency or way to pay is not a change of price.
            alike = (
                price.monthly
                for price in offered.get(plan_key(name), [])
                if (price.currency, price.period, price.billed)
                == (currency, paid[name].period, paid[name].billed)
            )
            points.append((visit.day, log.price_on(visit.day, name, next(alike, None))))
    days = (each.last_read for each in read if each.target == page.url and each.last_read)
    return PriceHistory(page, max([page.unchanged_since, *days]), currency, monthly)
