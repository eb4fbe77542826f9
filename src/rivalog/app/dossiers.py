"""A competitor's dossier, derived from its company pages, prices, posts and events as they stand."""

import datetime as dt
from collections.abc import Iterator, Sequence

from rivalog.app.capabilities import Progress, matrix
from rivalog.app.price_history import Overruled, PriceLog
from rivalog.domain import wording
from rivalog.domain.base import days_before
from rivalog.domain.capabilities import Cell, State
from rivalog.domain.documents import Document
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.facts import Dossier, Fact, FactKind, in_succession, unknown
from rivalog.domain.vocabulary import Direction, Status, Subtype
from rivalog.language.facts.pages import SitePage, page_facts
from rivalog.language.facts.posts import ends, event_facts, post_facts
from rivalog.language.facts.prices import price_facts
from rivalog.language.facts.sentences import own_name
from rivalog.memory.store import DayLike, HindsightStore

_TERMS = (FactKind.PLAN, FactKind.LIMIT)
_DESCRIPTIONS = (FactKind.PRODUCT, FactKind.AUDIENCE)
_TERMS_HOLD_DAYS = 365
_SOLE_POSTS = {"ceo", "cto", "cfo", "coo"}


def dossier(
    store: HindsightStore, competitor: str, as_of: DayLike = None, *, progress: Progress | None = None
) -> Dossier:
    """What is true of the competitor on the day, and what was true before."""
    who, day = store.get_competitor(competitor), store.clock(as_of)
    name, me = who.name, own_name(tuple(who.names))
    events = store.get_history(name, as_of=day, include_retracted=True)[::-1]
    standing = [event for event in events if event.is_fact and event.subtype != Subtype.SITE_CHANGE]
    documents = [each for each in store.get_documents(competitor=name, as_of=day) if each.publisher == name]
    sites = [
        [SitePage.model_validate(look.data) for look in looks]
        for looks in store.readings.observations(name, "site", day).values()
    ]
    pricing = store.readings.observations(name, "pricing", day)
    pages = {look.document.url for looks in sites for look in looks} | pricing.keys()
    posts = [each for each in documents if each.url not in pages]

    plans = priced(store, name, day)
    shown = [fact for looks in sites for fact in page_facts(looks, me)]
    told = [fact for event in standing for fact in event_facts(event, me, store.get_snapshot)]
    said = _unrepaired([fact for post in posts for fact in post_facts(post, me)], told, events)
    others = _worth_keeping([*said, *told], [*shown, *plans], day)
    shown = [fact for fact in _as_ruled(shown, events) if not (plans and fact.kind in _TERMS)]
    facts = [_closed(fact, standing) for fact in in_succession([*others, *shown])]
    rows = {fact.key: fact for fact in _tracked(store, name, day, progress)}
    facts = [*rows.values(), *(fact for fact in _one_to_a_post(facts) if fact.key not in rows), *plans]

    held = [fact for kind in FactKind for fact in facts if fact.kind is kind and not fact.until]
    # "SOC 2" did not end when it became "SOC 2 Type 2".
    fuller = {fact.key: fact for fact in held if fact.kind in (FactKind.CERTIFICATION, FactKind.LEADER)}

    def goes_on(fact: Fact) -> bool:
        return bool((now := fuller.get(fact.key)) and now.since == fact.until and fact.repeats(now))

    ended = [fact for fact in facts if fact.until and fact.until > fact.since and not goes_on(fact)]
    return Dossier(
        competitor=name,
        as_of=day,
        facts=held,
        ended=sorted(ended, key=lambda fact: fact.until or day, reverse=True),
        notices=[_basis(sites, bool(pricing), posts, len(standing)), *unknown(held)],
    )


def priced(store: HindsightStore, name: str, day: dt.date) -> list[Fact]:
    """Plans and limits, past and present, from its pricing pages."""
    pricing = store.readings.observations(name, "pricing", day)
    documents = store.get_documents(competitor=name, as_of=day) if pricing else []
    facts: list[Fact] = []
    for url, looks in pricing.items():
        read = price_facts(looks, [d for d in documents if d.publisher == name and url in (d.url or "")])
        facts += _as_overruled(read, PriceLog(store, name, url, looks, day).overruled)
    return facts


def _as_overruled(facts: list[Fact], overruled: list[Overruled]) -> Iterator[Fact]:
    """A disputed figure says so. The one that a dismissed change replaced is no history."""
    for fact in facts:
        its = [each for each in overruled if each.is_about(fact.subject)]
        if not any(each.is_dismissed and each.since == fact.until for each in its):
            notes = [each.note for each in its if each.since == fact.since]
            yield fact.model_copy(update={"value": f"{fact.value} ({notes[-1]})"}) if notes else fact


