"""The day by which a sentence says that something will have happened."""

import datetime as dt

from rivalog.domain.dates import DAY, MONTH, around, part_of, units_before
from rivalog.lexicon import regex

_PERIODS = [
    regex(rf"\b(?P<period>{period})(?:,? (?:of )?(?P<year>20\d\d|(?:next|this) year))?")
    for period in (
        rf"(?P<day>{DAY}) (?:of )?{MONTH}",
        rf"{MONTH} (?P<day>{DAY})",
        rf"(?i:in|by|from|of|until|starting|for|early|late|mid)[ -]{MONTH}",
        r"(?:Q[1-4]|H[12]|(?:first|second|third|fourth) quarter)\b",
        r"(?i:(?:early )?(?:next|this|end of the) (?P<unit>week|month|quarter|year))\b",
        r"(?i:early|in|by|late)(?= 20\d\d)",
    )
]
_FURTHEST = dt.timedelta(days=730)


def due_day(text: str, said_on: dt.date) -> dt.date | None:
    """The last day of the first period named that lies ahead: "in Q1" gives 31 March."""
    if not dt.MINYEAR + 1 < said_on.year < dt.MAXYEAR - 2:
        return None
    found = [match for period in _PERIODS for match in period.finditer(text)]
    found.sort(key=lambda match: ("day" not in match.groupdict(), match.start()))
    days = (_last_day(match.groupdict(""), said_on) for match in found)
    return next((day for day in days if day and dt.timedelta() < day - said_on <= _FURTHEST), None)


def _last_day(parts: dict[str, str], said_on: dt.date) -> dt.date | None:
    period, named = parts["period"].lower(), parts["year"]
    if unit := parts.get("unit", "").lower():
        if unit == "week" and "next" not in period:
            return None
        first, last = around(units_before(said_on, -1 if "next" in period else 0, unit), unit)
        return around(first, "quarter").last if unit == "year" and "early" in period else last
    period = "q1" if period == "early" else period.replace(parts.get("day", ""), "")
    year = int(named) if named.isdigit() else said_on.year + named.startswith("next")
    # With no year, a month just past is looked back on, and one long past is next year's.
    if not named and said_on.month - part_of(year, period).last.month > 3:
        year += 1
    end = part_of(year, period).last
    day = int(parts["day"].rstrip("stndrh")) if "day" in parts else end.day
    return end.replace(day=min(max(day, 1), end.day))
