"""A competitor's moves, the days on which its sources were read, and whether a count is more than chance.

A count means nothing without those days: more sources find more moves, and an unread one finds none.
"""

import datetime as dt
import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rivalog.domain import wording
from rivalog.domain.base import grouped
from rivalog.domain.events import CompetitorEvent, Events, between, day_of, distinct_days, facts_by
from rivalog.domain.moves import is_investment
from rivalog.domain.names import name_key
from rivalog.domain.themes import by_theme
from rivalog.domain.vocabulary import EventType
from rivalog.domain.watchlist import Coverage

Coverages = Mapping[str, Sequence[Coverage]]
Days = set[int]
"""Days as ordinals, which unlike dates can be counted back past the calendar's start."""
QUARTER, YEAR = 90, 365
_FEWEST_DAYS = 60
_COMMONPLACE = 0.3


@dataclass(frozen=True)
class History:
    competitor: str
    facts: Events
    """Oldest first."""
    spans: Sequence[Coverage]
    """Empty when the events were supplied rather than read."""
    as_of: dt.date
    market: Events
    """Every company's events, this one's included."""

    @property
    def today(self) -> int:
        return self.as_of.toordinal()

    @cached_property
    def rivals_facts(self) -> Events:
        key = name_key(self.competitor)
        return facts_by((event for event in self.market if name_key(event.competitor) != key), self.as_of)

    def import_ended_before(self, day: int) -> bool:
        """Its events were supplied, and its rivals' stop too: so it is the data that ended, not the moves."""
        return not self.spans and bool(self.rivals_facts) and day_of(self.rivals_facts[-1]) < day

    def within(self, days: int, events: Iterable[CompetitorEvent]) -> list[CompetitorEvent]:
        """Those of the last so many days, today included."""
        return between(events, self.today - days + 1, self.today)

    def days_read(self, types: Collection[EventType], first: int, last: int) -> Days:
        """The days on which some source could have shown a move of these types."""
        return set().union(*self.days_by_source(types, first, last))

    def days_read_as_well(self, types: Collection[EventType], split: int, back: int = YEAR) -> Days:
        """The days before `split` read by every source that was read from `split` on: the base for "more"."""
        sources = self.days_by_source(types, split - back, self.today)
        read = [days for days in sources if days and max(days) >= split]
        return set(range(split - back, split)).intersection(*read) if read else set()

    def days_read_no_better(self, types: Collection[EventType], split: int) -> Days:
        """The days before `split` read only by sources read on every day since: the base for "fewer"."""
        since = set(range(split, self.today + 1))
        sources = self.days_by_source(types, split - YEAR, self.today)
        kept: Days = set().union(*(days for days in sources if days >= since))
        return kept.difference(since, *(days for days in sources if not days >= since))

    def days_by_source(self, types: Collection[EventType], first: int, last: int) -> list[Days]:
        last = min(last, self.today)
        if not self.spans:
            return [set(range(max(first, day_of(self.facts[0])), last + 1))] if self.facts else []
        read: dict[str, Days] = defaultdict(set)
        for span in self.spans:
            if not span.event_types.isdisjoint(types):
                start, end = max(first, span.first.toordinal()), min(last, span.last.toordinal())
                read[span.source].update(range(start, end + 1))
        return list(read.values())


def history_of(competitor: str, events: Events, as_of: dt.date, coverage: Coverages | None) -> History:
    key = name_key(competitor)
    own = facts_by((event for event in events if name_key(event.competitor) == key), as_of)
    spans = [span for name, spans in (coverage or {}).items() if name_key(name) == key for span in spans]
    return History(own[-1].competitor if own else competitor, own, spans, as_of, events)


def histories_of(events: Events, as_of: dt.date, coverage: Coverages | None) -> dict[str, History]:
    """One for each competitor with a fact, by the key of its name and in that order."""
    by_key = sorted(grouped(facts_by(events, as_of), lambda event: name_key(event.competitor)).items())
    alone = ((key, history_of(own[0].competitor, own, as_of, coverage)) for key, own in by_key)
    return {key: replace(record, market=events) for key, record in alone}


@dataclass(frozen=True)
class Baseline:
    """The moves of the days that a period is compared with."""

    events: Events
    days: Days
    split: int
    """The first day of that period."""

    @classmethod
    def of(cls, events: Events, days: Days, split: int) -> "Baseline | None":
        """None when too few days were read to say what is usual."""
        moves = [event for event in events if day_of(event) in days]
        return cls(moves, days, split) if len(days) >= _FEWEST_DAYS else None

    @property
    def period(self) -> str:
        length = len(self.days)
        if min(self.days) != self.split - length:
            return f"{length} earlier days that were monitored"
        named = {YEAR: "the year before", QUARTER: "the quarter before"}
        return named.get(length, f"the {length} days before")

    @property
    def phrase(self) -> str:
        """ "none in the year before"."""
        return f"{wording.number(len(self.events), 'none')} in {self.period}"

    def chance_of(self, recent: Events, days: int) -> float:
        """The chance of so large a share of the moves falling in `days` if both periods had one rate."""
        count = distinct_days(recent)
        return at_least(count, count + distinct_days(self.events), days / (days + len(self.days)))

    def is_doubled_by(self, recent: Events, days: int) -> bool:
        return len(recent) / days >= 2 * len(self.events) / len(self.days)


def at_least(hits: int, tries: int, share: float) -> float:
    """The binomial chance of `hits` or more."""
    if hits <= 0 or share >= 1:
        return 1.0

    def exactly(count: int) -> float:
        ways = math.lgamma(tries + 1) - math.lgamma(count + 1) - math.lgamma(tries - count + 1)
        return math.exp(ways + count * math.log(share) + (tries - count) * math.log1p(-share))

    return min(1.0, sum(map(exactly, range(hits, tries + 1)))) if share > 0 else 0.0


class MarketThemes:
    """How often rivals touch each theme. A theme that is common among them sets nobody apart."""

    def __init__(self, rivals_facts: Events) -> None:
        self.moves = sorted(filter(is_investment, rivals_facts), key=day_of)
        self.themed = by_theme(self.moves)

    def is_commonplace(self, theme: str, day: int) -> bool:
        return self._share(theme, day) > _COMMONPLACE

    def chance(self, theme: str, themed: Events, moves: int) -> float:
        """Of a company like its rivals having this theme in so many of its moves."""
        return at_least(len(themed), moves, self._share(theme, day_of(themed[-1])))

    def sets_apart(self, theme: str, themed: Events, moves: int) -> bool:
        if len(themed) < 3 or distinct_days(themed) < 2 or self.is_commonplace(theme, day_of(themed[-1])):
            return False
        return self.chance(theme, themed, moves) < 0.05

    def _share(self, theme: str, day: int) -> float:
        """As it stood on that day, so that what rivals do later rewrites no history."""
        themed = bisect_right(self.themed.get(theme, []), day, key=day_of)
        moves = bisect_right(self.moves, day, key=day_of)
        # With no rivals to go by, a theme is presumed to touch one move in ten.
        return (themed + 1) / (moves + 10)
