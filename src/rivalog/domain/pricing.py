"""What a pricing page offers on one day. `price_changes` compares two such days and gives a history."""

import math
import re
from typing import Literal

from pydantic import Field

from rivalog.domain.base import Day, Line, Model
from rivalog.domain.events import Amount, Currency
from rivalog.domain.wording import figure

Period = Literal["hour", "day", "week", "month", "quarter", "year", "once"]
Billing = Literal["monthly", "annually"]

MONTHS_IN: dict[Period | None, float] = {
    "day": 12 / 365,
    "week": 12 / 52,
    "month": 1,
    "quarter": 3,
    "year": 12,
}

GIGABYTES_IN = {"mb": 1e-3, "mib": 1e-3, "gb": 1, "gib": 1, "tb": 1e3, "tib": 1e3}
DAYS_IN = {"day": 1, "week": 7, "month": 365 / 12, "year": 365}

_SAME_WORD = {
    "seat": "user", "member": "user", "person": "user", "people": "user", "teammate": "user",
    "licence": "user", "license": "user", "organization": "organisation", "org": "organisation",
    "company": "organisation", "yr": "year", "daily": "day", "yearly": "year", "min": "minute",
}  # fmt: skip
_FILLER = {
    "a", "each", "for", "free", "in", "included", "mo", "month", "monthly", "of", "per", "the", "total",
}  # fmt: skip
# Paying for a year usually costs between this share of twelve months and all of it.
DEEPEST_ANNUAL_DISCOUNT = 0.5
# Where the page says that a price is the annual one, it may be lower still.
_DEEPEST_STATED_DISCOUNT = 0.3
_HIGHEST_TAX = 0.28
# Units that mean a flat price, as no unit does.
_FLAT = {"organisation", "account", "workspace", "team"}
_PERSON = {"user", "editor", "developer", "agent", "contributor", "collaborator", "employee", "creator"}
UNSTATED_POSITION = "?"


def gist(words: str) -> frozenset[str]:
    """What a unit or an allowance counts, however it is worded: "Team members" and "user" are one."""
    stems = (
        re.sub(r"ies$", "y", word) if word.endswith("ies") else word.removesuffix("s")
        for word in re.findall(r"\w+", words.casefold())
    )
    found = {_SAME_WORD.get(stem, stem) for stem in stems} - _FILLER - {""}
    return frozenset(found - {"team"} if "user" in found else found)


def plan_key(name: str) -> str:
    words = re.findall(r"\w+|\+", name.casefold())
    return " ".join([word for word in words if word not in ("the", "plan", "tier", "edition")] or words)


class Price(Model):
    amount: Amount
    currency: Currency | None = None
    """None only when the page says "Free"."""
    per: Line = ""
    """What is paid for, in the page's words: "user", "1,000 calls"."""
    period: Period | None = None
    billed: Billing | None = None
    """None when the page offers both and does not say which it shows, or when neither applies."""
    starting: bool = False
    """The page says "from"."""
    with_tax: bool = False
    was: Amount | None = None
    """A struck-through price beside it."""

    @property
    def monthly(self) -> float | None:
        return self.amount / MONTHS_IN[self.period] if self.period in MONTHS_IN else None

    @property
    def way_to_pay(self) -> tuple[object, ...]:
        return self.currency, self.billed, self.period

    @property
    def figure(self) -> str:
        return figure(self.amount, self.currency) if self.amount else "free"

    @property
    def unit(self) -> str:
        """What follows the figure: "per user a month, billed annually"."""
        when = {None: "", "once": "once", "hour": "an hour"}.get(self.period, f"a {self.period}")
        unit = f"per {self.per} {when}".strip() if self.per else when
        return f"{unit}, billed annually" if self.billed == "annually" and self.period == "month" else unit

    def __str__(self) -> str:
        if not self.amount:
            return "free"
        return f"{'from ' if self.starting else ''}{self.figure} {self.unit}".strip()


class Allowance(Model):
    unit: Line
    """What is counted, in the page's words: "projects", "GB storage"."""
    amount: Amount | None = None
    """None is unlimited."""

    @property
    def figure(self) -> str:
        return "unlimited" if self.amount is None else figure(self.amount)

    @property
    def measure(self) -> str:
        """The "gb" of "GB storage" and the "day" of "days of history". Empty for a plain count."""
        first = self.unit.partition(" ")[0].casefold().removesuffix("s")
        return first if first in GIGABYTES_IN | DAYS_IN else ""

    @property
    def key(self) -> frozenset[str]:
        return gist(self.unit) - {self.measure}

    @property
    def size(self) -> float:
        """The amount on one scale, so that 1 TB is more than 500 GB."""
        scale = (GIGABYTES_IN | DAYS_IN).get(self.measure, 1)
        return float("inf") if self.amount is None else self.amount * scale

    def __str__(self) -> str:
        return f"{self.figure} {self.unit}"


