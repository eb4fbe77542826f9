"""Model-written pairs of reports, judged with the encoder and without it."""

import datetime as dt
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rivalog.domain.base import one_line
from rivalog.domain.vocabulary import EventType
from rivalog.language.dedupe import EventReport, doubtful_matches, reach, same_event
from rivalog.language.search.texts import meaning_text
from tests.factories import event

LAUNCH, PRICING, HIRING, DEAL, FUNDING, PARTNERSHIP, SIGNAL = EventType
DAILY, WIRE, OWN = "daily.example", "wire.example", "blog.acme.example"


@pytest.fixture(params=["with the encoder", "without"])
def either(request, encoder, no_encoder):
    return no_encoder if request.param == "without" else encoder


def report(encoder, title, kind=LAUNCH, day=0, site=DAILY, **fields):
    urls = [f"https://{site}/{day}/{len(title)}{title[-3:].strip()}"] if site else []
    made = event(title, kind, dt.date(2026, 3, 2) + dt.timedelta(day), evidence_urls=urls, **fields)
    vectors = encoder.encode([meaning_text(made)])
    return EventReport(made, None if vectors is None else vectors[0])


def merged(one, other):
    forwards, backwards = same_event(other, [one]) is one, same_event(one, [other]) is other
    assert forwards == backwards
    return forwards


@pytest.mark.parametrize(
    ("kind", "first", "second", "days"),
    [
        (DEAL, "Acme buys Globex for $300M", "Acme to acquire search startup Globex Labs in $410M deal", 1),
        (DEAL, "Acme reportedly in talks to buy Globex", "Acme completes its Globex acquisition", 200),
        (DEAL, "Acme Acquires Photo Editing Startup Globex", "Globex is joining Acme", 30),
        (DEAL, "Acme acquires BrightLoop", "Acme snaps up Bright Loop to bolster its cloud", 3),
        (DEAL, "Initech agrees to buy Acme", "Acme acquired by Initech for $2B", 40),
        (FUNDING, "Acme raises $40M Series B", "Investors put €35M into Acme's Series B round", 35),
        (FUNDING, "Acme raises $40M led by Birch Capital", "Acme secures $40 million to grow abroad", 2),
        (FUNDING, "Acme reportedly in talks to raise $200M", "Acme raises $200M at a $3B valuation", 50),
        (SIGNAL, "Acme's Q2 revenue reaches $900M", "Acme posts $40M profit on record Q2 revenue", 0),
        (FUNDING, "Acme raises $28M", "Acme lands $28 million", 5),
        (LAUNCH, "Acme launches Lantern, a code review agent", "Acme unveils code review agent Lantern", 1),
        (LAUNCH, "v2.4.0", "Acme 2.4 brings sharding and faster filters", 2),
        (LAUNCH, "Acme releases Heron-3 model", "Heron 3 is Acme's new model", 0),
        (HIRING, "Acme lays off 300 employees", "Acme cuts 300 jobs in a restructuring", 1),
        (HIRING, "Acme names Dana Whitlock CFO", "Dana Whitlock joins Acme as chief financial officer", 2),
        (PRICING, "Acme raises Pro plan to $25", "Acme's Pro plan goes from $20 to $25 a month", 1),
        (PARTNERSHIP, "Acme partners with Globex", "Acme and Globex announce a partnership", 1),
        (SIGNAL, "Acme is shutting down Lantern", "Acme kills Lantern", 0),
        (DEAL, "Acme is buying Lantern", "Acme to buy Lantern maker Globex for $2B", 0),
        (DEAL, "Acme buys Jo Park's Globex", "Acme snaps up Globex", 0),
        (SIGNAL, "Acme suffers a major outage", "Acme outage drags on", 0),
    ],
)
def test_reports_of_one_move_merge(either, kind, first, second, days):
    assert merged(report(either, first, kind), report(either, second, kind, days, WIRE))


