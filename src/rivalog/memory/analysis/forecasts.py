"""Strategies by version, and predictions with their grades."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, insert, select, true

from rivalog.domain.base import as_input_error, days_before, digest, one_line
from rivalog.domain.errors import InputError, NotFoundError
from rivalog.domain.forecasting import base_rate
from rivalog.domain.names import name_key
from rivalog.domain.predictions import Condition, Engine, Grade, Prediction, PredictionStatus, grade
from rivalog.domain.queries import EventFilter
from rivalog.domain.strategy import Strategy, assess_strategy
from rivalog.memory.database import Database
from rivalog.memory.record import directory, events, log
from rivalog.memory.schema.forecasts import grades, predictions, strategies
from rivalog.memory.schema.names import competitor_names, competitors
from rivalog.memory.watching import readings

LOOK_BACK_DAYS = 730
"""How much history patterns, strategies and forecasts are drawn from."""


@dataclass(frozen=True)
class GradedPrediction:
    """A prediction with its latest grade."""

    prediction: Prediction
    reason: str = ""
    overruled: bool = False


class Forecasts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def strategy(self, competitor: str, as_of: dt.date) -> Strategy:
        """Assessed from the events, unless a model or a person has judged it since the last of them."""
        with self._database.reading() as connection:
            known = directory.find(connection, competitor)
            name = known.name if known else competitor
            moves = events.matching(connection, EventFilter.of(as_of, name, days=LOOK_BACK_DAYS))
            stored = _strategies(connection, name, as_of, limit=1)
            if stored and stored[0].engine is not Engine.EMBEDDED:
                facts = {event.id: event.date for event in moves if event.is_fact}
                if (
                    set(stored[0].event_ids) <= set(facts)
                    and max(facts.values(), default=dt.date.min) <= stored[0].assessed_on
                ):
                    return stored[0]
            return assess_strategy(name, moves, as_of, {name: readings.coverage(connection, name, as_of)})

    def strategy_versions(self, competitor: str, as_of: dt.date) -> list[Strategy]:
        """Newest first."""
        with self._database.reading() as connection:
            return _strategies(connection, competitor, as_of)

    def keep_strategy(self, strategy: Strategy) -> None:
        """A new version, unless it says just what the last one did."""
        with self._database.writing() as connection:
            name = directory.enrol(connection, strategy.competitor).name
            last = _strategies(connection, strategy.competitor, strategy.assessed_on, limit=1)
            if not last or last[0].model_copy(update={"assessed_on": strategy.assessed_on}) != strategy:
                write_strategy(connection, name, strategy)

    def graded(self, as_of: dt.date, names: Sequence[str] | None = None) -> list[GradedPrediction]:
        """Newest first."""
        with self._database.reading() as connection:
            return _standings(connection, true() if names is None else _of(connection, names), as_of)

    def add(self, prediction: Prediction, as_of: dt.date) -> Prediction:
        with self._database.writing() as connection:
            frozen = _completed(connection, prediction, prediction.made_on or as_of)
            made_on = frozen.made_on or as_of
            for standing in _standings(connection, predictions.c.id == frozen.id, dt.date.max):
                if _claim(standing.prediction) != _claim(frozen):
                    raise InputError(f"Prediction {frozen.id} is frozen. Leave the id out to make a new one.")
                return standing.prediction
            for standing in _standings(connection, competitors.c.name == frozen.competitor, made_on):
                earlier = standing.prediction
                still_open = earlier.status is PredictionStatus.PENDING and earlier.deadline > made_on
                if still_open and _claim(earlier)[:2] == _claim(frozen)[:2]:
                    return earlier
            row = {"id": frozen.id, "competitor_key": name_key(frozen.competitor), "known_on": made_on}
            connection.execute(insert(predictions), row | {"body": frozen.model_dump_json()})
            if prediction.status is not PredictionStatus.PENDING:
                given = Grade(
                    status=prediction.status, event_id=prediction.settled_by, reason="Recorded as such."
                )
                write_grade(connection, frozen.id, given, prediction.settled_on or max(as_of, made_on), True)
            return _standings(connection, predictions.c.id == frozen.id, dt.date.max)[0].prediction

    def grade_all(self, as_of: dt.date, apart_from: Iterable[str]) -> None:
        """Settled ones too, for late evidence."""
        with self._database.writing() as connection:
            for standing, earned in _earned(connection, ~_of(connection, apart_from), as_of):
                prediction = standing.prediction
                if (earned.status, earned.event_id) != (prediction.status, prediction.settled_by):
                    write_grade(connection, prediction.id, earned, as_of, False)

    def overrule(self, prediction_id: str, given: Grade, day: dt.date) -> Prediction:
        """A grade of "pending" hands it back to the events, which decide at once."""
        with self._database.writing() as connection:
            if not (found := _standings(connection, predictions.c.id == one_line(prediction_id), day)):
                raise NotFoundError(
                    f"No prediction {prediction_id!r} is known on {day}. `rivalog predictions` lists the ids."
                )
            it = predictions.c.id == found[0].prediction.id
            write_grade(connection, found[0].prediction.id, given, day, True)
            for standing, earned in _earned(connection, it, day):
                write_grade(connection, standing.prediction.id, earned, day, False)
            return _standings(connection, it, day)[0].prediction


def follow_repair(connection: Connection, names: Iterable[str], day: dt.date) -> None:
    """Grade again what an event confirms, or did. A miss is left to a run, which reads the sources first."""
    whose = _of(connection, names)
    later = select(grades.c.known_on).where(grades.c.known_on > day).distinct().order_by(grades.c.known_on)
    for each_day in (day, *connection.scalars(later)):
        for standing, earned in _earned(connection, whose, each_day):
            was = standing.prediction.settled_by
            if was != earned.event_id or (was and standing.reason != earned.reason):
                write_grade(connection, standing.prediction.id, earned, each_day, False)


def _earned(
    connection: Connection, which: ColumnElement[bool], as_of: dt.date
) -> Iterator[tuple[GradedPrediction, Grade]]:
    """Each prediction that no person has settled, with the grade that the events give it."""
    by_name: dict[str, list[GradedPrediction]] = {}
    for standing in _standings(connection, which, as_of):
        if not standing.overruled:
            by_name.setdefault(standing.prediction.competitor, []).append(standing)
    for name, some in by_name.items():
        coverage = {name: readings.coverage(connection, name, as_of)}
        earliest = min(standing.prediction.made_on or as_of for standing in some)
        moves = events.matching(connection, EventFilter(as_of=as_of, competitors=(name,), since=earliest))
        yield from ((standing, grade(standing.prediction, moves, as_of, coverage)) for standing in some)


def _of(connection: Connection, names: Iterable[str]) -> ColumnElement[bool]:
    found = (directory.find(connection, name) for name in names)
    return competitors.c.id.in_([known.id for known in found if known])


def write_strategy(connection: Connection, competitor: str, strategy: Strategy) -> None:
    row = {"competitor_key": name_key(competitor), "known_on": strategy.assessed_on}
    connection.execute(insert(strategies), row | {"body": strategy.model_dump_json()})


def write_grade(
    connection: Connection, prediction_id: str, grade: Grade, day: dt.date, by_person: bool
) -> None:
    row = {"prediction_id": prediction_id, "known_on": day, "by_person": by_person}
    connection.execute(insert(grades), row | {"body": grade.model_dump_json()})


def _strategies(
    connection: Connection, competitor: str, as_of: dt.date, limit: int | None = None
) -> list[Strategy]:
    if (known := directory.find(connection, competitor)) is None:
        return []
    query = select(strategies.c.body).where(
        strategies.c.competitor_key.in_(known.keys), strategies.c.known_on <= as_of
    )
    query = query.order_by(strategies.c.known_on.desc(), strategies.c.seq.desc()).limit(limit)
    versions = map(Strategy.model_validate_json, connection.scalars(query))
    return [version.model_copy(update={"competitor": known.name}) for version in versions]


def _standings(connection: Connection, which: ColumnElement[bool], as_of: dt.date) -> list[GradedPrediction]:
    graded = (grades.c.prediction_id == predictions.c.id) & (grades.c.known_on <= as_of)
    tables = predictions.join(competitor_names, competitor_names.c.key == predictions.c.competitor_key)
    query = (
        select(
            predictions.c.id, predictions.c.body, competitors.c.name, grades.c.known_on, grades.c.by_person
        )
        .add_columns(grades.c.body.label("grade"))
        .select_from(tables.join(competitors).outerjoin(grades, graded))
        .where(which, predictions.c.known_on <= as_of)
        .order_by(predictions.c.known_on.desc(), predictions.c.seq, grades.c.known_on, grades.c.seq)
    )
    standing_rows: dict[str, Row[Any]] = {}
    # A grade that is taken back and then restored keeps its day.
    first_given: dict[tuple[object, ...], dt.date] = {}
    for row in connection.execute(query):
        if row.grade:
            given = Grade.model_validate_json(row.grade)
            first_given.setdefault((row.id, given.status, given.event_id), row.known_on)
        # A person may date an overruling before a grade that a run had already given.
        if row.by_person or not _is_overruling(standing_rows.get(row.id)):
            standing_rows[row.id] = row
    standings = []
    for row in standing_rows.values():
        prediction = Prediction.model_validate_json(row.body).model_copy(update={"competitor": row.name})
        grade = Grade.model_validate_json(row.grade) if row.grade else None
        if grade is None or grade.status is PredictionStatus.PENDING:
            standings.append(GradedPrediction(prediction))
        else:
            day = first_given[row.id, grade.status, grade.event_id]
            settled = {"status": grade.status, "settled_by": grade.event_id, "settled_on": day}
            standings.append(
                GradedPrediction(prediction.model_copy(update=settled), grade.reason, row.by_person)
            )
    return standings


def _is_overruling(row: Row[Any] | None) -> bool:
    return bool(
        row and row.by_person and Grade.model_validate_json(row.grade).status is not PredictionStatus.PENDING
    )


def _completed(connection: Connection, prediction: Prediction, made_on: dt.date) -> Prediction:
    """As it is frozen: with its id, day and base rate, resting on events that exist."""
    if not prediction.event_ids:
        raise InputError("A prediction must cite at least one stored event. `rivalog history` lists the ids.")
    cited = {event_id: log.survivor(connection, event_id) for event_id in prediction.event_ids}
    stored = events.by_id(connection, cited.values(), dt.date.max)
    if missing := [event_id for event_id, kept in cited.items() if kept not in stored]:
        raise InputError(f"No event {missing[0]!r} is stored. `rivalog history` lists the ids.")
    name = directory.enrol(connection, prediction.competitor).name
    fields = dict(prediction) | {"competitor": name, "made_on": made_on, "event_ids": list(cited)}
    fields |= {"status": PredictionStatus.PENDING, "settled_by": None, "settled_on": None}
    with as_input_error():
        frozen = Prediction.model_validate(fields)
    rate = frozen.base_rate
    if rate is None:
        since = days_before(made_on, LOOK_BACK_DAYS)
        moves = events.matching(connection, EventFilter.of(made_on, name, since=since))
        rate = base_rate(frozen, moves, made_on, {name: readings.coverage(connection, name, made_on)})
    return frozen.model_copy(
        update={"id": frozen.id or digest(*_claim(frozen), made_on, length=8), "base_rate": rate}
    )


def _claim(prediction: Prediction) -> tuple[object, ...]:
    condition = [getattr(prediction, name) for name in Condition.model_fields]
    return condition, prediction.statement, prediction.deadline, prediction.probability
