"""What a page's markup says of it: its title, meta tags, structured data, links and feeds."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from lxml.html import HtmlElement

from rivalog.domain.base import one_line
from rivalog.sources.urls import join_url

_FEED_TYPES = re.compile(r"(application|text)/(x[-.])?(rss|atom|rdf|feed)(\+xml|\+json)?\b")
_MOST_LINKS = 3000


class Link(NamedTuple):
    url: str
    label: str = ""

    @property
    def segments(self) -> list[str]:
        return [segment for segment in urlsplit(self.url).path.lower().split("/") if segment]


def page_links(tree: HtmlElement, base: str) -> list[Link]:
    return list(_links(tree, tree.findall(".//a[@href]")[:_MOST_LINKS], base))


def declared_feeds(tree: HtmlElement, base: str) -> list[Link]:
    """The feeds that the page's head names as its own."""
    return list(_links(tree, filter(_declares_feed, tree.iter("link")), base))


def title_of(tree: HtmlElement) -> str:
    return one_line(tree.findtext(".//title") or "")[:300]


def visible_text(tree: HtmlElement) -> str:
    pieces = tree.xpath("//text()[not(ancestor::script or ancestor::style or ancestor::template)]")
    return " ".join(" ".join(pieces).split())


def meta_content(tree: HtmlElement, name: str) -> str:
    return str(tree.xpath("string(//meta[@property=$name or @name=$name]/@content)", name=name))


def json_ld(tree: HtmlElement) -> Iterator[dict[str, Any]]:
    """What JSON-LD says that the page is, without the comments and other posts nested in that."""
    waiting: list[Any] = []
    for script in tree.xpath("//script[@type='application/ld+json']/text()"):
        with suppress(ValueError, RecursionError):
            waiting.append(json.loads(script, strict=False))
    for thing in waiting:
        if isinstance(thing, list):
            waiting += thing
        elif isinstance(thing, dict):
            waiting += [thing.get("@graph"), thing.get("mainEntity")]
            yield thing


def _declares_feed(tag: HtmlElement) -> bool:
    relations, media = tag.get("rel", "").lower().split(), tag.get("type", "").lower().strip()
    if "feed" in relations:
        return True
    # WordPress also announces its REST API and oEmbed as plain JSON and XML.
    named = re.search(r"feed|rss|atom", f"{tag.get('href')} {tag.get('title')}", re.IGNORECASE)
    plain = media in ("application/json", "application/xml", "text/xml") and named
    return "alternate" in relations and bool(_FEED_TYPES.match(media) or plain)


def _links(tree: HtmlElement, tags: Iterable[HtmlElement], base: str) -> Iterator[Link]:
    base = join_url(base, tree.xpath("string(//base/@href)")) or base
    for tag in tags:
        href = re.sub(r"^feed:(?=http)", "", tag.get("href", "").strip()).replace("feed://", "https://", 1)
        if href.strip("#!") and (url := join_url(base, href)):
            label = tag.text_content().strip() or tag.get("aria-label") or tag.get("title") or ""
            yield Link(url.partition("#")[0], one_line(label[:300]))
