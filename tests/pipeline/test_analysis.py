"""Counts, strategies and predictions as briefings tell them, from supplied events."""

import datetime as dt

from rivalog import Document, Prediction, extract_events, run_briefing, watch
from tests.factories import event
from tests.market import TOPIC, section

DAY = dt.date(2026, 3, 6)
QUICKENING = [3, 11, 19, 27, 35, 43, 51, 400]


def supply(store, competitor, days_ago, event_type="feature_launch", title="Widgets", **fields):
    moves = (
        event(f"{title} {days}", event_type, DAY - dt.timedelta(days), competitor=competitor, **fields)
        for days in days_ago
    )
    return [store.store_event(move, merge=False) for move in moves]


def brief(store, *competitors, days_on=0, topic=TOPIC):
    return run_briefing(topic, competitors, store=store, as_of=DAY + dt.timedelta(days_on), discover=False)


def test_an_earlier_day_run_afterwards_changes_nothing_of_the_later_one(store):
    supply(store, "Acme", QUICKENING, "partnership")
    later = brief(store, "Acme", days_on=7)
    brief(store)

    assert later.new_event_ids and later.predictions
    assert brief(store, days_on=7) == later
    assert store.get_predictions(as_of=later.as_of) == later.predictions


def test_a_shared_competitor_does_not_cost_the_second_topic_its_predictions(store):
    for name in ("Acme", "Birchly"):
        supply(store, name, QUICKENING, "partnership")
    brief(store, "Acme")
    second = brief(store, "Acme", "Birchly", topic="video calls")

    assert sorted(each.competitor for each in second.predictions) == ["Acme", "Birchly"]


def test_a_prediction_from_off_topic_moves_stays_in_its_own_topic(store):
    supply(store, "Acme", QUICKENING, "partnership")
    watch("video calls", "Acme", store=store, exclude=["widgets"])

    assert brief(store, "Acme").predictions
    assert brief(store, topic="video calls").predictions == []


def test_a_routine_update_prompts_no_prediction(store):
    supply(store, "Acme", QUICKENING, "partnership")
    [made] = brief(store, "Acme").predictions
    supply(store, "Acme", [-2], "partnership")
    brief(store, days_on=7)
    days_on = (made.deadline - DAY).days + 1
    supply(store, "Acme", [-days_on], subtype="routine")
    assert brief(store, days_on=days_on).predictions == []

    supply(store, "Acme", [-days_on - 1], "market_signal")
    assert brief(store, days_on=days_on + 1).predictions


def test_a_prediction_waits_until_its_grounds_are_known(store):
    _, later = supply(store, "Acme", [3, -5])
    claim = {"statement": "Acme will raise", "probability": 0.3, "base_rate": 0.1, "deadline": "2026-06-01"}
    store.add_prediction(
        Prediction(competitor="Acme", event_type="funding", event_ids=[later.id], **claim), as_of=DAY
    )

    assert later.id not in brief(store, "Acme").model_dump_json()
    assert section(brief(store, days_on=7), "Predictions") == [
        "Your prediction, 30% likely by 1 June against a base rate of 10%: Acme will raise."
    ]


def test_those_who_merely_ship_share_one_line_and_an_integration_counts_as_a_launch(store):
    supply(store, "Acme", [40, 75, 110])
    supply(store, "Birchly", [45, 80])
    supply(store, "Birchly", [120], subtype="integration")

    assert section(brief(store, "Acme", "Birchly"), "Strategy") == [
        "Two competitors appear to be broadening their products: Acme (three notable launches since 16 "
        "November 2025) and Birchly (three notable launches since 6 November 2025)."
    ]


def test_the_same_moves_are_not_counted_again_as_background_or_strategy(store):
    supply(store, "Acme", [40, 70])
    supply(store, "Acme", [3], subtype="major")
    supply(store, "Birchly", [4])
    briefing = brief(store, "Acme", "Birchly")

    assert "third launch since 26 December 2025" in briefing.claims[0].text
    assert not any(claim.text.startswith("Earlier") for claim in briefing.claims)
    assert section(briefing, "Strategy") == []


def test_a_burst_behind_the_lead_is_a_pattern(store):
    supply(store, "Acme", [3], "funding")
    supply(store, "Birchly", [1, 2, 3, 4, 340])

    assert "four" in section(brief(store, "Acme", "Birchly"), "Patterns")[0]


def test_an_event_that_the_caller_extracted_is_briefed_without_its_snapshot(store):
    article = Document(title="Acme buys Datalens for $28M", published="2026-03-02")
    [deal] = store.store_events(extract_events(article, competitors=["Acme"]))

    assert brief(store, "Acme").new_event_ids == [deal.id]


def test_a_correction_names_only_what_a_reader_would_notice(store):
    (funding,) = supply(store, "Acme", [3], "funding", "Seed round")
    brief(store, "Acme")
    store.correct_event(funding.id, amount=9e6, currency="USD", impact_score=8, as_of="2026-03-09")

    assert section(brief(store, days_on=7), "Corrections") == [
        "In our report on Acme, “Seed round 3”, the amount is $9M."
    ]


def test_the_quarter_is_summed_up_again_only_once_half_of_it_is_new(store):
    def is_summed_up(days_on):
        claims = brief(store, "Acme", "Birchly", days_on=days_on).claims
        return any(claim.text.startswith("The last 90 days") for claim in claims)

    supply(store, "Acme", [3, 35, 40, -29, -55, -56, -57])
    supply(store, "Birchly", [5, 38, -58])

    assert [is_summed_up(days) for days in (0, 30, 60)] == [True, False, True]


def test_a_forecast_that_any_launch_would_meet_is_kept_but_not_printed(store):
    supply(store, "Acme", [3, 40, 75, 110, 150])
    supply(store, "Acme", [10, 20], title="Patch", subtype="routine")

    assert section(brief(store, "Acme"), "Predictions") == []
    [kept] = store.get_predictions(as_of=DAY)
    assert "five notable launches" in kept.rationale
