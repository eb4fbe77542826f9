"""What a briefing says that rests on no event: a quiet week, and everything that was not read."""

import shlex
from collections import Counter
from collections.abc import Sequence

from rivalog.domain import wording
from rivalog.domain.predictions import TrackRecord
from rivalog.domain.watchlist import NEWS_DAYS, Health, SourceReport, Topic
from rivalog.pipeline.engine import BriefingContext
from rivalog.sources.registry import NOUNS

_NAMED_ONE_BY_ONE = 3


def watch_command(topic: str, competitor: str) -> str:
    return f"`rivalog watch {shlex.quote(topic)} {shlex.quote(competitor)} --source site:URL`"


def source_name(report: SourceReport) -> str:
    address = f" ({report.url})" if "://" in report.url else ""
    return f"{wording.possessive(report.competitor)} {NOUNS.get(report.kind, report.kind)}{address}"


def failures(reports: Sequence[SourceReport]) -> list[str]:
    """One sentence a competitor; but one for a service that failed many of them in the same way."""
    failed = [report for report in reports if report.status is Health.FAILED]
    alike = Counter((each.kind, each.detail) for each in failed if each.kind in ("hackernews", "search"))
    shared = [cause for cause, count in alike.items() if count >= _NAMED_ONE_BY_ONE]
    sentences = []
    for name in dict.fromkeys(report.competitor for report in failed):
        own = [r for r in failed if r.competitor == name and (r.kind, r.detail) not in shared]
        causes = "; ".join(f"{source_name(report)}: {report.detail}" for report in own)
        if all(report.status is Health.FAILED for report in reports if report.competitor == name):
            why = f" {causes}." if causes else ""
            sentences.append(f"{name} could not be read at all, so its news may be missing.{why}")
        elif own:
            sentences.append(f"Could not read {causes}.")
    for kind, detail in shared:
        names = wording.listed(r.competitor for r in failed if (r.kind, r.detail) == (kind, detail))
        sentences.append(f"Could not read the {NOUNS[kind]} for {names}: {detail}.")
    return sentences


def unwatched(topic: Topic, reports: Sequence[SourceReport]) -> list[str]:
    tried = {report.competitor for report in reports}
    names = [competitor.name for competitor in topic.competitors if competitor.name not in tried]
    if not names:
        return []
    return [
        f"No source was read for {wording.listed(names)}, so only moves already on record are reported. "
        f"Add one with {watch_command(topic.name, names[0])}."
    ]


def quiet(context: BriefingContext, all_read: bool) -> str:
    previous = context.told.previous_day
    span = f"since {wording.day(previous, context.as_of)}" if previous else f"in the last {NEWS_DAYS} days"
    if not all_read:
        return f"No new moves {span} in what could be read, but not everything could."
    is_weekly = previous is not None and 5 <= (context.as_of - previous).days <= 9
    return f"A quiet {'week' if is_weekly else 'period'}: no new moves {span}."


def reordered(context: BriefingContext) -> list[str]:
    """The reasons that moved the most news."""
    found = context.adjustments
    reasons = Counter(found[event.id].reason for event in context.news if event.id in found)
    given = " ".join(reason for reason, _ in reasons.most_common(3))
    return [f"Readers' votes changed the order, but nothing was left out. {given}"] if given else []


def off_topic(context: BriefingContext) -> list[str]:
    counts = Counter(event.competitor for event in context.off_topic)
    if not counts:
        return []
    whose = wording.listed(f"{wording.number(count)} by {name}" for name, count in counts.most_common())
    return [f"Stored but left out as off topic: {wording.counted(counts.total(), 'move')} ({whose})."]


def track_record(record: TrackRecord) -> list[str]:
    if record.count < 2:
        return []
    hits = wording.number(record.confirmed, "none")
    sentence = f"Our record so far: {hits} of {wording.number(record.count)} settled predictions came true"
    # Most are given less than even odds, so the count alone reads as failure.
    expected = round(sum(part.count * part.predicted for part in record.calibration))
    sentence += f", where we expected {wording.number(expected, 'none')}"
    # A score over a handful says more about luck than about skill.
    if record.count >= 10 and record.brier is not None and record.base_rate_brier is not None:
        sentence += f"; Brier score {record.brier:.2f}"
        sentence += f", against {record.base_rate_brier:.2f} for the base rate (lower is better)"
    return [sentence + "."]
