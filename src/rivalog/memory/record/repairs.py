"""Corrections, retractions, merges and splits. Each is a new record, known from the day it is made.

Each has an inverse that leaves the event as it was: a field that is put back follows its sources again, and a
split that parts what a merge joined brings the former event back.
"""

import datetime as dt
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import select

from rivalog.domain.base import as_input_error, one_line
from rivalog.domain.errors import InputError
from rivalog.domain.event_log import (
    Record,
    RecordKind,
    as_reported,
    before_merging,
    corrections_in,
    current_reports,
    reports_of,
)
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.names import unknown
from rivalog.domain.rewording import reworded
from rivalog.domain.vocabulary import DateBasis, Direction, Status, Subtype
from rivalog.memory.analysis.forecasts import ForecastLog
from rivalog.memory.database import Database
from rivalog.memory.record import directory, events, intake, log, projection
from rivalog.memory.schema import briefed_competitors, event_records
from rivalog.memory.search import vectors
from rivalog.memory.watching.watchlists import Watchlists

FIXED_FIELDS = frozenset({"id", "evidence", "evidence_urls", "impact_basis"})
_CORRECTABLE = [name for name in CompetitorEvent.model_fields if name not in FIXED_FIELDS]


class Repairs:
    """Made on one day for one reason, inside a transaction. Each returns the event as it then is."""

    def __init__(self, db: Database, day: dt.date, reason: str) -> None:
        self._db, self._day, self._reason = db, day, one_line(reason)

    def correct(self, event_id: str, changes: Mapping[str, Any]) -> CompetitorEvent:
        if not changes:
            raise InputError(f"Name what to correct: any of {', '.join(_CORRECTABLE)}.")
        for name in changes:
            if name not in _CORRECTABLE:
                raise InputError(unknown("field", name, _CORRECTABLE))
        before = self._repairable(event_id)
        history = log.history(self._db, before.id, self._day)
        reported = as_reported(history)
        with as_input_error():
            changes = {**_consequences(before, before.model_copy(update=changes), reported), **changes}
            after = before.model_copy(update=changes)
        if after.date > self._day:
            raise InputError(
                f"{after.date} is after {self._day}. An event is dated by the day it was made or announced."
            )
        after = after.model_copy(update={"competitor": directory.get_or_add(self._db, after.competitor).name})
        if after == before:
            return before
        detail = _difference(before, after, set(changes))
        if changes.get("impact_score", 0) is None:  # It goes back to the rules, and follows them from now on.
            detail["changes"]["impact_score"] = None
        # The rules' score depends on the other fields, so it is compared with those corrected.
        others = {**corrections_in(history), **changes}
        by_rule = reported.model_copy(update={k: v for k, v in others.items() if k != "impact_score"})
        usual = dict(reported) | {"impact_score": by_rule.impact_score}
        if lifts := [name for name in changes if getattr(after, name) == usual[name]]:
            detail["lifts"] = lifts
        retracts = after.status is Status.RETRACTED and before.status is not Status.RETRACTED
        self._write(self._record(RecordKind.RETRACTION if retracts else RecordKind.CORRECTION, after, detail))
        return self._event(before.id)

    def restore(self, event_id: str) -> CompetitorEvent:
        """To what it was before its retraction, so that a rumour does not come back as a fact."""
        event = self._event(event_id)
        if event.status is not Status.RETRACTED:
            return event
        history = log.history(self._db, event.id, self._day)
        earlier = [each.detail["before"]["status"] for each in history if each.kind is RecordKind.RETRACTION]
        return self.correct(event.id, {"status": earlier[-1] if earlier else Status.ANNOUNCED})

    def revise(
        self, event_id: str, changes: Mapping[str, Any], old: CompetitorEvent, new: CompetitorEvent
    ) -> CompetitorEvent:
        """A source has edited its report. The new one replaces the old, and its figures are corrected."""
        before = self._event(event_id)
        after = before.model_copy(update=changes)
        detail = _difference(before, after, {n for n in changes if getattr(before, n) != getattr(after, n)})
        detail["replaces"] = sorted({item.snapshot_id or "" for item in old.evidence})
        reports = reports_of(new.model_copy(update={"id": before.id, "competitor": before.competitor}))
        added = (Record(before.id, RecordKind.REPORT, self._day, report) for _, report in reports)
        self._write(self._record(RecordKind.CORRECTION, after, detail), *added)
        return self._event(before.id)

    def merge(self, kept_id: str, other_id: str) -> CompetitorEvent:
        kept, other = self._repairable(kept_id), self._repairable(other_id)
        if kept.id == other.id:
            raise InputError(f"{kept_id} and {other_id} are one event already.")
        if kept.competitor != other.competitor:
            raise InputError(
                f"{kept.id} is about {kept.competitor} and {other.id} about {other.competitor}. "
                "Correct the competitor of one of them first."
            )
        history = log.history(self._db, other.id)
        # What was put right must not come back with the reports. Retracting a repeat retracts only that.
        corrected = corrections_in(history)
        if corrected.get("status") == Status.RETRACTED:
            del corrected["status"]
        merged = self._record(RecordKind.MERGE, other, {"into": kept.id})
        self._write(merged, *self._copies(current_reports(history), kept, corrected))
        joined = self._event(kept.id)
        if joined.status is Status.RETRACTED and not (kept.status is other.status is Status.RETRACTED):
            raise InputError(
                "One of the two is dismissed, and would take the other with it. Restore it first, "
                "or dismiss the other too."
            )
        return joined

    def split(self, event_id: str, chosen: Sequence[int | str]) -> CompetitorEvent:
        """Move the chosen reports, each a number from 1 or an address, apart. Returns their event."""
        event = self._repairable(event_id)
        known = [
            each for each in current_reports(log.history(self._db, event.id)) if each.known_on <= self._day
        ]
        moving = {report.seq: report for choice in chosen for report in _chosen(known, choice, event)}
        if not 0 < len(moving) < len(known):
            raise InputError(
                f"{event.id} has {len(known)} report(s). Name at least one to move, and leave at least one."
            )
        staying = {report.seq: report for report in known if report.seq not in moving}
        for leaving in (moving, staying):
            if former := self._as_before_merging(event, list(leaving.values()), known):
                own = log.history(self._db, former[0].event_id)
                was = next(each.event for each in reversed(own) if each.kind is RecordKind.MERGE)
                parted = self._record(RecordKind.SPLIT, event, {"into": was.id, "reports": [*leaving]})
                back = self._record(RecordKind.UNMERGE, was, {"from": event.id})
                self._write(parted, *self._copies(former, was, {}), back)
                return self._event(was.id if leaving is moving else event.id)
        first = next(iter(moving.values())).event
        new = event.model_copy(update={"id": log.free_id(self._db, first.model_copy(update={"id": ""}))})
        parted = self._record(RecordKind.SPLIT, event, {"into": new.id, "reports": [*moving]})
        self._write(parted, *self._copies(moving.values(), new, {}))
        return self._event(new.id)

    def rename_competitor(self, competitor: str, name: str) -> None:
        known = directory.require(self._db, competitor)
        directory.rename(self._db, known, name, self._day)
        projection.project(self._db, projection.event_ids_of(self._db, known))

    def merge_competitors(self, other_name: str, kept_name: str) -> None:
        db, day = self._db, self._day
        other, kept = directory.require(db, other_name), directory.require(db, kept_name)
        if other.id == kept.id:
            raise InputError(f"{other_name} and {kept_name} are one competitor already.")
        moved = set(projection.event_ids_of(db, other))
        Watchlists(db).hand_over(kept, other)
        # It gains events without a new record of them, so the next briefing must look through them all.
        db.delete(briefed_competitors, briefed_competitors.c.competitor_id == kept.id)
        directory.absorb(db, kept, other, day)
        for event in projection.project(db, sorted(moved)).values():
            # A move that was stored under both names would otherwise count twice.
            same = intake.duplicate_of(db, kept, event, apart_from=moved)
            pair = events.by_id(db, [same, event.id], day).values() if same else ()
            if same and sum(each.status is Status.RETRACTED for each in pair) != 1 and len(pair) == 2:
                Repairs(db, day, f"{other.name} and {kept.name} are one company").merge(same, event.id)
        ForecastLog(db).follow_repair([kept.name], day)

    def _event(self, event_id: str) -> CompetitorEvent:
        return events.require(self._db, event_id, self._day)

    def _repairable(self, event_id: str) -> CompetitorEvent:
        event = self._event(event_id)
        if any(
            r.kind is RecordKind.MERGE and r.known_on > self._day for r in log.history(self._db, event.id)
        ):
            raise InputError(
                f"{event.id} has been merged on a later day than {self._day}. Repair it as of today."
            )
        return event

    def _as_before_merging(
        self, event: CompetitorEvent, copies: Sequence[Record], held: Sequence[Record]
    ) -> list[Record]:
        """The originals of the copies, if those are all that the event still holds of one merged into it."""
        wanted, remaining = ({each.lineage[0] for each in some} for some in (copies, held))
        homes = select(event_records.c.event_id).where(event_records.c.seq.in_(copies[0].lineage[:-1]))
        for former in self._db.scalars(homes.order_by(event_records.c.seq.desc())):
            if former != event.id and log.survivor(self._db, former, self._day) == event.id:
                originals = current_reports(before_merging(log.history(self._db, former)))
                originals = [each for each in originals if each.lineage[0] in remaining]
                if {each.lineage[0] for each in originals} == wanted:
                    return originals
        return []

    def _record(self, kind: RecordKind, event: CompetitorEvent, detail: dict[str, Any]) -> Record:
        return Record(event.id, kind, self._day, event, detail | {"reason": self._reason})

    def _copies(
        self, originals: Iterable[Record], home: CompetitorEvent, changes: Mapping[str, Any]
    ) -> Iterator[Record]:
        for report in originals:
            copy = report.event.model_copy(update={**changes, "id": home.id, "competitor": home.competitor})
            known_on = max(self._day, report.known_on, copy.date)
            yield Record(home.id, RecordKind.REPORT, known_on, copy, {"copy_of": report.lineage})

    def _write(self, repair: Record, *others: Record) -> None:
        written = [log.append(self._db, record) for record in (repair, *others)]
        vectors.save(self._db, dict.fromkeys(record.seq for record in written))
        projection.project(self._db, [record.event_id for record in written])
        name = repair.event.competitor
        names = {name, repair.detail.get("before", {}).get("competitor", name)}
        ForecastLog(self._db).follow_repair(names, self._day)


