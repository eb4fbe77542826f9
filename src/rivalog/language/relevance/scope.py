"""What a topic covers, when its name or description says."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rivalog.domain.watchlist import Topic
from rivalog.language.encoder import Encoder, Vectors
from rivalog.language.relevance.fields import by_words, field_vectors, fields, usual_fields
from rivalog.language.text.words import STOP_WORDS, stem, stems, words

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
# They say that there is a topic, and not which.
_EMPTY = frozenset(
    stems(
        "rival competitor competition competitive market landscape industry sector space company vendor "
        "player startup tech technology giant big large major top key main test demo example default watch "
        "watchlist list weekly monthly daily quarterly briefing brief report news update intel intelligence "
        "research project team board client customer account peer business enterprise software platform "
        "product tool service app digital internet online consumer global strategy deal pricing launch "
        "hiring funding sell make build track tracking monitor monitoring cover everything general misc new "
        "sale lead drive "
    )
)


@dataclass(frozen=True)
class Scope:
    keywords: tuple[frozenset[str], ...]
    """Stems of the topic's name, and of each product it names. An event that holds one set is on topic."""
    head: str
    """The stem of the name's last telling word, such as "search" in "enterprise search"."""
    vectors: Vectors | None
    own: NDArray[np.bool_]
    """Which fields are the topic's."""
    core: NDArray[np.bool_]
    """The same, without those that only border on it."""

    @property
    def sectors(self) -> set[str]:
        return {field.sector for field, own in zip(fields(), self.own, strict=True) if own}


def scope_of(topic: Topic, encoder: Encoder) -> Scope | None:
    """None when the topic names no line of business."""
    names = [name for competitor in topic.competitors for name in competitor.names]
    sentences = [_DISOWNED.sub("", each) for each in re.split(r"[.;!?]\s|\n", topic.about)[:_SENTENCES]]
    texts = [without(text, names) for text in (topic.name, *sentences)]
    # In "AI code review" the first word would claim half of a large company's news.
    return _scope([_AI.sub("", text) for text in texts], encoder) or _scope(texts, encoder)


def _scope(texts: list[str], encoder: Encoder) -> Scope | None:
    if not (texts := [text for text in texts if _telling(text)]):
        return None
    is_business = ~usual_fields()
    names = [set(stems(field.phrases[0])) for field in fields()]
    in_name = np.array([[set(_telling(text)) <= name for name in names] for text in texts])
    worded = (by_words(texts) + in_name) * is_business
    vectors, known = encoder.encode(texts), field_vectors(encoder)
    if vectors is None or known is None:
        own = core = (worded > 0).any(axis=0)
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
    return Scope(tuple(map(frozenset, [name, *products])), name[-1], vectors, own, core)


def without(text: str, names: Iterable[str]) -> str:
    """A company's name would pull every text towards what the company is best known for."""
    for name in sorted(names, key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(name)}(?:['’]s)?(?!\w)", " ", text, flags=re.IGNORECASE)
    return " ".join(text.split())


def _telling(text: str) -> list[str]:
    said = [word for word in words(text) if word not in STOP_WORDS and not re.fullmatch(r"[qh]?\d+", word)]
    return [stem(word) for word in said if stem(word) not in _EMPTY]
