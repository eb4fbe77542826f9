"""Searches, sources and competitors that a model suggests. None counts until code has opened it."""

import re
from collections import defaultdict

from pydantic import BaseModel

from rivalog.crew.run_tools import is_on_site, memory_tool
from rivalog.crew.session import CrewSession
from rivalog.domain.base import one_line
from rivalog.domain.errors import SourceError
from rivalog.domain.names import name_key
from rivalog.domain.watchlist import Competitor, Source, Topic, Watch
from rivalog.language.text.mentions import find_mentions
from rivalog.language.verify import Rejected, Unused
from rivalog.language.verify.events import company_named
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


class ProposedSearch(BaseModel):
    competitor: str
    query: str


class ProposedSource(BaseModel):
    competitor: str
    url: str


class ProposedCompetitor(BaseModel):
    name: str
    site: str


class Discoveries(BaseModel):
    queries: list[ProposedSearch]
    sources: list[ProposedSource]
    competitors: list[ProposedCompetitor]


class DiscoveryStage:
    def __init__(self, session: CrewSession, topic: Topic, fetcher: Fetcher, suggested: list[str]) -> None:
        self._session, self._topic, self._fetcher, self._suggested = session, topic, fetcher, suggested
        self._known: dict[str, list[Source]] = defaultdict(list)
        self._found: list[Watch] = []

    def run(self, embedded: FoundSources) -> FoundSources:
        """The agent is asked once for each watchlist, so a week with nothing new calls no model."""
        session, topic = self._session, self._topic
        for watch in (*topic.watches, *embedded.watches):
            self._known[watch.competitor.name] += watch.sources
        key = session.cache_key(names := sorted(self._known), topic.about)
        if session.answers.get(key) is not None:
            return embedded
        material = {
            "topic": topic.name,
            "our_company": topic.own.name if topic.own else None,
            "about_us": topic.about[:1_000],
            "competitors": {rival.name: self._shown(rival.name) for rival in topic.rivals[:_MOST_SHOWN]},
        }
        if session.consult(material, Discoveries, self._validate, [memory_tool(session)]) is not None:
            session.answers.keep(key, "asked", names)
        sited = {watch.competitor.name for watch in self._found if watch.sources[0].kind == "site"}
        unfound = {name: why for name, why in embedded.unfound.items() if name not in sited}
        return FoundSources([*embedded.watches, *self._found], unfound)

    def _shown(self, name: str) -> dict[str, object]:
        profile = self._session.store.get_profile(name, as_of=self._session.request.as_of)
        sources = [str(source).partition("?")[0][:150] for source in self._known[name][:5]]
        return {"sources": sources, "events_in_memory": profile.counts_by_type}

    def _validate(self, item: ProposedSearch | ProposedSource | ProposedCompetitor) -> None:
        if isinstance(item, ProposedCompetitor):
            return self._suggest(item)
        company = company_named(item.competitor, self._topic.competitors)
        source = (
            self._search(item, company)
            if isinstance(item, ProposedSearch)
            else self._source(item, company.name)
        )
        self._known[company.name].append(source)
        return self._found.append(Watch(competitor=company, sources=[source]))

    def _search(self, item: ProposedSearch, competitor: Competitor) -> Source:
        query = one_line(item.query)
        if len(query) > 120 or "://" in query or not find_mentions(query.title(), [competitor]):
            raise Rejected(f"a query is a few words, with {competitor.name} among them")
        searches = [source for source in self._known[competitor.name] if source.kind == "search"]
        if any(source.target.casefold() == query.casefold() for source in searches):
            raise Unused("it is searched for already")
        if sum(source.reason == _REASON for source in searches) >= _MOST_QUERIES_EACH:
            raise Unused(f"there is room for {_MOST_QUERIES_EACH} queries a competitor")
        self._session.spend_source()
        return Source(kind="search", target=query, reason=_REASON)

    def _source(self, item: ProposedSource, name: str) -> Source:
        if any(url_key(source.target) == url_key(web_address(item.url)) for source in self._known[name]):
            raise Unused("it is watched already")
        page = self._open(item.url)
        is_its_own = is_on_site(page.url, self._known[name])
        if is_feed(page):
            if is_its_own:
                raise Unused("the feeds of its own site are found by reading the site")
            return Source(kind="news", target=page.url, reason=_REASON)
        if is_its_own and re.search(r"/(?:pricing|plans)/?$", page.url):
            return Source(kind="pricing", target=page.url, reason=_REASON)
        if any(source.kind == "site" for source in self._known[name]):
            raise Unused("it is neither a feed nor the competitor's pricing page")
        self._require_home_of(name, page)
        return Source(kind="site", target=page.url, reason=f"{_REASON}, and it names {name} and the topic")

    def _suggest(self, item: ProposedCompetitor) -> None:
        known = {name_key(name) for each in self._topic.competitors for name in each.names}
        if name_key(item.name) in known or len(self._suggested) >= _MOST_SUGGESTED:
            raise Unused("it is watched already, or there are suggestions enough")
        page = self._open(item.site)
        self._suggested.append(f"{self._require_home_of(item.name, page)} ({page.url})")

    def _require_home_of(self, name: str, page: Page) -> str:
        home = HomePage.of(page)
        if home.is_parked or home.is_publisher or name_key(home.name) != name_key(name):
            raise Rejected("the page at that address is not that company's home page")
        if topic_share(self._topic.name, f"{home.pitch} {home.text}") < 0.5:
            raise Rejected("that site does not speak of the topic, so it may be a namesake")
        return home.name

    def _open(self, url: str) -> Page:
        self._session.spend_source()
        try:
            return self._fetcher.get(web_address(url))
        except SourceError as error:
            raise Rejected(f"that address {error}") from None
