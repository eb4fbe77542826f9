"""What changed between two versions of a pricing page, leaving out what is only shown differently."""

import datetime as dt
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import pairwise

from rivalog.domain.pricing import (
    DAYS_IN,
    MONTHS_IN,
    UNSTATED_POSITION,
    Allowance,
    Plan,
    Price,
    PriceList,
    annual_twins,
    like_for_like,
    plan_key,
    same_amount,
    same_unit,
)
from rivalog.domain.vocabulary import Direction
from rivalog.domain.watchlist import Observation
from rivalog.domain.wording import figure, listed


class ChangeKind(IntEnum):
    """The most important first."""

    PRICE = 1
    TERMS = 2  # the unit, or between a price and "contact sales"
    ADDED = 3
    REMOVED = 4
    ALLOWANCE = 5


@dataclass(frozen=True)
class PlanChange:
    kind: ChangeKind
    plan: str
    title: str
    sentence: str
    amount: float | None = None
    previous_amount: float | None = None
    currency: str | None = None
    unit: str | None = None
    direction: Direction | None = None
    size: float = 0
    """The larger value as a multiple of the smaller."""
    shown: Price | Allowance | None = None
    """The new value, for finding its quote."""


class PriceComparison:
    """Two versions of a page, plan by plan."""

    def __init__(self, before: PriceList, after: PriceList) -> None:
        self._before, self._after, self._pairs = before, after, _pair(before, after)
        self._switched = _billing_switched(self._pairs, before, after)
        self._slid = bool(before.slider and after.slider) and before.slider != after.slider
        if before.slider == after.slider == UNSTATED_POSITION:  # it moved if an allowance went with its price
            self._slid = any(a.prices != b.prices and a.allowances != b.allowances for a, b in self._pairs)
        self.missing = [plan for plan in before.plans if not any(plan is old for old, _ in self._pairs)]

    def changes(self) -> list[PlanChange]:
        """The main one first."""
        before, after, changes = self._before, self._after, []
        if before.currency and after.currency and before.currency != after.currency:
            changes.append(_new_currency(before, after))
        for old, new in [] if self._slid else self._pairs:
            changes += [] if self._switched else _price_changes(old, new)
            changes += _allowance_changes(old, new)
        added = [plan for plan in after.plans if not any(plan is new for _, new in self._pairs)]
        if before.tabs is not None or not after.tabs:
            # A card that was there before, and only now says "Free" or "Contact us", is no new plan.
            changes += [_added(p) for p in added if _is_paid(p) or plan_key(p.name) not in before.unpriced]
        changes += map(_removed, self.missing)
        return sorted(changes, key=lambda change: (change.kind, -change.size))

    def taken_for_display(self) -> list[PlanChange]:
        """The moves that are left out on a guess: that only the billing, or a slider, has changed."""
        pairs = self._pairs if self._switched or self._slid else []
        return [change for pair in pairs for change in _price_changes(*pair)[:1]]

    def renames(self) -> list[str]:
        """Sentences on new names. They are no change, but explain one."""
        named = ((old.name, new.name) for old, new in self._pairs if old.named and new.named)
        return [f"{new} takes the place of {old}." for old, new in named if plan_key(old) != plan_key(new)]

    def remembered(self) -> PriceList:
        """The later version, keeping the prices that it does not show, for the day it shows them again."""
        former = {id(new): old for old, new in self._pairs}
        plans = []
        for plan in self._after.plans:
            old, unseen = former.get(id(plan)), []
            if old and not _price_changes(old, plan):
                shown = {price.way_to_pay for price in plan.prices}
                unseen = [p for p in old.prices + old.remembered if p.amount and p.way_to_pay not in shown]
            elif self._switched and old and old.price and plan.price:
                billed = "monthly" if old.price.amount > plan.price.amount else "annually"
                unseen = [old.price.model_copy(update={"billed": billed})]
            plans.append(plan.model_copy(update={"remembered": unseen}))
        return self._after.model_copy(update={"plans": plans})


