"""One version of a pricing page after another, as observations and events. Price tests are no changes."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rivalog.domain import wording
from rivalog.domain.base import Day, Model
from rivalog.domain.documents import Finding
from rivalog.domain.price_changes import ChangeKind, PlanChange, PriceComparison, compare
from rivalog.domain.pricing import PriceList, PriceTest, plan_key
from rivalog.domain.vocabulary import EventType, Subtype
from rivalog.domain.watchlist import Observation
from rivalog.sources.html.lines import DAYS_TO_BELIEVE
from rivalog.sources.kind import finding
from rivalog.sources.pricing.versions import PageVersion

_SUBTYPES = {
    ChangeKind.ADDED: Subtype.NEW_PLAN,
    ChangeKind.REMOVED: Subtype.RETIREMENT,
    ChangeKind.ALLOWANCE: Subtype.ALLOWANCE,
}

_DAYS_TO_COME_BACK = 28
_DAYS_TO_COME_BACK_TWICE = 100
_DAYS_TO_ADOPT = 21
_DAYS_TO_FORGET = 56
_DAYS_TO_CHANGE_CURRENCY = 14


class MissingPlans(Model):
    """Plans that a page which may be incomplete has not shown since a day."""

    plans: list[str]
    since: Day


class ReportedChange(NamedTuple):
    """A change that was reported, and the prices before it."""

    day: dt.date
    before: PriceList


@dataclass
class PriceTracker:
    """What is known of a page so far. It takes versions in the order of their days."""

    prices: PriceList | None = None
    looked: dt.date | None = None
    doubt: MissingPlans | None = None
    steps: list[ReportedChange] = field(default_factory=list)
    undone: list[dt.date] = field(default_factory=list)
    """The days of changes that earlier runs told, and that turn out to have been a test."""
    unread: list[str] = field(default_factory=list)
    """Plans that the latest version lacks, but that are not believed gone."""
    guessed: list[PlanChange] = field(default_factory=list)
    """Moves in the latest version that were taken for a switch of billing, or a slider's new position."""
    observations: list[Observation] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    def add(self, version: PageVersion, told: Sequence[str] = (), samples: Sequence[PriceList] = ()) -> None:
        """`told` holds the sentences of changes that an event already tells."""
        before, after = self.prices, _with_currency(version.prices, version.prices, version.day)
        if before is not None:
            completed = PriceComparison(before, self._completed(before, version)).remembered()
            shown = _with_currency(before, completed, version.day)
            self.guessed = PriceComparison(before, shown).taken_for_display()
            after = self._with_test(before, shown, version.day, samples)
            changes = [change for change in compare(before, after) if change.sentence not in told]
            if after.test and not before.test:
                self._report_test(version, after, after.test)
            elif changes and not after.test:
                # What had to last before it was believed is older than the last version.
                since = before.test.shown_since if before.test else None
                since = before.other_currency_since if before.currency != after.currency else since
                notes = PriceComparison(before, after).renames()
                self.findings.append(self._finding(version, changes, notes, self._interval(version, since)))
                self.steps.append(ReportedChange(version.day, before))
        if before is None or _unordered(after) != _unordered(before):
            self.observations.append(Observation(day=version.day, data=after.model_dump(mode="json")))
            self.prices = after
        if not self.unread:
            self.looked = version.day

    def _with_test(
        self, before: PriceList, after: PriceList, day: dt.date, samples: Sequence[PriceList]
    ) -> PriceList:
        """The prices that hold, with those being tried. `samples` are further loads of the page."""
        test = before.test
        others = [sample for sample in samples if ChangeKind.PRICE in _kinds(compare(after, sample))]
        if not compare(before, after) and not others:
            if test is None or (day - test.last_seen).days > _DAYS_TO_FORGET:
                return _testing(after, None)
            return _testing(after, test.model_copy(update={"shown_since": None}))
        if test and not others and any(not compare(variant, after) for variant in test.variants):
            since = test.shown_since or day
            if (day - since).days >= _DAYS_TO_ADOPT:
                return after
            return _testing(before, test.model_copy(update={"last_seen": day, "shown_since": since}))
        undone = self._undone(before, after, day)
        if not (others or undone):
            return after
        usual = undone[0].before if undone else before
        tried = test.variants if test else []
        variants: list[PriceList] = []
        for each in (*tried, *(step.before for step in undone), before, after, *others):
            if all(compare(known, each) for known in (usual, *variants)):
                variants.append(_testing(each, None))
        since = test.since if test else undone[0].day if undone else day
        return _testing(usual, PriceTest(variants=variants[-5:], since=since, last_seen=day))

    def _undone(self, before: PriceList, after: PriceList, day: dt.date) -> list[ReportedChange]:
        """The changes that this version takes back too soon, or too often, for them to have been meant."""
        is_sale = any(price.was for each in (before, after) for plan in each.plans for price in plan.prices)
        if is_sale or ChangeKind.PRICE not in _kinds(compare(before, after)):
            return []
        steps = self.steps
        for index, step in enumerate(steps):
            if (day - step.day).days < _DAYS_TO_COME_BACK and _are_same(step.before, after):
                return steps[index:]
        twice = len(steps) > 1 and _are_same(steps[-2].before, before) and _are_same(steps[-1].before, after)
        return steps[-2:] if twice and (day - steps[-2].day).days <= _DAYS_TO_COME_BACK_TWICE else []

    def _report_test(self, version: PageVersion, prices: PriceList, test: PriceTest) -> None:
        told = {each.events[0].date for each in self.findings}
        self.undone += [step.day for step in self.steps if step.day >= test.since and step.day not in told]
        self.findings = [each for each in self.findings if each.events[0].date < test.since]
        self.steps = [step for step in self.steps if step.day < test.since]
        changes = [change for variant in test.variants for change in compare(prices, variant)]
        tried = [_either(change) for change in changes if change.kind is ChangeKind.PRICE]
        signal = finding(
            version.document,
            _quote(version, changes[0]),
            event_type=EventType.MARKET_SIGNAL,
            subtype=Subtype.PRICE_TEST,
            date=version.day,
            title="; ".join(tried[:3]) or changes[0].title,
            description="Its pricing page alternates between them.",
            subject="Price test",
        )
        self.findings.append(signal)

    def _completed(self, before: PriceList, version: PageVersion) -> PriceList:
        """The version's plans, with those that it probably only failed to show."""
        lost = {plan.name for plan in before.plans if plan.prices and version.unfinished}
        shown = [plan for plan in version.prices.plans if plan.prices or plan.name not in lost]
        if version.breaks_off and _kinds(compare(before, version.prices)) - {ChangeKind.REMOVED}:
            shown = []  # "$25" may have been cut to "$2"
        gone = PriceComparison(before, PriceList(plans=shown)).missing if shown else before.plans
        names = sorted(plan.name for plan in gone)
        if not (gone and (version.unfinished or (len(gone) > 1 and 2 * len(shown) <= len(before.plans)))):
            self.doubt = None
        elif self.doubt is None or self.doubt.plans != names:
            self.doubt = MissingPlans(plans=names, since=version.day)
        if self.doubt and (version.day - self.doubt.since).days >= DAYS_TO_BELIEVE:
            self.doubt, shown = None, version.prices.plans
            gone = PriceComparison(before, version.prices).missing
        taken = {plan.name for plan in shown}
        titled = {plan.name for plan in gone if plan_key(plan.name) in version.titles} - taken
        kept = [plan for plan in gone if self.doubt or plan.name in version.unreadable or plan.name in titled]
        self.unread = [plan.name for plan in kept]
        return version.prices.model_copy(update={"plans": shown + kept})

    def _finding(
        self, version: PageVersion, changes: list[PlanChange], notes: list[str], when: str
    ) -> Finding:
        main = changes[0]
        if any(plan.name == main.plan and not plan.named for plan in version.prices.plans):
            notes = [*notes, "The page gives the plan no name."]
        swapped = main.kind is ChangeKind.ADDED and ChangeKind.REMOVED in _kinds(changes)
        sentences = [*(change.sentence for change in changes), *notes, when]
        return finding(
            version.document,
            _quote(version, main),
            event_type=EventType.PRICING_CHANGE,
            date=version.day,
            title=main.title,
            description=" ".join(sentences),
            confidence=0.9,
            subject=main.plan,
            subtype=None if swapped else _SUBTYPES.get(main.kind),
            amount=main.amount,
            previous_amount=main.previous_amount,
            currency=main.currency,
            unit=main.unit or None,
            direction=main.direction,
        )

    def _interval(self, version: PageVersion, since: dt.date | None) -> str:
        if since:
            return f"The page has shown this since {wording.day(since)}."
        if self.looked is None or self.looked >= version.day:
            return ""
        span = f"between {wording.day(self.looked, version.day)} and {wording.day(version.day)}"
        basis = ", going by Wayback Machine captures" if version.archived else ""
        return f"The page changed {span}{basis}."


