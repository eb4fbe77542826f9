"""Whether two reports are of one move. A lost event is worse than a repeat."""

import math
from collections.abc import Sequence

from rivalog.domain.events import CompetitorEvent
from rivalog.domain.vocabulary import DateBasis, EventType, Subtype
from rivalog.language.dedupe import items
from rivalog.language.dedupe.conflicts import contradicts, is_another_of_its_kind
from rivalog.language.dedupe.features import YEAR
from rivalog.language.dedupe.pair import EventReport, Pair, close
from rivalog.lexicon import ENTRIES

_DEALS = (EventType.ACQUISITION, EventType.FUNDING)
_SAME = 0.65
_DOUBTFUL = 0.5
_UNRELATED = 0.35
"""Below this cosine the titles are not even read."""
_ACROSS_TYPES = 0.7
_CERTAIN = 2.0


def reach(event: CompetitorEvent) -> int:
    """How many days either side of its date another report of this move may lie."""
    return ENTRIES[event.event_type].reach if event.prominence is None else items.REACH


def same_event(report: EventReport, candidates: Sequence[EventReport]) -> EventReport | None:
    """The earlier report of the same move, if there is one."""
    for score, best in _ranked(report, candidates):
        if score < _SAME:
            break
        # A vague report must not bridge two moves that differ.
        fellows = (other for other in candidates if other.event.id and other.event.id == best.event.id)
        if not any(_is_at_odds(report, other) for other in fellows if other is not best):
            return best
    return None


def _is_at_odds(one: EventReport, other: EventReport) -> bool:
    return (items.differ if items.are_items(one, other) else contradicts)(Pair(one, other))


def doubtful_matches(report: EventReport, candidates: Sequence[EventReport]) -> list[EventReport]:
    """The closest report of each event that was nearly the same move, closest first."""
    merged = same_event(report, candidates)
    closest: dict[object, EventReport] = {}
    for _, other in _ranked(report, candidates):
        closest.setdefault(other.event.id or other, other)
    if merged:
        del closest[merged.event.id or merged]
    return list(closest.values())


def _ranked(report: EventReport, candidates: Sequence[EventReport]) -> list[tuple[float, EventReport]]:
    scored = ((_score(report, other), other) for other in candidates)
    return sorted((item for item in scored if item[0] >= _DOUBTFUL), key=lambda item: -item[0])


def _score(one: EventReport, other: EventReport) -> float:
    if one.event.stage and other.event.stage and one.event.stage is not other.event.stage:
        return 0.0
    if items.are_items(one, other):
        return _CERTAIN + _overlap(Pair(one, other)) if items.is_one_item(one, other) else 0.0
    cosine = one.cosine(other)
    kind = one.event.event_type
    if kind is not other.event.event_type:
        # One source that yields two types tells of two moves, such as a launch and its price.
        if cosine is None or cosine < _ACROSS_TYPES or not Pair(one, other).independent:
            return 0.0
    elif cosine is not None and cosine < _UNRELATED and kind not in _DEALS:
        return 0.0
    pair = Pair(one, other)
    if pair.days > ENTRIES[kind].reach or _are_two_looks(pair, one.event, other.event):
        return 0.0
    if _is_named_alike(pair):
        return 0.0 if contradicts(pair) else _CERTAIN + _overlap(pair)
    score = _likeness(pair, cosine) - _distance(pair)
    return 0.0 if score < _DOUBTFUL or contradicts(pair) or is_another_of_its_kind(pair) else score


def _are_two_looks(pair: Pair, *events: CompetitorEvent) -> bool:
    """Each look at a page reports only what changed since the last, so a price may make one move twice."""
    observed = all(
        event.date_basis is DateBasis.FIRST_SEEN and any(item.published for item in event.evidence)
        for event in events
    )
    return observed and pair.days > 0 and pair.same_page


def _is_named_alike(pair: Pair) -> bool:
    """A deal, a round or a release happens once, so its name is enough."""
    a, b = pair.a, pair.b
    if pair.one.event.subtype == pair.other.event.subtype == Subtype.DEAL_PROGRESS:
        return pair.same_party
    if pair.kind is EventType.ACQUISITION:
        # A name that only one title gives as the other side may be a passing mention in the other.
        return pair.same_party and (bool(a.party and b.party) or pair.days <= 14)
    if pair.kind is EventType.FEATURE_LAUNCH:
        # A bare release tag, and the post that announces that version.
        return (
            bool(a.release) and (a.release, a.labels) == (b.release, b.labels) and not (a.terms and b.terms)
        )
    if pair.kind is EventType.FUNDING and a.again == b.again:
        same_sum = bool(a.price and b.price and close(a.price, b.price, 0.02))
        return pair.same_round or (same_sum and pair.days <= 45 and not pair.names_differ)
    return False


def _overlap(pair: Pair) -> float:
    mine, theirs = pair.a.ideas | pair.a.labels, pair.b.ideas | pair.b.labels
    if not (mine or theirs):
        return 1.0
    return len(mine & theirs) / math.sqrt(max(len(mine) * len(theirs), 1))


def _likeness(pair: Pair, cosine: float | None) -> float:
    a, b = pair.a, pair.b
    overlap = _overlap(pair)
    shared = bool(a.names & b.stems or b.names & a.stems or _versions(a.labels & b.labels) or pair.same_party)
    apart = 0.15 if _leaves_the_object_open(pair) else 0.07 * pair.names_differ
    meaning = 0.3 + 0.4 * overlap if cosine is None else cosine
    marks = bool(pair.figures_agree(0.02)) + bool(pair.shared_upheavals)
    return meaning + 0.2 * overlap + 0.25 * marks + 0.1 * shared + 0.08 * pair.breaking - apart


def _leaves_the_object_open(pair: Pair) -> bool:
    """Nothing shows that the same thing was launched, or that the other side is the same."""
    a, b = pair.a, pair.b
    if pair.kind is EventType.FEATURE_LAUNCH:
        return bool(a.terms) != bool(b.terms) and not (a.labels & b.labels or pair.figures_agree(0.02))
    return (pair.kind is EventType.ACQUISITION or bool(a.party or b.party)) and not pair.same_party


def _versions(labels: frozenset[str]) -> set[str]:
    return {label for label in labels if not YEAR.fullmatch(label)}


def _distance(pair: Pair) -> float:
    """What speaks against one move, whatever the words."""
    if pair.same_page and pair.kind and pair.a.text == pair.b.text:
        return 0.0
    # One story's next step reads much like its last, so for these a day counts for more.
    daily = 0.055 if pair.kind in (EventType.FEATURE_LAUNCH, EventType.MARKET_SIGNAL, None) else 0.025
    days = min(0.03 + daily * (pair.days - 1), 0.15 if pair.has_rumour else 0.4) if pair.days else 0
    one_outlet = not pair.independent
    own_site = pair.both_own and not pair.shared_upheavals
    again = pair.a.again != pair.b.again and pair.days > 1
    return days + 0.15 * (one_outlet + own_site + again) + _type_gap(pair)


def _type_gap(pair: Pair) -> float:
    """A move that its reader could not place is a market signal, so that type says less against a match."""
    if pair.kind:
        return 0.0
    return (
        0.22 if EventType.MARKET_SIGNAL in (pair.one.event.event_type, pair.other.event.event_type) else 0.3
    )
