"""What kind of move an event is, what to call it, and whether two are about one thing.

An event may be supplied with little but a title, so the title is read too: "Acme lays off 200" is not hiring.
A field that is set always wins, and nothing read here is stored.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from rivalog.domain import wording
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.names import folded
from rivalog.domain.vocabulary import Direction, EventType, Role, Subtype
from rivalog.lexicon import ENTRIES, expanded, pattern, words

_HIRES = pattern("hires|hired|recruits|appoint(?:s|ed)|names|joins")
_IS_BOUGHT = (
    r"(?:(?:is|was|has|been|being|gets|agrees|agreed|will|to|be) )*"
    r"(?:(?:acquired|bought|purchased|taken over) by|(?:sold|sells(?: itself)?) to|joins|joining)\b"
)
_BUYS = expanded(r"\b(?:{buying}|(?:{takeover}|purchase) of)")
OPEN_ROLES = "open roles"
"""The unit of every event that comes from a job board."""
_UP, _DOWN = Direction.UP, Direction.DOWN
_MIXED = wording.NOUNS | {EventType.FUNDING: "funding move", EventType.ACQUISITION: "deal"}
_EMPTY = frozenset(("a", "an", "the", "our", "for", "of", "in", "on", "to", *ENTRIES["filler"].words))


def subtype_of(event: CompetitorEvent) -> str | None:
    if event.subtype:
        return event.subtype
    if event.event_type is EventType.FUNDING and not event.amount and words("ipo").search(event.title):
        return Subtype.IPO
    return _loss_of_staff(event)


def direction_of(event: CompetitorEvent) -> Direction | None:
    if event.direction:
        return event.direction
    if event.event_type is EventType.HIRING:
        return Direction.DOWN if subtype_of(event) == Subtype.LAYOFF or _loss_of_staff(event) else None
    if event.event_type is not EventType.PRICING_CHANGE or event.subtype:
        return None
    if event.amount is not None and event.previous_amount not in (None, event.amount):
        return Direction.UP if event.amount > (event.previous_amount or 0) else Direction.DOWN
    is_cut, is_rise = (bool(words(name).search(event.title)) for name in ("price_cut", "price_rise"))
    return None if is_cut == is_rise else Direction.DOWN if is_cut else Direction.UP


def is_sale(event: CompetitorEvent) -> bool:
    """The competitor is the one that is bought."""
    if event.role or event.event_type is not EventType.ACQUISITION:
        return event.role == Role.TARGET
    name = re.escape(event.competitor)
    bought = rf"^(?:{name} )?{_IS_BOUGHT}|{_BUYS} {name}(?![\w'’-]| rival| competitor)"
    return bool(re.search(bought, event.title, re.I))


def _loss_of_staff(event: CompetitorEvent) -> Subtype | None:
    if event.event_type is not EventType.HIRING or event.direction is _UP or _HIRES.search(event.title):
        return None
    if words("layoff").search(event.title):
        return Subtype.LAYOFF
    return Subtype.LEADERSHIP if words("departure").search(event.title) else None


def is_purchase(event: CompetitorEvent) -> bool:
    return event.event_type is EventType.ACQUISITION and not is_sale(event)


def is_job_cut(event: CompetitorEvent) -> bool:
    """One executive leaving, or a job board getting shorter, is none."""
    if event.event_type is not EventType.HIRING:
        return False
    subtype = subtype_of(event)
    is_mild = subtype in (Subtype.LEADERSHIP, Subtype.OPEN_ROLES)
    return subtype == Subtype.LAYOFF or (event.direction is _DOWN and not is_mild)


def is_executive_opening(event: CompetitorEvent) -> bool:
    """A posting on a job board, which is no appointment."""
    return event.subtype == Subtype.LEADERSHIP and event.unit == OPEN_ROLES


def is_investment(event: CompetitorEvent) -> bool:
    """A chosen step forward. A breach or a layoff in some area is no push into it."""
    if event.event_type is EventType.HIRING:
        return direction_of(event) is not _DOWN and not is_job_cut(event)
    if event.event_type is EventType.ACQUISITION:
        return is_purchase(event)
    return event.event_type not in (EventType.MARKET_SIGNAL, EventType.FUNDING) and not event.is_routine


def noun_of(event: CompetitorEvent) -> str:
    match event.event_type, subtype_of(event), direction_of(event):
        case EventType.FEATURE_LAUNCH, Subtype.ROUTINE, _:
            return "routine release"
        case EventType.FEATURE_LAUNCH, Subtype.INTEGRATION, _:
            return "integration"
        case EventType.PRICING_CHANGE, Subtype.NEW_PLAN, _:
            return "new plan"
        case EventType.PRICING_CHANGE, Subtype.ALLOWANCE, Direction() as direction:
            return "plan limit increase" if direction is _DOWN else "plan limit cut"
        case EventType.PRICING_CHANGE, _, Direction() as direction:
            return "price cut" if direction is _DOWN else "price rise"
        case EventType.HIRING, Subtype.LAYOFF, _:
            return "workforce cut"
        case EventType.HIRING, Subtype.OPEN_ROLES, Direction.DOWN:
            return "hiring slowdown"
        case EventType.HIRING, _, _ if is_executive_opening(event):
            return "executive opening"
        case EventType.HIRING, Subtype.LEADERSHIP, Direction() as direction:
            return "senior appointment" if direction is _UP else "senior departure"
        case EventType.HIRING, _, Direction() as direction:
            return "hiring move" if direction is _UP else "staff reduction"
        case EventType.ACQUISITION, _, _ if not is_purchase(event):
            return "sale"
        case EventType.FUNDING, Subtype.IPO, _:
            return "IPO move"
        case EventType.MARKET_SIGNAL, Subtype.OUTAGE | Subtype.BREACH | Subtype.CUSTOMER_WIN as subtype, _:
            return subtype.replace("_", " ")
        case EventType.MARKET_SIGNAL, Subtype.RETIREMENT, _:
            return "product retirement"
    return wording.NOUNS[event.event_type]


def common_noun(events: Sequence[CompetitorEvent]) -> str:
    """The most exact noun that is true of them all."""
    if len(nouns := set(map(noun_of, events))) == 1:
        return nouns.pop()
    types = {event.event_type for event in events}
    return _MIXED[types.pop()] if len(types) == 1 else "move"


def tally(events: Sequence[CompetitorEvent], adjective: str = "") -> str:
    """ "two launches and one price cut". Among launches an integration is one, as in every count of them."""
    nouns = list(map(noun_of, events))
    counts = Counter("launch" if noun == "integration" and "launch" in nouns else noun for noun in nouns)
    return wording.listed(wording.counted(count, adjective + noun) for noun, count in counts.most_common())


def same_subject(one: str | None, other: str | None, competitor: str) -> bool:
    """ "Acme Organizations" is "organization support", but is not "Organization API keys"."""
    mine, theirs = _word_sets(one or "", competitor), _word_sets(other or "", competitor)
    if mine[0].isdisjoint(theirs[0]):
        return False
    pairs = (sorted(pair, key=len) for pair in product(mine, theirs))
    return any(fewer and fewer <= more and len(more - fewer) <= (len(fewer) > 1) for fewer, more in pairs)


@lru_cache(maxsize=8_192)
def _word_sets(subject: str, competitor: str) -> tuple[frozenset[str], ...]:
    """The whole, then each thing that it lists."""
    return tuple(_key_words(part, competitor) for part in [subject, *re.split(" and | & ", subject)])


def _key_words(subject: str, competitor: str) -> frozenset[str]:
    kept = set(folded(subject).split()) - _EMPTY - set(folded(competitor).split())
    return frozenset(re.sub(r"(?<=\w{3})(?:s|ing|ed)$", "", word) for word in kept)
