"""A memory folder's strategies and predictions as rivalog's own. Each original is kept as it came."""

import datetime as dt
import re
from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from rivalog.domain.base import digest, one_line
from rivalog.domain.events import Name
from rivalog.domain.forecasting import base_rate
from rivalog.domain.names import folded, name_key
from rivalog.domain.predictions import Engine, Grade, Prediction, PredictionStatus
from rivalog.domain.queries import EventFilter
from rivalog.domain.strategy import Strategy, StrategyPeriod, Trajectory
from rivalog.domain.vocabulary import Direction, EventType, LenientEnum
from rivalog.domain.watchlist import Observation
from rivalog.memory.analysis.forecasts import LOOK_BACK_DAYS, ForecastLog
from rivalog.memory.database import Database
from rivalog.memory.record import directory, events
from rivalog.memory.schema import grades
from rivalog.memory.transfer.parsing.days import deadline_of
from rivalog.memory.transfer.parsing.vocabulary import kind_of
from rivalog.memory.watching.readings import ReadingLog

STRATEGY, PREDICTION = "imported strategy", "imported prediction"
NO_DEADLINE = dt.date.max
FOR_A_PERSON = "settled_by_a_person"
"""No event has this subtype, so with no deadline either, no run confirms or refutes the prediction."""

# The few statements that say no more than a condition can check.
_PRICES = "(?:its |their )?(?:prices|pricing)"
_MORE = "(?:more |new |a new |another |a )?"
_CHECKABLE = {
    f"(?:raise|increase) {_PRICES}": (EventType.PRICING_CHANGE, Direction.UP),
    f"(?:cut|lower|reduce|drop) {_PRICES}": (EventType.PRICING_CHANGE, Direction.DOWN),
    f"(?:change|adjust|revise) {_PRICES}": (EventType.PRICING_CHANGE, None),
    f"raise {_MORE}(?:funding|money|capital|(?:funding )?round)": (EventType.FUNDING, None),
    "(?:make|announce) (?:an|another) acquisition": (EventType.ACQUISITION, None),
    "(?:acquire|buy) (?:a|another) company": (EventType.ACQUISITION, None),
    "(?:announce|form|sign) (?:a|a new|another) partnership": (EventType.PARTNERSHIP, None),
    "(?:launch|ship|release) (?:a new|another) (?:product|feature)": (EventType.FEATURE_LAUNCH, None),
}
_WILL = "(?:will (?:likely )?|(?:is )?(?:likely|expected) to )"


class _Old(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True)


class OldPeriod(_Old):
    period: str = ""
    dominant_strategy: str = ""
    key_events: list[Any] | str = []
    confidence: float = Field(default=0, ge=0, le=1)


class OldStrategy(_Old):
    competitor: Name
    synthesized_strategy: str = ""
    timeline: list[OldPeriod] = []
    confidence_score: float = Field(default=0, ge=0, le=1)
    trend_direction: str = ""
    last_updated: dt.datetime | None = None
    rivalog: Strategy | None = None


class OldPrediction(_Old):
    id: str = Field(default="", max_length=64)
    competitor: Name
    prediction_text: str = Field(pattern=r"\w")
    confidence: float = Field(ge=0, le=1)
    supporting_evidence: list[Any] | str = []
    predicted_timeframe: str = ""
    category: str = ""
    created_at: dt.datetime | None = None
    status: PredictionStatus = PredictionStatus.PENDING
    rivalog: Prediction | None = None


class EventFinder:
    """Finds the stored events that free text names, by id or by whole title. Likeness is not enough."""

    def __init__(self, db: Database, competitor: str, today: dt.date) -> None:
        self._events = [
            (event.id, event.date, f" {folded(event.title)} ")
            for event in events.stream(db, EventFilter.of(today, competitor))
        ]

    def named_in(self, texts: Iterable[Any] | str, until: dt.date) -> list[str]:
        found: list[str] = []
        for text in [texts] if isinstance(texts, str) else map(str, texts):
            words, tokens = f" {folded(text)} ", set(re.findall(r"[\w-]{6,}", text)) | {text.strip()}
            found += [
                id_
                for id_, date, title in self._events
                if id_ in tokens
                or (date <= until and (title == words or (title.count(" ") > 3 and title in words)))
            ]
        return list(dict.fromkeys(found))


