"""Blogs, newsrooms and changelogs that have no feed."""

import re
from dataclasses import replace

from lxml.html import HtmlElement

from rivalog.domain.errors import SourceError
from rivalog.sources.feeds.changelog import changelog_entries
from rivalog.sources.feeds.entries import FeedEntry, FeedPage
from rivalog.sources.feeds.index import index_entries, is_below
from rivalog.sources.fetch import Page
from rivalog.sources.html.boilerplate import remove_comments
from rivalog.sources.html.published import complete_days, declared_days
from rivalog.sources.html.text import line, main_part, remove_navigation
from rivalog.sources.html.walls import readable_tree
from rivalog.sources.urls import canonical_url, join_url, url_key

_MOST_ELEMENTS = 100_000
_OLDER = re.compile(r"\W*(?:older|earlier|next|(?:load|show|see|view) more|more)(?: \w+)?\W*", re.IGNORECASE)
_NUMBER = re.compile(r"(?:/page[/-]?|[?&](?:\w+_)?(?:page|paged|pg)=)(\d{1,5})\b")
_LISTS_POSTS = re.compile(
    r"(?:\w+-)?(?:blog|news|press|posts|articles|updates|announcements|change-?log|release|whats-new)"
    r"(?:s|room|-\w+)?(?:\.[\w.:-]+)?",
    re.IGNORECASE,
)


def is_listing(page: Page) -> bool:
    """Whether a page is plainly a list of posts, and not an article or a home page that shows a few."""
    try:
        entries = parse_blog(page).entries
    except SourceError:
        return False
    tree = page.html()
    named = _LISTS_POSTS.fullmatch(url_key(page.url).rpartition("/")[2])
    if not named and any(declared_days(tree, page.url)):
        return False
    remove_navigation(tree)
    listed = sum(len(entry.title + entry.summary + entry.content) for entry in entries)
    if 4 * listed < len(line(main_part(tree))):
        return False
    own = [e for e in entries if e.content or is_below(e.url or "", page.url)]
    return sum(bool(entry.published) for entry in entries) >= 2 or bool(named and len(own) >= 2)


def parse_blog(page: Page) -> FeedPage:
    """Raises `SourceError` when the page lists nothing."""
    tree, url = readable_tree(page), canonical_url(page.url).partition("#")[0]
    if tree.xpath("count(//*)") > _MOST_ELEMENTS:
        raise SourceError(f"has more than {_MOST_ELEMENTS:,} elements")
    older, has_scripts = _older(tree, url), tree.find(".//script[@src]") is not None
    remove_navigation(tree)
    remove_comments(tree)
    part = main_part(tree)
    complete_days(part, page.written_on)
    cards, sections = index_entries(part, url), changelog_entries(part, url)
    entries = _completed(cards, sections) if _are_cards(sections, cards) else sections
    if not entries:
        raise SourceError("lists no posts without JavaScript" if has_scripts else "lists no posts")
    return FeedPage(entries, older)


def _are_cards(sections: list[FeedEntry], cards: list[FeedEntry]) -> bool:
    """Cards look like dated sections too, but a card's title leads somewhere."""
    titles, sample = [card.title for card in cards], sections[:50]
    linked = sum(
        any(title in text for title in titles for text in (entry.title, *entry.content.splitlines()[:1]))
        for entry in sample
    )
    return 2 * linked >= len(sample) or len(cards) > 3 * len(sections)


def _completed(cards: list[FeedEntry], sections: list[FeedEntry]) -> list[FeedEntry]:
    """Where titles and days simply follow one another, only the sections pair them up."""
    days = {section.title: section.published for section in sections}
    return [replace(card, published=card.published or days.get(card.title)) for card in cards]


def _older(tree: HtmlElement, url: str) -> str | None:
    links = [
        (element, address)
        for element in tree.iter("link", "a")
        if (address := join_url(url, element.get("href", "")))
        and url_key(address).partition("#")[0] != url_key(url)
    ]
    here, number = _NUMBER.sub("", url_key(url)).partition("?")[0], _page_number(url)
    nearby = [(element, address) for element, address in links if url_key(address).startswith(here)]
    candidates = [address for _, address in nearby if _page_number(address) == number + 1]
    candidates += [address for element, address in links if "next" in element.get("rel", "").split()]
    for element, address in links:
        text = line(element) or element.get("aria-label", "")
        if _OLDER.fullmatch(text) and ("older" in text.lower() or (element, address) in nearby):
            candidates.append(address)
    return next(iter(candidates), None)


def _page_number(url: str) -> int:
    match = _NUMBER.search(url)
    return int(match[1]) if match else 1
