"""A memory folder's strategies and predictions as rivalog's own. Each original is kept as it came."""

import datetime as dt
import re
from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import Connection, insert, select

from rivalog.domain.base import digest, one_line
from rivalog.domain.events import Name
from rivalog.domain.forecasting import base_rate
from rivalog.domain.names import folded, name_key
from rivalog.domain.predictions import Engine, Grade, Prediction, PredictionStatus
from rivalog.domain.queries import EventFilter
from rivalog.domain.strategy import Strategy, StrategyPeriod, Trajectory
from rivalog.domain.vocabulary import Direction, EventType, LenientEnum
from rivalog.memory.analysis.forecasts import LOOK_BACK_DAYS, write_grade, write_strategy
from rivalog.memory.record import directory, events
from rivalog.memory.schema.events import observations
from rivalog.memory.schema.forecasts import grades, predictions, strategies
from rivalog.memory.transfer.exporting import each_event
from rivalog.memory.transfer.parsing.days import deadline_of
from rivalog.memory.transfer.parsing.vocabulary import kind_of

STRATEGY, PREDICTION = "imported strategy", "imported prediction"
NO_DEADLINE = dt.date.max
FOR_A_PERSON = "settled_by_a_person"
"""No event has this subtype, so with no deadline either, no run confirms or refutes the prediction."""

# The few statements that say no more than a condition can check.
_PLAIN = {
    (EventType.PRICING_CHANGE, Direction.UP): r"(?:raise|increase) (?:its |their )?(?:prices|pricing)",
    (
        EventType.PRICING_CHANGE,
        Direction.DOWN,
    ): r"(?:cut|lower|reduce|drop) (?:its |their )?(?:prices|pricing)",
    (EventType.PRICING_CHANGE, None): r"(?:change|adjust|revise) (?:its |their )?(?:prices|pricing)",
    (
        EventType.FUNDING,
        None,
    ): r"raise (?:more |new |a new |another |a )?(?:funding|money|capital|(?:funding )?round)",
    (
        EventType.ACQUISITION,
        None,
    ): r"(?:make|announce) (?:an|another) acquisition|(?:acquire|buy) (?:a|another) company",
    (EventType.PARTNERSHIP, None): r"(?:announce|form|sign) (?:a|a new|another) partnership",
    (EventType.FEATURE_LAUNCH, None): r"(?:launch|ship|release) (?:a new|another) (?:product|feature)",
}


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


class Ties:
    """Finds the stored events that free text names, by id or by whole title. Likeness is not enough."""

    def __init__(self, connection: Connection, competitor: str, today: dt.date) -> None:
        self._events = [
            (event.id, event.date, f" {folded(event.title)} ")
            for event in each_event(connection, EventFilter.of(today, competitor))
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


def strategy_from(old: OldStrategy, ties: Ties, assessed_on: dt.date) -> Strategy:
    if old.rivalog and old.rivalog.summary == old.synthesized_strategy:
        return old.rivalog
    timeline = [
        StrategyPeriod(
            period=re.sub(r"^\s*Q([1-4])[ -](\d{4})\s*$", r"\2-Q\1", each.period),
            strategy=each.dominant_strategy,
            event_ids=ties.named_in(each.key_events, assessed_on),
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


def prediction_from(old: OldPrediction, ties: Ties, made_on: dt.date) -> Prediction:
    if old.rivalog and old.rivalog.statement == old.prediction_text:
        return old.rivalog
    statement = one_line(old.prediction_text)
    deadline = deadline_of(old.predicted_timeframe, made_on)
    kind = kind_of(old.category)
    condition: dict[str, Any] = {"event_type": kind.event_type if kind else EventType.MARKET_SIGNAL}
    claim = folded(statement).removeprefix(folded(old.competitor)).strip()
    plain = [
        {"event_type": event_type, "direction": direction}
        for (event_type, direction), words in _PLAIN.items()
        if re.fullmatch(
            rf"(?:will (?:likely )?|(?:is )?(?:likely|expected) to )(?:{words})(?: again)?", claim
        )
    ]
    if plain and deadline:
        condition = plain[0]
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
        event_ids=ties.named_in(support, made_on),
        rationale=_cut(rationale, 2_000),
        **condition,
    )


def keep_strategy(connection: Connection, strategy: Strategy) -> bool:
    """Whether it was new."""
    known = directory.enrol(connection, strategy.competitor)
    strategy = strategy.model_copy(update={"competitor": known.name})
    kept = select(strategies.c.body).where(strategies.c.competitor_key.in_(known.keys))
    if any(Strategy.model_validate_json(body) == strategy for body in connection.scalars(kept).all()):
        return False
    write_strategy(connection, known.name, strategy)
    return True


def keep_prediction(
    connection: Connection, prediction: Prediction, status: PredictionStatus, settled_on: dt.date
) -> tuple[str, bool]:
    """Its id, and whether it was new. A grade that the store has given it stands."""
    known = directory.enrol(connection, prediction.competitor)
    made_on, id_, is_new = (
        prediction.made_on or settled_on,
        prediction.id or digest(prediction.statement, length=8),
        True,
    )
    while body := connection.scalar(select(predictions.c.body).where(predictions.c.id == id_)):
        kept = Prediction.model_validate_json(body)
        if kept.statement == prediction.statement and directory.find(connection, kept.competitor) == known:
            is_new = False
            break
        id_ = digest(id_, prediction.statement, length=8)
    if is_new:
        rate = prediction.base_rate
        if rate is None and prediction.subtype != FOR_A_PERSON:
            past = events.matching(connection, EventFilter.of(made_on, known.name, days=LOOK_BACK_DAYS))
            rate = base_rate(prediction.model_copy(update={"competitor": known.name}), past, made_on)
        frozen = {"id": id_, "competitor": known.name, "made_on": made_on, "base_rate": rate}
        frozen |= {"status": PredictionStatus.PENDING, "settled_by": None, "settled_on": None}
        row = {"id": id_, "competitor_key": name_key(known.name), "known_on": made_on}
        connection.execute(
            insert(predictions), row | {"body": prediction.model_copy(update=frozen).model_dump_json()}
        )
    graded = connection.scalar(select(grades.c.seq).where(grades.c.prediction_id == id_).limit(1))
    if status is not PredictionStatus.PENDING and graded is None:
        grade = Grade(status=status, event_id=prediction.settled_by, reason="So the imported file said.")
        day = prediction.settled_on or max(made_on, min(prediction.deadline, settled_on))
        write_grade(connection, id_, grade, day, by_person=True)
    return id_, is_new


def keep_original(
    connection: Connection, competitor: str, kind: str, target: str, day: dt.date, original: Any
) -> None:
    key = name_key(directory.enrol(connection, competitor).name)
    row = {"competitor_key": key, "kind": kind, "target": target, "known_on": day, "data": original}
    connection.execute(insert(observations), row)


def originals(
    connection: Connection, competitor: str, kind: str, as_of: dt.date
) -> dict[str, dict[str, Any]]:
    """By a prediction's id or a strategy's `mark`, oldest first."""
    known, seen = directory.find(connection, competitor), observations.c
    if known is None:
        return {}
    query = select(seen.target, seen.data).where(seen.competitor_key.in_(known.keys), seen.kind == kind)
    rows = connection.execute(query.where(seen.known_on <= as_of).order_by(seen.known_on, seen.seq))
    return {row.target: row.data for row in rows}


def mark(strategy: Strategy) -> str:
    return digest(strategy.summary, strategy.assessed_on, strategy.confidence)


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
