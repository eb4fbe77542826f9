import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rivalog.domain.documents import Document
from rivalog.domain.errors import InputError
from rivalog.domain.narration import statement
from rivalog.domain.watchlist import Competitor
from rivalog.language.encoder import Encoder
from rivalog.language.extract.posts import read_post

DAY = dt.date(2026, 3, 12)
WATCHED = [Competitor(name="Zentro", aliases=["Zentro HQ"]), Competitor(name="Parlo")]
BACKGROUND = "Teams of every size struggle to keep their records in order as they grow. " * 25


@pytest.fixture(params=["encoder", "no_encoder"])
def read(request):
    chosen = request.getfixturevalue(request.param)

    def read(title, text="", **fields):
        document = Document(title=title, text=text, **{"publisher": "Zentro", "published": DAY, **fields})
        events = read_post(document, WATCHED, chosen)
        assert all(item.quote in document.snapshot for event in events for item in event.evidence)
        return events

    return read


def told(event, expected):
    return {name: getattr(event, name) for name in expected}


@pytest.mark.parametrize(
    ("title", "text"),
    [
        (
            "How to archive old orders with Zentro",
            "Open the settings. You can now pick a date. " + BACKGROUND,
        ),
        ("8 Best Payroll Tools in 2026", "We compare the best options available today. " + BACKGROUND),
        ("Why meetings run long", BACKGROUND),
        ("Zentro in 2025: the year in review", "We launched Zentro Pay and raised a $20M Series A."),
        ("Tuning the importer", "Last month we launched a new importer. " + BACKGROUND),
        ("Announcing our autumn hackathon", "We are excited to announce a hackathon with prizes."),
        ("How Millbrook Dairy plans its routes with Zentro", ""),
        ("Hooli to retire its calendar in 2027", "Hooli will sunset the product. " + BACKGROUND),
        ("An interview with Parlo co-founder Ada Moss", ""),
        ("Congratulations to Parlo on their Series B", "Our customer Parlo has raised $30M."),
        ("Parlo raises $30M with help from Zentro data rooms", "Parlo raised $30M in a Series B."),
        ("Hooli acquires Parlo: what it means for you", "Hooli has acquired Parlo for $1B."),
        ("Hooli launches Hooli Pay", "Hooli today launched Hooli Pay. Here is how Zentro compares."),
        ("Parlo raises prices by 30%", "Parlo is raising the price of Pro from $20 to $26. Try Zentro."),
        ("Parlo is retiring its free plan", "Parlo announced that it is ending Hobby. Move to Zentro."),
        ("We're not raising our prices", "Our prices stay the same this year."),
        ("Why we didn't raise a Series A", "We decided to stay small."),
        ("How we raised our $10M Series A", "Last year we raised $10M. Here is the deck."),
        ("Widget tip 14", "Hold shift and drag to move several at once."),
        ("Greetings from Porto", "The team met in Porto this week, and shipped a lot of pastries."),
        ("Zentro wins a workplace award", "We're thrilled to announce that we won the award."),
        ("Our LedgerConf 2026 recap", "We announced Zentro Pay on stage and met hundreds of you."),
        ("Revisiting Zentro 2.0", "Zentro 2.0 introduces shared ledgers. It adds audit trails."),
        ("Zentro 4.7.1", "- Fixed a crash\n- Updated translations"),
        ("Zentro 4.7 release", ""),
        ("", ""),
    ],
)
def test_articles_give_nothing(read, title, text):
    assert read(title, text) == []


def test_a_joke_is_no_launch_but_a_launch_on_that_day_is(read):
    title, text = "Introducing Zentro Paws", "Today we are launching Zentro Paws, a ledger for pets."
    assert read(title, f"{text} Happy April Fools' Day!", published="2026-04-01") == []
    assert len(read(title, text, published="2026-04-01")) == 1
    assert len(read(title, f"{text} No, this is not an April Fools' joke.", published="2026-04-01")) == 1
    notes = f"## Audit logs\nAudit logs are now available.\n## Paws\n{text} Happy April Fools' Day!"
    assert [event.subject for event in read("Changelog", notes, published="2026-04-01")] == ["Audit logs"]


