"""One query, put to every search service that is set up."""

import datetime as dt
import html
import re
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from rivalog.domain.base import days_before, one_line
from rivalog.domain.errors import InputError, SourceError
from rivalog.domain.wording import listed
from rivalog.sources.api_targets import day_of, explained
from rivalog.sources.fetch import Fetcher, FetchError, Page
from rivalog.sources.fetch.hosts import retry_after
from rivalog.sources.settings import SourceSettings
from rivalog.sources.urls import canonical_url, join_url, url_key

GDELT_REACH_DAYS = 90
_GDELT_WAITS = (6, 12)
_GDELT_LONGEST_WAIT = 30
_THROTTLED = re.compile(r"limit requests|too many|rate.?limit|every \d+ seconds", re.IGNORECASE)
# Out of credit, Serper answers 400, Brave 402 or 429, Tavily 432 or 433. To Brave a bad key is 422.
_KEY_OR_CREDIT = (400, 401, 402, 403, 422, 429, 432, 433)
_HOW_TO_SET_UP = "set RIVALOG_SEARXNG_URL, RIVALOG_TAVILY_KEY, RIVALOG_BRAVE_KEY or RIVALOG_SERPER_KEY"


class _SearchQuery(NamedTuple):
    text: str
    news: bool
    since: dt.date | None
    until: dt.date | None
    limit: int


@dataclass(frozen=True)
class WebHit:
    """An address, without the service's snippet: that is no quote, and some terms forbid keeping it."""

    url: str
    title: str = ""
    sighted: dt.date | None = None
    """A day on which the page already existed: when it was crawled or submitted."""


@dataclass
class WebResults:
    hits: list[WebHit] = field(default_factory=list)
    """The best first, each address once."""
    answered: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    """Of the other services, such as "Brave answered 429"."""


def can_search_web(settings: SourceSettings) -> bool:
    """Whether a service for the whole web is set up. News can be searched without one."""
    return bool(_services(settings))


def search_web(
    query: str,
    fetcher: Fetcher,
    *,
    news: bool = False,
    since: dt.date | None = None,
    until: dt.date | None = None,
    limit: int = 20,
) -> WebResults:
    """Addresses to fetch. GDELT stands in when no other service answers; when none does, a `SourceError`."""
    if not query.strip():
        raise InputError("The search is empty. Give a few words to look for.")
    asked = _SearchQuery(" ".join(query.split()), news, since, until, max(1, limit))
    results, rankings = WebResults(), []
    for name, ask in (_services(fetcher.settings) | {"GDELT": _ask_gdelt}).items():
        if name == "GDELT" and (results.answered or not fetcher.settings.url("gdelt")):
            break
        try:
            rankings.append(ask(asked, fetcher))
            results.answered.append(name)
        except SourceError as error:
            results.failures.append(f"{name} {_failure(name, error, fetcher.settings)}")
    if not results.answered:
        raise SourceError(listed(results.failures) or f"has no search service to ask; {_HOW_TO_SET_UP}")
    by_address: dict[str, WebHit] = {}
    for hit in filter(None, chain.from_iterable(zip_longest(*rankings))):
        by_address.setdefault(url_key(hit.url), hit)
    results.hits = list(by_address.values())[: asked.limit]
    return results


def _services(settings: SourceSettings) -> dict[str, Callable[[_SearchQuery, Fetcher], list[WebHit]]]:
    """Those that are set up."""
    asks = {"SearXNG": _ask_searxng, "Tavily": _ask_tavily, "Brave": _ask_brave, "Serper": _ask_serper}
    return {
        name: ask
        for name, ask in asks.items()
        if (settings.url("searxng") if name == "SearXNG" else settings.secret(f"{name.lower()}_key"))
    }


def _key(name: str, fetcher: Fetcher) -> str:
    key = fetcher.settings.secret(name)
    if not (key.isascii() and key.isprintable()):
        raise FetchError("was not asked, since its key holds characters that no key has", 401)
    return key


def _failure(name: str, error: SourceError, settings: SourceSettings) -> str:
    """A service may repeat the key in its complaint."""
    if name == "GDELT" and "too many requests" in str(error):
        return f"{error}. It is free and often busy: run again later, or {_HOW_TO_SET_UP}"
    if name in ("GDELT", "SearXNG"):
        return str(error)[:200]
    message = str(error).replace(settings.secret(f"{name.lower()}_key"), "[key]")[:200]
    if isinstance(error, FetchError) and error.status in _KEY_OR_CREDIT:
        return f"{message} (check RIVALOG_{name.upper()}_KEY and its credit)"
    return message


