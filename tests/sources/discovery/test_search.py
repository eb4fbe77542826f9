import datetime as dt
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from werkzeug import Response

from rivalog.domain.errors import InputError, SourceError
from rivalog.domain.watchlist import Competitor, Source
from rivalog.sources.kind import Visit
from rivalog.sources.kinds.search import SEARCH
from rivalog.sources.search import services
from rivalog.sources.search.services import search_web
from tests.sources.discovery.pages import after, article, rss

DAY = dt.date(2026, 3, 2)
GDELT = "/_gdelt/api/v2/doc/doc"
KEY = "s3cret-key"
LONG = " It went on at some length about the weather, the food and the roads of the region." * 5


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(services, "_GDELT_WAITS", (0, 0))


def visit_for(target='"Acme"', **fields):
    return Visit(Source(kind="search", target=target), Competitor(name="Acme"), DAY, "gears", **fields)


def gdelt_finds(web, *paths, seen="20260301T101500Z"):
    web[GDELT] = {
        "articles": [{"url": web.url + path, "title": "A title", "seendate": seen} for path in paths]
    }


def read(web, visit=None, **settings):
    return SEARCH.read(visit or visit_for(), web.fetcher(**settings))


@pytest.mark.parametrize(
    ("setting", "path", "part", "field", "header"),
    [
        ("tavily_key", "/_tavily/search", "results", "url", "Authorization"),
        ("brave_key", "/_brave/res/v1/news/search", "results", "url", "X-Subscription-Token"),
        ("serper_key", "/_serper/news", "news", "link", "X-API-KEY"),
    ],
)
def test_evidence_is_the_page_and_never_the_snippet(web, setting, path, part, field, header):
    snippets = dict.fromkeys(("title", "content", "description", "snippet"), "Acme stitched snippet")
    web[path] = {part: [{field: f"{web.url}/daily/a?utm_source=x", **snippets}]}
    web["/daily/a"] = article("Acme raises $5M", "2026-02-27")
    reading = read(web, **{setting: KEY})
    (document,) = reading.documents
    assert (document.title, document.url) == ("Acme raises $5M", f"{web.url}/daily/a")
    assert (document.published, document.publisher) == (dt.date(2026, 2, 27), None)
    assert "stitched" not in repr(reading)
    assert KEY in web.asked(path)[0].headers[header]
    assert not web.asked(GDELT)


def test_rankings_are_interleaved_and_one_failure_is_named(web):
    web["/_searx/search"] = {"results": [{"url": f"https://{name}.example/"} for name in "abc"]}
    web["/_brave/res/v1/web/search"] = {
        "web": {"results": [{"url": f"https://www.{n}.example"} for n in "da"]}
    }
    web["/_serper/search"], web["/_tavily/search"] = {"organic": []}, 401
    keys = dict.fromkeys(("brave_key", "serper_key", "tavily_key"), KEY)
    results = search_web("gears", web.fetcher(searxng_url=f"{web.url}/_searx/", **keys))
    assert [hit.url.removesuffix(".example/")[-1] for hit in results.hits] == list("adbc")
    assert results.failures == ["Tavily answered 401 (check RIVALOG_TAVILY_KEY and its credit)"]


def test_a_failed_service_is_a_gap_and_its_days_are_searched_again(web):
    web["/_tavily/search"], web[GDELT] = {"detail": {"error": f"Key {KEY} is spent"}}, {}
    reading = read(web, tavily_key=KEY)
    assert reading.gaps == ["Tavily reported an error: Key [key] is spent"]
    assert "searched" not in reading.state


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        (403, "search.formats"),
        ({"results": [], "unresponsive_engines": [["one", "CAPTCHA"]]}, "blocked"),
        ("<html>Checking your browser</html>", "not JSON"),
        ({"results": "none"}, "unknown shape"),
        ({"results": [{"url": "javascript:void(0)"}]}, "without addresses"),
        ([], "unknown shape"),
    ],
)
def test_a_bad_reply_is_never_no_news(web, reply, why):
    web["/_searx/search"] = reply
    with pytest.raises(SourceError, match=f"SearXNG .*{why}"):
        read(web, searxng_url=f"{web.url}/_searx", gdelt_url="")


def test_nothing_found_is_unchanged(web):
    web[GDELT] = {}
    assert read(web).unchanged


