"""A reply that was read whole."""

import datetime as dt
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import Any

import lxml.etree
import lxml.html
from w3lib.encoding import html_to_unicode

from rivalog.domain.errors import SourceError
from rivalog.lexicon import regex
from rivalog.sources.urls import join_url

_HEAD_ELEMENTS = ("title", "meta", "link", "base", "style", "script", "noscript", "template")
# lxml keeps these when parsing, but refuses them whenever text is moved.
_NOT_XML = regex(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]"
    r"|&#0{0,9}(?:[1-8]|1[124-9]|2[0-9]|3[01]|6553[45])(?![0-9]);?"
    r"|&#(?i:x0{0,9}(?:[1-8bcef]|1[0-9a-f]|fff[ef])(?![0-9a-f]));?"
)


@dataclass(frozen=True)
class Page:
    url: str
    """Where the redirects ended."""
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)
    """Look them up in lower case."""
    body: bytes = b""
    validators: dict[str, str] = field(default_factory=dict)
    """Pass them to the next `get`, which then may answer "not modified"."""

    @property
    def not_modified(self) -> bool:
        return self.status == 304

    @property
    def media_type(self) -> str:
        return self.headers.get("content-type", "").partition(";")[0].strip().lower()

    @cached_property
    def text(self) -> str:
        return html_to_unicode(self.headers.get("content-type"), self.body)[1]

    def json(self) -> Any:
        try:
            return json.loads(self.text, strict=False)
        except (ValueError, RecursionError):
            raise SourceError(
                "sent something that is not JSON" if self.body else "sent an empty reply"
            ) from None

    def html(self) -> lxml.html.HtmlElement:
        """A fresh tree with absolute links, which the caller may change."""
        tree = parse_html(self.text)
        base = join_url(self.url, tree.xpath("string(//base/@href)")) or self.url
        for element in tree.iterfind(".//*[@href]"):
            link = element.get("href", "")
            if not link.startswith(("https://", "http://", "data:")):
                with suppress(ValueError):
                    element.set("href", join_url(base, link) or link)
        return tree

    def day(self, as_of: dt.date) -> dt.date:
        """The day of a page that has none of its own. A live page is never backdated."""
        today = dt.date.today()
        if as_of >= today:
            return as_of
        sent = http_time(self.headers.get("date", ""))
        return min(sent.date(), today) if sent else today

    @property
    def written_on(self) -> dt.date:
        """What its "yesterday" and "Dec 29" count back from."""
        changed, sent = http_time(self.headers.get("last-modified", "")), self.day(dt.date.min)
        # Some builds stamp every file with the year 1970 or 1980.
        return min(changed.date(), sent) if changed and changed.year > 2000 else sent


def parse_html(markup: str) -> lxml.html.HtmlElement:
    """The tree of any text. It is empty when the text is."""
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    try:
        tree = lxml.html.document_fromstring(_NOT_XML.sub(" ", markup).encode(), parser=parser)
    except lxml.etree.LxmlError:
        return lxml.html.document_fromstring("<html><body></body></html>")
    # Without a <body> tag, libxml2 leaves elements that are new in HTML5, such as <article>, in the head.
    if strays := [child for child in tree.iterfind("head/*") if child.tag not in _HEAD_ELEMENTS]:
        body = tree.find("body")
        (lxml.etree.SubElement(tree, "body") if body is None else body)[:0] = strays
    return tree


def http_time(header: str) -> dt.datetime | None:
    try:
        moment = parsedate_to_datetime(header)
        return moment.astimezone(dt.UTC) if moment.tzinfo else moment.replace(tzinfo=dt.UTC)
    except (ValueError, OverflowError):
        return None
