"""Drafting a battlecard's lines, each part's best first. What no page mentions is never called missing."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from rivalog.domain import announcements, narration, wording
from rivalog.domain.base import digest
from rivalog.domain.battlecard import CardLine, CurrentPrices, Gap, Part
from rivalog.domain.briefing import Retelling
from rivalog.domain.capabilities import Cell, State, capability_key
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.facts import Dossier, Fact, FactKind
from rivalog.domain.passages import Passage
from rivalog.domain.pricing import Plan, plan_key, same_unit
from rivalog.domain.promises import Promise, PromiseStatus
from rivalog.domain.vocabulary import DateBasis, Direction, EventType, ReleaseStage, Subtype

RECENT_DAYS = 180
_WEAK_FOR_DAYS = 365
_DAYS_TO_LOSE_A_POINT = 45
_NAMES_SHOWN, _LIMITS_SHOWN = 5, 3
# A "preview" alone may be a feature: of a page, a branch, a file.
_IN_BETA = re.compile(
    r"(?i)\b(?:beta|alpha|early access|(?:in|public|private|technical|developer) preview)\b"
)
_PITCH = {
    FactKind.TAGLINE: "Tagline",
    FactKind.PRODUCT: "Sells",
    FactKind.AUDIENCE: "For",
    FactKind.CUSTOMER: "Customers named",
    FactKind.CERTIFICATION: "Certifications claimed",
    FactKind.CAPABILITY: "Offers",
}


def line(part: Part, key: str, text: str, day: dt.date | None, **more: Any) -> CardLine:
    """`key` names what it is about, so that a person's edit outlasts a change of wording."""
    return CardLine(id=digest(key, length=6), part=part, text=text, day=day, **more)


def pitch(dossier: Dossier, is_compared: bool) -> Iterator[CardLine]:
    told = ""
    for kind, label in _PITCH.items():
        facts = sorted(dossier.of(kind), key=lambda fact: fact.since, reverse=True)
        shown = facts[: _NAMES_SHOWN if kind.is_a_name else 1]
        said = ", ".join(f.value if kind.is_a_name else narration.quoted(f.value, 200) for f in shown)
        if shown and shown[0].value not in told and not (is_compared and kind is FactKind.CAPABILITY):
            told += said
            more = f" and {len(facts) - len(shown)} more" if kind.is_a_name and facts != shown else ""
            yield _from_facts(Part.PITCH, kind, f"{label}: {said}{more}.", shown)


def parity(rows: Sequence[tuple[Cell, Cell]]) -> Iterator[CardLine]:
    """What a seller must not claim as ours alone."""
    both = [row for row in rows if all(c.state is State.AVAILABLE and c.passages for c in row)][:_NAMES_SHOWN]
    if said := [theirs.passages[0] for _, theirs in both]:
        text = f"Like us, they offer {wording.listed(ours.capability for ours, _ in both)}."
        day = max(filter(None, (passage.published for passage in said)), default=None)
        yield line(Part.PITCH, "parity", text, day, passages=said)


def plans(theirs: Sequence[CurrentPrices], ours: Sequence[CurrentPrices]) -> Iterator[CardLine]:
    """Each plan on their pricing pages, beside the nearest of ours."""
    our_plans = [(plan, page) for page in ours for plan in page.plans]
    for page in theirs:
        for plan in page.plans:
            text, pages, question = f"{plan.name}: {_offer(plan, plan)}{_note(plan, page)}.", [page], ""
            if pairs := [pair for pair in our_plans if _distance(plan, pair[0]) is not None]:
                our, our_page = min(pairs, key=lambda pair: _distance(plan, pair[0]) or 0)
                saving = "" if plan.name in page.notes else _saving(plan, our)
                text += f" Our {our.name}: {_offer(our, plan)}{_note(our, our_page) or saving}."
                pages, question = [page, our_page], _outgrown(plan, our)
            day, said = min(each.read_on for each in pages), [each.passage for each in pages]
            key = f"plan {page.url} {plan_key(plan.name)}"
            yield line(Part.PRICES, key, text, day, passages=said, question=question)


def terms(dossier: Dossier, whose: str) -> list[CardLine]:
    """Where no pricing page is read, posts are quoted: a sum in a sentence need not be a plan's price."""
    facts = sorted([*dossier.of("plan"), *dossier.of("limit")], key=lambda fact: fact.since, reverse=True)
    said = {narration.quoted(fact.passages[0].quote, 200): fact for fact in facts if fact.passages}
    return [_from_facts(Part.PRICES, quote, f"{whose}: {quote}.", [fact]) for quote, fact in said.items()]


