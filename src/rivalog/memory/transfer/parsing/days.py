"""Days and timeframes in any usual spelling. No part of a day is ever guessed.

dateutil reads days with a month's name. dateparser was worse: of our 35 spellings it missed 6, and it took
"March 3-15" for a day in 2015.
"""

import datetime as dt
import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

from dateutil import parser

from rivalog.domain.dates import UNIT, around, month_number, part_of, unaccented, units_before
from rivalog.domain.errors import InputError
from rivalog.language.text.numbers import NUMBER, number_of

_TIME = re.compile(
    r"(?:(?:T|,? (?:at |um |a )?)\d\d?(?::\d\d(?::\d\d)?|(?= ?[ap]\.?m\b))|(?<=\d{8})T\d{4,6})"
    r"(?:[.,]\d{1,9})? ?(?:[ap]\.?m\.?)? ?"
    r"(?:[a-z]+/[a-z_]+|[a-z]{1,4})? ?(?:[+-]\d\d?:?(?:\d\d)?)?(?: \([a-z ]+\))?",
    re.IGNORECASE,
)
# Only whole names in other languages: the Spanish "mar" is a Tuesday and a month.
_ENGLISH_WEEKDAY = "(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*"
_WEEKDAY = re.compile(
    rf"^(?:{_ENGLISH_WEEKDAY}|(?:diens|donners|frei|sams|sonn)tag|mittwoch|(?:lun|mar|mercre|jeu|vendre|same)di"
    r"|dimanche|lunes|martes|miercoles|jueves|viernes|saba[dt]o|domingo|(?:lune|marte|mercole|giove|vener)di"
    r"|domenica|[a-z]+-feira|(?:maan|dins|woens|donder|vrij|zater|zon)dag)\b\.?,?(?: den)?"
    rf"|\({_ENGLISH_WEEKDAY}\)$",
    re.IGNORECASE,
)
_YEAR_FIRST = re.compile(
    r"(\d{4}) ?[-/.年년 ] ?(\d\d?) ?[-/.月월 ] ?(\d\d?)[.日일]?|((?:19|20)\d\d)(\d\d)(\d\d)"
)
_YEAR_LAST = re.compile(
    r"(?:[a-z]{2,9}\.?,? )?(\d\d?) ?([-/. ]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)\.?", re.IGNORECASE
)
_EXCEL_EPOCH = dt.date(1899, 12, 30)
_SERIALS = range(20_000, 80_000)  # 1954 to 2119
_LEAD = re.compile(r"^(?:(?:with)?in|by|over|during|until|the|end of|next|coming)\b ?")
_LENGTH = re.compile(rf"(?:\w+ ?(?:[-–]|to|or) ?)?({NUMBER}|a)[ -]({UNIT})s?")
_PART = re.compile(r"(?:[qh][1-4] ?(?:[-–/]|to) ?)?(q[1-4]|h[12])[ ,-]*(\d{4})|(\d{4})[ -]?(q[1-4]|h[12]|)")


class AmbiguousError(InputError):
    """A value can be read in two ways, and a flag would say which."""


class _Names(parser.parserinfo):
    JUMP = [*parser.parserinfo.JUMP, "de", "del", "the", "er", "o"]  # noqa: RUF012

    def month(self, name: str) -> int | None:
        return month_number(name)


_NAMES = _Names(dayfirst=True)


