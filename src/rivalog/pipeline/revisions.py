"""A text that was read before is not news twice. What is added to it is; a changed figure is corrected."""

import datetime as dt
import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache
from itertools import pairwise

from rivalog.domain.base import days_before, grouped
from rivalog.domain.documents import Finding
from rivalog.domain.event_log import current_reports
from rivalog.domain.events import CompetitorEvent, Evidence
from rivalog.domain.names import folded
from rivalog.domain.vocabulary import DateBasis, Direction, ReleaseStage, Subtype
from rivalog.language.text.dates import stated_day
from rivalog.language.text.sentences import split_sentences
from rivalog.memory.store import HindsightStore
from rivalog.sources.kind import Revision

_FIGURE = re.compile(r"[$€£¥₹]?\d[\d.,]*(?<![.,])(?: ?(?:[kmb]n?|[mb]illion|thousand)\b|%)?", re.IGNORECASE)
_CORRECTED = ("amount", "previous_amount", "currency", "percent", "direction", "title", "description")
_ERRATUM = re.compile(r"^\W*correction\b|\b(?:earlier|previous|original) version of th", re.IGNORECASE)
_REWORDED = 0.7
_SAME_MOVE = 0.5
_SAME_TEXT = 0.6
_MOST_SENTENCES = 200
_DAYS_TO_CATCH_UP = 90


def dated_as_before(store: HindsightStore, findings: Sequence[Finding]) -> list[Finding]:
    """A post that has no day, or that has moved and been stamped anew, keeps the day that it had."""

    @cache
    def cited(competitor: str) -> dict[str, list[tuple[CompetitorEvent, Evidence]]]:
        events = store.get_history(competitor, as_of=dt.date.max, include_retracted=True)
        return grouped(((e, item) for e in events for item in e.evidence), lambda pair: folded(pair[1].title))

    def as_before(event: CompetitorEvent, text: str) -> CompetitorEvent:
        for ours in event.evidence[:1]:
            for earlier, item in cited(event.competitor).get(folded(ours.title), ()):
                if earlier.date >= event.date or folded(item.quote) != folded(ours.quote):
                    continue
                undated = item.url == ours.url and event.date_basis is DateBasis.FIRST_SEEN
                if undated or _overlap(store.get_snapshot(item.snapshot_id or "") or "", text) >= _SAME_TEXT:
                    for report in _reports(store, earlier, [item.snapshot_id], dt.date.max):
                        if report.event_type is event.event_type:
                            return event.model_copy(update=_day_of(report))
        return event

    redated = ([as_before(event, each.document.snapshot) for event in each.events] for each in findings)
    return [each.model_copy(update={"events": new}) for each, new in zip(findings, redated, strict=True)]


def without_restamped(as_read: Sequence[Finding], redated: Sequence[Finding]) -> tuple[list[Finding], int]:
    """Posts that are listed below moved ones, under the same new day, are older still. Also counts them."""
    moved = [at for at, each in enumerate(as_read) if each.document.published and each != redated[at]]
    if len(moved) < 2:
        return list(redated), 0
    stamp = as_read[moved[-1]].document.published
    older = [each for each in redated[moved[-1] + 1 :] if each.events and each.document.published == stamp]
    if len(older) < 2:
        return list(redated), 0
    return [Finding(document=each.document) if each in older else each for each in redated], len(older)


def is_announced(store: HindsightStore, finding: Finding) -> bool:
    """A company page only catches up with moves that are known."""
    event = next(iter(finding.events), None)
    if not event or event.subtype != Subtype.SITE_CHANGE or not event.direction:
        return False
    told = [
        folded(each.all_words)
        for each in store.get_history(event.competitor, days=_DAYS_TO_CATCH_UP, as_of=event.date)
        if each.is_fact
        and each.subtype != Subtype.SITE_CHANGE
        and (each.direction is Direction.DOWN or each.stage is ReleaseStage.RETIRED)
        == (event.direction is Direction.DOWN)
        and each.stage is not ReleaseStage.PLANNED
    ]
    names = [folded(name) for name in re.findall("“([^,”]+)", event.description)]
    return all(any(re.search(rf"\b{re.escape(name)}\b", said) for said in told) for name in names)