def gap(part: Part, row: Gap) -> CardLine:
    rival, (ahead, behind) = row.theirs.competitor, (row.ours, row.theirs)
    we, their, they = "we offer", "their", "they"
    if part is Part.THEY_HAVE:
        ahead, behind, we, their, they = behind, ahead, "they offer", "our", "we"
    how = " in preview" if ahead.state is State.PREVIEW else ""
    other = {
        State.UNKNOWN: f"not found in {their} pages",
        State.PREVIEW: f"{they} last said it was in preview",
        State.PLANNED: f"{they} last said it was planned",
        State.RETIRED: f"{they} retired it",
    }[behind.state]
    if behind.ruling:
        other = f"{their}s is marked {behind.state.label} by hand"
    plan = f", on {ahead.plan}" if ahead.plan else ""
    text = f"{wording.capitalised(row.capability)}: {we} it{how}{plan}; {other}."
    text += f" {ahead.ruling.summary}" if ahead.ruling else ""
    asks = {State.UNKNOWN: "to show it", State.RETIRED: "what replaces theirs"}
    ask = f"Ask {rival} {asks.get(behind.state, 'when theirs will be generally available')}."
    said = [cell.passages[0] for cell in (ahead, behind) if cell.passages and not cell.ruling]
    day = (said[0].published if said and not ahead.ruling else None) or ahead.since
    question = f"Do you need {row.capability}? {ask}" if part is Part.WE_HAVE else ""
    return line(part, capability_key(row.capability), text, day, passages=said, question=question)


def gaps(rows: Sequence[tuple[Cell, Cell]]) -> tuple[list[Gap], list[Gap]]:
    """From our cell and theirs: where we are further on, and where they are. A stated lag comes first."""
    rank = {State.AVAILABLE: 2, State.PREVIEW: 1}
    found = [Gap(capability=ours.capability, ours=ours, theirs=theirs) for ours, theirs in rows]
    found.sort(key=lambda row: State.UNKNOWN in (row.ours.state, row.theirs.state))
    lead = [(rank.get(row.ours.state, 0) - rank.get(row.theirs.state, 0), row) for row in found]
    return [row for by, row in lead if by > 0], [row for by, row in lead if by < 0]


def admission(passage: Passage) -> CardLine:
    text = f"Stated limit: {narration.quoted(passage.quote, narration.QUOTE_LENGTH)}."
    return line(Part.WEAKNESSES, passage.quote, text, passage.published, passages=[passage])


def promise(made: Promise, as_of: dt.date) -> Iterator[CardLine]:
    """One that was late or dropped, or whose day is still ahead."""
    what = made.subject.rstrip(".!")
    key, text = f"promise {made.event_ids[0]}", f"{wording.capitalised(what)}: {made.summary}."
    day = made.settled_on or made.made_on
    if made.status is PromiseStatus.OPEN and made.due and made.due >= as_of:
        yield line(Part.OUTLOOK, key, text, day, event_ids=made.event_ids)
    elif made.status in (PromiseStatus.LATE, PromiseStatus.DROPPED) and (as_of - day).days <= _WEAK_FOR_DAYS:
        question = f"Does your plan depend on a date from {made.competitor}? Ask what happened to {what}."
        yield line(Part.WEAKNESSES, key, text, day, event_ids=made.event_ids, question=question)


def worth(event: CompetitorEvent, as_of: dt.date) -> tuple[bool, float]:
    age = (as_of - event.date).days / _DAYS_TO_LOSE_A_POINT
    return not event.is_routine, event.impact_score - age - 2 * (not event.is_fact)


def move(event: CompetitorEvent, as_of: dt.date, is_unreleased: bool) -> CardLine:
    """A move gets one line: under weaknesses if a sales question follows from it."""
    text = f"{narration.statement(event)}. {narration.disputed_figures(event)}".strip()
    is_pricing = event.is_fact and event.event_type is EventType.PRICING_CHANGE
    part, question = Part.PRICES if is_pricing else Part.MOVES, ""
    if event.is_fact and (age := (as_of - event.date).days) <= _WEAK_FOR_DAYS:
        question = _question_about(event, age, is_unreleased)
        part = Part.WEAKNESSES if question else part
    seen = event.date_basis is DateBasis.FIRST_SEEN
    return line(part, event.id, text, event.date, event_ids=[event.id], question=question, first_seen=seen)


