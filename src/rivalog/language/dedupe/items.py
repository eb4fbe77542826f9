"""Items of a company's own posts, which are one move when subject and stage agree."""

from rivalog import lexicon
from rivalog.domain.vocabulary import EventType
from rivalog.language.dedupe.pair import EventReport, Pair

REACH = 120
"""A quarter's round-up may repeat a move."""
_SOON = 10
_FOR_ALL = lexicon.pattern(r"{improved}|^(?:new|more)")


def are_items(one: EventReport, other: EventReport) -> bool:
    return one.event.prominence is not None and other.event.prominence is not None


def is_one_item(one: EventReport, other: EventReport) -> bool:
    if one.subject_words.isdisjoint(other.subject_words):
        return False
    pair = Pair(one, other)
    if differ(pair):
        return False
    # "Extension updates" heads something else each month, and the reader may type one move in two ways.
    is_loose = pair.kind is None or any(_FOR_ALL.search(each.event.title) for each in (one, other))
    if pair.days > (_SOON if is_loose else REACH) or (pair.kind is None and pair.same_page):
        return False
    mine, theirs = one.subject_words, other.subject_words
    if (cosine := one.cosine(other)) is None:
        return mine == theirs
    if mine == theirs:
        return cosine >= (0.5 if len(mine) > 1 or pair.days <= _SOON else 0.7)
    is_part = mine <= pair.b.stems and theirs <= pair.a.stems
    return cosine >= (0.7 if is_part else 0.85) and (is_part or pair.days <= _SOON)


def differ(pair: Pair) -> bool:
    one, other = pair.one.event, pair.other.event
    if {item.snapshot_id for item in one.evidence} & {item.snapshot_id for item in other.evidence}:
        return True  # the reader has told them apart
    given = [
        (getattr(one, name), getattr(other, name)) for name in ("amount", "plan", "region", "counterparty")
    ]
    if any(a is not None and b is not None and str(a).lower() != str(b).lower() for a, b in given):
        return True
    has_a_price = any(each.event_type is EventType.PRICING_CHANGE and each.currency for each in (one, other))
    other_versions = bool(pair.a.labels - pair.b.labels and pair.b.labels - pair.a.labels)
    return other_versions or (pair.kind is None and has_a_price)
