"""Finds companies' sites through Hacker News and web search: one by its name, or several by a topic."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from rivalog.domain.base import Line, Model
from rivalog.domain.errors import InputError, SourceError
from rivalog.domain.names import name_key, without_legal_suffix
from rivalog.domain.watchlist import Competitor, Source
from rivalog.domain.wording import listed, plural
from rivalog.language.text.mentions import find_mentions
from rivalog.sources.discovery.addresses import (
    domain_of,
    has_domain,
    host_of,
    is_named_after,
    is_platform,
    name_from_address,
    spells,
)
from rivalog.sources.discovery.home_page import HomePage
from rivalog.sources.discovery.topics import may_have_namesakes, topic_share, topic_words
from rivalog.sources.fetch import Fetcher
from rivalog.sources.html.articles import fetch_each
from rivalog.sources.html.metadata import page_links
from rivalog.sources.kinds.hackernews import find_stories
from rivalog.sources.search.services import WebHit, can_search_web, search_web
from rivalog.sources.urls import url_key

_MOST_NAMED = 5
_MOST_OTHERS = 2
_CLEAR_LEAD = 3
_MOST_ROUND_UPS = 3
_MOST_CANDIDATES = 30
_MOST_SUGGESTIONS = 10
_ROUND_UP_WORDS = {"best", "top", "alternatives", "comparison", "compared", "comparing", "vs", "vs."}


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


def _search_for_sites(story_query: str, web_query: str, fetcher: Fetcher) -> SearchResults:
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


def _candidate_sites(found: SearchResults, links: Iterable[tuple[str, WebHit]] = ()) -> list[CandidateSite]:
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


def _fetch_home_pages(
    sites: list[CandidateSite], fetcher: Fetcher
) -> list[tuple[CandidateSite, HomePage | SourceError]]:
    homes = fetch_each(fetcher, [site.url for site in sites], lambda _, page: HomePage.of(page))
    return list(zip(sites, homes, strict=True))


def find_site(name: str, topic: str, fetcher: Fetcher) -> Source:
    """The company's site with the reason for thinking so, or a `SourceError` that says why there is none."""
    bare = without_legal_suffix(name)
    found = _search_for_sites(bare, " ".join([bare, *topic_words(topic)]), fetcher)
    found.stories = [s for s in found.stories if find_mentions(s.title, [bare]) or _has_name(s.url, bare)]
    site, home = _choose(bare, topic, found, fetcher)
    return Source(kind="site", target=site.url, reason=_why_chosen(bare, topic, site, home, found))


def default_sources(competitor: Competitor, topic: str) -> list[Source]:
    """The searches that a discovered competitor gets. The topic narrows one for a name that others share."""
    name = without_legal_suffix(competitor.name).replace('"', "")
    narrowing = topic_words(topic)[:4] if may_have_namesakes(name) else []
    return [
        Source(kind="hackernews", target=competitor.name, reason=f"Hacker News stories that name {name}"),
        Source(kind="search", target=" ".join([f'"{name}"', *narrowing]), reason=f"news that names {name}"),
    ]


def _has_name(url: str, name: str) -> bool:
    return is_named_after(url, name) if has_domain(url) else spells(url.split("/", 4)[3], name)


def _choose(name: str, topic: str, found: SearchResults, fetcher: Fetcher) -> tuple[CandidateSite, HomePage]:
    sites = _candidate_sites(found)
    named = [site for site in sites if _has_name(site.url, name)][:_MOST_NAMED]
    others = [site for site in sites if not _has_name(site.url, name) and not is_platform(site.url)]
    opened = _fetch_home_pages(named + others[:_MOST_OTHERS], fetcher)
    unread = [(site, home) for site, home in opened if isinstance(home, SourceError) and site in named]
    by_address: dict[str, tuple[CandidateSite, HomePage]] = {}
    for site, home in opened:
        if isinstance(home, HomePage) and _calls_itself(name, home, site in named):
            by_address.setdefault(url_key(home.url), (site, home))  # An old domain may lead to the new one.
    theirs = list(by_address.values())
    if not theirs:
        causes = [f"{site.label} {error}" for site, error in unread] + found.failures
        raise SourceError(listed(causes) or "no story or search result leads to a site of that name")
    fit = {site.url: _fit(topic, site, home) for site, home in theirs}
    theirs.sort(key=lambda pair: (-fit[pair[0].url], -pair[0].votes))
    best, home = theirs[0]
    if not fit[best.url] and topic_words(topic) and may_have_namesakes(name):
        labels = listed([site.label for site, _ in theirs])
        raise SourceError(f"nothing about {topic} was found at {labels}, which may be a namesake")
    rivals = [site for site, _ in theirs[1:] if fit[site.url] == fit[best.url]]
    rivals += [site for site, _ in unread if site.votes > best.votes and fit[best.url] < 1]
    if close := [site.label for site in rivals if best.votes < _CLEAR_LEAD * site.votes]:
        raise SourceError(f"it could be {listed([best.label, *close], 'or')}")
    return best, home


