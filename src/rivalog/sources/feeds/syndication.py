"""RSS, Atom and JSON Feed."""

import datetime as dt
import io
import re
from collections.abc import Mapping
from typing import Any

from rivalog.domain.base import clean_text, one_line
from rivalog.domain.errors import SourceError
from rivalog.sources.feeds.entries import FeedEntry, FeedPage
from rivalog.sources.fetch import Page
from rivalog.sources.fetch.page import parse_html
from rivalog.sources.html.articles import MAX_TEXT
from rivalog.sources.html.boilerplate import remove_boxes
from rivalog.sources.html.dates import written_day
from rivalog.sources.html.text import html_to_text, outlined
from rivalog.sources.html.walls import readable_tree
from rivalog.sources.urls import canonical_url, join_url

_ROOT = re.compile(r"<(?:\w{1,20}:)?(rss|feed|RDF|html|body|opml)[\s>]", re.IGNORECASE)
_ENTITY = re.compile(r"<!ENTITY[^>]*")
_MANY_IN_A_MINUTE = 3
_MOST_EXPANSION = 20_000_000
_BARE_AMPERSAND = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!#?\w{1,30};)", re.DOTALL)
_CREDIT = re.compile(r"^The post .{1,300} (?:appeared first|first appeared) on .{1,100}\Z", re.MULTILINE)
_READ_ON = re.compile(
    r"(?:^|(?<=[.…\]]) )(?:Continue reading\b.{0,150}|Read more\W{0,5})\Z|\AComments\Z", re.MULTILINE
)


def is_feed(page: Page) -> bool:
    try:
        parse_feed(page)
    except SourceError:
        return False
    return True


def parse_feed(page: Page) -> FeedPage:
    """Raises `SourceError`, naming what came instead, when the page is no feed."""
    text = page.text.strip()
    if text.startswith("{"):
        return _json_feed(page.json(), page.url)
    root = _ROOT.search(text)
    name = root[1].lower() if root else ""
    if name in ("rss", "feed", "rdf"):
        return _xml_feed(text, page.url)
    if name == "opml":
        raise SourceError("sent a list of feeds (OPML), not a feed")
    if not text:
        raise SourceError("sent an empty reply")
    if name or page.media_type == "text/html":
        readable_tree(page, may_be_post=False)
        raise SourceError("sent a web page, not a feed")
    raise SourceError("sent something that is not a feed")


def _xml_feed(text: str, base: str) -> FeedPage:
    import feedparser

    if max(map(len, _ENTITY.findall(text)), default=0) * text.count("&") > _MOST_EXPANSION:
        raise SourceError("sent a feed whose entities expand too far")
    text = _BARE_AMPERSAND.sub(lambda match: match[1] or "&amp;", text)
    # A stream, since feedparser would fetch an address or open a path. The text is decoded already.
    stream = io.BytesIO(text.encode(errors="replace"))
    headers = {"content-type": "application/xml; charset=utf-8"}
    if "xml:base" in text:  # only then, as feedparser would also take every GUID for a relative link
        headers["content-location"] = base
    try:
        parsed = feedparser.parse(
            stream, response_headers=headers, sanitize_html=False, resolve_relative_uris=False
        )
    except Exception:  # it fails on bad input in many ways
        raise SourceError("sent a feed too damaged to read") from None
    stamped = _stamped_by_the_build(parsed.feed, parsed.entries)
    entries = [entry for item in parsed.entries if (entry := _xml_entry(item, base, id(item) in stamped))]
    if not entries and (parsed.bozo or not parsed.get("version")):
        raise SourceError("sent a feed too damaged to read")
    links = {link.get("rel"): link.get("href") for link in parsed.feed.get("links", ())}
    older = links.get("next") or links.get("prev-archive")
    return FeedPage(entries, _link(base, older), _plain(parsed.feed.get("title_detail")), is_feed=True)


def _stamped_by_the_build(feed: Mapping[str, Any], items: list[Mapping[str, Any]]) -> set[int]:
    """Some generators give whatever has no day the minute in which the feed was written."""

    def minute(part: Mapping[str, Any], *names: str) -> tuple[int, ...]:
        return next((tuple(stamp[:5]) for name in names if name in part and (stamp := part[name])), ())

    built = minute(feed, "updated_parsed", "published_parsed")
    found = {id(item) for item in items if minute(item, "published_parsed", "updated_parsed") == built}
    # A round hour is more likely when several posts were scheduled for.
    return found if built and built[-1] and len(found) >= _MANY_IN_A_MINUTE else set()


def _xml_entry(item: Mapping[str, Any], base: str, is_stamped: bool) -> FeedEntry | None:
    days = (_day(item, name) for name in ("published", "created", "updated") if not is_stamped)
    guid, link = item.get("id", ""), item.get("link", "")
    # feedparser takes any GUID for a link.
    if link == guid and not link.startswith(("http://", "https://", "/")) and not item.get("links"):
        link = ""
    return _entry(
        title=_plain(item.get("title_detail")),
        url=_link(base, link),
        published=next(filter(None, days), None),
        summary=_plain(item.get("summary_detail")),
        content=max(map(_plain, item.get("content", ())), key=len, default=""),
        guid=guid,
    )


def _day(item: Mapping[str, Any], name: str) -> dt.date | None:
    if name not in item:
        return None
    in_utc = item.get(f"{name}_parsed")
    return written_day(item[name]) or (
        dt.date(*in_utc[:3]) if in_utc and 0 < in_utc[0] <= dt.MAXYEAR else None
    )


def _plain(detail: Mapping[str, str] | None) -> str:
    if not detail:
        return ""
    value = detail.get("value", "")
    return _own_text(value) if "html" in detail.get("type", "") else value.strip()


def _own_text(markup: str) -> str:
    """Plugins add related posts and offers to a feed's copy too."""
    if "<a " not in markup:
        return html_to_text(markup)
    tree = parse_html(markup)
    remove_boxes(tree)
    return outlined(tree)


def _json_feed(feed: Mapping[str, Any], base: str) -> FeedPage:
    if not isinstance(feed.get("items"), list) or "jsonfeed" not in _string(feed, "version"):
        raise SourceError("sent JSON that is not a feed")
    entries = (
        _entry(
            title=_string(item, "title"),
            url=_link(base, _string(item, "url") or _string(item, "external_url")),
            published=written_day(_string(item, "date_published") or _string(item, "date_modified")),
            summary=html_to_text(_string(item, "summary")),
            content=_own_text(_string(item, "content_html")) or _string(item, "content_text"),
            guid=_string(item, "id"),
        )
        for item in feed["items"]
        if isinstance(item, dict)
    )
    older = _link(base, _string(feed, "next_url"))
    return FeedPage(list(filter(None, entries)), older, _string(feed, "title"), is_feed=True)


def _without_adverts(text: str) -> str:
    return _READ_ON.sub("", _CREDIT.sub("", clean_text(text[:MAX_TEXT])).strip()).strip()


def _string(fields: Mapping[str, Any], name: str) -> str:
    value = fields.get(name)
    return str(value).strip() if isinstance(value, str | int) else ""


def _link(base: str, link: str | None) -> str | None:
    return join_url(base, link) if link else None


def _entry(
    *, title: str, url: str | None, published: dt.date | None, summary: str, content: str, guid: str
) -> FeedEntry | None:
    if not (title or url or summary or content):
        return None
    summary, content = _without_adverts(summary), _without_adverts(content)
    return FeedEntry(
        one_line(title), url and canonical_url(one_line(url)), published, summary, content, one_line(guid)
    )
