"""A prediction, its grade, and how good past ones were."""

import datetime as dt
import math
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rivalog.domain import wording
from rivalog.domain.base import Day, Line, Model, grouped
from rivalog.domain.errors import InputError
from rivalog.domain.events import Amount, CompetitorEvent, Currency, Events, Name, in_dollars
from rivalog.domain.history import Coverages, History, history_of
from rivalog.domain.moves import direction_of, is_sale, same_subject, subtype_of
from rivalog.domain.names import name_key, unknown
from rivalog.domain.narration import quoted
from rivalog.domain.themes import THEMES, themes_of
from rivalog.domain.vocabulary import Direction, EventType, LenientEnum, ReleaseStage, Role

Probability = Annotated[float, Field(ge=0, le=1)]
Outcomes = Sequence[tuple[float, bool]]
"""Probabilities, each with whether the thing happened."""
_BINS = 10
# How firmly a forecaster is presumed calibrated: standard deviations of 0.5 on the shift, 0.2 on the slope.
_SHIFT_PRECISION, _SLOPE_PRECISION = 4.0, 25.0


class PredictionStatus(LenientEnum):
    PENDING = "pending"
    CONFIRMED = "confirmed"
    REFUTED = "refuted"
    VOID = "void"


class Engine(LenientEnum):
    """Who made a judgement."""

    EMBEDDED = "embedded"
    CREW = "crew"
    PERSON = "person"


def _known_theme(theme: str) -> str:
    for known in THEMES:
        if LenientEnum.normalised(known) == LenientEnum.normalised(theme):
            return known
    raise InputError(unknown("theme", theme, THEMES))


def _is_doubtful(event: CompetitorEvent) -> bool:
    """An item that the reader was unsure of, or a small one that merely names a plan or a partner."""
    if event.prominence is None or event.amount is not None:
        return False
    is_small = event.prominence < 0.4 and event.event_type is not EventType.FEATURE_LAUNCH
    return is_small or event.confidence < 0.7


class Condition(Model):
    """The move that is looked for. Every field that is set must hold."""

    competitor: Name
    event_type: Annotated[EventType, BeforeValidator(EventType.read)]
    direction: Direction | None = None
    min_amount: Amount | None = None
    currency: Currency | None = None
    """Of `min_amount`. Without it the amount is compared as it stands."""
    notable: bool = False
    """Routine releases do not count."""
    theme: Annotated[Line, AfterValidator(_known_theme)] | None = None
    subtype: Annotated[Line, AfterValidator(LenientEnum.normalised)] | None = None
    subject: Line | None = None
    stage: ReleaseStage | None = None
    role: Role | None = None
    """The competitor's side of an acquisition. An event that shows none is read as the buyer's."""

    @property
    def is_narrow(self) -> bool:
        """Whether it asks for more than a competitor and a type."""
        narrowing = (self.direction, self.min_amount, self.notable, self.theme, self.subtype, self.role)
        return any((*narrowing, self.subject, self.stage))

    def describes(self, event: CompetitorEvent) -> bool:
        """Whether the event is a fact of this kind, whatever its date."""
        return (
            event.event_type is self.event_type
            and event.is_fact
            and name_key(event.competitor) == name_key(self.competitor)
            and (self.subject is None or same_subject(self.subject, event.subject, event.competitor))
            and self.stage in (None, event.stage)
            and (self.subject is not None or not _is_doubtful(event))
            and self.direction in (None, direction_of(event))
            and self.subtype in (None, subtype_of(event))
            and (self.role is None or (self.role is Role.TARGET) == is_sale(event))
            and not (self.notable and event.is_routine)
            and self._is_large_enough(event)
            and (self.theme is None or self.theme in themes_of(event))
        )

    def _is_large_enough(self, event: CompetitorEvent) -> bool:
        size, least = event.amount, self.min_amount
        if least is None:
            return True
        if self.currency not in (None, event.currency):
            size, least = in_dollars(size, event.currency), in_dollars(least, self.currency)
        return size is not None and least is not None and size >= least


