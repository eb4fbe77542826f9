import datetime as dt

import pytest

from rivalog.domain.watchlist import Competitor
from rivalog.sources.feeds import reader
from rivalog.sources.kinds.feed import FEED
from rivalog.sources.kinds.news import NEWS
from tests.sources.fetching.web import Watcher, article, item, reply, rss

OLD = item("Our first post", day="2024-01-01")


@pytest.fixture
def feed(site):
    return Watcher(FEED, site)


def march(day):
    return dt.date(2024, 3, day)


def posts(site, *days):
    for day in days:
        site[f"/p{day}"] = article(f"Post {day}", f"Text {day}.")
    return [item(f"Post {day}", f"/p{day}", str(march(day))) for day in days]


def test_a_new_entry_becomes_a_document_once(site, feed):
    site["/feed"] = rss(item("Widgets 2", "/w?utm_source=rss", "2024-03-05", "Twice as fast."))
    site["/w"] = article("Widgets 2", "It ships today.")
    (document,) = feed.read().documents
    assert document.snapshot == "Widgets 2\n\nTwice as fast.\nIt ships today."
    assert (document.url, document.published, document.publisher) == (f"{site.url}/w", march(5), "Acme")
    again = feed.read()
    assert again.unchanged and not again.documents
    assert site.requests[-1].headers["If-None-Match"] and len(site.asked("/w")) == 1


@pytest.mark.parametrize(
    "summary", ["It ships today.", "It ships today. It cos…", "It ships today. It costs $5."]
)
def test_a_summary_that_the_body_repeats_is_left_out(site, feed, summary):
    site["/feed"] = rss(item("Widgets 2", "/w", "2024-03-05", summary))
    site["/w"] = article("Widgets 2", "It ships today.", "It costs $5.")
    assert feed.read().documents[0].text == "It ships today.\nIt costs $5."


@pytest.mark.parametrize(
    "changes",
    [
        {"guid": "new"},
        {"guid": "new", "link": "/w/?utm_campaign=x", "day": "2024-03-20"},
        {"guid": "new", "title": "Widgets 2 is here"},
        {"guid": "new", "link": "/moved"},
        {"guid": "new", "summary": "Reworded.", "day": "2024-03-20"},
        {"link": "/moved", "day": "2024-03-20"},
    ],
    ids=lambda changes: "+".join(changes),
)
def test_an_edited_entry_is_not_repeated(site, feed, changes):
    entry = {"title": "Widgets 2", "link": "/w", "day": "2024-03-05", "summary": "Fast.", "guid": "1"}
    site["/feed"], site["/w"] = rss(item(**entry)), article("Widgets 2")
    assert feed.titles() == ["Widgets 2"]
    site["/feed"] = rss(item(**entry | changes))
    assert not feed.read("2024-03-22").documents


@pytest.mark.parametrize("first_stays", [True, False])
@pytest.mark.parametrize("links", [("/a", "/b"), ("/log#a", "/log#b"), ("/log", "/log"), (None, None)])
def test_a_shared_guid_or_link_loses_nothing(site, feed, links, first_stays):
    site["/a"] = site["/b"] = site["/log"] = article("Changelog", "All our changes.")
    first = item("Exports", links[0], "2024-03-15", "To CSV.", guid="same")
    site["/feed"] = rss(first, OLD)
    feed.read()
    site["/feed"] = rss(
        item("Alerts", links[1], "2024-03-15", "By e-mail.", "same"), first * first_stays, OLD
    )
    assert [document.snapshot for document in feed.read().documents] == ["Alerts\n\nBy e-mail."]


def test_a_recurring_title_is_a_new_entry(site, feed):
    site["/feed"] = rss(item("Weekly update", None, "2024-03-08", "Exports."), OLD)
    feed.read()
    site["/feed"] = rss(item("Weekly update", None, "2024-03-22", "Alerts."), OLD)
    assert feed.titles("2024-03-22") == ["Weekly update"]


def test_anchors_get_their_own_section_from_one_request(site, feed):
    site["/log"] = "<h1>Log</h1><h2 id='b'>Alerts</h2><p>By e-mail.</p><h2 id='a'>Exports</h2><p>To CSV.</p>"
    site["/feed"] = rss(item("Alerts", "/log#b", "2024-03-02"), item("Exports", "/log#a", "2024-03-01"))
    found = [(document.url, document.text) for document in feed.read().documents]
    assert found == [(f"{site.url}/log#a", "To CSV."), (f"{site.url}/log#b", "By e-mail.")]
    assert len(site.asked("/log")) == 1


@pytest.mark.parametrize(
    ("listed", "stated", "day"),
    [
        ("2024-03-14", "2021-06-01", dt.date(2021, 6, 1)),
        ("2024-03-01", "2024-03-14", march(1)),
        ("2031-01-01", "2024-03-02", march(2)),
        ("2024-03-16", None, march(15)),
        (None, "2024-03-02", march(2)),
        ("2031-01-01", None, None),
        ("1970-01-01", None, None),
    ],
)
def test_the_earlier_credible_day_wins(site, feed, listed, stated, day):
    site["/feed"], site["/w"] = rss(item("Widgets", "/w", listed)), article("Widgets", day=stated)
    assert [document.published for document in feed.read().documents] == ([day] if day else [])


def test_a_link_to_another_page_lends_neither_its_text_nor_its_day(site, feed):
    site["/feed"] = rss(item("Cheaper storage plans", "/docs", "2024-03-14", "Now $5."))
    site["/docs"] = article("Manual", "Acme raised $9M.", day="2019-01-01")
    (document,) = feed.read().documents
    assert (document.text, document.published) == ("Now $5.", march(14))


