"""From a service's hits to documents: which pages to fetch, which to keep, and how to date them."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Callable, Sequence
from urllib.parse import urlsplit

from rivalog.domain.base import digest
from rivalog.domain.documents import Document
from rivalog.domain.errors import SourceError
from rivalog.domain.wording import listed
from rivalog.sources.discovery.addresses import host_of
from rivalog.sources.fetch import Fetcher
from rivalog.sources.fetch.errors import is_transient
from rivalog.sources.html.articles import fetch_articles
from rivalog.sources.kind import Reading, Visit
from rivalog.sources.search.hits import Hit
from rivalog.sources.search.relevance import Relevance
from rivalog.sources.search.window import Window
from rivalog.sources.urls import url_key

_NO_ARTICLES = re.compile(
    r"(^|\.)((twitter|x|youtube|facebook|instagram|tiktok|linkedin)\.com|youtu\.be|bsky\.app)$"
)
_TRIES = 2
_REMEMBERED_FAILURES = 200


class Harvest:
    """One visit's reading of the best new hits."""

    def __init__(self, url: str, visit: Visit, window: Window, relevance: Relevance) -> None:
        self._visit, self._window, self._relevance = visit, window, relevance
        self.reading = Reading(url, state=dict(visit.state))
        self._left_out: Counter[str] = Counter()
        self._tries: dict[str, int] = dict(visit.state.get("tries", {}))

    def gather(
        self,
        hits: Sequence[Hit],
        fetcher: Fetcher,
        first_seen: Callable[[Hit], dt.date | None] = lambda _: None,
    ) -> None:
        """`hits` are best first. `first_seen` may give a day for a page that has none of its own."""
        chosen = self._choose(hits)
        articles, unread = [], []
        for hit, article in zip(chosen, fetch_articles(fetcher, [hit.url for hit in chosen]), strict=True):
            if isinstance(article, SourceError):
                unread.append((hit, article))
            elif self.is_new(hit.url) and self.is_new(article.url or hit.url):
                self.reading.seen |= {_key(hit.url), _key(article.url or hit.url)}
                articles.append((hit, article))
            else:
                self.reading.seen.add(_key(hit.url))
        if any(self._relevance.names_it(a.snapshot) and self._relevance.is_on_topic(a) for _, a in articles):
            self.reading.state["topic_tells"] = True
        for hit, article in articles:
            self._judge(hit, article, first_seen)
        self._report(unread, len(chosen))

    def is_new(self, url: str) -> bool:
        return _key(url) not in self._visit.seen and _key(url) not in self.reading.seen

    def add(self, post: Document) -> None:
        """A text that needs no fetching."""
        self.reading.seen.add(_key(post.url or ""))
        if not self._relevance.is_namesake(post, bool(self.reading.state.get("topic_tells"))):
            self.reading.documents.append(post)

    def finish(self, found: int, *, whole: bool = True) -> Reading:
        """`whole`: every service answered, so these days need no second search."""
        reading = self.reading
        if whole:
            reading.state["searched"] = self._window.joined_to(reading.state.get("searched"))
        reading.unchanged = not (reading.documents or reading.gaps)
        counts = [f"{count} {why}" for why, count in self._left_out.items() if count]
        reading.detail = ", ".join([f"{found} found", f"{len(reading.documents)} new", *counts])
        return reading

    def _choose(self, hits: Sequence[Hit]) -> list[Hit]:
        """The allowance is for the day, so a second run does not dig into the worse hits."""
        new: dict[str, Hit] = {}
        for hit in hits:
            if (
                self.is_new(hit.url)
                and _may_be_article(hit.url)
                and (hit.sighted or dt.date.min) <= self._window.until
            ):
                new.setdefault(_key(hit.url), hit)
        today = self._visit.as_of.isoformat()
        day, spent = self.reading.state.get("read", (today, 0))
        spent = spent if day == today else 0
        chosen = list(new.values())[: max(0, self._window.articles - spent)]
        self.reading.state["read"] = [today, spent + len(chosen)]
        self._left_out["beyond the day's limit"] = len(new) - len(chosen)
        return chosen

    def _judge(self, hit: Hit, article: Document, first_seen: Callable[[Hit], dt.date | None]) -> None:
        own = self._relevance.is_own_post(article)
        if not _may_be_article(article.url or ""):
            self._left_out["removed"] += 1  # It redirects to the front page.
        elif not (own or self._relevance.names_it(article.snapshot)):
            self._left_out["not naming the company"] += 1
        elif self._relevance.is_namesake(article, bool(self.reading.state.get("topic_tells"))):
            self._left_out["off the topic"] += 1
        else:
            published = _published(article.published, hit.sighted, self._visit.as_of)
            seen = None if published else first_seen(hit)
            if published or seen:
                publisher = self._visit.competitor.name if own else None
                changes = {"published": published, "first_seen": seen, "publisher": publisher}
                self.reading.documents.append(article.model_copy(update=changes))
            else:
                self._left_out["undated"] += 1

    def _report(self, unread: list[tuple[Hit, SourceError]], tried: int) -> None:
        for hit, error in unread:
            key = _key(hit.url)
            self._tries[key] = self._tries.pop(key, 0) + 1
            if self._tries[key] >= _TRIES or not is_transient(error):
                self.reading.seen.add(key)
        waiting = [(key, tries) for key, tries in self._tries.items() if key not in self.reading.seen]
        self.reading.state["tries"] = dict(waiting[-_REMEMBERED_FAILURES:])
        if unread:
            causes = list(dict.fromkeys(f"{host_of(hit.url)} {error}" for hit, error in unread))
            shown = listed(causes) if len(causes) <= 2 else f"{causes[0]}, {causes[1]} and others"
            self.reading.gaps.append(f"{len(unread)} of {tried} articles could not be read ({shown})")


def _key(url: str) -> str:
    """A digest, since some services forbid keeping their results."""
    return digest(url_key(url).partition("#")[0])


def _may_be_article(url: str) -> bool:
    parts = urlsplit(url)
    return bool(parts.path.strip("/") or parts.query) and not _NO_ARTICLES.search(host_of(url))


def _published(own: dt.date | None, sighted: dt.date | None, as_of: dt.date) -> dt.date | None:
    """The page's own day, unless it was stamped again after the page was sighted, or lies in the future."""
    if own and sighted:
        return sighted if (own - sighted).days > 1 else own
    return own if own and (own - max(as_of, dt.date.today())).days <= 1 else None
