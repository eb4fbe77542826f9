"""Strategies, predictions and how well those have done."""

import datetime as dt
from collections.abc import Sequence
from functools import partial
from typing import Annotated

from typer import Argument, Option

from rivalog import app
from rivalog.cli import options as opt
from rivalog.cli import output as out
from rivalog.cli.options import Store
from rivalog.domain import narration, wording
from rivalog.domain.base import as_input_error
from rivalog.domain.predictions import CalibrationBin, Prediction, Score, TrackRecord, track_record
from rivalog.domain.profiles import LABELS
from rivalog.domain.strategy import Strategy

commands = opt.Commands()
_CHART_WIDTH = 40


@commands.add("strategy Pinecone", "strategy Pinecone --versions")
def strategy(
    store: Store,
    competitor: opt.AnyCompetitor = None,
    versions: Annotated[bool, Option("--versions", help="Show what each briefing run thought.")] = False,
    as_of: opt.AsOf = None,
) -> None:
    """Show what a competitor is up to, period by period."""
    day = store.clock(as_of)
    names = app.competitors.names_or_all(store, [] if competitor is None else [competitor])
    if versions:
        found = [each for name in names for each in app.forecasts.strategy_versions(store, name, day)]
    else:
        found = [store.get_strategy(name, as_of=day) for name in names]
    if versions or competitor is None:
        rows = ((s.competitor, s.assessed_on, s.direction, f"{s.confidence:.0%}", s.summary) for s in found)
        hint = "No briefing run has assessed a strategy yet." if names else out.NO_COMPETITORS
        out.show_list(found, ["competitor", "assessed", "direction", "confidence", "strategy"], rows, hint)
    else:
        out.show_result(found[0], partial(_show_strategy, store, day))


def _show_strategy(store: Store, day: dt.date, assessed: Strategy) -> None:
    aside = f"{assessed.direction}, confidence {assessed.confidence:.0%}" if assessed.direction else ""
    out.show(out.heading(assessed.competitor, aside), wording.capitalised(assessed.summary))
    rows = []
    for period in assessed.timeline:
        events = store.get_events(period.event_ids, as_of=day)
        cited = (events[id_] for id_ in period.event_ids if id_ in events)
        top = sorted(cited, key=lambda event: -event.impact_score)[:3]
        mentions = "\n".join(narration.mention(event, day) for event in top)
        confidence = f"{period.confidence:.0%}" if period.confidence else ""
        rows.append((period.period, period.strategy, ", ".join(period.themes), confidence, mentions))
    if rows:
        header = ["period", "strategy", "themes", "confidence", "key events"]
        out.show("", out.table(header, rows, wrapping=(2, -1)))


@commands.add("compare Pinecone Qdrant Weaviate")
def compare(
    store: Store,
    competitors: Annotated[
        opt.Strings, Argument(help="Default: all.", autocompletion=opt.complete_competitor)
    ] = None,
    as_of: opt.AsOf = None,
) -> None:
    """Set competitors side by side."""
    day = store.clock(as_of)
    summaries = app.competitors.compare(store, competitors or [], day)
    if out.json_wanted.get() or not summaries:
        out.show_done(summaries, out.NO_COMPETITORS, out.tell)
        return
    columns = [
        {
            "": each.profile.competitor,
            "strategy": each.strategy.name or each.strategy.summary,
            "direction": each.strategy.direction,
            "themes": ", ".join(each.strategy.themes),
            **{label: str(each.profile.readings[name]) for name, label in LABELS.items()},
            "top recent move": each.top_move and narration.mention(each.top_move, day),
            "open predictions": len(each.predictions),
        }
        for each in summaries
    ]
    for first in range(0, len(columns), 4):
        some = columns[first : first + 4]
        header, *rows = ([label, *(column[label] for column in some)] for label in some[0])
        out.show(out.table([str(name) for name in header], rows, wrapping=range(1, 5)), "")


@commands.add("predictions", "predictions Pinecone --status pending", "predictions --record --json")
def predictions(
    store: Store,
    competitor: opt.AnyCompetitor = None,
    status: Annotated[
        str | None, Option("--status", metavar="STATUS", help="pending, confirmed, refuted or void.")
    ] = None,
    record: Annotated[bool, Option("--record", help="Show only the track record.")] = False,
    as_of: opt.AsOf = None,
) -> None:
    """List predictions, with their track record and calibration."""
    name = None if competitor is None else store.get_competitor(competitor).name
    listed = store.get_predictions(name, status, as_of=as_of)
    scored = track_record(store.get_predictions(name, as_of=as_of))
    if out.json_wanted.get():
        out.show_json(scored if record else listed)
        return
    if not record:
        _show_predictions(*listed)
    _show_record(scored)


