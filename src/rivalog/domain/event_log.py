"""The append-only records behind an event, and how they fold into the event as known on each day."""

import datetime as dt
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from rivalog.domain.base import digest
from rivalog.domain.events import CompetitorEvent, Evidence, rule_impact
from rivalog.domain.names import folded, name_key, outlet
from rivalog.domain.vocabulary import DateBasis, ImpactBasis, LenientEnum, Status

_FIGURES = ("amount", "previous_amount", "currency", "unit")
_PARTICULARS = (
    "description", "direction", "percent", "subject", "stage", "plan", "region", "prominence",
    "counterparty", "role", "subtype",
)  # fmt: skip
_DOUBT_LEFT_BY_EACH_OUTLET = 0.6
_MOST_CONFIDENT = 0.99
# A syndicated copy often ends with the name of the site that carries it.
_SITE_NAME = re.compile(r"(?<=.{15}) [-–—|] [A-Z]\S{0,30}(?: [A-Z]\S{0,30}){0,3}$")


class RecordKind(LenientEnum):
    REPORT = "report"  # one source's account of the move
    # detail: changes, before, reason; the fields whose corrections it lifts; the snapshots an edit replaces
    CORRECTION = "correction"
    RETRACTION = "retraction"  # detail: changes, before, reason
    MERGE = "merge"  # detail: into, reason. The reports go on as copies under that event
    SPLIT = "split"  # detail: into, reports, reason. Those reports go on as copies under that event
    UNMERGE = "unmerge"  # detail: from, reason. A split gave it back the reports that a merge had taken


@dataclass(frozen=True)
class Record:
    event_id: str
    kind: RecordKind
    known_on: dt.date
    event: CompetitorEvent
    """The report; for a repair, the event as it left it."""
    detail: Mapping[str, Any] = field(default_factory=dict)
    seq: int = 0

    @property
    def lineage(self) -> list[int]:
        """The records that this report is a copy of, the original first, and then its own number."""
        return [*self.detail.get("copy_of", ()), self.seq]


@dataclass(frozen=True)
class Version:
    """An event as known from one day until the day before another."""

    event: CompetitorEvent
    known_from: dt.date
    known_until: dt.date
    wording_seq: int
    """The record that its wording comes from."""


def reports_of(event: CompetitorEvent) -> Iterator[tuple[dt.date, CompetitorEvent]]:
    """One report for each piece of evidence, with the day it became knowable."""
    earliest = min((item.published for item in event.evidence if item.published), default=event.date)
    if len(event.evidence) <= 1:
        yield max(earliest, event.date), event
        return
    for item in event.evidence:
        yield max(item.published or earliest, event.date), event.model_copy(update={"evidence": [item]})


def fingerprint(event: CompetitorEvent) -> str:
    """Equal for exact repeats within one competitor, whoever reports them."""
    return digest(
        event.event_type, event.date, folded(event.title), event.direction,
        event.amount, event.previous_amount, name_key(event.counterparty or ""),
    )  # fmt: skip


def report_key(report: CompetitorEvent) -> str:
    """Equal when a report adds nothing to one already kept."""
    given_score = report.impact_score if report.impact_basis is ImpactBasis.PERSON else None
    cited = [(item.url, item.quote, item.published) for item in report.evidence]
    return digest(fingerprint(report), report.status, given_score, cited)


def current_reports(records: Sequence[Record]) -> list[Record]:
    """The reports that still belong to the event, in the order in which they first joined it."""
    reports: list[Record] = []
    for record in records:
        if record.kind is RecordKind.REPORT:
            reports.append(record)
        elif record.kind is RecordKind.SPLIT:
            reports = [kept for kept in reports if kept.seq not in record.detail["reports"]]
        elif record.kind is RecordKind.MERGE:
            reports = []
        elif replaced := record.detail.get("replaces"):
            reports = [r for r in reports if all(e.snapshot_id not in replaced for e in r.event.evidence)]
    own = {record.seq for record in records}
    return sorted(reports, key=lambda report: min(own.intersection(report.lineage)))


def corrections_in(records: Sequence[Record]) -> dict[str, Any]:
    """Each field that stands corrected, with its last value."""
    changes: dict[str, Any] = {}
    for record in records:
        changes |= record.detail.get("changes", {})
        for name in record.detail.get("lifts", ()):
            del changes[name]
    return changes


def before_merging(records: Sequence[Record]) -> Sequence[Record]:
    """All of the records, unless the event is merged away: then those that it had until that."""
    turns = [n for n, record in enumerate(records) if record.kind in (RecordKind.MERGE, RecordKind.UNMERGE)]
    return records[: turns[-1]] if turns and records[turns[-1]].kind is RecordKind.MERGE else records


def as_reported(records: Sequence[Record]) -> CompetitorEvent:
    """The event as its sources have it, without any correction."""
    return _fold(current_reports(records), [])[0]


@dataclass(frozen=True)
class NetChange:
    """What repairs have come to, for readers who knew an event before them."""

    before: CompetitorEvent
    now: CompetitorEvent
    """Another event, if it is merged into that."""
    fields: Collection[str]
    """Those that a correction touched. Further reports may have filled in others."""
    is_merged: bool
    is_split: bool
    repairs: Sequence[Record]


