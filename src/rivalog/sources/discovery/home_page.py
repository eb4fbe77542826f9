"""What a home page says of its owner."""

import html
import re
from dataclasses import dataclass
from typing import Self

from lxml.html import HtmlElement

from rivalog import lexicon
from rivalog.domain.base import one_line
from rivalog.domain.errors import RivalogError
from rivalog.domain.names import name_key, without_legal_suffix
from rivalog.sources.discovery.addresses import domain_of, name_from_address, spells
from rivalog.sources.fetch import Fetcher, Page
from rivalog.sources.html.metadata import json_ld, meta_content, page_links, title_of, visible_text
from rivalog.sources.urls import web_address

_OWNERS = re.compile(r"\b(Organization|Corporation|OnlineBusiness|WebSite)\b")
_PUBLISHERS = re.compile(r"\b(NewsMediaOrganization|Periodical|Newspaper)\b")
_TITLE_BREAK = re.compile(r"\s+[-–—·•»/]\s+|\s*\|\s*|[:,]\s+")
_FILLER = re.compile(
    r"^(welcome to|the official site of) | (blog|home(page)?|(official )?(web)?site)$", re.IGNORECASE
)


@dataclass(frozen=True)
class HomePage:
    url: str
    name: str
    pitch: str
    """Title, description and main headings."""
    text: str
    has_offer: bool
    """It links to prices, a trial, a download or the like."""
    is_publisher: bool

    @property
    def is_parked(self) -> bool:
        return bool(lexicon.words("parked_domain").search(f"{self.pitch} {self.text[:2000]}"))

    @classmethod
    def of(cls, page: Page) -> Self:
        tree = page.html()
        labels = [link.label for link in page_links(tree, page.url) if len(link.label) < 40]
        headings = [heading.text_content() for heading in tree.findall(".//h1")[:3]]
        descriptions = [meta_content(tree, name) for name in ("description", "og:description")]
        has_publishers_link = any(map(lexicon.words("publisher_link").match, labels))
        return cls(
            url=page.url,
            name=_name(tree, page.url),
            pitch=one_line(" ".join([title_of(tree), *descriptions, *headings]))[:2000],
            text=visible_text(tree),
            has_offer=any(map(lexicon.words("vendor_link").search, labels)),
            is_publisher=has_publishers_link or bool(_names_of(tree, _PUBLISHERS)),
        )


def site_name(url: str, fetcher: Fetcher) -> str:
    """What the site calls itself, or else what its address suggests. It never fails."""
    try:
        page = fetcher.get(web_address(url))
    except RivalogError:
        return name_from_address(url)
    return HomePage.of(page).name


def _name(tree: HtmlElement, url: str) -> str:
    """Whatever agrees with the address; else the declared name. A title alone may be a slogan."""
    guess = name_from_address(url)
    declared = [meta_content(tree, "og:site_name"), *_names_of(tree, _OWNERS)]
    declared.append(meta_content(tree, "application-name"))
    declared_parts = [part for text in declared for part in _parts(text)]
    title_parts = _parts(title_of(tree))
    for part in sorted(declared_parts + title_parts, key=str.islower):
        if spells(guess, part) or name_key(part) == name_key(domain_of(url)):
            return guess if part.islower() and name_key(part) == name_key(guess) else part
    if short := [part for part in declared_parts if len(part.split()) <= 4]:
        return short[0]
    for words in map(str.split, title_parts):
        runs = (" ".join(words[start : start + size]) for size in (1, 2, 3) for start in range(len(words)))
        if spelled := next((run for run in runs if spells(guess, run)), None):
            return spelled.strip(".!?")
    nameless = not any(character.isalpha() for character in guess) or guess == "localhost"
    return min(title_parts, key=lambda part: len(part.split())) if nameless and title_parts else guess


def _parts(title: str) -> list[str]:
    title = without_legal_suffix(re.sub("[®™]", "", one_line(html.unescape(title[:300]))))
    parts = (_FILLER.sub("", without_legal_suffix(part)) for part in _TITLE_BREAK.split(title))
    no_name = lexicon.words("no_site_name")
    return [part for part in parts if 0 < len(part) <= 100 and not no_name.fullmatch(part)]


def _names_of(tree: HtmlElement, types: re.Pattern[str]) -> list[str]:
    """Of the things in the page's JSON-LD that have one of these types. Empty for one with no name."""
    names = [thing.get("name") for thing in json_ld(tree) if types.search(str(thing.get("@type")))]
    return [name if isinstance(name, str) else "" for name in names]
