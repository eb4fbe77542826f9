"""A model chooses the move, the odds and the grounds. Code words the statement, since code will grade it."""

import datetime as dt
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, Field

from rivalog.crew.claims import Premise
from rivalog.crew.context import recalled
from rivalog.crew.desk import Desk
from rivalog.crew.examiner import Passed
from rivalog.crew.stages import citing
from rivalog.domain import wording
from rivalog.domain.forecasting import base_rate
from rivalog.domain.predictions import Engine, Prediction, PredictionStatus, recalibrate, track_record
from rivalog.domain.vocabulary import Direction, EventType, Role
from rivalog.language.verify import Rejected, Surplus
from rivalog.language.verify.events import TypeName
from rivalog.pipeline.engine import BriefingContext
from rivalog.pipeline.trail import Receipt

_MOST_NEW, _MOST_OPEN = 3, 8
_SOONEST, _LATEST = 14, 180
_LEAST_DOUBT = 0.05
_MOVES = {
    (EventType.FEATURE_LAUNCH, None): "announce a notable launch",
    (EventType.PRICING_CHANGE, None): "change its pricing",
    (EventType.PRICING_CHANGE, Direction.UP): "raise a price or give less for it",
    (EventType.PRICING_CHANGE, Direction.DOWN): "cut a price or give more for it",
    (EventType.HIRING, None): "announce a staffing move",
    (EventType.HIRING, Direction.UP): "announce hires or open roles",
    (EventType.HIRING, Direction.DOWN): "announce job cuts or a departure",
    (EventType.ACQUISITION, None): "announce an acquisition",
    (EventType.FUNDING, None): "announce new funding",
    (EventType.PARTNERSHIP, None): "announce a partnership",
}


class Forecast(BaseModel):
    competitor: str
    event_type: TypeName
    probability: float = Field(description="Between 0 and 1")
    days: int = Field(description=f"Until the deadline: {_SOONEST} to {_LATEST}")
    premises: list[Premise]
    judgement: str = Field(description="Why the premises point to this move")
    event_ids: list[str]
    direction: Literal["up", "down"] | None = Field(None, description="Of a price or a headcount")


class Forecasts(BaseModel):
    predictions: list[Forecast]


def predict(
    desk: Desk, recollection: BriefingContext, past: Sequence[Prediction], embedded: Sequence[Prediction]
) -> list[Prediction]:
    ours = [each for each in past if each.competitor in recollection.profiles]
    still_open = [each for each in ours if each.status is PredictionStatus.PENDING]
    made: list[Prediction] = []

    sources = citing.Sources(desk, recollection)

    def judge(item: Forecast) -> Passed:
        prediction = _prediction(desk, recollection, past, item)
        argument = sources.argued(
            item.premises, item.judgement, citing.cited(desk, recollection, item.event_ids)
        )
        rationale = " ".join([*argument.facts, argument.judgement]).strip()
        return Passed(argument.cases, lambda: take(prediction.model_copy(update={"rationale": rationale})))

    def take(prediction: Prediction) -> Receipt:
        running = [each for each in ours if each.deadline > recollection.as_of]
        if _subject(prediction) in map(_subject, [*made, *still_open, *running]):
            raise Surplus("a prediction on that competitor and type is still running")
        if len(made) >= _MOST_NEW or len(made) + len(still_open) >= _MOST_OPEN:
            raise Surplus("there are predictions enough")
        made.append(prediction)
        return lambda _: next(
            (
                f"prediction {each.id}"
                for each in desk.store.get_predictions(prediction.competitor, as_of=recollection.as_of)
                if (each.statement, each.rationale) == (prediction.statement, prediction.rationale)
            ),
            None,
        )

    shown = {"competitor", "statement", "probability", "base_rate", "event_ids"}
    record = track_record(each for each in past if each.engine is Engine.CREW)
    material = recalled(recollection, desk.model.room // 2) | {
        "open_predictions": [each.statement[:200] for each in still_open[: 2 * _MOST_OPEN]],
        "the_rules_propose": [each.model_dump(include=shown) for each in embedded],
        "your_record": record.model_dump(include={"confirmed", "refuted", "brier"}),
    }
    if len(still_open) < _MOST_OPEN:
        desk.consult_once(citing.subject_of(recollection), material, Forecasts, judge)
    return [*made, *(each for each in embedded if _subject(each) not in map(_subject, made))]


def _subject(prediction: Prediction) -> tuple[str, EventType]:
    return prediction.competitor, prediction.event_type


def _prediction(
    desk: Desk, recollection: BriefingContext, past: Sequence[Prediction], item: Forecast
) -> Prediction:
    as_of, kind = recollection.as_of, EventType(item.event_type)
    who = citing.competitor_named(item.competitor, recollection.topic)
    events = citing.own_facts(desk, recollection, who, item.event_ids)
    direction = Direction(item.direction) if (kind, item.direction) in _MOVES and item.direction else None
    if (kind, direction) not in _MOVES:
        raise Rejected("any news would confirm a market_signal. Choose another type")
    if not 0 <= item.probability <= 1:
        raise Rejected("the probability must be between 0 and 1")
    if not _SOONEST <= item.days <= _LATEST:
        raise Rejected(f"the deadline must be {_SOONEST} to {_LATEST} days away")
    raw = min(max(item.probability, _LEAST_DOUBT), 1 - _LEAST_DOUBT)
    deadline = as_of + dt.timedelta(item.days)
    prediction = Prediction(
        competitor=who,
        event_type=kind,
        direction=direction,
        notable=kind is EventType.FEATURE_LAUNCH,
        role=Role.BUYER if kind is EventType.ACQUISITION else None,
        statement=f"{who} will {_MOVES[kind, direction]} by {wording.day(deadline, as_of)}.",
        probability=round(recalibrate(raw, past, Engine.CREW, as_of), 2),
        raw_probability=raw,
        made_on=as_of,
        deadline=deadline,
        event_ids=[event.id for event in events],
        engine=Engine.CREW,
    )
    rate = base_rate(prediction, recollection.history, as_of, recollection.coverage)
    return prediction.model_copy(update={"base_rate": rate})
