"""Corrections, retractions, merges and splits. Each is a new record, known from the day it is made.

Each has an inverse that leaves the event as it was: a field that is put back follows its sources again, and a
split that parts what a merge joined brings the former event back.
"""

import datetime as dt
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection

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
from rivalog.domain.vocabulary import DateBasis, Direction, Status, Subtype
from rivalog.memory.analysis import backlog, forecasts
from rivalog.memory.record import directory, events, intake, log, projection
from rivalog.memory.search import vectors
from rivalog.memory.watching import watchlists

FIXED_FIELDS = frozenset({"id", "evidence", "evidence_urls", "impact_basis"})
_CORRECTABLE = [name for name in CompetitorEvent.model_fields if name not in FIXED_FIELDS]


def correct(
    connection: Connection, event_id: str, changes: Mapping[str, Any], reason: str, day: dt.date
) -> str:
    if not changes:
        raise InputError(f"Name what to correct: any of {', '.join(_CORRECTABLE)}.")
    for name in changes:
        if name not in _CORRECTABLE:
            raise InputError(unknown("field", name, _CORRECTABLE))
    before = events.require(connection, event_id, day)
    _require_unmerged(connection, before, day)
    history = _history(connection, before.id, day)
    reported = as_reported(history)
    with as_input_error():
        changes = {**_consequences(before, before.model_copy(update=changes), reported), **changes}
        after = before.model_copy(update=changes)
    if after.date > day:
        raise InputError(
            f"{after.date} is after {day}. An event is dated by the day it was made or announced."
        )
    after = after.model_copy(update={"competitor": directory.enrol(connection, after.competitor).name})
    if after != before:
        # A score that is cleared goes back to the rules, and follows them from then on.
        cleared = {"impact_score": None} if changes.get("impact_score", 0) is None else {}
        detail: dict[str, Any] = {
            "changes": after.model_dump(mode="json", include=set(changes)) | cleared,
            "before": before.model_dump(mode="json", include=set(changes)),
            "reason": one_line(reason),
        }
        # The rules' score depends on the other fields, so it is compared with those corrected.
        others = {**corrections_in(history), **changes}
        by_rule = reported.model_copy(update={k: v for k, v in others.items() if k != "impact_score"})
        usual = dict(reported) | {"impact_score": by_rule.impact_score}
        if lifts := [name for name in changes if getattr(after, name) == usual[name]]:
            detail["lifts"] = lifts
        retracts = after.status is Status.RETRACTED and before.status is not Status.RETRACTED
        kind = RecordKind.RETRACTION if retracts else RecordKind.CORRECTION
        _write(connection, [Record(before.id, kind, day, after, detail)])
    return before.id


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
    return {name: value for name, value in found.items() if value != getattr(before, name)}


def restore(connection: Connection, event_id: str, reason: str, day: dt.date) -> str:
    """To what it was before its retraction, so that a rumour does not come back as a fact."""
    event = events.require(connection, event_id, day)
    if event.status is not Status.RETRACTED:
        return event.id
    retractions = [each for each in _history(connection, event.id, day) if each.kind is RecordKind.RETRACTION]
    status = retractions[-1].detail["before"]["status"] if retractions else Status.ANNOUNCED
    return correct(connection, event.id, {"status": status}, reason, day)


def revise(
    connection: Connection,
    event_id: str,
    changes: Mapping[str, Any],
    old: CompetitorEvent,
    new: CompetitorEvent,
    day: dt.date,
) -> str:
    """A source has edited its report. The new one replaces the old, and its figures are corrected."""
    before = events.require(connection, event_id, day)
    after = before.model_copy(update=changes)
    changed = {name for name in changes if getattr(before, name) != getattr(after, name)}
    detail = {
        "changes": after.model_dump(mode="json", include=changed),
        "before": before.model_dump(mode="json", include=changed),
        "reason": "the source has edited its text",
        "replaces": sorted({item.snapshot_id or "" for item in old.evidence}),
    }
    reports = reports_of(new.model_copy(update={"id": before.id, "competitor": before.competitor}))
    added = (Record(before.id, RecordKind.REPORT, day, report) for _, report in reports)
    _write(connection, [Record(before.id, RecordKind.CORRECTION, day, after, detail), *added])
    return before.id


def merge(connection: Connection, kept_id: str, other_id: str, reason: str, day: dt.date) -> str:
    kept, other = (events.require(connection, event_id, day) for event_id in (kept_id, other_id))
    if kept.id == other.id:
        raise InputError(f"{kept_id} and {other_id} are one event already.")
    if kept.competitor != other.competitor:
        raise InputError(
            f"{kept.id} is about {kept.competitor} and {other.id} about {other.competitor}. "
            "Correct the competitor of one of them first."
        )
    for event in (kept, other):
        _require_unmerged(connection, event, day)
    history = log.records_of(connection, [other.id])[other.id]
    # What was put right must not come back with the reports. Retracting a repeat retracts only the repeat.
    corrected = corrections_in(history)
    if corrected.get("status") == Status.RETRACTED:
        del corrected["status"]
    merged = Record(other.id, RecordKind.MERGE, day, other, {"into": kept.id, "reason": one_line(reason)})
    _write(connection, [merged, *_copies(current_reports(history), kept, day, corrected)])
    joined = events.require(connection, kept.id, day)
    if joined.status is Status.RETRACTED and not (kept.status is other.status is Status.RETRACTED):
        raise InputError(
            "One of the two is dismissed, and would take the other with it. Restore it first, "
            "or dismiss the other too."
        )
    return kept.id


