"""The pipeline from end to end."""

from rivalog.domain.base import days_before
from rivalog.domain.briefing import Briefing
from rivalog.domain.watchlist import Health, Topic
from rivalog.memory.store import HindsightStore
from rivalog.pipeline import capabilities, notices
from rivalog.pipeline.analysis import evolve, look_ahead
from rivalog.pipeline.citations import check_citations
from rivalog.pipeline.comparison import against_us
from rivalog.pipeline.discovery import discover
from rivalog.pipeline.engine import BriefingContext, BriefingEngine, Progress, RunRequest, SourceLog, Stage
from rivalog.pipeline.memory import recall, scope_of
from rivalog.pipeline.research import research
from rivalog.pipeline.trail import Trail
from rivalog.sources.fetch import Fetcher

_REMARK_DAYS = 28


def run_pipeline(
    store: HindsightStore,
    engine: BriefingEngine,
    fetcher: Fetcher,
    request: RunRequest,
    progress: Progress,
    trail: Trail,
) -> Briefing:
    def enter(stage: Stage) -> None:
        trail.enter(stage)
        progress(stage, 0, 1)

    log = SourceLog()
    enter(Stage.DISCOVERY)
    topic = discover(store, engine, fetcher, request, log)
    enter(Stage.RESEARCH)
    research(store, engine, fetcher, topic, request, log, progress, trail)
    enter(Stage.MEMORY)
    context = recall(store, topic, request.as_of, backfill=request.since is not None)
    unread = [*notices.failures(log.reports), *notices.unwatched(topic, log.reports), *log.gaps]
    draft = Briefing(
        topic=topic.name,
        as_of=request.as_of,
        status="failed",
        engine=engine.name,
        sources=log.reports,
        notices=["No source could be read, so there is no briefing.", *unread],
        competitors=[competitor.name for competitor in topic.rivals],
        previous_as_of=context.told.previous_day,
        fiction=request.fiction,
    )
    if _has_failed(store, topic, log, context):
        trail.finish(draft)
        return draft

    context = against_us(store, engine.remember(context))
    enter(Stage.ANALYST)
    analysis = engine.analyse(context)
    enter(Stage.STRATEGY)
    evolution = evolve(store, engine, context)
    enter(Stage.PREDICTION)
    outlook = look_ahead(store, engine, context)
    enter(Stage.WRITER)
    sections = engine.write(context, analysis, evolution, outlook)
    sections += capabilities.changes(store, context)
    checked = check_citations(store, sorted(sections, key=lambda each: each.kind.place), request.as_of)
    for fault in checked.faults:
        trail.note("rejected", "a statement", fault)

    # News that no surviving claim cites has not been told, so it stays news for the next briefing.
    new_ids = [event.id for event in context.news if event.id in checked.events]
    missing = [*unread, *dict.fromkeys(checked.faults)]
    finished = {
        "status": "partial" if missing or engine.fallbacks() else "complete",
        "sections": checked.sections,
        "new_event_ids": new_ids,
        "lifts": {id_: each.lift for id_, each in context.comparisons.items() if id_ in new_ids},
        "adjustments": {id_: each for id_, each in context.adjustments.items() if id_ in new_ids},
        "events": list(checked.events.values()),
        "patterns": [*analysis.patterns, *analysis.context.values()],
        "strategies": evolution,
        "predictions": [*outlook.made, *(prediction for prediction, _ in outlook.settled)],
        "notices": [
            *([] if new_ids else [notices.quiet(context, all_read=not missing)]),
            *missing,
            *engine.fallbacks(),
            *notices.off_topic(context),
            *notices.reordered(context),
            *(notices.track_record(outlook.record) if outlook.settled else []),
            *_not_said_lately(store, draft, log.remarks),
            *log.notes,
            *engine.notices(),
        ],
    }
    briefing, mark = Briefing.model_validate(dict(draft) | finished), context.told.record_mark
    briefing = store.briefings.issue(briefing, context.filed, context.off_topic, mark, scope_of(topic))
    progress(Stage.WRITER, 1, 1)
    trail.finish(briefing)
    return briefing


def _not_said_lately(store: HindsightStore, draft: Briefing, remarks: list[str]) -> list[str]:
    """That a feed is stale is worth saying once a month, not every week."""
    if not remarks:
        return []
    earlier = store.briefings.all(days_before(draft.as_of, 1), draft.topic, limit=_REMARK_DAYS)
    lately = (each for each in earlier if (draft.as_of - each.as_of).days < _REMARK_DAYS)
    said = {notice for briefing in lately for notice in briefing.notices}
    return [remark for remark in remarks if remark not in said]


def _has_failed(store: HindsightStore, topic: Topic, log: SourceLog, context: BriefingContext) -> bool:
    """Nothing could be read. A topic that has only ever had supplied events is still briefed."""
    if any(report.status is not Health.FAILED for report in log.reports):
        return False
    health = store.readings.health(context.as_of, topic.name)
    relies_on_sources = any(source.last_read or not source.reason for source in health)
    return relies_on_sources or not any(profile.total_events for profile in context.profiles.values())
