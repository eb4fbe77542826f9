"""Stage 1: make sure that each competitor has somewhere to be read."""

from rivalog.domain.watchlist import Health, SourceReport, Topic, Watch
from rivalog.memory.store import HindsightStore
from rivalog.pipeline.engine import BriefingEngine, RunRequest, SourceLog
from rivalog.pipeline.notices import watch_command
from rivalog.sources.fetch import Fetcher

DEAD_AFTER_FAILURES = 3


def discover(
    store: HindsightStore, engine: BriefingEngine, fetcher: Fetcher, request: RunRequest, log: SourceLog
) -> Topic:
    """The topic, with whatever was found added to it for good."""
    topic = store.watchlists.get(request.topic)
    if not request.discover:
        return topic
    living = {
        source.competitor
        for source in store.readings.health(request.as_of, topic.name)
        if source.kind == "site" and not (source.reason and source.failures >= DEAD_AFTER_FAILURES)
    }
    found = engine.discover(topic, [w for w in topic.watches if w.competitor.name not in living], fetcher)
    updated = store.watchlists.add(Topic(name=topic.name, watches=list(found.watches)), request.as_of)
    for before, after in zip(topic.watches, updated.watches, strict=False):
        _account_for(topic.name, before, after, found.unfound.get(before.competitor.name), log)
    return updated


def _account_for(topic: str, before: Watch, after: Watch, unfound: str | None, log: SourceLog) -> None:
    name = before.competitor.name
    command = watch_command(topic, name)
    for site in after.sources:
        if site.kind == "site" and site not in before.sources:
            log.notes.append(
                f"We are using {site.target} as the site of {name}: {site.reason.rstrip('.')}. "
                f"If that is wrong, run {command}."
            )
    if unfound and any(not source.reason for source in before.sources):
        log.notes.append(f"No site was found for {name}: {unfound.rstrip('.')}. Name it with {command}.")
    elif unfound:
        detail = f"none was found ({unfound.rstrip('.')}). Name it with {command}"
        log.reports.append(
            SourceReport(competitor=name, kind="site", url="", status=Health.FAILED, detail=detail)
        )
