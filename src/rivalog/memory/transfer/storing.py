"""Writing checked rows into the store, and counting what became of each."""

import datetime as dt
from bisect import bisect_left
from collections import Counter
from collections.abc import Container, Sequence
from functools import cache, partial

from sqlalchemy import select

from rivalog.domain.event_log import (
    Record,
    RecordKind,
    corroborated_confidence,
    fingerprint,
    report_key,
    reports_of,
    versions,
)
from rivalog.domain.events import CompetitorEvent, rule_impact
from rivalog.domain.names import name_key
from rivalog.domain.vocabulary import ImpactBasis, Status
from rivalog.language.dedupe import EventReport, same_event
from rivalog.language.encoder import Vectors
from rivalog.memory.database import Database
from rivalog.memory.record import directory, events, log, projection, repairs
from rivalog.memory.record.directory import CompetitorRef
from rivalog.memory.record.intake import Intake
from rivalog.memory.schema import event_records, snapshots
from rivalog.memory.search import vectors
from rivalog.memory.transfer.parsing.rows import ParsedRow
from rivalog.memory.transfer.report import ImportReport, Notes

_record = event_records.c


Batch = Sequence[tuple[ParsedRow, Vectors | None]]


class RowStorer:
    """`exported_ids` are the file's events that a store has told apart, so they never join each other."""

    def __init__(
        self,
        db: Database,
        report: ImportReport,
        notes: Notes,
        exported_ids: Container[str],
        merge: bool,
        today: dt.date,
    ) -> None:
        self._db, self._report, self._notes, self._exported_ids = db, report, notes, exported_ids
        self._merge, self._today = merge, today
        self._intake = Intake(db, merge)
        self._may_meet_others = bool(log.newest_seq(db))

    def store(self, batch: Batch) -> None:
        batch = [(self._with_known_snapshots(entry), vector) for entry, vector in batch]
        self._store_exported([pair for pair in batch if pair[0].is_exported])
        if reports := [(_as_stated(entry), vector) for entry, vector in batch if not entry.is_exported]:
            self._store_reports(reports)
            self._may_meet_others = True

    def _store_reports(self, batch: list[tuple[CompetitorEvent, Vectors | None]]) -> None:
        mark = log.newest_seq(self._db)
        ids = self._intake.take(batch)
        projection.project(self._db, ids)
        records = self._db.rows_for(
            select(*_record["seq", "event_id", "fingerprint"]), _record.event_id, set(ids)
        )
        held = {row.event_id for row in records if row.seq <= mark}
        added = Counter((row.event_id, row.fingerprint) for row in records if row.seq > mark)
        for event_id, (event, _) in zip(ids, batch, strict=True):
            key = event_id, fingerprint(event)
            self._count(is_new=event_id not in held, has_added=added[key] > 0)
            added[key] -= min(added[key], max(1, len(event.evidence)))
            held.add(event_id)

    def _store_exported(self, batch: Batch) -> None:
        db, changed, new_vectors = self._db, [], dict[int, Vectors | None]()
        held = log.records_of(db, [entry.event.id for entry, _ in batch])
        competitor = cache(partial(directory.get_or_add, db))
        self._intake = Intake(db, self._merge) if batch else self._intake  # or it would hold every report
        for entry, vector in batch:
            event, records = entry.event, held.get(entry.event.id, [])
            if _is_the_event_of(event, records):
                event_id = log.survivor(db, event.id)
                added = self._update(entry, event_id, records)
            else:
                known = competitor(event.competitor)
                event = _as_stated(entry).model_copy(update={"competitor": known.name})
                same = self._duplicate(known, EventReport(event, vector), id_is_taken=bool(records))
                event_id = same or (log.free_id(db, event) if records else event.id)
                added = _append(db, event_id, event, log.history(db, same) if same else [])
                self._count(is_new=same is None, has_added=bool(added))
            if added:
                new_vectors.update(dict.fromkeys(added, vector))
                changed.append(event_id)
        vectors.save(db, new_vectors)
        projection.project(db, changed)

    def _duplicate(self, known: CompetitorRef, new: EventReport, id_is_taken: bool) -> str | None:
        if not self._may_meet_others:
            return None
        nearby, repeats = self._intake.nearby(known, new.event)
        others = {key: report for key, report in nearby.items() if report.event.id not in self._exported_ids}
        match = next((nearby[key] for key in repeats if id_is_taken or key in others), None)
        if match is None and self._merge and others and new.event.status is not Status.RETRACTED:
            match = same_event(new, list(others.values()))
        return log.survivor(self._db, match.event.id) if match else None

    def _update(self, entry: ParsedRow, event_id: str, records: list[Record]) -> list[int]:
        """A value that the event has never had is a person's edit. One it had before is an old export."""
        db, event, given = self._db, entry.event, entry.given - repairs.FIXED_FIELDS
        if event_id != event.id:
            records = records + log.history(db, event_id)
        forms = _forms(records)
        cited = {(item.url, item.quote) for form in forms for item in form.evidence}
        cited |= {(url, "") for url, _ in cited}
        values = {name: getattr(event, name) for name in given}
        edits = {name: new for name, new in values.items() if all(getattr(f, name) != new for f in forms)}
        if "impact_score" in edits and _judged(event).impact_basis is not ImpactBasis.PERSON:
            del edits["impact_score"]
        current = events.by_id(db, [event_id], self._today).get(event_id)
        if current and (named := directory.find(db, event.competitor)) and named.name == current.competitor:
            edits.pop("competitor", None)
        if edits and (current is None or event.date > self._today):
            self._notes["Edits to events that are dated after today were not applied"] += 1
            edits = {}
        if edits:
            repairs.Repairs(db, self._today, "Edited in an imported file.").correct(event_id, edits)
            self._report.corrected += 1
        elif current and any(getattr(current, name) != values[name] for name in given - {"competitor"}):
            self._notes["Rows that show an earlier state of their event did not change it"] += 1
        added = []
        if further := [item for item in event.evidence if (item.url, item.quote) not in cited]:
            first = next(record.event for record in records if record.event_id == event_id)
            added = _append(db, event_id, first.model_copy(update={"evidence": further}), records)
        if not edits:
            self._count(is_new=False, has_added=bool(added))
        return added

    def _with_known_snapshots(self, entry: ParsedRow) -> ParsedRow:
        """A quote must not claim a stored source that is not here."""
        cited = {item.snapshot_id for item in entry.event.evidence if item.snapshot_id}
        if not (missing := {id_ for id_ in cited if not self._db.exists(snapshots.c.id == id_)}):
            return entry
        self._notes["Events came with their quotes but not the pages quoted, which only a backup holds"] += 1
        evidence = [
            item.model_copy(update={"snapshot_id": None}) if item.snapshot_id in missing else item
            for item in entry.event.evidence
        ]
        fields = dict(entry.event) | {"evidence": evidence}  # A copy would lose an edited score.
        return entry._replace(event=CompetitorEvent.model_validate(fields))

    def _count(self, is_new: bool, has_added: bool) -> None:
        if is_new:
            self._report.new_events += 1
        elif has_added:
            self._report.merged += 1
        else:
            self._report.unchanged += 1


