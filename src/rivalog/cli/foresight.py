"""Strategies, predictions and how well those have done."""

import datetime as dt
from collections.abc import Sequence
from typing import Annotated

import typer

from rivalog.app.settings import open_store
from rivalog.cli import options
from rivalog.cli.events import NO_COMPETITORS
from rivalog.cli.options import command
from rivalog.cli.output import show, show_json, table, tell
from rivalog.domain import narration, wording
from rivalog.domain.base import as_input_error
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.predictions import CalibrationBin, Prediction, Score, TrackRecord, track_record
from rivalog.domain.strategy import Strategy

commands = typer.Typer()
_PANEL = "Strategy and predictions"
_CHART_WIDTH = 40


@command(commands, _PANEL, "strategy Pinecone", "strategy Pinecone --versions")
def strategy(
    competitor: options.AnyCompetitor = None,
    versions: Annotated[
        bool, typer.Option("--versions", help="Show what each briefing run thought.")
    ] = False,
    as_of: options.AsOf = None,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Show what a competitor is up to, period by period."""
    from rivalog.app.competitors import names_or_all

    with open_store(db) as store:
        day = store.clock(as_of)
        names = names_or_all(store, [] if competitor is None else [competitor])
        if versions:
            found = [version for name in names for version in store.forecasts.strategy_versions(name, day)]
        else:
            found = [store.get_strategy(name, as_of=day) for name in names]
        key_ids = [id_ for each in found for period in each.timeline for id_ in period.event_ids]
        events = store.get_events(key_ids, as_of=day)
    if json:
        show_json(found if competitor is None or versions else found[0])
    elif not found:
        tell("No briefing run has assessed a strategy yet." if names else NO_COMPETITORS)
    elif versions or competitor is None:
        rows = ((s.competitor, s.assessed_on, s.direction, f"{s.confidence:.0%}", s.summary) for s in found)
        show(table(["competitor", "assessed", "direction", "confidence", "strategy"], rows))
    else:
        _show_strategy(found[0], events, day)


@command(commands, _PANEL, "compare Pinecone Qdrant Weaviate")
def compare(
    competitors: Annotated[
        list[str] | None, typer.Argument(help="Default: all.", autocompletion=options.complete_competitor)
    ] = None,
    as_of: options.AsOf = None,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Set competitors side by side."""
    from rivalog.app.competitors import compare
    from rivalog.domain.profiles import LABELS

    with open_store(db) as store:
        day = store.clock(as_of)
        standings = compare(store, competitors or [], day)
    if json:
        show_json(standings)
        return
    if not standings:
        tell(NO_COMPETITORS)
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
        for each in standings
    ]
    for first in range(0, len(columns), 4):
        some = columns[first : first + 4]
        header, *rows = ([label, *(column[label] for column in some)] for label in some[0])
        show(table([str(name) for name in header], rows, wrapping=range(1, 5)), "")


