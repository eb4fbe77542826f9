"""Whether a quote supports the event that a model read from it."""

import datetime as dt
from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel, Field

from rivalog import lexicon
from rivalog.domain import wording
from rivalog.domain.base import one_line
from rivalog.domain.events import CompetitorEvent, scored_by_model
from rivalog.domain.names import name_key
from rivalog.domain.vocabulary import DateBasis, EventType, Role, Subtype
from rivalog.domain.watchlist import Competitor
from rivalog.language.text.dates import stated_day
from rivalog.language.verify import Rejected
from rivalog.language.verify.entailment import Entailment
from rivalog.language.verify.figures import read_figures
from rivalog.language.verify.premises import check_premise
from rivalog.language.verify.quotes import SourceQuote, plain

TypeName = Literal[
    "feature_launch", "pricing_change", "hiring", "acquisition", "funding", "partnership", "market_signal"
]
_CONFIDENCE = 0.7
_SMALL = 2
_LIKELY = 0.5
_OLDEST_NEWS = dt.timedelta(60)
_TOLD_BY_THE_TITLE = ("feature_launch", "pricing_change")
_MEANINGS = {
    ("feature_launch", None): "announced a product or a feature",
    ("pricing_change", None): "is changing its prices or plans|is changing a limit",
    ("pricing_change", "up"): "is raising a price|is imposing a limit|is giving its customers less",
    ("pricing_change", "down"): "is lowering a price|is giving its customers more",
    ("hiring", None): "is changing its staff",
    ("hiring", "up"): "is hiring|has appointed someone",
    ("hiring", "down"): "is cutting jobs|has someone leaving a post",
    ("acquisition", "buyer"): "is buying {other}",
    ("acquisition", "target"): "is being bought by {other}",
    ("funding", None): "is getting money",
    ("partnership", None): "is partnering with {other}|has an integration with {other}",
}
_NOT_AVAILABLE = {
    "preview": (("in_preview",), "is in beta, preview or early access"),
    "planned": (("planned", "intent"), "will be released in the future"),
    "retired": (("retired",), "is retired"),
}


class ProposedEvent(BaseModel):
    competitor: str
    event_type: TypeName
    title: str = Field(description="One plain sentence that begins with the competitor")
    quote: str = Field(description="The sentences that say so, copied word for word")
    subject: str | None = Field(None, description="The feature, plan or person, in the source's words")
    stage: Literal["planned", "preview", "available", "retired"] | None = None
    status: Literal["announced", "rumoured"] | None = None
    direction: Literal["up", "down"] | None = Field(None, description="Of a price or a headcount")
    amount: float | None = Field(None, description="In full: 28000000")
    previous_amount: float | None = None
    currency: str | None = None
    counterparty: str | None = None
    role: Literal["buyer", "target", "partner"] | None = Field(None, description="The competitor's side")
    impact_score: float | None = Field(None, description="0 to 10")


def company_named(name: str, companies: Sequence[Competitor]) -> Competitor:
    for company in companies:
        if name_key(name) in map(name_key, company.names):
            return company
    raise Rejected(f"the competitor must be one of {', '.join(each.name for each in companies[:30])}")


def check_event(
    proposed: ProposedEvent, source: SourceQuote, competitors: Sequence[Competitor], entailment: Entailment
) -> CompetitorEvent:
    """The quote must support the title and every typed field."""
    company = company_named(proposed.competitor, competitors)
    title, document = one_line(proposed.title).removesuffix("."), source.document
    if company.name not in title:
        raise Rejected(f"the title must name {company.name}")
    if proposed.counterparty and not source.holds(proposed.counterparty):
        raise Rejected(f"“{proposed.counterparty}” does not stand in the quote or its headings")
    fields = _fields(proposed, title, source)
    check_premise(f"{title}.", source, entailment)
    if proposed.event_type == "feature_launch" and fields["stage"] in (None, "available"):
        _check_available(fields["subject"] or "A product", source, entailment)
    # A rumour's title is hedged, and so entails no action.
    if fields["status"] == "announced" and (action := _action(proposed.event_type, fields)):
        ways = [f"{company.name} {each}." for each in action.split("|")]
        # A changelog's line seldom calls itself a launch or a change of price, but its checked title does.
        texts = [f"{title}.", source.text] if proposed.event_type in _TOLD_BY_THE_TITLE else [source.text]
        if not any(entailment.entails(text, way, _LIKELY) for text in texts for way in ways):
            raise Rejected(f"its type and fields mean “{ways[0]}”, which the quote does not say")
    quote, today = plain(source.passage.quote), source.passage.published
    for past in (day for day in read_figures(quote)[1] if today and day.is_long_before(today)):
        if entailment.entails(source.text, f"{title}, in {past.written}."):
            raise Rejected("the quote recalls an old move")
    score = min(max(5 if proposed.impact_score is None else proposed.impact_score, 0), 10)
    is_own = document.publisher == company.name
    event = CompetitorEvent(
        competitor=company.name,
        event_type=EventType(proposed.event_type),
        title=title,
        confidence=_CONFIDENCE,
        evidence=[document.cite(source.passage.quote)],
        prominence=score / 10 if is_own else None,
        **fields,
        **_dated(source),
    )
    return scored_by_model(event, event.impact_score if is_own or proposed.impact_score is None else score)


