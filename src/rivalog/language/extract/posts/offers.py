"""What a move puts on offer or takes away: its subject, stage and size, and whom it is for."""

import math
import re

from rivalog.domain.vocabulary import Direction, EventType, ReleaseStage, Subtype
from rivalog.language.extract.posts.checks import stage_of
from rivalog.language.extract.posts.features import MAJOR_VERSION
from rivalog.language.extract.posts.fields import Fields
from rivalog.language.extract.posts.moves import Announcement
from rivalog.language.extract.posts.post import Place
from rivalog.language.extract.posts.quotes import release_in
from rivalog.language.text.words import STOP_WORDS
from rivalog.lexicon import pattern, words

_SURE_OF_A_SUBJECT = 0.25
_MAJOR, _OF_NOTE, _ROUTINE = 0.55, 0.41, 0.35
_ALWAYS_MATTERS = ("enterprise", "higher_limit", "new_platform", "available")
_WAYS = ((Direction.UP, "price_rise"), (Direction.DOWN, "price_cut"), (Direction.DOWN, "higher_limit"))
_ITS_STAGE = pattern(r"^(?:{retired}|{removal})(?: of)? (?=\w)| (?:is )?coming soon$")
_UNIT = r" ?(?P<unit>[A-Za-z]{2,20}(?: (?:per|a) [a-z]+)?)\b"
_NEW, _OLD = (rf"(?P<{name}>\d{{1,3}}(?:,\d{{3}})+|\d{{1,9}}(?:\.\d+)?)" for name in ("new", "old"))
# The former figure bears the same unit or none.
_SIZES = [
    re.compile(rf"\bfrom {_OLD}(?: ?(?P<former>[A-Za-z]+))? to {_NEW}{_UNIT}"),
    re.compile(
        rf"(?<![\w$€£.,]){_NEW}{_UNIT}(?: [a-z]+){{0,4}},? \(?(?:(?:up|down) from|instead of|previously) "
        rf"{_OLD}(?: ?(?P<former>[A-Za-z]+))?(?=[.,)]?$|[,)] )"
    ),
    re.compile(rf"\bup to {_NEW}{_UNIT}"),
]
_NO_UNIT = STOP_WORDS | {"thousand", "million", "billion", "percent", "times"}
_PLAN = pattern(
    r"(?:on|for|to|in) (?:the |our |all )?(?:Acme(?:'s)? )?"
    r"(?P<plan>(?:(?:{plan_name}|paid|(?-i:[A-Z][a-z]+))(?:,? and |, | or | & )?){1,4}) (?:plans?|tiers?)"
)
_REGION = re.compile(
    r"\b(?:in|to) (?:the |our )?(?!Acme)"
    r"((?:[A-Z][\w-]+ ){1,4}(?:\([\w -]+\) )?|[a-z]{2}-[a-z]+-?\d )[Rr]egions?\b"
)


def read_offer(move: Announcement, event_type: EventType, known: Fields) -> Fields:
    """`known` with what this adds. A round, a deal and a hire offer nothing."""
    item, stage = move.item, stage_of(move)
    subject = move.subject if move.sure_of_subject >= _SURE_OF_A_SUBJECT else None
    if subject and stage is not ReleaseStage.AVAILABLE:
        subject = _ITS_STAGE.sub("", subject)
    if MAJOR_VERSION.search(item.head.plain):
        subject = release_in(item.head) or subject
    if event_type in (EventType.FUNDING, EventType.ACQUISITION, EventType.HIRING):
        return {"subject": known.get("counterparty")} | known
    fields: Fields = known | {
        "subject": subject or known.get("subject"),
        "prominence": _prominence(move, stage),
    }
    if event_type is EventType.PARTNERSHIP:
        return fields | {"subject": known.get("counterparty") or subject}
    if event_type is EventType.MARKET_SIGNAL:
        if stage is ReleaseStage.RETIRED:
            return fields | {"stage": stage, "subtype": Subtype.RETIREMENT}
        return fields | {"subject": None} if known.get("subtype") else fields  # an outage has no name
    said = f"{item.news.plain} {item.head.plain}"
    offered = words("denied").sub("", f"{item.news.plain}; {item.head.plain}")
    plan, region = _PLAN.search(offered), _REGION.search(offered)
    fields |= {"stage": stage, "plan": plan and plan["plan"], "region": region and region[1].strip()}
    if region and (subject or "").lower() in ("region", "regions"):
        fields["subject"] = region[0][region.start(1) - region.start() :]
    size = {} if known.keys() & {"amount", "percent"} else _size(item.news.plain)
    if event_type is EventType.FEATURE_LAUNCH:
        return fields | size | {"subtype": _launch_subtype(move, stage, fields["prominence"])}
    if "previous_amount" in size:  # more for the same money counts as a price going down
        direction = Direction.DOWN if size["amount"] > size["previous_amount"] else Direction.UP
        return fields | size | {"subtype": Subtype.ALLOWANCE, "direction": direction}
    if known.keys() & {"previous_amount", "percent"}:
        return fields
    # Without figures, only the plainest words say which way it went.
    ways = [way for way, name in _WAYS if words(name).search(said)]
    subtype = Subtype.NEW_PLAN if known.get("subtype") == "new_plan" else None
    subtype = Subtype.ALLOWANCE if words("higher_limit").search(said) else subtype
    return fields | {"subtype": subtype, "direction": ways[0] if len(set(ways)) == 1 else None}


def _prominence(move: Announcement, stage: ReleaseStage) -> float:
    """The scorer's chance, spread out, and raised for what a marketer always wants to hear of."""
    item, score = move.item, math.sqrt(move.major)
    if item.parent is None and words("heralding").search(move.said):
        score = max(score, _OF_NOTE)  # the company gave it a post of its own
    named = item.head.plain if item.head.place is not Place.PROSE else move.subject or ""
    is_a_major_version = item.parent is None and MAJOR_VERSION.search(named)
    always_matters = words(*_ALWAYS_MATTERS).search(named) or words("higher_limit").search(item.news.plain)
    if stage is ReleaseStage.RETIRED or is_a_major_version or always_matters:
        score += (1 - score) * 0.45 * move.chance
    elif item.head.place is Place.HEADING and any(MAJOR_VERSION.search(a.head.plain) for a in item.ancestors):
        score += (1 - score) * 0.4 * move.chance
    elif item.head.place is Place.BULLET:
        score *= 0.75
    return round(score, 2)


def _size(text: str) -> Fields:
    for found in filter(None, (size.search(text) for size in _SIZES)):
        figures, unit = found.groupdict(), found["unit"]
        is_one_unit = unit.startswith((figures.get("former") or "").rstrip("s"))
        if re.fullmatch(r"20\d\d", found["new"]) or unit.lower() in _NO_UNIT or not is_one_unit:
            continue
        names = {"new": "amount", "old": "previous_amount"}
        return {names[n]: float(figures[n].replace(",", "")) for n in names if n in figures} | {"unit": unit}
    return {}


def _launch_subtype(move: Announcement, stage: ReleaseStage, prominence: float) -> Subtype | None:
    if stage in (ReleaseStage.PREVIEW, ReleaseStage.PLANNED):
        return Subtype.PREVIEW
    if words("integration").search(move.subject or move.item.head.plain):
        return Subtype.INTEGRATION
    return Subtype.MAJOR if prominence >= _MAJOR else Subtype.ROUTINE if prominence < _ROUTINE else None