class Prediction(Condition):
    id: Annotated[Line, Field(max_length=64)] = ""
    """Assigned by the store, as are `made_on` and `base_rate` when they are not given."""
    statement: Annotated[Line, Field(min_length=1, max_length=1_000)]
    probability: Probability
    raw_probability: Probability | None = None
    """Before `recalibrate`, which learns from this and not from its own corrections."""
    base_rate: Probability | None = None
    """How often the condition was met in earlier periods of the same length."""
    made_on: Day | None = None
    deadline: Day
    event_ids: list[Line] = Field(default_factory=list)
    """The stored events it rests on."""
    rationale: Annotated[Line, Field(max_length=2_000)] = ""
    """What those events show, as a sentence."""
    engine: Engine = Engine.PERSON
    status: PredictionStatus = PredictionStatus.PENDING
    settled_by: Line | None = None
    """The event that confirmed it."""
    settled_on: Day | None = None

    @model_validator(mode="after")
    def _looks_ahead(self) -> Self:
        if self.made_on and self.deadline <= self.made_on:
            raise InputError(
                f"The deadline, {self.deadline}, must be after the day it is made, {self.made_on}."
            )
        return self

    @property
    def is_telling(self) -> bool:
        """Worth printing. That a company will launch something, or do as it always does, is not."""
        if self.engine is not Engine.EMBEDDED or self.subject:
            return True
        is_any_launch = self.event_type is EventType.FEATURE_LAUNCH and not self.theme
        return not is_any_launch and self.probability - (self.base_rate or 0) >= 0.1

    def is_met_by(self, event: CompetitorEvent) -> bool:
        """A rumour confirms nothing, nor does a move dated on or before the day the prediction was made."""
        in_time = (self.made_on is None or self.made_on < event.date) and event.date <= self.deadline
        return in_time and event.id not in self.event_ids and self.describes(event)


class Grade(Model):
    status: PredictionStatus
    event_id: str | None = None
    reason: str


def grade(prediction: Prediction, events: Events, as_of: dt.date, coverage: Coverages | None = None) -> Grade:
    """The grade that the evidence supports. It ignores earlier grades, so calling it again is the regrade."""
    record = history_of(prediction.competitor, events, as_of, coverage)
    deadline = wording.day(prediction.deadline, as_of)
    if met := next(filter(prediction.is_met_by, record.facts), None):
        reason = f"It happened on {wording.day(met.date, as_of)}: {quoted(met.title)}."
        return Grade(status=PredictionStatus.CONFIRMED, event_id=met.id, reason=reason)
    if as_of < prediction.deadline:
        return Grade(status=PredictionStatus.PENDING, reason=f"Open until {deadline}.")
    if gap := _gap_in_reading(prediction, record):
        return Grade(status=PredictionStatus.VOID, reason=f"{gap} to {deadline}.")
    return Grade(status=PredictionStatus.REFUTED, reason=f"No such move was recorded by {deadline}.")


def _gap_in_reading(prediction: Prediction, record: History) -> str | None:
    """Why finding nothing proves nothing, if so."""
    if not record.spans:
        return None
    last = prediction.deadline.toordinal()
    made = prediction.made_on.toordinal() if prediction.made_on else last - 1
    kinds, period = [prediction.event_type], wording.counted(last - made, "day")
    if unread := last - made - len(record.days_read(kinds, made + 1, last)):
        return f"No source that could have shown it was read for {wording.number(unread)} of the {period}"
    # The odds came from these sources. One minor source still answering does not stand in for the rest.
    relied_on = [days for days in record.days_by_source(kinds, made, last) if made in days]
    lost = sum(len(days) - 1 < (last - made) / 2 for days in relied_on)
    if lost and lost >= len(relied_on) / 2:
        return (
            f"{wording.capitalised(wording.number(lost))} of the {wording.counted(len(relied_on), 'source')} "
            f"that could have shown it went unread for most of the {period}"
        )
    return None


class CalibrationBin(Model):
    low: float
    high: float
    count: int
    predicted: float
    observed: float


class Score(Model):
    count: int
    """Confirmed and refuted predictions. No others are scored."""
    confirmed: int
    refuted: int
    pending: int
    void: int
    brier: float | None
    base_rate_brier: float | None
    """The score of always answering with the base rate. None unless every scored prediction has one."""
    calibration: list[CalibrationBin]


class TrackRecord(Score):
    by_engine: dict[Engine, Score]
    by_type: dict[EventType, Score]


