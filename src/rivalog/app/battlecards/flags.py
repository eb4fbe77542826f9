"""A card's notes, each with what may have made it untrue."""

import datetime as dt
from collections.abc import Iterator, Sequence
from itertools import islice

from rivalog.domain import narration, stale_notes, wording
from rivalog.domain.base import days_before
from rivalog.domain.battlecard import CardNote, Flag, NoteRecord
from rivalog.domain.capabilities import State
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.facts import Dossier
from rivalog.domain.watchlist import Competitor, Topic, Watch
from rivalog.memory.analysis.card_notes import CardNotes
from rivalog.memory.store import HindsightStore
from rivalog.pipeline.capabilities import fill_in

_LATE_FIND_DAYS = 30
_FLAGS_SHOWN = 3
_READ_FOR_MEANING = 40


def flagged_notes(
    store: HindsightStore, rival: Competitor, own: str | None, facts: Dossier
) -> list[CardNote]:
    """The surest guide that finds anything speaks alone: a statement, a move, a fact, then mere meaning."""
    kept, day, notes = CardNotes(store.database), facts.as_of, []
    for records in kept.active(rival.name, day):
        note = records[-1]
        events = store.get_history(rival.name, since=days_before(note.day, _LATE_FIND_DAYS), as_of=day)
        firsts = kept.first_records(event.id for event in events)
        # Made since the note; or shortly before it, and found only since.
        newer = [e for e in events if e.date > note.day or firsts.get(e.id, 0) > note.record_mark]
        newer.sort(key=lambda event: event.impact_score, reverse=True)
        guides = (
            _contradictions(store, note, rival, own, day),
            (_flag(e, why, day) for e in newer if (why := stale_notes.touch(note, e, rival.names))),
            _changed_facts(note, facts, rival),
            _close_in_meaning(store, note, newer[:_READ_FOR_MEANING], rival, day),
        )
        flags = next(filter(None, (list(islice(guide, _FLAGS_SHOWN)) for guide in guides)), [])
        said = note.model_dump(exclude={"action", "day"})
        notes.append(CardNote(**said, written_on=records[0].day, checked_on=note.day, flags=flags))
    return notes


def _contradictions(
    store: HindsightStore, note: NoteRecord, rival: Competitor, own: str | None, day: dt.date
) -> Iterator[Flag]:
    """What the note says is lacking is looked up as a row of the matrix would be."""
    for is_us, thing, preview_counts in stale_notes.absences(note, rival.names):
        if not (name := own if is_us else rival.name):
            continue
        topics = (each for each in store.watchlists.all() if name in (c.name for c in each.competitors))
        topic = next(topics, Topic(name=name, watches=[Watch(competitor=rival)]))
        [cell] = fill_in(store, topic, [thing], day, competitors=[name]).cells
        has_it = cell.has_it if preview_counts else cell.state is State.AVAILABLE
        if has_it and cell.since and cell.since > note.day and cell.passages and not cell.ruling:
            text = f"{narration.quoted(cell.turning_point.quote)} ({wording.day(cell.since, day)})"
            reason = f"by this, it is {cell.state.phrase} at {name}"
            yield Flag(text=text, reason=reason, passages=[cell.turning_point])


def _changed_facts(note: NoteRecord, facts: Dossier, rival: Competitor) -> Iterator[Flag]:
    for fact in [*facts.facts, *facts.ended]:
        day = fact.until or fact.since
        if day > note.day and fact.passages and stale_notes.shared_words(note, fact.value, rival.names):
            text = f"{narration.quoted(fact.value)} ({wording.day(day, facts.as_of)})"
            reason = "no longer so" if fact.until else "stated since"
            yield Flag(text=text, reason=reason, passages=fact.passages[:1])


def _close_in_meaning(
    store: HindsightStore,
    note: NoteRecord,
    events: Sequence[CompetitorEvent],
    rival: Competitor,
    day: dt.date,
) -> Iterator[Flag]:
    texts = [stale_notes.wording_of(note), *(event.title for event in events)]
    bare = [stale_notes.without_names(text, rival.names) for text in texts]
    if events and (vectors := store.encoder.encode(bare)) is not None:
        for event, vector in zip(events, vectors[1:], strict=True):
            if vector @ vectors[0] >= stale_notes.CLOSE_IN_MEANING:
                yield _flag(event, "close in meaning", day)


def _flag(event: CompetitorEvent, reason: str, day: dt.date) -> Flag:
    return Flag(event_id=event.id, event_ids=[event.id], reason=reason, text=narration.mention(event, day))
