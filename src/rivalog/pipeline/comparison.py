"""So what: how a rival's move stands against the user's own company, citing both sides."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rivalog.domain import announcements, wording
from rivalog.domain.briefing import Claim
from rivalog.domain.capabilities import Cell, State
from rivalog.domain.events import NOTABLE_IMPACT, CompetitorEvent
from rivalog.domain.passages import Passage
from rivalog.domain.pricing import Plan, PriceList, gist, plan_key
from rivalog.domain.vocabulary import EventType, ReleaseStage
from rivalog.domain.watchlist import Topic
from rivalog.lexicon import words
from rivalog.memory.store import HindsightStore
from rivalog.pipeline.capabilities import fill_in
from rivalog.pipeline.engine import BriefingContext, Comparison
from rivalog.pipeline.memory import by_importance

_MOST = 8
_LONGEST_NAME = 4
_LONG_HELD = dt.timedelta(days=30)


def against_us(store: HindsightStore, context: BriefingContext) -> BriefingContext:
    """With each notable move compared, and the news in the order that follows."""
    found = compare(store, context.topic, context.news, context.as_of)
    lifts = {id_: comparison.lift for id_, comparison in found.items()}
    return replace(context, comparisons=found, news=by_importance(context.news, context.adjustments, lifts))


def compare(
    store: HindsightStore, topic: Topic, events: Sequence[CompetitorEvent], as_of: dt.date
) -> dict[str, Comparison]:
    """By event id, for the first few moves that can be compared. Empty for a topic with no own company."""
    found: dict[str, Comparison] = {}
    told: set[tuple[str, str]] = set()
    for event in (event for event in events if event.is_fact and topic.own):
        if len(told) >= _MOST:
            break
        if event.event_type is EventType.PRICING_CHANGE and event.currency and event.amount:
            comparison = _on_price(store, topic, event, as_of)
        elif (about := _capability(store, topic, event)) and (event.competitor, about[0]) not in told:
            name, is_common = about
            told.add((event.competitor, name))
            row = fill_in(store, topic, [name], as_of).cells
            # That nobody else uses a company's own name for a feature says nothing.
            is_shared = any(cell.has_it and cell.competitor != event.competitor for cell in row)
            comparison = _on_capability(event, row, topic, as_of) if is_shared or is_common else None
        else:
            continue
        if comparison:
            found[event.id] = comparison
    return found


def _capability(store: HindsightStore, topic: Topic, event: CompetitorEvent) -> tuple[str, bool] | None:
    """A row of the topic or a common capability, with True; or else a plainly named subject."""
    from rivalog.language.capabilities.phrasing import Phrasing, known

    if event.event_type is not EventType.FEATURE_LAUNCH and event.stage is not ReleaseStage.RETIRED:
        return None
    named = event.subject or event.title
    common = (names[0] for names in known() if not event.is_routine)
    for name in (*store.capabilities.rows(topic.name), *common):
        mention = Phrasing(name).find(named)
        # "Organization API keys" is something else than an API.
        if mention and mention.name and mention.end - mention.start >= len(named) / 3:
            return name, True
    bare = re.sub(r"(?i)^(?:(?:an?|the|new|support for) )+| support$", "", event.subject or "")
    is_plain = 1 < len(bare.split()) <= _LONGEST_NAME and event.competitor.lower() not in bare.lower()
    is_new = announcements.deed(event) and not event.is_routine and not words("improved").search(bare)
    return (bare, False) if is_plain and is_new else None


def _on_capability(
    event: CompetitorEvent, row: Sequence[Cell], topic: Topic, as_of: dt.date
) -> Comparison | None:
    ours = next(cell for cell in row if topic.own and cell.competitor == topic.own.name)
    who, what = event.competitor, ours.capability
    others = [cell for cell in row if cell.has_it and cell.competitor not in (ours.competitor, who)]
    since = _since(ours, event, as_of)

    def said(text: str, lift: float, advice: str = "") -> Comparison:
        cited = [cell.passages[0] for cell in (ours, *others) if cell.passages]
        return replace(_comparison(event, cited, text, lift, advice), capability=what)

    if event.stage is ReleaseStage.RETIRED:
        advice = f"Offer {wording.possessive(who)} customers who rely on {what} a switch to ours."
        return said(f"{who} is dropping {what}, which {since}.", 1.5, advice) if ours.has_it else None
    theirs = next(cell for cell in row if cell.competitor == who)
    if _had_it_already(theirs, event):
        return None
    is_here, before = event.stage is not ReleaseStage.PLANNED, [cell.competitor for cell in others]
    is_ahead = ours.state is State.PREVIEW and event.stage is ReleaseStage.AVAILABLE
    if is_ahead or (is_here and ours.state is State.PLANNED):
        state = ours.state.phrase
        advice = f"Give sales a date for our {what}: {who} now has it, and ours is {state}."
        return said(f"This opens a gap: {who} has {what}, and ours is still {state}.", 1.5, advice)
    if ours.has_it and theirs.before is State.PREVIEW and event.stage is ReleaseStage.AVAILABLE:
        return said(f"{who} has moved on from its preview of {what}, which {since}.", 0.5)
    if ours.has_it and not others:
        closes, has = ("closes", "now has") if is_here else ("would close", "has announced")
        text = f"This {closes} a gap: only we were known to have {what}, which {since}."
        return said(text, 1.5, f"Stop saying that only we have {what}: {who} {has} it.")
    if ours.has_it:
        return said(f"{who} is catching up on {what}, which {since}. {wording.have(before)} it too.", -0.5)
    if ours.state is not State.UNKNOWN:
        return None
    if others:
        place = f"the {wording.ordinal(len(others) + 1)} of {wording.number(len(row))}"
        text = f"{who} {'is' if is_here else 'would be'} {place} known to have {what}"
        advice = f"Check whether we offer {what}, and say so on our site: {wording.have([*before, who])} it."
        text += f", after {wording.listed(before)}. Our own pages do not mention it."
        return said(text, 1, advice if is_here else "")
    return said(f"Our own pages do not mention {what}.", 0) if event.impact_score >= NOTABLE_IMPACT else None


def _had_it_already(theirs: Cell, event: CompetitorEvent) -> bool:
    """Then the move only adds to it, and no gap opens or closes."""
    if not (theirs.has_it and theirs.since) or event.date - theirs.since <= _LONG_HELD:
        return False
    first_told_in = {each.snapshot_id for each in theirs.passages if each.published == theirs.since}
    is_this_post = any(item.snapshot_id in first_told_in for item in event.evidence)
    return not is_this_post and (theirs.state is State.AVAILABLE or event.stage is ReleaseStage.PREVIEW)


def _since(ours: Cell, event: CompetitorEvent, as_of: dt.date) -> str:
    """ "we shipped 14 months ago"."""
    if not ours.since or ours.ruling:
        return "we have"
    if ours.is_announced and (months := (as_of - ours.since).days // 30) >= 2 and ours.since < event.date:
        deed = "previewed" if ours.state is State.PREVIEW else "shipped"
        return f"we {deed} {wording.counted(months, 'month')} ago"
    return f"our pages have shown since {wording.day(ours.since, as_of)}"


def _on_price(
    store: HindsightStore, topic: Topic, event: CompetitorEvent, as_of: dt.date
) -> Comparison | None:
    """Against our plan of the same name, or else the nearest in price, that is charged in the same way."""
    amount, unit = event.amount or 0, gist(event.unit or "")
    alike = [
        (plan, price, passages)
        for plan, passages in _our_plans(store, topic, as_of)
        for price in plan.prices
        if price.amount and price.currency == event.currency and unit == gist(price.unit)
    ]
    if not alike:
        return _comparison(event, [], "Our own pages give no price that is charged in the same way.", 0, "")
    name, was = plan_key(event.plan or event.subject or ""), event.previous_amount or amount
    plan, price, cited = min(
        alike, key=lambda each: (plan_key(each[0].name) != name, abs(each[1].amount - was))
    )
    gap, whose = round(amount - price.amount, 6), wording.possessive(event.competitor)
    by = f"{wording.figure(abs(gap), event.currency)} ({abs(gap) / price.amount:.0%})"
    its, ours = f"{whose} {event.plan or event.subject or 'price'}", f"our {plan.name}"
    is_ahead = event.stage is ReleaseStage.PLANNED
    costs, undercuts = ("will cost", "will undercut") if is_ahead else ("costs", "undercuts")
    if not gap:
        return _comparison(event, cited, f"{its} {costs} the same as {ours}.", 0.5, "")
    if gap < 0:
        advice = f"Give sales an answer on price: {its} {costs} {by} less than {ours}."
        return _comparison(event, cited, f"{its} {undercuts} {ours}, at {price}, by {by}.", 1.5, advice)
    saving = wording.figure(gap, event.currency)
    advice = f"Tell {whose} customers that {ours} {costs} {saving} less." if amount > was else ""
    return _comparison(event, cited, f"{its} {costs} {by} more than {ours}, at {price}.", 0.5, advice)


def _our_plans(store: HindsightStore, topic: Topic, as_of: dt.date) -> Iterator[tuple[Plan, list[Passage]]]:
    from rivalog.language.facts.prices import price_facts

    name = topic.own.name if topic.own else ""
    pages = store.readings.observations(name, "pricing", as_of)
    documents = store.get_documents(competitor=name, as_of=as_of) if pages else []
    for url, looks in pages.items():
        copies = [each for each in documents if url in (each.url or "")]
        quoted = {fact.subject: fact.passages for fact in price_facts(looks, copies) if not fact.until}
        plans = PriceList.model_validate(looks[-1].data).plans
        yield from ((plan, quoted[plan.name]) for plan in plans if plan.name in quoted)


def _comparison(
    event: CompetitorEvent, ours: list[Passage], text: str, lift: float, advice: str
) -> Comparison:
    claim = Claim(text=text, event_ids=[event.id], passages=ours, kind="assessment")
    return Comparison(claim, lift, claim.model_copy(update={"text": advice}) if advice else None)