@commands.add(
    'predict Acme "Acme will cut prices by June" --type pricing_change --direction down '
    "--probability 0.4 --deadline 2026-06-30 --event 3f9c2a1b7d",
)
def predict(
    store: Store,
    competitor: opt.CompetitorName,
    statement: Annotated[str, Argument(help="In plain words.")],
    type: Annotated[str, Option("--type", metavar="TYPE", help="The type of move that confirms it.")],
    probability: Annotated[float, Option(metavar="P", help="From 0 to 1.")],
    deadline: Annotated[str, opt.day_option("The last day on which it can come true.")],
    event: Annotated[list[str], Option(metavar="ID", help="A stored event that it rests on.")],
    direction: Annotated[str | None, Option(metavar="up|down", help="Of the price or the headcount.")] = None,
    min_amount: Annotated[
        float | None, Option(metavar="AMOUNT", help="The least size that confirms it.")
    ] = None,
    currency: Annotated[str | None, Option(metavar="CODE", help="Of that size, such as USD.")] = None,
    theme: Annotated[
        str | None, Option("--theme", metavar="THEME", help="Such as security or enterprise.")
    ] = None,
    subtype: opt.Subtype = None,
    as_of: opt.AsOf = None,
) -> None:
    """Record a prediction of your own. Briefing runs grade it."""
    name = store.get_competitor(competitor).name
    move = {
        "competitor": name,
        "event_type": type,
        "subtype": subtype,
        "direction": direction,
        "theme": theme,
    }
    size = {"min_amount": min_amount, "currency": currency}
    claim = {"statement": statement, "probability": probability, "deadline": deadline, "event_ids": event}
    with as_input_error():
        made = Prediction.model_validate(move | size | claim)
    out.show_result(store.add_prediction(made, as_of=as_of), _show_predictions)


@commands.add('settle 9b1f04ce confirmed --reason "Heard it from their customer"')
def settle(
    store: Store,
    prediction_id: Annotated[str, Argument(metavar="ID", help="As `rivalog predictions` lists it.")],
    status: Annotated[str, Argument(help="confirmed, refuted or void; pending hands it back to the runs.")],
    reason: opt.Reason = "",
    as_of: opt.AsOf = None,
) -> None:
    """Overrule a prediction's grade."""
    kept = store.update_prediction_status(prediction_id, status, reason=reason, as_of=as_of)
    out.show_result(kept, _show_predictions)


@commands.add("backtest", "backtest --horizon 60 --json")
def backtest(
    store: Store,
    horizon: Annotated[int, Option(metavar="DAYS", help="How far ahead each forecast looks.")] = 30,
    as_of: opt.AsOf = None,
) -> None:
    """Forecast through the store's history with only what was known then, and score it."""
    result = app.forecasts.backtest(store, store.clock(as_of), horizon)
    if out.json_wanted.get() or not result.forecasts:
        needs = f"90 days of events, and {horizon} more to check"
        out.show_done(result, f"There is too little history: a backtest needs {needs}.", out.tell)
        return
    rows = [
        ("forecasts", f"{len(result.forecasts):,}"),
        ("Brier score (lower is better)", _score(result.brier)),
        ("  of each company's own frequency", _score(result.own_frequency_brier)),
        ("  of the market's frequency", _score(result.market_frequency_brier)),
        ("expected calibration error", _score(result.calibration_error)),
    ]
    out.show(out.table([], rows))
    _show_calibration(result.calibration)


def _show_predictions(*listed: Prediction) -> None:
    rows = (
        (p.id, p.made_on, p.status, _score(p.probability, ".0%"), _score(p.base_rate, ".0%"), p.statement)
        for p in listed
    )
    hint = "No predictions. Briefings make them once there is history; `rivalog predict` records yours."
    out.show_list(listed, ["id", "made", "status", "chance", "base rate", "statement"], rows, hint)


def _show_record(record: TrackRecord) -> None:
    if not record.count:
        out.tell("There is no track record yet: no prediction has been settled.")
        return
    groups: list[tuple[str, Score]] = [("all", record)]
    groups += [row for split in (record.by_engine, record.by_type) if len(split) > 1 for row in split.items()]
    rows = (
        (name, s.count, s.confirmed, s.refuted, s.void, s.pending, _score(s.brier), _score(s.base_rate_brier))
        for name, s in groups
    )
    header = ["", "scored", "confirmed", "refuted", "void", "pending", "Brier", "base rate's"]
    out.show(out.heading("Track record", "a lower Brier score is better"))
    out.show(out.table(header, rows, wrapping=()))
    _show_calibration(record.calibration)
    if len(record.by_engine) > 1:
        for engine, score in record.by_engine.items():
            _show_calibration(score.calibration, f"Calibration, {engine}")


def _show_calibration(bins: Sequence[CalibrationBin], title: str = "Calibration") -> None:
    def bar(part: CalibrationBin) -> str:
        filled = round(part.observed * _CHART_WIDTH)
        cells = ["█" if at < filled else "·" for at in range(_CHART_WIDTH)]
        cells[min(int(part.predicted * _CHART_WIDTH), _CHART_WIDTH - 1)] = "◆"
        return "".join(cells)

    if bins:
        rows = ((f"{part.predicted:.0%}", f"{part.observed:.0%}", part.count, bar(part)) for part in bins)
        aside = "the bar is what happened, ◆ what was said"
        out.show(out.heading(title, aside), out.table(["said", "happened", "count", ""], rows, wrapping=()))


def _score(value: float | None, format: str = ".3f") -> str:
    return "" if value is None else f"{value:{format}}"
