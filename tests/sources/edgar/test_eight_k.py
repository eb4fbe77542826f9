"""The wording here is model-written, after the manner of real filings."""

import datetime as dt

import pytest

from rivalog.sources.edgar.api import Filing
from rivalog.sources.edgar.eight_k import read_report

ACME = "On March 3, 2025, Acme Holdings, Inc., a Delaware corporation (the “Company”),"
OFFICERS = (
    "Departure of Directors or Certain Officers; Election of Directors; Appointment of Certain Officers."
)


def events(*items):
    filing = Filing("1", "8-K", dt.date(2025, 3, 6), dt.date(2025, 3, 1), items[::2], "https://sec.example/1")
    paragraphs = ["FORM 8-K"]
    for number, text in zip(items[::2], items[1::2], strict=True):
        paragraphs += [f"Item {number}. {OFFICERS if number == '5.02' else ''}", text]
    finding, _ = read_report(
        ["Acme", "Acme Holdings"], filing, [*paragraphs, "SIGNATURES", "Pat Doe resigned as CEO here."]
    )
    assert all(item.quote in finding.document.snapshot for event in finding.events for item in event.evidence)
    return finding.events


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        (
            "On March 3, 2025, Mira Okafor, the Company’s Chief Financial Officer, notified the Chief "
            "Executive Officer of her decision to resign, effective April 1, 2025. Her resignation is not "
            "due to any disagreement. The Board appointed Tom R. Vane as interim Chief Financial Officer.",
            [
                "reported that Mira Okafor is leaving the post of Chief Financial Officer",
                "appointed Tom R. Vane as interim Chief Financial Officer",
            ],
        ),
        (
            f"{ACME} promoted Lena Brandt, who has served as Chief Operating Officer since 2021, to Chief "
            "Executive Officer. Ms. Brandt was appointed Chief Technology Officer in May 2019.",
            ["appointed Lena Brandt as Chief Executive Officer"],
        ),
        (
            "The Board appointed Lena Brandt, currently Chief Operating Officer, as President and Chief "
            "Executive Officer and as a member of the Board, succeeding Ivo Marsh.",
            ["appointed Lena Brandt as President and Chief Executive Officer"],
        ),
        (
            f"{ACME} announced that Ivo Marsh will step down as Chief Executive Officer and that Lena "
            "Brandt has been named Chief Executive Officer.",
            [
                "reported that Ivo Marsh is leaving the post of Chief Executive Officer",
                "appointed Lena Brandt as Chief Executive Officer",
            ],
        ),
        (
            "On March 3, 2025, the Board appointed Raj Nair, Chief Executive Officer of Globex, to the "
            "Board.",
            ["reported a change on its board of directors"],
        ),
        (
            "Ivo Marsh, our Chief Executive Officer, resigned from the Board and will continue as Chief "
            "Executive Officer.",
            ["reported a change on its board of directors"],
        ),
        (
            "On March 3, 2025, Raj Nair, a director, notified the Chief Executive Officer that he will "
            "retire.",
            ["filed a report about its directors or officers"],
        ),
        (
            "The Compensation Committee approved a bonus for Ivo Marsh, Chief Executive Officer, and the "
            "other named executive officers. If Mr. Marsh resigns or is terminated as Chief Executive "
            "Officer, it lapses.",
            [],
        ),
        (
            "As previously disclosed, Mira Okafor resigned as Chief Financial Officer. She will receive "
            "severance.",
            [],
        ),
        (
            "The Company adopted a retention award plan. Awards lapse upon the resignation of the Chief "
            "Executive Officer.",
            [],
        ),
        (
            "The Board appointed Ivo Marsh, the Chief Executive Officer, to the additional role of Chair.",
            ["filed a report about its directors or officers"],
        ),
        (
            "In connection with a reorganisation, Mira Okafor, Executive Vice President and Chief Legal "
            "Officer of the Company, will leave the Company and will be entitled to severance.",
            ["reported that Mira Okafor is leaving the post of Chief Legal Officer"],
        ),
        (
            "Mira Okafor will transition from her role as Chief Financial Officer on May 1, 2025, and Tom "
            "Vane, the Company’s Treasurer, will succeed her as Chief Financial Officer.",
            [
                "reported that Mira Okafor is leaving the post of Chief Financial Officer",
                "appointed Tom Vane as Chief Financial Officer",
            ],
        ),
        (
            "The Board appointed Tom Vane as Chief Executive Officer of the Company’s Widget division.",
            ["filed a report about its directors or officers"],
        ),
        (
            "Ivo Marsh, our Chief Executive Officer, stepped down as Chair.",
            ["filed a report about its directors or officers"],
        ),
    ],
)
def test_officers(text, titles):
    assert [event.title.removeprefix("Acme ") for event in events("5.02", text)] == titles


