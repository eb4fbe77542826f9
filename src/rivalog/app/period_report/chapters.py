"""The chapters of a period in review: highlights, prices, promises, predictions and the matrix."""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence

from rivalog.app.dossiers import priced
from rivalog.domain import announcements, narration, wording
from rivalog.domain.base import grouped
from rivalog.domain.briefing import Claim
from rivalog.domain.capabilities import Cell, Matrix, State
from rivalog.domain.events import CompetitorEvent, Events
from rivalog.domain.facts import Fact, FactKind
from rivalog.domain.moves import same_subject
from rivalog.domain.predictions import Prediction, track_record
from rivalog.domain.promises import Promise, ledger, record
from rivalog.domain.report import Chapter, Rows, TableCell, Tone
from rivalog.domain.vocabulary import Direction, EventType, ReleaseStage
from rivalog.domain.watchlist import Topic
from rivalog.memory.store import HindsightStore
from rivalog.pipeline.engine import Comparison
from rivalog.pipeline.memory import snapshots_of
from rivalog.pipeline.stories import source_words, stories

_THINGS, _PLANS, _FORECASTS = 5, 6, 8
_COLUMNS, _OUR_MOVES = 6, 3
_RESULTS = ("Gained", "Lost", "To check", "Our move")
_GOOD = ("kept", "confirmed", "available", "Gained")
_BAD = ("late", "dropped", "refuted", "preview", "planned", "Lost")


def highlights(
    store: HindsightStore, moves: Events, compared: Mapping[str, Comparison], until: dt.date
) -> Chapter:
    retellings = store.briefings.retellings(moves, until)
    claims: list[Claim] = []
    chosen: list[CompetitorEvent] = []
    for story in stories([event for event in moves if not event.is_routine]):
        event = story.event
        if any(_is_one_thing(event, other) for other in chosen):
            continue
        fact, so_what = next((retellings[id_] for id_ in story.event_ids if id_ in retellings), (None, None))
        said = fact.what_changed.removesuffix(".") if fact else narration.statement(event)
        text = f"{said} ({narration.when(event, until)}). {narration.disputed_figures(event)}".strip()
        quote = source_words(event, said, snapshots_of(store, [event]))
        passages = fact.passages if fact else []
        claims.append(Claim(text=text, event_ids=story.event_ids, quote=quote, passages=passages))
        if event.id in compared:
            claims.append(compared[event.id].claim)
        if so_what:
            claims.append(so_what)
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


def prices(moves: Events, until: dt.date) -> Iterator[Chapter]:
    header, changes, news = ["Company", "When", "What", "Before", "After"], Rows(), Rows()
    priced = (each for each in moves if each.event_type is EventType.PRICING_CHANGE and each.is_fact)
    for event in sorted(priced, key=lambda each: (each.competitor, each.date)):
        day = narration.when(event, until) + (", planned" if event.stage is ReleaseStage.PLANNED else "")
        if event.amount is not None and event.previous_amount not in (None, event.amount):
            before, after = (
                f"{wording.figure(amount or 0, event.currency)} {event.unit or ''}"[:80].strip()
                for amount in (event.previous_amount, event.amount)
            )
            what = narration.shortened(event.subject or event.title, 100)
            changes.append([event.competitor, day, TableCell(text=what, event_ids=[event.id]), before, after])
        else:
            said = event.title if event.prominence is None else announcements.own_words(event)
            what = narration.quoted(said, 240)
            news.append([event.competitor, day, TableCell(text=what, event_ids=[event.id])])
    if changes or not news:
        note = "" if changes else "No change of price or allowance is on record for the period."
        yield Chapter(kind="prices", title="Prices before and after", note=note, header=header, rows=changes)
    if news:
        note = "We found no before-and-after figures for these."
        yield Chapter(kind="prices", title="Other pricing news", note=note, header=header[:3], rows=news)


def plans(store: HindsightStore, topic: Topic, since: dt.date, until: dt.date) -> Iterator[Chapter]:
    """By company, from its pricing pages."""

    def held(facts: Sequence[Fact], day: dt.date) -> TableCell:
        some = [f for f in facts if f.kind is FactKind.PLAN and f.since <= day < (f.until or dt.date.max)]
        text = wording.first_few([narration.shortened(fact.value, 80) for fact in some], _PLANS)
        cited = [passage for fact in some[:_PLANS] for passage in fact.passages]
        return TableCell(text=text or "not known", passages=cited)

    shown = ((each.name, priced(store, each.name, until)) for each in topic.competitors)
    if rows := [[name, held(facts, since), held(facts, until)] for name, facts in shown if facts]:
        header = ["Company", f"On {wording.day(since)}", f"On {wording.day(until)}"]
        yield Chapter(kind="prices", title="Plans, side by side", header=header, rows=rows)


