"""Writing checked rows into the store, and counting what became of each."""

import datetime as dt
from bisect import bisect_left
from collections import Counter
from collections.abc import Container, Sequence
from typing import Any

from sqlalchemy import Connection, select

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
from rivalog.memory.record import directory, events, log, projection, repairs
from rivalog.memory.record.intake import Intake
from rivalog.memory.schema.events import event_records, snapshots
from rivalog.memory.search import vectors
from rivalog.memory.transfer.parsing.rows import Entry
from rivalog.memory.transfer.report import ImportReport, Notes

_record = event_records.c


class Landing:
    """`exported_ids` are the file's events that a store has told apart, so they never join each other."""

    def __init__(
        self, report: ImportReport, notes: Notes, exported_ids: Container[str], merge: bool, today: dt.date
    ) -> None:
        self._report, self._notes, self._exported_ids = report, notes, exported_ids
        self._merge, self._today = merge, today
        self._intake = Intake(merge)
        self._may_meet_others: bool | None = None

    def take(
        self, connection: Connection, entries: Sequence[Entry], encoded: Sequence[Vectors | None]
    ) -> None:
        if self._may_meet_others is None:
            self._may_meet_others = bool(log.newest_seq(connection))
        pairs = list(zip(self._with_known_snapshots(connection, entries), encoded, strict=True))
        if exported := [pair for pair in pairs if pair[0].is_exported]:
            self._take_exported(connection, exported)
        if reports := [(_as_stated(entry), vector) for entry, vector in pairs if not entry.is_exported]:
            self._take_reports(connection, reports)
            self._may_meet_others = True

    def _take_reports(
        self, connection: Connection, batch: list[tuple[CompetitorEvent, Vectors | None]]
    ) -> None:
        mark = log.newest_seq(connection)
        ids = self._intake.take(connection, batch)
        projection.project(connection, ids)
        held, added = set[str](), Counter[tuple[str, str]]()
        records = select(_record.seq, _record.event_id, _record.fingerprint).where(
            _record.event_id.in_(set(ids))
        )
        for seq, event_id, its_print in connection.execute(records):
            if seq > mark:
                added[event_id, its_print] += 1
            else:
                held.add(event_id)
        for event_id, (event, _) in zip(ids, batch, strict=True):
            key = event_id, fingerprint(event)
            self._count(is_new=event_id not in held, has_added=added[key] > 0)
            added[key] -= min(added[key], max(1, len(event.evidence)))
            held.add(event_id)

    def _take_exported(self, connection: Connection, batch: list[tuple[Entry, Vectors | None]]) -> None:
        held = log.records_of(connection, [entry.event.id for entry, _ in batch])
        intake = Intake(self._merge)
        changed: list[str] = []
        new_vectors: dict[int, Vectors | None] = {}
        who: dict[str, directory.Known] = {}
        for entry, vector in batch:
            event, records = entry.event, held.get(entry.event.id, [])
            if _is_the_event_of(event, records):
                event_id = log.survivor(connection, event.id)
                added = self._update(connection, entry, event_id, records)
            else:
                if event.competitor not in who:
                    who[event.competitor] = directory.enrol(connection, event.competitor)
                known = who[event.competitor]
                event = _as_stated(entry).model_copy(update={"competitor": known.name})
                twin = self._twin(connection, intake, known, EventReport(event, vector), bool(records))
                event_id = twin or (log.free_id(connection, event) if records else event.id)
                earlier = log.records_of(connection, [twin])[twin] if twin else []
                added = _append(connection, event_id, event, earlier)
                self._count(is_new=twin is None, has_added=bool(added))
            new_vectors |= dict.fromkeys(added, vector)
            changed += [event_id] * bool(added)
        vectors.save(connection, new_vectors)
        projection.project(connection, changed)

    def _twin(
        self,
        connection: Connection,
        intake: Intake,
        known: directory.Known,
        new: EventReport,
        id_is_taken: bool,
    ) -> str | None:
        if not self._may_meet_others:
            return None
        nearby, _ = intake.nearby(connection, known, new.event)
        others = [report for report in nearby.values() if report.event.id not in self._exported_ids]
        repeats = (
            report
            for report in (nearby.values() if id_is_taken else others)
            if fingerprint(report.event) == fingerprint(new.event)
        )
        match = next(repeats, None)
        if match is None and self._merge and others and new.event.status is not Status.RETRACTED:
            match = same_event(new, others)
        return log.survivor(connection, match.event.id) if match else None

    def _update(
        self, connection: Connection, entry: Entry, event_id: str, records: list[Record]
    ) -> list[int]:
        """A value that the event has never had is a person's edit. One it had before is an old export."""
        event = entry.event
        if event_id != event.id:
            records = records + log.records_of(connection, [event_id])[event_id]
        forms = _forms(records)
        cited = {(item.url, item.quote) for form in forms for item in form.evidence}
        cited |= {(url, "") for url, _ in cited}
        edits: dict[str, Any] = {
            name: getattr(event, name)
            for name in entry.given - repairs.FIXED_FIELDS
            if all(getattr(form, name) != getattr(event, name) for form in forms)
        }
        if "impact_score" in edits and _judged(event).impact_basis is not ImpactBasis.PERSON:
            del edits["impact_score"]
        current = events.by_id(connection, [event_id], self._today).get(event_id)
        if (
            current
            and (named := directory.find(connection, event.competitor))
            and named.name == current.competitor
        ):
            edits.pop("competitor", None)
        if edits and (current is None or event.date > self._today):
            self._notes["Edits to events that are dated after today were not applied"] += 1
            edits = {}
        if edits:
            repairs.correct(connection, event_id, edits, "Edited in an imported file.", self._today)
            self._report.corrected += 1
        elif current and any(
            getattr(current, name) != getattr(event, name)
            for name in entry.given - repairs.FIXED_FIELDS - {"competitor"}
        ):
            self._notes["Rows that show an earlier state of their event did not change it"] += 1
        added = []
        if further := [item for item in event.evidence if (item.url, item.quote) not in cited]:
            first = next(record.event for record in records if record.event_id == event_id)
            added = _append(connection, event_id, first.model_copy(update={"evidence": further}), records)
        if not edits:
            self._count(is_new=False, has_added=bool(added))
        return added

    def _with_known_snapshots(self, connection: Connection, entries: Sequence[Entry]) -> list[Entry]:
        """A quote must not claim a stored source that is not here."""
        cited = {item.snapshot_id for entry in entries for item in entry.event.evidence if item.snapshot_id}
        for some in log.batches(list(cited)):
            cited -= set(connection.scalars(select(snapshots.c.id).where(snapshots.c.id.in_(some))))
        kept = []
        for entry in entries:
            if any(item.snapshot_id in cited for item in entry.event.evidence):
                self._notes[
                    "Events came with their quotes but not the pages quoted, which only a backup holds"
                ] += 1
                evidence = [
                    item.model_copy(update={"snapshot_id": None}) if item.snapshot_id in cited else item
                    for item in entry.event.evidence
                ]
                fields = dict(entry.event) | {"evidence": evidence}  # A copy would lose an edited score.
                entry = entry._replace(event=CompetitorEvent.model_validate(fields))
            kept.append(entry)
        return kept

    def _count(self, is_new: bool, has_added: bool) -> None:
        if is_new:
            self._report.new_events += 1
        elif has_added:
            self._report.merged += 1
        else:
            self._report.unchanged += 1


def _append(
    connection: Connection, event_id: str, event: CompetitorEvent, earlier: Sequence[Record]
) -> list[int]:
    held = {report_key(record.event) for record in earlier}
    event = event if event.id == event_id else event.model_copy(update={"id": event_id})
    return [
        log.append(connection, Record(event_id, RecordKind.REPORT, known_on, report)).seq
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


def _as_stated(entry: Entry) -> CompetitorEvent:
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
