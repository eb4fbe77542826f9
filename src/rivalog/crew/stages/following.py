"""The Research agent's way to the web: through the one fetcher, within budget, and only along real leads."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from crewai.tools import BaseTool
from pydantic import BaseModel, Field

from rivalog.crew.context import parts_of
from rivalog.crew.desk import Desk
from rivalog.crew.stages.discovery import is_under
from rivalog.domain.base import days_before
from rivalog.domain.documents import Document
from rivalog.domain.errors import InputError, RivalogError
from rivalog.domain.watchlist import NEWS_DAYS, Topic
from rivalog.language.verify.instructions import without_orders
from rivalog.sources.fetch import Fetcher
from rivalog.sources.html.articles import read_article
from rivalog.sources.search.services import search_web
from rivalog.sources.urls import web_address


class _Search(BaseModel):
    query: str


class _Open(BaseModel):
    url: str


class _Step(BaseTool):
    desk: Any = Field(exclude=True)
    take: Callable[[str], dict[str, Any]] = Field(exclude=True)

    def _run(self, query: str = "", url: str = "") -> str:
        try:
            if self.desk.sources_left <= 0:
                raise InputError("The budget of searches and pages is spent. Answer from what you have.")
            self.desk.sources_left -= 1
            reply = self.take(query or url)
        except RivalogError as error:
            reply = {"error": str(error)}
        self.desk.note("tool", f"{self.name} {query or url}", reply.get("error", "done"))
        return json.dumps(reply, ensure_ascii=False)


class FollowUp:
    def __init__(self, desk: Desk, fetcher: Fetcher, topic: Topic, documents: Sequence[Document]) -> None:
        self._desk, self._fetcher = desk, fetcher
        self._sites = [
            (w.competitor.name, s.target) for w in topic.watches for s in w.sources if s.kind == "site"
        ]
        self._documents = documents
        self._hits: set[str] = set()
        self.opened: list[Document] = []

    def tools(self) -> list[BaseTool]:
        desk = self._desk
        opening = "Read a page from a search, from a document's text or from a competitor's site."
        tools: list[BaseTool] = [
            _Step(name="open_page", description=opening, args_schema=_Open, desk=desk, take=self._open)
        ]
        if desk.assignment.discover:
            searching = "Search the news. Gives titles and addresses; open a page to quote it."
            tools.append(
                _Step(
                    name="search_web",
                    description=searching,
                    args_schema=_Search,
                    desk=desk,
                    take=self._search,
                )
            )
        return tools

    def _search(self, query: str) -> dict[str, Any]:
        as_of = self._desk.assignment.as_of
        found = search_web(
            query[:200], self._fetcher, news=True, since=days_before(as_of, NEWS_DAYS), until=as_of, limit=6
        )
        self._hits.update(hit.url for hit in found.hits)
        return {"results": [{"title": without_orders(hit.title)[:200], "url": hit.url} for hit in found.hits]}

    def _open(self, url: str) -> dict[str, Any]:
        url, assignment = web_address(url), self._desk.assignment
        owners = {name for name, site in self._sites if is_under(url, site)}
        # An address of the model's own making could carry our data to whoever talked it into that.
        is_lead = url in self._hits or any(url in without_orders(each.text) for each in self._documents)
        if not (
            owners or any(url == each.url for each in self._documents) or (is_lead and assignment.discover)
        ):
            raise InputError(
                "Open only a search result, an address in a document, or a competitor's own page."
            )
        page = self._fetcher.get(url)
        document = read_article(page)
        if document.published is None or document.published > assignment.as_of:
            raise InputError(f"That page has no date up to {assignment.as_of}, so it is no evidence of news.")
        publishers = {name for name, site in self._sites if is_under(page.url, site)}
        document = document.model_copy(
            update={"publisher": publishers.pop() if len(publishers) == 1 else None}
        )
        self.opened.append(document)
        return parts_of(document, self._desk.model.room // 3)[0]