def reply_rows(body: Any) -> list[dict[str, Any]]:
    """The results in any service's reply. Any other shape is a failure, not an empty answer."""
    reply = body if isinstance(body, dict) else {}
    # When they find nothing, Brave and Serper may leave out the part for results.
    if isinstance(reply.get("web"), dict):
        rows = reply["web"].get("results")
    elif reply.get("type") in ("search", "news"):
        rows = reply.get("results") or []
    else:
        parts = (reply[name] for name in ("articles", "hits", "news", "organic", "results") if name in reply)
        rows = next(parts, [] if "searchParameters" in reply else None)
    complaint = body
    while isinstance(complaint, dict):
        complaint = next(filter(None, map(complaint.get, ("error", "detail", "message"))), None)
    if isinstance(complaint, str) and not (isinstance(rows, list) and rows):
        raise SourceError(f"reported an error: {one_line(complaint[:2000])}")
    if not isinstance(rows, list) or (rows and not any(isinstance(row, dict) for row in rows)):
        raise SourceError("sent a reply of an unknown shape")
    if not rows and reply.get("unresponsive_engines"):
        raise SourceError("found nothing while some of its engines were blocked or down")
    return [row for row in rows if isinstance(row, dict)]


def parse_hits(body: Any, since: dt.date = dt.date.min) -> list[WebHit]:
    rows = [row for row in reply_rows(body) if (day_of(row.get("publishedDate")) or since) >= since]
    hits = [
        WebHit(address, plain_title(row.get("title")), day_of(row.get("seendate")))
        for row in rows
        if (address := address_of(row.get("url") or row.get("link")))
    ]
    if rows and not hits:
        raise SourceError("sent results without addresses")
    return hits


def address_of(value: Any) -> str | None:
    url = join_url("", value) if isinstance(value, str) else None
    return canonical_url(url) if url else None


def plain_title(title: Any) -> str:
    text = re.sub(r"</?(b|em|strong)>", "", title[:500]) if isinstance(title, str) else ""
    return one_line(html.unescape(text))


def _ask_searxng(query: _SearchQuery, fetcher: Fetcher) -> list[WebHit]:
    params = {"q": query.text, "format": "json", "categories": "news" if query.news else "general"}
    # No `time_range`: with one, SearXNG skips every engine that lacks it, which is most of those for news.
    base = fetcher.settings.url("searxng").removesuffix("/search")
    with explained(403, "answered 403; add json to search.formats in its settings.yml"):
        reply = fetcher.get(f"{base}/search", params=params, api=True)
    return parse_hits(reply.json(), query.since or dt.date.min)


def _ask_tavily(query: _SearchQuery, fetcher: Fetcher) -> list[WebHit]:
    fields: dict[str, Any] = {
        "query": query.text[:400],
        "topic": "news" if query.news else "general",
        "search_depth": "basic",
        "max_results": min(query.limit, 20),
    }
    # Both ends are left out of the range.
    if query.since:
        fields["start_date"] = days_before(query.since, 1).isoformat()
    if query.until and query.until < dt.date.today():
        fields["end_date"] = days_before(query.until, -1).isoformat()
    url, headers = fetcher.settings.url("tavily"), {"Authorization": f"Bearer {_key('tavily_key', fetcher)}"}
    # Development keys get 100 requests a minute.
    return parse_hits(fetcher.post(f"{url}/search", json=fields, headers=headers, pace=0.65).json())


def _ask_brave(query: _SearchQuery, fetcher: Fetcher) -> list[WebHit]:
    text = " ".join(query.text.split()[:50])[:400]
    params: dict[str, Any] = {"q": text, "count": min(query.limit, 50 if query.news else 20)}
    if query.since:
        params["freshness"] = f"{query.since}to{query.until or dt.date.today()}"
    url = f"{fetcher.settings.url('brave')}/res/v1/{'news' if query.news else 'web'}/search"
    headers = {"X-Subscription-Token": _key("brave_key", fetcher), "Accept": "application/json"}
    # Keys of the free plan get one request a second.
    return parse_hits(fetcher.get(url, params=params, headers=headers, api=True, pace=1.1).json())


