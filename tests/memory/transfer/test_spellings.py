import datetime as dt
import re

import pytest

from rivalog.domain.errors import InputError
from rivalog.memory.transfer.parsing.days import DayReader, deadline_of


@pytest.mark.parametrize(
    "text",
    [
        "2025-03-24", "2025/3/24", "20250324", "2025-03-24T23:30:00-08:00",
        "2025-03-24 09:15:00.5 UTC", "24/03/2025", "3/24/25", "3/24/2025 9:15 PM", "24.03.2025",
        "24. 3. 2025", "24-Mar-25", "24Mar2025", "March 24th, 2025", "Monday, 24 March 2025",
        "Mon, 24 Mar 2025 10:00:00 GMT", "Mar 24 25", "24. März 2025", "24 de marzo de 2025",
        "2025 Mar 24", "Mon 24/03/2025", "2025年3月24日", "２０２５-03-24", "45740", "45740.5",
        "1742817600000", "Mar-24-25", "March 24, 2025 at 5pm", "24 March 2025, 10am", "20250324T101500Z",
        "Mon Mar 24 2025 10:00:00 GMT+0100 (CET)", "2025-03-24 10:00 Europe/Berlin", "3/24/2025 (Mon)",
        "Montag, 24. März 2025", "lundi 24 mars 2025 à 10:00", "'2025-03-24",
    ],
)  # fmt: skip
def test_any_usual_date(text):
    assert DayReader().read(text) == dt.date(2025, 3, 24)


@pytest.mark.parametrize(
    "text",
    [
        "March 2025",
        "Mar-25",
        "2025",
        "2025-03",
        "Q1 2025",
        "24 March",
        "March 3-15",
        "today",
        "2025-02-30",
        "31/02/2025",
    ],
)
def test_no_part_of_a_date_is_invented(text):
    with pytest.raises(InputError):
        DayReader().read(text)


def dated(*days, heading="date"):
    return f"company,type,title,{heading}\n" + "".join(
        f"C{n},launch,Move,{day}\n" for n, day in enumerate(days)
    )


@pytest.mark.parametrize(
    ("content", "options", "month"),
    [
        (dated("03/04/2025", "25/12/2024"), {}, 4),
        (dated("03/04/2025", "12/25/2024"), {}, 3),
        (dated("03/04/2025"), {"day_first": True}, 4),
        (dated("03/04/2025"), {"day_first": False}, 3),
        (dated("03/04/2025", heading="Date (MM/DD/YYYY)"), {}, 3),
        (dated("03.04.2025"), {}, 4),
    ],
)
def test_the_column_or_a_flag_settles_the_order(load, store, content, options, month):
    load(content, **options)
    assert store.get_history("C0")[0].date.month == month


@pytest.mark.parametrize("others", [["2025-12-25"], ["25/12/2024", "12/25/2024"]])
def test_an_unsettled_order_is_refused_with_the_flag(load, others):
    with pytest.raises(InputError, match=r"line 2: .*--day-first or --month-first"):
        load(dated("03/04/2025", *others))


def priced(*amounts, heading="amount", kind="pricing"):
    rows = (f"C{n};{kind};Move;2025-03-24;{amount}\n" for n, amount in enumerate(amounts))
    return f"company;type;title;date;{heading}\n" + "".join(rows)


@pytest.mark.parametrize(
    ("heading", "cell", "expected"),
    [
        ("amount", "$28M", {"amount": 28e6, "currency": "USD"}),
        ("amount", "~usd 1.2bn", {"amount": 1.2e9, "currency": "USD"}),
        ("amount", "28,5 Mio. €", {"amount": 28.5e6, "currency": "EUR"}),
        ("amount", "28 million euros", {"amount": 28e6, "currency": "EUR"}),
        ("amount", "$5M USD", {"amount": 5e6, "currency": "USD"}),
        ("amount", "C$ 5m", {"amount": 5e6, "currency": "CAD"}),
        ("amount", "$5 CAD", {"amount": 5, "currency": "CAD"}),
        ("amount", "CHF 1'250.50", {"amount": 1250.5, "currency": "CHF"}),
        ("amount", "1\u00a0250,50 €", {"amount": 1250.5, "currency": "EUR"}),
        ("amount", "₹12,50,000", {"amount": 1_250_000, "currency": "INR"}),
        ("amount", "$1,500", {"amount": 1500}),
        ("amount", "2.8E+07", {"amount": 28e6, "currency": None}),
        ("amount", "$45/seat/month", {"amount": 45, "unit": "per seat/month"}),
        ("amount", "120 people", {"amount": 120, "currency": None, "unit": "people"}),
        ("amount", "-20%", {"amount": None, "percent": 20, "direction": "down"}),
        ("amount", "28 Millionen Euro", {"amount": 28e6, "currency": "EUR"}),
        ("amount", "$28M (est.)", {"amount": 28e6, "currency": "USD"}),
        ("amount", "$0.25 per 1M tokens", {"amount": 0.25, "unit": "per 1M tokens"}),
        ("amount", "$(45.00)", {"amount": 45, "direction": "down"}),
        ("Old price", "Free", {"previous_amount": 0}),
        ("amount", "Undisclosed", {"amount": None}),
        ("Amount ($M)", "28.5", {"amount": 28.5e6, "currency": "USD"}),
        ("Amount ($M)", "€1.2B", {"amount": 1.2e9, "currency": "EUR"}),
        ("Amount ($M)", "$45 per seat", {"amount": 45, "currency": "USD"}),
        ("Amount ($M)", "120 people", {"amount": 120, "currency": None}),
        ("Amount $M", "28", {"amount": 28e6, "currency": "USD"}),
        ("amount_eur_m", "28", {"amount": 28e6, "currency": "EUR"}),
        ("Deal value [MEUR]", "28", {"amount": 28e6, "currency": "EUR"}),
        ("Deal size (in millions of dollars)", "28", {"amount": 28e6, "currency": "USD"}),
        ("Amount (£000)", "28", {"amount": 28e3, "currency": "GBP"}),
        ("Amount (CAD)", "$28", {"amount": 28, "currency": "CAD"}),
        ("Impact", "7/10", {"impact_score": 7, "impact_basis": "person"}),
        ("Confidence", "85%", {"confidence": 0.85}),
        ("Status", "Rumor", {"status": "rumoured"}),
        (
            "Source",
            "See https://a.example/x, https://b.example/y.",
            {"evidence_urls": ["https://a.example/x", "https://b.example/y"]},
        ),
    ],
)
def test_cells_as_typed(load, store, heading, cell, expected):
    load(priced(cell, heading=heading))
    assert store.get_history()[0].model_dump(include=set(expected)) == expected


