"""Pages as sites serve them: what is around an article, how days are printed, and walls."""

import datetime as dt
import json
import time

import pytest

from rivalog.domain.errors import SourceError
from rivalog.sources.feeds.blogs import parse_blog
from rivalog.sources.feeds.syndication import parse_feed
from rivalog.sources.fetch import Page
from rivalog.sources.html.articles import read_article
from rivalog.sources.kind import source_kind
from rivalog.sources.kinds.feed import FEED
from tests.sources.fetching.web import Watcher, article, item, rss
from tests.sources.visited import FILLER, VAULT

OLD = "Orvane raises $40M in a Series B"
DAY = "<time datetime='2024-06-11'>June 11, 2024</time>"
LINKS = f"<ul><li><a href='/a'>{OLD}</a></li><li><a href='/b'>Orvane lays off 60 employees</a></li></ul>"
CLAIM = f"<p>I hear that {OLD}, and that it is about to lay off sixty of its people. {FILLER * 4}</p>"


def page(markup, url="https://orvane.example/blog/vault", **headers):
    return Page(url, headers={"date": "Fri, 09 Jan 2026 12:00:00 GMT"} | headers, body=markup.encode())


def post(above="", byline="", middle="", end="", below="", head="", tag="article"):
    text = f"<h1>{VAULT[0]}</h1>{byline}<p>{VAULT[1]}</p>{middle}<p>{FILLER}</p>{end}"
    return page(
        f"<head><title>{VAULT[0]}</title>{head}</head><body><main>{above}<{tag}>{text}</{tag}>{below}</main>"
    )


AROUND = [
    f"<section class='more-on'><h2>Recommended stories</h2>{LINKS}</section>",
    f"<h2>You might also like</h2>{LINKS}",
    f"<div><h3>Elsewhere</h3>{LINKS}</div>",
    f"<p><strong>Read more:</strong> <a href='/a'>{OLD}</a></p>",
    f"<aside><p>{OLD}. <a href='/a'>More</a></p></aside>",
    f"<div><h3><a href='/a'>{OLD}</a></h3>{DAY}<p>{OLD}, led by Pier.</p></div>",
    f"<a href='/a'><h3>{OLD}</h3>{DAY}</a>",
    f"<div class='newsletterSignup'><p>{OLD}. Hear it first.</p></div>",
    f"<figure class='kg-card kg-bookmark-card'><a href='/a'><div>{OLD}</div></a></figure>",
    f"<div id='comments'><ol><li><article>{DAY}{CLAIM}</article></li></ol></div>",
    "<div itemscope itemtype='https://schema.org/Comment'><meta itemprop='datePublished'"
    f" content='2024-06-11'>{CLAIM}</div>",
    f"<section><h2>2 comments</h2><div><b>bob</b> {DAY}{CLAIM}</div></section>",
    f"<section><h2>Comments</h2>{CLAIM}</section>",
    f"<div class='author'><h4>Ann Lee</h4><p>She was there when {OLD}.</p></div>",
    f"<div role='complementary'><p>{OLD}.</p></div>",
    f"<p>Next: <a href='/a'>{OLD}</a></p>",
    f"<article><footer>bob, {DAY}</footer>{CLAIM}</article>",
]


@pytest.mark.parametrize("tag", ["article", "div"])
@pytest.mark.parametrize("place", ["above", "middle", "end", "below"])
def test_only_the_article_gives_text_and_a_day(place, tag):
    for box in AROUND:
        document = read_article(post(**{place: box}, tag=tag))
        text = document.text.replace("### Elsewhere\n", "").removesuffix("\n### Elsewhere")
        assert (text, document.published) == (f"{VAULT[1]}\n{FILLER}", None), box


@pytest.mark.parametrize(
    "part",
    [
        "<h2>Alerts</h2><p>They are new.</p><h2>Comments</h2><p>Boards now have comments.</p>",
        "<section id='comments'><h2>Comments on boards</h2><p>Boards now have comments.</p></section>",
        "<p>This release adds:</p><ul><li><a href='/x'>Boards now have comments.</a></li></ul>",
        "<h2><a href='/blog/x'>Boards</a></h2><p>Boards now have comments.</p>",
        "<p>See <a href='/x'>how Boards now have comments.</a></p>",
    ],
)
def test_the_articles_own_parts_stay(part):
    assert "Boards now have comments." in read_article(post(end=part)).text


def test_comments_under_a_changelog_are_no_entries():
    log = "<section id='comments'><h2>Jan 6, 2026</h2><h3>Comments</h3><p>Boards have them.</p></section>"
    log += "<section id='maps'><h2>Jan 2, 2026</h2><h3>Maps</h3><p>They are new.</p></section>"
    visitors = f"<div class='comments'><div><h2>Jan 7, 2026</h2>{CLAIM}</div></div>"
    entries = parse_blog(page(f"<h1>Changelog</h1>{log}{visitors}")).entries
    assert [entry.title for entry in entries] == ["Comments", "Maps"]


