import datetime as dt

import pytest

from rivalog.domain.errors import SourceError
from rivalog.sources.feeds.blogs import is_listing, parse_blog
from rivalog.sources.fetch import Page
from rivalog.sources.kinds.blog import BLOG
from tests.sources.fetching.web import Watcher, article

POSTS = [
    {"slug": "alerts", "title": "Alerts arrive for every team", "day": "March 9, 2024", "iso": "2024-03-09"},
    {"slug": "exports", "title": "Exports are now much faster", "day": "March 2, 2024", "iso": "2024-03-02"},
]
EXPECTED = [(post["title"], dt.date.fromisoformat(post["iso"])) for post in POSTS]
TEXT = "This is what changed and why it matters to you."


def page(body, path="/blog"):
    around = "<nav><a href='/blog/about-our-blog'>About our fine blog</a></nav><h1>News</h1>{}"
    return Page(
        f"https://acme.example{path}", body=(around.format(body) + "<footer>© 1 May 2024</footer>").encode()
    )


def each(layout, posts=POSTS):
    return "".join(layout.format(**post, text=TEXT) for post in posts)


@pytest.mark.parametrize(
    "layout",
    [
        "<article><h2><a href='/blog/{slug}'>{title}</a></h2><time datetime='{iso}'>Sat</time><p>{text}</p>"
        "<a href='/blog/tag/news'>News</a> <a href='/authors/ann'>Ann van Lee</a></article>",
        "<a href='/blog/{slug}'><div><span>Product</span><span>{day}</span></div><span>{title}</span></a>",
        "<li>{day} – <a href='/blog/{slug}'>{title}</a></li>",
        "<div><h3>{title}</h3><p>{day}</p><p>{text}</p><a href='/blog/{slug}'>Read more</a></div>",
        "<div><a href='/blog/{slug}'><img></a><h3>{title}</h3><small>Ann Lee · {day} · 3 min</small></div>",
        "<h2><a href='/blog/{slug}'>{title}</a></h2><p>{day}</p><p>{text}</p>",
        "<p>{day}</p><h2><a href='/blog/{slug}'>{title}</a></h2><p>{text}</p>",
        "<table><tr><td>{iso}</td><td><a href='/blog/{slug}'>{title}</a></td></tr></table>",
        "<dt>{day}</dt><dd><a href='/blog/{slug}'>{title}</a></dd>",
    ],
)
def test_an_index_gives_an_entry_a_card(layout):
    entries = parse_blog(page(each(layout))).entries
    assert [(entry.title, entry.published) for entry in entries] == EXPECTED
    assert [entry.url for entry in entries] == [f"https://acme.example/blog/{post['slug']}" for post in POSTS]
    assert is_listing(page(each(layout)))


@pytest.mark.parametrize(
    "layout",
    [
        "<h2 id='{slug}'>{day}</h2><h3>{title}</h3><p>{text}</p>",
        "<h2 id='{slug}'>{iso}: {title}</h2><p>{text}</p>",
        "<h2 id='{slug}'>{title}</h2><p><em>{day}</em></p><p>{text}</p>",
        "<section id='{slug}'><time>{day}</time><div><h2>{title}</h2><p>{text}</p></div></section>",
        "<div id='{slug}'><aside>{day}</aside><h2>{title}</h2><p>{text}</p></div>",
        "<h2 id='{slug}'>{day}</h2><h3>Added</h3><ul><li>{title}</li><li>{text}</li></ul>",
        "<article id='{slug}'><h2><a href='#{slug}'>{title}</a></h2>{day}<p>{text}</p></article>",
        "<h2 id='{slug}'>{day}</h2><h3>{title}</h3><p>{text}</p><a href='/docs/{slug}'>Read the docs</a>",
    ],
)
def test_a_changelog_gives_an_entry_a_section(layout):
    entries = parse_blog(page(each(layout), "/changelog")).entries
    assert [(entry.title, entry.published) for entry in entries] == EXPECTED
    assert [entry.url for entry in entries] == [f"https://acme.example/changelog#{p['slug']}" for p in POSTS]
    assert all(entry.content.count(TEXT) == 1 for entry in entries)
    assert is_listing(page(each(layout), "/changelog"))


def test_a_day_with_several_titles_is_several_entries_and_days_in_the_text_are_not():
    body = (
        "<h2>9 March 2024</h2><h3>Alerts</h3><p>They end on 1 June 2024.</p><h3>Exports</h3><p>CSV.</p>"
        "<h2>v1.1 (2024-03-02)</h2><ul><li>Dark mode</li></ul>"
    )
    assert [
        (entry.title, entry.published.day, entry.content) for entry in parse_blog(page(body)).entries
    ] == [
        ("Alerts", 9, "They end on 1 June 2024."),
        ("Exports", 9, "CSV."),
        ("v1.1 (2024-03-02)", 2, "- Dark mode"),
    ]


