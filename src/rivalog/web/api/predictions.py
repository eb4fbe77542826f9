"""Predictions and their track record."""

from typing import Annotated

from fastapi import Query
from pydantic import Field

from rivalog.app import competitors
from rivalog.domain.base import Day, Line
from rivalog.domain.events import Name
from rivalog.domain.predictions import Condition, Prediction, PredictionStatus, TrackRecord, track_record
from rivalog.domain.promises import Promise
from rivalog.web.api.parameters import AsOf, Body, Page, Reason, Window
from rivalog.web.api.routing import subject
from rivalog.web.context import Store

router = subject("predictions")
AnyCompetitor = Annotated[Line | None, Query(description="The default is everyone.")]


class NewPrediction(Condition, Body):
    statement: Line = Field(min_length=1, max_length=1_000)
    probability: float = Field(ge=0, le=1)
    deadline: Day
    event_ids: list[Name] = Field(min_length=1, max_length=100, description="The events that it rests on.")
    rationale: Line = Field("", max_length=2_000)


class Settlement(Body):
    status: PredictionStatus = Field(description="`pending` hands it back to the runs.")
    reason: Reason = ""


@router.get("/promises")
def list_promises(store: Store, as_of: AsOf, window: Window, competitor: Line | None = None) -> Page[Promise]:
    """What competitors said was coming, and whether it came. Newest first."""
    return window.of(competitors.promises(store, competitor, as_of))


@router.get("/predictions")
def get_predictions(
    store: Store,
    as_of: AsOf,
    window: Window,
    competitor: AnyCompetitor = None,
    status: PredictionStatus | None = None,
) -> Page[Prediction]:
    """Newest first, each with its latest grade."""
    return window.of(store.get_predictions(_known(store, competitor), status, as_of=as_of))


@router.post("/predictions")
def add_prediction(store: Store, as_of: AsOf, prediction: NewPrediction) -> Prediction:
    """Record a prediction of your own. Runs grade it."""
    fields = dict(prediction) | {"competitor": _known(store, prediction.competitor)}
    return store.add_prediction(Prediction(**fields), as_of=as_of)


@router.post("/predictions/{prediction_id}/settle")
def settle_prediction(store: Store, as_of: AsOf, prediction_id: Line, settlement: Settlement) -> Prediction:
    """Overrule a prediction's grade."""
    return store.update_prediction_status(prediction_id, **dict(settlement), as_of=as_of)


@router.get("/track-record")
def get_track_record(store: Store, as_of: AsOf, competitor: AnyCompetitor = None) -> TrackRecord:
    """Brier scores and calibration of the settled predictions."""
    return track_record(store.get_predictions(_known(store, competitor), as_of=as_of))


def _known(store: Store, competitor: str | None) -> str | None:
    return None if competitor is None else store.get_competitor(competitor).name