def _append(db: Database, event_id: str, event: CompetitorEvent, earlier: Sequence[Record]) -> list[int]:
    held = {report_key(record.event) for record in earlier}
    event = event if event.id == event_id else event.model_copy(update={"id": event_id})
    return [
        log.append(db, Record(event_id, RecordKind.REPORT, known_on, report)).seq
        for known_on, report in reports_of(event)
        if report_key(report) not in held
    ]


def _forms(records: Sequence[Record]) -> list[CompetitorEvent]:
    """Everything that an export may ever have said of the event."""
    forms = [record.event for record in records]
    for event_id in {record.event_id for record in records} if len(records) > 1 else ():
        own = [record for record in records if record.event_id == event_id]
        forms += [version.event for version in versions(own)]
        forms += [found[-1].event for count in range(2, len(own)) if (found := versions(own[:count]))]
    return forms


def _is_the_event_of(event: CompetitorEvent, records: Sequence[Record]) -> bool:
    """An id that the store made says so. One like "17" may be another spreadsheet's."""
    if len(event.id) == 10 and not event.id.strip("0123456789abcdef") and not event.id.isdigit():
        return bool(records)
    return any(
        (name_key(kept.competitor) == name_key(event.competitor))
        + (kept.event_type is event.event_type)
        + (kept.date == event.date)
        + 2 * (kept.title == event.title)
        >= 3
        for kept in (record.event for record in records)
    )


def _judged(event: CompetitorEvent) -> CompetitorEvent:
    """A score that the rules, or a model bound by them, cannot have given is a person's."""
    leeway = {ImpactBasis.RULE: 0, ImpactBasis.MODEL: 1}.get(event.impact_basis)
    if leeway is None or abs(event.impact_score - rule_impact(event)) <= leeway + 1e-9:
        return event
    return event.model_copy(update={"impact_score": event.impact_score})


def _as_stated(entry: ParsedRow) -> CompetitorEvent:
    """With the confidence that its sources will raise to the stated one, so that they do not count twice."""
    event = _judged(entry.event)
    if (
        not entry.is_exported
        or len(event.evidence) < 2
        or corroborated_confidence([event]) == event.confidence
    ):
        return event

    def raised(thousandths: int) -> float:
        return corroborated_confidence([event.model_copy(update={"confidence": thousandths / 1000})])

    return event.model_copy(
        update={"confidence": bisect_left(range(1000), event.confidence, key=raised) / 1000}
    )