class Plan(Model):
    name: Line
    named: bool = True
    """False when the page gives no name, and `name` only says where the plan stands: "Top plan"."""
    prices: list[Price] = Field(default_factory=list)
    """One for each way to pay, the main one first. Empty means "contact sales"."""
    allowances: list[Allowance] = Field(default_factory=list)
    remembered: list[Price] = Field(default_factory=list)
    """Prices that earlier versions showed in another currency or for another way to pay."""

    @property
    def price(self) -> Price | None:
        return self.prices[0] if self.prices else None

    @property
    def terms(self) -> str:
        """ "$20 a month or $200 a year", "free", "contact sales"."""
        return " or ".join(map(str, self.prices)) or "contact sales"

    def __str__(self) -> str:
        return f"{self.name}: {self.terms}"


class PriceTest(Model):
    """Prices that only some versions show."""

    variants: "list[PriceList]"
    since: Day
    last_seen: Day
    shown_since: Day | None = None
    """Every version from this day on has shown one of them."""


class PriceList(Model):
    """The `data` of a pricing page's observation."""

    plans: list[Plan]
    unpriced: list[Line] = Field(default_factory=list)
    """The `plan_key` of titles that are built like a plan's name, but have no price under them."""
    toggle: bool = False
    """The visitor can choose between paying monthly and annually."""
    annual_discount: float | None = None
    """The share that the page says is saved by paying annually."""
    slider: str = ""
    """Where its controls for a quantity stood."""
    tabs: list[Line] | None = None
    """Those whose plans share names. None when read by rivalog 0.1.0, which read only the first."""
    currency: Currency | None = None
    """The page's own, whichever this version shows."""
    other_currency_since: Day | None = None
    test: PriceTest | None = None

    @property
    def currencies(self) -> list[str]:
        paid = (price for plan in self.plans for price in plan.prices if price.amount)
        return list(dict.fromkeys(price.currency for price in paid if price.currency))


PriceTest.model_rebuild()


def like_for_like(olds: list[Price], news: list[Price]) -> list[tuple[Price, Price]]:
    def comparable(old: Price, new: Price) -> bool:
        recurring = old.monthly is not None and new.monthly is not None
        if old.currency != new.currency:
            return False
        if old.period == new.period:
            return old.billed == new.billed or None in (old.billed, new.billed)
        return old.billed == new.billed if recurring else None in (old.period, new.period)

    pairs = []
    for new in news:
        options = [old for old in olds if comparable(old, new)]
        same = [old for old in options if same_amount(old, new)]
        # An old price that the page still shows did not turn into this one.
        gone = [old for old in options if not any(comparable(old, n) and same_amount(old, n) for n in news)]
        if found := same or sorted(gone, key=lambda old: old.way_to_pay != new.way_to_pay):
            pairs.append((found[0], new))
    return pairs


def same_amount(old: Price, new: Price) -> bool:
    if old.period != new.period and old.monthly and new.monthly:
        return math.isclose(old.monthly, new.monthly, rel_tol=0.04)  # $99 a year is shown as $8 a month
    if old.with_tax != new.with_tax:
        net, gross = (new, old) if old.with_tax else (old, new)
        return net.amount <= gross.amount <= net.amount * (1 + _HIGHEST_TAX)
    return old.amount == new.amount


def annual_twins(one: Price, other: Price) -> bool:
    """Whether these could be one plan's prices for paying monthly and for paying annually."""
    annual, monthly = (one, other) if one.billed == "annually" else (other, one)
    if not (annual.monthly and monthly.monthly):
        return one.amount == other.amount
    deepest = _DEEPEST_STATED_DISCOUNT if annual.billed == "annually" else DEEPEST_ANNUAL_DISCOUNT
    # The second is for "$8 billed annually", which may leave out "a month".
    ratios = annual.monthly / monthly.monthly, annual.amount / monthly.amount
    return same_amount(one, other) or any(deepest <= ratio <= 1.001 for ratio in ratios)


def same_unit(one: str, other: str) -> bool:
    """ "Per user", "per active user" and "per editor" are all for each person."""
    first, second = gist(one), gist(other)
    return first - _FLAT == second - _FLAT or bool(first & _PERSON and second & _PERSON)
