"""A card's notes, each with what may have made it untrue."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from rivalog.domain import narration, wording
from rivalog.domain.base import days_before
from rivalog.domain.battlecard import CardNote, Flag, NoteKind, NoteRecord, NoteText
from rivalog.domain.capabilities import State
from rivalog.domain.events import CompetitorEvent, Events
from rivalog.domain.facts import Dossier
from rivalog.domain.moves import noun_of
from rivalog.domain.themes import themes_of
from rivalog.domain.watchlist import Competitor, Topic, Watch
from rivalog.lexicon import ENTRIES, words
from rivalog.memory.analysis.card_notes import CardNotes
from rivalog.memory.store import HindsightStore
from rivalog.pipeline.capabilities import fill_in

_LATE_FIND_DAYS = 30
_FLAGS_SHOWN = 3
_READ_FOR_MEANING = 40
_CLOSE_IN_MEANING = 0.35

# A note on any of these is put in doubt by every move of the kind. Launches are too various for that.
_SPEAKS_OF = {
    entry.subtype or entry.name: words(entry.name, keys=("touches",))
    for entry in ENTRIES.values()
    if entry.touches
}
_PLAIN_WORDS = frozenset(ENTRIES["commonplace"].words)
_THING = r"(?:(?:an?|any|the|real|proper|native) )*(?P<thing>\w[\w ./+-]{1,60})"
_HAS = r"(?:ha(?:ve|s)|offers?|supports?|provides?|do|includes?|(?:runs?|available|be used) (?:on|in)|be)"
_DOES_NOT = rf"(?:n['’]t|not|never)(?: yet| even)?(?: {_HAS})?"
_LACKS = re.compile(rf"(?i)(?:\b(?:no(?! longer)|lacks?|lacking|missing)|{_DOES_NOT}) {_THING}")
_UNFINISHED = re.compile(
    rf"(?i)^(?:(?:their|our|its|your) )?{_THING} (?:is|are) (?:still |only |just )*"
    r"(?:(?:in|an?) (?:\w+ )?(?:beta|alpha|preview)|planned|on the\w* roadmap|not\b)"
)
_BOASTS = re.compile(rf"(?i)^(?:only )?(?:we|they)(?: alone)? {_HAS} (?!no ){_THING}")
_CLAUSE_END = re.compile(
    r"[.!?](?: |$)|[,;:()]| (?:and|but|so|yet|while|which|whereas|because|at all|[-–—])(?= |\W*$)"
)


def flagged_notes(
    store: HindsightStore, rival: Competitor, own: str | None, facts: Dossier
) -> list[CardNote]:
    """Flags come from the first of these that gives any: statements, moves, facts, similar wording."""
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
            (_flag(e, why, day) for e in newer if (why := touch(note, e, rival.names))),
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
    for is_us, thing, preview_counts in _absences(note, rival.names):
        if not (name := own if is_us else rival.name):
            continue
        topics = (each for each in store.watchlists.all() if name in (c.name for c in each.competitors))
        topic = next(topics, Topic(name=name, watches=[Watch(competitor=rival)]))
        [cell] = fill_in(store, topic, [thing], day, competitors=[name]).cells
        has_it = cell.has_it if preview_counts else cell.state is State.AVAILABLE
        if has_it and cell.since and cell.since > note.day and cell.passages and not cell.ruling:
            text = f"{narration.quoted(cell.turning_point.quote)} ({wording.day(cell.since, day)})"
            reason = f"it says that this is {cell.state.phrase} at {name}"
            yield Flag(text=text, reason=reason, passages=[cell.turning_point])


def _changed_facts(note: NoteRecord, facts: Dossier, rival: Competitor) -> Iterator[Flag]:
    for fact in [*facts.facts, *facts.ended]:
        day = fact.until or fact.since
        if day > note.day and fact.passages and _shared_words(note, fact.value, rival.names):
            text = f"{narration.quoted(fact.value)} ({wording.day(day, facts.as_of)})"
            reason = "no longer so" if fact.until else "stated since"
            yield Flag(text=text, reason=reason, passages=fact.passages[:1])


def _close_in_meaning(
    store: HindsightStore, note: NoteRecord, events: Events, rival: Competitor, day: dt.date
) -> Iterator[Flag]:
    texts = [_wording_of(note), *(event.title for event in events)]
    bare = [_without_names(text, rival.names) for text in texts]
    if events and (vectors := store.encoder.encode(bare)) is not None:
        for event, vector in zip(events, vectors[1:], strict=True):
            if vector @ vectors[0] >= _CLOSE_IN_MEANING:
                yield _flag(event, "close in meaning", day)


def _flag(event: CompetitorEvent, reason: str, day: dt.date) -> Flag:
    return Flag(event_id=event.id, event_ids=[event.id], reason=reason, text=narration.mention(event, day))


def _absences(note: NoteText, names: Sequence[str]) -> Iterator[tuple[bool, str, bool]]:
    """Each thing that it says someone lacks: whether that is us, the thing, and whether a preview counts."""
    for text, is_praise in ((note.text, note.kind is NoteKind.WIN), (note.answer, True)):
        for clause in _CLAUSE_END.split(_without_names(text, names, "they")):
            who = re.search(r"(?i)\b(?:(we|our|your?)|they|their)\b", clause := clause.strip())
            is_us = bool(who[1]) if who else not is_praise
            if (found := _UNFINISHED.match(clause) or _LACKS.search(clause)) and is_us != is_praise:
                for thing in re.sub(r"(?i)^they ", "", found["thing"]).split(" or "):
                    yield is_us, thing, found.re is _LACKS
            # "We have X" wins a deal only while they do not.
            elif not found and (found := _BOASTS.match(clause)) and is_us == is_praise:
                yield not is_us, found["thing"], True


def _wording_of(note: NoteText) -> str:
    return f"{note.text} {note.answer}".strip()


def touch(note: NoteText, event: CompetitorEvent, names: Sequence[str]) -> str | None:
    """Why the event bears on the note, if it does. `names` are the competitor's, which say nothing."""
    said = _wording_of(note)
    for kind in (event.event_type, event.subtype):
        if kind and kind in _SPEAKS_OF and _SPEAKS_OF[kind].search(said):
            return wording.with_article(noun_of(event))
    themes = {
        theme
        for text in filter(None, (note.text, note.answer))
        for theme in themes_of(event.model_copy(update={"title": text[:1_000], "subject": None}))
    }
    if shared := sorted(themes & themes_of(event)):
        return f"also about {wording.listed(shared)}"
    return _shared_words(note, f"{event.title} {event.subject or ''} {event.counterparty or ''}", names)


def _shared_words(note: NoteText, text: str, names: Sequence[str]) -> str | None:
    ours = _words(said := _wording_of(note))
    common = [stem for stem in ours if stem in _words(text) and stem not in _words(*names)]
    # One word is enough only if it is a name: written with a capital inside a sentence of the note.
    if len(common) > 1 or any(re.search(rf"(?<=[\w,] )(?=[A-Z])(?i:{re.escape(s)})", said) for s in common):
        return f"also mentions {wording.listed(f'“{ours[stem]}”' for stem in common[:3])}"
    return None


def _words(*texts: str) -> dict[str, str]:
    """Each telling word, by its stem."""
    every = re.findall(r"[^\W\d_]\w{2,}", " ".join(texts))
    found = {word.casefold().removesuffix("s"): word for word in every}
    return {stem: word for stem, word in found.items() if _PLAIN_WORDS.isdisjoint((stem, word.casefold()))}


def _without_names(text: str, names: Sequence[str], instead: str = "") -> str:
    """Two texts that name the same company would otherwise always seem close."""
    longest_first = sorted(names, key=len, reverse=True)
    return re.sub(
        rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?:['’]s)?(?!\w)", instead, text, flags=re.I
    )
