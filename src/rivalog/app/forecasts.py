"""Past strategies, predictions with their grades, and backtests."""

import datetime as dt
from collections.abc import Sequence

from rivalog.domain.backtest import Backtest
from rivalog.domain.backtest import backtest as walk
from rivalog.domain.strategy import Strategy
from rivalog.memory.analysis.forecasts import GradedPrediction as GradedPrediction
from rivalog.memory.store import HindsightStore


def graded(
    store: HindsightStore, as_of: dt.date, names: Sequence[str] | None = None
) -> list[GradedPrediction]:
    """Predictions with their grades, newest first."""
    return store.forecasts.graded(as_of, names)


def strategy_versions(store: HindsightStore, competitor: str, as_of: dt.date) -> list[Strategy]:
    """What each briefing run thought."""
    return store.forecasts.strategy_versions(competitor, as_of)


def backtest(store: HindsightStore, as_of: dt.date, horizon: int) -> Backtest:
    return walk(lambda day: store.get_history(as_of=day), store.get_history(as_of=as_of), horizon)