def _unrepaired(said: list[Fact], told: list[Fact], events: Sequence[CompetitorEvent]) -> list[Fact]:
    """Drop a post's facts that an event also covers, so that correcting the event corrects the dossier."""
    from_fields = [fact for fact in told if fact.kind is not FactKind.CERTIFICATION]
    typed = {(fact.kind, each.snapshot_id, each.quote) for fact in from_fields for each in fact.passages}
    dismissed = [
        (item.snapshot_id, text)
        for event in events
        if not event.is_fact
        for item in event.evidence
        for text in (item.quote, event.title)
    ]
    # The title and the text of a post often say the same, and the event quotes just one.
    gone = {
        (fact.key, fact.passages[0].snapshot_id)
        for fact in said
        for each in fact.passages
        if (fact.kind, each.snapshot_id, each.quote) in typed
        or any(id_ == each.snapshot_id and each.quote in text for id_, text in dismissed)
    }
    return [fact for fact in said if (fact.key, fact.passages[0].snapshot_id) not in gone]


def _worth_keeping(facts: list[Fact], shown: list[Fact], day: dt.date) -> Iterator[Fact]:
    """Company pages outrank posts on what is sold, and at what price. Old terms and previews are unsure."""
    outranked = {fact.kind for fact in shown} & {*_TERMS, *_DESCRIPTIONS}
    # "An alternative to Globex" says less than any other description.
    by_worth = sorted(facts, key=lambda fact: ("alternative" not in fact.value, fact.since))
    described = {fact.kind: fact for fact in by_worth}
    rounds = [fact for fact in facts if fact.kind is FactKind.FUNDING]
    for fact in facts:
        is_passing = fact.kind in _TERMS or fact.value.endswith("(in preview)")
        is_old = is_passing and fact.since < days_before(day, _TERMS_HOLD_DAYS)
        # Two posts describe one product in different words, and neither withdraws the other's.
        is_reworded = fact.kind in _DESCRIPTIONS and not fact.repeats(described[fact.kind])
        # A sum that is mentioned apart from its round is no second round.
        is_retold = fact.value.startswith("Raised ") and any(
            f": {fact.value.split()[1].rstrip(',')}" in each.value for each in rounds
        )
        if not (fact.kind in outranked or is_old or is_reworded or is_retold):
            yield fact


def _as_ruled(shown: list[Fact], events: Sequence[CompetitorEvent]) -> Iterator[Fact]:
    """Undo each change of a company page whose event a person has dismissed."""
    dismissed = [e for e in events if e.subtype == Subtype.SITE_CHANGE and e.status is Status.RETRACTED]
    for fact in shown:
        days = {(e.date, e.direction) for e in dismissed if f"“{fact.value}”" in e.description}
        if not days & {(fact.since, None), (fact.since, Direction.UP)}:
            is_back = days & {(fact.until, None), (fact.until, Direction.DOWN)}
            yield fact.model_copy(update={"until": None}) if is_back else fact


def _closed(fact: Fact, events: Sequence[CompetitorEvent]) -> Fact:
    end = None if fact.until else next((event.date for event in events if ends(event, fact)), None)
    return fact.model_copy(update={"until": end}) if end else fact


def _one_to_a_post(facts: list[Fact]) -> Iterator[Fact]:
    """A new chief executive ends the former's term, though nobody announced a departure."""
    for fact in facts:
        sole = set() if fact.until else fact.posts & _SOLE_POSTS
        later = [each.since for each in facts if sole and each.since > fact.since and sole & each.posts]
        yield fact.model_copy(update={"until": min(later)}) if later else fact


def _tracked(store: HindsightStore, name: str, day: dt.date, progress: Progress | None) -> Iterator[Fact]:
    """The rows that its topics remember. Those that a matrix merely proposes are too often wrong."""
    cells: dict[str, Cell] = {}
    for topic in store.watchlists.all():
        if name in (each.name for each in topic.competitors) and store.capabilities.rows(topic.name):
            found = matrix(store, topic.name, competitors=[name], as_of=day, progress=progress)
            cells |= {cell.capability.casefold(): cell for cell in found.cells}
    for cell in cells.values():
        if cell.has_it and cell.since:
            notes = [
                "in preview" if cell.state is State.PREVIEW else "",
                cell.plan,
                "set by hand" if cell.ruling else "",
            ]
            value = f"{cell.capability} ({', '.join(filter(None, notes))})".removesuffix(" ()")
            yield Fact(
                kind=FactKind.CAPABILITY,
                value=value,
                subject=cell.capability,
                since=cell.since,
                passages=cell.passages,
            )


def _basis(sites: list[list[SitePage]], has_prices: bool, posts: Sequence[Document], events: int) -> str:
    parts = list(dict.fromkeys(look.part for looks in sites for look in looks))
    parts += ["pricing"] if has_prices and "pricing" not in parts else []
    noun = "pages" if len(parts) > 1 else "page"
    pages = f"its {wording.listed(parts)} {noun}" if parts else "no company page"
    return f"Read from {pages}, {wording.counted(len(posts), 'post')} and {wording.counted(events, 'event')}."
