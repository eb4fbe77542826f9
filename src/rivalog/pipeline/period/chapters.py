"""The moves that mattered, prices, promises and our own record."""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence

from rivalog.domain import announcements, narration, wording
from rivalog.domain.briefing import Claim
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.facts import Fact, FactKind
from rivalog.domain.forecasting import Prediction
from rivalog.domain.forecasting.scoring import track_record
from rivalog.domain.promises import Promise, ledger, record
from rivalog.domain.report import Chapter, Entry, Rows, Tone, table
from rivalog.domain.subjects import same_subject
from rivalog.domain.vocabulary import EventType, ReleaseStage
from rivalog.pipeline.handoffs import Comparison
from rivalog.pipeline.writer.moves import source_words, stories

_THINGS, _PLANS, _FORECASTS = 5, 6, 8
_TONES: dict[str, Tone] = {"kept": "good", "confirmed": "good", "open": "plain"}


def highlights(
    moves: Sequence[CompetitorEvent],
    compared: Mapping[str, Comparison],
    so_what: Mapping[str, Claim],
    snapshots: Mapping[str, str],
    until: dt.date,
) -> Chapter:
    claims: list[Claim] = []
    chosen: list[CompetitorEvent] = []
    for story in stories([event for event in moves if not event.is_routine]):
        event = story.event
        if any(_is_one_thing(event, other) for other in chosen):
            continue
        said = narration.statement(event)
        text = f"{said} ({narration.when(event, until)}). {narration.disputed_figures(event)}".strip()
        claims.append(Claim(text=text, event_ids=story.event_ids, quote=source_words(event, said, snapshots)))
        if event.id in compared:
            claims.append(compared[event.id].claim)
        claims += [so_what[id_] for id_ in story.event_ids if id_ in so_what]
        chosen.append(event)
        if len(chosen) == _THINGS:
            break
    if not chosen:
        return Chapter(kind="highlights", title="What mattered", note="Rivals made only routine changes.")
    title = f"The {wording.counted(len(chosen), 'thing')} that mattered"
    return Chapter(kind="highlights", title=title, claims=claims)


def _is_one_thing(one: CompetitorEvent, other: CompetitorEvent) -> bool:
    """A beta and its release are, and so are the parts of one day's new pricing."""
    is_one_pricing = one.date == other.date and one.event_type is other.event_type is EventType.PRICING_CHANGE
    name = one.competitor
    return name == other.competitor and (is_one_pricing or same_subject(one.subject, other.subject, name))


def prices(moves: Sequence[CompetitorEvent], until: dt.date) -> Iterator[Chapter]:
    changes, notices = Rows(), Rows()
    priced = (each for each in moves if each.event_type is EventType.PRICING_CHANGE and each.is_fact)
    for event in sorted(priced, key=lambda each: (each.competitor, each.date)):
        day = narration.when(event, until) + (", planned" if event.stage is ReleaseStage.PLANNED else "")
        if event.amount is not None and event.previous_amount not in (None, event.amount):
            before, after = (
                f"{wording.figure(amount or 0, event.currency)} {event.unit or ''}"[:80].strip()
                for amount in (event.previous_amount, event.amount)
            )
            what = Entry(text=narration.shortened(event.subject or event.title, 100), event_ids=[event.id])
            changes.append([event.competitor, day, what, before, after])
        else:
            said = event.title if event.prominence is None else announcements.own_words(event)
            notices.append(
                [event.competitor, day, Entry(text=narration.quoted(said, 240), event_ids=[event.id])]
            )
    if changes or not notices:
        note = "" if changes else "No change of price or allowance is on record for the period."
        figures = table(["Company", "When", "What", "Before", "After"], changes)
        yield Chapter(kind="prices", title="Prices before and after", note=note, table=figures)
    if notices:
        note, words = (
            "No figure before and after was read for these.",
            table(["Company", "When", "What"], notices),
        )
        yield Chapter(kind="prices", title="News of plans and prices", note=note, table=words)


def plans(shown: Mapping[str, Sequence[Fact]], since: dt.date, until: dt.date) -> Iterator[Chapter]:
    """By company, from its pricing pages."""

    def held(facts: Sequence[Fact], day: dt.date) -> Entry:
        some = [f for f in facts if f.kind is FactKind.PLAN and f.since <= day < (f.until or dt.date.max)]
        text = "; ".join(narration.shortened(fact.value, 80) for fact in some[:_PLANS]) or "not known"
        more = f"; and {wording.number(len(some) - _PLANS)} more" if some[_PLANS:] else ""
        return Entry(text=text + more, passages=[each for fact in some[:_PLANS] for each in fact.passages])

    rows: Rows = [[name, held(facts, since), held(facts, until)] for name, facts in shown.items() if facts]
    if rows:
        header = ["Company", f"On {wording.day(since)}", f"On {wording.day(until)}"]
        yield Chapter(kind="prices", title="Plans, side by side", table=table(header, rows))


def promised(history: Sequence[CompetitorEvent], since: dt.date, until: dt.date) -> Chapter:
    """Those made or settled in the period, and any with a day that is still owed or fell in it."""
    promises, events = ledger(history, until), {event.id: event for event in history}

    def is_live(each: Promise) -> bool:
        is_owed = each.status == "late" and not each.settled_on
        return is_owed or any(day and day >= since for day in (each.made_on, each.settled_on or each.due))

    def what(each: Promise) -> Entry:
        first, name = events[each.event_ids[0]], narration.shortened(each.subject, 120)
        is_a_beta = first.stage is ReleaseStage.PREVIEW
        text = name if is_a_beta else narration.quoted(announcements.own_words(first), 200)
        return Entry(text=text, event_ids=each.event_ids)

    live = list(filter(is_live, promises))
    rows: Rows = [
        [
            each.competitor,
            what(each),
            each.summary,
            Entry(text=each.status, tone=_TONES.get(each.status, "warning")),
        ]
        for each in live
    ]
    names = dict.fromkeys(each.competitor for each in live)
    records = (f"{name}, {record([each for each in promises if each.competitor == name])}" for name in names)
    note = f"On record in all: {'; '.join(records)}." if live else "No promise is on record for the period."
    owed = table(["Rival", "What", "When", "Status"], rows)
    return Chapter(kind="promises", title="What rivals promised", note=note, table=owed)


def our_record(due: Sequence[Prediction]) -> Chapter:
    """Only predictions that have fallen due: a hit settles early, and would flatter."""
    score, note = track_record(due), "No prediction of ours fell due in the period."
    if score.brier is not None:
        base = (
            ""
            if score.base_rate_brier is None
            else f", against {score.base_rate_brier:.2f} for the base rate"
        )
        note = f"{score.confirmed} of {score.count} that fell due came true. "
        note += f"Brier score {score.brier:.2f} (0 is perfect){base}. "
        note += (
            f"The table shows {_FORECASTS}." if score.count > _FORECASTS else "That is too few to judge by."
        )
    graded = sorted((p for p in due if p.status in ("confirmed", "refuted")), key=lambda p: not p.is_narrow)
    rows: Rows = [
        [
            narration.shortened(each.statement, 240),
            f"{each.probability:.0%}",
            Entry(
                text=each.status,
                event_ids=[each.settled_by] if each.settled_by else [],
                tone=_TONES.get(each.status, "warning"),
            ),
        ]
        for each in graded[:_FORECASTS]
    ]
    outcomes = table(["We predicted", "Chance", "Outcome"], rows)
    return Chapter(kind="record", title="Our own track record", note=note, table=outcomes)