@pytest.mark.parametrize(
    ("heading", "cell", "why"),
    [
        ("amount", "1.234", "--decimal-comma"),
        ("amount", "1,234", "--decimal-point"),
        ("amount", "$5-10M", "not one figure"),
        ("amount", "2 Billionen", "not one figure"),
        ("amount", "$45 per seat, or $450 a year", "not one figure"),
        ("amount", "$45/seat for 10 seats", "not one figure"),
        ("amount", "12,34,5", "not a number"),
        ("amount", "#REF!", "not one figure"),
        ("amount", "1e999", "finite"),
        ("Amount ($M)", "28,000,000", "looks like a whole sum"),
        ("Impact (1-5)", "4", "scale from 0 to 10"),
        ("Impact", "High", '--column "Impact="'),
        ("Status", "maybe", "Unknown status"),
    ],
)
def test_cells_that_are_refused(load, heading, cell, why):
    with pytest.raises(InputError, match=re.escape(why)):
        load(priced(cell, heading=heading))


@pytest.mark.parametrize(
    ("others", "options", "amount"),
    [(["9,5"], {}, 1234), (["1.000.000"], {}, 1234), (["9.5"], {}, 1.234), ([], {"decimal": ","}, 1234)],
)
def test_the_file_or_a_flag_settles_the_decimal_mark(load, store, others, options, amount):
    load(priced("1.234", *others), **options)
    assert store.get_history("C0")[0].amount == amount


@pytest.mark.parametrize("top", ["Amounts in $ millions\n{}\n", "{}\n;;;-;$M\n"])
def test_a_unit_above_or_below_the_header(load, store, top):
    load(top.format("company;type;title;date;amount") + "Acme;funding;Move;2025-03-24;28\n")
    assert [(each.amount, each.currency) for each in store.get_history()] == [(28e6, "USD")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Product Launch", ("feature_launch", None)),
        ("M&A", ("acquisition", None)),
        ("layoffs", ("hiring", "down")),
        ("Hiring / Layoffs", ("hiring", None)),
        ("Price Cut.", ("pricing_change", "down")),
        ("Funding (Series B)", ("funding", None)),
        ("Series B funding", ("funding", None)),
        ("EventType.HIRING", ("hiring", None)),
        ("3. New partnership", ("partnership", None)),
        ("Acquisition announced", ("acquisition", None)),
    ],
)
def test_types(load, store, text, expected):
    load(priced("", kind=text))
    assert [(each.event_type, each.direction) for each in store.get_history()] == [expected]


def test_a_category_of_the_files_own_is_refused_with_the_flag_that_explains_it(load, store):
    with pytest.raises(InputError, match='--category "Go-to-market=TYPE"'):
        load(priced("", kind="Go-to-market"))
    load(priced("", kind="Go-to-market"), categories={"go to market": "price cut"})
    assert [(each.event_type, each.direction) for each in store.get_history()] == [("pricing_change", "down")]


@pytest.mark.parametrize(
    ("text", "deadline"),
    [
        ("within the next 3 months", "2026-04-10"),
        ("30-60 days", "2026-03-11"),
        ("two weeks", "2026-01-24"),
        ("Q2 2026", "2026-06-30"),
        ("Q2-Q3 2026", "2026-09-30"),
        ("by the end of June 2026", "2026-06-30"),
        ("by 2026-05-01", "2026-05-01"),
        ("next quarter", None),
        ("a few months", None),
        ("soon", None),
        ("Q4 2025", None),
    ],
)
def test_timeframes(text, deadline):
    assert deadline_of(text, dt.date(2026, 1, 10)) == (deadline and dt.date.fromisoformat(deadline))
