"""Strategies by version, and predictions with their grades."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import select, true

from rivalog.domain.base import as_input_error, digest, one_line
from rivalog.domain.errors import InputError, NotFoundError
from rivalog.domain.forecasting import base_rate
from rivalog.domain.names import name_key
from rivalog.domain.predictions import Condition, Engine, Grade, Prediction, PredictionStatus, grade
from rivalog.domain.queries import EventFilter
from rivalog.domain.strategy import Strategy, assess_strategy
from rivalog.memory.database import Repository, Where
from rivalog.memory.record import directory, events, log
from rivalog.memory.schema import competitor_names, competitors, grades, predictions, strategies
from rivalog.memory.watching.readings import ReadingLog

LOOK_BACK_DAYS = 730
"""How much history patterns, strategies and forecasts are drawn from."""
_OPEN = {"status": PredictionStatus.PENDING, "settled_by": None, "settled_on": None}


@dataclass(frozen=True)
class GradedPrediction:
    """A prediction with its latest grade."""

    prediction: Prediction
    reason: str = ""
    overruled: bool = False


class ForecastLog(Repository):
    def strategy(self, competitor: str, as_of: dt.date) -> Strategy:
        """Assessed from the events, unless a model or a person has judged it since the last of them."""
        with self._db.reading():
            name = known.name if (known := directory.find(self._db, competitor)) else competitor
            moves = events.matching(self._db, EventFilter.of(as_of, name, days=LOOK_BACK_DAYS))
            facts = {event.id: event.date for event in moves if event.is_fact}
            for stored in self.strategy_versions(name, as_of, limit=1):
                is_current = max(facts.values(), default=dt.date.min) <= stored.assessed_on
                if (
                    stored.engine is not Engine.EMBEDDED
                    and is_current
                    and set(stored.event_ids) <= set(facts)
                ):
                    return stored
            return assess_strategy(name, moves, as_of, ReadingLog(self._db).coverage([name], as_of))

    def strategy_versions(self, competitor: str, as_of: dt.date, limit: int | None = None) -> list[Strategy]:
        """Newest first."""
        if (known := directory.find(self._db, competitor)) is None:
            return []
        query = select(strategies.c.body).where(
            strategies.c.competitor_key.in_(known.keys), strategies.c.known_on <= as_of
        )
        query = query.order_by(strategies.c.known_on.desc(), strategies.c.seq.desc()).limit(limit)
        return [
            each.model_copy(update={"competitor": known.name}) for each in self._db.models(Strategy, query)
        ]

    def keep_strategy(self, strategy: Strategy) -> None:
        """A new version, unless it says just what the last one did."""
        with self._db.writing():
            last = self.strategy_versions(strategy.competitor, strategy.assessed_on, limit=1)
            if not last or last[0].model_copy(update={"assessed_on": strategy.assessed_on}) != strategy:
                self.write_strategy(strategy)

    def graded(self, as_of: dt.date, names: Sequence[str] | None = None) -> list[GradedPrediction]:
        """Newest first."""
        return self._graded(true() if names is None else self._of(names), as_of)

    def add(self, prediction: Prediction, as_of: dt.date) -> Prediction:
        with self._db.writing():
            made_on = prediction.made_on or as_of
            frozen = self._completed(prediction, made_on)
            if kept := self.get(frozen.id):
                if _claim(kept) != _claim(frozen):
                    raise InputError(f"Prediction {frozen.id} is frozen. Leave the id out to make a new one.")
                return kept
            for earlier in (each.prediction for each in self.graded(made_on, [frozen.competitor])):
                still_open = earlier.status is PredictionStatus.PENDING and earlier.deadline > made_on
                if still_open and _claim(earlier)[:2] == _claim(frozen)[:2]:
                    return earlier
            self.write_prediction(frozen)
            if prediction.status is not PredictionStatus.PENDING:
                given = Grade(
                    status=prediction.status, event_id=prediction.settled_by, reason="Recorded as such."
                )
                self.write_grade(
                    frozen.id, given, prediction.settled_on or max(as_of, made_on), by_person=True
                )
            return self.get(frozen.id) or frozen

    def get(self, prediction_id: str, as_of: dt.date = dt.date.max) -> Prediction | None:
        return next(
            (each.prediction for each in self._graded(predictions.c.id == prediction_id, as_of)), None
        )

    def grade_all(self, as_of: dt.date, apart_from: Iterable[str]) -> None:
        """Settled ones too, for late evidence."""
        with self._db.writing():
            for graded, earned in self._earned(~self._of(apart_from), as_of):
                if (earned.status, earned.event_id) != (
                    graded.prediction.status,
                    graded.prediction.settled_by,
                ):
                    self.write_grade(graded.prediction.id, earned, as_of)

    def overrule(self, prediction_id: str, given: Grade, day: dt.date) -> Prediction:
        """A grade of "pending" hands it back to the events, which decide at once."""
        with self._db.writing():
            if not (found := self.get(one_line(prediction_id), day)):
                raise NotFoundError(
                    f"No prediction {prediction_id!r} is known on {day}. `rivalog predictions` lists the ids."
                )
            self.write_grade(found.id, given, day, by_person=True)
            for _, earned in self._earned(predictions.c.id == found.id, day):
                self.write_grade(found.id, earned, day)
            return self.get(found.id, day) or found

    def follow_repair(self, names: Iterable[str], day: dt.date) -> None:
        """Grade again what an event confirms, or did. A miss is left to a run, which reads sources first."""
        whose = self._of(names)
        later = (
            select(grades.c.known_on).where(grades.c.known_on > day).distinct().order_by(grades.c.known_on)
        )
        for each_day in (day, *self._db.scalars(later)):
            for graded, earned in self._earned(whose, each_day):
                was = graded.prediction.settled_by
                if was != earned.event_id or (was and graded.reason != earned.reason):
                    self.write_grade(graded.prediction.id, earned, each_day)

    def write_strategy(self, strategy: Strategy) -> None:
        key = name_key(directory.get_or_add(self._db, strategy.competitor).name)
        row = {"competitor_key": key, "known_on": strategy.assessed_on, "body": strategy.model_dump_json()}
        self._db.insert(strategies, row)

    def write_prediction(self, made: Prediction) -> None:
        row = {"id": made.id, "competitor_key": name_key(made.competitor), "known_on": made.made_on}
        self._db.insert(predictions, row | {"body": made.model_copy(update=_OPEN).model_dump_json()})

    def write_grade(self, prediction_id: str, grade: Grade, day: dt.date, by_person: bool = False) -> None:
        row = {"prediction_id": prediction_id, "known_on": day, "by_person": by_person}
        self._db.insert(grades, row | {"body": grade.model_dump_json()})

    def _of(self, names: Iterable[str]) -> Where:
        return competitors.c.id.in_(directory.ids_of(self._db, names))

    def _earned(self, which: Where, as_of: dt.date) -> Iterator[tuple[GradedPrediction, Grade]]:
        """Each prediction that no person has settled, with the grade that the events give it."""
        by_name: dict[str, list[GradedPrediction]] = {}
        for graded in self._graded(which, as_of):
            if not graded.overruled:
                by_name.setdefault(graded.prediction.competitor, []).append(graded)
        for name, some in by_name.items():
            coverage = ReadingLog(self._db).coverage([name], as_of)
            earliest = min(graded.prediction.made_on or as_of for graded in some)
            moves = events.matching(self._db, EventFilter(as_of=as_of, competitors=(name,), since=earliest))
            yield from ((graded, grade(graded.prediction, moves, as_of, coverage)) for graded in some)

    def _graded(self, which: Where, as_of: dt.date) -> list[GradedPrediction]:
        its_grades = (grades.c.prediction_id == predictions.c.id) & (grades.c.known_on <= as_of)
        tables = predictions.join(competitor_names, competitor_names.c.key == predictions.c.competitor_key)
        query = (
            select(*predictions.c["id", "body"], competitors.c.name, *grades.c["known_on", "by_person"])
            .add_columns(grades.c.body.label("grade"))
            .select_from(tables.join(competitors).outerjoin(grades, its_grades))
            .where(which, predictions.c.known_on <= as_of)
            .order_by(predictions.c.known_on.desc(), predictions.c.seq, grades.c.known_on, grades.c.seq)
        )
        found: dict[str, GradedPrediction] = {}
        first_given: dict[object, dt.date] = {}  # A grade that is taken back and then restored keeps its day.
        for row in self._db.rows(query):
            made = Prediction.model_validate_json(row.body).model_copy(update={"competitor": row.name})
            graded = GradedPrediction(made)
            if (
                row.grade
                and (given := Grade.model_validate_json(row.grade)).status is not PredictionStatus.PENDING
            ):
                day = first_given.setdefault((row.id, given.status, given.event_id), row.known_on)
                settled = {"status": given.status, "settled_by": given.event_id, "settled_on": day}
                graded = GradedPrediction(made.model_copy(update=settled), given.reason, row.by_person)
            # A person may date an overruling before a grade that a run had already given.
            if row.by_person or row.id not in found or not found[row.id].overruled:
                found[row.id] = graded
        return list(found.values())

    def _completed(self, prediction: Prediction, made_on: dt.date) -> Prediction:
        """As it is frozen: with its id, day and base rate, resting on events that exist."""
        db, hint = self._db, "`rivalog history` lists the ids."
        if not prediction.event_ids:
            raise InputError(f"A prediction must cite at least one stored event. {hint}")
        cited = {event_id: log.survivor(db, event_id) for event_id in prediction.event_ids}
        stored = events.by_id(db, cited.values(), dt.date.max)
        if missing := [event_id for event_id, kept in cited.items() if kept not in stored]:
            raise InputError(f"No event {missing[0]!r} is stored. {hint}")
        name = directory.get_or_add(db, prediction.competitor).name
        fields = dict(prediction) | _OPEN | {"competitor": name, "made_on": made_on, "event_ids": list(cited)}
        with as_input_error():
            frozen = Prediction.model_validate(fields)
        if (rate := frozen.base_rate) is None:
            moves = events.matching(db, EventFilter.of(made_on, name, days=LOOK_BACK_DAYS))
            rate = base_rate(frozen, moves, made_on, ReadingLog(db).coverage([name], made_on))
        id_ = frozen.id or digest(*_claim(frozen), made_on, length=8)
        return frozen.model_copy(update={"id": id_, "base_rate": rate})


def _claim(prediction: Prediction) -> tuple[object, ...]:
    condition = [getattr(prediction, name) for name in Condition.model_fields]
    return condition, prediction.statement, prediction.deadline, prediction.probability