def split(
    connection: Connection, event_id: str, chosen: Sequence[int | str], reason: str, day: dt.date
) -> str:
    """Move the chosen reports, each a number from 1 or an address, apart. Returns their event's id."""
    event = events.require(connection, event_id, day)
    _require_unmerged(connection, event, day)
    known = [
        each for each in current_reports(_history(connection, event.id, dt.date.max)) if each.known_on <= day
    ]
    moving = {report.seq: report for choice in chosen for report in _chosen(known, choice, event)}
    if not 0 < len(moving) < len(known):
        raise InputError(
            f"{event.id} has {len(known)} report(s). Name at least one to move, and leave at least one."
        )
    staying = {report.seq: report for report in known if report.seq not in moving}
    why = {"reason": one_line(reason)}
    for leaving in (moving, staying):
        if former := _as_before_merging(connection, event, list(leaving.values()), known, day):
            home = former[0].event_id
            own = log.records_of(connection, [home])[home]
            was = next(each.event for each in reversed(own) if each.kind is RecordKind.MERGE)
            parted = Record(
                event.id, RecordKind.SPLIT, day, event, {"into": home, "reports": [*leaving], **why}
            )
            back = Record(home, RecordKind.UNMERGE, day, was, {"from": event.id, **why})
            _write(connection, [parted, *_copies(former, was, day, {}), back])
            return home if leaving is moving else event.id
    first = next(iter(moving.values())).event
    new = event.model_copy(update={"id": log.free_id(connection, first.model_copy(update={"id": ""}))})
    parted = Record(event.id, RecordKind.SPLIT, day, event, {"into": new.id, "reports": [*moving], **why})
    _write(connection, [parted, *_copies(list(moving.values()), new, day, {})])
    return new.id


def _as_before_merging(
    connection: Connection,
    event: CompetitorEvent,
    copies: Sequence[Record],
    held: Sequence[Record],
    day: dt.date,
) -> list[Record]:
    """The originals of the copies, if those are all that the event still holds of one merged into it."""
    wanted, remaining = ({each.lineage[0] for each in some} for some in (copies, held))
    for former in log.events_holding(connection, copies[0].lineage[:-1]):
        if former != event.id and log.survivor(connection, former, day) == event.id:
            originals = current_reports(before_merging(log.records_of(connection, [former])[former]))
            originals = [each for each in originals if each.lineage[0] in remaining]
            if {each.lineage[0] for each in originals} == wanted:
                return originals
    return []


def merge_competitors(connection: Connection, other_name: str, kept_name: str, day: dt.date) -> None:
    other, kept = (directory.require(connection, name) for name in (other_name, kept_name))
    if other.id == kept.id:
        raise InputError(f"{other_name} and {kept_name} are one competitor already.")
    moved = set(projection.event_ids_of(connection, other))
    watchlists.hand_over(connection, kept, other)
    backlog.look_again_at(connection, kept)
    directory.absorb(connection, kept, other, day)
    for event in projection.project(connection, sorted(moved)).values():
        # A move that was stored under both names would otherwise count twice.
        twin = intake.twin_of(connection, kept, event, apart_from=moved)
        pair = events.by_id(connection, [twin, event.id], day).values() if twin else ()
        if twin and sum(each.status is Status.RETRACTED for each in pair) != 1 and len(pair) == 2:
            merge(connection, twin, event.id, f"{other.name} and {kept.name} are one company", day)
    forecasts.follow_repair(connection, [kept.name], day)


def _history(connection: Connection, event_id: str, day: dt.date) -> list[Record]:
    return [record for record in log.records_of(connection, [event_id])[event_id] if record.known_on <= day]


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


def _require_unmerged(connection: Connection, event: CompetitorEvent, day: dt.date) -> None:
    later = [each for each in _history(connection, event.id, dt.date.max) if each.known_on > day]
    if any(each.kind is RecordKind.MERGE for each in later):
        raise InputError(f"{event.id} has been merged on a later day than {day}. Repair it as of today.")


def _copies(
    originals: Sequence[Record], home: CompetitorEvent, day: dt.date, changes: Mapping[str, Any]
) -> list[Record]:
    rehomed = {**changes, "id": home.id, "competitor": home.competitor}
    copies = ((report, report.event.model_copy(update=rehomed)) for report in originals)
    return [
        Record(
            home.id,
            RecordKind.REPORT,
            max(day, report.known_on, copy.date),
            copy,
            {"copy_of": report.lineage},
        )
        for report, copy in copies
    ]


def _write(connection: Connection, records: Sequence[Record]) -> None:
    written = [log.append(connection, record) for record in records]
    vectors.save(connection, dict.fromkeys(record.seq for record in written))
    projection.project(connection, [record.event_id for record in written])
    repair = written[0]
    names = {
        repair.event.competitor,
        repair.detail.get("before", {}).get("competitor", repair.event.competitor),
    }
    forecasts.follow_repair(connection, names, repair.known_on)
