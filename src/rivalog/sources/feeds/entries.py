"""The entries of a feed or blog: how to know one again, and which are no posts."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from urllib.parse import urlsplit

from rivalog.domain.base import digest
from rivalog.sources.html.text import words
from rivalog.sources.urls import url_key

_NEWS = re.compile(r"blog|news|press|change-?log|release|announce|whats-?new|^(?:product-)?updates$")
_POSTS = re.compile(r"posts?|articles?|journal|p|\d{4}")
_MANUAL = re.compile(
    r"docs?|documentation|manual|handbook|guides?|user-?guide|reference|api|api-(?:docs|reference)|tutorials?"
    r"|concepts|how-?tos?|getting-started|quick-?start|help|support|kb|knowledge-?base|faqs?|glossary|wiki|legal"
    r"|tags?|categor(?:y|ies)|authors?"
)
# A changelog's feed may point a few entries at the manual. It does not list it.
_MANY_PAGES = 10


@dataclass(frozen=True)
class FeedEntry:
    title: str
    url: str | None = None
    published: dt.date | None = None
    summary: str = ""
    content: str = ""
    """The whole text, where the list carries it."""
    guid: str = ""

    @cached_property
    def link(self) -> str:
        return url_key(self.url) if self.url else ""

    @property
    def page(self) -> str:
        return self.link.partition("#")[0]

    @property
    def folder(self) -> str:
        return self.page.rpartition("/")[0]

    @cached_property
    def title_key(self) -> str:
        """Too weak to know an entry by, but it shows that a list reaches back to what was read."""
        return digest("title", self._title)

    @cached_property
    def key(self) -> str:
        """Entries with one key are one entry."""
        return digest(self.link, self._title, self._text or self.published)

    def fingerprints(self, own_page: bool) -> set[str]:
        """Pairs of fields. No single field is enough: publishers change each of them, and reuse each."""
        link, title, text, day = self.link or "-", self._title, self._text, self.published
        pairs = [
            (link, title, own_page or not text),
            (link, text),
            (title, day),
            (self.guid, title),
            (self.guid, text),
            (self.guid, link, day, own_page, not text),
        ]
        return {digest(number, *pair) for number, pair in enumerate(pairs) if all(pair)}

    @cached_property
    def _title(self) -> str:
        return " ".join(words(self.title))

    @cached_property
    def _text(self) -> str:
        text = words(self.summary or self.content)
        return digest(*text) if text else ""


@dataclass(frozen=True)
class FeedPage:
    entries: list[FeedEntry]
    older: str | None = None
    """The address of the next page."""
    title: str = ""
    is_feed: bool = False

    @property
    def last(self) -> FeedEntry | None:
        """The dated entry at the list's old end. An old post pinned to the top is not it."""
        dated = [(entry.published, entry) for entry in self.entries if entry.published]
        falling = sum((a > b) - (a < b) for (a, _), (b, _) in pairwise(dated))
        return dated[-1 if falling >= 0 else 0][1] if dated else None


class EntryIndex:
    """Entries that were listed together. A fingerprint that two of them share identifies neither."""

    def __init__(self, entries: Iterable[FeedEntry]) -> None:
        distinct: dict[str, FeedEntry] = {}
        for entry in entries:
            known = distinct.setdefault(entry.key, entry)
            if entry.published and entry.published < (known.published or dt.date.max):
                distinct[entry.key] = entry
        self.entries: Sequence[FeedEntry] = list(distinct.values())
        self._pages = Counter(entry.page for entry in self.entries)
        self._fingerprints = {each.key: each.fingerprints(self.has_own_page(each)) for each in self.entries}
        self._uses = Counter(chain.from_iterable(self._fingerprints.values()))

    def has_own_page(self, entry: FeedEntry) -> bool:
        return bool(entry.page) and self._pages[entry.page] == 1

    def keys(self, entry: FeedEntry) -> set[str]:
        return {entry.key, *(each for each in self._fingerprints[entry.key] if self._uses[each] == 1)}

    def is_among(self, entry: FeedEntry, seen: Set[str]) -> bool:
        return any(key in seen for key in self.keys(entry))


def is_news_address(url: str) -> bool:
    return any(_NEWS.search(name) or _POSTS.fullmatch(name) for name in _folders(url))


def is_manual_address(url: str) -> bool:
    names = _folders(url)
    return any(map(_MANUAL.fullmatch, names)) and not any(map(_NEWS.search, names))


def manual_pages(entries: Sequence[FeedEntry], feed_url: str) -> set[FeedEntry]:
    """Entries that are pages of the manual. Whoever watches a manual's own feed wants its pages."""
    pages = {entry for entry in entries if is_manual_address(entry.url or "") and "#" not in entry.link}
    if is_manual_address(feed_url):
        return set()
    has_posts = any(is_news_address(entry.url or "") for entry in entries)
    if has_posts and len(pages) >= _MANY_PAGES:
        return pages
    return {each for each in pages if not each.published}


def stray_pages(entries: Sequence[FeedEntry]) -> set[FeedEntry]:
    """Entries with no day, in a list that dates its posts and keeps them in other folders."""
    dated = {entry.folder for entry in entries if entry.published}
    undated = (entry for entry in entries if dated and entry.url and not entry.published)
    return {each for each in undated if each.folder not in dated and not is_news_address(each.url or "")}


def _folders(url: str) -> list[str]:
    return urlsplit(url).path.lower().rstrip("/").split("/")[:-1]
