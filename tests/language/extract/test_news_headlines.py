import pytest
from hypothesis import given
from hypothesis import strategies as st

from rivalog import Document, extract_events
from rivalog.domain.errors import InputError
from rivalog.domain.watchlist import Competitor
from training import news as training

WATCHED = ["Brightloom", "Datalens", "Orvex"]


@pytest.fixture(params=["encoder", "no_encoder"])
def read(request):
    encoder = request.getfixturevalue(request.param)
    return lambda title: extract_events(
        Document(title=title, published="2026-03-05"), WATCHED, encoder=encoder
    )


def fields(event, names):
    return {name: getattr(event, name) for name in names}


MOVES = {
    "feature_launch": {
        "Brightloom launches Vault, an encrypted store": {"subject": "Vault", "amount": None},
        "Brightloom unveils a $299 camera": {"amount": None},
        "Brightloom is testing voice replies": {"subtype": "preview"},
        "Brightloom's editor now works offline on tablets": {"subject": None},
        "Introducing Brightloom, a tool to tidy your inbox": {},
        "Brightloom may release a watch next year": {"status": "rumoured"},
    },
    "funding": {
        "Brightloom raises $100M Series B": {"amount": 1e8, "currency": "USD", "subject": "Series B"},
        "Brightloom raises $60M at $9B valuation": {"amount": 6e7},
        "Brightloom, valued at $2B, lands €150M": {"amount": 1.5e8, "currency": "EUR"},
        "Brightloom hits $1B valuation after raising $75M": {"amount": 7.5e7},
        "Brightloom raises $40M, bringing total funding to $95M": {"amount": 4e7},
        "Brightloom in talks to raise again at a $4B valuation": {"amount": None, "status": "rumoured"},
        "Brightloom seeks funding at $3B valuation, down from $9B": {"amount": None},
        "Brightloom raises $200M for its kilns as its valuation climbs to $3B": {"amount": 2e8},
        "Brightloom sorts parcels by smell and just raised $7M": {"amount": 7e6},
        "Brightloom snaps up $25M to grow": {"amount": 2.5e7},
        "Payments testing startup Brightloom secures £8m credit facility": {"subtype": "debt"},
        "Brightloom files for an IPO": {"subtype": "ipo"},
        "Orvex-backed Brightloom raises $5M": {},
        "Orvex veteran raises $5M for Brightloom": {"amount": 5e6},
        "Two years after launch, Brightloom raises $20M": {"amount": 2e7},
    },
    "acquisition": {
        "Brightloom buys Swiss analytics firm Quillo for $28M": {"counterparty": "Quillo", "amount": 2.8e7},
        "Brightloom Buys Search And Ads Startup Quillo | Daily Tech": {"counterparty": "Quillo"},
        "Brightloom buys an Israeli startup": {"counterparty": None, "role": "buyer"},
        "Brightloom acquires Quillo, which raised $12M": {"amount": None},
        "Brightloom moves into payroll with Quillo acquisition": {"counterparty": "Quillo"},
        "Quillo acquired by Brightloom": {"role": "buyer", "counterparty": "Quillo"},
        "Quillo to buy Brightloom in $2B deal": {"role": "target", "counterparty": "Quillo", "amount": 2e9},
        "Brightloom acquired for $175M": {"role": "target", "counterparty": None},
        "Brightloom is said to be in talks to buy Quillo": {"status": "rumoured"},
        "Brightloom confirms it has bought Quillo after rumours": {"status": "announced"},
    },
    "pricing_change": {
        "Brightloom raises Pro plan from $20 to $25 per user per month": {
            "direction": "up", "amount": 25, "previous_amount": 20, "unit": "a user a month",
            "subject": "Pro plan",
        },
        "Brightloom cuts its Team plan to €9,50, down from €12": {"amount": 9.5, "previous_amount": 12},
        "Brightloom slashes prices by 30%": {"direction": "down", "percent": 30, "amount": None},
        "Brightloom raises its commission to 3%": {"direction": "up", "percent": None},
        "Brightloom hikes its fee by $2": {"direction": "up", "amount": None},
        "Brightloom adds an enterprise tier at $45 a seat a month": {"subtype": "new_plan", "amount": 45},
        "Brightloom doubles its free tier": {"direction": "down", "subtype": "allowance"},
        "Brightloom ends its free plan": {"direction": "up"},
        "Billing and pricing changes for Brightloom Cloud": {"direction": None},
    },
    "hiring": {
        "Brightloom hires 15 ML engineers": {"direction": "up", "amount": 15, "unit": "ML engineers"},
        "Brightloom lays off 12% of staff": {"direction": "down", "subtype": "layoff", "percent": 12},
        "Brightloom fires an engineer over a leak": {"direction": "down", "subtype": None},
        "Brightloom freezes hiring": {"direction": "down"},
        "Brightloom CEO Jo Park steps down": {"direction": "down", "subtype": "leadership", "subject": "CEO"},
        "Founder of Brightloom replaced as CEO in a boardroom row": {"direction": "down"},
        "Former Orvex executive joins Brightloom as CTO": {"direction": "up", "subject": "CTO"},
        "Brightloom poaches Orvex's head of sales": {"direction": "up", "subject": None},
    },
    "partnership": {
        "Brightloom teams up with Quillo on fraud checks": {"counterparty": "Quillo", "role": "partner"},
        "Quillo and Brightloom partner on payments": {"counterparty": "Quillo"},
        "Brightloom partners on chips, aiming to cut costs": {"counterparty": None},
        "Brightloom signs $2B supply deal with Quillo": {"amount": 2e9},
    },
    "market_signal": {
        "Brightloom suffers a six-hour outage": {"subtype": "outage"},
        "Regulator fines Brightloom €30M": {"subtype": "legal", "amount": 3e7},
        "Brightloom reports $40M in quarterly revenue": {"subtype": "results", "amount": None},
        "Brightloom wins a $40M navy contract": {"subtype": "customer_win"},
        "Brightloom is shutting down its mail app": {"subtype": "retirement"},
        "Brightloom denies it is in talks to buy Quillo": {"subtype": "called_off", "status": "announced"},
        "Brightloom calls off $2B acquisition of Quillo": {"subtype": "called_off", "amount": None},
        "Regulators block Brightloom's takeover of Quillo": {"subtype": "called_off"},
        "Brightloom denies layoffs": {"direction": None},
        "Brightloom raises a $300M fund": {},
        "Brightloom leads $30M round in Quillo": {"counterparty": "Quillo", "amount": None},
    },
}  # fmt: skip


