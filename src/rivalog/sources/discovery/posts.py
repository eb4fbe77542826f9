"""Where a site publishes: its feeds, and the blogs, newsrooms and changelogs that no feed covers."""

import datetime as dt
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from urllib.parse import urljoin, urlsplit

from rivalog.domain.errors import SourceError
from rivalog.domain.watchlist import Source
from rivalog.lexicon import regex
from rivalog.sources.discovery.addresses import SiteScope, host_of
from rivalog.sources.discovery.explorer import Explorer, SiteSection
from rivalog.sources.feeds.blogs import is_listing, parse_blog
from rivalog.sources.feeds.entries import FeedEntry, manual_pages, stray_pages
from rivalog.sources.feeds.syndication import parse_feed
from rivalog.sources.fetch import Page
from rivalog.sources.html.dates import credible
from rivalog.sources.html.metadata import Link
from rivalog.sources.html.text import line, main_part, remove_navigation
from rivalog.sources.urls import url_key

_SECTIONS = (
    SiteSection("blog", ("blog",)),
    SiteSection("newsroom", ("news", "newsroom", "press")),
    SiteSection("changelog", ("changelog", "release-notes")),
)
_USUAL_FEEDS = ("feed", "feed.xml", "rss.xml", "index.xml", "atom.xml", "rss", "feed.json")
_FEED_ADDRESS = regex(r"(/(feed|rss|atom)/?|(feed|rss|atom|index)\.(xml|json)|\.(rss|atom))$")
_FEED_LABEL = regex(r"(subscribe (via|to|by|with) )?(rss|atom|json feed)( feed)?", re.IGNORECASE)
_FEED_SERVICES = regex(r"(^|\.)(feedburner\.com|feedpress\.me|feedblitz\.com)$")
_NOT_NEWS = regex(
    r"(^|[/=])comments?([/.&-]|$)|\bcomments (feed|on|for)\b|» comments"
    r"|/(tags?|authors?|commits)/|_updated\.|^status\.",
    re.IGNORECASE,
)
_MOST_FEEDS = 6
_SAME_FEED = 0.8


@dataclass(frozen=True)
class _Feed:
    source: Source
    entries: list[FeedEntry]
    is_site_wide: bool
    """It also lists pages that are no posts. `entries` leaves those out."""

    @property
    def keys(self) -> set[str]:
        return {entry.title.casefold() or entry.url or "" for entry in self.entries}

    def repeats(self, other: "_Feed") -> bool:
        """RSS beside Atom, or one category of a whole blog."""
        shared = len(self.keys & other.keys)
        return self.source.target == other.source.target or (
            shared > 0 and shared >= _SAME_FEED * min(len(self.keys), len(other.keys))
        )


def find_posts(site: Explorer, *, everything: bool) -> list[Source]:
    """Without `everything`: the feeds, and only for want of one the site's own listings."""
    feeds = _Feeds(site)
    feeds.add_from(site.home, "the home page")
    if not feeds.found:
        feeds.guess_under(site.root)
    listings: dict[str, Source] = {}
    for section in _SECTIONS:
        guess = everything or not (feeds.found or listings)
        for page, how in site.pages_of(section, guess=guess, outside=everything):
            if any(url_key(page.url).startswith(f"{known}/categor") for known in listings):
                continue
            feeds.add_from(page, f"the {section.name}")
            if not feeds.cover(page, site_wide=False):
                feeds.guess_under(page.url)
            if feeds.cover(page):
                break
            if _lists_own_posts(site, page):
                reason = f"the {section.name} {how}, and no feed covers it"
                listings.setdefault(url_key(page.url), Source(kind="blog", target=page.url, reason=reason))
                break
    if not (feeds.found or listings) and _lists_own_posts(site, site.home):
        return [
            Source(kind="blog", target=site.home.url, reason="the home page lists posts, and has no feed")
        ]
    narrow = {key for feed in feeds.found if not feed.is_site_wide for key in feed.keys}
    sources = [
        feed.source for feed in feeds.found if not (feed.is_site_wide and narrow and feed.keys <= narrow)
    ]
    uncovered = [s for s in listings.values() if (index := site.get(s.target)) and not feeds.cover(index)]
    return sources + uncovered if everything else sources or uncovered


