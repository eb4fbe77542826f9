"""From the events that a query admits to its answer."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from rivalog.domain import narration, wording
from rivalog.domain.base import Model
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.moves import tally
from rivalog.domain.names import name_key
from rivalog.domain.vocabulary import EventType, Status, Subtype
from rivalog.language.questions.describing import ORDER_WORDS, period_words, scope, things
from rivalog.language.questions.matching import Events, says
from rivalog.language.questions.query import Query, money_of

_NAMED = 5
_TOLD = 3
_SIZED_IN_MONEY = {EventType.FUNDING, EventType.ACQUISITION, EventType.PARTNERSHIP}


class CompetitorRow(Model):
    """One competitor's row in an answer."""

    competitor: str
    count: int
    amount: float | None = None
    """What a ranking by size compares: approximate US dollars, or people."""
    total: str = ""
    """The sum as reported, a figure for each currency."""
    event_ids: list[str]


@dataclass(frozen=True)
class Reply:
    text: str
    events: Events
    standings: list[CompetitorRow] = field(default_factory=list)


def reply(query: Query, events: Events, everyone: Sequence[str]) -> Reply:
    """`events` come newest first, or best first from a search. `everyone` is every competitor asked about."""
    if query.kind == "absence":
        return _absence(query, events, everyone)
    if not events:
        if query.kind == "search":
            return Reply(f"Nothing in memory matches “{query.words}”{scope(query)}.", [])
        lead = "None on record. " if query.kind == "check" else ""
        return Reply(f"{lead}Memory holds no {things(query, 0)}{scope(query)}.", [])
    if query.kind in ("total", "ranking") and not _facts(query, events):
        return Reply(f"Nothing confirmed is on record. {_narrated(query, events[:_TOLD])}", events)
    if query.kind == "ranking":
        return _ranking(query, events, everyone)
    replies = {"search": _search, "check": _check, "who": _who, "pick": _pick, "total": _total}
    return replies.get(query.kind, _list)(query, events)


def _list(query: Query, events: Events) -> Reply:
    if query.order == "impact":
        events = sorted(events, key=lambda event: -event.impact_score)
    text = wording.capitalised(_counted(query, events)) + _of_note(query, events)
    standings = _rows(query, events, query.competitors) if len(query.competitors) > 1 else []
    each = "".join(f" {row.competitor}: {_share(query, _among(events, row))}." for row in standings)
    if len(query.periods) > 1:
        return Reply(f"{text}: {_share(query, events)}.{each}{_rumours(query, events)}", events, standings)
    if query.kind == "list" and len(events) <= _TOLD:
        return Reply(f"{text}.{each} {_narrated(query, events)}", events, standings)
    if len({event.event_type for event in events}) > 1:
        text += f". In all: {tally(events)}" if _of_note(query, events) else f": {tally(events)}"
    return Reply(f"{text}.{each}{_rumours(query, events)}", events, standings)


def _share(query: Query, events: Events) -> str:
    """A bare count, for each period if there are several."""
    if len(query.periods) < 2:
        return _number(query, events)
    return wording.listed(
        f"{_number(query, [e for e in events if period.holds(e.date)])} {period_words(period, query.as_of)}"
        for period in query.periods
    )


def _number(query: Query, events: Events) -> str:
    notable = _notable(query, events)
    split = "" if notable is None else f" ({notable or 'none'} notable)"
    return f"{len(events)}{split}" if events else "none on record"


def _of_note(query: Query, events: Events) -> str:
    if (notable := _notable(query, events)) is None:
        return ""
    if len(events) == 1:
        return ", a routine one"
    return f", {wording.number(notable) if notable else 'none'} of them notable"


def _notable(query: Query, events: Events) -> int | None:
    """How many a briefing would count. None if that is all of them, or routine ones were asked for."""
    count = sum(not event.is_routine for event in events)
    is_asked_for = query.moves and {m.subtype for m in query.moves} <= {Subtype.ROUTINE, Subtype.PAGE_CHANGE}
    return None if count == len(events) or is_asked_for else count


def _search(query: Query, events: Events) -> Reply:
    found = wording.capitalised(wording.counted(len(events), "event"))
    doubt = "" if any(says(event, query) for event in events) else ", though none says just that"
    text = f"{found} found by searching for “{query.words}”{doubt}."
    return Reply(f"{text} The nearest: {_narrated(query, events[:1])}", events)


def _check(query: Query, events: Events) -> Reply:
    facts = _facts(query, events)
    # A post that mentions a thing need not announce it.
    sure = [event for event in facts if not query.words or says(event, query, in_headline=True)]
    if not facts:
        lead = "Only rumoured on record"
    elif not sure:
        lead = f"Perhaps (“{query.words}” is in no headline)"
    elif len(query.competitors) > 1:
        lead = f"Yes for {wording.listed(row.competitor for row in _rows(query, sure, []))}"
    else:
        lead = "Yes"
    text = f"{lead}: {_counted(query, events)}{_of_note(query, events)}." if len(events) > 1 else f"{lead}."
    rows = _rows(query, events, query.competitors)
    if idle := [row.competitor for row in rows if not row.count]:
        text += f" None on record for {wording.listed(idle)}."
    if len(events) > 1:
        which = " with it in the headline" if 0 < len(sure) < len(facts) else ""
        text += f"{_rumours(query, events)} The latest{which}:"
    return Reply(f"{text} {_narrated(query, (sure or facts or events)[:1])}", events)


