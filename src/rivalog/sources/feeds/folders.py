"""What an address says of a page, for feeds that list a whole site and not only its posts."""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from rivalog.sources.feeds.entries import FeedEntry

_NEWS = re.compile(r"blog|news|press|change-?log|release|announce|whats-?new|^(?:product-)?updates$")
_POSTS = re.compile(r"posts?|articles?|journal|p|\d{4}")
_MANUAL = re.compile(
    r"docs?|documentation|manual|handbook|guides?|user-?guide|reference|api|api-(?:docs|reference)|tutorials?"
    r"|concepts|how-?tos?|getting-started|quick-?start|help|support|kb|knowledge-?base|faqs?|glossary|wiki|legal"
    r"|tags?|categor(?:y|ies)|authors?"
)
# A changelog's feed may point a few entries at the manual. It does not list it.
_MANY_PAGES = 10


def is_news_address(url: str) -> bool:
    return any(_NEWS.search(name) or _POSTS.fullmatch(name) for name in _folders(url))


def is_manual_address(url: str) -> bool:
    names = _folders(url)
    return any(map(_MANUAL.fullmatch, names)) and not any(map(_NEWS.search, names))


def manual_pages(entries: Sequence[FeedEntry], feed_url: str) -> set[FeedEntry]:
    """Those that need no look. Whoever watches a manual's own feed wants its pages."""
    pages = {entry for entry in entries if is_manual_address(entry.url or "") and "#" not in entry.link}
    if is_manual_address(feed_url):
        return set()
    has_posts = any(is_news_address(entry.url or "") for entry in entries)
    return (
        pages if has_posts and len(pages) >= _MANY_PAGES else {each for each in pages if not each.published}
    )


def stray_pages(entries: Sequence[FeedEntry]) -> set[FeedEntry]:
    """Those with no day, in a list that dates its posts and keeps them in other folders."""
    dated = {entry.folder for entry in entries if entry.published}
    undated = (entry for entry in entries if dated and entry.url and not entry.published)
    return {each for each in undated if each.folder not in dated and not is_news_address(each.url or "")}


def _folders(url: str) -> list[str]:
    return urlsplit(url).path.lower().rstrip("/").split("/")[:-1]
