"""A model's reading of each competitor that has moved. It takes new moves, not new words, to change one."""

from collections.abc import Callable, Sequence
from typing import Literal

from pydantic import BaseModel, Field

from rivalog.crew.claims import Premise
from rivalog.crew.context import history_of, recalled, who_moved
from rivalog.crew.desk import Desk
from rivalog.crew.examiner import Passed
from rivalog.crew.stages import citing
from rivalog.domain.base import one_line
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.predictions import Engine
from rivalog.domain.strategy import TOO_EARLY, Strategy, Trajectory
from rivalog.language.verify import Rejected, Surplus, check_judgement, locate
from rivalog.pipeline.engine import BriefingContext
from rivalog.pipeline.trail import Receipt

_LEAST_MOVES = 2
_LONGEST_NAME = 60
_QUARTERS_SHOWN = 4


class Reading(BaseModel):
    competitor: str
    name: str = Field(description='A few words that complete "It is ..."')
    premises: list[Premise]
    event_ids: list[str]
    direction: Literal["accelerating", "stable", "pivoting", "declining"] | None = None


class Period(BaseModel):
    competitor: str
    period: str = Field(description="Such as 2026-Q1")
    name: str


class Strategies(BaseModel):
    strategies: list[Reading]
    periods: list[Period]


class StrategyEvolution:
    def __init__(self, desk: Desk, recollection: BriefingContext, embedded: Sequence[Strategy]) -> None:
        self._desk, self._recollection = desk, recollection
        self._embedded = {strategy.competitor: strategy for strategy in embedded}
        moved = who_moved(event for event in (*recollection.news, *recollection.filed) if event.is_fact)
        self._open = [name for name in moved if self._embedded[name].summary != TOO_EARLY]
        self._sources = citing.Sources(desk, recollection)
        self._judged: dict[str, Strategy] = {}
        self._periods: dict[tuple[str, str], str] = {}

    def run(self) -> list[Strategy]:
        recollection, told = self._recollection, self._recollection.told.strategies
        if self._open:
            room = self._desk.model.room
            material = recalled(recollection, room // 2) | {
                "history": {name: history_of(name, recollection, room // 3_000) for name in self._open},
                "readings": {name: self._shown(name) for name in self._open},
            }
            self._desk.consult_once(citing.subject_of(recollection), material, Strategies, self._judge)
        # Going back to the rules' name for a model's reading would be reported as a change of strategy.
        return [
            self._with_periods(self._judged.get(name, embedded))
            for name, embedded in self._embedded.items()
            if name in self._judged or not (name in told and self._stands(told[name], embedded))
        ]

    def _stands(self, told: Strategy, embedded: Strategy) -> bool:
        has_turned = embedded.since is not None and embedded.since > told.assessed_on
        return told.engine is Engine.CREW and not has_turned

    def _shown(self, name: str) -> dict[str, object]:
        embedded, told = self._embedded[name], self._recollection.told.strategies.get(name)
        timeline = {period.period: period.strategy for period in embedded.timeline[-_QUARTERS_SHOWN:]}
        return {"by_the_rules": embedded.summary[:400], "timeline": timeline, "our_last": told and told.name}

    def _judge(self, item: Reading | Period) -> Passed:
        who = citing.competitor_named(item.competitor, self._recollection.topic)
        if who not in self._open:
            raise Surplus(f"{who} has made no new move, or too few to read")
        if isinstance(item, Reading):
            return self._read(item, who)
        period = next((each for each in self._embedded[who].timeline if each.period == item.period), None)
        if period is None or len(period.event_ids) < _LEAST_MOVES:
            raise Surplus("that quarter has too few moves to read")
        events = citing.cited(self._desk, self._recollection, period.event_ids[-12:])
        name = _name(item.name)
        grounds = [locate(each.title[:300], [each]) for each in map(citing.as_recorded, events)]
        check_judgement(opinion := f"{who} may be {name}.", grounds, self._desk.entailment)

        def take() -> Receipt:
            self._periods[who, item.period] = name
            return self._kept(who, lambda strategy: name in (each.strategy for each in strategy.timeline))

        return Passed([{"passage": " ".join(each.text for each in grounds), "opinion": opinion}], take)

    def _read(self, item: Reading, who: str) -> Passed:
        events, name = citing.own_facts(self._desk, self._recollection, who, item.event_ids), _name(item.name)
        if len(events) < _LEAST_MOVES:
            raise Rejected(f"a strategy must rest on at least {_LEAST_MOVES} events")
        argument = self._sources.argued(item.premises, f"{who} may be {name}", events)
        return Passed(argument.cases, lambda: self._take(item, name, " ".join(argument.facts), events))

    def _kept(self, who: str, holds_it: Callable[[Strategy], bool]) -> Receipt:
        store, as_of = self._desk.store, self._recollection.as_of
        return lambda _: (
            f"in the strategy of {who}" if holds_it(store.get_strategy(who, as_of=as_of)) else None
        )

    def _take(self, item: Reading, name: str, grounds: str, events: Sequence[CompetitorEvent]) -> Receipt:
        recollection, who = self._recollection, events[0].competitor
        embedded = self._embedded[who]
        if who in self._judged:
            raise Surplus(f"{who} has been read already")
        told = recollection.told.strategies.get(who)
        if told and told.name and citing.likeness(told.name, name) >= 0.5:
            name = told.name
        elif told and told.name and sum(event.date > told.assessed_on for event in events) < _LEAST_MOVES:
            raise Surplus(f"it takes {_LEAST_MOVES} newer moves to change our reading")
        has_turned = bool(told and told.name and told.name != name)
        confidence = min(0.25 + 0.1 * len({event.date for event in events}), 0.7)
        self._judged[who] = embedded.model_copy(
            update={
                "name": name,
                "summary": f"{who} {'appears to' if confidence >= 0.4 else 'may'} be {name}. {grounds}",
                # The pace is a count, and so code's. Only a turn is a judgement.
                "direction": Trajectory.PIVOTING
                if item.direction == "pivoting" and has_turned
                else embedded.direction or Trajectory.STABLE,
                "confidence": round(confidence, 2),
                "event_ids": [event.id for event in events],
                "since": events[0].date,
                "engine": Engine.CREW,
            }
        )
        return self._kept(who, lambda strategy: grounds in strategy.summary)

    def _with_periods(self, strategy: Strategy) -> Strategy:
        timeline = [
            each.model_copy(
                update={"strategy": self._periods.get((strategy.competitor, each.period), each.strategy)}
            )
            for each in strategy.timeline
        ]
        if timeline == strategy.timeline:
            return strategy
        return strategy.model_copy(update={"timeline": timeline, "engine": Engine.CREW})


def _name(proposed: str) -> str:
    name = one_line(proposed).rstrip(".")
    if not 0 < len(name) <= _LONGEST_NAME or any(mark in name for mark in ".;:!?"):
        raise Rejected(f'a name is a phrase of at most {_LONGEST_NAME} characters, such as "moving upmarket"')
    first = name.split()[0]
    name = name[0].lower() + name[1:] if first.istitle() else name
    return name if first.endswith("ing") else f"focusing on {name}"
