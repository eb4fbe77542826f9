"""News articles that a search finds."""

from urllib.parse import urlsplit

from rivalog.domain.base import one_line
from rivalog.domain.errors import InputError
from rivalog.sources.feeds.syndication import is_feed, parse_feed
from rivalog.sources.fetch import Fetcher
from rivalog.sources.kind import Reading, SourceKind, Visit
from rivalog.sources.kinds.hackernews import parse_stories
from rivalog.sources.search.articles import ArticleCollector
from rivalog.sources.search.services import (
    GDELT_REACH_DAYS,
    WebHit,
    WebResults,
    can_search_web,
    parse_hits,
    search_web,
)
from rivalog.sources.urls import web_address

_HITS_AN_ARTICLE = 2


def _check_target(target: str) -> str:
    target = one_line(target)
    if _is_address(target):
        return web_address(target)
    if not 0 < len(target) <= 400:
        raise InputError("search takes a query of up to 400 characters, as in 'search:Acme pricing'.")
    return target


def _read(visit: Visit, fetcher: Fetcher) -> Reading:
    target = _check_target(visit.source.target)
    collector = ArticleCollector(target if _is_address(target) else f"search:{target}", visit)
    window, gaps = collector.window, collector.reading.gaps
    if _is_address(target):
        results = WebResults(_hits_at(target, visit, fetcher))
    else:
        limit = window.articles * _HITS_AN_ARTICLE
        results = search_web(target, fetcher, news=True, since=window.since, until=window.until, limit=limit)
    gaps += results.failures
    if "GDELT" in results.answered and window.days > GDELT_REACH_DAYS:
        gaps.append("GDELT reaches back three months only, so older news was not searched")
    named_first = sorted(results.hits, key=lambda hit: not collector.relevance.names_it(hit.title))
    collector.collect(named_first, fetcher)
    return collector.finish(len(results.hits), whole=not results.failures)


def _is_address(target: str) -> bool:
    return "://" in target.partition(" ")[0] and not target.startswith(("site:", '"'))


def _hits_at(url: str, visit: Visit, fetcher: Fetcher) -> list[WebHit]:
    """A query written as an address, in the shape of any known service or as a feed."""
    asked = None if urlsplit(url).query else {"q": f'"{visit.competitor.name}"', "format": "json"}
    page = fetcher.get(url, params=asked, api=True)
    if is_feed(page):
        return [WebHit(entry.url, entry.title) for entry in parse_feed(page).entries if entry.url]
    if (body := page.json()) == {}:
        return []
    return list(parse_stories(body)) if isinstance(body, dict) and "hits" in body else parse_hits(body)


SEARCH = SourceKind(
    "News search: SearXNG, Tavily, Brave or Serper when set up, else GDELT",
    _read,
    _check_target,
    is_switched_on=lambda settings: bool(settings.url("gdelt")) or can_search_web(settings),
)
