"""Keeps a store's bank in step with its events, and asks it for candidates."""

import math
import threading
import time
from dataclasses import replace

from rivalog.domain import wording
from rivalog.domain.base import clock, one_line
from rivalog.domain.queries import EventFilter
from rivalog.language.text.words import words
from rivalog.memory.database import Database
from rivalog.memory.mirror.ledger import Ledger, Pending
from rivalog.memory.mirror.server import MirrorError, Server
from rivalog.memory.mirror.settings import SECONDS
from rivalog.memory.record import directory
from rivalog.memory.store import HindsightStore

_LOCK = "mirror"
_BATCH = 10
_SYNC_SECONDS = 2.0
_ERASURE_SECONDS = 30.0
_PATIENT_SECONDS = 120.0
_MAX_QUERY = 400
_REMEDY = "Each search does some more, and `rivalog doctor` does it all."


class VectorizeMirror:
    """Vectorize Hindsight behind a store's search: `HindsightStore(path, mirror=VectorizeMirror(url))`.

    `seconds` is how long a search waits for one answer from the server.
    """

    def __init__(self, url: str, *, api_key: str | None = None, seconds: float = SECONDS) -> None:
        self._server = Server(url.strip().rstrip("/"), api_key and api_key.strip(), seconds)
        # `recall` follows `sync` in the same thread, and is not told the store again.
        self._synced = threading.local()

    def catch_up(self, store: HindsightStore) -> str:
        """Check every document and mend the bank, however long it takes. Returns the bank's name."""
        patient = replace(self._server, seconds=max(self._server.seconds, _PATIENT_SECONDS))
        syncing = _Sync(store.database, patient, math.inf)
        syncing.run(audit=True)
        return syncing.ledger.bank

    def sync(self, db: Database) -> None:
        """A moment's work at most. Erasures get longer, and it fails if any is left over."""
        syncing = _Sync(db, self._server, _SYNC_SECONDS)
        pending = syncing.run(audit=False)
        self._synced.state = db, syncing.ledger, pending.to_send
        if pending.to_erase:
            left = wording.counted(pending.to_erase, "event")
            raise MirrorError(f"Vectorize Hindsight has {left} still to erase. {_REMEDY}")

    def recall(self, query: str, wanted: EventFilter, limit: int) -> list[str]:
        db, ledger, to_send = self._synced.state
        if to_send:
            # Candidates from a part of the events would crowd out better ones that it has not seen.
            left = wording.counted(to_send, "event")
            raise MirrorError(f"Vectorize Hindsight is still catching up, with {left} to go. {_REMEDY}")
        query = one_line(query.lstrip()[:_MAX_QUERY])
        if not words(query) or not ledger.expected_size()[-1]:
            return []
        # Every group must match. They only save the server from offering what the store would drop.
        tags = (
            [f"competitor:{each}" for each in directory.ids_of(db, wanted.competitors)],
            [f"type:{each}" for each in wanted.event_types],
            [f"status:{each}" for each in wanted.statuses],
        )
        # Tags describe an event as it is now, which may not be how it was known on an earlier day.
        today = clock(None)
        groups = [{"tags": some, "match": "any_strict"} for some in tags if some and wanted.as_of >= today]
        return self._server.recall(ledger.bank, query, groups, min(wanted.as_of, today), limit)


class _Sync:
    """Takes the lock a batch at a time, so that processes share the work and none waits long."""

    def __init__(self, db: Database, server: Server, seconds: float) -> None:
        self.ledger = Ledger(db)
        self._db, self._server, self._seconds = db, server, seconds
        self._started = time.monotonic()

    def run(self, audit: bool) -> Pending:
        checked = False
        while True:
            with self._db.lock(_LOCK, _PATIENT_SECONDS if audit and not checked else 0) as held:
                if held:
                    if not checked:
                        self._check(audit)
                        checked = True
                    self._send_batch()
            pending = self.ledger.pending()
            if (not any(pending) and (checked or not audit)) or self._is_late(erasing=pending.to_erase > 0):
                return pending
            if not held:
                time.sleep(0.1)

    def _check(self, audit: bool) -> None:
        """A count shows a wiped bank, another server, a restored store or a write that landed late."""
        bank, expected = self.ledger.bank, self.ledger.expected_size()
        size = self._server.size(bank)
        if audit or size not in expected:
            held: dict[str, str] = {}
            for page in self._server.digests(bank):
                held |= page
                if len(held) < size and self._is_late():
                    raise MirrorError(
                        "Vectorize Hindsight differs from the store. `rivalog doctor` mends it."
                    )
            self.ledger.reconcile(held)
        if not size and self.ledger.pending().to_send:
            self._server.prepare(bank)

    def _send_batch(self) -> None:
        if changes := self.ledger.begin(_BATCH):
            bank, needed = self.ledger.bank, [change for change in changes if change.is_needed]
            # Written over, a document with the same text would keep its old date.
            self._server.delete(bank, [change.event_id for change in needed if change.held])
            self._server.retain(bank, [change.item for change in needed if change.item])
            self.ledger.finish(changes)

    def _is_late(self, erasing: bool = False) -> bool:
        return time.monotonic() - self._started >= max(self._seconds, _ERASURE_SECONDS if erasing else 0)