@pytest.mark.parametrize(
    ("title", "text", "said"),
    [
        (
            "Changelog",
            "## SAML SSO\nSAML SSO is now in beta, but is not yet available on the Free plan.",
            "Zentro opened SAML SSO in beta",
        ),
        (
            "Changelog",
            "## Read replicas\nRead replicas are now in public beta, and are not yet generally available.",
            "Zentro opened Read replicas in public beta",
        ),
        (
            "Changelog",
            "## CLI\nThe CLI now supports a dry run for every command.",
            "Zentro: “The CLI now supports a dry run for every command”",
        ),
        (
            "Ledger Sync leaves beta",
            "After six months in beta, Ledger Sync is ready for everyone.",
            "Zentro made Ledger Sync generally available",
        ),
        (
            "An update on Zentro Mobile",
            "We have decided not to ship Zentro Mobile.",
            "Zentro is dropping Zentro Mobile",
        ),
        (
            "Hooli launches Heron 4, and it is on Zentro today",
            "Hooli launched Heron 4 this morning. Heron 4 is now available on Zentro.",
            "Zentro added Heron 4",
        ),
    ],
)
def test_our_own_words_say_no_more_than_the_post_does(encoder, title, text, said):
    post = Document(title=title, text=text, publisher="Zentro", published=DAY)
    assert [statement(event) for event in read_post(post, WATCHED, encoder)] == [said]


@pytest.mark.parametrize(
    ("title", "text", "subject", "stage"),
    [
        ("Zentro 5.0 Beta", "", "Zentro 5.0", "preview"),
        ("Introducing Zentro Pay", "", "Zentro Pay", "available"),
        ("Zentro Vault is now generally available", "", "Zentro Vault", "available"),
        ("Smart forms are now in public beta", "", "Smart forms", "preview"),
        ("Offline mode is coming soon", "", "Offline mode", "planned"),
        ("Ruby 3.4 is now supported", "", "Ruby 3.4", "available"),
        (
            "Build quotes with Zentro Forms",
            "Today we are launching Zentro Forms, a way to collect orders. " + BACKGROUND,
            "Zentro Forms",
            "available",
        ),
    ],
)
def test_a_launch_has_a_subject_and_a_stage(read, title, text, subject, stage):
    [event] = read(title, text)
    assert (event.event_type, event.title) == ("feature_launch", title)
    assert (event.subject, event.stage) == (subject, stage)


CHANGELOG = """## SAML single sign-on
SAML single sign-on is now available on the Enterprise plan.
## Lower storage price
We cut the price of storage from $0.50 to $0.35 per GB.
## Bulk edit (beta)
Bulk edit is now in public beta.
## Legacy importer
The legacy importer will be retired on 1 June.
## Larger workers
You can now run workers with up to 64 GB of memory in the Frankfurt region.
## Emoji in notes
You can now add emoji to a note.
## Fixes
- Fixed a crash in the editor
- Fixed a typo on the billing page
- Improved a tooltip
"""


def test_a_changelog_gives_an_event_for_each_item_and_none_for_fixes(read):
    found = {event.title: event for event in read("Changelog", CHANGELOG)}
    expected = {
        "SAML single sign-on": {"stage": "available", "plan": "Enterprise"},
        "Lower storage price": {"event_type": "pricing_change", "previous_amount": 0.5, "amount": 0.35},
        "Bulk edit (beta)": {"subject": "Bulk edit", "stage": "preview"},
        "Legacy importer": {"event_type": "market_signal", "stage": "retired"},
        "Larger workers": {"amount": 64, "unit": "GB", "region": "Frankfurt"},
        "Emoji in notes": {"event_type": "feature_launch"},
    }
    assert {title: told(event, expected.get(title, ())) for title, event in found.items()} == expected
    assert found["Bulk edit (beta)"].evidence[0].quote == "Bulk edit is now in public beta."
    assert min(found, key=lambda title: found[title].impact_score) == "Emoji in notes"


def test_generated_release_notes_are_read_without_their_credits(read):
    notes = (
        "## What's Changed\n- feat: add SCIM provisioning by @ana in https://code.example/pull/12\n"
        "- fix: crash on export by @bo in https://code.example/pull/14\n- chore(deps): bump a library"
    )
    assert [event.subject for event in read("v1.8.0", notes)] == ["SCIM provisioning"]


def test_anothers_product_is_added_not_launched_and_its_own_changes_are_not_ours(read):
    [event] = read(
        "Heron 3.1 is now available on Zentro",
        "We are excited to announce that Heron 3.1 is now available on Zentro.\n## In this version\n"
        "- Added support for iterative scans\n- Dropped support for Hooli OS 7",
    )
    assert statement(event) == "Zentro added Heron 3.1"


