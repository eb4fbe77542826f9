"""Erasing a competitor: the one exception to append-only."""

import datetime as dt
import re
from collections.abc import Collection, Iterable, Sequence

from sqlalchemy import delete, exists, select

from rivalog.domain.briefing import Briefing, Claim
from rivalog.domain.event_log import Record, RecordKind
from rivalog.domain.names import name_key, without_legal_suffix
from rivalog.domain.queries import EventFilter
from rivalog.memory.analysis.briefings import keep_judgements
from rivalog.memory.database import Database, batches
from rivalog.memory.record import directory, events, log, passages, projection
from rivalog.memory.record.snapshots import add_subject, texts
from rivalog.memory.schema import (
    briefed_events,
    briefed_judgements,
    briefings,
    competitors,
    event_records,
    event_versions,
    metadata,
    removals,
    snapshot_subjects,
    snapshots,
    tallies,
    votes,
)

_NOTICE = "A competitor has been erased from memory, and from this briefing, since it was issued."


def forget(db: Database, known: directory.CompetitorRef) -> int:
    """Returns how many events went with it."""
    names = directory.everyone(db, [known.id])[known.id].names
    count = events.count(db, EventFilter.of(dt.date.max, known.name, include_retracted=True))
    erased = _erase_events(db, known)
    _erase_snapshots(db, known)
    for table in metadata.tables.values():
        if "competitor_key" in table.c:
            db.delete(table, table.c.competitor_key.in_(known.keys))
    _redact_briefings(db, names, erased)
    db.delete(removals)  # They may hold its notes and sources.
    db.delete(tallies, tallies.c.competitor_id == known.id)
    db.delete(competitors, competitors.c.id == known.id)
    return count


def _erase_events(db: Database, known: directory.CompetitorRef) -> set[str]:
    records, version = event_records, event_versions.c
    naming_it = db.scalars(select(records.c.event_id).where(records.c.competitor_key.in_(known.keys)))
    erased = set()
    for event_id, history in log.records_of(db, set(naming_it)).items():
        current = select(version.competitor_id).where(
            version.event_id == event_id, version.known_until == dt.date.max
        )
        if (owner := db.scalar(current)) in (None, known.id):
            erased.add(event_id)
            continue
        # It was filed here by mistake and has been corrected. It stays, under its owner's name alone.
        name = directory.everyone(db, [owner])[owner].name
        for snapshot_id in texts(db, _quoted_in(history)):
            add_subject(db, snapshot_id, name)
        for record in history:
            body = record.event.model_copy(update={"competitor": name}).model_dump_json(exclude_none=True)
            detail = {
                part: value | {"competitor": name}
                if isinstance(value, dict) and "competitor" in value
                else value
                for part, value in record.detail.items()
            }
            its = records.c.seq == record.seq
            db.update(records, its, competitor_key=name_key(name), body=body, detail=detail or None)
    merges = db.scalars(select(records.c.event_id).where(records.c.kind == RecordKind.MERGE))
    erased |= {event_id for event_id in merges if log.survivor(db, event_id) in erased}
    _take_back_snapshots(db, known, erased)
    for batch in batches(erased):
        for table in (records, briefed_events, votes):
            db.delete(table, table.c.event_id.in_(batch))
    projection.project(db, [*naming_it, *erased])
    return erased


def _quoted_in(history: Iterable[Record]) -> set[str]:
    return {item.snapshot_id for record in history for item in record.event.evidence if item.snapshot_id}


def _take_back_snapshots(db: Database, known: directory.CompetitorRef, erased: set[str]) -> None:
    """An event that was first filed under another competitor left its snapshot there."""
    record, subject = event_records.c, snapshot_subjects.c
    misfiled = log.RECORDS.where(record.competitor_key.not_in(known.keys))
    for report in map(log.record_from, db.rows_for(misfiled, record.event_id, erased)):
        first_owner = directory.require(db, report.event.competitor)
        quoting = select(record.event_id).where(record.competitor_key.in_(first_owner.keys))
        for snapshot_id in texts(db, _quoted_in([report])):
            add_subject(db, snapshot_id, known.name)
            if erased.issuperset(db.scalars(quoting.where(record.body.contains(snapshot_id)))):
                theirs = subject.competitor_key.in_(first_owner.keys)
                db.delete(snapshot_subjects, subject.snapshot_id == snapshot_id, theirs)


def _erase_snapshots(db: Database, known: directory.CompetitorRef) -> None:
    """All but those that another competitor's event quotes."""
    subjects = snapshot_subjects
    its = subjects.c.competitor_key.in_(known.keys)
    ids = set(db.scalars(delete(subjects).where(its).returning(subjects.c.snapshot_id)))
    shared = exists().where(subjects.c.snapshot_id == snapshots.c.id)
    for batch in batches(ids):
        db.delete(snapshots, snapshots.c.id.in_(batch), ~shared)
    passages.mend_keywords(db)


def _redact_briefings(db: Database, names: Sequence[str], erased: Collection[str]) -> None:
    for seq in db.scalars(select(briefings.c.seq)):
        [issued] = db.models(Briefing, select(briefings.c.body).where(briefings.c.seq == seq))
        if (redacted := _without(issued, names, erased)) != issued:
            redacted = redacted.model_copy(
                update={"notices": list(dict.fromkeys([*redacted.notices, _NOTICE]))}
            )
            db.update(briefings, briefings.c.seq == seq, body=redacted.model_dump_json())
            db.delete(briefed_judgements, briefed_judgements.c.briefing_seq == seq)
            keep_judgements(db, seq, redacted)


def _without(briefing: Briefing, names: Sequence[str], erased: Collection[str]) -> Briefing:
    keys = {name_key(name) for name in names}
    named = re.compile(
        "|".join(rf"(?<!\w){re.escape(without_legal_suffix(name))}(?!\w)" for name in names), re.I
    )

    def is_clear(event_ids: Sequence[str], *competitors: str) -> bool:
        return not any(id_ in erased for id_ in event_ids) and keys.isdisjoint(map(name_key, competitors))

    def stays(claim: Claim, title: str) -> bool:
        return is_clear(claim.event_ids, title, *(passage.competitor or "" for passage in claim.passages))

    sections = [
        section.holding(claims)
        for section in briefing.sections
        if (claims := [claim for claim in section.claims if stays(claim, section.title)])
    ]
    return briefing.model_copy(
        update={
            "sections": sections,
            "new_event_ids": [id_ for id_ in briefing.new_event_ids if id_ not in erased],
            "lifts": {id_: lift for id_, lift in briefing.lifts.items() if id_ not in erased},
            "adjustments": {id_: each for id_, each in briefing.adjustments.items() if id_ not in erased},
            "events": [event for event in briefing.events if is_clear([event.id], event.competitor)],
            "sources": [source for source in briefing.sources if is_clear([], source.competitor)],
            "notices": [notice for notice in briefing.notices if not named.search(notice)],
            "competitors": [name for name in briefing.competitors if is_clear([], name)],
            "patterns": [p for p in briefing.patterns if is_clear(p.event_ids, *p.competitors)],
            "strategies": [s for s in briefing.strategies if is_clear(s.event_ids, s.competitor)],
            "predictions": [p for p in briefing.predictions if is_clear(p.event_ids, p.competitor)],
        }
    )
