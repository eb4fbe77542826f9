"""The audit trail of runs."""

import datetime as dt

from rivalog.domain.errors import InputError, NotFoundError
from rivalog.domain.runs import Run
from rivalog.memory.analysis.runs import Runs
from rivalog.memory.store import HindsightStore

_MOST_EDITIONS = 50


def list_runs(
    store: HindsightStore, topic: str | None = None, *, as_of: dt.date | str | None = None, limit: int = 50
) -> list[Run]:
    """The latest first, without their steps."""
    if not 1 <= limit <= 100_000:
        raise InputError(f"The limit must be from 1 to 100,000, not {limit}.")
    runs = Runs(store.database).latest(store.clock(as_of), topic, limit)
    if topic is not None and not runs:
        store.watchlists.get(topic)
    return runs


def get_run(store: HindsightStore, run_id: str) -> Run:
    """With its steps. A briefing's id stands for the run behind it, and "last" for the latest run."""
    runs = Runs(store.database)
    try:
        return runs.get(run_id)
    except NotFoundError:
        every = runs.latest(dt.date.max, None, None)
        if run_id == "last" and every:
            return runs.get(every[0].id)
        issuers = {run.briefing_id: run.id for run in every}  # the first run that issued each
        for edition in _editions_up_to(store, run_id):
            if edition in issuers:
                return runs.get(issuers[edition])
        raise


def _editions_up_to(store: HindsightStore, briefing_id: str) -> list[str]:
    """Newest first. An edition that was made in review has no run of its own."""
    try:
        named = store.briefings.get(briefing_id)
    except NotFoundError:
        return []
    latest = store.briefings.all(named.as_of, named.topic, _MOST_EDITIONS)
    earlier = (each.id for each in latest if each.as_of == named.as_of and each.edition < named.edition)
    return [named.id, *earlier]
