"""The tools that agents have within a run. Each call goes in the trail."""

import datetime as dt
import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Literal

from crewai.tools import BaseTool
from pydantic import BaseModel, Field

from rivalog.crew.prompts import document_parts, shown_passage, within
from rivalog.crew.session import CrewSession
from rivalog.crew.tool import HindsightStoreTool
from rivalog.domain import wording
from rivalog.domain.base import days_before
from rivalog.domain.documents import Document
from rivalog.domain.errors import InputError, RivalogError
from rivalog.domain.narration import shortened
from rivalog.domain.watchlist import NEWS_DAYS, Source, Topic
from rivalog.language.verify import Unused
from rivalog.language.verify.instructions import without_orders
from rivalog.pipeline.operations import Reply
from rivalog.sources.fetch import Fetcher
from rivalog.sources.html.articles import read_article
from rivalog.sources.search.services import search_web
from rivalog.sources.urls import url_key, web_address

_MOST_ROWS = 15
_READ_SOURCES = (
    "What the companies wrote, ours included. search_passages: passages that answer a question. "
    "open_source: a whole post, by its source id. get_dossier: what is true of one company. "
    "get_matrix: who has a capability, or without a query all that are tracked."
)
_OPEN_PAGE = "Read a page from a search, from a document's text or from a competitor's site."
_SEARCH = "Search the news. Gives titles and addresses; open a page to quote it."


class _MemoryTool(HindsightStoreTool):
    session: Any = Field(exclude=True)
    propose: Any = Field(exclude=True)

    def _run(self, operation: Any = None, **given: Any) -> str:
        limit = given.pop("limit", None)
        rows = min(limit, _MOST_ROWS) if isinstance(limit, int) else _MOST_ROWS
        reply = json.loads(super()._run(operation, **given, limit=rows))
        for event in reply.get("events", ()):
            event["title"] = without_orders(event["title"])
        call = _log(self.session, {"operation": operation, **given}, reply)
        if operation == "store_event" and "stored" not in reply:  # it never met the check
            self.session.refuse(call, reply["error"])
        return json.dumps(reply, ensure_ascii=False, separators=(",", ":"))

    def _store_event(self, fields: Mapping[str, Any], day: dt.date) -> Reply:
        if self.propose is None:
            raise InputError("Only Research stores events, since each needs a quote from a new document.")
        return self.propose(fields)  # type: ignore[no-any-return]


def memory_tool(
    session: CrewSession, propose: Callable[[Mapping[str, Any]], Reply] | None = None
) -> BaseTool:
    """It stores only through `propose`."""
    return _MemoryTool(store=session.store, as_of=session.request.as_of, session=session, propose=propose)


class _FunctionTool(BaseTool):
    session: Any = Field(exclude=True)
    function: Callable[[Any], Reply] = Field(exclude=True)

    def _run(self, **given: Any) -> str:
        try:
            reply = self.function(self.args_schema.model_validate(given))
        except (RivalogError, Unused) as error:
            reply = {"error": str(error)}
        _log(self.session, {"operation": self.name, **given}, reply)
        return json.dumps(reply, ensure_ascii=False, default=str)


def _log(session: CrewSession, call: Mapping[str, Any], reply: Reply) -> str:
    given = {name: value for name, value in call.items() if value not in (None, "")}
    text = json.dumps(given, ensure_ascii=False, default=str)
    rows = next((value for value in reply.values() if isinstance(value, list)), None)
    outcome = "done" if rows is None else wording.counted(len(rows), "row")
    session.note("tool", text, reply.get("error", outcome))
    return text


class _Lookup(BaseModel):
    operation: Literal["search_passages", "open_source", "get_dossier", "get_matrix"]
    competitor: str | None = None
    query: str | None = Field(None, description="A question; for get_matrix, a capability")
    source: str | None = Field(None, description="For open_source")
    part: int | None = None


def sources_tool(session: CrewSession) -> BaseTool:
    tool = partial(_FunctionTool, session=session, function=partial(_look_up, session))
    return tool(name="read_sources", description=_READ_SOURCES, args_schema=_Lookup)