def _ask_serper(query: _SearchQuery, fetcher: Fetcher) -> list[WebHit]:
    fields: dict[str, Any] = {"q": query.text, "num": min(query.limit, 100)}
    # It takes no dates, only a week, a month or a year back from now.
    if query.since and (days := (dt.date.today() - query.since).days) <= 365:
        fields["tbs"] = "qdr:w" if days <= 7 else "qdr:m" if days <= 30 else "qdr:y"
    url = f"{fetcher.settings.url('serper')}/{'news' if query.news else 'search'}"
    headers = {"X-API-KEY": _key("serper_key", fetcher)}
    try:
        return parse_hits(fetcher.post(url, json=fields, headers=headers).json())
    except FetchError as error:
        if error.status != 400:
            raise
    # Free accounts are refused quoted phrases, operators and long pages of results.
    plain = {"q": " ".join(re.sub(r'["()]|\bsite:|\bOR\b|(?<!\S)-\S+', " ", query.text).split()), "num": 10}
    return parse_hits(fetcher.post(url, json=fields | plain, headers=headers).json())


@dataclass
class _GdeltQueue:
    """One run's requests. They wait here and not in the fetcher, so that one refusal releases them all."""

    seconds_left: float
    lock: threading.Lock = field(default_factory=threading.Lock)
    closed_because: str = ""


_queues: WeakKeyDictionary[Fetcher, _GdeltQueue] = WeakKeyDictionary()


def _ask_gdelt(query: _SearchQuery, fetcher: Fetcher) -> list[WebHit]:
    """GDELT needs no key, allows one request in five seconds and often refuses even that."""
    queue = _queues.setdefault(fetcher, _GdeltQueue(fetcher.settings.run_seconds / 2))
    with queue.lock:
        if queue.closed_because:
            raise SourceError(f"was not asked, since earlier in this run it {queue.closed_because}")
        started = time.monotonic()
        try:
            return _gdelt_with_retries(_gdelt_params(query), fetcher)
        except FetchError as error:
            if error.status != 400:
                queue.closed_because = str(error)
            raise
        finally:
            queue.seconds_left -= time.monotonic() - started
            if queue.seconds_left <= 0 and not queue.closed_because:
                queue.closed_because = "used up its half of the time"


def _gdelt_with_retries(params: dict[str, Any], fetcher: Fetcher) -> list[WebHit]:
    url, waits = f"{fetcher.settings.url('gdelt')}/api/v2/doc/doc", iter(_GDELT_WAITS)
    while True:
        try:
            body = _gdelt_json(fetcher.get(url, params=params, api=True, pace=5.5, retries=False))
            return [] if body == {} else parse_hits(body)
        except FetchError as error:
            wait, asked = next(waits, None), retry_after(error.headers, error.status) or 0
            if error.status != 429 or wait is None or asked > _GDELT_LONGEST_WAIT:
                raise
            fetcher.back_off(url, max(wait, asked))


def _gdelt_params(query: _SearchQuery) -> dict[str, Any]:
    text = query.text
    # GDELT demands every word and refuses short ones, so of plain words after a quoted name one will do.
    if match := re.fullmatch(r'"([^"]+)"([\w ]*)', text):
        name = match[1] if match[1].isalnum() else f'"{match[1]}"'
        words = [word for word in match[2].split() if len(word) > 2]
        text = f"{name} ({' OR '.join(words)})" if len(words) > 1 else " ".join([name, *words])
    text = text if "sourcelang:" in text else f"{text} sourcelang:english"
    params = {"query": text, "mode": "artlist", "format": "json", "sort": "hybridrel"}
    if query.since and query.until:
        since = max(query.since, days_before(query.until, GDELT_REACH_DAYS))
        params |= {"startdatetime": f"{since:%Y%m%d}000000", "enddatetime": f"{query.until:%Y%m%d}235959"}
    return params | {"maxrecords": min(query.limit, 250)}


def _gdelt_json(page: Page) -> Any:
    """Refusals and complaints about the query come as plain text with status 200."""
    text = page.text.lstrip()
    if _THROTTLED.search(text[:500]) and not text.startswith("{"):
        raise FetchError("refused for too many requests", 429)
    if text and not text.startswith(("{", "<")):
        raise SourceError(f"reported an error: {one_line(text[:200])}")
    # Titles arrive with backslashes that JSON does not allow.
    valid = re.sub(r'\\(["\\/bfnrt]|u[0-9a-fA-F]{4})?', lambda match: match[0] if match[1] else "", text)
    return Page(page.url, body=valid.encode()).json()