def _fields(proposed: ProposedEvent, title: str, source: SourceQuote) -> dict[str, Any]:
    kind, quote = proposed.event_type, plain(source.passage.quote)
    is_doubtful = lexicon.words("rumour").search(quote) or (
        kind != "market_signal" and lexicon.words("rumour", "hedge").search(title)
    )
    fields: dict[str, Any] = {
        "status": "rumoured" if is_doubtful and not source.passage.is_own else "announced",
        # A subject is in the source's words. One that is not costs the subject, and not the move.
        "subject": proposed.subject if proposed.subject and source.holds(proposed.subject) else None,
        "stage": _stage(proposed, title, source),
        "subtype": next((name for name, cue in lexicon.subtypes(kind).items() if cue.search(title)), None),
    }
    if (proposed.status or "announced") != fields["status"]:
        raise Rejected(f"by the quote its status is {fields['status']}")
    if kind == "hiring" and not fields["subtype"] and lexicon.words("post").search(title):
        fields["subtype"] = Subtype.LEADERSHIP
    if kind == "feature_launch" and fields["subtype"] in (None, Subtype.ROUTINE):
        is_small = proposed.impact_score is not None and proposed.impact_score <= _SMALL
        fields["subtype"] = Subtype.ROUTINE if is_small else None
    if kind in ("acquisition", "partnership"):
        role = Role.PARTNER if kind == "partnership" else proposed.role
        if kind == "acquisition" and role not in ("buyer", "target"):
            raise Rejected("an acquisition needs the competitor's role: buyer or target")
        fields |= {"role": role, "counterparty": proposed.counterparty or None}
    if kind in ("pricing_change", "hiring"):
        fields["direction"] = proposed.direction
    return fields if kind == "feature_launch" else fields | _amounts(proposed, quote)


def _stage(proposed: ProposedEvent, title: str, source: SourceQuote) -> str | None:
    """Any stage but "available" needs its word in the source. A title with the word sets the stage."""
    if proposed.event_type not in ("feature_launch", "pricing_change", "market_signal"):
        return None
    cues = {"planned": ("planned", "intent"), "preview": ("preview",), "retired": ("retired", "removal")}
    if proposed.stage in cues:
        if not lexicon.words(*cues[proposed.stage], keys=lexicon.LOOSELY).search(source.text):
            raise Rejected(f"the quote does not say that its stage is {proposed.stage}")
        return proposed.stage
    is_out = lexicon.words("available").search(title)
    return next((s for s in cues if not is_out and lexicon.words(s).search(title)), proposed.stage)


def _check_available(subject: str, source: SourceQuote, entailment: Entailment) -> None:
    """A vague title is true of a beta or a plan too, and must not turn one into a product on sale."""
    near = plain(f"{source.passage.quote} {source.passage.heading}")
    if lexicon.words("available", "leaving_preview").search(near):
        return
    for stage, (cues, meaning) in _NOT_AVAILABLE.items():
        if lexicon.words(*cues).search(near) and entailment.entails(near, f"{subject} {meaning}.", _LIKELY):
            raise Rejected(f"by the quote its stage is {stage}, which the title must say too")


def _amounts(proposed: ProposedEvent, quote: str) -> dict[str, Any]:
    written, fields = read_figures(quote)[0], dict[str, Any]()
    for name in ("amount", "previous_amount"):
        if value := getattr(proposed, name):  # models write 0 for "none"
            figure = next((each for each in written if each.value == value and each.unit != "%"), None)
            if figure is None or (proposed.currency or figure.unit).upper() != figure.unit:
                raise Rejected(one_line(f"the quote does not give {value:,.10g} {proposed.currency or ''}"))
            fields |= {name: value, "currency": figure.unit or None}
    return fields


def _action(kind: str, fields: dict[str, Any]) -> str:
    """The typed fields as the rest of a sentence. A market signal can be anything."""
    role = fields["role"] if kind == "acquisition" else None
    action = _MEANINGS.get((kind, role or fields.get("direction")), "")
    action = action.format(other=fields.get("counterparty") or "another company")
    new, old = (fields.get(name) for name in ("amount", "previous_amount"))
    if new and old and fields["currency"] and kind == "pricing_change":
        if fields["direction"] not in (None, way := "up" if new > old else "down"):
            raise Rejected(f"by its figures the direction is {way}")
        fields["direction"] = way
        was, now = (wording.figure(each, fields["currency"]) for each in (old, new))
        return f"{'raises' if new > old else 'lowers'} a price from {was} to {now}"
    if new and kind in ("funding", "acquisition"):
        size = wording.figure(new, fields["currency"])
        return f"is getting {size}" if kind == "funding" else f"{action} for {size}"
    return action


def _dated(source: SourceQuote) -> dict[str, Any]:
    document = source.document
    day, known = stated_day(plain(source.passage.quote), document.published), source.passage.published
    if day and not (known and known - day > _OLDEST_NEWS):
        return {"date": day, "date_basis": DateBasis.STATED}
    if known is None:
        raise Rejected("neither the quote nor its document has a date")
    return {"date": known, "date_basis": DateBasis.PUBLISHED if document.published else DateBasis.FIRST_SEEN}
