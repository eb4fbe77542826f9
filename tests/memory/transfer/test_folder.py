import datetime as dt
import json

import pytest

from rivalog import HindsightStore, Prediction
from rivalog.app.transfer import export_events, import_events
from rivalog.domain.errors import InputError
from rivalog.domain.predictions import grade
from tests.factories import event
from tests.memory.transfer.stores import everything, sizes


def old_event(id, competitor, title, date):
    return {
        "id": id,
        "competitor": competitor,
        "event_type": "pricing_change",
        "date": date,
        "title": title,
        "description": "",
        "source_ids": ["s1"],
        "impact_score": 7.0,
        "confidence": 0.9,
        "evidence_urls": [],
        "created_at": "2026-01-23T23:30:00.123456",
    }


def old_prediction(id, text, timeframe, category, evidence, status="pending"):
    return {
        "id": id,
        "competitor": "ACME",
        "prediction_text": text,
        "confidence": 0.7,
        "supporting_evidence": evidence,
        "predicted_timeframe": timeframe,
        "category": category,
        "created_at": "2026-01-25T08:00:00",
        "status": status,
    }


EVENTS = [
    old_event("e1", "Acme", "Team plan cut to $20", "2026-01-22"),
    old_event("e2", "acme", "Team plan cut to $20", "January 22, 2026"),
    old_event("e3", "Bolt", "Free plan ends", "early 2026"),
]
STRATEGIES = {
    "acme": {
        "competitor": "acme",
        "timeline": [
            {
                "period": "Q1 2026",
                "dominant_strategy": "Undercut",
                "key_events": ["Team plan cut to $20", "A rumour"],
                "confidence": 0.6,
            }
        ],
        "synthesized_strategy": "Win small teams on price",
        "evidence_summary": "One deep cut",
        "confidence_score": 0.65,
        "trend_direction": "sideways",
        "last_updated": "2026-01-20T10:00:00",
    }
}
PREDICTIONS = [
    old_prediction(
        "p1", "Acme will cut prices again", "next 3 months", "pricing", ["They said: team plan cut to $20."]
    ),
    old_prediction("p2", "Acme will ship an on-site edition", "Q2 2026", "product", "Sales talk"),
    old_prediction("p3", "Acme will lose its way", "soon", "vibes", [], "refuted"),
]


@pytest.fixture
def folder(tmp_path):
    (path := tmp_path / "memory").mkdir()
    (path / "events.jsonl").write_text(
        "".join(json.dumps(each) + "\n" for each in EVENTS) + '{"id": "e4", "comp'
    )
    for name, content in (("profiles", {}), ("strategies", STRATEGIES), ("predictions", PREDICTIONS)):
        (path / f"{name}.json").write_text(json.dumps(content, indent=2))
    return path


def test_events_as_the_old_pipeline_left_them(store, folder):
    report = import_events(store, folder)
    assert (report.read, report.new_events, report.unchanged, report.skipped) == (4, 2, 1, 1)
    assert (report.ignored_fields, "line 4, is torn" in report.notes[0]) == (["source_ids"], True)
    vague = store.get_event("e3")
    assert (str(vague.date), vague.date_basis) == ("2026-01-23", "first_seen")
    assert vague.description == "Date as written: early 2026"


def test_a_strategy_comes_back(store, folder):
    import_events(store, folder)
    found = store.get_strategy("Acme")
    assert (found.summary, found.confidence, found.direction) == ("Win small teams on price", 0.65, None)
    assert [(each.period, each.strategy, each.event_ids) for each in found.timeline] == [
        ("2026-Q1", "Undercut", ["e1"])
    ]


def test_only_what_code_can_check_is_graded_by_code(store, folder):
    notes = " ".join(import_events(store, folder).notes)
    assert "`rivalog settle` (1)" in notes and "no briefing can cite them (2)" in notes
    plain, vague, settled = sorted(store.get_predictions("Acme"), key=lambda each: each.id)
    assert [each.status for each in (plain, vague, settled)] == ["pending", "pending", "refuted"]
    assert (str(plain.deadline), plain.event_ids) == ("2026-04-25", ["e1"])
    assert vague.rationale == "Timeframe as written: Q2 2026. Evidence as written: Sales talk."
    later = [event("Acme adds dark mode"), event("Prices fall", "pricing_change", direction="down")]
    assert [grade(each, later, dt.date(2030, 1, 1)).status for each in (plain, vague)] == [
        "confirmed",
        "pending",
    ]


def test_a_round_trip_keeps_every_word_and_adds_nothing(any_store, folder, tmp_path):
    import_events(any_store, folder)
    before = sizes(any_store)
    export_events(any_store, out := tmp_path / "out")
    assert json.loads((out / "strategies.json").read_text()) == {"Acme": STRATEGIES["acme"]}
    assert json.loads((out / "predictions.json").read_text()) == PREDICTIONS
    assert json.loads((out / "profiles.json").read_text())["Acme"]["total_events"] == 1
    import_events(any_store, folder)
    import_events(any_store, out)
    assert sizes(any_store) == before
    with HindsightStore(tmp_path / "other.db") as other:
        import_events(other, out)
        assert everything(other) == everything(any_store)
        assert other.get_strategy("Acme") == any_store.get_strategy("Acme")
        assert other.get_predictions() == any_store.get_predictions()


def test_our_own_predictions_come_back_whole(store, tmp_path):
    claim = {"competitor": "Acme", "event_type": "funding", "probability": 0.3, "deadline": "2026-06-01"}
    claim |= {"event_ids": [store.store_event(event()).id], "min_amount": 5e6, "made_on": "2026-03-03"}
    for status in ("pending", "void", "confirmed"):
        store.add_prediction(Prediction(statement=f"One that is {status}", status=status, **claim))
    export_events(store, tmp_path / "out")
    with HindsightStore(tmp_path / "other.db") as other:
        import_events(other, tmp_path / "out")
        assert other.get_predictions() == store.get_predictions()


def test_a_bad_prediction_stops_everything(store, folder):
    (folder / "predictions.json").write_text(json.dumps([PREDICTIONS[0] | {"confidence": 70}]))
    with pytest.raises(InputError, match=r"predictions\.json, line 1: confidence"):
        import_events(store, folder)
    assert not any(sizes(store).values())
