"""One look at a pricing page after another, as observations and events."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field

from rivalog.domain import wording
from rivalog.domain.base import Day, Model
from rivalog.domain.documents import Document, Finding
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.price_changes import Change, Kind, compare, missing, remember, renames, taken_for_display
from rivalog.domain.price_tests import Step, with_currency, with_test
from rivalog.domain.pricing import PriceList, plan_key
from rivalog.domain.vocabulary import DateBasis, EventType, Subtype
from rivalog.domain.watchlist import Observation
from rivalog.sources.pricing.completeness import DAYS_TO_BELIEVE

_SUBTYPES = {
    Kind.ADDED: Subtype.NEW_PLAN,
    Kind.REMOVED: Subtype.RETIREMENT,
    Kind.ALLOWANCE: Subtype.ALLOWANCE,
}


class Look(Model):
    day: Day
    document: Document
    prices: PriceList
    quotes: dict[str, dict[str, str]]
    titles: list[str]
    unreadable: tuple[str, ...] = ()
    """Plans with a price that could not be understood."""
    unfinished: bool = False
    breaks_off: bool = False
    archived: bool = False


class Doubt(Model):
    """Plans that a page which may be incomplete has not shown since a day."""

    plans: list[str]
    since: Day


@dataclass
class Trail:
    """What is known of a page so far. It takes looks in the order of their days."""

    competitor: str
    prices: PriceList | None = None
    looked: dt.date | None = None
    doubt: Doubt | None = None
    steps: list[Step] = field(default_factory=list)
    undone: list[dt.date] = field(default_factory=list)
    """The days of changes that earlier runs told, and that turn out to have been a test."""
    unread: list[str] = field(default_factory=list)
    """Plans that the latest look lacks, but that are not believed gone."""
    guessed: list[Change] = field(default_factory=list)
    """Moves in the latest look that were taken for a switch of billing, or a slider's new position."""
    observations: list[Observation] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    def add(self, look: Look, reported: frozenset[str] = frozenset(), samples: Sequence[Look] = ()) -> None:
        """`reported` holds the sentences of changes that an event already tells."""
        before, after = self.prices, with_currency(look.prices, look.prices, look.day)
        if before is not None:
            shown = with_currency(before, remember(before, self._completed(before, look)), look.day)
            self.guessed = taken_for_display(before, shown)
            whole = [sample.prices for sample in samples if not sample.unfinished]
            after = with_test(before, shown, look.day, whole, self.steps)
            if after.test:
                self._tell_test(look, after, is_new=not before.test)
            elif changes := [change for change in compare(before, after) if change.sentence not in reported]:
                # What had to last before it was believed is older than the last look.
                since = before.test.shown_since if before.test else None
                since = before.other_currency_since if before.currency != after.currency else since
                self.findings.append(self._finding(look, changes, renames(before, after), since))
                self.steps.append(Step(look.day, before))
        if before is None or _unordered(after) != _unordered(before):
            self.observations.append(Observation(day=look.day, data=after.model_dump(mode="json")))
            self.prices = after
        if not self.unread:
            self.looked = look.day

    def _tell_test(self, look: Look, prices: PriceList, *, is_new: bool) -> None:
        if not (is_new and prices.test):
            return
        since = prices.test.since
        told = {finding.events[0].date for finding in self.findings}
        self.undone += [step.day for step in self.steps if step.day >= since and step.day not in told]
        self.findings = [finding for finding in self.findings if finding.events[0].date < since]
        self.steps = [step for step in self.steps if step.day < since]
        changes = [change for variant in prices.test.variants for change in compare(prices, variant)]
        tried = [_either(change) for change in changes if change.kind is Kind.PRICE] or [changes[0].title]
        event = CompetitorEvent(
            competitor=self.competitor,
            event_type=EventType.MARKET_SIGNAL,
            subtype=Subtype.PRICE_TEST,
            date=look.day,
            date_basis=DateBasis.FIRST_SEEN,
            title="; ".join(tried[:3]),
            description="Its pricing page alternates between them.",
            subject="Price test",
            evidence=[look.document.cite(_quote(look, changes[0]))],
        )
        self.findings.append(Finding(document=look.document, events=[event]))

    def _completed(self, before: PriceList, look: Look) -> PriceList:
        """The look's plans, with those that it probably only failed to show."""
        priced = {plan.name: plan for plan in before.plans if plan.prices}
        shown = [
            plan for plan in look.prices.plans if plan.prices or not (look.unfinished and plan.name in priced)
        ]
        if look.breaks_off and any(
            change.kind is not Kind.REMOVED for change in compare(before, look.prices)
        ):
            shown = []  # "$25" may have been cut to "$2"
        gone = missing(before, PriceList(plans=shown)) if shown else before.plans
        names = sorted(plan.name for plan in gone)
        if gone and (look.unfinished or (len(gone) > 1 and 2 * len(shown) <= len(before.plans))):
            if self.doubt is None or self.doubt.plans != names:
                self.doubt = Doubt(plans=names, since=look.day)
        else:
            self.doubt = None
        if self.doubt and (look.day - self.doubt.since).days >= DAYS_TO_BELIEVE:
            self.doubt, shown = None, look.prices.plans
            gone = missing(before, look.prices)
        taken = {plan.name for plan in shown}
        kept = [
            plan
            for plan in gone
            if self.doubt
            or plan.name in look.unreadable
            or (plan_key(plan.name) in look.titles and plan.name not in taken)
        ]
        self.unread = [plan.name for plan in kept]
        return look.prices.model_copy(update={"plans": shown + kept})

    def _finding(self, look: Look, changes: list[Change], notes: list[str], since: dt.date | None) -> Finding:
        main = changes[0]
        if any(plan.name == main.plan and not plan.named for plan in look.prices.plans):
            notes = [*notes, "The page gives the plan no name."]
        swapped = main.kind is Kind.ADDED and any(change.kind is Kind.REMOVED for change in changes)
        event = CompetitorEvent(
            competitor=self.competitor,
            event_type=EventType.PRICING_CHANGE,
            date=look.day,
            date_basis=DateBasis.FIRST_SEEN,
            title=main.title,
            description=" ".join(
                [*(change.sentence for change in changes), *notes, self._interval(look, since)]
            ),
            confidence=0.9,
            subject=main.plan,
            subtype=None if swapped else _SUBTYPES.get(main.kind),
            amount=main.amount,
            previous_amount=main.previous_amount,
            currency=main.currency,
            unit=main.unit or None,
            direction=main.direction,
            evidence=[look.document.cite(_quote(look, main))],
        )
        return Finding(document=look.document, events=[event])

    def _interval(self, look: Look, since: dt.date | None) -> str:
        if since:
            return f"The page has shown this since {wording.day(since)}."
        if self.looked is None or self.looked >= look.day:
            return ""
        span = f"between {wording.day(self.looked, look.day)} and {wording.day(look.day)}"
        basis = ", going by Wayback Machine captures" if look.archived else ""
        return f"The page changed {span}{basis}."


def _either(change: Change) -> str:
    if change.amount is None or change.previous_amount is None:
        return change.title
    usual, other = (wording.figure(each, change.currency) for each in (change.previous_amount, change.amount))
    return f"{change.plan} at {usual} or {other} {change.unit or ''}".strip()


def _quote(look: Look, change: Change) -> str:
    if own := look.quotes.get(change.plan):
        return own.get(str(change.shown)) or next(iter(own.values()))
    # Nothing shows an absence but the plans that are left.
    left = [next(iter(quotes.values())) for quotes in look.quotes.values()]
    starts = [look.document.text.find(quote) for quote in left]
    span = look.document.text[min(starts) : max(starts) + len(left[starts.index(max(starts))])]
    return span if len(span) <= 600 else left[0]


def _unordered(prices: PriceList) -> tuple[object, ...]:
    plans = (
        plan.model_copy(update={"allowances": sorted(plan.allowances, key=str)}) for plan in prices.plans
    )
    state = prices.slider, prices.tabs, prices.currency, prices.other_currency_since, prices.test
    return sorted(plans, key=str), *state