def test_a_pricing_announcement_gives_each_change(read):
    text = (
        "We are updating our pricing on 1 May.\n- The Free plan will be limited to 20 users.\n"
        "- The Business plan will no longer exist.\n- The Team plan will continue to cost $12.\n"
        "## Questions\nThe Free plan will have up to 20 users."
    )
    quotes = [event.evidence[0].quote for event in read("Changes to our plans", text)]
    assert sum("20 users" in quote for quote in quotes) == sum("Business" in quote for quote in quotes) == 1
    assert not any("Team" in quote for quote in quotes)


def test_a_plan_change_is_found_at_the_end_of_a_long_post(read):
    text = f"{BACKGROUND}\n" * 15 + "From 1 May the Hobby plan will be limited to 2 projects."
    [event] = read("How we keep the service running", text)
    assert (event.event_type, event.stage) == ("pricing_change", "planned")


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        (
            "Our next stage",
            "We're thrilled to announce that we've raised a $40M Series B at a $400M valuation.",
            {"event_type": "funding", "amount": 40e6, "currency": "USD", "subject": "Series B"},
        ),
        (
            "Pricing update",
            "From 1 April the Team plan will cost €14 a seat, up from €10.",
            {
                "event_type": "pricing_change",
                "amount": 14,
                "previous_amount": 10,
                "direction": "up",
                "date": DAY,
            },
        ),
        (
            "A larger free plan",
            "The free plan now includes 5,000 orders, up from 500.",
            {
                "amount": 5000,
                "previous_amount": 500,
                "currency": None,
                "direction": "down",
                "subtype": "allowance",
            },
        ),
        (
            "A hard day",
            "Today we are reducing our team by 12%.",
            {"event_type": "hiring", "direction": "down", "subtype": "layoff", "percent": 12},
        ),
        (
            "Compiler author Ada Moss joins Zentro to lead research",
            "",
            {"event_type": "hiring", "direction": "up", "counterparty": None},
        ),
        (
            "Zentro is joining Hooli",
            "",
            {"event_type": "acquisition", "role": "target", "counterparty": "Hooli"},
        ),
        ("Big news", "We've closed a $12M Series A.", {"event_type": "funding", "amount": 12e6}),
        (
            "A new depot, ten vans, and a Series A",
            "We have just closed our Series A, so that we could grow faster.",
            {"event_type": "funding", "subtype": None},
        ),
        (
            "Pricing update: April 2026",
            "We are raising our prices by 10%.",
            {"direction": "up", "percent": 10},
        ),
        ("ZentroDB raises $9M", "", {"event_type": "funding", "amount": 9e6}),
        (
            "New prices from May",
            "Starter goes from $5 to $7. Pro goes from $20 to $18.",
            {"event_type": "pricing_change", "amount": None, "direction": None},
        ),
        ("Zentro acquires Acme", "", {"event_type": "acquisition", "role": "buyer", "counterparty": "Acme"}),
        ("Announcing Hooli-Zentro partnership", "", {"event_type": "partnership", "counterparty": "Hooli"}),
        (
            "Postmortem: the outage of March 9",
            "",
            {"subtype": "outage", "date": dt.date(2026, 3, 9), "date_basis": "stated"},
        ),
        (
            "Security advisory: a vulnerability in our agent",
            "",
            {"event_type": "market_signal"},
        ),
        (
            "Sunsetting Zentro Chat",
            "We will shut down Chat on 30 June.",
            {"subtype": "retirement", "date": DAY},
        ),
        ("Update on Orbix", "We have ended our partnership with Orbix.", {"subtype": "called_off"}),
        ("About Orbix", "Our partnership with Orbix has come to an end.", {"subtype": "called_off"}),
    ],
)
def test_other_moves_have_their_fields(read, title, text, expected):
    [event] = read(title, text)
    assert told(event, expected) == expected


def test_several_moves_are_several_events(read):
    events = read(
        "Announcing our $30M Series B",
        "We have raised $30M in Series B funding. Two years ago we raised a $5M seed round. "
        "Mara Voss is joining us as Chief Financial Officer. Today we are also launching Zentro Pay.",
    )
    assert {(event.event_type, event.subject) for event in events} == {
        ("funding", "Series B"),
        ("hiring", "Chief Financial Officer"),
        ("feature_launch", "Zentro Pay"),
    }
    assert events[0].amount == 30e6