@pytest.mark.parametrize("refusal", [429, "Please limit requests to one every 5 seconds."])
def test_gdelt_is_asked_again_after_a_refusal(web, refusal):
    replies = [refusal, {}]
    web[GDELT] = lambda _: replies.pop(0)
    assert read(web).unchanged and not replies


@pytest.mark.parametrize("refusal", [429, "Please limit requests to one every 5 seconds."])
def test_gdelt_is_left_alone_for_the_run_once_it_keeps_refusing(web, refusal):
    web[GDELT], fetcher = refusal, web.fetcher()

    def failure(number):
        with pytest.raises(SourceError, match=r"GDELT .*too many requests.*RIVALOG_SEARXNG_URL"):
            SEARCH.read(visit_for(f"Acme {number}"), fetcher)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(failure, range(12)))
    assert len(web.asked(GDELT)) == 3
    web[GDELT] = {}
    assert read(web).unchanged


def test_gdelt_refusing_one_query_does_not_stop_the_next(web):
    web[GDELT], fetcher = "The specified phrase is too short.", web.fetcher()
    with pytest.raises(SourceError, match="phrase is too short"):
        SEARCH.read(visit_for(), fetcher)
    web[GDELT] = Response(rb'{"articles": [{"url": "https://a.example/", "title": "It\'s \\ odd"}]}')
    assert search_web("Acme", fetcher).hits[0].title == "It's \\ odd"


def test_windows_follow_the_last_visit_and_the_backfill(web):
    web[GDELT], visit = {}, visit_for('"Acme" ai gear design')
    first = read(web, visit)
    second = read(web, after(visit, first, as_of=DAY + dt.timedelta(14)))
    third = read(web, after(visit, second, as_of=DAY + dt.timedelta(14), since=dt.date(2025, 3, 1)))
    asked = [(r.args["startdatetime"][:8], r.args["enddatetime"][:8]) for r in web.asked(GDELT)]
    assert asked == [("20260131", "20260302"), ("20260223", "20260316"), ("20251216", "20260316")]
    assert "three months" in third.gaps[0]
    assert web.asked(GDELT)[0].args["query"] == "Acme (gear OR design) sourcelang:english"


def test_a_run_for_a_day_long_past_does_not_count_as_a_backfill(web):
    web[GDELT], visit = {}, visit_for()
    first = read(web, visit)
    assert (
        read(web, after(visit, first, as_of=dt.date(2024, 1, 5))).state["searched"] == first.state["searched"]
    )


def test_only_a_page_with_a_true_date_is_kept(web):
    gdelt_finds(web, "/old", "/undated", "/restamped")
    web["/old"] = article("Acme buys Bolt", "2021-05-04")
    web["/undated"] = article("Acme launches Widgets")
    web["/restamped"] = article("Acme cuts prices", "2026-06-01")
    reading = read(web)
    assert [document.published for document in reading.documents] == [
        dt.date(2021, 5, 4),
        dt.date(2026, 3, 1),
    ]
    assert "1 undated" in reading.detail


def test_look_alikes_and_namesakes_are_left_out(web):
    gdelt_finds(web, "/a", "/b", "/c")
    web["/a"] = article("Acmeism returns to poetry", "2026-02-27")
    web["/b"] = article("Acme opens a restaurant", "2026-02-27", LONG)
    web["/c"] = article("Acme launches a gear", "2026-02-27", LONG)
    assert [document.title for document in read(web).documents] == ["Acme launches a gear"]


def test_a_topic_that_no_article_uses_rules_nothing_out(web):
    gdelt_finds(web, "/a")
    web["/a"] = article("Acme raises $5M", "2026-02-27", LONG)
    assert len(read(web).documents) == 1


def test_reads_ten_a_day_with_the_named_ones_first(web):
    rows = [{"url": f"{web.url}/n/{n}", "title": "Acme news" if n > 4 else "News"} for n in range(15)]
    web[GDELT], visit = {"articles": rows}, visit_for()
    web.otherwise = lambda request: article(f"Acme ships part {request.path}", "2026-02-27")
    first = read(web, visit)
    assert [document.url for document in first.documents] == [row["url"] for row in rows[5:]]
    assert read(web, after(visit, first)).unchanged
    assert len(read(web, after(visit, first, as_of=DAY + dt.timedelta(1))).documents) == 5


