import datetime as dt
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rivalog.domain.errors import SourceError
from rivalog.sources.feeds.blogs import is_listing
from rivalog.sources.feeds.syndication import parse_feed
from rivalog.sources.fetch import Fetcher, Page
from rivalog.sources.html.articles import fetch_articles, read_article
from rivalog.sources.html.dates import partial_day, written_day
from rivalog.sources.settings import SourceSettings
from tests.sources.fetching.web import article, hang

STORY = "Acme has raised $12 million to build widgets for harbours, and will double its team in the spring."
DAY = dt.date(2024, 3, 5)


def read(markup, url="https://acme.example/post", kind="text/html"):
    body = markup.encode() if isinstance(markup, str) else markup
    return read_article(Page(url, headers={"content-type": kind}, body=body))


@pytest.mark.parametrize("wrap", ["{}", "<div><div><div>{}</div></div></div>"], ids=["plain", "nested"])
def test_only_the_article_is_text(wrap):
    story = f"<h1>Acme raises $12M</h1><p>{STORY}</p><p>It is <b>led</b> by\nPier Capital &amp; Co_1.</p>"
    document = read(
        "<title>Acme raises $12M | Acme Blog</title><header><a href='/'>Acme</a></header><nav>Pricing</nav>"
        "<div class='cookie-bar'><p>Some files help us count visits.</p><button>Accept</button></div>"
        f"{wrap.format(story)}<p>We use cookies to improve this site.</p><footer>© Acme</footer>",
        url="https://acme.example/post?utm_source=x",
    )
    assert document.title == "Acme raises $12M"
    assert document.text == f"{STORY}\nIt is led by Pier Capital & Co_1."
    assert document.url == "https://acme.example/post"


def test_a_post_about_cookies_keeps_its_text():
    said = ["We use no cookies at all.", "By using fewer cookies a site loses its banner."]
    section = f"<section id='cookie-banners'><p>{said[0]}</p><p>{said[1]}</p></section>"
    assert read(f"<article class='tag-cookies'><h1>Cookie consent is over</h1>{section}").text == "\n".join(
        said
    )


@pytest.mark.parametrize(
    ("head", "title"),
    [
        ("<title>Widgets 2 is out - Acme</title>", "Widgets 2 is out"),
        ("<title>Widgets 2 is out | News | Acme</title>", "Widgets 2 is out"),
        ("<title>Widgets 2 - faster and half the price</title>", "Widgets 2 - faster and half the price"),
        ("<meta property='og:site_name' content='Acme'><title>Acme: Widgets 2</title>", "Acme: Widgets 2"),
        ("<title>Widgets 2 is out | Acme</title><h1>Acme</h1>", "Widgets 2 is out"),
        ("<title>Acme | Widgets 2 is out</title><h1>Acme</h1><h2>Widgets 2 is out</h2>", "Widgets 2 is out"),
    ],
)
def test_the_title_has_no_site_name(head, title):
    assert read(f"{head}<p>{STORY}</p>").title == title


@pytest.mark.parametrize(
    ("head", "byline"),
    [
        ('<meta property="article:published_time" content="2024-03-05T23:30:00-08:00">', ""),
        ('<script type="application/ld+json">{"datePublished": "Tue, Mar 5 2024 10:00 EST"}</script>', ""),
        ('<meta property="article:modified_time" content="2024-06-01">', "<p>By Ann Lee · 5 March 2024</p>"),
        (
            '<meta property="article:published_time" content="2099-01-01">',
            "<time datetime='2024-03-05'>Tue</time>",
        ),
        ("", "<p>Updated on June 1, 2024</p><p>Published March 5th, 2024</p>"),
    ],
)
def test_the_day_is_that_of_first_publication(head, byline):
    assert read(f"<head>{head}</head><h1>Widgets</h1>{byline}<p>{STORY}</p>").published == DAY


@pytest.mark.parametrize(
    "rest",
    [
        "<footer>© 2024 Acme</footer>",
        "<p>Prices will change for all our customers on 2024-03-05, as we said.</p>",
        "<p>Effective 5 March 2024</p>",
        "<img src='/uploads/2024/03/05/a.png'>",
        "<div><a href='/other'><h3>Another post</h3><time>5 March 2024</time></a></div>",
    ],
)
def test_a_day_is_never_guessed(rest):
    assert read(f"<h1>Widgets</h1><p>{STORY}</p>{rest}").published is None