def promised(history: Events, since: dt.date, until: dt.date) -> Chapter:
    """Those made or settled in the period, and any with a day that is still owed or fell in it."""
    promises, events = ledger(history, until), {event.id: event for event in history}

    def is_live(each: Promise) -> bool:
        is_owed = each.status == "late" and not each.settled_on
        return is_owed or any(day and day >= since for day in (each.made_on, each.settled_on or each.due))

    def what(each: Promise) -> TableCell:
        first, name = events[each.event_ids[0]], narration.shortened(each.subject, 120)
        is_a_beta = first.stage is ReleaseStage.PREVIEW
        text = name if is_a_beta else narration.quoted(announcements.own_words(first), 200)
        return TableCell(text=text, event_ids=each.event_ids)

    live = list(filter(is_live, promises))
    rows = [[each.competitor, what(each), each.summary, _status(each.status)] for each in live]
    names = dict.fromkeys(each.competitor for each in live)
    records = (f"{name}, {record([each for each in promises if each.competitor == name])}" for name in names)
    note = f"Overall: {'; '.join(records)}." if live else "No promise is on record for the period."
    header = ["Rival", "What", "When", "Status"]
    return Chapter(kind="promises", title="What rivals promised", note=note, header=header, rows=rows)


def _tone(word: str) -> Tone:
    return "good" if word in _GOOD else "warning" if word in _BAD else "plain"


def _status(status: str, event_id: str | None = None) -> TableCell:
    cited = [event_id] if event_id else []
    text = {"confirmed": "came true", "refuted": "did not come true"}.get(status, status)
    return TableCell(text=text, tone=_tone(status), event_ids=cited)


def our_record(due: Sequence[Prediction]) -> Chapter:
    """Only predictions that have fallen due: those that came true early would flatter the record."""
    score, note = track_record(due), "No prediction of ours was due in the period."
    if score.brier is not None:
        note = f"{score.confirmed} of {score.count} that were due came true. "
        note += f"Brier score {score.brier:.2f} (lower is better)"
        if score.base_rate_brier is not None:
            note += f", against {score.base_rate_brier:.2f} for the base rate"
        is_enough = score.count > _FORECASTS
        note += f". The table shows {_FORECASTS}." if is_enough else ". That is too few to judge by."
    graded = sorted((p for p in due if p.status in ("confirmed", "refuted")), key=lambda p: not p.is_narrow)
    rows = [
        [narration.shortened(p.statement, 240), f"{p.probability:.0%}", _status(p.status, p.settled_by)]
        for p in graded[:_FORECASTS]
    ]
    header = ["We predicted", "Chance", "Outcome"]
    return Chapter(kind="record", title="Our own track record", note=note, header=header, rows=rows)


def grid(matrix: Matrix, own: str | None, since: dt.date) -> Iterator[Chapter]:
    if not matrix.cells:
        note = "The topic tracks no capability yet. Name some in its matrix, and they are compared here."
        yield Chapter(kind="matrix", title="Who has what", note=note)
        return

    def shown(cell: Cell) -> TableCell:
        mark = " (set by hand)" if cell.ruling else " (new)" if _has_changed(cell, since) else ""
        cited = [] if cell.ruling else cell.passages[:1]
        return TableCell(text=cell.state.label + mark, passages=cited, tone=_tone(cell.state))

    cells = {(cell.capability, cell.competitor): shown(cell) for cell in matrix.cells}
    note = f"On {wording.day(matrix.as_of)}. “Not known” means that no page we read says either way."
    names = sorted(matrix.competitors, key=lambda name: name != own)
    for first in range(0, len(names), _COLUMNS):
        some = names[first : first + _COLUMNS]
        header = ["Capability", *(f"{name} (us)" if name == own else name for name in some)]
        rows = [[wording.capitalised(row), *(cells[row, who] for who in some)] for row in matrix.capabilities]
        yield Chapter(kind="matrix", title="Who has what", note=note, header=header, rows=rows)
    rows = []
    for cell in (cell for cell in matrix.cells if _has_changed(cell, since)):
        after = TableCell(text=cell.summary, passages=[cell.turning_point])
        rows.append([wording.capitalised(cell.capability), cell.competitor, cell.before.label, after])
    header = ["Capability", "Company", "Before", "After"]
    note = "" if rows else "No source announced a change to these capabilities in the period."
    yield Chapter(kind="matrix", title="What changed in the matrix", note=note, header=header, rows=rows)


