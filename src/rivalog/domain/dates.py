"""What every reader of dates shares: the names of months, and the calendar's weeks, months and quarters.

dateparser supplies the months of other languages. Finding a date in a sentence stays ours: on our test
sentences it got 9 of 13 days of a move and 5 of 12 deadlines, at 4 ms each.
"""

import calendar
import datetime as dt
import re
import unicodedata
from functools import cache
from typing import NamedTuple

from rivalog.domain.base import days_before
from rivalog.domain.wording import MONTHS

LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl")
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTH = rf"(?:(?:{'|'.join(month[:3] for month in MONTHS)}|Sept)\b\.?|(?:{'|'.join(MONTHS)})\b)"
DAY = r"[0-3]?[0-9](?:st|nd|rd|th)?\b"
YEAR = r"(?:19|20)[0-9]{2}"
UNIT = "day|week|fortnight|month|quarter|year"
PART = r"q[1-4]|h[12]|(?:first|second|third|fourth|1st|2nd|3rd|4th) quarter|(?:first|second|1st|2nd) half"

_DAYS = {"day": 1, "week": 7, "fortnight": 14}
_MONTHS = {"month": 1, "quarter": 3, "half": 6, "year": 12}
_PLACES = {"first": 1, "second": 2, "third": 3, "fourth": 4}
_ENGLISH = {name.lower(): n for n, month in enumerate(MONTHS, 1) for name in (month, month[:3])} | {"sept": 9}


class DateRange(NamedTuple):
    first: dt.date
    last: dt.date


def month_number(name: str) -> int | None:
    """Of a month in any of `LANGUAGES`, with or without its accents."""
    name = name.lower().rstrip(".")
    if name in _ENGLISH or len(name) < 3 or not name.isalpha():
        return _ENGLISH.get(name)
    return _other_months().get(unaccented(name))


def unaccented(text: str) -> str:
    return unicodedata.normalize("NFKC", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)))


def units_before(day: dt.date, count: int, unit: str) -> dt.date:
    """So many of `UNIT` earlier, stopping at the calendar's start. A negative count goes forward."""
    if unit in _DAYS:
        return days_before(day, count * _DAYS[unit])
    year, month = divmod(day.year * 12 + day.month - 1 - count * _MONTHS[unit], 12)
    if year < 1:
        return dt.date.min
    return dt.date(year, month + 1, min(day.day, _month_end(year, month + 1).day))


def around(day: dt.date, unit: str) -> DateRange:
    """The calendar's own day, week (from Monday), month, quarter, half or year."""
    if length := _MONTHS.get(unit):
        month = (day.month - 1) // length * length + 1
        return DateRange(dt.date(day.year, month, 1), _month_end(day.year, month + length - 1))
    first = day if unit == "day" else days_before(day, day.weekday())
    return DateRange(first, first + dt.timedelta(days=_DAYS[unit] - 1))


def part_of(year: int, words: str) -> DateRange:
    """The quarter, half, month or day that lower-case words name; else the whole year."""
    if part := re.search(PART, words):
        digit = re.search("[1-4]", part[0])
        place = int(digit[0]) if digit else _PLACES[part[0].split()[0]]
        unit = "half" if part[0].startswith("h") or part[0].endswith("half") else "quarter"
        return around(dt.date(year, place * _MONTHS[unit], 1), unit)
    if not (name := re.search(rf"\b{MONTH}", words, re.I)):
        return around(dt.date(year, 1, 1), "year")
    day = re.search(r"\d+", words)
    return around(dt.date(year, _ENGLISH[name[0][:3]], int(day[0]) if day else 1), "day" if day else "month")


def _month_end(year: int, month: int) -> dt.date:
    return dt.date(year, month, calendar.monthrange(year, month)[1])


@cache
def _other_months() -> dict[str, int]:
    from dateparser.languages.loader import default_loader  # takes 0.4 s

    return {"maerz": 3} | {
        unaccented(name).lower().rstrip("."): number
        for locale in default_loader.get_locales(languages=list(LANGUAGES))
        for number, month in enumerate(MONTHS, 1)
        for name in locale.info[month.lower()]
    }