def _difference(before: CompetitorEvent, after: CompetitorEvent, names: set[str]) -> dict[str, Any]:
    return {
        "changes": after.model_dump(mode="json", include=names),
        "before": before.model_dump(mode="json", include=names),
    }


def _consequences(
    before: CompetitorEvent, after: CompetitorEvent, reported: CompetitorEvent
) -> dict[str, Any]:
    """The fields that follow from those corrected, and that go back when those do."""
    found: dict[str, Any] = {}

    def follow(causes: Sequence[str], **effects: Any) -> None:
        was, now, usual = ([getattr(each, name) for name in causes] for each in (before, after, reported))
        if now != was:
            found.update({name: getattr(reported, name) for name in effects} if now == usual else effects)

    follow(["date"], date_basis=DateBasis.STATED)
    # "Routine" was said of a launch, and would keep a partnership at the foot of the page.
    follow(["event_type"], subtype=None if after.subtype in set(Subtype) else after.subtype)
    direction, percent = after.direction, after.percent
    if after.amount is not None and after.previous_amount is not None:
        rise = after.amount - after.previous_amount
        direction = Direction.UP if rise > 0 else Direction.DOWN if rise < 0 else None
        percent = None
    follow(["amount", "previous_amount"], direction=direction, percent=percent)
    # Our own wording follows the figures. A source's words stay, and so do those that a person has typed.
    said = " ".join(f"{item.title} {item.quote}" for item in reported.evidence)
    if any(item.snapshot_id for item in reported.evidence) and reported.title.removesuffix("…") not in said:
        for name in ("title", "description"):
            text = getattr(reported, name)
            if text not in said and getattr(before, name) == reworded(text, reported, before):
                found[name] = reworded(text, reported, after)
    return {name: value for name, value in found.items() if value != getattr(before, name)}


def _chosen(known: Sequence[Record], choice: int | str, event: CompetitorEvent) -> list[Record]:
    found = [
        report
        for number, report in enumerate(known, 1)
        if str(choice) == str(number) or choice in report.event.evidence_urls
    ]
    if not found:
        raise InputError(
            f"{event.id} has no report {choice!r}. `rivalog event show {event.id}` numbers them."
        )
    return found
