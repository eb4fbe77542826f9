"""Where an event lies: in the topic, in another field, or nowhere in particular."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from rivalog.domain.events import CompetitorEvent
from rivalog.domain.vocabulary import EventType, Subtype
from rivalog.language.dedupe.cues import generic
from rivalog.language.encoder import Encoder, Vectors
from rivalog.language.relevance.scope import FIELDS, USUAL, Field, TopicScope, by_products, by_words
from rivalog.language.text.words import stems, without_names
from rivalog.lexicon import words

_SOFTWARE, _WORK = "software", "work"
_MADE_OR_MOVED = ("devices", "transport")
"""Sectors that no feature of a program can belong to."""
_OPENING = 160
_ON_TOPIC = 0.36
_KNOWN_FOR = 0.45
_MAY_BEAR = 0.1
"""The cosine to the topic, less half that to the nearest other field."""
_LEANS, _LEANS_BY = 0.2, 0.08
"""The cosine to another field, and its lead over the topic, at which an event belongs there."""
_PLAIN, _PLAIN_BY = 0.28, 0.16
"""The same, at which there is no doubt of it."""
# A specialist's customers and partners are in every line of business, and a changelog touches on anything.
_NO_EVIDENCE = (Subtype.CUSTOMER_WIN, Subtype.INTEGRATION, Subtype.ROUTINE, Subtype.PAGE_CHANGE)
_DESCRIBED = 4
"""Telling words. Fewer may be no more than a feature's name."""


@dataclass(frozen=True)
class Placement:
    on_topic: bool = False
    stray: Field | None = None
    """The other field that it belongs to."""
    business: Field | None = None
    """The other business that it shows its competitor to be in."""
    is_plain: bool = False
    """Whether it shows that beyond doubt."""
    stands_alone: bool = False
    """Whether it is a product in its own right, and not something that a specialist's product might gain."""
    may_bear: bool = False
    """Whether anything in it points to the topic, or to the company as a whole."""
    product: Field | None = None
    """Another field, of which it names a well-known product."""


def place(events: Sequence[CompetitorEvent], scope: TopicScope, encoder: Encoder) -> list[Placement]:
    vectors = encoder.encode([_text(event) for event in events])
    return [_place(event, None if vectors is None else vectors[n], scope) for n, event in enumerate(events)]


def _place(event: CompetitorEvent, vector: Vectors | None, scope: TopicScope) -> Placement:
    text, is_named = _text(event), names_the_topic(event, scope)
    worded, branded = by_words(text), by_products(_whole_text(event))
    scores, to_topic = (worded, 0.0) if vector is None else scope.nearness(vector)
    home, core = (max(to_topic, *scores[among]) for among in (scope.own, scope.core))
    on_topic = is_named or worded[scope.own].any() or home >= _ON_TOPIC
    if on_topic or _is_only_a_name(event):
        placement = Placement(on_topic=bool(on_topic))
    else:
        placement = _away(event, scores, home, scope)
    # What names no known product may be of the whole company, or of any part of it.
    is_general = not branded.any() and (_is_only_a_name(event) or _is_usual(scores))
    is_near = vector is None or core - scores[~scope.core].max() / 2 >= _MAY_BEAR
    may_bear = bool(is_named or is_general or is_near or scope.head in stems(text))
    product = next(compress(FIELDS, branded & ~scope.own), None)
    # A specialist names other companies' products too, when it plugs into them.
    is_its_own = _is_evidence(event) and not words("addition").search(event.title)
    return replace(placement, may_bear=may_bear, product=product if is_its_own else None)


def names_the_topic(event: CompetitorEvent, scope: TopicScope) -> bool:
    """Whether it holds the topic's words, a phrase of its field or the name of one of its products."""
    text = _text(event)
    named = (by_words(text) > 0) | by_products(_whole_text(event))
    return bool(named[scope.core].any()) or any(keywords <= set(stems(text)) for keywords in scope.keywords)


def _is_usual(scores: Vectors) -> bool:
    return bool(scores[USUAL].max() >= max(_ON_TOPIC, scores[~USUAL].max() + _LEANS_BY))


def is_known_for(name: str, scope: TopicScope, encoder: Encoder) -> bool:
    if (vectors := encoder.encode([name])) is None:
        return False
    scores, to_topic = scope.nearness(vectors[0])
    return bool(max(to_topic, *scores[scope.own]) >= _KNOWN_FOR)


def _away(event: CompetitorEvent, scores: Vectors, home: float, scope: TopicScope) -> Placement:
    nearest = np.where(scope.own | USUAL, -1, scores).argmax()
    field, score, usual = FIELDS[nearest], scores[nearest], scores[USUAL].max()
    # A price rise is usual news, but a price rise for a video site is plainly about video.
    allowance = _LEANS_BY * (event.event_type is EventType.PRICING_CHANGE)
    is_plain = bool(score >= max(_PLAIN, home + _PLAIN_BY, usual - allowance))
    is_next_door = field.sector in scope.sectors
    if not is_plain and (is_next_door or score < max(_LEANS, home + _LEANS_BY, usual)):
        return Placement()
    tells = _is_evidence(event)
    if field.sector == _WORK:
        tells, is_plain = tells and is_plain and scope.sectors == {_SOFTWARE}, False
    tells = tells and not is_next_door and field.sector != _SOFTWARE
    is_product = field.sector in _MADE_OR_MOVED or len(_telling(event)) >= _DESCRIBED
    stands_alone = tells and is_plain and is_product and not words("addition").search(event.title)
    business = field if tells else None
    return Placement(stray=field, business=business, is_plain=is_plain, stands_alone=stands_alone)


def _is_evidence(event: CompetitorEvent) -> bool:
    return event.event_type is not EventType.PARTNERSHIP and event.subtype not in _NO_EVIDENCE


def _is_only_a_name(event: CompetitorEvent) -> bool:
    """ "Acme launches Radio" does not say what Radio is."""
    return len(_telling(event)) < 2 and event.event_type is EventType.FEATURE_LAUNCH


def _telling(event: CompetitorEvent) -> set[str]:
    return set(stems(_text(event))) - generic()


def _text(event: CompetitorEvent) -> str:
    return without_names(_whole_text(event), [event.competitor])


def _whole_text(event: CompetitorEvent) -> str:
    opening = event.description[:_OPENING]
    return event.title if opening in event.title else f"{event.title}. {opening}"
