"""What sort of answer a question wants: a list, a number, a ranking, a yes or no, or an assessment."""

import re
from collections.abc import Sequence
from typing import Any, get_args

from rivalog.domain.vocabulary import EventType, Subtype
from rivalog.language.questions.moves import MOVE, mark_moves, moves_in
from rivalog.language.questions.names import NAME
from rivalog.language.questions.query import Aspect, EventKind, Order
from rivalog.language.text.numbers import NUMBER, number_of
from rivalog.lexicon import expanded, pattern, words

NEGATION = r"(?:\b(?:not|never|no|without|except|excluding|yet to)\b|n't\b|\b(?:has|have|did)nt\b)"
_FIRMS = r"(?:compan(?:y|ies)|competitors?|rivals?|vendors?|players?|firms?|startups?|ones?)"
_WHO = (
    rf"(?:\bwho\b|\b(?:which|what|how many) (?:of )?(?:\w+ ){{0,2}}{_FIRMS}\b|\bwhich of\b"
    rf"|^(?:\w+ ){{0,2}}{_FIRMS} (?:that|with|without)\b)"
)
_ORDERS = {order: expanded(f"{{order_{order}}}") for order in get_args(Order)}
_SUPERLATIVE = re.compile(
    rf"(?i)\b(?:(?P<before>{NUMBER}) )?(?:top (?P<top>{NUMBER}) )?"
    rf"(?P<word>{'|'.join(_ORDERS.values())})(?: (?P<after>{NUMBER}))?\b(?!-)"
)
_PLURAL = r"\b(?:\w{3,}(?<!pric)(?<!seri)(?<!tim)e|round|deal|cut|layoff|merger|new|\w+(?:tion|ship|ent))s\b"
_IDLE = r"\b(?:stayed )?(?:quiet|silent|inactive)\b"
_TABLE = (
    rf"\b(?:rank(?:ed|ing)?|compare|comparison|busiest|quietest|breakdown|(?:per|by|each) {_FIRMS})\b"
    rf"|\b(?:top|biggest) (?:{NUMBER} )?(?:{_FIRMS}|acquirers?|fundraisers?)|{NAME} (?:vs\.?|versus) {NAME}"
)
_EVERYONE = rf"^(?:did|has|have|is|are) (?:every(?:one|body)|(?:all|every|each)(?: \w+){{0,2}} {_FIRMS})\b"
_HOW_MUCH = r"\bhow (?:much|big|many)\b|\b(?:total|sum|combined|number)\b"
_YES_OR_NO = r"^(?:did|has|have|is|are|was|were|does|do|any(?:one|body|thing)?)\b(?! you\b)"
_A_FEW = 5

Shape = dict[str, Any]
# The first to match takes the question, so "pricing strategy" comes before "strategy".
_ASPECTS: tuple[Aspect, ...] = ("predictions", "hiring_trend", "prices", "strategy", "risk", "momentum")
_FUTURE = r"\b(?:will|likely|probably|expected|(?:going|about|planning) to)\b"
_OWN_WORDS = re.compile(r"(?i)\b(?:did|has|have)\b.*\b(?:say|said|announced?)\b")
_THREATENED = re.compile(rf"(?i)(?:(?<=threat)|(?<=threats)) to(?= {NAME})")


def read_shape(plain: str, marked: str) -> tuple[str, Shape]:
    """The marked text without the words that gave the shape, and the query's fields for it."""
    found = _negative(plain, marked) or _ranking(plain, marked) or _pick(plain, marked)
    return found or (marked, _simple(plain, moves_in(marked)))


def _negative(plain: str, marked: str) -> tuple[str, Shape] | None:
    """Only a negation that comes before the move: "who has not raised"."""
    if _says(marked, rf"{_WHO}.*{_IDLE}"):
        return re.sub(_IDLE, " ", marked, flags=re.IGNORECASE), {"kind": "absence"}
    if re.search(MOVE, marked) and _says(plain, _EVERYONE):
        return marked, {"kind": "absence"}
    absent = re.search(rf"{NEGATION}(?! (?:by|from))(?<!except)(?<!excluding)", marked, re.IGNORECASE)
    if not absent or re.search(MOVE, before := marked[: absent.start()]):
        return None
    rest = f"{before} {marked[absent.end() :]}"
    if _says(marked[: absent.end()], _WHO):
        return rest, {"kind": "absence"}
    # Neither yes nor no is a clear answer to "has Acme not raised?".
    return (rest, {"kind": "list"}) if _says(plain, r"^(?:did|has|have|is|does)") else None


