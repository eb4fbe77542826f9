"""From search hits to documents: which days to search, which pages to fetch and keep, and their dates."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from rivalog.domain.base import days_before, digest, parse_day
from rivalog.domain.documents import Document
from rivalog.domain.errors import SourceError
from rivalog.domain.wording import listed
from rivalog.language.text.mentions import find_mentions
from rivalog.sources.discovery.addresses import SiteScope, host_of, is_named_after, looks_like_site
from rivalog.sources.discovery.topics import may_have_namesakes, topic_share
from rivalog.sources.fetch import Fetcher
from rivalog.sources.fetch.errors import is_transient
from rivalog.sources.html.articles import fetch_articles
from rivalog.sources.kind import Reading, Visit
from rivalog.sources.search.services import WebHit
from rivalog.sources.urls import url_key

_FIRST_VISIT_DAYS = 30
_OVERLAP_DAYS = 7  # Indexes lag, and stories gather their votes late.
_ARTICLES_A_MONTH = 10
_MOST_ARTICLES = 60
_OWN_POST = re.compile(
    r"[/.](blogs?|news(room)?|press(-releases?)?|changelog|announcements?|posts?|releases?|updates|index)[/.]"
)
_USERS_POST = re.compile(r"[/.](community|forums?|discuss(ions?)?|issues|users?|u|t)[/.]|/@")
_ENOUGH_WORDS_TO_TELL = 60
_NO_ARTICLES = re.compile(
    r"(^|\.)((twitter|x|youtube|facebook|instagram|tiktok|linkedin)\.com|youtu\.be|bsky\.app)$"
)
_FirstSeen = Callable[[WebHit], dt.date | None]
_TRIES = 2
_REMEMBERED_FAILURES = 200


@dataclass(frozen=True)
class SearchWindow:
    """The days that a visit searches."""

    since: dt.date
    until: dt.date

    @classmethod
    def of(cls, visit: Visit) -> "SearchWindow":
        since = days_before(visit.as_of, _FIRST_VISIT_DAYS)
        first, last = (parse_day(day) for day in visit.state.get("searched", (dt.date.max, dt.date.max)))
        if first <= visit.as_of and last <= visit.as_of:
            since = max(first, days_before(last, _OVERLAP_DAYS))
        if visit.since and visit.since < first:
            since = min(since, visit.since)
        return cls(since, visit.as_of)

    @property
    def days(self) -> int:
        return (self.until - self.since).days

    @property
    def articles(self) -> int:
        """How many are worth reading."""
        return min(_MOST_ARTICLES, _ARTICLES_A_MONTH * max(1, self.days // 30))

    def slices(self, most: int) -> list["SearchWindow"]:
        """Parts of a quarter or more, so that one loud month does not fill a long backfill."""
        count = max(1, min(most, self.days // 90))
        edges = [self.since + dt.timedelta(self.days * part // count) for part in range(count + 1)]
        return [SearchWindow(edges[part], edges[part + 1]) for part in range(count)]

    def joined_to(self, searched: list[str] | None) -> list[str]:
        """The latest unbroken run of searched days."""
        own = [self.since.isoformat(), self.until.isoformat()]
        earlier, later = sorted([own, list(searched or own)])
        return later if earlier[1] < later[0] else [earlier[0], max(earlier[1], later[1])]


class Relevance:
    """Whether a page is about the competitor, and whose own it is."""

    def __init__(self, visit: Visit, sites: Sequence[str] = ()) -> None:
        self._visit = visit
        self._names = visit.competitor.names
        self._sites = list(map(SiteScope.of, (*sites, *visit.sites, *filter(looks_like_site, self._names))))

    def names_it(self, text: str) -> bool:
        watched = self._visit.watched or [self._visit.competitor]
        return any(found.competitor == self._names[0] for found in find_mentions(text, watched))

    def is_known_site(self, url: str) -> bool:
        return any(url in site for site in self._sites)

    def may_be_its_site(self, url: str) -> bool:
        return self.is_known_site(url) or any(is_named_after(url, name) for name in self._names)

    def is_own_post(self, article: Document) -> bool:
        """A domain that only bears the name may be a namesake's, and a site may carry its users' pages."""
        url = article.url or ""
        theirs = self.is_known_site(url) or (self.may_be_its_site(url) and self.is_on_topic(article))
        shallow = "/" not in urlsplit(url).path.strip("/")
        return theirs and (shallow or bool(_OWN_POST.search(url))) and not _USERS_POST.search(url)

    def is_on_topic(self, article: Document) -> bool:
        """It uses a word of the topic, or names another competitor or an alias."""
        text = article.snapshot
        others = [other for other in self._visit.watched if other.name != self._names[0]]
        return bool(topic_share(self._visit.topic, text) or find_mentions(text, [*others, *self._names[1:]]))

    def is_namesake(self, article: Document, topic_tells: bool) -> bool:
        """`topic_tells`: articles on this competitor are known to use the topic's words."""
        name = self._names[0]
        if not may_have_namesakes(name) or self.is_known_site(article.url or "") or self.is_on_topic(article):
            return False
        ordinary_word = re.search(rf"\b(a|an|the) {re.escape(name.lower())}s?\b(?![.-]\w)", article.text)
        return bool(ordinary_word) or (topic_tells and len(article.text.split()) >= _ENOUGH_WORDS_TO_TELL)