def compare(before: PriceList, after: PriceList) -> list[PlanChange]:
    return PriceComparison(before, after).changes()


def history(observations: Sequence[Observation]) -> list[tuple[dt.date, list[PlanChange]]]:
    """The days on which something changed, from a page's observations, oldest first."""
    lists = [(seen.day, PriceList.model_validate(seen.data)) for seen in observations]
    steps = [(day, before, after) for (_, before), (day, after) in pairwise(lists)]
    # What turned out to be a price test was no change.
    tested = [(after.test.since, day) for day, before, after in steps if after.test and not before.test]
    lasting = (step for step in steps if not any(first <= step[0] <= last for first, last in tested))
    return [(day, changes) for day, before, after in lasting if (changes := compare(before, after))]


def _billing_switched(pairs: list[tuple[Plan, Plan]], before: PriceList, after: PriceList) -> bool:
    """On a page that does not say how its prices are billed, every one moved as by an annual discount."""
    paid = [(old.price, new.price) for old, new in pairs if old.price and old.price.amount and new.price]
    savings = [_annual_saving(*pair) for pair in paid]
    if not savings or min(savings) <= 0.04:
        return False
    fell = all(new.amount < old.amount for old, new in paid)
    relabelled = all(old.billed != new.billed for old, new in paid)
    toggle = before.toggle or after.toggle
    # All prices rise together often enough, but hardly ever fall together.
    all_cut = toggle and fell and len(paid) > 1
    if discount := after.annual_discount or before.annual_discount:
        fits = [abs(saved - discount) < 0.04 for saved in sorted(savings)]
        return (all(fits) and (toggle or fell or relabelled)) or (all_cut and fits[-1])  # "save up to 30%"
    return max(savings) < 0.35 and (relabelled or all_cut)


def _annual_saving(old: Price, new: Price) -> float:
    """The share saved if the lower is the annual price. 0 where the page rules that out."""
    annual, monthly = sorted((old, new), key=lambda price: price.amount)
    if old.period != "month" or (old.billed and new.billed) or old.currency != new.currency:
        return 0
    if annual.billed == "monthly" or monthly.billed == "annually":
        return 0
    return 1 - annual.amount / monthly.amount


def _pair(before: PriceList, after: PriceList) -> list[tuple[Plan, Plan]]:
    """Which plan became which, by the surest sign first."""
    olds, news = sorted(before.plans, key=_cost), sorted(after.plans, key=_cost)
    ranked = list(zip(olds, news, strict=True)) if len(olds) == len(news) else []
    names_differ = {plan_key(plan.name) for plan in olds} != {plan_key(plan.name) for plan in news}
    only_renamed = names_differ and all(_same_offer(*pair) for pair in ranked)

    def same_rank(old: Plan, new: Plan) -> bool:
        return any(old is one and new is other for one, other in ranked)

    def same_sort(old: Plan, new: Plan) -> bool:
        return (_cost(old) == 0, _cost(old) == math.inf) == (_cost(new) == 0, _cost(new) == math.inf)

    signs: list[Callable[[Plan, Plan], bool]] = [
        lambda old, new: only_renamed and same_rank(old, new) and _is_paid(old),
        lambda old, new: old.named and new.named and plan_key(old.name) == plan_key(new.name),
        lambda old, new: _cost(old) == _cost(new) and _same_offer(old, new),
        lambda old, new: same_rank(old, new) and same_sort(old, new),
        lambda old, new: _cost(old) == _cost(new),
        lambda old, new: same_sort(old, new) and bool(old.allowances) and old.allowances == new.allowances,
        lambda old, new: same_sort(old, new) and not (old.named and new.named),
    ]
    pairs: dict[int, tuple[Plan, Plan]] = {}
    for sign in signs:
        for new in news:
            if id(new) not in pairs and (match := next((old for old in olds if sign(old, new)), None)):
                pairs[id(new)] = match, new
                olds = [old for old in olds if old is not match]
    return [pairs[id(new)] for new in after.plans if id(new) in pairs]


