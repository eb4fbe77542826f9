"""An event as a sentence. Only its typed fields are put in our words; otherwise its title is quoted."""

import datetime as dt
import re

from rivalog.domain import announcements, wording
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.moves import direction_of, is_executive_opening, subtype_of
from rivalog.domain.names import outlet
from rivalog.domain.vocabulary import (
    DateBasis,
    Direction,
    EventType,
    ImpactBasis,
    ReleaseStage,
    Role,
    Status,
    Subtype,
)
from rivalog.lexicon import ENTRIES, regex

QUOTE_LENGTH = 260
_TITLE_LENGTH = 160
_ROUND = regex(r"(?:series [a-z]\d?|(?:pre-)?seed|angel|growth|bridge)\b", re.IGNORECASE)
_VERSION = regex(r"\bv?\d+(?:\.\d+)+(?:\.x)?|\bv\d+\b", re.IGNORECASE)
# A headline that already says who did what needs no words of ours before it.
_VERB_FOLLOWS = r"(?: now| just)? (?:[a-z]+(?:s|ed)|will|to|[A-Z][a-z]+s (?!\d))\b"
# How a person titles an event of their own: "Hired 15 engineers".
_LEFT_OUT_SUBJECT = regex(
    r"(?:Acquired|Announced|Appointed|Bought|Hired|Introduced|Laid off|Launched|Lowered|Opened|Partnered"
    r"|Raised|Released|Shipped|Signed) (?!by )"
)
_FANFARE = regex(r"(?i)^(?:introducing|announcing|new:|now available:|launching)[,:]? +(?=\S)")
# A title that sets one thing against another has the former terms, which no field holds.
_FORMER_TERMS = regex(r"\b(?:to|not)\b")
_SHIPPED = regex(
    r"\b(?:launch(?:es|ed)|today we(?: are|.re) launching"
    r"|now (?:generally )?available|is (?:now )?live|rolls out)\b",
    re.I,
)
_GENERALLY_AVAILABLE = regex(r"\bGA\b|(?i:\bgeneral(?:ly)? availab)")
# In such a title, what is generally available may be another thing than the subject.
_ENUMERATES = regex(r"[,;&]|\b(?:and|plus|with|before|ahead|towards?|road|soon|coming)\b", re.IGNORECASE)
_LARGE_FIGURE = regex(r"\d ?(?:[mb]n?|[mb]illion)\b", re.IGNORECASE)

# What can be said of a move when its particulars are not known. The title follows.
_LEADS: dict[str | None, str] = {name: entry.sentence for name, entry in ENTRIES.items() if entry.sentence}
_LEAD_BY_DIRECTION: dict[tuple[EventType, str | None, Direction | None], str] = {
    (EventType.HIRING, None, Direction.UP): "is adding staff",
    (EventType.HIRING, Subtype.LEADERSHIP, Direction.UP): "is adding to its leadership",
    (EventType.HIRING, Subtype.LEADERSHIP, Direction.DOWN): "is losing a leader",
    (EventType.PRICING_CHANGE, Subtype.ALLOWANCE, Direction.DOWN): "made a plan more generous",
    (EventType.PRICING_CHANGE, Subtype.ALLOWANCE, Direction.UP): "tightened a plan",
}


def statement(event: CompetitorEvent) -> str:
    """Such as "Acme raised $28M in a Series B", with no full stop."""
    title = quoted(event.title)
    if event.status is Status.RUMOURED:
        return f"{event.competitor} is the subject of an unconfirmed report: {title}"
    if event.impact_basis is ImpactBasis.MODEL and event.competitor in event.title:
        # A model's checked sentence, which must not pass for a quotation.
        told = event.previous_amount is not None and _from_fields(event)
        return f"{event.competitor} {told}" if told else event.title.removesuffix(".")
    if event.prominence is not None:
        return _as_announced(event)
    if said := _from_fields(event):
        return f"{event.competitor} {said}"
    if re.match(rf"{re.escape(event.competitor)}{_VERB_FOLLOWS}", event.title):
        return title
    if _LEFT_OUT_SUBJECT.match(event.title) and not any(item.snapshot_id for item in event.evidence):
        deed = shortened(event.title, _TITLE_LENGTH).removesuffix(".")
        return f"{event.competitor} {deed[0].lower()}{deed[1:]}"
    if event.event_type is EventType.FEATURE_LAUNCH:
        return f"{event.competitor} announced {quoted(_FANFARE.sub('', event.title))}"
    subtype = subtype_of(event)
    lead = _LEADS.get(subtype) or _LEADS.get(event.event_type)
    lead = _LEAD_BY_DIRECTION.get((event.event_type, subtype, direction_of(event)), lead)
    return f"{event.competitor} {lead}: {title}" if lead else f"News of {event.competitor}: {title}"


