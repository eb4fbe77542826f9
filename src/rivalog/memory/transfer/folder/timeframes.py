"""The last day of a timeframe given in words."""

import datetime as dt
import re
from contextlib import suppress

from rivalog.domain.dates import UNIT, around, part_of, units_before
from rivalog.language.text.numbers import NUMBER, number_of
from rivalog.memory.transfer.parsing.days import DayReader

_LEAD = re.compile(r"^(?:(?:with)?in|by|over|during|until|the|end of|next|coming)\b ?")
_LENGTH = re.compile(rf"(?:\w+ ?(?:[-–]|to|or) ?)?({NUMBER}|a)[ -]({UNIT})s?")
_PART = re.compile(r"(?:[qh][1-4] ?(?:[-–/]|to) ?)?(q[1-4]|h[12])[ ,-]*(\d{4})|(\d{4})[ -]?(q[1-4]|h[12]|)")


def deadline_of(timeframe: str, made_on: dt.date) -> dt.date | None:
    """ "3-6 months", "Q2 2026", "by June 2026". None for "soon", or the two-sensed "next quarter"."""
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
