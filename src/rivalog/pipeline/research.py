"""Stage 2: read the sources and turn what is new into events, which are stored source by source."""

from collections.abc import Sequence
from dataclasses import replace

from rivalog.domain import wording
from rivalog.domain.base import days_before, grouped
from rivalog.domain.documents import Document, Finding
from rivalog.domain.narration import quoted
from rivalog.domain.roles import DAYS_BETWEEN_EVENTS
from rivalog.domain.vocabulary import DateBasis, EventType
from rivalog.domain.watchlist import READ_IN_PART, Health, SourceReport, Topic
from rivalog.language.text.languages import unreadable_language
from rivalog.memory.store import HindsightStore
from rivalog.memory.watching.readings import Bookmark
from rivalog.pipeline.engine import BriefingEngine, Progress, RunRequest, SourceLog, Stage
from rivalog.pipeline.notices import source_name
from rivalog.pipeline.revisions import dated_as_before, is_announced, revise, without_restamped
from rivalog.pipeline.trail import Trail
from rivalog.pipeline.visits import Outcome, Visits, is_wanted
from rivalog.sources.fetch import Fetcher
from rivalog.sources.kind import Reading

_NAMED_BASELINES = 4


def research(
    store: HindsightStore,
    engine: BriefingEngine,
    fetcher: Fetcher,
    topic: Topic,
    request: RunRequest,
    log: SourceLog,
    progress: Progress,
    trail: Trail,
) -> None:
    visits = Visits(store, fetcher, topic, request)
    baselines = []
    for done, outcome in enumerate(visits, 1):
        if outcome.reading is None:
            report = _store_failure(store, topic, request, outcome)
        else:
            reading = _one_hiring_event_a_week(store, outcome.reading)
            report, gaps = _store_reading(store, engine, topic, request, outcome, reading)
            log.gaps += [f"{source_name(report)} was read only in part: {gap.rstrip('.')}." for gap in gaps]
            log.remarks += [f"{source_name(report)} {note.rstrip('.')}." for note in reading.notes]
            baselines += [report] if reading.baseline else []
        log.reports.append(report)
        how = ": ".join(filter(None, [report.status, report.detail]))
        trail.note("source", source_name(report), how, [report.competitor])
        progress(Stage.RESEARCH, done, visits.total)
    if baselines:
        log.notes.append(_first_looks(baselines))
    if skipped := sum(not is_wanted(source, request) for watch in topic.watches for source in watch.sources):
        count = wording.counted(skipped, "source")
        log.notes.append(f"Discovery was off, so {count} at outside services went unread.")


def read_documents(
    engine: BriefingEngine, topic: Topic, documents: Sequence[Document]
) -> tuple[list[Finding], list[str]]:
    """A finding for every document, and a gap for each language that could not be read."""
    by_language = grouped(documents, lambda document: unreadable_language(document) or "")
    readable = by_language.pop("", [])
    findings = engine.research(topic, readable) if readable else []
    gaps = [
        f"{wording.counted(len(some), 'document')} in {language} could not be read: only English is supported"
        for language, some in by_language.items()
    ]
    gaps += [
        f"{quoted(finding.document.title, 80)} could not be understood, and is kept for search"
        for finding in findings
        if not finding.understood
    ]
    return findings + [Finding(document=document) for some in by_language.values() for document in some], gaps


def _first_looks(reports: Sequence[SourceReport]) -> str:
    names = list(dict.fromkeys(source_name(report.model_copy(update={"url": ""})) for report in reports))
    if len(names) > _NAMED_BASELINES + 1:
        names[_NAMED_BASELINES:] = [wording.counted(len(names) - _NAMED_BASELINES, "other page")]
    return f"This was the first look at {wording.listed(names)}, so earlier changes there are not known."


def _one_hiring_event_a_week(store: HindsightStore, reading: Reading) -> Reading:
    """A company's job boards give one event a week between them. What must wait stays in the state."""
    if reading.state_if_put_off is None:
        return reading
    news = reading.findings[0].events[0]
    since = days_before(news.date, DAYS_BETWEEN_EVENTS - 1)
    this_week = store.get_history(news.competitor, event_type=EventType.HIRING, since=since, as_of=news.date)
    from_boards = (event for event in this_week if event.date_basis is DateBasis.FIRST_SEEN)
    taken = any(event.evidence_urls != news.evidence_urls for event in from_boards)
    return replace(reading, findings=[], state=reading.state_if_put_off) if taken else reading


def _store_reading(
    store: HindsightStore,
    engine: BriefingEngine,
    topic: Topic,
    request: RunRequest,
    outcome: Outcome,
    reading: Reading,
) -> tuple[SourceReport, list[str]]:
    # Oldest first, so that an event is worded by its first report.
    documents = sorted(reading.documents, key=lambda document: document.published or request.as_of)
    documents = [d if d.first_seen else d.model_copy(update={"first_seen": request.as_of}) for d in documents]
    findings, unread = read_documents(engine, topic, documents)
    findings, moved = without_restamped(findings, dated_as_before(store, findings))
    if moved:
        count = wording.counted(moved, "more post")
        reading.notes.append(f"has given old posts a new date, so {count} of that date did not count as news")
    _withdraw(store, outcome.competitor.name, reading, request)
    for revision in reading.revisions:
        read_again, _ = read_documents(engine, topic, [revision.document])
        findings += dated_as_before(store, [revise(store, revision, finding) for finding in read_again])
    for former, document in reading.replaced.items():
        store.replace_document(former, document, document.first_seen or request.as_of)
    kept = [Finding(document=document) for document in reading.kept]
    typed = [each for each in reading.findings if not is_announced(store, each)]
    store.store_findings([*typed, *findings, *kept], outcome.competitor.name)
    gaps = [*reading.gaps, *unread]
    first_look = "first look, kept as the baseline" if reading.baseline else ""
    missed = f"{READ_IN_PART} {'; '.join(gaps)}" if gaps else ""
    detail = "; ".join(filter(None, [reading.detail, first_look, *reading.notes, missed]))
    report = outcome.report(reading.url, Health.UNCHANGED if reading.unchanged else Health.OK, detail)
    # Only now: a run that dies before this line reads the same items again, and they merge.
    bookmark = Bookmark(reading.state, reading.seen, reading.observations)
    store.readings.save(
        topic.name, outcome.source, report, request.as_of, outcome.shows, bookmark, reading.covers_from
    )
    return report, gaps


def _withdraw(store: HindsightStore, competitor: str, reading: Reading, request: RunRequest) -> None:
    today = max([request.as_of, *(seen.day for seen in reading.observations)])
    for day, reason in reading.withdrawn.items():
        for event in store.get_history(competitor, since=day, until=day, as_of=today):
            # One that the company also announced did happen.
            if event.evidence_urls == [reading.url]:
                store.retract_event(event.id, reason=reason, as_of=today)


def _store_failure(
    store: HindsightStore, topic: Topic, request: RunRequest, outcome: Outcome
) -> SourceReport:
    detail = outcome.failure.rstrip(".")
    if outcome.successors:
        detail += f"; {wording.listed(source.target for source in outcome.successors)} is read in its place"
    report = outcome.report(outcome.source.target, Health.FAILED, detail)
    store.readings.save(topic.name, outcome.source, report, request.as_of, outcome.shows)
    if outcome.successors:
        store.readings.retire(topic.name, outcome.competitor.name, outcome.source)
    return report