def brier(outcomes: Outcomes) -> float | None:
    return fmean((chance - happened) ** 2 for chance, happened in outcomes) if outcomes else None


def calibration(outcomes: Outcomes) -> list[CalibrationBin]:
    """Ten bins of equal width, without the empty ones."""
    bins = grouped(outcomes, lambda outcome: min(int(outcome[0] * _BINS), _BINS - 1))
    return [
        CalibrationBin(
            low=index / _BINS,
            high=(index + 1) / _BINS,
            count=len(members),
            predicted=fmean(chance for chance, _ in members),
            observed=fmean(happened for _, happened in members),
        )
        for index, members in sorted(bins.items())
    ]


def calibration_error(outcomes: Outcomes) -> float | None:
    gaps = (part.count * abs(part.predicted - part.observed) for part in calibration(outcomes))
    return sum(gaps) / len(outcomes) if outcomes else None


def track_record(predictions: Iterable[Prediction]) -> TrackRecord:
    every = list(predictions)
    engines, types = grouped(every, lambda p: p.engine), grouped(every, lambda p: p.event_type)
    return TrackRecord(
        **dict(_score(every)),
        by_engine={engine: _score(engines[engine]) for engine in Engine if engine in engines},
        by_type={kind: _score(types[kind]) for kind in EventType if kind in types},
    )


def _score(predictions: Sequence[Prediction]) -> Score:
    statuses = [prediction.status for prediction in predictions]
    settled = _settled(predictions)
    outcomes = [(p.probability, happened) for p, happened in settled]
    base = [(p.base_rate, happened) for p, happened in settled if p.base_rate is not None]
    return Score(
        count=len(settled),
        **{status.value: statuses.count(status) for status in PredictionStatus},
        brier=brier(outcomes),
        base_rate_brier=brier(base) if len(base) == len(settled) else None,
        calibration=calibration(outcomes),
    )


def _settled(predictions: Iterable[Prediction]) -> list[tuple[Prediction, bool]]:
    scored = (PredictionStatus.CONFIRMED, PredictionStatus.REFUTED)
    return [(p, p.status == PredictionStatus.CONFIRMED) for p in predictions if p.status in scored]


def recalibrate(
    probability: float,
    past: Iterable[Prediction],
    engine: Engine | str = Engine.EMBEDDED,
    as_of: dt.date = dt.date.max,
) -> float:
    """The probability, corrected by how this engine's predictions due by `as_of` turned out."""
    # A hit settles early and a miss only at its deadline, so hits that are not yet due would flatter.
    due = [p for p in past if p.engine == Engine(engine) and p.deadline <= as_of]
    outcomes = [
        (p.probability if p.raw_probability is None else p.raw_probability, happened)
        for p, happened in _settled(due)
    ]
    if not outcomes:
        return probability
    shift, slope = _platt_scaling(outcomes)
    return _sigmoid(shift + max(slope, 0) * _logit(probability))


def _platt_scaling(outcomes: Outcomes) -> tuple[float, float]:
    """The shift and slope, by Newton's method, with a prior that leaves probabilities as they are."""
    shift, slope = 0.0, 1.0
    for _ in range(50):
        by_shift, by_slope = -_SHIFT_PRECISION * shift, _SLOPE_PRECISION * (1 - slope)
        a, b, c = _SHIFT_PRECISION, 0.0, _SLOPE_PRECISION
        for probability, happened in outcomes:
            x = _logit(probability)
            chance = _sigmoid(shift + slope * x)
            miss, spread = happened - chance, chance * (1 - chance)
            by_shift, by_slope = by_shift + miss, by_slope + miss * x
            a, b, c = a + spread, b + spread * x, c + spread * x * x
        determinant = a * c - b * b
        step = (c * by_shift - b * by_slope) / determinant, (a * by_slope - b * by_shift) / determinant
        if (length := math.hypot(*step)) < 1e-6:
            break
        # Kept short, so that it cannot overshoot.
        shift, slope = shift + step[0] / max(1, 4 * length), slope + step[1] / max(1, 4 * length)
    return shift, slope


def _logit(probability: float) -> float:
    bounded = min(max(probability, 0.001), 0.999)
    return math.log(bounded / (1 - bounded))


def _sigmoid(x: float) -> float:
    return 0.5 + math.tanh(x / 2) / 2