def _calls_itself(name: str, home: HomePage, address_agrees: bool) -> bool:
    if home.is_parked:
        return False
    if name_key(home.name) == name_key(name) != name_key(name_from_address(home.url)):
        return True
    return address_agrees and name_key(name) in name_key(f"{home.pitch} {home.text[:3000]}")


def _fit(topic: str, site: CandidateSite, home: HomePage) -> float:
    """Story titles help with a page that a script draws. Search titles merely echo the query."""
    return topic_share(topic, " ".join([home.pitch, *(story.title for story in site.stories), home.text]))


def _why_chosen(name: str, topic: str, site: CandidateSite, home: HomePage, found: SearchResults) -> str:
    facts = []
    if count := len(site.stories):
        total, link = len(found.stories), "links" if count == 1 else "link"
        stories = f"{count} of {total} Hacker News stories" if total > 1 else "the one Hacker News story"
        facts.append(f"{stories} about {name} {link} to {site.label}")
    if site.results:
        facts.append(f"{site.label} is result {found.results.index(site.results[0]) + 1} of a web search")
    speaks = f" and speaks of {topic}" if topic_share(topic, f"{home.pitch} {home.text}") == 1 else ""
    return "; ".join([*facts, f"its home page names {name}{speaks}"])


class Suggestion(Model):
    name: Line
    site: Line
    reason: Line


def suggest_competitors(topic: str, fetcher: Fetcher) -> list[Suggestion]:
    """Companies whose own home page offers what the topic names, the most cited first."""
    if not (words := topic_words(topic)):
        raise InputError(f"{topic!r} does not say what the companies do. Try one like 'web analytics'.")
    try:
        found = _search_for_sites(" ".join(words), topic, fetcher)
    except SourceError as error:
        raise SourceError(f"No competitors could be suggested: {error}. Name them yourself.") from None
    links = _round_up_links(found.results + found.stories, fetcher)
    sites = [site for site in _candidate_sites(found, links) if not is_platform(site.url)][:_MOST_CANDIDATES]
    opened = _fetch_home_pages(sites, fetcher)
    suggestions: dict[str, Suggestion] = {}
    for site, home in opened:
        if isinstance(home, HomePage) and _competes(home, topic):
            suggestion = Suggestion(name=home.name, site=site.url, reason=_why_suggested(site, topic))
            suggestions.setdefault(name_key(home.name), suggestion)
    if opened and not any(isinstance(home, HomePage) for _, home in opened):
        found.failures.append(f"none of the sites found could be read ({sites[0].label} {opened[0][1]})")
    if found.failures and not suggestions:
        raise SourceError(f"No competitors could be suggested: {listed(found.failures)}. Name them yourself.")
    return list(suggestions.values())[:_MOST_SUGGESTIONS]


def _round_up_links(hits: list[WebHit], fetcher: Fetcher) -> Iterator[tuple[str, WebHit]]:
    """A "ten best" article is no competitor, but it links to some."""
    round_ups = [hit for hit in hits if _ROUND_UP_WORDS & set(hit.title.lower().split())]
    for hit in round_ups[:_MOST_ROUND_UPS]:
        with suppress(SourceError):
            page = fetcher.get(hit.url, retries=False)
            tree = page.html()
            body = next(tree.iter("article"), tree)
            yield from ((link.url, hit) for link in page_links(body, page.url))


def _competes(home: HomePage, topic: str) -> bool:
    """The topic is what it leads with, not one line of a large company's menu."""
    in_pitch, in_all = topic_share(topic, home.pitch), topic_share(topic, f"{home.pitch} {home.text}")
    return in_pitch >= 0.5 and in_all > 0.6 and home.has_offer and not (home.is_publisher or home.is_parked)


def _why_suggested(site: CandidateSite, topic: str) -> str:
    hits = {"Hacker News story": site.stories, "search result": site.results, "round-up": site.lists}
    counts = [f"{len(of)} {noun if len(of) == 1 else plural(noun)}" for noun, of in hits.items() if of]
    return f"its home page offers {topic}; found through {listed(counts)}"
