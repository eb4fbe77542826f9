"""When a topic is briefed, read from words such as "Mondays 08:00, Europe/Berlin"."""

import datetime as dt
import re
from dataclasses import dataclass, replace
from typing import Self
from zoneinfo import ZoneInfo, available_timezones

from rivalog.domain import wording
from rivalog.domain.base import parse_day
from rivalog.domain.dates import WEEKDAYS
from rivalog.domain.errors import InputError
from rivalog.domain.names import nearest

_GROUPS = {"daily": range(7), "day": range(7), "weekday": range(5), "weekdays": range(5)}
_FILLER = {"every", "each", "on", "at", "and", "in", "week", "weekly", "time", "morning", "mornings"}
_TIME = re.compile(r"(?<![\w/+−:.-])(\d{1,2})(?:[:.](\d\d))? ?([ap]\.?m\b\.?)?(?![\w/:])", re.IGNORECASE)
_FORTNIGHTLY = re.compile(
    r"\b(?:every (?:other|second|2nd|(?:2|two) weeks|fortnight)|fortnightly|bi-?weekly|alternate)\b",
    re.IGNORECASE,
)
_MONTHLY = re.compile(
    r"\b(?:(?:the )?(?:first|1st)(?: day)? of (?:the|each|every)|every|each) month\b", re.IGNORECASE
)
_START = re.compile(r"\b(?:from|starting) (2\d{3}-\d\d-\d\d)\b", re.IGNORECASE)
_EXAMPLE = (
    'Write, for example, "Mondays 08:00, Europe/Berlin", "weekdays 7am PST", "every other Friday 4pm UTC+2" '
    'or, for the first of each month, "monthly 09:00".'
)
_LONGEST = 200
# Someone who writes PST in July still means the clocks in California.
_SHORT_NAMES = {
    "America/Los_Angeles": "pst pdt pt pacific",
    "America/Denver": "mst mdt mt mountain",
    "America/Chicago": "cst cdt ct central",
    "America/New_York": "est edt et eastern",
    "Europe/London": "bst uk",
    "Europe/Berlin": "cet cest central_european",
    "Europe/Athens": "eet eest",
    "Asia/Kolkata": "india",
    "Asia/Singapore": "sgt",
    "Asia/Hong_Kong": "hkt",
    "Asia/Tokyo": "jst",
    "Asia/Seoul": "kst",
    "Australia/Sydney": "aest aedt aet",
    "Pacific/Auckland": "nzst nzdt",
}
_OFFSET = re.compile(r"(?:utc|gmt)?_?([+-])_?(\d\d?)(?:[:.]?([0-5]\d))?")


