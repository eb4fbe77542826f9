"""A bounded walk over one site, which tells a real page from a "not found" that is served with status 200."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from urllib.parse import urljoin, urlsplit

from lxml import etree
from lxml.html import HtmlElement
from protego import Protego

from rivalog import lexicon
from rivalog.sources.discovery.addresses import SiteScope, host_of, is_named_after, spells
from rivalog.sources.fetch import Fetcher, Page
from rivalog.sources.fetch.errors import FetchError, is_transient
from rivalog.sources.fetch.hosts import ROBOTS_BYTES
from rivalog.sources.fetch.page import parse_html
from rivalog.sources.html.metadata import Link, declared_feeds, page_links, title_of, visible_text
from rivalog.sources.urls import url_key

_MOST_REQUESTS = 100
_MOST_BYTES = 40_000_000
_FAILURES_THAT_END_GUESSING = 3
_MOST_FAILURES = 6
_MOST_CANDIDATES = 3
_MOST_SITEMAPS = 5
_MOST_IN_A_SITEMAP = 5000
_LIKELY_SITEMAP = re.compile(r"page|main|static|blog|news|post|changelog", re.IGNORECASE)
_NOT_FOUND = re.compile(
    r"\b404\b|not found|(n't|n’t|not|cannot) (be found|exist|find)|nicht gefunden|introuvable", re.IGNORECASE
)


@dataclass(frozen=True)
class SiteSection:
    """A part that many sites have."""

    name: str
    """The lexicon's entry `NAME_section` has what sites call it."""
    usual_paths: tuple[str, ...] = ()

    def is_called(self, text: str) -> bool:
        plain = "-".join(re.findall(r"[^\W_]+", re.sub(r"['’]|\.(html?|php|aspx?)$", "", text.lower())))
        bare = re.sub(r"^(?:our|the|see|view|all)-", "", plain)
        return bool(lexicon.words(f"{self.name}_section").fullmatch(bare))


