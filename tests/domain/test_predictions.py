import pytest
from pydantic import ValidationError

from rivalog import EventType
from rivalog.domain.forecasting import base_rate, propose_predictions
from rivalog.domain.predictions import Prediction, grade, recalibrate, track_record
from tests.domain.streams import TODAY, ago, ids, move, moves, random_market, read


def prediction(**fields):
    usual = {"competitor": "Acme", "statement": "Acme will launch.", "event_type": "feature_launch"}
    return Prediction(**usual | {"probability": 0.6, "made_on": ago(40), "deadline": ago(10)} | fields)


@pytest.mark.parametrize(
    "fields", [{"probability": 1.2}, {"deadline": ago(40)}, {"theme": "securty"}, {"statement": " "}]
)
def test_a_prediction_that_cannot_be_checked_is_refused(fields):
    with pytest.raises(ValidationError):
        prediction(**fields)


@pytest.mark.parametrize(
    ("condition", "meets", "misses"),
    [
        ({}, move(39), move(40)),
        ({}, move(10), move(9)),
        ({}, move(20, competitor="ACME Ltd"), move(20, competitor="Birch")),
        ({}, move(20), move(20, "funding")),
        ({}, move(20), move(20, status="rumoured")),
        ({"direction": "down"}, move(20, direction="down"), move(20)),
        ({"theme": "Open-Source"}, move(20, title="Now open source"), move(20)),
        ({"subtype": "major"}, move(20, subtype="major"), move(20)),
        ({"notable": True}, move(20), move(20, subtype="routine")),
        ({"role": "buyer"}, move(20), move(20, role="target")),
        ({"min_amount": 10}, move(20, amount=10), move(20)),
        (
            {"min_amount": 100, "currency": "USD"},
            move(20, amount=95, currency="GBP"),
            move(20, amount=900, currency="JPY"),
        ),
    ],
)
def test_what_meets_a_prediction(condition, meets, misses):
    assert prediction(**condition).is_met_by(meets)
    assert not prediction(**condition).is_met_by(misses)


def test_grades_follow_the_evidence():
    hit = move(20)
    assert grade(prediction(), [hit], ago(21), {}).status == "pending"
    assert grade(prediction(), [move(15), hit], ago(15), {}).event_id == hit.id
    assert grade(prediction(), [], ago(11), {}).status == "pending"
    assert grade(prediction(), [], ago(10), {}).status == "refuted"
    assert grade(prediction(status="refuted"), [hit], TODAY, {}).status == "confirmed"
    assert (
        grade(prediction(status="confirmed"), [move(20, status="retracted")], TODAY, {}).status == "refuted"
    )


@pytest.mark.parametrize(
    ("spans", "status"),
    [
        ([read(100)], "refuted"),
        ([read(100, 25), read(24)], "refuted"),
        ([read(100, 25)], "void"),
        ([read(100, 30), read(20)], "void"),
        ([read(100, types=[EventType.HIRING])], "void"),
        ([read(100, 38), read(100, source="github:acme")], "void"),
        ([read(100, 38), read(100, source="github:acme"), read(100, source="news:wire")], "refuted"),
    ],
)
def test_a_miss_needs_someone_to_have_been_looking(spans, status):
    assert grade(prediction(), [], TODAY, {"Acme": spans}).status == status
    assert grade(prediction(), [move(20)], TODAY, {"Acme": spans}).status == "confirmed"


def test_the_base_rate_is_the_share_of_earlier_periods():
    events = [move(119, "funding"), *moves([100, 95, 5]), move(50, status="rumoured"), move(-3)]
    assert base_rate(prediction(), events, TODAY) == 0.5
    assert base_rate(prediction(event_type="hiring"), events, TODAY) == 0