def test_a_page_of_labels_is_read_in_good_time():
    started = time.process_time()
    read_article(post(end="<p>Read more</p>" * 2000))
    assert time.process_time() - started < 5


def test_a_wrapper_named_like_a_box_stays():
    markup = f"<h1>Vault</h1><div class='content has-sidebar'><p>{FILLER}</p></div>"
    assert read_article(page(markup)).text == FILLER


def test_structured_data_of_other_things_lends_no_day():
    other = {"@type": "BlogPosting", "datePublished": "2024-06-11"}
    data = [{"@type": "ItemList", "itemListElement": [other]}, {"@type": "Article", "comment": [other]}]
    head = f"<script type='application/ld+json'>{json.dumps(data)}</script>"
    assert read_article(post(head=head)).published is None


@pytest.mark.parametrize(
    "card",
    [
        "<article><h2><a href='/blog/{0}'>{1}</a></h2>{2}<p>{1}, led by Pier.</p></article>",
        "<h2><a href='/blog/{0}'>{1}</a></h2>{2}<p>{1}, led by Pier.</p>",
        "<ul><li><a href='/blog/{0}'>{1}</a> {2}</li></ul>",
    ],
)
def test_a_list_of_posts_is_not_a_post(site, card):
    site["/tag"] = markup = "<h1>Funding</h1>" + "".join(card.format(n, OLD, DAY) for n in "ab")
    with pytest.raises(SourceError, match="list of posts"):
        read_article(page(markup))
    site["/feed"] = rss(item("Funding", "/tag", "2024-03-14", OLD))
    reading = Watcher(FEED, site).read()
    assert not (reading.documents or reading.gaps)


@pytest.mark.parametrize(
    ("byline", "day"),
    [
        ("<p>3 days ago</p>", "2026-01-06"),
        ("<p>By Ann Lee · 2 hours ago · 4 min read</p>", "2026-01-09"),
        ("<span>Posted yesterday</span>", "2026-01-08"),
        ("<p>vor 2 Tagen</p>", "2026-01-07"),
        ("<p>Dec 29</p>", "2025-12-29"),
        ("<p>Dec 29, '23</p>", "2023-12-29"),
        ("<span title='2021-04-05 10:00'>4 years ago</span>", "2021-04-05"),
        ("<p>Updated 2 days ago</p>", None),
        ("<p>Last updated: <time datetime='2026-01-07'>Wednesday</time></p>", None),
        ("<p><span>Updated</span> <span>Jan 7, 2026</span></p>", None),
        ("<p><time>May 4, 2021</time> (updated <time>Jan 7, 2026</time>)</p>", "2021-05-04"),
        ("<p>Updated <time>Jan 7, 2026</time> · Published <time>May 4, 2021</time></p>", "2021-05-04"),
        ("<p>5 min</p>", None),
    ],
)
def test_a_byline_as_sites_print_it(byline, day):
    head = "<meta property='article:modified_time' content='2026-01-07'>"
    assert read_article(post(byline=byline, head=head)).published == (day and dt.date.fromisoformat(day))


@pytest.mark.parametrize(
    ("labels", "days"),
    [
        ("Jan 6|Dec 29|Jun 2|Jan 4", "2026-01-06 2025-12-29 2025-06-02 2025-01-04"),
        ("Nov 3|Dec 29|Jan 6", "2025-11-03 2025-12-29 2026-01-06"),
        ("6 January|29. Dezember", "2026-01-06 2025-12-29"),
        ("Today|Yesterday|2 weeks ago", "2026-01-09 2026-01-08 2025-12-26"),
        ("Friday, Jan 5|Friday, Dec 29", "2024-01-05 2023-12-29"),
    ],
)
@pytest.mark.parametrize(
    "layout",
    [
        "<h2>{0}</h2><h3>Change {1}</h3><p>It is new.</p>",
        "<div><h2><a href='/blog/{1}'>Change {1}</a></h2><span>Ann Lee · {0}</span></div>",
        "<li>{0}: Change {1}</li>",
    ],
)
def test_days_without_a_year_in_a_list(labels, days, layout):
    markup = "".join(layout.format(label, n) for n, label in enumerate(labels.split("|")))
    entries = parse_blog(page(f"<h1>News</h1>{markup}", "https://orvane.example/blog")).entries
    assert [(each.title, str(each.published)) for each in entries] == [
        (f"Change {n}", day) for n, day in enumerate(days.split())
    ]


