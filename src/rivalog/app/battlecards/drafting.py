"""Drafting a battlecard from the dossier, the matrix, prices, promises and moves."""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence

from rivalog.app import assessments, capabilities, competitors
from rivalog.app.battlecards import card_lines
from rivalog.app.battlecards.card_lines import RECENT_DAYS
from rivalog.app.battlecards.flags import flagged_notes
from rivalog.app.dossiers import dossier
from rivalog.domain import narration, wording
from rivalog.domain.base import days_before
from rivalog.domain.battlecard import Battlecard, CardLine, CurrentPrices, LineEdit, Part
from rivalog.domain.briefing import Claim
from rivalog.domain.capabilities import Cell
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.facts import Dossier
from rivalog.domain.passages import Passage
from rivalog.domain.plays import BROADENING, PLAYS, REFINING
from rivalog.domain.predictions import Engine, Prediction
from rivalog.domain.profiles import Profile
from rivalog.domain.promises import ledger
from rivalog.domain.strategy import Strategy
from rivalog.domain.vocabulary import EventType
from rivalog.domain.watchlist import Health, SourceHealth, Topic
from rivalog.language.capabilities.phrasing import known as usual_capabilities
from rivalog.language.facts.sentences import ADMISSION_KEYWORDS, admissions
from rivalog.memory.analysis.card_notes import CardNotes
from rivalog.memory.search.passages import PassageFilter
from rivalog.memory.store import DayLike, HindsightStore

_STALE_PRICE_DAYS = 30
_ANYONES_STRATEGY = (None, *(play.name for play in (*PLAYS, BROADENING, REFINING) if not play.changes_course))
_MOST_MOVES, _MOST_PRICE_MOVES = 6, 2
_ROOM = dict.fromkeys(Part, 4) | {Part.PITCH: 6, Part.PRICES: 7, Part.WEAKNESSES: 5, Part.OUTLOOK: 3}


def battlecard(
    store: HindsightStore, competitor: str, as_of: DayLike = None, topic_name: str | None = None
) -> Battlecard:
    """The card as memory stands on the day. An unknown competitor is an error that offers the nearest.

    It is set against our own company in the named topic, or else in the first that has one and watches them.
    """
    day, known = store.clock(as_of), store.get_competitor(competitor)
    name = known.name
    topics = [t for t in store.watchlists.all() if name in (rival.name for rival in t.rivals)]
    topic = next((t for t in [t for t in topics if t.name == topic_name] or topics if t.own), None)
    own = topic.own.name if topic and topic.own else None
    if own and not store.get_documents(competitor=own, as_of=day) and store.get_documents(competitor=own):
        own = None  # it was first read after this day
    health = store.readings.health(day, names=[name, own] if own else [name])
    profile, edits = competitors.profile(store, name, day), CardNotes(store.database).line_edits(name, day)
    facts, history = dossier(store, name, day), store.get_history(name, as_of=day)
    prices, our_prices = _prices(store, name, day, health), _prices(store, own, day, health) if own else []
    rows, notices = _compared(store, topic, own, name, day) if topic and own else ([], [])
    we_have, they_have = card_lines.gaps(rows)
    limits = store.passages.by_keywords(
        ADMISSION_KEYWORDS, PassageFilter(day, [name], days_before(day, RECENT_DAYS)), 100
    )
    promised = ledger(history, day)
    unreleased = {id_ for each in promised if not each.settled_on for id_ in each.event_ids}
    history.sort(key=lambda event: card_lines.worth(event, day), reverse=True)
    moves = [(event, card_lines.move(event, day, event.id in unreleased)) for event in history]
    price_moves, recent = _latest([m for m in moves if edits.get(m[1].id, LineEdit()).state != "hidden"], day)
    strategy, pending = store.get_strategy(name, as_of=day), store.get_predictions(name, "pending", as_of=day)
    direction = assessments.still_supported(store, assessments.direction(strategy, profile), day)
    expect = assessments.still_supported(store, assessments.expectations(pending, profile), day)

    drafts = [
        *card_lines.pitch(facts, bool(rows)),
        *card_lines.parity(rows),
        *_price_lines(store, facts, prices, own, our_prices),
        *(card_lines.gap(Part.WE_HAVE, row) for row in we_have),
        *(card_lines.gap(Part.THEY_HAVE, row) for row in they_have),
        *(line for each in promised for line in card_lines.promise(each, day)),
        *list(map(card_lines.admission, admissions(limits, known.names)))[:2],
    ]
    told = {id_ for line in drafts for id_ in line.event_ids}
    told |= {id_ for each in promised if each.settled_on for id_ in each.event_ids[:-1]}  # since overtaken
    quoted = {passage.quote for line in drafts if line.part is Part.PRICES for passage in line.passages}
    retellings = store.briefings.retellings(history, day)
    for event, line in moves:
        is_current = any(event.id in claim.event_ids for claim in price_moves)
        is_new = is_current and not quoted.intersection(item.quote for item in event.evidence)
        if line.id in edits or (event.id not in told and (is_new or line.part is not Part.PRICES)):
            drafts.append(card_lines.retold(line, event, retellings.get(event.id)))
    lines, hidden = _arranged([*drafts, *_outlook(store, profile, strategy, pending)], edits)
    notes = flagged_notes(store, known, own, facts)
    flags = [flag for note in notes for flag in note.flags]
    claims = [*price_moves, *recent, *direction, *expect, *lines, *hidden, *flags]
    events = store.get_events({id_ for claim in claims for id_ in claim.event_ids}, as_of=day)
    warnings = (page.warning for page in [*prices, *our_prices] if page.warning)
    return Battlecard(
        competitor=name,
        own=own,
        is_compared=bool(rows),
        as_of=day,
        profile=profile,
        lines=lines,
        hidden=hidden,
        we_have=we_have,
        they_have=they_have,
        prices=prices,
        price_moves=price_moves,
        moves=recent,
        direction=direction,
        expect=expect,
        notes=notes,
        events=sorted(events.values(), key=lambda event: (event.date, event.id), reverse=True),
        notices=[*notices, *warnings, *_caveats(profile, health)],
    )


