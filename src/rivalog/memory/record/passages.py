"""Each snapshot's passages and their keywords."""

from collections.abc import Sequence

from sqlalchemy import func, insert, select

from rivalog.domain.passages import Passage
from rivalog.language.text.passages import passage_spans
from rivalog.language.text.words import words
from rivalog.memory.database import Database, batches
from rivalog.memory.record.snapshots import subjects
from rivalog.memory.schema import passage_words, passages, snapshots, unsplit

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


def split_waiting(db: Database) -> None:
    """Make the passages of the snapshots that have none: new ones, an older store's, or a dead run's."""
    waiting = select(unsplit.c.snapshot_id).limit(_SNAPSHOTS_AT_ONCE)
    query = select(_snapshot.id, _snapshot.title, _snapshot.text).where(_snapshot.id.in_(waiting))
    add = insert(passages).returning(_passage.id, sort_by_parameter_order=True)
    while db.first(waiting):
        with db.writing():
            batch = db.rows(query.order_by(_snapshot.known_from, _snapshot.id))
            rows, keywords = [], []
            for id_, title, text in batch:
                for span in passage_spans(text, title):
                    place = {"start": span.start, "length": span.end - span.start}
                    rows.append({"snapshot_id": id_, "heading": span.heading} | place)
                    keywords.append(_keywords(title, span.heading, text[span.start : span.end]))
            added = zip(db.rows(add, rows) if rows else (), keywords, strict=True)
            db.insert(passage_words, [{"rowid": row.id, "words": text} for row, text in added])
            db.delete(unsplit, unsplit.c.snapshot_id.in_([row.id for row in batch]))


def mend_keywords(db: Database) -> int:
    """Give the keyword index a row for each passage and no other. Returns how many rows differed."""
    strays = db.delete(passage_words, passage_words.c.rowid.not_in(select(_passage.id)))
    missing = db.scalars(select(_passage.id).except_(select(passage_words.c.rowid)))
    for batch in batches(missing):
        rows = db.rows(_ROWS.where(_passage.id.in_(batch)))
        db.insert(
            passage_words, [{"rowid": r.id, "words": _keywords(r.title, r.heading, r.quote)} for r in rows]
        )
    return strays + len(missing)


def load(db: Database, ids: Sequence[int], preferred: Sequence[str] = ()) -> dict[int, Passage]:
    """By number, in the order given. A report on several competitors is credited to a `preferred` one."""
    rows = {row.id: row._asdict() for row in db.rows_for(_ROWS, _passage.id, ids)}
    whose = subjects(db, {row["snapshot_id"] for row in rows.values()})
    found = {}
    for row in (rows[id_] for id_ in ids if id_ in rows):
        names = whose.get(row["snapshot_id"], {})
        name = min(names, key=lambda name: name not in preferred, default=None)
        id_ = row.pop("id")
        found[id_] = Passage(**row, competitor=name, is_own=names.get(name or "", False))
    return found


def plain_words(text: str) -> str:
    """Both databases index and are asked in these, so they split text alike and meet no syntax in it."""
    return " ".join(words(text))


def _keywords(title: str, heading: str, quote: str) -> str:
    return plain_words(" ".join([*(part for part in (title, heading) if part not in quote), quote]))
