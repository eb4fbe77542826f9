"""Ranking events for a query, and knowing when none answers it."""

import math
from collections.abc import Sequence
from statistics import mean
from typing import Protocol

import numpy as np

from rivalog.domain.base import one_line
from rivalog.domain.errors import InputError
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.vocabulary import EventType
from rivalog.language.encoder import DIMENSIONS, Encoder, Vectors
from rivalog.language.search.facets import EventText, Facet, read_facets
from rivalog.language.search.thesaurus import vocabulary
from rivalog.language.text.words import stem, words

_MAX_QUERY = 500
_POOL = 30
"""Candidates taken from each index."""
_RARE = 1_000
"""Scoring a commoner keyword costs more than the scan by meaning, and finds little that the scan does not."""
_COVERAGE = 0.4
_WORDS_ALONE = 0.7
_GLOSSED = 0.6
_UNSEEN = 0.6
_EXACT = 0.3
_FEEDBACK = 0.3
_FLOOR = 0.25
_PARTLY = 0.8


class SearchIndex(Protocol):
    """The store's indexes, already restricted by the caller's exact filters."""

    @property
    def size(self) -> int:
        """About how many events there are in all."""

    def by_meaning(self, vector: Vectors, limit: int) -> list[str]:
        """Event ids, nearest first. One exact scan."""

    def by_keywords(self, terms: Sequence[str], limit: int) -> dict[str, float]:
        """The BM25 score, higher being better, of events that hold any of these words or phrases."""

    def frequency(self, term: str) -> int:
        """How many events hold this word or phrase."""

    def load(self, ids: Sequence[str]) -> list[tuple[CompetitorEvent, Vectors | None]]:
        """These events, each with its vector if it has one."""


def search(query: str, index: SearchIndex, encoder: Encoder, limit: int) -> list[CompetitorEvent]:
    """The events that answer the query, best first; none when it is off topic."""
    if not (query := _cut(query)):
        raise InputError("The query is empty. Give some words to search for.")
    if not (facets := read_facets(query)) or limit < 1:
        return []
    size = index.size
    vector = _query_vector(query, facets, encoder)
    pool = max(_POOL, 2 * limit)
    near = [] if vector is None else index.by_meaning(vector, pool)
    frequencies = {facet: index.frequency(facet.text) for facet in facets if not facet.is_move}
    rare = [facet.text for facet, count in frequencies.items() if 0 < count <= _RARE]
    keywords = index.by_keywords(rare, pool) if rare else {}
    if not near or size <= _RARE:
        terms = dict.fromkeys(term for facet in facets for term in facet.terms)
        keywords |= index.by_keywords(list(terms), pool if near else 4 * pool)
    if not (found := index.load(list(dict.fromkeys([*near, *keywords])))):
        return []

    events = [event for event, _ in found]
    vectors = np.array([np.zeros(DIMENSIONS, np.float32) if own is None else own for _, own in found])
    weights = np.array([_weight(frequencies.get(facet), size) for facet in facets])
    answers = np.array([[text.answers(facet) for facet in facets] for text in map(EventText, events)])
    coverage = answers @ weights / weights.sum()
    # Where there is no vector, the words stand in for the meaning.
    meaning = _WORDS_ALONE * coverage
    if vector is not None:
        meaning = np.where(vectors.any(axis=1), vectors @ vector, meaning)
    exact = (answers == 1).all(axis=1)
    scores = meaning + _COVERAGE * coverage + _EXACT * exact

    searched = len(near) if 0 < len(near) < pool else size
    # One shared word proves little ("chocolate chip cookies"), so only a whole answer counts here.
    proof = meaning + _EXACT * (answers > _PARTLY).all(axis=1)
    if proof.max() < _chance_score(searched, _familiarity(facets, events)):
        return []
    close = scores >= max(_FLOOR, min(scores.max(), 0.7) / 2)
    if types := _only_types(facets):  # "cheaper" is near any title with a sum in it
        close &= (coverage > 0) | np.array([event.event_type in types for event in events])
    kept = np.flatnonzero(close)
    # The best answers say what the query means in the store's own words.
    scores += _FEEDBACK * (vectors @ vectors[np.argsort(-scores)[:3]].mean(axis=0))

    def rank(row: int) -> tuple[float, float, int]:
        return -scores[row], -keywords.get(events[row].id, 0.0), -events[row].date.toordinal()

    return [events[row] for row in sorted(kept.tolist(), key=rank)[:limit]]


def _cut(query: str) -> str:
    text = one_line(query.lstrip()[: 2 * _MAX_QUERY])
    return text if len(text) <= _MAX_QUERY else text[:_MAX_QUERY].rsplit(" ", 1)[0]


def _query_vector(query: str, facets: Sequence[Facet], encoder: Encoder) -> Vectors | None:
    """Between the query as written and the query in the thesaurus's words."""
    texts = [query]
    if any(facet.senses for facet in facets):
        texts.append(" ".join(facet.glossed for facet in facets))
    if (vectors := encoder.encode(texts)) is None:
        return None
    total: Vectors = (1 - _GLOSSED) * vectors[0] + _GLOSSED * vectors[-1]
    return total / np.linalg.norm(total)


def _weight(frequency: int | None, size: int) -> float:
    """A rarer word matters more. A move is asked for by its kind, however rare the word for it."""
    if frequency is None:
        return 0.5
    if not frequency:  # A word that no event holds would otherwise outweigh those that some do.
        return _UNSEEN
    return max(0.2, 1 - math.log1p(frequency) / math.log(size + 50))


def _only_types(facets: Sequence[Facet]) -> set[EventType]:
    """The types asked for, when the query asks for nothing else."""
    asked = [{sense.event_type for sense in facet.senses if sense.event_type} for facet in facets]
    return set().union(*asked) if all(asked) else set()


def _familiarity(facets: Sequence[Facet], events: Sequence[CompetitorEvent]) -> float:
    """The share of the query that speaks of business or technology, or names a competitor."""
    names = {word for name in {event.competitor for event in events} for word in words(name)}
    return mean(bool(f.senses) or f.text in names or stem(f.text) in vocabulary() for f in facets)


def _chance_score(searched: int, familiarity: float) -> float:
    """What the best event scores by luck: more among more events, and a strange query gets less trust."""
    return (0.085 + 0.021 * math.log1p(min(searched, 5_000))) * (2 - familiarity)