class ArticleCollector:
    """One visit's reading of the best new hits."""

    def __init__(self, url: str, visit: Visit, sites: Sequence[str] = ()) -> None:
        self._visit, self.window, self.relevance = visit, SearchWindow.of(visit), Relevance(visit, sites)
        self.reading = Reading(url, state=dict(visit.state))
        self._left_out: Counter[str] = Counter()

    def collect(
        self, hits: Sequence[WebHit], fetcher: Fetcher, first_seen: _FirstSeen = lambda _: None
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
        if any(self.relevance.names_it(a.snapshot) and self.relevance.is_on_topic(a) for _, a in articles):
            self.reading.state["topic_tells"] = True
        for hit, article in articles:
            self._keep_or_count(hit, article, first_seen)
        self._report_unread(unread, len(chosen))

    def is_new(self, url: str) -> bool:
        return _key(url) not in self._visit.seen and _key(url) not in self.reading.seen

    def add(self, post: Document) -> None:
        """A text that needs no fetching."""
        self.reading.seen.add(_key(post.url or ""))
        if not self.relevance.is_namesake(post, bool(self.reading.state.get("topic_tells"))):
            self.reading.documents.append(post)

    def finish(self, found: int, *, whole: bool = True) -> Reading:
        """`whole`: every service answered, so these days need no second search."""
        reading = self.reading
        if whole:
            reading.state["searched"] = self.window.joined_to(reading.state.get("searched"))
        reading.unchanged = not (reading.documents or reading.gaps)
        counts = [f"{count} {why}" for why, count in self._left_out.items() if count]
        reading.detail = ", ".join([f"{found} found", f"{len(reading.documents)} new", *counts])
        return reading

    def _choose(self, hits: Sequence[WebHit]) -> list[WebHit]:
        """The allowance is for the day, so a second run does not dig into the worse hits."""
        new: dict[str, WebHit] = {}
        for hit in hits:
            existed = (hit.sighted or dt.date.min) <= self.window.until
            if existed and self.is_new(hit.url) and _may_be_article(hit.url):
                new.setdefault(_key(hit.url), hit)
        today = self._visit.as_of.isoformat()
        day, spent = self.reading.state.get("read", (today, 0))
        spent = spent if day == today else 0
        chosen = list(new.values())[: max(0, self.window.articles - spent)]
        self.reading.state["read"] = [today, spent + len(chosen)]
        self._left_out["beyond the day's limit"] = len(new) - len(chosen)
        return chosen

    def _keep_or_count(self, hit: WebHit, article: Document, first_seen: _FirstSeen) -> None:
        own = self.relevance.is_own_post(article)
        published = _published(article.published, hit.sighted, self._visit.as_of)
        if not _may_be_article(article.url or ""):
            self._left_out["removed"] += 1  # It redirects to the front page.
        elif not (own or self.relevance.names_it(article.snapshot)):
            self._left_out["not naming the company"] += 1
        elif self.relevance.is_namesake(article, bool(self.reading.state.get("topic_tells"))):
            self._left_out["off the topic"] += 1
        elif not (day := published or first_seen(hit)):
            self._left_out["undated"] += 1
        else:
            publisher = self._visit.competitor.name if own else None
            dates = {"published": published, "first_seen": None if published else day}
            self.reading.documents.append(article.model_copy(update={**dates, "publisher": publisher}))

    def _report_unread(self, unread: list[tuple[WebHit, SourceError]], tried: int) -> None:
        failed = dict(self._visit.state.get("tries", {}))
        for hit, error in unread:
            key = _key(hit.url)
            failed[key] = failed.pop(key, 0) + 1
            if failed[key] >= _TRIES or not is_transient(error):
                self.reading.seen.add(key)
        waiting = [(key, tries) for key, tries in failed.items() if key not in self.reading.seen]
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
