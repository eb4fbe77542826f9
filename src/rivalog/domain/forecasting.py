"""Making predictions from the rate of earlier moves."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from rivalog.domain import wording
from rivalog.domain.errors import InputError
from rivalog.domain.events import CompetitorEvent, Events, day_of, ids
from rivalog.domain.history import Coverages, Days, History, MarketThemes, histories_of
from rivalog.domain.moves import common_noun, is_investment
from rivalog.domain.names import name_key
from rivalog.domain.predictions import Condition, Engine, Prediction, PredictionStatus, recalibrate
from rivalog.domain.themes import by_theme
from rivalog.domain.vocabulary import Direction, EventType, Role, Subtype

_MEMORY_DAYS = 730
_HALF_LIFE = 240
# What each prior is worth, in moves: that a company is as active as its market, and has the market's mix.
_ACTIVITY_PRIOR, _MIX_PRIOR = 5, 1
_LONGEST_HORIZON = 3_650
_MOST_NEW, _MOST_OPEN, _MOST_OPEN_EACH, _MOST_NEW_OF_A_TYPE = 3, 6, 2, 2
_LONG_SHOT, _PLAIN_LONG_SHOT, _FOREGONE = 0.3, 0.4, 0.85
_WEEK, _LEAST_HISTORY = 7, 45
_MOST_CITED = 5


def check_horizon(horizon: int) -> None:
    if not 1 <= horizon <= _LONGEST_HORIZON:
        raise InputError(f"The horizon must be from 1 to {_LONGEST_HORIZON:,} days, not {horizon}.")


class _Tally(NamedTuple):
    """Days with a move and days observed, both discounted by age."""

    moves: float = 0
    days: float = 0


class Forecaster:
    """Gamma-Poisson rates: a company's activity times the market's mix of types, then its own habit."""

    def __init__(self, events: Events, as_of: dt.date, coverage: Coverages | None = None) -> None:
        self.records = histories_of(events, as_of, coverage)
        self._today = as_of.toordinal()
        self._weights = {self._today - age: 0.5 ** (age / _HALF_LIFE) for age in range(_MEMORY_DAYS)}
        opened = min((day_of(record.facts[0]) for record in self.records.values()), default=self._today)
        self._observed: dict[tuple[str, EventType], Days] = {}
        self._tallies: dict[tuple[str, EventType], _Tally] = {}
        for key, record in self.records.items():
            supplied = _days_supplied(record, opened)
            for kind in EventType:
                read = record.days_read([kind], self._today - _MEMORY_DAYS + 1, self._today)
                days = self._observed[key, kind] = supplied | read
                moves = (event for event in record.facts if event.event_type is kind)
                self._tallies[key, kind] = _Tally(self._weigh_moves(moves, days), self._weigh(days))
        self._market = {kind: self._market_rate(kind) for kind in EventType}

    def probability(self, condition: Condition, horizon: int) -> float:
        """The chance of at least one such move in the next `horizon` days."""
        check_horizon(horizon)
        key, kind = name_key(condition.competitor), condition.event_type
        own = self._tallies.get((key, kind), _Tally())
        rate = (_MIX_PRIOR + own.moves) / (_MIX_PRIOR / self._expected_rate(key, kind) + own.days)
        shape = _MIX_PRIOR + own.moves
        if condition.is_narrow:
            met = self._weigh_moves(self.precedents(condition), self.days_observed(condition))
            rate, shape = rate * (met + 0.5) / (own.moves + 1), _MIX_PRIOR + met
        return float(1 - (1 + rate * horizon / shape) ** -shape)

    def frequency(self, condition: Condition, horizon: int) -> float:
        """The share of earlier periods of this length, counted back from today, that met the condition."""
        hits = {(self._today - day_of(event)) // horizon for event in self.precedents(condition)}
        periods = self.whole_periods(condition, horizon) or [0]
        return len(hits.intersection(periods)) / len(periods)

    def whole_periods(self, condition: Condition, horizon: int) -> list[int]:
        """Those observed on every day, numbered back from today."""
        observed = self.days_observed(condition)
        return [
            index
            for index, last in enumerate(range(self._today, self._today - _MEMORY_DAYS, -horizon))
            if observed.issuperset(range(last - horizon + 1, last + 1))
        ]

    def precedents(self, condition: Condition) -> list[CompetitorEvent]:
        record = self.records.get(name_key(condition.competitor))
        return list(filter(condition.describes, record.facts)) if record else []

    def days_observed(self, condition: Condition) -> Days:
        return self._observed.get((name_key(condition.competitor), condition.event_type), set())

    def _expected_rate(self, key: str, kind: EventType) -> float:
        """The market's rate, scaled by how active the company is in the other types."""
        others = {each: self._tallies.get((key, each), _Tally()) for each in EventType if each is not kind}
        seen = sum(tally.moves for tally in others.values())
        typical = sum(self._market[other] * tally.days for other, tally in others.items())
        return self._market[kind] * (_ACTIVITY_PRIOR + seen) / (_ACTIVITY_PRIOR + typical)

    def _market_rate(self, kind: EventType) -> float:
        tallies = [self._tallies[key, kind] for key in self.records]
        # Half a move in a quarter keeps a type that nobody has shown yet possible.
        return (sum(tally.moves for tally in tallies) + 0.5) / (sum(tally.days for tally in tallies) + 90)

    def _weigh_moves(self, moves: Iterable[CompetitorEvent], observed: Days) -> float:
        return self._weigh(observed.intersection(map(day_of, moves)))

    def _weigh(self, days: Days) -> float:
        return sum(self._weights[day] for day in sorted(days))


