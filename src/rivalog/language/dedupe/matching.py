"""Whether two reports are of one move. A lost event is worse than a repeat."""

import math
from collections.abc import Sequence

from rivalog import lexicon
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.vocabulary import DateBasis, EventType, Subtype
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
_ITEM_REACH = 120
"""A quarter's round-up may repeat a move."""
_SOON = 10
_FOR_ALL = lexicon.pattern(r"{improved}|^(?:new|more)")


def reach(event: CompetitorEvent) -> int:
    """How many days either side of its date another report of this move may lie."""
    return ENTRIES[event.event_type].reach if event.prominence is None else _ITEM_REACH


def same_event(report: EventReport, candidates: Sequence[EventReport]) -> EventReport | None:
    """The earlier report of the same move, if there is one."""
    for score, best in _ranked(report, candidates):
        if score < _SAME:
            break
        # A vague report must not bridge two moves that differ.
        siblings = (other for other in candidates if other.event.id and other.event.id == best.event.id)
        pairs = (Pair(report, other) for other in siblings if other is not best)
        if not any(_items_differ(p) if _are_items(p.one, p.other) else contradicts(p) for p in pairs):
            return best
    return None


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
    if _are_items(one, other):
        return _CERTAIN + _overlap(Pair(one, other)) if _is_one_item(one, other) else 0.0
    cosine = one.cosine(other)
    kind = one.event.event_type
    if kind is not other.event.event_type:
        # One source that yields two types tells of two moves, such as a launch and its price.
        if cosine is None or cosine < _ACROSS_TYPES or not Pair(one, other).independent:
            return 0.0
    elif cosine is not None and cosine < _UNRELATED and kind not in _DEALS:
        return 0.0
    pair = Pair(one, other)
    if pair.days > ENTRIES[kind].reach or _are_two_visits(pair, one.event, other.event):
        return 0.0
    if _is_named_alike(pair):
        return 0.0 if contradicts(pair) else _CERTAIN + _overlap(pair)
    score = _likeness(pair, cosine) - _distance(pair)
    return 0.0 if score < _DOUBTFUL or contradicts(pair) or is_another_of_its_kind(pair) else score


def _are_two_visits(pair: Pair, *events: CompetitorEvent) -> bool:
    """Each visit to a page reports only what changed since the last, so a price may make one move twice."""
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
        same_sum = bool(pair.one.price and pair.other.price and close(pair.one.price, pair.other.price, 0.02))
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
    versions = [label for label in a.labels & b.labels if not YEAR.fullmatch(label)]
    shared = bool(a.names & b.stems or b.names & a.stems or versions or pair.same_party)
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
    # A move that its reader could not place is a market signal, so that type says less against a match.
    is_unplaced = EventType.MARKET_SIGNAL in (pair.one.event.event_type, pair.other.event.event_type)
    type_gap = 0.0 if pair.kind else 0.22 if is_unplaced else 0.3
    return days + 0.15 * (one_outlet + own_site + again) + type_gap


def _are_items(one: EventReport, other: EventReport) -> bool:
    """Items of a company's own posts, which are one move when subject and stage agree."""
    return one.event.prominence is not None and other.event.prominence is not None


def _is_one_item(one: EventReport, other: EventReport) -> bool:
    if one.subject_words.isdisjoint(other.subject_words):
        return False
    pair = Pair(one, other)
    if _items_differ(pair):
        return False
    # "Extension updates" heads something else each month, and the reader may type one move in two ways.
    is_loose = pair.kind is None or any(_FOR_ALL.search(each.event.title) for each in (one, other))
    if pair.days > (_SOON if is_loose else _ITEM_REACH) or (pair.kind is None and pair.same_page):
        return False
    mine, theirs = one.subject_words, other.subject_words
    if (cosine := one.cosine(other)) is None:
        return mine == theirs
    if mine == theirs:
        return cosine >= (0.5 if len(mine) > 1 or pair.days <= _SOON else 0.7)
    is_part = mine <= pair.b.stems and theirs <= pair.a.stems
    return cosine >= (0.7 if is_part else 0.85) and (is_part or pair.days <= _SOON)


def _items_differ(pair: Pair) -> bool:
    one, other = pair.one.event, pair.other.event
    if {item.snapshot_id for item in one.evidence} & {item.snapshot_id for item in other.evidence}:
        return True  # the reader has told them apart
    given = [(getattr(one, key), getattr(other, key)) for key in ("amount", "plan", "region", "counterparty")]
    if any(a is not None and b is not None and str(a).lower() != str(b).lower() for a, b in given):
        return True
    has_a_price = any(each.event_type is EventType.PRICING_CHANGE and each.currency for each in (one, other))
    return pair.labels_differ or (pair.kind is None and has_a_price)
