"""Predictions with their grades, and backtests."""

import datetime as dt
from collections.abc import Sequence

from rivalog.memory.analysis.forecasts import GradedPrediction as GradedPrediction
from rivalog.memory.store import HindsightStore


def graded(
    store: HindsightStore, as_of: dt.date, names: Sequence[str] | None = None
) -> list[GradedPrediction]:
    """Predictions with their grades, newest first."""
    return store.forecasts.graded(as_of, names)