def revise(store: HindsightStore, revision: Revision, finding: Finding) -> Finding:
    """Corrects what the earlier versions gave, and returns the finding with only what is new."""
    store.replace_document(revision.snapshots[-1], revision.document, revision.seen_on)
    text = revision.document.snapshot
    former = store.get_snapshot(revision.snapshots[-1]) or ""
    events = list(finding.events)
    for kept, report in _outdated(store, revision, {event.competitor for event in events}):
        quotes = {item.quote for item in report.evidence}
        alike = (
            each
            for each in events
            if (each.competitor, each.event_type) == (kept.competitor, report.event_type)
            and any(item.quote in quotes or item.quote not in former for item in each.evidence)
        )
        new = max(alike, key=lambda each: _likeness(each.all_words, report.all_words), default=None)
        if new is not None and _likeness(new.all_words, report.all_words) >= _SAME_MOVE:
            events.remove(new)
            _correct(store, kept, report, new.model_copy(update=_day_of(report)), revision.seen_on)
    gone = [each for each in _sentences(former) if each not in text][:_MOST_SENTENCES]
    added = [
        _dated_anew(event, revision)
        for event in events
        for quote in [item.quote for item in event.evidence[:1]]
        if folded(quote) not in folded(former)
        and not _ERRATUM.search(quote)
        and all(_likeness(quote, each) < _REWORDED for each in gone)
    ]
    return finding.model_copy(update={"events": added})


def _outdated(
    store: HindsightStore, revision: Revision, competitors: Iterable[str]
) -> Iterator[tuple[CompetitorEvent, CompetitorEvent]]:
    """Each event with its report from an earlier version, where that has words which no longer stand."""
    text = folded(revision.document.snapshot)
    for name in sorted(competitors):
        for kept in store.get_history(name, as_of=revision.seen_on):
            if any(item.snapshot_id in revision.snapshots for item in kept.evidence):
                reports = _reports(store, kept, revision.snapshots, revision.seen_on)
                report = reports[0].model_copy(update={"evidence": [e for r in reports for e in r.evidence]})
                said = (report.title, report.description, *(item.quote for item in report.evidence))
                if any(folded(each.removesuffix("…")) not in text for each in said):
                    yield kept, report


def _correct(
    store: HindsightStore, kept: CompetitorEvent, old: CompetitorEvent, new: CompetitorEvent, day: dt.date
) -> None:
    def figures(*texts: object) -> set[str]:
        return {"".join(each.lower().split()) for text in texts for each in _FIGURE.findall(str(text))}

    # Other wording is no correction, and nor is a figure that was only added or only taken out.
    before, after = (figures(each.all_words, each.description) for each in (old, new))
    resized = None not in (old.amount, new.amount) and old.amount != new.amount and before != after
    if not (resized or (before - after and after - before)):
        return
    # What a person or another source gave stays.
    changes = {name: getattr(new, name) for name in _CORRECTED if getattr(old, name) == getattr(kept, name)}
    for name in ("title", "description"):
        if figures(getattr(old, name)) == figures(getattr(new, name)):
            changes.pop(name, None)
    store.revise_event(kept.id, changes, old, new, day)


def _dated_anew(event: CompetitorEvent, revision: Revision) -> CompetitorEvent:
    """An addition is no older than the last look, unless it says so."""
    quote, published = event.evidence[0].quote, revision.document.published
    line = next((line for line in revision.document.text.splitlines() if quote in line), quote)
    opening = line[: line.find(quote) + len(quote)]
    # In an addition, "today" is any day since the last look.
    stated = stated_day(re.sub(r"(?i)\btoday\b", "now", opening), revision.seen_on)
    if stated and stated >= (published or days_before(revision.looked, 1)):
        return event.model_copy(update={"date": stated, "date_basis": DateBasis.STATED})
    if published and published >= revision.looked:
        return event
    return event.model_copy(update={"date": revision.seen_on, "date_basis": DateBasis.FIRST_SEEN})


def _reports(
    store: HindsightStore, event: CompetitorEvent, snapshots: Sequence[str | None], as_of: dt.date
) -> list[CompetitorEvent]:
    reports = (record.event for record in current_reports(store.get_records(event.id, as_of=as_of)))
    return [each for each in reports if any(item.snapshot_id in snapshots for item in each.evidence)]


def _day_of(report: CompetitorEvent) -> dict[str, object]:
    return {"date": report.date, "date_basis": report.date_basis}


def _sentences(text: str) -> list[str]:
    return [sentence for line in text.splitlines() for sentence in split_sentences(line)]


def _likeness(one: str, other: str) -> float:
    """Of the words, whatever the figures."""
    first, second = (folded(_FIGURE.sub("0", text)).split() for text in (one, other))
    return SequenceMatcher(None, first, second, autojunk=False).ratio()


def _overlap(one: str, other: str) -> float:
    """The share of pairs of words that two texts have in common."""
    first, second = (set(pairwise(folded(text).split())) for text in (one, other))
    return len(first & second) / max(len(first), len(second), 1)