def _cost(plan: Plan) -> float:
    return math.inf if plan.price is None else plan.price.monthly or plan.price.amount


def _is_paid(plan: Plan) -> bool:
    return bool(plan.price and plan.price.amount)


def _same_offer(old: Plan, new: Plan) -> bool:
    return not _price_changes(old, new) and not any(_allowance_changes(old, new))


def _price_changes(old: Plan, new: Plan) -> list[PlanChange]:
    if old.price is None or new.price is None:
        return [] if old.price is new.price else [_listing(old, new)]
    if not (old.price.amount and new.price.amount):
        return [] if old.price.amount == new.price.amount else [_moved(new.name, old.price, new.price)]
    pairs = like_for_like(old.prices + old.remembered, new.prices)
    changes = [_moved(new.name, was, now) for was, now in pairs if not same_amount(was, now)]
    if not pairs and old.price.currency == new.price.currency and not annual_twins(old.price, new.price):
        changes = [_moved(new.name, old.price, new.price)]
    bare = any(not (price.per or price.period) for price in (old.price, new.price))  # it states no terms
    if not (changes or bare or same_unit(old.price.per, new.price.per)):
        return [_new_unit(new.name, old.price, new.price)]
    # The plan's main price speaks for it, even when another way to pay moved further.
    return changes[:1] + [replace(change, size=0) for change in changes[1:]]


def _ratio(one: float, other: float) -> float:
    return max(one, other) / min(one, other) if min(one, other) else math.inf


def _in_passing(price: Price | None) -> str:
    """As it reads after "from" or "to"."""
    return "price on request" if price is None else str(price).replace("from ", "at least ", 1)


def _moved(name: str, old: Price, new: Price) -> PlanChange:
    previous: float | None = old.amount
    if old.amount and new.amount and old.period != new.period and None not in (old.period, new.period):
        convertible = old.monthly and new.monthly
        previous = round((old.monthly or 0) * MONTHS_IN[new.period], 2) if convertible else None
    if previous and new.amount and not same_unit(old.per, new.per):
        # $50 for everyone and $10 for each user: which is dearer depends on the customer.
        cheaper = old if previous < new.amount else new
        previous = previous if same_unit(cheaper.per, "") else None
    alike = old.period in (new.period, None) and same_unit(old.per, new.per)
    alike = alike and (old.billed == "annually") == (new.billed == "annually")
    former = old.figure if alike else _in_passing(old)
    span = f"{former} to {new.figure} {new.unit if new.amount else ''}".strip()
    direction = None if previous is None else Direction.UP if new.amount > previous else Direction.DOWN
    verb = {Direction.UP: "rose", Direction.DOWN: "fell", None: "went"}[direction] if alike else "went"
    subject = f"The starting price of {name}" if new.starting else name
    offer = f", shown as a discount on {figure(new.was, new.currency)}" if new.was else ""
    return PlanChange(
        ChangeKind.PRICE,
        name,
        f"{name} {span}",
        f"{subject} {verb} from {span}{offer}.",
        amount=new.amount,
        previous_amount=previous,
        currency=new.currency or old.currency,
        unit=(new if new.amount else old).unit,
        direction=direction,
        size=1 if previous is None else _ratio(previous, new.amount),
        shown=new,
    )


def _new_currency(before: PriceList, after: PriceList) -> PlanChange:
    paid = list(filter(_is_paid, after.plans))
    terms = []
    for plan in paid[:4]:
        former = next((price.figure for price in plan.remembered if price.currency == before.currency), None)
        terms.append(f"{plan.name} is {plan.price}" + (f" (it was {former})" if former else ""))
    title = f"Prices now in {after.currency}, not {before.currency}"
    return PlanChange(ChangeKind.TERMS, paid[0].name, title, f"{listed(terms)}.", shown=paid[0].price)