def test_a_version_only_holds_its_items_and_history_is_none_of_them(read):
    text = (
        "Today we are releasing Zentro 3.2. We are also introducing tags. We've added exports. "
        "Last year we raised a $10M Series A. We are not raising our prices."
    )
    assert {event.subject for event in read("Zentro 3.2", text)} == {"tags", "exports"}


def test_a_launch_may_change_a_price(read):
    text = "Today we are launching Zentro Pay. We are also lowering the price of Pro from $20 to $15."
    launch, price = read("Introducing Zentro Pay", text)
    assert launch.amount is None
    assert (price.previous_amount, price.amount, price.direction) == (20, 15, "down")


def test_new_plans_in_a_list_of_changes_are_a_move_of_their_own(read):
    text = "You can now undo an import. We have introduced new pricing plans for teams of every size."
    types = {event.event_type for event in read("Undo, new plans, and more", text)}
    assert types == {"feature_launch", "pricing_change"}


def test_dropping_a_platform_is_a_retirement(read):
    [event] = read("Changes to supported systems", "We are dropping support for Hooli OS 7 in April.")
    assert (event.event_type, event.subtype) == ("market_signal", "retirement")


def test_a_deal_with_a_watched_company_is_its_event_too(read):
    events = read("We've acquired Parlo", "We have acquired Parlo for $12 million.", publisher="zentro hq")
    assert [(e.competitor, e.role, e.counterparty, e.amount) for e in events] == [
        ("Zentro", "buyer", "Parlo", 12e6),
        ("Parlo", "target", "Zentro", 12e6),
    ]


def test_a_watched_company_that_joins_is_bought_not_hired(read):
    assert [(e.competitor, e.role) for e in read("Parlo joins Zentro")] == [
        ("Zentro", "buyer"),
        ("Parlo", "target"),
    ]


def test_a_press_release_is_dated_by_its_dateline_and_ends_at_its_small_print(read):
    [event] = read(
        "Zentro Announces Zentro Copilot",
        "OSLO, March 10, 2026 /Newswire/ -- Zentro today announced Zentro Copilot, a route planner."
        "\nAbout Zentro\nZentro has raised a $200 million Series D.",
    )
    assert (event.subject, event.date) == ("Zentro Copilot", dt.date(2026, 3, 10))
    assert event.description == "Zentro today announced Zentro Copilot, a route planner."


def test_the_quote_announces_and_the_description_informs(read):
    [event] = read(
        "Introducing shift swaps",
        "We've updated our cookie settings.\nHello everyone! 🎉\nWe're thrilled to announce shift swaps!\n"
        "Shift swaps let you trade a shift with a colleague without asking a manager first.",
    )
    assert event.evidence[0].quote == "We're thrilled to announce shift swaps!"
    assert event.description.startswith("Shift swaps let you trade")


def test_a_cut_off_summary_is_no_description(read):
    [event] = read("Introducing shift swaps", "Shift swaps let you trade a shift with a colleague and…")
    assert event.description == ""


def test_an_undated_post_says_how_it_was_dated(read):
    [published], [seen] = (
        read("Introducing Pay"),
        read("Introducing Pay", published=None, first_seen="2026-04-01"),
    )
    assert (published.date, published.date_basis) == (DAY, "published")
    assert (seen.date, seen.date_basis) == (dt.date(2026, 4, 1), "first_seen")


def test_a_post_needs_a_publisher(no_encoder):
    with pytest.raises(InputError, match="publisher"):
        read_post(Document(title="Zentro 4.7"), WATCHED, no_encoder)


PIECES = [
    "Introducing ",
    "Zentro",
    " 2.0",
    "We’ve raised ",
    "$5M",
    " acquired ",
    "Parlo",
    "\n",
    ". ",
    ":",
    "🎉",
    " ",
]


@given(
    *[st.lists(st.sampled_from(PIECES), max_size=12).map("".join)] * 2,
    st.sampled_from(["Zentro", "{a}\\(", "Inc."]),
)
def test_quotes_and_subjects_are_verbatim(title, text, publisher):
    document = Document(title=title, text=text, publisher=publisher, published=DAY)
    for event in read_post(document, WATCHED, Encoder("off")):
        assert event.evidence[0].quote in document.snapshot
        assert (event.subject or "") in " ".join(document.snapshot.split())