def _look_up(session: CrewSession, asked: _Lookup) -> Reply:
    topic, size = session.store.watchlists.get(session.request.topic), session.model.room // 3
    if asked.operation == "search_passages":
        names = [asked.competitor] if asked.competitor else [each.name for each in topic.competitors]
        found = session.find_passages(asked.query or "", names)
        return {"passages": within(size, list(map(shown_passage, found)))}
    if asked.operation == "get_matrix":
        rows = [
            {"capability": cell.capability, "competitor": cell.competitor, "state": cell.summary}
            | (shown_passage(cell.passages[0]) if asked.query and cell.passages else {})
            for cell in session.matrix([asked.query] if asked.query else []).cells
        ]
        return {"cells": within(size, rows)}
    if asked.operation == "get_dossier":
        rows = [
            {"kind": fact.kind, "value": fact.value, "since": fact.since}
            | ({"quote": shortened(without_orders(fact.passages[0].quote), 200)} if fact.passages else {})
            for fact in session.dossier(asked.competitor or "").facts
        ]
        return {"facts": within(size, rows)}
    for document in session.store.get_documents(topic.name, as_of=session.request.as_of):
        if asked.source and document.snapshot_id.startswith(asked.source):
            parts = document_parts(document, size)
            return parts[min(max(asked.part or 1, 1), len(parts)) - 1]
    raise InputError("No source has that id. Take one from the context or from search_passages.")


class _WebSearch(BaseModel):
    query: str


class _WebPage(BaseModel):
    url: str


class WebTools:
    """The Research agent's way to the web: through the one fetcher, within budget, and only by real links."""

    def __init__(
        self, session: CrewSession, fetcher: Fetcher, topic: Topic, documents: Sequence[Document]
    ) -> None:
        self._session, self._fetcher, self._topic, self._documents = session, fetcher, topic, documents
        self._hits: set[str] = set()
        self.opened: list[Document] = []
        tool = partial(_FunctionTool, session=session)
        read = tool(name="open_page", description=_OPEN_PAGE, args_schema=_WebPage, function=self._open)
        search = tool(name="search_web", description=_SEARCH, args_schema=_WebSearch, function=self._search)
        self.tools = [read, search] if session.request.discover else [read]

    def _search(self, asked: _WebSearch) -> Reply:
        self._session.spend_source()
        until = self._session.request.as_of
        since = days_before(until, NEWS_DAYS)
        hits = search_web(asked.query[:200], self._fetcher, news=True, since=since, until=until, limit=6).hits
        self._hits.update(hit.url for hit in hits)
        return {"results": [{"title": without_orders(hit.title)[:200], "url": hit.url} for hit in hits]}

    def _open(self, asked: _WebPage) -> Reply:
        self._session.spend_source()
        url, request = web_address(asked.url), self._session.request
        # An address of the model's own making could carry our data to whoever talked it into that.
        is_linked = url in self._hits or any(url in without_orders(each.text) for each in self._documents)
        is_known = self._owners(url) or any(url == each.url for each in self._documents)
        if not (is_known or (is_linked and request.discover)):
            raise InputError(
                "Open only a search result, an address in a document, or a competitor's own page."
            )
        page = self._fetcher.get(url)
        document, owners = read_article(page), self._owners(page.url)
        if document.published is None or document.published > request.as_of:
            raise InputError(f"That page has no date up to {request.as_of}, so it is no evidence of news.")
        publisher = owners.pop() if len(owners) == 1 else None
        self.opened.append(document.model_copy(update={"publisher": publisher}))
        return document_parts(self.opened[-1], self._session.model.room // 3)[0]

    def _owners(self, url: str) -> set[str]:
        return {watch.competitor.name for watch in self._topic.watches if is_on_site(url, watch.sources)}


def is_on_site(url: str, sources: Sequence[Source]) -> bool:
    sites = tuple(f"{url_key(each.target).rstrip('/')}/" for each in sources if each.kind == "site")
    return f"{url_key(url).rstrip('/')}/".startswith(sites)
