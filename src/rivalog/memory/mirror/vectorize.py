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
from rivalog.memory.mirror.documents import tag_groups
from rivalog.memory.mirror.ledger import Backlog, Ledger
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

    def sync(self, database: Database) -> None:
        """A moment's work at most. Erasures get longer, and it fails if any is left over."""
        syncing = _Sync(database, self._server, _SYNC_SECONDS)
        backlog = syncing.run(audit=False)
        self._synced.state = database, syncing.ledger, backlog.to_send
        if backlog.to_erase:
            left = wording.counted(backlog.to_erase, "event")
            raise MirrorError(f"Vectorize Hindsight has {left} still to erase. {_REMEDY}")

    def recall(self, query: str, wanted: EventFilter, limit: int) -> list[str]:
        database, ledger, to_send = self._synced.state
        if to_send:
            # Candidates from a part of the events would crowd out better ones that it has not seen.
            left = wording.counted(to_send, "event")
            raise MirrorError(f"Vectorize Hindsight is still catching up, with {left} to go. {_REMEDY}")
        query = one_line(query.lstrip()[:_MAX_QUERY])
        if not words(query) or not ledger.expected_size()[-1]:
            return []
        with database.reading() as connection:
            known = [directory.find(connection, name) for name in wanted.competitors]
        # Tags describe an event as it is now, which may not be how it was known on an earlier day.
        today = clock(None)
        groups = tag_groups(wanted, (each.id for each in known if each)) if wanted.as_of >= today else []
        return self._server.recall(ledger.bank, query, groups, min(wanted.as_of, today), limit)


class _Sync:
    """Takes the lock a batch at a time, so that processes share the work and none waits long."""

    def __init__(self, database: Database, server: Server, seconds: float) -> None:
        self.ledger = Ledger(database)
        self._database = database
        self._server = server
        self._seconds = seconds
        self._started = time.monotonic()

    def run(self, audit: bool) -> Backlog:
        checked = False
        while True:
            with self._database.lock(_LOCK, _PATIENT_SECONDS if audit and not checked else 0) as held:
                if held:
                    if not checked:
                        self._check(audit)
                        checked = True
                    self._send_batch()
            backlog = self.ledger.backlog()
            if (not any(backlog) and (checked or not audit)) or self._is_late(erasing=backlog.to_erase > 0):
                return backlog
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
        if not size and self.ledger.backlog().to_send:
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
