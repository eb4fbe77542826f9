"""Whether a move bears on a topic, by its meaning.

A silent gap is worse than noise, so the burden of proof follows the competitor. A specialist's events
all stay. A broad company's stay unless they clearly belong elsewhere. A conglomerate's must show a tie to the
topic.
"""

from collections import Counter
from collections.abc import Sequence

from rivalog.domain.events import CompetitorEvent
from rivalog.domain.watchlist import Topic
from rivalog.language.dedupe.cues import PLACES
from rivalog.language.dedupe.features import features
from rivalog.language.encoder import Encoder
from rivalog.language.relevance.placement import Placement, is_known_for, names_the_topic, place
from rivalog.language.relevance.scope import Field, TopicScope, scope_of
from rivalog.language.text.words import stem

_HISTORY = 60
"""How many earlier events of a competitor are read, at most."""
_SHARE = 0.2
"""Of a competitor's events, the least that must show other businesses."""
_SHARE_IF_KNOWN = 0.4
"""The same, for a competitor whose very name suggests the topic."""
_ONE_WAY = 0.75
_MANY_FIELDS = 4
_FOCUSED = 0.25
_SIDELINE, _SIDELINE_IF_KNOWN = 1 / 3, 1 / 4
"""Of a conglomerate's events, the most that may bear on the topic."""
_ELSEWHERE = 0.2
"""And the least that must be of other businesses beyond doubt, or name their products."""


def off_topic(
    topic: Topic, events: Sequence[CompetitorEvent], history: Sequence[CompetitorEvent], encoder: Encoder
) -> set[str]:
    """The ids of those `events` that belong to another line of their competitor's business.

    `history` must hold what was set aside before, or every company comes to look like a specialist.
    """
    # One event cannot show two other businesses, so it need not even be encoded.
    held = Counter({event.id: event.competitor for event in (*events, *history)}.values())
    names = dict.fromkeys(event.competitor for event in events if held[event.competitor] > 1)
    if not names or (scope := scope_of(topic, encoder)) is None:
        return set()
    aside: set[str] = set()
    for name in names:
        finds = {event.id: event for event in events if event.competitor == name}
        earlier = [event for event in history if event.competitor == name and event.id not in finds]
        aside |= _of_one_company(list(finds.values()), earlier, scope, encoder)
    return aside


def _of_one_company(
    finds: Sequence[CompetitorEvent], earlier: Sequence[CompetitorEvent], scope: TopicScope, encoder: Encoder
) -> set[str]:
    new = place(finds, scope, encoder)
    strays = [event for event, placement in zip(finds, new, strict=True) if placement.stray]
    untied = [event for event, placement in zip(finds, new, strict=True) if not placement.may_bear]
    if not (strays or untied):
        return set()
    past = place(earlier[:: len(earlier) // _HISTORY + 1], scope, encoder)
    is_known = is_known_for(finds[0].competitor, scope, encoder)
    if _is_conglomerate(new + past, _SIDELINE_IF_KNOWN if is_known else _SIDELINE):
        unwanted = untied
    elif _is_broad(new + past, _SHARE_IF_KNOWN if is_known else _SHARE) or (
        not is_known and _is_broad(new, _SHARE) and _outweighs(new, past)
    ):
        unwanted = strays
    else:
        return set()
    products = _names_in_topic([*finds, *earlier], scope)
    return {event.id for event in unwanted if products.isdisjoint(features(event).stems)}


def _names_in_topic(events: Sequence[CompetitorEvent], scope: TopicScope) -> set[str]:
    """After "Quill, a vector database", news of Quill is on topic: half of its mentions say so."""
    on_topic = [event for event in events if names_the_topic(event, scope)]
    names = {name for event in on_topic for name in features(event).names} - set(map(stem, PLACES))
    inside, anywhere = (
        Counter(name for event in some for name in names & features(event).stems)
        for some in (on_topic, events)
    )
    return {name for name in names if 2 * inside[name] >= anywhere[name]}


def _is_conglomerate(placements: Sequence[Placement], share: float) -> bool:
    """The topic is a sideline among many businesses."""
    elsewhere = sum(bool(each.product or (each.business and each.is_plain)) for each in placements)
    return (
        sum(each.may_bear for each in placements) <= share * len(placements)
        and elsewhere >= _ELSEWHERE * len(placements)
        and len({each.product or each.stray for each in placements} - {None}) > _MANY_FIELDS
    )


def _is_broad(placements: Sequence[Placement], share: float) -> bool:
    """A specialist strays now and then, and a specialist under an ill-fitting topic strays one way."""
    if not any(each.stands_alone for each in placements):
        return False
    others = Counter(each.business for each in placements if each.business)
    at_home = sum(each.on_topic for each in placements)
    share /= 2 if len(others) > _MANY_FIELDS else 1
    if others.total() < max(2, share * len(placements)) or max(others.values()) > _ONE_WAY * others.total():
        return False
    if len(plain := _plain_businesses(placements)) >= 2 and plain.total() >= at_home:
        return True
    return others.total() > max(2, 1.5 * at_home)


def _outweighs(new: Sequence[Placement], past: Sequence[Placement]) -> bool:
    """A history may look focused only because few sources were read, so plain news can overrule it."""
    is_focused = sum(each.on_topic for each in past) > _FOCUSED * len(past)
    return len(_plain_businesses(new)) >= 2 or not is_focused


def _plain_businesses(placements: Sequence[Placement]) -> Counter[Field]:
    return Counter(each.business for each in placements if each.business and each.is_plain)
