"""The sums, shares, counts and days in a text."""

import datetime as dt
import re
from dataclasses import dataclass

from rivalog.domain.wording import MONTHS
from rivalog.language.text.money import find_money
from rivalog.language.text.numbers import CARDINALS, ORDINALS, PERCENTAGES
from rivalog.lexicon import pattern

_QUARTERS = list(ORDINALS)[:4]
# "One" and "first" are seldom figures.
_SPOKEN = {word: value for word, value in (CARDINALS | ORDINALS).items() if value > 1}
_SPOKEN |= {"twice": 2, "dozen": 12, "dozens": 24, "hundred": 100, "hundreds": 200, "thousands": 2_000}
_SPOKEN |= {"millions": 2_000_000, "billions": 2_000_000_000}
_SHARES = PERCENTAGES | {"halv": 50, "doubl": 100, "tripl": 200, "quadrupl": 300}
_SCALES = {"k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6, "b": 1e9, "bn": 1e9, "billion": 1e9}

_MONTH = rf"(?P<month>{'|'.join(MONTHS)}|(?:Sept|{'|'.join(month[:3] for month in MONTHS)})\b\.?)"
_DAY, _YEAR = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?\b", r"(?:,? (?P<year>(?:19|20)\d\d)\b)?"
_DATES = [
    re.compile(r"\b(?P<year>(?:19|20)\d\d)-(?P<month>[01]\d)-(?P<day>[0-3]\d)\b"),
    re.compile(rf"(?<![\w.]){_DAY} (?:of )?{_MONTH}(?![a-z]){_YEAR}"),
    re.compile(rf"\b{_MONTH} {_DAY}(?![.,]\d|%){_YEAR}"),
    re.compile(rf"\b(?!May [A-Za-z]+ [A-Z]|^May [a-z]){_MONTH}(?![a-z]){_YEAR}"),
    re.compile(r"\b(?:(?P<year>20\d\d)-)Q(?P<quarter>[1-4])\b"),
    re.compile(rf"\bQ(?P<quarter>[1-4])\b{_YEAR}"),
    re.compile(rf"(?i)\b(?P<quarter>{'|'.join(_QUARTERS)})[ -]quarter\b{_YEAR}"),
    re.compile(r"(?<![\w.,])(?P<year>(?:19|20)\d\d)(?![\w%]|[.,]\d)"),
]
_NUMBER = re.compile(
    rf"(?<![\w.])(?:v?(?P<version>\d+(?:\.\d+){{2,}})|v?(?P<digits>\d{{1,3}}(?:,\d{{3}})+|\d+(?:\.\d+)?)"
    rf"(?:st|nd|rd|th)?|(?P<spoken>{'|'.join(_SPOKEN)})\b)(?: ?(?P<scale>{'|'.join(_SCALES)})\b)?"
    r"(?P<percent> ?%| per ?cent\b)?",
    re.IGNORECASE,
)
_SHARE = pattern(r"""
    (?:by |in )?half(?! an? (?:hour|day|year|decade))|halv\w+|(?:doubl|tripl|quadrupl)\w+(?! down)
    |a (?:third|quarter|fifth|tenth)(?= of|\W*$| to| from| on)
""")
_BOTH = pattern(r"the two(?=\W*$|[,;]| (?:in|on|at|are|may|for|and|of them)\b)")
_ROUGHLY = re.compile(
    r"\b(about|around|roughly|approximately|some|nearly|almost|over|more than|under) $", re.I
)


@dataclass(frozen=True)
class StatedFigure:
    value: float | str
    """Text for a version such as 1.10, which is not 1.1."""
    unit: str
    """A currency, "%", or nothing."""
    written: str
    rough: str
    """The word that makes it approximate."""

    def states(self, true: "StatedFigure") -> bool:
        if self.unit != true.unit:
            return False
        if isinstance(self.value, str) or isinstance(true.value, str):
            return self.value == true.value
        gap = self.value - true.value
        if not self.rough or self.rough == true.rough:
            return abs(gap) <= (0.51 if self.unit == "%" and self.value % 1 == 0 else 1e-6)
        if self.rough in ("over", "more than"):
            is_a_multiple = self.unit == "%" and self.value % 100 == 0  # "more than doubled"
            return -(100 if is_a_multiple else 0.2 * true.value) <= gap <= 0
        if self.rough in ("nearly", "almost", "under"):
            return 0 <= gap <= 0.12 * true.value
        return abs(gap) <= 0.08 * true.value


@dataclass(frozen=True)
class StatedDate:
    """A day, or as much of one as was written."""

    written: str
    year: int | None
    month: int | None
    day: int | None
    quarter: int | None

    @classmethod
    def of(cls, day: dt.date) -> "StatedDate":
        return cls("", day.year, day.month, day.day, (day.month + 2) // 3)

    def is_long_before(self, day: dt.date) -> bool:
        return self.year is not None and (day.year - self.year) * 12 + day.month - (self.month or 12) > 2

    def states(self, true: "StatedDate") -> bool:
        parts = ((self.month, true.month), (self.day, true.day), (self.quarter, true.quarter))
        same_year = self.year in (None, true.year) or (true.year is None and self.month is not None)
        return same_year and all(mine in (None, theirs) for mine, theirs in parts)


def read_figures(text: str) -> tuple[list[StatedFigure], list[StatedDate], str]:
    """The figures, the days, and the text with both blanked out."""
    figures, days, rest = [], list[StatedDate](), _BOTH.sub(lambda both: " " * len(both[0]), text)

    def take(value: float | str, unit: str, start: int, end: int) -> str:
        rough = _ROUGHLY.search(text[max(0, start - 20) : start])
        figures.append(StatedFigure(value, unit, text[start:end], rough[1].lower() if rough else ""))
        return rest[:start] + " " * (end - start) + rest[end:]

    for money in find_money(text):
        rest = take(money.amount, money.currency, money.start, money.end)
    for form in _DATES:
        days += map(_date, form.finditer(rest))
        rest = form.sub(lambda match: " " * len(match[0]), rest)
    for match in _SHARE.finditer(rest):
        share = next(value for word, value in _SHARES.items() if word in match[0].lower())
        rest = take(share, "%", *match.span())
    for match in _NUMBER.finditer(rest):
        rest = take(_value(match), "%" if match["percent"] else "", *match.span())
    return figures, days, rest


def _value(number: re.Match[str]) -> float | str:
    digits = number["digits"] or ""
    if number["version"] or ("." in digits and not (number["scale"] or number["percent"])):
        version = (number["version"] or digits).removesuffix(".0")
        return version if "." in version else float(version)
    value = float(digits.replace(",", "") or _SPOKEN.get(number["spoken"].lower(), -1))
    return value * _SCALES.get((number["scale"] or "").lower(), 1)


def _date(match: re.Match[str]) -> StatedDate:
    parts = match.groupdict()
    if (name := parts.get("month")) and not name.isdigit():
        parts["month"] = str([month[:3] for month in MONTHS].index(name[:3]) + 1)
    if (name := parts.get("quarter")) and not name.isdigit():
        parts["quarter"] = str(_QUARTERS.index(name.lower()) + 1)
    year, month, day, quarter = (
        int(value) if (value := parts.get(part)) else None for part in ("year", "month", "day", "quarter")
    )
    return StatedDate(match[0], year, month, day, quarter)
