"""Stage 6: grade the predictions that are due, then make new ones."""

from rivalog.domain.errors import NotFoundError
from rivalog.domain.forecasting import Engine as Author
from rivalog.domain.forecasting import Prediction, PredictionStatus, track_record
from rivalog.domain.forecasting.from_promises import predict_promises
from rivalog.domain.watchlist import NEWS_DAYS
from rivalog.memory.store import HindsightStore
from rivalog.pipeline.engine import Engine
from rivalog.pipeline.handoffs import Outlook, Recollection


def look_ahead(store: HindsightStore, engine: Engine, recollection: Recollection) -> Outlook:
    as_of = recollection.as_of
    names = [competitor.name for competitor in recollection.topic.rivals]
    # Another topic's predictions wait for its own run.
    elsewhere = {each.name for topic in store.watchlists.all() for each in topic.competitors} - set(names)
    store.forecasts.grade_all(as_of, apart_from=elsewhere)
    _predict(store, engine, recollection)
    standings = store.forecasts.graded(as_of, names)
    untold = [each for each in standings if _is_untold(store, each.prediction, recollection)]
    return Outlook(
        made=[each.prediction for each in untold if each.prediction.status is PredictionStatus.PENDING],
        settled=[(each.prediction, each.reason) for each in untold if each.prediction.settled_on],
        record=track_record(each.prediction for each in standings),
    )


def _predict(store: HindsightStore, engine: Engine, recollection: Recollection) -> None:
    as_of = recollection.as_of
    past = store.get_predictions(as_of=as_of)
    briefed = store.briefings.days_from(recollection.topic.name, as_of)
    is_repeat = as_of in briefed and any(
        p.made_on == as_of and p.engine is not Author.PERSON and p.competitor in recollection.profiles
        for p in past
    )
    if is_repeat or all(event.is_routine for event in (*recollection.news, *recollection.filed)):
        return
    by_rate = engine.predict(recollection, [each for each in past if not each.subject])
    for prediction in (*predict_promises(recollection.history, as_of, past), *by_rate):
        # Days that have been briefed already are not predicted: their record of predictions must stand.
        if not any(as_of < day <= prediction.deadline for day in briefed):
            store.add_prediction(prediction, as_of=as_of)


def _is_untold(store: HindsightStore, prediction: Prediction, recollection: Recollection) -> bool:
    if told := recollection.told.predictions.get(prediction.id):
        return told.status is not prediction.status
    if not prediction.is_telling:
        return False
    # A topic that has only just taken up a competitor is spared its old predictions.
    since = recollection.told.previous_day
    settled_on = prediction.settled_on or recollection.as_of
    is_recent = (recollection.as_of - settled_on).days <= NEWS_DAYS or (
        since is not None and settled_on >= since
    )
    return is_recent and _belongs(store, prediction, recollection)


def _belongs(store: HindsightStore, prediction: Prediction, recollection: Recollection) -> bool:
    """Its grounds are known by now, and are not moves that only another topic cares about."""
    try:
        grounds = {store.get_event(id_, as_of=recollection.as_of).id for id_ in prediction.event_ids}
    except NotFoundError:
        return False
    return prediction.engine is Author.PERSON or any(event.id in grounds for event in recollection.history)
