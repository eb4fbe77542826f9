"""What an answer may lack because a competitor was not read."""

import datetime as dt
import re
from collections.abc import Iterator, Mapping, Sequence

from rivalog.domain import wording
from rivalog.domain.watchlist import STALE_FEED, Coverage, Health, SourceHealth
from rivalog.language.questions.describing import some_of
from rivalog.language.questions.query import Query

_LATELY = dt.timedelta(7)
_MOST_TOLD = 6
_STALE = re.compile(rf"{STALE_FEED} ([^,;]+)")
_NO_SOURCE = "no source is read for {}"
_DAY = dt.timedelta(1)


def gaps(
    query: Query,
    names: Sequence[str],
    health: Sequence[SourceHealth],
    coverage: Mapping[str, Sequence[Coverage]],
    is_empty: bool,
) -> list[str]:
    """Sentences on those of `names` whose sources do not cover the question. Like gaps are told once."""
    wanted = query.filter
    since, until = wanted.since or dt.date.min, min(wanted.until or query.as_of, query.as_of)
    if since > until:
        return []
    alike: dict[str, list[str]] = {}
    starts: dict[str, dt.date] = {}
    types = set(wanted.event_types)
    for name in names:
        spans = [s for s in coverage.get(name, ()) if (s.event_types & types if types else s.event_types)]
        own = [source for source in health if source.competitor == name]
        read = sorted((span.first, span.last) for span in spans if span.last > dt.date.min)
        problems = [*_problems(own, {span.source for span in spans}, since, until, query.as_of)]
        for problem in [*problems, *_holes(read, since, until, query.as_of)]:
            alike.setdefault(problem, []).append(name)
        if read and read[0][0] > since:
            starts[name] = read[0][0]
    told = [problem.format(some_of(who)) for problem, who in alike.items()]
    if rest := [name for who in list(alike.values())[_MOST_TOLD:] for name in who]:
        told[_MOST_TOLD:] = [f"there are gaps for {some_of(list(dict.fromkeys(rest)))} too"]
    advice = " `rivalog sources` says more." if alike.keys() - {_NO_SOURCE} else ""
    what = "Posts" if query.kind == "search" else "Moves"
    notes = [f"{what} may be missing: {'; '.join(told)}.{advice}"] if told else []
    # A list of moves claims nothing about earlier ones, but a figure or a "none" would.
    is_whole = query.kind in ("count", "total", "ranking", "absence") or query.order != "newest"
    if starts and (is_empty or is_whole or since > dt.date.min):
        notes.append(_reach(starts, len(names)))
        if query.aspect == "momentum":
            notes.append("So a rise in momentum may be overstated.")
    return notes


def _problems(
    own: Sequence[SourceHealth], showing: set[str], since: dt.date, until: dt.date, as_of: dt.date
) -> Iterator[str]:
    """Clauses with a place for the name. `showing` holds the sources that can show the moves asked for."""
    # A source that two topics watch is as fresh as its later reading.
    latest = {f"{s.kind}:{s.target}": s for s in sorted(own, key=lambda s: s.last_tried or dt.date.min)}
    sources = [source for key, source in latest.items() if key in showing]
    if not sources:
        if any(source.status is Health.FAILED for source in own):
            yield "{} could not be read at the last try"
        elif any(source.status is None for source in own):
            yield "{} had not been read by " + wording.day(as_of, as_of)
        else:
            yield "no source that shows such moves is read for {}" if own else _NO_SOURCE
        return
    behind = [source for source in sources if not source.last_read or source.last_read <= until]
    failing = [source for source in behind if source.status is Health.FAILED]
    late = [s for s in behind if s.last_read and (s.last_read < since or until - s.last_read > _LATELY)]
    if lagging := failing or late:
        whose = "{}" if len(lagging) == len(sources) else wording.counted(len(lagging), "source") + " of {}"
        last = max((source.last_read for source in lagging if source.last_read), default=None)
        if last is None:
            yield f"{whose} could never be read"
        elif failing:
            yield f"{whose} could not be read at the last try (last read on {wording.day(last, as_of)})"
        else:
            yield f"{whose} went unread after {wording.day(last, as_of)}"
    if stale := next(filter(None, (_STALE.search(source.detail) for source in sources)), None):
        yield f"the feed of {{}} looks stale (its newest post is of {stale[1]})"


def _holes(read: list[tuple[dt.date, dt.date]], since: dt.date, until: dt.date, as_of: dt.date) -> list[str]:
    """The latest stretch of the period that fell between two readings."""
    holes: list[str] = []
    reached = read[0][1] if read else until
    for first, last in read:
        if (first - reached).days > 1 and reached < until and first > since:
            span = f"from {wording.day(reached + _DAY, as_of)} to {wording.day(first - _DAY, as_of)}"
            holes.append(f"{{}} went unread {span}")
        reached = max(reached, last)
    return holes[-1:]


def _reach(starts: Mapping[str, dt.date], asked_about: int) -> str:
    last = max(starts.values())
    shortest = [name for name, start in starts.items() if start == last]
    whose = f" for {some_of(shortest)}" if len(shortest) < asked_about else ""
    others = [start for start in starts.values() if start < last]
    further = f", and some others to {wording.day(max(others))}" if others else ""
    return f"Sources{whose} were read back only to {wording.day(last)}{further}."
