"""Stored predictions, grades and strategies, on both backends."""

import datetime as dt

import pytest

from rivalog import InputError, NotFoundError, Prediction
from rivalog.domain.predictions import Engine
from tests.factories import event

MADE = dt.date(2026, 3, 6)


@pytest.fixture
def basis(any_store):
    return any_store.store_event(event())


def prediction(basis, **fields):
    usual = {
        "competitor": "acme inc",
        "event_type": "funding",
        "statement": "Acme will raise a round.",
        "probability": 0.4,
        "made_on": MADE,
        "deadline": "2026-06-01",
        "event_ids": [basis.id],
    }
    return Prediction(**usual | fields)


def test_a_prediction_is_frozen_when_made(any_store, basis):
    made = any_store.add_prediction(prediction(basis))
    assert made.id and made.base_rate is not None and (made.competitor, made.status) == ("Acme", "pending")
    assert any_store.add_prediction(made) == made
    assert any_store.add_prediction(prediction(basis, probability=0.9, made_on="2026-03-13")) == made
    with pytest.raises(InputError, match="is frozen"):
        any_store.add_prediction(made.model_copy(update={"probability": 0.9}))
    assert any_store.get_predictions("ACME", status="pending") == [made]
    assert any_store.get_predictions(as_of="2026-03-05") == any_store.get_predictions("Globex") == []


def test_a_prediction_must_rest_on_stored_events_and_look_ahead(any_store, basis):
    refusals = {
        "at least one": {"event_ids": []},
        "No event 'made-up'": {"event_ids": [basis.id, "made-up"]},
        "must be after the day it is made": {"made_on": None, "deadline": "2020-01-01"},
    }
    for message, fields in refusals.items():
        with pytest.raises(InputError, match=message):
            any_store.add_prediction(prediction(basis, **fields))
    assert any_store.get_predictions() == []


def test_each_grade_is_a_new_record(any_store, basis):
    made = any_store.add_prediction(prediction(basis))
    any_store.forecasts.grade_all(dt.date(2026, 6, 2), [])
    any_store.store_event(event("Late evidence", made.event_type, "2026-04-01"))
    any_store.forecasts.grade_all(dt.date(2026, 6, 9), [])
    statuses = [any_store.get_predictions(as_of=f"2026-06-0{day}")[0].status for day in (1, 2, 9)]
    assert statuses == ["pending", "refuted", "confirmed"]


def test_a_persons_grade_stands_until_it_is_set_back(any_store, basis):
    made = any_store.add_prediction(prediction(basis))
    assert any_store.update_prediction_status(made.id, "Confirmed").status == "confirmed"
    any_store.forecasts.grade_all(dt.date.today(), [])
    assert any_store.get_predictions()[0].status == "confirmed"
    assert any_store.update_prediction_status(made.id, "pending").status == "refuted"
    with pytest.raises(InputError, match="Did you mean confirmed"):
        any_store.update_prediction_status(made.id, "confirm")
    with pytest.raises(NotFoundError, match="No prediction"):
        any_store.update_prediction_status("made-up", "void")


def test_predictions_follow_a_rename(any_store, basis):
    made = any_store.add_prediction(prediction(basis))
    any_store.rename_competitor("Acme", "Zenith")
    assert any_store.get_predictions("Acme") == [made.model_copy(update={"competitor": "Zenith"})]


def test_a_strategy_is_kept_as_a_version_when_it_changes(any_store, basis):
    def keep(day):
        any_store.forecasts.keep_strategy(any_store.get_strategy("Acme", as_of=day))
        return len(any_store.forecasts.strategy_versions("Acme", dt.date.max))

    assert [keep(MADE), keep(MADE)] == [1, 1]
    any_store.store_events(
        event(f"Acme buys {name}", "acquisition", "2026-03-10") for name in ("Hooli", "Initech")
    )
    assert keep("2026-03-13") == 2
    assert [each.assessed_on for each in any_store.forecasts.strategy_versions("Acme", MADE)] == [MADE]


def test_a_models_strategy_stands_until_the_next_event(any_store, basis):
    judged = any_store.get_strategy("Acme", as_of=MADE).model_copy(
        update={"engine": Engine.CREW, "summary": "Acme is betting on widgets."}
    )
    any_store.forecasts.keep_strategy(judged)
    any_store.store_event(event("Acme hires a CFO", "hiring", "2026-03-20"))
    assert any_store.get_strategy("Acme", as_of="2026-03-19") == judged
    assert any_store.get_strategy("Acme", as_of="2026-03-20").engine == "embedded"


def test_an_overruling_stands_even_when_dated_before_a_run_s_grade(any_store, basis):
    made = any_store.add_prediction(prediction(basis))
    any_store.forecasts.grade_all(dt.date(2026, 6, 5), [])
    any_store.update_prediction_status(made.id, "confirmed", as_of="2026-05-20")

    assert [each.status for each in any_store.get_predictions(as_of="2026-06-05")] == ["confirmed"]


def test_a_few_days_of_history_give_no_base_rate_of_none_or_all(any_store, basis):
    seen, unseen = (
        any_store.add_prediction(prediction(basis, event_type=kind)).base_rate
        for kind in ("feature_launch", "funding")
    )
    assert 0 < unseen < seen < 1