@pytest.mark.parametrize(
    ("kind", "first", "second"),
    [
        (
            SIGNAL,
            "Regulator fines Acme over misleading adverts",
            "Acme hit with penalty for deceptive advertising",
        ),
        (FUNDING, "Acme raises $70M at a $2B valuation", "Acme is valued at $2B after a new round"),
        (HIRING, "Acme to lay off a tenth of its staff", "Job cuts hit Acme as growth slows"),
        (LAUNCH, "Acme's editor can now translate documents", "Acme adds translation to its document editor"),
    ],
)
def test_the_encoder_joins_other_wordings(encoder, kind, first, second):
    assert merged(report(encoder, first, kind), report(encoder, second, kind, 1, WIRE))


DIFFERENT = [
    (LAUNCH, "Acme releases version 2.4", "Acme releases version 2.5"),
    (LAUNCH, "Acme 2.4 released", "Acme 2.4.1 released"),
    (LAUNCH, "Acme 3.0.0-rc1", "Acme 3.0.0-rc2"),
    (LAUNCH, "Acme 3.0.0-rc1", "Acme 3.0.0"),
    (LAUNCH, "Acme 2.4", "Acme Python client 2.4"),
    (LAUNCH, "Release 14", "Release 15"),
    (LAUNCH, "Acme ships feature 1", "Acme ships feature 2"),
    (LAUNCH, "Acme ships Feature A", "Acme ships Feature B"),
    (LAUNCH, "March update", "April update"),
    (LAUNCH, "Acme launches Heron-3", "Acme launches Heron-3 mini"),
    (LAUNCH, "Acme unveils the K2 sensor", "Acme unveils the K3 sensor"),
    (LAUNCH, "Acme adds Slack integration", "Acme adds Jira integration"),
    (LAUNCH, "Acme Adds Slack Integration", "Jira Integration Now Available In Acme"),
    (LAUNCH, "Acme adds dark mode to its mobile app", "Acme adds offline mode to its mobile app"),
    (LAUNCH, "Acme adds C++ support", "Acme adds C# support"),
    (LAUNCH, "Acme launches a Go SDK", "Acme launches a Rust SDK"),
    (LAUNCH, "Acme launches a VR headset", "Acme launches an AR headset"),
    (LAUNCH, "Acme launches Lantern for iOS", "Lantern by Acme arrives on Android"),
    (LAUNCH, "Acme launches Lantern in Japan", "Acme's Lantern finally reaches German shoppers"),
    (LAUNCH, "Acme Cloud opens us-east-1 region", "Acme Cloud opens us-west-1 region"),
    (LAUNCH, "Lantern is now in public beta", "Lantern is now generally available"),
    (LAUNCH, "Acme launches Lantern", "Acme delays Lantern launch"),
    (FUNDING, "Acme raises $20M Series A", "Acme raises $20M Series B"),
    (FUNDING, "Acme raises pre-seed round", "Acme raises seed round"),
    (FUNDING, "Acme raises $20M", "Acme raises $90M"),
    (FUNDING, "Acme raises $50M Series C", "Acme raises $50M in debt"),
    (DEAL, "Acme acquires Globex", "Acme acquires Initech"),
    (DEAL, "Acme acquires NeuroCode for $40M", "Acme acquires NeuraCode for $40M"),
    (DEAL, "Acme buys Globex Health", "Acme buys Globex Energy"),
    (DEAL, "Acme buys Blue River", "Acme buys Red River"),
    (DEAL, "Acme Acquires Data Startup Globex", "Acme Acquires Data Startup Initech"),
    (
        DEAL,
        "Acme Buys Cloud Data Security Software Company Globex",
        "Acme Buys Cloud Data Storage Software Company Initech",
    ),
    (LAUNCH, "Acme launches a new feature", "Acme launches Lantern"),
    (LAUNCH, "Acme launches Lantern at $10 a month", "Acme's Beacon scheduler arrives, costing $10"),
    (DEAL, "Acme acquires startup 1", "Acme acquires startup 2"),
    (DEAL, "Acme agrees to buy Globex", "Acme abandons its bid for Globex"),
    (PARTNERSHIP, "Acme partners with Globex on payments", "Acme teams up with Initech for payments"),
    (PRICING, "Acme raises Pro plan price", "Acme raises Team plan price"),
    (PRICING, "Acme raises its prices", "Acme cuts its prices"),
    (PRICING, "Pro goes from $10 to $12", "Pro goes from $12 to $15"),
    (PRICING, "Acme cuts API prices by 20%", "Acme cuts API prices by 50%"),
    (PRICING, "Acme cuts storage prices", "Acme cuts compute prices"),
    (PRICING, "Acme raises prices in the UK", "Acme raises prices in the U.S."),
    (PRICING, "Acme introduces an export fee", "Acme postpones its export fee"),
    (HIRING, "Acme hires 200 engineers", "Acme lays off 200 engineers"),
    (HIRING, "Acme appoints a new CFO", "Acme appoints a new chief technology officer"),
    (HIRING, "Acme hires Dana Whitlock as VP", "Acme hires Omar Reyes as VP"),
    (HIRING, "Acme is hiring ML engineers", "Acme is hiring sales engineers"),
    (HIRING, "Acme poaches two designers from Globex", "Acme hires five more Globex designers"),
    (HIRING, "Acme opens 12 roles", "Acme opens 14 roles"),
    (SIGNAL, "Acme sues Globex over patents", "Globex sues Acme over patents"),
    (SIGNAL, "Acme reports Q1 results", "Acme reports second-quarter results"),
    (SIGNAL, "Acme fined in France over cookies", "Acme fined in Italy over cookies"),
    (SIGNAL, "Acme fined over cookies", "Acme fined over late deliveries"),
    (HIRING, "Acme chief legal officer to resign", "Acme CEO to resign"),
    (DEAL, "Acme buys Lantern", "Acme buys Lantern rival Globex"),
    (SIGNAL, "Acme revenue rises", "Acme revenue falls"),
]


