"""A competitor at a glance, by fixed rules over its distinct, confirmed events."""

import datetime as dt
from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import Field

from rivalog.domain import wording
from rivalog.domain.base import Model, days_before
from rivalog.domain.events import HIGH_IMPACT, CompetitorEvent
from rivalog.domain.vocabulary import Direction, EventType, Subtype

WINDOW_DAYS = 365
MOMENTUM_DAYS = 90
HEDGE_BELOW = 0.5
NOT_KNOWN = "not known"
_STEADY_ROLES = 0.15
LABELS = {
    "risk_level": "risk",
    "confidence_score": "confidence",
    "momentum": "momentum",
    "hiring_trend": "hiring",
    "pricing_stance": "pricing",
    "innovation_score": "innovation",
}

HiringTrend = Literal["declining", "stable", "growing", "surging"]
RiskLevel = Literal["low", "medium", "high", "critical"]
Momentum = Literal["slowing", "steady", "rising"]
PricingStance = Literal["unchanged", "cutting", "raising", "repackaging"]


class Indicator(Model):
    """A value as a person should read it: with its evidence and that evidence's age, or as not known."""

    value: str
    grounds: str

    @property
    def is_known(self) -> bool:
        return self.value != NOT_KNOWN

    def __str__(self) -> str:
        return f"{self.value} ({self.grounds})"


class Profile(Model):
    competitor: str
    as_of: dt.date
    total_events: int
    confidence_score: float
    hiring_trend: HiringTrend
    risk_level: RiskLevel
    counts_by_type: dict[EventType, int]
    first_event: dt.date | None
    latest_event: dt.date | None
    momentum: Momentum
    recent_events: int
    """In the last 90 days."""
    previous_events: int
    """In the 90 days before those."""
    innovation_score: float
    pricing_stance: PricingStance
    basis: dict[str, list[str]]
    """The ids of the events behind each judged value."""
    readings: dict[str, Indicator] = Field(default_factory=dict, exclude=True)
    """What to tell a person of each value. The formulas give "low" and "stable" even with no evidence."""

    @property
    def is_thin(self) -> bool:
        return self.confidence_score < HEDGE_BELOW


def first_day_needed(as_of: dt.date, window_days: int) -> dt.date:
    return days_before(as_of, max(window_days, 2 * MOMENTUM_DAYS)) if window_days else dt.date.min


def build_profile(
    competitor: str,
    as_of: dt.date,
    counts: Mapping[EventType, int],
    span: tuple[dt.date | None, dt.date | None],
    events: Sequence[CompetitorEvent],
    window_days: int,
) -> Profile:
    """`counts` and `span` are all-time; `events` are the facts since `first_day_needed`."""
    start = days_before(as_of, window_days) if window_days else dt.date.min
    window = [event for event in events if event.date >= start]
    hiring = [event for event in window if event.event_type is EventType.HIRING]
    pricing = [event for event in window if event.event_type is EventType.PRICING_CHANGE]
    launches = [event for event in window if event.event_type is EventType.FEATURE_LAUNCH]
    high_impact = [event for event in window if event.impact_score >= HIGH_IMPACT]
    recent = [event for event in events if (as_of - event.date).days < MOMENTUM_DAYS]
    previous = [event for event in events if MOMENTUM_DAYS <= (as_of - event.date).days < 2 * MOMENTUM_DAYS]
    total = sum(counts.values())
    behind = {
        "hiring_trend": hiring,
        "risk_level": high_impact or window,
        "momentum": recent + previous,
        "innovation_score": launches,
        "pricing_stance": pricing,
    }
    profile = Profile(
        competitor=competitor,
        as_of=as_of,
        total_events=total,
        confidence_score=round(min(0.98, 0.3 + 0.07 * total), 2),
        hiring_trend=_hiring_trend(hiring),
        risk_level=_risk(window),
        counts_by_type={event_type: counts[event_type] for event_type in EventType if counts.get(event_type)},
        first_event=span[0],
        latest_event=span[1],
        momentum=_momentum(len(recent), len(previous)),
        recent_events=len(recent),
        previous_events=len(previous),
        innovation_score=_innovation(launches),
        pricing_stance=_pricing_stance(pricing),
        basis={name: [event.id for event in cited] for name, cited in behind.items()},
    )
    return profile.model_copy(update={"readings": _indicators(profile, behind)})