def _compared(
    store: HindsightStore, topic: Topic, own: str, name: str, day: dt.date
) -> tuple[list[tuple[Cell, Cell]], list[str]]:
    """Our cell and theirs in each row, and what the reader should know of them."""
    unread = [who for who in (own, name) if not store.passages.extent(PassageFilter(day, [who])).documents]
    if unread:
        return [], [f"No pages of {wording.listed(unread)} have been read, so no capability is compared."]
    matrix = capabilities.matrix(store, topic.name, competitors=[own, name], as_of=day)
    rows = list(zip(matrix.column(own), matrix.column(name), strict=True))
    if not matrix.proposed:
        return rows, []
    # A phrase that merely recurs in posts may be no capability at all.
    usual = {names[0] for names in usual_capabilities()}
    notice = "Common capabilities are compared. To compare the ones you sell on, add them to the matrix."
    return [row for row in rows if row[0].capability in usual], [notice]


def _price_lines(
    store: HindsightStore,
    facts: Dossier,
    prices: list[CurrentPrices],
    own: str | None,
    ours: list[CurrentPrices],
) -> list[CardLine]:
    lines = list(card_lines.plans(prices, ours)) or card_lines.terms(facts, "Their pricing")[:3]
    if not (own and lines) or (prices and ours):
        return lines
    listed = [each.model_copy(update={"text": f"Our {each.text}"}) for each in card_lines.plans(ours, [])]
    return [*lines, *(listed[:3] or card_lines.terms(dossier(store, own, facts.as_of), "Our pricing")[:2])]