@pytest.mark.parametrize("sites", [(DAILY, WIRE), (None, None)], ids=["two outlets", "no address"])
@pytest.mark.parametrize(("kind", "first", "second"), DIFFERENT)
def test_different_moves_stay_apart_even_on_one_day(either, kind, first, second, sites):
    assert not merged(report(either, first, kind, 0, sites[0]), report(either, second, kind, 0, sites[1]))


@pytest.mark.parametrize(
    ("kind", "one", "other"),
    [
        (PARTNERSHIP, {"counterparty": "Globex"}, {"counterparty": "Initech"}),
        (PRICING, {"direction": "up"}, {"direction": "down"}),
        (PRICING, {"amount": 12, "currency": "USD"}, {"amount": 15, "currency": "USD"}),
        (PRICING, {"subject": "Pro plan"}, {"subject": "Team plan"}),
        (LAUNCH, {"subject": "audit logs"}, {"subject": "dark mode"}),
        (LAUNCH, {"subtype": "preview"}, {"subtype": "major"}),
        (FUNDING, {"subject": "Series A"}, {"subject": "Series B"}),
        (DEAL, {"counterparty": "Globex", "role": "buyer"}, {"counterparty": "Globex", "role": "target"}),
        (SIGNAL, {"subtype": "outage"}, {"subtype": "breach"}),
    ],
)
def test_typed_fields_tell_equal_titles_apart(either, kind, one, other):
    first = report(either, "Acme shakes up the market", kind, **one)
    assert merged(first, report(either, "Acme shakes up the market", kind, 0, WIRE, **one))
    assert not merged(first, report(either, "Acme shakes up the market", kind, 0, WIRE, **other))


def test_outlets_may_word_one_subject_differently(either):
    first = report(either, "Acme unveils a pocket Lantern projector", subject="pocket Lantern projector")
    title = "Lantern is Acme's portable projector for schools"
    assert merged(first, report(either, title, site=WIRE, subject="portable projector"))


def test_typed_fields_join_titles_with_nothing_in_common(either):
    first = report(either, "Our next chapter", DEAL, 0, OWN, counterparty="Globex, Inc.")
    assert merged(first, report(either, "A search pioneer changes hands", DEAL, 20, counterparty="Globex"))