def test_unreadable_articles_make_one_line_and_are_given_up(web):
    gdelt_finds(web, *(f"/wall/{n}" for n in range(4)), "/busy")
    web.otherwise, web["/busy"], visit = 403, 429, visit_for()
    gaps = []
    for _ in range(3):
        reading = read(web, visit)
        visit = after(visit, reading)
        gaps.append([gap.partition(" could")[0] for gap in reading.gaps])
    assert gaps == [["5 of 5 articles"], ["1 of 1 articles"], []]
    json.dumps(reading.state)


@pytest.mark.parametrize("shape", ["results", "articles", "feed"])
def test_a_full_address_serves_as_target(web, shape):
    web["/q"] = rss(web.url, ["Story"]) if shape == "feed" else {shape: [{"url": f"{web.url}/story"}]}
    web["/story"] = article("Acme raises $5M", "2026-02-27")
    reading = read(web, visit_for(f"{web.url}/q?q=acme&api_key={KEY}"))
    assert (len(reading.documents), reading.url) == (1, f"{web.url}/q?q=acme")


@pytest.mark.parametrize("target", [" ", "x" * 401, "ftp://a.example/x"])
def test_bad_targets(target):
    with pytest.raises(InputError):
        SEARCH.check_target(target)


def test_a_query_that_serper_refuses_is_asked_again_in_plain_words(web):
    def free_account(request):
        is_plain = '"' not in request.json["q"] and request.json["num"] <= 10
        return {"news": [{"link": "https://daily.example/a", "title": "Acme"}]} if is_plain else 400

    web["/_serper/news"] = free_account
    results = search_web('"Acme" gears -anvils', web.fetcher(serper_key=KEY), news=True)
    assert (results.answered, web.asked("/_serper")[-1].json["q"]) == (["Serper"], "Acme gears")


def test_searxng_is_given_no_time_range_and_its_old_results_are_dropped(web):
    days = {"old": "2024-01-05T00:00:00", "new": "2026-03-01T08:00:00", "undated": None}
    web["/_searx/search"] = {
        "results": [{"url": f"https://{name}.example/", "publishedDate": day} for name, day in days.items()]
    }
    fetcher = web.fetcher(searxng_url=f"{web.url}/_searx")
    hits = search_web("Acme", fetcher, news=True, since=dt.date(2026, 2, 1)).hits
    assert [hit.url for hit in hits] == ["https://new.example/", "https://undated.example/"]
    assert "time_range" not in web.asked("/_searx")[0].args


def test_tavily_is_asked_for_both_ends_of_the_window(web):
    web["/_tavily/search"] = {"results": []}
    search_web("Acme", web.fetcher(tavily_key=KEY), since=dt.date(2024, 3, 2), until=dt.date(2024, 3, 2))
    asked = web.asked("/_tavily")[0].json
    assert (asked["start_date"], asked["end_date"]) == ("2024-03-01", "2024-03-03")


@pytest.mark.parametrize(
    ("left", "limit", "answers"),
    [("0, 900", "1, 2000", True), ("0, 0", "1, 0", True), ("0, 0", "1, 2000", False)],
)
def test_brave_is_asked_again_after_a_second_but_not_after_its_month_is_spent(web, left, limit, answers):
    quota = {"X-RateLimit-Remaining": left, "X-RateLimit-Reset": "0, 1400000", "X-RateLimit-Limit": limit}
    replies = [Response("", 429, quota), {"type": "news"}]
    web["/_brave/res/v1/news/search"], web[GDELT] = lambda _: replies.pop(0), {}
    results = search_web("a " * 80, web.fetcher(brave_key=KEY), news=True)
    assert results.answered == (["Brave"] if answers else ["GDELT"])
    assert len(web.asked("/_brave")[0].args["q"].split()) == 50


def test_serper_with_no_results_is_empty_and_with_no_credit_says_so(web):
    web["/_serper/news"] = {"searchParameters": {"q": "Acme"}, "credits": 1}
    assert read(web, serper_key=KEY).unchanged
    web["/_serper/news"] = 400
    with pytest.raises(SourceError, match="RIVALOG_SERPER_KEY and its credit"):
        read(web, serper_key=KEY, gdelt_url="")