def test_an_entry_with_no_title_or_link_and_one_after_the_run_s_day_are_kept(site, feed):
    site["/feed"] = reply(rss(item(summary="We ship. Try it.", day="2024-06-01")), date=None)
    (document,) = feed.read().documents
    assert (document.title, document.url) == ("We ship.", f"{site.url}/feed")
    assert document.published == dt.date(2024, 6, 1)


def test_a_missing_article_is_a_gap_and_is_retried_despite_not_modified(site, feed):
    site["/feed"] = rss(item("Widgets", "/w", "2024-03-05", "Fast."))
    first = feed.read()
    assert first.documents[0].text == "Fast."
    assert first.gaps == ["only the title and summary of one post could be read (answered 404)"]
    second = feed.read()
    assert second.gaps and not second.documents
    site["/w"] = article("Widgets", "It costs $5.")
    third = feed.read()
    assert (third.documents[0].text, third.gaps, third.unchanged) == ("Fast.\nIt costs $5.", [], False)
    assert feed.read().unchanged


def test_retrying_an_article_ends(site, feed):
    site["/feed"] = rss(item("Widgets", "/w"))
    assert [bool(feed.read().gaps) for _ in range(5)] == [True, True, True, True, False]


def test_a_link_to_a_private_host_is_not_followed(site, other, feed):
    site["/feed"] = rss(item("Widgets", f"{other.url}/w"))
    assert "private address" in feed.read().gaps[0]
    assert not other.requests


def test_the_cap_on_articles_is_reported_and_the_rest_follow(site, feed, monkeypatch):
    monkeypatch.setattr(reader, "MAX_ARTICLES", 2)
    site["/feed"] = rss(*posts(site, 9, 7, 5, 3))
    first = feed.read()
    assert [document.title for document in first.documents] == ["Post 7", "Post 9"]
    assert first.gaps == ["two older posts left for the next run, as one run reads at most 2"]
    second = feed.read()
    assert [document.title for document in second.documents] == ["Post 3", "Post 5"]
    assert (first.covers_from, second.covers_from, second.gaps) == (march(6), march(4), [])


@pytest.mark.parametrize("older", ["/feed?paged=2", None], ids=["linked", "by number"])
def test_a_gap_since_the_last_reading_is_closed_by_paging(site, feed, older):
    site["/feed"] = rss(*posts(site, 2, 1))
    feed.read("2024-03-02")
    site["/feed"], site["/feed?paged=2"] = rss(*posts(site, 9, 8), older=older), rss(*posts(site, 7, 2))
    reading = feed.read()
    assert [document.title for document in reading.documents] == ["Post 7", "Post 8", "Post 9"]
    assert (reading.gaps, reading.covers_from) == ([], None)


def test_a_gap_that_cannot_be_closed_is_reported_even_under_a_pinned_post(site, feed):
    site["/feed"] = rss(OLD, *posts(site, 2, 1))
    feed.read("2024-03-02")
    site["/feed"] = rss(OLD, *posts(site, 9, 8))
    reading = feed.read()
    assert reading.gaps == [
        "posts since 2 March 2024 may have been missed: it lists nothing before 8 March 2024"
    ]
    assert reading.covers_from == march(9)


@pytest.fixture
def archive(site):
    site["/feed"] = rss(*posts(site, 12, 11), older="/2")
    site["/2"], site["/3"] = rss(*posts(site, 8, 4), older="/3"), rss(*posts(site, 3, 2))


@pytest.mark.usefixtures("archive")
def test_a_backfill_goes_back_to_its_day_once_and_later_further(site, feed):
    assert feed.read().covers_from == march(12)
    reading = feed.read(since=march(5))
    assert ([document.title for document in reading.documents], reading.covers_from) == (["Post 8"], march(5))
    assert feed.read(since=march(5)).unchanged
    assert len(site.asked("/2")) == 1 and not site.asked("/3")
    deeper = feed.read(since=dt.date(2023, 1, 1))
    assert (len(deeper.documents), deeper.covers_from, deeper.gaps) == (3, march(2), [])


@pytest.mark.usefixtures("archive")
def test_an_archive_page_that_fails_is_reported_and_owed(site, feed):
    sound, site["/2"] = site.pages["/2"], reply(status=503)
    reading = feed.read(since=march(3))
    assert reading.gaps == ["could not be read back to 3 March 2024: page 2 answered 503"]
    assert reading.covers_from == march(12)
    site["/2"] = sound
    assert feed.titles() == ["Post 3", "Post 4", "Post 8"]


@pytest.mark.usefixtures("archive")
def test_an_archive_page_is_not_owed_for_ever(site, feed):
    site["/2"] = reply(status=503, retry_after=3600)
    assert [bool(feed.read(since=march(3)).gaps) for _ in range(5)] == [True, True, True, True, False]


def test_pages_that_loop_end(site, feed):
    site["/feed"] = rss(*posts(site, 9), older="/feed")
    assert feed.titles(since=march(1)) == ["Post 9"]
    assert len(site.asked("/feed")) == 2


def test_news_keeps_what_names_a_watched_company_and_looks_again_when_they_change(site):
    site["/feed"] = rss(
        item("Acme buys a shipyard", "/a", "2024-03-05"),
        item("A new round", "/b", "2024-03-04", "Globex raised $9M."),
    )
    site["/a"], site["/b"] = article("Acme buys a shipyard"), article("A new round")
    news, acme = Watcher(NEWS, site), Competitor(name="Acme")
    (document,) = news.read(watched=[acme]).documents
    assert (document.title, document.publisher) == ("Acme buys a shipyard", None)
    assert news.read(watched=[acme]).unchanged and not site.asked("/b")
    assert news.titles(watched=[acme, Competitor(name="Globex")]) == ["A new round"]
