"""What several moves show together, each pattern with the baseline that it stands out from."""

import datetime as dt
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, Self

from pydantic import Field

from rivalog.domain import wording
from rivalog.domain.base import Day, Line, Model, days_before
from rivalog.domain.events import CompetitorEvent, Events, between, day_of, distinct_days, facts_by, ids
from rivalog.domain.history import YEAR, Baseline, Coverages, History, MarketThemes, histories_of
from rivalog.domain.moves import (
    common_noun,
    direction_of,
    is_investment,
    is_job_cut,
    is_purchase,
    noun_of,
    tally,
)
from rivalog.domain.names import name_key
from rivalog.domain.themes import by_theme, themes_of
from rivalog.domain.vocabulary import Direction, EventType, LenientEnum

_FRESH = 30
"""A pattern whose latest move is older than this many days is over."""
_REMEMBERED_DAYS = 120
_BURST_DAYS = (30, 90)
_UNLIKELY = 0.01
_SHORTEST_SILENCE = 21
_THEME_DAYS = 120
_MOST_OF_ONE_TYPE = 0.8
_WAVE_DAYS = 45
_MOST_NAMED = 5
# Two launches that are both faster, or both have an API, need have nothing in common.
_QUALITIES = ("cost", "performance", "developer tools")


class PatternKind(LenientEnum):
    BURST = "burst"
    SILENCE = "silence"
    THEME = "theme"
    FOLLOWING = "following"
    WAVE = "wave"
    CONTEXT = "context"


class Pattern(Model):
    kind: PatternKind
    key: Line
    """The same from week to week for as long as it is the same pattern."""
    competitors: list[Line]
    statement: Line
    """A whole sentence that needs no other beside it."""
    event_ids: list[str]
    """The moves that the statement counts, oldest first."""
    baseline: Line = ""
    """What it stands out from, as a phrase. Empty when no earlier period was read well enough to say."""
    baseline_event_ids: list[str] = Field(default_factory=list)
    """The moves that the baseline counts."""
    strength: float = Field(ge=0, le=1)
    """For ordering: how far it stands out. Not a probability."""
    found_on: Day

    @classmethod
    def of(cls, kind: str, key: str, text: str, moves: Events, day: dt.date, strength: float) -> Self:
        names = list({name_key(move.competitor): move.competitor for move in moves}.values())
        about: dict[str, Any] = {"kind": kind, "key": key, "competitors": names, "event_ids": ids(moves)}
        return cls(**about, statement=text, strength=strength, found_on=day)

    @property
    def cited_ids(self) -> list[str]:
        return [*self.event_ids, *self.baseline_event_ids]

    def against(self, baseline: str, moves: Events) -> Self:
        return self.model_copy(update={"baseline": baseline, "baseline_event_ids": ids(moves)})


def _strength(chance: float) -> float:
    """From 0 to 1: a chance of one in a hundred is 0.5."""
    surprise = -math.log10(max(chance, 1e-12))
    return round(abs(surprise) / (surprise + 2), 2)


def routine_aside(passed_over: Events) -> str:
    """Said whenever a reader who counted everything would get another number."""
    return " (routine updates aside)" if any(event.is_routine for event in passed_over) else ""


def find_patterns(events: Events, as_of: dt.date, coverage: Coverages | None = None) -> list[Pattern]:
    """The strongest first."""
    records = histories_of(events, as_of, coverage)
    found = list(_market_patterns(records, events, as_of))
    for record in records.values():
        found += filter(None, [_burst(record), _silence(record), *_recurring_themes(record)])
    return sorted(found, key=lambda pattern: (-pattern.strength, pattern.key))


def worth_reporting(
    patterns: Sequence[Pattern], reported: Sequence[Pattern], as_of: dt.date
) -> list[Pattern]:
    """Those that tell the reader of `reported` something new, in the order given."""
    forgotten = days_before(as_of, _REMEMBERED_DAYS)
    told = [each for each in reported if each.kind is PatternKind.SILENCE or each.found_on >= forgotten]
    news: list[Pattern] = []
    for pattern in patterns:
        if _is_news(pattern, [*told, *news]):
            news.append(pattern)
    return news


def _is_news(pattern: Pattern, told: Sequence[Pattern]) -> bool:
    moves = set(pattern.event_ids)
    kinds = (pattern.kind, PatternKind.CONTEXT) if pattern.kind is PatternKind.WAVE else (pattern.kind,)
    if any(other.kind in kinds and moves <= set(other.event_ids) for other in told):
        return False  # the same moves under another name
    earlier = [other for other in told if other.key == pattern.key]
    if not earlier:
        return True
    if pattern.kind is PatternKind.SILENCE:
        return False
    joined = set(pattern.competitors).difference(*(other.competitors for other in earlier))
    if len(joined) >= len(pattern.competitors) / 4:
        return True
    fresh = moves.difference(*(other.event_ids for other in earlier))
    return len(fresh) >= max(2, len(moves) * 0.4)


