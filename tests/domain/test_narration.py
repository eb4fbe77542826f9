import pytest

from rivalog.domain.moves import noun_of
from rivalog.domain.narration import statement
from rivalog.domain.wording import figure
from tests.factories import event

USD = {"currency": "USD"}
POSTING = {"subtype": "leadership", "direction": "up", "unit": "open roles"}


@pytest.mark.parametrize(
    ("event_type", "fields", "expected"),
    [
        ("funding", {"amount": 1.5e9, "subject": "series C", **USD}, "Acme raised $1.5B in a Series C"),
        ("funding", {"subject": "Seed"}, "Acme announced a seed round"),
        (
            "funding",
            {"amount": 2e8, "subtype": "ipo", **USD},
            "Acme had IPO news: “Big news”",
        ),
        (
            "funding",
            {"amount": 2e8, "status": "rumoured", **USD},
            "Acme is the subject of an unconfirmed report: “Big news”",
        ),
        ("acquisition", {"counterparty": "Bo", "role": "target"}, "Acme agreed to be acquired by Bo"),
        ("acquisition", {"counterparty": "Bo"}, "Acme is involved in an acquisition: “Big news”"),
        (
            "hiring",
            {"subtype": "layoff", "direction": "down", "percent": 12},
            "Acme is cutting 12% of its staff",
        ),
        ("hiring", {"subtype": "leadership", "direction": "down"}, "Acme is losing a leader: “Big news”"),
        (
            "pricing_change",
            {"amount": 9, "previous_amount": 0, "subject": "Basic", **USD},
            "Acme raised the price of Basic from $0 to $9",
        ),
        (
            "pricing_change",
            {"amount": 20, "previous_amount": 5, "subtype": "allowance", "unit": "seats"},
            "Acme raised an allowance from 5 to 20 seats",
        ),
        ("feature_launch", {"subject": "Widgets"}, "Acme announced Widgets"),
        ("feature_launch", {"title": "Introducing: dark mode."}, "Acme announced “dark mode”"),
        ("hiring", {"title": "Hired 15 ML engineers."}, "Acme hired 15 ML engineers"),
        ("hiring", {"title": "More job cuts"}, "Acme is cutting staff: “More job cuts”"),
        ("acquisition", {"title": "Acquired by Bo"}, "Acme is involved in an acquisition: “Acquired by Bo”"),
        ("pricing_change", {"subject": "Pro plan", "amount": 9, **USD}, "Acme priced its Pro plan at $9"),
        (
            "pricing_change",
            {"title": "Pro now priced per team, not per seat", "subject": "Pro", "amount": 9, **USD},
            "Acme changed its pricing: “Pro now priced per team, not per seat”",
        ),
        (
            "hiring",
            {"title": "Acme is recruiting for “VP, Sales”", **POSTING},
            "Acme is recruiting for “VP, Sales”",
        ),
        ("market_signal", {"title": "The “Bo” affair"}, "News of Acme: “The ‘Bo’ affair”"),
        ("market_signal", {}, "News of Acme: “Big news”"),
        ("market_signal", {"title": "Acme opens a Lisbon office"}, "“Acme opens a Lisbon office”"),
    ],
)
def test_a_statement_says_no_more_than_the_fields_do(event_type, fields, expected):
    assert statement(event(event_type=event_type, **{"title": "Big news", **fields})) == expected


@pytest.mark.parametrize(
    ("amount", "currency", "expected"),
    [
        (28e6, "USD", "$28M"),
        (27_999_981, "USD", "$27,999,981"),
        (1.255e9, "USD", "$1.255B"),
        (9.5, "EUR", "€9.50"),
        (1500, "USD", "$1,500"),
        (0.0004, "USD", "$0.0004"),
        (3e6, "SEK", "SEK 3M"),
        (0, None, "0"),
    ],
)
def test_figures(amount, currency, expected):
    assert figure(amount, currency) == expected


def test_a_job_board_shows_neither_an_appointment_nor_a_job_cut():
    assert noun_of(event(event_type="hiring", **POSTING)) == "executive opening"
    assert noun_of(event(event_type="hiring", subtype="open_roles", direction="down")) == "hiring slowdown"