def _days_supplied(record: History, opened: int) -> Days:
    """The days that events given by hand or import speak for: all of them, or those before any reading."""
    starts = [span.first.toordinal() for span in record.spans if span.last > dt.date.min]
    end = min([record.today + 1, *starts])
    days = sorted({day for day in map(day_of, record.facts) if day < end})
    if record.spans and len(days) < 3:  # a stray old date in an article is no history
        return set()
    # The record opened with the market's first event, unless this company's own pace says it joined later.
    joined = days[0] - 3 * (end - days[0]) // len(days)
    return set(range(max(opened, joined, record.today - _MEMORY_DAYS + 1), end))


def base_rate(
    prediction: Prediction, events: Events, as_of: dt.date, coverage: Coverages | None = None
) -> float:
    """How often the prediction's condition was met in earlier periods as long as its own."""
    horizon = min(max(1, (prediction.deadline - (prediction.made_on or as_of)).days), _MEMORY_DAYS)
    forecaster = Forecaster(events, as_of, coverage)
    # With no whole period to count, the share could only be 0% or 100%.
    can_count = forecaster.whole_periods(prediction, horizon)
    estimate = forecaster.frequency if can_count else forecaster.probability
    return round(estimate(prediction, horizon), 4)


class _Template(NamedTuple):
    event_type: EventType
    narrowing: dict[str, Any]
    predicate: str
    interest: float
    """How much a reader cares about the answer."""
    is_plain: bool = False
    """Everyone does it sooner or later, so it is asked only of the next horizon and at shorter odds."""


# Funding is not asked: a round makes the next one less likely, which no rate can express.
_TEMPLATES = (
    _Template(EventType.ACQUISITION, {"role": Role.BUYER}, "announce another acquisition", 10),
    _Template(EventType.PRICING_CHANGE, {"direction": Direction.DOWN}, "cut a price or raise a limit", 10),
    _Template(EventType.PRICING_CHANGE, {"direction": Direction.UP}, "raise a price or lower a limit", 10),
    _Template(EventType.PRICING_CHANGE, {}, "change its pricing again", 7),
    _Template(EventType.HIRING, {"subtype": Subtype.LAYOFF}, "announce more layoffs", 8),
    _Template(EventType.PARTNERSHIP, {}, "announce another partnership", 6),
    _Template(EventType.HIRING, {"direction": Direction.UP}, "announce more hires or open roles", 4),
    _Template(EventType.FEATURE_LAUNCH, {"subtype": Subtype.MAJOR}, "announce another major launch", 6),
    _Template(EventType.FEATURE_LAUNCH, {"notable": True}, "announce another notable launch", 3, True),
)


def propose_predictions(
    events: Events,
    as_of: dt.date,
    coverage: Coverages | None = None,
    past: Sequence[Prediction] = (),
    horizon: int = 30,
) -> list[Prediction]:
    """New predictions, the most interesting first. `past` is every earlier one, with its present grade."""
    check_horizon(horizon)
    forecaster = Forecaster(events, as_of, coverage)
    ranked = []
    for record in forecaster.records.values():
        for template in (*_TEMPLATES, *_themed_templates(record)):
            if draft := _draft(template, record, forecaster, past, horizon):
                # Even odds tell the most, and an answer that comes sooner is worth more.
                doubt = draft.probability * (1 - draft.probability)
                ranked.append((template.interest * doubt / (draft.deadline - as_of).days ** 0.5, draft))
    ranked.sort(key=lambda pair: -pair[0])
    return _choose([draft for _, draft in ranked], past, as_of, forecaster)