@pytest.mark.parametrize("site", [OWN, DAILY, None])
@pytest.mark.parametrize(
    ("kind", "title"),
    [
        (LAUNCH, "Changelog"),
        (LAUNCH, "Weekly product update"),
        (SIGNAL, "Acme API outage"),
        (HIRING, "Acme has more open roles in sales"),
        (PRICING, "Acme changes its pricing"),
    ],
)
def test_a_recurring_title_on_another_day_is_another_event(either, kind, title, site):
    assert not merged(report(either, title, kind, 0, site), report(either, title, kind, 1, site))


@pytest.mark.parametrize(
    ("kind", "title"), [(HIRING, "Acme hires ML engineers"), (PRICING, "Acme raises the Pro price")]
)
def test_one_outlet_reusing_a_title_tells_of_another_move(either, kind, title):
    assert not merged(report(either, title, kind), report(either, title, kind, 7))


def test_one_page_read_again_with_another_date_is_one_move(either):
    first = report(either, "Acme launches Lantern")
    assert merged(first, EventReport(first.event.model_copy(update={"date": "2026-03-14"}), first.vector))


def test_a_syndicated_copy_merges_days_later(either):
    title = "Acme launches Lantern for small teams"
    assert merged(report(either, title), report(either, f"{title} | Wire", day=4, site=WIRE))


def test_two_posts_on_its_own_site_are_two_moves(either):
    first, second = "Hybrid search in Acme Cloud", "Faster hybrid search with filters in Acme Cloud"
    assert merged(report(either, first, site=OWN), report(either, second))
    assert not merged(report(either, first, site=OWN), report(either, second, site="acme.example"))


def test_a_release_tag_joins_its_own_announcement(either):
    assert merged(report(either, "v2.4.0", site=OWN), report(either, "Acme 2.4: sharding", day=1, site=OWN))


def test_a_called_off_deal_is_not_the_deal(either):
    deal = report(either, "Acme to acquire Globex", DEAL, counterparty="Globex")
    off = report(either, "Acme will not acquire Globex", SIGNAL, 1, WIRE, counterparty="Globex")
    assert not merged(deal, off)


def test_types_are_bridged_only_between_outlets(encoder):
    launch = report(encoder, "Acme launches a Lantern subscription for schools")
    title = "Acme introduces Lantern subscription for schools"
    assert merged(launch, report(encoder, title, PRICING, site=WIRE))
    assert not merged(launch, report(encoder, title, PRICING))


def test_a_vague_report_does_not_bridge_two_moves(either):
    exact = report(either, "Acme raises $20M Series A", FUNDING, id="a")
    vague = report(either, "Acme raises $20M", FUNDING, site=WIRE, id="a")
    other = report(either, "Acme raises $20M Series B", FUNDING, site="third.example")
    assert same_event(other, [vague]) is vague
    assert same_event(other, [exact, vague]) is None


def test_the_closest_of_several_events_is_chosen(either):
    earlier = [report(either, f"Acme adds {name} integration", id=name) for name in ("Slack", "Jira", "Zoho")]
    new = report(either, "Acme launches an integration with Jira", site=WIRE)
    assert same_event(new, earlier).event.id == "Jira"


def test_doubtful_matches_are_close_but_neither_merged_nor_contradicted(no_encoder):
    same = report(no_encoder, "Acme launches Lantern code review", id="same")
    late = report(no_encoder, "Acme's Lantern code review arrives", day=-11, id="late")
    other = report(no_encoder, "Acme launches Beacon code review", id="other")
    new = report(no_encoder, "Acme unveils Lantern code review", site=WIRE)
    assert doubtful_matches(new, [same, late, other]) == [late]


def test_deals_reach_further_than_launches():
    assert reach(event(event_type=DEAL)) > reach(event(event_type=FUNDING)) > 60 > reach(event())