def roles_indicator(before: float, after: float, when: str) -> Indicator:
    is_steady = abs(after - before) <= max(1, _STEADY_ROLES * before)
    value = "stable" if is_steady else "growing" if after > before else "declining"
    return Indicator(value=value, grounds=f"open roles went from {before:,.0f} to {after:,.0f} {when}")


def _indicators(profile: Profile, behind: Mapping[str, Sequence[CompetitorEvent]]) -> dict[str, Indicator]:
    latest = profile.latest_event and wording.day(profile.latest_event, profile.as_of)
    silence = f"no move on record since {latest}" if latest else "no move on record"

    def read(name: str, value: str, noun: str, nothing: str = "") -> Indicator:
        if not (events := behind[name]):
            return Indicator(value=NOT_KNOWN, grounds=nothing or f"no recent {noun} on record")
        day = wording.day(max(event.date for event in events), profile.as_of)
        which = ", the latest" if len(events) > 1 else ","
        return Indicator(value=value, grounds=f"{wording.counted(len(events), noun)}{which} on {day}")

    trend = NOT_KNOWN if profile.hiring_trend == "stable" else profile.hiring_trend
    hiring = read("hiring_trend", trend, "staffing move", "no job board or recent staffing move was read")
    counts = [
        (event.date, event.previous_amount, event.amount)
        for event in behind["hiring_trend"]
        if event.subtype == Subtype.OPEN_ROLES and not event.subject
        if event.previous_amount is not None and event.amount is not None
    ]
    if counts and not hiring.is_known:
        (_, before, _), (day, _, after) = min(counts), max(counts)
        hiring = roles_indicator(before, after, f"by {wording.day(day, profile.as_of)}")
    is_current = bool(behind["momentum"])
    risky = "high-impact move" if profile.risk_level in ("high", "critical") else "move"
    held = f"{wording.counted(profile.total_events, 'move')} on record, the latest on {latest}"
    pace = f"{wording.counted(profile.recent_events, 'move')} in {MOMENTUM_DAYS} days"
    pace += f", against {wording.number(profile.previous_events, 'none')} in the {MOMENTUM_DAYS} before"
    unknown = Indicator(value=NOT_KNOWN, grounds=silence)
    confidence = Indicator(value=f"{profile.confidence_score:.0%}", grounds=held)
    return {
        "confidence_score": confidence if is_current else unknown,
        "risk_level": read("risk_level", profile.risk_level, risky, silence),
        "momentum": Indicator(value=profile.momentum, grounds=pace) if is_current else unknown,
        "hiring_trend": hiring,
        "pricing_stance": read("pricing_stance", profile.pricing_stance, "pricing change"),
        "innovation_score": read("innovation_score", f"{profile.innovation_score} of 10", "launch"),
    }


def _risk(events: Sequence[CompetitorEvent]) -> RiskLevel:
    if high := sum(event.impact_score >= HIGH_IMPACT for event in events):
        return "critical" if high >= 3 else "high"
    return "medium" if events else "low"


def _hiring_trend(hiring: Sequence[CompetitorEvent]) -> HiringTrend:
    down = sum(event.direction is Direction.DOWN for event in hiring)
    others = len(hiring) - down
    if down > others:
        return "declining"
    return "surging" if others >= 4 else "growing" if others >= 2 else "stable"


def _momentum(recent: int, previous: int) -> Momentum:
    fewer, more = sorted((recent, previous))
    if more - fewer < 2 or more < 1.5 * fewer:
        return "steady"
    return "rising" if recent > previous else "slowing"


def _innovation(launches: Sequence[CompetitorEvent]) -> float:
    """0 to 10, with diminishing returns: a launch of ordinary weight every two months scores 5."""
    weight = sum(event.impact_score for event in launches)
    return round(10 * weight / (weight + 27), 1)


def _pricing_stance(pricing: Sequence[CompetitorEvent]) -> PricingStance:
    rises = sum(event.direction is Direction.UP for event in pricing)
    cuts = sum(event.direction is Direction.DOWN for event in pricing)
    if rises == cuts:
        return "repackaging" if pricing else "unchanged"
    return "raising" if rises > cuts else "cutting"
