"""Which words name one thing, and which typed fields say the same."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from rivalog.domain.vocabulary import Direction, EventType
from rivalog.language.text.words import Phrase, stems
from rivalog.lexicon import ENTRIES, Entry, subject_lines
from rivalog.lexicon.verbs import spellings


@dataclass(frozen=True, eq=False)
class Concept:
    synonyms: tuple[str, ...]
    related: tuple[str, ...]
    event_type: EventType | None = None
    direction: Direction | None = None
    subtype: str | None = None

    @property
    def is_move(self) -> bool:
        return bool(self.event_type or self.direction)


def segments(text: Phrase) -> Iterator[tuple[slice, tuple[Concept, ...]]]:
    """The text cut into the longest phrases the thesaurus knows and single words, each with its senses."""
    senses, longest = _index()
    start = 0
    while start < len(text):
        end = min(start + longest.get(text[start], 1), len(text))
        while end > start + 1 and text[start:end] not in senses:
            end -= 1
        yield slice(start, end), senses.get(text[start:end], ())
        start = end


def senses_of(stem: str) -> tuple[Concept, ...]:
    return _index()[0].get((stem,), ())


@cache
def vocabulary() -> frozenset[str]:
    """The stem of every word that stands alone in it, as a synonym or as a related word."""
    phrases = (stems(term) for concept in _concepts() for term in (*concept.synonyms, *concept.related))
    return frozenset(phrase[0] for phrase in phrases if len(phrase) == 1)


@cache
def _concepts() -> tuple[Concept, ...]:
    moves = [entry for entry in ENTRIES.values() if entry.event_type or entry.direction]
    topics = map(_topic, subject_lines("topics"))
    return (*(_move(entry) for entry in moves if entry.words or entry.loose), *topics)


@cache
def _index() -> tuple[dict[Phrase, tuple[Concept, ...]], dict[str, int]]:
    senses: dict[Phrase, tuple[Concept, ...]] = {}
    longest: dict[str, int] = {}
    for concept in _concepts():
        for phrase in dict.fromkeys(map(stems, concept.synonyms)):
            senses[phrase] = (*senses.get(phrase, ()), concept)
            longest[phrase[0]] = max(len(phrase), longest.get(phrase[0], 1))
    return senses, longest


def _move(entry: Entry) -> Concept:
    # Not for a bare direction, where "rose" would be found by "roses".
    irregular = [form for word in entry.words for form in spellings(word)[1:] if entry.event_type]
    event_type = EventType(entry.event_type) if entry.event_type else None
    direction = Direction(entry.direction) if entry.direction else None
    synonyms = (*entry.terms, *entry.loose, *irregular)
    return Concept(synonyms, entry.related, event_type, direction, entry.subtype)


def _topic(line: str) -> Concept:
    synonyms, _, related = line.partition(" > ")
    return Concept(tuple(synonyms.split(", ")), tuple(filter(None, related.split(", "))))