@dataclass
class DayReader:
    """Reads one column. `notice` each of its cells first, so that the rest can settle 03/04/2025."""

    day_first: bool | None = None
    _seen: set[bool] = field(default_factory=set)

    def notice(self, text: str) -> None:
        if found := _YEAR_LAST.fullmatch(_bare(text)):
            first, second = int(found[1]), int(found[3])
            if min(first, second) <= 12 < max(first, second) <= 31:
                self._seen.add(first > 12)

    def read(self, text: str) -> dt.date:
        bare = _bare(text)
        try:
            if day := self._numeric(bare) or _with_month_name(bare):
                return day
        except AmbiguousError:
            raise
        except ValueError:
            order = {True: ", read day first", False: ", read month first", None: ""}[self.day_first]
            raise InputError(f"{text[:60]!r} is not in the calendar{order}.") from None
        raise InputError(
            f"{text[:60]!r} is not a whole date. Give its day, month and year, as in 2026-01-22."
        )

    def is_by_custom(self, text: str) -> bool:
        """Whether only the custom that 03.04.2025 puts the day first has settled it."""
        found = None if self.day_first is not None or self._seen else _YEAR_LAST.fullmatch(_bare(text))
        return bool(found and found[2] == "." and int(found[1]) != int(found[3]))

    def _numeric(self, text: str) -> dt.date | None:
        if found := _YEAR_FIRST.fullmatch(text):
            return dt.date(*(int(part) for part in found.groups() if part))
        if (found := _YEAR_LAST.fullmatch(text)) and not month_number(re.split(r"\W", text)[0]):
            first, second, year = int(found[1]), int(found[3]), int(found[4])
            if len(found[4]) == 2:
                year += 2000 if year < 70 else 1900
            return dt.date(year, second, first) if self._is_day_first(found) else dt.date(year, first, second)
        if re.fullmatch(r"\d{5}(?:[.,]\d+)?", text) and int(text[:5]) in _SERIALS:
            return _EXCEL_EPOCH + dt.timedelta(days=int(text[:5]))
        if re.fullmatch(r"1\d{9}(?:\d{3})?(?:\.\d+)?", text):  # Unix time, in seconds or milliseconds
            return dt.datetime.fromtimestamp(int(text[:10]), dt.UTC).date()
        return None

    def _is_day_first(self, found: re.Match[str]) -> bool:
        first, second = int(found[1]), int(found[3])
        if self.day_first is not None:
            return self.day_first
        if found[2] == "-" and len(found[4]) == 2:
            why = "may start with its year, day or month. Write the year in full, or pass"
        elif max(first, second) > 12 or first == second:
            return first > 12
        elif len(self._seen) == 1:
            return True in self._seen
        elif found[2] == "." and not self._seen:
            return True
        else:
            why = (
                f"is ambiguous, and the other dates {'disagree' if self._seen else 'do not settle it'}. Pass"
            )
        raise AmbiguousError(f"{found[0]!r} {why} --day-first or --month-first.")


@lru_cache(maxsize=4096)
def _bare(text: str) -> str:
    """Without accents, a weekday or a time. The day is the one written, whatever the time zone."""
    text = " ".join(re.sub("[‐-―−]", "-", unaccented(text[:80]).removeprefix("'")).split())
    return " ".join(_TIME.sub(" ", _WEEKDAY.sub("", text)).split())


@lru_cache(maxsize=4096)
def _with_month_name(text: str) -> dt.date | None:
    words, numbers = re.findall(r"[^\W\d]+", text), re.findall(r"\d+", text)
    if sum(bool(month_number(word)) for word in words) != 1 or len(numbers) != 2:
        return None
    # Whichever of the two numbers is not the day must be a year: "March 3-5" is no date.
    is_range = re.search(r"\d ?[-/] ?\d", text) and not re.fullmatch(r"[^\W\d]+([-/])\d\d?\1\d\d", text)
    if sorted(map(len, numbers)) not in ([1, 4], [2, 4]) and (len(numbers[1]) != 2 or is_range):
        return None
    spaced = re.sub(r"[-/.,'’]|(?<=[a-zA-Z])(?=\d)", " ", text)
    try:
        first, second = (
            parser.parse(spaced, _NAMES, default=dt.datetime(year, 1, year % 9 + 1)) for year in (4, 8)
        )
    except (ValueError, OverflowError):
        return None
    return first.date() if first == second and first.year >= 1900 else None


def deadline_of(timeframe: str, made_on: dt.date) -> dt.date | None:
    """The last day of "3-6 months" or "by June 2026". None for "soon", or the ambiguous "next quarter"."""
    text = " ".join(timeframe[:100].casefold().replace("_", " ").split()).rstrip(".")
    while lead := _LEAD.match(text):
        text = text[lead.end() :]
    with suppress(ValueError, OverflowError):
        day = _last_day(text, made_on)
        return day if day > made_on else None
    return None


def _last_day(text: str, made_on: dt.date) -> dt.date:
    if length := _LENGTH.fullmatch(text):
        return units_before(made_on, -number_of(length[1]), length[2])
    if part := _PART.fullmatch(text):
        return part_of(int(part[2] or part[3]), part[1] or part[4]).last
    if re.fullmatch(r"[a-z]+\.? \d{4}", text):
        return around(DayReader().read(f"1 {text}"), "month").last
    return DayReader().read(text)
