"""A query as the separate things it asks for, and how well an event answers each."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from rivalog.domain.events import CompetitorEvent
from rivalog.domain.vocabulary import EventType
from rivalog.language.search.texts import keyword_text, kind_words
from rivalog.language.search.thesaurus import Concept, segments
from rivalog.language.text.words import STOP_WORDS, entry_stems, spaced_stems, stem, unaccented, words

_MAX_FACETS = 24
_STEMMED_CHARACTERS = 600
_OVERLAP = 50
_SYNONYM = 0.9
_RELATED = 0.6
# "2.4.1" and "Falcon-9" mean nothing in pieces.
_CODE = re.compile(r"(?<![^\W_])[^\W_]+(?:[-.,]\d[^\W_]*)+")


@dataclass(frozen=True)
class Facet:
    text: str
    """A word or phrase of the query."""
    senses: tuple[Concept, ...]

    @property
    def is_move(self) -> bool:
        return any(sense.is_move for sense in self.senses)

    @property
    def glossed(self) -> str:
        """Followed by its two plainest synonyms and, for a topic, two things that belong to it."""
        others = [word for sense in self.senses for word in sense.synonyms if word != self.text]
        examples = self.senses[0].related if self.senses and not self.is_move else ()
        return " ".join((self.text, *others[:2], *examples[:2]))

    @property
    def terms(self) -> Iterator[str]:
        """Every keyword that may lead to an event that answers it."""
        yield self.text
        for sense in self.senses:
            yield from (*sense.synonyms, *sense.related)
            if sense.event_type and sense.event_type is not EventType.MARKET_SIGNAL:
                yield kind_words(sense.event_type, sense.direction)
            if sense.subtype:
                yield sense.subtype.replace("_", " ")


def read_facets(query: str) -> list[Facet]:
    written = words(_CODE.sub(" ", query))
    facets = [Facet(" ".join(words(code)), ()) for code in _CODE.findall(query)]
    facets += [Facet(" ".join(written[span]), senses) for span, senses in segments(tuple(map(stem, written)))]
    telling = [
        f for f in facets if f.text not in STOP_WORDS and stem(f.text) not in entry_stems("search_filler")
    ]
    return list(dict.fromkeys(telling or facets))[:_MAX_FACETS]


class EventText:
    """One event, ready to be scored against facets."""

    def __init__(self, event: CompetitorEvent) -> None:
        text = keyword_text(event)
        self._event = event
        self._stems = spaced_stems(text[:_STEMMED_CHARACTERS])
        rest = text[_STEMMED_CHARACTERS - _OVERLAP :] if len(text) > _STEMMED_CHARACTERS else ""
        self._rest = unaccented(rest).lower()

    def answers(self, facet: Facet) -> float:
        """From 1 (the very words, or the typed fields) through 0 to -1 (the opposite direction)."""
        literal = spaced_stems(facet.text) in self._stems or self._further_on(facet.text)
        by_sense = (self._answers(sense, literal) for sense in facet.senses)
        return max(by_sense, default=float(literal))

    def _answers(self, sense: Concept, literal: bool) -> float:
        event = self._event
        synonyms, related = _phrases(sense)
        worded = 1.0 if literal else _SYNONYM if self._holds(synonyms) else _RELATED * self._holds(related)
        if sense.event_type not in (None, event.event_type):
            return worded * _RELATED
        direction = sense.direction and event.direction
        if direction is not None and direction is not sense.direction:
            return -1.0
        if sense.subtype:
            if sense.subtype == event.subtype:
                return max(worded, _SYNONYM)
            return min(1.0, worded + 0.2 + 0.2 * bool(direction))
        if sense.direction:
            return 1.0 if direction else worded
        if sense.event_type and sense.event_type is not EventType.MARKET_SIGNAL:
            return max(worded, _SYNONYM)
        return worded

    def _further_on(self, text: str) -> bool:
        """Stemming a long description would cost too much, so there a word must stand as written."""
        parts = text.split()
        return parts[0] in self._rest and bool(re.search(rf"\b{'[^a-z0-9]+'.join(parts)}s?\b", self._rest))

    def _holds(self, phrases: Iterable[str]) -> bool:
        return any(map(self._stems.__contains__, phrases))


@cache
def _phrases(sense: Concept) -> tuple[list[str], list[str]]:
    return list(map(spaced_stems, sense.synonyms)), list(map(spaced_stems, sense.related))
