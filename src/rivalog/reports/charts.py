"""The geometry of charts. Templates draw them as inline SVG."""

import datetime as dt
import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from rivalog.domain import wording
from rivalog.domain.base import days_before
from rivalog.domain.dates import around
from rivalog.domain.events import CompetitorEvent
from rivalog.domain.narration import shortened
from rivalog.domain.predictions import CalibrationBin
from rivalog.domain.vocabulary import EventType

_WIDTH, _LEFT, _RIGHT, _TOP, _LANE = 760, 140, 24, 26, 34
_LEAST_DAYS, _MOST_DAYS = 28, 365
_SHADES = 5


class Dot(NamedTuple):
    x: float
    y: float
    radius: float
    event: CompetitorEvent
    is_new: bool


@dataclass(frozen=True)
class Timeline:
    height: int
    lanes: list[tuple[str, float]]
    ticks: list[tuple[str, float]]
    dots: list[Dot]
    event_types: list[EventType]
    width, left, right = _WIDTH, _LEFT, _WIDTH - _RIGHT

    def across(self, x: float) -> str:
        """As a share of the lanes' length, for a drawing that stretches while its text does not."""
        return _share(x - self.left, self.right - self.left)


@dataclass(frozen=True)
class HeatCell:
    month: dt.date
    count: int
    shade: int
    """From 0, for none, to 5, for the busiest."""

    @property
    def last_day(self) -> dt.date:
        return around(self.month, "month").last


class ChartStep(NamedTuple):
    """A value that held from one day to another. Positions are percentages."""

    day: dt.date
    value: float
    left: str
    right: str
    y: str
    from_y: str


class StepChart(NamedTuple):
    series: dict[str, list[ChartStep]]
    ticks: list[tuple[str, str]]
    levels: list[tuple[float, str]]


class Bubble(NamedTuple):
    x: str
    y: str
    radius: float
    bin: CalibrationBin


def timeline(
    events: Sequence[CompetitorEvent],
    as_of: dt.date,
    new_ids: Collection[str] = (),
    *,
    names: Sequence[str] = (),
    days: int | None = None,
) -> Timeline | None:
    """A lane for each competitor and a dot for each move of the last year, sized by impact.

    The lanes and the span follow the events, unless `names` and `days` fix them.
    """
    shown = [e for e in events if (as_of - e.date).days <= _MOST_DAYS and e.status != "retracted"]
    if not shown:
        return None
    span = days or max(_LEAST_DAYS, *((as_of - event.date).days + 3 for event in shown))
    names = names or sorted({event.competitor for event in shown}, key=str.casefold)
    lane_of = {name: _TOP + _LANE * (row + 0.5) for row, name in enumerate(names)}

    def x_of(day: dt.date) -> float:
        return round(_WIDTH - _RIGHT - (_WIDTH - _LEFT - _RIGHT) * (as_of - day).days / span, 1)

    dots: list[Dot] = []
    taken: dict[str, list[float]] = {name: [] for name in names}
    for event in sorted(shown, key=lambda event: -event.impact_score):
        x, y = x_of(event.date), lane_of[event.competitor]
        crowd = sum(abs(other - x) < 7 for other in taken[event.competitor])
        taken[event.competitor].append(x)
        offset = (0, 9, -9)[crowd % 3]
        dots.append(Dot(x, y + offset, round(2 + event.impact_score * 0.65, 1), event, event.id in new_ids))
    return Timeline(
        height=_TOP + _LANE * len(names) + 4,
        lanes=[(shortened(name, 18), y) for name, y in lane_of.items()],
        ticks=[(label, x_of(day)) for label, day in _ticks(as_of, span)],
        dots=dots,
        event_types=[kind for kind in wording.NOUNS if any(event.event_type is kind for event in shown)],
    )


def heat_map(
    names: Sequence[str], months: Sequence[dt.date], counts: Mapping[tuple[str, dt.date], int]
) -> dict[str, list[HeatCell]]:
    busiest = max([_SHADES, *counts.values()])

    def cell(name: str, month: dt.date) -> HeatCell:
        count = counts.get((name, month), 0)
        return HeatCell(month, count, math.ceil(_SHADES * count / busiest))

    return {name: [cell(name, month) for month in months] for name in names}


def steps(series: Mapping[str, Sequence[tuple[dt.date, float | None]]], until: dt.date) -> StepChart | None:
    """Prices or open roles, on a scale from zero. Each value holds until the next look; None is a gap."""
    known = [(day, value) for points in series.values() for day, value in points if value is not None]
    if not known:
        return None
    span = max(_LEAST_DAYS, (until - min(day for day, _ in known)).days)
    highest = max(value for _, value in known) or 1
    magnitude = 10.0 ** math.floor(math.log10(highest / 4))
    gap = next(size * magnitude for size in (1, 2, 5, 10, 20) if size * magnitude * 4 >= highest)
    gap = gap if any(value % 1 for _, value in known) else max(gap, 1)
    lines = int(highest / gap) + 1

    def x_of(day: dt.date) -> str:
        return _share(span - (until - day).days, span)

    def y_of(value: float) -> str:
        return _share(lines * gap - value, lines * gap)

    def drawn(points: Sequence[tuple[dt.date, float | None]]) -> list[ChartStep]:
        changes = [next(same) for _, same in groupby(points, key=lambda point: point[1])]
        found, before = [], None
        for (day, value), (end, _) in pairwise([*changes, (until, None)]):
            if value is not None:
                from_y = y_of(value if before is None else before)
                found.append(ChartStep(day, value, x_of(day), x_of(end), y_of(value), from_y))
            before = value
        return found

    return StepChart(
        series={name: drawn(points) for name, points in series.items()},
        ticks=[(label, x_of(day)) for label, day in _ticks(until, span)],
        levels=[(n * gap, y_of(n * gap)) for n in range(lines + 1)],
    )


def calibration(bins: Sequence[CalibrationBin]) -> list[Bubble]:
    """What was said across, what happened upwards. A bubble's area follows its count."""
    most = max([10, *(part.count for part in bins)])
    places = ((_share(part.predicted, 1), _share(1 - part.observed, 1), part) for part in bins)
    return [Bubble(x, y, round(3 + 10 * math.sqrt(part.count / most), 1), part) for x, y, part in places]


def _share(part: float, whole: float) -> str:
    return f"{100 * part / whole:.2f}%"


def _ticks(as_of: dt.date, span: int) -> list[tuple[str, dt.date]]:
    if span > 400:
        first_year = days_before(as_of, span).year + 1
        years = range(first_year, as_of.year + 1, span // 3000 + 1)
        return [(str(year), dt.date(year, 1, 1)) for year in years]
    days = [as_of - dt.timedelta(back) for back in range(min(span, as_of.toordinal() - 1) + 1)]
    if span > 100:
        return [(wording.MONTHS[day.month - 1][:3], day) for day in days if day.day == 1]
    step = 7 if span <= 63 else 14
    return [(f"{day.day} {wording.MONTHS[day.month - 1][:3]}", day) for day in days[::step]]
