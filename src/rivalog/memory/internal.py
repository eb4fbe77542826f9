"""The side of the store that `app`, `pipeline` and `crew` use. It may change in any release.

Front ends use only what `HindsightStore` itself defines.
"""

# Whatever needs NumPy or the encoder is imported where it is used, so that an exact query starts fast.

from __future__ import annotations

import datetime as dt
import threading
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Any

from rivalog.domain.base import one_line
from rivalog.domain.documents import Document, Finding
from rivalog.domain.errors import RivalogError, StoreError
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.queries import EventFilter
from rivalog.memory import schema
from rivalog.memory.analysis.briefings import Briefings
from rivalog.memory.analysis.capabilities import Capabilities
from rivalog.memory.analysis.forecasts import ForecastLog
from rivalog.memory.analysis.votes import Votes
from rivalog.memory.database import Database
from rivalog.memory.record import events, snapshots
from rivalog.memory.watching.readings import ReadingLog
from rivalog.memory.watching.watchlists import Watchlists

if TYPE_CHECKING:
    from rivalog.language.encoder import Encoder
    from rivalog.language.reranker import Reranker
    from rivalog.memory.record.repairs import Repairs
    from rivalog.memory.search.index import Mirror
    from rivalog.memory.search.passages import PassageIndex
    from rivalog.memory.search.vectors import VectorIndex

_RECALLED = 60


class InternalStore:
    def __init__(
        self, db: Database, encoder: str | Encoder, reranker: str | None, mirror: Mirror | None
    ) -> None:
        self._encoder, self._reranker = encoder, reranker
        self._this_thread = threading.local()
        self.mirror = mirror
        self.database = db
        self.watchlists = Watchlists(db)
        self.readings = ReadingLog(db)
        self.briefings = Briefings(db)
        self.capabilities = Capabilities(db)
        self.forecasts = ForecastLog(db)
        self.votes = Votes(db)

    @cached_property
    def encoder(self) -> Encoder:
        from rivalog.language.encoder import shared_encoder

        return shared_encoder(self._encoder) if isinstance(self._encoder, str) else self._encoder

    @cached_property
    def reranker(self) -> Reranker:
        from rivalog.language.reranker import shared_reranker

        like_encoder = self.encoder.source if self.encoder.source in ("auto", "off") else "cached"
        return shared_reranker(self._reranker or like_encoder)

    @cached_property
    def passages(self) -> PassageIndex:
        from rivalog.memory.search.passages import PassageIndex

        return PassageIndex(self.database)

    def store_findings(
        self, findings: Sequence[Finding], read_for: str | None = None
    ) -> list[CompetitorEvent]:
        """Keep each document's snapshot, and then the events that quote it."""
        if not findings:
            return []
        from rivalog.memory.record import intake, passages

        with self.database.writing():
            for finding in findings:
                snapshots.keep(self.database, finding, read_for)
        passages.split_waiting(self.database)
        found = (event for finding in findings for event in finding.events)
        return intake.store(self.database, self.encoder, found, merge=True)

    def replace_document(self, former_id: str, edited: Document, day: dt.date) -> None:
        with self.database.writing():
            snapshots.replace(self.database, former_id, edited, day)

    def revise_event(
        self, event_id: str, changes: dict[str, Any], old: CompetitorEvent, new: CompetitorEvent, day: dt.date
    ) -> CompetitorEvent:
        with self._repairing(day, "the source has edited its text") as repairs:
            return repairs.revise(event_id, changes, old, new)

    def fill_in_vectors(self) -> int:
        """Encode what was stored without the encoder, if it is here now. Returns how many records."""
        if not self.database.first(schema.unencoded.select().limit(1)):
            return 0
        from rivalog.memory.search import vectors

        return vectors.fill_in(self.database, self.encoder)

    def select(self, wanted: EventFilter, limit: int | None = None) -> list[CompetitorEvent]:
        with self.database.reading():
            return events.matching(self.database, wanted, events.checked_limit(limit))

    def each_event(self, wanted: EventFilter) -> Generator[CompetitorEvent, None, None]:
        return events.stream(self.database, wanted)

    def count(self, wanted: EventFilter) -> int:
        with self.database.reading():
            return events.count(self.database, wanted)

    def search(self, query: str, wanted: EventFilter, limit: int) -> list[CompetitorEvent]:
        from rivalog.language.search.ranking import search
        from rivalog.memory.search.index import EventIndex

        self.fill_in_vectors()
        limit, self._this_thread.notice = events.checked_limit(limit) or 0, None
        recalled: Sequence[str] = ()
        if self.mirror and one_line(query) and limit:
            try:
                self.mirror.sync(self.database)
                recalled = self.mirror.recall(query, wanted, max(_RECALLED, 2 * limit))
            except RivalogError as error:
                fallback = "Search fell back to the store's own indexes."
                self._this_thread.notice = f"{str(error).rstrip('.')}. {fallback}"
        with self.database.reading():
            return search(
                query, EventIndex(self.database, self._vectors, wanted, recalled), self.encoder, limit
            )

    @cached_property
    def _vectors(self) -> VectorIndex:
        from rivalog.memory.search.vectors import VectorIndex

        return VectorIndex(self.database, schema.vectors.c.seq)

    @contextmanager
    def _repairing(self, day: dt.date, reason: str = "") -> Iterator[Repairs]:
        from rivalog.memory.record.repairs import Repairs

        with self.database.writing():
            yield Repairs(self.database, day, reason)
        self.fill_in_vectors()

    def _follow_erasure(self) -> None:
        """Drop the erased competitor's vectors from this process's memory, and its events from the mirror."""
        for cached in ("passages", "_vectors"):
            self.__dict__.pop(cached, None)
        try:
            if self.mirror:
                self.mirror.sync(self.database)
        except RivalogError as error:
            raise StoreError(
                f"The competitor is erased here, but not yet from the mirror. {str(error).rstrip('.')}. "
                "The next search that reaches the mirror erases it there."
            ) from error