def test_dated_lines_are_entries():
    entries = parse_blog(page(f"<ul>{each('<li>{iso}: {title}</li>')}</ul>")).entries
    assert [(entry.title, entry.published) for entry in entries] == EXPECTED


def test_articles_and_home_pages_are_no_listings():
    cards = each("<div><h3><a href='/blog/{slug}'>{title}</a></h3><time>{day}</time></div>")
    dated = article("Widgets", TEXT, day="2024-03-01") + cards
    assert not is_listing(Page("https://acme.example/blog/widgets", body=dated.encode()))
    assert not is_listing(page(f"<p>{TEXT * 30}</p>{cards}", "/"))
    assert not is_listing(page(each("<h3><a href='/products/{slug}'>{title}</a></h3>"), "/products"))


@pytest.mark.parametrize(
    "link",
    [
        "<a href='/blog/page/3'>3</a><a href='/blog/page/2'>2</a>",
        "<nav><a href='/blog/page/2'>Older posts</a></nav>",
        "<a rel='next' href='/blog/page/2'></a>",
    ],
)
def test_the_next_page_is_found(link):
    listing = parse_blog(page(each("<li>{day} <a href='/blog/{slug}'>{title}</a></li>") + link))
    assert (len(listing.entries), listing.older) == (2, "https://acme.example/blog/page/2")


def test_a_page_that_lists_nothing_is_a_failure(site):
    site["/blog"] = "<div id='app'></div><script src='/app.js'></script>"
    with pytest.raises(SourceError, match="lists no posts without JavaScript"):
        Watcher(BLOG, site, "/blog").read()


def test_an_archive_is_read_back_with_its_articles(site):
    card = "<li>{day} <a href='/blog/{slug}'>{title}</a></li>"
    site["/blog"], site["/blog?page=2"] = (
        each(card, POSTS[:1]) + "<a href='?page=2'>Next</a>",
        each(card, POSTS[1:]),
    )
    for post in POSTS:
        site[f"/blog/{post['slug']}"] = article(post["title"], TEXT)
    reading = Watcher(BLOG, site, "/blog").read(since=dt.date(2024, 1, 1))
    assert [(d.title, d.published, d.text) for d in reading.documents] == [(*e, TEXT) for e in EXPECTED[::-1]]
    assert (reading.covers_from, reading.gaps) == (dt.date(2024, 3, 2), [])


def test_undated_posts_are_a_baseline_unless_their_page_has_a_day(site):
    card, blog = "<h2><a href='/blog/{slug}'>{title}</a></h2>", Watcher(BLOG, site, "/blog")
    site["/blog"] = each(card)
    site["/blog/alerts"] = article(POSTS[0]["title"], day="2024-03-09")
    site["/blog/exports"], site["/blog/maps"] = article(POSTS[1]["title"]), article("Maps")
    assert blog.titles() == [POSTS[0]["title"]]
    site["/blog"] = each(card, [{"slug": "maps", "title": "Maps"}, *POSTS])
    (document,) = blog.read("2024-03-22").documents
    assert (document.title, document.published, document.first_seen) == ("Maps", None, dt.date(2024, 3, 22))


@pytest.mark.parametrize(
    ("before", "after", "new"),
    [
        ("<h2>v1.0</h2><p>Alerts</p>", "<h2>v1.1</h2><p>Maps</p><h2>v1.0</h2><p>Alerts</p>", "v1.1\n\nMaps"),
        ("<h2>March 2024</h2><li>Alerts</li>", "<h2>March 2024</h2><li>Maps</li><li>Alerts</li>", "Maps"),
    ],
)
def test_a_changelog_without_days_tells_only_what_is_added(site, before, after, new):
    site["/log"], log = before, Watcher(BLOG, site, "/log")
    assert not log.read().documents
    site["/log"] = after
    reading = log.read("2024-03-22")
    assert ([document.snapshot for document in reading.documents], reading.gaps) == ([new], [])


def test_another_site_under_the_same_country_suffix_is_not_the_companys():
    card = "<h2><a href='https://{host}/blog/{slug}'>{title}</a></h2><p>{day}</p>"
    cards = card.format(host="acme.co.uk", **POSTS[0]) + card.format(host="paper.co.uk", **POSTS[1])
    entries = parse_blog(Page("https://acme.co.uk/blog", body=cards.encode())).entries
    assert [entry.url for entry in entries] == ["https://acme.co.uk/blog/alerts"]