def _ranking(plain: str, marked: str) -> tuple[str, Shape] | None:
    rest = _SUPERLATIVE.sub(" ", marked)
    is_of_companies = _says(plain, rf"{_WHO}|\bactive\b|{NAME} .*\bthan {NAME}|^most\b")
    compares = is_of_companies and _says(rest, r"\b(?:most|least|fewest|more|less|fewer)\b")
    if compares and _says(plain, r"\b(?:prices?|fees?) (?:by )?the (?:most|least)\b(?! (?:often|times))"):
        return rest, {"kind": "pick", "order": "smallest" if "least" in plain else "largest", "limit": 1}
    if not compares and not _says(plain, _TABLE):
        return None
    return re.sub(r"(?i)\b(?:less|fewer)\b", " ", rest), {
        "kind": "ranking",
        "order": "smallest" if _says(plain, r"\b(?:least|fewest|less|fewer|quietest)\b") else "largest",
        "by_amount": _adds_up(plain, moves_in(marked)),
        "limit": _size(_SUPERLATIVE.search(marked)),
    }


def _pick(plain: str, marked: str) -> tuple[str, Shape] | None:
    if elapsed := re.search(r"(?i)\bhow (?:long|many (?:days|weeks|months))\b.*?\b(?:since|ago)\b", marked):
        return _SUPERLATIVE.sub(" ", marked[elapsed.end() :]), {"kind": "pick", "limit": 1}
    if not (superlative := _SUPERLATIVE.search(marked)):
        return None
    order = next(name for name in _ORDERS if words(f"order_{name}").fullmatch(superlative["word"]))
    several = _says(plain, _PLURAL) and not _says(plain, r"^when\b")
    several |= not moves_in(marked) and _says(plain, r"\b(?:latest|top)\b(?! (?:move|event|thing)\b)")
    limit = _size(superlative) or (_A_FEW if several else 1)
    return _SUPERLATIVE.sub(" ", marked), {"kind": "pick", "order": order, "limit": limit}


def _simple(plain: str, moves: Sequence[EventKind]) -> Shape:
    if _adds_up(plain, moves) and _says(plain, _HOW_MUCH):
        return {"kind": "total", "by_amount": True}
    if _says(plain, rf"\bhow many {_FIRMS}"):
        return {"kind": "who"}
    if _says(plain, r"\bhow (?:many|often|frequently|active)\b|\bnumber of\b|\bcount\b|^total\b"):
        return {"kind": "count"}
    if moves and _says(plain, _YES_OR_NO):
        return {"kind": "check"}
    if moves and _says(plain, _WHO) and not _says(plain, NAME):
        return {"kind": "who"}
    weighty = not moves and _says(plain, r"\b(?:important|significant|notable|major|key|big|impact)\b")
    return {"kind": "list", "order": "impact" if weighty else "newest"}


def _adds_up(plain: str, moves: Sequence[EventKind]) -> bool:
    """Whether "most" and "total" speak of money or people, and not of a number of events."""
    if [move.subtype for move in moves] == [Subtype.LAYOFF]:
        return _says(plain, r"\b(?:many|most|fewest|of) (?:people|jobs|employees|staff|workers)\b")
    types = {move.event_type for move in moves}
    if types == {EventType.ACQUISITION}:
        return _says(plain, r"\b(?:spen[dt]|spending|pa(?:y|id)|how much|value)\b")
    counts = r"\b(?:often|frequently|times|number of|how many|(?:most|fewest|more|total) (?:\w+ )?rounds)\b"
    return types == {EventType.FUNDING} and not _says(plain, counts)


def _size(superlative: re.Match[str] | None) -> int | None:
    size = superlative and (superlative["before"] or superlative["top"] or superlative["after"])
    return max(1, number_of(size)) if size else None


def _says(text: str, expression: str) -> bool:
    return bool(re.search(expression, text, re.IGNORECASE))


def take_aspect(plain: str) -> tuple[str, Aspect | None]:
    """The marked text without the aspect's words. In "who launched threat detection" they are no aspect."""
    aspect = next((name for name in _ASPECTS if words(f"aspect_{name}").search(plain)), None)
    # What a company said of its plans is an event, not our judgement.
    if aspect is None or _OWN_WORDS.search(plain):
        return plain, None
    rest = _THREATENED.sub(" except", plain)
    rest = pattern(rf"(?!will\b)(?:{{aspect_{aspect}}}|{{assessment_filler}})").sub(" ", rest)
    marked = mark_moves(" ".join(rest.split()))
    types = {move.event_type for move in moves_in(marked)}
    is_of_future = _says(plain, _FUTURE) or EventType.FEATURE_LAUNCH not in types
    may_name_moves = aspect == "predictions" and is_of_future
    return (marked, aspect) if not types or may_name_moves else (plain, None)