@pytest.mark.parametrize(
    ("number", "text", "expected"),
    [
        (
            "1.01",
            f"{ACME} entered into an Agreement and Plan of Merger with Globex Labs, Inc. (“Globex”). The "
            "Company will acquire all of the outstanding shares of Globex for approximately $240 million "
            "in cash.",
            {"title": "Acme agreed to acquire Globex for $240M", "role": "buyer", "amount": 240e6},
        ),
        (
            "1.01",
            f"{ACME} entered into an Agreement and Plan of Merger with Initech Corporation (“Parent”) and "
            "Owl Merger Sub, Inc. Merger Sub will merge with and into the Company, which survives as a "
            "subsidiary of Parent. Each share converts into $41.50 in cash. The Company may owe a "
            "termination fee of $30 million.",
            {"title": "Acme agreed to be acquired by Initech", "role": "target", "amount": None},
        ),
        (
            "1.01",
            f"{ACME} entered into a Stock Purchase Agreement. The Company will acquire Globex for $90 "
            "million in cash and 2,000,000 shares.",
            {"title": "Acme agreed to acquire Globex", "amount": None},
        ),
        (
            "1.01",
            f"{ACME} entered into an Asset Purchase Agreement with Globex. The Company agreed to sell its "
            "printer business.",
            {"event_type": "market_signal", "title": "Acme agreed to sell a business or assets"},
        ),
        (
            "1.01",
            f"{ACME} entered into a Securities Purchase Agreement with investors. The Company agreed to "
            "sell 4,000,000 shares at $5.00 per share, for gross proceeds of approximately $20.0 million.",
            {"event_type": "funding", "amount": 20e6},
        ),
        (
            "1.01",
            f"{ACME} entered into a Credit Agreement providing a $600 million revolving credit facility.",
            {"title": "Acme arranged debt financing of up to $600M", "subtype": "debt", "amount": None},
        ),
        (
            "8.01",
            f"{ACME} issued $300 million of 4.5% Notes due 2030 and $450 million of 5% Notes due 2035.",
            {"title": "Acme arranged debt financing", "amount": None},
        ),
        (
            "1.01",
            f"{ACME} entered into Amendment No. 2 to its $600 million Credit Agreement.",
            {"event_type": "market_signal", "amount": None},
        ),
        (
            "1.01",
            f"{ACME} entered into a Collaboration and License Agreement (the “Agreement”) with Globex GmbH.",
            {"event_type": "partnership", "counterparty": "Globex"},
        ),
        ("1.01", f"{ACME} entered into a lease for its offices.", {"event_type": "market_signal"}),
        ("1.02", f"{ACME} and Initech terminated their Merger Agreement.", {"subtype": "called_off"}),
        (
            "2.01",
            f"{ACME} completed its previously announced acquisition of Globex Labs, Inc. for $1.2 billion.",
            {
                "title": "Acme completed its acquisition of Globex Labs for $1.2B",
                "counterparty": "Globex Labs",
            },
        ),
        (
            "2.01",
            "On March 3, 2025, Initech completed its acquisition of the printer business of the Company.",
            {"event_type": "market_signal"},
        ),
        (
            "2.02",
            f"{ACME} announced results for its quarter ended January 31, 2025.",
            {"title": "Acme reported results for the quarter ended January 31, 2025", "subtype": "results"},
        ),
        (
            "2.05",
            f"{ACME} approved a plan to reduce its workforce by approximately 120 employees, or 12% of its "
            "global workforce.",
            {"subtype": "layoff", "direction": "down", "amount": 120, "percent": 12},
        ),
        (
            "2.05",
            f"{ACME} will reduce its workforce of 900 employees by 8% to 10% of total staff.",
            {"title": "Acme is cutting jobs", "amount": None, "percent": None},
        ),
        (
            "2.05",
            f"{ACME} committed to a workforce reduction. It means eliminating approximately 7% of positions.",
            {"title": "Acme is cutting about 7% of its staff", "percent": 7},
        ),
        (
            "2.05",
            f"{ACME} will reduce its sales staff by 30%, affecting up to 40 employees.",
            {"title": "Acme is cutting jobs"},
        ),
        (
            "1.01",
            "On March 3, 2025, Acme Holdings, Inc. (“Parent”) entered into an Agreement and Plan of "
            "Merger with Globex, Inc. (the “Company”). Owl Sub will merge with and into the Company, with "
            "the Company surviving as a subsidiary of Parent.",
            {"role": "buyer"},
        ),
        ("2.05", f"{ACME} decided to close a warehouse.", {"event_type": "market_signal"}),
        ("1.05", f"{ACME} detected unauthorized access to its systems.", {"subtype": "breach"}),
    ],
)
def test_an_item_claims_no_more_than_its_text(number, text, expected):
    [event] = events(number, text)
    assert {name: getattr(event, name) for name in expected} == expected
    assert event.date == dt.date(2025, 3, 3)


@pytest.mark.parametrize(
    "text",
    [
        f"{ACME} issued a press release about its plan to offer $400 million of senior notes.",
        "As previously disclosed, the Company entered into an Agreement and Plan of Merger with Globex.",
    ],
)
def test_an_open_item_makes_no_deal_of_a_plan_or_of_old_news(text):
    assert events("8.01", text) == []


def test_a_loan_reported_under_three_items_is_one_event():
    [event] = events(
        *("1.01", f"{ACME} entered into a $50 million term loan with a bank."),
        *("1.02", "The Company repaid and ended its former loan."),
        *("2.03", "The information in Item 1.01 is incorporated herein by reference."),
    )
    assert (event.event_type, event.amount) == ("funding", 50e6)


def test_being_bought_is_one_event():
    [event] = events(
        *("2.01", "On March 3, 2025, the merger with Initech was completed."),
        *("3.01", "The Company asked the exchange to delist its shares."),
        *("5.01", "The Company became a subsidiary of Initech."),
        *("5.02", "Ivo Marsh resigned as Chief Executive Officer."),
    )
    assert (event.event_type, event.role) == ("acquisition", "target")


def test_the_day_of_effect_is_not_the_day_of_the_move():
    [event] = events("5.02", "Effective March 5, 2025, Ivo Marsh will retire as Chief Executive Officer.")
    assert (event.date, event.evidence[0].published) == (dt.date(2025, 3, 1), dt.date(2025, 3, 6))
