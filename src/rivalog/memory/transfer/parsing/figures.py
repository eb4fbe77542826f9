"""Numbers and sums of money as they are typed into cells."""

import re
import unicodedata
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from rivalog.domain.errors import InputError
from rivalog.language.tabular.cells import NumericCell
from rivalog.language.tabular.headings import Unit, unit_of
from rivalog.memory.transfer.parsing.days import AmbiguousError

_FIGURE = re.compile(
    r"(?:(?:about|around|approx\.?|approximately|circa|ca\.|c\.|est\.?|~|≈) ?)?(?P<sign>[-+] ?)?"
    r"(?P<before>[^\d(]{0,12}?)(?P<late_sign>-)?"
    r"(?P<digits>(?<![a-z])[.,]\d+|\d+(?:[.,]\d+|[ '’]\d{3}(?!\d))*)"
    r"(?P<exponent>e[-+]?\d{1,3})?(?:[.,]-)?"
    r"(?P<after>[^\d]*(?:(?:/ ?|\bper )\d[\d,]*[km]? [^\d]+)?)",
    re.IGNORECASE,
)
_ROUGHLY = re.compile(r" \((?:est|estimated?|approx|reported)\.?\)$", re.IGNORECASE)
_IN_BRACKETS = re.compile(r"^([^\d(]{0,4})\(([^()]*\d[^()]*)\)$")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = re.compile(r"\d*|[1-9]\d{0,2}(?:(?:_\d{3})+|(?:_\d\d)+_\d{3})")  # the second as in India
_PER = re.compile(
    r"/|\b(?:per|an?|each|monthly|yearly|annually|people|employees|staff|jobs|(?:open )?(?:roles|positions)"
    r"|hires|engineers|workers|ftes?|users|customers|seats)\b",
    re.IGNORECASE,
)


class Quantity(NamedTuple):
    value: Decimal
    unit: Unit = Unit()
    per: str = ""
    """What followed it: "a seat", "people"."""
    is_percent: bool = False


@dataclass
class FigureReader:
    """`notice` every figure of a file first, so that the rest can settle 1.234."""

    decimal: str | None = None
    _seen: set[str] = field(default_factory=set)

    def notice(self, text: str) -> None:
        if not isinstance(text, NumericCell) and (found := _FIGURE.fullmatch(_plain(text))):
            self._seen.update(_evident_mark(found["digits"]))

    def read(self, text: str) -> Quantity:
        found = _FIGURE.fullmatch(_plain(text))
        rest = found and _unit_and_rest(found["before"], found["after"])
        if not found or not rest:
            raise InputError(f"{text[:60]!r} is not one figure. Write it as in 7.5, 1200 or $28M.")
        mark = "." if isinstance(text, NumericCell) else self._mark(found)
        whole, _, fraction = found["digits"].partition(mark)
        whole = re.sub(r"\D", "_", whole)
        if not _GROUPED.fullmatch(whole) or not (fraction or "0").isdigit():
            raise InputError(f"{text[:60]!r} is not a number with {mark!r} as its decimal mark.")
        sign = (found["late_sign"] or found["sign"] or "").strip()
        return Quantity(Decimal(f"{sign}0{whole}.{fraction}0{found['exponent'] or ''}"), *rest)

    def _mark(self, found: re.Match[str]) -> str:
        digits = found["digits"]
        if self.decimal or not _EITHER_WAY.fullmatch(digits):
            return self.decimal or _evident_mark(digits) or "."
        if len(self._seen) == 1:
            return next(iter(self._seen))
        # Dollars and pounds are written with thousands commas, and "$1.234" only with a scale after it.
        if found["before"].strip() in ("$", "£", "US$") and ("," in digits or found["after"]):
            return "."
        raise AmbiguousError(
            f"{found[0]!r} is ambiguous: is its {digits[-4]!r} the decimal mark? "
            "Pass --decimal-point (1,234.5) or --decimal-comma (1.234,5)."
        )


def _plain(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFKC", text[:120]).replace("−", "-").split())
    if text.casefold() == "free":
        return "0"
    # Accountants put a negative sum in brackets.
    return _IN_BRACKETS.sub(r"-\1\2", _ROUGHLY.sub("", text))


def _evident_mark(digits: str) -> str:
    """The decimal mark that the digits show by themselves, if they do."""
    marks = re.findall("[.,]", digits)
    if not marks or _EITHER_WAY.fullmatch(digits):
        return ""
    if len(marks) > 1 and len(set(marks)) == 1:
        return "." if marks[0] == "," else ","
    return str(marks[-1])


def _unit_and_rest(before: str, after: str) -> tuple[Unit, str, bool] | None:
    if not before and after.strip().casefold() in ("%", "percent", "per cent"):
        return Unit(), "", True
    per = after[found.start() :].strip() if (found := _PER.search(after)) else ""
    words = f"{before} {after[: found.start()] if found else after}".strip()
    unit = unit_of(words) if words else Unit()
    return (unit, re.sub(r"^/ ?", "per ", per), False) if unit else None
