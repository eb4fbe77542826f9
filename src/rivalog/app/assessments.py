"""Answering a question about a competitor's strategy, predictions or profile."""

import datetime as dt
from collections.abc import Sequence
from typing import get_args

from rivalog.app import competitors
from rivalog.domain import wording
from rivalog.domain.briefing import Claim
from rivalog.domain.predictions import Engine, Prediction
from rivalog.domain.profiles import Profile, RiskLevel
from rivalog.domain.strategy import Strategy
from rivalog.domain.vocabulary import Status
from rivalog.language.questions.answers import Reply
from rivalog.language.questions.describing import some_of
from rivalog.language.questions.query import PROFILE_FIELDS, Aspect, EventKind, Query
from rivalog.memory.store import HindsightStore

_MOST_TOLD = 8
_MOST_PREDICTIONS = 3
_NOTHING: dict[Aspect, str] = {
    "strategy": "Too little is on record to name a strategy for",
    "predictions": "No open prediction is on record for",
    "risk": "No recent move is on record, so no risk is rated, for",
    "hiring_trend": "No recent hiring event is on record, so no trend is known, for",
    "momentum": "No recent move is on record, so no momentum is known, for",
    "prices": "No recent pricing change is on record for",
}
_COMMANDS: dict[Aspect, str] = {
    "strategy": "`rivalog strategy` shows a competitor's strategy period by period.",
    "predictions": "`rivalog predictions` lists every prediction and its grade.",
    "prices": "`rivalog pricing` shows a competitor's plans and prices.",
}


def where_to_look(aspect: Aspect) -> str:
    return _COMMANDS.get(aspect, "`rivalog profile` shows a competitor's risk, hiring trend and momentum.")


def assess(store: HindsightStore, query: Query, aspect: Aspect, names: Sequence[str]) -> Reply:
    """As a battlecard or a profile would say it, with the events behind it."""
    profiles = [competitors.profile(store, name, query.as_of) for name in names]
    if aspect == "risk":
        levels = get_args(RiskLevel)
        profiles.sort(key=lambda profile: (-levels.index(profile.risk_level), -profile.recent_events))
    found = {profile.competitor: _claims(store, query, aspect, profile) for profile in profiles}
    judged = [name for name in found if found[name]]
    told = [claim for name in judged[:_MOST_TOLD] for claim in found[name]]
    parts = ["Price levels are not compared here, only how prices moved."] if aspect == "prices" else []
    if aspect in PROFILE_FIELDS and len(judged) > 2:
        parts.append(_side_by_side(aspect, [each for each in profiles if each.competitor in judged]))
    else:
        parts += [claim.text for claim in told]
        parts += [f"Ask by name for {some_of(judged[_MOST_TOLD:])}."] if len(judged) > _MOST_TOLD else []
    if blank := [name for name in found if not found[name]]:
        lead = "No such prediction is on record for" if query.moves else _NOTHING[aspect]
        parts.append(f"{lead} {some_of(blank)}.")
    text = " ".join([*parts, where_to_look(aspect)]) if names else "Memory holds no competitor yet."
    cited = dict.fromkeys(id_ for claim in told for id_ in claim.event_ids)
    events = store.get_events(cited, as_of=query.as_of)
    return Reply(text, sorted((events[id_] for id_ in cited), key=lambda event: event.date, reverse=True))


def _claims(store: HindsightStore, query: Query, aspect: Aspect, profile: Profile) -> list[Claim]:
    name = profile.competitor
    if aspect == "strategy":
        claims = direction(store.get_strategy(name, as_of=query.as_of), profile)
    elif aspect == "predictions":
        pending = store.get_predictions(name, "pending", as_of=query.as_of)
        claims = expectations([p for p in pending if _is_about(p, query.moves)], profile)
    else:
        claims = _from_the_profile(aspect, profile)
    claims = still_supported(store, claims, query.as_of)
    # A judgement that a person or a model worded may not say whom it is about.
    return [c if name in c.text else c.model_copy(update={"text": f"{name}: {c.text}"}) for c in claims]


def _is_about(prediction: Prediction, moves: Sequence[EventKind]) -> bool:
    return not moves or any(
        move.event_type in (None, prediction.event_type)
        and move.subtype in (None, prediction.subtype)
        and move.direction in (None, prediction.direction)
        for move in moves
    )


def _side_by_side(aspect: Aspect, profiles: Sequence[Profile]) -> str:
    """Those with one value are named together, which answers "who" and shows a tie."""
    field = PROFILE_FIELDS[aspect]
    alike: dict[str, list[str]] = {}
    for profile in profiles:
        alike.setdefault(profile.readings[field].value, []).append(profile.competitor)
    groups = "; ".join(f"{value} for {some_of(names)}" for value, names in alike.items())
    thin = [profile.competitor for profile in profiles if profile.is_thin]
    hedge = f" This is tentative for {some_of(thin)}." if thin else ""
    return f"The {field.replace('_', ' ')} is {groups}.{hedge}"


def _from_the_profile(aspect: Aspect, profile: Profile) -> list[Claim]:
    """Nothing where there is no evidence: "stable" or "low" would then be read from an absence."""
    field = PROFILE_FIELDS[aspect]
    reading, ids = profile.readings[field], profile.basis[field]
    if not (ids or (reading.is_known and aspect == "hiring_trend")):
        return []
    value = f"{wording.possessive(profile.competitor)} {field.replace('_', ' ')} is {reading}."
    return [Claim(text=value + _hedge(profile), event_ids=ids, kind="assessment")]


def direction(strategy: Strategy, profile: Profile) -> list[Claim]:
    if not strategy.event_ids:
        return []
    pace = f" Trajectory: {strategy.direction}." if strategy.direction else ""
    when = f" Assessed on {wording.day(strategy.assessed_on, profile.as_of)}."
    text = f"{wording.capitalised(strategy.summary).rstrip('.')}.{pace}{when}{_hedge(profile)}"
    return [Claim(text=text, event_ids=strategy.event_ids, kind="assessment")]


def expectations(predictions: Sequence[Prediction], profile: Profile) -> list[Claim]:
    """The likeliest of those whose deadline is still ahead."""
    ahead = [each for each in predictions if each.deadline >= profile.as_of]
    claims = []
    for each in sorted(ahead, key=lambda each: -each.probability)[:_MOST_PREDICTIONS]:
        who = "You" if each.engine is Engine.PERSON else "We"
        made_on = wording.day(each.made_on or profile.as_of, profile.as_of)
        text = f"{who} gave this {each.probability:.0%} on {made_on}: {each.statement.rstrip('.')}."
        claims.append(Claim(text=text + _hedge(profile), event_ids=each.event_ids, kind="assessment"))
    return claims


def still_supported(store: HindsightStore, claims: Sequence[Claim], as_of: dt.date) -> list[Claim]:
    """A stored judgement may cite events since retracted or merged. It needs one that stands."""
    events = store.get_events((id_ for claim in claims for id_ in claim.event_ids), as_of=as_of)
    standing = {id_ for id_, event in events.items() if event.status is not Status.RETRACTED}
    return [
        claim.model_copy(update={"event_ids": cited})
        for claim in claims
        if (cited := [id_ for id_ in claim.event_ids if id_ in standing]) or not claim.event_ids
    ]


def _hedge(profile: Profile) -> str:
    return " This is tentative." if profile.is_thin else ""