titles = st.text(max_size=60) | st.lists(
    st.sampled_from(
        ["Acme", "buys", "|", "$5M", "v1.2", "٣", "²", "Series", "9" * 400, ":", "of", "to", "%"]
    ),
    max_size=8,
).map(lambda parts: " ".join(parts)[:1000])


@given(titles.filter(one_line), titles.filter(one_line), st.sampled_from(EventType), st.text(max_size=20))
def test_any_titles_get_the_same_answer_either_way_round(first, second, kind, url):
    merged(
        EventReport(event(first, kind, evidence_urls=[f"http://[{url}"])), EventReport(event(second, kind))
    )


@pytest.mark.parametrize(
    ("kind", "first", "second"),
    [
        (FUNDING, "Acme raises $50M Series B", "Acme raises $50M Series B extension"),
        (HIRING, "Acme lays off sales staff", "Acme lays off engineering staff"),
    ],
)
def test_a_sequel_days_later_is_another_move(either, kind, first, second):
    assert not merged(report(either, first, kind), report(either, second, kind, 9, WIRE))


STORIES = [
    (
        SIGNAL,
        "Regulator opens a probe into Acme's handling of location data",
        "Regulator charges Acme over its handling of location data",
        "Probe finds Acme's handling of location data broke the law",
        "Acme appeals the ruling on its handling of location data",
        "Acme settles the case about its handling of location data",
    ),
    (
        SIGNAL,
        "Watchdog investigates Acme's subscription adverts",
        "Acme's subscription adverts are misleading, says watchdog",
    ),
    (
        SIGNAL,
        "Globex sues Acme over battery patents",
        "Acme goes on trial in Globex battery patent suit",
        "Acme fined $40M after Globex battery patent trial",
        "Acme to appeal $40M fine in Globex battery patent suit",
        "Acme loses appeal in Globex battery patent suit",
    ),
    (SIGNAL, "City bans Acme scooters from its centre", "City lifts its ban on Acme scooters in its centre"),
    (
        SIGNAL,
        "Regulator investigates Acme's takeover of Globex",
        "Regulator approves Acme's takeover of Globex",
        "Regulator blocks Acme's takeover of Globex",
    ),
    (
        SIGNAL,
        "Acme plans to open a battery factory in Ohio",
        "Acme delays its battery factory in Ohio",
        "Acme opens its battery factory in Ohio",
    ),
    (LAUNCH, "Acme will launch its Lantern code review agent", "Acme launches its Lantern code review agent"),
    (FUNDING, "Acme files for a $300M IPO", "Acme prices its $300M IPO", "Acme begins trading in $300M IPO"),
]


@pytest.mark.parametrize("story", STORIES)
def test_each_step_of_a_story_is_a_move(either, story):
    kind, *titles = story
    for first, second in pairwise(titles):
        assert not merged(report(either, first, kind), report(either, second, kind, 2, WIRE)), second


def test_a_deal_is_not_its_approval(encoder):
    bid = report(encoder, "Acme agrees a takeover of Globex", DEAL)
    assert not merged(bid, report(encoder, "Acme's takeover of Globex is approved", SIGNAL, 1, WIRE))


@pytest.mark.parametrize(
    ("kind", "first", "second", "days"),
    [
        (SIGNAL, "Acme fined $90M after location data probe", "Court rules Acme must pay $90M over data", 2),
        (SIGNAL, "Acme fined $90M over location data", "Acme settles location data case for $90M", 0),
        (SIGNAL, "Acme sued over location data, faces a fine", "Lawsuit targets Acme location data", 1),
        (SIGNAL, "Acme investigates a login outage", "Acme resumes service as login outage ends", 0),
        (LAUNCH, "Acme reportedly plans to launch Lantern agent", "Acme launches its Lantern agent", 3),
        (LAUNCH, "Acme launches Lantern agent, more coming soon", "Acme's Lantern agent is now live", 2),
    ],
)
def test_one_step_in_other_words_is_one_move(encoder, kind, first, second, days):
    assert merged(report(encoder, first, kind), report(encoder, second, kind, days, WIRE))
