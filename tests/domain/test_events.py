import datetime as dt

import pytest
from pydantic import ValidationError

from rivalog import CompetitorEvent, Evidence
from rivalog.domain.event_log import fingerprint
from rivalog.domain.names import outlet
from tests.factories import event


def test_usual_spellings_are_read():
    read = event(
        " Two\nlines\x1b[31m ", "Pricing-Change", "2026-03-02T10:00", status="Rumored", currency="eur"
    )
    assert (read.title, read.event_type, read.date) == (
        "Two lines[31m",
        "pricing_change",
        dt.date(2026, 3, 2),
    )
    assert (read.status, read.currency) == ("rumoured", "EUR")


@pytest.mark.parametrize(
    "fields",
    [
        {"title": " "},
        {"competitor": ""},
        {"event_type": "gossip"},
        {"date": "03/04/2026"},
        {"impact_score": 10.1},
        {"confidence": -0.1},
        {"amount": float("nan")},
        {"currency": "dollars"},
        {"colour": "red"},
    ],
)
def test_what_is_no_event_is_refused(fields):
    with pytest.raises(ValidationError):
        event(**fields)


def test_addresses_and_evidence_agree_and_survive_json():
    quoted = Evidence(url="https://a.example", quote="It is so.")
    both = event(evidence=[quoted], evidence_urls=["https://b.example", "https://a.example"])
    assert (
        both.evidence_urls
        == [item.url for item in both.evidence]
        == ["https://a.example", "https://b.example"]
    )
    assert CompetitorEvent.model_validate_json(both.model_dump_json()) == both


def test_an_exact_repeat_differs_only_in_case_and_punctuation():
    assert fingerprint(event("Widgets 2.4!")) == fingerprint(event("widgets  2.4"))
    assert (
        len(
            {fingerprint(event(title)) for title in ("Widgets 2.4", "Widgets 24", "SDK for C", "SDK for C++")}
        )
        == 4
    )


def test_an_outlet_is_its_domain():
    assert (
        outlet("https://blog.wire.co.uk/a")
        == outlet("http://WIRE.co.uk:8080")
        != outlet("https://daily.co.uk")
    )