def _themed_templates(record: History) -> Iterator[_Template]:
    market = MarketThemes(record.rivals_facts)
    moves = list(filter(is_investment, record.within(180, record.facts)))
    for theme, themed in by_theme(moves).items():
        if market.sets_apart(theme, themed, len(moves)):
            predicate = f"announce another launch related to {theme}"
            yield _Template(EventType.FEATURE_LAUNCH, {"theme": theme, "notable": True}, predicate, 7)


def _draft(
    template: _Template, record: History, forecaster: Forecaster, past: Sequence[Prediction], horizon: int
) -> Prediction | None:
    as_of = record.as_of
    condition = Condition(competitor=record.competitor, event_type=template.event_type, **template.narrowing)
    precedents = record.within(365, forecaster.precedents(condition))
    observed = forecaster.days_observed(condition)
    cited = precedents[-_MOST_CITED:]
    if not cited or day_of(cited[-1]) - day_of(cited[0]) < _WEEK:  # one move, or one launch week, is no habit
        return None
    if len(observed) < _LEAST_HISTORY or max(observed) < record.today - _WEEK:
        return None
    if any(_blocks(earlier, condition, precedents, as_of) for earlier in past):
        return None
    least = _PLAIN_LONG_SHOT if template.is_plain else _LONG_SHOT
    for days in (horizon,) if template.is_plain else (horizon, 2 * horizon, 3 * horizon):
        raw = forecaster.probability(condition, days)
        probability = round(recalibrate(raw, past, Engine.EMBEDDED, as_of), 2)
        lapsed = record.today - day_of(precedents[-1]) > max(90, 2 * days)
        usual = forecaster.frequency(condition, days)
        if least <= probability and max(probability, usual) <= _FOREGONE and not lapsed:
            deadline = as_of + dt.timedelta(days)
            return Prediction(
                **dict(condition),
                statement=f"{record.competitor} will {template.predicate} by {wording.day(deadline, as_of)}.",
                rationale=_rationale(condition, cited, len(precedents) > len(cited), as_of),
                probability=probability,
                raw_probability=round(raw, 4),
                base_rate=round(usual, 4),
                made_on=as_of,
                deadline=deadline,
                event_ids=ids(cited),
                engine=Engine.EMBEDDED,
            )
    return None


def _blocks(earlier: Prediction, condition: Condition, precedents: Events, as_of: dt.date) -> bool:
    """One prediction a competitor and type at a time, and after a miss only on fresh evidence."""
    if name_key(earlier.competitor) != name_key(condition.competitor):
        return False
    if earlier.event_type is not condition.event_type:
        return False
    if earlier.status == PredictionStatus.PENDING or earlier.deadline > as_of:
        return True
    return earlier.status == PredictionStatus.REFUTED and precedents[-1].date <= earlier.deadline


def _rationale(condition: Condition, cited: Events, are_the_last: bool, as_of: dt.date) -> str:
    noun = "major launch" if condition.subtype == Subtype.MAJOR else common_noun(cited)
    if condition.theme:
        moves = f"{wording.counted(len(cited), noun)} related to {condition.theme}"
    else:
        moves = wording.counted(len(cited), f"notable {noun}" if condition.notable else noun)
    first, last = (wording.day(event.date, as_of) for event in (cited[0], cited[-1]))
    if are_the_last:
        return f"Its last {moves} came between {first} and {last}."
    return f"It has made {moves} since {first}, the latest on {last}."


def _choose(
    drafts: Sequence[Prediction], past: Sequence[Prediction], as_of: dt.date, forecaster: Forecaster
) -> list[Prediction]:
    """In order, within the limits. Those made earlier today count, so a second run adds nothing."""
    ours = [p for p in past if p.engine != Engine.PERSON and name_key(p.competitor) in forecaster.records]
    today = [p for p in ours if p.made_on == as_of]
    still_open = [p for p in ours if p.status == PredictionStatus.PENDING]
    chosen: list[Prediction] = []
    for draft in drafts:
        if len(today + chosen) >= _MOST_NEW or len(still_open + chosen) >= _MOST_OPEN:
            break
        key = name_key(draft.competitor)
        if (
            all(name_key(p.competitor) != key for p in today + chosen)
            and sum(name_key(p.competitor) == key for p in still_open) < _MOST_OPEN_EACH
            and sum(p.event_type is draft.event_type for p in today + chosen) < _MOST_NEW_OF_A_TYPE
        ):
            chosen.append(draft)
    return chosen
