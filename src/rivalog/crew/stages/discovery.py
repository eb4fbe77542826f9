"""Searches, sources and competitors that a model suggests. None counts until code has opened it."""

import re
from dataclasses import replace

from pydantic import BaseModel

from rivalog.crew.desk import Desk
from rivalog.crew.stages.citing import competitor_named
from rivalog.domain.base import one_line
from rivalog.domain.errors import SourceError
from rivalog.domain.names import name_key
from rivalog.domain.watchlist import Competitor, Source, Topic, Watch
from rivalog.language.text.mentions import find_mentions
from rivalog.language.verify import Rejected, Surplus
from rivalog.pipeline.engine import FoundSources
from rivalog.sources.discovery.home_page import HomePage
from rivalog.sources.discovery.topics import topic_share
from rivalog.sources.feeds.syndication import is_feed
from rivalog.sources.fetch import Fetcher, Page
from rivalog.sources.urls import url_key, web_address

_REASON = "the Discovery agent proposed it"
_MOST_SUGGESTED = 3
_MOST_QUERIES_EACH = 2
_MOST_SHOWN = 30


class Query(BaseModel):
    competitor: str
    query: str


class LikelySource(BaseModel):
    competitor: str
    url: str


class Newcomer(BaseModel):
    name: str
    site: str


class Discoveries(BaseModel):
    queries: list[Query]
    sources: list[LikelySource]
    competitors: list[Newcomer]


def is_under(url: str, site: str) -> bool:
    return f"{url_key(url).rstrip('/')}/".startswith(f"{url_key(site).rstrip('/')}/")


class Discovery:
    def __init__(self, desk: Desk, topic: Topic, leads: FoundSources, fetcher: Fetcher) -> None:
        self._desk, self._topic, self._leads, self._fetcher = desk, topic, leads, fetcher
        self._known: dict[str, list[Source]] = {}
        for watch in (*topic.watches, *leads.watches):
            self._known.setdefault(watch.competitor.name, []).extend(watch.sources)
        self._found: list[Watch] = []
        self.suggested: list[str] = []

    def run(self) -> FoundSources:
        """The agent is asked once for each watchlist, so a week with nothing new calls no model."""
        desk, names = self._desk, sorted(self._known)
        question = desk.question(names, self._topic.about)
        if desk.answers.get(question) is not None:
            return self._leads
        material = {
            "topic": self._topic.name,
            "about_us": self._topic.about[:1_000],
            "competitors": {
                name: {
                    "sources": [str(source).partition("?")[0][:150] for source in sources[:5]],
                    "events_in_memory": desk.store.get_profile(
                        name, as_of=desk.assignment.as_of
                    ).counts_by_type,
                }
                for name, sources in list(self._known.items())[:_MOST_SHOWN]
            },
        }
        if desk.consult(material, Discoveries, self._judge) is not None:
            desk.answers.keep(question, "asked", names)
        sited = {watch.competitor.name for watch in self._found if watch.sources[0].kind == "site"}
        unfound = {name: why for name, why in self._leads.unfound.items() if name not in sited}
        return replace(self._leads, watches=[*self._leads.watches, *self._found], unfound=unfound)

    def _judge(self, item: Query | LikelySource | Newcomer) -> None:
        if isinstance(item, Newcomer):
            return self._suggest(item)
        name = competitor_named(item.competitor, self._topic)
        competitor = next(each for each in self._topic.competitors if each.name == name)
        source = self._search(item, competitor) if isinstance(item, Query) else self._source(item, name)
        self._known[name].append(source)
        return self._found.append(Watch(competitor=competitor, sources=[source]))

    def _search(self, item: Query, competitor: Competitor) -> Source:
        query = one_line(item.query)
        if len(query) > 120 or "://" in query or not find_mentions(query.title(), [competitor]):
            raise Rejected(f"a query is a few words, with {competitor.name} among them")
        searches = [source for source in self._known[competitor.name] if source.kind == "search"]
        if any(source.target.casefold() == query.casefold() for source in searches):
            raise Surplus("it is searched for already")
        if sum(source.reason == _REASON for source in searches) >= _MOST_QUERIES_EACH:
            raise Surplus(f"there is room for {_MOST_QUERIES_EACH} queries a competitor")
        self._spend()
        return Source(kind="search", target=query, reason=_REASON)

    def _source(self, item: LikelySource, name: str) -> Source:
        if any(url_key(source.target) == url_key(web_address(item.url)) for source in self._known[name]):
            raise Surplus("it is watched already")
        sites = [source.target for source in self._known[name] if source.kind == "site"]
        page = self._open(item.url)
        is_its_own = any(is_under(page.url, site) for site in sites)
        if is_feed(page):
            if is_its_own:
                raise Surplus("the feeds of its own site are found by reading the site")
            return Source(kind="news", target=page.url, reason=_REASON)
        if is_its_own and re.search(r"/(?:pricing|plans)/?$", page.url):
            return Source(kind="pricing", target=page.url, reason=_REASON)
        if sites:
            raise Surplus("it is neither a feed nor the competitor's pricing page")
        self._require_home_of(name, page)
        return Source(kind="site", target=page.url, reason=f"{_REASON}, and it names {name} and the topic")

    def _suggest(self, item: Newcomer) -> None:
        known = {name_key(name) for each in self._topic.competitors for name in each.names}
        if name_key(item.name) in known or len(self.suggested) >= _MOST_SUGGESTED:
            raise Surplus("it is watched already, or there are suggestions enough")
        page = self._open(item.site)
        self.suggested.append(f"{self._require_home_of(item.name, page)} ({page.url})")

    def _require_home_of(self, name: str, page: Page) -> str:
        home = HomePage.of(page)
        if home.is_parked or home.is_publisher or name_key(home.name) != name_key(name):
            raise Rejected("the page at that address is not that company's home page")
        if topic_share(self._topic.name, f"{home.pitch} {home.text}") < 0.5:
            raise Rejected("that site does not speak of the topic, so it may be a namesake")
        return home.name

    def _open(self, url: str) -> Page:
        self._spend()
        try:
            return self._fetcher.get(web_address(url))
        except SourceError as error:
            raise Rejected(f"that address {error}") from None

    def _spend(self) -> None:
        if self._desk.sources_left <= 0:
            raise Surplus("the budget of sources was reached")
        self._desk.sources_left -= 1
