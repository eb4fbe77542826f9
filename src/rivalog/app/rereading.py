"""Reading stored posts again, so that memory gains from a better reader."""

import datetime as dt
from dataclasses import dataclass, field

from rivalog.domain.events import CompetitorEvent
from rivalog.domain.names import folded
from rivalog.domain.queries import EventFilter
from rivalog.memory.store import HindsightStore
from rivalog.pipeline.embedded import EmbeddedEngine
from rivalog.pipeline.research import read_documents


@dataclass
class Reread:
    posts: int = 0
    undated: int = 0
    """Format 1 kept no day for a post that gave no event, and a move needs one."""
    events: list[CompetitorEvent] = field(default_factory=list)
    """Those that memory did not hold."""
    gaps: list[str] = field(default_factory=list)


def reread(store: HindsightStore, topic: str) -> Reread:
    """What is stored stays as it is, with its corrections."""
    watched, done = store.watchlists.get(topic), Reread()
    names = tuple(competitor.name for competitor in watched.competitors)
    held = store.select(EventFilter.of(dt.date.max, include_retracted=True))
    told: dict[str | None, list[CompetitorEvent]] = {}
    for event in held:
        for item in event.evidence:
            told.setdefault(item.snapshot_id, []).append(event)
    ids = {event.id for event in held}
    for document in store.get_documents(topic, as_of=dt.date.max):
        if document.publisher not in names:
            continue
        if not (document.published or document.first_seen):
            done.undated += 1
            continue
        [finding], gaps = read_documents(EmbeddedEngine(store.encoder), watched, [document])
        earlier = told.get(document.snapshot_id, [])
        found = [] if earlier and len(finding.events) == 1 else finding.events
        fresh = [event for event in found if not any(_is_told_by(old, event) for old in earlier)]
        kept = store.store_events(event.model_copy(update={"reread": True}) for event in fresh)
        done.posts += 1
        done.gaps += gaps
        done.events += [event for event in kept if event.id not in ids]
        ids.update(event.id for event in kept)
    return done


def _is_told_by(old: CompetitorEvent, new: CompetitorEvent) -> bool:
    """Both come from one post."""
    quotes = {item.quote for item in old.evidence}
    is_named_alike = bool(new.subject) and folded(new.subject or "") == folded(old.subject or "")
    return new.title == old.title or is_named_alike or new.evidence[0].quote in quotes