@dataclass(frozen=True)
class Recurrence:
    weekdays: frozenset[int]
    """Monday is 0. Empty means the first of each month."""
    time: dt.time
    zone: dt.tzinfo
    fortnightly: bool = False
    start: dt.date | None = None
    """No run comes before it. Fortnights are counted from it."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """Without a zone it is UTC, so that every worker reads it alike."""
        rest, fortnightly = _FORTNIGHTLY.subn(" ", _MONTHLY.sub("monthly", text[:_LONGEST]))
        start = parse_day(found[1]) if (found := _START.search(rest)) else None
        rest = re.sub(r"(?i)\b(?:12 )?(?:noon|midday)\b", "12:00", _START.sub(" ", rest))
        rest = re.sub(r"(?i)\b(utc|gmt) ?([+−-]) ?", r"\1\2", rest)
        if len(text) > _LONGEST or len(times := list(_TIME.finditer(rest))) != 1:
            raise InputError(f"A schedule needs its days and one time of day. {_EXAMPLE}")
        rest = f"{rest[: times[0].start()]} {rest[times[0].end() :]}"
        words = [word for word in re.findall(r"[^\s,;&()]+", rest) if word.lower() not in _FILLER]
        named = [days for word in words if (days := _days(word.lower())) is not None]
        others = [word for word in words if _days(word.lower()) is None]
        weekdays = frozenset[int]().union(*named)
        is_unclear = (len(named) > 1 and not all(named)) or (fortnightly and not 0 < len(weekdays) < 5)
        if not named or len(others) > 3 or is_unclear:
            raise InputError(f"{text!r} does not say on which days, or says more than that. {_EXAMPLE}")
        return cls(weekdays, _time(times[0]), read_zone(" ".join(others) or "UTC"), bool(fortnightly), start)

    def __str__(self) -> str:
        names = {frozenset(): "Monthly", frozenset(range(7)): "Daily", frozenset(range(5)): "Weekdays"}
        each = [WEEKDAYS[n].title() for n in sorted(self.weekdays)]
        days = names.get(self.weekdays) or wording.listed(f"{day}s" for day in each)
        if self.fortnightly:
            days = f"Every other {wording.listed(each)}"
        return f"{days} {self.time:%H:%M}, {self.zone}{f', from {self.start}' if self.start else ''}"

    def anchored(self, now: dt.datetime, before: "Recurrence | None") -> Self:
        """Fortnights need a first day: that of the schedule being changed, or else the next that fits."""
        if self.start or not self.fortnightly:
            return self
        if before and before.fortnightly and before.weekdays == self.weekdays:
            return replace(self, start=before.start)
        return replace(self, start=self.next(now).astimezone(self.zone).date())

    def next(self, now: dt.datetime) -> dt.datetime:
        """In UTC. A time that the clocks skip or repeat still comes exactly once."""
        day = max(now.astimezone(self.zone).date(), self.start or dt.date.min)
        while True:
            moment = dt.datetime.combine(day, self.time, self.zone).astimezone(dt.UTC)
            is_off_week = self.fortnightly and self.start and (day - self.start).days % 14 >= 7
            is_its_day = day.weekday() in self.weekdays if self.weekdays else day.day == 1
            if moment > now and is_its_day and not is_off_week:
                return moment
            day += dt.timedelta(1)


def _days(word: str) -> frozenset[int] | None:
    if word == "monthly":
        return frozenset()
    if word in _GROUPS:
        return frozenset(_GROUPS[word])
    ends = [
        next((n for n, name in enumerate(WEEKDAYS) if len(end) > 2 and f"{name}s".startswith(end)), None)
        for end in re.split("[-–]", word.rstrip("."), maxsplit=1)
    ]
    if ends[0] is None or ends[-1] is None:
        return None
    return frozenset((ends[0] + step) % 7 for step in range((ends[-1] - ends[0]) % 7 + 1))


def _time(found: re.Match[str]) -> dt.time:
    hour, minute, half = int(found[1]), int(found[2] or 0), (found[3] or " ")[0].lower()
    if minute > 59 or hour > 23 or (half != " " and not 1 <= hour <= 12) or not (found[2] or found[3]):
        raise InputError(f"{found[0].strip()!r} is not a time of day. Write 08:00 or 8am.")
    return dt.time(hour if half == " " else hour % 12 + 12 * (half == "p"), minute)


def read_zone(name: str) -> dt.tzinfo:
    key = "_".join(name.lower().replace("−", "-").split())
    key = re.sub(r"_(?:standard|daylight|summer)$", "", key)
    if offset := _OFFSET.fullmatch(key):
        ahead = dt.timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        if ahead > dt.timedelta(hours=14):
            raise InputError(f"{name} is not a time zone. An offset is at most 14 hours, as in UTC+2.")
        return dt.timezone(-ahead if offset[1] == "-" else ahead) if ahead else ZoneInfo("UTC")
    if key == "ist":
        raise InputError("IST has three meanings. Write Asia/Kolkata, Europe/Dublin or Asia/Jerusalem.")
    names = sorted(available_timezones())
    places = [each for each in names if "/" in each and not each.startswith(("Etc/", "US/"))]
    zones = {each.rpartition("/")[2].lower(): each for each in places}
    zones |= {each.lower(): each for each in names}
    zones |= {short: zone for zone, shorts in _SHORT_NAMES.items() for short in shorts.split()}
    if key not in zones:
        close = nearest(name, places) if "/" in name else []
        hint = f"Did you mean {' or '.join(close)}?" if close else "Write it as Europe/Berlin, PST or UTC+2."
        raise InputError(f"{name!r} is neither a day nor a time zone. {hint}")
    return ZoneInfo(zones[key])
