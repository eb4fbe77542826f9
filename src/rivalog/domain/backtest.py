"""Walking through history, forecasting at each step with only what was known then."""

import datetime as dt
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import fmean

from rivalog.domain.base import Day, Model
from rivalog.domain.errors import InputError
from rivalog.domain.events import Events, day_of, facts_by
from rivalog.domain.forecasting import Forecaster, check_horizon
from rivalog.domain.names import name_key
from rivalog.domain.predictions import CalibrationBin, Condition, brier, calibration, calibration_error
from rivalog.domain.vocabulary import EventType

_MoveDays = Mapping[tuple[str, EventType], Sequence[int]]


class Forecast(Model):
    competitor: str
    event_type: EventType
    made_on: Day
    deadline: Day
    probability: float
    outcome: bool
    own_frequency: float
    """The share of earlier periods in which this competitor made such a move."""
    market_frequency: float
    """The same, averaged over all competitors."""


class Backtest(Model):
    """The scores are None when the history is too short for a single forecast."""

    horizon: int
    forecasts: list[Forecast]
    brier: float | None
    own_frequency_brier: float | None
    market_frequency_brier: float | None
    calibration_error: float | None
    calibration: list[CalibrationBin]


def backtest(
    events_known_on: Callable[[dt.date], Events], all_events: Events, horizon: int = 30, warm_up: int = 90
) -> Backtest:
    """Forecast every competitor and type once a horizon, while the deadline is within the history."""
    check_horizon(horizon)
    if warm_up < 0:
        raise InputError(f"The warm-up must be 0 days or more, not {warm_up}.")
    happened = _move_days(all_events)
    forecasts: list[Forecast] = []
    for today in _steps(events_known_on, all_events, horizon, warm_up):
        forecasts += _forecast_all(events_known_on(dt.date.fromordinal(today)), today, horizon, happened)
    outcomes = [(forecast.probability, forecast.outcome) for forecast in forecasts]
    return Backtest(
        horizon=horizon,
        forecasts=forecasts,
        brier=brier(outcomes),
        own_frequency_brier=brier([(f.own_frequency, f.outcome) for f in forecasts]),
        market_frequency_brier=brier([(f.market_frequency, f.outcome) for f in forecasts]),
        calibration_error=calibration_error(outcomes),
        calibration=calibration(outcomes),
    )


def _steps(events_known_on: Callable[[dt.date], Events], events: Events, horizon: int, warm_up: int) -> range:
    days = [day_of(event) for event in events if event.is_fact]
    if not days:
        return range(0)
    # Counted from the first day anything was known, so that an old move found later cannot shift the steps.
    history = range(min(days), max(days) + 1)
    unknown = bisect_left(history, True, key=lambda day: bool(events_known_on(dt.date.fromordinal(day))))
    return range(history.start + unknown + warm_up, history.stop - horizon, horizon)


def _forecast_all(known: Events, today: int, horizon: int, happened: _MoveDays) -> Iterator[Forecast]:
    made_on = dt.date.fromordinal(today)
    forecaster = Forecaster(known, made_on)
    if not forecaster.records:
        return
    earlier = _move_days(facts_by(known, made_on))
    periods = max(1, (today - min(map(min, earlier.values()))) // horizon)
    for kind in EventType:
        frequency = {
            key: len({n for day in earlier.get((key, kind), ()) if (n := (today - day) // horizon) < periods})
            / periods
            for key in forecaster.records
        }
        market = fmean(frequency.values())
        for key, record in forecaster.records.items():
            chance = forecaster.probability(Condition(competitor=record.competitor, event_type=kind), horizon)
            yield Forecast(
                competitor=record.competitor,
                event_type=kind,
                made_on=made_on,
                deadline=made_on + dt.timedelta(horizon),
                probability=round(chance, 4),
                outcome=any(today < day <= today + horizon for day in happened.get((key, kind), ())),
                own_frequency=round(frequency[key], 4),
                market_frequency=round(market, 4),
            )


def _move_days(events: Events) -> _MoveDays:
    days = defaultdict(list)
    for event in events:
        if event.is_fact:
            days[name_key(event.competitor), event.event_type].append(day_of(event))
    return days
