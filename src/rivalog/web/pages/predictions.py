"""Predictions, and how past ones turned out."""

from collections.abc import Iterable

from starlette.responses import Response

from rivalog.app import forecasts
from rivalog.app.views import market
from rivalog.app.views.competitor import EVENTS_BEHIND_A_VALUE
from rivalog.app.views.paging import page_of
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.predictions import PredictionStatus, track_record
from rivalog.domain.promises import record as promise_record
from rivalog.reports import charts
from rivalog.web.pages.desk import Desk
from rivalog.web.pages.page import page
from rivalog.web.pages.problems import FieldError

_A_PAGE = 20


def grounds(desk: Desk, standings: Iterable[forecasts.GradedPrediction]) -> dict[str, CompetitorEvent]:
    """The latest events that each prediction rests on, and the one that settled it."""
    made = [each.prediction for each in standings]
    ids = {id_ for each in made for id_ in (*each.event_ids[-EVENTS_BEHIND_A_VALUE:], each.settled_by) if id_}
    return desk.store.get_events(ids, as_of=desk.as_of)


@page("/predictions")
def predictions(desk: Desk) -> Response:
    names = desk.names(desk.chosen) if desk.chosen or desk.is_past else None
    if competitor := desk.asked("competitor"):
        names = (desk.competitor(competitor).name,)
    standings = forecasts.graded(desk.store, desk.as_of, names)
    rivals = desk.rivals(desk.chosen)
    record = track_record(each.prediction for each in standings)
    status = desk.asked("status") and PredictionStatus(desk.asked("status"))
    wanted = [each for each in standings if status in ("", each.prediction.status)]
    paged = page_of(wanted, desk.page_number, _A_PAGE)
    return desk.show(
        "predictions.html",
        paged=paged,
        grounds=grounds(desk, paged.items),
        record=record,
        promises=market.promises(desk.store, names if competitor and names else rivals, desk.as_of),
        kept=promise_record,
        bubbles=charts.calibration(record.calibration),
    )


@predictions.action
def settle(desk: Desk) -> Response:
    status, reason = desk.typed("status"), desk.typed("reason")
    if not status:
        raise FieldError("status", "Choose an outcome.")
    desk.store.update_prediction_status(desk.typed("item"), status, reason=reason, as_of=desk.today)
    return desk.back("saved")
