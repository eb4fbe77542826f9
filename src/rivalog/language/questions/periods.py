"""The periods that a question names, read from the day it is asked."""

import datetime as dt
import math
import re

from rivalog.domain.base import days_before
from rivalog.domain.dates import DAY, MONTH, PART, UNIT, WEEKDAYS, YEAR, around, units_before
from rivalog.domain.errors import InputError
from rivalog.language.questions.query import Period
from rivalog.language.text.dates import date_range
from rivalog.language.text.numbers import NUMBER, number_of

RECENT_DAYS = 90
_UNITS = {unit[0]: unit for unit in UNIT.split("|")}
_OF_YEAR = rf"(?:,? (?:of |in )?(?:{YEAR}|'[0-9]{{2}}|(?:this|last) year))?"
_POINT = (
    r"(?:the )?(?:(?:start|beginning|end|week|month) of (?:the )?)?"
    rf"(?:[0-9]{{4}}-[0-9]{{2}}(?:-[0-9]{{2}})?"
    rf"|{YEAR}[ -]?(?:{PART})|(?:{PART})(?: of the year)?{_OF_YEAR}"
    rf"|(?:last |this )?(?:{DAY} (?:of )?{MONTH}|{MONTH}(?: {DAY})?){_OF_YEAR}"
    rf"|{YEAR}|today|yesterday|(?:last |this )?(?:{'|'.join(WEEKDAYS)})"
    rf"|(?:this|last|previous|current|prior|next|(?<=of the )) ?(?:{UNIT})"
    rf"|(?:{NUMBER}|an?) (?:{UNIT})s? ago)(?![\w%])(?!\.[0-9])"
)
_PHRASE = re.compile(
    rf"(?<![\w$€£.-])(?:(?:(?:between|from|since) (?P<first>{_POINT}|{DAY})"
    rf"(?: (?:and|to|until|till|through) | ?[-–] ?)|(?P<bare>{_POINT})(?: (?:to|through) | ?[-–] ?))"
    rf"(?P<last>{_POINT}|now\b)"
    rf"|(?P<to_date>(?:this )?(?:week|month|quarter|year)[ -]to[ -]date|[ymq]td)\b"
    rf"|(?:(?P<outside>before|prior to) |(?:in|during|from) (?=the ))?(?:the )?"
    rf"(?:(?:last|past|previous|trailing|in|within|for) (?P<count>{NUMBER}|an?|(?:a )?couple(?: of)?|few"
    r"|several)[ -]?"
    rf"|(?:past|(?<=the )last) )(?P<unit>(?:{UNIT}|hour)s?|(?<=[0-9])[dwmy])\b(?! ago| of )"
    rf"|(?<!most )(?P<recent>recent(?:ly| (?:{UNIT})s)?|lately)\b"
    r"|(?:(?P<edge>since|from|after|before|prior to|until|till|up to|through|by|as of|in|during|on|and"
    r"|or) )?"
    rf"(?P<point>{_POINT})(?P<onwards> onwards?)?)",
    re.IGNORECASE | re.ASCII,
)


def take_periods(text: str, as_of: dt.date) -> tuple[str, tuple[Period, ...]]:
    """The text without its periods, and those periods."""
    if slashed := re.search(r"\b[0-9]{1,2}/[0-9]{1,2}/[0-9]{2,4}\b", text):
        raise InputError(f"{slashed[0]!r} can be read two ways. Write it as YYYY-MM-DD.")
    if part := re.search(r"(?i)\b(?:first|second|third|fourth|last|final) week of [a-z]{3,}", text):
        raise InputError(f'{part[0]!r} has no fixed days. Give them, as in "between 8 April and 14 April".')
    found: list[Period] = []

    def take(match: re.Match[str]) -> str:
        if match[0].lower() in ("may", "mar"):
            return match[0]
        try:
            found.append(_period(match, as_of))
        except (ValueError, OverflowError):
            raise InputError(f"{match[0]!r} is not in the calendar. Write a day as YYYY-MM-DD.") from None
        return " "

    rest = _PHRASE.sub(take, text)
    if not all(period.since and period.until for period in found):
        since = max((period.since for period in found if period.since), default=None)
        found = [Period(since=since, until=min((p.until for p in found if p.until), default=None))]
    for period in found:
        if period.since and period.until and period.since > period.until:
            raise InputError(
                f"The range starts on {period.since}, after its end on {period.until}. Swap the two days."
            )
    return rest, tuple(dict.fromkeys(found))


def _period(match: re.Match[str], as_of: dt.date) -> Period:
    said = {name: text.lower() for name, text in match.groupdict().items() if text}
    if "last" in said:
        return _range(said.get("first") or said["bare"], said["last"].replace("now", "today"), as_of)
    if "to_date" in said:
        unit = _UNITS[said["to_date"].removeprefix("this ")[0]]
        return Period(since=around(as_of, unit).first, until=as_of)
    if "recent" in said:
        return Period(since=days_before(as_of, RECENT_DAYS), until=as_of)
    if "unit" in said:
        count, unit = number_of(said.get("count", "one")), _UNITS.get(said["unit"][0], "")
        since = units_before(as_of, count, unit) if unit else days_before(as_of, math.ceil(count / 24))
        return Period(until=days_before(since, 1)) if "outside" in said else Period(since=since, until=as_of)
    first, last = date_range(said["point"], as_of)
    edge = "since" if "onwards" in said else said.get("edge")
    if edge == "since" or (edge == "from" and first == last and said["point"] != "yesterday"):
        return Period(since=first)
    if edge == "after":
        return Period(since=last + dt.timedelta(days=1))
    if edge in ("before", "prior to"):
        return Period(until=days_before(first, 1))
    if edge in ("until", "till", "up to", "through", "by", "as of"):
        return Period(until=last)
    return Period(since=first, until=last)


def _range(start: str, end: str, as_of: dt.date) -> Period:
    """An end that gives no year or month borrows it from the other."""
    if re.fullmatch(DAY, start):
        last = date_range(end, as_of).last
        return Period(since=last.replace(day=int(start.rstrip("stndrh"))), until=last)
    if _lacks_year(start) and not _lacks_year(end):
        last = date_range(end, as_of).last
        return Period(since=date_range(start, last).first, until=last)
    first = date_range(start, as_of).first
    latest = days_before(units_before(first, -1, "year"), 1) if _lacks_year(end) else as_of
    return Period(since=first, until=date_range(end, latest).last)


def _lacks_year(point: str) -> bool:
    """Whether it names a part of a year and not which year."""
    has_year = re.search(rf"{YEAR}|'[0-9]|last|this", point)
    return not has_year and bool(re.search(rf"\b(?:{MONTH}|{PART})", point, re.I))
