"""Runs a search on the backend's indexes, with a mirror's candidates when there is one."""

from collections.abc import Sequence

from sqlalchemy import Connection

from rivalog.domain.base import one_line
from rivalog.domain.errors import RivalogError, StoreError
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.queries import EventFilter
from rivalog.language.encoder import Encoder
from rivalog.language.search.ranking import search
from rivalog.memory.database import Database
from rivalog.memory.search.index import FilteredIndex, Mirror
from rivalog.memory.search.postgresql import PostgresqlIndex
from rivalog.memory.search.sqlite import SqliteIndex
from rivalog.memory.search.vectors import Matrix

_RECALLED = 60


class Searcher:
    def __init__(self, database: Database, mirror: Mirror | None) -> None:
        self._database = database
        self._mirror = mirror
        self._matrix = Matrix()

    def search(
        self, query: str, wanted: EventFilter, encoder: Encoder, limit: int
    ) -> tuple[list[CompetitorEvent], str | None]:
        """The events, and why the mirror had no part in finding them, if it failed."""
        recalled: Sequence[str] = ()
        notice = None
        if self._mirror and one_line(query) and limit:
            try:
                self._mirror.sync(self._database)
                recalled = self._mirror.recall(query, wanted, max(_RECALLED, 2 * limit))
            except RivalogError as error:
                notice = f"{str(error).rstrip('.')}. Search fell back to the store's own indexes."
        with self._database.reading() as connection:
            index = self._index(connection, wanted)
            index.offer([one_line(event_id) for event_id in recalled])
            return search(query, index, encoder, limit), notice

    def follow_erasure(self) -> None:
        self._matrix = Matrix()
        try:
            if self._mirror:
                self._mirror.sync(self._database)
        except RivalogError as error:
            raise StoreError(
                f"The competitor is erased here, but not yet from the mirror. {str(error).rstrip('.')}. "
                "The next search that reaches the mirror erases it there."
            ) from error

    def _index(self, connection: Connection, wanted: EventFilter) -> FilteredIndex:
        if self._database.backend == "sqlite":
            return SqliteIndex(connection, wanted, self._matrix)
        return PostgresqlIndex(connection, wanted)
