"""Numbers, days and lists as a reader expects to see them."""

import datetime as dt
import re
from collections.abc import Iterable, Sequence

from rivalog.domain.vocabulary import EventType
from rivalog.lexicon.entries import ENTRIES, check_event_types

_SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹", "CAD": "C$", "AUD": "A$"}
_SCALES = ((1e12, "T"), (1e9, "B"), (1e6, "M"))
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
# Not strftime, which follows the machine's locale.
MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip

check_event_types(list(EventType))
NOUNS = {kind: ENTRIES[kind].noun for kind in EventType} | {EventType.HIRING: "staffing move"}


def figure(amount: float, currency: str | None = None) -> str:
    """ "$28M", "€9.50", "1,200"."""
    scale, letter = next(((size, letter) for size, letter in _SCALES if amount >= size), (1, ""))
    if letter and round(amount) % (scale // 1_000):  # "$27,999,981", not "$27.999981M"
        scale, letter = 1, ""
    digits = f"{amount / scale:,.6f}".rstrip("0").rstrip(".")
    if currency is None:
        return digits + letter
    if not letter and len(digits.partition(".")[2]) == 1:
        digits += "0"
    return f"{_SYMBOLS.get(currency, currency + ' ')}{digits}{letter}"


def day(value: dt.date, seen_from: dt.date | None = None) -> str:
    """ "8 March 2023", without the year when it is that of `seen_from`."""
    short = f"{value.day} {MONTHS[value.month - 1]}"
    return short if seen_from and seen_from.year == value.year else f"{short} {value.year}"


def number(count: int, zero: str = "no") -> str:
    return (zero, *_NUMBERS)[count] if 0 <= count <= len(_NUMBERS) else f"{count:,}"


def ordinal(position: int) -> str:
    if 1 <= position <= len(_ORDINALS):
        return _ORDINALS[position - 1]
    ending = "th" if position % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(position % 10, "th")
    return f"{position}{ending}"


def plural(noun: str) -> str:
    """ "launches", "changes in open roles"."""
    # inflect gives the same plurals for all our nouns, but takes 1.4 s to import: three times as long as all
    # the libraries that a briefing needs.
    if len(parts := re.split("( in | of )", noun, maxsplit=1)) > 1:
        return plural(parts[0]) + "".join(parts[1:])
    if noun.endswith("y") and not noun.endswith(("ay", "ey", "oy")):
        return f"{noun[:-1]}ies"
    return noun + ("es" if noun.endswith(("ch", "sh", "s", "x")) else "s")


def counted(count: int, noun: str) -> str:
    """ "one launch", "three launches", "no launches"."""
    return f"{number(count)} {noun if count == 1 else plural(noun)}"


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiouAEIOU' else 'a'} {noun}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *head, tail = list(items) or [""]
    return f"{', '.join(head)} {last} {tail}" if head else tail


def first_few(items: Sequence[str], most: int) -> str:
    """ "a; b; and three more"."""
    more = [f"and {number(len(items) - most)} more"] if len(items) > most else []
    return "; ".join([*items[:most], *more])


def have(names: Sequence[str]) -> str:
    return f"{listed(names)} {'has' if len(names) == 1 else 'have'}"


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
