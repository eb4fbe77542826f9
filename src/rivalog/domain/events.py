"""A competitor's move, the evidence for it, lists of moves, and a move's impact from 0 to 10."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from rivalog.domain.addresses import redact
from rivalog.domain.base import Day, Line, Model, Redacted, Text
from rivalog.domain.vocabulary import (
    DateBasis,
    Direction,
    EventType,
    ImpactBasis,
    LenientEnum,
    ReleaseStage,
    Role,
    Status,
    Subtype,
)
from rivalog.lexicon import ENTRIES

Name = Annotated[Line, Field(min_length=1, max_length=200)]
Amount = Annotated[float, Field(ge=0)]
Currency = Annotated[
    str, StringConstraints(strip_whitespace=True, to_upper=True, pattern="^ *[A-Za-z]{3} *$")
]
HIGH_IMPACT = 8.0
NOTABLE_IMPACT = 5.0
"""From here a move has a line of its own in a briefing."""
_BY_SUBTYPE: dict[str | None, float] = {
    each.subtype: each.impact for each in ENTRIES.values() if each.subtype == each.name
}
_BY_PROMINENCE = {
    EventType.FEATURE_LAUNCH: (2.5, 7.4),
    EventType.PRICING_CHANGE: (4.5, 7.4),
    EventType.PARTNERSHIP: (3.0, 7.0),
    EventType.MARKET_SIGNAL: (3.0, 7.4),
}
# (at least this size, at least this score), largest first.
_DEAL_DOLLARS = ((10e9, 9.5), (1e9, 9.0), (100e6, 8.0), (20e6, 7.5))
_ROUND_DOLLARS = ((1e9, 9.0), (500e6, 8.5), (100e6, 7.8), (40e6, 7.4), (10e6, 7.0))
_PRICE_PERCENT = ((30, 7.5), (10, 6.5))
_HEADCOUNT = ((1_000, 7.0), (100, 5.5), (10, 4.5))
_LAYOFF_PERCENT = ((20, 7.5), (10, 7.0))
# What no model may go under, once the size has earned it.
_FLOORS = {EventType.ACQUISITION: 8.0, EventType.FUNDING: 8.5, EventType.PRICING_CHANGE: 7.5}
# Rough, and used only to compare sizes. A figure is always shown in its own currency.
_DOLLARS_PER_UNIT = {
    "USD": 1.0, "EUR": 1.1, "GBP": 1.3, "CHF": 1.15, "CAD": 0.73, "AUD": 0.66, "NZD": 0.6, "SGD": 0.75,
    "JPY": 0.0067, "CNY": 0.14, "HKD": 0.13, "TWD": 0.031, "KRW": 0.00073, "INR": 0.012, "IDR": 0.00006,
    "SEK": 0.095, "NOK": 0.095, "DKK": 0.15, "PLN": 0.25, "BRL": 0.18, "MXN": 0.055, "ZAR": 0.055,
    "ILS": 0.27, "AED": 0.27, "SAR": 0.27, "TRY": 0.027, "RUB": 0.011, "NGN": 0.00065,
}  # fmt: skip


class Evidence(Model):
    url: Redacted | None = None
    quote: Text = ""
    """Word for word from the snapshot."""
    published: Day | None = None
    title: Line = ""
    """The source's own headline."""
    snapshot_id: str | None = None
    amount: Amount | None = None
    """The figure this source gives, which another source may dispute."""
    currency: Currency | None = None