def when(event: CompetitorEvent, seen_from: dt.date) -> str:
    day = wording.day(event.date, seen_from)
    return f"first seen {day}" if event.date_basis is DateBasis.FIRST_SEEN else day


def mention(event: CompetitorEvent, seen_from: dt.date, length: int = 90) -> str:
    """The shortest way to name it in a list: “Its title” (3 March)."""
    doubt = "unconfirmed, " if event.status is Status.RUMOURED else ""
    return f"{quoted(event.title, length)} ({doubt}{when(event, seen_from)})"


def disputed_figures(event: CompetitorEvent) -> str:
    """A sentence giving each source's figure, or nothing when they agree."""
    sources: dict[str, list[str]] = {}
    for item in event.evidence:
        if item.amount is not None:
            figure = wording.figure(item.amount, item.currency)
            sources.setdefault(figure, []).append(outlet(item.url) or "a note")
    if len(sources) < 2:
        return ""
    accounts = (f"{figure} ({wording.listed(dict.fromkeys(names))})" for figure, names in sources.items())
    return f"Sources differ on the figure: {wording.listed(accounts)}."


def quoted(text: str, length: int = _TITLE_LENGTH) -> str:
    inner = shortened(" ".join(text.split()), length).removesuffix(".").replace("“", "‘").replace("”", "’")
    return f"“{inner}”"


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length].rsplit(" ", 1)[0].rstrip(",;:") + "…"


def _as_announced(event: CompetitorEvent) -> str:
    """A move read in the company's own post. Where we cannot put it safely, the company does."""
    is_a_partnership = event.event_type is EventType.PARTNERSHIP
    if said := (is_a_partnership and _from_fields(event)) or announcements.deed(event):
        return f"{event.competitor} {said}"
    lead = f" {_LEADS[event.subtype]}" if event.subtype in (Subtype.OUTAGE, Subtype.BREACH) else ""
    if event.event_type is EventType.PRICING_CHANGE:
        lead = ", on pricing"
        if event.currency and event.change_percent and event.direction:
            to_come, past = ("raise", "raised") if event.direction is Direction.UP else ("cut", "cut")
            done = f"will {to_come}" if event.stage is ReleaseStage.PLANNED else past
            lead = f" {done} a price by {event.change_percent:.0f}%"
    return f"{event.competitor}{lead}: {quoted(announcements.own_words(event), QUOTE_LENGTH)}"


def _from_fields(event: CompetitorEvent) -> str | None:
    match event.event_type:
        case EventType.FEATURE_LAUNCH:
            return _launch(event)
        case EventType.PRICING_CHANGE:
            return _pricing(event)
        case EventType.HIRING:
            return _staffing(event)
        case EventType.ACQUISITION:
            return _deal(event)
        case EventType.FUNDING:
            return _funding(event)
        case EventType.PARTNERSHIP if event.counterparty:
            kind = "an integration" if event.subtype == Subtype.INTEGRATION else "a partnership"
            return f"announced {kind} with {event.counterparty}{_size(event, ' worth ')}"
        case EventType.MARKET_SIGNAL if event.subtype == Subtype.SITE_CHANGE:
            name, _, deed = event.title.partition(f"{event.competitor} ")
            return None if name else deed
        case EventType.MARKET_SIGNAL if event.subtype == Subtype.RETIREMENT and event.subject:
            return f"is retiring {event.subject}"
    return None


