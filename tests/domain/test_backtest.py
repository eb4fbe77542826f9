import pytest

from rivalog.domain.backtest import backtest
from rivalog.domain.errors import InputError
from rivalog.domain.forecasting import Forecaster
from rivalog.domain.predictions import Condition
from tests.domain.streams import TODAY, ago, move, moves, random_market, read


def forecast(competitor, kind, events, as_of, coverage=None, horizon=30):
    return Forecaster(events, as_of, coverage).probability(
        Condition(competitor=competitor, event_type=kind), horizon
    )


def run(events, **options):
    return backtest(lambda day: [event for event in events if event.date <= day], events, **options)


def odds(result, until):
    return [f.model_dump(exclude={"outcome"}) for f in result.forecasts if f.made_on <= until]


def test_forecasts_beat_both_frequencies_and_are_calibrated():
    result = run(random_market(seed=0, companies=20))
    assert result.brier < 0.97 * result.own_frequency_brier
    assert result.brier < 0.9 * result.market_frequency_brier
    assert result.calibration_error < 0.04


def test_deleting_everything_after_a_day_changes_no_forecast_made_by_then():
    events, day = random_market(seed=3), ago(200)
    whole = run(events)
    past = [event for event in events if event.date <= day]
    # One last event keeps the deadlines within the history, so that every forecast is compared.
    assert odds(run([*past, move(0, competitor="Latecomer")]), day) == odds(whole, day) != []
    shorter = run(past).forecasts
    assert shorter == whole.forecasts[: len(shorter)] != []


def test_an_old_move_found_late_changes_outcomes_only():
    events = moves(range(0, 300, 45))
    late = [move(400, "funding"), move(170, "funding")]
    result = backtest(lambda day: [e for e in events if e.date <= day], events + late)
    assert odds(result, TODAY) == odds(run(events), TODAY)
    assert [f.made_on for f in result.forecasts if f.outcome and f.event_type == "funding"] == [ago(180)]


def test_an_outcome_is_a_fact_after_the_day_and_by_the_deadline():
    events = [move(150), move(60, "funding"), move(30, "hiring"), move(45, status="rumoured"), move(0)]
    result = run(events)
    assert len(result.forecasts) == 2 * 7
    hits = [(f.made_on, f.event_type) for f in result.forecasts if f.outcome]
    assert hits == [(ago(60), "hiring"), (ago(30), "feature_launch")]


def test_a_short_history_has_no_scores():
    assert run([]).brier is run(moves([50, 0])).brier is None


@pytest.mark.parametrize("options", [{"horizon": 0}, {"horizon": 10**9}, {"warm_up": -1}])
def test_a_bad_period_is_refused(options):
    with pytest.raises(InputError, match="must be"):
        run([], **options)


def test_chances_grow_with_habit_and_horizon_and_are_never_certain():
    events = moves(range(0, 300, 20)) + moves([250, 40], competitor="Birch")
    never, seldom = (forecast("Birch", kind, events, TODAY) for kind in ("funding", "feature_launch"))
    longer = forecast("Birch", "feature_launch", events, TODAY, horizon=60)
    assert 0 < never < seldom < longer < forecast("Acme", "feature_launch", events, TODAY) < 1
    assert 0 < forecast("Nobody", "funding", [], TODAY) < 0.5


def test_unread_days_do_not_lower_the_rate():
    events = moves(range(200, 400, 20))
    unread, quiet = (
        forecast("Acme", "feature_launch", events, TODAY, {"Acme": [read(400, n)]}) for n in (200, 0)
    )
    assert unread > 0.6 > 0.5 > quiet
