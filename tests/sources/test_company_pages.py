"""A site's company pages: the first reading is a baseline, and a later change is a move."""

from itertools import cycle

import pytest

from rivalog import ask, dossier
from tests.sources.fetching.web import item, reply, rss
from tests.sources.visited import FILLER

MENU = "".join(
    f'<a href="/{part}">{part.title()}</a>' for part in ("customers", "security", "about", "integrations")
)
LOGOS = ("Globex", "Initech", "Umbrella Foods")


def page(body):
    head = '<title>Orvane</title><link rel="alternate" type="application/rss+xml" href="/feed">'
    summary = '<meta name="description" content="Orvane runs builds and tests for platform teams.">'
    footer = "<footer><h3>Customers</h3><ul><li>Careers</li><li>Press Kit</li></ul></footer>"
    return f"<html><head>{head}{summary}</head><nav>{MENU}</nav>{body}<p>{FILLER}</p>{footer}</html>"


def logos(names):
    return "".join(f'<img src="x.png" alt="{name} logo">' for name in names)


def home(tagline="Builds that finish<br>before your coffee", more=""):
    return page(f"<h1>{tagline}</h1><h2>As seen in</h2>{logos(['Daily Bugle', 'Wired'])}{more}")


def customers(*names):
    return page(f"<h1>Customers</h1>{logos(names)}")


def security(said):
    return page(f"<h1>Security</h1><p>{said}</p>")


def about(chief):
    cards = f"<h3>{chief}</h3><p>Co-founder &amp; CEO</p><h3>Tom Reyes</h3><p>CTO, Globex</p>"
    return page(
        f"<h1>About</h1>{cards}<h2>Our investors</h2><ul><li>Birch Capital</li><li>Northgate</li></ul>"
    )


@pytest.fixture
def reader(reader, site):
    site["/"], site["/customers"], site["/about"] = home(), customers(*LOGOS), about("Ada Okafor")
    site["/security"] = security("Orvane is SOC 2 Type II certified. We are working towards ISO 27001.")
    site["/integrations"] = page(
        "<h1>Integrations</h1><h2>Chat</h2><h3>Slack</h3><p>Hear of builds.</p><h3>Zulip</h3>"
    )
    site["/feed"] = rss(item("Why we like small builds", "/p", "2026-02-20", FILLER))
    assert reader.watch("site:/").news("2026-03-06") == []
    return reader


def values(store, kind, day="2026-12-01"):
    return [fact.value for fact in dossier(store, "Orvane", day).of(kind)]


def test_the_first_reading_is_a_baseline(reader, store):
    found = dossier(store, "Orvane", "2026-03-06")
    assert {kind.value: [fact.value for fact in facts] for kind, facts in found.sections.items()} == {
        "tagline": ["Builds that finish before your coffee"],
        "product": ["Orvane runs builds and tests for platform teams."],
        "audience": ["platform teams"],
        "customer": list(LOGOS),
        "integration": ["Slack", "Zulip"],
        "certification": ["SOC 2 Type 2"],
        "funding": ["Backed by Birch Capital", "Backed by Northgate"],
        "leader": ["Ada Okafor, Co-founder & CEO"],
    }
    for fact in found.facts:
        assert fact.passages[0].quote in store.get_snapshot(fact.passages[0].snapshot_id)
    assert not dossier(store, "Orvane", "2026-03-05").facts


def test_changes_are_moves_with_before_and_after(reader, site, store):
    site["/"], site["/customers"] = home("The build platform for AI teams"), customers(*LOGOS[1:], "Hooli")
    site["/security"] = security(
        "Orvane is SOC 2 Type II certified. We have achieved ISO 27001 certification."
    )
    told = reader.news("2026-03-13")
    assert sorted(event.title for event in told) == [
        "Orvane changed its tagline from “Builds that finish before your coffee” "
        "to “The build platform for AI teams”",
        "Orvane no longer lists Globex among its customers",
        "Orvane now lists Hooli among its customers",
        "Orvane now lists ISO 27001 among the standards it meets",
    ]
    assert all(any(event.title in said for said in reader.said()) for event in told)
    assert not any("Before:" in said for said in reader.said())
    assert "Before: “Globex”.\nAfter: not listed." in [event.description for event in told]
    assert not reader.brief("2026-03-20").claims
    ended = {
        fact.value: (str(fact.since), str(fact.until))
        for fact in dossier(store, "Orvane", "2026-03-20").ended
    }
    assert ended["Globex"] == ("2026-03-06", "2026-03-13")
    assert "Globex" in values(store, "customer", "2026-03-12")
    quotes = [
        each.quote for each in ask(store, "Is Orvane ISO 27001 certified?", as_of="2026-03-20").passages
    ]
    assert quotes and "working towards" not in " ".join(quotes)

    for event in told:
        store.retract_event(event.id, as_of="2026-03-21")
    assert values(store, "customer") == list(LOGOS) and values(store, "certification") == ["SOC 2 Type 2"]
    assert values(store, "tagline") == ["Builds that finish before your coffee"]