def _launch(event: CompetitorEvent) -> str | None:
    if not (what := event.subject):
        return None
    if what.endswith(" integration") and not re.match(r"(?:an?|the|its) ", what, re.IGNORECASE):
        what = f"its {what}"
    what = re.sub(r"^(?=new integration\b)", "a ", what)
    if _VERSION.fullmatch(version := what.removeprefix(f"{event.competitor} ")):
        what = f"version {version.lstrip('vV')}"
    if event.subtype == Subtype.PREVIEW:
        return f"previewed {what}"
    if _GENERALLY_AVAILABLE.search(event.title) and not _GENERALLY_AVAILABLE.search(what):
        return None if _ENUMERATES.search(event.title) else f"announced the general availability of {what}"
    if _VERSION.search(event.subject) and re.search(r"\breleased?\b|\bis out\b", event.all_words, re.I):
        return f"released {what}"
    # "Announced" is true of every launch, including those that have not shipped yet.
    return f"{'launched' if _SHIPPED.search(event.all_words) else 'announced'} {what}"


def _pricing(event: CompetitorEvent) -> str | None:
    unit = f" {event.unit}" if event.unit else ""
    if event.amount is not None and event.previous_amount not in (None, event.amount):
        old, new = wording.figure(event.previous_amount or 0, event.currency), _size(event)
        rose = event.amount > (event.previous_amount or 0)
        if event.subtype == Subtype.ALLOWANCE:
            whose = f"the allowance on {event.subject}" if event.subject else "an allowance"
            return f"{'raised' if rose else 'cut'} {whose} from {old} to {new}{unit}"
        what = f"the price of {event.subject}" if event.subject else "a price"
        share = f" by {event.change_percent:.0f}%," if event.previous_amount else ""
        return f"{'raised' if rose else 'cut'} {what}{share} from {old} to {new}{unit}"
    if not (event.subject and event.amount and event.currency):
        return None
    if event.subtype == Subtype.NEW_PLAN:
        return f"introduced a new plan, {event.subject}, at {_size(event)}{unit}"
    if event.subtype is None and event.direction is None and not _FORMER_TERMS.search(event.title):
        its = "its " if re.fullmatch(r"(?i)(?!(?:an?|the|its) ).+ (?:plan|tier)", event.subject) else ""
        return f"priced {its}{event.subject} at {_size(event)}{unit}"
    return None


def _staffing(event: CompetitorEvent) -> str | None:
    if event.currency:
        return None
    if is_executive_opening(event) and event.title.startswith(f"{event.competitor} "):
        return event.title.removeprefix(f"{event.competitor} ")
    if event.subtype == Subtype.OPEN_ROLES and None not in (event.amount, event.previous_amount):
        where = f" in {event.subject}" if event.subject else ""
        return f"went from {wording.figure(event.previous_amount or 0)} to {_size(event)} open roles{where}"
    if event.subtype is None and event.direction is Direction.UP and event.amount and event.unit:
        return f"is adding {_size(event)} {event.unit}"
    if event.subtype == Subtype.LAYOFF and event.direction is Direction.DOWN:
        share = f"{event.percent:g}% of its staff" if event.percent else ""
        if event.amount:
            return f"is cutting {_size(event)} jobs{share and ', ' + share}"
        return f"is cutting {share}" if share else None
    return None


def _deal(event: CompetitorEvent) -> str | None:
    if not event.counterparty:
        return None
    if re.search(r"\bmerge[rs]?\b", event.title, re.IGNORECASE):
        return f"announced a merger with {event.counterparty}{_size(event, ', worth ')}"
    if event.role == Role.TARGET:
        return f"agreed to be acquired by {event.counterparty}{_size(event, ' for ')}"
    if event.role == Role.BUYER:
        return f"announced the acquisition of {event.counterparty}{_size(event, ' for ')}"
    return None


def _funding(event: CompetitorEvent) -> str | None:
    if event.subtype == Subtype.IPO:
        return None
    stage = found[0].lower() if (found := _ROUND.match(event.subject or "")) else ""
    a_round = stage and wording.with_article(stage.title() if "series" in stage else f"{stage} round")
    if event.amount:
        how = " in debt" if event.subtype == Subtype.DEBT else f" in {a_round}" if a_round else ""
        return f"raised {_size(event)}{how}"
    # A sum with no currency is in no field, but the reader should still see it.
    return f"announced {a_round}" if a_round and not _LARGE_FIGURE.search(event.title) else None


def _size(event: CompetitorEvent, before: str = "") -> str:
    return "" if event.amount is None else before + wording.figure(event.amount, event.currency)
