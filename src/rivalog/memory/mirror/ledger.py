"""The store's account of what its bank holds. A write is noted before it is sent, so any may be cut off."""

import datetime as dt
import secrets
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import exists, func, select

from rivalog.domain.base import digest
from rivalog.domain.events import CompetitorEvent
from rivalog.language.search.texts import meaning_text
from rivalog.memory.database import Database, batches
from rivalog.memory.mirror.server import Item
from rivalog.memory.record import log
from rivalog.memory.schema import event_versions, mirror_bank, mirrored_events

_IN_DOUBT = "?"
"""The digest of a document that the server may hold in any state. One that it does not hold has none."""

_version, _entry = event_versions.c, mirrored_events.c
_CURRENT = _version.known_until == dt.date.max
_ITS_VERSION = (_version.event_id == _entry.event_id) & _CURRENT
_DUE = _entry.version_id.is_(None)
_GONE = ~exists().where(_ITS_VERSION)
_UNSEEN = _CURRENT & (_version.id > select(mirror_bank.c.last_version_id).scalar_subquery())


class Pending(NamedTuple):
    to_erase: int
    to_send: int


class Upload(NamedTuple):
    event_id: str
    version_id: int | None
    item: Item | None
    """None when the event is erased or merged away."""
    held: str | None
    """The digest of the server's copy."""

    @property
    def is_needed(self) -> bool:
        return self.held != (self.item and self.item["metadata"]["digest"])


class Ledger:
    """Whoever changes the bank holds the mirror's lock. A copy of a store starts a bank of its own."""

    def __init__(self, db: Database) -> None:
        self._db, home = db, db.identity()
        own = select(mirror_bank.c.name).where(mirror_bank.c.home == home)
        self.bank: str = db.scalar(own)
        if not self.bank:
            with db.writing():
                self.bank = db.scalar(own) or f"rivalog-{secrets.token_hex(8)}"
                if db.upsert(mirror_bank, {"name": self.bank, "home": home, "last_version_id": 0}):
                    db.delete(mirror_bank, mirror_bank.c.name != self.bank)
                    db.delete(mirrored_events)

    def pending(self) -> Pending:
        with self._db.reading():
            due, gone = self._db.count(mirrored_events, _DUE), self._db.count(mirrored_events, _DUE, _GONE)
            new = self._db.count(
                event_versions, _UNSEEN, ~exists().where(_entry.event_id == _version.event_id)
            )
        return Pending(to_erase=gone, to_send=due - gone + new)

    def expected_size(self) -> range:
        """How many documents the bank may hold."""
        counts = select(func.count(_entry.digest), func.count().filter(_entry.digest == _IN_DOUBT))
        most, in_doubt = self._db.first(counts)
        return range(most - in_doubt, most + 1)

    def begin(self, size: int) -> list[Upload]:
        """The next changes to make, erasures first."""
        if not self._db.exists(_DUE) and not self._db.exists(_UNSEEN):
            return []
        gone = select(_entry.event_id, _entry.digest).where(_DUE, _GONE).limit(size)
        with self._db.writing():
            uploads = [Upload(id_, None, None, held) for id_, held in self._db.rows(gone)] or self._updates(
                size
            )
            needed = _entry.event_id.in_([upload.event_id for upload in uploads if upload.is_needed])
            self._db.update(mirrored_events, needed, digest=_IN_DOUBT)
        return uploads

    def finish(self, uploads: Sequence[Upload]) -> None:
        with self._db.writing():
            for event_id, version_id, item, _ in uploads:
                its = _entry.event_id == event_id
                if item is None:
                    self._db.delete(mirrored_events, its)
                    continue
                # If the event has changed in the meantime, this finds nothing and it stays due.
                version = select(_version.id).where(_version.id == version_id).scalar_subquery()
                self._db.update(mirrored_events, its, version_id=version, digest=item["metadata"]["digest"])

    def reconcile(self, held: Mapping[str, str]) -> None:
        """Make due whatever differs from the digests that the server reports, by event id."""
        noted = dict(self._db.rows(select(_entry.event_id, _entry.digest)))
        # Paging can miss a document, so only an empty bank is taken at its word.
        due = {"version_id": None, "digest": _IN_DOUBT if held else None}
        for batch in batches(key for key in noted.keys() | held.keys() if noted.get(key) != held.get(key)):
            self._db.upsert(mirrored_events, [due | {"event_id": key} for key in batch], **due)

    def _updates(self, size: int) -> list[Upload]:
        due = select(_version.event_id, _version.id, _version.body, _version.competitor_id, _entry.digest)
        due = due.join_from(mirrored_events, event_versions, _ITS_VERSION).where(_DUE).limit(size)
        # The store has one writer at a time, so versions commit in the order of their numbers.
        unseen = select(_version.id, _version.event_id).where(_UNSEEN).order_by(_version.id).limit(size)
        while not (rows := self._db.rows(due)) and (new := self._db.rows(unseen)):
            self._db.upsert(mirrored_events, [{"event_id": row.event_id} for row in new])
            self._db.update(mirror_bank, last_version_id=new[-1].id)
        return [
            Upload(event_id, version_id, _item_for(log.event_from(body), competitor_id), held)
            for event_id, version_id, body, competitor_id, held in rows
        ]


def _item_for(event: CompetitorEvent, competitor_id: int) -> Item:
    """All that leaves the store. Its digest tells whether the server's copy is still right."""
    item = {
        "document_id": event.id,
        "content": meaning_text(event),
        "timestamp": dt.datetime.combine(event.date, dt.time(), dt.UTC),
        "tags": [f"competitor:{competitor_id}", f"type:{event.event_type}", f"status:{event.status}"],
        "entities": [{"text": name} for name in (event.competitor, event.counterparty) if name],
        # Otherwise the server takes NeuroCode for NeuraCode.
        "resolve_entities": False,
    }
    return item | {"metadata": {"digest": digest(item)}}