@pytest.mark.parametrize(
    ("title", "event_type", "expected"),
    [(title, kind, expected) for kind, titles in MOVES.items() for title, expected in titles.items()],
)
def test_one_move(read, title, event_type, expected):
    [event] = read(title)
    assert (event.competitor, event.event_type) == ("Brightloom", event_type)
    assert fields(event, expected) == expected
    assert event.evidence[0].quote in title


@pytest.mark.parametrize(
    "title",
    [
        "Quillo raises $20M from Brightloom and others",
        "Quillo raises $20M Series A led by Brightloom",
        "Brightloom-backed Quillo raises $20M",
        "Ex-Brightloom engineers raise $5M",
        "Brightloom and Orvex alum raises $3M",
        "Former Orvex and Brightloom researchers raise $30M",
        "Brightloom plug-in maker Quillo raises $1M, rolls out ads",
        "Founder who sold a firm to Brightloom raises $3M",
        "Former Brightloom CEO launches Quillo",
        "Quillo, an alternative to Brightloom, raises $3M",
        "Quillo launches a plug-in for Brightloom",
        "Quillo buys Tandry to compete with Brightloom",
        "Quillo lays off 200 as Brightloom gains ground",
        "Brightloom Robotics raises $9M",
        "Brightloom prices soar as orchards freeze",
        "Why Brightloom bought Quillo",
        "Should Brightloom raise prices?",
        "Ten years ago today, Brightloom bought Quillo",
        "On this day in 2015: Brightloom acquires Quillo",
        "Brightloom acquired Quillo in 2019",
        "",
    ],
)
def test_no_move(read, title):
    assert read(title) == []


def test_a_deal_is_an_event_for_each_side_the_buyer_first(read):
    events = read("Datalens GmbH acquired by Brightloom Inc. last Tuesday")
    assert [(e.competitor, e.role, e.counterparty, str(e.date), e.date_basis) for e in events] == [
        ("Brightloom", "buyer", "Datalens", "2026-03-03", "stated"),
        ("Datalens", "target", "Brightloom", "2026-03-03", "stated"),
    ]


def test_selling_a_unit_is_not_being_bought(read):
    events = read("Orvex sells its ad unit to Brightloom for $400M")
    assert [(e.competitor, e.event_type, e.counterparty) for e in events] == [
        ("Brightloom", "acquisition", None),
        ("Orvex", "market_signal", "Brightloom"),
    ]


def test_each_move_keeps_its_own_sum(read):
    events = read("Brightloom raises $20M and acquires Quillo for $5M")
    assert [(e.event_type, e.amount) for e in events] == [("funding", 2e7), ("acquisition", 5e6)]


