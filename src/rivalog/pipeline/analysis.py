"""Stages 4 to 6: what the news means against the history, each competitor's strategy, and predictions."""

from rivalog.domain import announcements, wording
from rivalog.domain.base import days_before
from rivalog.domain.briefing import Claim
from rivalog.domain.deadlines import due_day
from rivalog.domain.errors import NotFoundError
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.move_context import in_context, quarter_summary
from rivalog.domain.patterns import Pattern, PatternKind, find_patterns, worth_reporting
from rivalog.domain.predictions import Engine, Prediction, PredictionStatus, track_record
from rivalog.domain.promises import predict_promises
from rivalog.domain.strategy import strategy_change
from rivalog.domain.vocabulary import Direction, EventType, ReleaseStage
from rivalog.domain.watchlist import NEWS_DAYS
from rivalog.memory.store import HindsightStore
from rivalog.pipeline.engine import Analysis, BriefingContext, BriefingEngine, Evolution, Outlook

_MOST_PATTERNS = 4
_NOT_AGAIN_WITHIN_DAYS = 28
_SHORT_RUN = 3
_MOST_RECOMMENDATIONS = 3


def analyse(context: BriefingContext) -> Analysis:
    history, as_of = context.history, context.as_of
    counts = _counts(context)
    # A count that stands beside the move says it better than a wave of the same moves would.
    told = [*context.told.patterns, *counts.values()]
    patterns = worth_reporting(find_patterns(history, as_of, context.coverage), told, as_of)[:_MOST_PATTERNS]
    bursts = [set(pattern.event_ids) for pattern in patterns if pattern.kind is PatternKind.BURST]
    counts = {id_: count for id_, count in counts.items() if not any(id_ in burst for burst in bursts)}
    if (quarter := quarter_summary(history, as_of)) and _has_moved_on(quarter, context):
        patterns.append(quarter)
    return Analysis(patterns, counts, recommend(context))


def _counts(context: BriefingContext) -> dict[str, Pattern]:
    """One count for each run of moves, given at the latest of them."""
    counts: dict[str, Pattern] = {}
    for event in sorted(context.news, key=lambda event: (event.date, event.id), reverse=True):
        if any(event.id in count.event_ids for count in counts.values()):
            continue
        count = in_context(event, context.history, context.coverage)
        if count and _is_fresh(count, context):
            counts[event.id] = count
    return counts


def _has_moved_on(quarter: Pattern, context: BriefingContext) -> bool:
    """It takes in some of the news, and most of its moves have not been summed up before."""
    summed = {id_ for told in context.told.patterns if told.key == quarter.key for id_ in told.event_ids}
    return (
        any(event.id in quarter.event_ids for event in context.news)
        and 2 * len(summed.intersection(quarter.event_ids)) <= len(quarter.event_ids)
        and _is_fresh(quarter, context)
    )


def _is_fresh(count: Pattern, context: BriefingContext) -> bool:
    """It reaches beyond this briefing's own news, and is not last week's long count with one more added."""
    if not count.baseline and {event.id for event in context.news}.issuperset(count.event_ids):
        return False
    return len(count.event_ids) <= _SHORT_RUN or not any(
        earlier.key == count.key and (count.found_on - earlier.found_on).days < _NOT_AGAIN_WITHIN_DAYS
        for earlier in context.told.patterns
    )


def recommend(context: BriefingContext) -> list[Claim]:
    found = []
    for event in context.news:
        comparison = context.comparisons.get(event.id)
        if comparison and comparison.advice:
            found.append(comparison.advice)
        elif event.is_fact and (text := _sales_opening(event)):
            found.append(Claim(text=text, event_ids=[event.id], kind="assessment"))
    return list({claim.text: claim for claim in found}.values())[:_MOST_RECOMMENDATIONS]


def _sales_opening(event: CompetitorEvent) -> str | None:
    """Some of a rival's customers have just been given a reason to look around."""
    whose = wording.possessive(event.competitor)
    day = due_day(event.first_quote, event.date)
    before = f" before {wording.day(day, event.date)}" if day else ""
    if event.stage is ReleaseStage.RETIRED and announcements.deed(event):
        return f"Approach {whose} customers who rely on {event.subject}{before}: it is being retired."
    is_a_rise = event.event_type is EventType.PRICING_CHANGE and event.direction is Direction.UP
    if is_a_rise and event.currency and event.change_percent and (plan := event.plan or event.subject):
        rise = f"their price goes up {event.change_percent:.0f}%"
        return f"Approach {whose} customers on {plan}{before}: {rise}."
    return None


def evolve(store: HindsightStore, engine: BriefingEngine, context: BriefingContext) -> Evolution:
    """Keeps each assessment as a version, and returns those that are news."""
    strategies = engine.assess(context) if context.news or context.filed else []
    for strategy in strategies:
        store.forecasts.keep_strategy(strategy)
    told = context.told.strategies
    return [each for each in strategies if strategy_change(told.get(each.competitor), each)]


def look_ahead(store: HindsightStore, engine: BriefingEngine, context: BriefingContext) -> Outlook:
    """Grades the predictions that are due, then makes new ones."""
    as_of = context.as_of
    names = [competitor.name for competitor in context.topic.rivals]
    # Another topic's predictions wait for its own run.
    elsewhere = {each.name for topic in store.watchlists.all() for each in topic.competitors} - set(names)
    store.forecasts.grade_all(as_of, apart_from=elsewhere)
    _predict(store, engine, context)
    graded = store.forecasts.graded(as_of, names)
    untold = [each for each in graded if _is_untold(store, each.prediction, context)]
    return Outlook(
        made=[each.prediction for each in untold if each.prediction.status is PredictionStatus.PENDING],
        settled=[(each.prediction, each.reason) for each in untold if each.prediction.settled_on],
        record=track_record(each.prediction for each in graded),
    )


def _predict(store: HindsightStore, engine: BriefingEngine, context: BriefingContext) -> None:
    as_of = context.as_of
    past = store.get_predictions(as_of=as_of)
    briefed = store.briefings.days_from(context.topic.name, as_of)
    is_repeat = as_of in briefed and any(
        p.made_on == as_of and p.engine is not Engine.PERSON and p.competitor in context.profiles
        for p in past
    )
    if is_repeat or all(event.is_routine for event in (*context.news, *context.filed)):
        return
    by_rate = engine.predict(context, [each for each in past if not each.subject])
    for prediction in (*predict_promises(context.history, as_of, past), *by_rate):
        # Days that have been briefed already are not predicted: their record of predictions must stand.
        if not any(as_of < day <= prediction.deadline for day in briefed):
            store.add_prediction(prediction, as_of=as_of)


def _is_untold(store: HindsightStore, prediction: Prediction, context: BriefingContext) -> bool:
    if told := context.told.predictions.get(prediction.id):
        return told.status is not prediction.status
    if not prediction.is_telling:
        return False
    # A topic that has only just taken up a competitor is spared its old predictions.
    since = min(days_before(context.as_of, NEWS_DAYS), context.told.previous_day or context.as_of)
    is_recent = (prediction.settled_on or context.as_of) >= since
    return is_recent and _belongs(store, prediction, context)


def _belongs(store: HindsightStore, prediction: Prediction, context: BriefingContext) -> bool:
    """Its grounds are known by now, and are not moves that only another topic cares about."""
    try:
        grounds = {store.get_event(id_, as_of=context.as_of).id for id_ in prediction.event_ids}
    except NotFoundError:
        return False
    return prediction.engine is Engine.PERSON or any(event.id in grounds for event in context.history)
