"""Dates in English, read from the day on which they were written."""

import calendar
import datetime as dt
import re
from contextlib import suppress

from rivalog.domain.base import days_before
from rivalog.domain.dates import DAY, MONTH, UNIT, WEEKDAYS, YEAR, DateRange, around, part_of, units_before
from rivalog.language.text.numbers import NUMBER, number_of
from rivalog.lexicon import pattern, regex

_DAYS_AGO = dict.fromkeys(("today", "tonight", "this morning", "this afternoon", "this evening"), 0)
_DAYS_AGO |= {"day before yesterday": 2, "yesterday": 1, "last night": 1}
_CALENDAR_DAY = (
    rf"(?:(?<![\w.$€£]){DAY} (?:of )?{MONTH}(?![a-z])"
    rf"|\b{MONTH} (?:the )?{DAY}(?![.,][0-9]|%| (?:million|billion|percent)))(?:,? {YEAR}\b)?"
    r"|\b[12][0-9]{3}-[01][0-9]-[0-3][0-9]\b"
)
# "Tuesday, 3 March" is read as 3 March.
_ANY_DAY = regex(
    rf"{_CALENDAR_DAY}"
    rf"|\b(?ai:(?:the (?=day))?(?:{'|'.join(_DAYS_AGO)})|(?![0-9]{{3}}){NUMBER} days? ago"
    rf"|(?:last |this past )?(?:{'|'.join(WEEKDAYS)})(?: (?:of )?last week)?(?![, ]+(?-i:{_CALENDAR_DAY})))"
    r"\b(?!['’]s|\.[a-z])"
)
_NOT_THE_MOVE = pattern(r"{other_day}(?: (?:on|of|is|this|last|the|from|\w+day,?))* $")
_FUTURE = pattern("will|would|shall|going to|(?:plans?|expects?|expected|set|due|is|are) to|['’]ll")
_SAYING = pattern("said|announced|confirmed|told|reported|disclosed|revealed")
_LOOK_BACK = 200
# A day with no year that is further back than this is more likely still to come.
_OLDEST_WITHOUT_YEAR = 183


def stated_day(sentence: str, published: dt.date | None) -> dt.date | None:
    """The day a move was made or announced: never the day it takes effect, nor one after publication.

    With no publication day, only a day written with its year can be read.
    """
    for match in _ANY_DAY.finditer(sentence):
        has_year = re.search(r"\d{4}", match[0])
        if not (has_year or published):
            continue
        with suppress(ValueError):
            day = date_range(match[0].lower(), published or dt.date.max).first
            age = (published - day).days if published else 0
            is_past = age >= 0 and (has_year or age <= _OLDEST_WITHOUT_YEAR)
            if is_past and not _looks_ahead(sentence[max(0, match.start() - _LOOK_BACK) : match.start()]):
                return day
    return None


def date_range(words: str, today: dt.date) -> DateRange:
    """The days that "last friday", "two weeks ago" or "q3 2025" stand for. `ValueError` for "30 february"."""
    words = words.removeprefix("the ")
    if edge := re.match("(start|beginning|end|week|month) of (?:the )?", words):
        whole = date_range(words[edge.end() :], today)
        day = whole.last if edge[1] == "end" else whole.first
        return around(day, edge[1] if edge[1] in ("week", "month") else "day")
    if iso := re.fullmatch(r"(\d{4})-(\d\d)(?:-(\d\d))?", words):
        return around(dt.date(int(iso[1]), int(iso[2]), int(iso[3] or 1)), "day" if iso[3] else "month")
    if words in _DAYS_AGO:
        return around(days_before(today, _DAYS_AGO[words]), "day")
    if ago := re.fullmatch(rf"(.+) ({UNIT})s? ago", words):
        return around(units_before(today, number_of(ago[1]), ago[2]), ago[2])
    if weekday := re.search("|".join(WEEKDAYS), words):
        back = today.weekday() - WEEKDAYS.index(weekday[0])
        back = back + 7 if words.endswith("last week") else back % 7
        return around(days_before(today, 7 if not back and re.search("last|past", words) else back), "day")
    if near := re.fullmatch(rf"(this|current|next|last|previous|prior)? ?({UNIT})", words):
        steps = {None: 0, "this": 0, "current": 0, "next": -1}.get(near[1], 1)
        return around(units_before(today, steps, near[2]), near[2])
    return _in_a_year(words, today)


def _in_a_year(words: str, today: dt.date) -> DateRange:
    """With no year, the latest one that has begun; after "last", the latest that is over."""
    if named := re.search(rf"({YEAR})|'(\d\d)|(this|last) year", words):
        year = int(named[1] or f"20{named[2]}") if not named[3] else today.year - (named[3] == "last")
        return part_of(year, words.replace(named[0], ""))
    for year in range(today.year, today.year - 8, -1):
        if not calendar.isleap(year) and "feb" in words and "29" in words:
            continue
        days = part_of(year, words)
        if days.last < today if words.startswith("last") else days.first <= today:
            return days
    raise ValueError(words)


def _looks_ahead(before: str) -> bool:
    futures = list(_FUTURE.finditer(before))
    return bool(_NOT_THE_MOVE.search(before) or (futures and not _SAYING.search(before, futures[-1].end())))
