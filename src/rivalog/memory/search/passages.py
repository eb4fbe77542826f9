"""The passage indexes: filling them in, and the candidates that they give for a question."""

import datetime as dt
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from sqlalchemy import ColumnElement, Connection, func, insert, select

from rivalog.domain.passages import Passage
from rivalog.language.encoder import Encoder, Vectors
from rivalog.language.search.texts import passage_meaning
from rivalog.memory.database import Database, unindexed
from rivalog.memory.record import directory, passages, snapshots
from rivalog.memory.schema import events
from rivalog.memory.schema import passages as tables
from rivalog.memory.search import postgresql, sqlite
from rivalog.memory.search.index import plain_words
from rivalog.memory.search.vectors import Matrix, pack, unpack

Progress = Callable[[str, int, int], object]
Found = dict[Passage, Vectors | None]
"""Best first, each with its vector if it has one yet."""

_passage, _snapshot, _vector = tables.passages.c, events.snapshots.c, tables.passage_vectors.c
_IDS = select(_passage.id).join_from(tables.passages, events.snapshots)
_WAITING = _passage.id > select(func.coalesce(func.max(_vector.id), 0)).scalar_subquery()
_ENCODED_AT_ONCE = 256
_TRIED_FIRST = 30


@dataclass(frozen=True)
class PassageFilter:
    """Which documents to look in. With no competitor, everyone's."""

    as_of: dt.date
    competitors: Sequence[str] = ()
    since: dt.date | None = None
    until: dt.date | None = None
    everyone: Sequence[str] = ()
    """Who that is, if not all that memory holds."""

    def of(self, competitor: str) -> "PassageFilter":
        return replace(self, competitors=[competitor])


@dataclass(frozen=True)
class Extent:
    """What memory holds in a scope."""

    documents: int
    first: dt.date | None
    last: dt.date | None


class PassageIndex:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._matrix = Matrix(tables.passage_vectors, "id")

    def split(self) -> None:
        """Those of an older store, and any that a run left when it died, are made here too."""
        while True:
            with self._database.reading() as connection:
                if connection.scalar(select(tables.unsplit).limit(1)) is None:
                    return
            with self._database.writing() as connection:
                passages.split_waiting(connection)

    def encode(self, encoder: Encoder, progress: Progress | None = None, seconds: float | None = None) -> int:
        """Give a vector to each passage that waits for one. Returns how many still wait after `seconds`."""
        self.split()
        done, started = 0, time.monotonic()
        while True:
            with self._database.reading() as connection:
                first = select(_passage.id).where(_WAITING).order_by(_passage.id).limit(_ENCODED_AT_ONCE)
                batch = passages.load(connection, connection.scalars(first).all())
                waiting = connection.execute(select(func.count()).where(_WAITING)).scalar_one()
            if not batch or not encoder.available:
                return 0
            if seconds is not None and time.monotonic() - started > seconds:
                return waiting
            if progress:
                progress("Indexing passages", done, done + waiting)
            encoded = encoder.encode([passage_meaning(passage) for passage in batch.values()])
            vectors = dict(zip(batch, () if encoded is None else encoded, strict=True))
            with self._database.writing() as connection:
                # Another process may have got there first, or erased some.
                ours = connection.scalars(
                    select(_passage.id).where(_WAITING, _passage.id <= max(batch))
                ).all()
                if rows := [{"id": id_, "vector": pack(vectors[id_])} for id_ in ours]:
                    connection.execute(insert(tables.passage_vectors), rows)
            done += len(batch)

    def by_keywords(self, terms: Sequence[str], scope: PassageFilter, limit: int) -> Found:
        """Those that hold any of the words or phrases, best first by BM25."""
        if not (phrases := [phrase for term in terms if (phrase := plain_words(term))]):
            return {}
        self.split()
        with self._database.reading() as connection:
            if self._database.backend == "sqlite":
                scores = sqlite.keyword_scores(tables.passage_words, phrases)
            else:
                size = connection.scalar(select(func.max(_passage.id))) or 1
                scores = postgresql.keyword_scores(tables.passage_words, phrases, size)
            # Most scopes admit a fair share of the best, which spares looking up the rest.
            best = select(scores).order_by(scores.c.score.desc(), scores.c.rowid).limit(_TRIED_FIRST * limit)
            for some in (best.subquery(), scores):
                query = _IDS.join(some, _passage.id == some.c.rowid + 0).where(_admitted(connection, scope))
                ids = connection.scalars(query.order_by(some.c.score.desc(), _passage.id).limit(limit)).all()
                if len(ids) == limit:
                    break
            return _load(connection, ids, scope)

    def by_meaning(self, vector: Vectors, scope: PassageFilter, limit: int) -> Found:
        """The nearest first, by an exact scan."""
        with self._database.reading() as connection:
            admitted = _IDS.where(in_scope := _admitted(connection, scope))
            if self._database.backend != "sqlite":
                order = postgresql.distance(_vector.vector, vector), _passage.id
                query = admitted.join(tables.passage_vectors).order_by(*order).limit(limit)
                return _load(connection, connection.scalars(query).all(), scope)
            ids, similarity = self._matrix.scan(connection, vector)
            # Most scopes admit a fair share of the nearest. Only a narrow one must list all that it admits.
            nearest = sqlite.best(ids, similarity, _TRIED_FIRST * limit)
            passed = set(connection.scalars(_IDS.where(_passage.id.in_(nearest), unindexed(in_scope))))
            if len(passed) < limit and len(nearest) < len(ids):
                among = np.isin(ids, connection.scalars(admitted).all())
                passed = set(nearest := sqlite.best(ids[among], similarity[among], limit))
            return _load(connection, [id_ for id_ in nearest if id_ in passed][:limit], scope)

    def extent(self, scope: PassageFilter) -> Extent:
        day = func.coalesce(_snapshot.published, _snapshot.first_seen)
        with self._database.reading() as connection:
            query = select(func.count(), func.min(day), func.max(day)).select_from(events.snapshots)
            return Extent(*connection.execute(query.where(_admitted(connection, scope))).one())


def _admitted(connection: Connection, scope: PassageFilter) -> ColumnElement[bool]:
    admitted = snapshots.admitted(
        connection, scope.competitors or scope.everyone, min(scope.as_of, scope.until or scope.as_of)
    )
    if scope.since:
        admitted &= func.coalesce(_snapshot.published, _snapshot.first_seen) >= scope.since
    return admitted


def _load(connection: Connection, ids: Sequence[int], scope: PassageFilter) -> Found:
    names = [directory.require(connection, name).name for name in scope.competitors]
    held = select(_vector.id, _vector.vector).where(_vector.id.in_(ids))
    vectors = {id_: unpack(vector) for id_, vector in connection.execute(held)}
    return {passage: vectors.get(id_) for id_, passage in passages.load(connection, ids, names).items()}