class Explorer:
    def __init__(self, typed: str, home: Page, names: list[str], fetcher: Fetcher) -> None:
        self.home, self.names, self.fetcher = home, names, fetcher
        self.failures: list[str] = []
        """Those that may be temporary, and so leave the search unfinished."""
        self._pages: dict[str, Page | None] = {home.url: home}
        self._trees: dict[str, HtmlElement] = {}
        self._scopes = [SiteScope.of(typed)]
        if home.url not in self._scopes[0]:
            self._scopes.append(SiteScope.of(home.url))
        self.root = urljoin(home.url, self._scopes[-1].folder)

    def owns(self, url: str) -> bool:
        return any(url in scope for scope in self._scopes)

    def is_neighbour(self, url: str) -> bool:
        """Whether it lies in another folder of a shared host."""
        return not self.owns(url) and any(scope.shares_host(url) for scope in self._scopes)

    def is_named(self, handle: str) -> bool:
        return any(spells(handle, name) for name in self.names)

    def get(self, url: str, *, guess: bool = False) -> Page | None:
        if url not in self._pages:
            if len(self.failures) >= (_FAILURES_THAT_END_GUESSING if guess else _MOST_FAILURES):
                return None
            size = sum(len(page.body) for page in self._pages.values() if page)
            if len(self._pages) > _MOST_REQUESTS or size > _MOST_BYTES:
                self.failures.append("is too large to search")
                return None
            self._pages[url] = self._fetch(url, guess)
        return self._pages[url]

    def tree(self, page: Page) -> HtmlElement:
        """Parsed once, with its links as written."""
        if page.url not in self._trees:
            self._trees[page.url] = parse_html(page.text)
        return self._trees[page.url]

    def links(self, page: Page) -> list[Link]:
        return self._in_folder(page, page_links)

    def declared_feeds(self, page: Page) -> list[Link]:
        return self._in_folder(page, declared_feeds)

    def pages_of(self, section: SiteSection, *, guess: bool, outside: bool) -> Iterator[tuple[Page, str]]:
        """Real pages that may be the section, the likeliest first, each with how it was found."""
        tried: set[str] = set()
        for url, how, guessed in self._candidates(section, guess, outside):
            page = None if url_key(url) in tried else self.get(url, guess=guessed)
            if page is None or url_key(page.url) in tried or self.is_neighbour(page.url):
                continue
            tried.add(url_key(page.url))
            if not self._is_soft_404(page, guessed):
                yield page, how

    def _candidates(
        self, section: SiteSection, guess: bool, outside: bool
    ) -> Iterator[tuple[str, str, bool]]:
        links = self.links(self.home)
        if self._names_section(self.home.url, section):
            yield self.home.url, "is the address given", False
        own = [link for link in links if self.owns(link.url)]
        by_address = sorted((link.url for link in own if self._names_section(link.url, section)), key=len)
        by_label = [
            link.url
            for link in links
            if section.is_called(link.label)
            and (self.owns(link.url) or (outside and self._is_own_elsewhere(link)))
        ]
        for url in list(dict.fromkeys(by_address + by_label))[:_MOST_CANDIDATES]:
            yield url, "is linked from the home page", False
        for url in self._parents([link.url for link in own], section):
            yield url, "holds pages that the home page links to", True
        if guess:
            for path in section.usual_paths:
                yield urljoin(self.root, path), "stands at the usual path", True
            for url in self._parents(self._sitemap, section):
                yield url, "is in the sitemap", True

    def _names_section(self, url: str, section: SiteSection) -> bool:
        segments = Link(url).segments[len(Link(self.root).segments) :]
        if segments:
            return len(segments) <= 3 and section.is_called(segments[-1])
        return host_of(url).count(".") > 1 and section.is_called(host_of(url).partition(".")[0])

    def _parents(self, urls: list[str], section: SiteSection) -> list[str]:
        """The section's own address, from those of pages in it."""
        found = set()
        for url in urls:
            segments = urlsplit(url).path.split("/")[:6]
            for end, segment in enumerate(segments, start=1):
                if section.is_called(segment):
                    found.add(urljoin(url, "/".join(segments[:end])))
        shortest_first = sorted(filter(self.owns, found), key=lambda url: (len(url), url))
        return shortest_first[:_MOST_CANDIDATES]

    def _is_own_elsewhere(self, link: Link) -> bool:
        """Whether it is the company's own place on another host, such as a blogging service."""
        handles = [host_of(link.url).partition(".")[0], *link.segments[:2]]
        named = any(map(self.is_named, handles)) or any(is_named_after(link.url, name) for name in self.names)
        return named and not self.is_neighbour(link.url)

    def _is_soft_404(self, page: Page, guessed: bool) -> bool:
        if page is self.home:
            return False
        if page.url.rstrip("/") in (self.home.url.rstrip("/"), self.root.rstrip("/")):
            return True
        if _NOT_FOUND.search(title_of(self.tree(page))):
            return True
        if not guessed:
            return False
        nowhere = self.get(urljoin(self.root, "no-such-page-here"), guess=True)
        return any(self._words(page) == self._words(other) for other in (self.home, nowhere) if other)

    def _words(self, page: Page) -> str:
        """Less the page's own name, which error pages like to repeat."""
        return visible_text(self.tree(page)).replace(page.url.rstrip("/").rpartition("/")[2], "")

    def _in_folder(self, page: Page, find: Callable[[HtmlElement, str], list[Link]]) -> list[Link]:
        """A site typed without its last slash still means its own folder by "feed.xml"."""
        links = find(self.tree(page), page.url)
        if f"{page.url}/" != self.root:
            return links
        inside = {link.url for link in links if self.owns(link.url)}
        pairs = zip(links, find(self.tree(page), self.root), strict=True)
        return [link if link.url in inside else moved for link, moved in pairs]

    @cached_property
    def _sitemap(self) -> list[str]:
        """From the sitemaps in robots.txt or at the usual path, and the likeliest parts of an index."""
        robots = self.get(urljoin(self.root, "/robots.txt"), guess=True)
        declared = filter(self.owns, Protego.parse(robots.text[:ROBOTS_BYTES] if robots else "").sitemaps)
        waiting = list(declared)[:2] or [urljoin(self.root, "sitemap.xml")]
        addresses: list[str] = []
        parser = etree.XMLParser(recover=True, resolve_entities=False)
        for url in islice(waiting, _MOST_SITEMAPS):
            page = self.get(url, guess=True)
            if not page or (tree := etree.fromstring(page.body.strip() or b"<empty/>", parser)) is None:
                continue
            listed = [(place.text or "").strip() for place in tree.iterfind("{*}*/{*}loc")]
            if str(tree.tag).endswith("sitemapindex"):
                waiting += sorted(filter(self.owns, listed), key=lambda url: not _LIKELY_SITEMAP.search(url))
            else:
                addresses += filter(self.owns, sorted(listed, key=len)[:_MOST_IN_A_SITEMAP])
        return addresses

    def _fetch(self, url: str, guess: bool) -> Page | None:
        try:
            return self.fetcher.get(url, retries=not guess)
        except FetchError as error:
            # Some servers answer 500 for any path that they do not know.
            if is_transient(error) and not (guess and error.status == 500):
                self.failures.append(str(error))
            return None