def retold(move: CardLine, event: CompetitorEvent, retelling: Retelling | None) -> CardLine:
    if retelling is None:
        return move
    fact, so_what = retelling
    text = f"{fact.what_changed} {narration.disputed_figures(event)}".strip()
    if so_what:
        text += f" Our assessment: {so_what.text}"
    return move.model_copy(update={"text": text, "passages": (so_what or fact).passages})


def _question_about(event: CompetitorEvent, age: int, is_unreleased: bool) -> str:
    name, day = event.competitor, wording.day(event.date)
    what = event.subject if announcements.deed(event) or event.prominence is None else None
    if event.subtype == Subtype.OUTAGE:
        return f"What would an incident like {wording.possessive(name)} on {day} cost you?"
    if event.subtype == Subtype.BREACH:
        return f"Has your security review covered {wording.possessive(name)} incident of {day}?"
    if event.event_type is EventType.PRICING_CHANGE and event.direction is Direction.UP:
        change = f"change to {event.subject}" if event.subject else "pricing change"
        return f"Does your quote from {name} reflect the {change} of {day}? For how long is it fixed?"
    if event.is_routine or not what:
        return ""
    if event.stage is ReleaseStage.RETIRED or event.subtype == Subtype.RETIREMENT:
        return f"Do you rely on {what}? Ask {name} what replaces it."
    said = f"{event.title} {event.first_quote}"
    is_a_beta = event.stage is ReleaseStage.PREVIEW and (event.prominence is None or _IN_BETA.search(said))
    if is_a_beta and is_unreleased and age <= RECENT_DAYS:
        return f"Will you depend on {what}? Ask {name} whether it is out of preview and supported."
    return ""


def _from_facts(part: Part, key: str, text: str, facts: Sequence[Fact]) -> CardLine:
    said = [passage for fact in facts for passage in fact.passages[:1]]
    ids = [id_ for fact in facts if not fact.passages for id_ in fact.event_ids]
    day = max((fact.passages and fact.passages[0].published) or fact.since for fact in facts)
    return line(part, key, text, day, passages=said, event_ids=ids)


def _offer(plan: Plan, beside: Plan) -> str:
    """With the allowances that the other plan also counts first."""
    order = {each.key: n for n, each in enumerate(beside.allowances)}
    allowances = sorted(plan.allowances, key=lambda each: order.get(each.key, len(order)))
    terms = "no charge" if plan.terms == "free" else plan.terms
    return ", ".join([terms, *map(str, allowances[:_LIMITS_SHOWN])])


def _note(plan: Plan, page: CurrentPrices) -> str:
    return f" ({page.notes[plan.name]})" if plan.name in page.notes else ""


def _distance(theirs: Plan, ours: Plan) -> float | None:
    """None unless a buyer would weigh one against the other: both free, both on request, or both paid."""
    one, other = (plan.price.amount if plan.price else None for plan in (theirs, ours))
    if not (one and other and theirs.price and ours.price):
        return 1 if one == other else None
    if plan_key(theirs.name) == plan_key(ours.name):
        return 0
    one, other = theirs.price.monthly or one, ours.price.monthly or other
    return max(one / other, other / one)


def _saving(theirs: Plan, ours: Plan) -> str:
    """Only between prices in one currency, for one unit, paid in one way."""
    for their, our in product(theirs.prices, ours.prices):
        if (their.way_to_pay, their.with_tax) != (our.way_to_pay, our.with_tax):
            continue
        if same_unit(their.per, our.per) and their.amount and not (their.starting or our.starting):
            share = our.amount / their.amount - 1
            how = "more expensive" if share > 0 else "cheaper"
            return f" ({abs(share):.0%} {how})" if abs(share) >= 0.01 else ""
    return ""


def _outgrown(theirs: Plan, ours: Plan) -> str:
    our = {each.key: each for each in ours.allowances}
    for each in theirs.allowances:
        if each.key in our and our[each.key].size > each.size:
            more = f"Their {theirs.name} includes that; our {ours.name} includes {our[each.key]}."
            return f"Will you need more than {each}? {more}"
    return ""
