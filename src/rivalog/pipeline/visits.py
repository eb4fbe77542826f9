"""Visits every source of a topic, many at a time, and those that they lead to."""

import logging
import threading
from collections import Counter, deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field

from pydantic import ValidationError

from rivalog.domain.errors import InputError, SourceError, StoreError
from rivalog.domain.vocabulary import EventType
from rivalog.domain.watchlist import Competitor, Health, Source, SourceReport, Topic
from rivalog.memory.store import HindsightStore
from rivalog.pipeline.discovery import DEAD_AFTER_FAILURES
from rivalog.pipeline.engine import RunRequest
from rivalog.sources.fetch import Fetcher, FetchError
from rivalog.sources.kind import Reading, Visit, source_kind

_AT_ONCE = 64
_SEARCHES_AT_ONCE = 8
_SEARCH_KINDS = ("hackernews", "search")
_FEWEST_RECHECKS = 12
_GONE = (404, 410)
_OWN_PAGES = ("site", "feed", "blog", "pricing", "page")

logger = logging.getLogger(__name__)


@dataclass
class Outcome:
    competitor: Competitor
    source: Source
    shows: frozenset[EventType] = frozenset()
    reading: Reading | None = None
    failure: str = ""
    successors: list[Source] = field(default_factory=list)
    """What was found in the place of a source that has died."""
    further: list[Future["Outcome"]] = field(default_factory=list)

    def report(self, url: str, status: Health, detail: str) -> SourceReport:
        name, kind = self.competitor.name, self.source.kind
        return SourceReport(competitor=name, kind=kind, url=url, status=status, detail=detail)


def is_wanted(source: Source, request: RunRequest) -> bool:
    """Without discovery, an outside service is asked only if a person named it."""
    return request.discover or not source.reason or source.kind in _OWN_PAGES


