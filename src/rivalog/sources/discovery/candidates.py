"""The sites that search results and Hacker News stories point to."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from rivalog.domain.errors import SourceError
from rivalog.domain.wording import listed
from rivalog.sources.discovery.addresses import domain_of, has_domain, host_of
from rivalog.sources.discovery.home_page import HomePage
from rivalog.sources.fetch import Fetcher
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


def ask_around(story_query: str, web_query: str, fetcher: Fetcher) -> SearchResults:
    """Hacker News, and web search when it is set up. A `SourceError` when neither answers."""
    answers, asked = SearchResults(), 1 + can_search_web(fetcher.settings)
    try:
        answers.stories += [story for story in find_stories(story_query, fetcher) if story.is_link]
    except SourceError as error:
        answers.failures.append(f"Hacker News {error}")
    if asked > 1:
        try:
            answers.results = search_web(web_query, fetcher).hits
        except SourceError as error:
            answers.failures.append(str(error))
    if len(answers.failures) == asked:
        raise SourceError(listed(answers.failures))
    return answers


def gather_leads(answers: SearchResults, links: Iterable[tuple[str, WebHit]] = ()) -> list[CandidateSite]:
    """The most voted first. `links` are addresses with the article that gives each."""
    leads: dict[str, CandidateSite] = {}

    def lead(url: str) -> CandidateSite:
        return leads.setdefault(url_key(home_of(url)), CandidateSite(home_of(url)))

    for story in answers.stories:
        lead(story.url).stories.append(story)
    for result in answers.results:
        lead(result.url).results.append(result)
    for url, article in links:
        if home_of(url) != home_of(article.url) and article not in lead(url).lists:
            lead(url).lists.append(article)
    return sorted(leads.values(), key=lambda lead: -lead.votes)


def home_of(url: str) -> str:
    """The domain's front page. A host without a domain is taken to keep a site in each folder."""
    parts = urlsplit(url)
    host = parts.netloc.rpartition("@")[2]
    if not has_domain(url):
        folder, slash, _ = parts.path.lstrip("/").partition("/")
        return f"{parts.scheme}://{host}/{folder + slash if slash else ''}"
    return f"{parts.scheme}://{host if host_of(url) == domain_of(url) else domain_of(url)}/"


def open_homes(
    leads: list[CandidateSite], fetcher: Fetcher
) -> list[tuple[CandidateSite, HomePage | SourceError]]:
    def fetch(lead: CandidateSite) -> HomePage | SourceError:
        try:
            return HomePage.of(fetcher.get(lead.url))
        except SourceError as error:
            return error

    with ThreadPoolExecutor(6) as pool:
        return list(zip(leads, pool.map(fetch, leads), strict=True))
