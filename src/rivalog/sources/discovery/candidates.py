"""The sites that search results and Hacker News stories point to."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from rivalog.domain.errors import SourceError
from rivalog.domain.wording import listed
from rivalog.sources.discovery.addresses import domain_of, has_domain, host_of
from rivalog.sources.discovery.home_page import HomePage
from rivalog.sources.fetch import Fetcher
from rivalog.sources.html.articles import fetch_each
from rivalog.sources.kinds.hackernews import find_stories
from rivalog.sources.search.services import WebHit, can_search_web, search_web
from rivalog.sources.urls import url_key


@dataclass
class CandidateSite:
    """One site, and what points to it."""

    url: str
    stories: list[WebHit] = field(default_factory=list)
    results: list[WebHit] = field(default_factory=list)
    lists: list[WebHit] = field(default_factory=list)
    """Articles that link to it."""

    @property
    def votes(self) -> int:
        return len(self.stories) + 2 * len(self.results) + len(self.lists)

    @property
    def label(self) -> str:
        return url_key(self.url)


@dataclass
class SearchResults:
    stories: list[WebHit] = field(default_factory=list)
    results: list[WebHit] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


def search_for_sites(story_query: str, web_query: str, fetcher: Fetcher) -> SearchResults:
    """Hacker News, and web search when it is set up. A `SourceError` when neither answers."""
    found, asked = SearchResults(), 1 + can_search_web(fetcher.settings)
    try:
        found.stories += [story for story in find_stories(story_query, fetcher) if story.is_link]
    except SourceError as error:
        found.failures.append(f"Hacker News {error}")
    if asked > 1:
        try:
            found.results = search_web(web_query, fetcher).hits
        except SourceError as error:
            found.failures.append(str(error))
    if len(found.failures) == asked:
        raise SourceError(listed(found.failures))
    return found


def candidate_sites(found: SearchResults, links: Iterable[tuple[str, WebHit]] = ()) -> list[CandidateSite]:
    """The most voted first. `links` are addresses with the article that gives each."""
    sites: dict[str, CandidateSite] = {}

    def site(url: str) -> CandidateSite:
        return sites.setdefault(url_key(home_of(url)), CandidateSite(home_of(url)))

    for story in found.stories:
        site(story.url).stories.append(story)
    for result in found.results:
        site(result.url).results.append(result)
    for url, article in links:
        if home_of(url) != home_of(article.url) and article not in site(url).lists:
            site(url).lists.append(article)
    return sorted(sites.values(), key=lambda site: -site.votes)


def home_of(url: str) -> str:
    """The domain's front page. A host without a domain is taken to keep a site in each folder."""
    parts = urlsplit(url)
    host = parts.netloc.rpartition("@")[2]
    if not has_domain(url):
        folder, slash, _ = parts.path.lstrip("/").partition("/")
        return f"{parts.scheme}://{host}/{folder + slash if slash else ''}"
    return f"{parts.scheme}://{host if host_of(url) == domain_of(url) else domain_of(url)}/"


def fetch_home_pages(
    sites: list[CandidateSite], fetcher: Fetcher
) -> list[tuple[CandidateSite, HomePage | SourceError]]:
    homes = fetch_each(fetcher, [site.url for site in sites], lambda _, page: HomePage.of(page))
    return list(zip(sites, homes, strict=True))
