"""Each snapshot's passages and their keywords."""

from collections.abc import Iterable, Sequence

from sqlalchemy import Connection, delete, func, insert, select

from rivalog.domain.passages import Passage
from rivalog.language.text.passages import passage_spans
from rivalog.language.text.words import words
from rivalog.memory.record import log
from rivalog.memory.record.snapshots import subjects
from rivalog.memory.schema.events import snapshots
from rivalog.memory.schema.passages import passage_words, passages, unsplit

_passage, _snapshot = passages.c, snapshots.c
_SNAPSHOTS_AT_ONCE = 50
_ROWS = select(
    _passage.id,
    _passage.snapshot_id,
    _passage.heading,
    _snapshot.title,
    _snapshot.url,
    func.coalesce(_snapshot.published, _snapshot.first_seen).label("published"),
    func.substr(_snapshot.text, _passage.start + 1, _passage.length).label("quote"),
).join_from(passages, snapshots)


def split_waiting(connection: Connection) -> int:
    """Make the passages of a batch of the snapshots that have none. Returns how many snapshots."""
    waiting = select(unsplit.c.snapshot_id).limit(_SNAPSHOTS_AT_ONCE)
    query = select(_snapshot.id, _snapshot.title, _snapshot.text).where(_snapshot.id.in_(waiting))
    batch = connection.execute(query.order_by(_snapshot.known_from, _snapshot.id)).all()
    rows, keywords = [], []
    for id_, title, text in batch:
        for span in passage_spans(text, title):
            place = {"start": span.start, "length": span.end - span.start}
            rows.append({"snapshot_id": id_, "heading": span.heading} | place)
            keywords.append(_keywords(title, span.heading, text[span.start : span.end]))
    if rows:
        ids = connection.scalars(insert(passages).returning(_passage.id, sort_by_parameter_order=True), rows)
        _index(connection, dict(zip(ids, keywords, strict=True)))
    connection.execute(delete(unsplit).where(unsplit.c.snapshot_id.in_([row.id for row in batch])))
    return len(batch)


def mend_keywords(connection: Connection) -> int:
    """Give the keyword index a row for each passage and no other. Returns how many rows differed."""
    indexed = passage_words.c.rowid
    strays = connection.execute(delete(passage_words).where(indexed.not_in(select(_passage.id)))).rowcount
    missing = connection.scalars(select(_passage.id).except_(select(indexed))).all()
    for batch in log.batches(missing):
        rows = connection.execute(_ROWS.where(_passage.id.in_(batch)))
        _index(connection, {row.id: _keywords(row.title, row.heading, row.quote) for row in rows})
    return strays + len(missing)


def load(connection: Connection, ids: Iterable[int], preferred: Sequence[str] = ()) -> dict[int, Passage]:
    """By number, in the order given. A report on several competitors is credited to a `preferred` one."""
    found = {}
    for batch in log.batches(ids):
        rows = {row.id: row._asdict() for row in connection.execute(_ROWS.where(_passage.id.in_(batch)))}
        whose = subjects(connection, {row["snapshot_id"] for row in rows.values()})
        for row in (rows[id_] for id_ in batch if id_ in rows):
            names = whose.get(row["snapshot_id"], {})
            name = min(names, key=lambda name: name not in preferred, default=None)
            id_ = row.pop("id")
            found[id_] = Passage(**row, competitor=name, is_own=names.get(name or "", False))
    return found


def _keywords(title: str, heading: str, quote: str) -> str:
    return " ".join(words(" ".join([*(part for part in (title, heading) if part not in quote), quote])))


def _index(connection: Connection, keywords: dict[int, str]) -> None:
    connection.execute(
        insert(passage_words), [{"rowid": id_, "words": text} for id_, text in keywords.items()]
    )
