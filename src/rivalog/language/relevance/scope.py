"""Which lines of business a topic covers, and how near a text is to each. The lexicon lists them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from rivalog.domain.watchlist import Topic
from rivalog.language.encoder import Encoder, Vectors
from rivalog.language.text.words import (
    STOP_WORDS,
    entry_stems,
    spaced_stems,
    stem,
    stems,
    without_names,
    words,
)
from rivalog.lexicon import subject_lines

# What one phrase of a field, and two or more, are worth beside a cosine. One never sets an event aside.
_WORTH = (0.0, 0.15, 0.5)
_SENTENCES = 8
_NAMES_A_FIELD = 0.5
"""The cosine at which a text names a field without sharing a phrase with it."""
_AGREES = 0.25
_SAME_FIELD = 0.75
"""A field is the topic's own when it is this nearly as close as the closest."""
_NEIGHBOUR = 0.42
_AS_CLOSE = 0.9
_DISOWNED = re.compile(r"(?:\b(?:not|no|never|except|excluding|ignore|rather than)\b|n['’]t\b).*", re.I)
_AI = re.compile(r"\bAI(?:-\w+)? (?!assistant|agent|model|lab|research|infrastructure|and |or )", re.I)
_PROPER = re.compile(r"(?<= )[A-Z]\w{2,}")


@dataclass(frozen=True)
class Field:
    sector: str
    phrases: tuple[str, ...]
    products: str
    """The names of its well-known products, as an expression."""

    @cached_property
    def stemmed(self) -> set[str]:
        return set(map(spaced_stems, self.phrases))


def _read_fields() -> Iterator[Field]:
    products = dict(line.split(": ") for line in subject_lines("products"))
    for line in subject_lines("fields"):
        if line.startswith("["):
            sector = line.strip("[]")
        else:
            phrases = tuple(line.replace(":", ",").split(", "))
            yield Field(sector, phrases, products.get(phrases[0], "").replace(", ", "|"))


FIELDS = tuple(_read_fields())
USUAL = np.array([field.sector == "any company" for field in FIELDS])
"""Which fields are news that any company has."""


@lru_cache(maxsize=4)
def _field_vectors(encoder: Encoder) -> Vectors | None:
    return encoder.encode([", ".join(field.phrases) for field in FIELDS])


@lru_cache(maxsize=4_096)
def by_words(text: str) -> Vectors:
    """A score for each field, by the field's phrases that the text holds."""
    said = spaced_stems(text)
    return np.array([_WORTH[min(2, sum(each in said for each in f.stemmed))] for f in FIELDS], np.float32)


@lru_cache(maxsize=4_096)
def by_products(text: str) -> NDArray[np.bool_]:
    """For each field, whether the text names one of its well-known products."""
    return np.array([bool(f.products and re.search(rf"\b(?:{f.products})s?(?![a-z])", text)) for f in FIELDS])


@dataclass(frozen=True)
class TopicScope:
    keywords: tuple[frozenset[str], ...]
    """Stems of the topic's name, and of each product it names. An event that holds one set is on topic."""
    head: str
    """The stem of the name's last telling word, such as "search" in "enterprise search"."""
    vectors: Vectors
    """Of the topic's name and its sentences. These and the next are empty without the encoder."""
    field_vectors: Vectors
    own: NDArray[np.bool_]
    """Which fields are the topic's."""
    core: NDArray[np.bool_]
    """The same, without those that only border on it."""

    @property
    def sectors(self) -> set[str]:
        return {field.sector for field, own in zip(FIELDS, self.own, strict=True) if own}

    def nearness(self, vector: Vectors) -> tuple[Vectors, float]:
        """A text's cosine to every field, and to the topic."""
        return self.field_vectors @ vector, float((self.vectors @ vector).max())


def scope_of(topic: Topic, encoder: Encoder) -> TopicScope | None:
    """None when the topic names no line of business."""
    names = [name for competitor in topic.competitors for name in competitor.names]
    sentences = [_DISOWNED.sub("", each) for each in re.split(r"[.;!?]\s|\n", topic.about)[:_SENTENCES]]
    texts = [without_names(text, names) for text in (topic.name, *sentences)]
    # In "AI code review" the first word would claim half of a large company's news.
    return _scope([_AI.sub("", text) for text in texts], encoder) or _scope(texts, encoder)


def _scope(texts: list[str], encoder: Encoder) -> TopicScope | None:
    if not (texts := [text for text in texts if _telling(text)]):
        return None
    is_business = ~USUAL
    names = [set(stems(field.phrases[0])) for field in FIELDS]
    in_name = np.array([[set(_telling(text)) <= name for name in names] for text in texts])
    worded = (np.array([by_words(text) for text in texts]) + in_name) * is_business
    vectors, known = encoder.encode(texts), _field_vectors(encoder)
    if vectors is None or known is None:
        own = core = (worded > 0).any(axis=0)
        vectors = known = np.zeros(0, np.float32)
    else:
        near = (vectors @ known.T) * is_business
        best = near.max(axis=1, keepdims=True)
        agreed = (worded > 0) & (near >= _AGREES)
        close = agreed | (near >= np.clip(_SAME_FIELD * best, _AGREES, _NEIGHBOUR))
        own = close.any(axis=0) & (agreed.any() or best.max() >= _NAMES_A_FIELD)
        core = (agreed | (near >= _AS_CLOSE * best)).any(axis=0) & own
    if not own.any():
        return None
    products = [stems(word) for text in texts for word in _PROPER.findall(text) if _telling(word)]
    name = _telling(texts[0])
    return TopicScope(tuple(map(frozenset, [name, *products])), name[-1], vectors, known, own, core)


def _telling(text: str) -> list[str]:
    said = [word for word in words(text) if word not in STOP_WORDS and not re.fullmatch(r"[qh]?\d+", word)]
    return [stem(word) for word in said if stem(word) not in entry_stems("topic_filler")]