def _who(query: Query, events: Events) -> Reply:
    standings = _rows(query, _facts(query, events), [])
    names = [row.competitor for row in standings]
    who = wording.capitalised(wording.counted(len(names), "competitor"))
    text = f"{who} with {things(query, 2)}{scope(query)}" + (f": {wording.listed(names)}." if names else ".")
    text += _only_rumoured(events, names)
    headed = {event.competitor for event in events if not query.words or says(event, query, in_headline=True)}
    if passing := [name for name in names if name not in headed]:
        text += f" For {wording.listed(passing)} it is in no headline, so may be in passing."
    return Reply(f"{text} {_narrated(query, events)}" if len(events) <= _TOLD else text, events, standings)


def _only_rumoured(events: Events, confirmed: Sequence[str] = ()) -> str:
    names = dict.fromkeys(event.competitor for event in events if event.competitor not in confirmed)
    return f" Only rumoured: {wording.listed(names)}." if names else ""


def _absence(query: Query, events: Events, everyone: Sequence[str]) -> Reply:
    active = {event.competitor for event in _facts(query, events)}
    idle = [name for name in everyone if name not in active]
    what = scope(query, named=False)
    if not idle:
        text = f"Each competitor has at least one {things(query, 1)}{what} on record."
        return Reply(text if everyone else "Memory holds no competitor yet.", [])
    rumours = [event for event in events if event.competitor in idle]
    text = f"{wording.listed(idle)} {'has' if len(idle) == 1 else 'have'} no {things(query, 0)}{what}"
    rows = [CompetitorRow(competitor=name, count=0, event_ids=[]) for name in idle]
    return Reply(f"{text} in memory.{_only_rumoured(rumours)}", rumours, rows)


def _pick(query: Query, events: Events) -> Reply:
    facts = _facts(query, events)
    pool, caveat = list(facts or events), _left_out(query, events) if facts else ""
    word = ORDER_WORDS[query.order]
    if query.order in ("largest", "smallest", "impact"):
        sized = [event for event in pool if _size(event) is not None]
        types = {event.event_type for event in pool}
        if query.order != "impact" and sized and (len(types) == 1 or types <= _SIZED_IN_MONEY):
            caveat += _unsized(len(pool) - len(sized)) + _currencies(sized)
            pool = sorted(sized, key=lambda event: _size(event) or 0, reverse=query.order == "largest")
        else:
            why = "No figures on record can be compared, so this is" if query.order != "impact" else "This is"
            caveat += f" {why} ranked by impact score."
            word = "least important" if query.order == "smallest" else ORDER_WORDS["impact"]
            pool.sort(key=lambda event: event.impact_score, reverse=query.order != "smallest")
    elif query.order == "oldest":
        pool.reverse()
    picked = pool[: query.limit]
    if len(picked) == 1:
        text = f"The {word} {things(query, 1)}{scope(query)} on record: {_narrated(query, picked)}"
        return Reply(text + caveat, picked)
    text = f"The {wording.number(len(picked))} {word} of {_counted(query, pool)} on record."
    return Reply(f"{text} {_narrated(query, picked[:1])}".strip() + caveat, picked)


def _total(query: Query, events: Events) -> Reply:
    facts = _facts(query, events)
    standings = _rows(query, facts, query.competitors if len(query.competitors) > 1 else [])
    text = f"{_sum(facts)} in " if _sum(facts) else "No amount is on record for "
    text += _counted(query, facts)
    if 1 < len(standings) <= max(_NAMED, len(query.competitors)):
        text += f": {_scores(query, standings, facts)}"
    unknown = _unsized(sum(event.amount is None for event in facts)) if _sum(facts) else ""
    unknown += f" {_narrated(query, facts)}" if len(facts) == 1 else ""
    return Reply(f"{text}.{unknown}{_left_out(query, events)}", facts, standings)


