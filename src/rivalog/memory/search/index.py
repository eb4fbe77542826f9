"""The vector and keyword indexes as one search sees them, behind the caller's exact filter."""

from collections.abc import Sequence
from functools import cached_property
from typing import Protocol

from sqlalchemy import FromClause, func, select

from rivalog.domain.base import one_line
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.queries import EventFilter
from rivalog.language.encoder import Vectors
from rivalog.memory.database import Database, unindexed
from rivalog.memory.record import events, log
from rivalog.memory.record.passages import plain_words
from rivalog.memory.schema import event_versions, event_words, vectors
from rivalog.memory.search.vectors import VectorIndex, unpack

_version = event_versions.c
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

    def sync(self, db: Database) -> object:
        """Bring the copy up to date, erasures included. Called before each recall, and after `forget`."""

    def recall(self, query: str, wanted: EventFilter, limit: int) -> Sequence[str]:
        """Event ids, best first. `wanted` is a hint: the store filters and ranks them itself."""


class EventIndex:
    """`recalled` are a mirror's candidates. Those that the filter admits come first; ours add the rest."""

    def __init__(
        self, db: Database, vectors: VectorIndex, wanted: EventFilter, recalled: Sequence[str]
    ) -> None:
        self._db, self._vectors = db, vectors
        self._admitted, self._known = events.admitted_by(db, wanted), events.known_on(wanted.as_of)
        ids, admitted = dict.fromkeys(map(one_line, recalled)), unindexed(self._admitted)
        passed = {
            row[0] for row in db.rows_for(select(_version.event_id).where(admitted), _version.event_id, ids)
        }
        self._recalled = [event_id for event_id in ids if event_id in passed]

    @cached_property
    def size(self) -> int:
        """In a large store, from the row numbers, which is near enough and needs no scan."""
        rows = int(self._db.scalar(_ROW_NUMBERS) or 0)
        return rows if rows > _COUNTED_EXACTLY else self._db.count(event_versions, self._known)

    def by_meaning(self, vector: Vectors, limit: int) -> list[str]:
        query = select(_version.wording_seq, _version.event_id)
        nearest = self._vectors.nearest(vector, query, self._admitted, limit, tried=2 * limit)
        return list(dict.fromkeys(self._recalled + [row.event_id for row in nearest]))[:limit]

    def by_keywords(self, terms: Sequence[str], limit: int) -> dict[str, float]:
        found = dict.fromkeys(self._recalled, 0.0)
        if phrases := [phrase for term in terms if (phrase := plain_words(term))]:
            hits = self._db.keyword_scores(event_words, phrases, self.size)
            query = select(_version.event_id, hits.c.score).select_from(_with_versions(hits))
            best = query.where(self._admitted).order_by(hits.c.score.desc(), _version.id).limit(limit)
            found |= {event_id: float(score) for event_id, score in self._db.rows(best)}
        return found

    def frequency(self, term: str) -> int:
        """That of a common word counts every version of an event, which needs only the keyword index."""
        matches = self._db.matches(event_words, plain_words(term))
        if not 0 < (rows := self._db.count(event_words, matches)) <= _COUNTED_EXACTLY:
            return rows
        return self._db.count(_with_versions(event_words), matches, self._known)

    def load(self, ids: Sequence[str]) -> list[tuple[CompetitorEvent, Vectors | None]]:
        query = _WITH_VECTORS.where(self._known).order_by(_version.event_id)
        rows = self._db.rows_for(query, _version.event_id, ids)
        return [(log.event_from(body), unpack(vector)) for body, vector in rows]


def _with_versions(hits: FromClause) -> FromClause:
    """The sum keeps the planner from walking the versions and asking the keyword index about each."""
    return hits.join(event_versions, _version.id == hits.c.rowid + 0)