def test_a_quiet_week_asks_little_and_conditionally(reader, site):
    site.requests.clear()
    site["/about"] = about("Mira Solberg")
    assert not reader.brief("2026-03-13").claims
    assert {each.path for each in site.requests} - {"/p", "/feed"} == {
        "/robots.txt",
        "/",
        "/customers",
        "/security",
    }
    assert site.asked("/customers")[0].headers["If-None-Match"]
    assert sorted(event.title for event in reader.news("2026-04-03")) == [
        "Orvane no longer lists Ada Okafor (Co-founder & CEO) among its leaders",
        "Orvane now lists Mira Solberg (Co-founder & CEO) among its leaders",
    ]


@pytest.mark.parametrize("broken", [reply(status=503), reply(status=404), "<html><div id=app></div></html>"])
def test_a_page_that_fails_loses_no_customer(reader, site, store, broken):
    site["/customers"] = broken
    assert reader.news("2026-03-13") == [] and values(store, "customer") == list(LOGOS)
    assert "its customers page" in reader.briefing.model_dump_json()


def test_a_new_layout_a_carousel_and_a_test_are_no_news(reader, site, store):
    draws = cycle([reply(home("Builds without the wait")), reply(home("Never wait for a build again"))])
    site["/"] = lambda request: next(draws)(request)
    site["/customers"] = page(f"<h1>Customers</h1>{logos(LOGOS[:2])}<p>Umbrella Foods builds here too.</p>")
    assert reader.news("2026-03-13") == []
    rows = cycle([reply(customers(*LOGOS[:2], "Hooli")), reply(customers(*LOGOS[1:], "Vandelay"))])
    site["/customers"] = lambda request: next(rows)(request)
    assert reader.news("2026-03-20") == [] and reader.news("2026-03-27") == []
    assert set(LOGOS) <= set(values(store, "customer"))


@pytest.mark.parametrize("page_first", [True, False])
def test_what_a_post_announces_is_told_once(reader, site, page_first):
    said = "Today we are announcing that we have achieved ISO 27001 certification."
    announced = rss(item("Orvane achieves ISO 27001 certification", "/q", "2026-03-10", f"{said} {FILLER}"))
    listed = security("Orvane is SOC 2 Type II and ISO 27001 certified.")
    site["/feed"], site["/security"] = announced, listed if page_first else site.pages["/security"]
    first = reader.news("2026-03-13")
    site["/security"] = listed
    assert len(first + reader.news("2026-03-20")) == 1


def test_plans_and_limits_come_from_the_pricing_page(reader, site, store):
    def prices(price):
        plans = (("Starter", 9, "3"), ("Team", price, "1,000"))
        cards = (
            f"<div><h3>{name}</h3><p>${n} per month</p><ul><li>{size} projects</li></ul></div>"
            for name, n, size in plans
        )
        return page(f"<h1>Pricing</h1><section>{''.join(cards)}</section>")

    site["/pricing"] = prices(20)
    reader.watch("pricing:/pricing").brief("2026-03-13")
    site["/pricing"] = prices(25)
    reader.brief("2026-03-20")
    found = dossier(store, "Orvane", "2026-03-20")
    assert [
        (fact.value, fact.since.day, fact.passages[0].quote) for fact in found.of("plan") + found.ended
    ] == [
        ("Starter: $9 a month", 13, "Starter\n$9 per month"),
        ("Team: $25 a month", 20, "Team\n$25 per month"),
        ("Team: $20 a month", 13, "Team\n$20 per month"),
    ]
    assert values(store, "limit") == ["Starter: 3 projects", "Team: 1,000 projects"]
