"""The side of the store that `app`, `pipeline` and `crew` use. It may change in any release.

Front ends use only what `HindsightStore` itself defines.
"""

# Whatever needs NumPy or the encoder is imported where it is used, so that an exact query starts fast.

from __future__ import annotations

import datetime as dt
import threading
from collections.abc import Callable, Generator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from rivalog.domain.documents import Document, Finding
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.queries import EventFilter
from rivalog.memory.analysis.briefings import Briefings
from rivalog.memory.analysis.capabilities import Capabilities
from rivalog.memory.analysis.forecasts import Forecasts
from rivalog.memory.analysis.votes import Votes
from rivalog.memory.database import Database
from rivalog.memory.record import events, snapshots
from rivalog.memory.schema import derived as schema
from rivalog.memory.watching.readings import Readings
from rivalog.memory.watching.watchlists import Watchlists

if TYPE_CHECKING:
    from rivalog.language.encoder import Encoder
    from rivalog.language.reranker import Reranker
    from rivalog.memory.search.index import Mirror
    from rivalog.memory.search.passages import PassageIndex
    from rivalog.memory.search.searcher import Searcher


class InternalStore:
    def __init__(
        self, database: Database, encoder: str | Encoder, reranker: str | None, mirror: Mirror | None
    ) -> None:
        self._encoder, self._reranker = encoder, reranker
        self._this_thread = threading.local()
        self.mirror = mirror
        self.database = database
        self.watchlists = Watchlists(self.database)
        self.readings = Readings(self.database)
        self.briefings = Briefings(self.database)
        self.capabilities = Capabilities(self.database)
        self.forecasts = Forecasts(self.database)
        self.votes = Votes(self.database)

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
        from rivalog.memory.record import intake

        with self.database.writing() as connection:
            for finding in findings:
                snapshots.keep(connection, finding, read_for)
        self.passages.split()
        found = (event for finding in findings for event in finding.events)
        return intake.store(self.database, self.encoder, found, merge=True)

    def replace_document(self, former_id: str, edited: Document, day: dt.date) -> None:
        with self.database.writing() as connection:
            snapshots.replace(connection, former_id, edited, day)

    def revise_event(
        self, event_id: str, changes: dict[str, Any], old: CompetitorEvent, new: CompetitorEvent, day: dt.date
    ) -> CompetitorEvent:
        from rivalog.memory.record import repairs

        return self._repair(repairs.revise, event_id, changes, old, new, day)

    def fill_in_vectors(self) -> int:
        """Encode what was stored without the encoder, if it is here now. Returns how many records."""
        with self.database.reading() as connection:
            if connection.execute(schema.unencoded.select().limit(1)).first() is None:
                return 0
        from rivalog.memory.search import vectors

        return vectors.fill_in(self.database, self.encoder)

    def select(self, wanted: EventFilter, limit: int | None = None) -> list[CompetitorEvent]:
        with self.database.reading() as connection:
            return events.matching(connection, wanted, events.checked_limit(limit))

    def each_event(self, wanted: EventFilter) -> Generator[CompetitorEvent, None, None]:
        from rivalog.memory.transfer.exporting import each_event

        with self.database.reading() as connection:
            yield from each_event(connection, wanted)

    def count(self, wanted: EventFilter) -> int:
        with self.database.reading() as connection:
            return events.count(connection, wanted)

    def search(self, query: str, wanted: EventFilter, limit: int) -> list[CompetitorEvent]:
        self.fill_in_vectors()
        found, self._this_thread.notice = self._searcher.search(
            query, wanted, self.encoder, events.checked_limit(limit) or 0
        )
        return found

    def _repair(self, repair: Callable[..., str], *arguments: Any) -> CompetitorEvent:
        with self.database.writing() as connection:
            event = events.require(connection, repair(connection, *arguments), arguments[-1])
        self.fill_in_vectors()
        return event

    @cached_property
    def _searcher(self) -> Searcher:
        from rivalog.memory.search.searcher import Searcher

        return Searcher(self.database, self.mirror)
