"""Forecast accuracy on an event stream: the whole, other horizons, and samples of companies and periods."""

import datetime as dt
import random
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import parser_with_data, print_table, read_rows
from rivalog.domain.backtest import backtest
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.forecasting import propose_predictions
from rivalog.domain.predictions import Prediction, grade, track_record

Stream = list[CompetitorEvent]


def read_stream(data: Path) -> Stream:
    rows = read_rows(data / "labelled" / "event-stream.jsonl")
    return [CompetitorEvent(id=f"e{index}", **row) for index, row in enumerate(rows)]


def samples(events: Stream) -> Iterator[tuple[str, Stream, int]]:
    for horizon in (30, 7, 14, 60, 90):
        yield "all", events, horizon
    days = sorted(event.date for event in events)
    middle = days[0] + (days[-1] - days[0]) / 2
    yield "first half", [event for event in events if event.date <= middle], 30
    yield "second half", [event for event in events if event.date > middle], 30
    yield "without the first 15 days", [e for e in events if e.date >= days[0] + dt.timedelta(15)], 30
    names = sorted({event.competitor for event in events})
    for seed, size in enumerate((16, 16, 16, 6, 6, 6)):
        chosen = random.Random(seed).sample(names, min(size, len(names)))
        yield f"{size} companies, seed {seed}", [event for event in events if event.competitor in chosen], 30


def measure(name: str, events: Stream, horizon: int) -> list[object]:
    result = backtest(lambda day: [event for event in events if event.date <= day], events, horizon)
    row: list[object] = [name, horizon, len(result.forecasts), result.brier]
    for baseline in (result.own_frequency_brier, result.market_frequency_brier):
        row.append(
            f"{baseline:.3f} ({result.brier / baseline - 1:+.1%})" if result.brier and baseline else ""
        )
    return [*row, result.calibration_error]


def published(events: Stream) -> list[object]:
    """The predictions that weekly briefings would have made, scored once due."""
    first, last = min(event.date for event in events), max(event.date for event in events)
    past: list[Prediction] = []
    for offset in range(90, (last - first).days + 1, 7):
        day = first + dt.timedelta(offset)
        past = [p.model_copy(update={"status": grade(p, events, day).status}) for p in past]
        past += propose_predictions(events, day, {}, past)
    due = [prediction for prediction in past if prediction.deadline <= day]
    record = track_record(due)
    expected = f"{sum(prediction.probability for prediction in due):.0f}"
    return [record.count, expected, record.confirmed, record.brier, record.base_rate_brier]


def main() -> None:
    events = read_stream(parser_with_data(__doc__).parse_args().data)
    header = [
        "sample",
        "horizon",
        "forecasts",
        "Brier",
        "own frequency",
        "market frequency",
        "calibration error",
    ]
    print_table(header, [measure(*sample) for sample in samples(events)])
    print_table(["published", "expected hits", "hits", "Brier", "base rate's Brier"], [published(events)])


if __name__ == "__main__":
    main()