def _new_unit(name: str, old: Price, new: Price) -> PlanChange:
    was, now = (f"per {price.per}" if price.per else "at a flat rate" for price in (old, new))
    title = f"{name} now priced {now}, not {was}"
    sentence = f"{name} went from {_in_passing(old)} to {_in_passing(new)}."
    change = PlanChange(ChangeKind.TERMS, name, title, sentence, shown=new)
    return replace(change, amount=new.amount, currency=new.currency, unit=new.unit)


def _listing(old: Plan, new: Plan) -> PlanChange:
    span = " to ".join(_in_passing(plan.price) for plan in (old, new))
    change = PlanChange(ChangeKind.TERMS, new.name, f"{new.name} {span}", f"{new.name} went from {span}.")
    return _priced(change, new.price) if new.price else _priced(change, old.price, former=True)


def _added(plan: Plan) -> PlanChange:
    label = f"{_called(plan)}, {plan.price or 'price on request'}" if plan.named else f"plan, {plan.price}"
    sentence = f"A new plan{f', {plan.name},' if plan.named else ''} is {_offered(plan)}."
    return _priced(PlanChange(ChangeKind.ADDED, plan.name, f"New {label}", sentence), plan.price)


def _removed(plan: Plan) -> PlanChange:
    sentence = f"{_called(plan)}, which was {_offered(plan)}, is no longer listed."
    change = PlanChange(ChangeKind.REMOVED, plan.name, f"{_called(plan)} no longer listed", sentence)
    return _priced(change, plan.price, former=True)


def _called(plan: Plan) -> str:
    return plan.name if plan.name.casefold().endswith(("plan", "tier")) else f"{plan.name} plan"


def _offered(plan: Plan) -> str:
    if plan.price is None:
        return "priced on request"
    return f"offered at {plan.terms}".replace("at from", "from") if plan.price.amount else "free"


def _priced(change: PlanChange, price: Price | None, *, former: bool = False) -> PlanChange:
    if price is None or price.currency is None:
        return change
    change = replace(change, currency=price.currency, unit=price.unit if price.amount else None)
    if former:
        return replace(change, previous_amount=price.amount)
    return replace(change, amount=price.amount, shown=price)


def _is_a_years_worth(monthly: Plan, few: Allowance, annual: Plan, many: Allowance) -> bool:
    """Beside its annual price, a page may count what twelve months give."""
    billed = [plan.price and plan.price.billed == "annually" for plan in (monthly, annual)]
    return billed == [False, True] and math.isclose(many.size, 12 * few.size)


def _allowance_changes(old: Plan, new: Plan) -> Iterator[PlanChange]:
    """Only those on both pages: a line that comes or goes is usually a change of copy."""
    former = {allowance.key: allowance for allowance in old.allowances}
    for now in new.allowances:
        was = former.get(now.key)
        if was is None or math.isclose(was.size, now.size, rel_tol=0 if was.unit == now.unit else 0.025):
            continue
        if _is_a_years_worth(old, was, new, now) or _is_a_years_worth(new, now, old, was):
            continue
        rescaled = was.amount and now.amount and was.measure != now.measure
        previous = was.size * (now.amount or 0) / now.size if rescaled else was.amount
        counted = was if now.amount is None and was.measure else now
        span = f"{was if rescaled or counted is was else was.figure} to {now}"
        yield PlanChange(
            ChangeKind.ALLOWANCE,
            new.name,
            f"{_called(new)} goes from {span}",
            f"{_called(new)} went from {span}.",
            amount=now.amount,
            previous_amount=None if rescaled and now.measure in DAYS_IN else previous,
            unit=counted.unit,
            direction=Direction.DOWN if now.size > was.size else Direction.UP,
            size=_ratio(was.size, now.size),
            shown=now,
        )