def _latest(moves: Sequence[tuple[CompetitorEvent, CardLine]], day: dt.date) -> Iterator[list[Claim]]:
    """The last pricing changes, then the other top moves. `moves` has the most important first."""
    priced = [move for move in moves if move[0].is_fact and move[0].event_type is EventType.PRICING_CHANGE]
    priced = sorted(priced, key=lambda move: move[0].date, reverse=True)[:_MOST_PRICE_MOVES]
    top = [move for move in moves if move not in priced][:_MOST_MOVES]
    # Routine releases fill it only up to half, or they would bury the notable moves.
    top = [move for n, move in enumerate(top) if not move[0].is_routine or n < _MOST_MOVES // 2]
    for some in (priced, sorted(top, key=lambda move: move[0].date, reverse=True)):
        yield [
            Claim(text=f"{wording.capitalised(narration.when(e, day))}: {line.text}", event_ids=[e.id])
            for e, line in some
        ]


def _outlook(
    store: HindsightStore, profile: Profile, strategy: Strategy, pending: Sequence[Prediction]
) -> Iterator[CardLine]:
    """The user's own predictions, and the strategy unless it would fit any company."""
    claims = assessments.expectations([each for each in pending if each.engine is Engine.PERSON], profile)
    if strategy.name not in _ANYONES_STRATEGY and len(strategy.event_ids) > 1:
        text = f"Our assessment: {strategy.summary.rstrip('.')}."
        claims.append(Claim(text=text, event_ids=strategy.event_ids))
    for claim in assessments.still_supported(store, claims, profile.as_of):
        text, cited = claim.text, claim.event_ids
        day = max(event.date for event in store.get_events(cited, as_of=profile.as_of).values())
        key = f"{text[:40]} {cited[0]}"
        yield card_lines.line(Part.OUTLOOK, key, text, day, event_ids=cited, kind="assessment")


def _arranged(
    drafts: Sequence[CardLine], edits: Mapping[str, LineEdit]
) -> tuple[list[CardLine], list[CardLine]]:
    """Those that are shown and those that are hidden. A hidden line gives its room to the next."""
    lines = list({line.id: line.amended(edits.get(line.id)) for line in drafts}.values())
    shown: list[CardLine] = []
    asked: list[tuple[int, CardLine]] = []
    for part in Part:
        if part is Part.QUESTIONS:  # each part's first question, then each part's second
            lines += [line.amended(edits.get(line.id)) for _, line in sorted(asked, key=lambda pair: pair[0])]
        its = [line for line in lines if line.part is part and line.state != "hidden"]
        pinned = [line for line in its if line.state == "pinned"]
        others = [line for line in its if line.state == "shown"][: max(0, _ROOM[part] - len(pinned))]
        if part is Part.MOVES:
            others.sort(key=lambda line: line.day or dt.date.min, reverse=True)
        shown += [*pinned, *others]
        for n, line in enumerate(each for each in [*pinned, *others] if each.question):
            cites = {"passages": line.passages, "event_ids": line.event_ids, "first_seen": line.first_seen}
            question = card_lines.line(Part.QUESTIONS, f"ask {line.id}", line.question, line.day, **cites)
            asked.append((n, question))
    return shown, [line for line in lines if line.state == "hidden"]


def _prices(
    store: HindsightStore, name: str, day: dt.date, health: Sequence[SourceHealth]
) -> list[CurrentPrices]:
    found = []
    for page in competitors.pricing(store, name, day):
        watched = [s for s in health if (s.competitor, s.kind, s.target) == (name, "pricing", page.url)]
        read_on = max([page.unchanged_since, *(source.last_read for source in watched if source.last_read)])
        title, warning = f"{wording.possessive(name)} pricing page", ""
        if any(s.status is Health.FAILED for s in watched) or (day - read_on).days > _STALE_PRICE_DAYS:
            since = wording.day(read_on, day)
            warning = f"{title} has not been read since {since}, so check before quoting it."
        cited = Passage(
            competitor=name, quote="", url=page.url, published=read_on, title=title, snapshot_id=""
        )
        fields = {field: getattr(page, field) for field in ("url", "unchanged_since", "plans", "notes")}
        found.append(CurrentPrices(**fields, read_on=read_on, warning=warning, passage=cited))
    return found


def _caveats(profile: Profile, health: Sequence[SourceHealth]) -> Iterator[str]:
    name, count = profile.competitor, profile.total_events
    if profile.is_thin:
        moves = wording.counted(count, "confirmed move")
        yield f"{name} has {'only ' if count else ''}{moves} on record, so this card is tentative."
    if count and not profile.basis["momentum"]:
        yield f"{name} has no move on record in the last {RECENT_DAYS} days. Those below are older."
    if failing := {s.target for s in health if s.competitor == name and s.status is Health.FAILED}:
        sources = wording.capitalised(wording.counted(len(failing), "source"))
        why = "`rivalog doctor` says why."
        yield f"{sources} could not be read at the last try, so moves may be missing. {why}"