def test_an_alias_gives_the_company_as_it_is_watched():
    watched = [Competitor(name="BrightLoom Ltd", aliases=["Weaver"])]
    [event] = extract_events(Document(title="Weaver launches dark mode"), watched)
    assert event.competitor == "BrightLoom Ltd"


@pytest.mark.parametrize("competitors", ["Brightloom", [" "]])
def test_bad_competitors_are_refused(competitors):
    with pytest.raises(InputError, match="competitor"):
        extract_events(Document(title="Brightloom launches Vault"), competitors)


def test_regression_the_weights_still_fit_the_shipped_examples(encoder):
    examples = list(training.examples())[::6]
    right = sum(
        next(iter(training.CLASSIFIER.probabilities(sample, encoder))) == label for sample, label in examples
    )
    assert right / len(examples) > 0.93, "Run: python -m training news"


WORDS = """Brightloom Orvex Orvex's Quillo It buys raises hires cuts launches partners sells joins says is not
acquired by
with to from for and as after of , . : — | ( ) ? $5M €3 10% 200 jobs CEO prices plan İ yesterday"""
PROSE = st.lists(st.sampled_from(WORDS.split()), max_size=14).map(" ".join)


@given(PROSE, PROSE)
def test_any_text_gives_quotes_that_stand_in_it(title, text):
    document = Document(title=title, text=text, published="2026-03-05")
    for event in extract_events(document, WATCHED):
        assert event.competitor in WATCHED
        assert event.evidence
        assert all(item.quote and item.quote in document.snapshot for item in event.evidence)


@pytest.mark.parametrize(
    ("title", "event_type", "expected"),
    [
        ("Brightloom rustles up £3.5m for its kilns", "funding", {"amount": 3.5e6}),
        ("Brightloom wants to mend nets, and it just raised $9M", "funding", {"amount": 9e6}),
        ("Brightloom's valuation climbs to $4B after $250M raise", "funding", {"amount": 250e6}),
        ("Kenyan venture Brightloom raises $6M for cold stores", "funding", {"amount": 6e6}),
        ("Birch bets $85M on Brightloom", "funding", {"amount": 85e6}),
        ("Brightloom shrugs the gloom, files papers for an IPO", "funding", {"subtype": "ipo"}),
        ("Brightloom paid $60M to acquire Quillo", "acquisition", {"amount": 60e6, "role": "buyer"}),
        ("Brightloom makes surprise $3B offer for Quillo", "acquisition", {"amount": 3e9}),
        ("Brightloom agrees to $4B takeover by Quillo", "acquisition", {"role": "target"}),
        ("Brightloom buys 70% stake in Quillo", "acquisition", {"counterparty": "Quillo"}),
        ("Brightloom acquires Data.Kiln", "acquisition", {"counterparty": "Data.Kiln"}),
        ("UPDATE 2-Brightloom to buy Quillo for $61 million", "acquisition", {"amount": 61e6}),
        ("Brightloom buys Quillo for $20 – $30 million", "acquisition", {"amount": 20e6}),
        ("Quillo sells to Brightloom", "acquisition", {"role": "buyer"}),
        ("Brightloom is on the verge of acquiring Quillo", "acquisition", {"status": "rumoured"}),
        ("Orvex co-founder Ada Obi leaves Brightloom", "hiring", {"direction": "down"}),
        ("Brightloom – rota software for Orvex shops is hiring", "hiring", {"direction": "up"}),
        ("Brightloom launches Lantern at $10 a month", "feature_launch", {"amount": None}),
        ("As Brightloom turns a corner, it rolls out rota tools", "feature_launch", {}),
    ],
)
def test_less_usual_wordings(read, title, event_type, expected):
    event = read(title)[0]
    assert (event.competitor, event.event_type) == ("Brightloom", event_type)
    assert fields(event, expected) == expected


@pytest.mark.parametrize(
    "title",
    [
        "Freddie Orvex's piano sold for $2M",
        "Leeds Orvex signs new head coach",
        "Brightloom CFO joins Builders Forum to talk margins",
        "Brightloom CEO on the habits that built a $5B company",
    ],
)
def test_namesakes_and_talks_are_no_moves(read, title):
    assert read(title) == []


def test_another_language_gives_a_warning_and_no_guess(read, caplog):
    assert read("Brightloom übernimmt Datalens für 20 Millionen Euro") == []
    assert "is in German" in caplog.text


def test_long_words_after_a_dash_do_not_stall_the_search_for_an_outlet(read):
    assert read(f"Brightloom raises $5M for kilns - {'9' * 400} and six or more words to follow")