def _ranking(query: Query, events: Events, everyone: Sequence[str]) -> Reply:
    facts = _facts(query, events)
    lead, caveat = "", _left_out(query, events)
    if query.by_amount and not _sum(facts):
        query = query.model_copy(update={"by_amount": False})
        lead = "No amount is on record, so this ranks by number. "
    elif query.by_amount:
        caveat = _unsized(sum(event.amount is None for event in facts)) + _currencies(facts) + caveat
    # Having done nothing is doing the least, but raising nothing is not the smallest sum raised.
    with_idle = query.competitors or (query.order == "smallest" and not query.by_amount)
    standings = _rows(query, facts, everyone if with_idle else [])
    first = standings[0]
    leaders = [row for row in standings if _measure(query, row) == _measure(query, first)]
    standings = standings[: query.limit and max(query.limit, len(leaders))]
    most = f"{query.order} total in" if query.by_amount else "most" if query.order == "largest" else "fewest"
    verb, each = ("has", "") if len(leaders) == 1 else ("tie for", " each")
    text = f"{lead}{wording.listed(row.competitor for row in leaders)} {verb} the {most} {things(query, 2)}"
    scores = [_score(query, row, facts) for row in leaders]
    score = scores[0] + each if len(set(scores)) == 1 else wording.listed(scores)
    text += f"{scope(query, named=False)} on record: {score}."
    if others := standings[len(leaders) : len(leaders) + max(_NAMED, len(query.competitors)) - 1]:
        text += f" Then {_scores(query, others, facts)}."
    by_id = {event.id: event for event in facts}
    return Reply(text + caveat, [by_id[id_] for row in standings for id_ in row.event_ids], standings)


def _rows(query: Query, events: Events, also: Sequence[str]) -> list[CompetitorRow]:
    groups: dict[str, list[CompetitorEvent]] = {name: [] for name in also}
    named = {name_key(name): name for name in query.competitors}
    for event in events:
        # A deal may be on record only under its other party.
        party = named.get(name_key(event.competitor)) or named.get(name_key(event.counterparty or ""))
        groups.setdefault(party or event.competitor, []).append(event)
    rows = []
    for name, own in sorted(groups.items()):
        sizes = [size for event in own if (size := _size(event)) is not None] if query.by_amount else []
        total = _sum(own) if query.by_amount else ""
        amount = round(sum(sizes), 2) if sizes else None
        ids = [event.id for event in own]
        rows.append(CompetitorRow(competitor=name, count=len(own), amount=amount, total=total, event_ids=ids))
    sign = 1 if query.order == "smallest" else -1
    # By size, those with no event come last, and before them those with no figure.
    rows.sort(key=lambda row: sign * (_measure(query, row) or 0))
    return sorted(rows, key=lambda row: (not row.count and query.by_amount, _measure(query, row) is None))


def _measure(query: Query, row: CompetitorRow) -> float | None:
    return row.amount if query.by_amount and row.count else row.count


def _score(query: Query, row: CompetitorRow, events: Events) -> str:
    if query.by_amount and row.count:
        return row.total or "no amount on record"
    return _number(query, _among(events, row))


def _scores(query: Query, rows: Sequence[CompetitorRow], events: Events) -> str:
    return wording.listed(f"{row.competitor} with {_score(query, row, events)}" for row in rows)


def _among(events: Events, row: CompetitorRow) -> list[CompetitorEvent]:
    ids = set(row.event_ids)
    return [event for event in events if event.id in ids]


def _size(event: CompetitorEvent) -> float | None:
    if event.event_type is EventType.PRICING_CHANGE:
        return event.change_percent
    return event.amount if event.event_type is EventType.HIRING else money_of(event)


def _sum(events: Events) -> str:
    """Currencies are never added to one another."""
    sums: dict[str | None, float] = {}
    for event in events:
        if event.amount is not None:
            sums[event.currency] = sums.get(event.currency, 0) + event.amount
    jobs = " jobs" if all(event.event_type is EventType.HIRING for event in events) else ""
    return " plus ".join(wording.figure(amount, currency) + jobs for currency, amount in sums.items())


def _facts(query: Query, events: Events) -> list[CompetitorEvent]:
    """Rumours count only when nothing else was asked for."""
    return [event for event in events if event.is_fact or Status.ANNOUNCED not in query.statuses]


def _counted(query: Query, events: Events) -> str:
    return f"{wording.number(len(events))} {things(query, len(events))}{scope(query)}"


def _narrated(query: Query, events: Events) -> str:
    return " ".join(f"{narration.statement(e)} ({narration.when(e, query.as_of)})." for e in events)


def _rumours(query: Query, events: Events) -> str:
    count = len(events) - len(_facts(query, events))
    return f" That includes {wording.counted(count, 'rumour')}." if count else ""


def _left_out(query: Query, events: Events) -> str:
    rumours = Counter(event.competitor for event in events if not event.is_fact)
    if Status.ANNOUNCED not in query.statuses or not rumours:
        return ""
    return f" That leaves out {wording.counted(rumours.total(), 'rumour')} ({wording.listed(rumours)})."


def _unsized(count: int) -> str:
    return f" No figure is on record for {wording.number(count)} of them." if count else ""


def _currencies(events: Events) -> str:
    mixed = len({event.currency for event in events if event.currency}) > 1
    money = [event for event in events if event.event_type in _SIZED_IN_MONEY and money_of(event)]
    bare = len(money) > 1 and not all(event.currency for event in money)
    text = " The currencies differ, and are compared at approximate fixed rates." if mixed else ""
    return f"{text} A figure with no currency on record is compared as dollars." if bare else text
