import datetime as dt
import json

import pytest

from rivalog.domain.errors import SourceError
from rivalog.sources.feeds.entries import FeedEntry
from rivalog.sources.feeds.syndication import is_feed, parse_feed
from rivalog.sources.fetch import Page
from tests.sources.fetching.web import item, rss

DAY = dt.date(2024, 3, 5)


def page(text, encoding="utf-8"):
    return Page("https://acme.example/blog/feed", body=text.encode(encoding))


def test_atom():
    listing = parse_feed(
        page(
            '<feed xmlns="http://www.w3.org/2005/Atom"><title>Acme</title><link rel="next" href="?page=2"/>'
            '<entry><id>tag:1</id><title>Vec&lt;T&gt; &amp; more</title><link href="one?utm_source=feed"/>'
            "<published>2024-03-05T22:00:00-08:00</published><updated>2024-04-01T00:00:00Z</updated>"
            '<summary>Short.</summary><content type="html">&lt;p>One.&lt;/p>&lt;script>x()&lt;/script>Two.'
            "</content></entry></feed>"
        )
    )
    assert listing.entries == [
        FeedEntry("Vec<T> & more", "https://acme.example/blog/one", DAY, "Short.", "One.\nTwo.", "tag:1")
    ]
    assert listing.older == "https://acme.example/blog/feed?page=2"


def test_json_feed_with_odd_fields():
    items = [
        {"id": 1, "url": "/one", "content_html": "<p>Hi", "date_published": "2024-03-05T01:00:00Z"},
        7,
        {},
    ]
    feed = {"version": "https://jsonfeed.org/version/1.1", "items": items, "next_url": "/2", "title": None}
    listing = parse_feed(page(json.dumps(feed)))
    assert listing.entries == [FeedEntry("", "https://acme.example/one", DAY, content="Hi", guid="1")]
    assert listing.older == "https://acme.example/2"


@pytest.mark.parametrize("encoding", ["utf-16", "iso-8859-2", "utf-8"])
def test_any_encoding(encoding):
    text = f'<?xml version="1.0" encoding="{encoding}"?>' + rss(item("Nové ceny služeb"))
    assert parse_feed(page(text, encoding)).entries[0].title == "Nové ceny služeb"


def test_a_malformed_feed_is_read_as_far_as_it_can_be():
    text = "Warning: x\n" + rss("<item><title>R&D&nbsp;lab</title><pubDate>soon</pubDate></item>")[:-9]
    assert parse_feed(page(text)).entries == [FeedEntry("R&D lab")]


def test_a_guid_is_a_link_only_when_it_is_an_address():
    text = rss(item("A", guid="123"), item("B", guid="https://acme.example/b"), item("C", "javascript:x()"))
    assert [entry.url for entry in parse_feed(page(text)).entries] == [None, "https://acme.example/b", None]


def test_a_feed_s_own_adverts_are_dropped():
    summary = "<p>We ship. Read more »</p><p>The post Widgets appeared first on Acme.</p>"
    assert parse_feed(page(rss(item("Widgets", summary=summary)))).entries[0].summary == "We ship."


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (" ", "empty reply"),
        ("<html><body>Our new site has an <rss> feed</body>", "a web page, not a feed"),
        ("<html><title>Just a moment...</title>", "bot check"),
        ("<opml version='1.0'></opml>", "OPML"),
        ('{"error": "busy"}', "JSON that is not a feed"),
        ("https://acme.example/feed", "not a feed"),
        ("<rss version='2.0'><channel><ti", "too damaged"),
        (f'<!DOCTYPE rss [<!ENTITY a "{"a" * 10_000}">]>' + rss(f"<item><title>{'&a;' * 10_000}"), "expand"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_feed_is_named(text, problem):
    assert not is_feed(page(text))
    with pytest.raises(SourceError, match=problem):
        parse_feed(page(text))


def test_entities_neither_multiply_nor_read_files(tmp_path):
    (tmp_path / "note").write_text("private")
    nested = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    head = f'<!DOCTYPE rss [<!ENTITY e0 "ha">{nested}<!ENTITY f SYSTEM "{(tmp_path / "note").as_uri()}">]>'
    (entry,) = parse_feed(page(head + rss("<item><title>x &e9; &f;</title></item>"))).entries
    assert len(entry.title) < 100 and "private" not in entry.title


def test_a_feed_with_no_entries_is_still_a_feed():
    assert is_feed(page(rss()))


def test_a_time_beyond_the_last_year_is_no_day():
    feed = rss("<item><title>Far off</title><pubDate>9999-12-31T23:59:59-12:00</pubDate></item>")
    assert [entry.title for entry in parse_feed(page(feed)).entries] == ["Far off"]
