"""From a topic alone to companies worth confirming."""

from collections.abc import Iterator
from contextlib import suppress

from rivalog.domain.base import Line, Model
from rivalog.domain.errors import InputError, SourceError
from rivalog.domain.names import name_key
from rivalog.domain.wording import listed
from rivalog.sources.discovery.addresses import is_platform
from rivalog.sources.discovery.candidates import (
    CandidateSite,
    candidate_sites,
    fetch_home_pages,
    search_for_sites,
)
from rivalog.sources.discovery.home_page import HomePage
from rivalog.sources.discovery.topics import topic_share, topic_words
from rivalog.sources.fetch import Fetcher
from rivalog.sources.html.metadata import page_links
from rivalog.sources.search.services import WebHit

_MOST_ROUND_UPS = 3
_MOST_CANDIDATES = 30
_MOST_SUGGESTIONS = 10
_ROUND_UP_WORDS = {"best", "top", "alternatives", "comparison", "compared", "comparing", "vs", "vs."}


class Suggestion(Model):
    name: Line
    site: Line
    reason: Line


def suggest_competitors(topic: str, fetcher: Fetcher) -> list[Suggestion]:
    """Companies whose own home page offers what the topic names, the most cited first."""
    if not (words := topic_words(topic)):
        raise InputError(f"{topic!r} does not say what the companies do. Try one like 'web analytics'.")
    try:
        found = search_for_sites(" ".join(words), topic, fetcher)
    except SourceError as error:
        raise SourceError(f"No competitors could be suggested: {error}. Name them yourself.") from None
    links = _round_up_links(found.results + found.stories, fetcher)
    sites = [site for site in candidate_sites(found, links) if not is_platform(site.url)][:_MOST_CANDIDATES]
    opened = fetch_home_pages(sites, fetcher)
    suggestions: dict[str, Suggestion] = {}
    for site, home in opened:
        if isinstance(home, HomePage) and _competes(home, topic):
            suggestion = Suggestion(name=home.name, site=site.url, reason=_reason(site, topic))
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
    leads_with = (
        topic_share(topic, home.pitch) >= 0.5 and topic_share(topic, f"{home.pitch} {home.text}") > 0.6
    )
    return leads_with and home.has_offer and not (home.is_publisher or home.is_parked)


def _reason(site: CandidateSite, topic: str) -> str:
    counts = (
        (len(site.stories), "Hacker News story", "Hacker News stories"),
        (len(site.results), "search result", "search results"),
        (len(site.lists), "round-up", "round-ups"),
    )
    sources = listed([f"{count} {one if count == 1 else many}" for count, one, many in counts if count])
    return f"its home page offers {topic}; found through {sources}"