@pytest.mark.parametrize(
    "text",
    [
        "5. März 2024",
        "5. Mrz. 2024",
        "5 de marzo de 2024",
        "05.03.2024",
        "2024年3月5日",
        "Tue Mar 05 13:37:49 UTC 2024",
    ],
)
def test_days_as_they_are_written(text):
    assert written_day(text) == DAY


def test_an_unclear_or_impossible_day_is_none():
    assert [written_day(text) for text in ("03/05/2024", "30 February 2024", "March 2024")] == [None] * 3
    assert written_day("3/25/2024") == written_day("25/3/2024") == dt.date(2024, 3, 25)


@pytest.mark.parametrize(
    ("markup", "problem"),
    [
        ("<title>Just a moment...</title><p>Wait.</p>", "bot check"),
        ("<h1>acme.example</h1><p>Verify you are human by completing the action below.</p>", "bot check"),
        ("<h1>Before you continue</h1><p>Choose your settings.</p>", "cookie notice"),
        ("<title>Acme</title><p>We use cookies to give you the best service.</p>", "cookie notice"),
        ("<title>404 - Page not found | Acme</title><p>Sorry.</p>", "error page"),
        ("<title>Acme</title><div id='root'></div><script src='/app.js'></script>", "without JavaScript"),
        (b"%PDF-1.7 and so on", "not a web page"),
        ("", "empty"),
    ],
)
def test_a_wall_is_no_article(markup, problem):
    with pytest.raises(SourceError, match=problem):
        read(markup)


def test_a_title_alone_and_plain_text_are_articles():
    assert (
        read(article("Access denied errors are now clearer")).title == "Access denied errors are now clearer"
    )
    assert read(f"# Widgets\n{STORY}", kind="text/plain").text == STORY


def test_control_characters_written_as_references_do_no_harm():
    assert read("<h1>Widgets</h1><nav>x</nav>&#1;It&#x1B; ships&#33;").text == "It ships!"


def test_articles_come_in_order_with_their_failures(site, fetcher):
    site["/a"], site["/c"] = article("A", STORY), article("C", STORY)
    first, second, third = fetch_articles(fetcher, [f"{site.url}/{name}" for name in "abc"])
    assert (first.title, str(second), third.title) == ("A", "answered 404", "C")


def test_a_host_that_keeps_hanging_is_not_waited_for_again(site):
    site["/slow"] = hang
    with Fetcher(SourceSettings(fetch_seconds=0.3), [site.url]) as fetcher:
        results = fetch_articles(fetcher, [f"{site.url}/slow?{number}" for number in range(30)])
    assert {str(result) for result in results} == {"timed out after 0.3 seconds"}
    assert len(site.requests) < 10


PIECES = (
    '<h1>|</h1>|<h2 id="a b">|</h2>|<div>|</div>|<p>|<li>|<main>|<article>|<time datetime="2024-03-05">'
    '|</time>|<a href="/blog/x">|<a href="http://[">|</a>|<span>|<nav>|<pre>|<html>|<frameset>|5 March 2024'
    "|March 2024|v1.2|&#0;|&#1;|\x0c|Some more words here|<rss>|<channel>|<item>|<title>|</title>|<link>"
    "|<pubDate>|&#xD800;|&#99999999999;|<![CDATA["
)


@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=40).map("".join))
def test_any_markup_is_read_or_refused_by_name(markup):
    page = Page("https://acme.example/blog", body=markup.encode())
    assert is_listing(page) in (True, False)
    with suppress(SourceError):
        assert "\0" not in read_article(page).snapshot
    with suppress(SourceError):
        assert all(entry.key for entry in parse_feed(page).entries)


def test_a_page_without_a_body_tag_is_read():
    markup = b"<!doctype html><title>Polls</title><article><h1>Polls</h1><p>They are here.</p></article>"

    assert read_article(Page("https://a.example/p", body=markup)).text == "They are here."


def test_an_english_word_is_a_foreign_month_only_beside_a_year():
    assert partial_day("3 out", dt.date(2026, 11, 1)) is None
    assert written_day("3 out 2025") == dt.date(2025, 10, 3)