def leads_to_posts(site: Explorer) -> bool:
    named = (section.is_called(link.label) for link in site.links(site.home) for section in _SECTIONS)
    return bool(site.declared_feeds(site.home)) or any(named)


class _Feeds:
    def __init__(self, site: Explorer) -> None:
        self.site = site
        self.found: list[_Feed] = []
        self._tried: set[str] = set()

    def add_from(self, page: Page, where: str) -> None:
        self._add(page.url, "the address given is a feed")
        for url in _news_only(self.site.declared_feeds(page)):
            self._add(url, f"{where} names this feed")
        for url in _news_only(filter(self._is_own_feed, self.site.links(page))):
            self._add(url, f"{where} links to this feed")

    def guess_under(self, url: str) -> None:
        folder = urljoin(url, re.sub(r"(/index\.\w+)?/?$", "/", urlsplit(url).path, count=1))
        for name in _USUAL_FEEDS:
            if self._add(folder + name, "this feed stands at a usual path", guess=True):
                return

    def cover(self, page: Page, *, site_wide: bool = True) -> bool:
        """Whether the page shows a feed's entries. An abandoned feed, or another section's, is no cover."""
        tree = page.html()
        remove_navigation(tree)  # a menu or a sidebar lists pages of every section
        linked = set(map(url_key, main_part(tree).xpath(".//a/@href"))) - {url_key(page.url)}
        words = line(main_part(tree)).casefold()
        for feed in (feed for feed in self.found if site_wide or not feed.is_site_wide):
            shown = sum(
                url_key(entry.url or "") in linked
                or (len(entry.title) > 8 and entry.title.casefold() in words)
                for entry in feed.entries[:50]
            )
            # A banner or a footer may show one post on every page.
            if shown >= min(2, len(feed.entries)) > 0:
                return True
        return False

    def _is_own_feed(self, link: Link) -> bool:
        labelled = bool(_FEED_LABEL.fullmatch(link.label))
        if self.site.owns(link.url):
            return labelled or bool(_FEED_ADDRESS.search(urlsplit(link.url).path))
        return labelled and bool(_FEED_SERVICES.search(host_of(link.url)))

    def _add(self, url: str, reason: str, *, guess: bool = False) -> bool:
        if url in self._tried or len(self.found) >= _MOST_FEEDS:
            return False
        self._tried.add(url)
        if (page := self.site.get(url, guess=guess)) is None:
            return False
        try:
            listing = parse_feed(page)
        except SourceError:
            return False
        own = sum(self.site.owns(entry.url or "") for entry in listing.entries)
        borrowed = self.site.is_neighbour(page.url) and 2 * own <= len(listing.entries)
        if borrowed or listing.title.lower().startswith(("comments for ", "comments on")):
            return False
        entries = [replace(e, published=credible(e.published, dt.date.max)) for e in listing.entries]
        others = manual_pages(entries, url) | stray_pages(entries)
        posts = [entry for entry in entries if entry not in others]
        feed = _Feed(Source(kind="feed", target=url, reason=reason), posts, bool(others))
        # A section's own feed is better than the whole site's, which stays only for the posts that it adds.
        same = [
            known for known in self.found if known.repeats(feed) and known.is_site_wide <= feed.is_site_wide
        ]
        if all(len(feed.keys) > len(known.keys) for known in same):
            self.found = [known for known in self.found if known not in same] + [feed]
        return True


def _lists_own_posts(site: Explorer, page: Page) -> bool:
    """A press page may list what others wrote, which must not be read as the company's own word."""
    if not is_listing(page):
        return False
    urls = [entry.url or page.url for entry in parse_blog(page).entries]
    return 2 * sum(site.owns(url) or url in SiteScope.of(page.url) for url in urls) > len(urls)


def _news_only(links: Iterable[Link]) -> list[str]:
    """The first few addresses, without feeds of comments, tags or authors."""
    labels = dict(links)
    news = (url for url in labels if not any(map(_NOT_NEWS.search, (url.partition("://")[2], labels[url]))))
    return list(news)[:_MOST_FEEDS]