def test_the_track_record_scores_only_what_was_settled():
    record = track_record(
        [
            prediction(probability=0.8, base_rate=0.5, status="confirmed", engine="embedded"),
            prediction(probability=0.4, base_rate=0.5, status="refuted", event_type="funding"),
            prediction(status="void"),
            prediction(),
        ]
    )
    assert (record.count, record.void, record.pending) == (2, 1, 1)
    assert (record.brier, record.base_rate_brier) == pytest.approx((0.1, 0.25))
    assert [(part.low, part.observed) for part in record.calibration] == [(0.4, 0), (0.8, 1)]
    assert record.by_engine["embedded"].brier == record.by_type["feature_launch"].brier == pytest.approx(0.04)
    assert track_record([]).brier is None


def test_an_overconfident_engine_is_corrected_gradually_and_alone():
    def past(times):
        return [
            prediction(probability=0.9, engine="crew", status=s) for s in ("confirmed", "refuted")
        ] * times

    assert 0.9 > recalibrate(0.9, past(1), "crew") > 0.85
    assert recalibrate(0.9, past(100), "crew") == pytest.approx(0.5, abs=0.05)
    assert recalibrate(0.9, past(100), "embedded") == 0.9


def test_recalibration_does_not_undo_itself():
    corrected = {"probability": 0.5, "raw_probability": 0.9, "engine": "crew"}
    past = [prediction(status=status, **corrected) for status in ("confirmed", "refuted")] * 100
    assert recalibrate(0.9, past, "crew") == pytest.approx(0.5, abs=0.05)


def test_early_hits_do_not_flatter():
    early = [prediction(status="confirmed", deadline=ago(-5))] * 20
    assert recalibrate(0.6, early, "person", TODAY) == 0.6


PARTNERS = moves([130, 95, 50, 12], "partnership")


def test_a_proposal_is_whole():
    (made,) = propose_predictions(PARTNERS, TODAY, {}, [])
    assert made.statement == "Acme will announce another partnership by 30 October."
    assert made.rationale == "It has made four partnerships since 23 May, the latest on 18 September."
    assert (made.event_ids, made.made_on, made.engine, made.base_rate) == (
        ids(PARTNERS),
        TODAY,
        "embedded",
        0.75,
    )
    assert 0.4 < made.probability < 0.7


def test_a_rare_move_gets_a_longer_horizon():
    (made,) = propose_predictions(moves([330, 200, 40], "acquisition"), TODAY, {}, [])
    assert made.deadline == ago(-90)


@pytest.mark.parametrize(
    ("events", "spans"),
    [
        (moves(range(0, 300, 7)), []),
        (PARTNERS[-1:], []),
        (moves([20, 10, 1], "partnership"), []),
        (moves([500, 450, 400, 350, 300], "partnership"), []),
        (PARTNERS, [read(200, 11)]),
        (moves([100, 5, 4, 3, 2, 1], "partnership"), []),
    ],
    ids=[
        "a weekly shipper",
        "one precedent",
        "a short history",
        "a lapsed habit",
        "no longer read",
        "one busy week",
    ],
)
def test_what_is_not_worth_predicting(events, spans):
    assert propose_predictions(events, TODAY, {"Acme": spans}, []) == []


def test_a_question_is_not_asked_twice_nor_after_a_miss_without_new_evidence():
    (made,) = propose_predictions(PARTNERS, TODAY, {}, [])
    missed = [made.model_copy(update={"status": "refuted"})]
    assert not propose_predictions(PARTNERS, ago(-7), {}, [made])
    assert not propose_predictions(PARTNERS, ago(-35), {}, missed)
    assert propose_predictions([*PARTNERS, move(-33, "partnership")], ago(-35), {}, missed)


def test_few_are_made_a_day_and_few_are_open():
    events = random_market(seed=2, companies=15)
    past = propose_predictions(events, TODAY, {}, [])
    assert len({made.competitor for made in past}) == len(past) == 3
    assert not propose_predictions(events, TODAY, {}, past)
    for day in (1, 2, 3):
        past += propose_predictions(events, ago(-day), {}, past)
    assert len(past) == 6
