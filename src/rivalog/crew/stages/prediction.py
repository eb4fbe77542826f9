"""A model chooses the move, the odds and the grounds. Code words the statement, since code will grade it."""

import datetime as dt
from collections.abc import Sequence
from functools import partial
from operator import attrgetter
from typing import Literal

from pydantic import BaseModel, Field

from rivalog.crew.claims import Passed, Premise
from rivalog.crew.prompts import recalled
from rivalog.crew.stages.base import AgentStage
from rivalog.domain import wording
from rivalog.domain.forecasting import base_rate
from rivalog.domain.predictions import Engine, Prediction, PredictionStatus, recalibrate, track_record
from rivalog.domain.vocabulary import Role
from rivalog.language.verify import Rejected, Unused
from rivalog.language.verify.events import TypeName
from rivalog.pipeline.trail import Receipt

_MOST_NEW, _MOST_OPEN = 3, 8
_SOONEST, _LATEST = 14, 180
_LEAST_DOUBT = 0.05
_MOVES = {
    ("feature_launch", None): "announce a notable launch",
    ("pricing_change", None): "change its pricing",
    ("pricing_change", "up"): "raise a price or lower a limit",
    ("pricing_change", "down"): "cut a price or raise a limit",
    ("hiring", None): "announce a staffing move",
    ("hiring", "up"): "announce hires or open roles",
    ("hiring", "down"): "announce job cuts or a departure",
    ("acquisition", None): "announce an acquisition",
    ("funding", None): "announce new funding",
    ("partnership", None): "announce a partnership",
}
_subject = attrgetter("competitor", "event_type")


class ProposedPrediction(BaseModel):
    competitor: str
    event_type: TypeName
    probability: float = Field(description="Between 0 and 1")
    days: int = Field(description=f"Until the deadline: {_SOONEST} to {_LATEST}")
    premises: list[Premise]
    judgement: str = Field(description="Why the premises point to this move")
    event_ids: list[str]
    direction: Literal["up", "down"] | None = Field(None, description="Of a price or a headcount")


class ProposedPredictions(BaseModel):
    predictions: list[ProposedPrediction]


class PredictionStage(AgentStage):
    answer_type = ProposedPredictions

    def run(self, embedded: Sequence[Prediction], past: Sequence[Prediction]) -> list[Prediction]:
        self._past, self._made = past, list[Prediction]()
        ours = [each for each in past if each.competitor in self.context.profiles]
        self._open = [each for each in ours if each.status is PredictionStatus.PENDING]
        shown = {"competitor", "statement", "probability", "base_rate", "event_ids"}
        record = track_record(each for each in past if each.engine is Engine.CREW)
        material = recalled(self.context, self.room // 2) | {
            "open_predictions": [each.statement[:200] for each in self._open],
            "the_rules_propose": [each.model_dump(include=shown) for each in embedded],
            "your_record": record.model_dump(include={"confirmed", "refuted", "brier"}),
        }
        if len(self._open) < _MOST_OPEN:
            self.consult(material)
        return [*self._made, *(each for each in embedded if _subject(each) not in map(_subject, self._made))]

    def validate(self, item: ProposedPrediction) -> Passed:
        context, kind, who = self.context, item.event_type, self.company(item.competitor)
        events = self.confirmed(who, item.event_ids)
        direction = item.direction if (kind, item.direction) in _MOVES else None
        if (kind, direction) not in _MOVES:
            raise Rejected("any news would confirm a market_signal. Choose another type")
        if not 0 <= item.probability <= 1:
            raise Rejected("the probability must be between 0 and 1")
        if not _SOONEST <= item.days <= _LATEST:
            raise Rejected(f"the deadline must be {_SOONEST} to {_LATEST} days away")
        argument = self.argued(item.premises, item.judgement, events)
        raw = min(max(item.probability, _LEAST_DOUBT), 1 - _LEAST_DOUBT)
        deadline = context.as_of + dt.timedelta(item.days)
        prediction = Prediction(
            competitor=who,
            event_type=kind,
            direction=direction,
            notable=kind == "feature_launch",
            role=Role.BUYER if kind == "acquisition" else None,
            statement=f"{who} will {_MOVES[kind, direction]} by {wording.day(deadline, context.as_of)}.",
            rationale=" ".join(argument.sentences),
            probability=round(recalibrate(raw, self._past, Engine.CREW, context.as_of), 2),
            raw_probability=raw,
            made_on=context.as_of,
            deadline=deadline,
            event_ids=[event.id for event in events],
            engine=Engine.CREW,
        )
        rate = base_rate(prediction, context.history, context.as_of, context.coverage)
        return Passed(argument.cases, partial(self._add, prediction.model_copy(update={"base_rate": rate})))

    def _add(self, new: Prediction) -> Receipt:
        running = [each for each in self._past if each.deadline > self.context.as_of]
        if _subject(new) in map(_subject, [*self._made, *self._open, *running]):
            raise Unused("a prediction on that competitor and type is still running")
        if len(self._made) >= min(_MOST_NEW, _MOST_OPEN - len(self._open)):
            raise Unused("there are predictions enough")
        self._made.append(new)

        def receipt(_: object) -> str | None:
            stored = self.session.store.get_predictions(new.competitor, as_of=self.context.as_of)
            where = {(each.statement, each.rationale): f"prediction {each.id}" for each in stored}
            return where.get((new.statement, new.rationale))

        return receipt
