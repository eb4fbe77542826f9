"""The parts of a query that the store's filter cannot express."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from rivalog.domain import wording
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.moves import is_sale
from rivalog.domain.names import name_key
from rivalog.domain.vocabulary import EventType, Role
from rivalog.language.questions.moves import direction_of, is_of
from rivalog.language.questions.query import Query
from rivalog.language.search.thesaurus import segments
from rivalog.language.text.sentences import split_sentences
from rivalog.language.text.words import spaced_stems, stems

Events = Sequence[CompetitorEvent]
DEALS = (EventType.ACQUISITION, EventType.PARTNERSHIP)


def admitted(query: Query, events: Events, names_of: Callable[[str], Iterable[str]]) -> list[CompetitorEvent]:
    """`names_of` gives every name that a company goes by."""
    events = [
        event
        for event in events
        if (not query.moves or is_of(event, query.moves))
        and not is_of(event, query.but_moves)
        and not (query.notable and event.is_routine)
        and event.competitor not in query.but_competitors
        and (not query.periods or any(period.holds(event.date) for period in query.periods))
        and all(bound.holds(bound.size_of(event)) for bound in query.bounds)
        and all(mentions(event, phrase) for phrase in query.mentions)
    ]
    events = _of_the_parties(query, events, names_of)
    return _each_deal_once(events) if query.kind in ("total", "pick") else events


def mentions(event: CompetitorEvent, phrase: str) -> bool:
    text = " ".join(filter(None, (event.title, event.subject, event.counterparty, event.description[:2_000])))
    return spaced_stems(phrase) in _stemmed(text)


def says(event: CompetitorEvent, query: Query, in_headline: bool = False) -> bool:
    """Whether one sentence holds every word searched for, or its synonym. Nearness in meaning is less."""
    loose = query.words
    for phrase in query.mentions:
        # A quoted phrase has been matched as written, and may stand in another sentence.
        if " " in phrase and loose != phrase:
            loose = loose.replace(phrase, " ")
    headline = " ".join(filter(None, (event.title, event.subject, event.counterparty)))
    body = [] if in_headline else split_sentences(event.description[:2_000])
    texts = map(_stemmed, [headline, *body])
    return any(_holds(text, words) for text in texts for words in loose.split(" or "))


def _holds(stemmed: str, words: str) -> bool:
    return all(any(way in stemmed for way in ways) for ways in _terms(words))


@lru_cache(maxsize=64)
def _terms(words: str) -> list[set[str]]:
    """The ways to say each term. Kept, since every sentence of every event is tried against them."""
    asked = stems(words)
    terms = (
        {asked[place], *(stems(term) for sense in senses for term in sense.synonyms)}
        for place, senses in segments(asked)
    )
    return [{f" {' '.join(way)} " for way in ways} for ways in terms]


def _stemmed(text: str) -> str:
    """Twice, so that "pg_vector" holds both "pg vector" and "pgvector"."""
    return spaced_stems(text) + "|" + spaced_stems(re.sub(r"(?<=\w)[_-](?=\w)", "", text))


def doubts(query: Query, candidates: Events, found: Events) -> list[str]:
    """What the asker must know of events that could not be judged, or that count twice."""
    notes = []
    ids = {event.id for event in found}
    missed = [event for event in candidates if event.id not in ids]
    by_direction = any(move.direction and move.event_type is EventType.PRICING_CHANGE for move in query.moves)
    unknown = sum(e.event_type is EventType.PRICING_CHANGE and not direction_of(e) for e in missed)
    if by_direction and unknown:
        notes.append(f"Left out: {wording.counted(unknown, 'pricing change')} with no known direction.")
    if query.bounds:
        kind = [event for event in missed if query.moves and is_of(event, query.moves)]
        if count := sum(any(bound.size_of(event) is None for bound in query.bounds) for event in kind):
            notes.append(f"Left out: {wording.counted(count, 'event')} with no known figure.")
        units = {bound.unit for bound in query.bounds} - {"%", "people"}
        if units and any(event.currency not in (None, *units) for event in [*kind, *found]):
            notes.append("Other currencies are compared at approximate fixed rates.")
    sides = {_sides(event) for event in found if event.counterparty and event.event_type in DEALS}
    if twice := sum((kind, other, own) in sides for kind, own, other in sides if own < other):
        notes.append(f"Both sides are listed for {wording.counted(twice, 'deal')} between competitors.")
    return notes


def _each_deal_once(events: Events) -> list[CompetitorEvent]:
    """A deal between two competitors is two events, but its price was paid once."""
    bought = {_sides(e) for e in events if e.event_type is EventType.ACQUISITION and not is_sale(e)}
    sold = {(kind, other, own) for kind, own, other in bought}
    return [event for event in events if not (is_sale(event) and _sides(event) in sold)]


def _sides(event: CompetitorEvent) -> tuple[EventType, str, str]:
    return event.event_type, name_key(event.competitor), name_key(event.counterparty or "")


def _of_the_parties(
    query: Query, events: Events, names_of: Callable[[str], Iterable[str]]
) -> list[CompetitorEvent]:
    named = {name_key(name) for each in (*query.competitors, *query.strangers) for name in names_of(each)}
    others = list(names_of(query.counterparty)) if query.counterparty else []

    def on_side(event: CompetitorEvent, own: bool) -> bool:
        return query.role is None or (is_sale(event) == (query.role is Role.TARGET)) == own

    def is_own(event: CompetitorEvent) -> bool:
        with_other = not others or any(mentions(event, name) for name in others)
        return (not named or name_key(event.competitor) in named) and on_side(event, True) and with_other

    told = {_sides(event) for event in events if is_own(event)}

    def is_told_by_the_other_side(event: CompetitorEvent) -> bool:
        kind, own, other = _sides(event)
        is_party = other in named if other else any(mentions(event, name) for name in query.strangers)
        with_other = not others or own in map(name_key, others)
        repeats = any((kind, name, own) in told for name in named)
        return kind in DEALS and is_party and with_other and on_side(event, False) and not repeats

    return [event for event in events if is_own(event) or is_told_by_the_other_side(event)]