def net_change(told: Sequence[Record], now: CompetitorEvent, records: Sequence[Record]) -> NetChange | None:
    """From those of an event's records that readers knew, and all of them. `now` is what its id opens."""
    repairs = [record for record in records if record.kind is not RecordKind.REPORT and record not in told]
    last = before_merging(told)
    if not repairs or not (reports := current_reports(last)):
        return None
    before = _fold(reports, last)[0]
    is_merged = now.id != records[0].event_id
    if is_merged and len(last) < len(told):  # They know to follow the other event.
        return None
    remaining = {report.lineage[0] for report in current_reports(before_merging(records))}
    has_lost = any(report.lineage[0] not in remaining for report in current_reports(told))
    is_split = has_lost and any(record.kind is RecordKind.SPLIT for record in repairs)
    fields = dict.fromkeys(name for record in repairs for name in record.detail.get("changes", ()))
    return NetChange(before, now, fields, is_merged, is_split, repairs)


def versions(records: Sequence[Record]) -> list[Version]:
    """One event's whole history, from its records in the order written."""
    days = sorted({record.known_on for record in records})
    found = []
    for day, next_day in pairwise([*days, dt.date.max]):
        known = [record for record in records if record.known_on <= day]
        if reports := current_reports(known):
            event, wording_seq = _fold(reports, known)
            if (first_day := max(day, event.date)) < next_day:
                found.append(Version(event, first_day, next_day, wording_seq))
    return found


def _fold(reports: Sequence[Record], known: Sequence[Record]) -> tuple[CompetitorEvent, int]:
    # Once a move is confirmed, what was only rumoured of it is evidence and no longer fact.
    firm = [report for report in reports if report.event.status is not Status.RUMOURED] or reports
    lead, wording_seq = firm[0].event, firm[0].seq
    changes: dict[str, Any] = {}
    if len(reports) > 1:
        changes = _combined([report.event for report in firm], [report.event for report in reports])
    if corrected := corrections_in(known):
        changes |= corrected
        wording_seq = max(record.seq for record in known if "changes" in record.detail)
        if "impact_score" in corrected:
            changes["impact_basis"] = None if corrected["impact_score"] is None else ImpactBasis.PERSON
    event = lead.model_copy(update=changes) if changes else lead
    # A model's score was given for the facts as it saw them, and must not hold the event under a floor.
    if event.impact_basis is ImpactBasis.MODEL and rule_impact(event) != rule_impact(lead):
        event = event.model_copy(update={"impact_score": None})
    return event, wording_seq


def _combined(firm: Sequence[CompetitorEvent], everything: Sequence[CompetitorEvent]) -> dict[str, Any]:
    """What later reports add to the first firm one."""
    lead = firm[0]
    alike = [report for report in firm if report.event_type is lead.event_type]
    earliest = min(firm, key=lambda report: (report.date_basis is DateBasis.FIRST_SEEN, report.date))
    changes: dict[str, Any] = {
        "date": earliest.date,
        "date_basis": earliest.date_basis,
        "evidence": distinct_evidence([*firm, *everything]),
        "confidence": corroborated_confidence(firm),
    }
    if sized := next((report for report in alike if report.amount is not None), None):
        changes |= {name: getattr(sized, name) for name in _FIGURES}
    for name in _PARTICULARS:
        changes[name] = next((value for report in alike if (value := getattr(report, name))), None)
    if scored := next((report for report in everything if report.impact_basis is ImpactBasis.PERSON), None):
        changes |= {"impact_score": scored.impact_score, "impact_basis": ImpactBasis.PERSON}
    if any(report.status is Status.RETRACTED for report in firm):
        changes["status"] = Status.RETRACTED
    return changes


def corroborated_confidence(reports: Sequence[CompetitorEvent]) -> float:
    """The best report's confidence, raised by each further outlet that uses its own words."""
    outlets: set[str] = set()
    wordings: set[str] = set()
    for report in reports:
        for item in report.evidence:
            texts = filter(None, (item.title or report.title, item.quote))
            words = {folded(_SITE_NAME.sub("", text)) for text in texts}
            if (publisher := outlet(item.url)) and not words & wordings:
                outlets.add(publisher)
            wordings |= words
    best = max(report.confidence for report in reports)
    raised = 1 - (1 - best) * _DOUBT_LEFT_BY_EACH_OUTLET ** max(len(outlets) - 1, 0)
    return max(best, min(round(raised, 3), _MOST_CONFIDENT))


def distinct_evidence(reports: Sequence[CompetitorEvent]) -> list[Evidence]:
    """Each source once. Where the reports' figures differ, each piece carries its own."""
    told = {(e.amount, e.currency) for each in reports for e in each.evidence if e.amount is not None}
    disputed = len(told | {(each.amount, each.currency) for each in reports if each.amount is not None}) > 1
    kept: dict[tuple[str | None, str], Evidence] = {}
    for report in reports:
        # Against a figure that someone was told, even one recorded without a source must be heard.
        stand_in = [Evidence(title=report.title)] if disputed and told and report.amount is not None else []
        for item in report.evidence or stand_in:
            if disputed and item.amount is None:
                item = item.model_copy(update={"amount": report.amount, "currency": report.currency})
            kept.setdefault((item.url, item.quote), item)
    quoted = {url for url, quote in kept if quote and url}
    return [item for item in kept.values() if item.quote or item.url not in quoted]
