"""The vector of each record: kept beside the log, filled in late if need be, and scanned exactly."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import numpy as np
from sqlalchemy import Column, Float, Select, delete, func, literal, select

from rivalog.domain.events import CompetitorEvent
from rivalog.language.encoder import DIMENSIONS, Encoder, Vectors
from rivalog.language.search.texts import meaning_text
from rivalog.memory.columns import HalfVector
from rivalog.memory.database import Database, Where, batches, unindexed
from rivalog.memory.record import log
from rivalog.memory.schema import event_records, unencoded, vectors

T = TypeVar("T")

_BATCH = 200
_STORED = np.dtype("<f2")  # finer than the encoder's own noise, at half the size
_WAITING = log.RECORDS.where(event_records.c.seq.in_(select(unencoded.c.seq).limit(500)))


def encode(encoder: Encoder, events: Sequence[CompetitorEvent]) -> Sequence[Vectors | None]:
    encoded = encoder.encode([meaning_text(event) for event in events])
    return [None] * len(events) if encoded is None else list(encoded)


def encode_ahead(
    encoder: Encoder, items: Iterable[T], event_of: Callable[[T], CompetitorEvent]
) -> Iterator[list[tuple[T, Vectors | None]]]:
    """Batches with their vectors. Another thread encodes the next while the caller stores this one."""

    def encoded(batch: list[T]) -> list[tuple[T, Vectors | None]]:
        return list(zip(batch, encode(encoder, [event_of(item) for item in batch]), strict=True))

    remaining = batches(items, _BATCH)
    if (first := next(remaining, None)) is None:
        return
    ready = encoded(first)
    with ThreadPoolExecutor(1) as pool:
        for batch in remaining:
            coming = pool.submit(encoded, batch)
            yield ready
            ready = coming.result()
    yield ready


def pack(vector: Vectors) -> bytes:
    return vector.astype(_STORED).tobytes()


def unpack(stored: bytes | None) -> Vectors | None:
    return None if stored is None else np.frombuffer(stored, _STORED).astype(np.float32)


def save(db: Database, by_seq: dict[int, Vectors | None]) -> None:
    """A record without a vector waits for `fill_in`."""
    db.insert(vectors, [{"seq": seq, "vector": pack(v)} for seq, v in by_seq.items() if v is not None])
    db.insert(unencoded, [{"seq": seq} for seq, vector in by_seq.items() if vector is None])


def fill_in(db: Database, encoder: Encoder) -> int:
    """Encode the records that were stored without the encoder. Returns how many."""
    filled = 0
    while (rows := db.rows(_WAITING)) and encoder.available:
        encoded = encode(encoder, [log.event_from(row.body) for row in rows])
        by_seq = {row.seq: vector for row, vector in zip(rows, encoded, strict=True)}
        with db.writing():
            # Another process may have got there first.
            ours = db.scalars(delete(unencoded).where(unencoded.c.seq.in_(by_seq)).returning(unencoded.c.seq))
            save(db, {seq: by_seq[seq] for seq in ours})
        filled += len(ours)
    return filled


class VectorIndex:
    """An exact scan of a table of vectors: by pgvector, or for SQLite in this process's memory."""

    def __init__(self, db: Database, key: Column[int]) -> None:
        self._db, self._key, self._id, self._vector = db, key, key.table.c.id, key.table.c.vector
        self._lock = threading.Lock()
        self._rows, self._keys = np.empty((0, DIMENSIONS), np.float32), np.empty(0, np.int64)
        self._size = self._last_id = 0

    def nearest(
        self, vector: Vectors, query: Select[Any], admitted: Where, limit: int, tried: int
    ) -> list[Any]:
        """The admitted rows of a query whose first column is this index's key, nearest first."""
        key, rank = query.selected_columns[0], self._ranking(vector)
        # Most filters admit a fair share of the `tried` nearest. Only a narrow one must list all it admits.
        for count, among in ((tried, None), (limit, query.with_only_columns(key).where(admitted))):
            best = rank(count, among)
            rows = {row[0]: row for row in self._db.rows_for(query.where(unindexed(admitted)), key, best)}
            if len(rows) >= limit or len(best) < count:
                break
        return [rows[each] for each in best if each in rows][:limit]

    def _ranking(self, vector: Vectors) -> Callable[[int, Select[Any] | None], list[int]]:
        """Gives the keys of so many nearest vectors, among all or among those that a query selects."""
        if self._db.backend == "postgresql":
            distance = self._vector.op("<#>", return_type=Float)(literal(pack(vector), HalfVector()))
            ranked = select(self._key).order_by(distance, self._key)
            return lambda count, among: self._db.scalars(
                (ranked if among is None else ranked.where(self._key.in_(among))).limit(count)
            )
        with self._lock:
            self._catch_up()
            every_key, rows = self._keys[: self._size], self._rows[: self._size]
        distances = -(rows @ vector)

        def rank(count: int, among: Select[Any] | None) -> list[int]:
            chosen = slice(None) if among is None else np.isin(every_key, self._db.scalars(among))
            keys, distance = every_key[chosen], distances[chosen]
            top = np.argpartition(distance, count)[:count] if count < len(keys) else np.arange(len(keys))
            return [int(key) for key in keys[top[np.argsort(distance[top], kind="stable")]]]

        return rank

    def _catch_up(self) -> None:
        """Rows are only ever added, so this reads just the new ones."""
        newest = self._db.scalar(select(func.max(self._id))) or 0
        if newest <= self._last_id:
            return
        end = self._size
        if (needed := end + newest - self._last_id) > len(self._keys):
            capacity = needed + needed // 4
            rows, keys = np.empty((capacity, DIMENSIONS), np.float32), np.empty(capacity, np.int64)
            rows[:end], keys[:end] = self._rows[:end], self._keys[:end]
            self._rows, self._keys = rows, keys
        new = select(self._key, self._vector).where(self._id.between(self._last_id + 1, newest))
        for batch in batches(self._db.stream(new), 2_000):
            start, end = end, end + len(batch)
            self._keys[start:end] = [row[0] for row in batch]
            packed = np.frombuffer(b"".join(row.vector for row in batch), _STORED)
            self._rows[start:end] = packed.reshape(-1, DIMENSIONS)
        self._size, self._last_id = end, newest