class Visits:
    def __init__(self, store: HindsightStore, fetcher: Fetcher, topic: Topic, request: RunRequest) -> None:
        self._store = store
        self._fetcher = fetcher
        self._topic = topic
        self._request = request
        self._pool = ThreadPoolExecutor(_AT_ONCE, "rivalog-source")
        # Searches queue for a slow service, and must not hold the threads that other sources need.
        self._search_pool = ThreadPoolExecutor(_SEARCHES_AT_ONCE, "rivalog-search")
        self._failures = {
            (source.competitor, source.kind, source.target): source.failures
            for source in store.readings.health(request.as_of, topic.name)
        }
        self._lock = threading.Lock()
        self._searched_again: dict[tuple[str, Source], Future[list[Source]]] = {}
        self._rechecks: Counter[tuple[str, Source]] = Counter()
        self.total = 0

    def __iter__(self) -> Iterator[Outcome]:
        """In the watchlist's order, whichever answers first, so that equal runs store equal events.

        Company pages and searches come last, so that a move is worded by the company's own post.
        """
        wanted = [
            (watch.competitor, source)
            for watch in self._topic.watches
            for source in watch.sources
            if is_wanted(source, self._request) and not self._is_switched_off(source)
        ]
        wanted.sort(key=lambda pair: (pair[1].kind in _SEARCH_KINDS, pair[1].kind == "site"))
        self._share_rechecks(wanted)
        waiting = deque(self._start(competitor, source) for competitor, source in wanted)
        try:
            while waiting:
                outcome = waiting.popleft().result()
                waiting.extendleft(reversed(outcome.further))
                yield outcome
        finally:
            for pool in (self._pool, self._search_pool):
                pool.shutdown(wait=False, cancel_futures=True)

    def _share_rechecks(self, wanted: list[tuple[Competitor, Source]]) -> None:
        """The most urgent: one for every two sources, or a dozen, so that a short list misses no edit."""
        states = self._store.readings.states(self._topic.name)
        asked = []
        for competitor, source in wanted:
            state = states.get((competitor.name, str(source)), {})
            with suppress(InputError, ValidationError):  # the source's own visit reports it
                urgencies = source_kind(source.kind).rechecks_wanted(state, self._request.as_of)
                asked += [(urgency, (competitor.name, source)) for urgency in urgencies]
        asked.sort(key=lambda each: -each[0])
        self._rechecks.update(whose for _, whose in asked[: max(_FEWEST_RECHECKS, len(wanted) // 2)])

    def _is_switched_off(self, source: Source) -> bool:
        is_added = bool(source.reason) and source.kind in _SEARCH_KINDS
        return is_added and not source_kind(source.kind).is_switched_on(self._fetcher.settings)

    def _start(self, competitor: Competitor, source: Source) -> Future[Outcome]:
        with self._lock:
            self.total += 1
        pool = self._search_pool if source.kind == "search" else self._pool
        return pool.submit(self._visit, competitor, source)

    def _watched(self, competitor: Competitor) -> list[Source]:
        return next(watch.sources for watch in self._topic.watches if watch.competitor == competitor)

    def _visit(self, competitor: Competitor, source: Source) -> Outcome:
        outcome = Outcome(competitor, source)
        try:
            outcome.shows = source_kind(source.kind).event_types
            outcome.reading = self._read(competitor, source)
            outcome.further = self._follow(competitor, source, outcome.reading.sources)
        except StoreError:
            raise
        except (SourceError, InputError) as error:
            outcome.failure = str(error)
            if self._has_died(competitor, source, error):
                self._look_again(outcome)
        # One source's bug, ours or a plugin's, must not cost the reader the rest of the briefing.
        except Exception as error:
            logger.debug("reading %s failed", source, exc_info=True)
            outcome.reading, outcome.failure = None, f"could not be understood ({type(error).__name__})"
        return outcome

    def _read(self, competitor: Competitor, source: Source, afresh: bool = False) -> Reading:
        bookmark = self._store.readings.bookmark(self._topic.name, competitor.name, source)
        visit = Visit(
            source=source,
            competitor=competitor,
            as_of=self._request.as_of,
            topic=self._topic.name,
            watched=self._topic.competitors,
            sites=[each.target for each in self._watched(competitor) if each.kind == "site"],
            since=self._request.since,
            discover=self._request.discover,
            state={} if afresh else bookmark.state,
            seen=frozenset(bookmark.seen),
            observations=bookmark.observations,
            rechecks=self._rechecks[competitor.name, source],
        )
        return source_kind(source.kind).read(visit, self._fetcher.for_source(source))

    def _follow(self, competitor: Competitor, finder: Source, found: list[Source]) -> list[Future[Outcome]]:
        if not found:
            return []
        new = self._store.readings.remember(self._topic.name, competitor.name, finder, found)
        return [self._start(competitor, source) for source in new]

    def _has_died(self, competitor: Competitor, source: Source, error: Exception) -> bool:
        failures = self._failures.get((competitor.name, source.kind, source.target), 0) + 1
        return failures >= DEAD_AFTER_FAILURES or not isinstance(error, FetchError) or error.status in _GONE

    def _look_again(self, dead: Outcome) -> None:
        """Search the site that a dead source was found on, once a run however many of its sources died."""
        finder = self._store.readings.finder_of(self._topic.name, dead.competitor.name, dead.source)
        if finder is None:
            return
        mine: Future[list[Source]] = Future()
        search = self._searched_again.setdefault((dead.competitor.name, finder), mine)
        if search is mine:
            found: list[Source] = []
            try:
                found = self._read(dead.competitor, finder, afresh=True).sources
            except SourceError:
                pass  # The site's own visit reports it.
            finally:
                mine.set_result(found)
            dead.further = self._follow(dead.competitor, finder, found)
        known = {str(source) for source in (*self._watched(dead.competitor), dead.source)}
        dead.successors = [s for s in search.result() if s.kind == dead.source.kind and str(s) not in known]
