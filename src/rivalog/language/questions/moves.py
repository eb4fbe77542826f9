"""The kinds of event that a question asks for, and whether an event is of one."""

import re
from collections.abc import Sequence

from rivalog.domain.events import CompetitorEvent
from rivalog.domain.moves import is_job_cut
from rivalog.domain.vocabulary import Direction, EventType, Subtype
from rivalog.language.questions.query import EventKind
from rivalog.lexicon import ENTRIES, Entry, words


def _move(entry: Entry) -> EventKind:
    fields = {"event_type": entry.event_type, "subtype": entry.subtype, "direction": entry.direction}
    if entry.name == "integration":  # it may be filed as a partnership
        fields["event_type"] = None
    if entry.name == "available":  # no event has this subtype: a major launch need not be one
        fields["subtype"] = "general_availability"
    return EventKind.model_validate({"noun": entry.noun, **fields})


def _breadth(entry: Entry) -> tuple[int, bool]:
    """The first to match a phrase takes it, so the particular come before the general."""
    is_of_price = entry.event_type == EventType.PRICING_CHANGE and entry.direction
    place = 0 if is_of_price or (entry.subtype and entry.direction) else 1 if entry.subtype else 2
    return place + (entry.name == entry.event_type), entry.event_type == EventType.FEATURE_LAUNCH


MOVES = {
    _move(entry): re.compile(rf"(?<![\w-]){words(entry.name, keys=('asked', 'words')).pattern}\b", re.I)
    for entry in sorted(ENTRIES.values(), key=_breadth)
    if entry.noun
}
LAUNCH, GENERAL_RELEASE, ACQUISITION, PARTNERSHIP = (
    _move(ENTRIES[name]) for name in ("feature_launch", "available", "acquisition", "partnership")
)
MOVE = "[\ue400-\ue4ff]"
"""Like a name, a move's words are replaced by one private-use character."""
_MARKS = {move: chr(0xE400 + place) for place, move in enumerate(MOVES)}
_MARKED = {mark: move for move, mark in _MARKS.items()}


def mark_moves(text: str) -> str:
    for move, pattern in MOVES.items():
        text = pattern.sub(_MARKS[move] + " ", text)
    if not re.search(MOVE, text):
        text = re.sub(r"(?i)\bdeals?\b", f"{_MARKS[ACQUISITION]} or {_MARKS[PARTNERSHIP]}", text)
    return " ".join(text.split())


def moves_in(marked: str) -> tuple[EventKind, ...]:
    """Words side by side describe one move ("executive hires"); "and" and "or" part different ones."""
    found: list[EventKind] = []
    for phrase in re.split(r"(?i)\b(?:and|or|vs|versus|plus)\b|[,/&]", marked):
        by_type: dict[EventType | None, EventKind] = {}
        for move in map(_MARKED.__getitem__, re.findall(MOVE, phrase)):
            by_type[move.event_type] = _both(by_type.get(move.event_type, move), move)
        # In "launched a new plan", the launching is only a verb.
        found += [move for move in by_type.values() if move != LAUNCH or len(by_type) == 1]
    return tuple(move for move in dict.fromkeys(found) if not _says_less(move, found))


def is_of(event: CompetitorEvent, moves: Sequence[EventKind]) -> bool:
    return any(
        move.event_type in (None, event.event_type)
        and _has_subtype(event, move)
        and move.direction in (None, direction_of(event))
        for move in moves
    )


def direction_of(event: CompetitorEvent) -> Direction | None:
    if event.direction:
        return event.direction
    if event.event_type is EventType.HIRING:
        return Direction.DOWN if is_job_cut(event) or _titled(event, _LOSSES) else Direction.UP
    if event.amount is None or event.previous_amount is None or event.amount == event.previous_amount:
        return None
    costs_more = (event.amount > event.previous_amount) != (event.subtype == Subtype.ALLOWANCE)
    return Direction.UP if costs_more else Direction.DOWN


_LOSSES = [move for move in MOVES if move.noun in ("layoff", "senior departure")]


def _has_subtype(event: CompetitorEvent, move: EventKind) -> bool:
    """An event that was supplied without a subtype shows it in its title."""
    if move == GENERAL_RELEASE:
        return event.subtype != Subtype.PREVIEW and _titled(event, [move])
    if move.subtype == Subtype.INTEGRATION:  # it may be filed as a major or a routine launch
        return event.subtype == move.subtype or _titled(event, [move])
    if move.subtype is None or event.subtype is not None:
        return move.subtype in (None, event.subtype)
    if move.subtype == Subtype.LAYOFF and is_job_cut(event):
        return not _titled(event, [each for each in MOVES if each.subtype == Subtype.LEADERSHIP])
    return _titled(event, [each for each in MOVES if each.subtype == move.subtype])


def _titled(event: CompetitorEvent, moves: Sequence[EventKind]) -> bool:
    return any(MOVES[move].search(event.title) for move in moves)


def _both(one: EventKind, other: EventKind) -> EventKind:
    fields = (one.event_type, one.subtype or other.subtype, one.direction or other.direction)
    return next((move for move in MOVES if (move.event_type, move.subtype, move.direction) == fields), one)


def _says_less(move: EventKind, others: Sequence[EventKind]) -> bool:
    """In "raised or cut prices", the prices are not asked for beside their rises."""
    is_general = move.subtype is None and move.direction is None
    return is_general and sum(other.event_type is move.event_type and other != move for other in others) > 1