def strategy_from(old: OldStrategy, finder: EventFinder, assessed_on: dt.date) -> Strategy:
    if old.rivalog and old.rivalog.summary == old.synthesized_strategy:
        return old.rivalog
    timeline = [
        StrategyPeriod(
            period=re.sub(r"^\s*Q([1-4])[ -](\d{4})\s*$", r"\2-Q\1", each.period),
            strategy=each.dominant_strategy,
            event_ids=finder.named_in(each.key_events, assessed_on),
            confidence=each.confidence,
        )
        for each in old.timeline
    ]
    direction = LenientEnum.normalised(old.trend_direction)
    return Strategy(
        competitor=old.competitor,
        summary=old.synthesized_strategy,
        direction=Trajectory(direction) if direction in list(Trajectory) else None,
        confidence=old.confidence_score,
        timeline=timeline,
        assessed_on=assessed_on,
        engine=Engine.PERSON,
    )


def prediction_from(old: OldPrediction, finder: EventFinder, made_on: dt.date) -> Prediction:
    if old.rivalog and old.rivalog.statement == old.prediction_text:
        return old.rivalog
    statement = one_line(old.prediction_text)
    deadline = deadline_of(old.predicted_timeframe, made_on)
    kind = kind_of(old.category)
    condition: dict[str, Any] = {"event_type": kind.event_type if kind else EventType.MARKET_SIGNAL}
    claim = folded(statement).removeprefix(folded(old.competitor)).strip()
    plain = [kind for words, kind in _CHECKABLE.items() if re.fullmatch(f"{_WILL}{words}(?: again)?", claim)]
    if plain and deadline:
        condition["event_type"], condition["direction"] = plain[0]
    else:
        condition["subtype"] = FOR_A_PERSON
        deadline = None if old.status is PredictionStatus.PENDING else deadline
    support = old.supporting_evidence
    parts = {
        "Timeframe as written": old.predicted_timeframe,
        "Evidence as written": support if isinstance(support, str) else "; ".join(map(str, support)),
    }
    rationale = " ".join(
        f"{label}: {one_line(text).rstrip('.')}." for label, text in parts.items() if text.strip()
    )
    return Prediction(
        id=old.id or digest(name_key(old.competitor), statement, old.created_at, length=8),
        competitor=old.competitor,
        statement=_cut(statement, 1_000),
        probability=old.confidence,
        made_on=made_on,
        deadline=deadline or NO_DEADLINE,
        event_ids=finder.named_in(support, made_on),
        rationale=_cut(rationale, 2_000),
        **condition,
    )


def keep_prediction(
    db: Database, prediction: Prediction, status: PredictionStatus, settled_on: dt.date
) -> tuple[str, bool]:
    """Its id, and whether it was new. A grade that the store has given it stands."""
    log, name = ForecastLog(db), directory.get_or_add(db, prediction.competitor).name
    made_on, id_ = prediction.made_on or settled_on, prediction.id or digest(prediction.statement, length=8)
    while (kept := log.get(id_)) and (kept.statement, kept.competitor) != (prediction.statement, name):
        id_ = digest(id_, prediction.statement, length=8)
    if kept is None:
        frozen = prediction.model_copy(update={"id": id_, "competitor": name, "made_on": made_on})
        if frozen.base_rate is None and frozen.subtype != FOR_A_PERSON:
            past = events.matching(db, EventFilter.of(made_on, name, days=LOOK_BACK_DAYS))
            frozen = frozen.model_copy(update={"base_rate": base_rate(frozen, past, made_on)})
        log.write_prediction(frozen)
    if status is not PredictionStatus.PENDING and not db.exists(grades.c.prediction_id == id_):
        grade = Grade(status=status, event_id=prediction.settled_by, reason="So the imported file said.")
        day = prediction.settled_on or max(made_on, min(prediction.deadline, settled_on))
        log.write_grade(id_, grade, day, by_person=True)
    return id_, kept is None


def keep_original(db: Database, competitor: str, kind: str, target: str, day: dt.date, original: Any) -> None:
    name = directory.require(db, competitor).name
    ReadingLog(db).observe(name, kind, target, Observation(day=day, data=original))


def originals(db: Database, competitor: str, kind: str, as_of: dt.date) -> dict[str, dict[str, Any]]:
    """By a prediction's id or a strategy's `mark`, oldest first."""
    found = ReadingLog(db).observations(competitor, kind, as_of) if directory.find(db, competitor) else {}
    return {target: some[-1].data for target, some in found.items()}


def mark(strategy: Strategy) -> str:
    return digest(strategy.summary, strategy.assessed_on, strategy.confidence)


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