def _burst(record: History) -> Pattern | None:
    """The company's least likely run of recent moves, of one type or of all."""
    runs = [(chance, pattern) for chance, pattern in _runs(record) if chance < _UNLIKELY]
    return min(runs, key=lambda run: run[0])[1] if runs else None


def _runs(record: History) -> Iterator[tuple[float, Pattern]]:
    for days in _BURST_DAYS:
        split = record.today - days + 1
        facts = between(record.facts, split - YEAR, record.today)
        seen = [kind for kind in EventType if any(event.event_type is kind for event in facts)]
        for types in [[kind] for kind in seen] + [seen]:
            of_type = [event for event in facts if event.event_type in types]
            moves = [event for event in of_type if not event.is_routine]
            recent = between(moves, split, record.today)
            if distinct_days(recent) < 3 or day_of(recent[-1]) <= record.today - _FRESH:
                continue
            if (len(types) > 1 and common_noun(recent) != "move") or common_noun(recent) == "market signal":
                continue  # one type is its own run, and assorted signals are none
            base = Baseline.of(moves, record.days_read_as_well(types, split), split)
            if not base or not base.is_doubled_by(recent, days):
                continue
            chance, noun = base.chance_of(recent, days), common_noun([*recent, *base.events])
            mix = f": {tally(recent)}" if len(types) > 1 else ""
            verb = "had" if types == [EventType.MARKET_SIGNAL] else "made"
            text = f"{record.competitor} has {verb} {wording.counted(len(recent), noun)}"
            text += f" in the last {days} days{routine_aside(of_type)}, against {base.phrase}{mix}."
            key = f"burst:{name_key(record.competitor)}"
            found = Pattern.of(PatternKind.BURST, key, text, recent, record.as_of, _strength(chance))
            yield chance, found.against(base.phrase, base.events)


