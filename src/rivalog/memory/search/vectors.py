"""The vector of each record: kept beside the log, filled in late if need be, and scanned in memory."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, Table, delete, func, insert, select

from rivalog.domain.events import CompetitorEvent
from rivalog.language.encoder import DIMENSIONS, Encoder, Vectors
from rivalog.language.search.texts import meaning_text
from rivalog.memory.database import Database
from rivalog.memory.record import log
from rivalog.memory.schema.derived import unencoded, vectors
from rivalog.memory.schema.events import event_records

T = TypeVar("T")

_BATCH = 200
_STORED = np.dtype("<f2")  # finer than the encoder's own noise, at half the size
_WAITING = log.RECORDS.where(event_records.c.seq.in_(select(unencoded.c.seq).limit(500)))


def encode(encoder: Encoder, events: Sequence[CompetitorEvent]) -> Sequence[Vectors | None]:
    encoded = encoder.encode([meaning_text(event) for event in events])
    return [None] * len(events) if encoded is None else list(encoded)


def encode_ahead(
    encoder: Encoder, items: Iterable[T], event_of: Callable[[T], CompetitorEvent]
) -> Iterator[tuple[list[T], Sequence[Vectors | None]]]:
    """Batches with their vectors. Another thread encodes the next while the caller stores this one."""

    def encoded(batch: list[T]) -> tuple[list[T], Sequence[Vectors | None]]:
        return batch, encode(encoder, [event_of(item) for item in batch])

    remaining = log.batches(items, _BATCH)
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


def save(connection: Connection, by_seq: dict[int, Vectors | None]) -> None:
    """A record without a vector waits for `fill_in`."""
    ready = [{"seq": seq, "vector": pack(v)} for seq, v in by_seq.items() if v is not None]
    waiting = [{"seq": seq} for seq, vector in by_seq.items() if vector is None]
    for table, rows in ((vectors, ready), (unencoded, waiting)):
        if rows:
            connection.execute(insert(table), rows)


def fill_in(database: Database, encoder: Encoder) -> int:
    """Encode the records that were stored without the encoder. Returns how many."""
    filled = 0
    while True:
        with database.reading() as connection:
            rows = connection.execute(_WAITING).all()
        if not rows or not encoder.available:
            return filled
        records = list(map(log.record_from, rows))
        encoded = encode(encoder, [record.event for record in records])
        by_seq = {record.seq: vector for record, vector in zip(records, encoded, strict=True)}
        with database.writing() as connection:
            # Another process may have got there first.
            taken = delete(unencoded).where(unencoded.c.seq.in_(by_seq)).returning(unencoded.c.seq)
            ours = connection.scalars(taken).all()
            save(connection, {seq: by_seq[seq] for seq in ours})
        filled += len(ours)


class Matrix:
    """Every stored vector, in memory. Rows are only ever added, so catching up reads just the new ones."""

    def __init__(self, table: Table = vectors, key: str = "seq") -> None:
        self._id, self._key, self._vector = table.c.id, table.c[key].label("seq"), table.c.vector
        self._lock = threading.Lock()
        self._rows = np.empty((0, DIMENSIONS), np.float32)
        self._seqs = np.empty(0, np.int64)
        self._size = 0
        self._last_id = 0

    def scan(self, connection: Connection, vector: Vectors) -> tuple[NDArray[np.int64], Vectors]:
        """Each row's key, and its similarity to `vector`."""
        with self._lock:
            self._catch_up(connection)
            seqs, rows = self._seqs[: self._size], self._rows[: self._size]
        return seqs, rows @ vector

    def _catch_up(self, connection: Connection) -> None:
        newest = connection.scalar(select(func.max(self._id))) or 0
        if newest <= self._last_id:
            return
        if (needed := self._size + newest - self._last_id) > len(self._seqs):
            self._grow(needed + needed // 4)
        new = select(self._key, self._vector).where(self._id.between(self._last_id + 1, newest))
        end = self._size
        for rows in connection.execute(new).partitions(2_000):
            start, end = end, end + len(rows)
            self._seqs[start:end] = [row.seq for row in rows]
            packed = np.frombuffer(b"".join(row.vector for row in rows), _STORED)
            self._rows[start:end] = packed.reshape(-1, DIMENSIONS)
        self._size, self._last_id = end, newest

    def _grow(self, capacity: int) -> None:
        rows, seqs = np.empty((capacity, DIMENSIONS), np.float32), np.empty(capacity, np.int64)
        rows[: self._size], seqs[: self._size] = self._rows[: self._size], self._seqs[: self._size]
        self._rows, self._seqs = rows, seqs
