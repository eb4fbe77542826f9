"""Stories on Hacker News that name a competitor or link to its site."""

import datetime as dt
import re
from calendar import timegm
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import parse_qs, urlencode, urlsplit

from rivalog.domain.base import one_line
from rivalog.domain.documents import Document
from rivalog.domain.errors import InputError, SourceError
from rivalog.domain.names import name_key, without_legal_suffix
from rivalog.sources.api_targets import day_of
from rivalog.sources.discovery.addresses import has_domain, host_of, looks_like_site
from rivalog.sources.fetch import Fetcher
from rivalog.sources.fetch.page import parse_html
from rivalog.sources.html.text import words
from rivalog.sources.kind import Reading, SourceKind, Visit
from rivalog.sources.search.articles import ArticleCollector
from rivalog.sources.search.services import WebHit, address_of, plain_title, reply_rows
from rivalog.sources.urls import url_key, web_address

_SITE = "https://news.ycombinator.com"
_STORIES_A_QUERY = 100
_WEB_PAGES = ("hn.algolia.com", "news.ycombinator.com")
_MOST_NAMES = 4
_MOST_SLICES = 8
_MOST_TEXT_POSTS = 3
_POINTS_TO_BELIEVE_A_TEXT_POST = 10
_YEAR = re.compile(r"[(\[]((?:19|20)\d\d)[)\]]")


@dataclass(frozen=True)
class Submission(WebHit):
    points: int = 0
    markup: str = ""
    """The whole of a post that links nowhere. Its `url` is then its page on Hacker News."""

    @property
    def is_link(self) -> bool:
        return not self.url.startswith(f"{_SITE}/")


def find_stories(
    text: str,
    fetcher: Fetcher,
    *,
    within: str = "title,url",
    since: dt.date | None = None,
    until: dt.date | None = None,
    endpoint: str = "",
) -> list[Submission]:
    """The best stories. The index matches loosely, so check them. What `endpoint` itself asks for stands."""
    if not (url := endpoint or fetcher.settings.url("hackernews")):
        raise SourceError("is switched off: RIVALOG_HACKERNEWS_URL is off")
    if not endpoint or urlsplit(url)[2:4] in (("", ""), ("/", "")):
        url = f"{url.rstrip('/')}/api/v1/search"
    given = parse_qs(urlsplit(url).query)
    params: dict[str, Any] = {"tags": "story", "hitsPerPage": _STORIES_A_QUERY}
    if "query" not in given:
        params |= {"query": text, "restrictSearchableAttributes": within, "typoTolerance": "false"}
    limits = [f"created_at_i>={timegm(since.timetuple())}"] if since else []
    limits += [f"created_at_i<{timegm(until.timetuple()) + 86_400}"] if until else []
    if limits:
        params["numericFilters"] = ",".join(limits)
    params = {name: value for name, value in params.items() if name not in given}
    return parse_stories(fetcher.get(url, params=params, api=True).json())


def parse_stories(body: Any) -> list[Submission]:
    stories = []
    for row in reply_rows(body):
        number, text, points = str(row.get("objectID", "")), row.get("story_text"), row.get("points")
        url = address_of(row.get("url")) or (f"{_SITE}/item?id={number}" if number.isdecimal() else None)
        day = day_of(row.get("created_at"))
        with suppress(KeyError, TypeError, ValueError, OverflowError, OSError):
            day = day or dt.datetime.fromtimestamp(row["created_at_i"], dt.UTC).date()
        if url and (title := plain_title(row.get("title"))):
            points, text = points if isinstance(points, int) else 0, text if isinstance(text, str) else ""
            stories.append(Submission(url, title, day, points, text))
    return stories


def _check_target(target: str) -> str:
    target = one_line(target)
    if "://" in target:
        url = web_address(target)
        parts = urlsplit(url)
        asked = parse_qs(parts.query)
        if host_of(url) in _WEB_PAGES and "/api/" not in parts.path:
            query = asked.get("query") or asked.get("site") or [""]
            return _check_target(query[0].rpartition("://")[2])
        is_api = parts.path.strip("/") or parts.query or not has_domain(url)
        return url if is_api else host_of(url)
    if not 0 < len(target) <= 200:
        raise InputError(
            "hackernews takes a name or a domain of up to 200 characters, as in hackernews:Acme."
        )
    return target


def _read(visit: Visit, fetcher: Fetcher) -> Reading:
    target = _check_target(visit.source.target)
    endpoint = target if "://" in target else ""
    if name_key(target) == name_key(visit.competitor.name):
        queries, own_query = visit.competitor.names[:_MOST_NAMES], ""
    else:
        queries, own_query = ([visit.competitor.name], "") if endpoint else ([target], target)
    is_site = bool(own_query) and looks_like_site(target)
    shown = endpoint or f"https://hn.algolia.com/?{urlencode({'query': target})}"
    collector = ArticleCollector(shown, visit, [target] if is_site else [])
    ask = partial(find_stories, fetcher=fetcher, endpoint=endpoint, within="url" if is_site else "title,url")
    stories = {
        story
        for query in queries
        for part in collector.window.slices(_MOST_SLICES)
        for story in ask(without_legal_suffix(query), since=part.since, until=part.until)
    }

    def fits(story: Submission) -> bool:
        if is_site:
            return collector.relevance.is_known_site(story.url)
        if collector.relevance.may_be_its_site(story.url) or collector.relevance.names_it(story.title):
            return True
        # A query of the user's own may aim at a product, so there the page itself decides.
        return bool(own_query) and set(words(own_query)) <= set(words(story.title))

    best_first = sorted(stories, key=lambda story: (-story.points, story.url, story.sighted or dt.date.max))
    wanted = [story for story in best_first if fits(story) and not _is_old(story)]
    first_submitted = partial(_first_submitted, known=wanted, fetcher=fetcher, endpoint=endpoint)
    collector.collect([story for story in wanted if story.is_link], fetcher, first_submitted)
    for story in [story for story in wanted if _is_news_itself(story, visit.as_of)][:_MOST_TEXT_POSTS]:
        if collector.is_new(story.url):
            text = parse_html(story.markup.replace("<p>", "\n<p>")).text_content()
            collector.add(Document(title=story.title, text=text, url=story.url, published=story.sighted))
    return collector.finish(len(wanted))


def _is_old(story: Submission) -> bool:
    """By custom an old article is submitted with its year in brackets."""
    year = _YEAR.search(story.title)
    return bool(year and story.sighted and int(year[1]) < story.sighted.year)


def _is_news_itself(story: Submission, as_of: dt.date) -> bool:
    """Anyone can post a text, so it takes votes; and a question reports nothing."""
    if story.is_link or not story.markup or story.title.lower().startswith("ask hn"):
        return False
    return story.points >= _POINTS_TO_BELIEVE_A_TEXT_POST and (story.sighted or dt.date.max) <= as_of


def _first_submitted(hit: WebHit, known: list[Submission], fetcher: Fetcher, endpoint: str) -> dt.date | None:
    """An undated page is as old as its first submission. When that cannot be had, it stays undated."""
    key = url_key(hit.url)
    try:
        earlier = find_stories(key, fetcher, within="url", endpoint=endpoint.partition("?")[0])
    except SourceError:
        return None
    return min((s.sighted for s in (*known, *earlier) if s.sighted and url_key(s.url) == key), default=None)


HACKERNEWS = SourceKind(
    "Stories on Hacker News, by name or by domain",
    _read,
    _check_target,
    is_switched_on=lambda settings: bool(settings.url("hackernews")),
)
