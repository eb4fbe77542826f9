"""What holds across sources, topics and runs, and so shows only in a briefing."""

import datetime as dt
import json
import subprocess
import sys

import pytest

from rivalog import Settings, run_briefing, watch
from rivalog.sources.settings import SourceSettings
from tests.market import TOPIC, new_titles
from tests.sources.fetching.web import Site, article, item, rss

LAUNCH = "Introducing Threads", "Today we are launching Threads for every team."


@pytest.fixture
def site():
    with Site() as server:
        yield server


@pytest.fixture
def brief(site, store):
    services = {name: site.url for name in SourceSettings.model_fields if name.endswith("_url")}

    def run(day, *sources, topic=TOPIC, **options):
        site.date = f"{dt.date.fromisoformat(day):%a, %d %b %Y} 12:00:00 GMT"
        watch(topic, "Acme", store=store, sources=[each.replace(":/", f":{site.url}/") for each in sources])
        options = {"discover": False, "settings": Settings(**services)} | options
        return run_briefing(topic, store=store, as_of=day, **options)

    return run


def jobs(count, *titles):
    titles = [*titles, *["Engineer"] * count]
    return json.dumps({"jobs": [{"id": number, "title": title} for number, title in enumerate(titles)]})


def prices(amount):
    return f"<div><h3>Solo</h3><p>${amount}/mo</p></div><div><h3>Crew</h3><p>$90/mo</p></div>"


def test_two_boards_of_one_company_take_turns(site, brief):
    site["/us"], site["/eu"] = jobs(20), jobs(5)
    brief("2026-03-06", "greenhouse:/us", "greenhouse:/eu")
    site["/us"], site["/eu"] = jobs(40), jobs(5, "VP of Sales")

    assert new_titles(brief("2026-03-13")) == [
        "Open roles rose from 20 to 40 since 6 March, mostly in Engineering"
    ]
    site["/eu"] = jobs(5)
    assert new_titles(brief("2026-03-19")) == []
    assert new_titles(brief("2026-03-20")) == ["Acme advertised for “VP of Sales”"]


def test_a_board_in_two_topics_gives_each_shift_once(site, brief, store):
    site["/jobs"] = jobs(20)
    brief("2026-03-06", "greenhouse:/jobs")
    brief("2026-03-06", "greenhouse:/jobs", topic="other")
    site["/jobs"] = jobs(40)
    first = brief("2026-03-13")
    site["/jobs"] = jobs(42)

    assert brief("2026-03-23", topic="other").new_event_ids == first.new_event_ids
    assert len(store.get_history("Acme")) == 1


def test_an_undated_post_is_one_move_however_late_another_topic_reads_it(site, brief, store):
    site["/feed"] = rss()
    for topic in ({}, {"topic": "other"}):
        brief("2026-03-01", "feed:/feed", **topic)
    site["/feed"] = rss(item(LAUNCH[0], summary=LAUNCH[1]))
    brief("2026-03-06", "feed:/feed")

    brief("2026-11-06", "feed:/feed", topic="other")
    assert [str(event.date) for event in store.get_history("Acme")] == ["2026-03-06"]


def test_a_feed_that_fell_silent_is_noted_monthly_until_it_speaks(site, brief):
    old = item("Hello", day="2023-01-05", summary="Our first post.")
    site["/feed"] = rss(old)
    # Read whole the first time, and "not modified" after that.
    for day, is_noted in (("2026-02-06", True), ("2026-02-13", False), ("2026-03-06", True)):
        briefing = brief(day, "feed:/feed")
        assert briefing.status == "complete"
        assert ("looks stale: its newest post is of 5 January 2023" in briefing.notices[-1]) == is_noted

    site["/feed"] = rss(item(LAUNCH[0], summary=LAUNCH[1]), old)
    assert "stale" not in str(brief("2026-04-10").notices)


def test_a_first_look_is_not_passed_off_as_no_change(site, brief):
    site["/pricing"], site["/jobs"] = prices(10), jobs(5)

    first = brief("2026-03-06", "pricing:/pricing", "greenhouse:/jobs")
    assert "first look at Acme's pricing page and Acme's job board" in first.notices[-1]
    assert "first look" not in str(brief("2026-03-13").notices)


def test_searches_come_last_and_know_the_companys_site(site, brief):
    site["/acme/"] = "<title>Acme</title><h1>Acme</h1>"
    site["/acme/blog/threads"] = article(*LAUNCH, day="2026-03-03")  # it never names the company
    site["/find"] = json.dumps({"results": [{"url": f"{site.url}/acme/blog/threads", "title": "Threads"}]})

    briefing = brief("2026-03-06", "search:/find", "site:/acme/")
    assert [source.kind for source in briefing.sources] == ["site", "search"]
    assert new_titles(briefing) == [LAUNCH[0]]


def test_a_backfill_gives_the_first_briefing_a_past(site, brief, store):
    funding = item("Acme raises $9M Series A", day="2025-08-01", summary="Acme has raised a $9M Series A.")
    site["/feed"] = rss(item(LAUNCH[0], day="2026-03-03", summary=LAUNCH[1]), older="/older")
    site["/older"], site["/pricing"] = rss(funding), prices(15)
    captures = {"20250601120000": 10, "20251001120000": 15}
    site["/cdx/search/cdx"] = json.dumps([["timestamp", "original"], *([at, "page"] for at in captures)])
    for stamp, amount in captures.items():
        site[f"/web/{stamp}id_/page"] = prices(amount)
    site["/api/v1/search"], site["/search"] = '{"hits": []}', '{"results": []}'

    briefing = brief("2026-03-06", "feed:/feed", "pricing:/pricing", since="2025-06-01", discover=True)
    assert new_titles(briefing) == [LAUNCH[0]]
    assert [(str(event.date), event.amount) for event in store.get_history("Acme")[1:]] == [
        ("2025-10-01", 15),
        ("2025-08-01", 9e6),
    ]


def test_a_keyless_service_can_be_switched_off_from_the_environment(monkeypatch):
    monkeypatch.setenv("RIVALOG_GDELT_URL", "off")
    assert Settings().gdelt_url == ""


def test_editing_a_watchlist_loads_neither_the_fetcher_nor_numpy():
    code = "import sys, rivalog.app.watchlists; print(sorted({'httpx', 'numpy'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"


def test_a_site_that_yields_nothing_is_a_warning_and_services_that_are_off_have_not_failed(
    site, brief, store
):
    site["/"] = "<title>Acme</title><h1>Acme</h1>"
    briefing = brief(
        "2026-03-06", "site:/", discover=True, settings=Settings(gdelt_url="off", hackernews_url="off")
    )

    assert [source.kind for source in briefing.sources] == ["site"]
    health = store.readings.health(briefing.as_of)
    assert [each.kind for each in health if each.has_warning] == ["site"]
    assert not any(each.failures for each in health)