def gains_and_losses(
    matrix: Matrix, own: str, since: dt.date, moves: Events, compared: Mapping[str, Comparison]
) -> Chapter:
    """`moves` are everyone's, the most important first."""
    sides: dict[str, list[TableCell]] = {label: [] for label in _RESULTS}
    for event in moves:
        said = f"{narration.statement(event)} ({narration.when(event, matrix.as_of)})."
        if event.competitor == own and event.is_fact and not event.is_routine and "“" not in said:
            sides["Our move"].append(TableCell(text=said, event_ids=[event.id]))
        elif (found := compared.get(event.id)) and (side := _side_of(event, found)):
            sides[side].append(TableCell(**dict(found.claim) | {"text": f"{said} {found.claim.text}"}))
    new = [cell.capability.casefold() for cell in matrix.column(own) if _has_changed(cell, since)]
    untold = [each for each in sides["Our move"] if not any(what in each.text.casefold() for what in new)]
    sides["Our move"] = untold[:_OUR_MOVES]
    told = [entry.text.casefold() for entry in (*sides["Gained"], *sides["Lost"])]
    for what in matrix.capabilities:
        about_it = [text for text in told if what.casefold() in text]
        changed = (cell for cell in matrix.row(what) if _has_changed(cell, since))
        moved = (c for c in changed if not any(text.startswith(c.competitor.casefold()) for text in about_it))
        for cells in grouped(moved, lambda cell: (cell.state, cell.competitor == own)).values():
            side, entry = _shift(cells, matrix.row(what), own)
            sides.get(side, []).append(entry)
    rows = [[TableCell(text=label, tone=_tone(label)), each] for label in sides for each in sides[label]]
    missing = [noun for noun, side in (("gain", "Gained"), ("loss", "Lost")) if not sides[side]]
    note = f"We found no {' or '.join(missing)} for {own}." if missing else ""
    header = ["Result", "Why"]
    return Chapter(kind="standing", title="Where we gained and lost", note=note, header=header, rows=rows)


def _side_of(event: CompetitorEvent, found: Comparison) -> str:
    if not found.advice:
        return ""
    if event.stage is ReleaseStage.RETIRED or (event.direction is Direction.UP and found.lift < 1):
        return "Gained"
    return "Lost" if found.lift > 1 and event.stage is not ReleaseStage.PLANNED else ""


def _shift(moved: Sequence[Cell], row: Sequence[Cell], own: str) -> tuple[str, TableCell]:
    """The `moved` cells are ours, or rivals' that came to the same state."""
    first, ours = moved[0], next(cell for cell in row if cell.competitor == own)
    is_gone, others = first.state is State.RETIRED, [ours]
    if first.competitor == own:
        others = [cell for cell in row if cell.has_it and cell.competitor != own]
        field = wording.listed(cell.competitor for cell in others)
        text = f"Rivals that have it: {field}." if field else "No rival is known to have it."
        side = "Lost" if is_gone else "Gained" if first.has_it else ""
    elif ours.state is State.UNKNOWN:
        text, side = "Our own pages do not mention it.", "To check" if first.has_it else ""
    elif is_gone:
        text, side = f"Ours is {ours.state.phrase}.", "Gained" if ours.has_it else ""
    else:
        is_level = ours.state is first.state
        text = "Having it no longer sets us apart from them." if is_level else f"Ours is {ours.state.phrase}."
        side = "Lost" if first.has_it else ""
    names = wording.listed(cell.competitor for cell in moved)
    cited = [cell.turning_point for cell in moved]
    cited += [passage for cell in others if not cell.ruling for passage in cell.passages[:1]]
    now = f"{wording.capitalised(first.capability)}: now {first.state.phrase} at {names}."
    return side, TableCell(text=f"{now} {text}", passages=cited)


def _has_changed(cell: Cell, since: dt.date) -> bool:
    """A first mention is no change, as it may have been so for long. Nor is a beta of what is on sale."""
    if cell.before is State.AVAILABLE and cell.state is not State.RETIRED:
        return False
    was_said = any(each.published and each.published < since for each in cell.passages)
    is_news = (cell.is_announced and not was_said) or cell.before is not State.UNKNOWN
    return is_news and not cell.ruling and cell.since is not None and cell.since >= since