def test_the_year_comes_from_a_heading_or_from_the_last_change_of_the_page():
    log = "<h3>Jan 6</h3><p>Alerts are new.</p><h3>Jan 2</h3><p>Exports are new.</p>"
    headed = page(f"<h1>Log</h1><h2>2023</h2>{log}")
    stale = page(f"<h1>Log</h1>{log}", **{"last-modified": "Mon, 06 Feb 2023 09:00:00 GMT"})
    for each in (headed, stale):
        assert [str(entry.published) for entry in parse_blog(each).entries] == ["2023-01-06", "2023-01-02"]


def test_undated_entries_are_a_baseline_and_later_ones_news(site):
    site["/a"], site["/b"], feed = article("Alerts", FILLER), article("Maps", FILLER), Watcher(FEED, site)
    site["/feed"] = rss(item("Alerts", "/a"))
    first = feed.read()
    assert first.baseline and not first.documents
    site["/feed"] = rss(item("Maps", "/b"), item("Alerts", "/a"))
    assert feed.titles("2024-03-22") == ["Maps"]


def test_relative_bases_are_resolved_against_the_feed():
    entry = "<entry xml:base='2026/'><title>Next</title><id>n1</id><link href='next'/></entry>"
    feed = page(f"<feed xmlns='http://www.w3.org/2005/Atom' xml:base='/journal/'>{entry}</feed>")
    assert parse_feed(feed).entries[0].url == "https://orvane.example/journal/2026/next"


MENU = (
    "<nav><a href='/'>Home</a></nav>{}<footer>"
    + "<a href='/x'>Another part of our site</a>" * 80
    + "</footer>"
)
WALLS = [
    (
        "Orvane",
        "<h2>Welcome</h2><form><input name='u'><input type='password'><p>Forgot your password?</p></form>",
    ),
    ("Sign in | Orvane", "<p>Enter your work e-mail address and we will send you a link.</p>"),
    ("Orvane", "<h1>Please log in to continue</h1><p>Use the account that your company gave you.</p>"),
    ("Just a moment...", "<p>orvane.example needs to review the security of your connection.</p>"),
    ("Orvane", "<p>Before we go on, please confirm that you’re not a robot.</p>"),
    ("orvane.example", "<p>One small step is left for you.</p><div id='px-captcha'></div>"),
    ("Orvane", "<h1>We value your privacy</h1><p>We and our 800 partners store data on your device.</p>"),
    ("Orvane", "<h1>We’ll be back soon!</h1><p>Sorry for the trouble, we are making things better.</p>"),
    ("Orvane", "<p>Orvane is currently undergoing scheduled maintenance. Try again in an hour.</p>"),
    ("Orvane", "<h1>Service temporarily unavailable</h1><p>Try again later, or write to us.</p>"),
]
SHELL = ("Orvane", "<div id='root'><p>Loading…</p></div><script src='/app.js'></script>")


def wall(title, body):
    return f"<html><head><title>{title}</title></head><body>{MENU.format(body)}</body></html>"


@pytest.mark.parametrize("kind", ["site", "feed", "news", "blog", "pricing", "page"])
def test_a_wall_is_a_failed_read_for_every_kind(site, kind):
    source = Watcher(source_kind(kind), site, "/it", browser_path="no-such-browser")
    for each in WALLS if kind == "site" else [*WALLS, SHELL]:
        site["/it"] = wall(*each)
        with pytest.raises(
            SourceError, match=r"login|bot check|cookie|maintenance|error page|JavaScript|not a feed"
        ):
            source.read()


@pytest.mark.parametrize("each", [*WALLS, SHELL])
def test_a_wall_in_an_articles_place_is_a_gap(site, each):
    site["/feed"], site["/w"] = rss(item(VAULT[0], "/w", "2024-03-14", VAULT[1])), wall(*each)
    reading = Watcher(FEED, site).read()
    assert reading.gaps and [document.text for document in reading.documents] == [VAULT[1]]


@pytest.mark.parametrize(
    "title", ["Single sign-on", "Maintenance mode", "Sign in with Apple is here", "Fewer 404 errors"]
)
def test_a_post_about_such_things_is_read(title):
    assert read_article(page(article(title, "It ships today.", day="2026-01-02"))).text == "It ships today."


def test_a_watched_page_keeps_its_baseline_behind_a_wall(reader, site):
    terms = "<title>Terms</title><h1>Terms</h1><p>We keep your boards for 30 days.</p>"
    unknown = "<title>Hold on</title><p>Our doorman would like a word with you first.</p>"
    site["/other"] = terms
    reader.watch("page:/terms", "page:/other")
    for day, site["/terms"] in enumerate([terms, wall(*WALLS[0]), terms, wall(*WALLS[4]), unknown, terms], 1):
        assert reader.news(f"2026-03-{day:02}") == []
        assert (reader.briefing.status == "complete") == (site.pages["/terms"] == terms)
