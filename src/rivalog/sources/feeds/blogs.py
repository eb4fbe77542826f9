"""Blogs and newsrooms that have no feed: a page of cards that link to posts, or a changelog."""

import datetime as dt
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from lxml.html import HtmlElement

from rivalog.domain.errors import SourceError
from rivalog.sources.discovery.addresses import domain_of
from rivalog.sources.feeds.changelog import changelog_entries
from rivalog.sources.feeds.entries import FeedEntry, FeedPage
from rivalog.sources.fetch import Page
from rivalog.sources.html.boilerplate import remove_comments
from rivalog.sources.html.dates import day_in_address, without_day
from rivalog.sources.html.published import complete_days, declared_days, is_another_day, shown_day
from rivalog.sources.html.text import HEADINGS, beside, line, lines, main_part, remove_navigation, words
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
_NOT_A_POST = re.compile(
    r"/(?:tags?|categor(?:y|ies)|topics?|authors?|team|people|page|search|login|sign-?up|subscribe)(?:[/?]|$)"
    r"|[?&](?:page|paged|tag|category|offset)=|/\d{4}(?:/\d\d)?$|/(?:feed|rss|atom|archives?)$"
    r"|\.(?:xml|rss|json|png|jpe?g|gif|svg|webp|zip)$",
    re.IGNORECASE,
)
_MORE = re.compile(r"(?:read|learn|continue|view|see|full)\b.{0,24}|more\W*", re.IGNORECASE)
_SHORTEST_SUMMARY = 6
_LONGEST_BYLINE = 100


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
    own = [e for e in entries if e.content or _is_below(e.url or "", page.url)]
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
    cards, sections = _card_entries(part, url), changelog_entries(part, url)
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


@dataclass(frozen=True)
class _Link:
    element: HtmlElement
    url: str
    key: str
    heading: HtmlElement | None
    is_below: bool
    """Its address lies below the page's own."""


def _card_entries(part: HtmlElement, url: str) -> list[FeedEntry]:
    links = [link for element in part.iter("a") if (link := _link(element, url))]
    linked_from: dict[HtmlElement, set[str]] = defaultdict(set)
    for link in links:
        for above in link.element.iterancestors():
            linked_from[above].add(link.key)
    cards: dict[HtmlElement, _Link] = {}
    for link in sorted(links, key=lambda link: (link.heading is None, not line(link.element))):
        card = link.element
        for above in link.element.iterancestors():
            if card is part or len(linked_from[above]) > 1:
                break
            card = above
        cards.setdefault(card, link)
    found: dict[str, FeedEntry] = {}
    for card, link in cards.items():
        entry, known = _entry(link, card), found.get(link.key)
        if entry and (known is None or (entry.published and not known.published)):
            found[link.key] = entry
    # In the page's order, a featured post counting where the list proper has it.
    order = {link.key: position for position, link in enumerate(links)}
    return _posts([found[key] for key in sorted(found, key=order.__getitem__)], url)


def _is_below(entry_url: str, page_url: str) -> bool:
    folder = re.sub(r"/(?:page/\d+|index\.\w+)$|\.html?$", "", url_key(page_url).partition("?")[0])
    return url_key(entry_url).startswith(f"{folder}/") and "/" in folder


def _link(element: HtmlElement, page_url: str) -> _Link | None:
    """A link that may stand for a post: not one in a sentence, nor one to a category or an author."""
    url = join_url(page_url, element.get("href", ""))
    key = url_key(url).partition("#")[0] if url else ""
    if not url or _NOT_A_POST.search(key) or f"{url_key(page_url)}/".startswith(f"{key}/"):
        return None
    heading = next(element.iter(*HEADINGS), next(element.iterancestors(*HEADINGS), None))
    text, below = line(element), _is_below(url, page_url)
    if heading is None:
        around = " ".join(without_day(beside(element)) or [beside(element)])
        in_a_sentence = len(words(around)) > 3 and not _MORE.fullmatch(text)
        if in_a_sentence or not (below or len(words(text)) > 2 or _MORE.fullmatch(text)):
            return None
    return _Link(element, canonical_url(url).partition("#")[0], key, heading, below)


def _entry(link: _Link, card: HtmlElement) -> FeedEntry | None:
    pieces = [piece for text in link.element.itertext() if (piece := " ".join(str(text).split()))]
    own = [piece for piece in pieces if not _MORE.fullmatch(piece) and not _is_byline(piece)]
    heading = link.heading if link.heading is not None else next(card.iter(*HEADINGS[1:]), None)
    if link.heading is None and own and (heading is None or len(lines(card)) <= 3):
        title = next((piece for piece in own if len(words(piece)) > 3), max(own, key=len))
    elif heading is not None and (link.heading is not None or link.is_below or _names(link.key, heading)):
        title = line(heading)
    else:
        return None
    rows = [row for row in lines(card) if title not in row and not _is_byline(row)]
    summary = "\n".join(row for row in rows if len(words(row)) >= _SHORTEST_SUMMARY)
    day = _day(card, title) or day_in_address(link.url)
    return FeedEntry(title, link.url, day, summary) if title else None


def _names(address: str, heading: HtmlElement) -> bool:
    title = set(words(line(heading)))
    return 2 * len(title.intersection(words(address))) >= len(title)


def _is_byline(text: str) -> bool:
    around = without_day(text)
    return around is not None and len(words(" ".join(around))) <= 2 + 4 * ("·" in text or "|" in text)


def _day(card: HtmlElement, title: str) -> dt.date | None:
    for element in (*card.iter("time"), *card.iter()):
        own = " ".join(element.xpath("text()")).strip()
        is_label = own and own not in title and len(own) <= _LONGEST_BYLINE and not own.endswith(".")
        is_day = element.tag == "time" or (is_label and without_day(own))
        if is_day and not is_another_day(element) and (day := shown_day(element)):
            return day
    before = card.getprevious()
    is_heading = before is not None and before.tag in (*HEADINGS, "dt") and _is_byline(line(before))
    return shown_day(before) if before is not None and is_heading else None


def _posts(entries: list[FeedEntry], url: str) -> list[FeedEntry]:
    """Those on the site that are dated, or that lie where the posts lie."""
    on_site = [entry for entry in entries if domain_of(entry.url or "") == domain_of(url)]
    entries = on_site or [entry for entry in entries if entry.published]
    folders = Counter(entry.folder for entry in entries if entry.published)
    if not folders and not any(_is_below(entry.url or "", url) for entry in entries):
        folders = Counter(entry.folder for entry in entries)
    usual = {folder for folder, count in folders.most_common(1) if count > 1}
    return [e for e in entries if e.published or _is_below(e.url or "", url) or e.folder in usual]
