"""Days as bylines, feeds and addresses write them.

dateparser knows the months and the relative phrases. Finding a day in a line stays here: given whole lines
it reads "5 min" as a time, 05.03.2024 as 3 May, and takes 2 ms for each.
"""

import datetime as dt
import re
import threading
from collections.abc import Sequence
from functools import lru_cache
from urllib.parse import urlsplit

from rivalog.domain.dates import LANGUAGES, WEEKDAYS, YEAR, month_number
from rivalog.lexicon import regex

_MONTH = r"(?P<month>[^\W\d_]{3,10})\b\.?"
_DAY = r"(?P<day>[0-3]?[0-9])(?:st|nd|rd|th|er)?"
_YEAR = rf"(?P<year>{YEAR})"
_WEEKDAYS = [name[:3] for name in WEEKDAYS]
_WEEKDAY = rf"(?:(?P<weekday>{'|'.join(_WEEKDAYS)})[a-z]{{0,6}}\.?,? )?"
_CLOCK = r"(?: [0-9:]{5,8} [a-z]{2,5})?"
_DAY_FIRST = rf"{_WEEKDAY}{_DAY}\.?[ -](?:of |de )?{_MONTH}"
_MONTH_FIRST = rf"{_WEEKDAY}{_MONTH} {_DAY}"
_WHOLE = [
    regex(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?<![\d.]){_YEAR}[-/.年년] ?(?P<month>[01]?[0-9])[-/.月월] ?(?P<day>[0-3]?[0-9])(?![0-9])[日일]?",
        rf"(?<![\w.]){_DAY_FIRST},?[ -](?:de )?{_YEAR}(?![0-9])",
        rf"\b{_MONTH_FIRST}{_CLOCK}(?: ?, ?| ){_YEAR}(?![0-9])",
        rf"(?<![\w.]){_DAY_FIRST},? ['’](?P<year>[0-9]{{2}})\b",
        rf"\b{_MONTH_FIRST},? ['’](?P<year>[0-9]{{2}})\b",
        rf"(?<![\w.])(?P<day>[0-3]?[0-9])\.(?P<month>[01]?[0-9])\.{_YEAR}(?![0-9])",
        rf"(?<![\w/-])(?P<day>[0-3]?[0-9])(?P<either>[/-])(?P<month>[0-3]?[0-9])[/-]{_YEAR}(?![0-9])",
    )
]
_RELATIVE = (
    r"(?P<relative>(?:about )?(?:\d{1,3} ?|an? |one )[a-z]{1,7} ago|just now|today|yesterday"
    r"|last (?:week|month|year)|(?:vor|il y a|hace|há) \w{1,5} \w{3,8}|\w{1,3} \w{3,9} (?:fa|geleden)"
    r"|heute|gestern|aujourd['’]hui|hoy|ayer)"
)
# A day without its year counts only where it stands apart from the words around it.
_AFTER = ("[·•|(—–,-] ", "[·•|(]", "posted ", "published ", "released ", "updated ", "ed on ", "week of ")
_OPENS = rf"(?:^|{'|'.join(f'(?<={each})' for each in _AFTER)})"
_CLOSES = r"(?:,? (?:at )?\d\d?:\d\d(?: ?[ap]m)?)?(?=$| ?[·•|):—–]| - | by )"
_PARTIAL = [regex(_OPENS + each + _CLOSES, re.I) for each in (_DAY_FIRST, _MONTH_FIRST, _RELATIVE)]
_PERIOD = regex(rf"(?:{_MONTH},? )?{_YEAR}")
_IN_PATH = regex(rf"/{_YEAR}[/-](?P<month>[01]?[0-9]|[a-z]{{3}})[/-](?P<day>[0-3]?[0-9])(?:/|$|(?<=\d\d)-)")
# Earlier days are placeholders, such as the start of Unix time.
_FIRST_YEAR = 1991
_LONGEST = 300
_YEARS_TO_SAME_WEEKDAY = 12
_PARSER = threading.Lock()


def written_day(text: str) -> dt.date | None:
    """The first whole day in a short text, in the writer's own time zone. 03/04/2026 is too unclear."""
    if not (match := _first(text, _WHOLE)):
        return None
    year = int(match["year"])
    return _day(match, year if year > 99 else 2000 + year)


def partial_day(text: str, today: dt.date, latest: dt.date | None = None) -> dt.date | None:
    """ "2 days ago"; or "Dec 29", as the last such day up to `latest`, on its weekday if it names one."""
    if not (match := _first(text, _PARTIAL)):
        return None
    if phrase := match.groupdict().get("relative"):
        return _days_ago(phrase, today)
    latest = latest or today + dt.timedelta(days=1)
    for year in range(latest.year, latest.year - _YEARS_TO_SAME_WEEKDAY, -1):
        day = _day(match, year)
        if day and day <= latest and (match["weekday"] or "").lower() in ("", _WEEKDAYS[day.weekday()]):
            return day
    return None


def without_day(text: str) -> tuple[str, str] | None:
    """What stands before and after the first day, if there is one."""
    match = _first(text, _WHOLE) or _first(text, _PARTIAL)
    return (match.string[: match.start()], match.string[match.end() :]) if match else None


def year_of_period(text: str) -> int | None:
    """Of a text that only says "2026" or "March 2026"."""
    match = _PERIOD.fullmatch(text)
    return int(match["year"]) if match and (not match["month"] or month_number(match["month"])) else None


def is_month(text: str) -> bool:
    return not text.isdigit() and year_of_period(text) is not None


def day_in_address(url: str) -> dt.date | None:
    match = _IN_PATH.search(urlsplit(url).path.lower())
    return _day(match, int(match["year"])) if match else None


def credible(day: dt.date | None, today: dt.date) -> dt.date | None:
    """Nothing is published in the future, but it may be tomorrow already where the writer is."""
    if day is None or day.year < _FIRST_YEAR or (day - today).days > 1:
        return None
    return min(day, today)


def _first(text: str, patterns: Sequence[re.Pattern[str]]) -> re.Match[str] | None:
    text = " ".join(text[:_LONGEST].split())
    if patterns is _WHOLE and not re.search(r"19|20|['’]\d", text):
        return None
    matches = (match for pattern in patterns for match in pattern.finditer(text))
    return min(filter(_has_real_month, matches), key=re.Match.start, default=None)


def _has_real_month(match: re.Match[str]) -> bool:
    name = match.groupdict().get("month", "1")
    # Without a year, these are English words and not Italian or Portuguese months.
    is_word = not match.groupdict().get("year") and name.lower() in ("gen", "set", "out", "mag", "ago")
    return name.isdigit() or (not is_word and bool(month_number(name)))


def _day(match: re.Match[str], year: int) -> dt.date | None:
    name, day = match["month"], int(match["day"])
    month = int(name) if name.isdigit() else month_number(name) or 0
    if match.groupdict().get("either") and day != month:
        if max(day, month) <= 12:
            return None
        month, day = sorted((day, month))
    try:
        return dt.date(year, month, day)
    except ValueError:
        return None


@lru_cache(maxsize=1024)
def _days_ago(phrase: str, today: dt.date) -> dt.date | None:
    from dateparser import parse

    settings = {"PARSERS": ["relative-time"], "RELATIVE_BASE": dt.datetime.combine(today, dt.time(12))}
    with _PARSER:  # it keeps its state in shared objects
        moment = parse(phrase, languages=LANGUAGES, settings=settings)
    return moment.date() if moment else None
