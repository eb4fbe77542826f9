"""A competitor's strategy on a day, and how it has changed."""

import datetime as dt
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pydantic import Field

from rivalog.domain import wording
from rivalog.domain.base import Day, Line, Model, grouped
from rivalog.domain.events import Events, Name, between, day_of, distinct_days, ids
from rivalog.domain.history import QUARTER, Baseline, Coverages, Days, History, MarketThemes, history_of
from rivalog.domain.moves import is_investment
from rivalog.domain.plays import BROADENING, PLAYS, REFINING, RETRENCHING, Play, is_notable_launch
from rivalog.domain.predictions import Engine
from rivalog.domain.themes import by_theme
from rivalog.domain.vocabulary import LenientEnum

TOO_EARLY = "too early to say"
UNCLEAR = "no clear strategy"
WINDOW = 180
_HALF_LIFE = 90
_ENOUGH_ALONE = 6.5
# Each further move counts for this much of the one before, so no number of launches buries a deal.
_DIMINISHING = 0.7
_LEAD_NEEDED = 1.3
_LEAST_SHARE_OF_LAUNCHES = 0.25
_LAUNCHES_FOR_A_BET = 4
_LEAST_FACTS = 3
_RECENT_DAYS = 60


class Trajectory(LenientEnum):
    ACCELERATING = "accelerating"
    STABLE = "stable"
    PIVOTING = "pivoting"
    DECLINING = "declining"


class StrategyPeriod(Model):
    period: Line
    """A calendar quarter: "2026-Q1"."""
    strategy: Line
    themes: list[Line] = Field(default_factory=list)
    event_ids: list[str]
    confidence: float = Field(default=0, ge=0, le=1)


class Strategy(Model):
    competitor: Name
    name: Line | None = None
    """The strategy in a few words, such as "moving upmarket". None when the events support none."""
    summary: Line
    """A sentence with the grounds for it, or "too early to say"."""
    direction: Trajectory | None = None
    confidence: float = Field(ge=0, le=1)
    timeline: list[StrategyPeriod] = Field(default_factory=list)
    """Oldest first."""
    themes: list[Line] = Field(default_factory=list)
    event_ids: list[str] = Field(default_factory=list)
    """The moves that the summary counts, oldest first."""
    since: Day | None = None
    """The day of the move that put this strategy ahead. None when it leads only because another faded."""
    assessed_on: Day
    engine: Engine = Engine.EMBEDDED


class _Case(NamedTuple):
    """A strategy, and the moves that speak for it."""

    play: Play
    moves: Events
    score: float


class _Leader(NamedTuple):
    case: _Case
    since: int | None
    displaced: Play | None


class _Scorer:
    def __init__(self, record: History) -> None:
        self.record, self.market = record, MarketThemes(record.rivals_facts)
        self._moves = {
            play: [event for event in record.facts if play.shown_by(event) or play.backed_by(event)]
            for play in PLAYS
        }
        self._launches = list(filter(is_notable_launch, record.facts))
        self._investments = list(filter(is_investment, record.facts))

    def cases(self, first: int, last: int, incumbent: Play | None = None) -> list[_Case]:
        """The strategies that the moves of these days support, the best supported first."""
        found = []
        for play, every in self._moves.items():
            moves = between(every, first, last)
            # One that already leads need not stand out anew, or it would come and go at the threshold.
            if _is_enough(play, moves) and (play is incumbent or self._stands_out(play, moves, first, last)):
                found.append(_Case(play, moves, play.weight * _weigh(moves, last)))
        return sorted(found, key=lambda case: -case.score)

    def _stands_out(self, play: Play, moves: Events, first: int, last: int) -> bool:
        if all(map(is_notable_launch, moves)):
            # Launches alone take more: two in fifty on some subject are no strategy, and three are no bet.
            share = len(moves) / len(between(self._launches, first, last))
            if share < _LEAST_SHARE_OF_LAUNCHES or (play.theme and len(moves) < _LAUNCHES_FOR_A_BET):
                return False
        investments = len(between(self._investments, first, last))
        return play.theme is None or self.market.sets_apart(play.theme, moves, investments)

    def lead(self) -> _Leader | None:
        """Replay the record. A strategy keeps the lead until it lapses or a move puts another well ahead."""
        days = {day_of(event) + lapse for event in self.record.facts for lapse in (0, WINDOW)}
        lead: _Leader | None = None
        for day in sorted({min(day, self.record.today) for day in days}):
            lead = _next_lead(lead, self.cases(day - WINDOW + 1, day, lead.case.play if lead else None), day)
        return lead