def _silence(record: History) -> Pattern | None:
    last = record.facts[-1]
    split, gap = day_of(last) + 1, record.today - day_of(last)
    if not _SHORTEST_SILENCE <= gap <= YEAR:
        return None
    if record.import_ended_before(split + gap // 2):
        return None
    types = {event.event_type for event in between(record.facts, split - YEAR, split)}
    still_read = {kind for kind in types if len(record.days_read([kind], split, record.today)) == gap}
    read = record.days_read_no_better(types, split)
    base = Baseline.of(record.facts, read, split)
    if not base or any(event.event_type not in still_read for event in base.events):
        return None
    days = [day_of(event) for event in base.events]
    # Moves come in clusters, so weeks are counted. The last move only opens the gap.
    active_weeks = len({(split - day) // 7 for day in days}) - 1
    chance = (len(read) / (len(read) + gap)) ** active_weeks
    if chance >= _UNLIKELY or gap <= max(later - earlier for earlier, later in pairwise(days)):
        return None
    usual = f"{wording.counted(len(base.events), 'move')} in {base.period}"
    text = f"{record.competitor} has gone quiet: no move recorded in the {gap} days since "
    text += f"{wording.day(last.date, record.as_of)}, against {usual}."
    key = f"silence:{name_key(record.competitor)}:{last.date}"
    found = Pattern.of(PatternKind.SILENCE, key, text, record.facts[-3:], record.as_of, _strength(chance))
    return found.against(usual, base.events)


def _recurring_themes(record: History) -> Iterator[Pattern]:
    market = MarketThemes(record.within(YEAR, record.rivals_facts))
    moves = list(filter(is_investment, record.within(_THEME_DAYS, record.facts)))
    for theme, themed in by_theme(moves).items():
        commonest = max(Counter(event.event_type for event in themed).values())
        if commonest > len(themed) * _MOST_OF_ONE_TYPE or day_of(themed[-1]) <= record.today - _FRESH:
            continue
        if not market.sets_apart(theme, themed, len(moves)):
            continue
        rivals = market.themed.get(theme, [])
        usual = f"{wording.number(len(rivals), 'none')} of the "
        usual += f"{wording.counted(len(market.moves), 'comparable move')} by its rivals in the past year"
        whose, since = wording.possessive(record.competitor), wording.day(themed[0].date, record.as_of)
        text = f"One theme, {theme}, runs through {wording.number(len(themed))} of {whose} moves"
        text += f" since {since}: {tally(themed)}."
        key, chance = f"theme:{name_key(record.competitor)}:{theme}", market.chance(theme, themed, len(moves))
        found = Pattern.of(PatternKind.THEME, key, text, themed, record.as_of, _strength(chance))
        yield found.against(usual if market.moves else "", rivals)


class Likeness(NamedTuple):
    """What makes two companies' moves the same kind of move."""

    event_type: EventType
    direction: Direction | None = None
    theme: str | None = None

    def __str__(self) -> str:
        return ":".join(filter(None, self))

    @property
    def about(self) -> str:
        return f" related to {self.theme}" if self.theme else ""


def likenesses(event: CompetitorEvent) -> list[Likeness]:
    """Partnerships have none: one between two watched companies is two events."""
    kind = event.event_type
    if event.is_routine:
        return []
    if kind is EventType.FEATURE_LAUNCH:
        return [Likeness(kind, theme=theme) for theme in sorted(themes_of(event))]
    if kind is EventType.PRICING_CHANGE and (direction := direction_of(event)):
        return [Likeness(kind, direction)]
    return [Likeness(kind)] if kind is EventType.FUNDING or is_purchase(event) or is_job_cut(event) else []


def _market_patterns(records: Mapping[str, History], events: Events, as_of: dt.date) -> Iterator[Pattern]:
    today = as_of.toordinal()
    split = today - _WAVE_DAYS + 1
    alike: dict[Likeness, list[CompetitorEvent]] = {}
    for event in facts_by(between(events, split - YEAR, today), as_of):
        for likeness in likenesses(event):
            alike.setdefault(likeness, []).append(event)
    for likeness, moves in alike.items():
        recent = between(moves, split, today)
        movers = [records[key] for key in dict.fromkeys(name_key(event.competitor) for event in recent)]
        if len(movers) < 2 or day_of(recent[-1]) <= today - _FRESH:
            continue
        # Every mover must have been read as well then as now, or adding a competitor would make a wave.
        read = [record.days_read_as_well([likeness.event_type], split) for record in movers]
        base = Baseline.of(moves, set.intersection(*read), split)
        chance = base.chance_of(recent, _WAVE_DAYS) if base else 1
        if base and not base.is_doubled_by(recent, _WAVE_DAYS):
            continue
        # A price move or a deal is news in a small market without a test. A shared theme never is.
        widespread = not likeness.theme and len(movers) >= len(records) / 3
        if chance >= (0.02 if likeness.theme else 0.05) and not widespread:
            continue
        answers = likeness.theme or likeness.direction
        follows = answers and len(recent) == 2 and recent[0].date < recent[1].date
        if likeness.theme and len(movers) == 2 and (not follows or likeness.theme in _QUALITIES):
            continue
        names = [record.competitor for record in movers]
        statement = _following(likeness, recent, as_of) if follows else _wave(likeness, recent, names, base)
        kind = PatternKind.FOLLOWING if follows else PatternKind.WAVE
        strength = max(_strength(chance), 0 if likeness.theme else round(1 - 1 / len(recent), 2))
        found = Pattern.of(kind, f"market:{likeness}", statement, recent, as_of, strength)
        yield found.against(base.phrase, base.events) if base else found


def span(events: Events) -> str:
    """Such as "in eight days", counting both ends."""
    days = day_of(events[-1]) - day_of(events[0]) + 1
    return f"in {wording.counted(days, 'day')}" if days > 1 else "on one day"


def _following(likeness: Likeness, pair: Events, as_of: dt.date) -> str:
    """The order of the two moves, which is all that the events show. Nothing is said of cause."""
    first, second = pair
    lag = wording.counted(day_of(second) - day_of(first), "day")
    earlier = "own" if noun_of(first) == noun_of(second) else noun_of(first)
    what = wording.with_article(noun_of(second)) + likeness.about
    return (
        f"{second.competitor} followed {first.competitor} with {what} on "
        f"{wording.day(second.date, as_of)}, {lag} after {wording.possessive(first.competitor)} {earlier}."
    )


def _wave(likeness: Likeness, moves: Events, names: Sequence[str], base: Baseline | None) -> str:
    who = wording.listed(names) if len(names) <= _MOST_NAMED else f"{wording.number(len(names))} competitors"
    what = tally(moves) if likeness.direction else wording.counted(len(moves), common_noun(moves))
    # The baseline ends where the window starts, so the window is named whenever the baseline is.
    when = f"in the last {_WAVE_DAYS} days, against {base.phrase}" if base else span(moves)
    cuts = sum(noun_of(event) == "price cut" for event in moves)
    lead = "A price war may be under way: " if cuts >= 3 else ""
    return f"{lead}{who} have between them announced {what}{likeness.about} {when}."
