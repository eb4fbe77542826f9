"""Plain counts that place the news: one move against the ones before it, and the market's last quarter."""

import datetime as dt

from rivalog.domain import wording
from rivalog.domain.base import grouped
from rivalog.domain.events import CompetitorEvent, Events, between, day_of, distinct_days, facts_by
from rivalog.domain.history import QUARTER, Baseline, Coverages, History, history_of
from rivalog.domain.moves import common_noun, is_purchase, noun_of, tally
from rivalog.domain.names import name_key
from rivalog.domain.patterns import Pattern, PatternKind, likenesses, routine_aside, span
from rivalog.domain.vocabulary import EventType, Subtype

_MONTH, _HALF_YEAR = 30, 180
_LEAST_MOVES = 5
_NAMED = 3


def in_context(event: CompetitorEvent, events: Events, coverage: Coverages | None = None) -> Pattern | None:
    """The plain count that places this move, or None when there is nothing worth saying."""
    if not event.is_fact or event.is_routine or _only_touches_pricing(event):
        return None
    others = [other for other in events if (other.id != event.id if event.id else other != event)]
    facts = facts_by([*others, event], event.date)
    record = history_of(event.competitor, facts, event.date, coverage)
    # Moves of one day have no order but ours, which at least gives each its own number.
    so_far = facts[: facts.index(event) + 1]
    peers = [other for other in so_far if _is_like(other, event)]
    own = [other for other in peers if name_key(other.competitor) == name_key(event.competitor)]
    found = _in_own_run(event, own, record) or _in_market(event, peers, record)
    return found or _after_a_pause(event, own, record)


def _is_like(other: CompetitorEvent, event: CompetitorEvent) -> bool:
    if other.event_type is not event.event_type or _only_touches_pricing(other):
        return False
    match event.event_type:
        case EventType.MARKET_SIGNAL:  # two unrelated signals make no series
            return event.subtype in (Subtype.OUTAGE, Subtype.BREACH) and other.subtype == event.subtype
        case EventType.HIRING:
            return noun_of(other) == noun_of(event) and event.subtype != Subtype.OPEN_ROLES
        case EventType.ACQUISITION:
            return is_purchase(other) and is_purchase(event)
    return True


def _in_own_run(event: CompetitorEvent, own: Events, record: History) -> Pattern | None:
    moves = [move for move in own if not move.is_routine]
    run = record.within(QUARTER, moves)
    if distinct_days(run) < (3 if event.event_type is EventType.FEATURE_LAUNCH else 2):
        return None
    split = day_of(run[0])
    read = record.days_read_as_well([event.event_type], split, QUARTER)
    base = Baseline.of(moves, read, split) if len(read) == QUARTER else None
    if base and len(run) < 2 * len(base.events):
        return None  # business as usual
    if not base and event.event_type is EventType.FEATURE_LAUNCH and event.prominence is not None:
        return None  # read item by item, a count of launches means nothing by itself
    counted = [*base.events, *run] if base else run
    aside = routine_aside(between(own, split - QUARTER if base else split, record.today))
    place = f"{wording.possessive(event.competitor)} {wording.ordinal(len(run))} {common_noun(counted)}"
    place += f" since {wording.day(run[0].date, event.date)}{aside}"
    if not base:
        return _context(event, place, run)
    return _context(event, f"{place}, against {base.phrase}", run).against(base.phrase, base.events)


def _only_touches_pricing(event: CompetitorEvent) -> bool:
    """An item about a plan, with no size of change, is worth telling but is no change to count."""
    is_an_item = event.event_type is EventType.PRICING_CHANGE and event.prominence is not None
    return is_an_item and event.previous_amount is None and event.percent is None


def _in_market(event: CompetitorEvent, peers: Events, record: History) -> Pattern | None:
    if event.event_type is EventType.FEATURE_LAUNCH or not (likeness := likenesses(event)):
        return None
    run = [peer for peer in record.within(_MONTH + 1, peers) if likenesses(peer) == likeness]
    if len({name_key(peer.competitor) for peer in run}) < 2:
        return None
    noun = common_noun(run)
    if likeness[0].direction and len(set(map(noun_of, run))) > 1:
        noun = f"{likeness[0].direction}ward {noun}"
    place = f"the {wording.ordinal(len(run))} {noun} in this market {span(run)}"
    if len(run) <= 3 and run[-2].date < event.date:
        each = (f"{wording.possessive(e.competitor)} on {wording.day(e.date, event.date)}" for e in run[:-1])
        place += f", after {wording.listed(each)}"
    return _context(event, place, run)


def _after_a_pause(event: CompetitorEvent, own: Events, record: History) -> Pattern | None:
    moves = [move for move in own if not move.is_routine]
    if event.event_type is EventType.MARKET_SIGNAL:
        return None
    if len(moves) < 2 or (pause := record.today - day_of(moves[-2])) < _HALF_YEAR:
        return None
    if len(record.days_read([event.event_type], record.today - pause + 1, record.today)) < pause:
        return None
    aside = routine_aside(between(own, record.today - pause, record.today))
    place = f"{wording.possessive(event.competitor)} first {common_noun(moves[-2:])} on record"
    return _context(event, f"{place} since {wording.day(moves[-2].date, event.date)}{aside}", moves[-2:])


def _context(event: CompetitorEvent, place: str, run: Events) -> Pattern:
    whose = name_key(event.competitor) if len({move.competitor for move in run}) == 1 else "market"
    key = f"context:{whose}:{event.event_type}"
    return Pattern.of(PatternKind.CONTEXT, key, f"This is {place}.", run, event.date, 0.1)


def quarter_summary(events: Events, as_of: dt.date) -> Pattern | None:
    """Who has moved most. None while there is too little to compare."""
    quarter = between(facts_by(events, as_of), as_of.toordinal() - QUARTER + 1, as_of.toordinal())
    moves = [e for e in quarter if not e.is_routine and e.event_type is not EventType.MARKET_SIGNAL]
    ranked = sorted(grouped(moves, lambda move: move.competitor).values(), key=len, reverse=True)
    if len(moves) < _LEAST_MOVES or len(ranked) < 2:
        return None
    movers = [f"{own[0].competitor} ({tally(own)})" for own in ranked]
    if len(movers) > _NAMED + 1:
        movers[_NAMED:] = [wording.counted(len(ranked) - _NAMED, "other competitor")]
    text = f"The last {QUARTER} days brought {wording.counted(len(moves), 'notable move')}, from "
    return Pattern.of(PatternKind.CONTEXT, "standing", f"{text}{wording.listed(movers)}.", moves, as_of, 0)