@command(
    commands, _PANEL, "predictions", "predictions Pinecone --status pending", "predictions --record --json"
)
def predictions(
    competitor: options.AnyCompetitor = None,
    status: Annotated[
        str | None, typer.Option(metavar="STATUS", help="pending, confirmed, refuted or void.")
    ] = None,
    record: Annotated[bool, typer.Option("--record", help="Show only the track record.")] = False,
    as_of: options.AsOf = None,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """List predictions, with their track record and calibration."""
    with open_store(db) as store:
        name = None if competitor is None else store.get_competitor(competitor).name
        listed = store.get_predictions(name, status, as_of=as_of)
        scored = track_record(store.get_predictions(name, as_of=as_of))
    if json:
        show_json(scored if record else listed)
        return
    if not record:
        show_predictions(listed)
    _show_record(scored)


@command(
    commands,
    _PANEL,
    'predict Acme "Acme will cut prices by June" --type pricing_change --direction down '
    "--probability 0.4 --deadline 2026-06-30 --event 3f9c2a1b7d",
)
def predict(
    competitor: options.CompetitorName,
    statement: Annotated[str, typer.Argument(help="In plain words.")],
    type: Annotated[str, typer.Option("--type", metavar="TYPE", help="The type of move that confirms it.")],
    probability: Annotated[float, typer.Option(metavar="P", help="From 0 to 1.")],
    deadline: Annotated[str, options.day_option("--deadline", "The last day on which it can come true.")],
    event: Annotated[list[str], typer.Option(metavar="ID", help="A stored event that it rests on.")],
    direction: Annotated[
        str | None, typer.Option(metavar="up|down", help="Of the price or the headcount.")
    ] = None,
    min_amount: Annotated[
        float | None, typer.Option(metavar="AMOUNT", help="The least size that confirms it.")
    ] = None,
    currency: Annotated[str | None, typer.Option(metavar="CODE", help="Of that size, such as USD.")] = None,
    theme: Annotated[
        str | None, typer.Option(metavar="THEME", help="Such as security or enterprise.")
    ] = None,
    subtype: options.Subtype = None,
    as_of: options.AsOf = None,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Record a prediction of your own. Briefing runs grade it."""
    condition = {
        "direction": direction,
        "min_amount": min_amount,
        "currency": currency,
        "theme": theme,
        "subtype": subtype,
    }
    claim = {"statement": statement, "probability": probability, "deadline": deadline, "event_ids": event}
    with open_store(db) as store, as_input_error():
        who = {"competitor": store.get_competitor(competitor).name, "event_type": type}
        kept = store.add_prediction(Prediction.model_validate(who | condition | claim), as_of=as_of)
    show_json(kept) if json else show_predictions([kept])


@command(commands, _PANEL, 'settle 9b1f04ce confirmed --reason "Heard it from their customer"')
def settle(
    prediction_id: Annotated[str, typer.Argument(metavar="ID", help="As `rivalog predictions` lists it.")],
    status: Annotated[
        str, typer.Argument(help="confirmed, refuted or void; pending hands it back to the runs.")
    ],
    reason: options.Reason = "",
    as_of: options.AsOf = None,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Overrule a prediction's grade."""
    with open_store(db) as store:
        kept = store.update_prediction_status(prediction_id, status, reason=reason, as_of=as_of)
    show_json(kept) if json else show_predictions([kept])


@command(commands, _PANEL, "backtest", "backtest --horizon 60 --json")
def backtest(
    horizon: Annotated[int, typer.Option(metavar="DAYS", help="How far ahead each forecast looks.")] = 30,
    as_of: options.AsOf = None,
    json: options.Json = False,
    db: options.Db = None,
) -> None:
    """Forecast through the store's history with only what was known then, and score it."""
    from rivalog.app import competitors

    with open_store(db) as store:
        result = competitors.backtest(store, store.clock(as_of), horizon)
    if json:
        show_json(result)
    elif not result.forecasts:
        tell(f"There is too little history: a backtest needs 90 days of events, and {horizon} more to check.")
    else:
        scores = {
            "Brier score (lower is better)": result.brier,
            "  of each company's own frequency": result.own_frequency_brier,
            "  of the market's frequency": result.market_frequency_brier,
            "expected calibration error": result.calibration_error,
        }
        rows = [
            ("forecasts", f"{len(result.forecasts):,}"),
            *((name, _score(value)) for name, value in scores.items()),
        ]
        show(table([], rows))
        _show_calibration(result.calibration)


def show_predictions(listed: Sequence[Prediction]) -> None:
    if not listed:
        tell("No predictions. Briefings make them once there is history; `rivalog predict` records yours.")
        return
    rows = (
        (
            p.id,
            p.made_on,
            p.status,
            f"{p.probability:.0%}",
            (p.base_rate is not None and f"{p.base_rate:.0%}") or "",
            p.statement,
        )
        for p in listed
    )
    show(table(["id", "made", "status", "chance", "base rate", "statement"], rows))


def _show_strategy(assessed: Strategy, events: dict[str, CompetitorEvent], day: dt.date) -> None:
    from rivalog.reports.terminal import heading

    def key_events(ids: Sequence[str]) -> str:
        weightiest = sorted(
            (events[id_] for id_ in ids if id_ in events), key=lambda event: -event.impact_score
        )
        return "\n".join(narration.mention(event, day) for event in weightiest[:3])

    aside = f"{assessed.direction}, confidence {assessed.confidence:.0%}" if assessed.direction else ""
    show(heading(assessed.competitor, aside), wording.capitalised(assessed.summary))
    if assessed.timeline:
        rows = (
            (
                p.period,
                p.strategy,
                ", ".join(p.themes),
                f"{p.confidence:.0%}" * bool(p.confidence),
                key_events(p.event_ids),
            )
            for p in assessed.timeline
        )
        show("", table(["period", "strategy", "themes", "confidence", "key events"], rows, wrapping=(2, -1)))


def _show_record(record: TrackRecord) -> None:
    from rivalog.reports.terminal import heading

    if not record.count:
        tell("There is no track record yet: no prediction has been settled.")
        return
    groups: list[tuple[str, Score]] = [("all", record)]
    groups += [row for split in (record.by_engine, record.by_type) if len(split) > 1 for row in split.items()]
    rows = (
        (name, s.count, s.confirmed, s.refuted, s.void, s.pending, _score(s.brier), _score(s.base_rate_brier))
        for name, s in groups
    )
    header = ["", "scored", "confirmed", "refuted", "void", "pending", "Brier", "base rate's"]
    show(heading("Track record", "a lower Brier score is better"), table(header, rows, wrapping=()))
    _show_calibration(record.calibration)
    if len(record.by_engine) > 1:
        for engine, score in record.by_engine.items():
            _show_calibration(score.calibration, f"Calibration, {engine}")


def _show_calibration(bins: Sequence[CalibrationBin], title: str = "Calibration") -> None:
    from rivalog.reports.terminal import heading

    def bar(part: CalibrationBin) -> str:
        cells = list(("█" * round(part.observed * _CHART_WIDTH)).ljust(_CHART_WIDTH, "·"))
        cells[min(int(part.predicted * _CHART_WIDTH), _CHART_WIDTH - 1)] = "◆"
        return "".join(cells)

    if bins:
        rows = ((f"{part.predicted:.0%}", f"{part.observed:.0%}", part.count, bar(part)) for part in bins)
        aside = "the bar is what happened, ◆ what was said"
        show(heading(title, aside), table(["said", "happened", "count", ""], rows, wrapping=()))


def _score(value: float | None) -> str:
    return "" if value is None else f"{value:.3f}"