def _kinds(changes: list[PlanChange]) -> set[ChangeKind]:
    return {change.kind for change in changes}


def _either(change: PlanChange) -> str:
    if change.amount is None or change.previous_amount is None:
        return change.title
    usual, other = (wording.figure(each, change.currency) for each in (change.previous_amount, change.amount))
    return f"{change.plan} at {usual} or {other} {change.unit or ''}".strip()


def _quote(version: PageVersion, change: PlanChange) -> str:
    if own := version.quotes.get(change.plan):
        return own.get(str(change.shown)) or next(iter(own.values()))
    # Nothing shows an absence but the plans that are left.
    left = [next(iter(quotes.values())) for quotes in version.quotes.values()]
    starts = [version.document.text.find(quote) for quote in left]
    span = version.document.text[min(starts) : max(starts) + len(left[starts.index(max(starts))])]
    return span if len(span) <= 600 else left[0]


def _unordered(prices: PriceList) -> tuple[object, ...]:
    plans = (p.model_copy(update={"allowances": sorted(p.allowances, key=str)}) for p in prices.plans)
    state = prices.slider, prices.tabs, prices.currency, prices.other_currency_since, prices.test
    return sorted(plans, key=str), *state


def _with_currency(before: PriceList, after: PriceList, day: dt.date) -> PriceList:
    """Another currency is the page's own once every version for two weeks has shown it."""
    shown = after.currencies
    currency, since = before.currency or next(iter(shown), None), None
    if shown and currency not in shown:
        since = (before.currencies == shown and before.other_currency_since) or day
        if (day - since).days >= _DAYS_TO_CHANGE_CURRENCY:
            currency, since = shown[0], None
    return after.model_copy(update={"currency": currency, "other_currency_since": since})


def _are_same(one: PriceList, other: PriceList) -> bool:
    """And not merely beyond comparing, as two currencies are."""
    amounts = [{price.amount for plan in each.plans for price in plan.prices} - {0} for each in (one, other)]
    return not compare(one, other) and not amounts[0].isdisjoint(amounts[1])


def _testing(prices: PriceList, test: PriceTest | None) -> PriceList:
    return prices.model_copy(update={"test": test})
