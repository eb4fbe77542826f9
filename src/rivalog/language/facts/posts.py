"""The facts in a company's own posts, and in its events."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from rivalog.domain import announcements, wording
from rivalog.domain.documents import Document
from rivalog.domain.events import CompetitorEvent, Evidence
from rivalog.domain.facts import Fact
from rivalog.domain.facts import FactKind as Kind
from rivalog.domain.passages import QUOTE_LENGTH, Passage
from rivalog.domain.vocabulary import Direction, EventType, ReleaseStage, Role, Subtype
from rivalog.language.facts import sentences
from rivalog.language.facts.sentences import NAME, Found, is_name
from rivalog.language.text.outline import Shape, outline
from rivalog.language.text.voice import is_announcement, is_explainer
from rivalog.lexicon import words

_PROMINENT = 0.6
_NO_CAPABILITY = re.compile(
    r"(?i)^$|\d\.\d|\.\w+\.|\b(?:program(?:me)?|academy|course|docs|website|podcast|plan)s?$"
    r"|rework|design$|redesign|improve|revamp|enhance"
)
_RETIRED_AS = {
    Kind.CAPABILITY: "",
    Kind.INTEGRATION: " integration",
    Kind.PLAN: " (?:plan|tier)",
    Kind.LIMIT: " (?:plan|tier)",
}
_WORTH_READING = re.compile(
    r"§|[Pp]lan|[Tt]ier|SOC|ISO|HI[PT]|GDPR|CCPA|PCI|FedRAMP|[Ff]ounder|C[A-Z]+O\b|Chief|VP|[Hh]ead of"
    r"|partner|customers|clients|investors|backed|funded|bootstrapped|sed by|ted by|integrat|plugin|connector"
)
_CUSTOMER_STORY = re.compile(
    rf"(?:^|: )(?:(?:How|Why) )?(?!How|Why)({NAME}?) (?i:uses?|used|chose|chooses|selects"
    r"|(?:switched|migrated|moved)(?: from \S+)? to"
    r"|(?:built|scaled|cut|reduced|improved|powers|saved|achieved) .{3,70} (?:with|using|on)) §"
)
_INTEGRATION = re.compile(rf"(?:§ )?({NAME}?)(?: Native)? [Ii]ntegrations?|[Ii]ntegration with ({NAME})")


@lru_cache(maxsize=4096)
def post_facts(post: Document, me: re.Pattern[str]) -> tuple[Fact, ...]:
    whole, day = post.passage(""), post.published or post.first_seen
    if not day or words("conversation").search(post.title):  # whoever speaks may be a guest
        return ()
    # A comparison or a guide gives the plans of others in the same words as a changelog gives its own.
    says_our = bool(re.search(r"(?i)\bour\b", post.title)) and not is_explainer(whole)
    is_about_itself = says_our or is_announcement(whole)
    found = []
    story = _CUSTOMER_STORY.search(me.sub("§", post.title))
    if story and is_name(story[1]) and not words("buyers").search(story[1]):
        found.append(sentences.StatedFact(Kind.CUSTOMER, story[1], story[1], post.title))
    for block in outline(post.snapshot):
        if block.shape not in (Shape.CODE, Shape.ROW) and _WORTH_READING.search(me.sub("§", block.text)):
            is_quoted = block.text.startswith(("“", '"', ">"))
            for sentence in () if is_quoted else block.sentences:
                found += sentences.statements(sentence, me, is_about_itself)
    return tuple(each.fact(post, day) for each in found)


def event_facts(
    event: CompetitorEvent, me: re.Pattern[str], snapshot: Callable[[str], str | None]
) -> Iterator[Fact]:
    """From its fields as they now stand, whoever set them."""

    def naming(subject: str, item: Evidence) -> str:
        """Often only the heading names it."""
        name = subject.replace(" ", "")
        texts = (text for text in (item.quote, event.title, item.title) if name in text.replace(" ", ""))
        return next((text for text in texts if text in (snapshot(item.snapshot_id or "") or "")), item.quote)

    quoted = [item for item in event.evidence if item.quote and item.snapshot_id][:3]
    said = [me.sub("§", text) for text in (event.title, *(item.quote for item in quoted))]
    for kind, value, subject in dict.fromkeys(_stated(event, said, me)):
        if kind in (Kind.PARTNER, Kind.INTEGRATION) and event.competitor in value:
            continue  # a part of its own product
        passages = [
            Passage(
                **item.model_dump(include={"url", "title", "snapshot_id"}),
                competitor=event.competitor,
                quote=naming(subject, item)[:QUOTE_LENGTH],
                published=item.published or event.date,
            )
            for item in quoted
        ]
        yield Fact(
            kind=kind, value=value, subject=subject, since=event.date, passages=passages, event_ids=[event.id]
        )


def ends(event: CompetitorEvent, fact: Fact) -> bool:
    """A departure, a deal called off, or an integration or plan retired."""
    if event.date <= fact.since or not (name := re.escape(fact.subject)):
        return False
    if fact.kind is Kind.LEADER:
        leaves = rf"{name},? (?:\S+ ){{0,6}}?(?i:leav|left|step|resign|depart|retir)"
        said = " ".join([event.title, *(item.quote for item in event.evidence)])
        return event.event_type is EventType.HIRING and bool(re.search(leaves, said))
    if event.subtype == Subtype.CALLED_OFF:
        return fact.kind in (Kind.PARTNER, Kind.ACQUISITION) and fact.subject == event.counterparty
    is_retired = event.stage is ReleaseStage.RETIRED or event.subtype == Subtype.RETIREMENT
    named = rf"(?i)(?:\S+ )?{name.partition(':')[0]}{_RETIRED_AS.get(fact.kind, '(?!)')}"
    return is_retired and bool(re.fullmatch(named, event.subject or ""))


def _stated(event: CompetitorEvent, said: list[str], me: re.Pattern[str]) -> Iterator[Found]:
    # In a headline every word has a capital, so a name can run on.
    other, text = re.split(" (?:To|For|With|On|In) ", event.counterparty or "")[0], " ".join(said)
    size = wording.figure(event.amount, event.currency) if event.amount else ""
    if event.stage in (ReleaseStage.PLANNED, ReleaseStage.RETIRED) or event.subtype == Subtype.CALLED_OFF:
        return
    match event.event_type:
        case EventType.FUNDING if event.subtype != Subtype.IPO:
            yield from _round(event, size if event.currency else "", text)
        case EventType.ACQUISITION if other and event.role in (Role.BUYER, Role.TARGET):
            deed = "Agreed to buy" if event.role == Role.BUYER else "Agreed to be bought by"
            yield Kind.ACQUISITION, f"{deed} {other}" + (f" for {size}" if size else ""), other
        case EventType.PARTNERSHIP if other:
            is_partner = len(said) == 1 or re.search(r"(?i)partner|alliance|team\w* up|join\w* forces", text)
            if is_partner or any(other in each and "integrat" in each.lower() for each in said):
                yield Kind.PARTNER if is_partner else Kind.INTEGRATION, other, other
        case EventType.PARTNERSHIP | EventType.FEATURE_LAUNCH:
            named = _INTEGRATION.fullmatch(me.sub("§", event.subject or ""))
            if named and is_name(name := named[1] or named[2]) and name.count(" ") < 2:
                yield Kind.INTEGRATION, name, name
            elif _is_a_major_launch(event):
                name = re.sub(r"^(?:§ (?!on )|[Ss]upport for )", "", me.sub("§", event.subject or ""))
                note = " (in preview)" if event.stage is ReleaseStage.PREVIEW else ""
                yield Kind.CAPABILITY, f"{event.subject}{note}", name
        case EventType.HIRING if event.direction is not Direction.DOWN:
            yield from (each for one in said for each in sentences.leaders(one))
        case EventType.PRICING_CHANGE if event.currency and size and (plan := event.plan or event.subject):
            # A sum beside a plan's name may be an overage, or what the plan costs its maker.
            is_its_price = event.previous_amount or event.subtype == Subtype.NEW_PLAN
            if is_its_price and not re.search(r"(?i)\bfree\b", plan):
                plan = re.sub(r"(?i)^(?:the|its) | (?:plan|tier)$", "", plan)
                yield Kind.PLAN, f"{plan}: {size} {event.unit or ''}".strip(), plan
        case EventType.MARKET_SIGNAL if event.subtype == Subtype.CUSTOMER_WIN and other:
            yield Kind.CUSTOMER, other, other
        case EventType.MARKET_SIGNAL if event.subtype is None and not words("not_yet").search(text):
            if re.search(r"(?i)certifi|achiev|attest", text):
                yield from sentences.standards(said[0])


def _is_a_major_launch(event: CompetitorEvent) -> bool:
    """Whose subject is surely the name of what was launched, and not a version."""
    if event.event_type is not EventType.FEATURE_LAUNCH or _NO_CAPABILITY.search(event.subject or ""):
        return False
    # "A new operator" or "a fresh design", picked from a sentence, is a kind of thing and no name.
    is_common_noun = re.fullmatch(r"[a-z]+(?: [a-z]+)?", event.subject or "")
    if is_common_noun and not words("announcement").match(event.title):
        return False
    if event.prominence is None:
        return event.subtype == Subtype.MAJOR
    is_named = announcements.deed(event) and not announcements.release(event)
    return event.prominence >= _PROMINENT and bool(is_named)


def _round(event: CompetitorEvent, size: str, text: str) -> Iterator[Found]:
    # A sum with no currency is in no field.
    bare = re.search(r"raised (\d[\d.]*(?:M| million))", text)
    named = words("round_name").search(event.subject or "")
    name = "debt" if event.subtype == Subtype.DEBT else named[0] if named else ""
    size = size or (bare[1] if bare else "")
    lead = re.search(r"\bled by", text)
    led = wording.listed(sentences.names_after(text, lead.end())[:1]) if lead else ""
    if size or name:
        value = f"{wording.capitalised(name)}: {size}".strip(": ") if name else f"Raised {size}"
        yield Kind.FUNDING, value + (f", led by {led}" if led else ""), f"{name or size} {event.date.year}"