def _next_lead(lead: _Leader | None, cases: list[_Case], day: int) -> _Leader | None:
    moved = [case for case in cases if day_of(case.moves[-1]) == day]
    # Shipping goes on all the time, so it is no event when it is merely what is left.
    arrived = [case for case in moved if not lead or case.play not in (BROADENING, REFINING)]
    held = next((case for case in cases if lead and case.play is lead.case.play), None)
    if not lead or not held:
        return _Leader(cases[0], day if cases[0] in arrived else None, None) if cases else None
    if cases[0] in moved and cases[0].score > held.score * _LEAD_NEEDED:
        return _Leader(cases[0], day, held.play)
    return _Leader(held, lead.since or (day if held in arrived else None), lead.displaced)


def _is_enough(play: Play, moves: Events) -> bool:
    if len(moves) < play.least or not any(map(play.shown_by, moves)):
        return False
    return distinct_days(moves) > 1 or max(event.impact_score for event in moves) >= _ENOUGH_ALONE


def _weigh(moves: Events, day: int) -> float:
    worth = [event.impact_score * 0.5 ** ((day - day_of(event)) / _HALF_LIFE) for event in moves]
    return float(sum(value * _DIMINISHING**rank for rank, value in enumerate(sorted(worth, reverse=True))))


def assess_strategy(
    competitor: str, events: Events, as_of: dt.date, coverage: Coverages | None = None
) -> Strategy:
    record = history_of(competitor, events, as_of, coverage)
    scorer = _Scorer(record)
    thin = Strategy(
        competitor=record.competitor,
        summary=TOO_EARLY,
        confidence=0,
        timeline=list(_timeline(scorer)),
        event_ids=ids(record.facts[-_LEAST_FACTS:]),
        assessed_on=as_of,
    )
    if len(record.facts) < _LEAST_FACTS or distinct_days(record.facts) < 2:
        return thin
    first = record.today - WINDOW + 1
    recent, lead = between(record.facts, first, record.today), scorer.lead()
    if lead is None:
        direction = _pace(record) or (Trajectory.STABLE if len(recent) >= _LEAST_FACTS else None)
        return thin.model_copy(update={"summary": UNCLEAR, "direction": direction})
    staleness = max(0, record.today - day_of(lead.case.moves[-1]) - _RECENT_DAYS) / WINDOW
    confidence = round(_confidence(lead.case, scorer.cases(first, record.today)) * 0.5**staleness, 2)
    return thin.model_copy(
        update={
            "name": lead.case.play.name,
            "summary": _summary(record.competitor, lead.case, confidence, as_of),
            "direction": _change_of_course(lead, record.today) or _pace(record) or Trajectory.STABLE,
            "confidence": confidence,
            "themes": _themes(recent, scorer.market),
            "event_ids": ids(lead.case.moves),
            "since": dt.date.fromordinal(lead.since) if lead.since else None,
        }
    )


def strategy_change(before: Strategy | None, after: Strategy) -> str:
    """What new moves changed, as a statement, or nothing. That old moves have aged is no news."""
    was = before.name if before else None
    if after.name in (None, was) or {was, after.name} == {BROADENING.name, REFINING.name}:
        return ""
    has_new_moves = not before or not set(after.event_ids) <= set(before.event_ids)
    faded_in = before is not None and after.since is None and after.engine == before.engine == "embedded"
    # A lone move, or a string of patch releases, tells the reader nothing that the news did not.
    is_slight = len(after.event_ids) < 2 or after.name == REFINING.name
    if not has_new_moves or faded_in or is_slight:
        return ""
    if before and was:
        day = wording.day(before.assessed_on, after.assessed_on)
        return f"{after.summary} On {day} we thought it was {was}."
    return after.summary