class CompetitorEvent(Model):
    """A dated thing that one company did, or that happened to it."""

    id: Annotated[Line, Field(max_length=64)] = ""
    """Assigned by the store."""
    competitor: Name
    event_type: Annotated[EventType, BeforeValidator(EventType.read)]
    date: Day
    title: Annotated[Line, Field(min_length=1, max_length=1_000)]
    description: Annotated[Text, Field(max_length=100_000), AfterValidator(redact)] = ""
    impact_score: float = Field(default=0, ge=0, le=10)
    """From the impact rules, unless given."""
    impact_basis: ImpactBasis = ImpactBasis.RULE
    confidence: float = Field(default=0.8, ge=0, le=1)
    evidence_urls: list[Redacted] = Field(default_factory=list)
    evidence: list[Evidence] = Field(default_factory=list)
    status: Status = Status.ANNOUNCED
    direction: Direction | None = None
    amount: Amount | None = None
    """Money paid or raised, or the new price. With no currency, a count: people, roles, an allowance."""
    previous_amount: Amount | None = None
    currency: Currency | None = None
    unit: Line | None = None
    """What follows the amount when it is read aloud: "a seat a month", "open roles"."""
    percent: Amount | None = None
    """The size of the change, when the source gives it as a share."""
    subject: Line | None = None
    """What the move is about, in the source's words: a feature, a plan, a partner, a round, a post."""
    stage: Annotated[ReleaseStage, BeforeValidator(ReleaseStage.read)] | None = None
    plan: Line | None = None
    region: Line | None = None
    """Where the source limits the move to a plan or a region, its words for that."""
    prominence: float | None = Field(default=None, ge=0, le=1)
    """From the reader of a company's own posts: how much a rival's marketer would care."""
    counterparty: Line | None = None
    role: Line | None = None
    subtype: Annotated[Line, AfterValidator(LenientEnum.normalised)] | None = None
    date_basis: DateBasis = DateBasis.STATED
    reread: bool | None = None
    """True when it was found by reading a stored post again. It is history, and never news."""

    @model_validator(mode="before")
    @classmethod
    def _none_means_absent(cls, data: Any) -> Any:
        if isinstance(data, Mapping):
            return {name: value for name, value in data.items() if value is not None}
        return data

    @model_validator(mode="after")
    def _derive(self) -> Self:
        derived: dict[str, Any] = {}
        if "impact_score" not in self.model_fields_set:
            derived |= {"impact_score": rule_impact(self), "impact_basis": ImpactBasis.RULE}
        elif "impact_basis" not in self.model_fields_set:
            derived["impact_basis"] = ImpactBasis.PERSON
        quoted = [item.url for item in self.evidence if item.url]
        bare = [url for url in dict.fromkeys(self.evidence_urls) if url and url not in quoted]
        derived["evidence"] = self.evidence + [Evidence(url=url) for url in bare]
        derived["evidence_urls"] = list(dict.fromkeys(quoted + bare))
        # The model is frozen for everyone but its own validation.
        self.__dict__.update(derived)
        self.model_fields_set.update(("impact_score", "impact_basis"))
        return self

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """A copy that is validated again, with its impact and addresses following the changes."""
        if not update:
            return super().model_copy(deep=deep)
        fields = dict(self)
        if "impact_score" in update or self.impact_basis is ImpactBasis.RULE:
            del fields["impact_score"], fields["impact_basis"]
        if "evidence" in update:
            del fields["evidence_urls"]
        elif "evidence_urls" in update:
            fields["evidence"] = [item for item in self.evidence if item.url in update["evidence_urls"]]
        return self.model_validate(fields | dict(update))

    @property
    def is_fact(self) -> bool:
        """Only these count towards profiles, patterns and grades."""
        return self.status is Status.ANNOUNCED

    @property
    def is_routine(self) -> bool:
        return self.subtype in (Subtype.ROUTINE, Subtype.PAGE_CHANGE)

    @property
    def first_quote(self) -> str:
        return self.evidence[0].quote if self.evidence else ""

    @property
    def all_words(self) -> str:
        """The title and every source's words, to search in."""
        return " ".join([self.title, *(item.quote for item in self.evidence)])

    @property
    def change_percent(self) -> float | None:
        """How large a change of price or headcount is, whichever way it went."""
        if self.amount is not None and self.previous_amount:
            return round(abs(self.amount - self.previous_amount) / self.previous_amount * 100, 6)
        return self.percent


Events = Sequence[CompetitorEvent]


def day_of(event: CompetitorEvent) -> int:
    return event.date.toordinal()


def ids(events: Iterable[CompetitorEvent]) -> list[str]:
    return [event.id for event in events]


def between(events: Iterable[CompetitorEvent], first: int, last: int) -> list[CompetitorEvent]:
    return [event for event in events if first <= day_of(event) <= last]


def distinct_days(events: Iterable[CompetitorEvent]) -> int:
    """Five posts on a launch day are one decision, not five."""
    return len({event.date for event in events})


def facts_by(events: Iterable[CompetitorEvent], as_of: dt.date) -> list[CompetitorEvent]:
    """Oldest first, in an order that does not depend on the one given."""
    facts = (event for event in events if event.is_fact and event.date <= as_of)
    return sorted(facts, key=lambda event: (event.date, event.id, event.title))


def in_dollars(amount: float | None, currency: str | None) -> float | None:
    """The approximate size in US dollars; no currency is read as dollars. None when it cannot be told."""
    rate = _DOLLARS_PER_UNIT.get(currency or "USD")
    return None if amount is None or rate is None else amount * rate


def rule_impact(event: CompetitorEvent) -> float:
    usual = _BY_SUBTYPE.get(event.subtype) or ENTRIES[event.event_type].impact or 4.0
    if event.event_type is EventType.ACQUISITION and event.role == Role.TARGET:
        usual = 7.5
    elif event.prominence is not None and event.event_type in _BY_PROMINENCE:
        least, most = _BY_PROMINENCE[event.event_type]
        usual = round(least + (most - least) * event.prominence, 1)
    return max(usual, _by_size(event))


def _by_size(event: CompetitorEvent) -> float:
    match event.event_type:
        case EventType.ACQUISITION:
            return _step(_DEAL_DOLLARS, in_dollars(event.amount, event.currency))
        case EventType.FUNDING:
            return _step(_ROUND_DOLLARS, in_dollars(event.amount, event.currency))
        case EventType.PRICING_CHANGE if event.subtype != Subtype.ALLOWANCE:
            was_free = event.previous_amount == 0 and event.amount
            return _step(_PRICE_PERCENT, 100 if was_free else event.change_percent)
        case EventType.HIRING if event.currency is None:
            people = None if event.amount is None else abs(event.amount - (event.previous_amount or 0))
            share = event.percent if event.subtype == Subtype.LAYOFF else None
            return max(_step(_HEADCOUNT, people), _step(_LAYOFF_PERCENT, share))
    return 0


def _step(steps: tuple[tuple[float, float], ...], size: float | None) -> float:
    return next((score for least, score in steps if size is not None and size >= least), 0)


def scored_by_model(event: CompetitorEvent, proposed: float) -> CompetitorEvent:
    """With a model's score, held to within a point of the rule's, over its floor and on its side of 8.0."""
    rule, floor = rule_impact(event), _FLOORS.get(event.event_type, 0)
    low, high = (HIGH_IMPACT, 10) if rule >= HIGH_IMPACT else (0, HIGH_IMPACT - 0.1)
    least = max(low, rule - 1, floor if _by_size(event) >= floor else 0)
    score = round(min(max(proposed, least), rule + 1, high), 1)
    return event.model_copy(update={"impact_score": score, "impact_basis": ImpactBasis.MODEL})
