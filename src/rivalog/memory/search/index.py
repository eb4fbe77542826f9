"""The vector and keyword indexes as one search sees them, behind the caller's exact filter."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Protocol, TypeVar

from sqlalchemy import ColumnElement, Connection, func, select

from rivalog.domain.events import CompetitorEvent
from rivalog.domain.queries import EventFilter
from rivalog.language.encoder import Vectors
from rivalog.language.text.words import words
from rivalog.memory.database import Database, unindexed
from rivalog.memory.record import events, log
from rivalog.memory.schema.derived import event_versions, event_words, vectors
from rivalog.memory.search.vectors import unpack

Key = TypeVar("Key", int, str)

_version = event_versions.c
# The sum keeps the planner from walking the versions and asking the keyword index about each.
SAME_ROW = _version.id == event_words.c.rowid + 0
_COUNTED_EXACTLY = 2_000
_ROW_NUMBERS = select(
    select(func.max(_version.id)).scalar_subquery() - select(func.min(_version.id)).scalar_subquery() + 1
)
_WITH_VECTORS = select(_version.body, vectors.c.vector).outerjoin(
    vectors, vectors.c.seq == _version.wording_seq
)


class Mirror(Protocol):
    """An outside recall service that holds a copy of the events. It fails by raising a `RivalogError`.

    The store calls it outside any transaction, so it may read and write tables of its own.
    """

    def sync(self, database: Database) -> object:
        """Bring the copy up to date, erasures included. Called before each recall, and after `forget`."""

    def recall(self, query: str, wanted: EventFilter, limit: int) -> Sequence[str]:
        """Event ids, best first. `wanted` is a hint: the store filters and ranks them itself."""


def plain_words(text: str) -> str:
    """Both backends index and are asked in these, so they split text alike and meet no syntax in it."""
    return " ".join(words(text))


class FilteredIndex(ABC):
    def __init__(self, connection: Connection, wanted: EventFilter) -> None:
        self._connection = connection
        self._admitted = events.admitted_by(connection, wanted)
        self._known = events.known_on(wanted.as_of)
        self._offered: list[str] = []

    def offer(self, event_ids: Sequence[str]) -> None:
        """Candidates from a mirror. Those that the filter admits come first; the indexes add the rest."""
        self._offered = self._admit(_version.event_id, event_ids)

    @cached_property
    def size(self) -> int:
        """In a large store, from the row numbers, which is near enough and needs no scan."""
        rows = self._connection.scalar(_ROW_NUMBERS) or 0
        if rows > _COUNTED_EXACTLY:
            return int(rows)
        return self._connection.execute(select(func.count()).where(self._known)).scalar_one()

    def by_meaning(self, vector: Vectors, limit: int) -> list[str]:
        found = self._offered
        for admitted_only in (False, True):
            if len(found) < limit:
                # Most filters admit most events. Only a narrow one has to start from what it admits.
                nearest = self._nearest(vector, 2 * limit, admitted_only)
                found = list(dict.fromkeys(found + self._admit(_version.wording_seq, nearest)))
                if len(nearest) < 2 * limit:
                    break
        return found[:limit]

    def by_keywords(self, terms: Sequence[str], limit: int) -> dict[str, float]:
        phrases = [phrase for term in terms if (phrase := plain_words(term))]
        return dict.fromkeys(self._offered, 0.0) | (self._best_matches(phrases, limit) if phrases else {})

    def frequency(self, term: str) -> int:
        """That of a common word counts every version of an event, which needs only the keyword index."""
        holds = self._holds(plain_words(term))
        rows = self._connection.execute(
            select(func.count()).select_from(event_words).where(holds)
        ).scalar_one()
        if not 0 < rows <= _COUNTED_EXACTLY:
            return rows
        query = select(func.count()).select_from(event_words).join(event_versions, SAME_ROW)
        return self._connection.execute(query.where(holds, self._known)).scalar_one()

    def load(self, ids: Sequence[str]) -> list[tuple[CompetitorEvent, Vectors | None]]:
        return [
            (log.event_from(body), unpack(vector))
            for batch in log.batches(ids)
            for body, vector in self._connection.execute(
                _WITH_VECTORS.where(_version.event_id.in_(batch), self._known).order_by(_version.event_id)
            )
        ]

    def _admit(self, column: ColumnElement[Any], keys: Sequence[Key]) -> list[str]:
        """The ids of those that pass the filter, in the order given."""
        ids: dict[Key, str] = {}
        for batch in log.batches(keys):
            query = select(column, _version.event_id).where(column.in_(batch), unindexed(self._admitted))
            ids |= {row[0]: row[1] for row in self._connection.execute(query)}
        return list(dict.fromkeys(ids[key] for key in keys if key in ids))

    @abstractmethod
    def _nearest(self, vector: Vectors, count: int, admitted_only: bool) -> list[int]:
        """The numbers of the records nearest the vector, by an exact scan."""

    @abstractmethod
    def _best_matches(self, phrases: Sequence[str], limit: int) -> dict[str, float]:
        """The BM25 score of the best admitted events that hold any of the phrases."""

    @abstractmethod
    def _holds(self, phrase: str) -> ColumnElement[bool]:
        """Whether a row of the keyword index holds the phrase."""