def _timeline(scorer: _Scorer) -> Iterator[StrategyPeriod]:
    """Each calendar quarter that has a fact, judged by its own moves."""
    quarters = grouped(scorer.record.facts, lambda e: f"{e.date.year}-Q{(e.date.month + 2) // 3}")
    for quarter, facts in quarters.items():
        cases = scorer.cases(day_of(facts[0]), day_of(facts[-1]))
        is_open = facts[-1] is scorer.record.facts[-1] and len(facts) < _LEAST_FACTS
        if len(scorer.record.facts) < _LEAST_FACTS:
            cases, is_open = [], True
        yield StrategyPeriod(
            period=quarter,
            strategy=cases[0].play.name if cases else TOO_EARLY if is_open else UNCLEAR,
            themes=_themes(facts, scorer.market),
            event_ids=ids(cases[0].moves if cases else facts),
            confidence=_confidence(cases[0], cases) if cases else 0,
        )


def _themes(facts: Events, market: MarketThemes) -> list[str]:
    recurring = [pair for pair in by_theme(filter(is_investment, facts)).items() if len(pair[1]) > 1]
    return [theme for theme, moves in recurring if not market.is_commonplace(theme, day_of(moves[-1]))][:3]


def _confidence(case: _Case, cases: Sequence[_Case]) -> float:
    """Grows with the separate days that back the case, and shrinks when another strategy is as good."""
    rival = max((other.score for other in cases if other.play is not case.play), default=0)
    clearness = case.score / (case.score + rival) if rival else 1
    return round(min(0.9, 0.25 + 0.13 * distinct_days(case.moves)) * (0.6 + 0.4 * clearness), 2)


def _summary(competitor: str, case: _Case, confidence: float, as_of: dt.date) -> str:
    verb = "is" if confidence >= 0.65 else "appears to be" if confidence >= 0.4 else "may be"
    when = f"{'on' if distinct_days(case.moves) == 1 else 'since'} {wording.day(case.moves[0].date, as_of)}"
    return f"{competitor} {verb} {case.play.name}: {case.play.grounds(case.moves)} {when}."


def _change_of_course(lead: _Leader, today: int) -> Trajectory | None:
    if lead.case.play is RETRENCHING:
        return Trajectory.DECLINING
    is_recent = lead.since and lead.since > today - _RECENT_DAYS
    if not (lead.displaced and is_recent and lead.case.play.changes_course):
        return None
    # One move is no pivot, nor are launches on one subject by a company that was only launching anyway.
    more_than_shipping = lead.displaced.changes_course or not all(map(is_notable_launch, lead.case.moves))
    return Trajectory.PIVOTING if len(lead.case.moves) > 1 and more_than_shipping else None


def _pace(record: History) -> Trajectory | None:
    """The last quarter against the year before it, on days that were read alike."""
    split = record.today - QUARTER + 1
    types = {event.event_type for event in record.facts}

    def is_busier(moves: Events, days: Days, other_days: Days) -> bool:
        period, base = Baseline.of(moves, days, split), Baseline.of(moves, other_days, split)
        if not (period and base) or (count := distinct_days(period.events)) < 3:
            return False
        is_more = count / len(days) >= 1.5 * distinct_days(base.events) / len(other_days)
        return is_more and base.chance_of(period.events, len(days)) < 0.05

    quarter = set(range(split, record.today + 1))
    notable = [event for event in record.facts if not event.is_routine]
    if is_busier(notable, quarter, record.days_read_as_well(types, split)):
        return Trajectory.ACCELERATING
    if record.import_ended_before(record.today - QUARTER // 2):
        return None
    was_busier = is_busier(record.facts, record.days_read_no_better(types, split), quarter)
    return Trajectory.DECLINING if was_busier else None
