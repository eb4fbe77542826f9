"""A model's name for each competitor's strategy. It takes new moves, not new words, to change one."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from pydantic import BaseModel, Field

from rivalog.crew.claims import Passed, Premise
from rivalog.crew.prompts import history_of, recalled, who_moved
from rivalog.crew.stages.base import AgentStage, as_document, likeness
from rivalog.domain.base import one_line
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.predictions import Engine
from rivalog.domain.strategy import TOO_EARLY, Strategy, Trajectory
from rivalog.language.verify import Rejected, Unused
from rivalog.language.verify.quotes import locate
from rivalog.pipeline.trail import Receipt

_LEAST_MOVES = 2
_LONGEST_NAME = 60
_QUARTERS_SHOWN = 4


class ProposedStrategy(BaseModel):
    competitor: str
    name: str = Field(description='A few words that complete "It is ..."')
    premises: list[Premise]
    event_ids: list[str]
    direction: Literal["accelerating", "stable", "pivoting", "declining"] | None = None


class QuarterName(BaseModel):
    competitor: str
    period: str = Field(description="Such as 2026-Q1")
    name: str


class ProposedStrategies(BaseModel):
    strategies: list[ProposedStrategy]
    periods: list[QuarterName]


class StrategyStage(AgentStage):
    answer_type = ProposedStrategies

    def run(self, embedded: Sequence[Strategy]) -> list[Strategy]:
        context = self.context
        self._strategies = {strategy.competitor: strategy for strategy in embedded}
        self._named: set[str] = set()
        moved = who_moved(event for event in (*context.news, *context.filed) if event.is_fact)
        self._open = [name for name in moved if self._strategies[name].summary != TOO_EARLY]
        if self._open:
            history = {name: history_of(name, context, self.room // 3_000) for name in self._open}
            readings = {name: self._shown(name) for name in self._open}
            self.consult(recalled(context, self.room // 2) | {"history": history, "readings": readings})
        return [
            each for name, each in self._strategies.items() if name in self._named or not self._stands(each)
        ]

    def _stands(self, embedded: Strategy) -> bool:
        """Going back to the rules' name from a model's would be reported as a change of strategy."""
        told = self.context.told.strategies.get(embedded.competitor)
        if told is None or told.engine is not Engine.CREW:
            return False
        return embedded.since is None or embedded.since <= told.assessed_on

    def _shown(self, name: str) -> dict[str, object]:
        embedded, told = self._strategies[name], self.context.told.strategies.get(name)
        timeline = {period.period: period.strategy for period in embedded.timeline[-_QUARTERS_SHOWN:]}
        return {"by_the_rules": embedded.summary[:400], "timeline": timeline, "our_last": told and told.name}

    def validate(self, item: ProposedStrategy | QuarterName) -> Passed:
        if (who := self.company(item.competitor)) not in self._open:
            raise Unused(f"{who} has made no new move, or too few to read")
        name = _phrase(item.name)
        if isinstance(item, ProposedStrategy):
            if len(events := self.confirmed(who, item.event_ids)) < _LEAST_MOVES:
                raise Rejected(f"a strategy must rest on at least {_LEAST_MOVES} events")
            argument = self.argued(item.premises, f"{who} may be {name}", events)
            grounds = " ".join(argument.sentences[:-1])
            return Passed(argument.cases, partial(self._name_strategy, item, name, grounds, events))
        quarters = {each.period: each.event_ids for each in self._strategies[who].timeline}
        if len(ids := quarters.get(item.period, [])) < _LEAST_MOVES:
            raise Unused("that quarter has too few moves to read")
        sources = [locate(each.title[:300], [each]) for each in map(as_document, self.cited(ids[-12:]))]
        case = self.judged(f"{who} may be {name}.", sources)
        return Passed([case], partial(self._name_quarter, who, item.period, name))

    def _name_quarter(self, who: str, period: str, name: str) -> Receipt:
        timeline = [
            each.model_copy(update={"strategy": name}) if each.period == period else each
            for each in self._strategies[who].timeline
        ]
        return self._update(who, name, timeline=timeline)

    def _name_strategy(
        self, item: ProposedStrategy, name: str, grounds: str, events: Sequence[CompetitorEvent]
    ) -> Receipt:
        if (who := events[0].competitor) in self._named:
            raise Unused(f"{who} has been read already")
        # The pace is a count, and so code's. Only a turn is a judgement.
        direction = self._strategies[who].direction or Trajectory.STABLE
        if (told := self.context.told.strategies.get(who)) and told.name:
            if likeness(told.name, name) >= 0.5:
                name = told.name
            elif sum(event.date > told.assessed_on for event in events) < _LEAST_MOVES:
                raise Unused(f"it takes {_LEAST_MOVES} newer moves to change our reading")
            elif item.direction == "pivoting":
                direction = Trajectory.PIVOTING
        confidence = round(min(0.25 + 0.1 * len({event.date for event in events}), 0.7), 2)
        summary = f"{who} {'appears to' if confidence >= 0.4 else 'may'} be {name}. {grounds}"
        self._named.add(who)
        basis = {"event_ids": [e.id for e in events], "since": events[0].date, "confidence": confidence}
        return self._update(who, summary, name=name, summary=summary, direction=direction, **basis)

    def _update(self, who: str, text: str, **changes: object) -> Receipt:
        self._strategies[who] = self._strategies[who].model_copy(update=changes | {"engine": Engine.CREW})

        def receipt(_: object) -> str | None:
            stored = self.session.store.get_strategy(who, as_of=self.context.as_of)
            texts = [stored.summary, *(each.strategy for each in stored.timeline)]
            return f"in the strategy of {who}" if text in texts else None

        return receipt


def _phrase(proposed: str) -> str:
    name = one_line(proposed).rstrip(".")
    if not 0 < len(name) <= _LONGEST_NAME or any(mark in name for mark in ".;:!?"):
        raise Rejected(f'a name is a phrase of at most {_LONGEST_NAME} characters, such as "moving upmarket"')
    first = name.split()[0]
    name = name[0].lower() + name[1:] if first.istitle() else name
    return name if first.endswith("ing") else f"focusing on {name}"
