"""The passage indexes: filling them in, and the candidates that they give for a question."""

import datetime as dt
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import func, select

from rivalog.domain.passages import Passage
from rivalog.language.encoder import Encoder, Vectors
from rivalog.language.search.texts import passage_meaning
from rivalog.memory import schema
from rivalog.memory.database import Database, Where
from rivalog.memory.record import directory, passages, snapshots
from rivalog.memory.search.vectors import VectorIndex, pack, unpack

Progress = Callable[[str, int, int], object]
Found = dict[Passage, Vectors | None]
"""Best first, each with its vector if it has one yet."""

_passage, _snapshot, _vector = schema.passages.c, schema.snapshots.c, schema.passage_vectors.c
_IDS = select(_passage.id).join_from(schema.passages, schema.snapshots)
_WAITING = _passage.id > select(func.coalesce(func.max(_vector.id), 0)).scalar_subquery()
_DAY = func.coalesce(_snapshot.published, _snapshot.first_seen)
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
    def __init__(self, db: Database) -> None:
        self._db, self._vectors = db, VectorIndex(db, _vector.id)

    def encode(self, encoder: Encoder, progress: Progress | None = None, seconds: float | None = None) -> int:
        """Give a vector to each passage that waits for one. Returns how many still wait after `seconds`."""
        db, done, started = self._db, 0, time.monotonic()
        passages.split_waiting(db)
        first = select(_passage.id).where(_WAITING).order_by(_passage.id).limit(_ENCODED_AT_ONCE)
        while (batch := passages.load(db, db.scalars(first))) and encoder.available:
            waiting = db.count(schema.passages, _WAITING)
            if seconds is not None and time.monotonic() - started > seconds:
                return waiting
            if progress:
                progress("Indexing passages", done, done + waiting)
            encoded = encoder.encode([passage_meaning(passage) for passage in batch.values()])
            vectors = dict(zip(batch, () if encoded is None else encoded, strict=True))
            with db.writing():
                # Another process may have got there first, or erased some.
                ours = db.scalars(select(_passage.id).where(_WAITING, _passage.id <= max(batch)))
                db.insert(schema.passage_vectors, [{"id": id_, "vector": pack(vectors[id_])} for id_ in ours])
            done += len(batch)
        return 0

    def by_keywords(self, terms: Sequence[str], scope: PassageFilter, limit: int) -> Found:
        """Those that hold any of the words or phrases, best first by BM25."""
        if not (phrases := [phrase for term in terms if (phrase := passages.plain_words(term))]):
            return {}
        passages.split_waiting(self._db)
        with self._db.reading():
            size = self._db.scalar(select(func.max(_passage.id))) or 1
            scores = self._db.keyword_scores(schema.passage_words, phrases, size)
            # Most scopes admit a fair share of the best, which spares looking up the rest.
            best = select(scores).order_by(scores.c.score.desc(), scores.c.rowid).limit(_TRIED_FIRST * limit)
            for some in (best.subquery(), scores):
                query = _IDS.join(some, _passage.id == some.c.rowid + 0).where(self._admitted(scope))
                ids = self._db.scalars(query.order_by(some.c.score.desc(), _passage.id).limit(limit))
                if len(ids) == limit:
                    break
            return self._load(ids, scope)

    def by_meaning(self, vector: Vectors, scope: PassageFilter, limit: int) -> Found:
        with self._db.reading():
            nearest = self._vectors.nearest(vector, _IDS, self._admitted(scope), limit, _TRIED_FIRST * limit)
            return self._load([row.id for row in nearest], scope)

    def extent(self, scope: PassageFilter) -> Extent:
        query = select(func.count(), func.min(_DAY), func.max(_DAY)).where(self._admitted(scope))
        return Extent(*self._db.first(query))

    def extents(self, names: Sequence[str], as_of: dt.date) -> dict[str, Extent]:
        """Of each of these competitors that has a document by the day."""
        name, whose = schema.competitors.c.name, schema.snapshot_subjects
        query = select(name, func.count(_snapshot.id.distinct()), func.min(_DAY), func.max(_DAY))
        query = query.select_from(schema.competitors.join(schema.competitor_names))
        query = query.join(whose, whose.c.competitor_key == schema.competitor_names.c.key).join(
            schema.snapshots
        )
        rows = self._db.rows(
            query.where(snapshots.admitted(self._db, (), as_of), name.in_(names)).group_by(name)
        )
        return {row[0]: Extent(*row[1:]) for row in rows}

    def _admitted(self, scope: PassageFilter) -> Where:
        day = min(scope.as_of, scope.until or scope.as_of)
        admitted = snapshots.admitted(self._db, scope.competitors or scope.everyone, day)
        return admitted & (scope.since <= _DAY) if scope.since else admitted

    def _load(self, ids: Sequence[int], scope: PassageFilter) -> Found:
        names = [directory.require(self._db, name).name for name in scope.competitors]
        vectors = dict(self._db.rows_for(select(_vector.id, _vector.vector), _vector.id, ids))
        return {each: unpack(vectors.get(id_)) for id_, each in passages.load(self._db, ids, names).items()}
